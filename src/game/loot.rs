//! The kinds of item, and what an enemy is worth.

use crate::engine::{Durability, Enemy, Sprite, pattern::look::Colour};

/// An item is a pickup whose look is its place here, so the shader relies on this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// What a cancelled bullet becomes.
    Spark,
    Point,
    Bomb,
    Life,
    /// The horde's: one experience, ten, and health.
    Gem,
    Jewel,
    Heart,
    Power,
    /// The horde's again: a choice of cards, and all that lies on the ground.
    Chest,
    Magnet,
}

impl Item {
    pub fn of(pickup: Sprite) -> Item {
        use Item::*;
        [Spark, Point, Bomb, Life, Gem, Jewel, Heart, Power, Chest, Magnet][usize::from(pickup.look())]
    }

    pub fn sprite(self) -> Sprite {
        let (colour, radius) = match self {
            Item::Spark => (Colour::Teal, 3.0),
            Item::Point => (Colour::Yellow, 5.0),
            Item::Bomb => (Colour::Green, 8.0),
            Item::Life | Item::Heart => (Colour::Pink, 8.0),
            Item::Gem => (Colour::Green, 2.2),
            Item::Jewel => (Colour::Lime, 5.0),
            Item::Power => (Colour::Orange, 5.8),
            Item::Chest => (Colour::Yellow, 14.0),
            Item::Magnet => (Colour::Cyan, 10.0),
        };
        Sprite::new(self as u8, colour, radius)
    }
}

/// What killing an enemy gives. It is kept in `Enemy::user_data`.
#[derive(Clone, Copy)]
pub struct Reward {
    pub score: u16,
    pub drops: u8,
}

impl Reward {
    pub fn of(Enemy { user_data: [low, high, drops], .. }: Enemy) -> Reward {
        Reward { score: u16::from_le_bytes([low, high]), drops }
    }

    /// An enemy that is worth this.
    pub fn enemy(self, health: i32, durability: Durability) -> Enemy {
        let [low, high] = self.score.to_le_bytes();
        Enemy { health, durability, user_data: [low, high, self.drops] }
    }
}
