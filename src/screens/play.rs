//! The play screen, for a game, a stress scene or the million bullets, with its pause and game-over menus.

use super::attack_counter::current_attack;
use super::context::Context;
use super::controls::{BACK, CONFIRM, Controls, Device};
use super::credits::Credits;
use super::horde::{HordeControls, achievements, panels};
use super::input_guard::InputGuard;
use super::menu::{Entry, Menu, page_in};
use super::options::OptionsPage;
use super::score_keeper::ScoreKeeper;
use super::score_tables::captures_of_tries;
use super::screen::{Screen, Transition};
use super::session::{Pilot, Session};
use super::touch::{self, TouchAction};
use super::tutorial::Tutorial;
use super::{dialogue, ending};
use crate::game::content::MenuExtra;
use crate::game::scenes::{HALF_VIEW, Target};
use crate::game::{HitPenalty, Outcome, Run};
use crate::platform;
use crate::saves::Action;
use crate::view::hud::{Hint, Hud};
use crate::view::ornaments::{draw_divider, draw_placard};
use crate::view::palette::*;
use crate::view::{Camera, FieldPainter, Pen, Style, boss_bar, last_hit, profiler};
use macroquad::prelude::*;

const TOUCH_HINT_TICKS: u32 = 600;
/// What the menus and the results are shown on.
const PLACARD_SIZE: Vec2 = vec2(400.0, 540.0);

#[derive(Clone, Copy)]
enum Choice {
    Touch(TouchAction),
    Resume,
    Continue,
    Restart,
    Options,
    Build,
    Leave,
    /// Agrees to the `Question`.
    GiveUp,
}

/// Asked before a run is given up for anything but a choice in the pause menu.
struct Question {
    heading: &'static str,
    answer: &'static str,
    transition: Transition,
}

pub struct Play {
    session: Session,
    /// `None` if the autopilot has played any of the game.
    score_keeper: Option<ScoreKeeper>,
    is_paused: bool,
    selected: usize,
    options: Option<OptionsPage>,
    question: Option<Question>,
    /// For the question and the game-over menu, which both open under a player's hands.
    guard: InputGuard,
    /// Whether the line that last hit the ship is named. It is of use only to an author.
    shows_source: bool,
    horde: HordeControls,
    /// Whether the horde's build is shown in place of the menu.
    shows_build: bool,
    /// For the story, until they have rolled or been skipped.
    credits: Option<Credits>,
}

fn shows_source(target: &Target, context: &Context) -> bool {
    !target.is_a_game() || context.assets.is_edited(target)
}

impl Play {
    pub fn new(target: Target, context: &mut Context) -> Play {
        let is_human = !context.autopilot && !context.is_stepping && context.skipped_ticks == 0;
        if target == Target::Horde {
            achievements::lock_weapons(is_human, context);
        }
        let mut session = Session::new(target, Pilot::new(context.autopilot), context);
        let is_stage = matches!(session.target, Target::Story | Target::Stage(_));
        session.tutorial = (is_human && is_stage && !context.saves.progress.tutorial_done).then(Tutorial::default);
        session.skip(std::mem::take(&mut context.skipped_ticks));
        session.is_backdrop = false;
        let score_keeper =
            is_human.then(|| ScoreKeeper::new(&session.target, context.difficulty, &context.assets, &context.saves));
        if session.target == Target::Horde && is_human {
            platform::say(format_args!("this horde is --seed {}", session.game().arena().setup.seed));
        }
        if let Some(left_out) =
            context.assets.content().first_stage_left_out().filter(|_| session.target == Target::Story)
        {
            context
                .notify(format!("this folder's story ends early: give its last stage `next: \"{left_out}\"` to go on"));
        }
        Play {
            credits: (session.target == Target::Story).then(Credits::default),
            shows_source: shows_source(&session.target, context),
            session,
            score_keeper,
            is_paused: false,
            selected: 0,
            options: None,
            question: None,
            guard: InputGuard::default(),
            horde: HordeControls::default(),
            shows_build: false,
        }
    }

    /// Whether leaving now would give up a run that has a score to keep.
    fn has_run_to_lose(&self) -> bool {
        self.score_keeper.as_ref().is_some_and(ScoreKeeper::keeps_scores) && !self.has_ended()
    }

    /// Returns `transition` if there is no run to lose. Otherwise it pauses, and asks.
    fn ask(&mut self, heading: &'static str, answer: &'static str, transition: Transition) -> Option<Transition> {
        if !self.has_run_to_lose() {
            return Some(transition);
        }
        self.set_paused(true);
        (self.question, self.options) = (Some(Question { heading, answer, transition }), None);
        None
    }

    fn save_score(&mut self, context: &mut Context) {
        self.score_keeper
            .iter_mut()
            .for_each(|score_keeper| score_keeper.save(self.session.game(), &mut context.saves));
    }

    fn is_guarded(&self) -> bool {
        self.has_ended() || self.question.is_some()
    }

    /// What the menus cover. Rows that suit a finger need more room than a phone's field has.
    fn menu_area(&self, pen: &Pen) -> Rect {
        if pen.is_for_fingers { pen.window() } else { self.session.camera.area }
    }

    fn placard(&self, pen: &Pen) -> Rect {
        let area = self.menu_area(pen);
        page_in(area, PLACARD_SIZE.min(area.size() - vec2(0.0, 76.0)), pen)
    }

    fn has_panels(&self, pen: &Pen) -> bool {
        panels::fit_beside(self.placard(pen), self.menu_area(pen), pen)
    }

    fn options_area(&self, pen: &Pen) -> Rect {
        page_in(self.menu_area(pen), vec2(360.0, 440.0), pen)
    }

    /// The first row of the pause menu, or of a question's.
    fn first_paused_row(&self, pen: &Pen) -> Rect {
        let middle = self.menu_area(pen).center();
        Rect::new(middle.x - 138.0, (middle.y - 46.0).min(pen.size.y - 210.0).max(80.0), 276.0, 40.0)
    }

    fn has_ended(&self) -> bool {
        self.session.game().run().ended.is_some()
    }

    /// Leaving the page stops the game too. Unless that also paused it, it resumes as soon as the user is back.
    fn is_stopped(&self) -> bool {
        self.is_paused || (platform::is_user_away() && !self.has_ended())
    }

    fn is_running(&self) -> bool {
        !self.is_stopped() && !self.has_ended()
    }

    fn is_menu_open(&self) -> bool {
        self.is_stopped() || self.session.game().run().is_ready_for_ending(self.session.game().arena().tick)
    }

    fn is_rolling_credits(&self) -> bool {
        self.credits.is_some() && self.session.game().run().outcome == Outcome::Won && self.is_menu_open()
    }

    fn update_credits(&mut self, Context { pen, controls, elapsed, .. }: &mut Context) {
        let is_skipped = self.guard.admits(controls, *elapsed)
            && (controls.is_fire_or_confirm_pressed() || controls.pressed(BACK) || controls.click.take().is_some());
        let (area, run) = (self.menu_area(pen), self.session.game().run());
        if self.credits.as_mut().is_some_and(|credits| credits.update(*elapsed, run, area, pen)) || is_skipped {
            (self.credits, self.guard) = (None, InputGuard::default());
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.selected) = (is_paused && !self.has_ended(), 0);
        if !self.has_ended() {
            (self.question, self.guard) = (None, InputGuard::default());
        }
    }

    fn update_game(&mut self, context: &mut Context) {
        let controls = &context.controls;
        let is_pause_pressed = controls.pressed(if self.is_paused { BACK } else { &[KeyCode::Escape] })
            || controls.pressed(&[KeyCode::Pause])
            || controls.pressed_unbound(KeyCode::P);
        let can_lose = self.session.game().run().mode.can_be_lost() && !context.autopilot && !context.is_stepping;
        let auto_pauses = (controls.is_unfocused || controls.pad.was_unplugged) && can_lose && !self.is_paused;
        let was_stopped = self.is_stopped();
        if (is_pause_pressed && self.options.is_none()) || auto_pauses {
            self.set_paused(!self.is_paused);
        }
        if was_stopped || self.is_stopped() {
            // A page can be closed without warning, and a paused game may never be resumed.
            self.save_score(context);
            return context.controls.clear_pending();
        }
        self.session.advance(context);
        if let Some(score_keeper) = &mut self.score_keeper {
            score_keeper.update(&self.session.target, self.session.game(), &context.assets, &mut context.saves);
            let game = self.session.game();
            if let Some(status) = game.status().horde.filter(|_| !score_keeper.is_edited) {
                achievements::award(&status, &game.run().content, context);
            }
        }
        if self.session.tutorial.take_if(|tutorial| tutorial.is_finished()).is_some() {
            context.saves.progress.update(|progress| progress.tutorial_done = true);
        }
    }

    /// The menu entry that leads back to the screen that started this game.
    fn exit(&self) -> (&'static str, Transition) {
        let title_screen = &self.session.game().run().content.game.title_screen;
        match &self.session.target {
            Target::Pattern(_) if title_screen.offers(MenuExtra::Laboratory) => {
                ("Back to the laboratory", Transition::Laboratory)
            }
            Target::Stage(_) | Target::Attack(..) => ("Back to practice", Transition::Practice),
            _ => ("Back to the title", Transition::Title),
        }
    }

    fn menu(&self, pen: &Pen) -> Menu<Choice> {
        let (game, field, mut entries) = (self.session.game(), self.menu_area(pen), Vec::new());
        if let Some(question) = &self.question {
            let entries = [(Choice::Resume, "Keep playing"), (Choice::GiveUp, question.answer)];
            let entries = entries.map(|(choice, label)| Entry::action(choice, label));
            return Menu::new(entries.into(), self.first_paused_row(pen), pen);
        }
        let first_row = if self.has_ended() {
            let left = game.status().stage.map_or(0, |stage| stage.continues_left);
            let can_continue = left > 0 && game.run().outcome == Outcome::Lost;
            entries.extend(can_continue.then(|| Entry::action(Choice::Continue, &format!("Continue  ({left} left)"))));
            let can_go_on = game.run().outcome == Outcome::Won && game.status().horde.is_some_and(|it| it.can_go_on());
            entries.extend(can_go_on.then(|| Entry::action(Choice::Continue, "The endless night")));
            entries.push(Entry::action(Choice::Restart, "Play again"));
            ending::first_menu_row(game, field, pen)
        } else {
            let choices = [(Choice::Resume, "Resume"), (Choice::Restart, "Restart"), (Choice::Options, "Options")];
            entries.extend(choices.map(|(choice, label)| Entry::action(choice, label)));
            self.first_paused_row(pen)
        };
        let has_build = game.status().horde.is_some() && !self.has_panels(pen);
        entries.extend(has_build.then(|| Entry::action(Choice::Build, "Build")));
        entries.push(Entry::action(Choice::Leave, self.exit().0));
        Menu::new(entries, first_row, pen)
    }

    fn read_choice(&mut self, context: &mut Context) -> Option<Choice> {
        let options_area = self.options_area(&context.pen);
        if let Some(options) = &mut self.options {
            let is_closed = options.update(options_area, context);
            self.options.take_if(|_| is_closed);
            return None;
        }
        let Context { pen, controls, elapsed, .. } = context;
        if self.is_guarded() && !(self.is_menu_open() && self.guard.admits(controls, *elapsed)) {
            return None;
        }
        if self.is_menu_open() {
            self.menu(pen).update(&mut self.selected, controls).map(|(choice, _)| choice)
        } else if self.shows_touch_controls(controls) {
            let buttons = touch::buttons(self.session.game(), controls, pen);
            buttons.into_iter().find_map(|button| button.clicked(controls)).map(Choice::Touch)
        } else {
            None
        }
    }

    fn read_dialogue_input(&mut self, context: &mut Context) {
        let open = self.session.game().status().dialogue.filter(|_| self.is_running());
        let input = open.and_then(|open| dialogue::read_input(&open, self.session.camera.area, context));
        // A frame may pass with no tick.
        self.session.ui_input.dialogue = input.or(self.session.ui_input.dialogue);
    }

    fn shows_touch_controls(&self, controls: &Controls) -> bool {
        let is_choosing_upgrade =
            self.session.game().status().horde.is_some_and(|it| !it.progression.offers.is_empty());
        controls.by_touch() && self.is_running() && !is_choosing_upgrade
    }

    /// R is next to the keys that fly the ship, so it restarts at once only where nothing is lost.
    fn read_restart_key(&mut self, controls: &Controls) -> Option<Transition> {
        let is_heard = self.options.is_none() && self.question.is_none() && (!self.has_ended() || self.guard.is_open());
        if !is_heard || !controls.pressed_unbound(KeyCode::R) {
            return None;
        }
        self.ask("Restart?", "Give up and restart", Transition::Play(self.session.target.clone()))
    }

    fn hud(&self, context: &Context) -> Hud {
        let profiler_width = if context.overlays.profiler { profiler::WIDTH + 8.0 } else { 0.0 };
        let mut hud = Hud::new(self.session.game().arena(), context.pen.window()).clear_of(profiler_width);
        hud.best = self.score_keeper.as_ref().and_then(|score_keeper| score_keeper.best);
        hud
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let (controls, Run { ship, mode, .. }) = (&context.controls, self.session.game().run());
        let actions = [
            (Action::Fire, "fire", ship.weapon.is_some()),
            (Action::Bomb, "bomb", mode.hit_penalty == HitPenalty::Lives || ship.bombs > 0),
            (Action::Left, "move", true),
            (Action::Focus, "focus", true),
        ];
        let others: &[_] = match controls.device {
            Device::Touch => return Vec::new(),
            Device::Pad => &[("Start", "pause")],
            Device::Keys => &[("Esc", "pause"), ("R", "restart"), ("F1", "profiler")],
        };
        let actions = actions.into_iter().filter(|&(.., is_available)| is_available);
        let actions = actions.map(|(action, does, _)| (controls.label(action), does));
        let others = others.iter().filter(|&&(key, _)| key != "R" || controls.is_unbound(KeyCode::R));
        actions.chain(others.map(|&(key, does)| (key.to_owned(), does))).collect()
    }

    fn draw_menu(&self, context: &Context, painter: &mut FieldPainter) {
        let (game, camera, pen) = (self.session.game(), &self.session.camera, &context.pen);
        let area = self.menu_area(pen);
        if pen.is_for_fingers {
            pen.fill(area, BACKDROP.with_alpha(0.93));
        } else {
            pen.fill(area, BACKDROP.with_alpha(0.62));
            draw_placard(self.placard(pen), 0.86, pen);
        }
        if self.has_panels(pen) {
            panels::draw_beside(self.placard(pen), game, context, painter);
        }
        if let Some(options) = &self.options {
            return options.draw(self.options_area(pen), context);
        }
        let menu = self.menu(pen);
        if game.run().outcome != Outcome::Won {
            last_hit::draw(game, self.shows_source, area, menu.area(), camera, pen);
        }
        if self.has_ended() {
            ending::draw(&self.session.target, game, context.difficulty, self.score_keeper.as_ref(), area, pen);
        } else {
            let top = vec2(area.center().x, self.first_paused_row(pen).y);
            let heading = self.question.as_ref().map_or("Paused", |question| question.heading);
            pen.text_fitted(heading, top - vec2(0.0, 44.0), Style::heading(42.0, TEXT).centred(), area.w - 40.0, 20.0);
            draw_divider(top - vec2(0.0, 24.0), 150.0, BRASS, pen);
            if self.question.is_some() {
                let note = Style::text(14.0, FAINT).centred();
                let is_kept = context.saves.scores.is_stored();
                let text = if is_kept { "The score so far is kept." } else { "Scores cannot be saved now." };
                pen.text(text, vec2(top.x, menu.bottom() + 24.0), note);
            }
        }
        menu.draw_rows((!self.is_guarded() || self.guard.is_open()).then_some(self.selected), pen);
    }
}

impl Screen for Play {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn reload(&mut self, context: &Context) {
        self.session.edit_game().reload(context.assets.content().clone());
        self.shows_source |= shows_source(&self.session.target, context);
    }

    fn ask_to_leave(&mut self, transition: Transition) -> Option<Transition> {
        self.ask("End this run?", "Give up and edit", transition)
    }

    fn leave(&mut self, context: &mut Context) {
        self.save_score(context);
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        if self.shows_build {
            let controls = &mut context.controls;
            self.shows_build =
                !(controls.pressed(CONFIRM) || controls.pressed(BACK) || controls.click.take().is_some());
            return None;
        }
        self.update_game(context);
        if self.is_rolling_credits() {
            self.update_credits(context);
            return None;
        }
        if self.is_running() {
            self.horde.update(&mut self.session, context);
        }
        let Some(choice) = self.read_choice(context) else {
            self.read_dialogue_input(context);
            return self.read_restart_key(&context.controls);
        };
        if !matches!(choice, Choice::Touch(_)) {
            // The key that chose a menu entry may also be bound to the bomb.
            context.controls.clear_pending();
        }
        match choice {
            Choice::Touch(TouchAction::Pause) => self.set_paused(true),
            Choice::Touch(TouchAction::Focus) => context.controls.is_focus_locked ^= true,
            Choice::Touch(TouchAction::Bomb) => context.controls.is_bomb_tapped = true,
            Choice::Resume => self.set_paused(false),
            Choice::Continue => (self.session.ui_input.resume, self.guard) = (true, InputGuard::default()),
            Choice::GiveUp => return self.question.take().map(|question| question.transition),
            Choice::Restart => return Some(Transition::Play(self.session.target.clone())),
            Choice::Options => (self.is_paused, self.options) = (true, Some(OptionsPage::default())),
            Choice::Build => (self.is_paused, self.shows_build) = (!self.has_ended(), true),
            Choice::Leave => return Some(self.exit().1),
        }
        None
    }

    fn camera(&self, context: &Context) -> Camera {
        if self.session.target != Target::Horde {
            return self.hud(context).camera;
        }
        let (ship, lag) = (self.session.game().arena().player.body, self.session.lag(context));
        let area = profiler::uncovered(context.overlays, &context.pen);
        let scale = self.session.game().status().horde.map_or(1.0, |horde| horde.view_scale());
        Camera::around(ship.position - ship.velocity * lag, HALF_VIEW.length() * scale, area)
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (session, pen, is_horde) = (&self.session, &context.pen, self.session.target == Target::Horde);
        let open_dialogue = session.game().status().dialogue;
        let tutorial = session.tutorial.iter().filter(|_| self.is_running() && session.has_room_for_tutorial());
        if session.game().status().stage.is_some() {
            painter.draw_surround(&session.game().run().content.game, session.camera.area, pen);
        }
        session.draw(context, painter, || {
            tutorial.for_each(|it| it.draw(&context.controls, &session.camera, pen));
            let record =
                current_attack(session.game(), context.difficulty).map(|key| context.saves.records.attack(&key));
            boss_bar::draw_record(&record.map(captures_of_tries).unwrap_or_default(), session.camera.area, pen);
        });
        if is_horde {
            self.horde.draw(session, self.is_running(), context, painter);
        } else {
            let score_tag = self.score_keeper.as_ref().and_then(ScoreKeeper::tag);
            let tag = score_tag.or(context.autopilot.then_some("autopilot"));
            let caption = [context.difficulty.name()].into_iter().chain(tag).collect::<Vec<_>>().join(", ");
            self.hud(context).draw(session.game(), &caption, &self.hints(context), pen, painter);
        }
        if let Some(open) = open_dialogue.as_ref().filter(|_| !self.is_menu_open()) {
            dialogue::draw(open, session.camera.area, session.game().arena().tick as f32 / 60.0, context, painter);
        }
        if let Some(credits) = self.credits.as_ref().filter(|_| self.is_rolling_credits()) {
            let how =
                if context.controls.by_touch() { "tap to".to_owned() } else { context.controls.label(Action::Fire) };
            credits.draw(session.game().run(), self.menu_area(pen), &format!("{how} skip"), pen, painter);
        } else if self.shows_build {
            panels::draw_build_alone(self.menu_area(pen), session.game(), context, painter);
        } else if self.is_menu_open() {
            self.draw_menu(context, painter);
        } else if self.shows_touch_controls(&context.controls) {
            touch::draw(session.game(), &context.controls, pen);
            let has_own_hint = is_horde || session.tutorial.is_some() || open_dialogue.is_some();
            if session.game().arena().tick < TOUCH_HINT_TICKS && !has_own_hint {
                let at = vec2(pen.size.x / 2.0, pen.size.y - if pen.size.x > pen.size.y { 20.0 } else { 92.0 });
                pen.text("drag anywhere to fly", at, Style::mono(12.0, FAINT).centred());
            }
        }
    }
}
