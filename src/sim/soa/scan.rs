//! The passes that only read the columns, and pick rows out.

use super::dispatch::{Kernel, lane_by_lane};
use crate::sim::{
    entity::{Body, Sprite},
    grid::{Circle, Grid},
    layout::{BLOCK, Marks, lane_bit, slots_in},
    rules::Surroundings,
    store::{Id, TableId},
};
use glam::{Vec2, vec2};

#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    /// `x`, `y`, `vx` and `vy`.
    pub columns: [&'a [[f32; BLOCK]]; 4],
    pub sprites: &'a [[Sprite; BLOCK]],
    pub live: &'a [u32],
}

impl Blocks<'_> {
    /// Reads one block's rows by their lane.
    #[inline(always)]
    fn rows(&self, block: usize) -> impl Fn(usize) -> (Body, Sprite) {
        let [x, y, vx, vy] = self.columns;
        let (x, y, vx, vy, sprites) = (&x[block], &y[block], &vx[block], &vy[block], &self.sprites[block]);
        #[inline(always)]
        move |lane| (Body { position: vec2(x[lane], y[lane]), velocity: vec2(vx[lane], vy[lane]) }, sprites[lane])
    }
}

/// Brute force: every row against one point.
pub struct Scan<'a> {
    pub blocks: Blocks<'a>,
    pub first: u32,
    pub around: &'a Surroundings,
    pub near: &'a mut Vec<u32>,
}

impl Kernel for Scan<'_> {
    #[inline(always)]
    fn run<const VECTORS: bool>(self) {
        let (around, live) = (*self.around, self.blocks.live);
        for (block, &live) in live.iter().enumerate().skip(self.first as usize / BLOCK) {
            let (row, mut near) = (self.blocks.rows(block), 0);
            for lane in 0..BLOCK {
                near |= lane_bit(lane, around.may_reach_ship(&row(lane).0));
                lane_by_lane::<VECTORS>();
            }
            if near != 0 {
                self.near.extend(slots_in(block, near & live).filter(|&slot| slot >= self.first));
            }
        }
    }
}

pub struct MarkWithin<'a> {
    pub blocks: Blocks<'a>,
    pub centre: Vec2,
    pub radius: f32,
    pub marks: &'a mut [Marks],
    pub visible: &'a mut u64,
}

impl Kernel for MarkWithin<'_> {
    #[inline(always)]
    fn run<const VECTORS: bool>(self) {
        for (block, (&live, marks)) in self.blocks.live.iter().zip(self.marks).enumerate() {
            let (row, mut within, mut hidden) = (self.blocks.rows(block), 0, 0);
            for lane in 0..BLOCK {
                let (body, sprite) = row(lane);
                within |= lane_bit(lane, body.is_within(self.centre, self.radius));
                hidden |= lane_bit(lane, sprite.is_hidden());
            }
            marks.gone |= within & live;
            *self.visible += u64::from((within & live & !hidden).count_ones());
        }
    }
}

/// Gives the grid the rows that it is watching for.
pub struct Offer<'a> {
    pub blocks: Blocks<'a>,
    pub table: TableId,
    pub grid: &'a mut Grid,
}

impl Kernel for Offer<'_> {
    #[inline(always)]
    fn run<const VECTORS: bool>(self) {
        let mut bits = [0; BLOCK];
        for (block, &live) in self.blocks.live.iter().enumerate().filter(|&(_, &live)| live != 0) {
            let row = self.blocks.rows(block);
            for (lane, bit) in bits.iter_mut().enumerate() {
                let (body, sprite) = row(lane);
                *bit = self.grid.watch.bit_of(&Circle { body, radius: sprite.radius(), id: Id::default() });
            }
            let mut watched = 0;
            for (lane, &bit) in bits.iter().enumerate() {
                watched |= u32::from(self.grid.watch.is_set(bit)) << lane;
            }
            for slot in slots_in(block, watched & live) {
                let (body, sprite) = row(slot as usize % BLOCK);
                self.grid.take(Circle { body, radius: sprite.radius(), id: Id::new(self.table, slot) });
            }
        }
    }
}
