//! The sound effect for each event and menu action.

use super::synth::{Patch, Voice};
use super::{cue::Cue, sampler::Sampler};
use crate::engine::{EventKind, pattern::SOUNDS};
use crate::game::RunEvent;
use crate::recordings::{Frame, SAMPLE_RATE, Sounds};
use std::sync::Arc;

/// In seconds, for a recorded effect that states none and replaces none.
const DEFAULT_COOLDOWN: f32 = 0.05;

const SINE: Patch = Patch::SINE;
const CHIME: Patch = Patch { gain: 0.13, decay: 0.12, release: 0.12, ratio: 2.0, fm: 0.16, fm_decay: 0.1, ..SINE };
const HORN: Patch = Patch { attack: 0.15, ratio: 0.5, fm: 0.7, ..blip(0.2, 0.16, 0.25) };
const SWELL: Patch = Patch { attack: 0.5, noise: 0.4, low_pass: 0.7, ..blip(0.4, 0.22, 1.6) };

const fn blip(gain: f32, decay: f32, glide: f32) -> Patch {
    Patch { gain, decay, release: decay, glide, fm: 0.15, ..SINE }
}

const fn boom(gain: f32, decay: f32, low_pass: f32) -> Patch {
    Patch { gain, decay, release: decay, glide: -0.35 / decay, noise: 0.7, low_pass, ..SINE }
}

/// A patch, the pitches that it plays in turn, the seconds between them, and the cue's cooldown in seconds.
type Effect = (Patch, &'static [u8], f32, f32);

/// In the order of `SOUNDS`.
const NAMED: [Effect; SOUNDS.len()] = [
    // chime: a bright fifth, with the overtones of a metal bar.
    (Patch { gain: 0.1, ratio: 3.5, fm: 0.12, ..CHIME }, &[88, 95], 0.045, 0.12),
    // bell: a strike, and the hum an octave under it.
    (Patch { ratio: 1.4, fm: 0.45, fm_decay: 0.35, ..blip(0.11, 0.38, 0.0) }, &[69, 57], 0.0, 0.4),
    // tick: a clock's escapement.
    (Patch { ratio: 2.7, fm: 0.3, noise: 0.25, low_pass: -0.3, ..blip(0.26, 0.006, 0.0) }, &[91], 0.0, 0.05),
    // zap: a buzz that dives.
    (Patch { ratio: 0.25, fm: 1.6, ..blip(0.16, 0.04, -15.0) }, &[100], 0.0, 0.08),
    // charge: two voices that climb for as long as a laser's shortest warning, and are cut off.
    (
        Patch { attack: 0.75, decay: 9.0, ratio: 0.5, fm: 0.5, vibrato: 0.015, ..blip(0.085, 0.025, 2.4) },
        &[52, 59],
        0.0,
        0.7,
    ),
    // freeze: splinters of ice, falling.
    (
        Patch { ratio: 1.73, fm: 0.25, noise: 0.3, low_pass: -0.2, ..blip(0.075, 0.07, -0.15) },
        &[108, 103, 106, 99, 101, 96],
        0.035,
        0.35,
    ),
    // whoosh: air alone.
    (Patch { attack: 0.35, decay: 9.0, noise: 1.0, low_pass: 0.93, ..blip(0.15, 0.12, 0.0) }, &[60], 0.0, 0.2),
    // boom: a blow, and its rumble.
    (Patch { noise: 0.35, ..boom(0.24, 0.17, 0.993) }, &[45, 38], 0.03, 0.25),
];

impl Cue {
    fn effect(self) -> Option<Effect> {
        use {EventKind::*, RunEvent::*};
        Some(match self {
            Cue::Named(index) => *NAMED.get(usize::from(index))?,
            Cue::MenuMove => (blip(0.07, 0.015, 0.0), &[81], 0.0, 0.03),
            Cue::MenuChoose => (Patch { decay: 0.04, release: 0.04, ..CHIME }, &[81, 88], 0.05, 0.05),
            Cue::World(kind) => match kind {
                PlayerFired => (blip(0.022, 0.012, -14.0), &[86], 0.0, 0.06),
                Fired => (Patch { noise: 0.35, low_pass: 0.6, ..blip(0.06, 0.022, -9.0) }, &[74], 0.0, 0.09),
                LaserLit => (Patch { ratio: 0.51, fm: 1.4, ..blip(0.12, 0.13, -1.5) }, &[67], 0.0, 0.2),
                Grazed => (Patch { noise: 0.6, low_pass: -0.4, ..blip(0.09, 0.014, 10.0) }, &[98], 0.0, 0.05),
                EnemyHit => (boom(0.035, 0.01, 0.7), &[57], 0.0, 0.06),
                EnemyDied => (boom(0.14, 0.045, 0.85), &[55], 0.0, 0.08),
                Exploded => (boom(0.12, 0.06, 0.94), &[45], 0.0, 0.14),
                BulletCancelled => (blip(0.03, 0.04, 4.0), &[91], 0.0, 0.09),
                Collected => (blip(0.04, 0.016, 0.0), &[93], 0.0, 0.055),
                Appeared | Sounded | Shook => return None,
                PlayerHit => (Patch { ratio: 1.41, fm: 0.5, ..blip(0.3, 0.07, -9.0) }, &[93], 0.0, 0.25),
            },
            Cue::Run(kind) => match kind {
                ShipLost => (boom(0.42, 0.22, 0.95), &[50], 0.0, 0.3),
                Bombed => (Patch { attack: 0.12, glide: 0.8, ..boom(0.36, 0.4, 0.97) }, &[36], 0.0, 0.3),
                PoweredUp => (CHIME, &[69, 73, 76, 81], 0.055, 0.3),
                LifeGained => (CHIME, &[76, 81, 85, 88, 85, 93], 0.08, 0.3),
                // Hands, clapping.
                Applauded => (Patch { noise: 1.0, low_pass: 0.45, ..blip(0.085, 0.011, 0.0) }, &[60; 13], 0.043, 0.5),
                BossEntered => (HORN, &[50, 50, 50], 0.65, 1.0),
                AttackAnnounced => (SWELL, &[57], 0.0, 0.5),
                Countdown => (Patch { ratio: 2.7, fm: 0.2, ..blip(0.2, 0.03, 0.0) }, &[76, 71], 0.16, 0.5),
                BonusWon => {
                    (Patch { gain: 0.09, decay: 0.45, release: 0.45, ..CHIME }, &[57, 64, 69, 73, 76], 0.02, 0.3)
                }
                StageCleared => (Patch { decay: 0.25, release: 0.25, ..CHIME }, &[69, 76, 81, 80, 81, 88], 0.14, 0.5),
                AttackEnded => (boom(0.3, 0.14, 0.92), &[52], 0.0, 0.3),
                EventBegan => (HORN, &[57, 62], 0.18, 1.0),
                Evolved => (Patch { decay: 0.4, release: 0.4, ..CHIME }, &[57, 64, 69, 73, 76, 81, 85, 88], 0.06, 0.5),
                BossDied => (boom(0.3, 0.25, 0.96), &[55, 52, 47, 38], 0.4, 0.5),
            },
        })
    }
}

/// Plays each cue no more often than its cooldown allows. Many events in one tick make it up to 50% louder.
pub struct EffectPlayer {
    /// The game's own, which take the place of those with their names.
    pub sounds: Arc<Sounds>,
    recorded_gain: f32,
    sampler: Sampler,
    voices: Vec<Voice>,
    /// The cues that may not sound again yet, and for how many seconds.
    cooldowns: Vec<(Cue, f32)>,
}

impl EffectPlayer {
    pub fn new(recorded_gain: f32) -> EffectPlayer {
        let (sounds, sampler) = Default::default();
        EffectPlayer { sounds, recorded_gain, sampler, voices: Vec::new(), cooldowns: Vec::new() }
    }

    pub fn start(&mut self, cue: Cue, count: usize, pan: f32, random: &mut fastrand::Rng) {
        if self.cooldowns.iter().any(|&(other, _)| other == cue) {
            return;
        }
        let volume = 1.0 + 0.1 * count.max(1).ilog2().min(5) as f32;
        if let Some(recorded) = cue.name(&self.sounds).and_then(|name| self.sounds.effects.get(name)) {
            let replaced = cue.effect().map(|(.., cooldown)| cooldown);
            self.cooldowns.push((cue, recorded.cooldown.or(replaced).unwrap_or(DEFAULT_COOLDOWN)));
            return self.sampler.start(cue, recorded, volume * self.recorded_gain, pan, random);
        }
        let Some((patch, pitches, spacing, cooldown)) = cue.effect() else { return };
        self.cooldowns.push((cue, cooldown));
        // A sound that repeats quickly tires the ear less if it is never quite the same.
        let detune = if pitches.len() == 1 { random.f32() * 1.6 - 0.8 } else { 0.0 };
        for (index, &pitch) in pitches.iter().enumerate() {
            // A note is held only while it swells.
            let (pitch, delay) = (f32::from(pitch) + detune, index as f32 * spacing);
            self.voices.push(Voice::new(patch, pitch, delay, patch.attack, volume, pan));
        }
    }

    /// Adds the effects to `frames`.
    pub fn render(&mut self, frames: &mut [Frame], random: &mut fastrand::Rng) {
        self.voices.retain_mut(|voice| voice.render(frames, random));
        self.sampler.render(frames);
        let seconds = frames.len() as f32 / SAMPLE_RATE as f32;
        self.cooldowns.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.cooldowns.retain(|&(_, left)| left > 0.0);
    }
}
