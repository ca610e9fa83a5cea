//! The weapons and upgrades that the ship holds.

use crate::engine::{Digest, StableHash};
use crate::game::content::{Horde, Upgrade, Weapon};

#[derive(Clone)]
pub struct HeldWeapon {
    /// Into `Horde::weapons`.
    pub index: usize,
    /// From 1.
    pub level: u32,
    pub is_evolved: bool,
    /// All that it has done, including what was more than enough to kill.
    pub damage: u64,
}

#[derive(Clone, Default)]
pub struct Build {
    /// In the order of their slots. There is at least one.
    pub weapons: Vec<HeldWeapon>,
    /// The slot of the one that follows the player's aim.
    pub aimed: usize,
    /// How often each upgrade has been taken, by name, so that it outlasts an edit of their list.
    upgrades: Vec<(String, u32)>,
}

impl StableHash for Build {
    fn add_to(&self, digest: &mut Digest) {
        digest.add(self.aimed);
        self.weapons.iter().for_each(|held| digest.add((held.index, held.level, held.is_evolved)));
        self.upgrades.iter().for_each(|(name, times)| digest.add((name.as_str(), times)));
    }
}

impl HeldWeapon {
    fn new(index: usize) -> HeldWeapon {
        HeldWeapon { index, level: 1, is_evolved: false, damage: 0 }
    }

    /// The file that it fires now.
    pub fn pattern<'a>(&self, horde: &'a Horde) -> &'a str {
        let weapon = &horde.weapons[self.index];
        weapon.evolution.as_ref().filter(|_| self.is_evolved).map_or(&weapon.pattern, |evolution| &evolution.pattern)
    }
}

impl Build {
    pub(super) fn new(horde: &Horde, ship: &str) -> Build {
        let mut build = Build::default();
        build.add_starting_weapons(horde, ship);
        build
    }

    fn add_starting_weapons(&mut self, horde: &Horde, ship: &str) {
        let first = self.weapons.is_empty().then(|| horde.ship(ship).map_or(0, |ship| ship.weapon));
        for index in (0..horde.weapons.len()).filter(|&index| horde.weapons[index].is_given()).chain(first) {
            self.weapons.extend(self.weapon(index).is_none().then(|| HeldWeapon::new(index)));
        }
    }

    /// After an edit, keeps the weapons whose patterns are still listed.
    pub(super) fn carry_over(&mut self, old: &Horde, new: &Horde, ship: &str) {
        self.weapons.retain_mut(|held| {
            let is_same = |weapon: &Weapon| weapon.pattern == old.weapons[held.index].pattern;
            let Some(index) = new.weapons.iter().position(is_same) else { return false };
            let Weapon { levels, evolution, .. } = &new.weapons[index];
            (held.index, held.level) = (index, held.level.min(levels.len().max(1) as u32));
            held.is_evolved &= evolution.is_some();
            true
        });
        self.add_starting_weapons(new, ship);
        self.aimed = self.aimed.min(self.weapons.len() - 1);
    }

    /// By its index in `Horde::weapons`.
    pub fn weapon(&self, index: usize) -> Option<&HeldWeapon> {
        self.weapons.iter().find(|held| held.index == index)
    }

    pub fn times_taken(&self, name: &str) -> u32 {
        self.upgrades.iter().find(|(taken, _)| taken == name).map_or(0, |&(_, times)| times)
    }

    /// In the order in which they were first taken, each with how often.
    pub fn upgrades<'a>(&self, horde: &'a Horde) -> impl Iterator<Item = (&'a Upgrade, u32)> {
        let listed = |name: &str| horde.upgrades.iter().find(|upgrade| upgrade.name == name);
        self.upgrades.iter().filter_map(move |(name, times)| Some((listed(name)?, *times)))
    }

    /// What the upgrades add to `param`.
    pub(super) fn gain(&self, horde: &Horde, param: &str) -> f64 {
        let upgrades = horde.upgrades.iter().filter(|upgrade| upgrade.param == param);
        upgrades.map(|upgrade| upgrade.add * f64::from(self.times_taken(&upgrade.name))).sum()
    }

    pub fn has_room_for_weapon(&self, horde: &Horde) -> bool {
        let found = self.weapons.iter().filter(|held| !horde.weapons[held.index].is_given());
        horde.slots.is_none_or(|slots| found.count() < slots.weapons)
    }

    pub fn has_room_for_upgrade(&self, horde: &Horde) -> bool {
        horde.slots.is_none_or(|slots| self.upgrades(horde).count() < slots.upgrades)
    }

    /// Whether the next chest will offer to evolve it.
    pub fn can_evolve(&self, held: &HeldWeapon, horde: &Horde) -> bool {
        let weapon = &horde.weapons[held.index];
        let has_upgrade = weapon.evolution.as_ref().is_some_and(|evolution| self.times_taken(&evolution.upgrade) > 0);
        has_upgrade && !held.is_evolved && held.level as usize >= weapon.levels.len()
    }

    /// Adds the weapon, or a level to it.
    pub(super) fn raise_weapon(&mut self, index: usize) {
        match self.weapons.iter_mut().find(|held| held.index == index) {
            Some(held) => held.level += 1,
            None => self.weapons.push(HeldWeapon::new(index)),
        }
    }

    pub(super) fn evolve(&mut self, index: usize) {
        self.weapons.iter_mut().for_each(|held| held.is_evolved |= held.index == index);
    }

    pub(super) fn raise_upgrade(&mut self, name: &str) {
        match self.upgrades.iter_mut().find(|(taken, _)| taken == name) {
            Some((_, times)) => *times += 1,
            None => self.upgrades.push((name.to_owned(), 1)),
        }
    }
}
