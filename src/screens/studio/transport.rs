//! The studio's time: playing, pausing, looping and seeking, a slice of work each frame.

use crate::{
    platform,
    screens::{
        Shell,
        session::{Pilot, Session},
    },
    sim::World,
    timeline::Timeline,
};

/// Seeking, and each other job, stops for the frame after this long.
pub const SLICE_SECONDS: f64 = 0.008;
/// Ten minutes, after which play starts again from 0.
const LONGEST: u32 = 36_000;
const SHORTEST_SHOWN: u32 = 1800;
pub const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 0.125];

/// The old picture stays until this has arrived.
struct Seek {
    world: World,
    goal: u32,
}

#[derive(Default)]
pub struct Transport {
    pub is_paused: bool,
    /// The first and last ticks of the stretch that is looped.
    pub stretch: Option<(u32, u32)>,
    seek: Option<Seek>,
    /// The work that the last seek took.
    pub seek_seconds: f64,
}

impl Session {
    pub(super) fn tape(&self) -> &Timeline {
        self.timeline.as_ref().expect("the studio's session has one")
    }

    pub(super) fn tape_mut(&mut self) -> &mut Timeline {
        self.timeline.as_mut().expect("the studio's session has one")
    }

    /// The last tick of the timeline as it is drawn.
    pub(super) fn length(&self) -> u32 {
        (self.tape().samples().len() as u32).next_multiple_of(600).max(SHORTEST_SHOWN)
    }
}

impl Transport {
    /// The tick that it is at, or on its way to.
    pub fn tick(&self, session: &Session) -> u32 {
        self.seek.as_ref().map_or(session.world.arena().tick, |seek| seek.goal)
    }

    /// How far a seek has come, while there is one.
    pub fn seeking(&self) -> Option<u32> {
        self.seek.as_ref().map(|seek| seek.world.arena().tick)
    }

    /// Sets out from whichever is nearest: a checkpoint, the present, or a seek that is under way.
    pub fn seek(&mut self, goal: u32, session: &Session) {
        let (goal, tick) = (goal.min(LONGEST.max(self.tick(session))), |world: &World| world.arena().tick);
        let kept = session.tape().before(goal);
        let is_nearer = |world: &World| (tick(kept)..=goal).contains(&tick(world));
        let world = match self.seek.take() {
            Some(seek) if is_nearer(&seek.world) => seek.world,
            // While an edit is being caught up with, the present is of the old file.
            None if is_nearer(&session.world) => session.world.clone(),
            _ => kept.clone(),
        };
        (self.seek, self.seek_seconds) = (Some(Seek { world, goal }), 0.0);
    }

    /// Comes back to the same tick from another start.
    pub fn rebase(&mut self, start: World, session: &mut Session) {
        (self.seek, self.seek_seconds) = (Some(Seek { world: start.clone(), goal: self.tick(session) }), 0.0);
        session.tape_mut().rebase(start);
    }

    fn go_on_seeking(&mut self, session: &mut Session, shell: &Shell) {
        let (Some(Seek { world, goal }), Some(timeline)) = (&mut self.seek, &mut session.timeline) else { return };
        let start = platform::seconds();
        world.set_engine(shell.engine);
        while world.arena().tick < *goal && platform::seconds() < start + SLICE_SECONDS {
            timeline.step(world, |world| match &mut session.pilot {
                Pilot::Auto(autopilot) => autopilot.decide(world.arena()),
                _ => session.orders,
            });
        }
        self.seek_seconds += platform::seconds() - start;
        if let Some(seek) = self.seek.take_if(|seek| seek.world.arena().tick == seek.goal) {
            session.cut_to(seek.world);
        }
    }

    pub fn update(&mut self, session: &mut Session, shell: &mut Shell) {
        let (first, last) = self.stretch.unwrap_or((0, if shell.is_stepping { u32::MAX } else { LONGEST }));
        if self.seek.is_none() && !self.is_paused && session.world.arena().tick >= last {
            self.seek(first, session);
        }
        if self.seek.is_some() || self.is_paused {
            self.go_on_seeking(session, shell);
            session.hold_still();
            shell.controls.forget();
        } else {
            session.last_tick = last;
            session.advance(shell);
        }
    }

    /// Moves one end of the stretch to the present.
    pub fn mark(&mut self, is_start: bool, session: &Session) {
        let (now, (first, last)) = (self.tick(session), self.stretch.unwrap_or((0, 0)));
        self.stretch = Some(match is_start {
            true => (now, if last > now { last } else { now + 240 }),
            false => (if first < now { first } else { 0 }, now.max(1)),
        });
    }
}
