//! The state that scripts and collisions work on: the field, the player and everything that flies in it.

use super::{
    Body, Bounds, Digest, EngineOptions, Entities, Entity, EventKind, Events, Handle, Id, Kind, Laser, OwnHitboxes,
    Paints, PatternId, Player, Setup, Sprite, StableHash, TableId, Tail, Targets, rows_in,
};
use crate::problem::Place;
use fastrand::Rng;
use glam::Vec2;

/// Hurts every enemy that it touches, after this tick's shots have.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// It covers the whole of this body's last step, which for a laser is its length.
    pub body: Body,
    pub radius: f32,
    pub damage: i32,
    /// The step that made it, if a pattern did.
    pub step: Option<(PatternId, Place)>,
    /// Whether the next blast is more of the same shape, so that an enemy in both is hurt once.
    pub is_continued: bool,
}

/// Knocks a crowd away from `centre`, or with a negative `strength` draws it in.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub centre: Vec2,
    pub radius: f32,
    pub strength: f32,
}

/// What the patterns of the last tick ask of the game.
#[derive(Clone, Default)]
pub struct Requests {
    /// To be added to the player's next move.
    pub pull: Vec2,
    /// Whether the player is kept from steering in it.
    pub holds_player: bool,
    /// Where the bullets were that were cancelled into items.
    pub items: Vec<Vec2>,
    pub pushes: Vec<Push>,
}

impl Requests {
    pub(super) fn clear(&mut self) {
        (self.pull, self.holds_player) = (Vec2::ZERO, false);
        self.items.clear();
        self.pushes.clear();
    }
}

#[derive(Clone)]
pub struct Arena {
    /// The tick that is running, or that ran last. The first is 1.
    pub tick: u32,
    pub setup: Setup,
    pub options: EngineOptions,
    pub bounds: Bounds,
    pub player: Player,
    /// Whether enemies end when they touch each other.
    pub enemies_collide: bool,
    pub entities: Entities,
    pub lasers: Vec<Laser>,
    pub(super) lasers_made: u32,
    pub tails: Vec<Tail>,
    /// The sum of their lengths.
    pub(super) tail_points: usize,
    pub paints: Paints,
    pub own_hitboxes: OwnHitboxes,
    pub blasts: Vec<Blast>,
    pub requests: Requests,
    /// The `Enemy::user_data` of those that patterns spawn.
    pub spawned_enemy_data: [u8; 3],
    /// The enemies that were killed since scripts last ran, and where. `None` while no pattern has an `on_death`.
    pub(super) deaths: Option<Vec<(Handle, Vec2)>>,
    /// The shots whose size or look a script has changed in this tick, each as it was before.
    pub(super) changed_shots: Vec<(Id, Sprite)>,
    pub targets: Targets,
    pub events: Events,
    /// All that shots, blasts and beams have done to enemies.
    pub damage_dealt: u64,
    /// For `on_hit` steps and the game's drops, which depend on how it is played.
    pub random: Rng,
}

impl StableHash for Arena {
    fn add_to(&self, digest: &mut Digest) {
        let Arena { bounds, player, requests, .. } = self;
        digest.add((bounds.half_size, bounds.margin, self.enemies_collide));
        digest.add((self.tick, self.setup, player.body, player.aim, self.damage_dealt, self.random.get_seed()));
        digest.add((self.entities.tables(), &self.lasers[..]));
        digest.add_if(!self.tails.is_empty(), &self.tails[..]);
        digest.add_if(requests.holds_player || requests.pull != Vec2::ZERO, (requests.holds_player, requests.pull));
        self.deaths.iter().for_each(|deaths| digest.add(&deaths[..]));
        self.paints.add_to(digest, &self.entities);
    }
}

impl Arena {
    pub(super) fn new(setup: Setup, bounds: Bounds, options: EngineOptions) -> Arena {
        Arena {
            tick: 0,
            setup,
            options,
            bounds,
            player: Player { aim: Vec2::NEG_Y, ..Player::default() },
            enemies_collide: false,
            entities: Entities::new(&options),
            lasers: Vec::new(),
            lasers_made: 0,
            tails: Vec::new(),
            tail_points: 0,
            paints: Paints::default(),
            own_hitboxes: OwnHitboxes::default(),
            blasts: Vec::new(),
            requests: Requests::default(),
            spawned_enemy_data: [0; 3],
            deaths: None,
            changed_shots: Vec::new(),
            targets: Targets::default(),
            events: Events::default(),
            damage_dealt: 0,
            random: setup.random("arena"),
        }
    }

    pub(super) fn advance(&mut self, kind: Kind) {
        for table in self.entities.used_tables().filter(|table| table.id.kind() == kind) {
            table.advance(self.tick, self.player.field(kind, self.bounds), &self.options);
        }
    }

    /// The index of the laser that has this number, if it has not ended.
    pub(super) fn laser(&self, number: u32) -> Option<usize> {
        self.lasers.binary_search_by_key(&number, |laser| laser.number).ok()
    }

    /// Whether a bullet or a shot can hurt. `sprite` is its own.
    #[inline]
    pub fn is_harmful(&self, id: Id, sprite: Sprite) -> bool {
        !sprite.is_hidden() && !self.paints.of(id, sprite).is_harmless(self.tick)
    }

    pub fn nearest_enemy(&mut self, point: Vec2) -> Option<Vec2> {
        self.targets
            .grid(self.tick, &self.entities, self.bounds, &self.options)
            .nearest(point)
            .map(|enemy| enemy.body.position)
    }

    /// Gives each homing shot its nearest enemy as its target. With none, it is given itself, and flies on.
    pub(super) fn aim_homing_shots(&mut self) {
        if self.entities[TableId::GuidedShots].count() > 0 {
            let grid = self.targets.grid(self.tick, &self.entities, self.bounds, &self.options);
            let nearest = |_, position, _| grid.nearest(position).map_or(position, |enemy| enemy.body.position);
            self.entities[TableId::GuidedShots].set_targets(nearest);
        }
    }

    /// Removes the hostile bullets, the hostile lasers that start, and the hostile tails that lie, within `radius`. Gives how many visible
    /// bullets there were, and where the first `max_listed` of them were.
    pub fn cancel_bullets(&mut self, centre: Vec2, radius: f32, max_listed: usize) -> (u64, Vec<Vec2>) {
        self.lasers.retain(|laser| !laser.is_hostile() || laser.origin.position.distance(centre) > radius);
        self.tails.retain(|tail| !tail.is_hostile() || !tail.is_within(centre, radius));
        let (mut visible, mut listed) = (0, Vec::new());
        for table in self.entities.used_tables().filter(|table| table.id.kind() == Kind::Bullet) {
            visible += table.mark_within(centre, radius, self.options.simd);
            for row in table.marks().iter().enumerate().flat_map(|(block, marks)| rows_in(block, marks.gone)) {
                // There may be a million more, which are only counted.
                if listed.len() >= max_listed && !self.events.has_room(EventKind::BulletCancelled) {
                    break;
                }
                let Entity { body, sprite, .. } = table.get(row);
                if !sprite.is_hidden() {
                    self.events.push(EventKind::BulletCancelled, body, sprite);
                    listed.extend((listed.len() < max_listed).then_some(body.position));
                }
            }
            table.remove_dead(self.options.simd);
        }
        (visible, listed)
    }
}
