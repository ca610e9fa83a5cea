//! `dodge`: whether a way through a pattern or an attack can be found, as JSON.

use super::arguments::{DodgeArgs, SharedArgs};
use super::replay::{failure_of, limits_to_record, save_automatic};
use super::{Failure, load_valid_target};
use crate::engine::share_out;
use crate::game::{Game, scenes::Target};
use crate::platform;
use crate::problem::grouped;
use crate::replay::{Recorder, Start};
use crate::solver::{self, Job, Rating, Route, Trap};
use nanoserde::SerJson;
use std::io::Write;

/// An hour.
const MAX_TICKS: u32 = 216_000;

#[derive(SerJson)]
struct Report {
    dodged: bool,
    ticks: u32,
    margin: f64,
    changes: usize,
    trap: Option<TrapReport>,
    /// These two come with `--reaction`.
    rating: Option<f64>,
    mistakes: Option<u32>,
    safe_spots: Vec<[f64; 2]>,
    all_spots_tried: bool,
}

#[derive(SerJson)]
struct TrapReport {
    tick: u32,
    x: f64,
    y: f64,
    lines: Vec<String>,
}

fn in_hundredths(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}

fn trap_report(Trap { tick, place, origins }: &Trap) -> TrapReport {
    let lines = origins.iter().map(ToString::to_string).collect();
    TrapReport { tick: *tick, x: in_hundredths(place.x), y: in_hundredths(place.y), lines }
}

fn with_progress<T>(job: Job<T>) -> Result<T, String> {
    let (bar, mut shown) = (platform::Progress::start(), 0.0);
    job.finish(|progress| {
        if std::mem::replace(&mut shown, progress) != progress {
            bar.show(progress.into(), "searching");
        }
    })
}

fn find_route(first: Game, ticks: u32, reaction: Option<u32>) -> Result<(Route, Option<Rating>), String> {
    match reaction {
        Some(reaction) => with_progress(solver::react(first, ticks, reaction)).map(|(route, it)| (route, Some(it))),
        None => with_progress(solver::solve(first, ticks)).map(|route| (route, None)),
    }
}

pub fn dodge(options: &DodgeArgs, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let (name, engine) = (&options.target, shared.engines()[0]);
    let unfit = |what: &str| {
        Failure::Input(format!(
            "curtainfire: {name} is {what}; dodge takes a pattern that attacks, or one attack as in stage2:4"
        ))
    };
    if super::is_replay(name) {
        return Err(unfit("a replay"));
    }
    let (target, assets) = load_valid_target(name, shared)?;
    match &target {
        Target::Pattern(path) if assets.content().pattern(path).is_weapon => return Err(unfit("a weapon")),
        Target::Pattern(_) | Target::Attack(..) => {}
        _ => return Err(unfit("a whole scene")),
    }
    let ticks = shared.ticks.unwrap_or(solver::default_ticks(&target, assets.content()));
    if shared.ticks > Some(MAX_TICKS) {
        return Err(Failure::Usage(format!("error: dodge takes --ticks of at most {}", grouped(MAX_TICKS))));
    }
    let setup = shared.setup(limits_to_record(options.record.as_deref(), &target, assets.limits_for(&target))?);
    let mut first = Game::new(&target, setup, assets.content().clone(), engine);
    options.health.into_iter().for_each(|health| first.try_out(health));

    let (mut found, mut safe) = (Err(String::new()), Err(String::new()));
    let (for_route, for_spots) = (first.clone(), first.clone());
    let (route_slot, spots_slot) = (&mut found, &mut safe);
    let jobs: [Box<dyn FnOnce() + Send>; 2] = [
        Box::new(move || *route_slot = find_route(for_route, ticks, options.reaction)),
        Box::new(move || *spots_slot = solver::safe_spots(for_spots, ticks).finish(|_| {})),
    ];
    share_out(engine.threads.min(2), jobs.into_iter(), |job| job());
    let failure = |cause| failure_of(name, cause);
    let ((route, rating), safe) = (found.map_err(failure)?, safe.map_err(failure)?);

    if let Some(path) = &options.record {
        let replay = Recorder::replay_of(Start::of(&target, Default::default(), &first), &first, route.inputs.clone());
        save_automatic(path, replay, &assets)?;
    }
    let report = Report {
        dodged: route.trap.is_none(),
        ticks: route.ticks(),
        margin: in_hundredths(route.margin()),
        changes: route.changes(),
        trap: route.trap.as_ref().map(trap_report),
        rating: rating.map(|rating| in_hundredths(rating.value)),
        mistakes: rating.map(|rating| rating.mistakes),
        safe_spots: safe.spots.iter().map(|spot| spot.to_array().map(in_hundredths)).collect(),
        all_spots_tried: safe.is_complete,
    };
    Ok(writeln!(out, "{}", report.serialize_json())?)
}
