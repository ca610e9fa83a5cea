//! `sound`: what a game on autopilot would sound like, as a WAV file and its levels.

use super::arguments::{SharedArgs, SoundArgs};
use super::{Failure, fail_on_problems, load_valid_target, open_assets, output};
use crate::assets::{Assets, FileKind, Music};
use crate::game::{Autopilot, Game};
use crate::measure::statistics::mean;
use crate::platform;
use crate::problem::{stem, unknown};
use crate::sound::{Mixer, SAMPLE_RATE};
use hound::{SampleFormat::Int, WavSpec, WavWriter};
use nanoserde::SerJson;
use std::fs::File;
use std::io::{self, BufWriter, Write};

const DEFAULT_TICKS: u32 = 3600;
/// An hour, which is 635 MB.
const MAX_TICKS: u32 = 216_000;
const FRAMES_PER_TICK: usize = SAMPLE_RATE as usize / 60;

/// In decibels below full scale.
#[derive(SerJson)]
struct Levels {
    seconds: f64,
    peak_db: f64,
    mean_db: f64,
    loudest_second_db: f64,
    /// By how much the right side is louder than the left.
    balance_db: f64,
}

fn decibels(power: f64) -> f64 {
    (100.0 * power.max(1e-12).log10()).round() / 10.0
}

pub fn sound(options: &SoundArgs, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if shared.ticks > Some(MAX_TICKS) {
        return Err(Failure::Usage(format!("error: sound takes at most {MAX_TICKS} --ticks, which is an hour")));
    }
    output::WAV.check(Some(&options.out))?;
    let (game, assets) = if options.target == "title" || FileKind::of(&options.target) == FileKind::Song {
        (None, open_assets(shared)?)
    } else {
        let (target, assets) = load_valid_target(&options.target, shared)?;
        let setup = shared.setup(assets.limits_for(&target));
        (Some(Game::new(&target, setup, assets.content().clone(), shared.engines()[0])), assets)
    };
    let song = (FileKind::of(&options.target) == FileKind::Song).then(|| stem(&options.target));
    let whole_song = match song.map(|name| (name, assets.music(name))) {
        Some((_, Some(Music::Song(song)))) => Some((song.seconds() * 60.0).ceil() as u32),
        Some((name, None)) if !assets.music_names().contains(&name) => {
            return Err(Failure::Input(format!("curtainfire: {}", unknown("song", name, &assets.music_names()))));
        }
        _ => None,
    };
    let ticks = shared.ticks.or(whole_song).unwrap_or(DEFAULT_TICKS);
    let alone = song.unwrap_or(&assets.content().game.title_screen.music);
    let levels = match platform::write_file(&options.out, |file| render(game, alone, &assets, ticks, options, file)) {
        Err(Failure::Output(error)) => Err(Failure::cannot_write(&options.out, error)),
        rendered => rendered,
    }?;
    Ok(writeln!(out, "{}", levels.serialize_json())?)
}

/// With no game, it plays the music that is named `alone`.
fn render(
    mut game: Option<Game>,
    alone: &str,
    assets: &Assets,
    ticks: u32,
    options: &SoundArgs,
    file: &File,
) -> Result<Levels, Failure> {
    let cannot_write = |error| Failure::Output(io::Error::other::<hound::Error>(error));
    let format = WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: Int };
    let mut file = WavWriter::new(BufWriter::new(file), format).map_err(cannot_write)?;
    let is_recorded = |path: &str| matches!(FileKind::of(path), FileKind::Recording | FileKind::Sounds);
    fail_on_problems(assets.problems().filter(|problem| is_recorded(&problem.path)))?;
    let music = |name: &str| {
        let music = assets.music(name);
        let needs_song = !options.no_music && !matches!(music, Some(Music::Recorded(_)));
        let songs = assets.problems().filter(|problem| FileKind::of(&problem.path) == FileKind::Song);
        fail_on_problems(songs.filter(|problem| stem(&problem.path) == name && needs_song))?;
        Ok::<_, Failure>(music)
    };

    let mut mixer = Mixer::new([options.no_music, options.no_effects].map(|is_off| f32::from(!is_off)));
    mixer.use_sounds(&assets.media().sounds);
    let (mut autopilot, mut frames) = (Autopilot::default(), [[0.0; 2]; FRAMES_PER_TICK]);
    let (mut powers, mut peak, mut sides) = (Vec::new(), 0.0_f32, [1e-12_f64; 2]);
    if game.is_none() {
        mixer.play(music(alone)?);
    }
    for _ in 0..ticks {
        if let Some(game) = &mut game {
            game.tick(autopilot.decide(game), &mut ());
            fail_on_problems(game.errors())?;
            mixer.play(music(game.status().music())?);
            mixer.play_events(game);
        }
        mixer.render(&mut frames);
        let samples = frames.as_flattened();
        for (index, sample) in samples.iter().enumerate() {
            file.write_sample((sample * f32::from(i16::MAX)) as i16).map_err(cannot_write)?;
            peak = peak.max(sample.abs());
            sides[index % 2] += f64::from(sample * sample);
        }
        powers.push(samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>() / samples.len() as f64);
    }
    file.finalize().map_err(cannot_write)?;

    Ok(Levels {
        seconds: f64::from(ticks) / 60.0,
        peak_db: decibels(f64::from(peak * peak)),
        mean_db: decibels(mean(&powers)),
        loudest_second_db: decibels(powers.chunks(60).map(mean).fold(0.0, f64::max)),
        balance_db: decibels(sides[1] / sides[0]),
    })
}
