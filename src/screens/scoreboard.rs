//! The page of high scores and records.

use super::context::Context;
use super::controls::Controls;
use super::menu::{Entry, Menu, cycled, draw_heading, first_row, wrapped};
use super::score_tables::{ROW_HEIGHT, Row, attack_rows, score_rows, ship_rows};
use crate::game::{Difficulty, content::MenuExtra};
use crate::saves::{HORDE, STORY};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;
use std::ops::Range;

const MENU_ROWS: f32 = 4.0;

#[derive(Clone, Copy)]
enum Choice {
    Table,
    Difficulty,
    Places,
    Back,
}

#[derive(Clone, Copy)]
enum Table<'a> {
    /// Those of a scene.
    Scores(&'a str),
    Ships,
    Attacks,
}

#[derive(Clone)]
pub struct Scoreboard {
    selected: usize,
    table: usize,
    /// The one being looked at, which need not be the one that is played.
    difficulty: Difficulty,
    /// How many rows the table has been scrolled by. A drag leaves a fraction.
    scroll: f32,
    /// Where the pointer last was, while it drags the table.
    dragged_y: Option<f32>,
}

/// The story's, the horde's, the records, and then each stage that is in the story or has scores. Each has its name.
fn tables(context: &Context) -> Vec<(Table<'_>, &str)> {
    let (content, scores) = (context.assets.content(), &context.saves.scores);
    let has_scores = |scene: &str| Difficulty::ALL.iter().any(|&level| !scores.table(scene, level).is_empty());
    let has_horde = content.game.title_screen.offers(MenuExtra::Horde) || has_scores(HORDE);
    let mut tables = vec![(Table::Scores(STORY), "Story")];
    tables.extend(has_horde.then_some((Table::Scores(HORDE), "Horde")));
    tables.extend([(Table::Ships, "Ship records"), (Table::Attacks, "Attacks captured")]);
    tables.extend(content.story_and(has_scores).into_iter().map(|(scene, stage)| (Table::Scores(scene), &*stage.name)));
    tables
}

/// The menu's first row, and the table: below the menu, or beside it on a phone on its side.
fn layout(page: Rect, pen: &Pen) -> (Rect, Rect) {
    let first = first_row(page);
    if pen.is_short() {
        let half = page.w / 2.0;
        return (Rect { w: half, ..first }, Rect::new(page.x + half, first.y, half, pen.size.y - first.y));
    }
    let top = first.y + pen.target_size(first.h) * MENU_ROWS + 8.0;
    let bottom = if pen.is_for_fingers { pen.size.y } else { page.bottom() + 12.0 };
    (first, Rect::new(page.x, top, page.w, bottom - top))
}

fn rows_in(table: Rect) -> usize {
    ((table.h / ROW_HEIGHT) as usize).max(1)
}

impl Scoreboard {
    pub fn new(difficulty: Difficulty) -> Scoreboard {
        Scoreboard { selected: 0, table: 0, difficulty, scroll: 0.0, dragged_y: None }
    }

    fn rows(&self, context: &Context) -> Vec<Row> {
        let tables = tables(context);
        match tables[self.table % tables.len()].0 {
            Table::Scores(scene) => score_rows(scene, self.difficulty, context),
            Table::Ships => ship_rows(self.difficulty, context),
            Table::Attacks => attack_rows(self.difficulty, context),
        }
    }

    /// The places that are in view, of `count`.
    fn shown(&self, count: usize, table: Rect) -> Range<usize> {
        let first = (self.scroll.round() as usize).min(count.saturating_sub(rows_in(table)));
        first..count.min(first + rows_in(table))
    }

    fn menu(&self, page: Rect, context: &Context) -> Menu<Choice> {
        let (tables, count, (first, table)) = (tables(context), self.rows(context).len(), layout(page, &context.pen));
        let Range { start, end } = self.shown(count, table);
        let places = if count == 0 { "none".to_owned() } else { format!("{}-{end} of {count}", start + 1) };
        let entries = vec![
            Entry::setting(Choice::Table, "Show", tables[self.table % tables.len()].1),
            Entry::setting(Choice::Difficulty, "Difficulty", self.difficulty.name()),
            Entry::setting(Choice::Places, "Places", places),
            Entry::action(Choice::Back, "Back"),
        ];
        Menu::new(entries, first, &context.pen)
    }

    /// The rows that the wheel and a drag scroll by in this frame.
    fn read_scrolling(&mut self, table: Rect, controls: &mut Controls) -> f32 {
        let from = controls.take_click(table).map(|click| click.y).or(self.dragged_y);
        let drag = from.zip(controls.pointer).map_or(0.0, |(from, to)| from - to.y);
        self.dragged_y = from.and(controls.pointer).filter(|_| controls.is_pressing).map(|pointer| pointer.y);
        controls.wheel as f32 + drag / ROW_HEIGHT
    }

    /// Returns whether the page has been closed.
    pub fn update(&mut self, page: Rect, context: &mut Context) -> bool {
        let (_, table) = layout(page, &context.pen);
        match self.menu(page, context).update_page(&mut self.selected, &mut context.controls) {
            Some((Choice::Table, step)) => {
                (self.table, self.scroll) = (wrapped(self.table, step, tables(context).len()), 0.0);
            }
            Some((Choice::Difficulty, step)) => {
                (self.difficulty, self.scroll) = (cycled(&Difficulty::ALL, self.difficulty, step), 0.0);
            }
            Some((Choice::Places, step)) => self.scroll += step as f32 * rows_in(table) as f32,
            Some((Choice::Back, _)) => return true,
            None => {}
        }
        let most = self.rows(context).len().saturating_sub(rows_in(table)) as f32;
        self.scroll = (self.scroll + self.read_scrolling(table, &mut context.controls)).clamp(0.0, most);
        false
    }

    pub fn draw(&self, page: Rect, context: &Context) {
        let (pen, rows, (_, table)) = (&context.pen, self.rows(context), layout(page, &context.pen));
        draw_heading("Scores", page, pen);
        if !pen.is_short() {
            pen.separator(table.point() + vec2(12.0, -2.0), table.w - 12.0, BORDER);
        }
        if rows.is_empty() {
            pen.text("None yet", table.point() + vec2(13.0, 30.0), Style::text(18.0, FAINT));
        }
        for (row, place) in self.shown(rows.len(), table).enumerate() {
            rows[place].draw(table.offset(vec2(0.0, row as f32 * ROW_HEIGHT)), pen);
        }
        self.menu(page, context).draw(self.selected, pen);
    }
}
