//! The grid turned round, for when the circles far outnumber the searches: the cells list the searches, and
//! the circles pass through once, unsorted. No loop branches on a circle, and all that it looks up fits the cache.

use super::{Circle, Frame, Grid, usual_reach};
use crate::sim::{
    entity::{Body, Sprite},
    layout::DrawColumns,
    rules::{PARKED, meeting_time},
    store::{Id, Table},
};
use glam::{Vec2, Vec4, vec2};
use multiversion::multiversion;

/// Circles are passed through this many at a time.
const LOAD: usize = 512;
/// Finer cells would spare few tests, and their lists would not stay in the second-level cache.
const MOST_CELLS: usize = 120_000;
/// Searches that cover the field more often than this are left to the grid.
const MOST_COVER: usize = 8;

/// One search in a cell's list. Lists share their tails, and link 0 ends them all.
#[derive(Clone, Copy, Default)]
struct Link {
    search: u16,
    next: u16,
}

#[derive(Clone, Copy, Default)]
struct Found {
    id: Id,
    /// From `meeting_time`.
    time: f32,
}

#[derive(Clone, Default)]
pub struct Sieve {
    frame: Frame,
    /// A circle that reaches further than this is left to the grid.
    margin: f32,
    /// The first link of each cell, then of one that is always empty.
    heads: Vec<u16>,
    links: Vec<Link>,
    /// The position and velocity of each search, and its radius.
    searches: Vec<(Vec4, f32)>,
    /// The first `count` are in use.
    found: Vec<(u16, Found)>,
    count: usize,
    most_touches: usize,
    /// The same, by search.
    sorted: Vec<Found>,
    starts: Vec<u32>,
}

/// Up to `LOAD` rows of one table. A dead one is `PARKED`.
#[derive(Clone, Copy)]
struct Rows<'a> {
    first: Id,
    /// `x`, `y`, `vx` and `vy`.
    columns: [&'a [f32]; 4],
    sprites: &'a [Sprite],
}

/// Room to pass one load through.
struct Bench {
    bodies: [Vec4; LOAD],
    radii: [f32; LOAD],
    cells: [u32; LOAD],
    /// A row in the low half, and in the high half the link that it has come to in its cell's list.
    walkers: [u32; LOAD],
    /// For each walker: its link, and the search's body less its own.
    links: [Link; LOAD],
    gaps: [[f32; 4]; LOAD],
    /// Its reach, which the test replaces with its `meeting_time`.
    times: [f32; LOAD],
}

#[inline(always)]
fn body_of([x, y, vx, vy]: [f32; 4]) -> Body {
    Body { position: vec2(x, y), velocity: vec2(vx, vy) }
}

impl Sieve {
    pub fn clear(&mut self) {
        self.count = 0;
        self.starts.clear();
    }

    /// Lists `searches` in cells over the area of `grid`, for circles like `sample`. Gives false if they are too many or too large.
    /// Once it holds `most_touches`, the remaining circles will be left to the grid, which holds none.
    pub fn lay(
        &mut self,
        searches: impl Iterator<Item = Circle>,
        sample: &[Circle],
        most_touches: usize,
        grid: &Grid,
    ) -> bool {
        self.most_touches = most_touches;
        self.margin = usual_reach(sample.iter()).1 * 1.05;
        self.frame = grid.frame_for(MOST_CELLS, self.margin);
        self.heads.clear();
        self.heads.resize(self.frame.cells() + 1, 0);
        self.links.clear();
        self.links.push(Link::default());
        self.searches.clear();
        let mut covered = 0;
        for search in searches {
            let (own, first_link) = (self.searches.len() as u16, self.links.len());
            self.searches.push((
                search.body.position.extend(search.body.velocity.x).extend(search.body.velocity.y),
                search.radius,
            ));
            self.links.push(Link { search: own, next: 0 });
            for run in self.frame.runs(search.middle(), search.extent() + self.margin) {
                covered += run.len();
                for head in &mut self.heads[run] {
                    let recent = first_link.max(self.links.len().saturating_sub(4))..self.links.len();
                    let shared = if *head == 0 {
                        Some(first_link)
                    } else {
                        recent.rev().find(|&link| self.links[link].next == *head)
                    };
                    *head = shared.unwrap_or_else(|| {
                        self.links.push(Link { search: own, next: *head });
                        self.links.len() - 1
                    }) as u16;
                }
            }
            if self.links.len() > usize::from(u16::MAX) || covered > MOST_COVER * self.heads.len() {
                return false;
            }
        }
        true
    }

    /// Notes what each row of `table` touches, or else gives it to `grid`.
    pub fn sift(&mut self, table: &Table, grid: &mut Grid) {
        let bench = &mut Bench {
            bodies: [Vec4::ZERO; LOAD],
            radii: [0.0; LOAD],
            cells: [0; LOAD],
            walkers: [0; LOAD],
            links: [Link::default(); LOAD],
            gaps: [[0.0; 4]; LOAD],
            times: [0.0; LOAD],
        };
        let id = |row: usize| Id::new(table.id, row as u32);
        if let Some(DrawColumns { position: [x, y], velocity: [vx, vy], sprites, .. }) = table.columns() {
            for (load, sprites) in sprites.chunks(LOAD).enumerate() {
                let columns = [x, y, vx, vy].map(|column| &column[load * LOAD..]);
                pass(self, Rows { first: id(load * LOAD), columns, sprites }, bench, grid);
            }
            return;
        }
        let (mut first, mut columns, mut sprites) = (0, [[PARKED; LOAD]; 4], [Sprite::default(); LOAD]);
        let mut flush = |first: usize, columns: &mut [[f32; LOAD]; 4], sprites: &[Sprite]| {
            pass(
                self,
                Rows { first: id(first), columns: columns.each_ref().map(|column| &column[..]), sprites },
                bench,
                grid,
            );
            columns[0].fill(PARKED);
        };
        table.visit(|slot, Body { position, velocity }, sprite| {
            let row = slot as usize % LOAD;
            if slot as usize - row != first {
                flush(std::mem::replace(&mut first, slot as usize - row), &mut columns, &sprites);
            }
            (columns[0][row], columns[1][row]) = position.into();
            (columns[2][row], columns[3][row]) = velocity.into();
            sprites[row] = sprite;
        });
        flush(first, &mut columns, &sprites);
    }

    /// Sorts what was noted by search, as `Grid::build` does by cell.
    pub fn build(&mut self) {
        let found = &self.found[..self.count];
        self.starts.resize(self.searches.len() + 2, 0);
        found.iter().for_each(|&(search, _)| self.starts[usize::from(search) + 2] += 1);
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.sorted.resize(self.found.len(), Found::default());
        for &(search, found) in found {
            let next = &mut self.starts[usize::from(search) + 1];
            self.sorted[*next as usize] = found;
            *next += 1;
        }
    }

    /// Every sifted circle that the search of this index touches, and its `meeting_time`.
    #[inline]
    pub fn touching(&self, search: usize) -> impl Iterator<Item = (Id, f32)> {
        let rows = self.starts.get(search..search + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
        self.sorted[rows].iter().map(|found| (found.id, found.time))
    }

    /// As `Grid::occupied_cells`, counting searches.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        let length = |&head: &u16| {
            std::iter::successors(Some(head), |&link| Some(self.links[usize::from(link)].next))
                .take_while(|&link| link != 0)
                .count() as u32
        };
        self.frame.occupied(self.heads.iter().filter(|_| !self.starts.is_empty()).map(length))
    }
}

/// Each loop either looks things up or packs a list. One that did both would wait for each lookup in turn.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn pass(sieve: &mut Sieve, rows: Rows, bench: &mut Bench, grid: &mut Grid) {
    let len = rows.sprites.len().min(LOAD);
    let (x, y, vx, vy) =
        (&rows.columns[0][..len], &rows.columns[1][..len], &rows.columns[2][..len], &rows.columns[3][..len]);
    let id = |row: usize| Id::from_bits(rows.first.to_bits() + row as u32);
    let circle = |row: usize| Circle {
        body: body_of([x[row], y[row], vx[row], vy[row]]),
        radius: rows.sprites[row].radius(),
        id: id(row),
    };
    let margin = if sieve.count < sieve.most_touches { sieve.margin } else { -1.0 };
    let (frame, nowhere, mut left) = (sieve.frame, sieve.frame.cells() as u32, 0);
    for row in 0..len {
        let circle = circle(row);
        let is_live = circle.body.position.x != PARKED;
        let (cell, fits) = (frame.cell_of(circle.middle()), circle.reach() <= margin);
        (bench.cells[row], bench.radii[row]) = (if is_live & fits { cell } else { nowhere }, circle.radius);
        left |= u32::from(is_live & !fits);
    }
    if left != 0 {
        (0..len).filter(|&row| bench.cells[row] == nowhere && x[row] != PARKED).for_each(|row| grid.take(circle(row)));
    }
    for row in 0..len {
        bench.bodies[row] = Vec4::new(x[row], y[row], vx[row], vy[row]);
    }
    let heads = &sieve.heads[..];
    for (row, cell) in bench.cells[..len].iter_mut().enumerate() {
        *cell = u32::from(heads[*cell as usize]) << 16 | row as u32;
    }
    let mut walking = 0;
    for &walker in &bench.cells[..len] {
        bench.walkers[walking % LOAD] = walker;
        walking += usize::from(walker > 0xffff);
    }

    while walking > 0 {
        let tested = std::mem::take(&mut walking).min(LOAD);
        let (links, searches) = (&sieve.links[..], &sieve.searches[..]);
        for index in 0..tested {
            let (row, link) = (bench.walkers[index] as usize % LOAD, links[(bench.walkers[index] >> 16) as usize]);
            let (body, radius) = searches[usize::from(link.search)];
            bench.gaps[index] = (body - bench.bodies[row]).to_array();
            (bench.times[index], bench.links[index]) = (radius + bench.radii[row], link);
        }
        test(&bench.gaps[..tested.next_multiple_of(16)], &mut bench.times);
        if sieve.found.len() < sieve.count + LOAD {
            sieve.found.resize((sieve.count + LOAD).next_power_of_two(), Default::default());
        }
        let (room, mut kept) = (&mut sieve.found[sieve.count..][..LOAD], 0);
        for index in 0..tested {
            let (row, link, time) = (bench.walkers[index] & 0xffff, bench.links[index], bench.times[index]);
            room[kept % LOAD] = (link.search, Found { id: id(row as usize), time });
            kept += usize::from(time <= 1.0);
            bench.cells[walking % LOAD] = u32::from(link.next) << 16 | row;
            walking += usize::from(link.next != 0);
        }
        bench.walkers[..walking].copy_from_slice(&bench.cells[..walking]);
        sieve.count += kept;
    }
}

/// Inlined into `pass`, it is not vectorised.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
#[inline(never)]
fn test(gaps: &[[f32; 4]], times: &mut [f32]) {
    for (&gap, time) in gaps.iter().zip(times) {
        *time = meeting_time(&body_of(gap), &Body::default(), *time);
    }
}
