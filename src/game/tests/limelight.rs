//! The limelight, applause, and a stage's hints.

use super::*;
use crate::engine::Listener;
use crate::game::PilotPlan;
use crate::game::{PilotStyle, RunEvent, lives::hit_ship};

const STAGE: &str = r#"(
    name: "X",
    limelight: "left",
    paths: { "left": [(0, -100, 0), (10, -100, 0)], "right": [(0, 100, 0), (10, 100, 0)] },
    acts: [
        Waves(ticks: 3000, squads: [], hints: [(10, "One"), (100, "Two")]),
        Boss(name: "B", enemy: "owl", attacks: [(name: "A", pattern: "test.ron", ticks: 300, bonus: 1000, limelight: "right")]),
    ],
)"#;

fn stage() -> Game {
    let mut assets = assets_with(FILE, "(run: [])");
    save(&mut assets, "assets/stages/x.ron", STAGE);
    open(&Target::Stage("x".to_owned()), &assets)
}

/// With the ship in the light.
fn lit() -> Game {
    let mut game = stage();
    *game.at(200).ship_position() = vec2(-100.0, 0.0);
    game.at(201);
    game
}

impl Game {
    /// Gives the multiplier.
    fn graze(&mut self, times: u32) -> u32 {
        (0..times).for_each(|_| self.run.grazed());
        self.run.limelight.multiplier()
    }
}

#[test]
fn each_level_of_applause_takes_more_than_the_last_and_multiplies_the_score() {
    let mut game = lit();
    assert_eq!([3, 1, 7, 1, 1000].map(|times| game.graze(times)), [1, 2, 2, 3, 8]);
    assert!(game.at(202).run.events.iter().any(|event| event.kind == RunEvent::Applauded));
    let before = game.run.tally.score;
    game.graze(1);
    assert_eq!(game.run.tally.score - before, 50 * 8);
}

#[test]
fn in_the_dark_nothing_is_applauded_and_after_a_while_applause_fades() {
    let mut game = lit();
    game.graze(1000);
    *game.ship_position() = vec2(-39.0, 0.0);
    assert_eq!([290, 400, 420, 1300].map(|tick| game.at(tick).graze(100)), [8, 8, 7, 1]);
}

#[test]
fn a_bomb_halves_applause_and_a_lost_life_ends_it() {
    let mut game = lit();
    game.graze(1000);
    assert_eq!(game.clone().hold(Input { bomb: true, ..Input::default() }, 1).graze(0), 4);
    hit_ship(1.0, &mut game.run, &mut game.world.arena);
    assert_eq!(game.hold(Input::default(), 13).graze(0), 1);
}

#[test]
fn applause_waits_through_a_bosss_entrance_and_multiplies_its_bonus() {
    let mut game = lit();
    game.at(2999).graze(1000);
    *game.ship_position() = vec2(100.0, 0.0);
    assert!(!game.at(3240).run.limelight.is_on);
    assert!(game.at(3400).run.limelight.has_ship, "the attack has a path of its own");
    assert_eq!(game.at(3560).run.tally.last_bonus, 8000);
}

#[test]
fn a_stage_with_no_limelight_has_no_applause() {
    let mut game = open(
        &Target::Stage("x".to_owned()),
        &assets_with("assets/stages/x.ron", r#"(name: "X", acts: [Waves(ticks: 99, squads: [])])"#),
    );
    *game.ship_position() = Vec2::ZERO;
    assert_eq!((game.at(50).graze(100), game.run.tally.percent_in_light(&Default::default())), (1, None));
}

#[test]
fn a_hint_is_shown_for_a_while_or_until_the_next() {
    let mut game = stage();
    let shown =
        [9, 10, 100, 429, 430].map(|tick| game.at(tick).status().stage.unwrap().hint.map(|(text, _)| text.to_owned()));
    assert_eq!(shown.each_ref().map(Option::as_deref), [None, Some("One"), Some("Two"), Some("Two"), None]);
}

#[test]
fn a_bold_pilot_scores_several_times_what_a_timid_one_does() {
    let [timid, bold] = [PilotStyle::Timid, PilotStyle::Bold].map(|style| {
        let mut game = game_of("stage1");
        game.fly_with(&mut Autopilot::new(PilotPlan { style, ..PilotPlan::default() }), 16_000).run.tally.score
    });
    assert!(bold > timid * 3, "{bold} and {timid}");
}
