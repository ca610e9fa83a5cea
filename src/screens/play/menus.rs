//! The play screen's menus: the pause, a question, and the results.

use super::state::Play;
use crate::game::{Outcome, scenes::Target};
use crate::screens::context::Context;
use crate::screens::ending::{self, Results};
use crate::screens::horde::panels;
use crate::screens::menu::{Entry, Menu, page_in};
use crate::screens::touch::TouchAction;
use crate::view::ornaments::{draw_divider, draw_placard};
use crate::view::{FieldPainter, Pen, Style, last_hit, palette::*};
use macroquad::prelude::*;

/// What the menus and the results are shown on.
const PLACARD_SIZE: Vec2 = vec2(400.0, 540.0);

#[derive(Clone, Copy)]
pub enum Choice {
    Touch(TouchAction),
    Resume,
    Continue,
    Restart,
    Undo,
    Watch,
    ShowMe,
    Options,
    Build,
    Leave,
    /// Agrees to the `Question`.
    GiveUp,
}

impl Play {
    pub(super) fn is_guarded(&self) -> bool {
        self.has_ended() || self.question.is_some()
    }

    pub(super) fn can_be_shown(&self) -> bool {
        matches!(self.session.target, Target::Attack(..)) && !self.session.has_own_files
    }

    /// What the menus cover. Rows that suit a finger need more room than a phone's field has.
    pub(super) fn menu_area(&self, pen: &Pen) -> Rect {
        if pen.is_for_fingers { pen.window() } else { self.session.camera.area }
    }

    fn placard(&self, pen: &Pen) -> Rect {
        let area = self.menu_area(pen);
        page_in(area, PLACARD_SIZE.min(area.size() - vec2(0.0, 76.0)), pen)
    }

    fn has_panels(&self, pen: &Pen) -> bool {
        panels::fit_beside(self.placard(pen), self.menu_area(pen), pen)
    }

    pub(super) fn options_area(&self, pen: &Pen) -> Rect {
        page_in(self.menu_area(pen), vec2(360.0, 440.0), pen)
    }

    /// The first row of the pause menu, or of a question's.
    fn first_paused_row(&self, pen: &Pen) -> Rect {
        let middle = self.menu_area(pen).center();
        Rect::new(middle.x - 138.0, (middle.y - 46.0).min(pen.size.y - 210.0).max(80.0), 276.0, 40.0)
    }

    pub(super) fn menu(&self, pen: &Pen) -> Menu<Choice> {
        let (game, recorder) = (self.session.game(), self.session.recorder.as_ref());
        let offer = |is_offered: bool, choice, label: &str| is_offered.then(|| Entry::action(choice, label));
        if let Some(question) = &self.question {
            let entries = [(Choice::Resume, "Keep playing"), (Choice::GiveUp, question.answer)];
            let entries = entries.map(|(choice, label)| Entry::action(choice, label));
            return Menu::new(entries.into(), self.first_paused_row(pen), pen);
        }
        let (outcome, status, is_over) = (game.run().outcome, game.status(), self.has_ended());
        let left = status.stage.map_or(0, |stage| stage.continues_left);
        let can_go_on = outcome == Outcome::Won && status.horde.is_some_and(|it| it.can_go_on());
        let can_undo = outcome != Outcome::Won && recorder.is_some_and(|recorder| recorder.can_rewind());
        let entries = [
            offer(!is_over, Choice::Resume, "Resume"),
            offer(left > 0 && outcome == Outcome::Lost, Choice::Continue, &format!("Continue  ({left} left)")),
            offer(can_go_on, Choice::Continue, "The endless night"),
            offer(true, Choice::Restart, if is_over { "Play again" } else { "Restart" }),
            offer(!is_over, Choice::Options, "Options"),
            offer(can_undo, Choice::Undo, "Back three seconds"),
            offer(status.horde.is_some() && !self.has_panels(pen), Choice::Build, "Build"),
            offer(self.can_be_shown(), Choice::ShowMe, "Show me"),
            offer(is_over && recorder.is_some(), Choice::Watch, "Watch the replay"),
            offer(true, Choice::Leave, self.exit.0),
        ];
        let first_row =
            if is_over { ending::first_menu_row(game, self.menu_area(pen), pen) } else { self.first_paused_row(pen) };
        Menu::above(self.placard(pen).bottom() - 12.0, entries.into_iter().flatten().collect(), first_row, pen)
    }

    pub(super) fn draw_menu(&self, context: &Context, painter: &mut FieldPainter) {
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
            let results = Results {
                target: &self.session.target,
                difficulty: self.difficulty,
                best: self.score_keeper.as_ref().and_then(|keeper| keeper.best),
                marks: self.marks(),
                records: &context.saves.records,
                is_a_try: self.score_keeper.is_some(),
            };
            ending::draw(game, results, area, pen);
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
