//! Reads `assets/sounds.ron`: a game's effects and music, by name.

use super::format::{CONVERT, Frame};
use super::{recording::Recording, stream::decode};
use crate::engine::pattern::SOUNDS;
use crate::problem::{Place, quoted};
use crate::ron::{Cursor, Fields, named_file, names_one_of};
use crate::trees::CollectTree;
use crate::words;
use std::{collections::BTreeMap, ops::Range, sync::Arc};

/// An event has one byte for a sound's number.
const MAX_EFFECTS: usize = 256 - SOUNDS.len();
const MAX_EFFECT_SECONDS: f64 = 30.0;
/// Decoded, this is 106 MB.
const MAX_SECONDS_OF_EFFECTS: f64 = 300.0;
/// Each jump costs the decoder an extra packet, so a loop of a few samples would keep it busy.
const MIN_LOOP_SECONDS: f64 = 0.1;
const MAX_VOLUME: f32 = 4.0;

type Recordings = BTreeMap<String, Arc<Recording>>;

#[derive(Clone)]
pub struct Effect {
    pub place: Place,
    recording: Arc<Recording>,
    /// At the mixer's rate.
    pub frames: Arc<Vec<Frame>>,
    pub volume: f32,
    /// In seconds.
    pub cooldown: Option<f32>,
    /// In semitones, each way.
    pub pitch_variation: f32,
}

/// A piece of recorded music.
#[derive(Clone)]
pub struct Track {
    pub name: String,
    pub recording: Arc<Recording>,
    pub volume: f32,
    /// In the recording's own frames. It plays from its first frame, and then repeats these.
    pub repeated: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Sounds {
    pub effects: BTreeMap<String, Effect>,
    pub music: BTreeMap<String, Arc<Track>>,
    /// An effect's number, less the number of built-in sounds, is its index here. The name of one that has been
    /// removed stays, because the last good version of a pattern may still play that number.
    numbered: Vec<String>,
}

impl Sounds {
    /// Effects that `last` has keep their numbers, and are not decoded again.
    pub fn read(root: Cursor, recordings: &Recordings, last: &Sounds) -> Sounds {
        let (effects, music) = root.record_of(&words::SOUNDS, |fields| {
            let effects = fields.get("effects").map(|map| read_effects(map, recordings));
            let track = |(name, entry): (&str, Cursor)| {
                Some((
                    name.to_owned(),
                    entry.record_of(&words::MUSIC, |fields| read_track(name, fields, recordings))?.into(),
                ))
            };
            let music = fields.get("music").map(|map| map.map().into_iter().filter_map(track).collect_tree());
            (effects.unwrap_or_default(), music.unwrap_or_default())
        });
        let mut sounds = Sounds { effects, music, numbered: last.numbered.clone() };
        // Only now is it known that the effects are within their limits.
        if !root.has_problems() {
            sounds.number_effects();
            sounds.decode_effects(last);
        }
        sounds
    }

    fn number_effects(&mut self) {
        for name in self.effects.keys().filter(|name| !SOUNDS.contains(&name.as_str())) {
            if self.numbered.contains(name) {
                continue;
            } else if self.numbered.len() < MAX_EFFECTS {
                self.numbered.push(name.clone());
            } else if let Some(removed) = self.numbered.iter_mut().find(|old| !self.effects.contains_key(*old)) {
                removed.clone_from(name);
            }
        }
    }

    fn decode_effects(&mut self, last: &Sounds) {
        let entry = |effect: &Effect| (Arc::as_ptr(&effect.recording), effect.frames.clone());
        let mut decoded: BTreeMap<_, _> = last.effects.values().map(entry).collect_tree();
        for Effect { recording, frames, .. } in self.effects.values_mut() {
            *frames = decoded.entry(Arc::as_ptr(recording)).or_insert_with(|| decode(recording).into()).clone();
        }
    }

    /// The names that the effects add to those of the built-in sounds, each with its number.
    pub fn names(&self) -> BTreeMap<String, u8> {
        let numbers = self.numbered.iter().cloned().zip(SOUNDS.len() as u8..=u8::MAX);
        numbers.filter(|(name, _)| self.effects.contains_key(name)).collect_tree()
    }

    /// The name that a `Sound` step with this number was written with.
    pub fn name_of(&self, number: u8) -> Option<&str> {
        SOUNDS.iter().copied().chain(self.numbered.iter().map(String::as_str)).nth(number.into())
    }
}

fn read_effects(map: Cursor, recordings: &Recordings) -> BTreeMap<String, Effect> {
    let entries = map.map();
    if let Some((_, entry)) = entries.get(MAX_EFFECTS) {
        entry.report(|| format!("there are more than the limit of {MAX_EFFECTS} effects"));
    }
    let effect = |(name, entry): (&str, Cursor)| {
        Some((name.to_owned(), entry.record_of(&words::EFFECT, |fields| read_effect(entry.place, fields, recordings))?))
    };
    let effects: BTreeMap<_, _> = entries.into_iter().filter_map(effect).collect_tree();
    let length = |effect: &Effect| (Arc::as_ptr(&effect.recording), effect.recording.seconds());
    let seconds: f64 = effects.values().map(length).collect_tree::<BTreeMap<_, _>>().values().sum();
    if seconds > MAX_SECONDS_OF_EFFECTS {
        map.report(|| {
            format!("the effects last {seconds:.1} seconds in all, and the limit is {MAX_SECONDS_OF_EFFECTS}")
        });
    }
    effects
}

fn read_effect(place: Place, fields: &mut Fields, recordings: &Recordings) -> Option<Effect> {
    let (file, volume) = (fields.need("file"), read_volume(fields));
    let cooldown = fields.get("cooldown").map(|seconds| seconds.within(0.0..=60.0));
    let pitch_variation = fields.get("pitch_variation").map_or(0.0, |semitones| semitones.within(0.0..=12.0));
    let recording = find_recording(file, recordings)?;
    let seconds = recording.seconds();
    if seconds > MAX_EFFECT_SECONDS {
        let limit = format!("the limit for an effect is {MAX_EFFECT_SECONDS}; shorten it, or list it under `music`");
        file.report(|| format!("{} lasts {seconds:.1} seconds, and {limit}", quoted(file.text())));
        return None;
    }
    Some(Effect { place, recording, frames: Arc::default(), volume, cooldown, pitch_variation })
}

fn read_track(name: &str, fields: &mut Fields, recordings: &Recordings) -> Option<Track> {
    let (file, volume) = (fields.need("file"), read_volume(fields));
    let (start, end) = (fields.get("loop_start"), fields.get("loop_end"));
    let recording = find_recording(file, recordings)?;
    let repeated = start.map_or(Some(0), |start| read_frame(start, &recording))?
        ..end.map_or(Some(recording.frames), |end| read_frame(end, &recording))?;
    if (repeated.len() as f64) < MIN_LOOP_SECONDS * f64::from(recording.rate) {
        let cause = || format!("the loop must end at least {MIN_LOOP_SECONDS} seconds after it starts");
        end.or(start).unwrap_or(file).report(cause);
    }
    Some(Track { name: name.to_owned(), recording, volume, repeated })
}

fn read_volume(fields: &mut Fields) -> f32 {
    fields.get("volume").map_or(1.0, |volume| volume.within(0.0..=MAX_VOLUME))
}

/// The frame that is nearest to a time in seconds. An `f32` could not tell frames apart after a few minutes.
fn read_frame(time: Cursor, recording: &Recording) -> Option<usize> {
    let seconds = time.as_number().or_else(|| time.expected("a number of seconds"))?;
    let frame = (seconds * f64::from(recording.rate)).round();
    let is_within = (0.0..=recording.frames as f64).contains(&frame);
    if !is_within {
        time.report(|| format!("expected seconds from 0 to {:.6}, where the recording ends", recording.seconds()));
    }
    is_within.then_some(frame as usize)
}

fn find_recording(file: Cursor, recordings: &Recordings) -> Option<Arc<Recording>> {
    if names_one_of(file, &["mp3", "opus", "flac", "m4a", "aac", "aif", "aiff", "mid"]) {
        file.report(|| format!("the game cannot play {}; {CONVERT}", quoted(file.text())));
        return None;
    }
    Some(named_file(file, "recording", "an `.ogg` or `.wav` file", recordings)?.1.clone())
}
