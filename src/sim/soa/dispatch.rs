//! Runs a kernel with the best instructions that this processor has, on several threads when it is large.

use crate::sim::layout::{BLOCK, Engine};
use multiversion::{multiversion, target::match_target};
use std::sync::Mutex;

/// Below this, waking a thread costs more than it saves.
const FEWEST_ROWS_A_THREAD: usize = 64_000;
const BLOCKS_A_PIECE: usize = 1024;

pub trait Kernel {
    /// Must be `#[inline(always)]`, to be compiled once for each instruction set.
    fn run<const VECTORS: bool>(self);
}

pub trait Divisible: Kernel + Sized + Send {
    fn blocks(&self) -> usize;
    fn split_at(self, block: usize) -> (Self, Self);
}

/// Goes in a kernel's inner loop. Without `VECTORS` it emits no instruction but stops the compiler
/// from vectorising, which it would otherwise do with the baseline instruction set.
#[inline(always)]
pub fn lane_by_lane<const VECTORS: bool>() {
    if !VECTORS {
        std::hint::black_box(());
    }
}

pub fn run_here<K: Kernel>(kernel: K, simd: bool) {
    if simd { vectorised(kernel) } else { kernel.run::<false>() }
}

pub fn run<K: Divisible>(kernel: K, engine: &Engine) {
    let threads = threads_for(kernel.blocks() * BLOCK, engine);
    if threads == 1 {
        return run_here(kernel, engine.simd);
    }
    // A thread may be slow to wake or may share its core, so each takes another piece whenever it is free.
    let rest = Mutex::new(Some(kernel));
    let next = || {
        let mut rest = rest.lock().ok()?;
        let kernel = rest.take()?;
        let blocks = kernel.blocks().min(BLOCKS_A_PIECE);
        let (piece, others) = kernel.split_at(blocks);
        *rest = (others.blocks() > 0).then_some(others);
        Some(piece)
    };
    on_each(threads, &|| std::iter::from_fn(next).for_each(|piece| run_here(piece, engine.simd)));
}

pub fn threads_for(rows: usize, engine: &Engine) -> usize {
    engine.threads.min(rows / FEWEST_ROWS_A_THREAD).max(1)
}

fn on_each(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads > 1 {
        join(|| on_each(threads / 2, work), || on_each(threads - threads / 2, work));
    } else {
        work();
    }
}

#[cfg(not(target_arch = "wasm32"))]
use rayon::join;

#[cfg(target_arch = "wasm32")]
fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn vectorised<K: Kernel>(kernel: K) {
    kernel.run::<true>();
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn vector_bits() -> u32 {
    match_target! {
        "x86_64+avx512f+avx512vl+avx512bw+avx512dq" => 512,
        "x86_64+avx2" => 256,
        _ => 128,
    }
}

/// The vector instructions that kernels use here.
pub fn instruction_set() -> &'static str {
    match vector_bits() {
        512 => "AVX-512",
        256 => "AVX2",
        _ => BASELINE,
    }
}

const BASELINE: &str = if cfg!(target_feature = "sse2") {
    "SSE2"
} else if cfg!(target_feature = "neon") {
    "NEON"
} else if cfg!(target_feature = "simd128") {
    "SIMD128"
} else {
    "scalar"
};
