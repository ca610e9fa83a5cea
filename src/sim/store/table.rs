//! One table of entities: the only place where a row is added or removed.

use super::{
    Handle, Id, TableId,
    slots::{Slots, block_and_bit},
};
use crate::sim::{
    entity::{Body, Entity, NEVER, Sprite},
    grid::{Circle, Grid},
    layout::{BLOCK, DrawColumns, Engine, Layout, Marks, Memory, live_slots, slots_in},
    rules::{Contact, Reaction, Remains, Surroundings},
};
use glam::Vec2;
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// Rows are added and erased this many at a time, so that their cache misses overlap.
pub const BATCH: usize = 64;

#[derive(Clone)]
pub struct Table {
    pub id: TableId,
    slots: Slots,
    rows: Box<dyn Layout>,
    marks: Vec<Marks>,
    /// A bit for each row born since collisions were last found, if `id.meets_others()`.
    fresh: Vec<u32>,
    /// No row of a block ends before its tick here, nor any row before `next_end`.
    block_ends: Vec<u32>,
    next_end: u32,
    /// How many rows it has ever taken, which also numbers their generations.
    spawned: u64,
    /// How often a row has been given new values, other than by moving.
    edits: u64,
    smallest_radius: f32,
    largest_radius: f32,
}

impl Table {
    pub fn new(id: TableId, engine: &Engine) -> Table {
        Table {
            id,
            slots: Slots::default(),
            rows: id.rows(engine),
            marks: Vec::new(),
            fresh: Vec::new(),
            block_ends: Vec::new(),
            next_end: NEVER,
            spawned: 0,
            edits: 0,
            smallest_radius: f32::MAX,
            largest_radius: 0.0,
        }
    }

    pub fn count(&self) -> usize {
        self.slots.count()
    }

    pub fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub fn memory(&self) -> Memory {
        self.rows.memory(self.count())
    }

    /// Moves every row, as a plain record, to the same slot of another layout.
    pub(super) fn rebuild(&mut self, engine: &Engine) {
        let mut rows = self.id.rows(engine);
        rows.grow(self.capacity());
        self.slots().for_each(|slot| rows.insert(&[slot], &[self.read(slot)]));
        self.rows = rows;
    }

    pub fn spawned(&self) -> u64 {
        self.spawned
    }

    /// No live row is larger.
    pub fn largest_radius(&self) -> f32 {
        self.largest_radius
    }

    /// No live row is smaller.
    pub fn smallest_radius(&self) -> f32 {
        self.smallest_radius
    }

    pub fn edits(&self) -> u64 {
        self.edits
    }

    #[inline]
    pub fn is_live(&self, slot: u32) -> bool {
        self.slots.is_live(slot)
    }

    #[inline]
    pub fn is_fresh(&self, slot: u32) -> bool {
        let (block, bit) = block_and_bit(slot);
        self.fresh[block] & bit != 0
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        live_slots(self.slots.live())
    }

    fn make_room(&mut self, more: usize) {
        let capacity = self.slots.capacity();
        if self.count() + more > capacity {
            // An eighth at a time keeps a large table's unused room small.
            let blocks = (self.count() + more).max(capacity + (capacity / 8).max(256)).div_ceil(BLOCK);
            self.slots.grow(blocks);
            self.rows.grow(blocks * BLOCK);
            self.marks.resize(blocks, Marks::default());
            self.fresh.resize(blocks, 0);
            self.block_ends.resize(blocks, NEVER);
        }
    }

    /// Finds `entity` a slot and gives it its generation.
    #[inline(always)]
    fn admit(&mut self, entity: &mut Entity) -> u32 {
        let slot = self.slots.take();
        self.spawned += 1;
        entity.tag.generation = self.spawned as u32;
        if self.id.meets_others() {
            let (block, bit) = block_and_bit(slot);
            self.fresh[block] |= bit;
        }
        self.note(slot, entity);
        slot
    }

    #[inline(always)]
    fn note(&mut self, slot: u32, entity: &Entity) {
        let radius = entity.sprite.radius();
        self.smallest_radius = if radius < self.smallest_radius { radius } else { self.smallest_radius };
        self.largest_radius = if radius > self.largest_radius { radius } else { self.largest_radius };
        self.edits += 1;
        if entity.tag.end != NEVER {
            let block_end = &mut self.block_ends[slot as usize / BLOCK];
            *block_end = entity.tag.end.min(*block_end);
            self.next_end = entity.tag.end.min(self.next_end);
        }
    }

    pub(super) fn spawn(&mut self, entity: &mut Entity) -> u32 {
        self.make_room(1);
        let slot = self.admit(entity);
        self.rows.insert(&[slot], std::slice::from_ref(entity));
        slot
    }

    pub(super) fn spawn_batch(&mut self, entities: &mut [Entity]) {
        self.make_room(entities.len());
        let mut slots = [0; BATCH];
        for (slot, entity) in slots.iter_mut().zip(&mut *entities) {
            *slot = self.admit(entity);
        }
        self.rows.insert(&slots[..entities.len()], entities);
    }

    /// The entities that `make` gives must belong in this table.
    pub fn spawn_many(&mut self, count: usize, mut make: impl FnMut() -> Entity) {
        self.make_room(count);
        let mut entities = SmallVec::<[Entity; BATCH]>::new();
        for start in (0..count).step_by(BATCH) {
            entities.clear();
            for _ in start..count.min(start + BATCH) {
                entities.push(make());
            }
            self.spawn_batch(&mut entities);
        }
    }

    pub fn remove(&mut self, slots: &[u32]) {
        for &slot in slots {
            let (block, bit) = block_and_bit(slot);
            self.marks[block].gone &= !bit;
            self.marks[block].near &= !bit;
            self.slots.release(block, bit);
        }
        self.rows.erase(slots);
    }

    /// Removes all but the rows in the lowest `count` slots.
    pub fn keep_first(&mut self, count: usize) {
        self.remove(&self.slots().skip(count).collect::<Vec<_>>());
    }

    pub fn read(&self, slot: u32) -> Entity {
        self.rows.read(slot)
    }

    pub fn write(&mut self, slot: u32, entity: &Entity) {
        self.note(slot, entity);
        self.rows.write(slot, entity);
    }

    pub fn hit(&mut self, slot: u32, contact: Contact) -> Reaction {
        self.rows.hit(slot, contact)
    }

    pub fn damage(&mut self, ids: &[Id], damage: i32, slain: &mut Vec<Id>) -> u64 {
        self.rows.damage(self.slots.live(), ids, damage, slain)
    }

    pub fn remains(&self, slot: u32) -> Remains {
        self.rows.remains(slot)
    }

    pub fn visit(&self, mut each: impl FnMut(u32, Body, Sprite)) {
        self.rows.visit(self.slots.live(), &mut each);
    }

    pub fn guide(&mut self, mut cue: impl FnMut(u32, Vec2, f32) -> Vec2) {
        self.rows.guide(self.slots.live(), &mut cue);
    }

    pub fn warm(&self, slots: &[u32]) {
        self.rows.warm(slots);
    }

    pub fn gather(&self, slots: &[u32], found: &mut Vec<(Body, Sprite)>) {
        self.rows.gather(slots, found);
    }

    pub fn offer(&self, grid: &mut Grid) {
        self.rows.offer(self.slots.live(), self.id, grid);
    }

    pub fn handle(&self, slot: u32) -> Handle {
        Handle { id: Id::new(self.id, slot), generation: self.read(slot).tag.generation }
    }

    pub fn circle(&self, slot: u32) -> Circle {
        let entity = self.read(slot);
        Circle { body: entity.body, radius: entity.sprite.radius(), id: Id::new(self.id, slot) }
    }

    /// By brute force, adds to `near` each slot from `first` on that `search` may touch.
    pub fn scan(&self, search: &Circle, first: u32, near: &mut Vec<u32>, engine: &Engine) {
        let reach = (search.radius + self.largest_radius + search.body.velocity.abs().max_element()) * 1.001 + 0.1;
        let around = Surroundings { ship: search.body.position, reach, ..Surroundings::default() };
        self.rows.scan(self.slots.live(), first, &around, near, engine);
    }

    pub fn columns(&self) -> Option<DrawColumns<'_>> {
        self.rows.columns(self.slots.live().len() * BLOCK)
    }

    /// Moves every row. Those that left the field or reached their end stay until `reap`, as they
    /// can still hit something on their last tick.
    pub fn advance(&mut self, tick: u32, mut around: Surroundings, engine: &Engine) {
        around.reach += self.largest_radius * Sprite::LARGEST_HIT_SHARE;
        let live = self.slots.live();
        self.rows.advance(live, &around, &mut self.marks[..live.len()], engine);
        if self.next_end <= tick {
            self.mark_ended(tick);
        }
    }

    fn mark_ended(&mut self, tick: u32) {
        self.next_end = NEVER;
        for (block, (&live, block_end)) in self.slots.live().iter().zip(&mut self.block_ends).enumerate() {
            if *block_end <= tick {
                *block_end = NEVER;
                for slot in slots_in(block, live) {
                    match self.rows.read(slot).tag.end {
                        end if end <= tick => self.marks[block].gone |= block_and_bit(slot).1,
                        end => *block_end = end.min(*block_end),
                    }
                }
            }
            self.next_end = self.next_end.min(*block_end);
        }
    }

    /// Marks the rows within `radius` of `centre` for `reap`. Gives how many of them are not hidden.
    pub fn mark_within(&mut self, centre: Vec2, radius: f32) -> u64 {
        self.rows.mark_within(self.slots.live(), centre, radius, &mut self.marks)
    }

    /// The lowest slot from `first` on that is marked for `reap`.
    pub fn next_marked(&self, first: u32) -> Option<u32> {
        let blocks = self.marks[..self.slots.live().len()].iter().enumerate().skip(first as usize / BLOCK);
        blocks.flat_map(|(block, marks)| slots_in(block, marks.gone)).find(|&slot| slot >= first)
    }

    /// Adds to `slots` the rows that the last `advance` found near the ship.
    pub fn near_ship(&self, slots: &mut Vec<u32>) {
        for_each_marked(
            &self.marks[..self.slots.live().len()],
            |marks| marks.near,
            |block, near| {
                slots.extend(slots_in(block, near));
            },
        );
    }

    /// Removes the rows that are marked as gone.
    pub fn reap(&mut self) {
        let blocks = self.slots.live().len();
        let (mut batch, mut held) = ([0; BATCH + BLOCK], 0);
        for_each_marked(
            &self.marks[..blocks],
            |marks| marks.gone,
            |block, gone| {
                self.slots.release(block, gone);
                for slot in slots_in(block, gone) {
                    batch[held] = slot;
                    held += 1;
                }
                if held >= BATCH {
                    self.rows.erase(&batch[..std::mem::take(&mut held)]);
                }
            },
        );
        self.marks[..blocks].fill(Marks::default());
        self.rows.erase(&batch[..held]);
        if self.id.meets_others() {
            self.fresh[..blocks].fill(0);
        }
        self.slots.trim();
        if self.count() == 0 {
            (self.smallest_radius, self.largest_radius) = (f32::MAX, 0.0);
        }
    }
}

/// Gives `each` the blocks for which `pick` gives any bit, and those bits. They are listed first,
/// because a branch on each block would be mispredicted at nearly every one that is marked.
fn for_each_marked(marks: &[Marks], pick: impl Fn(&Marks) -> u32, mut each: impl FnMut(usize, u32)) {
    const GROUP: usize = 256;
    let mut listed = [0_u8; GROUP];
    for (group, marks) in marks.chunks(GROUP).enumerate() {
        let mut count = 0;
        for (block, marks) in marks.iter().enumerate() {
            listed[count % GROUP] = block as u8;
            count += usize::from(pick(marks) != 0);
        }
        for block in listed[..count].iter().map(|&block| usize::from(block)) {
            each(group * GROUP + block, pick(&marks[block]));
        }
    }
}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spawned.hash(state);
        self.slots().for_each(|slot| (slot, self.is_fresh(slot), self.read(slot)).hash(state));
    }
}
