//! The grid's circles in the order of their cells, as columns, so that a search tests several at once.

use super::{Circle, MOST_IN_A_BAND, resize_like};
use crate::sim::{
    entity::Body,
    layout::{BLOCK, LANE_BITS, slots_in},
    rules::meeting_time,
    store::Id,
};
use glam::{Vec2, Vec4, vec2};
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
        let mut ahead = 0;
        for (row, (id, &index)) in self.ids.iter_mut().zip(order).enumerate() {
            let circle = &circles[index as usize];
            (x[row], y[row]) = circle.body.position.into();
            (vx[row], vy[row]) = circle.body.velocity.into();
            (radius[row], *id) = (circle.radius, circle.id);
            // Reading on in order brings the next band into the cache before it is read out of order.
            ahead ^= circles.get(row + MOST_IN_A_BAND).map_or(0, |circle| circle.id.to_bits());
        }
        std::hint::black_box(ahead);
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

    /// Reads one number in each cache line of `rows`.
    #[inline]
    pub fn warm(&self, rows: Range<usize>) -> u32 {
        let line =
            |row: usize| self.columns.iter().fold(self.ids[row].to_bits(), |sum, column| sum ^ column[row].to_bits());
        rows.clone().step_by(16).take(8).chain(rows.last()).fold(0, |sum, row| sum ^ line(row))
    }

    /// A bit for each row from `first` on that `search` may touch.
    #[inline(always)]
    fn near_among_four(&self, search: &Circle, first: usize) -> u32 {
        let Body { position, velocity } = search.body;
        let lanes =
            |column: usize| Vec4::from_array(self.columns[column][first..first + 4].try_into().unwrap_or_default());
        let gap = |end: Vec4, step: Vec4| (end - step * 0.5).abs() - step.abs() * 0.501;
        let reach = lanes(4) * 1.001 + (search.radius * 1.001 + 0.01);
        let across = gap(lanes(0) - position.x, lanes(2) - velocity.x).cmple(reach);
        (across & gap(lanes(1) - position.y, lanes(3) - velocity.y).cmple(reach)).bitmask()
    }

    /// As `test`, but quicker for a few rows that are seldom touched: only those that pass a box test get the exact one.
    #[inline(always)]
    pub fn test_sparse(&self, search: &Circle, rows: Range<usize>, found: &mut impl FnMut(Id)) {
        let mut first = rows.start;
        loop {
            let near = self.near_among_four(search, first) | self.near_among_four(search, first + 4) << 4;
            for lane in slots_in(0, near & ((1 << (rows.end - first).min(LANES)) - 1)) {
                let other = self.circle(first + lane as usize);
                if search.touch(&other).is_some() {
                    found(other.id);
                }
            }
            first += LANES;
            if first >= rows.end {
                return;
            }
        }
    }

    /// Gives `found` each of `rows` that `search` touches.
    #[inline(always)]
    pub fn test(&self, search: &Circle, rows: Range<usize>, found: &mut impl FnMut(Id, f32)) {
        let (Circle { body: own, radius: own_radius, .. }, mut times) = (*search, [0.0; BLOCK]);
        for first in rows.clone().step_by(BLOCK) {
            // Whole vectors, but not a fixed number: the compiler would unroll that, and then not vectorise it.
            let count = (rows.end - first).min(BLOCK);
            let length = count.next_multiple_of(LANES).min(BLOCK);
            let lanes = |column: usize| &self.columns[column][first..][..length];
            let (x, y, vx, vy, radius, mut met) = (lanes(0), lanes(1), lanes(2), lanes(3), lanes(4), 0);
            // An index that might be out of bounds would leave the last vector to be done lane by lane.
            let bodies = x.iter().zip(y).zip(vx.iter().zip(vy));
            for ((((&x, &y), (&vx, &vy)), radius), (time, bit)) in
                bodies.zip(radius).zip(times.iter_mut().zip(&LANE_BITS))
            {
                *time = meeting_time(&own, &Body { position: vec2(x, y), velocity: vec2(vx, vy) }, own_radius + radius);
                met |= bit & u32::from(*time <= 1.0).wrapping_neg();
            }
            for lane in slots_in(0, met & u32::MAX >> (BLOCK - count)).map(|lane| lane as usize) {
                found(self.ids[first + lane], times[lane]);
            }
        }
    }
}
