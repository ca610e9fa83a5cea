//! Levels and chests, and the cards that they deal.

use super::Build;
use crate::engine::hash_as;
use crate::game::content::Horde;
use fastrand::Rng;

const CARDS: usize = 3;

/// A card. Each has an index into the horde's weapons, or its upgrades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    /// A new one, or its next level.
    Weapon(usize),
    Evolution(usize),
    Upgrade(usize),
}

#[derive(Clone)]
pub struct Progression {
    pub build: Build,
    pub level: u32,
    /// The experience at which this level began, and that at which the next will.
    pub span: (f32, f32),
    /// While there are any, the game waits for a choice.
    pub offers: Vec<Offer>,
    /// Whether they came from a chest, and not from a level.
    pub is_chest: bool,
    pub chests_opened: u32,
    rerolls_used: u32,
    /// The patterns of the weapons that no card offers.
    locked: Vec<String>,
    random: Rng,
}

hash_as!(Offer; |offer| match *offer {
    Offer::Weapon(index) => (0, index),
    Offer::Evolution(index) => (1, index),
    Offer::Upgrade(index) => (2, index),
});
hash_as!(Progression; |it| (
    (&it.build, it.level, it.span, &it.offers[..]),
    (it.is_chest, it.chests_opened, it.rerolls_used, it.random.get_seed()),
));

impl Progression {
    pub(in crate::game) fn new(horde: &Horde, ship: &str, locked: Vec<String>, random: Rng) -> Progression {
        let (build, span) = (Build::new(horde, ship), (0.0, horde.first_level));
        let (offers, is_chest, chests_opened, rerolls_used) = Default::default();
        Progression { build, level: 1, span, offers, is_chest, chests_opened, rerolls_used, locked, random }
    }

    /// Cards that are on the table are dealt again, if the edit has changed what they stand for.
    pub(in crate::game) fn carry_over(&mut self, old: &Horde, new: &Horde, ship: &str) {
        self.build.carry_over(old, new, ship);
        let open = self.open_offers(new);
        let is_same = |offer: &Offer| match *offer {
            Offer::Weapon(index) | Offer::Evolution(index) => old.weapons[index].pattern == new.weapons[index].pattern,
            Offer::Upgrade(index) => old.upgrades[index].name == new.upgrades[index].name,
        };
        if !self.offers.iter().all(|offer| open.contains(offer) && is_same(offer)) {
            self.deal(new, &[]);
        }
    }

    /// Whether it adds to something that is held already.
    pub fn is_held(&self, offer: Offer, horde: &Horde) -> bool {
        match offer {
            Offer::Weapon(index) | Offer::Evolution(index) => self.build.weapon(index).is_some(),
            Offer::Upgrade(index) => self.build.times_taken(&horde.upgrades[index].name) > 0,
        }
    }

    /// Every card that could be dealt now. The first level offers new weapons alone, if there are any.
    fn open_offers(&self, horde: &Horde) -> Vec<Offer> {
        let build = &self.build;
        let upgrades =
            horde.upgrades.iter().enumerate().filter(|(_, upgrade)| match build.times_taken(&upgrade.name) {
                0 => build.has_room_for_upgrade(horde),
                times => times < upgrade.most,
            });
        let weapons = horde.weapons.iter().enumerate().filter(|&(index, weapon)| match build.weapon(index) {
            Some(held) => (held.level as usize) < weapon.levels.len(),
            None => build.has_room_for_weapon(horde) && !self.locked.contains(&weapon.pattern),
        });
        let evolving = build.weapons.iter().filter(|held| self.is_chest && build.can_evolve(held, horde));
        let mut open = Vec::from_iter(upgrades.map(|(index, _)| Offer::Upgrade(index)));
        open.extend(weapons.map(|(index, _)| Offer::Weapon(index)));
        open.extend(evolving.map(|held| Offer::Evolution(held.index)));
        let is_new_weapon = |offer: &Offer| matches!(*offer, Offer::Weapon(index) if build.weapon(index).is_none());
        if self.level == 2 && !self.is_chest && open.iter().any(is_new_weapon) {
            open.retain(is_new_weapon);
        }
        open
    }

    /// Moves up to `count` of those in `deck` that are `wanted` to the table, by chance.
    fn draw(&mut self, count: usize, deck: &mut Vec<Offer>, wanted: &dyn Fn(&Progression, Offer) -> bool) {
        for _ in 0..count.min(CARDS - self.offers.len()) {
            let places = Vec::from_iter((0..deck.len()).filter(|&place| wanted(self, deck[place])));
            if !places.is_empty() {
                self.offers.push(deck.swap_remove(places[self.random.u32(..places.len() as u32) as usize]));
            }
        }
    }

    /// Evolutions come first. Then a chest deals what is held, and where slots are limited a level deals one such
    /// card, so that a build can be finished. The `refused` come back only if there is nothing else.
    fn deal(&mut self, horde: &Horde, refused: &[Offer]) {
        let mut deck = self.open_offers(horde);
        let held = if self.is_chest { CARDS } else { usize::from(horde.slots.is_some()) };
        self.offers.clear();
        self.draw(CARDS, &mut deck, &|_, offer| matches!(offer, Offer::Evolution(_)));
        self.draw(held, &mut deck, &|it, offer| it.is_held(offer, horde) && !refused.contains(&offer));
        self.draw(CARDS, &mut deck, &|_, offer| !refused.contains(&offer));
        self.draw(CARDS, &mut deck, &|_, _| true);
    }

    /// Goes up a level if `experience` is enough, or else opens a chest if more have been `collected` than opened.
    /// Gives whether it did either.
    pub(in crate::game) fn earn(&mut self, experience: u64, collected: u32, horde: &Horde) -> bool {
        let has_level = experience as f32 >= self.span.1;
        if !self.offers.is_empty() || !has_level && collected <= self.chests_opened {
            return false;
        }
        if has_level {
            self.level += 1;
            let needed = horde.first_level * libm::powf(self.level as f32, horde.level_power);
            self.span = (self.span.1, self.span.1 + needed);
        }
        (self.is_chest, self.chests_opened) = (!has_level, self.chests_opened + u32::from(!has_level));
        self.deal(horde, &[]);
        true
    }

    pub fn rerolls_left(&self, horde: &Horde) -> u32 {
        horde.rerolls.saturating_sub(self.rerolls_used)
    }

    /// Whether there is a reroll left, and it could show another card.
    pub fn can_reroll(&self, horde: &Horde) -> bool {
        let has_place = self.offers.iter().any(|offer| !matches!(offer, Offer::Evolution(_)));
        self.rerolls_left(horde) > 0 && has_place && self.open_offers(horde).len() > self.offers.len()
    }

    pub(in crate::game) fn reroll(&mut self, horde: &Horde) {
        if self.can_reroll(horde) {
            self.rerolls_used += 1;
            self.deal(horde, &self.offers.clone());
        }
    }

    /// Takes the card at this place, if there is one.
    pub(in crate::game) fn take(&mut self, place: usize, horde: &Horde) -> Option<Offer> {
        let offer = *self.offers.get(place)?;
        match offer {
            Offer::Weapon(index) => self.build.raise_weapon(index),
            Offer::Evolution(index) => self.build.evolve(index),
            Offer::Upgrade(index) => self.build.raise_upgrade(&horde.upgrades[index].name),
        }
        self.offers.clear();
        Some(offer)
    }
}
