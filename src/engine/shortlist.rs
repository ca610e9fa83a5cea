//! What goes into a grid. Two shortcuts make a large one quicker to build, and change nothing that it finds.
//!
//! Circles that no search can reach are dropped, by a bitmap of the places where the searches will look. A great
//! many are first sorted into bands, so that the grid's own sort works within the cache.

use super::{Bounds, CIRCLES_IN_CACHE, Cells, Circle, resize_like, share_out};
use smallvec::{SmallVec, smallvec};
use std::{array::from_fn, ops::Range, slice::IterMut};

/// Finer cells would drop few more circles, and their bitmap would not stay in the cache.
const MIN_CELL_SIDE: f32 = 4.0;
const MAX_BANDS: usize = 128;

type PerThread<T> = SmallVec<[T; 16]>;

#[derive(Clone, Default)]
pub struct Shortlist {
    pub circles: Vec<Circle>,
    cells: Cells,
    /// Bit 0 is always set. Each cell has one after it.
    bits: Vec<u32>,
    /// A circle that reaches further than this is kept wherever it is.
    margin: f32,
    banded: Vec<Circle>,
}

impl Shortlist {
    /// Starts again, and keeps every circle that is offered.
    pub fn keep_all(&mut self) {
        self.margin = -1.0;
        self.circles.clear();
        self.bits.clear();
        self.bits.push(1);
    }

    /// Starts again, and drops those of `count` circles that none of `searches` could touch. That works best if
    /// most of them reach no further than `margin`.
    pub fn keep_near(&mut self, searches: impl Iterator<Item = Circle>, bounds: Bounds, count: usize, margin: f32) {
        self.keep_all();
        (self.cells, self.margin) = (Cells::new(bounds, count * 4, MIN_CELL_SIDE), margin);
        self.bits.resize(self.cells.count() / 32 + 2, 0);
        for search in searches {
            let rows = self.cells.in_box(search.middle(), search.extent() + margin);
            rows.for_each(|cells| self.set(cells.start + 1..cells.end + 1));
        }
    }

    #[inline]
    fn set(&mut self, range: Range<usize>) {
        for start in range.clone().step_by(32) {
            let bits = ((1_u64 << (range.end - start).min(32)) - 1) << (start % 32);
            self.bits[start / 32] |= bits as u32;
            self.bits[start / 32 + 1] |= (bits >> 32) as u32;
        }
    }

    #[inline(always)]
    pub fn bit_of(&self, circle: &Circle) -> u32 {
        let bit = self.cells.cell_of(circle.middle()) + 1;
        if circle.reach() <= self.margin { bit } else { 0 }
    }

    #[inline(always)]
    pub fn is_set(&self, bit: u32) -> bool {
        self.bits[bit as usize / 32] >> (bit % 32) & 1 != 0
    }

    #[inline(always)]
    pub fn add_if_near(&mut self, circle: Circle) {
        if self.is_set(self.bit_of(&circle)) {
            self.circles.push(circle);
        }
    }

    /// From the top of `bounds` to the bottom, as the grid's cells run. Within a band, circles keep their order.
    pub fn sort_into_bands(&mut self, bounds: Bounds, threads: usize) {
        if self.circles.len() <= CIRCLES_IN_CACHE * 32 {
            return;
        }
        let bands = (self.circles.len() / CIRCLES_IN_CACHE).min(MAX_BANDS);
        let (top, per_pixel) = (bounds.centre.y - bounds.half_size.y, bands as f32 / (bounds.half_size.y * 2.0));
        let band = |circle: &Circle| usize::from(((circle.middle().y - top) * per_pixel) as u8).min(bands - 1);
        let shares = self.circles.chunks(self.circles.len().div_ceil(threads));
        let mut counts: PerThread<_> = smallvec![[0; MAX_BANDS]; shares.len()];
        share_out(threads, shares.clone().zip(&mut counts), |(share, counts)| {
            share.iter().for_each(|circle| counts[band(circle)] += 1);
        });

        // Each thread is given its own stretch of each band to fill.
        resize_like(&mut self.banded, &self.circles);
        let mut places: PerThread<[IterMut<Circle>; MAX_BANDS]> =
            counts.iter().map(|_| from_fn(|_| IterMut::default())).collect();
        let mut rest = &mut self.banded[..];
        for band in 0..bands {
            for (places, counts) in places.iter_mut().zip(&counts) {
                places[band] = rest.split_off_mut(..counts[band]).unwrap_or_default().iter_mut();
            }
        }
        share_out(threads, shares.zip(places), |(share, mut places)| {
            share.iter().for_each(|circle| *places[band(circle)].next().expect("it was counted") = *circle);
        });
        std::mem::swap(&mut self.circles, &mut self.banded);
    }
}
