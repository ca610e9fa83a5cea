//! Turns a build into running patterns, and into the ship's speed and health.

use super::Build;
use crate::engine::{Anchor, EmitterId, PatternId, Scripts, Side, World, pattern::difficulty_of};
use crate::game::Run;
use crate::game::content::{Horde, SHIP_PARAMS};
use glam::Vec2;

/// Finding the nearest enemy among a whole horde is too slow to do on every tick.
const TICKS_BETWEEN_LOOKS: u32 = 6;

#[derive(Clone)]
struct Gun {
    /// As it fires by itself, and as the player aims it.
    patterns: [PatternId; 2],
    /// A weapon that is given has none of its own, and fires from `Equipment::shared`.
    emitter: Option<EmitterId>,
}

#[derive(Clone, Default)]
pub struct Equipment {
    /// One for each of the build's weapons.
    guns: Vec<Gun>,
    shared: Option<EmitterId>,
    auras: Vec<(EmitterId, PatternId)>,
}

fn sum_for(param: &str, adds: &[(String, f64)]) -> f64 {
    adds.iter().filter(|(name, _)| name == param).map(|(_, amount)| amount).sum()
}

fn gain(param: &str, build: &Build, horde: &Horde, run: &Run) -> f64 {
    build.gain(horde, param) + horde.ship(run.content.ship_name()).map_or(0.0, |ship| sum_for(param, &ship.adds))
}

fn fit_ship(build: &Build, horde: &Horde, run: &mut Run, rank: f64) {
    let [speed, health, magnet, regeneration] = SHIP_PARAMS.map(|param| gain(param, build, horde, run) as f32);
    let stats = run.ship.horde_stats.get_or_insert_default();
    let max_health = (horde.health + health).max(1.0);
    stats.health = (stats.health + max_health - stats.max_health).clamp(stats.health.min(1.0), max_health);
    (stats.max_health, stats.regeneration) = (max_health, regeneration / 60.0);
    (stats.speed, stats.magnet) = (horde.speed + speed, horde.magnet + magnet);
    (stats.heart_chance, stats.heart_health) = (horde.heart_chance, horde.heart_health);
    (stats.damage_per_hit, stats.safe_ticks) = (horde.harm[difficulty_of(rank)], horde.safe_ticks);
}

impl Equipment {
    /// Works everything out afresh from the files and the build.
    pub fn equip(&mut self, build: &Build, horde: &Horde, run: &mut Run, World { arena, scripts, .. }: &mut World) {
        fit_ship(build, horde, run, arena.setup.rank);
        let load = |path: &str, level: Option<u32>, adds: &[(String, f64)], scripts: &mut Scripts| {
            let program = run.content.pattern(path);
            let value = |name: &str, own: f64| own + gain(name, build, horde, run) + sum_for(name, adds);
            let mut params = Vec::from_iter(level.map(|level| ("level", f64::from(level))));
            params.extend(program.params.iter().map(|(name, own)| (name.as_str(), value(name, *own))));
            scripts.patterns.load(program, Side::Player, &params)
        };
        let mut emitters = self.guns.drain(..).filter_map(|gun| gun.emitter).collect::<Vec<_>>().into_iter();
        for (slot, held) in build.weapons.iter().enumerate() {
            let (path, is_given) = (held.pattern(horde), horde.weapons[held.index].is_given());
            let patterns =
                [&[], &horde.aimed[..]].map(|adds| load(path, (!is_given).then_some(held.level), adds, scripts));
            let mut add = |random| scripts.add_emitter(patterns[0], Anchor::Player, random);
            if is_given {
                self.shared.get_or_insert_with(|| add(arena.setup.random("weapon")));
            }
            let own = || emitters.next().unwrap_or_else(|| add(arena.setup.random(("weapon", slot))));
            self.guns.push(Gun { patterns, emitter: (!is_given).then(own) });
        }
        let unshared = self.shared.take_if(|_| self.guns.iter().all(|gun| gun.emitter.is_some()));
        let removed = self.auras.drain(horde.auras.len().min(self.auras.len())..).map(|(emitter, _)| emitter);
        removed.chain(unshared).chain(emitters).for_each(|emitter| scripts.emitters.remove(emitter));
        for (index, path) in horde.auras.iter().enumerate() {
            let (pattern, random) = (load(path, None, &[], scripts), arena.setup.random(("aura", index)));
            match self.auras.get_mut(index) {
                Some((_, old)) => *old = pattern,
                None => self.auras.push((scripts.add_emitter(pattern, Anchor::Player, random), pattern)),
            }
        }
    }

    /// The weapon in the slot `aimed` fires where the ship faces, while fire `is_held`. The other weapons that were
    /// found fire all the time, at the nearest enemy.
    pub fn fire(&self, aimed: usize, is_held: bool, is_alive: bool, World { arena, scripts, .. }: &mut World) {
        if let Some(emitter) = self.shared {
            let gun = &self.guns[aimed];
            scripts.trigger(emitter, gun.patterns[1], gun.emitter.is_none() && is_held && is_alive);
        }
        for (slot, Gun { patterns, emitter }) in self.guns.iter().enumerate() {
            let (Some(emitter), is_aimed) = (*emitter, slot == aimed) else { continue };
            if is_aimed {
                scripts.aim(emitter, None);
            } else if arena.tick.is_multiple_of(TICKS_BETWEEN_LOOKS) {
                let ship = arena.player.body.position;
                scripts.aim(emitter, arena.nearest_enemy(ship).and_then(|enemy| Vec2::try_normalize(enemy - ship)));
            }
            scripts.trigger(emitter, patterns[usize::from(is_aimed)], is_alive && (is_held || !is_aimed));
        }
        self.auras.iter().for_each(|&(emitter, pattern)| scripts.trigger(emitter, pattern, is_alive));
    }
}

/// Credits each weapon with what its patterns did in this tick.
pub fn count_damage(build: &mut Build, horde: &Horde, scripts: &mut Scripts) {
    for (path, damage) in scripts.patterns.take_damage() {
        let held = build.weapons.iter_mut().find(|held| horde.weapons[held.index].patterns().any(|own| own == path));
        held.into_iter().for_each(|held| held.damage = held.damage.saturating_add(damage));
    }
}
