//! What the horde shows on the screen.

use super::Progression;
use super::events::Schedule;
use super::marked::{Mark, Marked, MarkedThing};
use super::waves::Waves;
use crate::game::Run;
use crate::game::content::{Formation, Goal, Horde, HordeEventKind};
use glam::Vec2;

#[derive(Clone, Copy)]
pub struct HordeStatus<'a> {
    pub horde: &'a Horde,
    /// While it has any offers, the game waits for `Input::choice`.
    pub progression: &'a Progression,
    pub(in crate::game) waves: &'a Waves,
    pub(in crate::game) schedule: &'a Schedule,
    pub(in crate::game) marked: &'a Marked,
    pub(in crate::game) last_event: &'a Option<(String, u32)>,
    pub(in crate::game) run: &'a Run,
    pub(in crate::game) tick: u32,
}

pub struct NextEvent<'a> {
    pub name: &'a str,
    pub ticks_left: u32,
    pub is_boss: bool,
}

impl<'a> HordeStatus<'a> {
    /// How much of its time has passed, from 0 to 1.
    pub fn time_passed(&self) -> f32 {
        (self.tick as f32 / self.horde.ticks.max(1) as f32).min(1.0)
    }

    /// Toward the next level, from 0 to 1.
    pub fn level_progress(&self) -> f32 {
        let (from, to) = self.progression.span;
        (self.run.tally.experience as f32 - from) / (to - from)
    }

    pub fn is_endless(&self) -> bool {
        self.waves.endless_from.is_some()
    }

    /// Whether `Input::resume` would go on after the win.
    pub fn can_go_on(&self) -> bool {
        self.horde.endless.is_some() && !self.is_endless()
    }

    /// How many times as far as usual the ship sees.
    pub fn view_scale(&self) -> f32 {
        self.waves.scale
    }

    pub fn marked(&self) -> &'a [MarkedThing] {
        &self.marked.things
    }

    /// The first that is alive: its name, and its health from 0 to 1.
    pub fn boss(&self) -> Option<(&'a str, f32)> {
        self.marked().iter().find_map(|thing| match &thing.mark {
            Mark::Boss(name) => Some((name.as_str(), thing.health())),
            _ => None,
        })
    }

    /// A prize is not announced.
    pub fn next_event(&self) -> Option<NextEvent<'a>> {
        let events = self.schedule.coming(self.horde);
        let events = events.filter(|(event, _)| !matches!(event.happening, HordeEventKind::Prize(_)));
        let bosses = self.horde.bosses.iter().filter(|boss| boss.tick > self.tick);
        let all = events.map(|(event, coming)| (coming.tick, &event.name, false));
        let (tick, name, is_boss) = all.chain(bosses.map(|boss| (boss.tick, &boss.name, true))).min()?;
        Some(NextEvent { name, ticks_left: tick.saturating_sub(self.tick), is_boss })
    }

    /// The event that began last: its name, and the ticks since.
    pub fn last_event(&self) -> Option<(&'a str, u32)> {
        self.last_event.as_ref().map(|(name, tick)| (name.as_str(), self.tick - tick))
    }

    /// The sides from which a wall, a stampede or a stream comes within `ticks`.
    pub fn threatened_sides(&self, ticks: u32) -> impl Iterator<Item = Vec2> {
        let soon = self.tick + ticks;
        self.schedule.coming(self.horde).filter_map(move |(event, coming)| match event.happening {
            HordeEventKind::Formation { formation, .. } if formation != Formation::Ring && coming.tick <= soon => {
                Some(coming.bearing)
            }
            _ => None,
        })
    }

    pub fn achieved(&self, goal: Goal) -> u64 {
        match goal {
            Goal::Minutes => (self.run.ended.unwrap_or(self.tick) / 3600).into(),
            Goal::Kills => self.run.tally.kills,
            Goal::Level => self.progression.level.into(),
            Goal::Chests => self.progression.chests_opened.into(),
            Goal::Evolutions => self.progression.build.weapons.iter().filter(|held| held.is_evolved).count() as u64,
            Goal::Bosses => self.marked.bosses_beaten.into(),
        }
    }
}
