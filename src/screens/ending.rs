//! Draws the results of a game that has ended: a heading, and its statistics.

use super::score_tables::captures_of_tries;
use crate::game::{Difficulty, Game, Outcome, scenes::Target};
use crate::problem::grouped;
use crate::saves::{AttackKey, Records};
use crate::view::{
    Pen, Style, format_time,
    ornaments::{draw_divider, draw_entry},
    palette::*,
};
use macroquad::prelude::*;

const ROW_HEIGHT: f32 = 24.0;
/// The score has the room of this many rows.
const SCORE_ROWS: f32 = 2.4;
const NOTE_STEP: f32 = 15.0;

fn statistics(game: &Game) -> Vec<(&'static str, String)> {
    let tally = &game.run().tally;
    let mut rows = vec![
        ("Time", format_time(game.run().ended.unwrap_or(0))),
        ("Enemies", grouped(tally.kills)),
        ("Hits taken", grouped(tally.hits)),
    ];
    match game.status().horde {
        Some(horde) => rows.extend([
            ("Level", grouped(horde.progression.level)),
            ("Largest crowd", grouped(tally.peak_enemies)),
            ("Seed", game.arena().setup.seed.to_string()),
        ]),
        None => rows.extend([
            ("Graze", grouped(tally.grazes)),
            ("Bombs used", grouped(tally.bombs)),
            ("Attacks unscathed", format!("{} of {}", tally.bonuses, tally.attacks)),
        ]),
    }
    rows.extend(tally.percent_in_light(&Default::default()).map(|percent| ("In the limelight", format!("{percent}%"))));
    rows.extend((tally.continues > 0).then(|| ("Continues", grouped(tally.continues))));
    rows
}

fn heading_baseline(rows: usize, field: Rect) -> f32 {
    (field.center().y - ((rows as f32 + SCORE_ROWS) * ROW_HEIGHT + 230.0) / 2.0).max(field.y) + 44.0
}

/// The menu's first row: below the statistics, or beside them on a phone on its side.
pub fn first_menu_row(game: &Game, field: Rect, pen: &Pen) -> Rect {
    let (rows, middle) = (statistics(game).len(), field.center().x);
    let baseline = heading_baseline(rows, field);
    if pen.is_short() {
        return Rect::new(middle + 6.0, baseline + 50.0, (field.w / 2.0 - 12.0).min(276.0), 40.0);
    }
    Rect::new(middle - 138.0, baseline + 62.0 + (rows as f32 + SCORE_ROWS) * ROW_HEIGHT, 276.0, 40.0)
}

/// What is shown of a run beside its game.
pub struct Results<'a> {
    pub target: &'a Target,
    pub difficulty: Difficulty,
    /// The high score when it began.
    pub best: Option<u64>,
    /// Such as "edited, slowed".
    pub marks: String,
    pub records: &'a Records,
    /// Whether it counts in them, as the autopilot's runs do not.
    pub is_a_try: bool,
}

impl Results<'_> {
    /// What goes under the score.
    fn remark(&self, game: &Game) -> String {
        let record = match self.target.clone() {
            Target::Attack(stage, index) if self.is_a_try => captures_of_tries(self.records.attack(&AttackKey {
                stage,
                number: index + 1,
                difficulty: self.difficulty,
            })),
            _ => String::new(),
        };
        match self.best {
            _ if !record.is_empty() => format!("{}; captured {record}", self.marks),
            Some(best) if self.marks.is_empty() && game.run().tally.score > best => "a new best".to_owned(),
            _ => self.marks.clone(),
        }
    }
}

pub fn draw(game: &Game, results: Results, field: Rect, pen: &Pen) {
    let Results { target, difficulty, .. } = results;
    let (run, rows, ending) = (game.run(), statistics(game), &game.run().content.game.ending);
    let (heading, colour, note) = match (run.outcome, target) {
        (Outcome::Won, Target::Story) => (&*ending.heading, AMBER, &*ending.text),
        (Outcome::Won, Target::Horde) => ("Dawn", AMBER, ""),
        (Outcome::Won, Target::Attack(..)) => (if run.tally.bonuses > 0 { "Unscathed" } else { "Survived" }, AMBER, ""),
        (Outcome::Won, _) => ("Stage clear", AMBER, ""),
        _ if game.status().horde.is_some_and(|horde| horde.is_endless()) => ("Overrun", AMBER, ""),
        _ => ("Game over", ROSE, ""),
    };
    let (middle, mut y) = (field.center().x, heading_baseline(rows.len(), field));
    pen.text_fitted(heading, vec2(middle, y), Style::heading(42.0, colour).centred(), field.w - 24.0, 18.0);
    draw_divider(vec2(middle, y + 16.0), 150.0, colour, pen);
    let story = format!("{}, {}", game.status().title, difficulty.name());
    let note = if note.is_empty() { &story } else { note };
    let (note_style, note_width) = (Style::text(13.5, FAINT).centred(), field.w - 32.0);
    let mut note = pen.wrap(note, note_style, note_width);
    // There is room for two lines, and the second is cut short if it must be.
    let rest = note.split_off(note.len().min(1)).join(" ");
    let top = y + if rest.is_empty() { 38.0 } else { 33.0 };
    pen.lines(note, vec2(middle, top), NOTE_STEP, note_style);
    pen.text_within(&rest, vec2(middle, top + NOTE_STEP), note_style, note_width);
    y += 68.0;
    let half_width = if pen.is_short() { (field.w / 4.0 - 10.0).min(125.0) } else { 125.0 };
    let middle = if pen.is_short() { middle - half_width - 10.0 } else { middle };
    let row_height = ROW_HEIGHT.min((field.bottom() - y - 20.0) / (rows.len() as f32 + SCORE_ROWS));

    let score = Style::heading(row_height * 1.6, TEXT).centred();
    pen.text_fitted(&grouped(run.tally.score), vec2(middle, y + row_height * 0.6), score, half_width * 2.0, 14.0);
    pen.text(&results.remark(game), vec2(middle, y + row_height * 1.35), Style::mono(10.0, MINT).centred());
    for (row, (label, value)) in rows.iter().enumerate() {
        let left = vec2(middle - half_width, y + (row as f32 + SCORE_ROWS) * row_height);
        draw_entry(label, value, left, half_width * 2.0, 16.0, 1.0, pen);
    }
}
