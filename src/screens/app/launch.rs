//! Opens the window and its first screen, as the command line asks.

use super::reload::compile_shaders_afresh;
use super::{App, new_screen};
use crate::assets::Assets;
use crate::engine::EngineOptions;
use crate::game::{Difficulty, PilotPlan};
use crate::measure::frames::{Frame, History};
use crate::platform::{self, Storage, Watcher};
use crate::saves::{QualityChoice, Saves};
use crate::screens::subject::StudioStart;
use crate::screens::{audio::Audio, context::Context, controls::Controls, editor::Editor, full_screen::FullScreen};
use crate::screens::{quality::QualityControl, recording::Recording, screen::Transition};
use crate::view::profiler::{LineCosts, Overlays};
use crate::view::{FieldPainter, Pen, notice::Toast};
use macroquad::prelude::*;
use std::path::PathBuf;

pub struct Launch {
    pub assets: Assets,
    pub watcher: Watcher,
    pub first: Transition,
    /// For the first screen, if that is the studio.
    pub studio_start: StudioStart,
    pub record_to: Option<PathBuf>,
    pub engine: EngineOptions,
    /// `seed`, `difficulty` and `quality` are `None` unless the command line gave them.
    pub seed: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub quality: Option<QualityChoice>,
    /// Options for a recording, which reads no saved ones.
    pub is_colour_blind: bool,
    pub is_calm: bool,
    pub autopilot: bool,
    pub pilot: PilotPlan,
    pub profiler: bool,
    pub is_mute: bool,
    pub skipped_ticks: u32,
    pub recording: Option<Recording>,
}

pub fn window_config(title: &str, (width, height): (u16, u16), vsync: bool) -> macroquad::conf::Conf {
    let mut config = Conf { window_title: title.to_owned(), high_dpi: true, icon: None, ..Conf::default() };
    (config.window_width, config.window_height) = (width.into(), height.into());
    config.platform.swap_interval = Some(vsync.into());
    config.into()
}

impl App {
    pub fn new(launch: Launch) -> App {
        let mut painter = FieldPainter::new();
        let shader_problems = compile_shaders_afresh(&mut painter, &launch.assets);
        shader_problems.iter().for_each(platform::say);
        let mut toast = Toast::default();
        let audio = if launch.is_mute { Ok(Audio::default()) } else { Audio::open() };
        let audio = audio.unwrap_or_else(|cause| {
            platform::say(format_args!("curtainfire: {cause}, so there is no sound"));
            toast.show(format!("{cause}, so there is no sound"), platform::seconds() + 2.0);
            Audio::default()
        });
        let uses_saves = !launch.autopilot && launch.recording.is_none();
        if (uses_saves || launch.record_to.is_some()) && !platform::IS_PAGE {
            // Closing the window then waits for one more frame, which saves the run's score and replay.
            prevent_quit();
        }
        let storage = Storage::default_location().filter(|_| uses_saves);
        let mut saves = Saves::open_for(launch.assets.own_game(), storage.clone());
        if launch.recording.is_some() {
            saves.settings.update(|settings| {
                (settings.colour_blind, settings.flashes, settings.shake) =
                    (launch.is_colour_blind, !launch.is_calm, !launch.is_calm);
            });
        }
        let mut context = Context {
            assets: launch.assets,
            pen: Pen::new(),
            controls: Controls::new(),
            audio,
            saves,
            engine: launch.engine,
            seed: launch.seed.unwrap_or(1),
            varies_horde_seed: launch.seed.is_none() && matches!(launch.first, Transition::Title),
            difficulty: launch.difficulty.unwrap_or_default(),
            given_difficulty: launch.difficulty,
            given_quality: launch.quality,
            autopilot: launch.autopilot,
            pilot: launch.pilot,
            is_daily_horde: false,
            is_practising: false,
            practice: Default::default(),
            record_to: launch.record_to,
            has_recorded: false,
            failure: None,
            practice_row: 0,
            gallery_index: 0,
            ratings: Default::default(),
            practice_stage: 0,
            skipped_ticks: launch.skipped_ticks,
            studio_start: launch.studio_start,
            is_stepping: launch.recording.is_some(),
            elapsed: 0.0,
            overlays: Overlays { profiler: launch.profiler, ..Overlays::default() },
            frame: Frame::default(),
            history: History::default(),
            captured: None,
            toast,
            warnings: Vec::new(),
        };
        App {
            screen: new_screen(launch.first, &mut context).expect("the first transition is not Quit"),
            context,
            painter,
            no_looks: Default::default(),
            quality: QualityControl::default(),
            watcher: launch.watcher,
            editor: Editor::default(),
            storage,
            recording: launch.recording,
            shader_problems,
            errors: Vec::new(),
            line_costs: LineCosts::default(),
            max_threads: launch.engine.threads.max(platform::cores()),
            is_seed_given: launch.seed.is_some(),
            full_screen: FullScreen::default(),
            frame_start: None,
            fade_left: 0.0,
        }
    }
}
