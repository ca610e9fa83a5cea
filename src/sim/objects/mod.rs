//! Rows as one struct per object, with behaviour behind traits: the same game as the columns play.

mod behaviour;
mod storage;

use super::{
    entity::{Body, Entity, Sprite},
    grid::{Circle, Grid},
    layout::{BLOCK, DrawColumns, Engine, Layout, LayoutKind, Marks, Memory, damage_each, grow_exactly, live_slots},
    rules::{Contact, Fate, Moving, Reaction, Remains, Surroundings},
    store::{Id, TableId},
};
use behaviour::{Actor, Moves, Object, Reacts};
use glam::Vec2;
use std::{
    borrow::{Borrow, BorrowMut},
    marker::PhantomData,
};
use storage::{Boxed, Inline, Pooled, Storage};

/// An object's size is fixed when it is compiled, so `Engine::pad` is one of these.
pub const PADS: &[usize] = if cfg!(target_arch = "wasm32") { &[0] } else { &[0, 16, 32, 64, 128, 256, 512, 1024] };

pub fn rows<M: Moving, F: Fate>(engine: &Engine) -> Box<dyn Layout> {
    let rows = match engine.pad {
        _ if const { PADS.len() == 1 } => stored::<Actor<M, F, 0>>,
        0 => stored::<Actor<M, F, 0>>,
        1..=16 => stored::<Actor<M, F, 16>>,
        17..=32 => stored::<Actor<M, F, 32>>,
        33..=64 => stored::<Actor<M, F, 64>>,
        65..=128 => stored::<Actor<M, F, 128>>,
        129..=256 => stored::<Actor<M, F, 256>>,
        257..=512 => stored::<Actor<M, F, 512>>,
        _ => stored::<Actor<M, F, 1024>>,
    };
    rows(engine.layout)
}

fn stored<A: Object>(layout: LayoutKind) -> Box<dyn Layout> {
    fn empty<S: Storage>(storage: S) -> Box<dyn Layout> {
        Box::new(Objects { slots: Vec::new(), storage })
    }
    match layout {
        LayoutKind::Boxed => empty(Boxed::of::<A>()),
        LayoutKind::Pooled => empty(Pooled::new(Boxed::of::<A>())),
        _ => empty(Inline::<A>(PhantomData)),
    }
}

struct Objects<S: Storage> {
    slots: Vec<Option<S::Held>>,
    storage: S,
}

impl<S: Storage> Objects<S> {
    fn object(&self, slot: u32) -> &S::Object {
        self.slots[slot as usize].as_ref().expect("only live slots are read").borrow()
    }

    fn object_mut(&mut self, slot: u32) -> &mut S::Object {
        self.slots[slot as usize].as_mut().expect("only live slots are changed").borrow_mut()
    }

    #[inline]
    fn each(&self, first: u32, live: &[u32], mut act: impl FnMut(u32, &S::Object)) {
        for (slot, held) in self.slots[..live.len() * BLOCK].iter().enumerate().skip(first as usize) {
            if let Some(held) = held {
                act(slot as u32, held.borrow());
            }
        }
    }
}

impl<S: Storage> Layout for Objects<S> {
    fn grow(&mut self, rows: usize) {
        grow_exactly(&mut self.slots, rows, || None);
    }

    fn insert(&mut self, slots: &[u32], entities: &[Entity]) {
        for (&slot, entity) in slots.iter().zip(entities) {
            self.slots[slot as usize] = Some(self.storage.create(entity));
        }
    }

    fn erase(&mut self, slots: &[u32]) {
        for &slot in slots {
            if let Some(held) = self.slots[slot as usize].take() {
                self.storage.dispose(held);
            }
        }
    }

    fn read(&self, slot: u32) -> Entity {
        self.object(slot).record()
    }

    fn write(&mut self, slot: u32, entity: &Entity) {
        self.object_mut(slot).assume(entity);
    }

    fn guide(&mut self, live: &[u32], cue: &mut dyn FnMut(u32, Vec2, f32) -> Vec2) {
        live_slots(live)
            .for_each(|slot| self.object_mut(slot).take_cue(&mut |position, link| cue(slot, position, link)));
    }

    fn advance(&mut self, _: &[u32], around: &Surroundings, marks: &mut [Marks], _: &Engine) {
        let around = *around;
        for (block, marks) in self.slots.chunks_mut(BLOCK).zip(marks) {
            for (lane, held) in block.iter_mut().enumerate() {
                let Some(held) = held else { continue };
                let object: &mut S::Object = held.borrow_mut();
                let moved = object.advance(&around);
                if moved.gone | moved.near {
                    marks.gone |= u32::from(moved.gone) << lane;
                    marks.near |= u32::from(moved.near) << lane;
                }
            }
        }
    }

    fn mark_within(&self, live: &[u32], centre: Vec2, radius: f32, marks: &mut [Marks]) -> u64 {
        let mut visible = 0;
        self.each(0, live, |slot, object| {
            let (body, sprite) = object.appearance();
            if body.is_within(centre, radius) {
                marks[slot as usize / BLOCK].gone |= 1 << (slot as usize % BLOCK);
                visible += u64::from(!sprite.is_hidden());
            }
        });
        visible
    }

    fn offer(&self, live: &[u32], table: TableId, grid: &mut Grid) {
        self.each(0, live, |slot, object| {
            let (body, sprite) = object.appearance();
            grid.offer(Circle { body, radius: sprite.radius(), id: Id::new(table, slot) });
        });
    }

    fn scan(&self, live: &[u32], first: u32, around: &Surroundings, near: &mut Vec<u32>, _: &Engine) {
        let around = *around;
        self.each(first, live, |slot, object| {
            if around.may_reach_ship(&object.body()) {
                near.push(slot);
            }
        });
    }

    fn visit(&self, live: &[u32], each: &mut dyn FnMut(u32, Body, Sprite)) {
        self.each(0, live, |slot, object| {
            let (body, sprite) = object.appearance();
            each(slot, body, sprite);
        });
    }

    fn gather(&self, slots: &[u32], found: &mut Vec<(Body, Sprite)>) {
        found.extend(slots.iter().map(|&slot| self.object(slot).appearance()));
    }

    fn warm(&self, slots: &[u32]) {
        for held in slots.iter().filter_map(|&slot| self.slots[slot as usize].as_ref()) {
            std::hint::black_box(Borrow::<S::Object>::borrow(held).appearance());
        }
    }

    fn hit(&mut self, slot: u32, contact: Contact) -> Reaction {
        self.object_mut(slot).on_hit(contact)
    }

    fn damage(&mut self, live: &[u32], ids: &[Id], damage: i32, slain: &mut Vec<Id>) -> u64 {
        damage_each(live, ids, slain, |slot| self.hit(slot, Contact::Damage(damage)))
    }

    fn remains(&self, slot: u32) -> Remains {
        self.object(slot).on_end()
    }

    fn columns(&self, _: usize) -> Option<DrawColumns<'_>> {
        None
    }

    fn memory(&self, live: usize) -> Memory {
        self.storage.memory(self.slots.len(), live)
    }

    fn duplicate(&self) -> Box<dyn Layout> {
        let mut storage = self.storage.fresh();
        let mut copy = |held: &S::Held| storage.create(&Borrow::<S::Object>::borrow(held).record());
        let slots = self.slots.iter().map(|held| held.as_ref().map(&mut copy)).collect();
        Box::new(Objects { slots, storage })
    }
}
