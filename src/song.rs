//! `assets/music/*.ron`: a song, as notes on a grid of sixteenths.

use crate::engine::pattern::look::words;
use crate::problem::quoted;
use crate::ron::{Cursor, Fields};
use crate::words::{SONG, VOICE};

pub const STEPS_PER_BAR: usize = 16;
const MAX_BARS: usize = 256;
const MAX_VOICES: usize = 32;

words!(Instrument, "instrument": Bell, Pluck, Lead, Flute, Pad, Bass, Kick, Snare, Hat, Horn, Organ, Strings, Tom, Cymbal);

pub struct Song {
    /// Quarter notes a minute.
    pub tempo: f32,
    /// The notes that start on each step. The song loops after the last step.
    pub steps: Vec<Vec<Note>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub instrument: Instrument,
    /// Semitones, with middle C at 60.
    pub pitch: i32,
    pub steps: usize,
    pub volume: f32,
    /// From -1 at the left to 1.
    pub pan: f32,
}

/// A root in the lowest octave, and the semitones from it to the third.
#[derive(Clone, Copy)]
struct Chord(i32, i32);

/// Reads a letter with its sharp or flat, and gives what follows.
fn pitch_class(word: &str) -> Option<(i32, &str)> {
    let natural = "c d ef g a b".find(word.chars().next()?.to_ascii_lowercase())? as i32;
    let rest = &word[1..];
    let (sharp, flat) = (rest.strip_prefix('#'), rest.strip_prefix('b'));
    Some(sharp.map(|rest| (natural + 1, rest)).or(flat.map(|rest| (natural - 1, rest))).unwrap_or((natural, rest)))
}

fn words_of<'a>(cursor: Cursor<'a>) -> impl Iterator<Item = &'a str> {
    cursor.text().split_whitespace().filter(|&word| word != "|").take(MAX_BARS * STEPS_PER_BAR + 1)
}

fn read_chords(cursor: Cursor) -> Vec<Chord> {
    let chord = |word| match pitch_class(word) {
        Some((root, "")) => Chord(root, 4),
        Some((root, "m")) => Chord(root, 3),
        _ => {
            cursor.report(|| format!("{} is not a chord such as `C`, `F#m` or `Bb`", quoted(word)));
            Chord(0, 4)
        }
    };
    let mut chords: Vec<Chord> = words_of(cursor).map(chord).collect();
    if !(1..=MAX_BARS).contains(&chords.len()) {
        cursor.report(|| format!("a song has from 1 to {MAX_BARS} chords, one for each bar"));
        chords = vec![Chord(0, 4)];
    }
    chords
}

fn pitch(word: &str, Chord(root, third): Chord, octave: i32) -> Option<i32> {
    match word.as_bytes() {
        b"x" => Some(60),
        &[digit @ b'1'..=b'9'] => {
            let tone = i32::from(digit - b'1');
            Some((octave + 1 + tone / 3) * 12 + root + [0, third, 7][tone as usize % 3])
        }
        _ => {
            let (class, octave) = pitch_class(word)?;
            let octave = octave.parse::<i32>().ok().filter(|octave| (0..=8).contains(octave))?;
            Some(class + 12 * (octave + 1))
        }
    }
}

impl Song {
    /// Until it loops.
    pub fn seconds(&self) -> f32 {
        self.steps.len() as f32 * 15.0 / self.tempo
    }

    pub fn read(root: Cursor) -> Song {
        root.record_of(&SONG, |file| {
            let chords = read_chords(file.need("chords"));
            let tempo = file.need("tempo").within(30.0..=300.0);
            let mut song = Song { tempo, steps: vec![Vec::new(); chords.len() * STEPS_PER_BAR] };
            for (index, voice) in file.need("voices").list().enumerate() {
                if index == MAX_VOICES {
                    voice.report(|| format!("this passes the limit of {MAX_VOICES} voices"));
                    break;
                }
                voice.record_of(&VOICE, |fields| song.add_voice(fields, &chords));
            }
            song
        })
    }

    /// The voice's notes repeat until its bars end.
    fn add_voice(&mut self, f: &mut Fields, chords: &[Chord]) {
        let (instrument, notes) = (Instrument::read(f.need("instrument")), f.need("notes"));
        let length = f.get("length").map_or(2, |length| length.whole(1..=64)) as usize;
        let octave = f.get("octave").map_or(4, |octave| octave.whole(0..=6)) as i32;
        let volume = f.get("volume").map_or(1.0, |volume| volume.within(0.0..=2.0));
        let pan = f.get("pan").map_or(0.0, |pan| pan.within(-1.0..=1.0));
        let bar = |cursor: Cursor| cursor.whole(1..=chords.len() as u32) as usize;
        let [first, last] = f.get("bars").map_or([1, chords.len()], |bars| bars.items("(first, last)").map(bar));

        let words: Vec<&str> = words_of(notes).collect();
        let is_known = |word| matches!(word, "." | "-") || pitch(word, chords[0], octave).is_some();
        if let Some(word) = words.iter().find(|word| !is_known(word)).map(|word| quoted(word)) {
            let expected = "a note such as `f#5`, a chord's tone from `1` to `9`, `x`, `-` or `.`";
            notes.report(|| format!("{word} is not {expected}"));
        }
        let starts = ((first - 1) * STEPS_PER_BAR..last * STEPS_PER_BAR).step_by(length);
        for (step, index) in starts.zip((0..words.len()).cycle()) {
            if let Some(pitch) = pitch(words[index], chords[step / STEPS_PER_BAR], octave) {
                let held = words[index + 1..].iter().take_while(|&&word| word == "-").count();
                self.steps[step].push(Note { instrument, pitch, steps: (1 + held) * length, volume, pan });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn song(voice: &str) -> Result<Song, String> {
        let text = format!(r#"(tempo: 120, chords: "Am Bb", voices: [(instrument: Bell, {voice})])"#);
        crate::ron::read(&text, Song::read).map_err(|problems| problems[0].cause.clone())
    }

    #[test]
    fn notes_are_held_and_repeated_and_tones_follow_the_chords() {
        let song = song(r#"length: 4, notes: "c#5 - | 2 .""#).unwrap();
        let steps = song.steps.iter().enumerate();
        let notes = steps.flat_map(|(step, notes)| notes.iter().map(move |note| (step, note.pitch, note.steps)));
        assert_eq!(notes.collect::<Vec<_>>(), [(0, 73, 8), (8, 72, 4), (16, 73, 8), (24, 74, 4)]);
    }

    #[test]
    fn a_bad_note_or_bar_is_named() {
        assert!(song(r#"notes: "c4 é4""#).err().unwrap().starts_with("`é4` is not a note"));
        assert_eq!(song(r#"notes: "c4", bars: (1, 3)"#).err().unwrap(), "expected a whole number from 1 to 2");
    }
}
