//! `assets/ships/*.ron`: a ship that can be flown. What its file leaves out comes from the tuning.

use super::text::{one_line, paragraph};
use super::tuning::MAX_POWER_LEVELS;
use super::values::{pattern_path, ticks};
use super::{BombTuning, Hull, Portrait, Tuning};
use crate::engine::Programs;
use crate::engine::pattern::GameNames;
use crate::engine::pattern::look::{AnyLook, Colour};
use crate::ron::{Cursor, Fields};
use crate::words::{BOMB, SHIP};
use std::{collections::BTreeMap, sync::Arc};

/// The ship of a game that lists none.
pub const SHIPPED_SHIP: &str = "swift";
const DEFAULT_SIZE: f32 = 13.0;

/// By the stem of their files.
pub type ShipKinds = BTreeMap<String, Arc<ShipKind>>;

pub struct ShipKind {
    pub name: String,
    pub about: String,
    pub look: AnyLook<Hull>,
    /// Shown beside its lines of dialogue.
    pub portrait: Option<Portrait>,
    pub colour: Colour,
    /// The drawn radius.
    pub size: f32,
    /// Whether a pod is drawn for each level of power, where the shipped weapons fire from.
    pub has_pods: bool,
    pub speed: f32,
    pub focused_speed: f32,
    pub hit_radius: f32,
    pub graze_radius: f32,
    /// For each life.
    pub bombs: u32,
    pub bomb: BombKind,
    /// By level of power. Neither is empty, and the last of each serves for every level above it.
    weapons: Vec<String>,
    focused_weapons: Vec<String>,
}

pub struct BombKind {
    pub pattern: Option<String>,
    pub ticks: u32,
    pub safe_ticks_after: u32,
    pub wave: Option<Wave>,
}

/// Grows from where the bomb was dropped. Within it bullets become items, and enemies take `damage` on each tick.
#[derive(Clone, Copy)]
pub struct Wave {
    pub speed: f32,
    pub damage: i32,
}

fn weapons(cursor: Cursor, patterns: &Programs) -> Vec<String> {
    if !cursor.is_list() {
        return vec![pattern_path(cursor, patterns)];
    }
    let paths: Vec<String> = cursor.list().map(|path| pattern_path(path, patterns)).collect();
    if !(1..=MAX_POWER_LEVELS).contains(&paths.len()) {
        cursor.report(|| format!("expected a pattern for each level of power: from 1 to {MAX_POWER_LEVELS} of them"));
    }
    paths
}

fn distance_or(fields: &mut Fields, name: &'static str, default: f32) -> f32 {
    fields.get(name).map_or(default, |distance| distance.within(0.0..=1000.0))
}

impl BombKind {
    fn of(tuning: &BombTuning) -> BombKind {
        let wave = Some(Wave { speed: tuning.speed, damage: tuning.damage });
        BombKind { pattern: None, ticks: tuning.ticks, safe_ticks_after: tuning.safe_ticks_after, wave }
    }

    fn read(f: &mut Fields, tuning: &BombTuning, patterns: &Programs) -> BombKind {
        let has_wave = f.get("wave").is_none_or(Cursor::flag);
        for unused in ["speed", "damage"].into_iter().filter_map(|name| f.get(name)).filter(|_| !has_wave) {
            unused.report(|| "this is for the bomb's wave, and `wave` is false".to_owned());
        }
        let wave = Wave {
            speed: distance_or(f, "speed", tuning.speed),
            damage: f.get("damage").map_or(tuning.damage, |damage| damage.whole(0..=10_000_000) as i32),
        };
        BombKind {
            pattern: f.get("pattern").map(|path| pattern_path(path, patterns)),
            ticks: f.get("ticks").map_or(tuning.ticks, |length| ticks(length).max(1)),
            safe_ticks_after: f.get("safe_ticks_after").map_or(tuning.safe_ticks_after, ticks),
            wave: has_wave.then_some(wave),
        }
    }
}

impl ShipKind {
    pub fn read(root: Cursor, tuning: &Tuning, patterns: &Programs, names: &GameNames) -> ShipKind {
        let usual = &tuning.ship;
        root.record_of(&SHIP, |f| {
            let look = f.get("look").map_or(AnyLook::BuiltIn(Hull::Swift), |look| names.look(look));
            let hull = if let AnyLook::BuiltIn(hull) = look { Some(Portrait::Hull(hull)) } else { None };
            let size = f.get("size").map(|size| size.within(1.0..=200.0));
            let own = f.get("weapon").map(|weapon| weapons(weapon, patterns));
            let own_focused = f.get("focused_weapon").map(|weapon| weapons(weapon, patterns));
            ShipKind {
                name: one_line(f.need("name")),
                about: f.get("about").map(|about| paragraph(about, "shorten it")).unwrap_or_default(),
                portrait: f.get("portrait").map(|portrait| Portrait::read(portrait, names)).or(hull),
                colour: f.colour().map_or(look.colour_or(Colour::Cyan), Colour::read),
                size: size.or(look.own().map(|look| look.size)).unwrap_or(DEFAULT_SIZE),
                has_pods: f.get("pods").map_or(own.is_none(), Cursor::flag),
                look,
                speed: distance_or(f, "speed", usual.speed),
                focused_speed: distance_or(f, "focused_speed", usual.focused_speed),
                hit_radius: distance_or(f, "hit_radius", usual.hit_radius),
                graze_radius: distance_or(f, "graze_radius", usual.graze_radius),
                bombs: f.get("bombs").map_or(usual.bombs, |bombs| bombs.whole(0..=99)),
                bomb: match f.get("bomb") {
                    Some(bomb) => bomb.record_of(&BOMB, |f| BombKind::read(f, &tuning.bomb, patterns)),
                    None => BombKind::of(&tuning.bomb),
                },
                focused_weapons: own_focused.or(own.clone()).unwrap_or_else(|| vec![usual.focused_weapon.clone()]),
                weapons: own.unwrap_or_else(|| vec![usual.weapon.clone()]),
            }
        })
    }

    /// The pattern that it fires at a `level` of power, counted from 1.
    pub fn weapon(&self, level: u32, is_focused: bool) -> &str {
        let by_level = if is_focused { &self.focused_weapons } else { &self.weapons };
        &by_level[(level as usize).clamp(1, by_level.len()) - 1]
    }

    /// Every pattern file that it can fire.
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.weapons.iter().chain(&self.focused_weapons).chain(&self.bomb.pattern).map(String::as_str)
    }
}
