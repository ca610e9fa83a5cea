//! Plays a song in a loop, with an echo.

use super::synth::{Patch, Voice};
use crate::recordings::SAMPLE_RATE;
use crate::song::{Instrument, Note, Song};
use std::sync::Arc;

const MAX_VOICES: usize = 48;
const ECHO_STEPS: usize = 3;
const ECHO_GAIN: f32 = 0.3;

fn patch(instrument: Instrument) -> Patch {
    use Instrument::*;
    let sine = |gain, attack, decay, release| Patch { gain, attack, decay, release, ..Patch::SINE };
    match instrument {
        Bell => Patch { ratio: 3.5, fm: 0.22, fm_decay: 0.12, ..sine(0.12, 0.002, 0.3, 0.2) },
        Pluck => Patch { ratio: 2.0, fm: 0.4, fm_decay: 0.05, ..sine(0.085, 0.002, 0.11, 0.05) },
        Lead => Patch { fm: 0.34, fm_decay: 1.2, vibrato: 0.004, ..sine(0.1, 0.012, 1.2, 0.03) },
        Flute => {
            Patch { ratio: 2.0, fm: 0.06, vibrato: 0.005, noise: 0.04, low_pass: 0.8, ..sine(0.12, 0.04, 1.5, 0.05) }
        }
        Pad => Patch { ratio: 1.003, fm: 0.2, ..sine(0.045, 0.35, 3.0, 0.15) },
        Bass => Patch { fm: 0.42, fm_decay: 0.14, ..sine(0.16, 0.004, 0.4, 0.015) },
        Kick => Patch { glide: -17.0, ..sine(0.3, 0.001, 0.04, 0.03) },
        Snare => Patch { glide: -5.0, noise: 0.72, low_pass: 0.35, ..sine(0.2, 0.001, 0.035, 0.03) },
        Hat => Patch { noise: 1.0, low_pass: -0.5, ..sine(0.085, 0.001, 0.014, 0.014) },
        Horn => Patch { fm: 0.55, fm_decay: 0.5, vibrato: 0.002, ..sine(0.095, 0.035, 0.9, 0.04) },
        Organ => Patch { ratio: 3.0, fm: 0.09, ..sine(0.075, 0.008, 6.0, 0.025) },
        Strings => Patch { ratio: 1.005, fm: 0.36, vibrato: 0.006, ..sine(0.07, 0.07, 2.5, 0.06) },
        Tom => Patch { glide: -2.2, noise: 0.12, low_pass: 0.9, ..sine(0.2, 0.001, 0.075, 0.075) },
        Cymbal => Patch { noise: 1.0, low_pass: -0.3, ..sine(0.11, 0.002, 0.22, 0.22) },
    }
}

#[derive(Default)]
pub struct Sequencer {
    song: Option<Arc<Song>>,
    step: usize,
    samples_to_step: usize,
    voices: Vec<Voice>,
    echo: Vec<[f32; 2]>,
    echo_at: usize,
}

impl Sequencer {
    /// Does not restart a song that is already playing.
    pub fn play(&mut self, song: Option<&Arc<Song>>) {
        if self.song.as_ref().map(Arc::as_ptr) != song.map(Arc::as_ptr) {
            (self.song, self.step, self.samples_to_step) = (song.cloned(), 0, SAMPLE_RATE as usize / 4);
            self.voices.iter_mut().for_each(Voice::release);
            self.echo.resize(self.samples_per_step() * ECHO_STEPS, [0.0; 2]);
        }
    }

    fn samples_per_step(&self) -> usize {
        (SAMPLE_RATE as f32 * 15.0 / self.song.as_ref().map_or(120.0, |song| song.tempo)) as usize
    }

    /// `frames` must be silent, because all that is in them is echoed.
    pub fn render(&mut self, frames: &mut [[f32; 2]], random: &mut fastrand::Rng) {
        let (step_samples, rate) = (self.samples_per_step(), SAMPLE_RATE as f32);
        while let Some(song) = self.song.as_ref().filter(|_| self.samples_to_step < frames.len()) {
            let delay = self.samples_to_step as f32 / rate;
            let free_voices = MAX_VOICES - self.voices.len();
            for &Note { instrument, pitch, steps, volume, pan } in song.steps[self.step].iter().take(free_voices) {
                let pitch = pitch - if instrument == Instrument::Kick { 8 } else { 0 };
                let length = (steps * step_samples) as f32 / rate;
                self.voices.push(Voice::new(patch(instrument), pitch as f32, delay, length * 0.94, volume, pan));
            }
            self.step = (self.step + 1) % song.steps.len();
            self.samples_to_step += step_samples;
        }
        self.samples_to_step = self.samples_to_step.saturating_sub(frames.len());
        self.voices.retain_mut(|voice| voice.render(frames, random));

        // The echo swaps left and right. Adding 1e-12 keeps it from decaying into denormals, which are slow.
        for frame in if self.echo.is_empty() { &mut [] } else { frames } {
            self.echo_at = (self.echo_at + 1) % self.echo.len();
            let echo = &mut self.echo[self.echo_at];
            *frame = [frame[0] + echo[1] * ECHO_GAIN, frame[1] + echo[0] * ECHO_GAIN];
            *echo = [frame[0] + 1e-12, frame[1] * 0.7 + 1e-12];
        }
    }
}
