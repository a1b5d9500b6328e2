//! Which part of a picture the pane shows.

use crate::export::diagram_svg::Picture;
use crate::layout::Rect;

const ZOOMS: (f32, f32) = (0.02, 4.0);
/// How far, in screen pixels, the opening view keeps its nodes from the pane's edge.
const CLEARANCE: f32 = 16.0;

/// The pane's width and height.
pub type Size = (f32, f32);

/// `x` and `y` are the picture's point at the middle of the pane's top edge, which stays put when a drawer opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub x: f32,
    pub y: f32,
    pub zoom: f32,
}

impl Camera {
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('_').map(|number| number.parse::<f32>().ok().filter(|number| number.is_finite()));
        Some(Self { x: numbers.next()??, y: numbers.next()??, zoom: numbers.next()??.clamp(ZOOMS.0, ZOOMS.1) })
    }

    pub fn to_link(self) -> String {
        format!("{:.0}_{:.0}_{:.3}", self.x, self.y, self.zoom)
    }

    /// Never smaller than life, so that text can be read. What overflows is centred on the subject, or else the hottest nodes.
    pub fn opening(picture: &Picture, (width, height): Size, subject: Option<usize>) -> Self {
        let centred = subject.is_some();
        let lead = picture.boxes.get(subject.unwrap_or(0)).copied().unwrap_or_default();
        let near_lead = |other: &&Rect| !centred && (other.y - lead.y).abs() < height;
        let (left, right) =
            picture.boxes.iter().filter(near_lead).fold((lead.x, lead.x + lead.width), |(left, right), other| {
                let widened = (left.min(other.x), right.max(other.x + other.width));
                if widened.1 - widened.0 <= width - 2.0 * CLEARANCE { widened } else { (left, right) }
            });
        let x = within(picture.width, width, (left + right - width) / 2.0) + width / 2.0;
        let top = if centred { lead.y + (lead.height - height) / 2.0 } else { lead.y - height / 4.0 };
        Self { x, y: within(picture.height, height, top), zoom: 1.0 }
    }

    pub fn fitting(picture: &Picture, (width, height): Size) -> Self {
        let zoom = (width / picture.width).min(height / picture.height).clamp(ZOOMS.0, 1.5);
        Self { x: picture.width / 2.0, y: (picture.height - height / zoom) / 2.0, zoom }
    }

    /// The part of the picture in sight.
    pub fn sight(self, (width, height): Size) -> Rect {
        Rect { x: self.x - width / self.zoom / 2.0, y: self.y, width: width / self.zoom, height: height / self.zoom }
    }

    /// False if the picture is wholly out of sight, as with a link that was made for other data.
    pub fn sees(self, picture: &Picture, size: Size) -> bool {
        let Rect { x, y, width, height } = self.sight(size);
        x < picture.width && y < picture.height && x + width > 0.0 && y + height > 0.0
    }

    pub fn panned(self, right: f32, down: f32) -> Self {
        Self { x: self.x - right / self.zoom, y: self.y - down / self.zoom, ..self }
    }

    /// Keeps in place the point that is `right` of the pane's middle and `down` from its top.
    pub fn zoomed(self, factor: f32, right: f32, down: f32) -> Self {
        Self { zoom: (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1), ..self.panned(-right, -down) }.panned(right, down)
    }

    /// Centres on `wanted` along each axis on which it is out of sight.
    pub fn revealing(self, wanted: Rect, size: Size) -> Self {
        let sight = self.sight(size);
        let shift = |from: f32, length: f32, sight_from: f32, sight_length: f32| {
            let is_inside = from >= sight_from && from + length <= sight_from + sight_length;
            if is_inside { 0.0 } else { from + length / 2.0 - sight_from - sight_length / 2.0 }
        };
        Self {
            x: self.x + shift(wanted.x, wanted.width, sight.x, sight.width),
            y: self.y + shift(wanted.y, wanted.height, sight.y, sight.height),
            ..self
        }
    }

    /// Whole pixels keep text sharp.
    pub fn transform(self, (width, _): Size) -> String {
        let (left, top) = (width / 2.0 - self.x * self.zoom, -self.y * self.zoom);
        format!("transform:translate({left:.0}px,{top:.0}px) scale({})", self.zoom)
    }
}

/// Where a window starts that wants to start at `wanted`: inside the picture, or around it if it fits.
fn within(picture: f32, window: f32, wanted: f32) -> f32 {
    if picture <= window { (picture - window) / 2.0 } else { wanted.clamp(0.0, picture - window) }
}
