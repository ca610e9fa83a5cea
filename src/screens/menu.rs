//! A list of choices that works by keys, pointer, touch and gamepad.

use super::controls::{CONFIRM, Controls, DOWN, LEFT, RIGHT, UP};
use crate::{
    sound::Cue,
    view::{
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

pub struct Entry<T> {
    pub choice: T,
    pub label: String,
    /// A setting's value, which left and right change.
    pub value: Option<String>,
}

impl<T> Entry<T> {
    pub fn action(choice: T, label: &str) -> Entry<T> {
        Entry { choice, label: label.to_owned(), value: None }
    }

    pub fn setting(choice: T, label: &str, value: impl ToString) -> Entry<T> {
        Entry { choice, label: label.to_owned(), value: Some(value.to_string()) }
    }
}

#[derive(Default)]
pub struct Menu {
    selected: usize,
}

/// The item of `all` that is `step` on from `current`, going round.
pub fn cycled<T: PartialEq + Copy>(all: &[T], current: T, step: i32) -> T {
    let index = all.iter().position(|&item| item == current).unwrap_or(0);
    all[(index as i32 + step).rem_euclid(all.len() as i32) as usize]
}

impl Menu {
    /// Draws the entries from `first` down. Gives the one chosen, and for a setting how many steps to change it by.
    pub fn show<T: Copy>(
        &mut self,
        entries: &[Entry<T>],
        first: Rect,
        controls: &mut Controls,
        pen: &Pen,
    ) -> Option<(T, i32)> {
        let before = self.selected;
        // Rows close up to stay in the window.
        let first = Rect { h: first.h.min((pen.size.y - first.y - 6.0) / entries.len() as f32), ..first };
        self.selected = (self.selected.min(entries.len() - 1) as i32 + controls.steps(UP, DOWN))
            .rem_euclid(entries.len() as i32) as usize;
        let row = |index: usize| first.offset(vec2(0.0, index as f32 * first.h));
        let size = first.h * 0.52;
        // A setting's value, between its arrows, takes the right of the row.
        let value_width = first.w * 0.5;
        let value_middle = first.right() - value_width / 2.0 - size * 0.3;

        let mut step = i32::from(controls.pressed(CONFIRM));
        for (index, entry) in entries.iter().enumerate() {
            if let Some(click) = controls.take_click(row(index)) {
                let is_on_left_arrow =
                    entry.value.is_some() && (value_middle - value_width * 0.7..value_middle - size).contains(&click.x);
                (self.selected, step) = (index, if is_on_left_arrow { -1 } else { 1 });
            } else if controls.hover.is_some_and(|at| row(index).contains(at)) {
                self.selected = index;
            }
        }
        if entries[self.selected].value.is_some() {
            step += controls.steps(LEFT, RIGHT);
        }

        for (index, entry) in entries.iter().enumerate() {
            let (area, is_selected) = (row(index), index == self.selected);
            if is_selected {
                pen.gradient(area, AMBER.with_alpha(0.2), AMBER.with_alpha(0.02));
                pen.fill(Rect { w: 2.0, ..area }, AMBER);
            }
            let (y, style) =
                (area.center().y + size * 0.34, Style::display(size, if is_selected { AMBER } else { TEXT }));
            let room = area.w - size - if entry.value.is_some() { value_width * 0.96 } else { 0.0 };
            pen.text_within(&entry.label, vec2(area.x + size * 0.7, y), style, room);
            if let Some(value) = &entry.value {
                pen.text_within(value, vec2(value_middle, y), style.centred(), value_width * 0.84);
                for (arrow, side) in [("‹", -0.44), ("›", 0.44)] {
                    pen.text(arrow, vec2(value_middle + side * value_width, y), Style::figures(size, FAINT).centred());
                }
            }
        }
        let cue = if step != 0 { Some(Cue::MenuChoose) } else { (self.selected != before).then_some(Cue::MenuMove) };
        controls.cue = cue.or(controls.cue);
        (step != 0).then_some((entries[self.selected].choice, step))
    }
}

/// A page's name, with a rule beneath it. Gives the place of its first row.
pub fn heading(title: &str, page: Rect, pen: &Pen) -> Rect {
    pen.text(title, page.point() + vec2(12.0, 40.0), Style::display(36.0, TEXT));
    pen.gradient(Rect::new(page.x + 12.0, page.y + 54.0, page.w - 12.0, 1.2), AMBER, AMBER.with_alpha(0.0));
    Rect::new(page.x, page.y + 68.0, page.w, 36.0)
}

/// Gives whether it was clicked or tapped.
pub fn button(label: &str, area: Rect, colour: Color, controls: &mut Controls, pen: &Pen) -> bool {
    pen.fill(area, PANEL.with_alpha(0.6));
    pen.outline(area, colour.with_alpha(0.7));
    pen.text(label, area.center() + vec2(0.0, 4.5), Style::figures(13.0, colour).centred());
    controls.take_click(area).is_some()
}
