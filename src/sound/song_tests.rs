//! The mix of every shipped song, over its whole length and across its loop.

use super::*;
use crate::assets::Assets;
use crate::song::{Note, STEPS_PER_BAR};
use std::collections::BTreeSet;

fn power(frames: &[[f32; 2]], side: usize) -> f32 {
    frames.iter().map(|frame| frame[side] * frame[side]).sum::<f32>() / frames.len() as f32
}

fn decibels(frames: &[[f32; 2]]) -> f32 {
    10.0 * ((power(frames, 0) + power(frames, 1)) / 2.0).log10()
}

#[test]
fn every_song_is_clear_of_the_limiter_in_balance_and_loops_on_the_beat_with_no_gap() {
    let assets = Assets::shipped();
    for name in assets.music_names() {
        let Some(Music::Song(song)) = assets.music(name) else { panic!("{name}") };
        let bar = (SAMPLE_RATE as f32 * 15.0 / song.tempo) as usize * STEPS_PER_BAR;
        let (start, length) = (SAMPLE_RATE as usize / 4, bar * song.steps.len() / STEPS_PER_BAR);
        let (mut mixer, mut frames) = (Mixer::new([1.0; 2]), vec![[0.0; 2]; start + length + 2 * bar]);
        mixer.play(Some(Music::Song(song)));
        mixer.render(&mut frames);
        let frames = &frames[start..];

        let peak = frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!(peak < CEILING * 0.7, "{name} leaves the effects no room: {peak}");
        assert!((-28.0..-20.0).contains(&decibels(frames)), "{name}: {}", decibels(frames));
        assert!((0.85..1.18).contains(&(power(frames, 0) / power(frames, 1))), "{name} leans to one side");

        let jump = |frames: &[[f32; 2]]| frames.windows(2).map(|two| (two[1][0] - two[0][0]).abs()).fold(0.0, f32::max);
        assert!(jump(&frames[length - 64..length + 64]) <= jump(&frames[..length - 64]), "{name} clicks");
        let hush = frames[length - bar / 4..length + bar / 4].chunks(2205).map(decibels).fold(0.0, f32::min);
        assert!(hush > -45.0, "{name} has a gap: {hush}");
        // The second bar comes round again as it was, but for its noise.
        let (first, again) = (&frames[bar..2 * bar], &frames[length + bar..]);
        let difference = Vec::from_iter(first.iter().zip(again).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]));
        assert!(decibels(&difference) < decibels(first) - 5.0, "{name} slips: {}", decibels(&difference));
    }
}

#[test]
fn each_stages_last_boss_has_a_theme_of_its_own_whose_instruments_change() {
    let (assets, mut themes) = (Assets::shipped(), Vec::new());
    for (_, stage) in assets.content().story() {
        let (name, _) = stage.bosses().last().unwrap().music.as_ref().unwrap();
        let Some(Music::Song(song)) = assets.music(name) else { panic!("{name}") };
        let players =
            |bars: &[Vec<Note>]| bars.iter().flatten().fold(0_u32, |all, note| all | 1 << note.instrument as u8);
        let sections = BTreeSet::from_iter(song.steps.chunks(4 * STEPS_PER_BAR).map(players));
        assert!(sections.len() >= 3 && !themes.contains(&name), "{name}");
        themes.push(name);
    }
}
