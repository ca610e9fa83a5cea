//! The schedule of events. It follows from the seed alone, so two players with one seed meet the same ones.

use crate::engine::pattern::angle::turned;
use crate::engine::{Digest, Setup, StableHash};
use crate::game::content::{EventTrack, Horde, HordeEvent};
use fastrand::Rng;
use glam::Vec2;

/// The next event of one track.
#[derive(Clone)]
pub struct Coming {
    pub tick: u32,
    /// The side that it comes from.
    pub bearing: Vec2,
    /// Indices into the track's events. Each comes once, from the last of these, before any comes again.
    deck: Vec<usize>,
    random: Rng,
}

/// One for each of the horde's tracks.
#[derive(Clone)]
pub struct Schedule(Vec<Coming>);

impl StableHash for Schedule {
    fn add_to(&self, digest: &mut Digest) {
        self.0.iter().for_each(|coming| digest.add((coming.tick, coming.random.get_seed())));
    }
}

impl Coming {
    fn choose(&mut self, track: &EventTrack) {
        self.deck.pop();
        if self.deck.is_empty() {
            self.deck.extend(0..track.events.len());
        }
        let last = self.deck.len() - 1;
        self.deck.swap(self.random.u32(..=last as u32) as usize, last);
        self.bearing = turned(Vec2::X, f64::from(self.random.f32()) * 360.0);
    }

    fn advance(&mut self, track: &EventTrack) {
        self.tick += self.random.u32(track.gap.clone());
        self.choose(track);
    }

    fn event<'a>(&self, track: &'a EventTrack) -> Option<&'a HordeEvent> {
        (self.tick <= track.last).then(|| &track.events[self.deck[self.deck.len() - 1]])
    }
}

impl Schedule {
    /// What is still to come once the tick `now` has run.
    pub fn new(horde: &Horde, setup: Setup, now: u32) -> Schedule {
        let first = |(index, track): (usize, &EventTrack)| {
            let random = setup.random(("events", index));
            let mut coming = Coming { tick: track.first, bearing: Vec2::X, deck: Vec::new(), random };
            coming.choose(track);
            while coming.tick <= now {
                coming.advance(track);
            }
            coming
        };
        Schedule(horde.events.iter().enumerate().map(first).collect())
    }

    /// Takes an event whose time has come, with the side that it comes from.
    pub fn take_due<'a>(&mut self, horde: &'a Horde, tick: u32) -> Option<(&'a HordeEvent, Vec2)> {
        self.0.iter_mut().zip(&horde.events).filter(|(coming, _)| coming.tick <= tick).find_map(|(coming, track)| {
            let due = (coming.event(track)?, coming.bearing);
            coming.advance(track);
            Some(due)
        })
    }

    pub fn coming<'a>(&'a self, horde: &'a Horde) -> impl Iterator<Item = (&'a HordeEvent, &'a Coming)> {
        self.0.iter().zip(&horde.events).filter_map(|(coming, track)| Some((coming.event(track)?, coming)))
    }
}
