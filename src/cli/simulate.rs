//! `sim`: a game played by the autopilot or from a replay, as JSON.

use super::arguments::{SharedArgs, SimArgs};
use super::replay::{failure_of, is_replay, limits_to_record, read_replay, save_automatic};
use super::{Failure, fail_on_problems, load_valid_target};
use crate::engine::{Kind, Limits};
use crate::game::scenes::{HALF_VIEW, HeldWeapon};
use crate::game::{Autopilot, DialogueInput, Game, Input, Outcome, PilotStyle};
use crate::platform;
use crate::replay::{Recorder, Start};
use nanoserde::SerJson;
use std::io::Write;

/// For a scene with no end, when `--ticks` is not given.
const DEFAULT_TICKS: u32 = 600;

#[derive(SerJson)]
struct Summary {
    hash: String,
    ticks: u32,
    bullets: usize,
    enemies: usize,
    peak_enemies: u64,
    /// The fewest enemies alive, enemies within a 16:9 view, and pickups, in the last minute of the horde.
    last_minute: Option<HordeCounts>,
    level: Option<u32>,
    weapons: Option<Vec<WeaponSummary>>,
    kills: u64,
    hits: u64,
    grazes: u64,
    /// Attacks cleared with no hit and no bomb.
    bonuses: u64,
    continues: u32,
    /// The percentage of the limelight's time that the ship spent in it.
    in_limelight: Option<u64>,
    power: u32,
    score: u64,
    outcome: String,
}

#[derive(SerJson)]
struct WeaponSummary {
    /// Before any evolution.
    name: String,
    level: u32,
    evolved: bool,
    damage: u64,
}

#[derive(Clone, Copy, SerJson)]
struct HordeCounts {
    alive: usize,
    on_screen: usize,
    pickups: usize,
}

impl HordeCounts {
    /// Counts on every tenth tick of the horde's last minute, and keeps the lowest of each count.
    fn keep_minimum(least: &mut Option<HordeCounts>, game: &Game) {
        let (arena, Some(status)) = (game.arena(), game.status().horde) else { return };
        let end = status.horde.ticks;
        if (end.saturating_sub(3600)..=end).contains(&arena.tick) && arena.tick.is_multiple_of(10) {
            let (alive, mut on_screen) = (arena.entities.count(Kind::Enemy), 0);
            for table in arena.entities.of_kind(Kind::Enemy) {
                table.for_each(|_, body, _| {
                    on_screen += usize::from((body.position - arena.bounds.centre).abs().cmple(HALF_VIEW).all())
                });
            }
            let pickups = arena.entities.count(Kind::Pickup);
            let least = least.get_or_insert(HordeCounts { alive, on_screen, pickups });
            least.alive = least.alive.min(alive);
            least.on_screen = least.on_screen.min(on_screen);
            least.pickups = least.pickups.min(pickups);
        }
    }
}

pub fn simulate(options: &SimArgs, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let mut last_minute = None;
    let after_tick = |game: &Game| HordeCounts::keep_minimum(&mut last_minute, game);
    let game = match is_replay(&options.target) {
        true => play_replay(options, shared, after_tick)?,
        false => play_by_autopilot(options, shared, after_tick)?,
    };
    Ok(writeln!(out, "{}", summary(&game, last_minute).serialize_json())?)
}

fn play_replay(options: &SimArgs, shared: &SharedArgs, mut after_tick: impl FnMut(&Game)) -> Result<Game, Failure> {
    let replay = read_replay(&options.target, shared, options.record.as_deref())?;
    let failure = |cause| failure_of(&options.target, cause);
    let mut game = replay.first_game(shared.engines()[0]).map_err(failure)?;
    for step in 0..replay.steps() {
        if shared.ticks.is_some_and(|last| game.arena().tick >= last) {
            break;
        }
        replay.play_step(&mut game, step).map_err(failure)?;
        after_tick(&game);
    }
    Ok(game)
}

fn play_by_autopilot(
    &SimArgs { target: ref name, still, ref record }: &SimArgs,
    shared: &SharedArgs,
    mut after_tick: impl FnMut(&Game),
) -> Result<Game, Failure> {
    let (target, assets) = load_valid_target(name, shared)?;
    let ticks = shared.ticks.unwrap_or(if target.is_a_game() { u32::MAX } else { DEFAULT_TICKS });
    let limits = if platform::is_from_share_link(name) { Limits::UNTRUSTED } else { assets.limits_for(&target) };
    let setup = shared.setup(limits_to_record(record.as_deref(), &target, limits)?);
    let mut game = Game::new(&target, setup, assets.content().clone(), shared.engines()[0]);
    let mut autopilot = Autopilot::new(shared.pilot());
    let mut recorder = record.as_ref().map(|_| Recorder::begin(Start::of(&target, Default::default(), &game), &game));
    fail_on_problems(game.errors())?;
    let standing = Input { fire: true, dialogue: Some(DialogueInput::Skip), ..Input::default() };
    let takes_continues = shared.style == PilotStyle::Newcomer && !still;
    let goes_on = |game: &Game| match game.run().outcome {
        Outcome::Running => true,
        Outcome::Lost => takes_continues && game.status().stage.is_some_and(|stage| stage.continues_left > 0),
        Outcome::Won => shared.endless && !still && game.status().horde.is_some_and(|horde| horde.can_go_on()),
    };
    while game.arena().tick < ticks && goes_on(&game) {
        let input = if still { autopilot.with_card(standing, &game) } else { autopilot.decide(&game) };
        game.tick(input, &mut ());
        after_tick(&game);
        fail_on_problems(game.errors())?;
        if recorder.as_ref().is_some_and(Recorder::is_full) {
            return Err(Failure::Input("curtainfire: the run passes the six hours that a replay can hold".to_owned()));
        }
        recorder.iter_mut().for_each(|recorder| recorder.add(input, &game));
    }
    if let Some((path, mut recorder)) = record.as_ref().zip(recorder) {
        recorder.add_checksum(&game);
        save_automatic(path, recorder.replay, &assets)?;
    }
    Ok(game)
}

fn summary(game: &Game, last_minute: Option<HordeCounts>) -> Summary {
    let (arena, run) = (game.arena(), game.run());
    let enemies = arena.entities.count(Kind::Enemy);
    let weapon = |&HeldWeapon { index, level, is_evolved, damage }| {
        let name = run.content.pattern(&run.content.horde().weapons[index].pattern).name.clone();
        WeaponSummary { name, level, evolved: is_evolved, damage }
    };
    Summary {
        hash: format!("{:016x}", game.hash()),
        ticks: arena.tick,
        bullets: arena.entities.bullets(),
        enemies,
        peak_enemies: run.tally.peak_enemies.max(enemies as u64),
        last_minute,
        level: game.status().horde.map(|horde| horde.progression.level),
        weapons: game.status().horde.map(|horde| horde.progression.build.weapons.iter().map(weapon).collect()),
        kills: run.tally.kills,
        hits: run.tally.hits,
        grazes: run.tally.grazes,
        bonuses: run.tally.bonuses,
        continues: run.tally.continues,
        in_limelight: run.tally.percent_in_light(&Default::default()),
        power: run.power_level(),
        score: run.tally.score,
        outcome: match run.outcome {
            Outcome::Running => "running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
        .to_owned(),
    }
}
