//! What every contender shares: the game's own rules and random numbers, and the components that hold them.

use crate::{
    pattern, ron,
    sim::{
        World,
        arena::{Arena, Difficulty, Setup},
        content::{Content, Tuning},
        entity::{Body, Entity, Sprite},
        layout::{BLOCK, Engine, Marks, slots_in},
        rules::{
            Build, Bullet, Chasing, Effect, Enemy, Fate, Moving, Packed, Steered, Straight, Surroundings, Variant,
        },
        scenes::{Dials, Stress, Target, recruits},
        soa,
        store::Kind,
    },
};
use bevy_ecs::{component::Component, resource::Resource};
use bytemuck::TransparentWrapper;
use fastrand::Rng;
use glam::{Vec2, vec2};
use std::{fs, rc::Rc};

/// A component for either library.
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
pub struct Part<T: Send + Sync + 'static>(pub T);

#[derive(Component)]
pub struct Position(pub Vec2);

#[derive(Component)]
pub struct Velocity(pub Vec2);

/// One float to a component, which is what lets a loop over slices use whole vectors.
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
pub struct Column<const INDEX: usize>(f32);

pub type OrdinaryRow<S> = (Position, Velocity, Part<<S as Scene>::Motion>, Part<Sprite>, Part<<S as Scene>::Fate>);

pub fn ordinary_row<S: Scene>(entity: Entity) -> OrdinaryRow<S> {
    let (motion, fate) = (S::Motion::of(&entity.motion), S::Fate::of(&entity.role));
    (Position(entity.body.position), Velocity(entity.body.velocity), Part(motion), Part(entity.sprite), Part(fate))
}

/// Contenders that agree on these have played the same game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub spawned: u64,
    pub hits: u64,
    pub grazes: u64,
}

/// The game's own world.
pub fn world<S: Scene>(count: u32) -> World {
    let read = |path: &str| {
        fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).expect("the game's files are there")
    };
    let mut content = Content::default();
    for path in ["patterns/weapons/wide.ron", "patterns/weapons/focused.ron"] {
        content.patterns.insert(path.to_owned(), Rc::new(pattern::compile(path, &read(path)).expect("it is sound")));
    }
    content.tuning =
        ron::read(&read("assets/tuning.ron"), |root| Tuning::read(root, &content.patterns)).expect("it is sound");
    let target = Target::Stress(S::STRESS, Dials { count, ..S::STRESS.usual_dials() });
    World::new(&target, Setup::new(1, Difficulty::Normal), Rc::new(content), Engine::default())
}

#[derive(Resource)]
pub struct Rules {
    /// For its ship and field, which never change.
    arena: &'static Arena,
    pub around: Surroundings,
    pub count: usize,
    random: Rng,
    pub counts: Counts,
    live: Vec<u32>,
    marks: Vec<Marks>,
    near: Vec<(usize, Body, Sprite)>,
    /// The rows that the last `sweep` ended, lowest first.
    pub ended: Vec<usize>,
}

// SAFETY: the program has one thread. bevy_ecs asks this of every resource, and an arena holds `Rc`s.
unsafe impl Send for Rules {}
// SAFETY: as above.
unsafe impl Sync for Rules {}

impl Rules {
    pub fn new<S: Scene>(count: u32) -> Rules {
        let world = Box::leak(Box::new(world::<S>(1)));
        world.tick(Default::default(), &mut ());
        let (arena, blocks) = (world.arena(), count as usize / BLOCK);
        let mut around = arena.surroundings(S::KIND);
        around.reach += S::recruit(&mut Rng::with_seed(0), arena).sprite.body_radius();
        Rules {
            arena,
            around,
            count: count as usize,
            random: arena.generator("stress"),
            counts: Counts::default(),
            live: vec![u32::MAX; blocks],
            marks: vec![Marks::default(); blocks],
            near: Vec::new(),
            ended: Vec::new(),
        }
    }

    /// Those that bring `alive` up to the scene's count.
    pub fn recruits<S: Scene>(&mut self, alive: usize) -> impl ExactSizeIterator<Item = Entity> {
        self.counts.spawned += (self.count - alive) as u64;
        (alive..self.count).map(|_| S::recruit(&mut self.random, self.arena))
    }

    /// For one that may have reached the ship. Gives whether that ends it.
    #[inline]
    pub fn meet_ship<S: Scene>(&mut self, body: &Body, sprite: Sprite, fate: &mut S::Fate) -> bool {
        let Some(contact) = self.arena.contact(S::KIND, body, sprite) else { return false };
        let reaction = fate.on_hit(contact);
        self.counts.hits += u64::from(matches!(reaction.effect, Effect::Hurt { .. }));
        self.counts.grazes += u64::from(reaction.effect == Effect::Graze);
        reaction.ends
    }

    /// A tick over column slices, by the game's own vectorised kernel.
    fn sweep<S: Scene<Motion: Packed<N>>, const N: usize>(
        &mut self,
        mut columns: [&mut [f32]; N],
        sprites: &[Part<Sprite>],
        fates: &mut [Part<S::Fate>],
    ) {
        let slices = columns.each_mut().map(|column| &mut **column);
        soa::advance::<S::Motion, N>(slices, &self.live, &self.around, &mut self.marks, &Engine::default());

        // The rows near the ship are read in a loop of their own, as the game does, so that their misses overlap.
        let rows = |block: usize, bits: u32| slots_in(block, bits).map(|row| row as usize);
        self.ended.clear();
        self.marks.iter().enumerate().for_each(|(block, marks)| self.ended.extend(rows(block, marks.near)));
        let mut near = std::mem::take(&mut self.near);
        near.extend(self.ended.drain(..).map(|row| {
            let pair = |first: usize| vec2(columns[first][row], columns[first + 1][row]);
            std::hint::black_box(fates[row].0);
            (row, Body { position: pair(0), velocity: pair(2) }, sprites[row].0)
        }));
        for (row, body, sprite) in near.drain(..) {
            let ends = self.meet_ship::<S>(&body, sprite, &mut fates[row].0);
            self.marks[row / BLOCK].gone |= u32::from(ends) << (row % BLOCK);
        }
        self.near = near;
        self.marks.iter().enumerate().for_each(|(block, marks)| self.ended.extend(rows(block, marks.gone)));
    }
}

pub trait Scene: Sized + 'static {
    const STRESS: Stress;
    const KIND: Kind;
    type Motion: Moving + Send + Sync;
    type Fate: Fate + Send + Sync;
    type SlicedRow: hecs::Bundle + bevy_ecs::bundle::Bundle<Effect: bevy_ecs::bundle::NoBundleEffect>;

    fn recruit(random: &mut Rng, arena: &Arena) -> Entity;
    fn sliced_row(entity: Entity) -> Self::SlicedRow;
    fn sweep_hecs(archetype: &hecs::Archetype, rules: &mut Rules);
    /// Gives what sweeps `world`, and lists those that have ended.
    fn bevy_sweeper(world: &mut bevy_ecs::world::World) -> Sweeper;
}

pub type Sweeper = Box<dyn FnMut(&mut bevy_ecs::world::World, &mut Rules, &mut Vec<bevy_ecs::entity::Entity>)>;

/// Both libraries name each column by a type, so a scene must list its own.
macro_rules! scene {
    ($name:ident: $stress:ident, $motion:ident $fate:ident, [$($column:ident $index:literal)+], $recruit:expr) => {
        pub struct $name;

        impl Scene for $name {
            const STRESS: Stress = Stress::$stress;
            const KIND: Kind = Kind::$fate;
            type Motion = $motion;
            type Fate = $fate;
            type SlicedRow = ($(Column<$index>,)+ Part<Sprite>, Part<$fate>);

            #[inline]
            fn recruit(random: &mut Rng, arena: &Arena) -> Entity {
                $recruit(random, arena)
            }

            #[inline]
            fn sliced_row(entity: Entity) -> Self::SlicedRow {
                let row = $motion::of(&entity.motion).pack(&entity.body);
                ($(Column(row[$index]),)+ Part(entity.sprite), Part($fate::of(&entity.role)))
            }

            fn sweep_hecs(archetype: &hecs::Archetype, rules: &mut Rules) {
                $(let mut $column = archetype.get::<&mut Column<$index>>().expect("every row has it");)+
                let sprites = archetype.get::<&Part<Sprite>>().expect("every row has it");
                let mut fates = archetype.get::<&mut Part<$fate>>().expect("every row has it");
                rules.sweep::<Self, _>([$(Column::peel_slice_mut(&mut $column)),+], &sprites, &mut fates);
            }

            fn bevy_sweeper(world: &mut bevy_ecs::world::World) -> Sweeper {
                let mut query =
                    world.query::<(bevy_ecs::entity::Entity, $(&mut Column<$index>,)+ &Part<Sprite>, &mut Part<$fate>)>();
                Box::new(move |world, rules, ended| {
                    for (entities, $(mut $column,)+ sprites, mut fates) in query.contiguous_iter_mut(world).expect("it is dense") {
                        let columns = [$(Column::peel_slice_mut($column.bypass_change_detection())),+];
                        rules.sweep::<Self, _>(columns, sprites, fates.bypass_change_detection());
                        ended.extend(rules.ended.iter().map(|&row| entities[row]));
                    }
                })
            }
        }
    };
}

scene!(Bullets: Bullets, Straight Bullet, [x 0 y 1 vx 2 vy 3], |random, arena: &Arena| {
    recruits::straight(random, arena.field.half_size, 1.0)
});
scene!(Steering: Steered, Steered Bullet, [x 0 y 1 vx 2 vy 3 hx 4 hy 5 speed 6 accel 7 cos 8 sin 9], |random, arena: &Arena| {
    recruits::steered(random, arena.field.half_size, 1.0)
});
scene!(Enemies: Enemies, Chasing Enemy, [x 0 y 1 vx 2 vy 3 speed 4], |random, arena: &Arena| {
    let enemy = Enemy { health: 3, score: 10, drops: 0, build: Build::Fragile };
    recruits::chaser(random, arena.ship.body.position, (300.0, 900.0), 1.0, enemy)
});
