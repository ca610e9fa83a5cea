//! The horde's achievements: winning them, what stays locked until then, and their list.

use crate::game::content::{Achievement, Content, Horde};
use crate::game::scenes::{HordeStatus, Target};
use crate::saves::Records;
use crate::screens::context::Context;
use crate::view::ornaments::draw_diamond;
use crate::view::{FieldPainter, Style, palette::*};
use macroquad::prelude::*;

const ROW_HEIGHT: f32 = 44.0;

fn not_won<'a>(horde: &'a Horde, records: &Records) -> impl Iterator<Item = &'a Achievement> {
    horde.achievements.iter().filter(|achievement| !records.has_achieved(&achievement.name))
}

/// Call before a run. The seed of the day, an edited horde and the autopilot have every weapon.
pub fn lock_weapons(is_human: bool, Context { assets, saves, is_daily_horde, .. }: &mut Context) {
    let (horde, mut locked) = (assets.content().horde(), Vec::new());
    if is_human && !*is_daily_horde && !assets.is_edited(&Target::Horde) {
        locked.extend(not_won(horde, &saves.records).filter_map(|it| Some(horde.weapons[it.weapon?].pattern.clone())));
    }
    assets.lock_weapons(locked);
}

pub fn is_ship_locked(ship: &str, horde: &Horde, records: &Records) -> bool {
    not_won(horde, records).any(|achievement| achievement.ship.as_deref() == Some(ship))
}

/// As in "3 of 9".
pub fn count_won(horde: &Horde, records: &Records) -> String {
    format!("{} of {}", horde.achievements.len() - not_won(horde, records).count(), horde.achievements.len())
}

/// The names of what it unlocks.
fn rewards(achievement: &Achievement, content: &Content) -> String {
    let weapon = achievement.weapon.map(|index| &*content.pattern(&content.horde().weapons[index].pattern).name);
    let ship = achievement.ship.as_ref().and_then(|name| content.ships.get(name)).map(|ship| &*ship.name);
    Vec::from_iter(weapon.into_iter().chain(ship)).join(" and ")
}

/// Saves and announces one that the run has just won.
pub fn award(status: &HordeStatus, content: &Content, context: &mut Context) {
    let is_reached = |achievement: &&Achievement| status.achieved(achievement.goal) >= achievement.count.into();
    let Some(won) = not_won(status.horde, &context.saves.records).find(is_reached) else { return };
    context.saves.records.update(|records| records.achieve(&won.name));
    context.notify(match rewards(won, content) {
        rewards if rewards.is_empty() => format!("achieved: {}", won.name),
        rewards => format!("achieved: {}, which unlocks {rewards} from the next run on", won.name),
    });
}

pub fn draw(area: Rect, Context { pen, assets, saves, .. }: &Context, painter: &mut FieldPainter) {
    let (content, horde) = (assets.content(), assets.content().horde());
    pen.text("Achievements", area.point() + vec2(0.0, 16.0), Style::heading(17.0, AMBER));
    pen.text(&count_won(horde, &saves.records), vec2(area.right(), area.y + 16.0), Style::text(12.0, FAINT).right());
    pen.separator(area.point() + vec2(0.0, 22.0), area.w, BRASS);
    let columns = if area.w > area.h { 2 } else { 1 };
    let rows = horde.achievements.len().div_ceil(columns);
    let size = vec2((area.w + 20.0) / columns as f32, ROW_HEIGHT.min((area.h - 28.0) / rows as f32));
    for (index, achievement) in horde.achievements.iter().enumerate() {
        let corner = area.point() + vec2(0.0, 28.0) + size * vec2((index / rows) as f32, (index % rows) as f32);
        let (icon, is_won) = (corner + vec2(14.0, size.y * 0.45), saves.records.has_achieved(&achievement.name));
        match (achievement.weapon, achievement.ship.as_ref().and_then(|name| content.ships.get(name))) {
            (Some(index), _) => painter.draw_sign(horde.weapons[index].icon, false, icon, 13.0, 0.0, pen),
            (_, Some(ship)) => painter.draw_ship_icon(ship, icon, 9.0, 1.0, 0.0, pen),
            _ => draw_diamond(icon, 7.0, AMBER, pen),
        }
        if !is_won {
            pen.disc(icon, 16.0, PANEL.with_alpha(0.62));
        }
        let (name, right) = (corner + vec2(36.0, size.y * 0.38), corner.x + size.x - 20.0);
        let (colour, reward) = if is_won { (TEXT, MINT) } else { (FAINT, FAINT) };
        let taken = pen.text(&rewards(achievement, content), vec2(right, name.y), Style::text(12.0, reward).right());
        pen.text_fitted(&achievement.name, name, Style::heading(14.0, colour), right - name.x - taken - 6.0, 10.0);
        pen.text_within(&achievement.task(), name + vec2(0.0, size.y * 0.36), Style::text(12.0, FAINT), right - name.x);
    }
}
