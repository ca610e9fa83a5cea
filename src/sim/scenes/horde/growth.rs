//! Levels and upgrades, and the weapons and ship that they make.

use crate::sim::{
    arena::Arena,
    content::{Horde, SHIP_PARAMS},
    hash,
    rules::PatternId,
    script::{Anchor, EmitterId, Scripts, Side},
};
use fastrand::Rng;
use std::hash::{Hash, Hasher};

const OFFERS: usize = 3;

#[derive(Clone)]
pub struct Growth {
    pub level: u32,
    /// The experience at which this level began, and that at which the next will.
    pub span: (f32, f32),
    /// How often each upgrade has been taken, by name, so that it outlasts an edit of their list.
    taken: Vec<(String, u32)>,
    /// Indices of upgrades. While there are any, the world waits for a choice.
    pub offers: Vec<usize>,
    pub weapon: usize,
    weapons: Vec<PatternId>,
    muzzle: Option<EmitterId>,
    auras: Vec<(EmitterId, PatternId)>,
    random: Rng,
}

impl Hash for Growth {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::floats(&[self.span.0, self.span.1], state);
        (self.level, &self.taken, self.weapon, self.random.get_seed()).hash(state);
        self.offers.iter().for_each(|offer| offer.hash(state));
    }
}

impl Growth {
    pub fn new(horde: &Horde, random: Rng) -> Growth {
        let (taken, offers, weapons, auras) = Default::default();
        Growth {
            level: 1,
            span: (0.0, horde.first_level),
            taken,
            offers,
            weapon: 0,
            weapons,
            muzzle: None,
            auras,
            random,
        }
    }

    pub fn times_taken(&self, name: &str) -> u32 {
        self.taken.iter().find(|(taken, _)| taken == name).map_or(0, |&(_, times)| times)
    }

    fn gain(&self, horde: &Horde, param: &str) -> f64 {
        let upgrades = horde.upgrades.iter().filter(|upgrade| upgrade.param == param);
        upgrades.map(|upgrade| upgrade.add * f64::from(self.times_taken(&upgrade.name))).sum()
    }

    fn load(&self, path: &str, horde: &Horde, arena: &Arena, scripts: &mut Scripts) -> PatternId {
        let program = arena.content.pattern(path);
        let params: Vec<(&str, f64)> =
            program.params.iter().map(|(name, own)| (name.as_str(), own + self.gain(horde, name))).collect();
        scripts.patterns.load(program, Side::Ship, &params)
    }

    /// Works the weapons and the ship out afresh from the files and the upgrades taken.
    pub fn equip(&mut self, horde: &Horde, arena: &mut Arena, scripts: &mut Scripts) {
        self.offers.retain(|&offer| offer < horde.upgrades.len());
        self.weapons = horde.weapons.iter().map(|path| self.load(path, horde, arena, scripts)).collect();
        self.weapon = self.weapon.min(self.weapons.len() - 1);
        self.muzzle
            .get_or_insert_with(|| scripts.add_emitter(self.weapons[0], Anchor::Ship, arena.generator("weapon")));
        self.auras
            .drain(horde.auras.len().min(self.auras.len())..)
            .for_each(|(emitter, _)| scripts.remove_emitter(emitter));
        for (index, path) in horde.auras.iter().enumerate() {
            let pattern = self.load(path, horde, arena, scripts);
            match self.auras.get_mut(index) {
                Some((_, old)) => *old = pattern,
                None => self
                    .auras
                    .push((scripts.add_emitter(pattern, Anchor::Ship, arena.generator(("aura", index))), pattern)),
            }
        }

        let [speed, health, magnet, mending] = SHIP_PARAMS.map(|param| self.gain(horde, param) as f32);
        let vigour = arena.ship.vigour.get_or_insert_default();
        let most_health = (horde.health + health).max(1.0);
        vigour.health = (vigour.health + most_health - vigour.most_health).clamp(vigour.health.min(1.0), most_health);
        (vigour.most_health, vigour.speed, vigour.magnet, vigour.mending) =
            (most_health, horde.speed + speed, horde.magnet + magnet, mending / 60.0);
        (vigour.harm, vigour.heart_chance, vigour.heart_health) =
            (horde.harm[arena.setup.difficulty()], horde.heart_chance, horde.heart_health);
        vigour.safe_ticks = horde.safe_ticks;
    }

    pub fn fire(&self, is_held: bool, is_alive: bool, scripts: &mut Scripts) {
        self.muzzle
            .into_iter()
            .for_each(|muzzle| scripts.trigger(muzzle, self.weapons[self.weapon], is_held && is_alive));
        self.auras.iter().for_each(|&(emitter, pattern)| scripts.trigger(emitter, pattern, is_alive));
    }

    /// Goes up a level if `experience` is enough, and offers what can still be taken.
    pub fn earn(&mut self, experience: u64, horde: &Horde) {
        if (experience as f32) < self.span.1 || !self.offers.is_empty() {
            return;
        }
        self.level += 1;
        self.span = (self.span.1, self.span.1 + horde.first_level * libm::powf(self.level as f32, horde.level_power));
        let is_open = |&index: &usize| self.times_taken(&horde.upgrades[index].name) < horde.upgrades[index].most;
        let mut open: Vec<usize> = (0..horde.upgrades.len()).filter(is_open).collect();
        while self.offers.len() < OFFERS && !open.is_empty() {
            self.offers.push(open.swap_remove(self.random.u32(..open.len() as u32) as usize));
        }
    }

    /// Whether `offer` was one.
    pub fn take(&mut self, offer: usize, horde: &Horde) -> bool {
        let Some(name) = self.offers.get(offer).map(|&index| &horde.upgrades[index].name) else { return false };
        match self.taken.iter_mut().find(|(taken, _)| taken == name) {
            Some((_, times)) => *times += 1,
            None => self.taken.push((name.clone(), 1)),
        }
        self.offers.clear();
        true
    }
}
