//! Whether two moving circles touched during the last tick.

use crate::sim::entity::Body;

/// Tests the whole of both paths, so that nothing fast skips over anything. `reach` is the sum of the radii.
/// Gives how far through the tick they met, from 0 to 1, or a negative number if they overlapped when it began.
#[inline]
pub fn touch(a: &Body, b: &Body, reach: f32) -> Option<f32> {
    Some(meeting_time(a, b, reach)).filter(|&time| time <= 1.0)
}

/// `touch` with no branch, for a vectorised loop: more than 1 if they never met.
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
