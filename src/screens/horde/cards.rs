//! Choosing among the cards that a level or a chest has dealt.

use crate::game::{Input, content::Content, scenes::HordeStatus};
use crate::screens::button::Button;
use crate::screens::controls::{CONFIRM, Controls, DIGITS, DOWN, Device, UP};
use crate::screens::input_guard::InputGuard;
use crate::screens::menu::wrapped;
use crate::view::horde::cards::{Card, CardState};
use crate::view::{FieldPainter, Pen, Style, horde::hud::SLOT_HEIGHT, palette::*};
use macroquad::prelude::*;

/// The digits also switch weapon, so at first they take no card.
const INPUT_DELAY_SECONDS: f64 = 0.35;
const CARD_SIZE: Vec2 = vec2(440.0, 96.0);
const GAP: f32 = 10.0;

#[derive(Default)]
pub struct CardChoice {
    /// A card, or after them the reroll.
    selected: usize,
    /// How long these cards have been shown.
    shown_seconds: f64,
    guard: InputGuard,
}

fn card_area(index: usize, pen: &Pen) -> Rect {
    let (width, top) = ((pen.size.x - 16.0).min(CARD_SIZE.x), (pen.size.y / 2.0 - 160.0).max(62.0));
    let step = ((pen.size.y - top - SLOT_HEIGHT - 8.0) / 3.0).clamp(70.0, CARD_SIZE.y + GAP);
    Rect::new((pen.size.x - width) / 2.0, top + index as f32 * step, width, step - GAP)
}

/// Above the cards, across from their heading.
fn reroll_area(pen: &Pen) -> Rect {
    let (first, height) = (card_area(0, pen), pen.target_size(30.0));
    Rect::new(first.right() - 150.0, first.y - height - GAP, 150.0, height)
}

impl CardChoice {
    /// Sets `input`'s choice or its reroll, which is kept until a tick takes it. That may be several frames away.
    pub fn update(
        &mut self,
        status: &HordeStatus,
        input: &mut Input,
        controls: &mut Controls,
        elapsed: f64,
        pen: &Pen,
    ) {
        let (cards, can_reroll) = (status.progression.offers.len(), status.progression.can_reroll(status.horde));
        self.shown_seconds += elapsed;
        let by_key = (0..cards).find(|&index| controls.pressed_unbound(DIGITS[index]));
        let by_key = by_key.or((can_reroll && controls.pressed_unbound(KeyCode::F)).then_some(cards));
        let by_key = by_key.filter(|_| self.shown_seconds > INPUT_DELAY_SECONDS);
        let areas = (0..cards).map(|index| card_area(index, pen)).chain(can_reroll.then(|| reroll_area(pen)));
        let is_admitted = self.guard.admits(controls, elapsed);
        let chosen = by_key.or_else(|| is_admitted.then(|| self.point_at(&Vec::from_iter(areas), controls)).flatten());
        let Some(chosen) = chosen.filter(|_| input.choice.is_none() && !input.reroll) else { return };
        (input.choice, input.reroll) = ((chosen < cards).then_some(chosen as u8), chosen == cards);
        // Other cards may follow at once, and a double tap should not take one of those.
        *self = CardChoice::default();
    }

    fn point_at(&mut self, areas: &[Rect], controls: &mut Controls) -> Option<usize> {
        self.selected = wrapped(self.selected, controls.steps(UP, DOWN), areas.len());
        let mut chosen = controls.pressed(CONFIRM).then_some(self.selected);
        for (index, &area) in areas.iter().enumerate() {
            if controls.hover.is_some_and(|at| area.contains(at)) {
                self.selected = index;
            }
            if controls.take_click(area).is_some() {
                chosen = Some(index);
            }
        }
        chosen
    }

    fn state(&self, index: usize) -> CardState {
        match self.guard.is_open() {
            false => CardState::Dim,
            true if index == self.selected => CardState::Selected,
            true => CardState::Usual,
        }
    }

    pub fn draw(
        &self,
        status: &HordeStatus,
        content: &Content,
        controls: Option<&Controls>,
        pen: &Pen,
        painter: &mut FieldPainter,
    ) {
        let (progression, corner) = (status.progression, card_area(0, pen).point());
        let heading = if progression.is_chest { "A chest".to_owned() } else { format!("Level {}", progression.level) };
        pen.text(&heading, corner - vec2(-2.0, 14.0), Style::heading(34.0, AMBER));
        for (index, &offer) in progression.offers.iter().enumerate() {
            let area = card_area(index, pen);
            Card::new(offer, status, content).draw(area, self.state(index), self.shown_seconds as f32, pen, painter);
            if controls.is_some_and(|it| it.has_digit(index)) {
                pen.text(&(index + 1).to_string(), area.point() + vec2(11.0, 21.0), Style::mono(12.0, FAINT));
            }
        }
        if progression.can_reroll(status.horde) {
            let key = match controls.map(|it| (it.device, it.is_unbound(KeyCode::F))) {
                Some((Device::Keys, true)) => "F  ",
                Some((Device::Pad, _)) => "Y  ",
                _ => "",
            };
            let label = format!("{key}REROLL ({})", progression.rerolls_left(status.horde));
            let colour = if self.state(progression.offers.len()) == CardState::Selected { AMBER } else { FAINT };
            Button::new((), &label, reroll_area(pen), colour).draw(pen);
        }
    }
}
