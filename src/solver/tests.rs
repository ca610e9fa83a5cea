//! Patterns whose answers are known by construction, and a sample of the shipped attacks.
//!
//! The ship starts at 0,168, has a hit circle of 2, flies 4.5 a tick, and keeps within 182 of the middle to either side.

use super::*;
use crate::assets::{Assets, FileChange};
use crate::engine::{EngineOptions, LayoutKind, Setup};
use crate::game::{Difficulty, Game, scenes::Target};

fn open(target: &Target, difficulty: Difficulty, assets: &Assets) -> Game {
    Game::new(target, Setup::new(1, difficulty.rank()), assets.content().clone(), EngineOptions::default())
}

/// It has one kind of bullet, `b`.
fn pattern(bullet: &str, steps: &str) -> Game {
    let (mut assets, text) = (Assets::shipped(), format!("(bullets: {{\"b\": (size: 6, {bullet})}},\nrun: [{steps}])"));
    assets.update(vec![FileChange::text("a.ron", Ok(text))]);
    assert_eq!(Vec::from_iter(assets.problems().map(ToString::to_string)), [""; 0]);
    open(&Target::Pattern("a.ron".to_owned()), Difficulty::Normal, &assets)
}

/// How near the middle of a `b` may come to the ship's.
fn reach() -> f32 {
    let mut game = pattern("", r#"Fire(bullet: "b")"#);
    game.tick(Default::default(), &mut ());
    hazards::Hazards::of(game.arena()).unwrap().moving[0].reach
}

/// A row of bullets right across the field, which starts at the height `y`. Its gap is round `x`, and has that much room to either side.
fn wall(y: f32, gap: Option<(f32, f32)>) -> String {
    let (x, half) = gap.map_or((0.0, 0.0), |(x, room)| (x, room + reach()));
    let side = |way: f32| {
        let from = format!(r#"("{x} + {way} * ({half} + i * 4)", {y})"#);
        format!(r#"Every(times: 100, run: [Fire(bullet: "b", from: {from})])"#)
    };
    format!("{}, {}", side(-1.0), side(1.0))
}

/// Whatever it says, the route is played again here, with nothing of the solver's.
fn checked(route: Route, first: &Game, ticks: u32) -> Route {
    let mut game = first.clone();
    for &input in &route.inputs {
        assert!(!input.fire && !input.bomb && input.steer == input.steer.round() && game.run().tally.hits == 0);
        game.tick(input, &mut ());
    }
    assert_eq!(route.trap.as_ref().map(|trap| trap.tick), (game.run().tally.hits > 0).then_some(game.arena().tick));
    assert_eq!(route.ticks(), route.trap.as_ref().map_or(ticks, |trap| trap.tick - 1));
    route
}

fn solved(game: &Game, ticks: u32) -> Route {
    checked(solve(game.clone(), ticks).finish(|_| {}).unwrap(), game, ticks)
}

fn reacted(game: &Game, ticks: u32, reaction: u32) -> (Route, Rating) {
    let (route, rating) = react(game.clone(), ticks, reaction).finish(|_| {}).unwrap();
    (checked(route, game, ticks), rating)
}

#[test]
fn with_nothing_to_dodge_it_presses_nothing() {
    let route = solved(&pattern("", r#"Fire(bullet: "b", from: (60, 0))"#), 300);
    assert_eq!((route.margin(), route.changes(), route.path[300]), (16.0, 0, route.path[0]));
}

#[test]
fn it_takes_the_middle_of_a_gap_however_narrow_with_few_changes() {
    for (x, room) in [(-131.3, 30.0), (77.7, 9.0), (150.2, 3.0), (-41.1, 0.6)] {
        let route = solved(&pattern("speed: 3", &wall(-200.0, Some((x, room)))), 170);
        let widest = f32::min(room, MAX_MARGIN);
        assert!(
            (widest * 0.9 - 0.5..=widest + 0.01).contains(&route.margin()) && route.trap.is_none(),
            "{room}: {}",
            route.margin()
        );
        assert!(route.changes() <= 10, "{room}: {}", route.changes());
    }
}

#[test]
fn a_wall_with_no_gap_traps_it_at_the_far_edge_and_its_lines_are_named() {
    let route = solved(&pattern("speed: 4", &wall(-200.0, None)), 150);
    let (margin, trap) = (route.margin(), route.trap.unwrap());
    // The wall gets to a ship at the very bottom on this tick.
    let latest = ((214.0 + 200.0 - reach()) / 4.0).ceil() as u32;
    assert!(
        (latest - 2..=latest + 1).contains(&trap.tick) && trap.place.y > 205.0 && margin == 0.0,
        "{} at {}",
        trap.tick,
        trap.place
    );
    assert!(trap.origins.iter().all(|origin| origin.to_string().starts_with("a.ron:2:")) && !trap.origins.is_empty());
}

#[test]
fn it_starts_early_for_a_gap_that_is_far_away_if_there_is_time() {
    // These cross the field in 11 ticks. From the first gap to the second is 320 pixels, or 71 ticks.
    let walls = |wait: u32| {
        let [first, second] = [-170.0, 170.0].map(|x| wall(-230.0, Some((x, 10.0))));
        pattern("speed: 40", &format!("Wait(150), {first}, Wait({wait}), {second}"))
    };
    assert!(solved(&walls(76), 260).trap.is_none());
    assert!(solved(&walls(55), 260).trap.is_some_and(|trap| trap.tick > 205));
    // One who cannot know what is coming cannot be there in time.
    assert!(reacted(&walls(76), 260, 0).0.trap.is_some());
}

#[test]
fn it_takes_the_side_of_a_divide_on_which_the_way_out_comes_much_later() {
    let divide = r#"Laser(angle: 0, from: (20, -260), length: 600, width: 30, warning: 45, life: 900)"#;
    let route =
        solved(&pattern("speed: 6", &format!("{divide}, Wait(600), {}", wall(-230.0, Some((120.0, 12.0))))), 700);
    assert!(route.trap.is_none() && route.path[50].x > 20.0);
}

#[test]
fn it_leads_an_aimed_stream_and_shakes_off_what_homes_sweeps_or_pounces() {
    let pounce = r#"speed: 2.5, run: [WaitUntil("distance < 70"), Change(speed: 6, aim: true)]"#;
    let cases = [
        ("speed: 7", r#"Every(ticks: 1, run: [Fire(bullet: "b", aim: true)])"#),
        ("speed: 2.2, homing: 2, life: 260", r#"Every(ticks: 20, run: [Fire(bullet: "b", shape: [Ring(2)])])"#),
        ("speed: 3, tail: 40, homing: 0.7", r#"Every(ticks: 25, run: [Fire(bullet: "b", aim: true)])"#),
        ("", r#"Every(ticks: 50, run: [Laser(aim: true, length: 600, width: 20, warning: 45, life: 60, turn: 0.2)])"#),
        (pounce, r#"Every(ticks: 30, run: [Fire(bullet: "b", aim: true)])"#),
    ];
    for (bullet, steps) in cases {
        let game = pattern(bullet, steps);
        let route = solved(&game, 500);
        assert!(route.trap.is_none() && route.margin() > 2.0, "{bullet}: {} in {}", route.margin(), route.ticks());
    }
}

#[test]
fn a_slow_pilot_is_hit_by_what_a_quick_one_dodges_and_rates_it_harder() {
    // It takes 24 ticks to reach the ship.
    let game = pattern("speed: 12", r#"Every(ticks: 64, run: [Fire(bullet: "b", aim: true)])"#);
    let [(quick, easy), (slow, hard)] = [4, 40].map(|reaction| reacted(&game, 300, reaction));
    assert!(quick.trap.is_none() && slow.trap.is_some() && easy.mistakes == 0 && hard.mistakes >= 3);
    assert!(easy.value < 1.0 && hard.value > 5.0, "{} {}", easy.value, hard.value);
}

#[test]
fn one_hit_in_a_quiet_half_minute_rates_above_a_busy_one_that_is_cleared() {
    let mut quiet = vec![hazards::FAR; 1800];
    quiet[900] = 0.0;
    assert!(Rating::of(&quiet).value > Rating::of(&[22.0; 1800]).value);
}

#[test]
fn the_only_safe_spots_are_under_the_gap_in_a_wall_that_keeps_coming() {
    let walls = |gap| pattern("speed: 8", &format!("Every(ticks: 40, run: [{}])", wall(-240.0, gap)));
    let [one, several] = [1, 3].map(|threads| {
        let mut game = walls(Some((101.0, 5.0)));
        game.set_options(EngineOptions { threads, ..EngineOptions::default() });
        safe_spots(game, 200).finish(|_| {}).unwrap().spots
    });
    assert!(one.len() == 8 && one == several && one.iter().all(|spot| (spot.x - 101.0).abs() < 5.0), "{one:?}");
    for game in [walls(None), pattern("speed: 30", r#"Fire(bullet: "b", aim: true)"#)] {
        let found = safe_spots(game, 200).finish(|_| {}).unwrap();
        assert!(found.spots.is_empty() && found.is_complete, "{:?}", found.spots);
    }
}

#[test]
fn its_route_is_the_same_on_any_layout_and_however_its_work_is_cut_up() {
    let game = open(&Target::Pattern("patterns/gallery/rose.ron".to_owned()), Difficulty::Hard, &Assets::shipped());
    let mut boxed = game.clone();
    boxed.set_options(EngineOptions { layout: LayoutKind::Boxed, ..EngineOptions::default() });
    let (mut job, mut pieces) = (solve(boxed, 300), 0);
    let route = std::iter::repeat_with(|| job.work_while(|_| false)).inspect(|_| pieces += 1).flatten().next();
    assert!(route.unwrap().unwrap().inputs == solved(&game, 300).inputs && pieces > 3000);
}

#[test]
fn a_pattern_that_is_stopped_or_too_large_gives_an_error_and_no_route() {
    let failure = |bullet, steps| solve(pattern(bullet, steps), 100).finish(|_| {}).err().unwrap();
    assert!(failure("", r#"Wait(9), Fire(bullet: "b", angle: "0 / 0")"#).starts_with("a.ron:2:"));
    assert!(
        failure("speed: 0", r#"Every(ticks: 1, run: [Fire(bullet: "b", shape: [Ring(9000)])])"#).contains("30,000")
    );
}

/// `benches/dodge` runs them all, whole.
#[test]
fn the_start_of_one_attack_of_each_stage_is_dodged_and_is_harder_on_lunatic() {
    let assets = Assets::shipped();
    for (index, (scene, _)) in assets.content().story().into_iter().enumerate() {
        let [easy, lunatic] = [Difficulty::Easy, Difficulty::Lunatic]
            .map(|it| open(&Target::Attack(scene.to_owned(), index), it, &assets));
        assert!(solved(&lunatic, 420).trap.is_none(), "{scene}");
        let [easy, lunatic] = [easy, lunatic].map(|game| reacted(&game, 420, RATING_REACTION).1.value);
        assert!(easy < lunatic, "{scene}: {easy} {lunatic}");
    }
}
