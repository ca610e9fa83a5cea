//! `sim`: a game played by the autopilot, as JSON.

use super::{Failure, arguments::Shared, refuse_faults, sound_target};
use crate::sim::{World, arena::Outcome, autopilot::Autopilot, scenes::Target, ship::Input, store::Kind};
use nanoserde::SerJson;
use std::io::Write;

/// For a scene with no end, when `--ticks` is not given.
const USUAL_TICKS: u32 = 600;

#[derive(SerJson)]
struct Summary {
    hash: String,
    ticks: u32,
    bullets: usize,
    enemies: usize,
    peak_enemies: u64,
    kills: u64,
    hits: u64,
    grazes: u64,
    score: u64,
    outcome: String,
}

pub fn simulate(name: &str, still: bool, shared: &Shared, out: &mut dyn Write) -> Result<(), Failure> {
    let (target, library) = sound_target(name, shared)?;
    let ticks = shared.ticks.unwrap_or(if matches!(target, Target::Stage(_)) { u32::MAX } else { USUAL_TICKS });
    let mut world = World::new(&target, shared.setup(), library.content().clone(), shared.engines()[0]);
    let mut autopilot = Autopilot::default();
    refuse_faults(&world)?;
    while world.arena().tick < ticks && world.arena().outcome == Outcome::Running {
        let input = if still { Input { fire: true, ..Input::default() } } else { autopilot.decide(world.arena()) };
        world.tick(input, &mut ());
        refuse_faults(&world)?;
    }

    let arena = world.arena();
    let enemies = arena.entities.count(Kind::Enemy);
    let summary = Summary {
        hash: format!("{:016x}", world.hash()),
        ticks: arena.tick,
        bullets: arena.entities.bullets(),
        enemies,
        peak_enemies: arena.tally.peak_enemies.max(enemies as u64),
        kills: arena.tally.kills,
        hits: arena.tally.hits,
        grazes: arena.tally.grazes,
        score: arena.tally.score,
        outcome: match arena.outcome {
            Outcome::Running => "running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
        .to_owned(),
    };
    Ok(writeln!(out, "{}", summary.serialize_json())?)
}
