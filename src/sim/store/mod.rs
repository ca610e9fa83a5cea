//! All the bullets, enemies and pickups: one table for each pairing of a role and a motion.

mod slots;
mod table;

pub use table::{BATCH, Table};

use super::{
    entity::Entity,
    layout::{Engine, Layout},
    rules::{self, Motion, Role, Source},
};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bullet,
    Shot,
    Enemy,
    Pickup,
}

macro_rules! tables {
    ($($table:ident: $motion:ident $role:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TableId { $($table),+ }

        impl TableId {
            pub const ALL: &[TableId] = &[$(TableId::$table),+];

            #[inline]
            pub fn kind(self) -> Kind {
                match self { $(TableId::$table => Kind::$role),+ }
            }

            #[inline]
            fn of(entity: &Entity) -> TableId {
                match (&entity.motion, &entity.role) {
                    $((Motion::$motion(_), Role::$role(_)) => TableId::$table,)+
                    _ => unreachable!("no table holds this role with this motion"),
                }
            }

            fn rows(self, engine: &Engine) -> Box<dyn Layout> {
                match self {
                    $(TableId::$table => engine.rows::<rules::$motion, rules::$role, { rules::$motion::COLUMNS }>()),+
                }
            }
        }
    };
}

tables! {
    StraightBullets: Straight Bullet,
    SteeredBullets: Steered Bullet,
    GuidedBullets: Guided Bullet,
    OrbitingBullets: Orbiting Bullet,
    StraightShots: Straight Shot,
    SteeredShots: Steered Shot,
    GuidedShots: Guided Shot,
    OrbitingShots: Orbiting Shot,
    Flyers: Straight Enemy,
    Chasers: Chasing Enemy,
    Crowd: Crowding Enemy,
    Bouncers: Bouncing Enemy,
    Pickups: Drifting Pickup,
}

impl TableId {
    pub fn of_kind(kind: Kind) -> impl Iterator<Item = TableId> {
        TableId::ALL.iter().copied().filter(move |table| table.kind() == kind)
    }

    /// Whether its rows collide with other rows, and not with the ship alone.
    #[inline]
    fn meets_others(self) -> bool {
        matches!(self.kind(), Kind::Shot | Kind::Enemy)
    }
}

/// A table and a slot. Ids sort in the order that every layout visits entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    const SLOT_BITS: u32 = 28;

    #[inline]
    pub fn new(table: TableId, slot: u32) -> Id {
        Id((table as u32) << Id::SLOT_BITS | slot)
    }

    #[inline]
    pub fn table(self) -> TableId {
        TableId::ALL[(self.0 >> Id::SLOT_BITS) as usize]
    }

    #[inline]
    pub fn shares_table_with(self, other: Id) -> bool {
        (self.0 ^ other.0) >> Id::SLOT_BITS == 0
    }

    pub fn to_bits(self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Id {
        Id(bits)
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.0 & ((1 << Id::SLOT_BITS) - 1)
    }
}

/// Names one entity, and never a later one in the same slot.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Handle {
    pub id: Id,
    pub generation: u32,
}

#[derive(Clone, Hash)]
pub struct Entities {
    tables: Vec<Table>,
}

impl Entities {
    pub fn new(engine: &Engine) -> Entities {
        Entities { tables: TableId::ALL.iter().map(|&id| Table::new(id, engine)).collect() }
    }

    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(move |table| table.id.kind() == kind)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.of_kind(kind).map(Table::count).sum()
    }

    /// Hostile bullets and the ship's together.
    pub fn bullets(&self) -> usize {
        self.count(Kind::Bullet) + self.count(Kind::Shot)
    }

    pub fn total(&self) -> usize {
        self.tables.iter().map(Table::count).sum()
    }

    pub fn spawn(&mut self, mut entity: Entity) -> Handle {
        let table = TableId::of(&entity);
        let slot = self[table].spawn(&mut entity);
        Handle { id: Id::new(table, slot), generation: entity.tag.generation }
    }

    /// Empties `batch`, which holds at most `BATCH`.
    pub fn spawn_all(&mut self, batch: &mut Vec<Entity>) {
        for run in batch.chunk_by_mut(|a, b| TableId::of(a) == TableId::of(b)) {
            self[TableId::of(&run[0])].spawn_batch(run);
        }
        batch.clear();
    }

    pub fn is_live(&self, id: Id) -> bool {
        self[id.table()].is_live(id.slot())
    }

    pub fn read(&self, id: Id) -> Entity {
        self[id.table()].read(id.slot())
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<Entity> {
        if !self.is_live(handle.id) {
            return None;
        }
        let entity = self.read(handle.id);
        (entity.tag.generation == handle.generation).then_some(entity)
    }

    /// Changes the entity if it still lives. It must keep its kind of motion and role.
    pub fn update<T>(&mut self, handle: Handle, change: impl FnOnce(&mut Entity) -> T) -> Option<T> {
        let mut entity = self.get(handle)?;
        let result = change(&mut entity);
        self.write(handle.id, &entity);
        Some(result)
    }

    /// As `update`, for an entity that is known to live and has been read already.
    pub fn write(&mut self, id: Id, entity: &Entity) {
        self[id.table()].write(id.slot(), entity);
    }

    pub fn remove(&mut self, handle: Handle) {
        if self.get(handle).is_some() {
            self[handle.id.table()].remove(&[handle.id.slot()]);
        }
    }

    /// Every entity as a record, which is slow: for rare events only.
    pub fn records(&self) -> impl Iterator<Item = (Id, Entity)> {
        self.tables.iter().flat_map(|table| table.slots().map(move |slot| (Id::new(table.id, slot), table.read(slot))))
    }

    /// Every bullet that a pattern fired.
    pub fn sources(&self) -> impl Iterator<Item = (Id, Source)> {
        self.records().filter_map(|(id, entity)| Some((id, entity.role.source()?)))
    }

    pub fn rebuild(&mut self, engine: &Engine) {
        self.tables.iter_mut().for_each(|table| table.rebuild(engine));
    }

    pub fn reap(&mut self) {
        self.tables.iter_mut().for_each(Table::reap);
    }
}

impl Index<TableId> for Entities {
    type Output = Table;

    fn index(&self, table: TableId) -> &Table {
        &self.tables[table as usize]
    }
}

impl IndexMut<TableId> for Entities {
    fn index_mut(&mut self, table: TableId) -> &mut Table {
        &mut self.tables[table as usize]
    }
}
