//! What the game knows of the ship beyond the engine's `Player`.

use crate::engine::{EmitterId, hash_as};
use glam::Vec2;

#[derive(Clone, Default)]
pub struct Ship {
    pub focused: bool,
    pub horde_stats: Option<HordeStats>,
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
    pub rescue_until: Option<u32>,
    pub weapon: Option<EmitterId>,
    /// The file that it fires in place of its own weapons.
    pub(super) weapon_file: Option<String>,
}

hash_as!(Ship; |ship| (
    (ship.focused, ship.horde_stats.map(|stats| (stats.health, stats.chests, stats.magnet_tick)), ship.spare_lives, ship.bombs, ship.power),
    (ship.lives_earned, ship.bomb.map(|bomb| (bomb.centre, bomb.started))),
    (ship.safe_until, ship.rescue_until, ship.weapon),
));

#[derive(Clone, Copy, Debug)]
pub struct Bomb {
    pub centre: Vec2,
    pub started: u32,
    /// What fires its pattern, if it has one.
    pub(super) emitter: Option<EmitterId>,
}

/// The ship of the horde, as its file and its upgrades have made it.
#[derive(Clone, Copy, Default)]
pub struct HordeStats {
    pub health: f32,
    pub max_health: f32,
    pub speed: f32,
    pub magnet: f32,
    /// Health regained each tick.
    pub regeneration: f32,
    /// The health that a bullet or a small enemy takes.
    pub damage_per_hit: f32,
    pub safe_ticks: u32,
    pub heart_chance: f32,
    pub heart_health: f32,
    /// How many it has collected.
    pub chests: u32,
    /// The tick on which a magnet draws in everything that lies on the ground.
    pub magnet_tick: Option<u32>,
}

impl HordeStats {
    pub fn heal(&mut self, health: f32) {
        self.health = (self.health + health).min(self.max_health);
    }
}
