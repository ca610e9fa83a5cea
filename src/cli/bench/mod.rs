//! `bench`: sweeps counts and engines, or searches for the count that fits a budget.

mod plot;
mod report;

use super::arguments::{BenchArgs, SharedArgs};
use super::flag_values::MAX_ENTITIES;
use super::memory::{check_memory, largest_count_in_memory};
use super::{Failure, fail_on_problems, find_target, open_assets, output};
use crate::game::scenes::{Stress, Target};
use crate::measure::{Benchmark, BenchmarkPlan, Measurement};
use crate::platform::{self, Progress};
use crate::problem::grouped;
use report::Row;
use std::io::Write;

const DEFAULT_TICKS: u32 = 100;
/// A search ends when the smallest count that is too slow is within this factor of the largest that fits.
const SEARCH_TOLERANCE: f64 = 1.04;

pub fn bench(options: &BenchArgs, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    output::SVG.check(options.svg.as_deref())?;
    let is_stress = |name: &str| Stress::ALL.iter().any(|scene| scene.name() == name);
    let names: Vec<&str> =
        if options.scene.split(',').all(is_stress) { options.scene.split(',').collect() } else { vec![&options.scene] };
    platform::heap::use_huge_pages_for_all();
    let mut assets = open_assets(shared)?;
    let targets: Vec<_> = names.iter().map(|name| find_target(name, shared, &mut assets)).collect::<Result<_, _>>()?;
    targets.iter().try_for_each(|target| fail_on_problems(assets.problems_for(target)))?;
    let limits = assets.limits_for(&targets[0]);
    let plan = BenchmarkPlan {
        warmup: options.warmup.or(targets.iter().map(BenchmarkPlan::default_warmup).max()).unwrap_or(0),
        targets,
        setup: shared.setup(limits),
        content: assets.content().clone(),
        engines: shared.engines(),
        repeats: options.repeats,
        ticks: shared.ticks.unwrap_or(DEFAULT_TICKS).max(1),
        floor: options.floor,
        bomb: options.bomb,
        pilot: shared.pilot(),
    };
    // A search holds one world at a time, and keeps itself within the limit.
    if options.budget.is_none() {
        let largest = shared.counts().into_iter().max().map_or(plan.clone(), |count| with_count(&plan, count));
        check_memory(&largest.targets, &largest.engines)?;
    }
    let runner = Runner { names, progress: Progress::start() };
    let rows = match (&plan.targets[..], options.budget) {
        ([Target::Stress(scene, settings)], Some(budget)) => runner.search(&plan, *scene, settings.count, budget),
        (_, Some(_)) => Err(Failure::Usage("--budget needs one stress scene, whose count it can change".to_owned())),
        ([Target::Stress(..), ..], None) if shared.counts().len() > 1 => runner.sweep(&plan, &shared.counts()),
        _ => runner.run(plan, |fraction| fraction),
    }?;
    drop(runner);
    let text = match options {
        BenchArgs { json: true, .. } => report::json(&rows),
        BenchArgs { csv: true, .. } => report::csv(&rows),
        _ => report::table(&rows),
    };
    // The figures go out first, so that a path that cannot be written does not lose them.
    writeln!(out, "{text}")?;
    out.flush()?;
    let Some(path) = options.svg.as_ref().filter(|_| !platform::IS_PAGE) else { return Ok(()) };
    platform::write_file(path, |mut file| file.write_all(plot::svg(&rows).as_bytes()))
        .map_err(|error| Failure::cannot_write(path, error))
}

fn with_count(plan: &BenchmarkPlan, count: u32) -> BenchmarkPlan {
    let mut plan = plan.clone();
    for target in &mut plan.targets {
        if let Target::Stress(_, settings) = target {
            settings.count = count;
        }
    }
    plan
}

struct Runner<'a> {
    /// The names of the plan's targets.
    names: Vec<&'a str>,
    progress: Progress,
}

impl Runner<'_> {
    /// `overall` turns this benchmark's progress into that of the whole command.
    fn run(&self, plan: BenchmarkPlan, overall: impl Fn(f64) -> f64) -> Result<Vec<Row>, Failure> {
        let count_of = |target: &Target| if let Target::Stress(_, settings) = target { settings.count } else { 1 };
        let counts: Vec<u32> = plan.targets.iter().map(count_of).collect();
        let label = format!("{} × {}", self.names.join(", "), grouped(counts[0]));
        let (mut benchmark, mut shown) = (Benchmark::new(plan), -1.0);
        while benchmark.step().map_err(|error| Failure::Input(error.to_string()))? {
            if benchmark.progress() >= shown + 0.01 {
                shown = benchmark.progress();
                self.progress.show(overall(shown), &label);
            }
        }
        let row = |measurement: &Measurement| {
            Row::new(self.names[measurement.target], counts[measurement.target], measurement, &benchmark)
        };
        Ok(benchmark.measurements.iter().map(row).collect())
    }

    fn sweep(&self, plan: &BenchmarkPlan, counts: &[u32]) -> Result<Vec<Row>, Failure> {
        let (mut rows, mut done) = (Vec::new(), 0.0);
        let total: f64 = counts.iter().copied().map(f64::from).sum();
        for &count in counts {
            rows.extend(self.run(with_count(plan, count), |fraction| (done + fraction * f64::from(count)) / total)?);
            done += f64::from(count);
        }
        Ok(rows)
    }

    /// For each engine, measures the largest count that fits `budget`.
    fn search(&self, plan: &BenchmarkPlan, scene: Stress, first: u32, budget: f64) -> Result<Vec<Row>, Failure> {
        let mut rows = Vec::new();
        for (index, &engine) in plan.engines.iter().enumerate() {
            let max = scene.largest_count().min(MAX_ENTITIES).min(largest_count_in_memory(scene, engine));
            let overall = |fraction| (index as f64 + fraction) / plan.engines.len() as f64;
            let plan = BenchmarkPlan { engines: vec![engine], ..plan.clone() };
            let trial = BenchmarkPlan { repeats: 1, ticks: plan.ticks.min(60), floor: false, ..plan.clone() };
            let count = largest_fitting(first.min(max), max, budget, |count| {
                Ok(self.run(with_count(&trial, count), |_| overall(0.0))?[0].tick_ms.mean)
            })?;
            let too_slow = || Failure::Input(format!("curtainfire: not even a count of 1 fits {budget} ms"));
            let found = self.run(with_count(&plan, count.ok_or_else(too_slow)?), overall)?;
            rows.extend(found.into_iter().map(|row| Row { budget_ms: Some(budget), ..row }));
        }
        Ok(rows)
    }
}

/// The largest count up to `max` whose `cost` is within `budget`.
fn largest_fitting(
    first: u32,
    max: u32,
    budget: f64,
    mut cost: impl FnMut(u32) -> Result<f64, Failure>,
) -> Result<Option<u32>, Failure> {
    let (mut fits, mut too_many, mut count) = (0, max + 1, first);
    loop {
        let time = cost(count)?;
        if time <= budget {
            fits = count
        } else {
            too_many = count
        }
        if too_many - fits <= 1 || (too_many <= max && f64::from(too_many) <= f64::from(fits) * SEARCH_TOLERANCE) {
            return Ok((fits > 0).then_some(fits));
        }
        // Until two trials bracket the answer, assumes that time is proportional to count and overshoots a little.
        let guess = match (fits, too_many > max) {
            (0, _) => f64::from(count) * (budget / time).max(0.1) * 0.85,
            (_, true) => f64::from(count) * (budget / time).min(4.0) * 1.15,
            _ => (f64::from(fits) * f64::from(too_many)).sqrt(),
        };
        count = (guess as u32).clamp(fits + 1, too_many - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(budget: f64, cost: fn(f64) -> f64) -> (Option<u32>, u32) {
        let mut trials = 0;
        let found = largest_fitting(10_000, MAX_ENTITIES, budget, |count| {
            trials += 1;
            Ok(cost(count.into()))
        });
        (found.ok().flatten(), trials)
    }

    #[test]
    fn the_search_finds_the_count_that_fits_in_few_trials() {
        type Cost = fn(f64) -> f64;
        let costs: [(Cost, f64); 4] =
            [(|n| n * 1e-5, 1e6), (|n| n * n * 1e-8, 31_622.8), (|n| 9.0 + n * 1e-5, 1e5), (|n| n * 0.1, 100.0)];
        for (cost, exact) in costs {
            let (found, trials) = search(10.0, cost);
            assert!((exact / SEARCH_TOLERANCE..=exact).contains(&found.unwrap().into()), "{found:?} for {exact}");
            assert!(trials <= 16, "{trials} trials for {exact}");
        }
    }

    #[test]
    fn the_search_ends_when_everything_or_nothing_fits() {
        assert_eq!(search(10.0, |_| 1.0).0, Some(MAX_ENTITIES));
        assert_eq!(search(10.0, |_| 11.0).0, None);
    }
}
