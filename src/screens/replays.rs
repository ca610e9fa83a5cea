//! The page of replays: the latest runs, and those of the high scores.

use super::context::Context;
use super::menu::{Entry, Menu, draw_heading, first_row, wrapped};
use super::score_tables::marks_of;
use super::screen::Transition;
use crate::assets::Assets;
use crate::game::{Difficulty, Outcome, content::Content, scenes::Target};
use crate::problem::grouped;
use crate::replay::Replay;
use crate::saves::{Date, HORDE, STORY, Score};
use crate::view::{Style, format_time, palette::FAINT};
use macroquad::prelude::*;

const ROWS: usize = 10;

#[derive(Clone)]
enum Choice {
    List,
    Watch(String),
    Back,
}

#[derive(Clone)]
struct Row {
    name: String,
    label: String,
    note: String,
    /// Shown under the list while the row is selected.
    details: String,
}

#[derive(Clone)]
pub struct ReplaysPage {
    /// Each with its title. The first is the latest runs.
    lists: Vec<(String, Vec<Row>)>,
    list: usize,
    selected: usize,
}

fn name_of_attack(scene: &str, index: usize, content: &Content) -> Option<String> {
    let (.., attack) = content.stages.get(scene)?.attacks().nth(index)?;
    (!attack.is_plain()).then(|| attack.name.clone())
}

fn row_of_run(name: String, replay: &Replay, content: &Content) -> Row {
    let (start, summary) = (&replay.start, &replay.summary);
    let label = match &start.target {
        Target::Story if summary.is_practised => "Story, taken over".to_owned(),
        Target::Horde if summary.is_practised => "Horde, taken over".to_owned(),
        Target::Story => "Story".to_owned(),
        Target::Horde => "Horde".to_owned(),
        Target::Attack(stage, attack) => name_of_attack(stage, *attack, content)
            .unwrap_or_else(|| format!("{}, {}", summary.reached, attack.saturating_add(1))),
        _ => summary.reached.clone(),
    };
    let result = match summary.outcome {
        Outcome::Won => "cleared",
        Outcome::Lost => "lost",
        Outcome::Running => "left",
    };
    let marks: String = summary.marks().flat_map(|mark| [", ", mark]).collect();
    let (date, time, difficulty) = (Date(summary.date), format_time(replay.steps()), start.difficulty.name());
    Row {
        name,
        label,
        note: grouped(summary.points),
        details: format!("{date}, {difficulty}, {result} at {time}{marks}"),
    }
}

fn row_of_score(place: usize, score: &Score, assets: &Assets) -> Option<Row> {
    let marks: String = marks_of(score, assets).iter().flat_map(|mark| [", ", mark]).collect();
    let result = if score.is_won { "cleared" } else { &score.reached };
    Some(Row {
        name: score.replay.clone()?,
        label: format!("{}.  {}", place + 1, grouped(score.points)),
        note: score.date.map(|date| date.to_string()).unwrap_or_default(),
        details: format!("{result}{marks}"),
    })
}

impl ReplaysPage {
    pub fn new(Context { saves, assets, .. }: &Context) -> ReplaysPage {
        let read = |name: String| match saves.replays.read(&name) {
            Ok(replay) => row_of_run(name, &replay, assets.content()),
            Err(details) => Row { name, label: "Cannot be read".to_owned(), note: String::new(), details },
        };
        let mut lists = vec![("Latest runs".to_owned(), saves.replays.latest().into_iter().map(read).collect())];
        let stages = assets.content().story_and(|_| true).into_iter().map(|(scene, stage)| (scene, &*stage.name));
        for (scene, title) in [(STORY, "Story"), (HORDE, "Horde")].into_iter().chain(stages) {
            for difficulty in Difficulty::ALL {
                let scores = saves.scores.table(scene, difficulty).into_iter().enumerate();
                let rows = Vec::from_iter(scores.filter_map(|(place, score)| row_of_score(place, score, assets)));
                lists.extend(rows.chunks(ROWS).map(|rows| (format!("{title}, {}", difficulty.name()), rows.to_vec())));
            }
        }
        ReplaysPage { selected: usize::from(!lists[0].1.is_empty()), lists, list: 0 }
    }

    fn menu(&self, page: Rect, context: &Context) -> Menu<Choice> {
        let (title, rows) = &self.lists[self.list];
        let entry = |row: &Row| Entry::action(Choice::Watch(row.name.clone()), &row.label).with_note(row.note.clone());
        let entries = [Entry::setting(Choice::List, "Show", title)].into_iter().chain(rows.iter().map(entry));
        let entries = entries.chain([Entry::action(Choice::Back, "Back")]).collect();
        Menu::above(page.bottom() - 26.0, entries, first_row(page), &context.pen)
    }

    pub fn update(&mut self, page: Rect, context: &mut Context) -> Option<Transition> {
        match self.menu(page, context).update_page(&mut self.selected, &mut context.controls)? {
            (Choice::List, step) => self.list = wrapped(self.list, step, self.lists.len()),
            (Choice::Watch(name), _) => {
                return Transition::to_watch(context.saves.replays.read(&name), Transition::Replays, context);
            }
            (Choice::Back, _) => return Some(Transition::Title),
        }
        None
    }

    pub fn draw(&self, page: Rect, context: &Context) {
        let (pen, rows, menu) = (&context.pen, &self.lists[self.list].1, self.menu(page, context));
        draw_heading("Replays", page, pen);
        menu.draw(self.selected, pen);
        let details = match self.selected.checked_sub(1).and_then(|row| rows.get(row)) {
            Some(row) => &row.details,
            None if rows.is_empty() => "Every run that you play is kept here.",
            None => "The last ten runs are kept, and that of every high score.",
        };
        let at = vec2(page.center().x, menu.bottom() + 20.0);
        pen.text_fitted(details, at, Style::text(13.0, FAINT).centred(), page.w - 16.0, 10.0);
    }
}
