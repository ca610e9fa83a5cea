//! Brute force over the columns: every row against one point.

use super::{
    advance::LANE_BITS,
    dispatch::{Kernel, lane_by_lane},
};
use crate::sim::{
    entity::Body,
    layout::{BLOCK, slots_in},
    rules::Surroundings,
};
use glam::vec2;

pub struct Scan<'a> {
    /// `x`, `y`, `vx` and `vy`.
    pub columns: [&'a [[f32; BLOCK]]; 4],
    pub live: &'a [u32],
    pub first: u32,
    pub around: &'a Surroundings,
    pub near: &'a mut Vec<u32>,
}

impl Kernel for Scan<'_> {
    #[inline(always)]
    fn run<const VECTORS: bool>(self) {
        let around = *self.around;
        let [x, y, vx, vy] = self.columns;
        for block in self.first as usize / BLOCK..self.live.len() {
            let (x, y, vx, vy) = (&x[block], &y[block], &vx[block], &vy[block]);
            let mut near = 0;
            for lane in 0..BLOCK {
                let body = Body { position: vec2(x[lane], y[lane]), velocity: vec2(vx[lane], vy[lane]) };
                near |= LANE_BITS[lane] & u32::from(around.may_reach_ship(&body)).wrapping_neg();
                lane_by_lane::<VECTORS>();
            }
            if near != 0 {
                self.near.extend(slots_in(block, near & self.live[block]).filter(|&slot| slot >= self.first));
            }
        }
    }
}
