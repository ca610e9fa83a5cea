//! Finds the enemies that something touches, through the grid and its sieve or by brute force. Both find the same ones.

use super::{
    arena::Arena,
    grid::{Circle, Grid, SAMPLE, Sieve},
    layout::Broadphase,
    store::{Id, Kind},
};

use glam::Vec2;

/// Laying the sieve pays only for this many enemies, and this many more for each search.
const FEWEST_SIFTED: usize = 80_000;
const SIFTED_A_SEARCH: usize = 10;

#[derive(Clone, Default)]
pub struct Search {
    pub grid: Grid,
    sieve: Sieve,
    near: Vec<u32>,
}

impl Search {
    /// `searches` are all the circles that `touching` will be given this tick.
    pub fn prepare(&mut self, searches: impl Iterator<Item = Circle> + Clone, arena: &Arena) {
        self.grid.clear(arena.centre(), arena.field.half_size);
        self.sieve.clear();
        let (enemies, wanted) = (arena.entities.count(Kind::Enemy), searches.clone().count());
        if arena.engine.broadphase == Broadphase::Brute || wanted == 0 && !arena.enemies_collide {
            return;
        }
        let tables = || arena.entities.of_kind(Kind::Enemy).filter(|table| table.count() > 0);
        let sample = || -> Vec<Circle> {
            let largest = tables().max_by_key(|table| table.count());
            largest.iter().flat_map(|table| table.slots().map(|slot| table.circle(slot))).take(SAMPLE).collect()
        };
        if arena.enemies_collide {
            tables().for_each(|table| table.offer(&mut self.grid));
        } else if enemies >= FEWEST_SIFTED + wanted * SIFTED_A_SEARCH
            && self.sieve.lay(searches.clone(), &sample(), enemies, &self.grid)
        {
            tables().for_each(|table| self.sieve.sift(table, &mut self.grid));
            self.sieve.build();
        } else {
            self.grid.watch(searches, enemies);
            tables().for_each(|table| table.offer(&mut self.grid));
        }
        self.grid.build();
    }

    /// Adds to `found` what `note` makes of each enemy that `search` touches, and of its `meeting_time`.
    /// `index` is the place of `search` among those given to `prepare`.
    #[inline]
    pub fn touching<T>(
        &mut self,
        index: usize,
        search: &Circle,
        arena: &Arena,
        found: &mut Vec<T>,
        note: impl Fn(Id, f32) -> T,
    ) {
        found.extend(self.sieve.touching(index).map(|(enemy, time)| note(enemy, time)));
        let found = |enemy, time| found.push(note(enemy, time));
        match arena.engine.broadphase {
            Broadphase::Grid if self.grid.is_empty() => {}
            Broadphase::Grid => self.grid.touching(search, found),
            Broadphase::Brute => self.scan(search, None, arena, found),
        }
    }

    /// The corner, side and population of each cell that holds anything.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        self.grid.occupied_cells().chain(self.sieve.occupied_cells())
    }

    /// Every two enemies that touch, once each.
    pub fn pairs(&mut self, arena: &Arena, mut found: impl FnMut(Id, Id)) {
        if arena.engine.broadphase == Broadphase::Grid {
            return self.grid.pairs(found);
        }
        for table in arena.entities.of_kind(Kind::Enemy) {
            for first in table.slots().map(|slot| table.circle(slot)) {
                self.scan(&first, Some(first.id), arena, |second, _| found(first.id, second));
            }
        }
    }

    fn scan(&mut self, search: &Circle, after: Option<Id>, arena: &Arena, mut found: impl FnMut(Id, f32)) {
        for table in arena.entities.of_kind(Kind::Enemy) {
            let first = match after {
                Some(after) if after.table() == table.id => after.slot() + 1,
                Some(after) if after > Id::new(table.id, 0) => continue,
                _ => 0,
            };
            table.scan(search, first, &mut self.near, &arena.engine);
            for enemy in self.near.drain(..).map(|slot| table.circle(slot)) {
                if let Some(time) = search.touch(&enemy) {
                    found(enemy.id, time);
                }
            }
        }
    }
}
