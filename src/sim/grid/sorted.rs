//! The grid's circles in the order of their cells, as columns, so that a search tests several at once.

use super::{Circle, resize_like};
use crate::sim::{
    entity::Body,
    rules::{Touch, meeting_time},
    store::Id,
};
use glam::{Vec2, vec2};
use std::ops::Range;

const LANES: usize = 8;

/// The columns run on for `LANES` rows past the last circle, so that any row can start a vector.
#[derive(Clone, Default)]
pub struct Sorted {
    /// `x`, `y`, `vx`, `vy` and the radius.
    columns: [Vec<f32>; 5],
    ids: Vec<Id>,
}

impl Sorted {
    /// `order` lists the indices of `circles`.
    pub fn fill(&mut self, circles: &Vec<Circle>, order: &[u32]) {
        resize_like(&mut self.ids, circles);
        let [x, y, vx, vy, radius] = self.columns.each_mut().map(|column| {
            column.reserve_exact((circles.capacity() + LANES).saturating_sub(column.len()));
            column.resize(order.len() + LANES, 0.0);
            &mut column[..order.len()]
        });
        for (row, (id, &index)) in self.ids.iter_mut().zip(order).enumerate() {
            let circle = &circles[index as usize];
            (x[row], y[row]) = circle.body.position.into();
            (vx[row], vy[row]) = circle.body.velocity.into();
            (radius[row], *id) = (circle.radius, circle.id);
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub fn position(&self, row: usize) -> Vec2 {
        vec2(self.columns[0][row], self.columns[1][row])
    }

    #[inline(always)]
    pub fn circle(&self, row: usize) -> Circle {
        let [_, _, vx, vy, radius] = &self.columns;
        let body = Body { position: self.position(row), velocity: vec2(vx[row], vy[row]) };
        Circle { body, radius: radius[row], id: self.ids[row] }
    }

    #[inline(always)]
    fn lanes(&self, first: usize) -> impl Fn(usize) -> (Body, f32) {
        let lanes = |column: usize| &self.columns[column][first..first + LANES];
        let (x, y, vx, vy, radius) = (lanes(0), lanes(1), lanes(2), lanes(3), lanes(4));
        #[inline(always)]
        move |lane| (Body { position: vec2(x[lane], y[lane]), velocity: vec2(vx[lane], vy[lane]) }, radius[lane])
    }

    /// As `test`, but quicker where most rows are not touched: only those that pass a box test get the exact one.
    #[inline(always)]
    pub fn test_sparse(&self, search: &Circle, rows: Range<usize>, found: &mut impl FnMut(Id)) {
        let mut first = rows.start;
        loop {
            let (row, mut near) = (self.lanes(first), 0_u32);
            for lane in 0..LANES {
                let (body, radius) = row(lane);
                let step = (body.velocity - search.body.velocity) * 0.5;
                let gap = (body.position - search.body.position - step).abs() - step.abs() * 1.002;
                let reach = (radius + search.radius) * 1.001 + 0.01;
                near |= u32::from((gap.x <= reach) & (gap.y <= reach)) << lane;
            }
            near &= (1 << (rows.end - first).min(LANES)) - 1;
            while near != 0 {
                let other = self.circle(first + near.trailing_zeros() as usize);
                if search.touch(&other).is_some() {
                    found(other.id);
                }
                near &= near - 1;
            }
            first += LANES;
            if first >= rows.end {
                return;
            }
        }
    }

    /// Gives `found` each of `rows` that `search` touches.
    #[inline(always)]
    pub fn test(&self, search: &Circle, rows: Range<usize>, found: &mut impl FnMut(Id, Touch)) {
        let mut first = rows.start;
        while first < rows.end {
            let (row, mut times, mut met) = (self.lanes(first), [0.0; LANES], 0_u32);
            for lane in 0..LANES {
                let (body, radius) = row(lane);
                times[lane] = meeting_time(&search.body, &body, search.radius + radius);
                met |= u32::from(times[lane] <= 1.0) << lane;
            }
            met &= (1 << (rows.end - first).min(LANES)) - 1;
            while met != 0 {
                let lane = met.trailing_zeros() as usize;
                Touch::at(times[lane]).into_iter().for_each(|touch| found(self.ids[first + lane], touch));
                met &= met - 1;
            }
            first += LANES;
        }
    }
}
