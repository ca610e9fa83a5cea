//! The rules of horde mode, on small hordes of the tests' own.

use super::*;
use crate::{engine::TableId, game::scenes::HALF_VIEW};

const WEAPON: &str = r#"(params: {"count": 1}, bullets: {"b": (speed: 6)},
    run: [Fire(bullet: "b", shape: [Fan("count", 20)]), Wait(10)])"#;

fn horde_file(swarms: &str, rest: &str) -> String {
    let upgrade = |name| format!(r#"(name: "{name}", about: "", param: "count", add: 2, most: 1),"#);
    let upgrades = ["a", "b", "c"].map(upgrade).concat();
    format!(
        r#"(name: "Test", seconds: 10, ship: (speed: 3, health: 100, magnet: 70, safe_ticks: 20), harm: [1, 10, 1, 1],
        toughness: [1, 1, 1, 1], hardening: [(0, 1)], experience: (first: 3, power: 1), hearts: (chance: 1, health: 7),
        wave_ticks: 20, weapons: ["{FILE}", "patterns/horde/lance.ron"], upgrades: [{upgrades}],
        swarms: [{swarms}], {rest})"#
    )
}

pub fn assets_of(swarms: &str, rest: &str) -> Assets {
    let mut assets = assets_with(FILE, WEAPON);
    save(&mut assets, "assets/horde.ron", &horde_file(swarms, rest));
    assets
}

pub fn mites(count: u32) -> String {
    format!(r#"(enemy: "mite", speed: 0.8, alive: [(0, {count})])"#)
}

fn horde(swarms: &str) -> Game {
    open(&Target::Horde, &assets_of(swarms, ""))
}

impl Game {
    fn crowd(&self) -> Vec<Vec2> {
        let mut gaps = Vec::new();
        self.world.arena.entities[TableId::CrowdingEnemies]
            .for_each(|_, body, _| gaps.push(body.position - self.world.arena.player.body.position));
        gaps
    }

    fn ship_health(&self) -> f32 {
        self.run.ship.horde_stats.unwrap().health
    }
}

#[test]
fn enemies_appear_outside_the_view_and_stragglers_come_round() {
    let mut game = horde(&mites(300));
    assert!(game.at(10).crowd().len() == 300 && game.crowd().iter().all(|gap| gap.length() > HALF_VIEW.length()));
    *game.ship_position() = vec2(50_000.0, 0.0);
    assert_eq!(game.at(13).crowd().len(), 300);
    assert!(game.crowd().iter().all(|gap| gap.x > 0.0 && (734.0..1060.0).contains(&gap.length())));
}

#[test]
fn a_crowd_spreads_out_round_and_shows_no_cells() {
    // A ship that cannot be hurt, so the crowd packs as tightly as it ever can.
    let mut game = horde(&mites(4000));
    game.shield_ship();
    let crowd = game.at(2400).crowd();
    let within = |test: &dyn Fn(Vec2) -> bool| crowd.iter().filter(|&&gap| test(gap)).count() as f32 / 4000.0;
    assert!(within(&|gap| gap.length() < 100.0) < 0.4 && within(&|gap| gap.length() < 400.0) > 0.95);
    let is_stacked = |gap: Vec2| crowd.iter().filter(|other| other.distance_squared(gap) < 9.0).count() > 3;
    assert!(within(&is_stacked) < 0.05, "{}", within(&is_stacked));
    let near_an_axis = within(&|gap| gap.abs().min_element() < gap.abs().max_element() * 0.414);
    assert!((0.44..0.56).contains(&near_an_axis), "{near_an_axis}");
    for quarter in 0..4 {
        let share = within(&|gap| (gap.x.rem_euclid(20.0) / 5.0) as u32 == quarter);
        assert!((0.22..0.28).contains(&share), "{share}");
    }
}

#[test]
fn contact_costs_health_and_a_heart_gives_it_back() {
    let mut game = horde("");
    game.add_enemy(0.0, 0.0, 1);
    assert_eq!([1, 21].map(|tick| game.at(tick).ship_health()), [80.0, 80.0]);
    game.drop_item(Item::Heart, Vec2::ZERO);
    assert_eq!((game.at(22).ship_health(), game.at(200).run.outcome), (67.0, Outcome::Lost));
}

#[test]
fn the_ship_fires_where_it_is_told_or_at_the_nearest_enemy() {
    let heading = |aim, weapon| {
        let mut game = horde("");
        game.add_enemy(-200.0, 0.0, 9);
        let shot = game.hold(Input { aim, weapon, ..FIRING }, 1).bullets()[0];
        (shot.heading(), shot.speed())
    };
    assert_eq!(heading(Some(Vec2::Y), None), (Vec2::Y, 6.0));
    assert_eq!(heading(None, Some(1)), (Vec2::NEG_X, 14.0));
    assert_eq!(heading(None, Some(9)), (Vec2::NEG_X, 6.0));
}

#[test]
fn a_level_stops_time_until_an_upgrade_is_taken_which_raises_a_param() {
    let mut game = horde("");
    (0..3).for_each(|_| game.drop_item(Item::Gem, vec2(50.0, 0.0)));
    let tick = game.hold(Input::default(), 30).world.arena.tick;
    assert_eq!((game.horde().progression.level, game.horde().progression.offers.len()), (2, 3));
    assert_eq!(game.hold(FIRING, 5).world.arena.tick, tick);
    assert_eq!(game.hold(Input { choice: Some(2), ..FIRING }, 1).bullets().len(), 3);

    game.reload(assets_of("", "").content().clone());
    assert_eq!(game.hold(FIRING, 1).bullets().len(), 6, "an edit keeps what has been earned");
}

#[test]
fn it_is_won_when_the_time_is_up_and_the_boss_is_dead() {
    assert_eq!([599, 600].map(|tick| horde("").at(tick).run.outcome), [Outcome::Running, Outcome::Won]);
    let boss = r#"boss: (name: "B", second: 1, enemy: "beetle", speed: 3, range: 120)"#;
    let mut game = open(&Target::Horde, &assets_of("", boss));
    assert_eq!(game.at(700).run.outcome, Outcome::Running);
    assert_eq!(game.hold(Input { choice: Some(0), ..FIRING }, 400).run.outcome, Outcome::Won);
}

#[test]
fn in_the_shipped_horde_a_still_ship_loses() {
    let still = Input { choice: Some(0), ..FIRING };
    assert_eq!(open(&Target::Horde, &Assets::shipped()).hold(still, 12_000).run.outcome, Outcome::Lost);
}

#[test]
fn an_upgrade_of_nothing_is_an_error() {
    let mut assets = assets_with(FILE, WEAPON);
    let text = Ok(horde_file("", "").replacen(r#""count""#, r#""cont""#, 1));
    assets.update(vec![FileChange::text("assets/horde.ron", text)]);
    assert!(assets.problems().next().unwrap().to_string().ends_with("unknown param `cont`; did you mean `count`?"));
}

#[test]
fn the_ship_aims_at_a_small_enemy_within_280_and_at_a_large_one_anywhere_however_many_there_are() {
    for others in [0, 3000] {
        for (distance, radius, is_target) in [(279.0, 4.0, true), (281.0, 13.9, false), (900.0, 14.0, true)] {
            let mut game = horde("");
            (0..others).for_each(|_| _ = game.add_enemy(0.0, 300.0, 9));
            // On a diagonal, where a square range and a round one differ most.
            let enemy = game.add_enemy(distance * -0.6, distance * 0.8, 9);
            game.world.arena.entities.update(enemy, |enemy| enemy.sprite = enemy.sprite.resized(radius));
            let aim = game.at(1).arena().player.aim;
            assert!(aim.distance(if is_target { vec2(-0.6, 0.8) } else { Vec2::NEG_Y }) < 1e-3, "{distance} {aim}");
        }
    }
}
