//! The motions that build on steering: gravity, homing, swaying and bouncing, and orbiting a parent.

use super::{Moving, PARKED, Packed, Steered, Surroundings, motion::motion};
use crate::{pattern::angle::rotation, sim::entity::Body};
use glam::{Vec2, vec2};

/// Gives a motion that has the fields of `Steered` access to them as one.
macro_rules! on_course {
    ($name:ident) => {
        impl $name {
            #[inline(always)]
            pub fn course(&self) -> Steered {
                let $name { heading_x, heading_y, speed, accel, turn_cos, turn_sin, .. } = *self;
                Steered { heading_x, heading_y, speed, accel, turn_cos, turn_sin }
            }

            #[inline(always)]
            pub fn set_course(&mut self, course: Steered) {
                let Steered { heading_x, heading_y, speed, accel, turn_cos, turn_sin } = course;
                *self = $name { heading_x, heading_y, speed, accel, turn_cos, turn_sin, ..*self };
            }
        }
    };
}

motion!(
    /// `fall` is the speed that gravity has given it. `link` is 1 if it homes, and a shot homes on its cue.
    Guided {
        steers: true,
        changing: [heading_x, heading_y, speed, fall, phase_cos, phase_sin, bounces],
        fixed: [accel, turn_cos, turn_sin, gravity, sway, sway_cos, sway_sin, homing_cos, homing_sin, link, cue_x, cue_y]
    }
);
on_course!(Guided);

impl Guided {
    /// It sways `sway` to either side, and back, every `sway_ticks`.
    pub fn new(course: Steered, gravity: f32, sway: f32, sway_ticks: u32, bounces: u32) -> Guided {
        let (sway_cos, sway_sin) = rotation(360.0 / f64::from(sway_ticks.max(1))).as_vec2().into();
        let mut guided =
            Guided { gravity, sway, sway_cos, sway_sin, phase_cos: 1.0, bounces: bounces as f32, ..Guided::default() };
        guided.set_course(course);
        guided
    }

    /// It turns toward its target by at most this much each tick.
    pub fn set_homing(&mut self, degrees: f64) {
        (self.homing_cos, self.homing_sin) = rotation(degrees.clamp(0.0, 180.0)).as_vec2().into();
        self.link = f32::from(degrees > 0.0);
    }
}

impl Moving for Guided {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        let mut course = self.course();
        let gap = if around.hunts_ship { around.ship } else { vec2(self.cue_x, self.cue_y) } - body.position;
        let (heading, toward) = (course.heading(), gap / (gap.length_squared() + 1e-6).sqrt());
        let side = if heading.perp_dot(toward) < 0.0 { -self.homing_sin } else { self.homing_sin };
        let homed =
            if heading.dot(toward) >= self.homing_cos { toward } else { vec2(self.homing_cos, side).rotate(heading) };
        let homes = (self.link != 0.0) & (gap.length_squared() > 0.01);
        (course.heading_x, course.heading_y) = if homes { homed } else { heading }.into();
        let ahead = course.steer(body, around);

        let phase = super::renewed(vec2(self.sway_cos, self.sway_sin).rotate(vec2(self.phase_cos, self.phase_sin)));
        let aside = course.heading().perp() * (self.sway * (phase.y - self.phase_sin));
        (self.phase_cos, self.phase_sin) = phase.into();
        self.fall += self.gravity;
        let velocity = ahead + vec2(0.0, self.fall);

        let signs = if self.bounces > 0.0 { around.rebound(body.position, velocity) } else { Vec2::ONE };
        self.bounces -= if signs.x + signs.y < 2.0 { 1.0 } else { 0.0 };
        self.fall *= signs.y;
        (course.heading_x, course.heading_y) = (course.heading() * signs).into();
        self.set_course(course);
        velocity * signs + aside
    }

    fn cue(&mut self) -> Option<(f32, [&mut f32; 2])> {
        Some((self.link, [&mut self.cue_x, &mut self.cue_y]))
    }
}

motion!(
    /// Moves as a steered bullet would, but in a frame that rides on its parent and turns. `link` names
    /// the parent, or is 0 once that has ended, and its cue is where the parent will be after this tick.
    Orbiting {
        steers: true,
        changing: [heading_x, heading_y, speed, offset_x, offset_y],
        fixed: [accel, turn_cos, turn_sin, orbit_cos, orbit_sin, link, cue_x, cue_y]
    }
);
on_course!(Orbiting);

impl Orbiting {
    pub fn new(course: Steered, offset: Vec2, link: f32) -> Orbiting {
        let mut orbiting =
            Orbiting { offset_x: offset.x, offset_y: offset.y, orbit_cos: 1.0, link, ..Orbiting::default() };
        orbiting.set_course(course);
        orbiting
    }

    pub fn set_orbit(&mut self, degrees: f64) {
        if self.link != 0.0 {
            (self.orbit_cos, self.orbit_sin) = rotation(degrees).as_vec2().into();
        }
    }

    /// Its parent has ended, and it flies straight on at the `velocity` that it had.
    pub fn released(&self, velocity: Vec2) -> Orbiting {
        let heading = velocity.try_normalize().unwrap_or(self.course().heading());
        Orbiting::new(Steered::new(heading, velocity.length(), 0.0, 0.0), Vec2::ZERO, 0.0)
    }
}

impl Moving for Orbiting {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        let (mut course, orbit) = (self.course(), vec2(self.orbit_cos, self.orbit_sin));
        (course.heading_x, course.heading_y) = orbit.rotate(course.heading()).into();
        let own = course.steer(body, around);
        self.set_course(course);
        let offset = orbit.rotate(vec2(self.offset_x, self.offset_y)) + own;
        (self.offset_x, self.offset_y) = offset.into();
        let is_held = (self.link != 0.0) & (body.position.x < PARKED / 2.0);
        if is_held { vec2(self.cue_x, self.cue_y) + offset - body.position } else { own }
    }

    fn cue(&mut self) -> Option<(f32, [&mut f32; 2])> {
        Some((self.link, [&mut self.cue_x, &mut self.cue_y]))
    }
}
