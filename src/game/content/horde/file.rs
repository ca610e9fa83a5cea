//! `assets/horde.ron`: horde mode's enemies, events, weapons and upgrades. The file says what each number means.

use super::achievements::{Achievement, read_achievements};
use super::arsenal::{HordeShip, SHIP_PARAMS, Slots, Upgrade, Weapon, read_adds, read_weapons};
use super::curve::Curve;
use super::enemies::{HordeBoss, Swarm, read_swarms};
use super::events::{EventTrack, HordeEvent};
use super::fields::{records, seconds};
use crate::game::content::values::{pattern_path, ticks};
use crate::game::content::{Known, SceneryName};
use crate::problem::Problem;
use crate::ron::{Cursor, Fields};

pub struct Horde {
    pub name: String,
    pub scenery: Option<SceneryName>,
    pub ticks: u32,
    pub speed: f32,
    pub health: f32,
    pub magnet: f32,
    pub safe_ticks: u32,
    /// By difficulty.
    pub harm: [f32; 4],
    pub toughness: [f32; 4],
    pub hardening: Curve,
    pub first_level: f32,
    pub level_power: f32,
    pub heart_chance: f32,
    pub heart_health: f32,
    pub wave_ticks: u32,
    pub swarms: Vec<Swarm>,
    pub bosses: Vec<HordeBoss>,
    pub events: Vec<EventTrack>,
    pub endless: Option<Endless>,
    /// At least one.
    pub weapons: Vec<Weapon>,
    pub auras: Vec<String>,
    /// Mistakes that do not stop it from being played.
    pub warnings: Vec<Problem>,
    /// Added to the params of the weapon that the player aims.
    pub aimed: Vec<(String, f64)>,
    pub upgrades: Vec<Upgrade>,
    pub slots: Option<Slots>,
    pub rerolls: u32,
    pub ships: Vec<HordeShip>,
    pub achievements: Vec<Achievement>,
}

/// What can follow the win.
#[derive(Clone, Copy)]
pub struct Endless {
    /// The crowd grows to this, over `ticks`.
    pub alive: u32,
    pub ticks: u32,
    /// What each minute adds to the share of their health that enemies have.
    pub hardening: f32,
}

impl Endless {
    fn read(f: &mut Fields) -> Endless {
        Endless {
            alive: f.need("alive").whole(1..=2_000_000),
            ticks: seconds(f.need("seconds")).max(1),
            hardening: f.need("hardening").within(0.0..=100.0),
        }
    }
}

fn by_difficulty(list: Cursor) -> [f32; 4] {
    let values: Vec<f32> = list.list().map(|value| value.within(0.0..=1000.0)).collect();
    values.try_into().unwrap_or_else(|_| list.expected("four numbers, from easy to lunatic"))
}

fn warn_of_repeated_names<'a>(list: Option<Cursor>, names: impl Iterator<Item = &'a str>) {
    let mut earlier = Vec::new();
    for (cursor, name) in list.into_iter().flat_map(Cursor::list).zip(names) {
        if earlier.contains(&name) {
            cursor.warn(|| "an earlier one has this name, so the game takes the two for one".to_owned());
        }
        earlier.push(name);
    }
}

impl Horde {
    pub fn read(root: Cursor, known: Known) -> Horde {
        root.record(|file| {
            let paths = |list: Cursor| list.list().map(|path| pattern_path(path, known.patterns)).collect::<Vec<_>>();
            let (auras, slots) = (file.get("auras").map(paths).unwrap_or_default(), file.get("slots").map(Slots::read));
            let upgrades = file.need("upgrades");
            let weapons = read_weapons(file.need("weapons"), upgrades, slots, known);
            let programs = weapons.iter().flat_map(Weapon::patterns).chain(auras.iter().map(String::as_str));
            let weapon_params = programs.filter_map(|path| known.patterns.get(path)).flat_map(|it| &it.params);
            let params: Vec<&str> = weapon_params.map(|(name, _)| name.as_str()).chain(SHIP_PARAMS).collect();
            let (speed, health, magnet, safe_ticks) = file.need("ship").record(|f| {
                let mut amount = |name| f.need(name).within(0.1..=10_000.0);
                (amount("speed"), amount("health"), amount("magnet"), ticks(f.need("safe_ticks")))
            });
            let experience = |f: &mut Fields| (f.need("first").within(1.0..=1e6), f.need("power").within(0.0..=10.0));
            let (first_level, level_power) = file.need("experience").record(experience);
            let hearts = |f: &mut Fields| (f.need("chance").within(0.0..=1.0), f.need("health").within(0.0..=10_000.0));
            let (heart_chance, heart_health) = file.need("hearts").record(hearts);
            let mut bosses = records(file.get("bosses"), |f| HordeBoss::read(f, known));
            warn_of_repeated_names(file.get("bosses"), bosses.iter().map(|boss| boss.name.as_str()));
            let upgrade_list = records(Some(upgrades), |f| Some(Upgrade::read(f, &params)));
            warn_of_repeated_names(Some(upgrades), upgrade_list.iter().map(|upgrade| upgrade.name.as_str()));
            bosses.extend(file.get("boss").and_then(|boss| boss.record(|f| HordeBoss::read(f, known))));
            Horde {
                name: file.need("name").text().to_owned(),
                scenery: file.get("scenery").map(SceneryName::read),
                ticks: seconds(file.need("seconds")),
                speed,
                health,
                magnet,
                safe_ticks,
                harm: by_difficulty(file.need("harm")),
                toughness: by_difficulty(file.need("toughness")),
                hardening: Curve::read(file.need("hardening")),
                first_level,
                level_power,
                heart_chance,
                heart_health,
                wave_ticks: file.need("wave_ticks").whole(2..=3600),
                swarms: read_swarms(file.need("swarms"), known),
                bosses,
                events: records(file.get("events"), |f| Some(EventTrack::read(f, known))),
                endless: file.get("endless").map(|endless| endless.record(Endless::read)),
                upgrades: upgrade_list,
                slots,
                aimed: read_adds(file.get("aimed"), &params),
                rerolls: file.get("rerolls").map_or(0, |rerolls| rerolls.whole(0..=99)),
                ships: records(file.get("ships"), |f| HordeShip::read(f, &weapons, &params, known)),
                achievements: read_achievements(file.get("achievements"), &weapons, known),
                weapons,
                auras,
                warnings: root.take_warnings(),
            }
        })
    }

    /// The pattern files that the ship can fire.
    pub fn weapon_patterns(&self) -> impl Iterator<Item = &str> {
        self.weapons.iter().flat_map(Weapon::patterns).chain(self.auras.iter().map(String::as_str))
    }

    /// The pattern files that it fires.
    pub fn patterns(&self) -> Vec<&str> {
        let of_events = self.events.iter().flat_map(|track| &track.events).filter_map(HordeEvent::enemy);
        let enemies = self.swarms.iter().map(|swarm| &swarm.enemy).chain(self.bosses.iter().map(|boss| &boss.enemy));
        let attacks = enemies.chain(of_events).filter_map(|enemy| enemy.kind.attack.as_deref());
        self.weapon_patterns().chain(attacks).collect()
    }

    /// What the ship of this name starts with. One that is not listed starts as the first does.
    pub fn ship(&self, name: &str) -> Option<&HordeShip> {
        self.ships.iter().find(|ship| ship.name == name).or(self.ships.first())
    }
}
