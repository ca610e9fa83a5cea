//! `check`: the errors and warnings of files and folders, each read as the game would read it from its own folder.

use super::game::{assets_of, chosen_game, home_of, placed_in, read_game};
use super::load::known_as;
use super::replay::{failure_of, is_replay, read_replay};
use super::{Failure, arguments::SharedArgs};
use crate::accents::composed;
use crate::assets::{Assets, FileChange, FileKind, GAME_FILE, Home, is_in_game, is_loose_in_assets, is_pattern_text};
use crate::diagnostics::{Diagnostic, Severity, to_json, warnings_of};
use crate::engine::pattern::is_bulletml;
use crate::platform;
use crate::problem::{FileProblem, Place, Problem};
use crate::trees::CollectTree;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{self, Path, PathBuf};

/// A file to check.
struct Subject {
    /// As the user would write it.
    shown: String,
    /// The folder that holds its `patterns/` or `assets/`, and its path from there.
    root: PathBuf,
    path: String,
}

fn is_game_folder(folder: &Path) -> bool {
    let file = folder.join(GAME_FILE);
    file.is_file() && !platform::read_text(file).is_ok_and(|text| is_pattern_text(&text))
}

/// Splits a path at the top of the game that it is part of, or else before the `assets/` or `patterns/` that it lies in.
fn split_at_root(file: &Path) -> Option<(PathBuf, String)> {
    let from = |root: &Path| Some(composed(file.strip_prefix(root).ok()?.to_str()?).replace(path::MAIN_SEPARATOR, "/"));
    let game = file.ancestors().find(|&top| from(top).is_some_and(|path| is_in_game(&path)) && is_game_folder(top));
    let in_assets = file.ancestors().skip(1).take(2).filter(|folder| folder.ends_with("assets"));
    let mut folders = in_assets.chain(file.ancestors().skip(1).filter(|folder| folder.ends_with("patterns")));
    let root = game.or_else(|| folders.next()?.parent())?;
    from(root).filter(|path| !path.contains("../")).map(|path| (root.to_owned(), path))
}

impl Subject {
    fn new(shown: String) -> Subject {
        let file = Path::new(&shown);
        // A file that is not on disk may be a shipped one.
        let whole_paths = [path::absolute(file), file.canonicalize()].into_iter().flatten().filter(|_| file.exists());
        let (root, path) = whole_paths.filter_map(|whole| split_at_root(&whole)).next().unwrap_or_default();
        Subject { path: if path.is_empty() { known_as(&shown, &Home::WorkingDirectory) } else { path }, root, shown }
    }

    fn placed(&self, problem: &Problem) -> FileProblem {
        problem.clone().in_file(&self.shown)
    }
}

/// Whether a file that was found in a folder is a save, XML of another kind, or a picture or sound of no game.
fn is_unrelated(subject: &Subject) -> bool {
    let is_other = |text: String| match is_bulletml(&subject.path) {
        true => text.contains('<') && !text.contains("bulletml"),
        false => text.contains("version:") && !text.contains("run:"),
    };
    let is_media =
        std::path::absolute(&subject.shown).is_ok_and(|whole| FileKind::of(&whole.to_string_lossy()).is_media());
    subject.root.as_os_str().is_empty() && (is_media || platform::read_text(&subject.shown).is_ok_and(is_other))
}

fn subjects(name: &str) -> Result<Vec<Subject>, Failure> {
    if !Path::new(name).is_dir() {
        return Ok(vec![Subject::new(name.to_owned())]);
    }
    // Windows hides the `.txt` that Notepad adds.
    for misnamed in platform::files_of_game(name.as_ref()).iter().filter(|path| path.ends_with(".ron.txt")) {
        let (file, cause) = (Path::new(name).join(misnamed), "the game does not read this file; remove the `.txt`");
        platform::say(Problem::new(Place::START, cause).as_warning().in_file(&file.to_string_lossy()));
    }
    let shown = |path: String| path.strip_prefix("./").unwrap_or(&path).to_owned();
    let found = platform::game_files_in(Path::new(name)).into_iter().map(shown).map(Subject::new);
    let found: Vec<Subject> = found.filter(|subject| !is_unrelated(subject)).collect();
    let none = || Failure::Input(format!("curtainfire: the folder {name} has no patterns or assets"));
    if found.is_empty() { Err(none()) } else { Ok(found) }
}

/// A file that is only used has no errors of its own. Its users have them, and those that are checked report them.
fn error_as_used(path: &str, assets: &Assets, is_checked: impl Fn(&str) -> bool) -> Option<FileProblem> {
    let is_judged = assets.has(path) && !assets.is_only_used(path) || assets.users_of(path).any(is_checked);
    let mut problems = assets.users_of(path).flat_map(|user| assets.problems_of(user));
    problems.find(|found| !is_judged && found.problem.cause.contains(path)).cloned()
}

/// Reads them all before any is judged, as a file that another uses needs no `run`.
fn load(root: &Path, subjects: &[&Subject], game: Option<&Path>) -> Result<Assets, Failure> {
    let game = game.filter(|_| root.as_os_str().is_empty());
    let files = game.map_or_else(|| Ok(platform::read_overrides_in(root)), read_game)?;
    let mut assets = assets_of(home_of(game), files, root);
    let read = |subject: &&Subject| platform::read_game_file(&subject.path, subject.shown.as_ref());
    assets.update(subjects.iter().filter(|subject| !assets.has(&subject.path)).map(read).collect());
    for Subject { path, shown, .. } in subjects {
        // A loose file in `assets/` that has no `run` is more likely a misnamed asset than a broken pattern.
        if is_loose_in_assets(path) && assets.text(path).is_none_or(|text| text.contains("run:") || is_bulletml(path)) {
            assets.open_as_pattern(path, || platform::read_text(shown));
        }
    }
    Ok(assets)
}

/// Those of every file of a game. `game` is its folder or its zip.
fn diagnose_game(game: &Path, home: Home, files: Vec<FileChange>) -> Vec<Diagnostic> {
    let paths: BTreeSet<String> = files.iter().map(|file| file.path.clone()).collect_tree();
    let assets = assets_of(home, files, game);
    let placed =
        |severity, found: &FileProblem| Diagnostic::new(severity, placed_in(game, found), assets.text(&found.path));
    let warnings =
        paths.iter().flat_map(|path| warnings_of(path, &assets).into_iter().map(|warning| warning.in_file(path)));
    let warnings = warnings.map(|warning| placed(Severity::Warning, &warning));
    warnings.chain(assets.root_problems().map(|found| placed(Severity::Error, found))).collect()
}

fn fail_with(messages: Vec<String>) -> Result<(), Failure> {
    if messages.is_empty() { Ok(()) } else { Err(Failure::Input(messages.join("\n"))) }
}

/// Prints the warnings, and gives the errors.
fn say_warnings(diagnostics: &[Diagnostic]) -> Vec<String> {
    let of = |severity| diagnostics.iter().filter(move |found| found.severity == severity);
    of(Severity::Warning).for_each(platform::say);
    of(Severity::Error).map(Diagnostic::to_string).collect()
}

pub fn check_game(game: &Path, home: Home, files: Vec<FileChange>) -> Result<(), Failure> {
    fail_with(say_warnings(&diagnose_game(game, home, files)))
}

pub fn check(names: &[String], as_json: bool, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let chosen = chosen_game(shared);
    let is_zip = |name: &&String| Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
    let (replays, rest): (Vec<&String>, Vec<&String>) = names.iter().partition(|name| is_replay(name));
    let (zips, others): (Vec<&String>, Vec<&String>) = rest.into_iter().partition(is_zip);
    let mut games: Vec<&Path> = zips.into_iter().map(Path::new).collect();
    if names.is_empty() {
        let nothing = || Failure::Usage("error: check needs a FILE, a folder, a zip or --game".to_owned());
        games.push(chosen.as_deref().ok_or_else(nothing)?);
    }
    let results = games.into_iter().map(|game| Ok(diagnose_game(game, home_of(Some(game)), read_game(game)?)));
    let (mut diagnostics, mut refusals) = (Vec::new(), Vec::new());
    let play = |name: &String| {
        let played = read_replay(name, shared, None)?.play_through(shared.engines()[0]);
        played.map(|_| Vec::new()).map_err(|cause| failure_of(name, cause))
    };
    for result in results.chain(replays.into_iter().map(play)).chain([diagnose_files(&others, chosen.as_deref())]) {
        match result {
            Err(Failure::Input(message)) => refusals.push(message),
            found => diagnostics.extend(found?),
        }
    }
    if as_json {
        writeln!(out, "{}", to_json(&diagnostics)).and_then(|()| out.flush())?;
        let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error).count();
        refusals.extend((errors > 0).then(|| format!("curtainfire: errors found: {errors}")));
    } else {
        refusals.extend(say_warnings(&diagnostics));
    }
    fail_with(refusals)
}

/// A file that lies in no game is checked with the looks and sounds of `game`.
fn diagnose_files(names: &[&String], game: Option<&Path>) -> Result<Vec<Diagnostic>, Failure> {
    let all: Vec<Vec<Subject>> = names.iter().map(|name| subjects(name)).collect::<Result<_, _>>()?;
    let all: Vec<Subject> = all.into_iter().flatten().collect();
    let mut by_root: BTreeMap<&Path, Vec<&Subject>> = BTreeMap::new();
    all.iter().for_each(|subject| by_root.entry(&subject.root).or_default().push(subject));
    let games = by_root.into_iter().map(|(root, subjects)| Ok((root, load(root, &subjects, game)?)));
    let games: BTreeMap<_, _> = games.collect::<Result<_, Failure>>()?;
    let checked: BTreeSet<_> = all.iter().map(|subject| (&subject.root, subject.path.as_str())).collect_tree();
    let mut diagnostics = Vec::new();
    for subject @ Subject { root, path, .. } in &all {
        let assets = &games[root.as_path()];
        // A name is unknown because its own file is broken. If that file is checked too, its error is enough.
        let is_told =
            |found: &&FileProblem| assets.cause_of(found).is_some_and(|cause| checked.contains(&(root, cause)));
        let placed =
            |severity, problem: &Problem| Diagnostic::new(severity, subject.placed(problem), assets.text(path));
        let errors = assets.problems_of(path).iter().filter(|found| !is_told(found));
        diagnostics.extend(errors.map(|found| placed(Severity::Error, &found.problem)));
        let as_used = error_as_used(path, assets, |user| checked.contains(&(root, user)));
        diagnostics
            .extend(as_used.map(|found| Diagnostic::new(Severity::Error, found.clone(), assets.text(&found.path))));
        diagnostics.extend(warnings_of(path, assets).iter().map(|warning| placed(Severity::Warning, warning)));
    }
    Ok(diagnostics)
}
