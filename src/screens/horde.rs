//! What playing the horde adds to playing: aiming, switching weapons and choosing upgrades.

use super::{
    Shell,
    controls::{CONFIRM, DIGITS, DOWN, Device, UP},
    session::{Pilot, Session},
};
use crate::{
    saves::Action,
    sim::content::Upgrade,
    view::{camera::Camera, horde_hud, hud::flourish, palette::*, pen::Style},
};
use macroquad::prelude::*;

/// Offers ignore the first moments, so that a click or key meant for the fight does not take one.
const DEAF_SECONDS: f64 = 0.35;
/// How far from the ship a stick puts the crosshair.
const STICK_REACH: f32 = 110.0;

#[derive(Default)]
pub struct HordeControls {
    selected: usize,
    /// How long the present offers have been shown.
    shown_seconds: f64,
}

impl HordeControls {
    /// `is_live` is whether no menu lies over it.
    pub fn draw(&mut self, session: &mut Session, camera: &Camera, is_live: bool, shell: &mut Shell) {
        let Some(status) = session.world.status().horde else { return };
        let hint = match shell.controls.device {
            Device::Touch => "hold and lean a thumb to fly; the ship aims".to_owned(),
            Device::Pad => "left stick flies   right stick aims   LB RB weapon".to_owned(),
            Device::Keys => {
                format!("{} fly   mouse aims   1-6 weapon   F auto-fire", shell.controls.label(Action::Left))
            }
        };
        let slots = horde_hud::draw(session.world.arena(), &status, &hint, camera, &shell.pen);
        if !is_live || !matches!(session.pilot, Pilot::Player) {
            return;
        }
        if !status.offers.is_empty() {
            self.shown_seconds += shell.elapsed;
            let choice = self.show_offers(status.level, &status.offers, shell);
            // It is kept until a tick takes it, which may be several frames away.
            session.orders.choice = session.orders.choice.or(choice.filter(|_| self.shown_seconds > DEAF_SECONDS));
            return;
        }
        *self = HordeControls::default();

        let (controls, orders) = (&mut shell.controls, &mut session.orders);
        let steps = controls.wheel + i32::from(controls.pressed_spare(KeyCode::E))
            - i32::from(controls.pressed_spare(KeyCode::Q));
        let stepped = (steps != 0).then(|| {
            (orders.weapon.map_or(status.weapon as i32, i32::from) + steps).rem_euclid(slots.len() as i32) as usize
        });
        let picked = (0..slots.len())
            .find(|&index| controls.pressed_spare(DIGITS[index]) || controls.take_click(slots[index]).is_some());
        orders.weapon = picked.or(stepped).map(|index| index as u8).or(orders.weapon);
        orders.fire ^= controls.pressed_spare(KeyCode::F);
        // Until the mouse has moved, under a finger, and with the right stick at rest, the ship aims for itself.
        orders.aim = match controls.device {
            Device::Keys => controls.pointer.map(|pointer| pointer - camera.area.center()),
            Device::Pad => controls.pad.aim().map(|aim| aim * STICK_REACH),
            Device::Touch => None,
        };
        if let Some(aim) = orders.aim {
            horde_hud::draw_crosshair(camera.area.center() + aim, &shell.pen);
        }
    }

    fn show_offers(&mut self, level: u32, offers: &[(&Upgrade, u32)], shell: &mut Shell) -> Option<u8> {
        let (pen, controls, middle) = (&shell.pen, &mut shell.controls, shell.pen.size / 2.0);
        pen.fill(pen.window(), BACKDROP.with_alpha(0.72));
        pen.text(&format!("Level {level}"), middle - vec2(0.0, 140.0), Style::display(40.0, AMBER).centred());
        flourish(middle - vec2(0.0, 124.0), 150.0, AMBER, pen);
        self.selected = (self.selected as i32 + controls.steps(UP, DOWN)).rem_euclid(offers.len() as i32) as usize;
        let mut chosen = controls.pressed(CONFIRM).then_some(self.selected);
        for (index, (upgrade, taken)) in offers.iter().enumerate() {
            let card = Rect::new(middle.x - 180.0, middle.y - 100.0 + index as f32 * 76.0, 360.0, 66.0);
            if controls.hover.is_some_and(|at| card.contains(at)) {
                self.selected = index;
            }
            if controls.take_click(card).is_some() || controls.pressed(&[DIGITS[index]]) {
                chosen = Some(index);
            }
            let colour = if index == self.selected { AMBER } else { TEXT };
            pen.fill(card, PANEL);
            pen.outline(card, if index == self.selected { AMBER } else { RULE });
            pen.text(&(index + 1).to_string(), card.point() + vec2(14.0, 39.0), Style::figures(15.0, FAINT));
            pen.text_within(&upgrade.name, card.point() + vec2(40.0, 29.0), Style::display(22.0, colour), 240.0);
            pen.text_within(&upgrade.about, card.point() + vec2(40.0, 51.0), Style::figures(11.0, FAINT), 310.0);
            pen.text(
                &format!("{} of {}", taken + 1, upgrade.most),
                vec2(card.right() - 12.0, card.y + 25.0),
                Style::figures(11.0, MINT).right(),
            );
        }
        chosen.map(|index| index as u8)
    }
}
