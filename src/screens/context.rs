//! The state that every screen shares.

use super::{audio::Audio, controls::Controls, menu::cycled, menu::wrapped, subject::StudioStart};
use super::{practice_choices::PracticeChoices, ratings::Ratings};
use crate::assets::Assets;
use crate::engine::EngineOptions;
use crate::game::{Difficulty, PilotPlan};
use crate::measure::frames::{Frame, History};
use crate::platform::{self, Screenshot};
use crate::replay::{self, Replay};
use crate::saves::{QualityChoice, Saves};
use crate::view::{Pen, notice::Toast, profiler::Overlays};
use std::path::PathBuf;

const WARNING_SECONDS: f64 = 10.0;

pub struct Context {
    pub assets: Assets,
    pub pen: Pen,
    pub controls: Controls,
    pub audio: Audio,
    pub saves: Saves,
    pub engine: EngineOptions,
    pub seed: u64,
    /// Whether each horde has a new seed in place of `seed`.
    pub varies_horde_seed: bool,
    /// Whether it has the seed of the day instead, and every weapon.
    pub is_daily_horde: bool,
    pub difficulty: Difficulty,
    /// What the command line asked for. It stands in for the saved difficulty until one is chosen in a menu.
    pub given_difficulty: Option<Difficulty>,
    /// Likewise for the saved quality.
    pub given_quality: Option<QualityChoice>,
    pub autopilot: bool,
    pub pilot: PilotPlan,
    /// Whether the game was started from the practice page, and so skips its dialogue and starts as `practice` says.
    pub is_practising: bool,
    pub practice: PracticeChoices,
    /// What `--record` names, until the title screen is reached.
    pub record_to: Option<PathBuf>,
    pub has_recorded: bool,
    /// Why the program will end with an error.
    pub failure: Option<String>,
    /// The gallery and the practice page reopen where they were left.
    pub gallery_index: usize,
    pub practice_stage: usize,
    pub practice_row: usize,
    pub ratings: Ratings,
    /// The autopilot plays this many ticks of the first scene before anything is drawn.
    pub skipped_ticks: u32,
    /// The first studio takes it.
    pub studio_start: StudioStart,
    /// Whether each frame runs exactly one tick, whatever the clock says.
    pub is_stepping: bool,
    /// Seconds since the last frame.
    pub elapsed: f64,
    pub overlays: Overlays,
    /// This frame's times so far, and those of the frames before it.
    pub frame: Frame,
    pub history: History,
    /// The pixels that the last frame's `draw` read back, if it read any.
    pub captured: Option<Screenshot>,
    pub toast: Toast,
    /// Each warning, with the time at which it disappears.
    pub warnings: Vec<(String, f64)>,
}

impl Context {
    /// Those that apply to the next game.
    pub fn practice_choices(&self) -> PracticeChoices {
        if self.is_practising { self.practice } else { PracticeChoices::default() }
    }

    /// Changes the difficulty by `step`, and saves it.
    pub fn choose_difficulty(&mut self, step: i32) {
        (self.difficulty, self.given_difficulty) = (cycled(&Difficulty::ALL, self.difficulty, step), None);
        self.saves.settings.update(|settings| settings.difficulty = self.difficulty);
    }

    /// Where the chosen ship is among those on offer. `--ship` can choose one that is not.
    pub fn ship_index(&self) -> Option<usize> {
        let content = self.assets.content();
        content.game.ships.iter().position(|name| name == content.ship_name())
    }

    /// Chooses the ship that is `step` places on among those on offer.
    pub fn choose_ship(&mut self, step: i32) {
        let ships = &self.assets.content().game.ships;
        let name = ships[wrapped(self.ship_index().unwrap_or(0), step, ships.len())].clone();
        self.assets.choose_ship(&name);
    }

    pub fn quality(&self) -> QualityChoice {
        self.given_quality.unwrap_or(self.saves.settings.quality)
    }

    /// Changes the quality by `step`, and saves it.
    pub fn choose_quality(&mut self, step: i32) {
        let quality = cycled(&QualityChoice::ALL, self.quality(), step);
        self.given_quality = None;
        self.saves.settings.update(|settings| settings.quality = quality);
    }

    /// Writes what `--record` asks for, if anything. A run after the first gets a numbered file of its own.
    pub fn write_record(&mut self, replay: &Replay) {
        let (Some(mut path), false) = (self.record_to.clone(), platform::IS_PAGE) else { return };
        if std::mem::replace(&mut self.has_recorded, true) {
            path = platform::unused_file_name(&path.with_extension("").to_string_lossy(), "replay");
            self.notify(format!("that run is in {}", path.display()));
        }
        if let Err(error) = replay::save(&path, replay) {
            self.warnings.push((error.clone(), platform::seconds() + WARNING_SECONDS));
            self.failure = Some(error);
        }
    }

    /// Shows `message` briefly in the window, and prints it to standard error.
    pub fn notify(&mut self, message: String) {
        platform::say(&message);
        self.toast.show(message, platform::seconds());
    }

    /// Shows `warning` among the errors in the window, and prints it to standard error.
    pub fn warn(&mut self, warning: String) {
        platform::say(&warning);
        self.warnings.push((warning, platform::seconds() + WARNING_SECONDS));
    }
}
