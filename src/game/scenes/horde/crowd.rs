//! Keeps the horde a crowd, with no test between pairs: each enemy spreads its weight over the corners
//! of a coarse cell, and is then slowed where that field is high and pushed down its slope.
//!
//! The slope is that of the same blend that spread the weight. With whole cells and their neighbours
//! instead, enemies within one cell would not part, and would gather into rows.

use crate::engine::{Sprite, Table, TableId};
use crate::game::content::EnemyLook;
use glam::{Vec2, vec2};

/// An enemy further than this from the ship is a straggler.
pub const MAX_DISTANCE: f32 = 1060.0;
/// Enemies turn slowly, so the field need not be made on every tick.
pub const TICKS_BETWEEN_UPDATES: u32 = 3;
pub const TABLE: TableId = TableId::CrowdingEnemies;

const CELL: f32 = 20.0;
/// A place within a cell is counted in these parts of its side.
const PARTS: u32 = 16;
/// The square radii in a cell at which the crowd stands still: about nine mites.
const FULL: f32 = 180.0;
const PUSH: f32 = 2.5;
/// At least as many as there are colours.
const COLOURS: usize = 16;

#[derive(Clone, Default)]
pub struct Crowd {
    /// Integers, so that the order of adding them cannot matter.
    weights: Vec<u32>,
    /// The sum of the other forces in each cell, so that an enemy pays the same for any number of them.
    winds: Vec<Vec2>,
    pub stragglers: Vec<u32>,
    pub counts: KindCounts,
}

/// How many enemies there are in each colour: of each silhouette, and then of each of the game's own looks.
#[derive(Clone, Default)]
pub struct KindCounts(pub Vec<u32>);

impl KindCounts {
    #[inline]
    pub fn of(&mut self, sprite: Sprite) -> &mut u32 {
        let look = sprite.own_look().map_or(sprite.look().into(), |number| EnemyLook::ALL.len() + number);
        let index = look * COLOURS + sprite.colour() as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        &mut self.0[index]
    }
}

/// How the cells lie on the field, for one update.
#[derive(Clone, Copy)]
pub struct Grid {
    pub ship: Vec2,
    /// Of the endless mode's view, and otherwise 1.
    pub scale: f32,
    side: usize,
    middle: Vec2,
    tilt: Vec2,
}

impl Grid {
    /// `jitter` moves the cells by a share of their size, and `tilt`, a cosine and a sine, turns them. Both
    /// differ every time. Without the turn, a crowd that stood still would settle into a square lattice.
    pub fn new(ship: Vec2, scale: f32, jitter: Vec2, tilt: Vec2) -> Grid {
        let side = (MAX_DISTANCE * scale / CELL) as usize * 2 + 6;
        Grid { ship, scale, side, middle: (jitter + side as f32 / 2.0 - 1.0) * CELL, tilt }
    }

    /// The first corner of the cell at `position`, and the parts across and down it.
    #[inline]
    fn locate(&self, position: Vec2) -> (usize, u32, u32) {
        let offset = self.tilt.rotate(position - self.ship) + self.middle;
        let last = ((self.side as u32 - 1) * PARTS - 1) as f32;
        let parts = (offset * (PARTS as f32 / CELL)).clamp(Vec2::ZERO, Vec2::splat(last));
        let (x, y) = (parts.x as u32, parts.y as u32);
        ((y / PARTS) as usize * self.side + (x / PARTS) as usize, x % PARTS, y % PARTS)
    }

    #[inline]
    fn untilted(&self, way: Vec2) -> Vec2 {
        vec2(self.tilt.x, -self.tilt.y).rotate(way)
    }

    /// The cells in a square around `centre`, each with where its middle is on the field.
    #[inline]
    pub fn for_each_cell(&self, centre: Vec2, radius: f32, mut each: impl FnMut(usize, Vec2)) {
        let offset = self.tilt.rotate(centre - self.ship) + self.middle;
        let span = |at: f32| ((at - radius) / CELL) as usize..(((at + radius) / CELL + 1.0) as usize).min(self.side);
        for y in span(offset.y) {
            for x in span(offset.x) {
                let middle = (vec2(x as f32, y as f32) + 0.5) * CELL - self.middle;
                each(y * self.side + x, self.ship + self.untilted(middle));
            }
        }
    }
}

impl Crowd {
    /// `blow` adds to the wind in each cell.
    pub fn spread(&mut self, table: &mut Table, grid: Grid, blow: impl FnOnce(&mut [Vec2])) {
        let (side, max_distance) = (grid.side, MAX_DISTANCE * grid.scale);
        self.weights.clear();
        self.weights.resize(side * side, 0);
        self.winds.clear();
        self.winds.resize(side * side, Vec2::ZERO);
        blow(&mut self.winds);
        self.counts.0.fill(0);
        table.for_each(|row, body, sprite| {
            *self.counts.of(sprite) += 1;
            if body.position.distance_squared(grid.ship) > max_distance * max_distance {
                return self.stragglers.push(row);
            }
            let weight = (sprite.radius() * sprite.radius()).min(FULL / 2.0) as u32;
            let (cell, x, y) = grid.locate(body.position);
            for (row, weight) in [(cell, weight * (PARTS - y)), (cell + side, weight * y)] {
                self.weights[row] = self.weights[row].saturating_add(weight * (PARTS - x));
                self.weights[row + 1] = self.weights[row + 1].saturating_add(weight * x);
            }
        });
        table.set_targets(|_, position, _| {
            let (cell, x, y) = grid.locate(position);
            let fullness = |cell: usize| self.weights[cell] as f32 * (1.0 / (FULL * (PARTS * PARTS) as f32));
            let [above, below] = [cell, cell + side].map(|left| Vec2::new(fullness(left), fullness(left + 1)));
            let (across, down) = (x as f32 / PARTS as f32, y as f32 / PARTS as f32);
            let (level, fall) = (above.lerp(below, down), above - below);
            let here = level.x + (level.y - level.x) * across;
            let slope = Vec2::new(level.x - level.y, fall.x + (fall.y - fall.x) * across);
            let gap = grid.ship - position;
            let braking = (here * here).min(1.1) / (gap.length_squared() + 1.0).sqrt();
            grid.untilted((slope * PUSH).clamp(Vec2::splat(-2.0), Vec2::splat(2.0))) - gap * braking + self.winds[cell]
        });
    }
}
