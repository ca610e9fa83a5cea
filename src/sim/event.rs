//! What happened in a tick, for sparks and sound. Nothing in the world depends on it.

use super::entity::{Body, Sprite};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Fired,
    ShipFired,
    LaserLit,
    Grazed,
    EnemyHit,
    EnemyDied,
    BulletCancelled,
    Exploded,
    Collected,
    ShipHit,
    ShipLost,
    Bombed,
    PoweredUp,
    LifeGained,
    BossEntered,
    AttackAnnounced,
    BonusWon,
    StageCleared,
    AttackEnded,
    BossDied,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub what: Happening,
    pub body: Body,
    pub sprite: Sprite,
}

/// Keeps only the first few of each happening, so a tick of a million deaths allocates nothing.
#[derive(Clone)]
pub struct Events {
    list: Vec<Event>,
    counts: [u16; KINDS],
}

const KINDS: usize = Happening::BossDied as usize + 1;
const MOST_OF_A_KIND: u16 = 96;

impl Default for Events {
    fn default() -> Events {
        Events { list: Vec::with_capacity(KINDS * usize::from(MOST_OF_A_KIND)), counts: [0; KINDS] }
    }
}

impl Events {
    pub fn wants(&self, what: Happening) -> bool {
        self.counts[what as usize] < MOST_OF_A_KIND
    }

    pub fn push(&mut self, what: Happening, body: Body, sprite: Sprite) {
        if self.wants(what) {
            self.counts[what as usize] += 1;
            self.list.push(Event { what, body, sprite });
        }
    }

    /// Of those that were kept.
    pub fn count(&self, what: Happening) -> usize {
        self.counts[what as usize].into()
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.counts = [0; KINDS];
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.list
    }
}
