//! Runs one frame of the window: reloads changed files, updates the screen, then draws it and the overlays.

mod launch;
mod reload;
mod switches;

pub use launch::{Launch, window_config};

use super::context::Context;
use super::editor::Editor;
use super::full_screen::FullScreen;
use super::gallery::Gallery;
use super::laboratory::Laboratory;
use super::play::Play;
use super::practice::PracticePage;
use super::quality::QualityControl;
use super::recording::Recording;
use super::replays::ReplaysPage;
use super::screen::{Screen, Transition};
use super::ship_choice::ShipChoice;
use super::show_me::ShowMe;
use super::studio::Studio;
use super::subject::Subject;
use super::title::{Page, Title};
use super::watch::{Resuming, Watch};
use crate::art::Looks;
use crate::game::scenes::{MILLION, Stress, Target};
use crate::measure::frames::History;
use crate::measure::timed;
use crate::platform::{self, Storage, Watcher};
use crate::problem::FileProblem;
use crate::saves::MAX_VOLUME;
use crate::view::notice::draw_problems;
use crate::view::palette::{BACKDROP, COLOUR_BLIND_TINTS, TINTS};
use crate::view::profiler::{self, LineCosts};
use crate::view::{FieldPainter, flush};
use macroquad::prelude::*;
use std::sync::Arc;

/// A new screen fades in over this long.
const FADE_SECONDS: f64 = 0.25;

pub struct App {
    context: Context,
    painter: FieldPainter,
    /// With these, everything is drawn in the built-in shapes.
    no_looks: Arc<Looks>,
    quality: QualityControl,
    screen: Box<dyn Screen>,
    watcher: Watcher,
    editor: Editor,
    storage: Option<Storage>,
    recording: Option<Recording>,
    shader_problems: Vec<FileProblem>,
    /// The running game's errors that have already been printed.
    errors: Vec<FileProblem>,
    line_costs: LineCosts,
    max_threads: usize,
    is_seed_given: bool,
    full_screen: FullScreen,
    frame_start: Option<f64>,
    /// What is left of the new screen's fade, in seconds.
    fade_left: f64,
}

/// Returns `None` for `Transition::Quit`.
fn new_screen(transition: Transition, context: &mut Context) -> Option<Box<dyn Screen>> {
    Some(match transition {
        Transition::ShipChoice => Box::new(ShipChoice::new(context)),
        Transition::Title => {
            context.difficulty = context.given_difficulty.unwrap_or(context.saves.settings.difficulty);
            Box::new(Title::new(Page::Main, context))
        }
        Transition::Practice => Box::new(Title::new(Page::Practice(PracticePage::new(context)), context)),
        Transition::Replays => Box::new(Title::new(Page::Replays(ReplaysPage::new(context)), context)),
        Transition::Watch { viewing, step, is_paused } => Box::new(Watch::new(viewing, step, is_paused, context)),
        Transition::Resume(viewing) => Box::new(Resuming::new(viewing, context)),
        Transition::PlayOn(handover) => Box::new(Play::from_replay(handover, context)),
        Transition::Play(Target::Pattern(path)) if path != MILLION => {
            // The ticks of `--frames` are those of `sim` and `trace`, which know no boss.
            let content = context.assets.content();
            let subject = if context.is_stepping { Subject::alone(&path) } else { Subject::pattern(&path, content) };
            Box::new(Studio::new(subject, context))
        }
        Transition::Studio(subject) => Box::new(Studio::new(subject, context)),
        Transition::Play(target) => Box::new(Play::new(target, context)),
        Transition::ShowMe(attack) => Box::new(ShowMe::new(attack, context)),
        Transition::Gallery => Box::new(Gallery::new(context)),
        Transition::Laboratory => Box::new(Laboratory::new(Stress::Bullets, context)),
        Transition::Quit => return None,
    })
}

impl App {
    /// Returns false when the program should end.
    pub fn frame(&mut self) -> bool {
        self.record_last_frame();
        let transition = if is_quit_requested() { Some(Transition::Quit) } else { self.update() };
        self.draw();
        if transition.is_some_and(|transition| !self.open(transition)) {
            return false;
        }
        let field = self.screen.session().camera.area;
        self.recording.as_mut().is_none_or(|recording| recording.capture_frame(field, &self.context.pen))
            || self.open(Transition::Quit)
    }

    /// Returns what to print, or what went wrong.
    pub fn finish(self) -> Result<String, String> {
        let report = self.recording.map_or(Ok(String::new()), Recording::finish);
        self.context.failure.map_or(report, Err)
    }

    /// Returns false for `Transition::Quit`.
    fn open(&mut self, transition: Transition) -> bool {
        self.screen.leave(&mut self.context);
        self.replace_screen(transition)
    }

    fn replace_screen(&mut self, transition: Transition) -> bool {
        self.context.varies_horde_seed |= matches!(transition, Transition::Title) && !self.is_seed_given;
        // The gallery opens again for each pattern, and an author wants to see an edit at once.
        let fades =
            !matches!(transition, Transition::Gallery | Transition::Studio(_) | Transition::Play(Target::Pattern(_)));
        self.fade_left = if fades { FADE_SECONDS } else { 0.0 };
        let Some(screen) = new_screen(transition, &mut self.context) else { return false };
        self.screen = screen;
        self.context.controls.clear_pending();
        self.context.controls.is_focus_locked = false;
        self.fit_pen();
        (self.context.history, self.frame_start) = (History::default(), None);
        true
    }

    fn fit_pen(&mut self) {
        self.context.pen.fit_window();
        if self.screen.fits_fingers() && self.recording.is_none() {
            self.context.pen.fit_fingers(self.context.controls.by_touch());
        }
        if self.screen.studio_file().is_some() {
            self.context.pen.keep_compact();
        }
    }

    fn record_last_frame(&mut self) {
        let (now, stats) = (platform::seconds(), self.painter.end_frame());
        let mut frame = std::mem::take(&mut self.context.frame);
        self.context.elapsed = 0.0;
        if let Some(start) = self.frame_start.replace(now) {
            self.context.elapsed = now - start;
            frame.total = (now - start) * 1e3;
            (frame.draw_calls, frame.uploaded_bytes) = (stats.draw_calls.into(), stats.uploaded_bytes as f64);
            self.context.history.record(frame);
            match &mut self.recording {
                // Its pictures must not depend on the machine, so `auto` is told nothing.
                Some(recording) => recording.frames.push(frame),
                None => self.quality.record(&frame),
            }
        }
    }

    fn update(&mut self) -> Option<Transition> {
        self.fit_pen();
        self.context.controls.poll(&self.context.pen, &self.context.saves.settings);
        self.context.captured = self.painter.captured.take();
        platform::take_editor_requests().into_iter().for_each(|request| self.answer(request));
        self.reload_changed_files();
        self.context.pen.use_font(self.context.assets.font());
        self.update_switches();
        let transition = self.screen.update(&mut self.context);
        self.screen.session_mut().camera = self.screen.camera(&self.context);
        self.painter.tints = if self.context.saves.settings.colour_blind { COLOUR_BLIND_TINTS } else { TINTS };
        self.quality.choose(self.context.quality());
        self.painter.quality = self.quality.level();
        let has_pictures = self.screen.session().has_its_pictures(&self.context.assets);
        self.painter.use_looks(if has_pictures { &self.context.assets.media().looks } else { &self.no_looks });
        self.painter.always_shows_hit_circle = self.context.controls.by_touch();
        self.full_screen.update(&mut self.context);
        self.update_audio();
        platform::report_run(self.screen.session().target.is_a_game() && !self.screen.session().is_backdrop);
        self.report_problems();
        self.screen.session_mut().profile_lines(&mut self.line_costs, &mut self.context);
        transition
    }

    fn update_audio(&mut self) {
        let (Context { audio, saves, assets, controls, .. }, session) = (&mut self.context, self.screen.session());
        let (status, cue) = (session.game().status(), controls.cue.take());
        let volumes = [saves.settings.music, saves.settings.effects].map(|volume| volume as f32 / MAX_VOLUME as f32);
        audio.with(|mixer| {
            mixer.volumes = if platform::is_user_away() { [0.0; 2] } else { volumes };
            mixer.use_sounds(&assets.media().sounds);
            let title_music = &assets.content().game.title_screen.music;
            let music = if session.is_backdrop { title_music } else { status.music() };
            mixer.play(assets.music(self.editor.song().unwrap_or(music)));
            cue.into_iter().for_each(|cue| mixer.cue(cue));
        });
        audio.feed();
    }

    fn report_problems(&mut self) {
        self.context.saves.take_errors().for_each(|error| self.context.warn(error));
        self.context.warnings.retain(|&(_, until)| platform::seconds() < until);
        if !self.screen.is_seeking() {
            let errors: Vec<FileProblem> = self.screen.session().game().errors().cloned().collect();
            errors.iter().filter(|error| !self.errors.contains(error)).for_each(platform::say);
            self.errors = errors;
        }
        self.editor.send_problems(&self.context.assets, &self.shader_problems, &self.errors);
    }

    /// Changes only the painter's buffers, and the record of how long drawing took.
    fn draw(&mut self) {
        let Context { pen, history, overlays, assets, toast, warnings, .. } = &self.context;
        let is_still = self.context.frame.ticks == 0.0 || self.screen.session().is_still;
        let screen_ms = timed(|| {
            clear_background(BACKDROP);
            self.quality.watch(is_still, || self.screen.draw(&self.context, &mut self.painter));
            if self.fade_left > 0.0 {
                pen.fill(pen.window(), BACKDROP.with_alpha((self.fade_left / FADE_SECONDS) as f32));
            }
            flush();
        });
        self.fade_left -= self.context.elapsed;
        let draw_profiler = || {
            profiler::draw(
                history,
                self.screen.session().game(),
                &self.line_costs,
                *overlays,
                &self.quality.describe(),
                pen,
            );
            flush();
        };
        let profiler_ms = if overlays.profiler { timed(draw_profiler) } else { 0.0 };
        // The page's editor lists them all, so the field need not be covered by those of other files.
        let is_shown =
            |found: &&FileProblem| self.editor.path.is_none() || self.screen.studio_file() == Some(&found.path);
        let problems = assets.problems().filter(is_shown).chain(&self.shader_problems).chain(&self.errors);
        let problems = problems.map(FileProblem::to_string).chain(self.screen.standing_notice());
        let problems: Vec<String> = problems.chain(warnings.iter().map(|(warning, _)| warning.clone())).collect();
        let notices_ms = timed(|| {
            let remaining = draw_problems(&problems, self.screen.notice_area(&self.context), pen);
            toast.draw(platform::seconds(), remaining, pen);
        });
        let overlays_ms = std::mem::take(&mut self.painter.overlays_ms);
        self.context.frame.drawing += screen_ms - overlays_ms + notices_ms;
        self.context.frame.profiler += profiler_ms + overlays_ms;
    }
}
