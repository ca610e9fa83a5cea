//! What things do on a hit and at their end.

use super::{Variant, variants};
use crate::pattern::look::Colour;

variants!(
    /// The part that an entity plays.
    Role: Bullet, Shot, Enemy, Pickup
);

impl Role {
    pub fn source(&self) -> Option<Source> {
        match self {
            Role::Bullet(Bullet { source, .. }) | Role::Shot(Shot { source, .. }) => *source,
            _ => None,
        }
    }
}

/// The `Fire` that made a bullet.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Source {
    pub pattern: PatternId,
    pub fire: u16,
}

/// One version of a pattern, as loaded into a world. Never zero, so an absent `Source` takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PatternId(pub std::num::NonZeroU16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    /// It passed close by the ship.
    Graze,
    /// It touched the ship or, for a shot, an enemy.
    Touch,
    Damage(i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reaction {
    pub ends: bool,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Effect {
    #[default]
    None,
    Graze,
    /// It hurts what it touched, and may start its `on_hit` steps.
    Hurt {
        damage: i32,
        detonates: bool,
    },
}

/// What is left when something is destroyed or collected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remains {
    Nothing,
    Wreck { score: u16, drops: u8 },
    Reward(Item),
}

pub trait Fate: Variant<Role> + Default {
    fn on_hit(&mut self, contact: Contact) -> Reaction;
    fn on_end(&self) -> Remains;
}

const HURTS_SHIP: Effect = Effect::Hurt { damage: 1, detonates: false };

/// A hostile bullet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Bullet {
    pub source: Option<Source>,
    pub grazed: bool,
}

impl Fate for Bullet {
    fn on_hit(&mut self, contact: Contact) -> Reaction {
        match contact {
            Contact::Touch => Reaction { ends: true, effect: HURTS_SHIP },
            Contact::Graze if !std::mem::replace(&mut self.grazed, true) => {
                Reaction { ends: false, effect: Effect::Graze }
            }
            _ => Reaction::default(),
        }
    }

    fn on_end(&self) -> Remains {
        Remains::Nothing
    }
}

/// One of the ship's bullets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Shot {
    pub source: Option<Source>,
    pub damage: i32,
    /// How many more enemies it passes through.
    pub pierce: u32,
    /// The `i` of its `Fire`, which its `on_hit` steps see.
    pub round: u32,
    pub detonates: bool,
}

impl Fate for Shot {
    fn on_hit(&mut self, _: Contact) -> Reaction {
        let ends = self.pierce == 0;
        self.pierce = self.pierce.saturating_sub(1);
        Reaction { ends, effect: Effect::Hurt { damage: self.damage, detonates: self.detonates } }
    }

    fn on_end(&self) -> Remains {
        Remains::Nothing
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Enemy {
    pub health: i32,
    pub score: u16,
    pub drops: u8,
    pub build: Build,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Build {
    /// Ends when it touches the ship.
    #[default]
    Fragile,
    Solid,
    /// Outlives its health: the stage decides what follows.
    Boss,
}

impl Fate for Enemy {
    #[inline]
    fn on_hit(&mut self, contact: Contact) -> Reaction {
        match contact {
            Contact::Touch => Reaction { ends: self.build == Build::Fragile, effect: HURTS_SHIP },
            Contact::Damage(damage) => {
                self.health = self.health.saturating_sub(damage);
                Reaction { ends: (self.health <= 0) & (self.build != Build::Boss), effect: Effect::None }
            }
            Contact::Graze => Reaction::default(),
        }
    }

    fn on_end(&self) -> Remains {
        Remains::Wreck { score: self.score, drops: self.drops }
    }
}

/// The shader relies on this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Item {
    /// What a cancelled bullet becomes.
    #[default]
    Spark,
    Point,
    Bomb,
    Life,
    /// The horde's: one experience, ten, and health.
    Gem,
    Jewel,
    Heart,
    Power,
}

impl Item {
    pub fn colour(self) -> Colour {
        [
            Colour::Teal,
            Colour::Yellow,
            Colour::Green,
            Colour::Pink,
            Colour::Green,
            Colour::Lime,
            Colour::Pink,
            Colour::Orange,
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Pickup(pub Item);

impl Fate for Pickup {
    fn on_hit(&mut self, contact: Contact) -> Reaction {
        Reaction { ends: contact == Contact::Touch, effect: Effect::None }
    }

    fn on_end(&self) -> Remains {
        Remains::Reward(self.0)
    }
}
