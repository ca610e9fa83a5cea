//! What a world is made with: `Setup`, which decides what happens, and `EngineOptions`, which decide only how fast.

use super::{Digest, StableHash, hash_as};
use fastrand::Rng;

/// The version of the rules: of all that a replay's checksums depend on, but for its files. `docs/replays.md` says how
/// to change them.
pub const RULES: u32 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// `RULES`, or less for an old replay, which must play as it did.
    pub rules: u32,
    pub seed: u64,
    /// The difficulty as patterns see it, from 0 to 1.
    pub rank: f64,
    /// Stands in for every random draw of a pattern.
    pub fixed_random: Option<f64>,
    /// What `health` is to a pattern that no enemy carries.
    pub health: f64,
    pub limits: Limits,
    /// Whether a BulletML pattern that has ended starts again.
    pub repeats_bulletml: bool,
}

hash_as!(Setup; |setup| (setup.seed, setup.rank, setup.fixed_random, setup.repeats_bulletml));

impl Setup {
    pub fn new(seed: u64, rank: f64) -> Setup {
        Setup {
            rules: RULES,
            seed,
            rank,
            fixed_random: None,
            health: 1.0,
            limits: Limits::DEFAULT,
            repeats_bulletml: true,
        }
    }

    /// The random numbers for one purpose, which the draws for no other `key` disturb.
    pub fn random(&self, key: impl StableHash) -> Rng {
        Rng::with_seed(Digest::of((self.seed, key)))
    }
}

/// A pattern that passes one of these is stopped with an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub bullets: usize,
    pub lasers: usize,
    /// Those that patterns have spawned.
    pub enemies: usize,
    /// The ticks of path in all tails and trails.
    pub tail_points: usize,
    /// For each pattern.
    pub scripts: u32,
    /// For all patterns together.
    pub all_scripts: u32,
    /// Steps, bullets and terms of expressions, for one pattern in one tick.
    pub work: u32,
    /// How often, in one tick, the player's shots, blasts and beams may touch an enemy, beyond a few times for each.
    pub touches: usize,
    /// How many times over the squares around the bullets may cover the field.
    pub cover: Option<f32>,
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        bullets: 2_000_000,
        lasers: 1000,
        enemies: 1000,
        tail_points: 500_000,
        scripts: 250_000,
        all_scripts: u32::MAX,
        work: 20_000_000,
        touches: 10_000_000,
        cover: None,
    };
    /// For a whole game that may be a stranger's. Within these, no number of patterns can exhaust the memory.
    pub const GAME: Limits =
        Limits { bullets: 250_000, scripts: 100_000, all_scripts: 100_000, work: 4_000_000, ..Limits::DEFAULT };
    /// For a pattern that nobody has looked at. Within these, no tick or frame can hang the program.
    pub const UNTRUSTED: Limits = Limits {
        bullets: 20_000,
        lasers: 100,
        enemies: 100,
        tail_points: 20_000,
        scripts: 20_000,
        all_scripts: u32::MAX,
        work: 400_000,
        touches: 400_000,
        cover: Some(30.0),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutKind {
    Soa,
    Boxed,
    Pooled,
    Inline,
}

impl LayoutKind {
    pub const ALL: [LayoutKind; 4] = [LayoutKind::Soa, LayoutKind::Boxed, LayoutKind::Pooled, LayoutKind::Inline];

    pub fn name(self) -> &'static str {
        ["soa", "boxed", "pooled", "inline"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Broadphase {
    Grid,
    Brute,
}

impl Broadphase {
    pub fn name(self) -> &'static str {
        ["grid", "brute"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineOptions {
    pub layout: LayoutKind,
    pub simd: bool,
    pub threads: usize,
    pub broadphase: Broadphase,
    /// Bytes added to each entity that only a spawn touches, to show what bloat costs.
    pub pad: usize,
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        EngineOptions { layout: LayoutKind::Soa, simd: true, threads: 1, broadphase: Broadphase::Grid, pad: 0 }
    }
}

/// Below this, waking a thread costs more than it saves.
const MIN_ROWS_PER_THREAD: usize = 64_000;

impl EngineOptions {
    pub fn uses_vectors(&self) -> bool {
        self.simd && self.layout == LayoutKind::Soa
    }

    /// How many threads move a table of this many rows.
    pub fn threads_for(&self, rows: usize) -> usize {
        if self.layout == LayoutKind::Soa { self.threads.min(rows / MIN_ROWS_PER_THREAD).max(1) } else { 1 }
    }
}
