//! A list of choices that works by keys, pointer, touch and gamepad.

use super::controls::{BACK, CONFIRM, Controls, DOWN, LEFT, RIGHT, UP};
use crate::sound::Cue;
use crate::view::ornaments::{draw_diamond, draw_ribbon};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

const MIN_COLUMN_WIDTH: f32 = 170.0;
const MIN_ROW_HEIGHT: f32 = 22.0;

pub struct Entry<T> {
    choice: T,
    label: String,
    value: Option<String>,
    /// Whether left and right change the value.
    is_setting: bool,
    /// In small letters, at the right end.
    note: String,
}

impl<T> Entry<T> {
    pub fn action(choice: T, label: &str) -> Entry<T> {
        Entry { choice, label: label.to_owned(), value: None, is_setting: false, note: String::new() }
    }

    pub fn action_with_value(choice: T, label: &str, value: impl ToString) -> Entry<T> {
        Entry { value: Some(value.to_string()), ..Entry::action(choice, label) }
    }

    pub fn setting(choice: T, label: &str, value: impl ToString) -> Entry<T> {
        Entry { is_setting: true, ..Entry::action_with_value(choice, label, value) }
    }

    pub fn with_note(self, note: String) -> Entry<T> {
        Entry { note, ..self }
    }
}

/// A menu's entries and their places. A screen builds it from its state, for `update` and again for `draw`.
pub struct Menu<T> {
    entries: Vec<Entry<T>>,
    first_row: Rect,
    rows_a_column: usize,
}

impl<T: Clone> Menu<T> {
    /// If the rows would leave the window they shrink, or, for fingers, go on in further columns.
    pub fn new(entries: Vec<Entry<T>>, first_row: Rect, pen: &Pen) -> Menu<T> {
        let (count, room) = (entries.len(), pen.size.y - first_row.y - 6.0);
        if !pen.is_for_fingers {
            let first_row = Rect { h: first_row.h.min(room / count as f32), ..first_row };
            return Menu { entries, first_row, rows_a_column: count };
        }
        let height = pen.target_size(first_row.h);
        let columns = count.div_ceil(((room / height) as usize).max(1));
        // Columns share the row's width, unless that would make them too narrow for their words.
        let width = first_row.w.max(MIN_COLUMN_WIDTH * columns as f32).min(pen.size.x);
        let left = (first_row.center().x - width / 2.0).min(pen.size.x - width).max(0.0);
        let first_row = Rect::new(left, first_row.y, width / columns as f32, height);
        Menu { entries, first_row, rows_a_column: count.div_ceil(columns) }
    }

    /// As `new`, but rows that are not for fingers also shrink to end above `bottom`.
    pub fn above(bottom: f32, entries: Vec<Entry<T>>, first_row: Rect, pen: &Pen) -> Menu<T> {
        let height = first_row.h.min((bottom - first_row.y) / entries.len() as f32).max(MIN_ROW_HEIGHT);
        Menu::new(entries, Rect { h: height, ..first_row }, pen)
    }

    fn row(&self, index: usize) -> Rect {
        let place = vec2((index / self.rows_a_column) as f32, (index % self.rows_a_column) as f32);
        self.first_row.offset(place * self.first_row.size())
    }

    pub fn area(&self) -> Rect {
        let columns = self.entries.len().div_ceil(self.rows_a_column);
        Rect { w: self.first_row.w * columns as f32, h: self.first_row.h * self.rows_a_column as f32, ..self.first_row }
    }

    pub fn bottom(&self) -> f32 {
        self.area().bottom()
    }

    /// The text size, and the width and middle of a setting's value, which takes the right half of its row.
    fn metrics(row: Rect) -> (f32, f32, f32) {
        let (size, value_width) = ((row.h * 0.5).min(row.w / 14.0).min(19.0), row.w * 0.5);
        (size, value_width, row.right() - value_width / 2.0 - size * 0.3)
    }

    /// Returns the entry that was chosen, and for a setting how many steps to change it by.
    pub fn update(&self, selected: &mut usize, controls: &mut Controls) -> Option<(T, i32)> {
        let (before, count) = (*selected, self.entries.len());
        *selected = wrapped(before.min(count - 1), controls.steps(UP, DOWN), count);
        let mut step = i32::from(controls.pressed(CONFIRM));
        for (index, entry) in self.entries.iter().enumerate() {
            if let Some(click) = controls.take_click(self.row(index)) {
                let (size, value_width, value_middle) = Self::metrics(self.row(index));
                let is_on_left_arrow = (value_middle - value_width * 0.7..value_middle - size).contains(&click.x);
                (*selected, step) = (index, if entry.is_setting && is_on_left_arrow { -1 } else { 1 });
            } else if controls.hover.is_some_and(|at| self.row(index).contains(at)) {
                *selected = index;
            }
        }
        if self.entries[*selected].is_setting {
            step += controls.steps(LEFT, RIGHT);
        }
        let cue = if step != 0 { Some(Cue::MenuChoose) } else { (*selected != before).then_some(Cue::MenuMove) };
        controls.cue = cue.or(controls.cue);
        (step != 0).then(|| (self.entries[*selected].choice.clone(), step))
    }

    /// As `update`, but the back key chooses the last entry, which closes the page.
    pub fn update_page(&self, selected: &mut usize, controls: &mut Controls) -> Option<(T, i32)> {
        let back = self.entries.last().filter(|_| controls.pressed(BACK)).map(|entry| (entry.choice.clone(), 1));
        self.update(selected, controls).or(back)
    }

    pub fn draw(&self, selected: usize, pen: &Pen) {
        self.draw_rows(Some(selected.min(self.entries.len() - 1)), pen);
    }

    /// With no row selected, the menu is dim, to show that it takes no input yet.
    pub fn draw_rows(&self, selected: Option<usize>, pen: &Pen) {
        let colour = if selected.is_some() { TEXT } else { FAINT };
        for (index, entry) in self.entries.iter().enumerate() {
            let (area, is_selected) = (self.row(index), selected == Some(index));
            let (size, value_width, value_middle) = Self::metrics(area);
            if is_selected {
                draw_ribbon(area, AMBER, pen);
            } else {
                draw_diamond(vec2(area.x + 1.0, area.center().y), 2.0, BRASS, pen);
            }
            let y = area.center().y + size * 0.34;
            let style = Style::heading(size, if is_selected { AMBER } else { colour });
            let note = pen.text(&entry.note, vec2(area.right() - size * 0.6, y), Style::mono(10.0, FAINT).right());
            let label_width = area.w - size - note * 1.3 - if entry.value.is_some() { value_width * 0.96 } else { 0.0 };
            pen.text_fitted(&entry.label, vec2(area.x + size * 0.9, y), style, label_width, 11.0);
            if let Some(value) = &entry.value {
                let style = Style::text(size, if is_selected { AMBER } else { colour }).centred();
                pen.text_fitted(value, vec2(value_middle, y), style, value_width * 0.84, 11.0);
            }
            if entry.is_setting {
                for (arrow, side) in [("‹", -0.44), ("›", 0.44)] {
                    pen.text(arrow, vec2(value_middle + side * value_width, y), Style::mono(size, FAINT).centred());
                }
            }
        }
    }
}

/// `index + step`, wrapped into `0..count`.
pub fn wrapped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// The item of `all` that is `step` places after `current`, wrapping at the ends.
pub fn cycled<T: PartialEq + Copy>(all: &[T], current: T, step: i32) -> T {
    all[wrapped(all.iter().position(|&item| item == current).unwrap_or(0), step, all.len())]
}

pub fn draw_heading(title: &str, page: Rect, pen: &Pen) {
    pen.text_fitted(title, page.point() + vec2(12.0, 40.0), Style::heading(34.0, TEXT), page.w - 24.0, 18.0);
    pen.gradient(Rect::new(page.x + 12.0, page.y + 54.0, page.w - 12.0, 1.2), AMBER, AMBER.with_alpha(0.0));
}

/// The first menu row below a page's heading.
pub fn first_row(page: Rect) -> Rect {
    Rect::new(page.x, page.y + 68.0, page.w, 36.0)
}

/// A page in the middle of `area`. For fingers it is taller, and on a phone on its side it is two columns wide.
pub fn page_in(area: Rect, usual: Vec2, pen: &Pen) -> Rect {
    let wanted = if pen.is_for_fingers { vec2(usual.x * if pen.is_short() { 2.0 } else { 1.0 }, 600.0) } else { usual };
    let size = wanted.min(area.size() - vec2(10.0, 0.0)).max(Vec2::ONE);
    Rect::new(area.center().x - size.x / 2.0, area.center().y - size.y / 2.0, size.x, size.y)
}
