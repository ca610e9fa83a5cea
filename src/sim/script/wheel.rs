//! The queue of sleeping scripts, in which sleeping costs next to nothing.

const SPOKES: usize = 256;
const NONE: u32 = u32::MAX;
pub const BATCH: usize = 30;

/// Scripts that wake on the same tick, and the batch after them.
#[derive(Clone, Copy)]
pub struct Batch {
    scripts: [u32; BATCH],
    length: u32,
    next: u32,
}

impl Batch {
    pub fn scripts(&self) -> &[u32] {
        &self.scripts[..self.length as usize]
    }
}

/// A first-in, first-out list for each of the next ticks. They share one pool of batches, so a steady
/// tick allocates nothing. A script that sleeps longer than the wheel is round is looked at once a turn.
#[derive(Clone)]
pub struct Wheel {
    /// The first and last batch of each list.
    ends: Vec<(u32, u32)>,
    batches: Vec<Batch>,
    first_free: u32,
    /// The tick whose scripts are running, or will run next.
    pub now: u32,
}

impl Default for Wheel {
    fn default() -> Wheel {
        Wheel { ends: vec![(NONE, NONE); SPOKES], batches: Vec::new(), first_free: NONE, now: 1 }
    }
}

impl Wheel {
    fn new_batch(&mut self) -> u32 {
        let (empty, index) = (Batch { scripts: [0; BATCH], length: 0, next: NONE }, self.first_free);
        let Some(free) = self.batches.get_mut(index as usize) else {
            self.batches.push(empty);
            return self.batches.len() as u32 - 1;
        };
        self.first_free = std::mem::replace(free, empty).next;
        index
    }

    pub fn push(&mut self, script: u32, tick: u32) {
        let spoke = tick.clamp(self.now, self.now.saturating_add(SPOKES as u32 - 1)) as usize % SPOKES;
        let (mut first, mut last) = self.ends[spoke];
        if first == NONE || self.batches[last as usize].length as usize == BATCH {
            let added = self.new_batch();
            *(if first == NONE { &mut first } else { &mut self.batches[last as usize].next }) = added;
            last = added;
            self.ends[spoke] = (first, last);
        }
        let batch = &mut self.batches[last as usize];
        batch.scripts[batch.length as usize] = script;
        batch.length += 1;
    }

    /// The next of the scripts that are due.
    pub fn pop(&mut self) -> Option<Batch> {
        let (first, _) = &mut self.ends[self.now as usize % SPOKES];
        let stored = self.batches.get_mut(*first as usize)?;
        let batch = *stored;
        stored.next = std::mem::replace(&mut self.first_free, *first);
        *first = batch.next;
        Some(batch)
    }
}
