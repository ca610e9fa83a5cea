//! The whole build on one page: each weapon with the damage that it has done, and each upgrade.

use super::gauges::draw_bar;
use crate::game::content::{Content, Weapon};
use crate::game::scenes::{HeldWeapon, HordeStatus};
use crate::problem::grouped;
use crate::view::{FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

const HEADING_HEIGHT: f32 = 28.0;
const WEAPON_HEIGHT: f32 = 52.0;
const UPGRADE_HEIGHT: f32 = 34.0;

pub(super) fn weapon_name<'a>(held: &HeldWeapon, content: &'a Content) -> &'a str {
    &content.pattern(held.pattern(content.horde())).name
}

/// What the weapon can become, and whether the upgrade for that is held.
pub(super) fn evolution_hint(weapon: &Weapon, status: &HordeStatus, content: &Content) -> Option<(String, bool)> {
    let evolution = weapon.evolution.as_ref()?;
    let (name, last) = (&content.pattern(&evolution.pattern).name, weapon.levels.len());
    let has_upgrade = status.progression.build.times_taken(&evolution.upgrade) > 0;
    Some((format!("Level {last} and {} make {name}", evolution.upgrade), has_upgrade))
}

/// Gives the area of each of `count` rows below it, which are squeezed if they must be.
fn draw_heading(title: &str, note: &str, area: Rect, count: usize, height: f32, pen: &Pen) -> Vec<Rect> {
    pen.text(title, area.point() + vec2(0.0, 16.0), Style::heading(17.0, AMBER));
    pen.text(note, vec2(area.right(), area.y + 16.0), Style::text(12.0, FAINT).right());
    pen.separator(area.point() + vec2(0.0, 22.0), area.w, BRASS);
    let h = height.min((area.h - HEADING_HEIGHT) / count as f32);
    (0..count).map(|row| Rect { y: area.y + HEADING_HEIGHT + row as f32 * h, h, ..area }).collect()
}

fn draw_weapons(status: &HordeStatus, content: &Content, area: Rect, pen: &Pen, painter: &mut FieldPainter) {
    let (horde, build) = (status.horde, &status.progression.build);
    let most = build.weapons.iter().map(|held| held.damage).max().unwrap_or(0).max(1);
    let rows = draw_heading("Weapons", "damage done", area, build.weapons.len(), WEAPON_HEIGHT, pen);
    for (held, row) in build.weapons.iter().zip(rows) {
        let (weapon, radius) = (&horde.weapons[held.index], (row.h * 0.34).min(16.0));
        let (left, name) = (row.x + 38.0, weapon_name(held, content));
        painter.draw_sign(weapon.icon, held.is_evolved, vec2(row.x + 16.0, row.center().y - 2.0), radius, 0.0, pen);
        let damage = pen.text(&grouped(held.damage), vec2(row.right(), row.y + 14.0), Style::text(13.0, TEXT).right());
        let title =
            if held.is_evolved || weapon.is_given() { name.to_owned() } else { format!("{name}  {}", held.level) };
        pen.text_fitted(&title, vec2(left, row.y + 14.0), Style::heading(15.0, TEXT), row.w - 44.0 - damage, 10.0);
        let bar = Rect::new(left, row.y + 20.0, row.right() - left, 3.0);
        draw_bar(bar, held.damage as f32 / most as f32, tint(weapon.icon.colour), pen);
        let note = match &weapon.evolution {
            Some(evolution) if held.is_evolved => Some((evolution.about.clone(), false)),
            _ if build.can_evolve(held, horde) => Some(("The next chest evolves it".to_owned(), true)),
            _ => evolution_hint(weapon, status, content),
        };
        if let Some((note, is_near)) = note.filter(|_| row.h > 40.0) {
            let style = Style::text(12.0, if is_near { MINT } else { FAINT });
            pen.text_fitted(&note, vec2(left, row.y + 38.0), style, bar.w, 9.0);
        }
    }
}

fn draw_upgrades(status: &HordeStatus, area: Rect, pen: &Pen, painter: &mut FieldPainter) {
    let held = Vec::from_iter(status.progression.build.upgrades(status.horde));
    let note = status.horde.slots.map(|slots| format!("{} of {}", held.len(), slots.upgrades)).unwrap_or_default();
    for (&(upgrade, times), row) in
        held.iter().zip(draw_heading("Upgrades", &note, area, held.len(), UPGRADE_HEIGHT, pen))
    {
        let (left, size) = (row.x + 38.0, (row.h * 0.8).min(14.0));
        painter.draw_sign(upgrade.icon, false, vec2(row.x + 16.0, row.center().y - 1.0), row.h * 0.36, 0.0, pen);
        let title = format!("{}  {times}", upgrade.name);
        pen.text_within(&title, vec2(left, row.y + size), Style::heading(size, TEXT), row.w - 90.0);
        pen.text(&upgrade.total(times), vec2(row.right(), row.y + size), Style::text(size - 1.0, MINT).right());
        if row.h > 28.0 {
            pen.text_within(&upgrade.about, vec2(left, row.y + 27.0), Style::text(11.5, FAINT), row.w - 38.0);
        }
    }
}

/// The upgrades go beside the weapons in an `area` that is wider than it is tall, and otherwise below.
pub fn draw(status: &HordeStatus, content: &Content, area: Rect, pen: &Pen, painter: &mut FieldPainter) {
    let (weapons, upgrades) = if area.w > area.h {
        let column = Rect { w: area.w / 2.0 - 12.0, ..area };
        (column, column.offset(vec2(column.w + 24.0, 0.0)))
    } else {
        let wanted = HEADING_HEIGHT + status.progression.build.weapons.len() as f32 * WEAPON_HEIGHT;
        let h = wanted.min(area.h * 0.65);
        (Rect { h, ..area }, Rect { y: area.y + h, h: area.h - h, ..area })
    };
    draw_weapons(status, content, weapons, pen, painter);
    draw_upgrades(status, upgrades, pen, painter);
}
