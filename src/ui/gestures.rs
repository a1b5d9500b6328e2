//! Turns dragging and pinching into moves of a picture.

/// A press that moves fewer pixels than this is a click.
const SLACK: f32 = 4.0;

/// In pixels.
pub type Position = (f32, f32);

/// First a zoom about a point, then a shift.
pub struct Move {
    pub factor: f32,
    pub centre: Position,
    pub shift: Position,
}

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

    pub fn drag(&mut self, pointer: i32, to: Position) -> Option<Move> {
        let at = self.pointers.iter().position(|known| known.0 == pointer)?;
        let from = self.pointers[at].1;
        self.dragged |= distance(from, to) >= SLACK;
        if !self.dragged {
            return None;
        }
        self.pointers[at].1 = to;
        let Some(&(_, other)) = self.pointers.iter().find(|known| known.0 != pointer) else {
            return Some(Move { factor: 1.0, centre: from, shift: (to.0 - from.0, to.1 - from.1) });
        };
        Some(Move {
            factor: distance(to, other) / distance(from, other).max(1.0),
            centre: (from.0.midpoint(other.0), from.1.midpoint(other.1)),
            shift: ((to.0 - from.0) / 2.0, (to.1 - from.1) / 2.0),
        })
    }
}

fn distance(a: Position, b: Position) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}
