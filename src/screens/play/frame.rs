//! One frame of the play screen: its input, and what it draws over the field.

use super::ghost::keep_if_best;
use super::menus::Choice;
use super::rewinding::Rewinding;
use super::{start::shows_source, state::Play};
use crate::game::{HitPenalty, Run, scenes::Target};
use crate::saves::Action;
use crate::screens::attack_counter::current_attack;
use crate::screens::context::Context;
use crate::screens::controls::{BACK, CONFIRM, Controls, Device};
use crate::screens::horde::panels;
use crate::screens::input_guard::InputGuard;
use crate::screens::key_labels::key_label;
use crate::screens::options::OptionsPage;
use crate::screens::score_tables::captures_of_tries;
use crate::screens::screen::{Screen, Transition};
use crate::screens::session::Session;
use crate::screens::touch::{self, TouchAction};
use crate::screens::{dialogue, game_view};
use crate::view::hud::Hint;
use crate::view::{Camera, FieldPainter, Style, boss_bar, palette::*, route};
use macroquad::prelude::*;

const TOUCH_HINT_TICKS: u32 = 600;
const GHOST_KEY: KeyCode = KeyCode::G;

impl Play {
    fn update_credits(&mut self, Context { pen, controls, elapsed, .. }: &mut Context) {
        let is_skipped = self.guard.admits(controls, *elapsed)
            && (controls.is_fire_or_confirm_pressed() || controls.pressed(BACK) || controls.click.take().is_some());
        let (area, run) = (self.menu_area(pen), self.session.game().run());
        if self.credits.as_mut().is_some_and(|credits| credits.update(*elapsed, run, area, pen)) || is_skipped {
            (self.credits, self.guard) = (None, InputGuard::default());
        }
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
            let buttons = touch::buttons(self.session.game(), self.rewinding.is_some(), controls, pen);
            buttons.into_iter().find_map(|button| button.clicked(controls)).map(Choice::Touch)
        } else {
            None
        }
    }

    fn act_on(&mut self, choice: Choice, context: &mut Context) -> Option<Transition> {
        match choice {
            Choice::Touch(TouchAction::Pause) => self.set_paused(true),
            Choice::Touch(TouchAction::Focus) => context.controls.is_focus_locked ^= true,
            Choice::Touch(TouchAction::Bomb) => context.controls.is_bomb_tapped = true,
            Choice::Touch(TouchAction::Undo) | Choice::Undo => {
                let steps = self.rewinding.as_mut()?.undo(&self.session);
                self.go_back(steps, context);
            }
            Choice::Resume => self.set_paused(false),
            Choice::Continue => (self.session.ui_input.resume, self.guard) = (true, InputGuard::default()),
            Choice::GiveUp => return self.question.take().map(|question| question.transition),
            Choice::Restart => return Some(self.restart.clone()),
            Choice::Watch => {
                self.session.add_checksum();
                let replay = self.session.recorder.as_ref()?.replay.clone();
                return Transition::to_watch(Ok(replay), self.exit.1.clone(), context);
            }
            Choice::ShowMe => return Some(Transition::ShowMe(self.session.target.clone())),
            Choice::Options => (self.is_paused, self.options) = (true, Some(OptionsPage::default())),
            Choice::Build => (self.is_paused, self.shows_build) = (!self.has_ended(), true),
            Choice::Leave => return Some(self.exit.1.clone()),
        }
        None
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
        let is_ready = !self.has_ended() || self.guard.is_open() || self.rewinding.is_some();
        if self.options.is_some() || self.question.is_some() || !is_ready || !controls.pressed_unbound(KeyCode::R) {
            return None;
        }
        self.ask("Restart?", "Give up and restart", self.restart.clone())
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let (controls, Run { ship, mode, .. }) = (&context.controls, self.session.game().run());
        let actions = [
            (Action::Fire, "fire", ship.weapon.is_some()),
            (Action::Bomb, "bomb", mode.hit_penalty == HitPenalty::Lives || ship.bombs > 0),
            (Action::Left, "move", true),
            (Action::Focus, "focus", true),
        ];
        let shortcuts = [(GHOST_KEY, "best try's ghost"), (KeyCode::Escape, "pause"), (KeyCode::R, "restart")];
        let shortcuts =
            shortcuts.into_iter().skip(self.ghost.is_none().into()).filter(|&(key, _)| controls.is_unbound(key));
        let others: Vec<Hint> = match controls.device {
            Device::Touch => return Vec::new(),
            Device::Pad => vec![("Start".into(), "pause")],
            Device::Keys => {
                shortcuts.map(|(key, does)| (key_label(key), does)).chain([("F1".into(), "profiler")]).collect()
            }
        };
        let actions = actions.into_iter().filter(|&(.., is_available)| is_available);
        let actions = actions.map(|(action, does, _)| (controls.label(action), does));
        let rewinding = self.rewinding.iter().flat_map(|_| Rewinding::hints(&self.session, controls));
        actions.chain(rewinding).chain(others).collect()
    }

    fn draw_under_bullets(&self, context: &Context) {
        let (session, Context { pen, controls, .. }) = (&self.session, context);
        let tutorial = session.tutorial.iter().filter(|_| self.is_running() && session.has_room_for_tutorial());
        tutorial.for_each(|it| it.draw(controls, &session.camera, pen));
        let record = current_attack(session.game(), self.difficulty).filter(|_| self.score_keeper.is_some());
        let record = record.map(|key| captures_of_tries(context.saves.records.attack(&key)));
        boss_bar::draw_record(&record.unwrap_or_default(), session.camera.area, pen);
        if let Some(ghost) = self.ghost.as_ref().filter(|_| context.practice.has_ghost) {
            route::draw_ghost(&ghost.path, session.game().arena().tick, session.lag(context), &session.camera, pen);
        }
        self.rewinding.iter().filter(|_| !self.is_menu_open()).for_each(|it| it.draw(session, controls, pen));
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
        self.session.reload(context);
        self.shows_source |= !self.session.has_own_files && shows_source(&self.session.target, context);
    }

    fn ask_to_leave(&mut self, transition: Transition) -> Option<Transition> {
        let answer = if let Transition::Watch { .. } = transition { "Leave and watch" } else { "Give up and edit" };
        self.ask("End this run?", answer, transition)
    }

    fn leave(&mut self, context: &mut Context) {
        self.save(context);
        self.replay_keeper.finish(&mut self.session, &mut context.saves);
        if self.rewinding.is_some() {
            keep_if_best(&self.session, context);
        }
        self.session.recorder.iter().for_each(|recorder| context.write_record(&recorder.replay));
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
            context.practice.has_ghost ^= self.ghost.is_some() && context.controls.pressed_unbound(GHOST_KEY);
        }
        let Some(choice) = self.read_choice(context) else {
            self.read_dialogue_input(context);
            return self.read_restart_key(&context.controls);
        };
        if !matches!(choice, Choice::Touch(_)) {
            // The key that chose a menu entry may also be bound to the bomb.
            context.controls.clear_pending();
        }
        self.act_on(choice, context)
    }

    fn camera(&self, context: &Context) -> Camera {
        game_view::camera(&self.session, context.pen.window(), context)
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (session, pen, is_horde) = (&self.session, &context.pen, self.session.target == Target::Horde);
        game_view::draw_field(session, context, painter, || self.draw_under_bullets(context));
        if is_horde {
            self.horde.draw(session, self.is_running(), context, painter);
        } else {
            let mut hud = game_view::hud(session, pen.window(), context);
            hud.best = self.score_keeper.as_ref().and_then(|keeper| keeper.best);
            let caption = game_view::caption(self.difficulty, &self.marks());
            hud.draw(session.game(), &caption, &self.hints(context), pen, painter);
        }
        if !self.is_menu_open() {
            game_view::draw_dialogue(session, context, painter);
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
            touch::draw(session.game(), self.rewinding.is_some(), &context.controls, pen);
            let has_own_hint = is_horde || session.tutorial.is_some() || session.game().status().dialogue.is_some();
            if session.game().arena().tick < TOUCH_HINT_TICKS && !has_own_hint {
                let at = vec2(pen.size.x / 2.0, pen.size.y - if pen.size.x > pen.size.y { 20.0 } else { 92.0 });
                pen.text("drag anywhere to fly", at, Style::mono(12.0, FAINT).centred());
            }
        }
    }
}
