//! The bar under a replay: its timeline, with a mark for each stage, attack, hit and bomb, and its buttons.

use super::playhead::Playhead;
use crate::platform;
use crate::replay::{Mark, MarkKind, Replay};
use crate::screens::controls::{BACK, Controls, Device};
use crate::screens::key_labels::key_label;
use crate::view::{Pen, Style, format_time, ornaments::draw_diamond, palette::*};
use macroquad::prelude::*;

const MARGIN: f32 = 10.0;
const TIMELINE_HEIGHT: f32 = 44.0;
const BUTTON_HEIGHT: f32 = 34.0;
const MIN_BUTTON_WIDTH: f32 = 50.0;
/// A mark is named while the pointer is this near to it.
const REACH: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Back,
    Pause,
    /// By this many steps, and pausing if that is only one.
    Skip(i32),
    Mark {
        is_forward: bool,
    },
    Speed(i32),
    ShowKeys,
    ShowCircles,
    TakeOver,
    Save,
    Link,
    /// To this step, or as near as there is one.
    GoTo(u32),
    PrintState,
}

/// A pad's buttons arrive as keys: A as Enter, Y as F, and the bumpers as Q and E.
const KEYS: [(&[KeyCode], Command); 18] = [
    (BACK, Command::Back),
    (&[KeyCode::Space, KeyCode::P, KeyCode::Enter, KeyCode::Pause], Command::Pause),
    (&[KeyCode::Comma], Command::Skip(-1)),
    (&[KeyCode::Period], Command::Skip(1)),
    (&[KeyCode::Left], Command::Skip(-300)),
    (&[KeyCode::Right], Command::Skip(300)),
    (&[KeyCode::Q], Command::Mark { is_forward: false }),
    (&[KeyCode::E], Command::Mark { is_forward: true }),
    (&[KeyCode::Down], Command::Speed(-1)),
    (&[KeyCode::Up], Command::Speed(1)),
    (&[KeyCode::K], Command::ShowKeys),
    (&[KeyCode::H], Command::ShowCircles),
    (&[KeyCode::F], Command::TakeOver),
    (&[KeyCode::S], Command::Save),
    (&[KeyCode::L], Command::Link),
    (&[KeyCode::Home], Command::GoTo(0)),
    (&[KeyCode::End], Command::GoTo(u32::MAX)),
    (&[KeyCode::F8], Command::PrintState),
];

/// Each with its label and its pad's button.
const BUTTONS: [(Command, &str, &str); 13] = [
    (Command::Back, "Back", "B"),
    (Command::Mark { is_forward: false }, "« Mark", "LB"),
    (Command::Skip(-1), "‹ Tick", ""),
    (Command::Pause, "Pause", "A"),
    (Command::Skip(1), "Tick ›", ""),
    (Command::Mark { is_forward: true }, "Mark »", "RB"),
    (Command::Speed(-1), "Slower", "Down"),
    (Command::Speed(1), "Faster", "Up"),
    (Command::ShowKeys, "Keys", ""),
    (Command::ShowCircles, "Circles", ""),
    (Command::TakeOver, "Take over", "Y"),
    (Command::Save, "Save", ""),
    (Command::Link, "Link", ""),
];

pub struct Bar {
    pub area: Rect,
    timeline: Rect,
    buttons: Vec<Rect>,
}

fn colour_of(kind: MarkKind) -> Color {
    match kind {
        MarkKind::Stage => TEXT,
        MarkKind::Attack => AMBER,
        MarkKind::Hit => ROSE,
        MarkKind::Bomb => MINT,
    }
}

impl Bar {
    pub fn new(pen: &Pen) -> Bar {
        let (count, width) = (BUTTONS.len() - usize::from(!platform::IS_PAGE), pen.size.x - 2.0 * MARGIN);
        let rows = count.div_ceil(((width / MIN_BUTTON_WIDTH) as usize).max(1));
        let (columns, height) = (count.div_ceil(rows), pen.target_size(BUTTON_HEIGHT));
        let top = pen.size.y - TIMELINE_HEIGHT - rows as f32 * height - 6.0;
        let size = vec2((width / columns as f32).min(96.0), height);
        let first =
            Rect::new((pen.size.x - size.x * columns as f32) / 2.0, top + TIMELINE_HEIGHT + 2.0, size.x, size.y);
        Bar {
            area: Rect::new(0.0, top, pen.size.x, pen.size.y - top),
            timeline: Rect::new(MARGIN, top, width, TIMELINE_HEIGHT),
            buttons: (0..count)
                .map(|at| first.offset(vec2((at % columns) as f32, (at / columns) as f32) * size))
                .collect(),
        }
    }

    pub fn commands(&self, controls: &mut Controls) -> Vec<Command> {
        let repeats = |command| matches!(command, Command::Skip(_));
        let by_key = controls.keys.iter().filter_map(|(key, is_repeat)| {
            KEYS.iter().find(|(keys, command)| keys.contains(key) && (!is_repeat || repeats(*command))).map(|it| it.1)
        });
        let mut commands = Vec::from_iter(by_key);
        let clicked = self.buttons.iter().zip(BUTTONS).find(|&(&area, _)| controls.take_click(area).is_some());
        commands.extend(clicked.map(|(_, (command, ..))| command));
        commands
    }

    /// The step under the pointer, while that drags the timeline.
    pub fn read_drag(&self, is_dragging: &mut bool, replay: &Replay, controls: &mut Controls) -> Option<u32> {
        *is_dragging = controls.take_click(self.timeline).is_some() || *is_dragging && controls.is_pressing;
        let share = (controls.pointer.filter(|_| *is_dragging)?.x - self.timeline.x) / self.timeline.w;
        Some((share.clamp(0.0, 1.0) * replay.steps() as f32).round() as u32)
    }

    /// `is_on` says which buttons are lit.
    pub fn draw_buttons(&self, is_paused: bool, is_on: impl Fn(Command) -> bool, controls: &Controls, pen: &Pen) {
        for (&area, (command, label, button)) in self.buttons.iter().zip(BUTTONS) {
            let area = Rect::new(area.x + 2.0, area.y + 1.0, area.w - 4.0, area.h - 2.0);
            let is_lit = is_on(command) || !controls.by_touch() && controls.pointer.is_some_and(|at| area.contains(at));
            let key = &match controls.device {
                Device::Keys => KEYS.iter().find(|it| it.1 == command).map(|it| key_label(it.0[0])).unwrap_or_default(),
                Device::Pad => button.to_owned(),
                Device::Touch => String::new(),
            };
            let label = if command == Command::Pause && is_paused { "Play" } else { label };
            pen.fill(area, if is_on(command) { AMBER.with_alpha(0.16) } else { BACKDROP });
            pen.outline(area, if is_lit { AMBER } else { BRASS.with_alpha(0.7) });
            let (at, style) = (area.center(), Style::text(14.0, if is_lit { AMBER } else { TEXT }).centred());
            match label.split_once(' ').filter(|_| pen.width(label, style) > area.w - 4.0) {
                Some((first, second)) => {
                    pen.lines([first, second].map(str::to_owned), at - vec2(0.0, 2.0), 13.0, style)
                }
                None => {
                    pen.text(label, at + vec2(0.0, if key.is_empty() { 5.0 } else { -0.5 }), style);
                    pen.text(key, at + vec2(0.0, 11.5), Style::mono(9.0, FAINT).centred());
                }
            }
        }
    }

    pub fn draw_timeline(&self, replay: &Replay, playhead: &Playhead, speed: f64, controls: &Controls, pen: &Pen) {
        let (area, now, indexed) = (self.timeline, playhead.wanted(), playhead.index.reached().0);
        let x_of = |step: u32| area.x + area.w * step as f32 / replay.steps().max(1) as f32;
        let (y, marks) = (area.y + 31.0, &playhead.index.marks);
        let track =
            |from: u32, to: u32, colour| pen.fill(Rect::new(x_of(from), y - 2.0, x_of(to) - x_of(from), 4.0), colour);
        pen.fill(self.area, PANEL.with_alpha(1.0));
        pen.separator(self.area.point(), self.area.w, BRASS);
        track(0, replay.steps(), BORDER.with_alpha(0.4));
        track(0, indexed, BORDER);
        track(0, playhead.seek_progress().unwrap_or(now), BRASS);
        track(playhead.last_step, replay.steps(), ROSE.with_alpha(0.5));
        for &Mark { step, kind, .. } in marks {
            let (x, colour) = (x_of(step), colour_of(kind));
            match kind {
                MarkKind::Stage => pen.fill(Rect::new(x - 1.0, y - 10.0, 2.0, 20.0), colour),
                MarkKind::Attack => pen.fill(Rect::new(x - 0.7, y - 5.0, 1.4, 10.0), colour),
                MarkKind::Hit => draw_diamond(vec2(x, y + 7.0), 3.5, colour, pen),
                MarkKind::Bomb => pen.disc(vec2(x, y - 7.0), 2.5, colour),
            }
        }
        pen.disc(vec2(x_of(now), y), 6.0, AMBER);

        let (baseline, small) = (area.y + 15.0, Style::mono(11.0, FAINT));
        let time = [now, replay.steps()].map(format_time).join(" / ");
        let left = pen.text(&time, vec2(area.x, baseline), small.coloured(TEXT));
        let state = match playhead.seek_progress() {
            Some(reached) if now > reached + 600 => format!("seeking {}%", u64::from(reached) * 100 / u64::from(now)),
            _ if !playhead.index.is_finished(replay) => {
                format!("indexing {}%  ×{speed}", indexed * 100 / replay.steps())
            }
            _ => format!("×{speed}"),
        };
        let right = pen.text(&state, vec2(area.right(), baseline), small.right());
        let pointer = controls.pointer.filter(|&at| area.contains(at) && controls.device == Device::Keys);
        let distance = |mark: &Mark| pointer.map_or(f32::MAX, |at| (x_of(mark.step) - at.x).abs());
        let pointed =
            marks.iter().filter(|mark| distance(mark) < REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_current = |mark: &&Mark| (mark.step..mark.step + 300).contains(&now);
        if let Some(mark) = pointed.or(marks.iter().rfind(is_current)) {
            let (at, style) = (vec2(area.x + left + 14.0, baseline), Style::text(13.0, colour_of(mark.kind)));
            pen.text_within(&mark.name, at, style, area.w - left - right - 24.0);
        }
    }
}
