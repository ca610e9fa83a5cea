//! A rough map of how good it is to be at each place at each time, worked out backward from the end.
//!
//! It is what makes the ship start early for a gap that is far away. It knows the field only as cells, so it gives a
//! direction and no proof.

use super::flight::Frame;
use super::hazards::Circle;
use super::job::pause;
use super::moves::{Forces, ShipModel};
use crate::engine::{share_out, with_vectors};
use glam::{Vec2, vec2};

/// A gap that is wider than this is no better.
pub const WIDEST_GAP: f32 = 18.0;
/// A map is kept for every tick that is a multiple of this.
const TICKS_BETWEEN_MAPS: usize = 4;
/// On a field of the usual size, a cell is what the ship covers in a tick.
const MAX_CELLS: f32 = 9000.0;
/// Between pauses.
const FRAMES_A_THREAD: usize = 18;
/// A byte holds a gap as this many steps to a pixel, from `DEEPEST` inside a hazard.
const STEPS_A_PIXEL: f32 = 8.0;
const DEEPEST: f32 = -12.0;
/// For each tick of moving. Every fourth costs more, so that a ship with time to spare does not leave it all to the last moment.
const MOVE_COSTS: [f32; 4] = [0.02, 0.02, 0.02, 0.6];
/// Whether each move may be to a corner. In these proportions a diagonal is as slow as it is by keyboard.
const DIAGONALS: [bool; 5] = [true, false, false, true, false];

/// What the ship wants, apart from not being hit.
#[derive(Clone, Copy)]
pub struct Aims {
    /// The gap beyond which there is nothing to gain.
    pub gap: f32,
    /// It is drawn here, by this cost a tick for each pixel away.
    pub home: Vec2,
    pub draw: f32,
}

impl Aims {
    /// For one tick. It rises steeply, so that the sum over a route is mostly that of its tightest moments.
    #[inline(always)]
    pub fn cost_of_gap(&self, gap: f32) -> f32 {
        let lack = if gap < self.gap { self.gap - gap } else { 0.0 };
        let tightness = lack / (2.0 + if gap > 0.0 { gap } else { 0.0 });
        tightness * tightness * 2.0 + lack * 0.15 + if gap < 0.0 { gap * -400.0 } else { 0.0 }
    }

    #[inline]
    pub fn cost_of_place(&self, place: Vec2) -> f32 {
        place.distance(self.home) * self.draw
    }
}

/// Points over all that the ship can reach, with the edges among them.
#[derive(Clone, Copy)]
pub struct Grid {
    width: usize,
    height: usize,
    cell: Vec2,
    limits: Vec2,
}

/// The gap at each point of a grid, on one tick.
pub struct Gaps {
    steps: Vec<u8>,
    forces: Forces,
}

impl Gaps {
    /// Keeps only the danger that `other` has too.
    pub fn keep_shared(&mut self, other: &Gaps) {
        self.steps.iter_mut().zip(&other.steps).for_each(|(own, &other)| *own = (*own).max(other));
        self.forces.pull = (self.forces.pull + other.forces.pull) / 2.0;
    }

    pub fn is_hit_at(&self, index: usize) -> bool {
        f32::from(self.steps[index]) + 1.0 < -DEEPEST * STEPS_A_PIXEL
    }
}

impl Grid {
    /// With a `fineness` of 2, it has four times the points.
    pub fn new(ship: &ShipModel, fineness: f32) -> Grid {
        let cell = ship.speed.min(6.0).max((ship.limits.x * ship.limits.y * 4.0 / MAX_CELLS).sqrt()) / fineness;
        let cells = (ship.limits * 2.0 / cell).round().max(Vec2::ONE);
        let (width, height) = (cells.x as usize + 1, cells.y as usize + 1);
        Grid { width, height, cell: ship.limits * 2.0 / cells, limits: ship.limits }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn point(&self, index: usize) -> Vec2 {
        vec2((index % self.width) as f32, (index / self.width) as f32) * self.cell - self.limits
    }

    /// Gaps that are wider than `widest` may be given as wider than they are.
    pub fn gaps(&self, Frame { hazards, forces, .. }: &Frame, widest: f32) -> Gaps {
        // Each row is worked on in whole eights, which may run over into the next row or past the last.
        let mut gaps = vec![WIDEST_GAP + 1.0; self.width * self.height + 8];
        let mut steps = vec![0; self.width * self.height];
        with_vectors(
            true,
            #[inline(always)]
            |_| {
                for circle in hazards.moving.iter().chain(&hazards.lying) {
                    self.stamp(circle, widest, &mut gaps);
                }
                for (step, gap) in steps.iter_mut().zip(&gaps) {
                    *step = ((gap - DEEPEST) * STEPS_A_PIXEL) as u8;
                }
            },
        );
        Gaps { steps, forces: *forces }
    }

    /// The same for each of `frames`. They are shared among the threads.
    pub async fn gaps_in(&self, frames: &[Frame], widest: f32, threads: usize) -> Vec<Gaps> {
        let mut all = Vec::from_iter(frames.iter().map(|frame| Gaps { steps: Vec::new(), forces: frame.forces }));
        let at_once = if threads > 1 { threads * FRAMES_A_THREAD } else { 1 };
        for (gaps, frames) in all.chunks_mut(at_once).zip(frames.chunks(at_once)) {
            share_out(threads, gaps.iter_mut().zip(frames), |(gaps, frame)| *gaps = self.gaps(frame, widest));
            pause().await;
        }
        all
    }

    #[inline(always)]
    fn stamp(&self, &Circle { body, reach }: &Circle, widest: f32, gaps: &mut [f32]) {
        const LANES: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
        let (end, start) = (body.position + self.limits, body.position - body.velocity + self.limits);
        let (low, high) =
            ((end.min(start) - reach - widest) / self.cell, (end.max(start) + reach + widest) / self.cell);
        let backward = body.velocity / (body.velocity.length_squared() + 1e-9);
        let within = |low: f32, high: f32, count: usize| (low + 1.0) as usize..((high + 1.0) as usize).min(count);
        for y in within(low.y, high.y, self.height) {
            for x in within(low.x, high.x, self.width).step_by(8) {
                let eight =
                    gaps[y * self.width + x..].first_chunk_mut::<8>().expect("there is room after the last row");
                for (least, lane) in eight.iter_mut().zip(LANES) {
                    // As `least_distance`, with its division done once.
                    let away = end - vec2(x as f32 + lane, y as f32) * self.cell;
                    let gap = (away - body.velocity * away.dot(backward).clamp(0.0, 1.0)).length() - reach;
                    *least = if (gap < *least) & (x as f32 + lane < self.width as f32) { gap } else { *least };
                }
            }
        }
    }

    /// Between its four nearest points.
    #[inline]
    fn sample(&self, map: &[f32], place: Vec2) -> f32 {
        let at = ((place + self.limits) / self.cell).max(Vec2::ZERO);
        let (x, y) = ((at.x as usize).min(self.width - 2), (at.y as usize).min(self.height - 2));
        let (first, share) = (y * self.width + x, (at - vec2(x as f32, y as f32)).min(Vec2::ONE));
        let [upper, lower] = [first, first + self.width].map(|left| map[left] + (map[left + 1] - map[left]) * share.x);
        upper + (lower - upper) * share.y
    }

    /// Lets each point have the value of a neighbour, at `cost`.
    #[inline(always)]
    fn spread(&self, map: &mut [f32], spare: &mut [f32], cost: f32, is_diagonal: bool) {
        let (width, less) = (self.width, |a: f32, b: f32| if a < b { a } else { b });
        for (row, across) in map.chunks_exact(width).zip(spare.chunks_exact_mut(width)) {
            (across[0], across[width - 1]) = (less(row[0], row[1]), less(row[width - 2], row[width - 1]));
            for (((least, &left), &own), &right) in across[1..].iter_mut().zip(row).zip(&row[1..]).zip(&row[2..]) {
                *least = less(less(left, own), right);
            }
        }
        let (spare, from) = spare.split_at_mut(map.len());
        from.copy_from_slice(if is_diagonal { spare } else { map });
        for (y, (row, across)) in map.chunks_exact_mut(width).zip(spare.chunks_exact(width)).enumerate() {
            let [above, below] =
                [y.saturating_sub(1), (y + 1).min(self.height - 1)].map(|y| &from[y * width..][..width]);
            for (((own, &across), &above), &below) in row.iter_mut().zip(across).zip(above).zip(below) {
                *own = less(*own, less(across, less(above, below)) + cost);
            }
        }
    }

    /// Gives each point the value of the one that is `cells` away, to which a wind will carry it.
    fn shift(&self, map: &mut [f32], cells: Vec2) {
        let (before, most) = (map.to_vec(), vec2(self.width as f32, self.height as f32) - 1.0);
        for (index, own) in map.iter_mut().enumerate() {
            let to = (vec2((index % self.width) as f32, (index / self.width) as f32) + cells).clamp(Vec2::ZERO, most);
            *own = before[to.y as usize * self.width + to.x as usize];
        }
    }
}

pub struct Guide {
    grid: Grid,
    /// The tick before its first, and its last.
    first: u32,
    pub last: u32,
    /// The least cost from each point onward. The first is of the tick `last`, and they go back from there.
    maps: Vec<Vec<f32>>,
}

impl Guide {
    /// `gaps` are of the ticks that follow `first`. After them, it follows `then`.
    pub async fn new(
        first: u32,
        gaps: &[Gaps],
        grid: Grid,
        ship: &ShipModel,
        aims: Aims,
        then: Option<&Guide>,
    ) -> Guide {
        let (last, points) = (first + gaps.len() as u32, (0..grid.width * grid.height).map(|index| grid.point(index)));
        let mut map = Vec::from_iter(points.clone().map(|point| then.map_or(0.0, |then| then.cost_from(point, last))));
        let (places, mut spare) =
            (Vec::from_iter(points.map(|point| aims.cost_of_place(point))), vec![0.0; map.len() * 2]);
        // The best place in a cell has a wider gap than its point has.
        let least = DEEPEST + grid.cell.max_element() * 0.3;
        let (mut maps, mut reach, mut moves, mut blown) = (vec![map.clone()], 0.5, 0, Vec2::ZERO);
        for (done, Gaps { steps, forces }) in gaps.iter().rev().enumerate() {
            reach += if forces.is_held { 0.0 } else { (ship.speed * 2.0 / (grid.cell.x + grid.cell.y)).min(8.0) };
            with_vectors(
                true,
                #[inline(always)]
                |_| {
                    for ((cost, &step), place) in map.iter_mut().zip(steps).zip(&places) {
                        *cost += aims.cost_of_gap(f32::from(step) / STEPS_A_PIXEL + least) + place;
                    }
                    while reach >= 1.0 {
                        grid.spread(&mut map, &mut spare, MOVE_COSTS[moves % 4], DIAGONALS[moves % 5]);
                        (reach, moves) = (reach - 1.0, moves + 1);
                    }
                },
            );
            blown += forces.pull / grid.cell;
            if blown.round() != Vec2::ZERO {
                grid.shift(&mut map, blown.round());
                blown -= blown.round();
            }
            if (done + 1).is_multiple_of(TICKS_BETWEEN_MAPS) || done + 1 == gaps.len() {
                // Only differences matter, and those would be lost in a large sum.
                let best = map.iter().fold(f32::MAX, |best, &cost| if cost < best { cost } else { best });
                map.iter_mut().for_each(|cost| *cost -= best);
                maps.push(map.clone());
            }
            pause().await;
        }
        Guide { grid, first, last, maps }
    }

    /// For a ship that is at `place` after `tick`. It can be compared only with others of that tick.
    #[inline]
    pub fn cost_from(&self, place: Vec2, tick: u32) -> f32 {
        let before_last = (self.last - tick.clamp(self.first, self.last)) as usize;
        self.grid.sample(&self.maps[(before_last + TICKS_BETWEEN_MAPS / 2 - 1) / TICKS_BETWEEN_MAPS], place)
    }
}
