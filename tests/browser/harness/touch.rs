//! A phone, as Chromium emulates one.

use serde_json::{Value, json};

use super::{Page, Setup};

/// In CSS pixels from the middle of an element.
type Offset = (f64, f64);

impl Page {
    /// A blank tab of 390 by 844 pixels with a touch screen.
    pub fn phone() -> Self {
        let page = Self::launch_with(Setup::CHROMIUM);
        let screen = json!({ "width": 390, "height": 844, "deviceScaleFactor": 2, "mobile": true });
        page.driver.devtools("Emulation.setDeviceMetricsOverride", screen);
        page.driver.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 2 }));
        page
    }

    /// Taps the first match that contains `text`.
    #[track_caller]
    pub fn tap(&self, selector: &str, text: &str) {
        self.touch(selector, text, &[[(0.0, 0.0); 2]]);
    }

    /// Moves each finger from its first offset to its second.
    #[track_caller]
    pub fn touch(&self, selector: &str, text: &str, fingers: &[[Offset; 2]]) {
        const STEPS: u8 = 6;
        self.wait_for_text(selector, text);
        let (x, y): Offset = self.eval(&format!(
            "(() => {{ const found = [...document.querySelectorAll({selector:?})].find((node) => node.textContent.includes({text:?}));
              found.scrollIntoView({{ block: 'nearest', inline: 'nearest' }});
              const box = found.getBoundingClientRect();
              return [box.x + Math.min(box.width, innerWidth) / 2, box.y + box.height / 2]; }})()"
        ));
        let points = |share: f64| {
            let between = |from: f64, to: f64| from + (to - from) * share;
            let point = |([from, to], id): (&[Offset; 2], u8)| json!({ "id": id, "x": x + between(from.0, to.0), "y": y + between(from.1, to.1) });
            fingers.iter().zip(0..).map(point).collect::<Vec<Value>>()
        };
        let send = |kind: &str, points: Vec<Value>| {
            self.driver.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
        };
        send("touchStart", points(0.0));
        if fingers.iter().any(|[from, to]| from != to) {
            (1..=STEPS).for_each(|step| send("touchMove", points(f64::from(step) / f64::from(STEPS))));
        }
        send("touchEnd", Vec::new());
    }
}
