//! The studio's commands, and the keys and buttons that give them.

use super::finger_layout::{FingerLayout, Tab};
use super::playback::Playback;
use super::sliders::STEP_KEYS;
use crate::platform;
use crate::saves::Action;
use crate::screens::button::Button;
use crate::screens::context::Context;
use crate::screens::controls::{BACK, Controls, DIGITS, Device};
use crate::screens::key_labels::key_label;
use crate::screens::menu::cycled;
use crate::view::{
    Style,
    hud::{self, Hint},
    palette::*,
};
use macroquad::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Pause,
    /// By this many ticks.
    Step(i32),
    Rewind,
    Speed,
    LoopStart,
    LoopEnd,
    ClearLoop,
    Difficulty,
    Seed,
    Autopilot,
    HeatMap,
    Solve,
    Boss,
    /// In for 1, out for -1, and round for 0.
    Zoom(i32),
    PictureSize,
    Png,
    Gif,
    SaveSliders,
    Restart,
    PrintState,
    Open(Tab),
    Back,
}

/// The key, its command, and its description in the list beside the field.
const KEYS: [(KeyCode, Command, &str); 24] = [
    (KeyCode::Space, Command::Pause, "pause"),
    (KeyCode::P, Command::Pause, "pause"),
    (KeyCode::Comma, Command::Step(-1), "a tick"),
    (KeyCode::Period, Command::Step(1), "a tick"),
    (KeyCode::Q, Command::Step(-60), "a second"),
    (KeyCode::E, Command::Step(60), "a second"),
    (KeyCode::Home, Command::Rewind, "to the start"),
    (KeyCode::T, Command::Speed, "slow down"),
    (KeyCode::I, Command::LoopStart, "loop in"),
    (KeyCode::O, Command::LoopEnd, "loop out"),
    (KeyCode::L, Command::ClearLoop, "no loop"),
    (KeyCode::N, Command::Difficulty, "difficulty"),
    (KeyCode::M, Command::Seed, "seed"),
    (KeyCode::F, Command::Autopilot, "autopilot"),
    (KeyCode::H, Command::HeatMap, "heat map"),
    (KeyCode::J, Command::Solve, "find a way through"),
    (KeyCode::B, Command::Boss, "boss"),
    (KeyCode::LeftBracket, Command::Zoom(-1), "zoom"),
    (KeyCode::RightBracket, Command::Zoom(1), "zoom"),
    (KeyCode::K, Command::SaveSliders, "keep sliders"),
    (KeyCode::C, Command::Png, "PNG"),
    (KeyCode::G, Command::Gif, "GIF"),
    (KeyCode::V, Command::PictureSize, "their size"),
    (KeyCode::R, Command::Restart, "restart"),
];
const MODIFIERS: [KeyCode; 4] = [KeyCode::LeftControl, KeyCode::RightControl, KeyCode::LeftSuper, KeyCode::RightSuper];

/// Whether `key` is free to be a shortcut. The ship fires by itself here, so firing has no use for the space bar.
fn is_free(key: KeyCode, Context { controls, saves, .. }: &Context) -> bool {
    controls.is_unbound(key) || (key == KeyCode::Space && saves.settings.keys[Action::Fire as usize].contains(&key))
}

/// Drops presses such as Ctrl+C and Ctrl+minus, which are meant for the system or the browser.
pub fn ignore_chords(controls: &mut Controls) {
    // A chord may begin and end within one frame.
    let is_held = |key| is_key_down(key) || is_key_pressed(key) || is_key_released(key);
    for modifier in MODIFIERS.into_iter().filter(|&key| is_held(key)) {
        // One that flies the ship is held in ordinary play, so it blocks only the usual way to copy.
        let flies_ship = !controls.is_unbound(modifier);
        controls.keys.retain(|&(key, _)| flies_ship && key != KeyCode::C);
    }
}

/// This frame's commands, in the order that their keys were pressed.
pub fn from_keys(context: &Context) -> Vec<Command> {
    let command = |&(key, is_repeat): &(KeyCode, bool)| {
        let command = match key {
            KeyCode::Pause => Command::Pause,
            KeyCode::F8 => Command::PrintState,
            _ if BACK.contains(&key) => Command::Back,
            _ => KEYS.iter().find(|known| known.0 == key && is_free(key, context))?.1,
        };
        (!is_repeat || matches!(command, Command::Step(_))).then_some(command)
    };
    context.controls.keys.iter().filter_map(command).collect()
}

/// `text`, and in brackets the keys that work for the commands that pass `is_meant`.
fn with_keys(text: String, is_meant: impl Fn(Command) -> bool, context: &Context) -> String {
    let keys = KEYS.iter().filter(|&&(key, command, _)| is_meant(command) && is_free(key, context));
    let keys =
        Vec::from_iter(keys.map(|&(key, ..)| key_label(key)).chain(is_meant(Command::Back).then(|| "Esc".to_owned())));
    let label = if keys.len() == 1 { "Key" } else { "Keys" };
    if keys.is_empty() { text } else { format!("{text}. {label}: {}", keys.join(" ")) }
}

/// What a command's button says when it is pointed at.
pub fn tip(command: Command, detail: &str, context: &Context) -> String {
    let does = match command {
        Command::Pause => "Pause, or play on",
        Command::Step(..0) => "Go back a tick",
        Command::Step(_) => "Go forward a tick",
        Command::Rewind => "Go to the start",
        Command::Speed => "Slow down, to a half, a quarter or an eighth",
        Command::LoopStart => "Start a loop at this tick",
        Command::LoopEnd => "End a loop at this tick",
        Command::ClearLoop => "Remove the loop",
        Command::Difficulty => "Try the next difficulty",
        Command::Seed => "Try other random numbers",
        Command::Autopilot => "Let the autopilot fly from this tick",
        Command::HeatMap => "Show where bullets pass, and where none does",
        Command::Solve => "Search for a way through, with no shot and no bomb",
        Command::Boss => "Show the attack with its boss, or the pattern alone",
        Command::Zoom(_) => "Zoom in, or use the wheel. Drag the field to move it",
        Command::PictureSize => "Choose the size of pictures",
        Command::Png => "Save the field as a PNG",
        Command::Gif => "Save the loop, or the next four seconds, as a GIF",
        Command::SaveSliders => "Write the sliders' numbers into the file",
        Command::Restart => "Start again, and forget how the ship flew",
        Command::PrintState => "Print the tick and its hash",
        Command::Open(_) => "Show other controls",
        Command::Back => "Drop the selection, or leave the studio",
    };
    let is_meant = |other| other == command || matches!((other, command), (Command::Zoom(_), Command::Zoom(_)));
    with_keys(format!("{does}{detail}"), is_meant, context)
}

pub fn tip_for_timeline(context: &Context) -> String {
    let text = "Drag to any tick. The bars count bullets, and red marks a hit".to_owned();
    with_keys(text, |command| matches!(command, Command::Step(_)), context)
}

/// The description of a row of hints that holds both keys, if they belong together.
fn shared_row(first: &'static str, second: &str) -> Option<&'static str> {
    match (first, second) {
        ("loop in", "loop out") => Some("loop in, out"),
        ("PNG", "GIF") => Some("PNG, GIF"),
        _ => (first == second).then_some(first),
    }
}

/// Lists only the keys that work: one that has been given to the ship is no shortcut.
fn shortcut_hints(is_free: impl Fn(KeyCode) -> bool) -> Vec<Hint> {
    let commands = KEYS.iter().filter(|key| !(platform::IS_PAGE && key.1 == Command::SaveSliders));
    let sliders = DIGITS.map(|key| (key, "a slider")).into_iter().chain(STEP_KEYS.map(|keys| (keys[0], "move it")));
    let keys: Vec<_> =
        commands.map(|&(key, _, does)| (key, does)).chain(sliders).filter(|key| is_free(key.0)).collect();
    let hint = |keys: &[(KeyCode, &'static str)]| {
        let labels: Vec<String> = keys.iter().map(|&(key, _)| key_label(key)).collect();
        let text = match labels.len() {
            9 => "1-9".to_owned(),
            3.. => labels.concat(),
            _ => labels.join(" "),
        };
        (text, shared_row(keys[0].1, keys[keys.len() - 1].1).unwrap_or_default())
    };
    keys.chunk_by(|a, b| shared_row(a.1, b.1).is_some()).map(hint).collect()
}

pub fn draw_key_list(area: Rect, context: &Context) {
    let Context { controls, pen, .. } = context;
    if controls.device == Device::Keys {
        let mut hints = shortcut_hints(|key| is_free(key, context));
        hints.extend([("click", "select a bullet"), ("F1", "profiler")].map(|(key, does)| (key.to_owned(), does)));
        if area.h - hints.len() as f32 * hud::HINT_STEP > 90.0 {
            hud::draw_logo(&context.assets.content().game, area.point() + vec2(area.w, 48.0), area.w.max(160.0), pen);
            pen.text("studio", vec2(area.right(), area.y + 74.0), Style::heading(19.0, FAINT).right());
        }
        let width = area.w.clamp(170.0, 200.0);
        hud::draw_hints(&hints, Rect { x: area.right() - width, w: width, ..area }, pen);
    }
}

/// A button's label, whether it is highlighted, and its command.
pub type ButtonFace<'a> = (&'a str, bool, Command);

pub fn place_buttons(faces: &[ButtonFace], areas: impl IntoIterator<Item = Rect>) -> Vec<Button<Command>> {
    let button = |(&(label, is_highlighted, command), area): (&ButtonFace, Rect)| {
        Button::new(command, label, area, if is_highlighted { AMBER } else { FAINT })
    };
    faces.iter().zip(areas).map(button).collect()
}

/// Spreads buttons across `area`.
pub fn button_row(area: Rect, faces: &[ButtonFace]) -> Vec<Button<Command>> {
    let width = (area.w + 4.0) / faces.len() as f32;
    place_buttons(
        faces,
        (0..faces.len()).map(|index| Rect { x: area.x + index as f32 * width, w: width - 4.0, ..area }),
    )
}

/// The bar, which has the pause button whichever tab is open, and the buttons of the tab that is.
pub fn tab_buttons(
    layout: &FingerLayout,
    open: Tab,
    playback: &[ButtonFace],
    tools: &[ButtonFace],
) -> Vec<Button<Command>> {
    let (mut bar, playback): (Vec<ButtonFace>, Vec<_>) = playback.iter().partition(|face| face.2 == Command::Pause);
    let areas = layout.bar_buttons();
    if areas.len() > Tab::ALL.len() {
        bar.extend(Tab::ALL.map(|tab| (tab.name(), tab == open, Command::Open(tab))));
    } else {
        bar.push(("More", false, Command::Open(cycled(&Tab::ALL, open, 1))));
    }
    let mut buttons = place_buttons(&bar, areas);
    match open {
        Tab::Time => buttons.extend(place_buttons(&playback, layout.playback_buttons(playback.len()))),
        Tab::Tools => buttons.extend(place_buttons(tools, layout.tool_buttons(tools.len()))),
        Tab::Params | Tab::Info => {}
    }
    buttons
}

pub fn speed_label(speed: f64) -> String {
    if speed < 1.0 { format!("1/{}", (1.0 / speed) as u32) } else { "1×".to_owned() }
}

/// Every button is always there, so that none moves under the pointer.
pub fn playback_faces<'a>(playback: &Playback, speed: f64, speed_label: &'a str) -> [ButtonFace<'a>; 8] {
    let is_looping = playback.loop_range.is_some();
    [
        ("Start", false, Command::Rewind),
        ("‹", false, Command::Step(-1)),
        (if playback.is_paused { "Play" } else { "Pause" }, true, Command::Pause),
        ("›", false, Command::Step(1)),
        (speed_label, speed < 1.0, Command::Speed),
        ("In", is_looping, Command::LoopStart),
        ("Out", is_looping, Command::LoopEnd),
        ("Free", false, Command::ClearLoop),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hints_leave_out_keys_that_fly_the_ship() {
        let listed = |taken: &[KeyCode]| {
            shortcut_hints(|key| !taken.contains(&key))
                .iter()
                .map(|(key, does)| format!("[{key}: {does}]"))
                .collect::<String>()
        };
        let usual = listed(&[]);
        assert!(usual.starts_with("[Space P: pause][, .: a tick][Q E: a second]") && usual.contains("[1-9: a slider]"));
        let rebound = listed(&[KeyCode::Space, KeyCode::Q, KeyCode::I, KeyCode::Key2]);
        assert!(rebound.starts_with("[P: pause][, .: a tick][E: a second]"), "{rebound}");
        assert!(rebound.contains("[O: loop out]") && rebound.contains("[13456789: a slider]"), "{rebound}");
    }
}
