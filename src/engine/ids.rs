//! How tables, entities, emitters and patterns are named.

use super::hash_as;
use std::num::NonZeroU16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Hostile: it hurts the player.
    Bullet,
    /// The player's: it hurts enemies.
    Shot,
    Enemy,
    Pickup,
}

/// There is one table for each pairing of a kind and a motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableId {
    StraightBullets,
    SteeredBullets,
    GuidedBullets,
    OrbitingBullets,
    StraightShots,
    SteeredShots,
    GuidedShots,
    OrbitingShots,
    StraightEnemies,
    ChasingEnemies,
    CrowdingEnemies,
    BouncingEnemies,
    Pickups,
}

use TableId::*;

impl TableId {
    #[rustfmt::skip]
    pub const ALL: [TableId; Pickups as usize + 1] = [
        StraightBullets, SteeredBullets, GuidedBullets, OrbitingBullets,
        StraightShots, SteeredShots, GuidedShots, OrbitingShots,
        StraightEnemies, ChasingEnemies, CrowdingEnemies, BouncingEnemies,
        Pickups,
    ];

    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            StraightBullets | SteeredBullets | GuidedBullets | OrbitingBullets => Kind::Bullet,
            StraightShots | SteeredShots | GuidedShots | OrbitingShots => Kind::Shot,
            StraightEnemies | ChasingEnemies | CrowdingEnemies | BouncingEnemies => Kind::Enemy,
            Pickups => Kind::Pickup,
        }
    }

    pub fn of_kind(kind: Kind) -> impl Iterator<Item = TableId> {
        TableId::ALL.iter().copied().filter(move |table| table.kind() == kind)
    }
}

/// A table and a row. Ids sort in the order that every layout visits entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) u32);

const ROW_BITS: u32 = 28;
const _: () = assert!(TableId::ALL.len() <= 1 << (u32::BITS - ROW_BITS), "an `Id` has room for 16 tables");

impl Id {
    #[inline]
    pub fn new(table: TableId, row: u32) -> Id {
        Id((table as u32) << ROW_BITS | row)
    }

    #[inline]
    pub fn table(self) -> TableId {
        TableId::ALL[(self.0 >> ROW_BITS) as usize]
    }

    #[inline]
    pub fn row(self) -> u32 {
        self.0 & ((1 << ROW_BITS) - 1)
    }

    #[inline]
    pub fn has_same_table(&self, other: &Id) -> bool {
        (self.0 ^ other.0) >> ROW_BITS == 0
    }
}

/// Names one entity, and never a later one in the same row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub id: Id,
    pub generation: u32,
}

/// Names one emitter of a world, and never a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmitterId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

/// One version of a pattern, as loaded into a world. Never zero, so an absent `Source` takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatternId(pub(super) NonZeroU16);

/// The `Fire` that made a bullet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub pattern: PatternId,
    pub fire: u16,
}

/// The `i`, `n` and `count` of the `Fire` that made a bullet, which the bullet's own steps see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FireIndex {
    pub round: u32,
    pub index: u32,
    pub count: u32,
}

impl Default for FireIndex {
    fn default() -> FireIndex {
        FireIndex { round: 0, index: 0, count: 1 }
    }
}

hash_as!(FireIndex; |fire| (fire.round, fire.index, fire.count));
hash_as!(Handle; |handle| (handle.id.0, handle.generation));
hash_as!(EmitterId; |id| (id.index, id.generation));
hash_as!(PatternId; |id| id.0.get());
hash_as!(Source; |source| (source.pattern, source.fire));
