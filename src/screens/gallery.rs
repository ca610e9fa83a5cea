//! The gallery: each pattern playing beside its text, with the autopilot dodging it.

use super::{
    Go, Screen, Shell,
    controls::{BACK, CONFIRM, DOWN, LEFT, RIGHT, UP},
    menu::button,
    session::{Pilot, Session},
};
use crate::{
    sim::{autopilot::Autopilot, scenes::Target},
    view::{
        camera::Camera,
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

pub const GALLERY: &str = "patterns/gallery/";
const LIST_WIDTH: f32 = 170.0;
const LEAST_TEXT_WIDTH: f32 = 330.0;
const ROW: f32 = 21.0;
const BUTTONS_HEIGHT: f32 = 58.0;

pub struct Gallery {
    session: Session,
}

/// Those in a `patterns/gallery` of the working directory are among them.
fn paths(shell: &Shell) -> Vec<String> {
    shell.library.content().patterns.keys().filter(|path| path.starts_with(GALLERY)).cloned().collect()
}

impl Gallery {
    pub fn new(shell: &Shell) -> Gallery {
        let target = Target::Pattern(paths(shell).swap_remove(shell.exhibit));
        Gallery { session: Session::new(target, Pilot::Auto(Autopilot::default()), shell) }
    }
}

/// Gives the one that was clicked.
fn show_list(paths: &[String], area: Rect, shell: &mut Shell) -> Option<usize> {
    let (pen, mut clicked) = (&shell.pen, None);
    pen.text("Gallery", vec2(area.x + 16.0, area.y + 36.0), Style::display(24.0, TEXT));
    let rows = ((area.h - 56.0) / ROW) as usize;
    let first = shell.exhibit.saturating_sub(rows / 2).min(paths.len().saturating_sub(rows));
    for (row, (index, path)) in paths.iter().enumerate().skip(first).take(rows).enumerate() {
        let (line, is_shown) =
            (Rect::new(area.x + 6.0, area.y + 50.0 + row as f32 * ROW, area.w - 12.0, ROW), index == shell.exhibit);
        if is_shown {
            pen.gradient(line, AMBER.with_alpha(0.2), AMBER.with_alpha(0.02));
        }
        let style = Style::display(14.0, if is_shown { AMBER } else { TEXT });
        pen.text_within(
            &shell.library.content().pattern(path).name,
            vec2(line.x + 10.0, line.y + 15.0),
            style,
            line.w - 14.0,
        );
        clicked = shell.controls.take_click(line).map(|_| index).or(clicked);
    }
    clicked
}

/// Long lines wrap with their indentation kept.
fn draw_text(path: &str, text: &str, area: Rect, pen: &Pen) {
    let style = Style::figures(10.0, TEXT);
    pen.text_within(path, area.point() + vec2(0.0, 34.0), style.coloured(AMBER), area.w);
    let (mut y, column) = (area.y + 58.0, pen.width("0", style));
    for line in text.lines() {
        let (words, indent) = (line.trim_start(), (line.len() - line.trim_start().len()) as f32 / 2.0);
        let colour = if words.starts_with("//") || words.starts_with("<!--") { MINT } else { TEXT };
        for (row, part) in pen.wrap(words, style, area.w - (indent + 2.0) * column).iter().enumerate() {
            if y > area.bottom() {
                return;
            }
            pen.text(
                part,
                vec2(area.x + (indent + if row > 0 { 3.0 } else { 0.0 }) * column, y),
                style.coloured(colour),
            );
            y += 14.5;
        }
    }
}

impl Screen for Gallery {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn update(&mut self, shell: &mut Shell) {
        self.session.advance(shell);
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let (window, paths) = (shell.pen.window(), paths(shell));
        let is_wide = window.w > 900.0;
        let (left, right) = if is_wide { (LIST_WIDTH, window.w - LEAST_TEXT_WIDTH) } else { (0.0, window.w) };
        let top = if is_wide { 12.0 } else { 44.0 };
        let mut camera = Camera::fit(
            self.session.world.arena().field.half_size,
            Rect::new(left, top, right - left, window.h - top - BUTTONS_HEIGHT),
        );
        if is_wide {
            camera.area.x = left;
        }
        self.session.draw(&camera, shell);

        let (field, mut wanted) = (camera.area, shell.exhibit as i32);
        shell.pen.outline(field, RULE);
        if is_wide {
            wanted = show_list(&paths, Rect { w: LIST_WIDTH, ..window }, shell).map_or(wanted, |index| index as i32);
            let (path, text) = (
                &paths[shell.exhibit],
                Rect::new(field.right() + 18.0, 0.0, window.w - field.right() - 30.0, window.h - 8.0),
            );
            draw_text(path, shell.library.text(path).unwrap_or_default(), text, &shell.pen);
        } else {
            let title = format!("{} of {}: {}", shell.exhibit + 1, paths.len(), self.session.world.status().title);
            shell.pen.text_within(&title, vec2(field.x + 8.0, field.y - 13.0), Style::display(20.0, TEXT), field.w);
        }

        let (pen, controls) = (&shell.pen, &mut shell.controls);
        let place = |index: usize| {
            Rect::new(
                field.x + 4.0 + index as f32 * (field.w - 2.0) / 4.0,
                field.bottom() + 9.0,
                field.w / 4.0 - 6.0,
                40.0,
            )
        };
        let [back, previous, next, play] = [(0, "Back", FAINT), (1, "‹", TEXT), (2, "›", TEXT), (3, "Studio", AMBER)]
            .map(|(index, label, colour)| button(label, place(index), colour, controls, pen));
        if back || controls.pressed(BACK) {
            return Some(Go::Title);
        }
        if play || controls.pressed(CONFIRM) {
            return Some(Go::Play(self.session.target.clone()));
        }
        wanted += controls.steps(UP, DOWN) + controls.steps(LEFT, RIGHT) + i32::from(next) - i32::from(previous);
        let wanted = wanted.rem_euclid(paths.len() as i32) as usize;
        (std::mem::replace(&mut shell.exhibit, wanted) != wanted).then_some(Go::Gallery)
    }
}
