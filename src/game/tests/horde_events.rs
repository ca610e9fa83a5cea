//! What happens in the horde beside its waves: formations, shapes, elites, prizes, pushes and the endless mode.

use super::determinism::assert_one_hash;
use super::horde::{assets_of, mites};
use super::*;
use crate::game::scenes::{HALF_VIEW, Mark};
use std::collections::HashSet;

fn with_event(swarms: &str, second: u32, event: &str) -> Game {
    let events =
        format!(r#"events: [(from: {second}, until: {second}, every: (1, 1), any_of: [(name: "E", {event})])]"#);
    let mut game = open(&Target::Horde, &assets_of(swarms, &events));
    game.shield_ship();
    game
}

fn formation(kind: &str) -> Game {
    with_event("", 1, &format!(r#"formation: {kind}, count: 150, enemy: "sentry", speed: 4"#))
}

fn enemies(game: &Game) -> Vec<Body> {
    let mut bodies = Vec::new();
    game.arena().entities.of_kind(Kind::Enemy).for_each(|table| table.for_each(|_, body, _| bodies.push(body)));
    bodies
}

#[test]
fn every_formation_arrives_whole_from_out_of_view() {
    for kind in ["Ring", "Wall", "Stampede", "Stream"] {
        let mut game = formation(kind);
        assert_eq!(game.at(59).count(Kind::Enemy), 0);
        assert_eq!(game.horde().next_event().map(|next| (next.name, next.ticks_left)), Some(("E", 1)));
        assert!(enemies(game.at(64)).iter().all(|body| body.position.length() > HALF_VIEW.length()), "{kind}");
        assert_eq!(game.at(if kind == "Stream" { 540 } else { 65 }).count(Kind::Enemy), 150, "{kind}");
    }
}

#[test]
fn a_ring_surrounds_the_ship_and_a_wall_comes_from_its_marked_side_has_gates_and_leaves() {
    let ring = enemies(formation("Ring").at(100));
    assert!(ring.iter().map(|body| body.position).sum::<Vec2>().length() / 150.0 < 20.0);

    let mut game = formation("Wall");
    let side = game.at(30).horde().threatened_sides(60).next().unwrap();
    let wall = enemies(game.at(60));
    assert!(wall.iter().all(|body| body.position.dot(side) > 700.0 && body.velocity.distance(side * -4.0) < 1e-3));
    let mut across = Vec::from_iter(wall.iter().map(|body| body.position.dot(side.perp())));
    across.sort_by(f32::total_cmp);
    assert!((4..=5).contains(&across.windows(2).filter(|pair| pair[1] - pair[0] > 60.0).count()));
    assert_eq!(game.at(599).count(Kind::Enemy), 0);
}

#[test]
fn the_schedule_follows_from_the_seed_alone_and_outlasts_an_edit() {
    let assets = Assets::shipped();
    let schedule = |seed, steer| {
        let mut game = open_with(&Target::Horde, Setup { seed, ..normal() }, &assets);
        game.shield_ship();
        let mut events = Vec::new();
        while game.arena().tick < 4000 {
            game.tick(Input { steer, choice: Some(0), ..FIRING }, &mut ());
            if steer != Vec2::ZERO && game.arena().tick == 1500 {
                game.reload(assets.content().clone());
            }
            events.extend(game.horde().last_event().map(|(name, age)| (name.to_owned(), game.arena().tick - age)));
            events.dedup();
        }
        events
    };
    let first = schedule(1, Vec2::ZERO);
    assert!(first.len() >= 5 && first == schedule(1, Vec2::X) && first != schedule(2, Vec2::ZERO), "{first:?}");
}

#[test]
fn the_shipped_horde_threatens_within_five_seconds_and_gives_a_level_within_twenty() {
    let assets = Assets::shipped();
    for seed in 0..6 {
        let mut game = open_with(&Target::Horde, Setup { seed, ..normal() }, &assets);
        assert!(enemies(game.clone().at(290)).iter().any(|body| body.position.length() < 60.0));
        assert!(game.fly(1200).horde().progression.build.weapons.len() > 1, "{seed}");
    }
}

#[test]
fn a_lull_clears_the_ground_round_the_ship() {
    let crowd = |event| enemies(with_event(&mites(6000).replace("0.8", "2"), 5, event).at(599));
    let near = |crowd: &[Body]| crowd.iter().filter(|body| body.position.length() < 250.0).count();
    let usual = crowd("prize: Heart");
    assert!(near(&usual) > 1000 && near(&crowd("shape: Lull, seconds: 9")) < 50);
}

#[test]
fn every_shape_gathers_the_crowd_into_bands() {
    let cells_in_use = |event: &str| {
        let crowd = enemies(with_event(&mites(12_000), 1, event).at(400));
        HashSet::<_>::from_iter(crowd.iter().map(|body| (body.position / 20.0).floor().as_ivec2())).len()
    };
    let usual = cells_in_use("prize: Heart");
    for shape in ["Lanes", "Spiral", "Waves"] {
        let shaped = cells_in_use(&format!("shape: {shape}, seconds: 9"));
        assert!(shaped * 100 < usual * 85, "{shape}: {shaped} of {usual}");
    }
}

#[test]
fn a_push_opens_the_crowd_which_then_closes_again() {
    let mut assets = assets_of(&mites(3000).replace("0.8", "2"), "");
    save(&mut assets, FILE, "(run: [Every(ticks: 12, times: 2, run: [Push(radius: 150, strength: 6)]), Wait(999)])");
    let mut game = open(&Target::Horde, &assets);
    game.shield_ship();
    let near = |game: &Game| enemies(game).iter().filter(|body| body.position.length() < 70.0).count();
    let counts = [near(game.at(460)), near(game.hold(FIRING, 28)), near(game.at(599))];
    assert!(counts[0] > 150 && counts[1] * 5 < counts[0] && counts[2] > 150, "{counts:?}");
}

#[test]
fn an_elite_leaves_a_chest_and_a_magnet_draws_in_all_that_lies_about() {
    let mut game = with_event("", 0, r#"enemy: "keeper", speed: 9, range: 120"#);
    let marks = |game: &Game| Vec::from_iter(game.horde().marked().iter().map(|thing| thing.mark.clone()));
    assert_eq!(marks(game.at(1)), [Mark::Elite]);
    assert_eq!(marks(game.hold(Input { weapon: Some(1), ..FIRING }, 300)), [Mark::Prize(Item::Chest)]);
    game.drop_item(Item::Gem, vec2(900.0, 0.0));
    game.drop_item(Item::Magnet, Vec2::ZERO);
    game.hold(Input { choice: Some(0), ..Input::default() }, 250);
    assert_eq!((game.count(Kind::Pickup), game.horde().progression.chests_opened, marks(&game)), (0, 1, vec![]));
}

#[test]
fn after_the_win_the_crowd_grows_to_its_number_and_the_view_with_it() {
    let assets = assets_of(&mites(500), "endless: (alive: 72000, seconds: 2, hardening: 0)");
    let (mut game, resume) = (open(&Target::Horde, &assets), Input { resume: true, ..Input::default() });
    game.shield_ship();
    assert!(!game.hold(resume, 599).horde().is_endless());
    assert_eq!((game.hold(Input::default(), 4000).run.outcome, game.arena().tick), (Outcome::Won, 670));
    game.hold(resume, 1);
    assert_eq!((game.run.outcome, game.run.ended), (Outcome::Running, None));
    assert!((71_990..=72_000).contains(&game.at(950).count(Kind::Enemy)) && game.run.outcome == Outcome::Running);
    assert!((game.horde().view_scale() - 1.2).abs() < 1e-3);
}

#[test]
fn the_shipped_horde_has_one_hash_with_everything_at_once() {
    let mut assets = Assets::shipped();
    let mut text = assets.text("assets/horde.ron").unwrap().replace("(0, 0), (", "(0, 2), (");
    for late in ["second: 180", "second: 360", "second: 540", "from: 18", "from: 300", "from: 45", "from: 32"] {
        text = text.replace(late, &format!("{}: 1", late.split_once(':').unwrap().0));
    }
    save(&mut assets, "assets/horde.ron", &text.replace("power: 2.1", "power: 0").replace("(16, 24)", "(3, 4)"));
    let game = assert_one_hash(&open(&Target::Horde, &assets), 1200, "horde");
    assert!(game.horde().progression.level > 10);
}
