//! Progress bars on standard error. They show only on a terminal, only on long work, and leave nothing behind.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::display::numbers;

const DELAY: Duration = Duration::from_millis(300);

/// `total` is `None` where the size of an input is unknown, as with a pipe.
pub fn reading(total: Option<u64>) -> ProgressBar {
    bar("Reading", total, numbers::bytes)
}

pub fn counting(task: &'static str, total: usize) -> ProgressBar {
    bar(task, Some(total as u64), numbers::grouped)
}

/// For work whose progress is unknown.
pub fn waiting(task: &'static str) -> ProgressBar {
    let bar = bar(task, None, |_| String::new());
    bar.enable_steady_tick(DELAY);
    bar
}

fn bar(task: &'static str, total: Option<u64>, amount: fn(u64) -> String) -> ProgressBar {
    const WIDTH: usize = 30;
    let line = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let (done, filled) = (amount(state.pos()), "#".repeat((state.fraction() * WIDTH as f32) as usize));
        _ = match total {
            _ if state.elapsed() < DELAY => Ok(()),
            Some(total) => write!(out, "{task} [{filled:WIDTH$}] {done} of {}", amount(total)),
            None => write!(out, "{task} ({} s) {done}", state.elapsed().as_secs()),
        };
    };
    let style = ProgressStyle::with_template("{line}").expect("the template is valid").with_key("line", line);
    total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style).with_finish(ProgressFinish::AndClear)
}
