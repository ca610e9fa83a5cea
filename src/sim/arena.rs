//! The state that every system works on: the field, the entities, the ship and the score.

use super::{
    content::Content,
    entity::{Body, Entity, Sprite},
    event::{Events, Happening},
    grid::Grid,
    hash,
    laser::Laser,
    layout::Engine,
    rules::{Drifting, Item, Pickup, Remains, Surroundings},
    script::Limits,
    ship::{Ship, Stakes},
    store::{Entities, Id, Kind, TableId},
};
use crate::pattern::look::Colour;
use fastrand::Rng;
use glam::{Vec2, vec2};
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

/// Past this many pickups on the field, a cancelled bullet scores at once instead of becoming one.
const MOST_SPARKS: usize = 2000;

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
    pub fn new(seed: u64, difficulty: Difficulty) -> Setup {
        Setup { seed, rank: difficulty.rank(), fixed_random: None, limits: Limits::USUAL }
    }
}

/// Centred on the origin.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub half_size: Vec2,
    /// Bullets and pickups are culled this far outside it.
    pub margin: f32,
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
    pub bombs: u64,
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
    pub events: Events,
    pub(super) blasts: Vec<Blast>,
    /// For drops and `on_hit` steps, which depend on how the game is played.
    pub(super) random: Rng,
    /// Every enemy, built on the first search for a target in a tick.
    targets: Grid,
    targets_tick: Option<u32>,
    cancelled: Vec<Id>,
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
            events: Events::default(),
            blasts: Vec::new(),
            random: hash::generator(setup.seed, "arena"),
            targets: Grid::default(),
            targets_tick: None,
            cancelled: Vec::new(),
        }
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

    pub(super) fn surroundings(&self, kind: Kind) -> Surroundings {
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
            _ if is_at_top => f32::INFINITY,
            _ if ship.focused => tuning.items.focused_radius,
            _ => tuning.items.radius,
        };
        Surroundings {
            ship: ship.body.position,
            walls: self.field.half_size,
            // Enemies come from outside the field, and their scene says when they have left.
            limits: if kind == Kind::Enemy { Vec2::INFINITY } else { self.field.half_size + self.field.margin },
            reach: radius + ship.body.velocity.abs().max_element() + 0.1,
            hunts_ship: kind == Kind::Bullet,
            magnet,
            pull_speed: tuning.items.speed,
            fall_speed: tuning.items.fall_speed,
        }
    }

    fn sort_targets(&mut self) {
        if self.targets_tick.replace(self.tick) != Some(self.tick) {
            self.targets.clear(self.field.half_size);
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
        self.ship.stakes == Stakes::Lives
            && point.distance(self.ship.body.position) < self.content.tuning.ship.no_fire_radius
    }

    pub(super) fn explode(&mut self, blast: Blast) {
        self.events.push(Happening::Exploded, blast.body, Sprite::new(0, Colour::Orange, blast.radius));
        self.blasts.push(blast);
    }

    /// Removes the hostile bullets, and the lasers that start, within `radius`. With `rewards`, they become score items.
    pub(super) fn cancel_bullets(&mut self, centre: Vec2, radius: f32, rewards: bool) {
        self.lasers.retain(|laser| !laser.is_hostile() || laser.origin.position.distance(centre) > radius);
        let mut cancelled = std::mem::take(&mut self.cancelled);
        for table in self.entities.of_kind(Kind::Bullet) {
            table.visit(|slot, body, sprite| {
                if body.position.distance_squared(centre) <= radius * radius {
                    cancelled.push(Id::new(table.id, slot));
                    self.events.push(Happening::BulletCancelled, body, sprite);
                }
            });
        }
        for id in cancelled.drain(..) {
            if rewards { self.destroy(id) } else { self.entities[id.table()].remove(id.slot()) }
        }
        self.cancelled = cancelled;
    }

    /// Removes an entity, and deals with what it leaves.
    pub(super) fn destroy(&mut self, id: Id) {
        let Entity { body, sprite, .. } = self.entities.read(id);
        let remains = self.entities[id.table()].remains(id.slot());
        self.entities[id.table()].remove(id.slot());
        match remains {
            Remains::Nothing => {}
            Remains::Spark if sprite.is_hidden() => {}
            Remains::Spark if self.entities[TableId::Pickups].count() >= MOST_SPARKS => self.reward(Item::Spark),
            Remains::Spark => self.drop_item(Item::Spark, body.position),
            Remains::Wreck { score, drops } => {
                self.tally.kills += 1;
                self.tally.score += u64::from(score);
                (0..drops).for_each(|_| self.drop_item(Item::Point, body.position));
                self.events.push(Happening::EnemyDied, body, sprite);
            }
            Remains::Reward(item) => {
                self.reward(item);
                self.events.push(Happening::Collected, body, sprite);
            }
        }
    }

    pub(super) fn drop_item(&mut self, item: Item, position: Vec2) {
        let radius = match item {
            Item::Spark => 3.0,
            Item::Point => 5.0,
            Item::Bomb | Item::Life => 8.0,
        };
        let velocity = vec2(self.random.f32() * 5.0 - 2.5, -1.0 - self.random.f32() * 2.0);
        let motion = Drifting { drawn: if item == Item::Spark { 1.0 } else { 0.0 } };
        let sprite = Sprite::new(item as u8, item.colour(), radius);
        self.entities.spawn(Entity::new(Body { position, velocity }, motion, sprite, Pickup(item)));
    }

    fn reward(&mut self, item: Item) {
        let score = &self.content.tuning.score;
        match item {
            Item::Spark => self.tally.score += u64::from(score.spark),
            Item::Point => self.tally.score += self.point_value(),
            Item::Bomb => self.ship.bombs += 1,
            Item::Life => self.ship.spare_lives += 1,
        }
    }

    /// Every graze raises it, so that risk pays.
    pub fn point_value(&self) -> u64 {
        let score = &self.content.tuning.score;
        u64::from(score.point) + self.tally.grazes * u64::from(score.point_per_graze)
    }
}

impl Hash for Arena {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.tick, &self.entities, &self.lasers, &self.ship, self.tally, self.outcome, self.random.get_seed())
            .hash(state);
    }
}
