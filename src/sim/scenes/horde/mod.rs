//! Horde mode: waves in a ring around the ship, and a boss at the end.

mod crowd;
mod growth;

use super::{HordeStatus, Scene, Status};
use crate::{
    pattern::angle::turned,
    sim::{
        arena::{Arena, Field, Outcome},
        content::{Breed, Horde},
        entity::{Body, Entity},
        event::Happening,
        hash::Digest,
        rules::{Crowding, Enemy, Role},
        script::{Anchor, Scripts, Side},
        ship::{Input, Stakes},
        store::Handle,
    },
};
use crowd::Crowd;
use fastrand::Rng;
use glam::{Vec2, vec2};
use growth::Growth;
use std::{hash::Hash, rc::Rc};

/// What a 16:9 window shows. One of any other shape shows as much from corner to corner.
pub const HALF_VIEW: Vec2 = vec2(640.0, 360.0);
/// Enemies appear between these distances, which are outside any view.
const RING: (f32, f32) = (760.0, crowd::REACH - 20.0);
/// The square pixels of ring for each member of a wave.
const ROOM: f32 = 900.0;
/// A small wave comes from one side, over this many degrees. A large one surrounds the ship.
const LEAST_ARC: f32 = 80.0;
/// Stragglers are spread out as a wave of this many would be.
const RECYCLED_AS: f32 = 100.0;

#[derive(Clone)]
pub struct Siege {
    horde: Rc<Horde>,
    growth: Growth,
    crowd: Crowd,
    /// With its full health.
    boss: Option<(Handle, i32)>,
    is_boss_beaten: bool,
    /// The middle of the present wave.
    bearing: Vec2,
    random: Rng,
}

impl Siege {
    pub fn open(arena: &mut Arena, scripts: &mut Scripts) -> Siege {
        arena.field = Field { half_size: Vec2::splat(HALF_VIEW.length()), margin: 16.0, follows_ship: true };
        arena.launch_ship(Vec2::ZERO, Stakes::Health);
        let horde = arena.content.horde().clone();
        let mut growth = Growth::new(&horde, arena.generator("upgrades"));
        growth.equip(&horde, arena, scripts);
        Siege {
            horde,
            growth,
            crowd: Crowd::default(),
            boss: None,
            is_boss_beaten: false,
            bearing: Vec2::X,
            random: arena.generator("horde"),
        }
    }

    /// A place in the ring, in the part that `count` enemies coming from `bearing` would fill.
    fn place(&mut self, bearing: Vec2, count: f32, arena: &Arena) -> Vec2 {
        let arc = (LEAST_ARC + count * 0.3).min(360.0);
        let depth = (count * ROOM / (RING.0 * arc.to_radians())).clamp(60.0, RING.1 - RING.0);
        let outward = turned(bearing, f64::from((self.random.f32() - 0.5) * arc));
        arena.ship.body.position + outward * (RING.0 + depth * self.random.f32())
    }

    fn spawn(&mut self, breed: &Breed, position: Vec2, arena: &mut Arena, scripts: &mut Scripts) -> (Handle, i32) {
        let kind = &breed.kind;
        let toughness = self.horde.toughness[arena.setup.difficulty()] * self.horde.hardening.at(arena.tick);
        let health = ((kind.enemy.health as f32 * toughness + 0.5) as i32).max(1);
        let heading = (arena.ship.body.position - position).normalize_or_zero();
        // No two have quite the same speed, so none stays on top of another.
        let speed = breed.motion.speed * (0.85 + 0.3 * self.random.f32());
        let motion = Crowding { speed, heading_x: heading.x, heading_y: heading.y, ..breed.motion };
        let body = Body { position, velocity: heading * speed };
        let handle = arena.entities.spawn(Entity::new(body, motion, kind.sprite, Enemy { health, ..kind.enemy }));
        self.crowd.census[usize::from(kind.sprite.look())] += 1;
        if let Some(attack) = &kind.attack {
            let pattern = scripts.patterns.load(arena.content.pattern(attack), Side::Hostile, &[]);
            scripts.add_emitter(pattern, Anchor::Enemy(handle), self.random.fork());
        }
        (handle, health)
    }

    /// A wave arrives over the first half of its time, and brings each swarm up to its number.
    fn send_wave(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        let horde = self.horde.clone();
        let age = (arena.tick - 1) % horde.wave_ticks;
        if age == 0 {
            self.bearing = turned(Vec2::X, f64::from(self.random.f32()) * 360.0);
        }
        let Some(ticks_left) = (horde.wave_ticks / 2).checked_sub(age).filter(|&left| left > 0) else { return };
        for (breed, alive) in &horde.swarms {
            let wanted = alive.at(arena.tick);
            let missing = (wanted as u32).saturating_sub(self.crowd.census[usize::from(breed.kind.sprite.look())]);
            for _ in 0..missing / ticks_left {
                let position = self.place(self.bearing, wanted, arena);
                self.spawn(breed, position, arena, scripts);
            }
        }
    }

    /// Brings those left far behind round to the opposite side, which is where the ship is going.
    fn recycle_stragglers(&mut self, arena: &mut Arena) {
        let mut stragglers = std::mem::take(&mut self.crowd.stragglers);
        for slot in stragglers.drain(..) {
            let mut enemy = arena.entities[crowd::TABLE].read(slot);
            let bearing = (arena.ship.body.position - enemy.body.position).normalize_or_zero();
            enemy.body.position = self.place(bearing, RECYCLED_AS, arena);
            arena.entities[crowd::TABLE].write(slot, &enemy);
        }
        self.crowd.stragglers = stragglers;
    }

    fn watch_boss(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        let horde = self.horde.clone();
        match (&horde.boss, self.boss) {
            (Some(boss), None) if !self.is_boss_beaten && arena.tick >= boss.tick => {
                let position = self.place(self.bearing, 1.0, arena);
                self.boss = Some(self.spawn(&boss.breed, position, arena, scripts));
                arena.events.push(Happening::BossEntered, Body::at(position), boss.breed.kind.sprite);
            }
            (_, Some((handle, _))) if arena.entities.get(handle).is_none() => {
                (self.boss, self.is_boss_beaten) = (None, true)
            }
            _ => {}
        }
        let is_boss_gone = self.boss.is_none() && (self.is_boss_beaten || horde.boss.is_none());
        if arena.tick >= horde.ticks && is_boss_gone && arena.outcome == Outcome::Running {
            arena.outcome = Outcome::Won;
            arena.events.push(Happening::Bombed, arena.ship.body, Default::default());
        }
    }
}

impl Scene for Siege {
    fn is_waiting(&mut self, input: Input, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        if input.choice.is_some_and(|offer| self.growth.take(offer.into(), &self.horde)) {
            self.growth.equip(&self.horde, arena, scripts);
        }
        !self.growth.offers.is_empty()
    }

    fn direct(&mut self, input: Input, arena: &mut Arena, scripts: &mut Scripts) {
        let ship = arena.ship.body.position;
        let aim = input.aim.or_else(|| Some(arena.nearest_enemy(ship)? - ship));
        arena.ship.aim = aim.and_then(Vec2::try_normalize).unwrap_or(arena.ship.aim);
        self.growth.weapon = input
            .weapon
            .map(usize::from)
            .filter(|&weapon| weapon < self.horde.weapons.len())
            .unwrap_or(self.growth.weapon);
        self.growth.fire(input.fire, arena.outcome == Outcome::Running, scripts);

        if arena.tick.is_multiple_of(crowd::TICKS_BETWEEN_COUNTS) {
            let jitter = vec2(self.random.f32(), self.random.f32());
            let tilt = turned(Vec2::X, f64::from(self.random.f32()) * 90.0);
            self.crowd.spread(&mut arena.entities[crowd::TABLE], ship, jitter, tilt);
            self.recycle_stragglers(arena);
        }
        self.send_wave(arena, scripts);
        self.watch_boss(arena, scripts);
    }

    fn replenish(&mut self, arena: &mut Arena, _: &mut Scripts) {
        if arena.outcome == Outcome::Running {
            let level = self.growth.level;
            self.growth.earn(arena.tally.experience, &self.horde);
            if self.growth.level > level {
                arena.events.push(Happening::PoweredUp, arena.ship.body, Default::default());
            }
        }
    }

    fn reload(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        self.horde = arena.content.horde().clone();
        self.growth.equip(&self.horde, arena, scripts);
    }

    fn status<'a>(&'a self, arena: &'a Arena, _: &Scripts) -> Status<'a> {
        let (horde, growth) = (&*self.horde, &self.growth);
        let boss = self.boss.zip(horde.boss.as_ref()).and_then(|((handle, most), boss)| {
            match arena.entities.get(handle)?.role {
                Role::Enemy(enemy) => Some((boss.name.as_str(), enemy.health as f32 / most as f32)),
                _ => None,
            }
        });
        let offer = |&index: &usize| (&horde.upgrades[index], growth.times_taken(&horde.upgrades[index].name));
        let status = HordeStatus {
            level: growth.level,
            progress: (arena.tally.experience as f32 - growth.span.0) / (growth.span.1 - growth.span.0),
            ticks_left: horde.ticks.saturating_sub(arena.tick),
            weapons: &horde.weapons,
            weapon: growth.weapon,
            offers: growth.offers.iter().map(offer).collect(),
            boss,
        };
        Status { title: &horde.name, horde: Some(status), ..Status::default() }
    }

    fn digest(&self, digest: &mut Digest) {
        self.crowd.census.iter().for_each(|count| count.hash(digest));
        (&self.growth, self.boss, self.is_boss_beaten, Body::at(self.bearing), self.random.get_seed()).hash(digest);
    }

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
