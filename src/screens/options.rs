//! The options, and the page on which keys are bound.

use super::{
    Shell,
    controls::{BACK, key_label},
    menu::{Entry, Menu, heading},
};
use crate::{
    saves::{Action, LOUDEST, SPEEDS, Settings},
    view::{palette::*, pen::Style},
};
use macroquad::prelude::*;

#[derive(Clone, Copy)]
enum Choice {
    Music,
    Effects,
    FullScreen,
    Palette,
    Flashes,
    Shake,
    Speed,
    Keys,
    Bind(Action),
    UsualKeys,
    Back,
}

#[derive(Default)]
pub struct Options {
    menu: Menu,
    /// While the keys' page is open.
    keys: Option<Menu>,
    /// The action whose key is awaited.
    binding: Option<Action>,
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn entries(settings: &Settings) -> Vec<Entry<Choice>> {
    vec![
        Entry::setting(Choice::Music, "Music", settings.music),
        Entry::setting(Choice::Effects, "Effects", settings.effects),
        Entry::setting(Choice::FullScreen, "Full screen", on_or_off(settings.full_screen)),
        Entry::setting(Choice::Palette, "Palette", if settings.colour_blind { "colour-blind" } else { "usual" }),
        Entry::setting(Choice::Flashes, "Flashes", on_or_off(settings.flashes)),
        Entry::setting(Choice::Shake, "Shake", on_or_off(settings.shake)),
        Entry::setting(Choice::Speed, "Game speed", format!("{}%", settings.speed)),
        Entry::action(Choice::Keys, "Keys"),
        Entry::action(Choice::Back, "Back"),
    ]
}

fn key_entries(settings: &Settings) -> Vec<Entry<Choice>> {
    let entry = |action: Action| {
        let keys: Vec<&str> = settings.keys[action as usize].iter().map(|&key| key_label(key)).collect();
        let name = action.name();
        Entry::action(
            Choice::Bind(action),
            &format!("{}{}:  {}", name[..1].to_uppercase(), &name[1..], keys.join(",  ")),
        )
    };
    let rest = [Entry::action(Choice::UsualKeys, "Restore the usual keys"), Entry::action(Choice::Back, "Back")];
    Action::ALL.map(entry).into_iter().chain(rest).collect()
}

fn change(settings: &mut Settings, choice: Choice, step: i32) {
    let turned = |volume: u32| volume.saturating_add_signed(step).min(LOUDEST);
    match choice {
        Choice::Music => settings.music = turned(settings.music),
        Choice::Effects => settings.effects = turned(settings.effects),
        Choice::FullScreen => settings.full_screen ^= true,
        Choice::Palette => settings.colour_blind ^= true,
        Choice::Flashes => settings.flashes ^= true,
        Choice::Shake => settings.shake ^= true,
        Choice::Speed => settings.speed = super::menu::cycled(&SPEEDS, settings.speed, step),
        Choice::UsualKeys => settings.keys = Settings::default().keys,
        Choice::Keys | Choice::Bind(_) | Choice::Back => {}
    }
}

impl Options {
    /// Gives whether it has been closed.
    pub fn show(&mut self, page: Rect, shell: &mut Shell) -> bool {
        let Shell { pen, controls, saves, .. } = shell;
        let first = heading(if self.keys.is_some() { "Keys" } else { "Options" }, page, pen);
        if let Some(action) = self.binding {
            pen.text(
                &format!("Press a key for {}", action.name()),
                first.point() + vec2(12.0, 60.0),
                Style::display(24.0, AMBER),
            );
            pen.text(
                "Esc or a click leaves it as it is",
                first.point() + vec2(12.0, 88.0),
                Style::figures(11.0, FAINT),
            );
            let key = controls.bindable();
            key.into_iter().for_each(|key| saves.settings.update(|settings| settings.bind(action, key)));
            self.binding.take_if(|_| key.is_some() || controls.pressed(BACK) || controls.click.is_some());
            return false;
        }
        let chosen = match &mut self.keys {
            Some(menu) => menu.show(&key_entries(&saves.settings), first, controls, pen),
            None => self.menu.show(&entries(&saves.settings), first, controls, pen),
        };
        if self.keys.is_none() && saves.settings.speed < 100 {
            let below = vec2(first.x + 12.0, (first.y + first.h * 9.0 + 22.0).min(pen.size.y - 2.0));
            pen.text("A slower game is marked in the scores.", below, Style::figures(11.0, FAINT));
        }
        match chosen.or(controls.pressed(BACK).then_some((Choice::Back, 1))) {
            None => {}
            Some((Choice::Back, _)) => return self.keys.take().is_none(),
            Some((Choice::Keys, _)) => self.keys = Some(Menu::default()),
            Some((Choice::Bind(action), _)) => self.binding = Some(action),
            Some((choice, step)) => saves.settings.update(|settings| change(settings, choice, step)),
        }
        false
    }
}
