//! The horde's page of the title screen: the ship, the seed of the day, and the achievements.

use super::achievements::{self, count_won, is_ship_locked};
use crate::game::scenes::Target;
use crate::saves::Date;
use crate::screens::context::Context;
use crate::screens::menu::{Entry, Menu, draw_heading, first_row};
use crate::screens::screen::Transition;
use crate::view::{FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

#[derive(Clone)]
enum Choice {
    Begin { is_daily: bool },
    Ship,
    Difficulty,
    Achievements,
    Back,
}

#[derive(Clone, Default)]
pub struct HordePage {
    selected: usize,
    shows_achievements: bool,
}

fn is_locked(ship: &str, context: &Context) -> bool {
    is_ship_locked(ship, context.assets.content().horde(), &context.saves.records)
}

/// Goes on by `step` until the chosen ship is one that is unlocked.
fn pass_locked_ships(step: i32, context: &mut Context) {
    for _ in 0..context.assets.content().game.ships.len() {
        if is_locked(context.assets.content().ship_name(), context) {
            context.choose_ship(step);
        }
    }
}

/// Where the list of achievements goes, and the one row below it.
fn achievements_layout(page: Rect, pen: &Pen) -> (Rect, Rect) {
    let height = pen.target_size(36.0) + 8.0;
    let list = Rect::new(page.x + 10.0, page.y + 8.0, page.w - 20.0, page.h - height - 12.0);
    (list, Rect { y: page.bottom() - height, h: 36.0, ..page })
}

impl HordePage {
    fn menu(&self, page: Rect, context: &Context) -> Menu<Choice> {
        let (content, pen) = (context.assets.content(), &context.pen);
        if self.shows_achievements {
            return Menu::new(vec![Entry::action(Choice::Achievements, "Back")], achievements_layout(page, pen).1, pen);
        }
        let (ships, today) = (&content.game.ships, Date::now());
        let has_choice = ships.iter().filter(|ship| !is_locked(ship, context)).count() > 1;
        let won = Entry::action(Choice::Achievements, "Achievements");
        let entries = [
            Some(Entry::action(Choice::Begin { is_daily: false }, "A new night")),
            Some(Entry::action(Choice::Begin { is_daily: true }, "Seed of the day").with_note(today.to_string())),
            has_choice.then(|| Entry::setting(Choice::Ship, "Ship", &content.ship().name)),
            Some(Entry::setting(Choice::Difficulty, "Difficulty", context.difficulty.name())),
            (!content.horde().achievements.is_empty())
                .then(|| won.with_note(count_won(content.horde(), &context.saves.records))),
            Some(Entry::action(Choice::Back, "Back")),
        ];
        Menu::new(entries.into_iter().flatten().collect(), first_row(page), pen)
    }

    pub fn update(&mut self, page: Rect, context: &mut Context) -> Option<Transition> {
        pass_locked_ships(1, context);
        let menu = self.menu(page, context);
        let selected = if self.shows_achievements { &mut 0 } else { &mut self.selected };
        match menu.update_page(selected, &mut context.controls)? {
            (Choice::Begin { is_daily }, _) => {
                context.is_daily_horde = is_daily;
                return Some(Transition::Play(Target::Horde));
            }
            (Choice::Ship, step) => {
                context.choose_ship(step);
                pass_locked_ships(step, context);
            }
            (Choice::Difficulty, step) => context.choose_difficulty(step),
            (Choice::Achievements, _) => self.shows_achievements ^= true,
            (Choice::Back, _) => return Some(Transition::Title),
        }
        None
    }

    pub fn draw(&self, page: Rect, context: &Context, painter: &mut FieldPainter) {
        let (pen, content, menu) = (&context.pen, context.assets.content(), self.menu(page, context));
        menu.draw(self.selected, pen);
        if self.shows_achievements {
            return achievements::draw(achievements_layout(page, pen).0, context, painter);
        }
        draw_heading(&content.horde().name, page, pen);
        let (top, ship) = (menu.bottom() + 16.0, content.ship());
        let Some(start) = content.horde().ship(content.ship_name()).filter(|_| top + 130.0 < page.bottom()) else {
            return;
        };
        let (middle, weapon) = (page.center().x, &content.horde().weapons[start.weapon]);
        painter.draw_ship_icon(ship, vec2(middle - 40.0, top + 44.0), 22.0, 1.0, 0.0, pen);
        painter.draw_sign(weapon.icon, false, vec2(middle + 40.0, top + 44.0), 26.0, 0.0, pen);
        let starts = format!("{} starts with {}", ship.name, content.pattern(&weapon.pattern).name);
        pen.text_fitted(&starts, vec2(middle, top + 104.0), Style::heading(17.0, TEXT).centred(), page.w - 20.0, 11.0);
        pen.text_fitted(
            &start.about,
            vec2(middle, top + 126.0),
            Style::text(14.0, FAINT).centred(),
            page.w - 20.0,
            10.0,
        );
    }
}
