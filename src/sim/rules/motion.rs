//! How things move in one tick, and which of them then need a closer look.
//!
//! These run inside vectorised loops, so they choose between values and never branch on them.

use super::{Variant, variants};
use crate::{
    pattern::angle::rotation,
    sim::{entity::Body, hash},
};
use glam::{Vec2, vec2};
use std::hash::{Hash, Hasher};

variants!(Motion: Straight, Steered, Chasing, Bouncing, Drifting);

impl Motion {
    /// The way it faces, for a motion that can stop or reverse.
    pub fn heading(&self) -> Option<Vec2> {
        match self {
            Motion::Steered(steered) => Some(steered.heading()),
            _ => None,
        }
    }
}

/// All that a moving thing knows of the world.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub ship: Vec2,
    /// Half the field, which is centred on the origin.
    pub walls: Vec2,
    /// Whatever passes this far from the origin is culled.
    pub limits: Vec2,
    /// Whatever comes this near the ship is tested exactly.
    pub reach: f32,
    /// Pickups this near the ship fly to it.
    pub magnet: f32,
    pub pull_speed: f32,
    pub fall_speed: f32,
}

impl Surroundings {
    #[inline(always)]
    pub fn is_outside(&self, body: &Body) -> bool {
        !((body.position.x.abs() <= self.limits.x) & (body.position.y.abs() <= self.limits.y))
    }

    /// A cheap test that is never wrong when it says no, however fast the body is.
    #[inline(always)]
    pub fn may_reach_ship(&self, body: &Body) -> bool {
        let gap = (body.position - self.ship).abs() - body.velocity.abs();
        (gap.x <= self.reach) & (gap.y <= self.reach)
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

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                hash::floats(&[$(self.$changing,)* $(self.$fixed),*], state);
            }
        }
    };
}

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
fn renewed(unit: Vec2) -> Vec2 {
    unit * (1.5 - 0.5 * unit.length_squared())
}

motion!(Chasing { steers: true, changing: [], fixed: [speed] });

impl Moving for Chasing {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        around.toward_ship(body.position, self.speed)
    }
}

motion!(Bouncing { steers: true, changing: [], fixed: [] });

impl Moving for Bouncing {
    #[inline(always)]
    fn steer(&mut self, body: &Body, around: &Surroundings) -> Vec2 {
        let bounced = |position: f32, velocity: f32, wall: f32| {
            let leaves = ((position + velocity).abs() > wall) & (position * velocity > 0.0);
            if leaves { -velocity } else { velocity }
        };
        let Body { position, velocity } = body;
        vec2(bounced(position.x, velocity.x, around.walls.x), bounced(position.y, velocity.y, around.walls.y))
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
        // Sideways speed stops short of zero, because denormal numbers are slow on many processors.
        let sideways = if body.velocity.x.abs() > 0.01 { body.velocity.x * 0.93 } else { 0.0 };
        let falling = vec2(sideways, body.velocity.y + (around.fall_speed - body.velocity.y) * 0.035);
        let pulled = around.toward_ship(body.position, around.pull_speed);
        if self.drawn > 0.0 { pulled } else { falling }
    }
}
