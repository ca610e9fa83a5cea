//! How things move in one tick, and which of them then need a closer look.
//!
//! These run inside vectorised loops, so they choose between values and never branch on them.

use super::{Guided, Orbiting, Variant, variants};
use crate::{pattern::angle::rotation, sim::entity::Body};
use glam::{Vec2, vec2};

variants!(Motion: Straight, Steered, Guided, Orbiting, Chasing, Crowding, Bouncing, Drifting);

impl Motion {
    /// For a motion whose speed and heading a script can change.
    #[inline]
    pub fn course(&self) -> Option<Steered> {
        match self {
            Motion::Steered(steered) => Some(*steered),
            Motion::Guided(guided) => Some(guided.course()),
            Motion::Orbiting(orbiting) => Some(orbiting.course()),
            _ => None,
        }
    }

    pub fn set_course(&mut self, course: Steered) {
        match self {
            Motion::Steered(steered) => *steered = course,
            Motion::Guided(guided) => guided.set_course(course),
            Motion::Orbiting(orbiting) => orbiting.set_course(course),
            _ => {}
        }
    }

    /// The way it faces, for a motion that can stop or reverse.
    #[inline]
    pub fn heading(&self) -> Option<Vec2> {
        match self {
            Motion::Crowding(crowding) => Some(vec2(crowding.heading_x, crowding.heading_y)),
            _ => self.course().map(|course| course.heading()),
        }
    }

    /// Exactly where the next tick will take `body`.
    pub fn foresee(self, mut body: Body, around: &Surroundings) -> Vec2 {
        match self {
            Motion::Straight(mut motion) => motion.advance(&mut body, around),
            Motion::Steered(mut motion) => motion.advance(&mut body, around),
            Motion::Guided(mut motion) => motion.advance(&mut body, around),
            Motion::Orbiting(mut motion) => motion.advance(&mut body, around),
            Motion::Chasing(mut motion) => motion.advance(&mut body, around),
            Motion::Crowding(mut motion) => motion.advance(&mut body, around),
            Motion::Bouncing(mut motion) => motion.advance(&mut body, around),
            Motion::Drifting(mut motion) => motion.advance(&mut body, around),
        }
        body.position
    }
}

/// The `x` of a dead row in a column. Kernels and the shader take dead rows along rather than branch,
/// and no motion brings one back from here. Its square is still finite.
pub const PARKED: f32 = 1e18;

/// All that a moving thing knows of the world.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub ship: Vec2,
    /// The middle of the field, and half its size.
    pub centre: Vec2,
    pub walls: Vec2,
    /// Whatever passes this far from the centre is culled.
    pub limits: Vec2,
    /// Whatever comes this near the ship is tested exactly.
    pub reach: f32,
    /// Whether what homes does so on the ship, and not on its cue.
    pub hunts_ship: bool,
    /// Pickups this near the ship fly to it.
    pub magnet: f32,
    pub pull_speed: f32,
    pub fall_speed: f32,
}

impl Surroundings {
    #[inline(always)]
    pub fn is_outside(&self, body: &Body) -> bool {
        let gap = (body.position - self.centre).abs();
        !((gap.x <= self.limits.x) & (gap.y <= self.limits.y))
    }

    /// A cheap test that is never wrong when it says no, however fast the body is: whether the box
    /// around its last step overlaps that around the ship.
    #[inline(always)]
    pub fn may_reach_ship(&self, body: &Body) -> bool {
        let overlaps = |end: f32, step: f32, ship: f32| {
            let start = end - step;
            let (low, high) = (if start < end { start } else { end }, if start > end { start } else { end });
            (low <= ship + self.reach) & (high >= ship - self.reach)
        };
        overlaps(body.position.x, body.velocity.x, self.ship.x)
            & overlaps(body.position.y, body.velocity.y, self.ship.y)
    }

    /// For each axis, -1 if this step would carry it out through a wall, and otherwise 1.
    #[inline(always)]
    pub(super) fn rebound(&self, position: Vec2, step: Vec2) -> Vec2 {
        let sign = |position: f32, step: f32, wall: f32| {
            if ((position + step).abs() > wall) & (position * step > 0.0) { -1.0 } else { 1.0 }
        };
        let position = position - self.centre;
        vec2(sign(position.x, step.x, self.walls.x), sign(position.y, step.y, self.walls.y))
    }

    #[inline(always)]
    fn toward_ship(&self, position: Vec2, speed: f32) -> Vec2 {
        let gap = self.ship - position;
        // The small term keeps a body that is exactly on the ship from dividing by zero.
        gap * (speed / (gap.length_squared() + 1e-6).sqrt())
    }
}

pub trait Moving: Variant<Motion> {
    /// The velocity for this tick.
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2;

    /// For a motion that follows something outside its own row: its `link`, and its `cue_x` and `cue_y`,
    /// which are filled in before it moves.
    fn cue(&mut self) -> Option<(f32, [&mut f32; 2])> {
        None
    }

    #[inline(always)]
    fn advance(&mut self, body: &mut Body, around: &Surroundings) {
        body.velocity = self.steer(body, around);
        body.position += body.velocity;
    }
}

/// A body and its motion as `N` floats, one for each column.
pub trait Packed<const N: usize>: Moving {
    const NAMES: [&'static str; N];
    /// How many of the first columns a tick can change.
    const CHANGING: usize;

    fn pack(&self, body: &Body) -> [f32; N];
    fn unpack(row: [f32; N]) -> (Body, Self);
}

/// Declares a motion. Each field becomes a column, so a new one cannot be forgotten elsewhere.
macro_rules! motion {
    ($(#[$doc:meta])* $name:ident { steers: $steers:literal, changing: [$($changing:ident),*], fixed: [$($fixed:ident),*] }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name { $(pub $changing: f32,)* $(pub $fixed: f32,)* }

        impl $name {
            pub const COLUMNS: usize = 4 + <[&str]>::len(&[$(stringify!($changing),)* $(stringify!($fixed)),*]);
        }

        impl Packed<{ $name::COLUMNS }> for $name {
            const NAMES: [&str; $name::COLUMNS] = ["x", "y", "vx", "vy", $(stringify!($changing),)* $(stringify!($fixed)),*];
            const CHANGING: usize = if $steers { 4 + <[&str]>::len(&[$(stringify!($changing)),*]) } else { 2 };

            #[inline(always)]
            fn pack(&self, body: &Body) -> [f32; $name::COLUMNS] {
                [body.position.x, body.position.y, body.velocity.x, body.velocity.y, $(self.$changing,)* $(self.$fixed),*]
            }

            #[inline(always)]
            fn unpack([x, y, vx, vy, $($changing,)* $($fixed),*]: [f32; $name::COLUMNS]) -> (Body, $name) {
                (Body { position: vec2(x, y), velocity: vec2(vx, vy) }, $name { $($changing,)* $($fixed),* })
            }
        }

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                crate::sim::hash::floats(&[$(self.$changing,)* $(self.$fixed),*], state);
            }
        }
    };
}
pub(super) use motion;

motion!(Straight { steers: false, changing: [], fixed: [] });

impl Moving for Straight {
    #[inline(always)]
    fn steer(&mut self, body: &Body, _: &Surroundings) -> Vec2 {
        body.velocity
    }
}

motion!(
    /// Accelerates and turns. The turn is kept as its cosine and sine, so a tick needs no trigonometry.
    Steered { steers: true, changing: [heading_x, heading_y, speed], fixed: [accel, turn_cos, turn_sin] }
);

impl Steered {
    pub fn new(heading: Vec2, speed: f32, accel: f32, turn_degrees: f64) -> Steered {
        let turn = rotation(turn_degrees).as_vec2();
        Steered { heading_x: heading.x, heading_y: heading.y, speed, accel, turn_cos: turn.x, turn_sin: turn.y }
    }

    #[inline(always)]
    pub fn heading(&self) -> Vec2 {
        vec2(self.heading_x, self.heading_y)
    }
}

impl Moving for Steered {
    #[inline(always)]
    fn steer(&mut self, _: &Body, _: &Surroundings) -> Vec2 {
        let heading = renewed(vec2(self.turn_cos, self.turn_sin).rotate(self.heading()));
        (self.heading_x, self.heading_y) = (heading.x, heading.y);
        self.speed += self.accel;
        heading * self.speed
    }
}

/// Undoes the drift from unit length that repeated rotation causes, by one step of Newton's method.
#[inline(always)]
pub(super) fn renewed(unit: Vec2) -> Vec2 {
    unit * (1.5 - 0.5 * unit.length_squared())
}

motion!(Chasing { steers: true, changing: [], fixed: [speed] });

impl Moving for Chasing {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        around.toward_ship(body.position, self.speed)
    }
}

motion!(
    /// One of the horde. It makes for the ship until it is `range` away, and circles by `swirl`. Its cue
    /// is the push of the crowd around it, which one whose `link` is 0 does not feel.
    Crowding { steers: true, changing: [heading_x, heading_y], fixed: [speed, agility, range, swirl, link, cue_x, cue_y] }
);

impl Moving for Crowding {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        let gap = around.ship - body.position;
        let distance = (gap.length_squared() + 1e-6).sqrt();
        let (toward, eagerness) = (gap / distance, (distance - self.range) * 0.03);
        let eagerness = if eagerness < 1.0 && self.range > 0.0 { eagerness } else { 1.0 };
        let eagerness = if eagerness > -1.0 { eagerness } else { -1.0 };
        let wanted = (toward * eagerness + toward.perp() * self.swirl + vec2(self.cue_x, self.cue_y)) * self.speed;
        let velocity = body.velocity + (wanted - body.velocity) * self.agility;
        // It faces the ship when it is held up, and the way that it is going when it is not.
        (self.heading_x, self.heading_y) = (velocity + toward * 0.6).into();
        velocity
    }

    fn cue(&mut self) -> Option<(f32, [&mut f32; 2])> {
        Some((self.link, [&mut self.cue_x, &mut self.cue_y]))
    }
}

motion!(Bouncing { steers: true, changing: [], fixed: [] });

impl Moving for Bouncing {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        body.velocity * around.rebound(body.position, body.velocity)
    }
}

motion!(
    /// A pickup: settles into a slow fall until the ship draws it in. `drawn` is 0 or 1.
    Drifting { steers: true, changing: [drawn], fixed: [] }
);

impl Moving for Drifting {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        let is_near = body.position.distance_squared(around.ship) <= around.magnet * around.magnet;
        self.drawn = if is_near { 1.0 } else { self.drawn };
        // It settles outright in the end, because denormal numbers are slow on many processors.
        let settled = |speed: f32, rest: f32, rate: f32| {
            if (speed - rest).abs() > 0.01 { speed + (rest - speed) * rate } else { rest }
        };
        let falling = vec2(settled(body.velocity.x, 0.0, 0.07), settled(body.velocity.y, around.fall_speed, 0.035));
        let pulled = around.toward_ship(body.position, around.pull_speed);
        if self.drawn > 0.0 { pulled } else { falling }
    }
}
