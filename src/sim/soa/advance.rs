//! The hot loop: one pass over the columns that moves, culls and looks for the ship.

use super::dispatch::{self, Divisible, Kernel, lane_by_lane};
use crate::sim::{
    layout::{BLOCK, Engine, Marks, lane_bit},
    rules::{Packed, Surroundings},
};
use std::{array, marker::PhantomData};

/// `Layout::advance`, for any columns that hold a block of rows for each word of `live`.
pub fn advance<M: Packed<N>, const N: usize>(
    columns: [&mut [f32]; N],
    live: &[u32],
    around: &Surroundings,
    marks: &mut [Marks],
    engine: &Engine,
) {
    let columns = columns.map(|column| &mut column.as_chunks_mut::<BLOCK>().0[..live.len()]);
    dispatch::run(Advance::<M, N> { columns, live, marks, around, motion: PhantomData }, engine);
}

struct Advance<'a, M, const N: usize> {
    columns: [&'a mut [[f32; BLOCK]]; N],
    live: &'a [u32],
    marks: &'a mut [Marks],
    around: &'a Surroundings,
    motion: PhantomData<fn() -> M>,
}

impl<M: Packed<N>, const N: usize> Kernel for Advance<'_, M, N> {
    #[inline(always)]
    fn run<const VECTORS: bool>(mut self) {
        let around = *self.around;
        // Results go here first. The compiler cannot tell that the columns do not overlap, and would
        // not vectorise a loop that both read and wrote them.
        let mut moved = [[0.0; BLOCK]; N];
        for (block, (&live, marks)) in self.live.iter().zip(self.marks).enumerate() {
            if live == 0 {
                continue;
            }
            let source: [&[f32; BLOCK]; N] = array::from_fn(|column| &self.columns[column][block]);
            let (mut gone, mut near) = (0, 0);
            for lane in 0..BLOCK {
                let mut row = [0.0; N];
                for column in 0..N {
                    row[column] = source[column][lane];
                }
                let (mut body, mut motion) = M::unpack(row);
                motion.advance(&mut body, &around);
                for (column, value) in moved.iter_mut().zip(motion.pack(&body)).take(M::CHANGING) {
                    column[lane] = value;
                }
                gone |= lane_bit(lane, around.is_outside(&body));
                near |= lane_bit(lane, around.may_reach_ship(&body));
                lane_by_lane::<VECTORS>();
            }
            for (column, values) in self.columns.iter_mut().zip(&moved).take(M::CHANGING) {
                // An assignment would be `memory.copy` in WebAssembly, which browsers run as a call.
                for (cell, &value) in column[block].iter_mut().zip(values) {
                    *cell = value;
                }
            }
            *marks = Marks { gone: gone & live, near: near & live };
        }
    }
}

impl<M: Packed<N>, const N: usize> Divisible for Advance<'_, M, N> {
    fn blocks(&self) -> usize {
        self.live.len()
    }

    fn split_at(self, block: usize) -> (Self, Self) {
        let mut high_columns = self.columns;
        let low_columns = high_columns.each_mut().map(|column| column.split_off_mut(..block).unwrap_or_default());
        let (low_live, high_live) = self.live.split_at(block);
        let (low_marks, high_marks) = self.marks.split_at_mut(block);
        let part = |columns, live, marks| Advance { columns, live, marks, around: self.around, motion: PhantomData };
        (part(low_columns, low_live, low_marks), part(high_columns, high_live, high_marks))
    }
}
