//! Draws the score, lives and bombs beside the field, or above it in a narrow window.

use super::camera::Camera;
use super::field::FieldPainter;
use super::game_title;
use super::ornaments::{draw_diamond, draw_divider, draw_placard};
use super::palette::*;
use super::pen::{Pen, Style};
use crate::engine::{Arena, Kind};
use crate::game::{Game, HitPenalty, Item, Run, content::GameFile};
use crate::problem::grouped;
use macroquad::prelude::*;

/// A side panel needs this much room. With less, the counters go in a strip above the field.
const SIDE: f32 = 205.0;
/// On a phone on its side, a strip would take too much of the field's height.
const SHORT_SIDE: f32 = 150.0;
const STRIP: f32 = 44.0;
/// Above and below the field, for its frame.
const MARGIN: f32 = 14.0;
/// Between the field and a placard, and inside one.
const GAP: f32 = 24.0;
const PADDING: f32 = 18.0;
const MAX_PLACARD_WIDTH: f32 = 232.0;
pub const HINT_STEP: f32 = 25.0;
const MAX_ICONS: u32 = 7;

const MARKER: Color = Color::new(0.72, 0.12, 0.24, 1.0);
const LABEL: Style = Style::heading(12.0, FAINT);

/// A key, and what it does.
pub type Hint = (String, &'static str);

pub struct Hud {
    pub camera: Camera,
    bounds: Rect,
    has_sides: bool,
    /// The high score.
    pub best: Option<u64>,
}

impl Hud {
    pub fn new(arena: &Arena, bounds: Rect) -> Hud {
        let inset = Rect::new(bounds.x, bounds.y + MARGIN, bounds.w, bounds.h - 2.0 * MARGIN);
        let between_sides = Camera::fit(arena.bounds.half_size, inset);
        let has_sides = bounds.w - between_sides.area.w >= 2.0 * if bounds.h < 480.0 { SHORT_SIDE } else { SIDE };
        let mut camera =
            Camera::fit(arena.bounds.half_size, Rect::new(bounds.x, bounds.y + STRIP, bounds.w, bounds.h - STRIP));
        // On a phone, the room left over goes below the field, where the thumb is.
        if bounds.h > bounds.w {
            camera.area.y = camera.area.y.min(bounds.y + STRIP * 1.5);
        }
        Hud { camera: if has_sides { between_sides } else { camera }, bounds, has_sides, best: None }
    }

    /// Slides the field clear of a panel at the left, if there is room to.
    pub fn clear_of(mut self, left: f32) -> Hud {
        if self.has_sides && left + self.camera.area.w + SIDE <= self.bounds.right() {
            self.camera.area.x = self.camera.area.x.max(left);
        }
        self
    }

    /// `caption` goes under the scene's title.
    pub fn draw(&self, game: &Game, caption: &str, hints: &[Hint], pen: &Pen, painter: &mut FieldPainter) {
        let (status, area) = (game.status(), self.camera.area);
        if status.stage.is_none() {
            pen.outline(Rect::new(area.x - 1.0, area.y - 1.0, area.w + 2.0, area.h + 2.0), BORDER);
        }
        if let Some(boss) = &status.boss {
            self.draw_boss_marker(boss.position, pen);
        }
        let mut icons = Vec::new();
        if self.has_sides {
            // Without a picture behind them, the placards need no filling.
            let opacity = if painter.draws_decoration() && status.stage.is_some() { 0.86 } else { 0.0 };
            self.draw_titles(&game.run().content.game, [status.title, caption], hints, opacity, pen);
            self.draw_counters(game, opacity, pen, &mut icons);
        } else {
            self.draw_strip(game, status.title, pen, &mut icons);
        }
        painter.draw_icons(&icons, if self.has_sides { 10.0 } else { 6.5 }, pen);
    }

    /// For a player who is watching the ship.
    fn draw_boss_marker(&self, boss: Vec2, pen: &Pen) {
        let area = self.camera.area;
        let x = self.camera.project(boss).x.clamp(area.x + 34.0, area.right() - 34.0);
        let y = area.bottom();
        // Where the field reaches the window's edge, there is room only for a line.
        if self.bounds.bottom() - y < 10.0 {
            return pen.fill(Rect::new(x - 30.0, self.bounds.bottom() - 3.0, 60.0, 3.0), MARKER);
        }
        let corners = [(-34.0, 14.0), (-25.0, 1.0), (25.0, 1.0), (34.0, 14.0)];
        pen.polygon(&corners.map(|(dx, dy)| (vec2(x + dx, y + dy), MARKER)));
        pen.text("BOSS", vec2(x, y + 11.5), Style::heading(11.0, TEXT).centred());
    }

    /// The width of a placard in `room`, and how far its text is from its edge.
    fn placard_width(room: f32) -> (f32, f32) {
        let width = (room - GAP - 8.0).min(MAX_PLACARD_WIDTH);
        (width, if width < 170.0 { 11.0 } else { PADDING })
    }

    fn draw_titles(&self, game: &GameFile, [title, caption]: [&str; 2], hints: &[Hint], opacity: f32, pen: &Pen) {
        let area = self.camera.area;
        let (width, padding) = Hud::placard_width(area.x - self.bounds.x);
        let board = Rect::new(area.x - GAP - width, self.top(), width, 132.0);
        let (middle, inner) = (board.center().x, width - 2.0 * padding);
        draw_placard(board, opacity, pen);
        game_title::draw(game, Rect::new(board.x + padding, board.y + 12.0, inner, 34.0), 28.0, 0.5, pen);
        draw_divider(vec2(middle, board.y + 62.0), inner / 2.0, BRASS, pen);
        pen.text_fitted(title, vec2(middle, board.y + 91.0), Style::heading(18.0, TEXT).centred(), inner, 11.0);
        pen.text_within(caption, vec2(middle, board.y + 112.0), Style::text(14.0, FAINT).centred(), inner);
        let room = ((area.bottom() - board.bottom() - 44.0) / HINT_STEP) as usize;
        let hints = &hints[..hints.len().min(room)];
        if !hints.is_empty() {
            let height = hints.len() as f32 * HINT_STEP + 22.0;
            draw_placard(Rect { y: area.bottom() - height, h: height, ..board }, opacity, pen);
            draw_hints(hints, Rect::new(board.x + padding, area.bottom() - height, inner, height - 6.0), pen);
        }
    }

    /// Where the placards begin. In a window with room to spare, they leave the top to the surround.
    fn top(&self) -> f32 {
        self.camera.area.y + ((self.camera.area.h - 480.0) * 0.6).clamp(0.0, 76.0)
    }

    fn draw_counters(&self, game: &Game, opacity: f32, pen: &Pen, icons: &mut Vec<(Item, Vec2)>) {
        let (run, area, stock, counters) = (game.run(), self.camera.area, stock(game.run()), counters(game));
        let (width, padding) = Hud::placard_width(self.bounds.right() - area.right());
        let (top, rows) = (self.top(), (stock.len() + counters.len()) as f32);
        let step = ((area.bottom() - top - 108.0) / rows).clamp(30.0, 56.0);
        let board = Rect::new(area.right() + GAP, top, width, 104.0 + rows * step);
        let (left, inner) = (board.x + padding, width - 2.0 * padding);
        draw_placard(board, opacity, pen);
        pen.text("Score", vec2(left, top + 28.0), LABEL);
        pen.text_fitted(&grouped(run.tally.score), vec2(left, top + 58.0), Style::heading(30.0, AMBER), inner, 14.0);
        if let Some(best) = self.best {
            let best = format!("best {}", grouped(best.max(run.tally.score)));
            pen.text_within(&best, vec2(left, top + 76.0), Style::text(13.0, FAINT), inner);
        }
        draw_divider(vec2(board.center().x, top + 88.0), inner / 2.0, BRASS, pen);
        let (mut y, pitch, below) = (top + 112.0, (inner / MAX_ICONS as f32).clamp(14.0, 25.0), step * 0.3);
        for Stock { label, item, count, slots, next } in stock {
            pen.text(label, vec2(left, y), LABEL);
            let at = |index: u32| vec2(left + 10.0 + index as f32 * pitch, y + below);
            icons.extend((0..count.min(MAX_ICONS)).map(|index| (item, at(index))));
            (count..slots.min(MAX_ICONS)).for_each(|index| draw_diamond(at(index), 3.0, BORDER, pen));
            if next > 0.0 && count < MAX_ICONS {
                draw_diamond(at(count), 3.0 + 5.0 * next, tint(item.sprite().colour()).with_alpha(0.6), pen);
            }
            y += step;
        }
        for (label, value) in counters {
            pen.text(label, vec2(left, y), LABEL);
            pen.text(&value, vec2(left, y + below + 6.0), Style::heading(20.0, TEXT));
            y += step;
        }
    }

    fn draw_strip(&self, game: &Game, title: &str, pen: &Pen, icons: &mut Vec<(Item, Vec2)>) {
        let (run, area) = (game.run(), self.camera.area);
        let (left, right, top) = (area.x + 8.0, area.right() - 8.0, area.y - STRIP);
        pen.fill(Rect { y: top, h: STRIP - 5.0, ..area }, PANEL.with_alpha(0.8));
        let heading =
            if run.mode.hit_penalty == HitPenalty::Lives { grouped(run.tally.score) } else { title.to_owned() };
        pen.text_fitted(&heading, vec2(left, top + 20.0), Style::heading(20.0, AMBER), area.w - 200.0, 12.0);
        for (row, Stock { item, count, .. }) in stock(run).into_iter().enumerate() {
            let at = |index: u32| match item {
                Item::Power => vec2(left + 7.0 + index as f32 * 15.0, top + 31.0),
                _ => vec2(right - 96.0 - index as f32 * 15.0, top + 12.0 + row as f32 * 16.0),
            };
            icons.extend((0..count.min(MAX_ICONS)).map(|index| (item, at(index))));
        }
        for (row, (label, value)) in counters(game).into_iter().take(2).enumerate() {
            let label = if label == "Point item" { "Item" } else { label };
            let at = vec2(right, top + 16.0 + row as f32 * 16.0);
            pen.text(&format!("{label} {value}"), at, Style::text(12.0, FAINT).right());
        }
    }
}

/// The game's title, in at most `width`. `end` is the right end of its last baseline.
pub fn draw_logo(game: &GameFile, end: Vec2, width: f32, pen: &Pen) {
    game_title::draw(game, Rect::new(end.x - width, end.y - 46.0, width, 46.0), 34.0, 1.0, pen);
}

/// At the foot of `area`. They close up to fit it, and then the last ones are left out.
pub fn draw_hints(hints: &[Hint], area: Rect, pen: &Pen) {
    let step = (area.h / hints.len() as f32).clamp(20.0, HINT_STEP);
    let (corner, width) = (area.point() + area.size(), area.w);
    for (row, (key, action)) in hints.iter().take((area.h / step + 0.01) as usize).rev().enumerate() {
        let y = corner.y - 14.0 - row as f32 * step;
        let key_width = pen.text(key, vec2(corner.x - 6.0, y), Style::mono(11.0, TEXT).right());
        pen.outline(Rect::new(corner.x - key_width - 12.0, y - 13.5, key_width + 12.0, 19.0), BORDER);
        pen.text_fitted(action, vec2(corner.x - width, y), Style::text(14.0, FAINT), width - key_width - 16.0, 10.0);
    }
}

/// Something that the ship has a number of, which is shown as a row of icons.
struct Stock {
    label: &'static str,
    item: Item,
    count: u32,
    /// The places in the row, empty or not.
    slots: u32,
    /// How much of the next one has been earned, from 0 to 1.
    next: f32,
}

fn stock(run: &Run) -> Vec<Stock> {
    let (ship, power) = (&run.ship, &run.content.tuning.power);
    let next = (ship.power as f32 / power.items_per_level as f32).fract() * f32::from(run.power_level() < power.levels);
    let stock = [
        Stock { label: "Spare lives", item: Item::Life, count: ship.spare_lives, slots: 5, next: 0.0 },
        Stock { label: "Bombs", item: Item::Bomb, count: ship.bombs, slots: 5, next: 0.0 },
        Stock { label: "Power", item: Item::Power, count: run.power_level(), slots: power.levels, next },
    ];
    stock.into_iter().filter(|_| run.mode.hit_penalty == HitPenalty::Lives).collect()
}

fn counters(game: &Game) -> Vec<(&'static str, String)> {
    let (arena, run) = (game.arena(), game.run());
    let (tally, entities) = (&run.tally, &arena.entities);
    let counts = match run.mode.hit_penalty {
        HitPenalty::Lives => vec![("Graze", tally.grazes), ("Point item", run.point_value())],
        _ if entities.count(Kind::Enemy) > 0 => {
            vec![("Enemies", entities.count(Kind::Enemy) as u64), ("Kills", tally.kills), ("Hits", tally.hits)]
        }
        _ => vec![("Bullets", entities.bullets() as u64), ("Hits", tally.hits), ("Graze", tally.grazes)],
    };
    let applause = (tally.lit_ticks > 0).then(|| ("Applause", format!("×{}", run.limelight.multiplier())));
    applause.into_iter().chain(counts.into_iter().map(|(label, count)| (label, grouped(count)))).collect()
}
