//! `game.ron`: what a game is called, and what it is made of.

use super::{Ending, Known, SHIPPED_SHIP, SceneryName, Stage, TitleScreen, text::one_line, values::named};
use crate::ron::{Cursor, Fields, named_file};
use crate::words::{ENDING, GAME, TITLE_SCREEN};
use std::{collections::BTreeMap, sync::Arc};

const VERSION: u32 = 1;

#[derive(Clone, Default)]
pub struct GameFile {
    pub title: String,
    pub author: String,
    /// Tells it from another game of the same title and author.
    pub id: String,
    /// The path of the font for the window's text.
    pub font: Option<String>,
    /// The story's scene names, in order. There is at least one.
    pub stages: Vec<String>,
    /// The stems of the ships' files. There is at least one, and the first is the default.
    pub ships: Vec<String>,
    /// What fills the window round the field, and what closes over the field between stages.
    pub surround: Option<SceneryName>,
    pub curtain: Option<SceneryName>,
    pub title_screen: TitleScreen,
    pub ending: Ending,
}

/// At least one of the `known`, and none twice.
fn names_in<T>(list: Cursor, kind: &str, whole: &str, known: &BTreeMap<String, T>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in list.list().filter(|&name| named(name, kind, known).is_some()) {
        if names.iter().any(|earlier| earlier == name.text()) {
            name.report(|| format!("a {kind} can be in {whole} only once"));
        } else {
            names.push(name.text().to_owned());
        }
    }
    if list.list().next().is_none() {
        list.report(|| format!("a game needs at least one {kind}"));
    }
    names
}

impl GameFile {
    pub fn read(
        root: Cursor,
        known_stages: &BTreeMap<String, Arc<Stage>>,
        known: Known,
        fonts: &BTreeMap<String, impl Sized>,
    ) -> GameFile {
        // A later format may have any fields, and only its version is worth a message.
        if let Some(version) = root.peek("version").filter(|version| version.as_number() > Some(VERSION.into())) {
            let number = version.number();
            version.report(|| {
                format!("it is of format version {number}, from a newer curtainfire; this one reads {VERSION}")
            });
            return GameFile::default();
        }
        root.record_of(&GAME, |file: &mut Fields| {
            file.need("version").whole(1..=VERSION);
            let title = one_line(file.need("title"));
            let title_screen =
                |screen: Cursor| screen.record_of(&TITLE_SCREEN, |f| TitleScreen::read(f, &title, known.names));
            let ships = file.get("ships").map(|ships| names_in(ships, "ship", "the list", known.ships));
            GameFile {
                author: file.get("author").map(one_line).unwrap_or_default(),
                id: file.get("id").map(one_line).unwrap_or_default(),
                font: file
                    .get("font")
                    .and_then(|font| Some(named_file(font, "font", "a `.ttf` or `.otf` file", fonts)?.0.clone())),
                stages: names_in(file.need("stages"), "stage", "the story", known_stages),
                ships: ships.unwrap_or_else(|| vec![SHIPPED_SHIP.to_owned()]),
                surround: file.get("surround").map(SceneryName::read),
                curtain: file.get("curtain").map(SceneryName::read),
                title_screen: file.get("title_screen").map(title_screen).unwrap_or_default(),
                ending: file.get("ending").map(|ending| ending.record_of(&ENDING, Ending::read)).unwrap_or_default(),
                title,
            }
        })
    }
}
