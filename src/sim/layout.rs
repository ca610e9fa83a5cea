//! The trait behind which a table keeps its rows, and the choices that change speed but never the outcome.

use super::{
    entity::{Body, Entity, Sprite},
    grid::Grid,
    objects,
    rules::{Contact, Fate, Packed, Reaction, Remains, Surroundings},
    soa::{self, Columns},
    store::{Id, TableId},
};
use glam::Vec2;

pub use super::{objects::PADS, soa::instruction_set};

/// Rows come in blocks of this many, one bit each in a `u32`.
pub const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LayoutKind {
    /// Parallel columns, vectorised and threaded
    #[default]
    Soa,
    /// One heap allocation per object, and virtual calls
    Boxed,
    /// The same objects, recycled through a free list
    Pooled,
    /// The same structs side by side in one Vec, and static calls
    Inline,
}

impl LayoutKind {
    pub const ALL: [LayoutKind; 4] = [LayoutKind::Soa, LayoutKind::Boxed, LayoutKind::Pooled, LayoutKind::Inline];

    pub fn name(self) -> &'static str {
        ["soa", "boxed", "pooled", "inline"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Broadphase {
    /// A uniform grid
    #[default]
    Grid,
    /// Everything against everything, straight from the layout's own storage
    Brute,
}

impl Broadphase {
    pub fn name(self) -> &'static str {
        ["grid", "brute"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engine {
    pub layout: LayoutKind,
    pub simd: bool,
    pub threads: usize,
    pub broadphase: Broadphase,
    /// Cold bytes added to each entity: one of `PADS`.
    pub pad: usize,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { layout: LayoutKind::Soa, simd: true, threads: 1, broadphase: Broadphase::Grid, pad: 0 }
    }
}

impl Engine {
    pub(super) fn rows<M: Packed<N>, F: Fate, const N: usize>(&self) -> Box<dyn Layout> {
        match self.layout {
            LayoutKind::Soa => Box::new(Columns::<M, F, N>::new(self.pad)),
            _ => objects::rows::<M, F>(self),
        }
    }

    pub fn uses_vectors(&self) -> bool {
        self.simd && self.layout == LayoutKind::Soa
    }

    /// How many threads move a table of this many rows.
    pub fn threads_for(&self, rows: usize) -> usize {
        if self.layout == LayoutKind::Soa { soa::threads_for(rows, self) } else { 1 }
    }
}

/// What moving found in one block of rows.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub gone: u32,
    pub near: u32,
}

/// The columns that the shader reads. A dead row is far outside any view.
pub struct DrawColumns<'a> {
    pub position: [&'a [f32]; 2],
    pub velocity: [&'a [f32]; 2],
    /// Where it is not simply that of the velocity.
    pub heading: Option<[&'a [f32]; 2]>,
    pub sprites: &'a [Sprite],
    /// Whether moving changes the velocities and headings. Otherwise only `Table::edits` do.
    pub steers: bool,
}

/// Where a table's bytes are.
pub struct Memory {
    pub parts: Vec<Part>,
    pub pool: Option<Pool>,
}

/// A column, or its like among objects.
pub struct Part {
    pub name: &'static str,
    /// For each row.
    pub bytes: usize,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pool {
    pub size: usize,
    pub used: usize,
    pub high_water: usize,
}

/// The rows of one table. The methods that run every tick are whole systems, so that reaching them
/// through this trait costs nothing per entity. `live` has a bit for each row in use.
pub trait Layout {
    fn grow(&mut self, rows: usize);
    /// Fills empty rows.
    fn insert(&mut self, slots: &[u32], entities: &[Entity]);
    fn erase(&mut self, slots: &[u32]);
    fn read(&self, slot: u32) -> Entity;
    fn write(&mut self, slot: u32, entity: &Entity);

    /// Sets the cue of each row that has a link to what `cue` gives for its slot, position and link.
    fn guide(&mut self, live: &[u32], cue: &mut dyn FnMut(u32, Vec2, f32) -> Vec2);
    /// Moves every row by one tick, and marks those that left the field or came near the ship.
    fn advance(&mut self, live: &[u32], around: &Surroundings, marks: &mut [Marks], engine: &Engine);
    /// Marks as gone the rows within `radius` of `centre`. Gives how many of them are not hidden.
    fn mark_within(&self, live: &[u32], centre: Vec2, radius: f32, marks: &mut [Marks]) -> u64;
    fn offer(&self, live: &[u32], table: TableId, grid: &mut Grid);
    /// Adds to `near` each slot from `first` on that may reach `around.ship`.
    fn scan(&self, live: &[u32], first: u32, around: &Surroundings, near: &mut Vec<u32>, engine: &Engine);
    fn visit(&self, live: &[u32], each: &mut dyn FnMut(u32, Body, Sprite));
    /// Reads scattered rows that may be hit next, in one loop, so that their cache misses overlap.
    fn gather(&self, slots: &[u32], found: &mut Vec<(Body, Sprite)>);
    /// Brings rows, live or not, into the cache in the same way.
    fn warm(&self, slots: &[u32]);

    fn hit(&mut self, slot: u32, contact: Contact) -> Reaction;
    /// Hits those of `ids` that are live, in the same way, and adds to `slain` those that it ends. Gives how many it hit.
    fn damage(&mut self, live: &[u32], ids: &[Id], damage: i32, slain: &mut Vec<Id>) -> u64;
    fn remains(&self, slot: u32) -> Remains;

    /// `None` if the rows must be gathered to be drawn.
    fn columns(&self, rows: usize) -> Option<DrawColumns<'_>>;
    fn memory(&self, live: usize) -> Memory;
    fn duplicate(&self) -> Box<dyn Layout>;
}

impl Clone for Box<dyn Layout> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// `Layout::damage`, given how to hit one row. A branch on each outcome would make every miss wait for the last.
#[inline(always)]
pub fn damage_each(live: &[u32], ids: &[Id], slain: &mut Vec<Id>, mut hit: impl FnMut(u32) -> Reaction) -> u64 {
    let (mut count, mut hits) = (slain.len(), 0);
    slain.resize(count + ids.len(), Id::default());
    for &id in ids.iter().filter(|id| live[id.slot() as usize / BLOCK] >> (id.slot() as usize % BLOCK) & 1 != 0) {
        (slain[count], hits) = (id, hits + 1);
        count += usize::from(hit(id.slot()).ends);
    }
    slain.truncate(count);
    hits
}

/// Looked up rather than shifted, because SSE2 and WebAssembly cannot shift each lane by its own amount.
pub const LANE_BITS: [u32; BLOCK] = {
    let mut bits = [0; BLOCK];
    let mut lane = 0;
    while lane < BLOCK {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

#[inline(always)]
pub fn lane_bit(lane: usize, is_set: bool) -> u32 {
    LANE_BITS[lane] & u32::from(is_set).wrapping_neg()
}

/// The slots of one block whose bits are set, lowest first.
#[inline]
pub fn slots_in(block: usize, mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some((block * BLOCK) as u32 + lane)
    })
}

#[inline]
pub fn live_slots(live: &[u32]) -> impl Iterator<Item = u32> {
    live.iter().enumerate().flat_map(|(block, &bits)| slots_in(block, bits))
}

/// `Vec`'s own growth doubles, which could leave half of a large table unused.
pub fn grow_exactly<T>(column: &mut Vec<T>, rows: usize, value: impl FnMut() -> T) {
    column.reserve_exact(rows - column.len());
    column.resize_with(rows, value);
}
