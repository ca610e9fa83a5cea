//! Runs a kernel with the best instructions that this processor has, on several threads when it is large.

use crate::sim::layout::{BLOCK, Engine};
use multiversion::{multiversion, target::match_target};

/// Below this, waking a thread costs more than it saves.
const FEWEST_ROWS_A_THREAD: usize = 64_000;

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
    share(kernel, threads, engine.simd);
}

pub fn threads_for(rows: usize, engine: &Engine) -> usize {
    engine.threads.min(rows / FEWEST_ROWS_A_THREAD).max(1)
}

fn share<K: Divisible>(kernel: K, threads: usize, simd: bool) {
    if threads > 1 {
        let block = kernel.blocks() * (threads / 2) / threads;
        let (low, high) = kernel.split_at(block);
        join(|| share(low, threads / 2, simd), || share(high, threads - threads / 2, simd));
    } else {
        run_here(kernel, simd);
    }
}

#[cfg(not(target_arch = "wasm32"))]
use rayon::join;

#[cfg(target_arch = "wasm32")]
fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

#[multiversion(targets("x86_64+avx2"))]
fn vectorised<K: Kernel>(kernel: K) {
    kernel.run::<true>();
}

#[multiversion(targets("x86_64+avx2"))]
fn has_avx2() -> bool {
    match_target! {
        "x86_64+avx2" => true,
        _ => false,
    }
}

/// The vector instructions that kernels use here.
pub fn instruction_set() -> &'static str {
    if has_avx2() { "AVX2" } else { BASELINE }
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
