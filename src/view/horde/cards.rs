//! A card: what it offers, what that changes, and what it leads to.

use super::{build::evolution_hint, gauges::draw_pips};
use crate::game::content::{Content, Icon};
use crate::game::scenes::{HordeStatus, Offer};
use crate::view::ornaments::{draw_frame, grown};
use crate::view::{FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

pub struct Card<'a> {
    name: &'a str,
    icon: Icon,
    is_evolution: bool,
    /// The level that it gives, and the last.
    levels: (u32, u32),
    /// `None` if it is new.
    before: Option<String>,
    after: String,
    /// With whether the other half is held already.
    leads_to: Option<(String, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CardState {
    /// It takes no input yet.
    Dim,
    Usual,
    Selected,
}

impl<'a> Card<'a> {
    pub fn new(offer: Offer, status: &HordeStatus<'a>, content: &'a Content) -> Card<'a> {
        match offer {
            Offer::Weapon(index) | Offer::Evolution(index) => {
                Card::of_weapon(index, offer == Offer::Evolution(index), status, content)
            }
            Offer::Upgrade(index) => Card::of_upgrade(index, status, content),
        }
    }

    fn of_weapon(index: usize, is_evolution: bool, status: &HordeStatus<'a>, content: &'a Content) -> Card<'a> {
        let (weapon, build) = (&status.horde.weapons[index], &status.progression.build);
        let (level, last) = (build.weapon(index).map_or(0, |held| held.level), weapon.levels.len() as u32);
        let (name, icon) = (&content.pattern(&weapon.pattern).name, weapon.icon);
        let before = level.checked_sub(1).map(|level| weapon.levels[level as usize].clone());
        if let Some(evolution) = weapon.evolution.as_ref().filter(|_| is_evolution) {
            let leads_to = Some((format!("Evolved from {name} and {}", evolution.upgrade), true));
            let (name, after) = (&content.pattern(&evolution.pattern).name, evolution.about.clone());
            return Card { name, icon, is_evolution, levels: (last, last), before, after, leads_to };
        }
        let (after, leads_to) = (weapon.levels[level as usize].clone(), evolution_hint(weapon, status, content));
        Card { name, icon, is_evolution, levels: (level + 1, last), before, after, leads_to }
    }

    fn of_upgrade(index: usize, status: &HordeStatus<'a>, content: &'a Content) -> Card<'a> {
        let (upgrade, build) = (&status.horde.upgrades[index], &status.progression.build);
        let times = build.times_taken(&upgrade.name);
        let partners = status.horde.weapons.iter().enumerate().filter_map(|(index, weapon)| {
            let evolution = weapon.evolution.as_ref().filter(|evolution| evolution.upgrade == upgrade.name)?;
            let [from, to] = [&weapon.pattern, &evolution.pattern].map(|path| &content.pattern(path).name);
            Some((format!("Evolves {from} into {to}"), build.weapon(index).is_some()))
        });
        Card {
            name: &upgrade.name,
            icon: upgrade.icon,
            is_evolution: false,
            levels: (times + 1, upgrade.most),
            before: (times > 0).then(|| format!("{}: {}", upgrade.about, upgrade.total(times))),
            after: format!("{}: {}", upgrade.about, upgrade.total(times + 1)),
            leads_to: partners.min_by_key(|&(_, is_held)| !is_held),
        }
    }

    pub fn draw(&self, area: Rect, state: CardState, seconds: f32, pen: &Pen, painter: &mut FieldPainter) {
        let (colour, border) = match state {
            CardState::Dim => (FAINT, BORDER),
            CardState::Usual => (TEXT, BORDER),
            CardState::Selected => (AMBER, AMBER),
        };
        let glow = if self.is_evolution { AMBER.with_alpha(0.4) } else { tint(self.icon.colour).with_alpha(0.16) };
        pen.fill(area, PANEL);
        pen.gradient(Rect { w: area.w * 0.6, ..area }, glow, glow.with_alpha(0.0));
        if state == CardState::Selected {
            draw_frame(grown(area, -5.0), pen);
        }
        pen.outline(area, border);
        let radius = (area.h * 0.29).min(area.w * 0.07);
        let icon = vec2(area.x + 20.0 + radius, area.center().y);
        painter.draw_sign(self.icon, self.is_evolution, icon, radius, seconds, pen);

        let (left, right) = (icon.x + radius + 12.0, area.right() - 14.0);
        let line = |share: f32| vec2(left, area.y + area.h * share);
        pen.text_fitted(self.name, line(0.3), Style::heading(20.0, colour), right - left - 84.0, 13.0);
        let (level, last) = self.levels;
        let (tag, corner) =
            (Style::heading(14.0, if self.is_evolution { AMBER } else { MINT }), vec2(right, line(0.27).y));
        match &self.before {
            _ if self.is_evolution => _ = pen.text("Evolution", corner, tag.right()),
            None => _ = pen.text("New", corner, tag.right()),
            Some(_) if last > 9 => _ = pen.text(&format!("{level} of {last}"), corner, tag.right()),
            Some(_) => draw_pips(level, last, corner - vec2(last as f32 * 8.0 - 4.0, 5.0), pen),
        }
        let small = |text: &str, share, colour| {
            pen.text_fitted(text, line(share), Style::text((area.h * 0.155).min(13.5), colour), right - left, 10.0)
        };
        if let Some(before) = &self.before {
            small(&format!("Now:  {before}"), 0.5, FAINT);
            small(&format!("Then:  {}", self.after), 0.68, TEXT);
        } else {
            small(&self.after, 0.58, TEXT);
        }
        if let Some((text, has_partner)) = &self.leads_to {
            small(text, 0.87, if *has_partner { MINT } else { FAINT.with_alpha(0.75) });
        }
    }
}
