//! Rows as parallel columns: the layout that the game ships on.

mod advance;
mod dispatch;
mod scan;

pub use advance::advance;
pub use dispatch::{instruction_set, threads_for};

use super::{
    entity::{Body, Entity, Sprite, Tag},
    grid::Grid,
    layout::{DrawColumns, Engine, Layout, Marks, Memory, Part, damage_each, grow_exactly, live_slots},
    rules::{Contact, Fate, PARKED, Packed, Reaction, Remains, Surroundings},
    store::{Id, TableId},
};
use glam::{Vec2, vec2};
use scan::{Blocks, MarkWithin, Offer, Scan};
use std::marker::PhantomData;

#[derive(Clone)]
pub struct Columns<M, F, const N: usize> {
    /// `x`, `y`, `vx`, `vy`, then the fields of the motion.
    hot: [Vec<f32>; N],
    sprites: Vec<Sprite>,
    /// No loop reads these, and a spawn or a hit touches them together: as one column they cost
    /// one cache miss instead of four.
    cold: Vec<(Tag, F)>,
    /// `pad` bytes a row that only a spawn touches, to show what bloat costs.
    padding: Vec<u8>,
    pad: usize,
    motion: PhantomData<M>,
}

impl<M: Packed<N>, F: Fate, const N: usize> Columns<M, F, N> {
    pub fn new(pad: usize) -> Self {
        Columns {
            hot: [const { Vec::new() }; N],
            sprites: Vec::new(),
            cold: Vec::new(),
            padding: Vec::new(),
            pad,
            motion: PhantomData,
        }
    }

    fn column(name: &str) -> Option<usize> {
        M::NAMES.iter().position(|&known| known == name)
    }

    fn blocks<'a>(&'a self, live: &'a [u32]) -> Blocks<'a> {
        let columns = std::array::from_fn(|index| self.hot[index].as_chunks().0);
        Blocks { columns, sprites: self.sprites.as_chunks().0, live }
    }

    #[inline]
    fn body(&self, slot: u32) -> Body {
        let column = |index: usize| self.hot[index][slot as usize];
        Body { position: vec2(column(0), column(1)), velocity: vec2(column(2), column(3)) }
    }
}

impl<M: Packed<N>, F: Fate, const N: usize> Layout for Columns<M, F, N> {
    fn grow(&mut self, rows: usize) {
        for (index, column) in self.hot.iter_mut().enumerate() {
            grow_exactly(column, rows, || if index == 0 { PARKED } else { 0.0 });
        }
        grow_exactly(&mut self.sprites, rows, Sprite::default);
        grow_exactly(&mut self.cold, rows, Default::default);
        grow_exactly(&mut self.padding, rows * self.pad, u8::default);
    }

    fn insert(&mut self, slots: &[u32], entities: &[Entity]) {
        // A column at a time: with nothing else between the stores, their cache misses overlap.
        let rows = || slots.iter().map(|&slot| slot as usize).zip(entities);
        for (index, column) in self.hot.iter_mut().enumerate() {
            rows().for_each(|(slot, entity)| column[slot] = M::of(&entity.motion).pack(&entity.body)[index]);
        }
        rows().for_each(|(slot, entity)| self.sprites[slot] = entity.sprite);
        rows().for_each(|(slot, entity)| self.cold[slot] = (entity.tag, F::of(&entity.role)));
        if self.pad > 0 {
            slots.iter().for_each(|&slot| self.padding[slot as usize * self.pad..][..self.pad].fill(0));
        }
    }

    fn erase(&mut self, slots: &[u32]) {
        slots.iter().for_each(|&slot| self.hot[0][slot as usize] = PARKED);
    }

    fn read(&self, slot: u32) -> Entity {
        let slot = slot as usize;
        let (body, motion) = M::unpack(std::array::from_fn(|index| self.hot[index][slot]));
        let (tag, fate) = self.cold[slot];
        Entity { body, motion: motion.into(), sprite: self.sprites[slot], tag, role: fate.into() }
    }

    #[inline]
    fn write(&mut self, slot: u32, entity: &Entity) {
        let slot = slot as usize;
        for (column, value) in self.hot.iter_mut().zip(M::of(&entity.motion).pack(&entity.body)) {
            column[slot] = value;
        }
        self.sprites[slot] = entity.sprite;
        self.cold[slot] = (entity.tag, F::of(&entity.role));
    }

    fn guide(&mut self, live: &[u32], cue: &mut dyn FnMut(u32, Vec2, f32) -> Vec2) {
        let (Some(link), Some(first)) = (Self::column("link"), Self::column("cue_x")) else { return };
        for slot in live_slots(live) {
            let row = slot as usize;
            if self.hot[link][row] != 0.0 {
                let cue = cue(slot, vec2(self.hot[0][row], self.hot[1][row]), self.hot[link][row]);
                (self.hot[first][row], self.hot[first + 1][row]) = (cue.x, cue.y);
            }
        }
    }

    fn advance(&mut self, live: &[u32], around: &Surroundings, marks: &mut [Marks], engine: &Engine) {
        advance::<M, N>(self.hot.each_mut().map(Vec::as_mut_slice), live, around, marks, engine);
    }

    fn mark_within(&self, live: &[u32], centre: Vec2, radius: f32, marks: &mut [Marks]) -> u64 {
        let mut visible = 0;
        dispatch::run_here(
            MarkWithin { blocks: self.blocks(live), centre, radius, marks, visible: &mut visible },
            true,
        );
        visible
    }

    fn offer(&self, live: &[u32], table: TableId, grid: &mut Grid) {
        dispatch::run_here(Offer { blocks: self.blocks(live), table, grid }, true);
    }

    fn scan(&self, live: &[u32], first: u32, around: &Surroundings, near: &mut Vec<u32>, engine: &Engine) {
        dispatch::run_here(Scan { blocks: self.blocks(live), first, around, near }, engine.simd);
    }

    fn visit(&self, live: &[u32], each: &mut dyn FnMut(u32, Body, Sprite)) {
        live_slots(live).for_each(|slot| each(slot, self.body(slot), self.sprites[slot as usize]));
    }

    fn gather(&self, slots: &[u32], found: &mut Vec<(Body, Sprite)>) {
        found.extend(slots.iter().map(|&slot| (self.body(slot), self.sprites[slot as usize])));
        std::hint::black_box(slots.iter().fold(0, |sum, &slot| sum ^ self.cold[slot as usize].0.end));
    }

    fn warm(&self, slots: &[u32]) {
        let mut sum = 0;
        for row in slots.iter().map(|&slot| slot as usize) {
            self.hot.iter().for_each(|column| sum ^= column[row].to_bits());
            sum ^= u32::from(self.sprites[row].look()) ^ self.cold[row].0.end;
        }
        std::hint::black_box(sum);
    }

    fn hit(&mut self, slot: u32, contact: Contact) -> Reaction {
        self.cold[slot as usize].1.on_hit(contact)
    }

    fn damage(&mut self, live: &[u32], ids: &[Id], damage: i32, slain: &mut Vec<Id>) -> u64 {
        let cold = &mut self.cold[..];
        damage_each(live, ids, slain, |slot| cold[slot as usize].1.on_hit(Contact::Damage(damage)))
    }

    fn remains(&self, slot: u32) -> Remains {
        self.cold[slot as usize].1.on_end()
    }

    fn columns(&self, rows: usize) -> Option<DrawColumns<'_>> {
        let pair = |first: usize| [first, first + 1].map(|index| &self.hot[index][..rows]);
        let heading = Self::column("heading_x").map(pair);
        Some(DrawColumns {
            position: pair(0),
            velocity: pair(2),
            heading,
            sprites: &self.sprites[..rows],
            steers: M::CHANGING > 2,
        })
    }

    fn memory(&self, _: usize) -> Memory {
        let hot = M::NAMES.map(|name| (name, size_of::<f32>()));
        let rest = [("sprite", size_of::<Sprite>()), ("cold", size_of::<(Tag, F)>()), ("pad", self.pad)];
        let parts = hot.into_iter().chain(rest).filter(|&(_, bytes)| bytes > 0);
        Memory {
            parts: parts.map(|(name, bytes)| Part { name, bytes, rows: self.sprites.len() }).collect(),
            pool: None,
        }
    }

    fn duplicate(&self) -> Box<dyn Layout> {
        Box::new(self.clone())
    }
}
