//! Finds the enemies that something touches, through the grid or by brute force. Both find the same ones.

use super::{
    arena::Arena,
    grid::{Circle, Grid},
    layout::Broadphase,
    rules::Touch,
    store::{Id, Kind},
};

#[derive(Clone, Default)]
pub struct Search {
    pub grid: Grid,
    near: Vec<u32>,
}

impl Search {
    /// `searches` are all the circles that `touching` will be given this tick.
    pub fn prepare(&mut self, searches: Option<impl Iterator<Item = Circle>>, arena: &Arena) {
        self.grid.clear(arena.centre(), arena.field.half_size);

        match searches {
            _ if arena.engine.broadphase == Broadphase::Brute => return,
            _ if arena.enemies_collide => {}
            None => return,
            Some(searches) => self.grid.watch(searches, arena.entities.count(Kind::Enemy)),
        }
        arena.entities.of_kind(Kind::Enemy).for_each(|table| table.offer(&mut self.grid));
        self.grid.build();
    }

    #[inline]
    pub fn touching(&mut self, search: &Circle, arena: &Arena, found: impl FnMut(Id, Touch)) {
        match arena.engine.broadphase {
            Broadphase::Grid => self.grid.touching(search, found),
            Broadphase::Brute => self.scan(search, None, arena, found),
        }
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

    fn scan(&mut self, search: &Circle, after: Option<Id>, arena: &Arena, mut found: impl FnMut(Id, Touch)) {
        for table in arena.entities.of_kind(Kind::Enemy) {
            let first = match after {
                Some(after) if after.table() == table.id => after.slot() + 1,
                Some(after) if after > Id::new(table.id, 0) => continue,
                _ => 0,
            };
            table.scan(search, first, &mut self.near, &arena.engine);
            for enemy in self.near.drain(..).map(|slot| table.circle(slot)) {
                if let Some(touch) = search.touch(&enemy) {
                    found(enemy.id, touch);
                }
            }
        }
    }
}
