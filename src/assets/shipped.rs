//! The files that are built into the program.

use super::kinds::{GAME_FILE, is_in_game};
use crate::trees::CollectTree;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;

pub(super) const GAME_TEXT: &str = include_str!("../../game.ron");
static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/starter");

/// Each file that a game reads, by its path from the top of that game.
fn game_files(prefix: &str, dir: &'static Dir) -> Vec<(String, &'static [u8])> {
    let own = dir.files().map(|file| (format!("{prefix}{}", file.path().to_string_lossy()), file.contents()));
    own.filter(|(path, _)| is_in_game(path)).chain(dir.dirs().flat_map(|dir| game_files(prefix, dir))).collect()
}

/// The text of each file that is built into the program, by path.
pub fn shipped_texts() -> BTreeMap<String, String> {
    let game_file = (GAME_FILE.to_owned(), GAME_TEXT.as_bytes());
    let files = [game_files("patterns/", &PATTERNS), game_files("assets/", &ASSETS), vec![game_file]].concat();
    files.into_iter().map(|(path, bytes)| (path, String::from_utf8_lossy(bytes).into_owned())).collect_tree()
}

/// What `new --game` writes.
pub fn starter_game() -> BTreeMap<String, Vec<u8>> {
    game_files("", &STARTER).into_iter().map(|(path, bytes)| (path, bytes.to_vec())).collect()
}

/// The shipped pattern that a file at `path` would override, in whichever folder its `patterns/` lies.
pub fn shipped_pattern(path: &str) -> Option<&'static str> {
    let path = format!("/{}", path.replace('\\', "/"));
    PATTERNS.get_file(path.rsplit_once("/patterns/")?.1)?.contents_utf8()
}

/// Whether `text` differs from the `shipped` one by more than its line endings.
pub(super) fn differs(text: &str, shipped: Option<&str>) -> bool {
    !shipped.is_some_and(|shipped| shipped.lines().eq(text.trim_start_matches('\u{feff}').lines()))
}

/// A game's own enemies are added to these.
pub(super) fn enemies() -> &'static str {
    include_str!("../../assets/enemies.ron")
}
