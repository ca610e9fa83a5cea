//! Finds and checks the scenes and files that the command line names.

use super::{Failure, arguments::SharedArgs, fail_on_problems, game::open_assets, memory::check_memory};
use crate::accents::composed;
use crate::assets::{Assets, FileKind, GAME_FILE, Home, is_in_game, is_pattern_text, no_such_file};
use crate::diagnostics::warnings_of;
use crate::game::scenes::{MILLION, Stress, StressSettings, Target};
use crate::platform;
use crate::problem::{quoted, unknown};
use std::path::{MAIN_SEPARATOR, Path};

/// The path by which the game knows a file that the user has named.
pub fn known_as(name: &str, home: &Home) -> String {
    let name = &name.replace(MAIN_SEPARATOR, "/");
    let is_pattern = || platform::read_text(name).is_ok_and(|text| is_pattern_text(&text));
    let from_top = |folder: &Path| {
        let file = Path::new(name).canonicalize().ok()?;
        Some(file.strip_prefix(folder.canonicalize().ok()?).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"))
    };
    let within = if let Home::Folder(folder) = home { from_top(folder) } else { None };
    match within.as_deref().filter(|path| is_in_game(path)).unwrap_or(name) {
        GAME_FILE if is_pattern() => format!("./{GAME_FILE}"),
        path if is_in_game(path) => composed(path),
        path => path.to_owned(),
    }
}

pub fn say_warnings_of(path: &str, assets: &Assets) {
    warnings_of(path, assets).iter().for_each(|warning| platform::say(warning.as_warning().in_file(path)));
}

pub fn load_pattern(name: &str, assets: &mut Assets) -> Result<String, Failure> {
    let path = &known_as(name, &assets.home);
    if FileKind::of(path) != FileKind::Pattern {
        return Err(Failure::Input(format!("curtainfire: {} is an asset, not a pattern", quoted(path))));
    }
    let is_a_game = |text: String| text.contains("version:") && !text.contains("run:");
    if Path::new(path).ends_with(GAME_FILE) && platform::read_text(name).is_ok_and(is_a_game) {
        let advice = "is a game's file, not a pattern; give its folder to --game";
        return Err(Failure::Input(format!("curtainfire: {} {advice}", quoted(path))));
    }
    let file = assets.home.file_of(path).ok_or_else(no_such_file);
    assets.open_as_pattern(path, || platform::read_text(file?));
    say_warnings_of(path, assets);
    Ok(path.to_owned())
}

/// The scene or the pattern file that `name` stands for. The file may be broken: see `Assets::problems_for`.
pub fn find_target(name: &str, shared: &SharedArgs, assets: &mut Assets) -> Result<Target, Failure> {
    if let Some(&scene) = Stress::ALL.iter().find(|scene| scene.name() == name) {
        let usual = scene.default_settings();
        let count = shared.counts().first().copied().unwrap_or(usual.count);
        let target = Target::Stress(scene, StressSettings { count, clump: shared.clump, ..usual });
        check_memory(std::slice::from_ref(&target), &shared.engines()[..1])?;
        return Ok(target);
    }
    match name {
        "million" => return Ok(Target::Pattern(MILLION.to_owned())),
        "story" => return Ok(Target::Story),
        "horde" => return Ok(Target::Horde),
        _ => {}
    }
    if let Some((scene, number)) = name.rsplit_once(':')
        && let Some(stage) = assets.content().stages.get(scene)
    {
        let count = stage.attacks().count();
        let number = number.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        let no_such = format!("curtainfire: {} is no attack: {scene} has {count}, counted from 1", quoted(name));
        return Ok(Target::Attack(scene.to_owned(), number.ok_or(Failure::Input(no_such))? - 1));
    }
    if assets.content().stages.contains_key(name) {
        say_warnings_of(&format!("assets/stages/{name}.ron"), assets);
        return Ok(Target::Stage(name.to_owned()));
    }
    fail_on_problems(assets.problems_of(&format!("assets/stages/{name}.ron")))?;
    let path = Path::new(name);
    if path.extension().is_none() && !path.exists() {
        if path.with_extension("ron").is_file() {
            let (scene, file) = (quoted(name), quoted(&format!("{name}.ron")));
            return Err(Failure::Input(format!("curtainfire: unknown scene {scene}; did you mean {file}?")));
        }
        let stages = assets.content().stages.keys().map(String::as_str);
        let scenes: Vec<&str> =
            stages.chain(["story", "horde", "million"]).chain(Stress::ALL.map(Stress::name)).collect();
        return Err(Failure::Input(format!("curtainfire: {}", unknown("scene", name, &scenes))));
    }
    load_pattern(name, assets).map(Target::Pattern)
}

/// As `find_target`, but a broken file is a failure.
pub fn load_valid_target(name: &str, shared: &SharedArgs) -> Result<(Target, Assets), Failure> {
    let mut assets = open_assets(shared)?;
    let target = find_target(name, shared, &mut assets)?;
    fail_on_problems(assets.problems_for(&target))?;
    Ok((target, assets))
}
