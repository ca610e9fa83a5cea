//! Horde mode's HUD: it lies over the edges of a field that fills the window.

use super::build::weapon_name;
use super::gauges::{draw_bar, draw_pips};
use crate::engine::{Kind, pattern::look::Colour};
use crate::game::{Game, Outcome, scenes::HordeStatus};
use crate::problem::grouped;
use crate::view::ornaments::{draw_diamond, draw_divider};
use crate::view::{Camera, FieldPainter, Pen, Style, format_countdown, format_time, palette::*};
use macroquad::prelude::*;

pub const TOP_BAR_HEIGHT: f32 = 44.0;
pub const SLOT_HEIGHT: f32 = 44.0;
const SLOT_WIDTH: f32 = 112.0;
const UPGRADE_SIDE: f32 = 26.0;
const HINT_TICKS: u32 = 480;
const BANNER_TICKS: u32 = 170;
/// The next event is shown brightly from this long before.
const SOON_TICKS: u32 = 300;
/// With this many enemies alive, the ring round the ship is at its brightest.
const THICK_CROWD: f32 = 3000.0;

/// Those that are held, and those that are still empty.
pub fn slot_count(HordeStatus { horde, progression, .. }: &HordeStatus) -> usize {
    let given = horde.weapons.iter().filter(|weapon| weapon.is_given()).count();
    horde.slots.map_or(0, |slots| given + slots.weapons).min(horde.weapons.len()).max(progression.build.weapons.len())
}

pub fn weapon_slot(slot: usize, status: &HordeStatus, window: Rect, pen: &Pen) -> Rect {
    let count = slot_count(status) as f32;
    let (width, height) = (((window.w - 16.0) / count).min(SLOT_WIDTH), pen.target_size(SLOT_HEIGHT));
    let left = window.center().x - width * count / 2.0;
    Rect::new(left + slot as f32 * width + 2.0, window.bottom() - 8.0 - height, width - 4.0, height)
}

pub struct HordeHud<'a> {
    pub game: &'a Game,
    pub status: HordeStatus<'a>,
    pub camera: &'a Camera,
    pub pen: &'a Pen,
}

impl HordeHud<'_> {
    pub fn draw_top_bar(&self) {
        let (&HordeHud { game, status, pen, .. }, window) = (self, self.camera.area);
        let (middle, tick) = (window.center().x, game.arena().tick);
        pen.fill(Rect { h: TOP_BAR_HEIGHT, ..window }, BACKDROP.with_alpha(0.8));
        pen.separator(window.point() + vec2(0.0, TOP_BAR_HEIGHT), window.w, BRASS);
        draw_diamond(vec2(middle, window.y + TOP_BAR_HEIGHT), 4.0, BRASS, pen);
        draw_bar(Rect { h: 4.0, ..window }, status.level_progress(), tint(Colour::Green), pen);
        let level = format!("Level {}", status.progression.level);
        pen.text(&level, window.point() + vec2(12.0, 32.0), Style::heading(20.0, TEXT));

        let alive = grouped(game.arena().entities.count(Kind::Enemy) as u64);
        let (main, beside) = match status.is_endless() {
            true => (alive, format_time(tick)),
            false => (format_countdown(status.horde.ticks.saturating_sub(tick)), format!("{alive} alive")),
        };
        let width = pen.text(&main, vec2(middle, window.y + 33.0), Style::heading(24.0, AMBER).centred());
        if status.is_endless() {
            pen.text("alive", vec2(middle + width / 2.0 + 5.0, window.y + 33.0), Style::text(13.0, AMBER));
        }
        for (row, text) in [format!("{} defeated", grouped(game.run().tally.kills)), beside].iter().enumerate() {
            let at = window.point() + vec2(window.w - 12.0, 21.0 + row as f32 * 15.0);
            pen.text(text, at, Style::text(13.0, FAINT).right());
        }
    }

    /// The next event, a boss's health, and the name of an event that has just begun.
    pub fn draw_events(&self) {
        let (&HordeHud { status, pen, .. }, window) = (self, self.camera.area);
        let (middle, top) = (window.center().x, window.y + TOP_BAR_HEIGHT);
        if let Some(next) = status.next_event() {
            let colour = if next.is_boss { ROSE } else { AMBER };
            let style = Style::text(14.0, if next.ticks_left < SOON_TICKS { colour } else { TEXT });
            let text = format!("{}   {}", format_countdown(next.ticks_left), next.name);
            let plate = Rect::new(window.x, top + 1.0, 260f32.min(window.w * 0.62), 30.0);
            pen.gradient(plate, BACKDROP.with_alpha(0.9), BACKDROP.with_alpha(0.0));
            pen.text_within(&text, vec2(window.x + 12.0, top + 21.0), style.outlined(), plate.w - 16.0);
        }
        if let Some((name, share)) = status.boss() {
            let top = top + if window.w < 820.0 { 40.0 } else { 10.0 };
            draw_bar(Rect::new(middle - 150.0, top, 300.0, 5.0), share, ROSE, pen);
            pen.text_within(name, vec2(middle, top + 24.0), Style::text(16.0, TEXT).centred().outlined(), 300.0);
        }
        if let Some((name, age)) = status.last_event().filter(|&(_, age)| age < BANNER_TICKS) {
            let (opacity, at) = ((age.min(BANNER_TICKS - age) as f32 / 20.0).min(1.0), vec2(middle, top + 92.0));
            let style = Style::heading(22.0, AMBER).centred().outlined().faded(opacity);
            pen.text_fitted(name, at, style, window.w - 24.0, 14.0);
            draw_divider(at + vec2(0.0, 12.0), 110.0, AMBER.with_alpha(opacity), pen);
        }
    }

    /// Its health, and a ring that keeps it in sight in a crowd.
    pub fn draw_round_ship(&self) {
        let (&HordeHud { game, camera, pen, .. }, run) = (self, self.game.run());
        let Some(stats) = run.ship.horde_stats.filter(|_| run.outcome == Outcome::Running) else { return };
        let (at, radius) = (camera.area.center(), (26.0 * camera.zoom).max(12.0));
        let opacity = (game.arena().entities.count(Kind::Enemy) as f32 / THICK_CROWD).min(1.0);
        for (grown_by, colour) in [(-1.2, BACKDROP), (1.2, BACKDROP), (0.0, TEXT)] {
            pen.ring(at, radius + grown_by, colour.with_alpha(opacity * 0.8));
        }
        let (health, bar) = (stats.health / stats.max_health, Rect::new(at.x - 18.0, at.y + radius + 5.0, 36.0, 3.0));
        draw_bar(bar, health, if health < 0.35 { ROSE } else { MINT }, pen);
    }

    /// `pace` is the share of its speed at which this machine is running the game.
    pub fn draw_notes(&self, hint: &str, pace: f64) {
        let (pen, window, tick) = (self.pen, self.camera.area, self.game.arena().tick);
        let (style, middle) = (Style::text(16.0, TEXT).centred().outlined(), window.center().x);
        if tick < HINT_TICKS {
            let at = vec2(middle, window.bottom() - if pen.is_short() { 80.0 } else { 150.0 });
            pen.text_fitted(hint, at, style.faded((HINT_TICKS - tick) as f32 / 40.0), window.w - 16.0, 10.0);
        } else if pace < 0.9 {
            let text = format!("This machine is running the game at {:.0}% of its speed", pace * 100.0);
            let at = vec2(middle, weapon_slot(0, &self.status, window, pen).y - 10.0);
            pen.text_fitted(&text, at, Style::text(13.0, TEXT).centred().outlined(), window.w - 16.0, 10.0);
        }
    }

    /// `has_digit` says whether the digit key of the weapon in that slot chooses it.
    pub fn draw_weapons(&self, has_digit: impl Fn(usize) -> bool, painter: &mut FieldPainter) {
        let (&HordeHud { game, status, pen, .. }, build) = (self, &self.status.progression.build);
        for slot in 0..slot_count(&status) {
            let area = weapon_slot(slot, &status, self.camera.area, pen);
            let (colour, border) = if slot == build.aimed { (AMBER, AMBER) } else { (FAINT, BORDER) };
            pen.fill(area, BACKDROP.with_alpha(if slot < build.weapons.len() { 0.88 } else { 0.5 }));
            pen.outline(area, border);
            let Some(held) = build.weapons.get(slot) else { continue };
            let (weapon, name) = (&status.horde.weapons[held.index], weapon_name(held, &game.run().content));
            if has_digit(slot) {
                pen.text(&(slot + 1).to_string(), area.point() + vec2(3.0, 10.0), Style::mono(8.5, colour));
            }
            if weapon.is_given() {
                pen.text_within(name, area.center() + vec2(0.0, 6.0), Style::text(14.0, colour).centred(), area.w);
                continue;
            }
            let (left, middle, has_name) = (area.x + 42.0, area.center().y, area.w > 90.0);
            let (icon, pips) = match has_name {
                true => (vec2(area.x + 24.0, middle), vec2(left + 3.0, middle + 10.0)),
                false => (area.center() - vec2(0.0, 4.0), vec2(area.center().x - 16.0, area.bottom() - 5.0)),
            };
            painter.draw_sign(weapon.icon, held.is_evolved, icon, 14.0, game.arena().tick as f32 / 60.0, pen);
            draw_pips(held.level, weapon.levels.len() as u32, pips, pen);
            if has_name {
                pen.text_fitted(name, vec2(left, middle - 1.0), Style::text(13.0, colour), area.w - 45.0, 9.0);
            }
        }
    }

    pub fn draw_upgrades(&self, painter: &mut FieldPainter) {
        let (&HordeHud { status, pen, .. }, window) = (self, self.camera.area);
        let held = Vec::from_iter(status.progression.build.upgrades(status.horde));
        let count = status.horde.slots.map_or(0, |slots| slots.upgrades).max(held.len());
        let step = (UPGRADE_SIDE + 4.0).min(window.w * 0.36 / count as f32);
        for slot in 0..count {
            let left = window.right() - 6.0 - (count - slot) as f32 * step;
            let area = Rect::new(left, window.y + TOP_BAR_HEIGHT + 6.0, step - 4.0, step - 4.0);
            pen.fill(area, BACKDROP.with_alpha(if slot < held.len() { 0.88 } else { 0.5 }));
            pen.outline(area, BORDER);
            if let Some(&(upgrade, times)) = held.get(slot) {
                painter.draw_sign(upgrade.icon, false, area.center(), area.w * 0.42, 0.0, pen);
                let share = times as f32 / upgrade.most as f32;
                draw_bar(Rect { y: area.bottom() + 2.0, h: 2.0, ..area }, share, MINT, pen);
            }
        }
    }
}

pub fn draw_crosshair(at: Vec2, pen: &Pen) {
    let at = at * pen.scale;
    for (colour, thickness) in [(BACKDROP, 4.0), (TEXT, 1.5)] {
        draw_poly_lines(at.x, at.y, 24, (8.0 - thickness / 2.0) * pen.scale, 0.0, thickness * pen.scale, colour);
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let (from, to) = (at + way * 5.0 * pen.scale, at + way * 13.0 * pen.scale);
            draw_line(from.x, from.y, to.x, to.y, thickness * pen.scale, colour);
        }
    }
}
