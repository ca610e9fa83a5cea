//! How a rectangle of the world is cut into square cells.

use glam::Vec2;
use std::ops::Range;

const MOST_CELLS_A_SIDE: f32 = 2048.0;

/// Anything outside the rectangle belongs to the nearest cell of its border.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub origin: Vec2,
    pub cell: f32,
    per_pixel: f32,
    pub columns: usize,
    pub rows: usize,
    last: Vec2,
}

impl Frame {
    /// Covers `half_size` around `centre`, with cells of at least `cell`.
    pub fn new(centre: Vec2, half_size: Vec2, cell: f32) -> Frame {
        let cell = cell.max(half_size.max_element() * 2.0 / MOST_CELLS_A_SIDE);
        let last = (half_size * 2.0 / cell).floor();
        Frame {
            origin: centre - half_size,
            cell,
            per_pixel: 1.0 / cell,
            columns: last.x as usize + 1,
            rows: last.y as usize + 1,
            last,
        }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    /// The corner, side and count of each cell whose count is not 0.
    pub fn occupied(self, counts: impl Iterator<Item = u32>) -> impl Iterator<Item = (Vec2, f32, u32)> {
        counts.take(self.cells()).enumerate().filter(|&(_, count)| count > 0).map(move |(cell, count)| {
            (
                self.origin + Vec2::new((cell % self.columns) as f32, (cell / self.columns) as f32) * self.cell,
                self.cell,
                count,
            )
        })
    }

    /// A saturating `as u32` costs several times this. Adding 2^23 leaves the nearest whole number in
    /// the low bits, and the half taken off first makes that the floor.
    #[inline(always)]
    fn step(&self, offset: f32, last: f32) -> u32 {
        let cells = offset * self.per_pixel - 0.5;
        let cells = if cells > 0.0 { cells } else { 0.0 };
        let cells = if cells < last { cells } else { last };
        (cells + 8_388_608.0).to_bits() & 0x007f_ffff
    }

    #[inline(always)]
    fn column_and_row(&self, point: Vec2) -> (u32, u32) {
        let offset = point - self.origin;
        (self.step(offset.x, self.last.x), self.step(offset.y, self.last.y))
    }

    #[inline(always)]
    pub fn cell_of(&self, point: Vec2) -> u32 {
        let (column, row) = self.column_and_row(point);
        row * self.columns as u32 + column
    }

    /// The cells that a box overlaps, as one run for each row.
    #[inline(always)]
    pub fn runs(&self, centre: Vec2, half_size: Vec2) -> impl Iterator<Item = Range<usize>> + use<> {
        let (left, top) = self.column_and_row(centre - half_size);
        let (right, bottom) = self.column_and_row(centre + half_size);
        let (columns, rows) = (self.columns, top..bottom + 1);
        rows.map(move |row| row as usize * columns + left as usize..row as usize * columns + right as usize + 1)
    }
}
