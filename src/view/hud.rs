//! The score and stock beside the field, and the titles and boss bar over it.

use super::{
    FieldPainter,
    camera::Camera,
    palette::*,
    pen::{Pen, Style},
};
use crate::{
    problem::grouped,
    sim::{World, arena::Arena, rules::Item, scenes::BossStatus, ship::Stakes, store::Kind},
};
use macroquad::prelude::*;

/// A side panel needs this much room. With less, the figures go in a strip above the field.
const SIDE: f32 = 205.0;
const STRIP: f32 = 44.0;
const MARGIN: f32 = 12.0;
const MOST_ICONS: u32 = 7;

const LABEL: Style = Style::figures(11.0, FAINT);

/// A key, and what it does.
pub type Hint = (&'static str, &'static str);

pub struct Hud {
    pub camera: Camera,
    room: Rect,
    has_sides: bool,
}

impl Hud {
    pub fn new(arena: &Arena, room: Rect) -> Hud {
        let inset = Rect::new(room.x, room.y + MARGIN, room.w, room.h - 2.0 * MARGIN);
        let between_sides = Camera::fit(arena.field.half_size, inset);
        let has_sides = room.w - between_sides.area.w >= 2.0 * SIDE;
        let mut camera = Camera::fit(arena.field.half_size, Rect::new(room.x, room.y + STRIP, room.w, room.h - STRIP));
        // On a phone, the room left over goes below the field, where the thumb is.
        if room.h > room.w {
            camera.area.y = camera.area.y.min(room.y + STRIP * 1.5);
        }
        Hud { camera: if has_sides { between_sides } else { camera }, room, has_sides }
    }

    /// Slides the field clear of a panel at the left, if there is room to.
    pub fn clear_of(mut self, left: f32) -> Hud {
        if self.has_sides && left + self.camera.area.w + SIDE <= self.room.right() {
            self.camera.area.x = self.camera.area.x.max(left);
        }
        self
    }

    /// `caption` goes under the scene's title.
    pub fn draw(&self, world: &World, caption: &str, hints: &[Hint], pen: &Pen, painter: &mut FieldPainter) {
        let (arena, status, area) = (world.arena(), world.status(), self.camera.area);
        pen.outline(Rect::new(area.x - 1.0, area.y - 1.0, area.w + 2.0, area.h + 2.0), RULE);
        if let Some(boss) = &status.boss {
            self.draw_boss(boss, pen);
        }
        if arena.ship.stakes == Stakes::Lives {
            self.draw_opening(status.title, arena.tick, pen);
        }
        let mut icons = Vec::new();
        if self.has_sides {
            self.draw_titles(status.title, caption, hints, pen);
            self.draw_figures(arena, pen, &mut icons);
        } else {
            self.draw_strip(arena, status.title, pen, &mut icons);
        }
        painter.draw_icons(&icons, if self.has_sides { 9.0 } else { 6.5 }, pen);
    }

    fn draw_titles(&self, title: &str, caption: &str, hints: &[Hint], pen: &Pen) {
        let area = self.camera.area;
        let width = (area.x - self.room.x - 48.0).min(210.0);
        let (left, right) = (area.x - 28.0 - width, area.x - 28.0);
        let name = Style::display(34.0, AMBER).right();
        let fire = pen.text("fire", vec2(right, area.y + 48.0), name);
        pen.text("curtain", vec2(right - fire, area.y + 48.0), name.coloured(TEXT));
        pen.gradient(Rect::new(left, area.y + 62.0, width, 1.0), RULE.with_alpha(0.0), AMBER.with_alpha(0.7));
        pen.text_within(title, vec2(right, area.y + 90.0), Style::display(19.0, TEXT).right(), width);
        pen.text_within(caption, vec2(right, area.y + 110.0), LABEL.right(), width);
        for (row, (key, action)) in hints.iter().rev().enumerate() {
            let y = area.bottom() - 14.0 - row as f32 * 25.0;
            let key_width = pen.text(key, vec2(right - 6.0, y), LABEL.coloured(TEXT).right());
            pen.outline(Rect::new(right - key_width - 12.0, y - 13.5, key_width + 12.0, 19.0), RULE);
            pen.text(action, vec2(right - key_width - 21.0, y), LABEL.right());
        }
    }

    fn draw_figures(&self, arena: &Arena, pen: &Pen, icons: &mut Vec<(Item, Vec2)>) {
        let area = self.camera.area;
        let (left, width) = (area.right() + 28.0, (self.room.right() - area.right() - 48.0).min(190.0));
        pen.text("SCORE", vec2(left, area.y + 18.0), LABEL);
        pen.text(&grouped(arena.tally.score), vec2(left, area.y + 50.0), Style::display(32.0, TEXT));
        pen.gradient(Rect::new(left, area.y + 62.0, width, 1.0), AMBER.with_alpha(0.7), RULE.with_alpha(0.0));
        let mut y = area.y + 92.0;
        for (label, item, count) in stock(arena) {
            pen.text(label, vec2(left, y), LABEL);
            icons.extend(
                (0..count.min(MOST_ICONS)).map(|index| (item, vec2(left + 9.0 + index as f32 * 23.0, y + 19.0))),
            );
            if count == 0 {
                pen.text("none", vec2(left, y + 24.0), Style::display(17.0, FAINT));
            }
            y += 56.0;
        }
        for (label, value) in figures(arena) {
            pen.text(label, vec2(left, y), LABEL);
            pen.text(&grouped(value), vec2(left, y + 24.0), Style::display(22.0, TEXT));
            y += 56.0;
        }
    }

    fn draw_strip(&self, arena: &Arena, title: &str, pen: &Pen, icons: &mut Vec<(Item, Vec2)>) {
        let area = self.camera.area;
        let (left, right, y) = (area.x + 8.0, area.right() - 8.0, area.y - 13.0);
        let heading = if arena.ship.stakes == Stakes::Lives { grouped(arena.tally.score) } else { title.to_owned() };
        pen.text_within(&heading, vec2(left, y), Style::display(22.0, TEXT), area.w - 190.0);
        for (row, (_, item, count)) in stock(arena).into_iter().enumerate() {
            let at = |index: u32| vec2(right - 84.0 - index as f32 * 16.0, y - 17.0 + row as f32 * 17.0);
            icons.extend((0..count.min(MOST_ICONS)).map(|index| (item, at(index))));
        }
        for (row, (label, value)) in figures(arena).into_iter().take(2).enumerate() {
            let label = if label == "POINT ITEM" { "ITEM" } else { label };
            pen.text(
                &format!("{label} {}", grouped(value)),
                vec2(right, y - 13.0 + row as f32 * 16.0),
                Style::figures(10.0, FAINT).right(),
            );
        }
    }

    fn draw_opening(&self, title: &str, tick: u32, pen: &Pen) {
        let (opacity, middle) = (fade(tick as f32, 170.0), self.camera.project(vec2(0.0, -70.0)));
        if opacity > 0.0 {
            pen.text_within(title, middle, Style::display(38.0, TEXT).centred().faded(opacity), self.camera.area.w);
            flourish(middle + vec2(0.0, 16.0), 150.0 * opacity.sqrt(), AMBER.with_alpha(opacity), pen);
        }
    }

    fn draw_boss(&self, boss: &BossStatus, pen: &Pen) {
        let area = self.camera.area;
        let bar = Rect::new(area.x + 12.0, area.y + 10.0, area.w - 62.0, 4.0);
        pen.fill(bar, RULE.with_alpha(0.7));
        pen.gradient(Rect { w: bar.w * boss.health.clamp(0.0, 1.0), ..bar }, ROSE, AMBER);
        let seconds = boss.ticks_left.div_ceil(60);
        let clock = Style::figures(19.0, if seconds <= 10 { ROSE } else { TEXT }).right().rimmed();
        pen.text(&seconds.to_string(), vec2(area.right() - 12.0, area.y + 21.0), clock);
        let name =
            pen.text_within(boss.name, vec2(bar.x, area.y + 31.0), Style::display(14.0, TEXT).rimmed(), area.w * 0.45);
        pen.text(
            &"•".repeat(boss.attacks_left.min(12)),
            vec2(bar.x + name + 6.0, area.y + 31.0),
            Style::figures(14.0, AMBER),
        );
        if boss.attack_age < 0 {
            // Announced in the middle of the field while there are no bullets for it to hide.
            let (opacity, middle) = (fade(-boss.attack_age as f32, 100.0), self.camera.project(vec2(0.0, 20.0)));
            pen.text_within(boss.attack, middle, Style::display(28.0, TEXT).centred().faded(opacity), area.w);
            flourish(middle + vec2(0.0, 14.0), 170.0 * opacity.sqrt(), ROSE.with_alpha(opacity), pen);
        } else {
            pen.text_within(
                boss.attack,
                vec2(bar.right(), area.y + 31.0),
                Style::display(14.0, AMBER).right().rimmed(),
                area.w * 0.42,
            );
            let bonus = boss.bonus.map_or("no bonus".to_owned(), |bonus| format!("bonus {}", grouped(bonus)));
            pen.text(&bonus, vec2(bar.right(), area.y + 45.0), Style::figures(10.0, TEXT).right().rimmed());
        }
        // Shows where the boss is to eyes that are on the ship.
        let x = self.camera.project(boss.position).x.clamp(area.x + 30.0, area.right() - 30.0);
        flourish(vec2(x, area.bottom() + 3.0), 30.0, ROSE, pen);
        flourish(vec2(x, area.bottom() + 4.0), 30.0, ROSE, pen);
    }
}

fn stock(arena: &Arena) -> Vec<(&'static str, Item, u32)> {
    let stock = [("SPARE LIVES", Item::Life, arena.ship.spare_lives), ("BOMBS", Item::Bomb, arena.ship.bombs)];
    stock.into_iter().filter(|_| arena.ship.stakes == Stakes::Lives).collect()
}

fn figures(arena: &Arena) -> Vec<(&'static str, u64)> {
    let (tally, entities) = (&arena.tally, &arena.entities);
    match arena.ship.stakes {
        Stakes::Lives => vec![("GRAZE", tally.grazes), ("POINT ITEM", arena.point_value())],
        _ if entities.count(Kind::Enemy) > 0 => {
            vec![("ENEMIES", entities.count(Kind::Enemy) as u64), ("KILLS", tally.kills), ("HITS", tally.hits)]
        }
        _ => vec![("BULLETS", entities.bullets() as u64), ("HITS", tally.hits), ("GRAZE", tally.grazes)],
    }
}

/// From 0 up to 1 and down again, over `length` ticks.
fn fade(tick: f32, length: f32) -> f32 {
    (tick.min(length - tick) / 24.0).clamp(0.0, 1.0)
}

/// A line that fades out to either side.
pub fn flourish(middle: Vec2, reach: f32, colour: Color, pen: &Pen) {
    pen.gradient(Rect::new(middle.x - reach, middle.y, reach, 1.2), colour.with_alpha(0.0), colour);
    pen.gradient(Rect::new(middle.x, middle.y, reach, 1.2), colour, colour.with_alpha(0.0));
}
