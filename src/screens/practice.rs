//! The practice page, which offers each stage, wave and attack that has been reached.

use super::context::Context;
use super::menu::{Entry, Menu, draw_heading, first_row, wrapped};
use super::practice_choices::Setting;
use super::score_tables::captures_of_tries;
use super::screen::Transition;
use crate::game::content::{Act, Attack, Boss};
use crate::game::scenes::Target;
use crate::saves::AttackKey;
use crate::view::{Style, palette::FAINT};
use macroquad::prelude::*;

#[derive(Clone)]
enum Choice {
    Stage,
    Difficulty,
    Ship,
    SetUp,
    Setting(Setting),
    /// From the act with this index, or from its start.
    Play(Target, Option<u32>),
    Back,
}

#[derive(Clone)]
pub struct PracticePage {
    selected: usize,
    /// The selected row of the set-up, while that is shown in place of the list.
    set_up: Option<usize>,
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
    let from = |act| Choice::Play(Target::Stage(scene.to_owned()), act);
    entries.push(Entry::action(from(None), "The whole stage"));
    let (mut attacks, mut waves) = (0, 0);
    for (index, act) in stage.acts.iter().enumerate() {
        match act {
            Act::Waves { squads, .. } if !squads.is_empty() => {
                waves += 1;
                let entry = Entry::action(from(Some(index as u32)), &format!("From wave {waves}"));
                entries.extend((index > 0 && attacks <= reached).then_some(entry));
            }
            Act::Boss(boss) => {
                let numbered = boss.attacks.iter().zip(attacks + 1..=reached);
                entries.extend(numbered.map(|(attack, number)| attack_entry(scene, boss, attack, number, context)));
                attacks += boss.attacks.len();
            }
            _ => {}
        }
    }
    let note = if context.practice.change_the_run() { "changed" } else { "" };
    entries.extend([
        Entry::action(Choice::SetUp, "Set up").with_note(note.to_owned()),
        Entry::action(Choice::Back, "Back"),
    ]);
    Menu::above(page.bottom(), entries, first_row(page), &context.pen)
}

fn attack_entry(scene: &str, boss: &Boss, attack: &Attack, number: usize, context: &Context) -> Entry<Choice> {
    let name = match attack.health {
        _ if attack.is_plain() => format!("{}, plain attack", boss.name),
        None => format!("{} (survival)", attack.name),
        Some(_) => attack.name.clone(),
    };
    let key = AttackKey { stage: scene.to_owned(), number, difficulty: context.difficulty };
    let entry =
        Entry::action(Choice::Play(Target::Attack(scene.to_owned(), number - 1), None), &format!("{number}.  {name}"));
    entry.with_note(captures_of_tries(context.saves.records.attack(&key)))
}

fn set_up_menu(page: Rect, context: &Context) -> Menu<Choice> {
    let entries = context.practice.entries(Choice::Setting).into_iter().chain([Entry::action(Choice::SetUp, "Back")]);
    Menu::new(entries.collect(), first_row(page), &context.pen)
}

impl PracticePage {
    pub fn new(context: &mut Context) -> PracticePage {
        context.practice.start.act = None;
        PracticePage { selected: context.practice_row, set_up: None }
    }

    pub fn update(&mut self, page: Rect, context: &mut Context) -> Option<Transition> {
        let (choice, step) = match &mut self.set_up {
            Some(selected) => set_up_menu(page, context).update_page(selected, &mut context.controls)?,
            None => menu(page, context).update_page(&mut self.selected, &mut context.controls)?,
        };
        let stage_count = unlocked_stages(context).len();
        match choice {
            Choice::Stage => context.practice_stage = wrapped(context.practice_stage, step, stage_count),
            Choice::Difficulty => context.choose_difficulty(step),
            Choice::Ship => context.choose_ship(step),
            Choice::SetUp => self.set_up = self.set_up.is_none().then_some(0),
            Choice::Setting(setting) => context.practice.change(setting, step, context.assets.content()),
            Choice::Play(target, act) => {
                (context.is_practising, context.practice.start.act, context.practice_row) = (true, act, self.selected);
                return Some(Transition::Play(target));
            }
            Choice::Back => {
                context.practice_row = 0;
                return Some(Transition::Title);
            }
        }
        None
    }

    pub fn draw(&self, page: Rect, context: &Context) {
        let (pen, (scene, reached)) = (&context.pen, chosen_stage(context));
        if let Some(selected) = self.set_up {
            let menu = set_up_menu(page, context);
            draw_heading("Set up", page, pen);
            let (note, style) =
                ("A run with any of the first five changed has no score.", Style::text(13.0, FAINT).centred());
            pen.text_fitted(note, vec2(page.center().x, menu.bottom() + 22.0), style, page.w - 16.0, 10.0);
            return menu.draw(selected, pen);
        }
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
