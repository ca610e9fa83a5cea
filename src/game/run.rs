//! The state of a run that every scene shares: its mode, the ship and the score.

use super::content::{Content, ShipKind};
use super::{HitPenalty, Limelight, Mode, Ship};
use crate::engine::{Arena, Body, Event, Hit, HitBy, Origin, PickupPhysics, Player, Sprite, hash_as};
use glam::Vec2;
use std::sync::Arc;

/// From a game's end to its ending screen, so that a hand still on the fire key does not dismiss it.
pub const GAME_OVER_DELAY_TICKS: u32 = 70;
/// The ship keeps this far inside the field.
const EDGE_GAP: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub score: u64,
    pub kills: u64,
    pub hits: u64,
    pub grazes: u64,
    pub bombs: u64,
    /// Boss attacks that have ended, and those among them whose bonus was won.
    pub attacks: u64,
    pub bonuses: u64,
    /// The last bonus, of an attack or a stage.
    pub last_bonus: u64,
    pub continues: u32,
    /// The items that a stage's enemies have dropped.
    pub drops: u64,
    pub experience: u64,
    pub peak_enemies: u64,
    /// Those in which the limelight was on, and those among them in which the ship was in it.
    pub lit_ticks: u32,
    pub ticks_in_light: u32,
}

impl Tally {
    /// The share of the limelight's time since `before` that the ship has spent in it. `None` if it has not been on.
    pub fn percent_in_light(&self, before: &Tally) -> Option<u64> {
        (u64::from(self.ticks_in_light - before.ticks_in_light) * 100)
            .checked_div((self.lit_ticks - before.lit_ticks).into())
    }
}

/// What the game adds to the engine's `EventKind`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunEvent {
    ShipLost,
    Bombed,
    PoweredUp,
    LifeGained,
    /// The multiplier has gone up.
    Applauded,
    BossEntered,
    AttackAnnounced,
    /// One of an attack's last ten seconds begins.
    Countdown,
    BonusWon,
    StageCleared,
    AttackEnded,
    BossDied,
    /// One of the horde's.
    EventBegan,
    Evolved,
}

/// What last hit the ship.
#[derive(Clone)]
pub struct LastHit {
    pub hit: Hit,
    /// If a pattern fired it.
    pub origin: Option<Origin>,
}

impl LastHit {
    pub fn name(&self) -> &str {
        let unnamed = if let HitBy::Enemy = self.hit.by { "an enemy" } else { "a bullet" };
        self.origin.as_ref().map_or(unnamed, Origin::name)
    }
}

#[derive(Clone)]
pub struct Run {
    pub content: Arc<Content>,
    pub mode: Mode,
    pub ship: Ship,
    /// The content's chosen ship, which is asked about too often to be looked up by name.
    pub ship_kind: Arc<ShipKind>,
    pub tally: Tally,
    pub limelight: Limelight,
    pub outcome: Outcome,
    /// The tick on which the game was won or lost. A screen cannot tell, as one frame may run several.
    pub ended: Option<u32>,
    /// Those of the last tick.
    pub events: Vec<Event<RunEvent>>,
    pub last_hit: Option<LastHit>,
}

hash_as!(Tally; |tally| (
    (tally.score, tally.kills, tally.hits, tally.grazes, tally.bombs),
    (tally.attacks, tally.bonuses, tally.continues, tally.drops, tally.experience),
));
hash_as!(Run; |run| (&run.ship, run.tally, run.outcome as u8, run.ended));

impl Run {
    pub(super) fn new(content: Arc<Content>) -> Run {
        let (mode, (ship, tally, events)) = (Mode::shooter(HitPenalty::NoShip), Default::default());
        let (ship_kind, limelight, outcome) = (content.ship().clone(), Limelight::default(), Outcome::Running);
        Run { content, mode, ship, ship_kind, tally, limelight, outcome, ended: None, events, last_hit: None }
    }

    pub(super) fn report(&mut self, kind: RunEvent, body: Body, sprite: Sprite) {
        self.events.push(Event { kind, body, sprite, entity: None });
    }

    /// Reports something that happened where the ship is.
    pub(super) fn report_at_ship(&mut self, kind: RunEvent, arena: &Arena) {
        self.report(kind, arena.player.body, Sprite::default());
    }

    /// Adds `points`, multiplied by the applause. Gives what that came to.
    #[inline]
    pub(super) fn score(&mut self, points: u64) -> u64 {
        let points = points * u64::from(self.limelight.multiplier());
        self.tally.score += points;
        points
    }

    pub fn is_ready_for_ending(&self, tick: u32) -> bool {
        self.ended.is_some_and(|ended| tick >= ended + GAME_OVER_DELAY_TICKS)
    }

    /// From 1.
    pub fn power_level(&self) -> u32 {
        let tuning = &self.content.tuning.power;
        (1 + self.ship.power / tuning.items_per_level).min(tuning.levels)
    }

    /// What a point item is worth. Every graze raises it, so that risk pays.
    pub fn point_value(&self) -> u64 {
        let score = &self.content.tuning.score;
        u64::from(score.point) + self.tally.grazes * u64::from(score.point_per_graze)
    }

    /// Pixels a tick, focused or not.
    pub fn ship_speed(&self, focus: bool) -> f32 {
        let full = self.ship.horde_stats.map_or(self.ship_kind.speed, |stats| stats.speed);
        if focus { self.ship_kind.focused_speed.min(full) } else { full }
    }

    /// How far from the origin the ship can go.
    pub fn ship_limits(&self, arena: &Arena) -> Vec2 {
        if self.mode.is_endless { Vec2::MAX } else { arena.bounds.half_size - EDGE_GAP }
    }

    pub(super) fn is_ship_safe(&self, tick: u32) -> bool {
        tick <= self.ship.safe_until || self.ship.rescue_until.is_some() || self.outcome != Outcome::Running
    }

    /// Tells the engine how the ship stands now.
    pub(super) fn update_player(&self, arena: &mut Arena) {
        let (Mode { is_endless, items_fall, .. }, tuning) = (self.mode, &self.content.tuning);
        let Arena { player, bounds, tick, .. } = arena;
        let magnet = match self.ship.horde_stats {
            _ if self.outcome == Outcome::Lost => 0.0,
            Some(stats) if stats.magnet_tick == Some(*tick) => f32::INFINITY,
            Some(stats) => stats.magnet,
            None if player.body.position.y < tuning.items.top_zone - bounds.half_size.y => f32::INFINITY,
            None if self.ship.focused => tuning.items.focused_radius,
            None => tuning.items.radius,
        };
        let fall_speed = if items_fall { tuning.items.fall_speed } else { 0.0 };
        bounds.centre = if is_endless { player.body.position } else { Vec2::ZERO };
        *player = Player {
            is_present: self.mode.has_ship() && self.outcome != Outcome::Lost,
            is_safe: self.is_ship_safe(*tick),
            hit_radius: self.ship_kind.hit_radius,
            graze_radius: self.ship_kind.graze_radius,
            no_fire_radius: if self.mode.can_be_lost() { tuning.ship.no_fire_radius } else { 0.0 },
            pickups: PickupPhysics { magnet, pull_speed: tuning.items.speed, fall_speed },
            // An item that lies still is kept for a ship that may come back.
            pickup_limits: (!items_fall).then_some(bounds.half_size * 4.0),
            ..*player
        };
    }
}
