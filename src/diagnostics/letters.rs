//! Warns of letters that a game shows to its player and that no font has.

use crate::art::Fonts;
use crate::assets::{Assets, FileKind};
use crate::game::content::{Act, Content, Stage};
use crate::problem::{Place, Problem, quoted, stem};
use crate::trees::CollectTree;
use std::collections::BTreeSet;

const MAX_LISTED: usize = 12;

fn shown_in_stage<'a>(stage: &'a Stage, content: &'a Content) -> Vec<&'a str> {
    let mut texts = vec![&*stage.name, &stage.about];
    for act in &stage.acts {
        if let Act::Boss(boss) = act {
            texts.extend([&*boss.name, &boss.about].into_iter().chain(boss.attacks.iter().map(|attack| &*attack.name)));
        }
        for (name, ship) in &content.ships {
            let said = act.dialogue().iter().filter_map(|line| line.spoken(name, ship));
            texts.extend(said.flat_map(|line| [line.name, line.text]));
        }
    }
    texts
}

fn shown_in<'a>(path: &str, content: &'a Content) -> Option<Vec<&'a str>> {
    let game = &content.game;
    match FileKind::of(path) {
        FileKind::Game => {
            Some(vec![&game.title, &game.author, &game.title_screen.tagline, &game.ending.heading, &game.ending.text])
        }
        FileKind::Ship => content.ships.get(stem(path)).map(|ship| vec![&*ship.name, &ship.about]),
        FileKind::Stage => content.stages.get(stem(path)).map(|stage| shown_in_stage(stage, content)),
        _ => None,
    }
}

/// One warning for the file at `path`, whose text is `source`, at the first such letter.
pub fn missing_letters(path: &str, source: &str, assets: &Assets) -> Option<Problem> {
    let fonts = Fonts { own: assets.font().cloned() };
    let texts: BTreeSet<_> = shown_in(path, assets.content())?.into_iter().collect_tree();
    let mut missing: BTreeSet<_> = texts.into_iter().flat_map(str::chars).collect_tree();
    missing.retain(|&letter| !letter.is_control() && !fonts.can_show(letter));
    // A ship's name in dialogue is not in the stage's file, and is left to the ship's.
    let found = Vec::from_iter(source.char_indices().filter(|(_, letter)| missing.remove(letter)));
    let place = Place::START.after(&source[..found.first()?.0]);
    let listed = quoted(&String::from_iter(found.iter().take(MAX_LISTED).map(|&(_, letter)| letter)));
    let more = if found.len() > MAX_LISTED { format!(" and {} more", found.len() - MAX_LISTED) } else { String::new() };
    let cause = match &assets.content().game.font {
        Some(font) => format!("{} lacks the letters {listed}{more}, so they show as boxes", quoted(font)),
        None => format!(
            "the built-in font lacks the letters {listed}{more}; name one that has them as `font` in `game.ron`"
        ),
    };
    Some(Problem::new(place, cause))
}
