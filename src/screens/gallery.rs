//! The gallery: each pattern playing beside its text, with the autopilot dodging it.

use super::button::Button;
use super::context::Context;
use super::controls::{BACK, CONFIRM, DOWN, LEFT, RIGHT, UP};
use super::menu::wrapped;
use super::ratings::RatingKey;
use super::screen::{Screen, Transition};
use super::session::{Pilot, Session, new_game};
use crate::game::scenes::Target;
use crate::view::ornaments::draw_ribbon;
use crate::view::{Camera, FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

pub const GALLERY: &str = "patterns/gallery/";
/// A window wider than this has room for the list and the source text.
const WIDE: f32 = 900.0;
const LIST_WIDTH: f32 = 170.0;
const MIN_TEXT_WIDTH: f32 = 330.0;
const ROW_HEIGHT: f32 = 21.0;
const BUTTONS_HEIGHT: f32 = 58.0;

pub struct Gallery {
    session: Session,
    index: usize,
}

/// Includes the user's own patterns, from `patterns/gallery` in the working directory.
fn paths(context: &Context) -> Vec<String> {
    context.assets.content().patterns.keys().filter(|path| path.starts_with(GALLERY)).cloned().collect()
}

fn rating_key(path: &str, context: &Context) -> RatingKey {
    (context.assets.content().pattern(path).clone(), context.difficulty)
}

/// From green for the gentlest to rose for the hardest.
fn colour_of(rating: f32) -> Color {
    [MINT, AMBER, ROSE][usize::from(rating >= 2.0) + usize::from(rating >= 3.5)]
}

fn is_wide(pen: &Pen) -> bool {
    pen.size.x > WIDE && !pen.is_short()
}

impl Gallery {
    pub fn new(context: &Context) -> Gallery {
        let target = Target::Pattern(paths(context).swap_remove(context.gallery_index));
        Gallery { session: Session::new(target, Pilot::new(true), context), index: context.gallery_index }
    }

    /// The index and place of each pattern that the list shows.
    fn list_rows(&self, count: usize, pen: &Pen) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let height = pen.target_size(ROW_HEIGHT);
        let rows = if is_wide(pen) { ((pen.size.y - 56.0) / height) as usize } else { 0 };
        let first = self.index.saturating_sub(rows / 2).min(count.saturating_sub(rows));
        let place = move |row| Rect::new(6.0, 50.0 + row as f32 * height, LIST_WIDTH - 12.0, height);
        (first..count).zip((0..rows).map(place))
    }

    /// The field, widened where a phone on its side makes it too narrow for the title and buttons.
    fn column(&self, pen: &Pen) -> Rect {
        let field = self.session.camera.area;
        let width = if pen.is_short() { field.w.max(360.0).min(pen.size.x) } else { field.w };
        Rect { x: field.center().x - width / 2.0, w: width, ..field }
    }

    fn buttons(&self, pen: &Pen) -> [Button<()>; 4] {
        let field = self.column(pen);
        [(0.0, "Back", FAINT), (1.0, "‹", TEXT), (2.0, "›", TEXT), (3.0, "Studio", AMBER)].map(|(at, label, colour)| {
            let left = field.x + 4.0 + at * (field.w - 2.0) / 4.0;
            Button::new(
                (),
                label,
                Rect::new(left, field.bottom() + 9.0, field.w / 4.0 - 6.0, pen.target_size(40.0)),
                colour,
            )
        })
    }

    fn draw_list(&self, paths: &[String], context: &Context) {
        let Context { pen, assets, ratings, .. } = context;
        pen.text("Gallery", vec2(16.0, 36.0), Style::heading(24.0, TEXT));
        for (index, row) in self.list_rows(paths.len(), pen) {
            if index == self.index {
                draw_ribbon(row, AMBER, pen);
            }
            let style = Style::text(14.0, if index == self.index { AMBER } else { TEXT });
            let name = &assets.content().pattern(&paths[index]).name;
            let y = row.center().y + 4.5;
            pen.text_within(name, vec2(row.x + 10.0, y), style, row.w - 36.0);
            if let Some(rating) = ratings.of(&rating_key(&paths[index], context)) {
                pen.text(
                    &format!("{rating:.1}"),
                    vec2(row.right() - 4.0, y - 1.0),
                    Style::mono(10.0, colour_of(rating)).right(),
                );
            }
        }
    }

    fn draw_rating(&self, path: &str, context: &Context) {
        let (key, field) = (rating_key(path, context), self.session.camera.area);
        let (text, colour) = match (context.ratings.of(&key), context.ratings.progress_of(&key)) {
            (Some(rating), _) => {
                (format!("How hard: {rating:.1} of 10 on {}, by a model", key.1.name()), colour_of(rating))
            }
            (_, Some(progress)) => (format!("Rating it: {:.0}%", progress * 100.0), FAINT),
            _ => return,
        };
        context.pen.fill(Rect { h: 26.0, ..field }, BLACK.with_alpha(0.75));
        context.pen.text(&text, field.point() + vec2(8.0, 18.0), Style::text(14.0, colour));
    }

    /// The pattern that is shown comes first, and then those after it in the list.
    fn update_ratings(&self, context: &mut Context) {
        let (mut ratings, mut paths) = (std::mem::take(&mut context.ratings), paths(context));
        paths.rotate_left(self.index);
        paths.truncate(if is_wide(&context.pen) { usize::MAX } else { 1 });
        let wanted = paths.iter().map(|path| rating_key(path, context));
        ratings.update(wanted, |target| new_game(target, context.assets.content().clone(), context));
        context.ratings = ratings;
    }
}

/// Long lines wrap with their indentation kept.
fn draw_source(path: &str, text: &str, area: Rect, pen: &Pen) {
    let style = Style::mono(10.0, TEXT);
    pen.text_within(path, area.point() + vec2(0.0, 34.0), style.coloured(AMBER), area.w);
    let (mut y, column) = (area.y + 58.0, pen.width("0", style));
    for line in text.lines() {
        let (words, indent) = (line.trim_start(), (line.len() - line.trim_start().len()) as f32 / 2.0);
        let colour = if words.starts_with("//") || words.starts_with("<!--") { MINT } else { TEXT };
        for (row, part) in pen.wrap(words, style, area.w - (indent + 2.0) * column).iter().enumerate() {
            if y > area.bottom() {
                return;
            }
            let x = area.x + (indent + if row > 0 { 3.0 } else { 0.0 }) * column;
            pen.text(part, vec2(x, y), style.coloured(colour));
            y += 14.5;
        }
    }
}

impl Screen for Gallery {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn reload(&mut self, context: &Context) {
        self.session.reload(context);
        // A new file may have come before it.
        let is_shown = |path: &String| matches!(&self.session.target, Target::Pattern(own) if own == path);
        self.index = paths(context).iter().position(is_shown).unwrap_or(0);
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        self.session.advance(context);
        self.update_ratings(context);
        let (count, controls) = (paths(context).len(), &mut context.controls);
        let clicked = self.list_rows(count, &context.pen).find(|&(_, row)| controls.take_click(row).is_some());
        let [back, previous, next, play] = self.buttons(&context.pen).map(|button| button.clicked(controls).is_some());
        if back || controls.pressed(BACK) {
            return Some(Transition::Title);
        }
        if play || controls.pressed(CONFIRM) {
            return Some(Transition::Play(self.session.target.clone()));
        }
        let step = controls.steps(UP, DOWN) + controls.steps(LEFT, RIGHT) + i32::from(next) - i32::from(previous);
        context.gallery_index = wrapped(clicked.map_or(self.index, |(index, _)| index), step, count);
        (context.gallery_index != self.index).then_some(Transition::Gallery)
    }

    fn camera(&self, context: &Context) -> Camera {
        let (window, is_wide) = (context.pen.size, is_wide(&context.pen));
        let (left, right, top) = if is_wide { (LIST_WIDTH, MIN_TEXT_WIDTH, 12.0) } else { (0.0, 0.0, 44.0) };
        let bounds = Rect::new(left, top, window.x - right - left, window.y - top - BUTTONS_HEIGHT);
        let mut camera = Camera::fit(self.session.game().arena().bounds.half_size, bounds);
        if is_wide {
            camera.area.x = left;
        }
        camera
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (pen, field, paths) = (&context.pen, self.session.camera.area, paths(context));
        self.session.draw(context, painter, || {});
        self.draw_rating(&paths[self.index], context);
        pen.outline(field, BORDER);
        if is_wide(pen) {
            self.draw_list(&paths, context);
            let area = Rect::new(field.right() + 18.0, 0.0, pen.size.x - field.right() - 30.0, pen.size.y - 8.0);
            draw_source(&paths[self.index], context.assets.text(&paths[self.index]).unwrap_or_default(), area, pen);
        } else {
            let title = format!("{} of {}: {}", self.index + 1, paths.len(), self.session.game().status().title);
            let column = self.column(pen);
            pen.text_within(&title, column.point() + vec2(8.0, -13.0), Style::text(20.0, TEXT), column.w);
        }
        self.buttons(pen).iter().for_each(|button| button.draw(pen));
    }
}
