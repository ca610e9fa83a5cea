//! A game being played in the window: runs its ticks, keeps its effects and draws it.

use super::{context::Context, timestep::FixedTimestep, tutorial::Tutorial};
use crate::assets::Assets;
use crate::engine::{Limits, Setup};
use crate::game::{Autopilot, DialogueInput, Game, Input, content::Content, rounded_aim, scenes::Target};
use crate::measure::{LineTimer, Stopwatch, timed};
use crate::platform::{self, heap};
use crate::replay::{Recorder, playback_limits};
use crate::saves::Date;
use crate::timeline::Timeline;
use crate::view::{Camera, Effects, FieldPainter, FieldView, GameId, captions, profiler};
use std::sync::Arc;

/// Once a frame's ticks have taken this long it is drawn, however many more are due.
const MAX_CATCH_UP_SECONDS: f64 = 0.012;

pub enum Pilot {
    Player,
    Auto,
    /// Its screen gives each input.
    Replay,
    Nobody,
}

impl Pilot {
    pub fn new(is_auto: bool) -> Pilot {
        if is_auto { Pilot::Auto } else { Pilot::Player }
    }
}

pub struct Session {
    pub target: Target,
    pub pilot: Pilot,
    pub tutorial: Option<Tutorial>,
    /// A backdrop is not played by the user, and its events make no sound.
    pub is_backdrop: bool,
    /// Only the studio has a timeline, and only the play screen a recorder.
    pub timeline: Option<Timeline>,
    pub recorder: Option<Recorder>,
    /// Whether its files are a replay's, which no edit changes.
    pub has_own_files: bool,
    pub speed: f64,
    pub last_tick: u32,
    /// During `update` this is still the last frame's camera, which is what the user was pointing at.
    pub camera: Camera,
    /// What menus and the horde's HUD add to the player's input. Its `fire` means auto-fire.
    pub ui_input: Input,
    /// While the game stands still, the picture is not interpolated. Each tick sets this again.
    pub is_still: bool,
    pub autopilot: Autopilot,
    game: Game,
    game_id: GameId,
    effects: Effects,
    timestep: FixedTimestep,
    /// Only while the profiler is open.
    line_timer: Option<LineTimer>,
}

pub fn new_game(target: &Target, content: Arc<Content>, context: &Context) -> Game {
    let new_seed = || fastrand::Rng::with_seed(platform::unix_seconds().to_bits()).u64(2..1_000_000_000);
    let seed = match target {
        Target::Horde if context.is_daily_horde => Date::now().as_number().into(),
        Target::Horde if context.varies_horde_seed => new_seed(),
        _ => context.practice_choices().seed.unwrap_or(context.seed),
    };
    let mut setup = Setup { limits: context.assets.limits_for(target), ..Setup::new(seed, context.difficulty.rank()) };
    if matches!(target, Target::Pattern(path) if platform::is_from_share_link(path)) {
        setup.limits = Limits::UNTRUSTED;
    }
    if context.record_to.is_some() {
        setup.limits = playback_limits(setup.limits);
    }
    Game::new(target, setup, content, context.engine)
}

impl Session {
    pub fn new(target: Target, pilot: Pilot, context: &Context) -> Session {
        let game = new_game(&target, context.assets.content().clone(), context);
        Session::of(target, game, pilot, context)
    }

    pub fn of_replay(target: Target, mut game: Game, pilot: Pilot, context: &Context) -> Session {
        game.set_options(context.engine);
        Session { has_own_files: true, is_still: true, ..Session::of(target, game, pilot, context) }
    }

    fn of(target: Target, game: Game, pilot: Pilot, context: &Context) -> Session {
        let mut effects = Effects::default();
        effects.allow(context.saves.settings.flashes, context.saves.settings.shake);
        Session {
            game,
            game_id: GameId::unique(),
            autopilot: Autopilot::new(context.pilot.clone()),
            ui_input: Input { fire: target == Target::Horde, ..Input::default() },
            target,
            pilot,
            tutorial: None,
            is_backdrop: true,
            timeline: None,
            recorder: None,
            has_own_files: false,
            speed: 1.0,
            last_tick: u32::MAX,
            camera: Camera::screen(context.pen.window()),
            effects,
            timestep: FixedTimestep::default(),
            line_timer: None,
            is_still: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A replay holds no pictures, so it has them only if `assets` are those of its game.
    pub fn has_its_pictures(&self, assets: &Assets) -> bool {
        let contents = [&self.game.run().content, assets.content()];
        let [own, at_hand] = contents.map(|content| content.names.looks.iter().map(|(name, look)| (name, look.number)));
        !self.has_own_files || own.eq(at_hand)
    }

    /// It waits for a dialogue, a boss's banner and a stage's own hint and results.
    pub fn has_room_for_tutorial(&self) -> bool {
        let status = self.game.status();
        let has_banner = status.boss.is_some_and(|boss| boss.attack_age < 0);
        !has_banner
            && status.dialogue.is_none()
            && status.stage.is_none_or(|stage| stage.hint.is_none() && stage.cleared.is_none())
    }

    pub fn is_testing_weapon(&self) -> bool {
        matches!(&self.target, Target::Pattern(path) if self.game.run().content.pattern(path).is_weapon)
    }

    /// For any change other than a tick. The new id makes the painter upload the whole game again.
    pub fn edit_game(&mut self) -> &mut Game {
        self.game_id = GameId::unique();
        &mut self.game
    }

    /// Shows `game` from now on, with no sparks left from the old one.
    pub fn replace_game(&mut self, game: Game) {
        *self.edit_game() = game;
        self.effects.clear();
        self.is_still = true;
    }

    /// Carries on with the files as they now are.
    pub fn reload(&mut self, context: &Context) {
        let content = context.assets.content().clone();
        self.edit_game();
        match &mut self.recorder {
            _ if self.has_own_files => {}
            Some(recorder) => recorder.reload(&mut self.game, content),
            None => self.game.reload(content),
        }
    }

    /// Brings the recorded replay up to this tick.
    pub fn add_checksum(&mut self) {
        self.recorder.iter_mut().for_each(|recorder| recorder.add_checksum(&self.game));
    }

    pub fn allow_rewinding(&mut self) {
        self.recorder.iter_mut().for_each(|recorder| recorder.allow_rewinding(&self.game));
    }

    pub fn rewind(&mut self, steps: u32) {
        if let Some(mut game) = self.recorder.as_mut().and_then(|recorder| recorder.rewind(steps)) {
            game.set_options(self.game.arena().options);
            self.replace_game(game);
        }
    }

    fn record(&mut self, input: Input) {
        self.timeline.iter_mut().for_each(|timeline| timeline.record(input, &self.game));
        self.recorder.iter_mut().for_each(|recorder| recorder.add(input, &self.game));
    }

    pub fn timeline(&self) -> &Timeline {
        self.timeline.as_ref().expect("only the studio asks, and its session has a timeline")
    }

    pub fn timeline_mut(&mut self) -> &mut Timeline {
        self.timeline.as_mut().expect("only the studio asks, and its session has a timeline")
    }

    /// Lets the autopilot play `ticks` ticks at once.
    pub fn skip(&mut self, ticks: u32) {
        self.skip_while(ticks, |_| true);
    }

    /// As `skip`, but only for as long as `goes_on`.
    pub fn skip_while(&mut self, ticks: u32, goes_on: impl Fn(&Game) -> bool) {
        for _ in 0..ticks {
            if !goes_on(&self.game) {
                break;
            }
            let input = self.autopilot.decide(&self.game);
            self.game.tick(input, &mut ());
            self.record(input);
            self.effects.update(&self.game);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, context: &mut Context) {
        self.advance_by(context, |session, context| {
            session.tick(context);
            true
        });
    }

    /// Calls `tick` for each tick that is due, for as long as it returns true.
    pub fn advance_by(&mut self, context: &mut Context, mut tick: impl FnMut(&mut Session, &mut Context) -> bool) {
        let settings = &context.saves.settings;
        self.effects.allow(settings.flashes, settings.shake);
        if context.is_stepping {
            tick(self, context);
            return;
        } else if platform::is_user_away() {
            return;
        }
        let start = platform::seconds();
        let speed = if matches!(self.pilot, Pilot::Player) { settings.speed } else { 100 };
        self.timestep.add_time(context.elapsed * f64::from(speed) / 100.0, self.speed);
        while self.game.arena().tick < self.last_tick && self.timestep.take_tick() {
            if !tick(self, context) || platform::seconds() - start > MAX_CATCH_UP_SECONDS {
                return self.timestep.drop_backlog();
            }
        }
    }

    fn next_input(&mut self, context: &mut Context) -> Input {
        let arena = self.game.arena();
        let mut input = context.controls.input(self.game.run(), self.camera.zoom);
        let is_steering = matches!(self.pilot, Pilot::Player) && (input.steer != Default::default() || input.focus);
        if let Some(recorded) = self.timeline.as_mut().and_then(|timeline| timeline.replay(arena.tick, is_steering)) {
            return recorded;
        }
        match self.pilot {
            Pilot::Player => {
                let Input { fire, aim, weapon, choice, reroll, resume, dialogue, .. } = &mut self.ui_input;
                let skips_dialogue = context.is_practising || self.timeline.is_some();
                input.dialogue = if skips_dialogue { Some(DialogueInput::Skip) } else { dialogue.take() };
                (input.fire, input.aim) = (input.fire || *fire, aim.map(rounded_aim));
                (input.weapon, input.choice, input.resume) = (weapon.take(), choice.take(), std::mem::take(resume));
                input.reroll = std::mem::take(reroll);
            }
            Pilot::Auto => context.frame.autopilot += timed(|| input = self.autopilot.decide(&self.game)),
            Pilot::Replay | Pilot::Nobody => input = Input::default(),
        }
        input
    }

    pub fn tick(&mut self, context: &mut Context) {
        let input = self.next_input(context);
        self.tick_with(input, context);
    }

    pub fn tick_with(&mut self, input: Input, context: &mut Context) {
        let (before, frame) = (self.game.arena().tick, &mut context.frame);
        let (allocations, mut stopwatch) = (heap::usage().allocations, Stopwatch::start(self.line_timer.as_mut()));
        self.game.tick(input, &mut stopwatch);
        self.is_still = self.game.arena().tick == before;
        frame.allocations += (heap::usage().allocations - allocations) as f64;
        frame.systems.iter_mut().zip(stopwatch.laps).for_each(|(total, lap)| *total += lap);
        frame.ticks += 1.0;
        self.record(input);
        frame.drawing += timed(|| self.effects.update(&self.game));
        if self.has_room_for_tutorial()
            && let Some(tutorial) = &mut self.tutorial
        {
            tutorial.update(input, &self.game);
        }
        if !self.is_backdrop {
            context.audio.with(|mixer| mixer.play_events(&self.game));
        }
    }

    /// Times the pattern files' lines while the profiler is open, and collects the results in `costs`.
    pub fn profile_lines(&mut self, costs: &mut profiler::LineCosts, Context { overlays, frame, .. }: &mut Context) {
        self.line_timer = overlays.profiler.then(|| self.line_timer.take().unwrap_or_default());
        if let Some(timer) = &mut self.line_timer {
            frame.profiler += timed(|| costs.update(frame.ticks, || timer.take_costs(self.game.world())));
        }
    }

    /// The share of its speed at which this machine has been running the game.
    pub fn pace(&self) -> f64 {
        self.timestep.pace()
    }

    /// The fraction of a tick by which the picture trails the game.
    pub fn lag(&self, context: &Context) -> f32 {
        if context.is_stepping || self.is_still { 0.0 } else { self.timestep.lag() }
    }

    /// `under_bullets` draws whatever the screen puts on the field that must not hide hostile fire.
    pub fn draw(&self, context: &Context, painter: &mut FieldPainter, under_bullets: impl FnOnce()) {
        self.draw_through(&self.camera, context, painter, under_bullets);
    }

    /// With no captions, for a field that lies under a menu's words.
    pub fn draw_without_text(&self, context: &Context, painter: &mut FieldPainter) {
        painter.draw(self.view(&self.camera, context), &context.pen, || {});
    }

    fn view<'a>(&'a self, camera: &'a Camera, context: &Context) -> FieldView<'a> {
        FieldView { game: &self.game, game_id: self.game_id, effects: &self.effects, camera, lag: self.lag(context) }
    }

    pub fn draw_through(
        &self,
        camera: &Camera,
        context: &Context,
        painter: &mut FieldPainter,
        under_bullets: impl FnOnce(),
    ) {
        let (Session { game, effects, .. }, pen, lag) = (self, &context.pen, self.lag(context));
        painter.draw(self.view(camera, context), pen, || {
            captions::draw(game, effects, camera, pen);
            under_bullets();
        });
        painter.overlays_ms += timed(|| context.overlays.draw_on_field(game, camera, pen, lag));
    }
}
