//! The ship, and the `Input` that is the only way to fly it.

use super::{
    arena::{Arena, Blast, Outcome},
    entity::{Body, Sprite},
    event::Happening,
    hash,
    rules::Item,
    script::{Anchor, EmitterId, Scripts, Side},
};
use glam::Vec2;
use std::hash::{Hash, Hasher};

/// The ship keeps this far inside the field.
const EDGE: f32 = 10.0;
/// Lost power is scattered this far above the ship, so that it has to be chased.
const SCATTER_HEIGHT: f32 = 110.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// A share of full speed in each direction. Longer than 1 counts as 1, so diagonals are no faster.
    pub steer: Vec2,
    pub focus: bool,
    pub fire: bool,
    pub bomb: bool,
    /// Takes a continue, if the game is lost and has one.
    pub resume: bool,
    /// The rest is for the horde. With no direction to aim in, the ship aims at the nearest enemy.
    pub aim: Option<Vec2>,
    pub weapon: Option<u8>,
    /// One of the upgrades on offer.
    pub choice: Option<u8>,
}

/// What a hit costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Stakes {
    /// There is no ship: nothing collides.
    #[default]
    Absent,
    /// Hits are counted, each followed by this many safe ticks.
    Counted {
        safe_ticks: u32,
    },
    Lives,
    /// It has `Vigour`.
    Health,
}

impl Stakes {
    /// Whether the game can be lost.
    pub fn are_real(self) -> bool {
        matches!(self, Stakes::Lives | Stakes::Health)
    }
}

/// The ship of the horde, as its file and its upgrades have made it.
#[derive(Clone, Copy, Default)]
pub struct Vigour {
    pub health: f32,
    pub most_health: f32,
    pub speed: f32,
    pub magnet: f32,
    /// Health regained each tick.
    pub mending: f32,
    /// What a bullet or a mite takes.
    pub harm: f32,
    pub safe_ticks: u32,
    pub heart_chance: f32,
    pub heart_health: f32,
}

impl Vigour {
    pub fn heal(&mut self, health: f32) {
        self.health = (self.health + health).min(self.most_health);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bomb {
    pub centre: Vec2,
    pub started: u32,
}

#[derive(Clone, Default)]
pub struct Ship {
    pub body: Body,
    pub aim: Vec2,
    pub focused: bool,
    pub stakes: Stakes,
    pub vigour: Option<Vigour>,
    pub spare_lives: u32,
    pub bombs: u32,
    /// The power items that it holds.
    pub power: u32,
    /// How many of the extra lives its score has earned.
    pub(super) lives_earned: usize,
    pub bomb: Option<Bomb>,
    /// The last tick on which nothing can hurt it.
    pub safe_until: u32,
    /// After a hit, the last tick on which a bomb can still save it.
    pub doomed_until: Option<u32>,
    weapon: Option<EmitterId>,
    /// The file that it fires in place of its usual two.
    weapon_file: Option<String>,
}

impl Ship {
    pub fn is_armed(&self) -> bool {
        self.weapon.is_some()
    }
}

impl Hash for Ship {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::vectors(&[self.aim, self.bomb.map_or(Vec2::ZERO, |bomb| bomb.centre)], state);
        (self.body, self.focused, self.stakes, self.spare_lives, self.bombs, self.bomb.map(|bomb| bomb.started))
            .hash(state);
        (
            self.vigour.map(|vigour| vigour.health.to_bits()),
            self.safe_until,
            self.doomed_until,
            self.weapon,
            self.power,
            self.lives_earned,
        )
            .hash(state);
    }
}

impl Arena {
    pub fn launch_ship(&mut self, position: Vec2, stakes: Stakes) {
        let tuning = &self.content.tuning.ship;
        let (spare_lives, bombs) = if stakes == Stakes::Lives { (tuning.spare_lives, tuning.bombs) } else { (0, 0) };
        self.ship = Ship { body: Body::at(position), aim: Vec2::NEG_Y, stakes, spare_lives, bombs, ..Ship::default() };
    }

    /// With no `file`, it has the weapons that the tuning names.
    pub fn arm_ship(&mut self, file: Option<&str>, scripts: &mut Scripts) {
        let program = self.content.pattern(file.unwrap_or(&self.content.tuning.ship.weapon));
        let weapon = scripts.patterns.load(program, Side::Ship, &[]);
        self.ship.weapon = Some(scripts.add_emitter(weapon, Anchor::Ship, self.generator("weapon")));
        self.ship.weapon_file = file.map(str::to_owned);
    }

    pub fn disarm_ship(&mut self, scripts: &mut Scripts) {
        self.ship.weapon.take().into_iter().for_each(|weapon| scripts.remove_emitter(weapon));
    }

    /// Pixels a tick, focused or not.
    pub fn ship_speed(&self, focus: bool) -> f32 {
        let tuning = &self.content.tuning.ship;
        let full = self.ship.vigour.map_or(tuning.speed, |vigour| vigour.speed);
        if focus { tuning.focused_speed.min(full) } else { full }
    }

    /// How far from the origin the ship can go.
    pub fn ship_room(&self) -> Vec2 {
        if self.field.follows_ship { Vec2::MAX } else { self.field.half_size - EDGE }
    }

    pub(super) fn fly_ship(&mut self, input: Input, scripts: &mut Scripts) {
        if self.ship.stakes == Stakes::Absent {
            return;
        }
        let input = if self.outcome == Outcome::Running { input } else { Input::default() };
        let (speed, room) =
            (if self.ship.doomed_until.is_some() { 0.0 } else { self.ship_speed(input.focus) }, self.ship_room());
        let power = [("power", f64::from(self.power_level()))];
        let (tuning, ship) = (&self.content.tuning.ship, &mut self.ship);
        ship.vigour.iter_mut().filter(|vigour| vigour.health > 0.0).for_each(|vigour| vigour.heal(vigour.mending));
        let position = (ship.body.position + input.steer.clamp_length_max(1.0) * speed).clamp(-room, room);
        ship.body = Body { position, velocity: position - ship.body.position };
        ship.focused = input.focus;
        if let Some(emitter) = ship.weapon {
            let file =
                ship.weapon_file.as_ref().unwrap_or(if input.focus { &tuning.focused_weapon } else { &tuning.weapon });
            // A weapon that is being tried by itself keeps its own params.
            let params: &[_] = if ship.weapon_file.is_none() { &power } else { &[] };
            let weapon = scripts.patterns.load(self.content.pattern(file), Side::Ship, params);
            scripts.trigger(emitter, weapon, input.fire && ship.doomed_until.is_none());
        }
        if input.bomb && self.ship.bombs > 0 && self.ship.bomb.is_none() {
            self.drop_bomb();
        }
        if self.ship.doomed_until.is_some_and(|last| self.tick >= last) {
            self.lose_life();
        }
        self.spread_bomb();
        self.award_lives();
    }

    /// From 1.
    pub fn power_level(&self) -> u32 {
        let tuning = &self.content.tuning.power;
        (1 + self.ship.power / tuning.items_a_level).min(tuning.levels)
    }

    fn award_lives(&mut self) {
        let next = self.content.tuning.score.extra_lives.get(self.ship.lives_earned);
        if self.ship.stakes == Stakes::Lives
            && self.outcome == Outcome::Running
            && next.is_some_and(|&score| self.tally.score >= score.into())
        {
            self.ship.lives_earned += 1;
            self.gain_life();
        }
    }

    pub(super) fn gain_life(&mut self) {
        self.ship.spare_lives += 1;
        self.events.push(Happening::LifeGained, self.ship.body, Sprite::default());
    }

    pub(super) fn take_continue(&mut self) {
        let (tuning, ship) = (&self.content.tuning, &mut self.ship);
        (ship.spare_lives, ship.bombs, ship.lives_earned) = (tuning.ship.spare_lives, tuning.ship.bombs, 0);
        (ship.power, ship.safe_until) = (tuning.power.items_for(u32::MAX), self.tick + tuning.ship.safe_ticks);
        (self.tally.score, self.tally.continues, self.outcome) = (0, self.tally.continues + 1, Outcome::Running);
        self.cancel_bullets(Vec2::ZERO, f32::INFINITY, false);
    }

    pub fn is_ship_safe(&self) -> bool {
        self.tick <= self.ship.safe_until || self.ship.doomed_until.is_some() || self.outcome != Outcome::Running
    }

    /// `weight` multiplies what it costs a ship that has health.
    pub(super) fn hit_ship(&mut self, weight: f32) {
        self.tally.hits += 1;
        self.events.push(Happening::ShipHit, self.ship.body, Sprite::default());
        if let Some(vigour) = &mut self.ship.vigour {
            vigour.health -= vigour.harm * weight;
            self.ship.safe_until = self.tick + vigour.safe_ticks;
            if vigour.health <= 0.0 {
                self.lose_life();
            }
        }
        match self.ship.stakes {
            Stakes::Lives => self.ship.doomed_until = Some(self.tick + self.content.tuning.ship.rescue_ticks),
            Stakes::Counted { safe_ticks } if safe_ticks > 0 => self.ship.safe_until = self.tick + safe_ticks,
            _ => {}
        }
    }

    pub(super) fn graze(&mut self, body: Body, sprite: Sprite) {
        self.tally.grazes += 1;
        self.tally.score += u64::from(self.content.tuning.score.graze);
        self.events.push(Happening::Grazed, body, sprite);
    }

    fn lose_life(&mut self) {
        self.events.push(Happening::ShipLost, self.ship.body, Sprite::default());
        self.ship.doomed_until = None;
        let Some(spare_lives) = self.ship.spare_lives.checked_sub(1) else {
            self.outcome = Outcome::Lost;
            return;
        };
        let tuning = &self.content.tuning.ship;
        self.ship.spare_lives = spare_lives;
        self.ship.bombs = self.ship.bombs.max(tuning.bombs);
        self.ship.safe_until = self.tick + tuning.safe_ticks;
        self.cancel_bullets(Vec2::ZERO, f32::INFINITY, false);
        let lost = self.ship.power.min(self.content.tuning.power.items_a_level);
        self.ship.power -= lost;
        (0..lost / 3).for_each(|_| self.drop_item(Item::Power, self.ship.body.position - Vec2::Y * SCATTER_HEIGHT));
    }

    fn drop_bomb(&mut self) {
        let (ship, tuning) = (&mut self.ship, &self.content.tuning.bomb);
        ship.bombs -= 1;
        ship.doomed_until = None;
        ship.bomb = Some(Bomb { centre: ship.body.position, started: self.tick });
        ship.safe_until = ship.safe_until.max(self.tick + tuning.ticks + tuning.safe_ticks_after);
        self.tally.bombs += 1;
        self.events.push(Happening::Bombed, ship.body, Sprite::default());
    }

    fn spread_bomb(&mut self) {
        let tuning = &self.content.tuning.bomb;
        self.ship.bomb.take_if(|bomb| self.tick >= bomb.started + tuning.ticks);
        let Some(Bomb { centre, started }) = self.ship.bomb else { return };
        let radius = (self.tick - started + 1) as f32 * tuning.speed;
        self.blasts.push(Blast { body: Body::at(centre), radius, damage: tuning.damage });
        self.cancel_bullets(centre, radius, true);
    }
}
