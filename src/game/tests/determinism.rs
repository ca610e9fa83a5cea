//! One hash, however a game is stored and worked on.

use super::{random_patterns::Author, *};
use crate::engine::{Broadphase, Bullet, Role, Table};
use crate::game::scenes::MILLION;
use fastrand::Rng;

fn random_options(random: &mut Rng) -> EngineOptions {
    EngineOptions {
        layout: LayoutKind::ALL[random.u32(..4) as usize],
        simd: random.bool(),
        threads: 1,
        broadphase: if random.u32(..4) == 0 { Broadphase::Brute } else { Broadphase::Grid },
        pad: [0, 16, 100, 1024][random.u32(..4) as usize],
    }
}

/// Plays on every layout, without vectors, and switching options at random ticks.
#[track_caller]
pub fn assert_one_hash(start: &Game, ticks: u32, what: &str) -> Game {
    let mut reference = start.clone();
    let expected = reference.fly(ticks).hash();
    assert_eq!(reference.error(), "", "{what}");
    for layout in LayoutKind::ALL {
        let mut game = start.clone();
        game.set_options(EngineOptions { layout, simd: false, ..EngineOptions::default() });
        assert_eq!(game.fly(ticks).hash(), expected, "{what} on {layout:?}");
    }
    let (mut game, mut random, mut left) = (start.clone(), Rng::with_seed(expected), ticks);
    let mut autopilot = Autopilot::default();
    while left > 0 {
        let stretch = random.u32(1..=ticks / 8).min(left);
        game.set_options(random_options(&mut random));
        game = game.fly_with(&mut autopilot, stretch).clone();
        left -= stretch;
    }
    assert_eq!(game.hash(), expected, "{what}, switching");
    reference
}

#[test]
fn every_stress_scene_has_one_hash() {
    let clump = StressSettings { count: 800, clump: true, ..Stress::Combat.default_settings() };
    let scenes = Stress::ALL.map(|scene| stress(scene, if scene == Stress::Spinners { 2 } else { 800 }));
    for target in scenes.into_iter().chain([Target::Stress(Stress::Combat, clump)]) {
        let ticks = if matches!(target, Target::Stress(Stress::Combat, _)) { 40 } else { 300 };
        assert_one_hash(&open(&target, &Assets::shipped()), ticks, &format!("{target:?}"));
    }
}

#[test]
fn every_stage_has_one_hash() {
    for stage in Assets::shipped().content().stages.keys() {
        assert_one_hash(&game_of(stage), 13_000, stage);
    }
}

#[test]
fn every_shipped_pattern_fires_and_has_one_hash() {
    let assets = Assets::shipped();
    assert_eq!(assets.problems().next(), None);
    // An aura fires nothing until it has been upgraded, and nor does the bell.
    let silent = ["halo", "nova", "weapons/bell"].map(|name| format!("patterns/horde/{name}.ron"));
    for path in assets.content().patterns.keys().filter(|path| !silent.contains(path)) {
        let ticks = if path == MILLION { 16 } else { 300 };
        let game = assert_one_hash(&open(&Target::Pattern(path.clone()), &assets), ticks, path);
        let has_fired = |table: &Table| table.id.kind() != Kind::Enemy && table.spawned() > 0;
        assert!(game.world.arena.entities.tables().iter().any(has_fired) || game.run.tally.kills > 0, "{path}");
    }
}

#[test]
fn random_patterns_have_one_hash_as_attacks_and_as_weapons() {
    let mut kills = 0;
    for seed in 0..40 {
        let text = Author(Rng::with_seed(seed)).pattern();
        assert_one_hash(&sandbox(&text), 120, &text);
        let mut game = armed_with(&text);
        (0..40).for_each(|n| _ = game.add_enemy((n % 8 * 44 - 154) as f32, (n / 8 * -36 - 50) as f32, 4));
        kills += assert_one_hash(&game, 300, &text).run.tally.kills;
    }
    assert!(kills > 100, "only {kills} kills");
}

#[test]
fn threads_change_neither_the_hash_nor_the_events() {
    for (scene, ticks) in
        [(Stress::Bullets, 12), (Stress::Steered, 12), (Stress::Enemies, 12), (Stress::Combat, 4), (Stress::Circles, 2)]
    {
        let start = open(&stress(scene, 200_003), &Assets::shipped());
        let hashes = [1, 2, 3].map(|threads| {
            let (mut game, options) = (start.clone(), EngineOptions { threads, ..EngineOptions::default() });
            assert_eq!(options.threads_for(200_003), threads);
            game.set_options(options);
            let events = game.at(ticks).arena().events.as_slice().iter().map(|event| event.entity);
            (events.collect::<Vec<_>>(), game.hash())
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{scene:?}");
    }
}

#[test]
fn bullets_that_are_copied_along_a_ring_or_a_fan_are_those_that_would_be_fired_one_by_one() {
    let shapes = [
        "Ring(150)",
        "Fan(7, 80)",
        "Stack(3, -1), Ring(5)",
        "Ring(3), Offset(9, 20), Fan(70, -33)",
        "Polygon(3, 2), Fan(2, 9)",
    ];
    for shape in shapes {
        for bullet in ["life: 9", "turn: 2, accel: 0.1", "speed: 0"] {
            // An angle that names `n` has to be worked out for each bullet.
            let [copied, singly] = ["17.3", "17.3 + 0 * n"].map(|angle| {
                let mut game =
                    attack_of(bullet, &format!(r#"Fire(bullet: "b", aim: true, angle: "{angle}", shape: [{shape}])"#));
                (game.at(1).arena().events.as_slice().len(), game.at(3).bullets())
            });
            assert!(copied == singly && copied.1.len() > 6, "{bullet} as {shape}");
        }
    }
}

#[test]
fn each_bullet_ends_on_its_own_last_tick_as_rows_are_reused_and_the_table_grows() {
    let bullets = r#""b": (life: "rand(1, 90)"), "a": ()"#;
    let steps = r#"Every(ticks: 1, run: [Fire(bullet: "b", shape: [Ring(40)]), Fire(bullet: "a")])"#;
    let mut game = attack_with(bullets, steps);
    for tick in 1..200 {
        let due_later: Vec<_> = game.bullets().into_iter().filter(|bullet| bullet.last_tick > tick).collect();
        let left = game.at(tick).bullets();
        let generations = std::collections::BTreeSet::from_iter(left.iter().map(|bullet| bullet.generation));
        assert!(left.iter().all(|bullet| bullet.last_tick > tick));
        assert!(due_later.iter().all(|bullet| generations.contains(&bullet.generation)));
    }
    assert!((1500..2500).contains(&game.bullets().len()));
}

#[test]
fn a_recycled_object_keeps_nothing_of_its_last_life() {
    let bullets = r#""worn": (look: Star, size: 30, accel: 0.1, turn: 9, life: 20), "new": (speed: 0)"#;
    let text = format!(r#"(bullets: {{{bullets}}}, run: [Fire(bullet: "worn"), Wait(30), Fire(bullet: "new")])"#);
    let [pooled, boxed] = [LayoutKind::Pooled, LayoutKind::Boxed].map(|layout| {
        let mut game = attack(&text).on(layout);
        game.launch(vec2(15.0, -25.0), HitPenalty::Counted(0));
        assert_eq!(game.at(25).run.tally.grazes, 1);
        game.at(60);
        game
    });
    let pools = pooled.arena().entities.tables().iter().filter_map(|table| table.memory().pool);
    assert_eq!(pools.map(|pool| pool.most_used).sum::<usize>(), 1);
    assert_eq!((pooled.bullets(), pooled.bullets().len()), (boxed.bullets(), 1));
}

#[test]
fn the_hash_sees_the_seed_the_input_and_each_part_of_a_record() {
    let mut game = game_of("stage1");
    let hash = game.fly(400).hash();
    let other_seed = Setup { seed: 2, ..normal() };
    assert_ne!(open_with(&Target::Stage("stage1".to_owned()), other_seed, &Assets::shipped()).fly(400).hash(), hash);
    assert_ne!(game.clone().hold(FIRING, 1).hash(), game.clone().hold(Input { steer: Vec2::X, ..FIRING }, 1).hash());

    let (id, bullet) = game.world.arena.entities.records().next().unwrap();
    let changes: [fn(&mut Entity); 5] = [
        |bullet| bullet.body.position.x = bullet.body.position.x.next_up(),
        |bullet| bullet.body.velocity.y = bullet.body.velocity.y.next_up(),
        |bullet| bullet.sprite = Sprite::new(bullet.sprite.look(), Colour::White, bullet.sprite.radius()),
        |bullet| bullet.last_tick ^= 1,
        |bullet| bullet.role = Role::Bullet(Bullet::default()),
    ];
    for change in changes {
        let mut changed = game.clone();
        changed.world.arena.entities.update(Handle { id, generation: bullet.generation }, change);
        assert_ne!(changed.hash(), hash);
    }
}

#[test]
fn seeds_are_those_of_the_first_release() {
    let setup = Setup::new(1, 0.0);
    let keys = [setup.random("arena"), setup.random(("eye", 6_u32)), setup.random((&b"stage1"[..], 2_usize))];
    assert_eq!(keys.map(|random| random.get_seed()), [11254228499564078634, 2979700372614910012, 13974395170114993104]);
}

#[test]
fn the_hash_sees_params_the_difficulty_and_the_order_of_sleeping_scripts() {
    let file = |late| format!(r#"(params: {{"late": {late}}}, run: [Wait(9), Wait("late")])"#);
    assert_ne!(attack(&file(1)).at(1).hash(), attack(&file(2)).at(1).hash());

    let (target, assets) = (Target::Pattern(FILE.to_owned()), assets_with(FILE, &file(1)));
    let [easy, hard] = [0.0, 1.0].map(|rank| open_with(&target, Setup::new(1, rank), &assets).hash());
    assert_ne!(easy, hard);

    // Both bullets' scripts end up asleep until the same tick, and only the order in which they lay down differs.
    let [first, second] = ["1 + n", "2 - n"].map(|wait| {
        let bullet = format!(r#"run: [Wait("{wait}"), Wait("9 - t")]"#);
        attack_of(&bullet, r#"Fire(bullet: "b", shape: [Ring(2)])"#).at(5).hash()
    });
    assert_ne!(first, second);
}
