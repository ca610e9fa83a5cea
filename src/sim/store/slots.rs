//! The allocator that every layout shares: the lowest free slot is always the next one taken.

use crate::sim::layout::BLOCK;

#[derive(Clone, Default)]
pub struct Slots {
    live: Vec<u32>,
    /// A bit for each word of `live` that has no free slot.
    full: Vec<u32>,
    /// Every word of `full` before this one is all ones.
    first_open: usize,
    /// No word of `live` from here on is in use.
    blocks_used: usize,
    count: usize,
}

#[inline]
pub fn block_and_bit(slot: u32) -> (usize, u32) {
    (slot as usize / BLOCK, 1 << (slot as usize % BLOCK))
}

impl Slots {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn capacity(&self) -> usize {
        self.live.len() * BLOCK
    }

    pub fn live(&self) -> &[u32] {
        &self.live[..self.blocks_used]
    }

    #[inline]
    pub fn is_live(&self, slot: u32) -> bool {
        let (block, bit) = block_and_bit(slot);
        self.live.get(block).is_some_and(|bits| bits & bit != 0)
    }

    pub fn grow(&mut self, blocks: usize) {
        self.live.resize(blocks, 0);
        self.full.resize(blocks.div_ceil(BLOCK), 0);
    }

    /// There must be a free slot.
    #[inline]
    pub fn take(&mut self) -> u32 {
        while self.full[self.first_open] == u32::MAX {
            self.first_open += 1;
        }
        let group = &mut self.full[self.first_open];
        let block = self.first_open * BLOCK + group.trailing_ones() as usize;
        let lane = self.live[block].trailing_ones();
        self.live[block] |= 1 << lane;
        *group |= u32::from(self.live[block] == u32::MAX) << (block % BLOCK);
        self.blocks_used = self.blocks_used.max(block + 1);
        self.count += 1;
        (block * BLOCK) as u32 + lane
    }

    #[inline]
    pub fn release(&mut self, block: usize, bits: u32) {
        self.live[block] &= !bits;
        self.full[block / BLOCK] &= !(1 << (block % BLOCK));
        self.first_open = self.first_open.min(block / BLOCK);
        self.count -= bits.count_ones() as usize;
    }

    /// Lets loops stop at the last block in use.
    pub fn trim(&mut self) {
        self.blocks_used = self.live().iter().rposition(|&bits| bits != 0).map_or(0, |block| block + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_lowest_free_slot_is_taken() {
        let (mut slots, mut random) = (Slots::default(), fastrand::Rng::with_seed(1));
        slots.grow(100);
        let mut free: BTreeSet<u32> = (0..3200).collect();
        for _ in 0..40_000 {
            let slot = random.u32(..3200);
            assert_eq!(slots.is_live(slot), !free.contains(&slot));
            if slots.is_live(slot) && random.bool() {
                let (block, bit) = block_and_bit(slot);
                slots.release(block, bit);
                free.insert(slot);
            } else if let Some(lowest) = free.pop_first() {
                assert_eq!(slots.take(), lowest);
            }
            assert_eq!(slots.count(), 3200 - free.len());
        }
    }
}
