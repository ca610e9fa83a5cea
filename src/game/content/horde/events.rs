//! What can happen in the horde beside its waves, and how often.

use super::HordeEnemy;
use super::fields::{records, seconds};
use crate::engine::pattern::look::words;
use crate::game::{Item, content::Known};
use crate::ron::{Cursor, Fields};
use std::ops::RangeInclusive;

words!(Formation, "formation": Ring, Wall, Stampede, Stream);
words!(
    /// A form that the crowd itself takes.
    CrowdShape, "shape": Lull, Spiral, Waves, Lanes
);

const PRIZES: [(&str, Item); 4] =
    [("Chest", Item::Chest), ("Magnet", Item::Magnet), ("Bomb", Item::Bomb), ("Heart", Item::Heart)];

/// One of `events` comes at `first`, and another after each `gap`, until `last`. All are in ticks.
pub struct EventTrack {
    pub first: u32,
    pub last: u32,
    pub gap: RangeInclusive<u32>,
    pub events: Vec<HordeEvent>,
}

pub struct HordeEvent {
    pub name: String,
    pub happening: HordeEventKind,
}

pub enum HordeEventKind {
    Formation {
        formation: Formation,
        enemy: HordeEnemy,
        count: u32,
    },
    Shape {
        shape: CrowdShape,
        ticks: u32,
    },
    /// One enemy, which carries a chest.
    Elite(HordeEnemy),
    /// It lies on the ground, some way off.
    Prize(Item),
}

impl HordeEventKind {
    fn read(f: &mut Fields, known: Known) -> Option<HordeEventKind> {
        if let Some(formation) = f.get("formation").map(Formation::read) {
            let count = f.need("count").whole(1..=20_000);
            Some(HordeEventKind::Formation { formation, count, enemy: HordeEnemy::read(f, known)? })
        } else if let Some(shape) = f.get("shape").map(CrowdShape::read) {
            Some(HordeEventKind::Shape { shape, ticks: seconds(f.need("seconds")) })
        } else if let Some(prize) = f.get("prize") {
            Some(HordeEventKind::Prize(PRIZES[prize.word("prize", &PRIZES.map(|(name, _)| name))].1))
        } else {
            HordeEnemy::read(f, known).map(HordeEventKind::Elite)
        }
    }
}

impl HordeEvent {
    fn read(f: &mut Fields, known: Known) -> Option<HordeEvent> {
        let name = f.need("name").text().to_owned();
        Some(HordeEvent { name, happening: HordeEventKind::read(f, known)? })
    }

    pub fn enemy(&self) -> Option<&HordeEnemy> {
        match &self.happening {
            HordeEventKind::Formation { enemy, .. } | HordeEventKind::Elite(enemy) => Some(enemy),
            HordeEventKind::Shape { .. } | HordeEventKind::Prize(_) => None,
        }
    }
}

impl EventTrack {
    pub(super) fn read(f: &mut Fields, known: Known) -> EventTrack {
        let (every, list) = (f.need("every"), f.need("any_of"));
        let [least, most] = every.items("(least, most)").map(|gap| gap.whole(1..=3600) * 60);
        if least > most {
            every.report(|| "the shorter gap comes first".to_owned());
        }
        if list.is_list() && list.list().next().is_none() {
            list.report(|| "there must be at least one event to choose from".to_owned());
        }
        let (first, until) = (seconds(f.need("from")), f.get("until"));
        let last = until.map_or(u32::MAX, seconds);
        until.filter(|_| last < first).inspect(|until| until.report(|| "this is before its `from`".to_owned()));
        EventTrack {
            first: first.max(1),
            last: last.max(1),
            gap: least..=most,
            events: records(Some(list), |f| HordeEvent::read(f, known)),
        }
    }
}
