//! One frame of the window: changed files, the keys that work everywhere, a screen, and what lies over it.

use super::{
    Go, Screen, Shell,
    audio::Audio,
    controls::Controls,
    gallery::Gallery,
    laboratory::Laboratory,
    menu::cycled,
    play::Play,
    practice::Practice,
    preferences::Preferences,
    recording::Recording,
    studio::Studio,
    title::{Page, Title},
};
use crate::{
    library::{FileKind, Library},
    measure::{
        frames::{Frame, History},
        timed,
    },
    platform::{self, Change, Storage, Watcher},
    problem::FileProblem,
    saves::Saves,
    sim::{
        arena::Difficulty,
        layout::{Engine, LayoutKind},
        scenes::{MILLION, Target},
    },
    view::{
        FieldPainter, flush,
        notice::{News, draw_problems},
        palette::BACKDROP,
        pen::Pen,
        profiler::{self, Ledger, Shown, Switch},
    },
};
use macroquad::prelude::*;

/// F5 is left to the browser.
const SWITCH_KEYS: [(KeyCode, Switch); 5] = [
    (KeyCode::F2, Switch::Layout),
    (KeyCode::F3, Switch::Simd),
    (KeyCode::F4, Switch::Threads),
    (KeyCode::F6, Switch::Grid),
    (KeyCode::F7, Switch::HitCircles),
];

pub struct Launch {
    pub library: Library,
    pub watcher: Watcher,
    /// With none, the title screen.
    pub target: Option<Target>,
    pub engine: Engine,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub autopilot: bool,
    pub profiler: bool,
    pub is_mute: bool,
    pub skipped_ticks: u32,
    pub recording: Option<Recording>,
}

pub struct App {
    shell: Shell,
    screen: Box<dyn Screen>,
    watcher: Watcher,
    recording: Option<Recording>,
    shader_problems: Vec<FileProblem>,
    /// Those of the running world that have been printed.
    faults: Vec<FileProblem>,
    ledger: Ledger,
    /// Where the profiler's switches were last drawn.
    switches: Vec<(Switch, Rect)>,
    most_threads: usize,
    preferences: Preferences,
    frame_start: Option<f64>,
}

fn playing(target: Target, shell: &mut Shell) -> Box<dyn Screen> {
    match target {
        Target::Pattern(path) if path != MILLION => Box::new(Studio::new(path, shell)),
        target => Box::new(Play::new(target, shell)),
    }
}

impl App {
    pub fn new(launch: Launch) -> App {
        let mut painter = FieldPainter::new();
        let shader_problems = painter.compile_shaders(&launch.library);
        if !shader_problems.is_empty() {
            // The shipped shaders stand in for those that are broken.
            painter.compile_shaders(&Library::shipped());
            painter.compile_shaders(&launch.library);
        }
        shader_problems.iter().for_each(platform::say);
        let mut news = News::default();
        let audio = if launch.is_mute { Ok(Audio::default()) } else { Audio::open() };
        let audio = audio.unwrap_or_else(|cause| {
            platform::say(format_args!("curtainfire: {cause}, so there is no sound"));
            news.tell(format!("{cause}, so there is no sound"), platform::seconds() + 2.0);
            Audio::default()
        });
        let is_a_players = !launch.autopilot && launch.recording.is_none();
        let mut shell = Shell {
            audio,
            saves: Saves::open(Storage::usual().filter(|_| is_a_players)),
            practised: 0,
            skipped_ticks: launch.skipped_ticks,
            library: launch.library,
            painter,
            pen: Pen::new(),
            controls: Controls::new(),
            engine: launch.engine,
            seed: launch.seed,
            difficulty: launch.difficulty,
            autopilot: launch.autopilot,
            exhibit: 0,
            is_stepping: launch.recording.is_some(),
            elapsed: 0.0,
            shown: Shown { profiler: launch.profiler, ..Shown::default() },
            frame: Frame::default(),
            history: History::default(),
            news,
            warnings: Vec::new(),
        };
        let screen: Box<dyn Screen> = match launch.target {
            Some(target) => playing(target, &mut shell),
            None => Box::new(Title::new(Page::Main, &shell)),
        };

        App {
            shell,
            screen,
            watcher: launch.watcher,
            recording: launch.recording,
            shader_problems,
            faults: Vec::new(),
            ledger: Ledger::default(),
            switches: Vec::new(),
            most_threads: launch.engine.threads.max(platform::cores()),
            preferences: Preferences::default(),
            frame_start: None,
        }
    }

    /// Gives whether to go on.
    pub fn frame(&mut self) -> bool {
        self.close_last_frame();
        self.shell.pen.fit_window();
        self.shell.controls.gather(&self.shell.pen, &self.shell.saves.settings);
        self.reload();
        self.switch();
        self.screen.update(&mut self.shell);
        self.preferences.follow(self.screen.session(), &mut self.shell);
        self.shell.warnings.retain(|&(_, until)| platform::seconds() < until);
        self.report_faults();
        match self.draw() {
            None => {}
            Some(Go::Title) => self.open(|shell| Box::new(Title::new(Page::Main, shell))),
            Some(Go::Practice) => self.open(|shell| Box::new(Title::new(Page::Practice(Practice::default()), shell))),
            Some(Go::Play(target)) => self.open(|shell| playing(target, shell)),
            Some(Go::Gallery) => self.open(|shell| Box::new(Gallery::new(shell))),
            Some(Go::Laboratory) => self.open(|shell| Box::new(Laboratory::new(shell))),
            Some(Go::Quit) => return false,
        }
        self.recording.as_mut().is_none_or(|recording| recording.take(self.screen.session().area, &self.shell.pen))
    }

    /// Gives what to print, or what went wrong.
    pub fn finish(self) -> Result<String, String> {
        self.recording.map_or(Ok(String::new()), Recording::finish)
    }

    fn open(&mut self, screen: impl FnOnce(&mut Shell) -> Box<dyn Screen>) {
        self.screen = screen(&mut self.shell);
        self.shell.controls.forget();
        (self.shell.history, self.frame_start) = (History::default(), None);
    }

    fn close_last_frame(&mut self) {
        let (now, work) = (platform::seconds(), self.shell.painter.take_work());
        let frame = std::mem::take(&mut self.shell.frame);
        self.shell.elapsed = 0.0;
        if let Some(start) = self.frame_start.replace(now) {
            self.shell.elapsed = now - start;
            let frame = Frame {
                total: (now - start) * 1e3,
                draw_calls: work.draw_calls.into(),
                uploaded_bytes: work.uploaded_bytes as f64,
                ..frame
            };
            self.shell.history.record(frame);
            self.recording.iter_mut().for_each(|recording| recording.frames.push(frame));
        }
    }

    fn reload(&mut self) {
        let changes = self.watcher.changes();
        if changes.is_empty() {
            return;
        }
        let paths: Vec<String> = changes.iter().map(|change| change.path.clone()).collect();
        let is_same = |change: &Change| change.text.as_deref().ok() == self.shell.library.text(&change.path);
        let has_changed = !changes.iter().all(is_same);
        self.shell.library.update(changes);
        if paths.iter().any(|path| FileKind::of(path) == FileKind::Shader) {
            self.shader_problems = self.shell.painter.compile_shaders(&self.shell.library);
        }
        // The page's editor sends its file whenever it is opened, and that should not disturb the studio.
        if has_changed || !platform::IS_PAGE {
            self.screen.reload(&self.shell);
        }
        if let (true, Some(path)) = (platform::IS_PAGE, paths.last()) {
            self.show_edited(path);
        }
        for path in paths {
            let shader_problems = self.shader_problems.iter().filter(|_| FileKind::of(&path) == FileKind::Shader);
            let problems: Vec<&FileProblem> =
                self.shell.library.problems_of(&path).iter().chain(shader_problems).collect();
            problems.iter().for_each(platform::say);
            if problems.is_empty() {
                self.shell.tell(format!("reloaded {path}"));
            }
        }
        // One that outlasts an edit is said again wherever the reader has just forgotten it, or the world is new.
        let says_again = platform::IS_PAGE || self.screen.is_catching_up();
        self.faults.retain(|fault| !says_again && self.screen.session().world.faults().any(|current| current == fault));
    }

    /// The page's editor has sent `path`. Unless it is part of what is being played, that gives way to it.
    fn show_edited(&mut self, path: &str) {
        let session = self.screen.session();
        let is_playing_it = session.target.patterns(self.shell.library.content()).contains(&path);
        if !is_playing_it || !self.screen.is_a_game() {
            self.open(|shell| playing(Target::Pattern(path.to_owned()), shell));
        }
    }

    fn report_faults(&mut self) {
        if self.screen.is_catching_up() {
            return;
        }
        let faults: Vec<FileProblem> = self.screen.session().world.faults().cloned().collect();
        faults.iter().filter(|fault| !self.faults.contains(fault)).for_each(platform::say);
        self.faults = faults;
    }

    fn switch(&mut self) {
        let Shell { controls, engine, shown, .. } = &mut self.shell;
        shown.profiler ^= controls.pressed(&[KeyCode::F1]);
        let clicked =
            self.switches.iter().find(|(_, area)| controls.take_click(*area).is_some()).map(|&(switch, _)| switch);
        let pressed = SWITCH_KEYS.into_iter().filter(|&(key, _)| controls.pressed(&[key])).map(|(_, switch)| switch);
        for switch in pressed.chain(clicked) {
            match switch {
                Switch::Layout => engine.layout = cycled(&LayoutKind::ALL, engine.layout, 1),
                Switch::Simd => engine.simd = !engine.simd,
                Switch::Threads if engine.threads >= self.most_threads => engine.threads = 1,
                Switch::Threads => engine.threads = self.most_threads.min(engine.threads * 2),
                Switch::Grid => shown.grid = !shown.grid,
                Switch::HitCircles => shown.hit_circles = !shown.hit_circles,
            }
        }
        let world = &mut self.screen.session().world;
        if world.arena().engine != *engine {
            world.set_engine(*engine);
            let vectors = if engine.uses_vectors() { "on" } else { "off" };
            let news = format!(
                "layout {}, vectors {vectors}, threads {}",
                engine.layout.name(),
                engine.threads_for(usize::MAX)
            );
            self.shell.news.tell(news, platform::seconds());
            // The averages are of one engine, and leave out the frame that switched to it.
            (self.shell.history, self.frame_start) = (History::default(), None);
        }
    }

    fn draw(&mut self) -> Option<Go> {
        let mut go = None;
        let drawing = timed(|| {
            clear_background(BACKDROP);
            go = self.screen.draw(&mut self.shell);
            flush();
        });
        let Shell { pen, frame, history, shown, library, news, warnings, .. } = &mut self.shell;
        self.switches.clear();
        self.screen.session().world.time_lines(shown.profiler.then_some(platform::seconds));
        if shown.profiler {
            frame.profiler += timed(|| {
                self.ledger.follow(&mut self.screen.session().world, frame.ticks);
                self.switches.extend(profiler::draw(history, &self.screen.session().world, &self.ledger, *shown, pen));
                flush();
            });
        }
        let problems = library.problems().chain(&self.shader_problems).chain(&self.faults).map(FileProblem::to_string);
        let problems: Vec<String> = problems.chain(warnings.iter().map(|(trouble, _)| trouble.clone())).collect();
        frame.drawing += drawing
            + timed(|| {
                news.draw(platform::seconds(), pen);
                draw_problems(&problems, pen);
            });
        go
    }
}
