//! A scene of one pattern file: an attack to dodge or to trace, or a weapon with targets to shoot.

use super::{Scene, Status};
use crate::{
    pattern::look::Colour,
    sim::{
        arena::Arena,
        content::Hull,
        entity::{Body, Entity, Sprite},
        hash::Digest,
        rules::{Bouncing, Build, Enemy, Straight},
        script::{Anchor, EmitterId, Scripts, Side},
        ship::{Input, Stakes},
        store::TableId,
    },
};
use fastrand::Rng;
use glam::{Vec2, vec2};
use std::hash::Hash;

const SAFE_TICKS: u32 = 60;
const TARGETS: usize = 14;
const TICKS_BETWEEN_TARGETS: u32 = 8;

#[derive(Clone)]
pub struct Sandbox {
    path: String,
    /// `None` for a weapon.
    emitter: Option<EmitterId>,
    random: Rng,
}

impl Sandbox {
    fn new(path: &str, arena: &Arena) -> Sandbox {
        Sandbox { path: path.to_owned(), emitter: None, random: arena.generator("targets") }
    }

    fn half_size(path: &str, arena: &Arena) -> Vec2 {
        arena.content.pattern(path).field.map_or(arena.content.tuning.field.half_size, |size| size / 2.0)
    }

    fn attack_from(&mut self, point: Vec2, arena: &Arena, scripts: &mut Scripts) {
        let pattern = scripts.patterns.load(arena.content.pattern(&self.path), Side::Hostile, &[]);
        self.emitter = Some(scripts.add_emitter(pattern, Anchor::Point(point), arena.generator("sandbox")));
    }

    fn take_sides(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        self.emitter.take().into_iter().for_each(|emitter| scripts.remove_emitter(emitter));
        arena.disarm_ship(scripts);
        [TableId::Bouncers, TableId::Flyers].into_iter().for_each(|table| arena.entities[table].keep_first(0));
        if arena.content.pattern(&self.path).is_weapon {
            arena.arm_ship(Some(&self.path), scripts);
            // One target never dies, so that damage can be measured.
            let (body, dummy) = (
                Body::at(vec2(0.0, arena.field.half_size.y * -0.6)),
                Enemy { health: i32::MAX, build: Build::Boss, ..Enemy::default() },
            );
            arena.entities.spawn(Entity::new(
                body,
                Straight {},
                Sprite::new(Hull::Cog as u8, Colour::Purple, 26.0),
                dummy,
            ));
        } else {
            self.attack_from(vec2(0.0, arena.field.half_size.y * -0.375), arena, scripts);
        }
    }

    pub fn to_play(path: &str, arena: &mut Arena, scripts: &mut Scripts) -> Sandbox {
        arena.field.half_size = Sandbox::half_size(path, arena);
        arena.launch_ship(vec2(0.0, arena.field.half_size.y * 0.75), Stakes::Counted { safe_ticks: SAFE_TICKS });
        let mut sandbox = Sandbox::new(path, arena);
        sandbox.take_sides(arena, scripts);
        sandbox
    }

    pub fn to_trace(path: &str, target: Vec2, cull: bool, arena: &mut Arena, scripts: &mut Scripts) -> Sandbox {
        arena.field.half_size = Sandbox::half_size(path, arena);
        arena.launch_ship(target, Stakes::Absent);
        if !cull {
            arena.field.margin = f32::INFINITY;
        }
        let mut sandbox = Sandbox::new(path, arena);
        sandbox.attack_from(Vec2::ZERO, arena, scripts);
        sandbox
    }
}

impl Scene for Sandbox {
    fn direct(&mut self, _: Input, arena: &mut Arena, _: &mut Scripts) {
        let is_short = arena.entities[TableId::Bouncers].count() < TARGETS;
        if self.emitter.is_none() && is_short && arena.tick.is_multiple_of(TICKS_BETWEEN_TARGETS) {
            let side = if self.random.bool() { 1.0 } else { -1.0 };
            let position = arena.field.half_size * vec2(side * 1.08, -0.1 - 0.75 * self.random.f32());
            let body = Body { position, velocity: vec2(-side * (0.7 + self.random.f32()), 0.0) };
            let enemy = Enemy { health: 12, score: 100, drops: 0, build: Build::Solid };
            arena.entities.spawn(Entity::new(
                body,
                Bouncing {},
                Sprite::new(Hull::Moth as u8, Colour::Purple, 11.0),
                enemy,
            ));
        }
    }

    fn reload(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        let half_size = Sandbox::half_size(&self.path, arena);
        let is_resized = std::mem::replace(&mut arena.field.half_size, half_size) != half_size;
        let has_changed_sides = arena.content.pattern(&self.path).is_weapon != self.emitter.is_none();
        if arena.ship.stakes != Stakes::Absent && (is_resized || has_changed_sides) {
            self.take_sides(arena, scripts);
        }
    }

    fn status<'a>(&'a self, arena: &'a Arena, scripts: &Scripts) -> Status<'a> {
        let emitter = self.emitter.and_then(|id| scripts.emitter(id)?.pose(arena)).map(|pose| pose.position);
        Status { title: &arena.content.pattern(&self.path).name, emitter, ..Status::default() }
    }

    fn digest(&self, digest: &mut Digest) {
        self.random.get_seed().hash(digest);
    }

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
