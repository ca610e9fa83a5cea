//! A hash that is the same on every target.

use glam::Vec2;
use std::hash::{Hash, Hasher};

/// Unlike std's hashers, takes every integer as 64 bits, so a derived `Hash` agrees with WebAssembly.
#[derive(Default)]
pub struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }
}

pub fn floats(values: &[f32], state: &mut impl Hasher) {
    values.iter().for_each(|value| state.write_u32(value.to_bits()));
}

pub fn vectors(values: &[Vec2], state: &mut impl Hasher) {
    values.iter().for_each(|value| floats(value.as_ref(), state));
}

/// The generator for one `place` in a run, which no other place's draws disturb.
pub fn generator(seed: u64, place: impl Hash) -> fastrand::Rng {
    let mut digest = Digest::default();
    (seed, place).hash(&mut digest);
    fastrand::Rng::with_seed(digest.finish())
}
