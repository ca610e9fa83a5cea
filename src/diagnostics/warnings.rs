//! Mistakes that do not stop a file from running.

use super::letters::missing_letters;
use super::shader::shader_warnings;
use crate::assets::{Assets, FileKind, GAME_FILE, SOUNDS, scenery_name, shader_entry, shader_prelude, shipped_texts};
use crate::game::content::{Content, GameFile, SceneryName, TitleScreen};
use crate::game::scenes::{Stress, Target};
use crate::problem::{Place, Problem, nearest, quoted, sort_by_place, stem, unknown};
use crate::sound::built_in_names;

/// In the order of their places. A file with errors has none.
pub fn warnings_of(path: &str, assets: &Assets) -> Vec<Problem> {
    let (Some(text), [], content) = (assets.text(path), assets.problems_of(path), assets.content()) else {
        return Vec::new();
    };
    let mut warnings = match FileKind::of(path) {
        FileKind::Pattern if assets.is_stray(path) => vec![never_read(path)],
        FileKind::Pattern if assets.is_only_used(path) || !content.patterns.contains_key(path) => {
            warnings_as_used(path, assets)
        }
        FileKind::Pattern => content.pattern(path).warnings_as(is_hostile(path, content)),
        FileKind::Game => game_warnings(&content.game, assets),
        FileKind::Horde => {
            [missing_scenery(&content.horde().scenery, assets), content.horde().warnings.clone()].concat()
        }
        FileKind::Sounds => unplayed_effects(assets),
        FileKind::Stage => stage_warnings(stem(path), assets),
        FileKind::Shader if scenery_name(path).is_none() && !shipped_texts().contains_key(path) => {
            vec![never_read(path)]
        }
        FileKind::Shader if path.ends_with(".vert") => shader_warnings(text, None, Some("main")),
        FileKind::Shader => {
            let before = shader_prelude(path, text).iter().filter_map(|path| assets.text(path));
            let prelude = Vec::from_iter(before.map(|text| text.trim_start_matches('\u{feff}'))).join("\n");
            shader_warnings(text, Some(&prelude), shader_entry(path, text))
        }
        _ => Vec::new(),
    };
    // A broken `game.ron` names no font, and a broken `assets/sounds.ron` no music.
    if assets.problems_of(GAME_FILE).is_empty() {
        warnings.extend(missing_letters(path, text, assets));
    }
    if !assets.problems_of(SOUNDS).is_empty() {
        warnings.retain(|warning| !warning.cause.contains("unknown song"));
    }
    sort_by_place(&mut warnings);
    warnings
}

/// A file that is not compiled by itself has the warnings that its first user found in it.
fn warnings_as_used(path: &str, assets: &Assets) -> Vec<Problem> {
    let Some(user) = assets.users_of(path).find_map(|user| assets.content().patterns.get(user)) else {
        return Vec::new();
    };
    user.warnings.iter().filter(|warning| user.path_of(warning.place) == path).cloned().collect()
}

fn never_read(path: &str) -> Problem {
    let shipped = shipped_texts();
    let known = shipped.keys().filter_map(|path| path.strip_prefix("assets/"));
    let known: Vec<&str> = known.chain(["looks.ron", "sounds.ron"]).collect();
    let hint = match nearest(path.trim_start_matches("assets/"), &known) {
        Some(near) => format!("did you mean {}?", quoted(&format!("assets/{near}"))),
        None => "stages go in `assets/stages/`, songs in `assets/music/` and patterns in `patterns/`".to_owned(),
    };
    Problem::new(Place::START, format!("the game does not read this file; {hint}"))
}

/// Whether the pattern is fired at the ship. What names it decides that, and otherwise its own `weapon` does.
fn is_hostile(path: &str, content: &Content) -> bool {
    let (ships, horde) = (content.ships.values().flat_map(|ship| ship.patterns()), content.horde());
    let mut weapons = ships.chain(horde.weapon_patterns());
    let combat = Target::Stress(Stress::Combat, Stress::Combat.default_settings());
    let is_weapon = weapons.any(|weapon| weapon == path) || combat.patterns(content).contains(&path);
    let is_attack = content.stages.values().any(|stage| stage.patterns().contains(&path))
        || content.enemies.values().any(|enemy| enemy.attack.as_deref() == Some(path));
    is_attack || !(is_weapon || content.pattern(path).is_weapon)
}

/// An effect that was meant to replace one of the game's own, and is misspelt, would otherwise just not be heard.
fn unplayed_effects(assets: &Assets) -> Vec<Problem> {
    let others = assets.paths().filter(|path| FileKind::of(path) != FileKind::Sounds);
    let texts = others.filter_map(|path| assets.text(path)).filter(|text| text.contains("Sound"));
    let (texts, built_in): (Vec<&str>, _) = (texts.collect(), built_in_names());
    let warning = |name: &str, place| {
        let in_quotes = format!("\"{name}\"");
        (!built_in.contains(&name) && !texts.iter().any(|text| text.contains(&in_quotes))).then(|| {
            let hint = nearest(name, &built_in).map(|near| format!("; did you mean {}?", quoted(near)));
            Problem::new(place, format!("nothing plays the effect {}{}", quoted(name), hint.unwrap_or_default()))
        })
    };
    assets.media().sounds.effects.iter().filter_map(|(name, effect)| warning(name, effect.place)).collect()
}

fn missing(known: &[&str], kind: &str, name: &str, place: Place, outcome: &str) -> Option<Problem> {
    (!known.contains(&name)).then(|| Problem::new(place, format!("{outcome}: {}", unknown(kind, name, known))))
}

fn missing_scenery<'a>(named: impl IntoIterator<Item = &'a SceneryName>, assets: &Assets) -> Vec<Problem> {
    let known = assets.scenery_names();
    named.into_iter().filter_map(|it| missing(&known, "scenery", &it.name, it.place, "it is not drawn")).collect()
}

fn game_warnings(game: &GameFile, assets: &Assets) -> Vec<Problem> {
    let TitleScreen { music, music_place, emblem, .. } = &game.title_screen;
    let mut warnings = missing_scenery([&game.surround, &game.curtain, emblem].into_iter().flatten(), assets);
    warnings.extend(missing(&assets.music_names(), "song", music, *music_place, "the title screen is silent"));
    let ending = game.ending.music.iter();
    warnings.extend(
        ending.flat_map(|(name, at)| missing(&assets.music_names(), "song", name, *at, "the ending is silent")),
    );
    warnings
}

fn stage_warnings(scene: &str, assets: &Assets) -> Vec<Problem> {
    let (content, stage, songs) = (assets.content(), &assets.content().stages[scene], assets.music_names());
    let stages: Vec<&str> = assets.paths().filter(|path| FileKind::of(path) == FileKind::Stage).map(stem).collect();
    let song = missing(&songs, "song", &stage.music, stage.music_place, "the stage is silent");
    let themes = stage.bosses().filter_map(|boss| boss.music.as_ref());
    let themes = themes.filter_map(|(name, place)| missing(&songs, "song", name, *place, "the fight is silent"));
    let next = stage.next.as_ref();
    let listed = content.game.stages.iter().skip_while(|&name| name != scene).nth(1);
    let unused = || Problem::new(stage.next_place, "`next` does nothing here: `stages` in `game.ron` gives the order");
    let is_shipped = shipped_texts().contains_key(&format!("assets/stages/{scene}.ron"));
    let next = next.and_then(|name| match content.follows_next {
        true => missing(&stages, "stage", name, stage.next_place, "the story ends here"),
        false => (listed != Some(name) && !is_shipped).then(unused),
    });
    stage
        .warnings
        .iter()
        .cloned()
        .chain(song)
        .chain(themes)
        .chain(next)
        .chain(missing_scenery(stage.all_scenery(), assets))
        .collect()
}
