//! What a build is made from: the horde's weapons, its upgrades, and what each ship starts with.

use crate::engine::pattern::look::{Colour, words};
use crate::game::content::Known;
use crate::game::content::values::{named, pattern_path};
use crate::problem::unknown;
use crate::ron::{Cursor, Fields};

/// The params that an upgrade can raise beside those of the weapons.
pub const SHIP_PARAMS: [&str; 4] = ["ship speed", "ship health", "ship magnet", "ship mending"];
/// Held at once: one for each number key.
const MAX_HELD: u32 = 9;
const MAX_LEVELS: usize = 9;

words!(
    /// The drawings of `icon.frag`.
    IconLook, "icon": Star, Fan, Spear, Dart, Shell, Flame, Prism, Halo, Bell, Wake, Moon, Spiral, Bolt,
    Blade, Hourglass, Cards, Needle, Weight, Spyglass, Feather, Magnet, Shield, Leaf
);

#[derive(Clone, Copy)]
pub struct Icon {
    pub look: IconLook,
    pub colour: Colour,
}

pub struct Weapon {
    pub pattern: String,
    pub icon: Icon,
    /// What each level does, from the first.
    pub levels: Vec<String>,
    pub evolution: Option<Evolution>,
}

/// A chest turns a weapon at its last level into this, if the upgrade is held too.
pub struct Evolution {
    pub upgrade: String,
    pub pattern: String,
    pub about: String,
}

pub struct Upgrade {
    pub name: String,
    pub about: String,
    pub icon: Icon,
    pub param: String,
    pub add: f64,
    /// Whether `add` is shown as a percentage.
    pub is_share: bool,
    pub most: u32,
}

/// How many different ones can be held.
#[derive(Clone, Copy)]
pub struct Slots {
    pub weapons: usize,
    pub upgrades: usize,
}

pub struct HordeShip {
    pub name: String,
    pub about: String,
    /// An index into `Horde::weapons`.
    pub weapon: usize,
    /// To params, as upgrades do.
    pub adds: Vec<(String, f64)>,
}

impl Icon {
    const PLAIN: Icon = Icon { look: IconLook::Star, colour: Colour::Yellow };

    fn read(f: &mut Fields) -> Icon {
        let look = f.get("icon").map_or(Icon::PLAIN.look, IconLook::read);
        Icon { look, colour: f.colour().map_or(Icon::PLAIN.colour, Colour::read) }
    }
}

/// The text here, which must be one of `known`.
fn one_of(cursor: Cursor, kind: &str, known: &[&str]) -> String {
    if let Some(name) = cursor.as_text().filter(|name| !known.contains(name)) {
        cursor.report(|| unknown(kind, name, known));
    }
    cursor.text().to_owned()
}

/// The index of the weapon whose pattern the text here names.
pub(super) fn weapon_index(cursor: Cursor, weapons: &[Weapon]) -> Option<usize> {
    let paths: Vec<&str> = weapons.iter().map(|weapon| weapon.pattern.as_str()).collect();
    let path = one_of(cursor, "weapon", &paths);
    paths.iter().position(|&other| other == path)
}

impl Weapon {
    fn read(f: &mut Fields, upgrades: &[&str], known: Known) -> Weapon {
        let list = f.need("levels");
        let levels: Vec<String> = list.list().map(|about| about.text().to_owned()).collect();
        if list.is_list() && !(1..=MAX_LEVELS).contains(&levels.len()) {
            list.report(|| format!("a weapon has from 1 to {MAX_LEVELS} levels"));
        }
        let evolution = |f: &mut Fields| Evolution {
            upgrade: one_of(f.need("with"), "upgrade", upgrades),
            pattern: pattern_path(f.need("into"), known.patterns),
            about: f.need("about").text().to_owned(),
        };
        Weapon {
            pattern: pattern_path(f.need("pattern"), known.patterns),
            icon: Icon::read(f),
            levels,
            evolution: f.get("evolves").map(|cursor| cursor.record(evolution)),
        }
    }

    /// One that is written as a bare path is held from the start, has no levels, and fires only while it is aimed.
    pub fn is_given(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        [&self.pattern].into_iter().chain(self.evolution.iter().map(|it| &it.pattern)).map(String::as_str)
    }
}

pub(super) fn read_weapons(list: Cursor, upgrades: Cursor, slots: Option<Slots>, known: Known) -> Vec<Weapon> {
    let upgrades: Vec<&str> = upgrades.list().filter_map(|upgrade| upgrade.peek("name")?.as_text()).collect();
    let mut weapons: Vec<Weapon> = Vec::new();
    for cursor in list.list() {
        let weapon = if cursor.as_text().is_some() {
            let pattern = pattern_path(cursor, known.patterns);
            Weapon { pattern, icon: Icon::PLAIN, levels: Vec::new(), evolution: None }
        } else {
            cursor.record(|f| Weapon::read(f, &upgrades, known))
        };
        let is_listed = |path: &str| !path.is_empty() && weapons.iter().flat_map(Weapon::patterns).any(|it| it == path);
        if !weapon.is_given() && weapon.patterns().any(is_listed) {
            cursor.report(|| "another weapon has this pattern; they are told apart by it".to_owned());
        } else if !weapon.pattern.is_empty() && weapon.patterns().nth(1) == Some(&weapon.pattern) {
            cursor.report(|| "it evolves into its own pattern".to_owned());
        }
        weapons.push(weapon);
    }
    let given = weapons.iter().filter(|weapon| weapon.is_given()).count();
    let held = given + (weapons.len() - given).min(slots.map_or(usize::MAX, |slots| slots.weapons));
    if !(1..=MAX_HELD as usize).contains(&held) {
        list.report(|| format!("the ship holds from 1 to {MAX_HELD} weapons; with `slots`, there can be more to find"));
    }
    weapons
}

impl Upgrade {
    pub(super) fn read(f: &mut Fields, params: &[&str]) -> Upgrade {
        Upgrade {
            name: f.need("name").text().to_owned(),
            about: f.need("about").text().to_owned(),
            icon: Icon::read(f),
            param: one_of(f.need("param"), "param", params),
            add: f.need("add").number().clamp(-1e6, 1e6),
            is_share: f.get("percent").is_some_and(Cursor::flag),
            most: f.need("most").whole(1..=100),
        }
    }

    /// What it comes to when it has been taken so often, as in `+30%`.
    pub fn total(&self, times: u32) -> String {
        let (scale, unit) = if self.is_share { (100.0, "%") } else { (1.0, "") };
        format!("{:+}{unit}", (self.add * f64::from(times) * scale * 100.0).round() / 100.0)
    }
}

impl Slots {
    pub(super) fn read(cursor: Cursor) -> Slots {
        cursor.record(|f| {
            let [weapons, upgrades] = ["weapons", "upgrades"].map(|name| f.need(name).whole(1..=MAX_HELD) as usize);
            Slots { weapons, upgrades }
        })
    }
}

/// `{"param": amount}`.
pub(super) fn read_adds(map: Option<Cursor>, params: &[&str]) -> Vec<(String, f64)> {
    let add = |(param, amount): (&str, Cursor)| {
        if !params.contains(&param) {
            amount.report(|| unknown("param", param, params));
        }
        (param.to_owned(), amount.number().clamp(-1e6, 1e6))
    };
    map.map(Cursor::map).unwrap_or_default().into_iter().map(add).collect()
}

impl HordeShip {
    pub(super) fn read(f: &mut Fields, weapons: &[Weapon], params: &[&str], known: Known) -> Option<HordeShip> {
        let (ship, about) = (f.need("ship"), f.need("about").text().to_owned());
        named(ship, "ship", known.ships);
        let adds = read_adds(f.get("adds"), params);
        Some(HordeShip { name: ship.text().to_owned(), about, adds, weapon: weapon_index(f.need("weapon"), weapons)? })
    }
}
