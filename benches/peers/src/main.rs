//! Times `bullets`, `steered` and `enemies` on the game's columns, on hecs and on bevy_ecs, in turns.

mod components;
mod contender;
mod in_place;
mod kernel;
mod on_bevy;
mod on_hecs;
mod ours;
mod rules;
mod scene;

// The library's API has no stress scene and no single loop, so the game's modules are compiled in here.
// Every contender has its allocator.
#[path = "../../../src/measure/floor.rs"]
mod floor;
#[allow(dead_code)]
#[path = "../../../src/platform/heap.rs"]
mod heap;

#[path = "../../../src/accents.rs"]
mod accents;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/engine/mod.rs"]
mod engine;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/game/mod.rs"]
mod game;
#[allow(dead_code)]
#[path = "../../../src/problem.rs"]
mod problem;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/ron/mod.rs"]
mod ron;
#[allow(dead_code)]
#[path = "../../../src/measure/statistics.rs"]
mod statistics;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/trees.rs"]
mod trees;
#[allow(unused)]
#[path = "../../../src/words/mod.rs"]
mod words;

use clap::Parser;
use contender::{Contender, Counts};
use floor::Floor;
use rules::Rules;
use scene::{Bullets, Enemies, Scene, Steered};
use std::{process::ExitCode, time::Instant};

#[global_allocator]
static ALLOCATOR: heap::CountingAllocator = heap::CountingAllocator;

/// As `curtainfire bench` has them.
const WARMUP: u32 = 240;
const TURN: u32 = 20;
const SETTLING_TICKS: u32 = 2;

/// Times the game's stress scenes on its own columns, on hecs and on bevy_ecs, on one thread
#[derive(Parser)]
struct Arguments {
    /// How many entities each scene has
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000", value_parser = clap::value_parser!(u32).range(1..=20_000_000))]
    count: Vec<u32>,
    /// How many turns of 20 ticks each contender has
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
}

fn compare<S: Scene>(count: u32, turns: u32) {
    let rules = || Rules::new::<S>(count);
    let mut contenders: [Box<dyn Contender>; 6] = [
        Box::new(Floor::new(count as usize)),
        Box::new(ours::game(S::STRESS, count)),
        Box::new(on_hecs::Ordinary::<S>::new(rules())),
        Box::new(on_bevy::Ordinary::new::<S>(rules())),
        Box::new(on_hecs::Best::<S>::new(rules())),
        Box::new(on_bevy::Best::<S>::new(rules())),
    ];
    contenders.iter_mut().for_each(|contender| (0..WARMUP).for_each(|_| contender.tick()));

    let mut times = [const { Vec::new() }; 6];
    for _ in 0..turns {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            (0..SETTLING_TICKS).for_each(|_| contender.tick());
            for _ in 0..TURN {
                let start = Instant::now();
                contender.tick();
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
    }

    let counts: Vec<Counts> = contenders.iter().filter_map(|contender| contender.counts()).collect();
    assert!(counts.iter().all(|other| *other == counts[0]), "the contenders played different games: {counts:?}");
    let [floor, ours, peers @ ..] = times.map(|times| statistics::percentile(&statistics::sorted(times), 0.5));
    let (scene, count) = (S::STRESS.name(), problem::grouped(count));
    let cells = peers.map(|time| format!("{} ({:.2})", figure(time), time / ours)).join(" | ");
    let lead = peers.into_iter().fold(f64::MAX, f64::min) / ours;
    println!("| `{scene}`, {count} | {} | {} | {cells} | **{lead:.2}** |", figure(floor), figure(ours));
}

/// To about three significant figures.
fn figure(milliseconds: f64) -> String {
    let decimals = if milliseconds < 1.0 { 3 } else { 1 + usize::from(milliseconds < 10.0) };
    format!("{milliseconds:.decimals$}")
}

fn main() -> ExitCode {
    heap::use_huge_pages_for_all();
    let Arguments { count, turns } = Arguments::parse();
    let is_built_narrower = engine::instruction_set().starts_with("AVX") && !cfg!(target_feature = "avx2");
    if is_built_narrower {
        eprintln!("peers: the libraries' queries would have narrower vectors than ours; use benches/peers/run");
        return ExitCode::FAILURE;
    }
    println!("Median milliseconds a tick with {}, and in brackets that time over ours.\n", engine::instruction_set());
    println!(
        "| | Floor | Ours | hecs, ordinary | bevy_ecs, ordinary | hecs, best | bevy_ecs, best | Our speed over the best |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for compare in [compare::<Bullets>, compare::<Steered>, compare::<Enemies>] {
        count.iter().for_each(|&count| compare(count, turns));
    }
    ExitCode::SUCCESS
}
