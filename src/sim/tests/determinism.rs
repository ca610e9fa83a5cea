//! One hash, however the world is stored and worked on.

use super::{random_patterns::Author, *};
use crate::sim::{
    layout::{Broadphase, PADS},
    store::Table,
};
use fastrand::Rng;

fn random_engine(random: &mut Rng) -> Engine {
    Engine {
        layout: LayoutKind::ALL[random.u32(..4) as usize],
        simd: random.bool(),
        threads: 1,
        broadphase: if random.u32(..4) == 0 { Broadphase::Brute } else { Broadphase::Grid },
        pad: PADS[random.u32(..PADS.len() as u32) as usize],
    }
}

/// Plays on every layout, without vectors, and switching engines at random ticks.
#[track_caller]
pub fn assert_one_hash(start: &World, ticks: u32, what: &str) -> World {
    let mut reference = start.clone();
    let expected = reference.fly(ticks).hash();
    assert_eq!(reference.fault(), "", "{what}");
    for layout in LayoutKind::ALL {
        let mut world = start.clone();
        world.set_engine(Engine { layout, simd: false, ..Engine::default() });
        assert_eq!(world.fly(ticks).hash(), expected, "{what} on {layout:?}");
    }
    let (mut world, mut random, mut left) = (start.clone(), Rng::with_seed(expected), ticks);
    let mut autopilot = Autopilot::default();
    while left > 0 {
        let stretch = random.u32(1..=ticks / 8).min(left);
        world.set_engine(random_engine(&mut random));
        world = world.fly_with(&mut autopilot, stretch).clone();
        left -= stretch;
    }
    assert_eq!(world.hash(), expected, "{what}, switching");
    reference
}

#[test]
fn every_stress_scene_has_one_hash() {
    let clump = Target::Stress(Stress::Combat, Dials { count: 800, clump: true, ..Stress::Combat.usual_dials() });
    for target in Stress::ALL
        .map(|scene| stress(scene, if scene == Stress::Spinners { 2 } else { 800 }))
        .into_iter()
        .chain([clump])
    {
        let ticks = if matches!(target, Target::Stress(Stress::Combat, _)) { 40 } else { 300 };
        assert_one_hash(&open(&target, &Library::shipped()), ticks, &format!("{target:?}"));
    }
}

#[test]
fn every_stage_has_one_hash() {
    for stage in Library::shipped().content().stages.keys() {
        assert_one_hash(&world_of(stage), 13_000, stage);
    }
}

#[test]
fn every_shipped_pattern_fires_and_has_one_hash() {
    let library = Library::shipped();
    assert_eq!(library.problems().next(), None);
    // An aura fires nothing until it has been upgraded.
    for path in library.content().patterns.keys().filter(|path| !library.content().horde().auras.contains(path)) {
        let ticks = if path == crate::sim::scenes::MILLION { 16 } else { 300 };
        let world = assert_one_hash(&open(&Target::Pattern(path.clone()), &library), ticks, path);
        let has_fired = |table: &Table| table.id.kind() != Kind::Enemy && table.spawned() > 0;
        assert!(world.arena.entities.tables().iter().any(has_fired) || world.arena.tally.kills > 0, "{path}");
    }
}

#[test]
fn random_patterns_have_one_hash_as_attacks_and_as_weapons() {
    let mut kills = 0;
    for seed in 0..40 {
        let text = Author(Rng::with_seed(seed)).pattern();
        assert_one_hash(&open(&Target::Pattern(FILE.to_owned()), &library_with(FILE, &text)), 120, &text);
        let mut world = armed_with(&text);
        (0..40).for_each(|n| _ = world.add_enemy((n % 8 * 44 - 154) as f32, (n / 8 * -36 - 50) as f32, 4));
        kills += assert_one_hash(&world, 300, &text).arena.tally.kills;
    }
    assert!(kills > 100, "only {kills} kills");
}

#[test]
fn threads_do_not_change_the_hash() {
    for scene in [Stress::Bullets, Stress::Steered, Stress::Enemies] {
        let start = open(&stress(scene, 200_003), &Library::shipped());
        let hashes = [1, 2, 3].map(|threads| {
            let (mut world, engine) = (start.clone(), Engine { threads, ..Engine::default() });
            assert_eq!(engine.threads_for(200_003), threads);
            world.set_engine(engine);
            world.at(12).hash()
        });
        assert_eq!(hashes, [hashes[0]; 3], "{scene:?}");
    }
}

#[test]
fn a_recycled_object_keeps_nothing_of_its_last_life() {
    let bullets = r#""worn": (look: Star, size: 30, accel: 0.1, turn: 9, life: 20), "new": (speed: 0)"#;
    let text = format!(r#"(bullets: {{{bullets}}}, run: [Fire(bullet: "worn"), Wait(30), Fire(bullet: "new")])"#);
    let [pooled, boxed] = [LayoutKind::Pooled, LayoutKind::Boxed].map(|layout| {
        let mut world = attack(&text).on(layout);
        world.arena.launch_ship(vec2(15.0, -25.0), Stakes::Counted { safe_ticks: 0 });
        assert_eq!(world.at(25).arena.tally.grazes, 1);
        world.at(60);
        world
    });
    assert_eq!(
        pooled
            .arena
            .entities
            .tables()
            .iter()
            .filter_map(|table| table.memory().pool)
            .map(|pool| pool.size)
            .sum::<usize>(),
        1
    );
    assert_eq!((pooled.bullets(), pooled.bullets().len()), (boxed.bullets(), 1));
}

#[test]
fn the_hash_sees_the_seed_the_input_and_each_part_of_a_record() {
    let mut world = world_of("stage1");
    let hash = world.fly(1000).hash();
    let other_seed = World::new(
        &Target::Stage("stage1".to_owned()),
        Setup::new(2, Difficulty::Normal),
        world.arena.content.clone(),
        Engine::default(),
    );
    assert_ne!(other_seed.clone().fly(1000).hash(), hash);
    assert_ne!(world.clone().hold(FIRING, 1).hash(), world.clone().hold(Input { steer: Vec2::X, ..FIRING }, 1).hash());

    let (id, bullet) = world.arena.entities.records().next().unwrap();
    let changes: [fn(&mut Entity); 5] = [
        |bullet| bullet.body.position.x = bullet.body.position.x.next_up(),
        |bullet| bullet.body.velocity.y = bullet.body.velocity.y.next_up(),
        |bullet| bullet.sprite = Sprite::new(bullet.sprite.look(), Colour::White, bullet.sprite.radius()),
        |bullet| bullet.tag.end ^= 1,
        |bullet| bullet.role = crate::sim::rules::Bullet::default().into(),
    ];
    for change in changes {
        let mut changed = world.clone();
        changed.arena.entities.update(Handle { id, generation: bullet.tag.generation }, change);
        assert_ne!(changed.hash(), hash);
    }
}
