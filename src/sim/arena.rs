//! The state that every system works on: the field, the entities, the ship and the score.

use super::{
    content::Content,
    entity::{Body, Sprite},
    event::{Events, Happening},
    grid::{Circle, Grid},
    hash,
    laser::Laser,
    layout::Engine,
    origin::Culprit,
    rules::Surroundings,
    script::Limits,
    ship::Ship,
    store::{Entities, Id, Kind, TableId},
};
use crate::pattern::{self, look::Colour};
use fastrand::Rng;
use glam::Vec2;
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

/// Ticks from a game's end to its ending, so that a hand still on the fire key does not dismiss it.
pub const MOURNING: u32 = 70;

/// In the horde, a small enemy is a target only within about this of the ship.
const TARGET_RANGE: f32 = 280.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
    Lunatic,
}

impl Difficulty {
    pub const ALL: [Difficulty; 4] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard, Difficulty::Lunatic];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "lunatic"][self as usize]
    }

    pub fn rank(self) -> f64 {
        f64::from(self as u8) / 3.0
    }
}

/// What, beside the files and the input, decides a run.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub seed: u64,
    pub rank: f64,
    /// Stands in for every random draw of a pattern.
    pub fixed_random: Option<f64>,
    pub limits: Limits,
}

impl Setup {
    /// From 0 for easy to 3 for lunatic.
    pub fn difficulty(&self) -> usize {
        pattern::difficulty_of(self.rank)
    }

    pub fn new(seed: u64, difficulty: Difficulty) -> Setup {
        Setup { seed, rank: difficulty.rank(), fixed_random: None, limits: Limits::USUAL }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub half_size: Vec2,
    /// Bullets and pickups are culled this far outside it.
    pub margin: f32,
    /// Whether it is centred on the ship, and so has no edge. Otherwise it is centred on the origin.
    pub follows_ship: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Outcome {
    Running,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Tally {
    pub score: u64,
    pub kills: u64,
    pub hits: u64,
    pub grazes: u64,
    /// Done to enemies by shots, blasts and beams.
    pub damage: u64,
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
}

/// Hurts every enemy that it touches, after this tick's hits.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// It covers the whole of this body's last step, which for a laser is its length.
    pub body: Body,
    pub radius: f32,
    pub damage: i32,
}

#[derive(Clone)]
pub struct Arena {
    /// The tick that is running, or that ran last. The first is 1.
    pub tick: u32,
    pub setup: Setup,
    pub content: Rc<Content>,
    pub engine: Engine,
    pub field: Field,
    /// Whether enemies end when they touch each other.
    pub enemies_collide: bool,
    pub entities: Entities,
    pub lasers: Vec<Laser>,
    pub ship: Ship,
    pub tally: Tally,
    pub outcome: Outcome,
    /// The tick on which the game was won or lost. A screen cannot tell, as one frame may run several.
    pub ended: Option<u32>,
    pub events: Events,
    pub(super) culprit: Option<Culprit>,
    pub(super) blasts: Vec<Blast>,
    /// For drops and `on_hit` steps, which depend on how the game is played.
    pub(super) random: Rng,
    /// Every enemy, built on the first search for a target in a tick.
    targets: Grid,
    targets_tick: Option<u32>,
}

impl Arena {
    pub(super) fn new(setup: Setup, content: Rc<Content>, engine: Engine) -> Arena {
        Arena {
            tick: 0,
            setup,
            engine,
            field: content.tuning.field,
            content,
            enemies_collide: false,
            entities: Entities::new(&engine),
            lasers: Vec::new(),
            ship: Ship::default(),
            tally: Tally::default(),
            outcome: Outcome::Running,
            ended: None,
            events: Events::default(),
            culprit: None,
            blasts: Vec::new(),
            random: hash::generator(setup.seed, "arena"),
            targets: Grid::default(),
            targets_tick: None,
        }
    }

    pub fn is_ready_for_ending(&self) -> bool {
        self.ended.is_some_and(|tick| self.tick >= tick + MOURNING)
    }

    pub fn centre(&self) -> Vec2 {
        if self.field.follows_ship { self.ship.body.position } else { Vec2::ZERO }
    }

    pub fn generator(&self, place: impl Hash) -> Rng {
        hash::generator(self.setup.seed, place)
    }

    /// Moves every table of `kinds`.
    pub(super) fn advance(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            let around = self.surroundings(kind);
            TableId::of_kind(kind).for_each(|table| self.entities[table].advance(self.tick, around, &self.engine));
        }
    }

    /// Counts the enemies toward the most there have been.
    pub(super) fn take_census(&mut self) {
        self.tally.peak_enemies = self.tally.peak_enemies.max(self.entities.count(Kind::Enemy) as u64);
    }

    pub fn surroundings(&self, kind: Kind) -> Surroundings {
        let (ship, tuning) = (&self.ship, &self.content.tuning);
        let radius = match kind {
            Kind::Bullet => tuning.ship.graze_radius.max(tuning.ship.hit_radius),
            Kind::Enemy => tuning.ship.hit_radius,
            Kind::Pickup => tuning.items.speed,
            Kind::Shot => f32::NEG_INFINITY,
        };
        let is_at_top = ship.body.position.y < tuning.items.top_zone - self.field.half_size.y;
        let magnet = match self.outcome {
            Outcome::Lost => 0.0,
            _ if self.field.follows_ship => ship.vigour.map_or(0.0, |vigour| vigour.magnet),
            _ if is_at_top => f32::INFINITY,
            _ if ship.focused => tuning.items.focused_radius,
            _ => tuning.items.radius,
        };
        Surroundings {
            ship: ship.body.position,
            centre: self.centre(),
            walls: self.field.half_size,
            // Enemies come from outside the field, and their scene says when they have left.
            limits: match kind {
                Kind::Enemy => Vec2::INFINITY,
                // Experience lies where it fell, for a ship that may come back.
                Kind::Pickup if self.field.follows_ship => self.field.half_size * 4.0,
                _ => self.field.half_size + self.field.margin,
            },
            reach: radius + ship.body.velocity.abs().max_element() + 0.1,
            hunts_ship: kind == Kind::Bullet,
            magnet,
            pull_speed: tuning.items.speed,
            fall_speed: if self.field.follows_ship { 0.0 } else { tuning.items.fall_speed },
        }
    }

    fn sort_targets(&mut self) {
        if self.targets_tick.replace(self.tick) != Some(self.tick) {
            self.targets.clear(self.centre(), self.field.half_size);
            if self.field.follows_ship {
                // Sorting the whole horde would cost more than the rest of its tick.
                let around = Circle { body: Body::at(self.centre()), radius: TARGET_RANGE, id: Id::default() };
                self.targets.watch([around].into_iter(), self.entities.count(Kind::Enemy));
            }
            self.entities.of_kind(Kind::Enemy).for_each(|table| table.offer(&mut self.targets));
            self.targets.build();
        }
    }

    pub(super) fn nearest_enemy(&mut self, point: Vec2) -> Option<Vec2> {
        self.sort_targets();
        self.targets.nearest(point).map(|enemy| enemy.body.position)
    }

    /// Shows each homing shot its nearest enemy. With none, it is shown itself, and flies on.
    pub(super) fn guide_shots(&mut self) {
        if self.entities[TableId::GuidedShots].count() > 0 {
            self.sort_targets();
            let nearest = |_, position, _| self.targets.nearest(position).map_or(position, |enemy| enemy.body.position);
            self.entities[TableId::GuidedShots].guide(nearest);
        }
    }

    /// Nothing spawns on top of a ship that has lives to lose.
    pub(super) fn is_too_near_to_fire(&self, point: Vec2) -> bool {
        self.ship.stakes.are_real() && point.distance(self.ship.body.position) < self.content.tuning.ship.no_fire_radius
    }

    /// Reads the entity only if the event is wanted, as that may cost a cache miss for each column.
    #[inline]
    pub(super) fn report(&mut self, what: Happening, id: Id) {
        if self.events.wants(what) {
            let entity = self.entities.read(id);
            self.events.push(what, entity.body, entity.sprite);
        }
    }

    pub(super) fn explode(&mut self, blast: Blast) {
        self.events.push(Happening::Exploded, blast.body, Sprite::new(0, Colour::Orange, blast.radius));
        self.blasts.push(blast);
    }
}

impl Hash for Arena {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            self.tick,
            &self.entities,
            &self.lasers,
            &self.ship,
            self.tally,
            self.outcome,
            self.ended,
            self.random.get_seed(),
        )
            .hash(state);
    }
}
