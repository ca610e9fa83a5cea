//! Times one scene on several engines, taking turns, so that a machine's changing speed favours none.

use super::floor::Floor;
use super::statistics::{ci95, mean, percentile, sorted};
use super::{Stopwatch, SystemTimes, timed};
use crate::engine::{Broadphase, EngineOptions, Setup, Table};
use crate::game::content::Content;
use crate::game::scenes::{MILLION, Stress, Target};
use crate::game::{Autopilot, Game, Input, PilotPlan};
use crate::platform::heap;
use crate::problem::FileProblem;
use std::iter::{once, repeat_n};
use std::sync::Arc;

/// The ticks that one engine is timed for before the next has its turn.
const TICKS_PER_TURN: u32 = 20;
/// Untimed ticks at the start of a turn, which refill the caches after the other engines have run.
const SETTLING_TICKS: usize = 2;

#[derive(Clone)]
pub struct BenchmarkPlan {
    /// Every target runs on every engine.
    pub targets: Vec<Target>,
    pub setup: Setup,
    pub content: Arc<Content>,
    pub engines: Vec<EngineOptions>,
    /// Each repeat builds new games, from its own seed.
    pub repeats: u32,
    pub warmup: u32,
    pub ticks: u32,
    pub floor: bool,
    /// Whether the ship bombs on the first timed tick of each repeat.
    pub bomb: bool,
    pub pilot: PilotPlan,
}

impl BenchmarkPlan {
    /// Long enough to fill the field, or for churn to replace most entities and so scatter their memory.
    pub fn default_warmup(target: &Target) -> u32 {
        match target {
            Target::Stress(Stress::Spinners, _) => 600,
            Target::Pattern(path) if path == MILLION => 1200,
            // Times the horde's last minute.
            Target::Horde => 9 * 3600,
            _ => 240,
        }
    }
}

/// The measurements of one target on one engine.
#[derive(Clone, Default)]
pub struct Measurement {
    /// An index into the plan's targets.
    pub target: usize,
    pub engine: EngineOptions,
    /// The milliseconds of each tick, by repeat.
    pub repeats: Vec<Vec<f64>>,
    /// This field and those below are sums over all timed ticks.
    pub laps: SystemTimes,
    pub live: f64,
    pub spawned: f64,
    pub heap_bytes: f64,
    pub allocations: f64,
}

impl Measurement {
    pub fn times(&self) -> Vec<f64> {
        sorted(self.repeats.concat())
    }

    pub fn mean_ms(&self) -> f64 {
        mean(&self.times())
    }

    /// Half the width of the 95% confidence interval for `mean_ms`, from the repeats that have begun.
    pub fn ci95_ms(&self) -> f64 {
        ci95(&self.repeats.iter().filter(|times| !times.is_empty()).map(|times| mean(times)).collect::<Vec<_>>())
    }
}

struct TimedGame {
    game: Game,
    autopilot: Option<Autopilot>,
    heap_bytes: isize,
}

impl TimedGame {
    fn new(plan: &BenchmarkPlan, repeat: u32, measurement: &Measurement) -> TimedGame {
        let (target, engine) = (&plan.targets[measurement.target], measurement.engine);
        let before = heap::usage().bytes;
        let setup = Setup { seed: plan.setup.seed.wrapping_add(repeat.into()), ..plan.setup };
        // The grid warms up sooner than brute force does, and leaves the same game.
        let engine = EngineOptions { broadphase: Broadphase::Grid, ..engine };
        let game = Game::new(target, setup, plan.content.clone(), engine);
        let autopilot = (!matches!(target, Target::Stress(..))).then(|| Autopilot::new(plan.pilot.clone()));
        TimedGame { game, autopilot, heap_bytes: heap::usage().bytes - before }
    }

    /// Gives the tick's times and allocations, without the autopilot's.
    fn tick(&mut self, bomb: bool) -> (Stopwatch<'static>, u64) {
        let input = self.autopilot.as_mut().map_or(Input::default(), |autopilot| autopilot.decide(&self.game));
        let before = heap::usage();
        let mut stopwatch = Stopwatch::start(None);
        self.game.tick(Input { bomb: input.bomb || bomb, ..input }, &mut stopwatch);
        self.heap_bytes += heap::usage().bytes - before.bytes;
        (stopwatch, heap::usage().allocations - before.allocations)
    }

    fn spawned(&self) -> u64 {
        self.game.arena().entities.tables().iter().map(Table::spawned).sum()
    }

    fn timed_tick(&mut self, measurement: &mut Measurement, bomb: bool) {
        let spawned = self.spawned();
        let (stopwatch, allocations) = self.tick(bomb && measurement.repeats.last().is_some_and(Vec::is_empty));
        measurement.repeats.last_mut().expect("a repeat has begun").push(stopwatch.total());
        measurement.laps.iter_mut().zip(stopwatch.laps).for_each(|(total, lap)| *total += lap);
        measurement.live += self.game.arena().entities.total() as f64;
        measurement.spawned += (self.spawned() - spawned) as f64;
        measurement.heap_bytes += self.heap_bytes as f64;
        measurement.allocations += allocations as f64;
    }
}

/// One step of a benchmark, which takes about a tick.
#[derive(Clone, Copy)]
enum Task {
    Build { repeat: u32 },
    Untimed,
    SetEngine,
    Timed,
    Floor { is_timed: bool },
}

/// Runs a little at each `step`, so that a window can draw in between.
pub struct Benchmark {
    plan: BenchmarkPlan,
    /// Each task comes with an index into `measurements`.
    tasks: Box<dyn Iterator<Item = (usize, Task)>>,
    done: f64,
    games: Vec<TimedGame>,
    floor: Option<Floor>,
    floor_times: Vec<f64>,
    pub measurements: Vec<Measurement>,
    /// As `heap::huge_page_share`, when the last repeat ended.
    pub huge_page_share: Option<f64>,
}

fn tasks(plan: &BenchmarkPlan) -> impl Iterator<Item = (usize, Task)> + use<> {
    let &BenchmarkPlan { warmup, ticks, floor, .. } = plan;
    let games = plan.engines.len() * plan.targets.len();
    let settling = if games > 1 || floor { SETTLING_TICKS } else { 0 };
    let turn = move |start: u32| {
        let length = TICKS_PER_TURN.min(ticks - start) as usize;
        let own = move |game| repeat_n((game, Task::Untimed), settling).chain(repeat_n((game, Task::Timed), length));
        let floor_ticks = 0..if floor { settling + length } else { 0 };
        (0..games).flat_map(own).chain(floor_ticks.map(move |tick| (0, Task::Floor { is_timed: tick >= settling })))
    };
    (0..plan.repeats).flat_map(move |repeat| {
        let warm_up = once(Task::Build { repeat }).chain(repeat_n(Task::Untimed, warmup as usize));
        let prepare = move |game| warm_up.clone().chain([Task::SetEngine]).map(move |task| (game, task));
        (0..games).flat_map(prepare).chain((0..ticks).step_by(TICKS_PER_TURN as usize).flat_map(turn))
    })
}

impl Benchmark {
    pub fn new(plan: BenchmarkPlan) -> Benchmark {
        let measurements =
            |target| plan.engines.iter().map(move |&engine| Measurement { target, engine, ..Measurement::default() });
        Benchmark {
            tasks: Box::new(tasks(&plan)),
            done: 0.0,
            games: Vec::new(),
            floor: None,
            huge_page_share: None,
            floor_times: Vec::new(),
            measurements: (0..plan.targets.len()).flat_map(measurements).collect(),
            plan,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let BenchmarkPlan { repeats, warmup, ticks, .. } = self.plan;
        let ticks_each = f64::from(repeats) * (f64::from(warmup) + f64::from(ticks));
        (self.done / (ticks_each * self.measurements.len() as f64)).min(1.0)
    }

    /// The median milliseconds of the streaming floor, if the plan asked for it.
    pub fn floor_ms(&self) -> Option<f64> {
        self.plan.floor.then(|| percentile(&sorted(self.floor_times.clone()), 0.5))
    }

    /// Runs about one tick. Gives whether there is more to do.
    pub fn step(&mut self) -> Result<bool, FileProblem> {
        let Some((index, next)) = self.tasks.next() else {
            self.huge_page_share = heap::huge_page_share();
            self.games.clear();
            return Ok(false);
        };
        let engine = self.measurements[index].engine;
        match next {
            Task::Build { repeat } => {
                self.games.truncate(index);
                self.games.push(TimedGame::new(&self.plan, repeat, &self.measurements[index]));
                self.measurements[index].repeats.push(Vec::new());
            }
            Task::Untimed => {
                self.done += if self.games[index].game.arena().tick < self.plan.warmup { 1.0 } else { 0.0 };
                self.games[index].tick(false);
            }
            Task::SetEngine => self.games[index].game.set_options(engine),
            Task::Timed => {
                self.done += 1.0;
                self.games[index].timed_tick(&mut self.measurements[index], self.plan.bomb);
            }
            Task::Floor { is_timed } => {
                let rows = match self.plan.targets[0] {
                    Target::Stress(scene, settings) if scene != Stress::Spinners => settings.count as usize,
                    Target::Horde => 1_000_000,
                    _ => self.games[0].game.arena().entities.total(),
                };
                let floor = self.floor.get_or_insert_with(|| Floor::new(rows));
                self.floor_times.extend(Some(timed(|| floor.tick())).filter(|_| is_timed));
            }
        }
        self.games[index].game.errors().next().map_or(Ok(true), |error| Err(error.clone()))
    }
}
