//! Draws the search: a strip with its progress while it runs, and then a card with the result.

use super::report::{Report, Row};
use super::search::Search;
use crate::problem::grouped;
use crate::screens::laboratory::layouts::colour_of;
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

const NOTE: Style = Style::mono(12.0, FAINT);
const LINE: f32 = 16.0;
const BUTTON: Vec2 = vec2(116.0, 44.0);
const GAP: f32 = 8.0;
const STRIP_HEIGHT: f32 = BUTTON.y + 2.0 * GAP;

/// It is small, so that drawing it costs the frames little.
fn strip(pen: &Pen) -> Rect {
    let width = (pen.size.x - 2.0 * GAP).min(560.0);
    Rect::new((pen.size.x - width) / 2.0, pen.size.y - STRIP_HEIGHT - GAP, width, STRIP_HEIGHT)
}

pub fn stop_button(pen: &Pen) -> Rect {
    Rect::new(strip(pen).right() - BUTTON.x - GAP, strip(pen).y + GAP, BUTTON.x, BUTTON.y)
}

pub fn draw_progress(search: &Search, is_paused: bool, pen: &Pen) {
    let Some(trial) = search.trial() else { return };
    let (title, note) = match trial.count {
        _ if is_paused => ("Paused".to_owned(), "click here to go on".to_owned()),
        0 => ("No bullets yet".to_owned(), "timing the empty window".to_owned()),
        count if search.is_ageing() => (grouped(count), format!("{}: ageing the heap", trial.layout.name())),
        count => (grouped(count), format!("{}: holding {} fps?", trial.layout.name(), search.findings.rate)),
    };
    let area = strip(pen);
    pen.panel(area);
    pen.fill(Rect { w: area.w * search.progress(), h: 3.0, ..area }, AMBER);
    pen.text(&title, area.point() + vec2(14.0, 30.0), Style::text(22.0, TEXT));
    pen.text(&note, area.point() + vec2(14.0, 49.0), NOTE);
}

/// The places of a result's parts.
pub struct Card {
    area: Rect,
    title: Vec2,
    first_row: Rect,
    /// The first line of the notes.
    notes: Vec2,
    /// To copy, and to go back.
    pub buttons: [Rect; 2],
}

impl Card {
    pub fn new(report: &Report, pen: &Pen) -> Card {
        Card::fitted(pen.size, pen.is_short(), report.rows().count(), notes(report, pen).len())
    }

    /// In a short window the buttons are beside the title, to leave the height for the bars.
    fn fitted(window: Vec2, is_short: bool, rows: usize, note_lines: usize) -> Card {
        let (width, margin) = width_and_margin(window);
        let (head, foot) = if is_short { (BUTTON.y + 12.0, 4.0) } else { (84.0, BUTTON.y + margin + 12.0) };
        let others = head + note_lines as f32 * LINE + foot;
        let row_height = ((window.y - 4.0 - others) / rows.max(1) as f32).min(62.0);
        let height = others + row_height * rows as f32;
        let area = Rect::new((window.x - width) / 2.0, (window.y - height) / 2.0, width, height);
        let first_row = Rect::new(area.x + margin, area.y + head, width - 2.0 * margin, row_height);
        let buttons = if is_short {
            vec2(first_row.right() - 2.0 * BUTTON.x - GAP, area.y + 6.0)
        } else {
            vec2(first_row.x, area.bottom() - margin - BUTTON.y)
        };
        Card {
            area,
            title: vec2(first_row.x, area.y + if is_short { 38.0 } else { 52.0 }),
            first_row,
            notes: vec2(first_row.x, first_row.y + row_height * rows as f32 + 11.0),
            buttons: [0.0, BUTTON.x + GAP].map(|x| Rect::new(buttons.x + x, buttons.y, BUTTON.x, BUTTON.y)),
        }
    }

    pub fn draw(&self, report: &Report, pen: &Pen) {
        pen.fill(self.area, BACKDROP);
        pen.panel(self.area);
        pen.text(&report.title(), self.title, Style::heading(if pen.is_short() { 26.0 } else { 34.0 }, TEXT));
        if !pen.is_short() {
            let rule = Rect { y: self.title.y + 14.0, h: 1.2, ..self.first_row };
            pen.gradient(rule, AMBER, AMBER.with_alpha(0.0));
        }
        let most = report.rows().map(|row| row.count).max().unwrap_or(0).max(1);
        for (index, row) in report.rows().enumerate() {
            draw_row(&row, most, self.first_row.offset(vec2(0.0, index as f32 * self.first_row.h)), pen);
        }
        for (index, (line, colour)) in notes(report, pen).iter().enumerate() {
            pen.text(line, self.notes + vec2(0.0, index as f32 * LINE), NOTE.coloured(*colour));
        }
    }
}

fn width_and_margin(window: Vec2) -> (f32, f32) {
    ((window.x - 2.0 * GAP).min(640.0), if window.min_element() < 480.0 { 14.0 } else { 28.0 })
}

fn notes(report: &Report, pen: &Pen) -> Vec<(String, Color)> {
    let (width, margin) = width_and_margin(pen.size);
    let notes =
        report.shortfall().map(|text| (text, AMBER)).into_iter().chain(report.facts().map(|fact| (fact, FAINT)));
    let wrapped = |text: String| pen.wrap(&text, NOTE, width - 2.0 * margin).into_iter();
    notes.flat_map(|(text, colour)| wrapped(text).map(move |line| (line, colour))).collect()
}

fn draw_row(row: &Row, most: u32, area: Rect, pen: &Pen) {
    let colour = colour_of(row.layout);
    let size = (area.h * 0.5).min(area.w / 18.0).min(24.0);
    let baseline = area.y + size;
    let name = pen.text(row.layout.name(), vec2(area.x, baseline), Style::text(size, TEXT));
    pen.text(row.about, vec2(area.x + name + 10.0, baseline), NOTE);
    pen.text(&row.count_text, vec2(area.right(), baseline), Style::text(size, colour).right());
    let track = Rect { y: baseline + area.h * 0.14, h: area.h * 0.16, ..area };
    pen.fill(track, BORDER.with_alpha(0.35));
    pen.gradient(Rect { w: track.w * row.count as f32 / most as f32, ..track }, colour.with_alpha(0.55), colour);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_phone_the_longest_result_fits_and_its_buttons_cover_none_of_it() {
        for (window, is_short, note_lines) in [(vec2(360.0, 555.0), false, 7), (vec2(640.0, 275.0), true, 4)] {
            let card = Card::fitted(window, is_short, 4, note_lines);
            let text_bottom = card.notes.y + (note_lines - 1) as f32 * LINE;
            assert!(card.area.y >= 0.0 && card.area.bottom() <= window.y && card.first_row.h >= 34.0, "{window}");
            for button in card.buttons {
                assert!(button.bottom() <= card.first_row.y || button.y > text_bottom, "{window}");
                assert_eq!(card.area.combine_with(button).size().round(), card.area.size().round(), "{window}");
            }
        }
    }
}
