//! Reads a RON pattern file into a `Program`.

mod bullets;
mod compiler;
mod enemies;
mod parts;
mod reactions;
mod shapes;
mod steps;
mod uses;
mod warnings;

pub use uses::{ReadFile, paths_used_by};
pub use warnings::{MAX_TAIL, MIN_WARNING};

use super::{GameNames, Program, parse_expression::Names};
use crate::problem::{Problem, sort_by_place, stem};
use crate::ron::{self, Cursor, Document, Fields};
use crate::trees::CollectTree;
use crate::words;
use compiler::{Compiler, Part};
use glam::Vec2;
use std::collections::BTreeMap;
use uses::UsedFile;

/// The maps whose entries a pattern also takes from the files that it uses.
const DEFINITIONS: [&str; 5] = ["params", "vars", "bullets", "enemies", "parts"];

pub fn compile(path: &str, text: &str, game: &GameNames, read: &ReadFile) -> Result<Program, Vec<Problem>> {
    let own = Document::parse(text, 0).map_err(|problem| vec![problem])?;
    let used = uses::load(path, &own, read).map_err(|problem| vec![problem])?;
    let documents = [&own].into_iter().chain(used.iter().map(|file| &file.document));
    ron::read_together(documents, |roots| {
        roots[0].record_of(&words::PATTERN, |file| program(path, file, roots, &used, game))
    })
    .map_err(|problems| {
        let mut problems: Vec<Problem> =
            problems.into_iter().map(|problem| uses::at_its_entry(problem, &used)).collect();
        sort_by_place(&mut problems);
        problems
    })
}

fn program<'a>(
    path: &str,
    file: &mut Fields<'a>,
    roots: &[Cursor<'a>],
    used: &[UsedFile],
    game: &GameNames,
) -> Program {
    let name = file.get("name").map_or(stem(path), Cursor::text).to_owned();
    DEFINITIONS.into_iter().chain(["use"]).for_each(|field| _ = file.get(field));
    let [params, vars, bullets, enemies, parts] = DEFINITIONS.map(|field| uses::joined(field, roots, used));
    let mut compiler = Compiler {
        game: game.clone(),
        names: Names { params: numbered(&params), ..Names::default() },
        param_values: params.iter().map(|(_, value)| value.as_number()).collect(),
        bullets: numbered(&bullets),
        enemies: numbered(&enemies),
        parts: parts.iter().map(|&(name, cursor)| (name, Part::Unread(cursor))).collect_tree(),
        ..Compiler::default()
    };
    let vars = compiler.declare(&vars, &bullets);
    parts.iter().for_each(|&(name, cursor)| _ = compiler.part(name, cursor));
    Program {
        path: path.to_owned(),
        used_paths: used.iter().map(|file| file.path.clone()).collect(),
        name,
        is_weapon: file.get("weapon").is_some_and(Cursor::flag),
        field: file.get("field").map(|field| field.record_of(&words::FIELD_SIZE, field_size)),
        params: params.iter().map(|&(name, value)| (name.to_owned(), value.number())).collect(),
        bullets: bullets.iter().enumerate().map(|(index, &(_, kind))| compiler.bullet(index, kind)).collect(),
        enemies: enemies.iter().map(|&(_, kind)| compiler.enemy(kind)).collect(),
        run: compiler.emitter_script(file.need("run")),
        on_death: compiler.on_death(file),
        has_shared_state: !vars.is_empty() || !compiler.signals.is_empty() || compiler.needs_shared_state.get(),
        vars,
        signals: compiler.signals.len(),
        laser_runs: compiler.laser_runs,
        fires: compiler.fires,
        origins: compiler.origins,
        bulletml: None,
        warnings: roots[0].take_warnings(),
        attack_warnings: compiler.attack_warnings,
    }
}

pub fn field_size(fields: &mut Fields) -> Vec2 {
    ["width", "height"].map(|name| fields.need(name).within(100.0..=8000.0)).into()
}

fn numbered<'a>(entries: &[(&'a str, Cursor)]) -> BTreeMap<&'a str, usize> {
    entries.iter().enumerate().map(|(index, &(name, _))| (name, index)).collect_tree()
}
