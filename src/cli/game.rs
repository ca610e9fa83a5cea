//! Opens the game that the command line asks for: a folder, a zip, or else the working directory.

use super::{Failure, arguments::SharedArgs};
use crate::assets::{Assets, FileChange, GAME_FILE, Home};
use crate::platform;
use crate::problem::FileProblem;
use std::path::{Path, PathBuf};

/// The folder or zip that `--game` names, or else the zip that lies beside the program.
pub fn chosen_game(shared: &SharedArgs) -> Option<PathBuf> {
    shared.game.clone().or_else(platform::bundled_game)
}

pub fn home_of(game: Option<&Path>) -> Home {
    game.map_or(Home::WorkingDirectory, |game| if game.is_dir() { Home::Folder(game.to_owned()) } else { Home::Zip })
}

/// The files of a folder or a zip that must be a game.
pub fn read_game(game: &Path) -> Result<Vec<FileChange>, Failure> {
    let files = if game.is_dir() { Ok(platform::read_overrides_in(game)) } else { platform::read_zip(game) };
    let no_game =
        format!("it is no game, as it has no `{GAME_FILE}` at its top; `new --game` writes one to start from");
    let files =
        files.and_then(|files| if files.iter().any(|file| file.path == GAME_FILE) { Ok(files) } else { Err(no_game) });
    files.map_err(|cause| Failure::Input(format!("curtainfire: {}: {cause}", game.display())))
}

/// The shipped files with `files` over them. Patterns that are no part of a game find what they use from `root`.
pub fn assets_of(home: Home, files: Vec<FileChange>, root: &Path) -> Assets {
    let (mut assets, root) = (Assets::shipped(), root.to_owned());
    assets.read_used_files_with(move |user, path| platform::read_used_file(&root, user, path));
    assets.open(home, files);
    assets
}

/// With its path as the user would write it.
pub fn placed_in(game: &Path, found: &FileProblem) -> FileProblem {
    found.problem.clone().in_file(&game.join(&found.path).to_string_lossy())
}

fn fail_on_problems_in(game: &Path, assets: &Assets) -> Result<(), Failure> {
    super::fail_on_problems(&Vec::from_iter(assets.root_problems().map(|found| placed_in(game, found))))
}

pub fn open_assets(shared: &SharedArgs) -> Result<Assets, Failure> {
    let (game, here) = (chosen_game(shared), Path::new(""));
    let files = game.as_deref().map_or_else(|| Ok(platform::read_overrides_in(here)), read_game)?;
    let mut assets = assets_of(home_of(game.as_deref()), files, here);
    // Nobody can mend a zip as it plays, and without its `game.ron` a game would be the shipped one.
    if assets.home == Home::Zip || assets.own_game().is_some() && !assets.problems_of(GAME_FILE).is_empty() {
        fail_on_problems_in(game.as_deref().unwrap_or(here), &assets)?;
    }
    if assets.own_game().is_some() {
        platform::report_game(&assets.content().game.title, &assets.content().game.author);
    }
    super::ship::choose_ship(shared, &mut assets)?;
    super::ship::check_preferred(shared, &assets)?;
    Ok(assets)
}
