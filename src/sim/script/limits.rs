//! What stops a pattern that has run away, and which pattern takes the blame.

use super::Scripts;
use crate::{
    ordered::gathered,
    pattern::bulletml::DEEPEST,
    problem::{Place, Problem, grouped},
    sim::{arena::Arena, rules::PatternId},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub bullets: usize,
    pub lasers: usize,
    /// For each pattern.
    pub scripts: u32,
    /// Steps, bullets and terms of expressions, for one pattern in one tick.
    pub work: u32,
    /// How many times over the squares around the bullets may cover the field.
    pub cover: Option<f32>,
}

impl Limits {
    pub const USUAL: Limits =
        Limits { bullets: 2_000_000, lasers: 1000, scripts: 250_000, work: 20_000_000, cover: None };
    /// For a pattern that nobody has looked at. Within these, no tick or frame can hang the program.
    pub const STRANGERS: Limits =
        Limits { bullets: 20_000, lasers: 100, scripts: 20_000, work: 400_000, cover: Some(30.0) };
}

/// Rounds in one tick of an `Every` that has no `times`.
pub const MOST_ROUNDS: u32 = 10_000;
/// For speeds, accelerations and distances. No number of ticks can grow one of these past `f32`.
pub const LARGEST_NUMBER: f64 = 1e9;

#[derive(Clone, Copy)]
pub enum Limit {
    Bullets,
    Lasers,
    Scripts,
    Work,
    Cover,
    Rounds,
    Depth,
}

pub enum Stop {
    Vanish,
    BadNumber(Problem),
    Limit(Limit, Place),
}

impl Limit {
    fn cause(self, limits: &Limits) -> String {
        let passes = |limit: String, what: &str| format!("this passes the limit of {limit} {what}");
        match self {
            Limit::Bullets => passes(grouped(limits.bullets), "live bullets"),
            Limit::Lasers => passes(grouped(limits.lasers), "lasers"),
            Limit::Scripts => passes(grouped(limits.scripts), "running scripts"),
            Limit::Work => passes(grouped(limits.work), "steps in one tick; a loop may never wait"),
            Limit::Cover => passes(grouped(limits.cover.unwrap_or_default()), "fields' worth of area in its bullets"),
            Limit::Depth => passes(grouped(DEEPEST), "actions within each other; a reference may lead back to itself"),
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
        self.fault(pattern, Problem::new(place, limit.cause(&arena.setup.limits)));
        arena.lasers.retain(|laser| laser.pattern != pattern);
        let its = arena.entities.sources().filter(|(_, source)| source.pattern == pattern);
        let bullets: Vec<_> = its.map(|(id, _)| id).collect();
        bullets.into_iter().for_each(|id| arena.entities[id.table()].remove(&[id.slot()]));
    }

    /// Whether `pattern` may fire `more` bullets. The one that fills the last place need not be the one
    /// that ran away, so if another pattern holds more, that is stopped instead.
    pub(super) fn make_room_for_bullets(&mut self, pattern: PatternId, more: usize, arena: &mut Arena) -> bool {
        while arena.entities.bullets().saturating_add(more) > arena.setup.limits.bullets {
            let mut counts = gathered::<_, BTreeMap<_, _>>([(pattern, more.min(arena.setup.limits.bullets + 1))]);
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

    /// Stops the patterns whose bullets would take too long to draw.
    pub(super) fn limit_cover(&mut self, arena: &mut Arena) {
        let Some(fields) = arena.setup.limits.cover else { return };
        let (field, mut area) = (arena.field.half_size.element_product(), 0.0);
        for table in arena.entities.tables() {
            table.visit(|_, _, sprite| area += field.min(sprite.radius() * sprite.radius()));
        }
        arena.lasers.iter().for_each(|laser| area += field.min(laser.radius * laser.length / 2.0));
        if area > field * fields {
            let fired = arena.entities.sources().map(|(_, source)| source.pattern);
            for pattern in gathered::<_, BTreeSet<_>>(fired.chain(arena.lasers.iter().map(|laser| laser.pattern))) {
                self.stop_runaway(pattern, Limit::Cover, self.patterns[pattern].last_fire, arena);
            }
        }
    }

    /// A script outlasts its bullet until it next wakes. This ends those early, so they do not count.
    pub(super) fn sweep(&mut self, arena: &Arena) {
        for index in 0..self.slab.len() {
            let Some(script) = &self.slab[index] else { continue };
            let bullet = script.owner.bullet().and_then(|handle| arena.entities.get(handle));
            if self.pose(index as u32, script, bullet.as_ref(), arena).is_none() {
                self.patterns[script.pattern].scripts -= script.weight();
                self.slab[index] = None;
            }
        }
    }
}
