//! The commands that open a window, and the one loop: input, fixed ticks, draw.

use super::exit::{print, status};
use crate::assets::Assets;
use crate::cli::arguments::{BenchArgs, PlayArgs, SharedArgs};
use crate::cli::{self, Failure};
use crate::game::{Game, Input, scenes::Target};
use crate::platform;
use crate::screens::{self, App, Launch, Recording, StudioStart, Subject, Transition, Viewing};
use std::{path::Path, rc::Rc};

const NO_DISPLAY: &str =
    "curtainfire: cannot open a window: no display with OpenGL was found; check, trace, sim and bench need none";

/// One scene is timed against macroquad's own drawing, and two against each other.
pub fn bench_drawing(options: &BenchArgs, shared: &SharedArgs) -> Result<(), Failure> {
    let open = |name: &str| {
        let (target, assets) = cli::load_valid_target(name, shared)?;
        let setup = shared.setup(assets.limits_for(&target));
        let mut game = Game::new(&target, setup, assets.content().clone(), shared.engines()[0]);
        (0..options.warmup.unwrap_or(0)).for_each(|_| game.tick(Input::default(), &mut ()));
        Ok::<_, Failure>((game, assets))
    };
    let (title, window) = ("curtainfire", &PlayArgs::default());
    if let Some((first, second)) = options.scene.split_once(',').filter(|_| !Path::new(&options.scene).exists()) {
        in_window(title, window, screens::compare_scenes([open(first)?, open(second)?], shared.ticks));
    } else {
        let (game, assets) = open(&options.scene)?;
        in_window(title, window, screens::compare_drawing(game, assets, shared.ticks));
    }
    Ok(())
}

/// `None` unless a flag asks for the studio.
fn studio_start(
    &PlayArgs { studio, at, paused, health, bare, .. }: &PlayArgs,
    target: Option<&Target>,
    assets: &Assets,
) -> Result<Option<(Subject, StudioStart)>, Failure> {
    let Some(target) = target.filter(|_| studio || paused || bare || at.is_some() || health.is_some()) else {
        return Ok(None);
    };
    let unfit = || Failure::Usage("error: the studio opens a pattern, a stage or a boss's attack".to_owned());
    let subject = Subject::of_target(target, assets.content()).ok_or_else(unfit)?;
    Ok(Some((subject, StudioStart { tick: at, is_paused: paused, health, is_bare: bare })))
}

fn open_target(options: &PlayArgs, shared: &SharedArgs) -> Result<(Assets, Transition, StudioStart), Failure> {
    let mut assets = cli::open_assets(shared)?;
    let target = options.target.as_ref().map(|name| cli::find_target(name, shared, &mut assets)).transpose()?;
    if let Some(target) = &target {
        cli::limits_to_record(options.record.as_deref(), target, assets.limits_for(target))?;
        // The window stays open while a broken file is fixed, unless the file is missing or the run is unattended.
        let is_missing = matches!(target, Target::Pattern(path) if assets.text(path).is_none());
        if is_missing || options.frames.is_some() {
            cli::fail_on_problems(assets.problems_for(target))?;
        }
    }
    assets.problems().for_each(platform::say);
    assets.paths().filter(|path| assets.is_stray(path)).for_each(|path| cli::say_warnings_of(path, &assets));
    let (subject, start) = studio_start(options, target.as_ref(), &assets)?.unzip();
    let first = subject.map(Transition::Studio).or(target.map(Transition::Play)).unwrap_or(Transition::Title);
    Ok((assets, first, start.unwrap_or_default()))
}

fn open_replay(name: &str, options: &PlayArgs, shared: &SharedArgs) -> Result<Transition, Failure> {
    let replay = cli::read_replay(name, shared, options.record.as_deref())?;
    let first = replay.first_game(shared.engines()[0]).map_err(|cause| cli::failure_of(name, cause))?;
    let viewing =
        Rc::new(Viewing { replay, first, name: Some(name.to_owned()), back: Transition::Title, route: Vec::new() });
    Ok(Transition::Watch { viewing, step: options.at.or(shared.ticks).unwrap_or(0), is_paused: options.paused })
}

pub fn play(options: PlayArgs, shared: &SharedArgs) -> Result<(), Failure> {
    cli::output::PNG.check(options.screenshot.as_deref())?;
    cli::output::GIF.check(options.gif.as_deref())?;
    if options.gif.is_some() && options.gif == options.screenshot {
        return Err(Failure::Usage("error: --screenshot and --gif name the same file".to_owned()));
    }
    let (home, replay_name) = (
        cli::home_of(cli::chosen_game(shared).as_deref()),
        options.target.as_deref().filter(|name| cli::is_replay(name)),
    );
    let own_file = options.target.as_ref().filter(|_| replay_name.is_none());
    let watcher = platform::Watcher::start(home.clone(), own_file.map(|name| cli::known_as(name, &home)));
    let (assets, first, studio_start) = match replay_name {
        Some(name) => (cli::assets_for_replay(shared)?, open_replay(name, &options, shared)?, StudioStart::default()),
        None => open_target(&options, shared)?,
    };
    let recording = |frames| Recording::new(frames, options.screenshot.clone(), options.gif.clone(), options.field);
    let title = assets.content().game.title.clone();
    let launch = Launch {
        assets,
        watcher,
        first,
        studio_start,
        record_to: options.record.clone(),
        engine: shared.engines()[0],
        seed: shared.seed,
        difficulty: shared.difficulty,
        quality: options.quality,
        is_colour_blind: options.colour_blind,
        is_calm: options.calm,
        autopilot: options.autopilot,
        pilot: shared.pilot(),
        profiler: options.overlay,
        is_mute: shared.mute || options.frames.is_some(),
        skipped_ticks: shared.ticks.filter(|_| replay_name.is_none()).unwrap_or(0),
        recording: options.frames.map(recording),
    };
    in_window(&title, &options, async {
        let mut app = App::new(launch);
        while app.frame() {
            macroquad::window::next_frame().await;
        }
        app.finish()
    });
    Ok(())
}

/// Runs `game` in a window. It gives what to print, or why it failed.
fn in_window(title: &str, options: &PlayArgs, game: impl Future<Output = Result<String, String>> + 'static) {
    let config = screens::window_config(title, options.window.unwrap_or((1280, 720)), options.frames.is_none());
    let play = async {
        platform::quit(status(game.await.map_err(Failure::Input).and_then(print)));
    };
    platform::open_window(config, play, || platform::quit(status(Err(Failure::Input(NO_DISPLAY.to_owned())))));
}
