//! What the studio holds, how its game is built from the files, and what each command does to it.

use super::commands::Command;
use super::export::{Export, PictureSize};
use super::finger_layout::Tab;
use super::heat_map::HeatMap;
use super::paths::PathEditor;
use super::playback::{Playback, SPEEDS};
use super::scrubber::Scrubber;
use super::selection::Selection;
use super::sliders::Sliders;
use super::solution::Solution;
use super::tooltip::Tooltip;
use super::zoom::Zoom;
use crate::game::scenes::{ANNOUNCEMENT_TICKS, Schedule, Target, attack_ticks};
use crate::game::{DialogueInput, Difficulty, Game};
use crate::platform;
use crate::problem::stem;
use crate::replay::{Recorder, Replay, Start};
use crate::screens::context::Context;
use crate::screens::gallery::GALLERY;
use crate::screens::menu::cycled;
use crate::screens::screen::Transition;
use crate::screens::session::{Pilot, Session, new_game};
use crate::screens::subject::{Subject, attack_with};
use crate::timeline::{self, Timeline};
use macroquad::prelude::*;
use std::sync::Arc;

/// Time to watch a boss's `on_death`.
const TICKS_AFTER_ATTACK: u32 = 180;
/// With nothing to seek by, the field starts again this long after the tick at which it opened.
const BARE_LOOP_TICKS: u32 = 1800;

pub struct Studio {
    pub(super) subject: Subject,
    pub(super) session: Session,
    pub(super) playback: Playback,
    pub(super) scrubber: Scrubber,
    pub(super) sliders: Sliders,
    pub(super) paths: PathEditor,
    pub(super) zoom: Zoom,
    pub(super) tooltip: Tooltip,
    /// Whether the sliders have moved since the game was last built.
    pub(super) needs_rebuild: bool,
    /// Whether the sliders have moved since their values were last sent to the page's editor.
    pub(super) needs_sending: bool,
    pub(super) selection: Option<Selection>,
    pub(super) heat_map: Option<HeatMap>,
    pub(super) solution: Option<Solution>,
    pub(super) export: Option<Export>,
    pub(super) picture_size: PictureSize,
    /// Which controls show, on a phone.
    pub(super) tab: Tab,
    /// Whether only the field is shown.
    pub(super) is_bare: bool,
    /// The one that other screens use, to be put back.
    pub(super) usual_seed: u64,
}

impl Studio {
    pub fn new(subject: Subject, context: &mut Context) -> Studio {
        let start = std::mem::take(&mut context.studio_start);
        if subject.is_pattern() {
            context.assets.reread_files_used_by(&subject.path);
            context.assets.stand_in_for(&subject.path);
        }
        platform::show_in_editor(&subject.path, None);
        let mut studio = Studio {
            session: Session::new(subject.target.clone(), Pilot::new(context.autopilot), context),
            subject,
            playback: Playback::default(),
            scrubber: Scrubber::default(),
            sliders: Sliders::with_health(start.health.unwrap_or(1.0)),
            paths: PathEditor::default(),
            zoom: Zoom::default(),
            tooltip: Tooltip::default(),
            needs_rebuild: false,
            needs_sending: false,
            selection: None,
            heat_map: None,
            solution: None,
            export: None,
            picture_size: PictureSize::default(),
            tab: Tab::default(),
            is_bare: start.is_bare,
            usual_seed: context.seed,
        };
        studio.load_sliders(context);
        let (game, session) = (studio.build_game(context), &mut studio.session);
        session.timeline = Some(Timeline::new(&game, timeline::MAX_BYTES));
        session.replace_game(game);
        session.skip(std::mem::take(&mut context.skipped_ticks));
        (session.is_backdrop, session.ui_input.dialogue) = (false, Some(DialogueInput::Skip));
        studio.playback.is_paused = start.is_paused;
        studio.playback.loop_range = start.is_bare.then(|| (0, start.tick.unwrap_or(0) + BARE_LOOP_TICKS));
        start.tick.into_iter().for_each(|tick| studio.playback.seek(tick, session));
        // Each frame of `--frames` must be the same on any machine.
        while context.is_stepping && studio.playback.seek_progress().is_some() {
            studio.playback.update(session, context);
        }
        studio
    }

    pub(super) fn load_sliders(&mut self, context: &Context) {
        let (content, path) = (context.assets.content(), &self.subject.path);
        if !self.subject.is_pattern() {
            return;
        }
        let (program, attack) = (content.pattern(path), self.subject.attack(content));
        let texts = program.used_paths.iter().chain([path]).filter_map(|path| context.assets.text(path));
        let names_health = texts.into_iter().any(|text| text.contains("health"));
        self.sliders.load(program, attack.map_or(names_health, |attack| attack.health.is_some()));
    }

    /// From the files and the sliders.
    fn build_game(&mut self, context: &Context) -> Game {
        let (mut content, path) = (context.assets.content().clone(), &self.subject.path.clone());
        if matches!(self.subject.target, Target::Attack(..)) && self.subject.attack(&content).is_none() {
            self.subject = Subject::pattern(path, &content);
        }
        let text = context.assets.text(path).filter(|_| self.sliders.are_moved());
        let tuned = text.and_then(|text| self.sliders.applied_to(text));
        if let Some(Ok(tuned)) = tuned.map(|text| context.assets.content_with(path, &text)) {
            content = Arc::new(tuned);
        }
        let target = &self.subject.target;
        if *target == Target::ShipPreview {
            Arc::make_mut(&mut content).chosen_ship = Some(stem(path).to_owned());
        }
        let attack_length = self.subject.attack(&content).map(|attack| attack_ticks(attack) + TICKS_AFTER_ATTACK);
        self.playback.fixed_length =
            self.subject.stage(&content).map(|stage| Schedule::of(stage).ticks).or(attack_length);
        self.session.target = target.clone();
        self.session.ui_input.fire = matches!(target, Target::Pattern(_)) && content.pattern(path).is_weapon;
        let mut game = new_game(target, content, context);
        game.try_out(self.sliders.health());
        game
    }

    /// Builds a new game, and seeks to the current tick in it.
    pub(super) fn rebuild(&mut self, context: &Context) {
        let game = self.build_game(context);
        self.playback.restart_from(game, &mut self.session);
        self.needs_rebuild = false;
        self.solution = self.solution.take().map(|solution| solution.begin_again(&mut self.playback, &self.session));
        if self.solution.is_some() && !self.can_solve() {
            self.toggle_solver();
        }
    }

    /// A weapon has nothing to dodge, and a stage is too long.
    pub(super) fn can_solve(&self) -> bool {
        self.subject.is_pattern() && !self.session.is_testing_weapon()
    }

    fn toggle_solver(&mut self) {
        match self.solution.take() {
            Some(solution) => solution.end(&mut self.playback, &mut self.session),
            None => self.solution = self.can_solve().then(|| Solution::begin(&self.session)),
        }
    }

    pub(super) fn is_broken(&self, context: &Context) -> bool {
        !context.assets.problems_of(&self.subject.path).is_empty()
    }

    /// The file may have been saved since it was last read, so `edit` is given what is there now.
    pub(super) fn edit_file(&self, context: &mut Context, edit: impl FnOnce(&str) -> Option<String>) -> bool {
        let path = &self.subject.path;
        let known = context.assets.text(path).unwrap_or_default();
        let file = context.assets.home.file_of(path).ok_or("it is in a zip".to_owned());
        let result = file.and_then(|file| platform::edit_file(&file, known, edit));
        result
            .map_err(|cause| context.warn(format!("curtainfire: the change cannot be kept in {path}: {cause}")))
            .is_ok()
    }

    pub(super) fn save_sliders(&self, context: &mut Context) {
        if self.sliders.are_moved() {
            self.edit_file(context, |text| self.sliders.applied_to(text));
        }
    }

    pub(super) fn has_boss(&self, context: &Context) -> bool {
        self.subject.is_pattern() && attack_with(&self.subject.path, context.assets.content()).is_some()
    }

    pub(super) fn shows_boss(&self) -> bool {
        matches!(self.subject.target, Target::Attack(..))
    }

    /// Keeps to the same moment of the pattern, which a boss first announces.
    fn toggle_boss(&mut self, context: &Context) {
        if !self.has_boss(context) {
            return;
        }
        let (path, now) = (self.subject.path.clone(), self.playback.tick(&self.session));
        let shift = if self.shows_boss() { -ANNOUNCEMENT_TICKS } else { ANNOUNCEMENT_TICKS };
        self.subject =
            if self.shows_boss() { Subject::alone(&path) } else { Subject::pattern(&path, context.assets.content()) };
        self.playback.loop_range = None;
        self.load_sliders(context);
        self.rebuild(context);
        self.playback.seek(now.saturating_add_signed(shift), &self.session);
    }

    pub(super) fn execute(&mut self, command: Command, context: &mut Context) -> Option<Transition> {
        let (playback, session) = (&mut self.playback, &mut self.session);
        let now = playback.tick(session);
        match command {
            Command::Pause => playback.is_paused ^= true,
            Command::Step(ticks) => {
                playback.is_paused = true;
                playback.seek(now.saturating_add_signed(ticks), session);
            }
            Command::Rewind => playback.seek(0, session),
            Command::Speed => session.speed = cycled(&SPEEDS, session.speed, 1),
            Command::LoopStart => playback.set_loop_start(now),
            Command::LoopEnd => playback.set_loop_end(now),
            Command::ClearLoop => playback.loop_range = None,
            Command::Difficulty => {
                context.difficulty = cycled(&Difficulty::ALL, context.difficulty, 1);
                self.rebuild(context);
            }
            Command::Seed => {
                context.seed = context.seed.wrapping_add(1);
                self.rebuild(context);
            }
            Command::Autopilot => {
                session.pilot = Pilot::new(matches!(session.pilot, Pilot::Player));
                session.timeline_mut().forget_after(now);
            }
            Command::HeatMap => self.heat_map = self.heat_map.is_none().then(|| HeatMap::new(session)),
            Command::Solve => self.toggle_solver(),
            Command::Boss => self.toggle_boss(context),
            Command::Zoom(step) => self.zoom.step(step, self.selected_position()),
            Command::PictureSize => self.picture_size = cycled(&PictureSize::ALL, self.picture_size, 1),
            Command::Png => self.export = Some(Export::png(self.picture_size, session)),
            Command::Gif => self.export = Some(Export::gif(self.picture_size, playback, session)),
            Command::SaveSliders => self.save_sliders(context),
            Command::Restart => {
                playback.seek(0, session);
                session.timeline_mut().forget_after(0);
                playback.is_paused = false;
            }
            Command::PrintState => {
                let (tick, hash) = (session.game().arena().tick, session.game().hash());
                let (seek_ms, bytes) = (playback.seek_seconds * 1e3, session.timeline().checkpoint_bytes());
                context.notify(format!("tick {tick} hash {hash:016x} seek {seek_ms:.1} ms checkpoints {bytes} bytes"));
            }
            Command::Open(tab) => self.open(tab),
            Command::Back if self.selection.take().is_some() => {}
            Command::Back if self.subject.path.starts_with(GALLERY) => return Some(Transition::Gallery),
            Command::Back => return Some(Transition::Title),
        }
        None
    }

    /// Ends any drag, whose control is about to be hidden.
    fn open(&mut self, tab: Tab) {
        (self.tab, self.scrubber, self.sliders.is_dragged) = (tab, Scrubber::default(), false);
    }

    fn selected_position(&self) -> Option<Vec2> {
        Some(self.session.game().arena().entities.get(self.selection.as_ref()?.handle)?.body.position)
    }

    pub(super) fn select(&mut self, point: Vec2) {
        self.selection = Selection::pick(point, &self.session);
        let game = self.session.game();
        let bullet = self.selection.as_ref().and_then(|selection| game.arena().entities.get(selection.handle));
        if let Some(source) = bullet.and_then(|bullet| bullet.role.source()) {
            let origin = game.world().scripts.patterns.bullet_origin(source);
            self.playback.is_paused = true;
            platform::say(format_args!("selected {origin}"));
            platform::show_in_editor(origin.path(), Some(origin.place));
        }
        if self.selection.is_some() {
            self.open(Tab::Info);
        }
    }

    /// What has been flown up to this tick, against the files as they now are.
    pub(super) fn replay(&self) -> Replay {
        let (timeline, first) = (self.session.timeline(), self.session.timeline().before(0));
        let inputs = (0..self.playback.tick(&self.session)).map_while(|tick| timeline.input_after(tick));
        Recorder::replay_of(Start::of(&self.session.target, Default::default(), first), first, inputs)
    }

    /// The query string of a link that opens on this view. A link has the pattern, but not its boss.
    pub(super) fn view_query(&self, context: &Context) -> String {
        let announcement = if self.shows_boss() { ANNOUNCEMENT_TICKS as u32 } else { 0 };
        let tick = self.playback.tick(&self.session).saturating_sub(announcement);
        let (seed, difficulty, health) = (context.seed, context.difficulty.name(), self.sliders.health());
        let health = if health < 1.0 { format!("&health={health}") } else { String::new() };
        let paused = if self.playback.is_paused { "&paused" } else { "" };
        format!("at={tick}&seed={seed}&difficulty={difficulty}{health}{paused}")
    }
}
