//! The page that offers each stage and attack that has been reached.

use super::{
    Go, Shell,
    controls::BACK,
    menu::{Entry, Menu, cycled, heading},
};
use crate::{
    sim::{
        arena::Difficulty,
        content::{Attack, FIRST_STAGE},
        scenes::Target,
    },
    view::{palette::FAINT, pen::Style},
};
use macroquad::prelude::*;

#[derive(Clone, Copy)]
enum Choice {
    Stage,
    Difficulty,
    Whole,
    Attack(usize),
    Back,
}

#[derive(Default)]
pub struct Practice {
    menu: Menu,
}

impl Practice {
    pub fn show(&mut self, page: Rect, shell: &mut Shell) -> Option<Go> {
        let Shell { pen, controls, saves, library, practised, difficulty, .. } = shell;
        let (content, reached) = (library.content(), |scene: &str| saves.progress.attacks_reached(scene));
        let scenes: Vec<&str> = content
            .stages
            .keys()
            .map(String::as_str)
            .filter(|&scene| scene == FIRST_STAGE || reached(scene).is_some())
            .collect();
        let scene = scenes[*practised % scenes.len()];
        let (stage, attacks) = (&content.stages[scene], reached(scene).unwrap_or(0));

        let mut entries = vec![
            Entry::setting(Choice::Stage, "Stage", &stage.name),
            Entry::setting(Choice::Difficulty, "Difficulty", difficulty.name()),
            Entry::action(Choice::Whole, "The whole stage"),
        ];
        let named = |(index, (.., attack)): (usize, (_, _, &Attack))| {
            Entry::action(Choice::Attack(index), &format!("{}.  {}", index + 1, attack.name))
        };
        entries.extend(stage.attacks().take(attacks).enumerate().map(named));
        entries.push(Entry::action(Choice::Back, "Back"));

        let first = heading("Practice", page, pen);
        let unseen = stage.attacks().count().saturating_sub(attacks);
        if unseen > 0 {
            let (note, at) = (format!("{unseen} not yet reached"), vec2(page.right(), page.y + 40.0));
            pen.text(&note, at, Style::figures(11.0, FAINT).right());
        }
        let chosen = self.menu.show(&entries, first, controls, pen);
        match chosen.or(controls.pressed(BACK).then_some((Choice::Back, 1)))? {
            (Choice::Stage, step) => *practised = (*practised as i32 + step).rem_euclid(scenes.len() as i32) as usize,
            (Choice::Difficulty, step) => *difficulty = cycled(&Difficulty::ALL, *difficulty, step),
            (Choice::Whole, _) => return Some(Go::Play(Target::Stage(scene.to_owned()))),
            (Choice::Attack(index), _) => return Some(Go::Play(Target::Attack(scene.to_owned(), index))),
            (Choice::Back, _) => return Some(Go::Title),
        }
        None
    }
}
