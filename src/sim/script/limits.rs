//! What stops a pattern that has run away, and which pattern takes the blame.

use super::Scripts;
use crate::{
    problem::{Place, Problem, grouped},
    sim::{arena::Arena, rules::PatternId},
};
use std::collections::BTreeMap;

pub const MOST_BULLETS: usize = 2_000_000;
pub const MOST_SCRIPTS: u32 = 250_000;
/// Steps, bullets and terms of expressions, for one pattern in one tick.
pub const MOST_WORK: u32 = 20_000_000;
/// Rounds in one tick of an `Every` that has no `times`.
pub const MOST_ROUNDS: u32 = 10_000;
/// For speeds, accelerations and distances. No number of ticks can grow one of these past `f32`.
pub const LARGEST_NUMBER: f64 = 1e9;

#[derive(Clone, Copy)]
pub enum Limit {
    Bullets,
    Scripts,
    Work,
    Rounds,
}

pub enum Stop {
    Vanish,
    BadNumber(Problem),
    Limit(Limit, Place),
}

impl Limit {
    fn cause(self) -> String {
        match self {
            Limit::Bullets => format!("this passes the limit of {} live bullets", grouped(MOST_BULLETS)),
            Limit::Scripts => format!("this passes the limit of {} running scripts", grouped(MOST_SCRIPTS)),
            Limit::Work => {
                format!("this passes the limit of {} steps in one tick; a loop may never wait", grouped(MOST_WORK))
            }
            Limit::Rounds => "this loop never waits; give it `ticks`, `times` or a `Wait`".to_owned(),
        }
    }
}

impl Scripts {
    pub(super) fn fault(&mut self, pattern: PatternId, problem: Problem) {
        let loaded = &mut self.patterns[pattern];
        loaded.fault.get_or_insert(problem.in_file(&loaded.casting.program.path));
    }

    /// Also takes away its bullets, which would leave the game unplayable.
    pub(super) fn stop_runaway(&mut self, pattern: PatternId, limit: Limit, place: Place, arena: &mut Arena) {
        self.fault(pattern, Problem::new(place, limit.cause()));
        let its = arena.entities.sources().filter(|(_, source)| source.pattern == pattern);
        let bullets: Vec<_> = its.map(|(id, _)| id).collect();
        bullets.into_iter().for_each(|id| arena.entities[id.table()].remove(id.slot()));
    }

    /// Whether `pattern` may fire `more` bullets. The one that fills the last place need not be the one
    /// that ran away, so if another pattern holds more, that is stopped instead.
    pub(super) fn make_room_for_bullets(&mut self, pattern: PatternId, more: usize, arena: &mut Arena) -> bool {
        while arena.entities.bullets().saturating_add(more) > MOST_BULLETS {
            let mut counts = BTreeMap::from([(pattern, more.min(MOST_BULLETS + 1))]);
            for (_, source) in arena.entities.sources() {
                *counts.entry(source.pattern).or_default() += 1;
            }
            match counts.into_iter().max_by_key(|&(_, count)| count) {
                Some((other, _)) if other != pattern => {
                    self.stop_runaway(other, Limit::Bullets, self.patterns[other].last_fire, arena);
                }
                _ => return false,
            }
        }
        true
    }

    /// A script outlasts its bullet until it next wakes. This ends those early, so they do not count.
    pub(super) fn sweep(&mut self, arena: &Arena) {
        for index in 0..self.slab.len() {
            if let Some(script) =
                self.slab[index].as_ref().filter(|script| self.pose(index as u32, script, arena).is_none())
            {
                self.patterns[script.pattern].scripts -= 1;
                self.slab[index] = None;
            }
        }
    }
}
