//! Whether two moving circles touched during the last tick.

use crate::sim::entity::Body;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// They overlapped when the tick began.
    Already,
    /// They met this far through it, from 0 to 1.
    Begins(f32),
}

impl Touch {
    /// `time` is from `meeting_time`.
    #[inline(always)]
    pub fn at(time: f32) -> Option<Touch> {
        (time <= 1.0).then_some(if time < 0.0 { Touch::Already } else { Touch::Begins(time) })
    }
}

/// Tests the whole of both paths, so that nothing fast skips over anything. `reach` is the sum of the radii.
#[inline]
pub fn touch(a: &Body, b: &Body, reach: f32) -> Option<Touch> {
    Touch::at(meeting_time(a, b, reach))
}

/// `touch` as one number and with no branch, for a vectorised loop: negative if they overlapped
/// already, and more than 1 if they never met.
#[inline(always)]
pub fn meeting_time(a: &Body, b: &Body, reach: f32) -> f32 {
    let (end, step) = (a.position - b.position, a.velocity - b.velocity);
    let start = end - step;
    let start_gap = start.length_squared() - reach * reach;
    let (closing, speed_squared) = (-start.dot(step), step.length_squared());
    let closest = if closing >= speed_squared { end } else { start + step * (closing / speed_squared) };
    let meets = (closing > 0.0) & (closest.length_squared() <= reach * reach);

    let discriminant = closing * closing - speed_squared * start_gap;
    let root = if discriminant > 0.0 { discriminant } else { 0.0 }.sqrt();
    let time = ((closing - root) / speed_squared).abs();
    let time = if time < 1.0 { time } else { 1.0 };
    let time = if meets { time } else { 2.0 };
    if start_gap <= 0.0 { -1.0 } else { time }
}
