//! The uniform-grid broadphase: which of many moving circles touch which others.
//!
//! It is rebuilt every tick by a counting sort. Each circle goes in the one cell that holds the middle
//! of its path, and a search widens by the longest reach among them. The few that are much larger or
//! faster than the rest would widen every search, so they go in a list that every search reads.

mod frame;
#[cfg(test)]
mod tests;

use super::{
    entity::Body,
    rules::{Touch, touch},
    store::Id,
};

use frame::Frame;
use glam::Vec2;

const WATCH_CELL: f32 = 16.0;
/// A circle whose reach is this many times the mean is kept out of the cells.
const OUTSIZED: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Circle {
    pub body: Body,
    pub radius: f32,
    pub id: Id,
}

impl Circle {
    #[inline(always)]
    pub fn middle(&self) -> Vec2 {
        self.body.position - self.body.velocity * 0.5
    }

    /// Half the box around its whole path, a little enlarged so that rounding loses nothing.
    #[inline(always)]
    fn extent(&self) -> Vec2 {
        self.body.velocity.abs() * 0.501 + (self.radius * 1.001 + 0.01)
    }

    #[inline(always)]
    pub fn reach(&self) -> f32 {
        let extent = self.extent();
        if extent.x > extent.y { extent.x } else { extent.y }
    }

    #[inline(always)]
    pub fn touch(&self, other: &Circle) -> Option<Touch> {
        touch(&self.body, &other.body, self.radius + other.radius)
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    centre: Vec2,
    half_size: Vec2,
    /// Coarse cells, set where a search is going to look. Circles elsewhere are dropped unsorted.
    watched: Vec<bool>,
    watch_frame: Frame,
    /// A circle that reaches further than this is never dropped. Negative if none is.
    watch_margin: f32,
    offered: Vec<Circle>,
    offered_cells: Vec<u32>,
    frame: Frame,
    /// The circles by cell, then the outsized ones as if in one more cell.
    sorted: Vec<Circle>,
    starts: Vec<u32>,
    /// The longest reach within the cells.
    reach: f32,
}

impl Grid {
    /// Starts again, over `half_size` around `centre`. Circles beyond that are still found.
    pub fn clear(&mut self, centre: Vec2, half_size: Vec2) {
        (self.centre, self.half_size) = (centre, half_size);
        self.watch_margin = -1.0;
        self.offered.clear();
        self.sorted.clear();
        self.starts.clear();
    }

    /// Promises that `searches` are the only ones to come, so that `offer` can drop what none of them
    /// could touch. That is quickest when most circles reach no further than `usual_reach`.
    pub fn watch(&mut self, searches: impl Iterator<Item = Circle>, usual_reach: f32) {
        self.watch_margin = usual_reach;
        self.watch_frame = Frame::new(self.centre, self.half_size, WATCH_CELL);
        self.watched.clear();
        self.watched.resize(self.watch_frame.cells(), false);
        for search in searches {
            for run in self.watch_frame.runs(search.middle(), search.extent() + usual_reach) {
                self.watched[run].fill(true);
            }
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, circle: Circle) {
        if circle.reach() > self.watch_margin || self.watched[self.watch_frame.cell_of(circle.middle()) as usize] {
            self.offered.push(circle);
        }
    }

    /// Sorts what was offered into cells.
    pub fn build(&mut self) {
        let count = self.offered.len();
        let (mut total_reach, mut reach) = (0.0, 0.0);
        self.offered.iter().for_each(|circle| total_reach += f64::from(circle.reach()));
        let outsized = OUTSIZED * (total_reach / count.max(1) as f64) as f32;
        for circle in &self.offered {
            reach = if circle.reach() > reach && circle.reach() <= outsized { circle.reach() } else { reach };
        }
        // Cells are no smaller than a circle, and no more numerous than the circles.
        let spacing = (self.half_size.x * self.half_size.y * 4.0 / count.max(1) as f32).sqrt();
        (self.reach, self.frame) = (reach, Frame::new(self.centre, self.half_size, spacing.max(reach * 2.0)));

        let (frame, cells) = (self.frame, self.frame.cells());
        let cell_of =
            |circle: &Circle| if circle.reach() <= reach { frame.cell_of(circle.middle()) } else { cells as u32 };
        self.offered_cells.clear();
        self.offered_cells.extend(self.offered.iter().map(cell_of));
        // Counts sit two entries late, so that after the scatter below each entry is its cell's start.
        // The room is reserved for any shape of grid, so that it does not follow small changes in count.
        self.starts.reserve(self.offered.capacity() * 2 + 16);
        self.starts.resize(cells + 3, 0);
        self.offered_cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.sorted.resize(count, Circle::default());
        for (circle, &cell) in self.offered.iter().zip(&self.offered_cells) {
            let next = &mut self.starts[cell as usize + 1];
            self.sorted[*next as usize] = *circle;
            *next += 1;
        }
    }

    /// The corner, side and population of each cell that holds anything.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        let Frame { origin, cell: side, columns, .. } = self.frame;
        let counts = self.starts.windows(2).take(self.frame.cells()).map(|pair| pair[1] - pair[0]);
        counts.enumerate().filter(|&(_, count)| count > 0).map(move |(cell, count)| {
            (origin + Vec2::new((cell % columns) as f32, (cell / columns) as f32) * side, side, count)
        })
    }

    /// The stretches of `sorted` that could hold something within `extent` of `centre`.
    #[inline(always)]
    fn stretches(&self, centre: Vec2, extent: Vec2) -> impl Iterator<Item = (usize, usize)> {
        let outsized = self.frame.cells()..self.frame.cells() + 1;
        let runs = self.frame.runs(centre, extent + self.reach).chain([outsized]);
        runs.map(|run| (self.starts[run.start] as usize, self.starts[run.end] as usize))
    }

    /// Finds every circle that `search` touches, in no useful order.
    #[inline]
    pub fn touching(&self, search: &Circle, mut found: impl FnMut(&Circle, Touch)) {
        self.stretches(search.middle(), search.extent()).for_each(|(start, end)| {
            for circle in &self.sorted[start..end] {
                if let Some(touch) = search.touch(circle) {
                    found(circle, touch);
                }
            }
        });
    }

    /// Finds every pair that touches, once each.
    pub fn pairs(&self, mut found: impl FnMut(Id, Id)) {
        for (index, first) in self.sorted.iter().enumerate() {
            self.stretches(first.middle(), first.extent()).for_each(|(start, end)| {
                for second in &self.sorted[start.max(index + 1).min(end)..end] {
                    if first.touch(second).is_some() {
                        found(first.id, second.id);
                    }
                }
            });
        }
    }

    /// The circle whose centre is nearest. Of several, the one with the lowest id.
    pub fn nearest(&self, point: Vec2) -> Option<&Circle> {
        let distance = |circle: &Circle| circle.body.position.distance_squared(point);
        let mut radius = self.frame.cell;
        loop {
            let stretches = || self.stretches(point, Vec2::splat(radius));
            let circles = stretches().flat_map(|(start, end)| &self.sorted[start..end]);
            let best = circles.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
            let saw_all = stretches().map(|(start, end)| end - start).sum::<usize>() == self.sorted.len();
            if saw_all || best.is_some_and(|circle| distance(circle) <= radius * radius) {
                return best;
            }
            radius *= 2.0;
        }
    }
}
