//! Turns dragging and pinching into camera moves.

use super::camera::Camera;

/// A press that moves fewer pixels than this is a click.
const SLACK: f32 = 4.0;

/// From the middle of the pane's top edge.
pub type Position = (f32, f32);

#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Position)>,
    /// The current or last press was a drag, so its click selects nothing.
    pub dragged: bool,
}

impl Gesture {
    pub fn press(&mut self, pointer: i32, position: Position) {
        self.release(pointer);
        self.dragged = !self.pointers.is_empty();
        self.pointers.push((pointer, position));
    }

    pub fn release(&mut self, pointer: i32) {
        self.pointers.retain(|known| known.0 != pointer);
    }

    pub fn drag(&mut self, pointer: i32, to: Position, camera: Camera) -> Option<Camera> {
        let at = self.pointers.iter().position(|known| known.0 == pointer)?;
        let from = self.pointers[at].1;
        self.dragged |= distance(from, to) >= SLACK;
        if !self.dragged {
            return None;
        }
        self.pointers[at].1 = to;
        let Some(&(_, other)) = self.pointers.iter().find(|known| known.0 != pointer) else {
            return Some(camera.panned(to.0 - from.0, to.1 - from.1));
        };
        let zoomed = camera.zoomed(
            distance(to, other) / distance(from, other).max(1.0),
            (from.0 + other.0) / 2.0,
            (from.1 + other.1) / 2.0,
        );
        Some(zoomed.panned((to.0 - from.0) / 2.0, (to.1 - from.1) / 2.0))
    }
}

fn distance(a: Position, b: Position) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}
