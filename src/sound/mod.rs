//! Mixes the music and the sounds of the game's events, synthesised or recorded. It knows nothing of any device.

mod cue;
mod effects;
#[cfg(test)]
mod recorded_tests;
mod sampler;
mod sequencer;
#[cfg(test)]
mod song_tests;
mod synth;
mod track_player;

pub use crate::recordings::SAMPLE_RATE;
pub use cue::{Cue, built_in_names};

use crate::engine::{Arena, Event, EventKind};
use crate::{assets::Music, game::Game, recordings::Sounds};
use effects::EffectPlayer;
use sequencer::Sequencer;
use std::sync::Arc;
use track_player::TrackPlayer;

/// The limiter holds every sample within this.
const CEILING: f32 = 0.89;
/// The fraction of the way back to full volume that the limiter moves with each sample.
const LIMITER_RELEASE: f32 = 1e-4;
/// For the music and the effects. The effects are louder, because they carry information.
const BUS_GAINS: [f32; 2] = [0.6, 1.2];
/// A recording comes out at this share of its amplitude, on either bus. Most are made to reach full scale, and music
/// and an effect must fit together.
const RECORDED_GAIN: f32 = 0.4;
const CHUNK: usize = 128;

pub struct Mixer {
    sequencer: Sequencer,
    tracks: TrackPlayer,
    effects: EffectPlayer,
    /// For the music and the effects, from 0 to 1. The gain is the square, which sounds even.
    pub volumes: [f32; 2],
    limiter_gain: f32,
    random: fastrand::Rng,
}

impl Mixer {
    pub fn new(volumes: [f32; 2]) -> Mixer {
        let (sequencer, tracks) = Default::default();
        let effects = EffectPlayer::new(RECORDED_GAIN / BUS_GAINS[1]);
        Mixer { sequencer, tracks, effects, volumes, limiter_gain: 1.0, random: fastrand::Rng::with_seed(1) }
    }

    /// Effects that have started play on to their ends.
    pub fn use_sounds(&mut self, sounds: &Arc<Sounds>) {
        self.effects.sounds.clone_from(sounds);
    }

    /// Does not restart music that is already playing.
    pub fn play(&mut self, music: Option<Music>) {
        self.sequencer.play(if let Some(Music::Song(song)) = music { Some(song) } else { None });
        self.tracks.play(if let Some(Music::Recorded(track)) = music { Some(track) } else { None });
    }

    pub fn cue(&mut self, cue: Cue) {
        self.effects.start(cue, 1, 0.0, &mut self.random);
    }

    /// Starts the sounds for the last tick's events. Call once after each tick.
    pub fn play_events(&mut self, game: &Game) {
        let Arena { events, bounds, .. } = game.arena();
        let untouchable = game.status().boss.filter(|boss| boss.is_survival).map(|boss| boss.sprite);
        let of_world = events.as_slice().iter().filter_map(|&Event { kind, body, sprite, .. }| match kind {
            EventKind::Sounded => Some((Cue::Named(sprite.sound()), 1, body)),
            EventKind::EnemyHit if untouchable == Some(sprite) => None,
            _ => Some((Cue::World(kind), events.count(kind), body)),
        });
        let of_run = game.run().events.iter().map(|event| (Cue::Run(event.kind), 1, event.body));
        for (cue, count, body) in of_world.chain(of_run) {
            let pan = ((body.position.x - bounds.centre.x) / bounds.half_size.x).clamp(-1.0, 1.0) * 0.6;
            self.effects.start(cue, count, pan, &mut self.random);
        }
    }

    /// Fills `frames` with left and right samples.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        let [music, effects] = [0, 1].map(|bus| self.volumes[bus] * self.volumes[bus] * BUS_GAINS[bus]);
        for chunk in frames.chunks_mut(CHUNK) {
            chunk.fill([0.0; 2]);
            self.sequencer.render(chunk, &mut self.random);
            self.tracks.render(chunk, RECORDED_GAIN / BUS_GAINS[0]);
            let sounds = &mut [[0.0; 2]; CHUNK][..chunk.len()];
            self.effects.render(sounds, &mut self.random);
            for (frame, sound) in chunk.iter_mut().zip(sounds) {
                let mixed = [0, 1].map(|side| frame[side] * music + sound[side] * effects);
                self.limiter_gain = (self.limiter_gain + (1.0 - self.limiter_gain) * LIMITER_RELEASE)
                    .min(CEILING / mixed[0].abs().max(mixed[1].abs()));
                *frame = mixed.map(|sample| sample * self.limiter_gain);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{assets::Assets, engine::pattern::SOUNDS, game::RunEvent};

    /// The peak, and the root mean square of the loudest tenth of a second.
    fn measure(mixer: &mut Mixer, ticks: usize, mut each_tick: impl FnMut(&mut Mixer)) -> (f32, f32) {
        let mut frames = vec![[0.0; 2]; ticks * 735];
        for tick in frames.chunks_mut(735) {
            each_tick(mixer);
            mixer.render(tick);
        }
        let samples = frames.as_flattened();
        assert!(samples.iter().all(|sample| sample.is_finite()));
        let power = |part: &[f32]| (part.iter().map(|sample| sample * sample).sum::<f32>() / part.len() as f32).sqrt();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        (peak, samples.chunks(8820).map(power).fold(0.0, f32::max))
    }

    fn loudness_of(cues: &[Cue], each: usize) -> (f32, f32) {
        let start =
            |mixer: &mut Mixer| cues.iter().for_each(|&cue| mixer.effects.start(cue, each, 0.0, &mut mixer.random));
        measure(&mut Mixer::new([1.0; 2]), 120, start)
    }

    #[test]
    fn a_thousand_hits_a_tick_are_little_louder_than_one() {
        let hits = [EventKind::EnemyHit, EventKind::EnemyDied, EventKind::Exploded].map(Cue::World);
        let ((_, one), (peak, thousand)) = (loudness_of(&hits, 1), loudness_of(&hits, 1000));
        assert!(one > 0.02 && thousand > one && thousand < one * 1.6 && peak < CEILING, "{one} {thousand} {peak}");
    }

    #[test]
    fn the_loudest_sounds_at_once_are_limited() {
        use RunEvent::*;
        let (peak, _) = loudness_of(&[ShipLost, Bombed, BossDied, AttackEnded, BossEntered].map(Cue::Run), 1000);
        assert!((CEILING * 0.99..=CEILING * 1.001).contains(&peak), "{peak}");
    }

    #[test]
    fn each_screen_and_stage_has_its_own_song_and_no_volume_is_silence() {
        let assets = Assets::shipped();
        let stages = assets.content().stages.values().map(|stage| stage.music.as_str());
        let mut heard = Vec::new();
        for name in stages.chain(["title", "horde"]) {
            let [loud, silent] = [1.0, 0.0]
                .map(|volume| measure(&mut Mixer::new([volume; 2]), 240, |mixer| mixer.play(assets.music(name))));
            assert!((0.03..0.2).contains(&loud.1) && !heard.contains(&loud), "{name}: {loud:?}");
            assert_eq!(silent, (0.0, 0.0), "{name}");
            heard.push(loud);
        }
    }

    /// Three seconds of the left side, after these cues.
    fn heard(cues: impl IntoIterator<Item = Cue>) -> Vec<f32> {
        let (mut mixer, mut frames) = (Mixer::new([1.0; 2]), vec![[0.0; 2]; SAMPLE_RATE as usize * 3]);
        cues.into_iter().for_each(|cue| mixer.cue(cue));
        mixer.render(&mut frames);
        frames.iter().map(|frame| frame[0]).collect()
    }

    /// Its peak, the seconds until it is 20 dB under that, and its pitch in hertz by how often it crosses zero.
    fn character(cue: Cue) -> (f32, f32, f32) {
        let samples = heard([cue]);
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let length = samples.iter().rposition(|sample| sample.abs() > peak * 0.1).unwrap();
        let crossings = samples[..length].windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        let seconds = length as f32 / SAMPLE_RATE as f32;
        (peak, seconds, crossings as f32 / seconds)
    }

    /// In length and pitch together, each is more than `octaves` from every other.
    fn assert_apart(cues: &[(&str, Cue)], octaves: f32) {
        let all = Vec::from_iter(cues.iter().map(|&(name, cue)| (name, character(cue))));
        println!("{all:.2?}");
        for (index, (name, (_, seconds, hertz))) in all.iter().enumerate() {
            for (other, (_, other_seconds, other_hertz)) in &all[..index] {
                let gap = (seconds / other_seconds).log2().hypot((hertz / other_hertz).log2());
                assert!(gap > octaves, "{name} and {other}: {gap}");
            }
        }
    }

    #[test]
    fn each_named_sound_is_audible_and_differs_from_every_other_in_pitch_or_length() {
        let named = Vec::from_iter(SOUNDS.iter().zip(0..).map(|(&name, index)| (name, Cue::Named(index))));
        for &(name, cue) in &named {
            let (peak, seconds, _) = character(cue);
            assert!((0.12..0.7).contains(&peak) && seconds < 2.0, "{name}: {peak} for {seconds}");
        }
        assert_apart(&named, 0.7);
    }

    #[test]
    fn the_events_that_matter_in_a_fight_differ_in_pitch_or_length() {
        let names =
            "shot enemy_hit enemy_died graze item power_up extra_life bomb ship_hit attack_announced countdown bonus";
        let cues =
            Vec::from_iter(cue::CUE_NAMES.iter().copied().filter(|(name, _)| names.split(' ').any(|it| it == *name)));
        assert_eq!(cues.len(), 12);
        assert_apart(&cues, 0.5);
    }

    #[test]
    fn a_named_sound_holds_back_only_itself() {
        let [chime, bell] = [0, 1].map(Cue::Named);
        assert!(heard([chime, chime]) == heard([chime]) && heard([chime, bell]) != heard([chime]));
    }

    #[test]
    fn a_note_has_its_pitch() {
        let mut frames = vec![[0.0; 2]; SAMPLE_RATE as usize];
        let patch = synth::Patch { decay: 9.0, ..synth::Patch::SINE };
        synth::Voice::new(patch, 69.0, 0.0, 1.0, 1.0, 0.0).render(&mut frames, &mut fastrand::Rng::with_seed(1));
        let cycles = frames.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0).count();
        assert_eq!(cycles, 440);
    }
}
