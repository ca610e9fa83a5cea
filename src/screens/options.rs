//! The options page, and its sub-page on which keys are bound.

use super::context::Context;
use super::controls::BACK;
use super::key_labels::key_label;
use super::menu::{Entry, Menu, cycled, draw_heading, first_row};
use crate::saves::{Action, MAX_VOLUME, SPEEDS, SaveKind, Settings};
use crate::view::{Style, palette::*};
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
    Quality,
    Keys,
    Bind(Action),
    DefaultKeys,
    Reset(SaveKind),
    Back,
}

#[derive(Clone, Default)]
pub struct OptionsPage {
    selected: usize,
    /// The selected row of the keys page, while that is open.
    selected_key: Option<usize>,
    /// The action that the next key press will be bound to.
    binding: Option<Action>,
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn entries(context: &Context) -> Vec<Entry<Choice>> {
    let (saves, settings) = (&context.saves, &context.saves.settings);
    let mut entries = vec![
        Entry::setting(Choice::Music, "Music", settings.music),
        Entry::setting(Choice::Effects, "Effects", settings.effects),
        Entry::setting(Choice::FullScreen, "Full screen", on_or_off(settings.full_screen)),
        Entry::setting(Choice::Palette, "Palette", if settings.colour_blind { "colour-blind" } else { "usual" }),
        Entry::setting(Choice::Flashes, "Flashes", on_or_off(settings.flashes)),
        Entry::setting(Choice::Shake, "Shake", on_or_off(settings.shake)),
        Entry::setting(Choice::Speed, "Game speed", format!("{}%", settings.speed)),
        Entry::setting(Choice::Quality, "Quality", context.quality().name()),
        Entry::action(Choice::Keys, "Keys"),
    ];
    let reset = |kind: SaveKind| Entry::action(Choice::Reset(kind), &format!("Reset unreadable {}", kind.name()));
    entries.extend(saves.unreadable().into_iter().map(reset));
    entries.push(Entry::action(Choice::Back, "Back"));
    entries
}

fn key_entries(settings: &Settings) -> Vec<Entry<Choice>> {
    let entry = |action: Action| {
        let keys: Vec<String> = settings.keys[action as usize].iter().map(|&key| key_label(key)).collect();
        let name = action.name();
        Entry::action_with_value(Choice::Bind(action), &(name[..1].to_uppercase() + &name[1..]), keys.join(", "))
    };
    let rest = [Entry::action(Choice::DefaultKeys, "Restore the usual keys"), Entry::action(Choice::Back, "Back")];
    Action::ALL.map(entry).into_iter().chain(rest).collect()
}

fn change(settings: &mut Settings, choice: Choice, step: i32) {
    let stepped = |volume: u32| volume.saturating_add_signed(step).min(MAX_VOLUME);
    match choice {
        Choice::Music => settings.music = stepped(settings.music),
        Choice::Effects => settings.effects = stepped(settings.effects),
        Choice::FullScreen => settings.full_screen ^= true,
        Choice::Palette => settings.colour_blind ^= true,
        Choice::Flashes => settings.flashes ^= true,
        Choice::Shake => settings.shake ^= true,
        Choice::Speed => settings.speed = cycled(&SPEEDS, settings.speed, step),
        Choice::DefaultKeys => settings.keys = Settings::default().keys,
        Choice::Quality | Choice::Keys | Choice::Bind(_) | Choice::Reset(_) | Choice::Back => {}
    }
}

impl OptionsPage {
    fn menu(&self, page: Rect, context: &Context) -> Menu<Choice> {
        let entries = if self.selected_key.is_some() { key_entries(&context.saves.settings) } else { entries(context) };
        Menu::new(entries, first_row(page), &context.pen)
    }

    /// Returns whether the page has been closed.
    pub fn update(&mut self, page: Rect, context: &mut Context) -> bool {
        let (menu, Context { controls, saves, .. }) = (self.menu(page, context), &mut *context);
        if let Some(action) = self.binding {
            let key = controls.bindable();
            key.into_iter().for_each(|key| saves.settings.update(|settings| settings.bind(action, key)));
            self.binding.take_if(|_| key.is_some() || controls.pressed(BACK) || controls.click.is_some());
            return false;
        }
        match menu.update_page(self.selected_key.as_mut().unwrap_or(&mut self.selected), controls) {
            None => {}
            Some((Choice::Back, _)) => return self.selected_key.take().is_none(),
            Some((Choice::Keys, _)) => self.selected_key = Some(0),
            Some((Choice::Bind(action), _)) => self.binding = Some(action),
            Some((Choice::Reset(kind), _)) => match saves.reset(kind) {
                Ok(message) => {
                    context.warnings.clear();
                    context.notify(message);
                }
                Err(failure) => context.warn(failure),
            },
            Some((Choice::Quality, step)) => context.choose_quality(step),
            Some((choice, step)) => saves.settings.update(|settings| change(settings, choice, step)),
        }
        false
    }

    pub fn draw(&self, page: Rect, context: &Context) {
        let (pen, first, note) = (&context.pen, first_row(page), Style::text(14.0, FAINT));
        draw_heading(if self.selected_key.is_some() { "Keys" } else { "Options" }, page, pen);
        if let Some(action) = self.binding {
            let prompt = format!("Press a key for {}", action.name());
            pen.text(&prompt, first.point() + vec2(12.0, 60.0), Style::text(24.0, AMBER));
            pen.text("Esc or a click leaves it as it is", first.point() + vec2(12.0, 88.0), note);
            return;
        }
        let menu = self.menu(page, context);
        menu.draw(self.selected_key.unwrap_or(self.selected), pen);
        if self.selected_key.is_none() && context.saves.settings.speed < 100 {
            let below = vec2(first.x + 12.0, (menu.bottom() + 22.0).min(pen.size.y - 2.0));
            pen.text("A slower game is marked in the scores.", below, note);
        }
    }
}
