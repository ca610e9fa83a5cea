//! The queue of sleeping scripts, in which sleeping costs next to nothing.

const SPOKES: usize = 256;
const NONE: u32 = u32::MAX;

/// A first-in, first-out list for each of the next ticks, linked through one column so that it never
/// allocates. A script that sleeps longer than the wheel is round is looked at once a turn.
#[derive(Clone)]
pub struct Wheel {
    ends: Vec<(u32, u32)>,
    next: Vec<u32>,
    /// The tick whose scripts are running, or will run next.
    pub now: u32,
}

impl Default for Wheel {
    fn default() -> Wheel {
        Wheel { ends: vec![(NONE, NONE); SPOKES], next: Vec::new(), now: 1 }
    }
}

impl Wheel {
    pub fn push(&mut self, script: u32, tick: u32) {
        let tick = tick.clamp(self.now, self.now.saturating_add(SPOKES as u32 - 1));
        if self.next.len() <= script as usize {
            self.next.resize(script as usize + 1, NONE);
        }
        self.next[script as usize] = NONE;
        let (first, last) = &mut self.ends[tick as usize % SPOKES];
        if *first == NONE {
            *first = script;
        } else {
            self.next[*last as usize] = script;
        }
        *last = script;
    }

    pub fn pop(&mut self) -> Option<u32> {
        let (first, _) = &mut self.ends[self.now as usize % SPOKES];
        let script = *first;
        *first = *self.next.get(script as usize)?;
        Some(script)
    }
}
