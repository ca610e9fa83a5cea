//! Times `bullets`, `steered` and `enemies` on the game's columns, on hecs and on bevy_ecs, in turns.

mod on_bevy;
mod on_hecs;
mod scene;

// The game has no public API, so its modules are compiled in here. Every contender has its allocator.
#[path = "../../../src/measure/floor.rs"]
mod floor;
#[allow(dead_code)]
#[path = "../../../src/platform/heap.rs"]
mod heap;
#[path = "../../../src/ordered.rs"]
mod ordered;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/pattern/mod.rs"]
mod pattern;
#[allow(dead_code)]
#[path = "../../../src/problem.rs"]
mod problem;
#[allow(dead_code)]
#[path = "../../../src/ron/mod.rs"]
mod ron;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/sim/mod.rs"]
mod sim;
#[allow(dead_code)]
#[path = "../../../src/measure/statistics.rs"]
mod statistics;

use clap::Parser;
use floor::Floor;
use scene::{Bullets, Counts, Enemies, Rules, Scene, Steering};
use sim::{World, layout::BLOCK, ship::Input, store::Table};
use std::time::Instant;

/// As `curtainfire bench` has them.
const WARMUP: u32 = 240;
const TURN: u32 = 20;
const SETTLING_TICKS: u32 = 2;

/// Times the game's stress scenes on its own columns, on hecs and on bevy_ecs, on one thread
#[derive(Parser)]
struct Arguments {
    /// Rounded up to a multiple of 32
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000", value_parser = clap::value_parser!(u32).range(1..=20_000_000))]
    count: Vec<u32>,
    /// How many turns of 20 ticks each contender has
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
}

trait Contender {
    fn tick(&mut self);
    /// `None` for the floor, which plays no game.
    fn counts(&self) -> Option<Counts>;
}

impl Contender for World {
    fn tick(&mut self) {
        World::tick(self, Input::default(), &mut ());
    }

    fn counts(&self) -> Option<Counts> {
        let (tally, tables) = (self.arena().tally, self.arena().entities.tables());
        Some(Counts { spawned: tables.iter().map(Table::spawned).sum(), hits: tally.hits, grazes: tally.grazes })
    }
}

impl Contender for Floor {
    fn tick(&mut self) {
        Floor::tick(self);
    }

    fn counts(&self) -> Option<Counts> {
        None
    }
}

fn race<S: Scene>(count: u32, turns: u32) {
    let rules = || Rules::new::<S>(count);
    let mut contenders: [Box<dyn Contender>; 6] = [
        Box::new(scene::world::<S>(count)),
        Box::new(Floor::new(count as usize)),
        Box::new(on_hecs::Ordinary::<S>::new(rules())),
        Box::new(on_bevy::ordinary::<S>(rules())),
        Box::new(on_hecs::Sliced::<S>::new(rules())),
        Box::new(on_bevy::sliced::<S>(rules())),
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
    let [ours, others @ ..] = times.map(|times| statistics::percentile(&statistics::sorted(times), 0.5));
    let cells = others.map(|time| format!("{time:.3} ({:.2})", time / ours));
    println!("| `{}`, {} | {ours:.3} | {} |", S::STRESS.name(), problem::grouped(count), cells.join(" | "));
}

fn main() {
    let Arguments { count, turns } = Arguments::parse();
    println!("Median milliseconds a tick, and in brackets that time over ours.\n");
    println!("| | Ours | Floor | hecs | bevy_ecs | hecs, slices | bevy_ecs, slices |\n|---|---|---|---|---|---|---|");
    for race in [race::<Bullets>, race::<Steering>, race::<Enemies>] {
        count.iter().for_each(|count| race(count.next_multiple_of(BLOCK as u32), turns));
    }
}
