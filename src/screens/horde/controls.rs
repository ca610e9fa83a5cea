//! The horde's extra controls, for aiming and switching weapons, and all that it draws over the field.

use super::cards::CardChoice;
use crate::saves::Action;
use crate::screens::context::Context;
use crate::screens::controls::{Controls, DIGITS, Device};
use crate::screens::key_labels::key_label;
use crate::screens::menu::wrapped;
use crate::screens::session::{Pilot, Session};
use crate::view::horde::hud::{self, HordeHud};
use crate::view::{FieldPainter, horde::markers, palette::BACKDROP};
use macroquad::prelude::*;

/// How far from the ship a stick puts the crosshair.
const STICK_AIM_DISTANCE: f32 = 110.0;

#[derive(Default)]
pub struct HordeControls {
    cards: CardChoice,
}

fn hint(weapons: usize, controls: &Controls) -> String {
    match controls.device {
        Device::Touch => "hold and lean a thumb to fly; the ship aims".to_owned(),
        Device::Pad => "left stick flies   right stick aims   LB RB weapon".to_owned(),
        Device::Keys => {
            let has_digits = weapons > 1 && (0..weapons).all(|slot| controls.has_digit(slot));
            let switch = if has_digits { format!("1-{weapons}") } else { "wheel".to_owned() };
            let auto_fire = if controls.is_unbound(KeyCode::F) {
                format!("   {} auto-fire", key_label(KeyCode::F))
            } else {
                String::new()
            };
            format!("{} fly   mouse aims   {switch} weapon{auto_fire}", controls.label(Action::Left))
        }
    }
}

impl HordeControls {
    /// Does nothing outside the horde mode, or while the autopilot plays.
    pub fn update(&mut self, session: &mut Session, Context { controls, pen, elapsed, .. }: &mut Context) {
        let (Some(status), Pilot::Player) = (session.game().status().horde, &session.pilot) else { return };
        let (mut input, window, build) = (session.ui_input, session.camera.area, &status.progression.build);
        if !status.progression.offers.is_empty() {
            self.cards.update(&status, &mut input, controls, *elapsed, pen);
            return session.ui_input = input;
        }
        self.cards = CardChoice::default();

        let [previous, next] = [KeyCode::Q, KeyCode::E].map(|key| i32::from(controls.pressed_unbound(key)));
        let (steps, aimed) = (controls.wheel_flick + next - previous, input.weapon.map_or(build.aimed, usize::from));
        let stepped = (steps != 0).then(|| wrapped(aimed, steps, build.weapons.len()));
        let picked = (0..build.weapons.len()).find(|&slot| {
            DIGITS.get(slot).is_some_and(|&digit| controls.pressed_unbound(digit))
                || controls.take_click(hud::weapon_slot(slot, &status, window, pen)).is_some()
        });
        input.weapon = picked.or(stepped).map(|slot| slot as u8).or(input.weapon);
        input.fire ^= controls.pressed_unbound(KeyCode::F);
        // The ship aims by itself until the mouse has moved, by touch, and while the right stick is at rest.
        input.aim = match controls.device {
            Device::Keys => controls.pointer.map(|pointer| pointer - window.center()),
            Device::Pad => controls.pad.aim().map(|aim| aim * STICK_AIM_DISTANCE),
            Device::Touch => None,
        };
        session.ui_input = input;
    }

    /// `is_running` is false while the game is paused or over.
    pub fn draw(&self, session: &Session, is_running: bool, context: &Context, painter: &mut FieldPainter) {
        let (Context { controls, pen, .. }, game, camera) = (context, session.game(), &session.camera);
        let Some(status) = game.status().horde else { return };
        let is_playing = is_running && matches!(session.pilot, Pilot::Player);
        let (hud, has_cards) = (HordeHud { game, status, camera, pen }, !status.progression.offers.is_empty());
        hud.draw_round_ship();
        if is_running {
            markers::draw(&hud, painter);
        }
        hud.draw_top_bar();
        if has_cards && (is_playing || matches!(session.pilot, Pilot::Replay)) {
            pen.fill(pen.window(), BACKDROP.with_alpha(if pen.is_short() { 0.94 } else { 0.72 }));
            self.cards.draw(&status, &game.run().content, is_playing.then_some(controls), pen, painter);
        } else if is_running {
            hud.draw_events();
            let hint = if let Pilot::Replay = session.pilot {
                String::new()
            } else {
                hint(hud::slot_count(&status), controls)
            };
            hud.draw_notes(&hint, session.pace());
        }
        if is_running {
            hud.draw_weapons(|slot| controls.has_digit(slot), painter);
            hud.draw_upgrades(painter);
        }
        if let Some(aim) = session.ui_input.aim.filter(|_| is_playing && !has_cards) {
            hud::draw_crosshair(camera.area.center() + aim, pen);
        }
    }
}
