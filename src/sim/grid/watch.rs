//! A bitmap of the places where a search is going to look. Circles elsewhere are dropped unsorted.

use super::{Circle, Frame};
use std::ops::Range;

/// Bit 0 is always set. Each cell of the frame has one after it.
#[derive(Clone, Default)]
pub struct Watch {
    frame: Frame,
    bits: Vec<u32>,
    /// A circle that reaches further than this is kept wherever it is.
    margin: f32,
}

impl Watch {
    pub fn keep_all(&mut self) {
        self.margin = -1.0;
        self.bits.clear();
        self.bits.push(1);
    }

    pub fn keep_near(&mut self, searches: impl Iterator<Item = Circle>, frame: Frame, margin: f32) {
        self.keep_all();
        (self.frame, self.margin) = (frame, margin);
        self.bits.resize(frame.cells() / 32 + 2, 0);
        for search in searches {
            frame.runs(search.middle(), search.extent() + margin).for_each(|run| self.set(run.start + 1..run.end + 1));
        }
    }

    #[inline]
    fn set(&mut self, run: Range<usize>) {
        for start in run.clone().step_by(32) {
            let bits = ((1_u64 << (run.end - start).min(32)) - 1) << (start % 32);
            self.bits[start / 32] |= bits as u32;
            self.bits[start / 32 + 1] |= (bits >> 32) as u32;
        }
    }

    /// Apart from `is_set`, as this half can be vectorised and that one cannot.
    #[inline(always)]
    pub fn bit_of(&self, circle: &Circle) -> u32 {
        let bit = self.frame.cell_of(circle.middle()) + 1;
        if circle.reach() <= self.margin { bit } else { 0 }
    }

    #[inline(always)]
    pub fn is_set(&self, bit: u32) -> bool {
        self.bits[bit as usize / 32] >> (bit % 32) & 1 != 0
    }
}
