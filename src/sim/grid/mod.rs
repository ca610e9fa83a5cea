//! The uniform-grid broadphase: which of many moving circles touch which others.
//!
//! It is rebuilt every tick by a counting sort. Each circle goes in the one cell that holds the middle
//! of its path, and a search widens by the longest reach among them. The few that are much larger or
//! faster than the rest would widen every search, so they go in a list that every search reads.

mod frame;
mod sieve;
mod sorted;
#[cfg(test)]
mod tests;
mod watch;

use super::{entity::Body, rules::touch, store::Id};

pub use sieve::Sieve;

use frame::Frame;
use glam::Vec2;
use multiversion::multiversion;
use smallvec::SmallVec;
use sorted::Sorted;
use std::ops::Range;
use watch::Watch;

/// Finer cells would drop few more circles, and their bitmap would not stay in the cache.
const LEAST_WATCH_CELL: f32 = 4.0;
/// The size of the cells is chosen from about this many of the circles.
pub const SAMPLE: usize = 256;
/// A great many circles are first sorted into bands of cells, of about this many, which fit the cache.
const MOST_IN_A_BAND: usize = 4096;
const BANDS: usize = 128;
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
    pub fn touch(&self, other: &Circle) -> Option<f32> {
        touch(&self.body, &other.body, self.radius + other.radius)
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    centre: Vec2,
    half_size: Vec2,
    pub(super) watch: Watch,
    offered: Vec<Circle>,
    offered_cells: Vec<u32>,
    /// Room for those two, while they are sorted into bands.
    banded: (Vec<Circle>, Vec<u32>),
    /// The indices of `offered` by cell, then the outsized ones as if in one more cell.
    order: Vec<u32>,
    sorted: Sorted,
    frame: Frame,
    starts: Vec<u32>,
    /// The longest reach within the cells, when they last held anything.
    reach: f32,
}

impl Grid {
    /// Starts again, over `half_size` around `centre`. Circles beyond that are still found.
    pub fn clear(&mut self, centre: Vec2, half_size: Vec2) {
        (self.centre, self.half_size) = (centre, half_size);
        self.watch.keep_all();
        self.offered.clear();
        self.starts.clear();
    }

    /// Cells no smaller than `least`, and no more numerous than `count`.
    fn frame_for(&self, count: usize, least: f32) -> Frame {
        let spacing = (self.half_size.x * self.half_size.y * 4.0 / count.max(1) as f32).sqrt();
        Frame::new(self.centre, self.half_size, spacing.max(least))
    }

    /// Promises that `searches` are the only ones to come, so that whichever of the `count` circles none
    /// of them could touch can be dropped. That works best if the circles are like those of last time.
    pub fn watch(&mut self, searches: impl Iterator<Item = Circle>, count: usize) {
        self.watch.keep_near(searches, self.frame_for(count * 4, LEAST_WATCH_CELL), self.reach);
    }

    #[inline(always)]
    pub fn offer(&mut self, circle: Circle) {
        if self.watch.is_set(self.watch.bit_of(&circle)) {
            self.take(circle);
        }
    }

    /// As `offer`, for a circle that is known to be watched.
    #[inline(always)]
    pub fn take(&mut self, circle: Circle) {
        self.offered.push(circle);
    }

    /// Sorts what was offered into cells.
    pub fn build(&mut self) {
        let count = self.offered.len();
        let (outsized, usual) = usual_reach(self.offered.iter().step_by(count / SAMPLE + 1));
        self.frame = self.frame_for(count, 2.0 * usual);
        let (frame, cells) = (self.frame, self.frame.cells());

        // The room is reserved for any shape of grid, so that it does not follow small changes in count.
        self.starts.reserve(self.offered.capacity() * 2 + 16);
        self.starts.resize(cells + 3, 0);
        resize_like(&mut self.offered_cells, &self.offered);
        resize_like(&mut self.order, &self.offered);

        let mut longest = 0.0;
        for (circle, cell) in self.offered.iter().zip(&mut self.offered_cells) {
            let reach = circle.reach();
            *cell = if reach <= outsized { frame.cell_of(circle.middle()) } else { cells as u32 };
            longest = if reach > longest && reach <= outsized { reach } else { longest };
        }
        self.reach = if count > 0 { longest } else { self.reach };

        if count > MOST_IN_A_BAND * 32 {
            self.sort_into_bands((cells / (count / MOST_IN_A_BAND).min(BANDS - 1) + 1).next_power_of_two().ilog2());
        }

        // Counts sit two entries late, so that after the scatter below each entry is its cell's start.
        self.offered_cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        // Scattered reads overlap better than scattered writes, so only the indices are scattered.
        for (index, &cell) in self.offered_cells.iter().enumerate() {
            let next = &mut self.starts[cell as usize + 1];
            self.order[*next as usize] = index as u32;
            *next += 1;
        }
        self.sorted.fill(&self.offered, &self.order);
    }

    /// A band is `1 << shift` cells.
    fn sort_into_bands(&mut self, shift: u32) {
        let band = |cell: u32| (cell >> shift) as usize % BANDS;
        let mut next = [0; BANDS];
        self.offered_cells.iter().for_each(|&cell| next[band(cell)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

        let (circles, cells) = &mut self.banded;
        resize_like(circles, &self.offered);
        resize_like(cells, &self.offered);
        for (circle, &cell) in self.offered.iter().zip(&self.offered_cells) {
            let next = &mut next[band(cell)];
            (circles[*next], cells[*next]) = (*circle, cell);
            *next += 1;
        }
        std::mem::swap(circles, &mut self.offered);
        std::mem::swap(cells, &mut self.offered_cells);
    }

    /// The corner, side and population of each cell that holds anything.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        self.frame.occupied(self.starts.windows(2).map(|pair| pair[1] - pair[0]))
    }

    pub fn is_empty(&self) -> bool {
        self.offered.is_empty()
    }

    #[inline(always)]
    fn rows_of(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    #[inline(always)]
    fn outsized(&self) -> Range<usize> {
        self.rows_of(self.frame.cells()..self.frame.cells() + 1)
    }

    /// The stretches of `sorted`, outsized circles aside, that could hold something within `extent` of `centre`.
    #[inline(always)]
    fn stretches(&self, centre: Vec2, extent: Vec2) -> impl Iterator<Item = Range<usize>> {
        self.frame.runs(centre, extent + self.reach).map(|run| self.rows_of(run))
    }

    /// Brings what these will read into the cache, in tight loops, so that their misses overlap.
    pub fn warm(&self, searches: &[Circle]) {
        if self.offered.len() > MOST_IN_A_BAND * 8 {
            let stretches = searches.iter().flat_map(|search| self.stretches(search.middle(), search.extent()).take(4));
            let stretches: SmallVec<[_; 64]> = stretches.take(64).collect();
            std::hint::black_box(stretches.into_iter().fold(0, |sum, rows| sum ^ self.sorted.warm(rows)));
        }
    }

    /// Finds every circle that `search` touches, in no useful order.
    #[inline]
    pub fn touching(&self, search: &Circle, found: impl FnMut(Id, f32)) {
        touching(self, search, found);
    }

    /// Finds every pair that touches, once each.
    pub fn pairs(&self, found: impl FnMut(Id, Id)) {
        pairs(self, found);
    }

    /// The circle whose centre is nearest. Of several, the one with the lowest id.
    pub fn nearest(&self, point: Vec2) -> Option<Circle> {
        let distance = |row: usize| self.sorted.position(row).distance_squared(point);
        let id = |row: usize| self.sorted.circle(row).id;
        let mut radius = self.frame.cell;
        loop {
            let stretches = || self.stretches(point, Vec2::splat(radius)).chain([self.outsized()]);
            let best = stretches()
                .flatten()
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)).then_with(|| id(a).cmp(&id(b))));
            let saw_all = stretches().map(|rows| rows.len()).sum::<usize>() == self.sorted.len();
            if saw_all || best.is_some_and(|row| distance(row) <= radius * radius) {
                return best.map(|row| self.sorted.circle(row));
            }
            radius *= 2.0;
        }
    }
}

/// The reach past which a circle is outsized, and the longest short of that.
fn usual_reach<'a>(sample: impl ExactSizeIterator<Item = &'a Circle> + Clone) -> (f32, f32) {
    let outsized = OUTSIZED * sample.clone().map(Circle::reach).sum::<f32>() / sample.len().max(1) as f32;
    (outsized, sample.map(Circle::reach).filter(|&reach| reach <= outsized).fold(0.0, f32::max))
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn touching<F: FnMut(Id, f32)>(grid: &Grid, search: &Circle, mut found: F) {
    for rows in grid.stretches(search.middle(), search.extent()) {
        grid.sorted.test(search, rows, &mut found);
    }
    grid.sorted.test(search, grid.outsized(), &mut found);
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn pairs<F: FnMut(Id, Id)>(grid: &Grid, mut found: F) {
    let (outsized, Frame { columns, cell: side, .. }) = (grid.outsized(), grid.frame);
    // Each circle looks ahead by this many cells, nearly always one. Loops of one length are well predicted.
    let cells = grid.frame.cells();
    let span = (grid.reach * 2.0 / side) as usize + 1;
    for index in 0..grid.sorted.len() {
        let first = grid.sorted.circle(index);
        let found = &mut |second| found(first.id, second);
        if index < outsized.start {
            // Cells are counted on past the end of a row. That only adds some that hold nothing near.
            let (cell, mut seen) = (grid.offered_cells[grid.order[index] as usize] as usize, index + 1);
            for middle in (0..span + 1).map(|below| cell + below * columns) {
                let rows = grid.rows_of(middle.saturating_sub(span).min(cells)..(middle + span + 1).min(cells));
                grid.sorted.test_sparse(&first, rows.start.max(seen)..rows.end, found);
                seen = rows.end;
            }
        }
        if !outsized.is_empty() {
            grid.sorted.test_sparse(&first, outsized.start.max(index + 1)..outsized.end, found);
        }
    }
}

/// Gives `list` the length of `model`, and its room too, so that it does not follow every small change in count.
fn resize_like<T: Clone + Default>(list: &mut Vec<T>, model: &Vec<Circle>) {
    list.reserve_exact(model.capacity().saturating_sub(list.len()));
    list.resize(model.len(), T::default());
}
