//! `sim`: a game played by the autopilot, as JSON.

use super::{Failure, arguments::SharedArgs, fail_on_problems, load_valid_target};
use crate::engine::{Kind, Limits};
use crate::game::scenes::{HALF_VIEW, HeldWeapon, Target};
use crate::game::{Autopilot, DialogueInput, Game, Input, Outcome, PilotStyle};
use crate::platform;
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
        let (arena, run) = (game.arena(), game.run());
        let end = run.content.horde().ticks;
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

pub fn simulate(name: &str, still: bool, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let (target, assets) = load_valid_target(name, shared)?;
    let ticks = shared.ticks.unwrap_or(if target.is_a_game() { u32::MAX } else { DEFAULT_TICKS });
    let setup =
        shared.setup(if platform::is_from_share_link(name) { Limits::UNTRUSTED } else { assets.limits_for(&target) });
    let mut game = Game::new(&target, setup, assets.content().clone(), shared.engines()[0]);
    let (mut autopilot, mut last_minute) = (Autopilot::new(shared.pilot()), None);
    fail_on_problems(game.errors())?;
    let standing = Input { fire: true, dialogue: Some(DialogueInput::Skip), ..Input::default() };
    let takes_continues = shared.style == PilotStyle::Newcomer && !still;
    let goes_on = |game: &Game| match game.run().outcome {
        Outcome::Running => true,
        Outcome::Lost => takes_continues && game.status().stage.is_some_and(|stage| stage.continues_left > 0),
        Outcome::Won => shared.endless && !still && game.status().horde.is_some_and(|horde| horde.can_go_on()),
    };
    while game.arena().tick < ticks && goes_on(&game) {
        game.tick(if still { autopilot.with_card(standing, &game) } else { autopilot.decide(&game) }, &mut ());
        if target == Target::Horde {
            HordeCounts::keep_minimum(&mut last_minute, &game);
        }
        fail_on_problems(game.errors())?;
    }

    let (arena, run) = (game.arena(), game.run());
    let enemies = arena.entities.count(Kind::Enemy);
    let weapon = |&HeldWeapon { index, level, is_evolved, damage }| {
        let name = run.content.pattern(&run.content.horde().weapons[index].pattern).name.clone();
        WeaponSummary { name, level, evolved: is_evolved, damage }
    };
    let summary = Summary {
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
    };
    Ok(writeln!(out, "{}", summary.serialize_json())?)
}
