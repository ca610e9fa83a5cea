//! Bosses that move, spawn and die, attacks that are plain or for survival, and what a pattern does to the ship.

use super::{determinism::assert_one_hash, *};
use crate::engine::{EventKind, kill_enemy};
use crate::game::scenes::ANNOUNCEMENT_TICKS;

/// The tick on which a practised attack first runs.
const BEGINS: u32 = ANNOUNCEMENT_TICKS as u32 + 1;

/// Practice of one attack, which has these fields, by a ship that nothing hurts.
fn fight(fields: &str, pattern: &str) -> Game {
    let mut assets = assets_with(FILE, pattern);
    let stage =
        format!(r#"(name: "S", acts: [Boss(name: "B", enemy: "owl", attacks: [(pattern: "{FILE}", {fields})])])"#);
    save(&mut assets, "assets/stages/stage1.ron", &stage);
    let mut game = open(&Target::Attack("stage1".to_owned(), 0), &assets);
    game.shield_ship();
    game
}

fn named(pattern: &str) -> Game {
    fight(r#"name: "A", health: 100, ticks: 600, bonus: 1000"#, pattern)
}

fn enemies(game: &Game) -> Vec<(Handle, Entity)> {
    let records = game.arena().entities.records().filter(|(id, _)| id.table().kind() == Kind::Enemy);
    records.map(|(id, enemy)| (Handle { id, generation: enemy.generation }, enemy)).collect()
}

fn places(game: &Game) -> Vec<(i32, i32)> {
    assert_eq!(game.error(), "");
    enemies(game).iter().map(|(_, enemy)| enemy.body.position.round().as_ivec2().into()).collect()
}

fn set_health(game: &mut Game, health: i32) {
    let boss = enemies(game)[0].0;
    game.world.arena.entities.update(boss, |boss| {
        if let crate::engine::Role::Enemy(enemy) = &mut boss.role {
            enemy.health = health
        }
    });
}

#[test]
fn a_boss_glides_jumps_dashes_and_follows_as_the_studios_emitter_does() {
    let pattern = r#"(bullets: {"b": (speed: 0)}, run: [
        Go(x: 100, y: -20, ticks: 10), Wait(5), Go(x: 0), Fire(bullet: "b"), Wait(5), Dash(aim: true, speed: 8, ticks: 10), Follow(speed: 2, ticks: 999),
    ])"#;
    let (mut game, mut studio) = (named(pattern), sandbox(pattern));
    studio.shield_ship();
    for (tick, place) in
        [(6, (50, -70)), (15, (100, -20)), (16, (0, -20)), (30, (0, 60)), (40, (0, 80)), (200, (0, 168))]
    {
        assert_eq!(places(game.at(BEGINS - 1 + tick)), [place], "{tick}");
        assert_eq!(studio.at(tick).status().emitter.unwrap().round().as_ivec2(), place.into());
        assert!(tick != 16 || enemies(&game)[0].1.body.velocity == Vec2::ZERO, "a jump passes nothing");
    }
    game.has_bullets_at(&[(0.0, -20.0)]);
}

#[test]
fn health_is_the_carriers_share_in_the_file_and_its_bullets_and_on_death_runs_once() {
    let pattern = r#"(bullets: {"b": (speed: 0, run: [Wait(9), Change(size: "health * 100")]), "a": (speed: 0, size: "1 + health")},
        on_death: [Fire(bullet: "a", shape: [Ring(3)])], run: [WaitUntil("health < 0.5"), Fire(bullet: "b")])"#;
    let mut game = named(pattern);
    assert_eq!(game.at(BEGINS + 20).count(Kind::Bullet), 0);
    set_health(&mut game, 40);
    assert_eq!(game.at(BEGINS + 40).bullets()[0].sprite.radius(), 40.0);
    set_health(&mut game, 0);
    assert_eq!(
        game.at(BEGINS + 50).bullets().iter().map(|bullet| bullet.sprite.radius()).collect::<Vec<_>>(),
        [1.0; 3]
    );
    assert_eq!(
        fight(r#"name: "A", health: 9, ticks: 5"#, pattern).at(BEGINS + 30).count(Kind::Bullet),
        0,
        "time ran out"
    );
}

const FAMILIARS: &str = r#"(vars: {"left": 2}, bullets: {"b": (speed: 0, size: "left")},
    enemies: {"wisp": (health: 5, orbit: 9, run: [Every(ticks: 99, run: [Fire(bullet: "b")])], on_death: [Set("left", "left - 1"), Fire(bullet: "b")])},
    run: [Spawn(enemy: "wisp", shape: [Ring(2), Offset(0, 50)]), Wait(10), Go(x: 30)])"#;

#[test]
fn familiars_ride_on_their_spawner_share_its_vars_and_go_when_its_attack_does() {
    let mut game = named(FAMILIARS);
    assert_one_hash(&game, 400, "familiars");
    assert_eq!(places(game.at(BEGINS + 9)), [(0, -120), (-50, -120), (50, -120)]);
    assert_eq!(places(game.at(BEGINS + 19)), [(30, -120), (30, -170), (30, -70)]);
    let wisp = enemies(&game)[1].0;
    kill_enemy(wisp.id, &mut game.world.arena, &mut game.run);
    let last = *game.at(BEGINS + 20).bullets().last().unwrap();
    assert_eq!(
        (last.sprite.radius(), last.body.position.round(), game.run.tally.score),
        (1.0, vec2(30.0, -170.0), 100)
    );
    set_health(&mut game, 0);
    assert_eq!((game.at(BEGINS + 25).count(Kind::Enemy), game.count(Kind::Bullet)), (0, 0));
}

#[test]
fn a_spawned_enemy_ends_by_its_life_by_vanish_by_leaving_or_by_an_edit_with_no_on_death() {
    let text = |fields: &str| {
        format!(
            r#"(bullets: {{"b": ()}}, enemies: {{"e": ({fields}, on_death: [{FIRE}])}}, run: [Spawn(enemy: "e", angle: 180)])"#
        )
    };
    for fields in ["life: 30", "run: [Wait(30), Vanish]", "speed: 5.6"] {
        let mut game = sandbox(&text(fields));
        assert_eq!(
            [29, 33].map(|tick| (game.at(tick).count(Kind::Enemy), game.count(Kind::Bullet))),
            [(1, 0), (0, 0)],
            "{fields}"
        );
    }
    let mut game = sandbox(&text("size: 9"));
    game.at(5).reload(assets_with(FILE, &text("size: 20")).content().clone());
    assert_eq!(enemies(game.at(7)).iter().map(|(_, enemy)| enemy.sprite.radius()).collect::<Vec<_>>(), [20.0]);
}

#[test]
fn the_studio_arms_the_ship_against_familiars_and_a_weapon_spawns_turrets() {
    assert_eq!(sandbox(FAMILIARS).hold(FIRING, 900).run.tally.kills, 2);
    let text = r#"(bullets: {"b": (speed: 0)}, enemies: {"turret": (life: 25, run: [Every(ticks: 10, run: [Fire(bullet: "b")])])},
        run: [Spawn(enemy: "turret", shape: [Offset(0, 40)]), Wait(999)])"#;
    let mut game = armed_with(text);
    game.hold(FIRING, 90).has_bullets_at(&[(0.0, -40.0); 3]);
    assert_eq!(game.count(Kind::Enemy), 0);
}

#[test]
fn cancel_takes_the_bullets_in_a_circle_or_of_a_kind_into_nothing_or_items() {
    let left = |cancel: &str| {
        let bullets = r#""b": (speed: 0), "a": (speed: 0, tail: 5)"#;
        let steps = format!(r#"Fire(bullet: "b", shape: [Line(5, 200)]), {FIRE_A}, Laser(), Wait(2), {cancel}"#);
        let mut game = sandbox(&format!("(bullets: {{{bullets}}}, run: [{steps}])"));
        (game.at(3).count(Kind::Bullet), game.arena().tails.len() + game.arena().lasers.len(), game.count(Kind::Pickup))
    };
    assert_eq!(left("Cancel()"), (0, 0, 0));
    assert_eq!(left("Cancel(radius: 60, items: true)"), (2, 0, 4));
    assert_eq!(left(r#"Cancel(bullet: "b")"#), (1, 2, 0));
    let plough = r#""a": (speed: 10, run: [Every(ticks: 1, run: [Cancel(radius: 15)])]), "b": (speed: 0)"#;
    let steps = format!(r#"Fire(bullet: "b", shape: [Offset(0, 100), Line(3, 80)]), {FIRE_A}"#);
    attack_with(plough, &steps).at(20).has_bullets_at(&[(-40.0, 100.0), (40.0, 100.0), (0.0, 200.0)]);
}

#[test]
fn a_pattern_pulls_pushes_and_holds_the_ship_for_its_ticks() {
    let moved = |steps: &str, steer: Vec2| {
        let mut game = sandbox(&format!("(run: [Wait(1), {steps}])"));
        let start = *game.ship_position();
        (*game.hold(Input { steer, ..Input::default() }, 20).ship_position() - start).round()
    };
    assert_eq!(moved("Pull(speed: 3, ticks: 10)", Vec2::ZERO), vec2(0.0, -30.0));
    assert_eq!(moved("Pull(speed: -1, ticks: 10)", Vec2::ZERO), vec2(0.0, 10.0));
    assert_eq!(moved("Pull(speed: 1e9, ticks: 99)", Vec2::ZERO), vec2(0.0, -288.0));
    assert_eq!([moved("Hold(10)", Vec2::X), moved("Hold(0)", Vec2::X)], [vec2(45.0, 0.0), vec2(90.0, 0.0)]);
}

#[test]
fn sound_and_shake_are_events() {
    let mut game = attack(r#"(run: [Sound("bell"), Shake(99)])"#);
    let events = game
        .at(1)
        .arena()
        .events
        .as_slice()
        .iter()
        .map(|event| (event.kind, event.sprite.look(), event.sprite.radius()));
    assert_eq!(events.collect::<Vec<_>>(), [(EventKind::Sounded, 1, 0.0), (EventKind::Shook, 0, 16.0)]);
}

#[test]
fn a_survival_attack_cannot_be_shot_down_and_pays_its_whole_bonus_when_time_is_up() {
    let pattern = r#"(bullets: {"b": (speed: 0)}, run: [WaitUntil("health <= 0.5"), Fire(bullet: "b")])"#;
    let mut game = fight(r#"name: "A", ticks: 400, bonus: 1000"#, pattern);
    assert_eq!([BEGINS + 199, 1].map(|ticks| game.hold(FIRING, ticks).count(Kind::Bullet)), [0, 1]);
    assert!(
        game.arena().damage_dealt > 100
            && game.status().boss.is_some_and(|boss| boss.is_survival && (boss.health - 0.5).abs() < 0.01)
    );
    let tally = game.hold(FIRING, 201).run.tally;
    assert_eq!((tally.attacks, tally.bonuses, tally.last_bonus), (1, 1, 1000));
}

#[test]
fn a_plain_attack_has_no_bonus_and_is_not_counted() {
    let mut game = fight("health: 20, ticks: 900", "(run: [])");
    assert!(game.at(BEGINS).status().boss.is_some_and(|boss| boss.attack.is_empty() && boss.bonus.is_none()));
    let run = &game.hold(FIRING, 400).run;
    assert_eq!((run.outcome, run.tally.attacks, run.tally.bonuses), (Outcome::Won, 0, 0));
}

#[test]
fn a_pull_with_an_angle_blows_that_way_wherever_the_ship_is() {
    for (start, angle, moved) in [(vec2(100.0, 0.0), 90, vec2(-20.0, 0.0)), (vec2(-50.0, 99.0), 180, vec2(0.0, -20.0))]
    {
        let mut game = sandbox(&format!("(run: [Pull(speed: 2, angle: {angle}, ticks: 10)])"));
        *game.ship_position() = start;
        assert_eq!(*game.at(30).ship_position() - start, moved);
    }
}

#[test]
fn from_is_a_point_of_the_field_which_mirror_reflects_and_aim_starts_at() {
    let fired =
        |fields| attack_of("speed: 1", &format!(r#"Move(x: 7, y: 9), Spin(turn: 33), Fire(bullet: "b", {fields})"#));
    fired("from: (30, -40)").at(10).has_bullets_at(&[(30.0, -30.0)]);
    fired("from: (30, -40), angle: 90, shape: [Mirror]").at(10).has_bullets_at(&[(20.0, -40.0), (-20.0, -40.0)]);
    fired("from: (30, 160), aim: true, shape: [Mirror]").at(10).has_bullets_at(&[(24.0, 168.0), (-24.0, 168.0)]);
}

#[test]
fn a_laser_from_a_point_stays_there_when_its_emitter_moves() {
    let mut game = attack("(run: [Laser(from: (30, -40)), Laser(), Move(x: 100)])");
    let origins = Vec::from_iter(game.at(5).arena().lasers.iter().map(|laser| laser.origin.position));
    assert_eq!(origins, [vec2(30.0, -40.0), vec2(100.0, 0.0)]);
}
