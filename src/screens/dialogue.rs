//! The box that shows a stage's dialogue, and the keys, clicks and taps that advance or skip it.
//!
//! It lies over the whole field. The game keeps that free of hostile bullets for as long as a dialogue is open.

use super::context::Context;
use super::controls::{Controls, Device};
use crate::game::DialogueInput;
use crate::game::content::SpeakerSide;
use crate::game::scenes::DialogueStatus;
use crate::saves::Action;
use crate::sound::Cue;
use crate::view::{FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

/// Tab is left to the browser, and Esc pauses.
const SKIP_KEY: KeyCode = KeyCode::Backspace;
const PADDING: f32 = 16.0;
const MIN_LINES: usize = 3;
const LINE_STEP: f32 = 1.38;
const NAME_HEIGHT: f32 = 30.0;
/// The box ends this far down the field, which is above where the ship starts.
const BOX_BOTTOM: f32 = 0.82;
/// As a share of the box's width.
const PORTRAIT_SIZE: f32 = 0.44;
const PORTRAIT_STEP_TICKS: f32 = 12.0;

struct Layout {
    text_box: Rect,
    text_size: f32,
    lines: Vec<String>,
    skip: Rect,
}

impl Layout {
    fn new(text: &str, field: Rect, pen: &Pen) -> Layout {
        // It may be wider than a narrow field, but not than the window.
        let width = (field.w - 20.0).clamp(330.0, 560.0).min(pen.size.x - 12.0);
        let left = (field.center().x - width / 2.0).min(pen.size.x - width).max(0.0);
        let skip_height = pen.target_size(26.0);
        let bottom = (field.y + field.h * BOX_BOTTOM).min(pen.size.y - skip_height - 10.0);
        let at_size = |text_size: f32| {
            let wrap = |paragraph| pen.wrap(paragraph, Style::text(text_size, TEXT), width - 2.0 * PADDING);
            let lines: Vec<String> = text.split('\n').flat_map(wrap).collect();
            let height = lines.len().max(MIN_LINES) as f32 * text_size * LINE_STEP + 1.6 * PADDING;
            let skip = Rect::new(left + width - 124.0, bottom + 6.0, 124.0, skip_height);
            Layout { text_box: Rect::new(left, bottom - height, width, height), text_size, lines, skip }
        };
        let usual = at_size((width / 25.0).clamp(16.0, 20.0));
        if usual.text_box.y >= NAME_HEIGHT { usual } else { at_size(12.0) }
    }
}

/// A tap or a click anywhere advances, so call this after the screen's other buttons have taken theirs.
pub fn read_input(dialogue: &DialogueStatus, field: Rect, context: &mut Context) -> Option<DialogueInput> {
    let Context { controls, pen, .. } = context;
    let skip = Layout::new(dialogue.line.text, field, pen).skip;
    let input = if dialogue.is_closing {
        return None;
    } else if controls.take_click(skip).is_some()
        || controls.pressed_unbound(SKIP_KEY)
        || controls.pad.is_skip_pressed()
    {
        DialogueInput::Skip
    } else if controls.click.take().is_some() || controls.is_fire_or_confirm_pressed() {
        DialogueInput::Advance
    } else {
        return None;
    };
    controls.cue = Some(Cue::MenuMove);
    Some(input)
}

pub fn draw(dialogue: &DialogueStatus, field: Rect, seconds: f32, context: &Context, painter: &mut FieldPainter) {
    let (pen, opacity) = (&context.pen, dialogue.openness * (2.0 - dialogue.openness));
    let layout = Layout::new(dialogue.line.text, field, pen);
    let (area, colour) = (layout.text_box, tint(dialogue.line.colour));
    pen.fill(field, BACKDROP.with_alpha(0.25 * opacity));
    draw_portraits(dialogue, area, field, opacity, seconds, pen, painter);
    pen.fill(area, PANEL.with_alpha(0.93 * opacity));
    let is_left = dialogue.line.side == SpeakerSide::Left;
    // Light falls across the box from the speaker's side.
    let light = |area: Rect, near: f32, far: f32| {
        let [near, far] = [near, far].map(|alpha| colour.with_alpha(alpha * opacity));
        if is_left { pen.gradient(area, near, far) } else { pen.gradient(area, far, near) }
    };
    light(area, 0.1, 0.0);
    light(Rect { h: 1.6, ..area }, 1.0, 0.15);
    light(Rect { y: area.bottom() - 1.0, h: 1.0, ..area }, 0.35, 0.1);
    if !dialogue.line.name.is_empty() {
        let style = Style::heading(17.0, lightened(colour)).faded(opacity);
        let width = (pen.width(dialogue.line.name, style) + 2.0 * PADDING + 1.0).min(area.w);
        let plate =
            Rect::new(if is_left { area.x } else { area.right() - width }, area.y - NAME_HEIGHT, width, NAME_HEIGHT);
        pen.fill(plate, PANEL.with_alpha(0.93 * opacity));
        light(plate, 0.3, 0.1);
        pen.text_within(dialogue.line.name, plate.point() + vec2(PADDING, 21.0), style, area.w - 2.0 * PADDING);
    }
    draw_text(dialogue, &layout, opacity, pen);
    if dialogue.letters_shown >= dialogue.line.text.chars().count() {
        let tip = vec2(area.right() - 14.0, area.bottom() - 8.0 + (seconds * 6.0).sin() * 1.5);
        for side in [-5.0, 5.0] {
            pen.line(tip, tip + vec2(side, -5.0), 1.8, lightened(colour).with_alpha(opacity));
        }
    }
    draw_controls(&layout, opacity, &context.controls, pen);
}

/// The darker of the patterns' colours cannot be read on the box.
fn lightened(colour: Color) -> Color {
    Color::from_vec(colour.to_vec().lerp(Vec4::ONE, 0.45))
}

fn draw_portraits(
    dialogue: &DialogueStatus,
    text_box: Rect,
    field: Rect,
    opacity: f32,
    seconds: f32,
    pen: &Pen,
    painter: &mut FieldPainter,
) {
    let size = vec2(text_box.w * PORTRAIT_SIZE, (text_box.w * PORTRAIT_SIZE * 1.3).min(text_box.y - field.y - 6.0));
    let turn = (dialogue.speaker_age as f32 / PORTRAIT_STEP_TICKS).min(1.0);
    for (&side, portrait) in SpeakerSide::ALL.iter().zip(dialogue.portraits) {
        let Some((portrait, colour)) = portrait.filter(|_| size.y > NAME_HEIGHT) else { continue };
        // The speaker steps forward, and the listener back.
        let presence = if side == dialogue.line.side { turn } else { 1.0 - turn } * opacity;
        let (size, inset) = (painter.portrait_size(portrait, size), 2.0 + 12.0 * presence);
        let left = if side == SpeakerSide::Left { text_box.x + inset } else { text_box.right() - inset - size.x };
        let area = Rect::new(left, text_box.y - size.y, size.x, size.y);
        painter.draw_portrait(portrait, colour, area, (0.4 + 0.6 * presence) * opacity, seconds, pen);
    }
}

/// The whole text is wrapped first, so that no word jumps to the next line as it is typed.
fn draw_text(dialogue: &DialogueStatus, layout: &Layout, opacity: f32, pen: &Pen) {
    let style = Style::text(layout.text_size, TEXT).faded(opacity);
    let mut letters_left = dialogue.letters_shown;
    let typed = layout.lines.iter().map(|line| {
        let shown: String = line.chars().take(letters_left).collect();
        letters_left = letters_left.saturating_sub(line.chars().count());
        shown
    });
    let first = layout.text_box.point() + vec2(PADDING, PADDING * 0.8 + layout.text_size);
    pen.lines(typed, first, layout.text_size * LINE_STEP, style);
}

fn draw_controls(&Layout { text_box, skip, .. }: &Layout, opacity: f32, controls: &Controls, pen: &Pen) {
    let (advance, skip_label) = match controls.device {
        Device::Touch => ("tap to go on".to_owned(), "SKIP"),
        Device::Pad => ("A next".to_owned(), "Y skip"),
        Device::Keys => {
            let skip_label = if controls.is_unbound(SKIP_KEY) { "Backspace skip" } else { "skip" };
            (format!("{} next", controls.label(Action::Fire)), skip_label)
        }
    };
    let is_pointed_at = controls.device == Device::Keys && controls.pointer.is_some_and(|at| skip.contains(at));
    let (style, y) = (Style::mono(11.0, FAINT).faded(opacity), skip.center().y + 4.0);
    pen.fill(
        Rect { x: text_box.x, w: pen.width(&advance, style) + 2.0 * PADDING, ..skip },
        PANEL.with_alpha(0.8 * opacity),
    );
    pen.text(&advance, vec2(text_box.x + PADDING, y), style);
    pen.fill(skip, PANEL.with_alpha(0.8 * opacity));
    pen.outline(skip, if is_pointed_at { AMBER } else { BORDER }.with_alpha(opacity));
    pen.text(skip_label, vec2(skip.center().x, y), style.coloured(TEXT).faded(opacity).centred());
}
