//! The stress scenes: a count of entities, kept alive by replacing those that end.

use super::{
    Dials, Scene, Status, Stress,
    recruits::{self, any_heading, anywhere},
};
use crate::sim::{
    arena::{Arena, Field},
    content::Hull,
    entity::Entity,
    hash::Digest,
    rules::{Build, Enemy},
    script::{Anchor, EmitterId, Pose, Scripts, Side},
    ship::Stakes,
    store::{Kind, TableId},
};
use fastrand::Rng;
use glam::{Vec2, vec2};
use std::{f32::consts::PI, hash::Hash};

const SPINNERS: &str = "patterns/stress/spinners.ron";
const SLEEPER: &str = "patterns/stress/sleeper.ron";
const SLUG: &str = "patterns/stress/slug.ron";
const SHELL: &str = "patterns/stress/shell.ron";

const SCREEN: Vec2 = vec2(1920.0, 1080.0);
const COMBAT_FIELD: Vec2 = vec2(4000.0, 4000.0);
const COMBAT_SHOTS: usize = 5000;
const CLUMP_RADIUS: f32 = 200.0;
const CIRCLE_COVER: f32 = 0.05;
/// The mean of r² for r from 2 to 4.
const CIRCLE_MEAN_SQUARE: f32 = 28.0 / 3.0;

impl Stress {
    pub fn patterns(self) -> &'static [&'static str] {
        match self {
            Stress::Combat => &[SLUG, SHELL],
            Stress::Spinners => &[SPINNERS],
            Stress::Sleepers => &[SLEEPER],
            _ => &[],
        }
    }

    fn field(self, count: u32) -> Field {
        let size = match self {
            Stress::Combat => COMBAT_FIELD,
            Stress::Circles => Vec2::splat((count as f32 * PI * CIRCLE_MEAN_SQUARE / CIRCLE_COVER).sqrt().max(32.0)),
            _ => SCREEN,
        };
        Field { half_size: size / 2.0, margin: 0.0, follows_ship: false }
    }
}

#[derive(Clone)]
pub struct Churn {
    scene: Stress,
    dials: Dials,
    random: Rng,
    spinner: Option<EmitterId>,
}

impl Churn {
    pub fn open(scene: Stress, dials: Dials, arena: &mut Arena, scripts: &mut Scripts) -> Churn {
        arena.field = scene.field(dials.count);
        arena.enemies_collide = scene == Stress::Circles;
        let start = if scene == Stress::Spinners { vec2(0.0, SCREEN.y * 0.35) } else { Vec2::ZERO };
        arena.launch_ship(start, Stakes::Counted { safe_ticks: 0 });
        arena.ship.bombs = u32::MAX;
        let mut churn = Churn { scene, dials, random: arena.generator("stress"), spinner: None };
        churn.reload(arena, scripts);
        churn.replenish(arena, scripts);
        churn
    }

    fn refill(&mut self, table: TableId, arena: &mut Arena, mut make: impl FnMut(&mut Rng) -> Entity) {
        let table = &mut arena.entities[table];
        let missing = (self.dials.count as usize).saturating_sub(table.count());
        let wave = self.dials.wave_size.min(self.dials.count).max(1) as usize;
        table.spawn_many(missing / wave * wave, || make(&mut self.random));
    }

    fn refill_chasers(&mut self, ring: (f32, f32), enemy: Enemy, arena: &mut Arena) {
        let (ship, pace) = (arena.ship.body.position, self.dials.pace());
        self.refill(TableId::Chasers, arena, |random| recruits::chaser(random, ship, ring, pace, enemy));
    }

    fn refill_bouncers(&mut self, hull: Hull, radii: (f32, f32), enemy: Enemy, arena: &mut Arena) {
        let (half_size, pace) = (arena.field.half_size, self.dials.pace());
        self.refill(TableId::Bouncers, arena, |random| recruits::bouncer(random, half_size, pace, hull, radii, enemy));
    }

    /// Runs patterns from anywhere until there are `count` bullets. `rare` is one in eight of them.
    fn refill_by_pattern(
        &mut self,
        count: usize,
        [usual, rare]: [&str; 2],
        side: Side,
        arena: &mut Arena,
        scripts: &mut Scripts,
    ) {
        let [usual, rare] =
            [usual, rare].map(|path| scripts.patterns.load(arena.content.pattern(path), side, &self.dials.params()));
        // Counted beforehand, because an edited pattern may fire nothing.
        for _ in arena.entities.bullets()..count {
            if arena.entities.bullets() >= count {
                break;
            }
            let random = &mut self.random;
            let pose = Pose { position: anywhere(random, arena.field.half_size), heading: any_heading(random) };
            scripts.run_at(if random.u32(..8) == 0 { rare } else { usual }, pose, random.fork(), arena);
        }
    }
}

impl Scene for Churn {
    fn replenish(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        // Whatever was born within a bomb's wave would only be taken by it again.
        if arena.ship.bomb.is_some() {
            return;
        }
        let (half_size, pace) = (arena.field.half_size, self.dials.pace());
        let ring = self.dials.ring as f32;
        let enemy = Enemy { health: self.dials.health as i32, score: 10, drops: 0, build: Build::Fragile };
        match self.scene {
            Stress::Bullets => {
                self.refill(TableId::StraightBullets, arena, |random| recruits::straight(random, half_size, pace))
            }
            Stress::Steered => {
                self.refill(TableId::SteeredBullets, arena, |random| recruits::steered(random, half_size, pace))
            }
            Stress::Enemies => self.refill_chasers((ring / 3.0, ring), enemy, arena),
            Stress::Combat => {
                if self.dials.clump {
                    self.refill_chasers((CLUMP_RADIUS / 2.0, CLUMP_RADIUS), enemy, arena);
                } else {
                    self.refill_bouncers(Hull::Mite, (8.0, 8.0), enemy, arena);
                }
                self.refill_by_pattern(COMBAT_SHOTS, [SLUG, SHELL], Side::Ship, arena, scripts);
            }
            Stress::Circles => self.refill_bouncers(Hull::Disc, (2.0, 4.0), enemy, arena),
            Stress::Sleepers => {
                self.refill_by_pattern(self.dials.count as usize, [SLEEPER; 2], Side::Hostile, arena, scripts)
            }
            Stress::Spinners => {}
        }
    }

    fn reload(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        if self.scene == Stress::Spinners {
            self.spinner.take().into_iter().for_each(|emitter| scripts.remove_emitter(emitter));
            let pattern = scripts.patterns.load(arena.content.pattern(SPINNERS), Side::Hostile, &self.dials.params());
            self.spinner = Some(scripts.add_emitter(pattern, Anchor::Point(Vec2::ZERO), arena.generator("spinners")));
        }
    }

    fn set_dials(&mut self, dials: Dials, arena: &mut Arena, scripts: &mut Scripts) {
        let (field, old) = (self.scene.field(dials.count), std::mem::replace(&mut self.dials, dials));
        let starts_over = old.clump != dials.clump || field.half_size != arena.field.half_size;
        arena.field = field;
        if self.scene != Stress::Spinners {
            for table in TableId::of_kind(Kind::Bullet).chain(TableId::of_kind(Kind::Enemy)) {
                arena.entities[table].keep_first(if starts_over { 0 } else { dials.count as usize });
            }
        }
        self.reload(arena, scripts);
        self.replenish(arena, scripts);
    }

    fn status<'a>(&'a self, _: &'a Arena, _: &Scripts) -> Status<'a> {
        Status { title: self.scene.name(), emitter: self.spinner.map(|_| Vec2::ZERO), ..Status::default() }
    }

    fn digest(&self, digest: &mut Digest) {
        self.random.get_seed().hash(digest);
    }

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
