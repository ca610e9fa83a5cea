//! The rows of the scoreboard's three tables: high scores, and the records of ships and of attacks.

use super::context::Context;
use crate::assets::Assets;
use crate::game::Difficulty;
use crate::problem::grouped;
use crate::saves::{AttackKey, AttackRecord, STORY, Score, current_rules};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

pub const ROW_HEIGHT: f32 = 38.0;

/// Two lines, each with a left and a right end.
#[derive(Default)]
pub struct Row {
    number: String,
    title: String,
    is_first: bool,
    result: String,
    is_success: bool,
    note: String,
    marks: String,
}

impl Row {
    pub fn draw(&self, area: Rect, pen: &Pen) {
        let (left, right, y) = (area.x + 40.0, area.right() - 6.0, area.y + 19.0);
        pen.text(&self.number, vec2(left - 12.0, y), Style::mono(11.0, FAINT).right());
        let title = Style::text(17.0, if self.is_first { AMBER } else { TEXT });
        let taken = pen.text_fitted(&self.title, vec2(left, y), title, (right - left) * 0.68, 12.0);
        let result = Style::text(14.0, if self.is_success { MINT } else { FAINT }).right();
        pen.text_within(&self.result, vec2(right, y), result, right - left - taken - 10.0);
        let taken = pen.text_within(&self.note, vec2(left, y + 14.0), Style::mono(10.0, FAINT), right - left);
        let marks = Style::mono(10.0, ROSE).right();
        pen.text_within(&self.marks, vec2(right, y + 14.0), marks, right - left - taken - 6.0);
    }
}

/// Whatever sets a score apart from an ordinary one, in words.
pub fn marks_of(score: &Score, assets: &Assets) -> Vec<String> {
    let continues = format!("{} continue{}", score.continues, if score.continues == 1 { "" } else { "s" });
    let earlier = if score.scene == STORY && score.rules == 0 { "three-stage story" } else { "earlier rules" };
    let marks = [
        (score.rules < current_rules(score.edition), earlier),
        (score.edition != assets.own_game().map(|game| game.edition), "other version"),
        (score.is_edited, "edited"),
        (score.is_slowed, "slowed"),
        (score.continues > 0, &*continues),
    ];
    marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark.to_owned()).collect()
}

fn score_row(place: usize, score: &Score, Context { assets, .. }: &Context) -> Row {
    let ship = score.ship.as_ref().map(|name| assets.content().ships.get(name).map_or(name, |ship| &ship.name).clone());
    Row {
        number: (place + 1).to_string(),
        title: grouped(score.points),
        is_first: place == 0,
        result: if score.is_won { "Cleared".to_owned() } else { score.reached.clone() },
        is_success: score.is_won,
        note: Vec::from_iter(score.date.map(|date| date.to_string()).into_iter().chain(ship)).join(" "),
        marks: marks_of(score, assets).join(", "),
    }
}

pub fn score_rows(scene: &str, difficulty: Difficulty, context: &Context) -> Vec<Row> {
    let scores = context.saves.scores.table(scene, difficulty).into_iter().enumerate();
    scores.map(|(place, score)| score_row(place, score, context)).collect()
}

pub fn ship_rows(difficulty: Difficulty, Context { assets, saves, .. }: &Context) -> Vec<Row> {
    let row = |name: &String| {
        let record = saves.records.ship(name, difficulty);
        Row {
            title: assets.content().ships[name].name.clone(),
            result: if record.best > 0 { grouped(record.best) } else { "not flown".to_owned() },
            is_success: record.is_cleared,
            note: if record.is_cleared { "cleared without a continue" } else { "" }.to_owned(),
            ..Row::default()
        }
    };
    assets.content().game.ships.iter().map(row).collect()
}

/// As in `2 of 9`. Empty for an attack that has never been tried.
pub fn captures_of_tries(AttackRecord { tries, captures }: AttackRecord) -> String {
    if tries == 0 { String::new() } else { format!("{captures} of {tries}") }
}

/// The story's named attacks. One that has not been reached keeps its name to itself.
pub fn attack_rows(difficulty: Difficulty, Context { assets, saves, .. }: &Context) -> Vec<Row> {
    let mut rows = Vec::new();
    for (scene, stage) in assets.content().story() {
        let reached = saves.progress.attacks_reached(scene).unwrap_or(0);
        for ((.., attack), number) in stage.attacks().zip(1..).filter(|((.., attack), _)| !attack.is_plain()) {
            let record = saves.records.attack(&AttackKey { stage: scene.to_owned(), number, difficulty });
            rows.push(Row {
                number: (rows.len() + 1).to_string(),
                title: if number <= reached || record.tries > 0 { &attack.name } else { "? ? ?" }.to_owned(),
                result: captures_of_tries(record),
                is_success: record.captures > 0,
                note: stage.name.clone(),
                ..Row::default()
            });
        }
    }
    rows
}
