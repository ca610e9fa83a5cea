//! The page of high scores.

use super::{
    Shell,
    controls::BACK,
    menu::{Entry, Menu, cycled, heading},
};
use crate::{
    problem::grouped,
    sim::arena::Difficulty,
    view::{palette::*, pen::Style},
};
use macroquad::prelude::*;

const ROW: f32 = 32.0;

#[derive(Clone, Copy)]
enum Choice {
    Scene,
    Difficulty,
    Back,
}

#[derive(Default)]
pub struct Scoreboard {
    menu: Menu,
    scene: usize,
}

impl Scoreboard {
    /// Gives whether it has been closed.
    pub fn show(&mut self, page: Rect, shell: &mut Shell) -> bool {
        let Shell { pen, controls, saves, library, difficulty, .. } = shell;
        let stages = library.content().stages.iter().map(|(scene, stage)| (scene.as_str(), stage.name.as_str()));
        let scenes: Vec<(&str, &str)> = [("story", "Story"), ("horde", "Horde")].into_iter().chain(stages).collect();
        let (scene, name) = scenes[self.scene % scenes.len()];

        let first = heading("Scores", page, pen);
        let (top, table) = (first.y + first.h * 3.0 + 12.0, saves.scores.table(scene, *difficulty));
        pen.rule(vec2(page.x + 12.0, top - 4.0), page.w - 12.0, RULE);
        if table.is_empty() {
            pen.text("None yet", vec2(page.x + 13.0, top + 30.0), Style::display(18.0, FAINT));
        }
        for (place, score) in table.iter().enumerate().take(((pen.size.y - top) / ROW) as usize) {
            let (y, colour) = (top + 22.0 + place as f32 * ROW, if place == 0 { AMBER } else { TEXT });
            pen.text(&(place + 1).to_string(), vec2(page.x + 28.0, y), Style::figures(11.0, FAINT).right());
            pen.text(&grouped(score.points), vec2(page.x + 150.0, y), Style::display(17.0, colour).right());
            let continues = format!("{} continue{}", score.continues, if score.continues == 1 { "" } else { "s" });
            let marks = [(score.continues > 0, &*continues), (score.is_edited, "edited"), (score.is_slowed, "slowed")];
            let marks: Vec<&str> = marks.into_iter().filter_map(|(is_so, mark)| is_so.then_some(mark)).collect();
            let (reached, at) = (
                if score.is_won { "Cleared" } else { &score.reached },
                vec2(page.x + 166.0, y - if marks.is_empty() { 1.0 } else { 7.0 }),
            );
            pen.text_within(reached, at, Style::display(14.0, if score.is_won { MINT } else { FAINT }), page.w - 166.0);
            pen.text(&marks.join(", "), at + vec2(0.0, 11.0), Style::figures(9.5, ROSE));
        }

        let entries = [
            Entry::setting(Choice::Scene, "Game", name),
            Entry::setting(Choice::Difficulty, "Difficulty", difficulty.name()),
            Entry::action(Choice::Back, "Back"),
        ];
        match self.menu.show(&entries, first, controls, pen) {
            Some((Choice::Scene, step)) => {
                self.scene = (self.scene as i32 + step).rem_euclid(scenes.len() as i32) as usize
            }
            Some((Choice::Difficulty, step)) => *difficulty = cycled(&Difficulty::ALL, *difficulty, step),
            Some((Choice::Back, _)) => return true,
            None => {}
        }
        controls.pressed(BACK)
    }
}
