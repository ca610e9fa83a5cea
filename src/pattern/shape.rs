//! Shapes: how one `Fire` becomes many bullets.

use super::Expression;

#[derive(Debug)]
pub enum Shape {
    Ring { count: Expression },
    Fan { count: Expression, degrees: Expression },
    Stack { count: Expression, step: Expression },
}

/// A shape with its numbers worked out.
#[derive(Clone, Copy)]
pub struct Group {
    pub count: u32,
    first_angle: f64,
    angle_step: f64,
    speed_step: f64,
}

/// Where one bullet stands in its `Fire`.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub angle: f64,
    pub extra_speed: f64,
}

impl Group {
    pub fn ring(count: u32) -> Group {
        Group { count, first_angle: 0.0, angle_step: 360.0 / f64::from(count.max(1)), speed_step: 0.0 }
    }

    pub fn fan(count: u32, degrees: f64) -> Group {
        let degrees = if count > 1 { degrees } else { 0.0 };
        Group { count, first_angle: -degrees / 2.0, angle_step: degrees / f64::from(count.max(2) - 1), speed_step: 0.0 }
    }

    pub fn stack(count: u32, speed_step: f64) -> Group {
        Group { count, first_angle: 0.0, angle_step: 0.0, speed_step }
    }

    /// The `member`th of the group that replaces `parent`.
    pub fn place(&self, parent: Placement, member: u32) -> Placement {
        Placement {
            angle: parent.angle + self.first_angle + self.angle_step * f64::from(member),
            extra_speed: parent.extra_speed + self.speed_step * f64::from(member),
        }
    }
}
