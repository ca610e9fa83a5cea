//! Turns the text of a file that decides the game into content. The game's own files and a replay's both come this way.

use super::{FileKind, own_game};
use crate::engine::pattern::{self, Program};
use crate::game::content::{Content, GameFile, Horde, ShipKind, Source, Stage, Tuning, read_enemies};
use crate::problem::{Place, Problem, stem};
use crate::ron;
use crate::trees::CollectTree;
use std::{collections::BTreeMap, sync::Arc};

/// If it fails, `content` is as it was. A stranger's file has further limits.
pub fn read_source(
    path: &str,
    source: Arc<Source>,
    is_strangers: bool,
    content: &mut Content,
) -> Result<(), Vec<Problem>> {
    let Source { text, used } = &*source;
    match FileKind::of(path) {
        FileKind::Pattern => {
            let used_text = |wanted: &str| used.iter().find(|(path, _)| path == wanted).map(|(_, text)| text.clone());
            let program = pattern::compile_using(path, text, &content.names, &used_text)?;
            if is_strangers {
                own_game::check_pattern(&program)?;
            }
            content.patterns.insert(path.to_owned(), Arc::new(program));
        }
        FileKind::Tuning => content.tuning = ron::read(text, |root| Tuning::read(root, &content.patterns))?,
        FileKind::Ship => read_ship(path, text, content)?,
        FileKind::Enemies => {
            let mut enemies = BTreeMap::new();
            for text in used.iter().map(|(_, text)| text).chain([text]) {
                enemies.extend(ron::read(text, |root| read_enemies(root, content.known()))?);
            }
            content.enemies = enemies;
        }
        FileKind::Stage => read_stage(path, text, is_strangers, content)?,
        FileKind::Horde => content.horde = Some(ron::read(text, |root| Horde::read(root, content.known()))?.into()),
        FileKind::Game => {
            let fonts = used.iter().map(|(path, _)| (path.clone(), ())).collect_tree();
            content.game = ron::read(text, |root| GameFile::read(root, &content.stages, content.known(), &fonts))?;
        }
        _ => return Err(vec![Problem::new(Place::START, "no file of this kind decides a game")]),
    }
    content.sources.insert(path.to_owned(), source);
    Ok(())
}

fn read_ship(path: &str, text: &str, content: &mut Content) -> Result<(), Vec<Problem>> {
    let ship = ron::read(text, |root| ShipKind::read(root, &content.tuning, &content.patterns, &content.names))?;
    content.ships.insert(stem(path).to_owned(), Arc::new(ship));
    Ok(())
}

fn read_stage(path: &str, text: &str, is_strangers: bool, content: &mut Content) -> Result<(), Vec<Problem>> {
    let stage = ron::read(text, |root| Stage::read(root, content.known()))?;
    if is_strangers {
        own_game::check_stage(&stage)?;
    }
    content.stages.insert(stem(path).to_owned(), Arc::new(stage));
    Ok(())
}

/// Adds an empty ship, stage or pattern, so that other files can name it.
pub fn add_stand_in(path: &str, content: &mut Content) -> Result<(), Vec<Problem>> {
    match FileKind::of(path) {
        FileKind::Ship => read_ship(path, r#"(name: "?")"#, content),
        FileKind::Stage => read_stage(path, r#"(name: "?", acts: [])"#, false, content),
        _ => {
            let empty = pattern::compile("", "(run: [])")?;
            let empty = Program { path: path.to_owned(), name: stem(path).to_owned(), ..empty };
            content.patterns.insert(path.to_owned(), Arc::new(empty));
            Ok(())
        }
    }
}
