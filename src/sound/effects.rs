//! What each happening sounds like.

use super::synth::{Patch, Voice};
use crate::sim::event::Happening;

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    World(Happening),
    MenuMove,
    MenuChoose,
}

/// One patch, played at each of some pitches in turn.
struct Phrase {
    patch: Patch,
    pitches: &'static [u8],
    /// Seconds.
    spacing: f32,
}

const SINE: Patch = Patch::SINE;
const CHIME: Patch = Patch { gain: 0.13, fade: 0.12, release: 0.12, ratio: 2.0, bend: 0.16, bend_fade: 0.1, ..SINE };

const fn blip(gain: f32, fade: f32, glide: f32) -> Patch {
    Patch { gain, fade, release: fade, glide, bend: 0.15, ..SINE }
}

const fn boom(gain: f32, fade: f32, dullness: f32) -> Patch {
    Patch { gain, fade, release: fade, glide: -0.35 / fade, noise: 0.7, dullness, ..SINE }
}

impl Cue {
    /// With the fewest seconds between two of it.
    fn phrase(self) -> (Phrase, f32) {
        use Happening::*;
        let (patch, pitches, spacing, rest): (Patch, &[u8], f32, f32) = match self {
            Cue::MenuMove => (blip(0.07, 0.015, 0.0), &[81], 0.0, 0.03),
            Cue::MenuChoose => (Patch { fade: 0.04, release: 0.04, ..CHIME }, &[81, 88], 0.05, 0.05),
            Cue::World(what) => match what {
                ShipFired => (blip(0.022, 0.012, -14.0), &[86], 0.0, 0.06),
                Fired => (Patch { noise: 0.35, dullness: 0.6, ..blip(0.06, 0.022, -9.0) }, &[74], 0.0, 0.09),
                LaserLit => (Patch { ratio: 0.51, bend: 1.4, ..blip(0.12, 0.13, -1.5) }, &[67], 0.0, 0.2),
                Grazed => (Patch { noise: 0.6, dullness: -0.4, ..blip(0.09, 0.014, 10.0) }, &[98], 0.0, 0.05),
                EnemyHit => (boom(0.035, 0.01, 0.7), &[57], 0.0, 0.06),
                EnemyDied => (boom(0.14, 0.045, 0.85), &[55], 0.0, 0.08),
                Exploded => (boom(0.12, 0.06, 0.94), &[45], 0.0, 0.14),
                BulletCancelled => (blip(0.03, 0.04, 4.0), &[91], 0.0, 0.09),
                Collected => (blip(0.04, 0.016, 0.0), &[93], 0.0, 0.055),
                ShipHit => (Patch { ratio: 1.41, bend: 0.5, ..blip(0.3, 0.07, -9.0) }, &[93], 0.0, 0.25),
                ShipLost => (boom(0.42, 0.22, 0.95), &[50], 0.0, 0.3),
                Bombed => (Patch { attack: 0.12, glide: 0.8, ..boom(0.36, 0.4, 0.97) }, &[36], 0.0, 0.3),
                PoweredUp => (CHIME, &[69, 73, 76, 81], 0.055, 0.3),
                LifeGained => (CHIME, &[76, 81, 85, 88, 85, 93], 0.08, 0.3),
                BossEntered => {
                    (Patch { attack: 0.15, ratio: 0.5, bend: 0.7, ..blip(0.2, 0.16, 0.25) }, &[50, 50, 50], 0.65, 1.0)
                }
                AttackAnnounced => {
                    (Patch { attack: 0.5, noise: 0.4, dullness: 0.7, ..blip(0.4, 0.22, 1.6) }, &[57], 0.0, 0.5)
                }
                BonusWon => (CHIME, &[81, 85, 88, 93, 97], 0.07, 0.3),
                StageCleared => (Patch { fade: 0.25, release: 0.25, ..CHIME }, &[69, 76, 81, 80, 81, 88], 0.14, 0.5),
                AttackEnded => (boom(0.3, 0.14, 0.92), &[52], 0.0, 0.3),
                BossDied => (boom(0.3, 0.25, 0.96), &[52, 47, 40], 0.22, 0.5),
            },
        };
        (Phrase { patch, pitches, spacing }, rest)
    }
}

/// However often something happens, it is heard a few times a second, and at most half as loud again.
#[derive(Default)]
pub struct Effects {
    pub voices: Vec<Voice>,
    /// The cues that may not sound again yet, and for how many seconds.
    resting: Vec<(Cue, f32)>,
}

impl Effects {
    pub fn start(&mut self, cue: Cue, count: usize, pan: f32, random: &mut fastrand::Rng) {
        if self.resting.iter().any(|&(other, _)| other == cue) {
            return;
        }
        let (Phrase { patch, pitches, spacing }, rest) = cue.phrase();
        self.resting.push((cue, rest));
        // A sound that repeats quickly tires the ear less if it is never quite the same.
        let detune = if pitches.len() == 1 { random.f32() * 1.6 - 0.8 } else { 0.0 };
        let volume = 1.0 + 0.1 * count.max(1).ilog2().min(5) as f32;
        for (index, &pitch) in pitches.iter().enumerate() {
            self.voices.push(Voice::new(patch, f32::from(pitch) + detune, index as f32 * spacing, 0.0, volume, pan));
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.resting.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.resting.retain(|&(_, left)| left > 0.0);
    }
}
