//! The practice page, which offers each stage and attack that has been reached.

use super::context::Context;
use super::menu::{Entry, Menu, draw_heading, first_row, wrapped};
use super::score_tables::captures_of_tries;
use super::screen::Transition;
use crate::game::content::Act;
use crate::game::scenes::Target;
use crate::saves::AttackKey;
use crate::view::{Style, palette::FAINT};
use macroquad::prelude::*;

#[derive(Clone)]
enum Choice {
    Stage,
    Difficulty,
    Ship,
    Screen(Transition),
}

#[derive(Clone, Default)]
pub struct PracticePage {
    selected: usize,
}

fn unlocked_stages(Context { assets, saves, .. }: &Context) -> Vec<&str> {
    let (content, is_reached) = (assets.content(), |scene: &str| saves.progress.attacks_reached(scene).is_some());
    let scenes = content.story_and(is_reached).into_iter().map(|(scene, _)| scene);
    scenes.filter(|&scene| scene == content.first_stage() || is_reached(scene)).collect()
}

/// The chosen stage's scene name, and how many of its attacks have been reached.
fn chosen_stage(context: &Context) -> (&str, usize) {
    let scenes = unlocked_stages(context);
    let scene = scenes[context.practice_stage % scenes.len()];
    (scene, context.saves.progress.attacks_reached(scene).unwrap_or(0))
}

fn menu(page: Rect, context: &Context) -> Menu<Choice> {
    let (scene, reached) = chosen_stage(context);
    let content = context.assets.content();
    let stage = &content.stages[scene];
    let mut entries = vec![
        Entry::setting(Choice::Stage, "Stage", &stage.name),
        Entry::setting(Choice::Difficulty, "Difficulty", context.difficulty.name()),
    ];
    entries.extend((content.game.ships.len() > 1).then(|| Entry::setting(Choice::Ship, "Ship", &content.ship().name)));
    entries.push(Entry::action(Choice::Screen(Transition::Play(Target::Stage(scene.to_owned()))), "The whole stage"));
    for (index, (act, _, attack)) in stage.attacks().take(reached).enumerate() {
        let name = match &stage.acts[act] {
            Act::Boss(boss) if attack.is_plain() => format!("{}, plain attack", boss.name),
            _ if attack.health.is_none() => format!("{} (survival)", attack.name),
            _ => attack.name.clone(),
        };
        let play = Transition::Play(Target::Attack(scene.to_owned(), index));
        let key = AttackKey { stage: scene.to_owned(), number: index + 1, difficulty: context.difficulty };
        let entry = Entry::action(Choice::Screen(play), &format!("{}.  {name}", index + 1));
        entries.push(entry.with_note(captures_of_tries(context.saves.records.attack(&key))));
    }
    entries.push(Entry::action(Choice::Screen(Transition::Title), "Back"));
    Menu::new(entries, first_row(page), &context.pen)
}

impl PracticePage {
    pub fn update(&mut self, page: Rect, context: &mut Context) -> Option<Transition> {
        let (choice, step) = menu(page, context).update_page(&mut self.selected, &mut context.controls)?;
        let stage_count = unlocked_stages(context).len();
        match choice {
            Choice::Stage => context.practice_stage = wrapped(context.practice_stage, step, stage_count),
            Choice::Difficulty => context.choose_difficulty(step),
            Choice::Ship => context.choose_ship(step),
            Choice::Screen(transition) => {
                context.is_practising = matches!(transition, Transition::Play(_));
                return Some(transition);
            }
        }
        None
    }

    pub fn draw(&self, page: Rect, context: &Context) {
        let (pen, (scene, reached)) = (&context.pen, chosen_stage(context));
        draw_heading("Practice", page, pen);
        let locked = context.assets.content().stages[scene].attacks().count().saturating_sub(reached);
        if locked > 0 {
            let at = vec2(page.right(), page.y + 40.0);
            let note = format!("{locked} attack{} locked", if locked == 1 { "" } else { "s" });
            pen.text(&note, at, Style::text(13.0, FAINT).right());
        }
        menu(page, context).draw(self.selected, pen);
    }
}
