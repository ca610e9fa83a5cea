//! Packs rectangles into a square texture, from left to right, and starts a new shelf when one is full.

use glam::{UVec2, uvec2};

#[derive(Clone, Copy, Default)]
pub struct Shelves<const SIDE: u32> {
    next: UVec2,
    bottom: u32,
}

impl<const SIDE: u32> Shelves<SIDE> {
    /// Gives the top left of the room that it has taken, if there was any.
    pub fn take(&mut self, size: UVec2) -> Option<UVec2> {
        let corner = if self.next.x + size.x <= SIDE { self.next } else { uvec2(0, self.bottom) };
        ((corner + size).max_element() <= SIDE).then(|| {
            *self = Shelves { next: corner + uvec2(size.x, 0), bottom: self.bottom.max(corner.y + size.y) };
            corner
        })
    }

    /// All that has been taken lies within this.
    pub fn used_size(&self) -> UVec2 {
        uvec2(if self.next.y == 0 { self.next.x } else { SIDE }, self.bottom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_never_overlap_or_leave_the_used_part() {
        let (mut shelves, mut random) = (Shelves::<2048>::default(), fastrand::Rng::with_seed(1));
        let mut taken: Vec<(UVec2, UVec2)> = Vec::new();
        for size in std::iter::repeat_with(|| uvec2(random.u32(3..300), random.u32(3..300))) {
            let Some(low) = shelves.take(size) else { break };
            assert!(taken.iter().all(|other| low.cmpge(other.1).any() || (low + size).cmple(other.0).any()));
            taken.push((low, low + size));
            assert!(taken.iter().all(|(_, high)| high.cmple(shelves.used_size()).all()));
        }
        assert!(taken.len() > 50 && shelves.used_size().max_element() == 2048);
    }
}
