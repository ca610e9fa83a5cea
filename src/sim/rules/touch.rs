//! Whether two moving circles touched during the last tick.

use crate::sim::entity::Body;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// They overlapped when the tick began.
    Already,
    /// They met this far through it, from 0 to 1.
    Begins(f32),
}

/// Tests the whole of both paths, so that nothing fast skips over anything. `reach` is the sum of the radii.
#[inline]
pub fn touch(a: &Body, b: &Body, reach: f32) -> Option<Touch> {
    let (end, step) = (a.position - b.position, a.velocity - b.velocity);
    let start = end - step;
    let start_gap = start.length_squared() - reach * reach;
    if start_gap <= 0.0 {
        return Some(Touch::Already);
    }
    let (closing, speed_squared) = (-start.dot(step), step.length_squared());
    if closing <= 0.0 {
        return None;
    }
    let closest = if closing >= speed_squared { end } else { start + step * (closing / speed_squared) };
    (closest.length_squared() <= reach * reach).then(|| {
        let discriminant = (closing * closing - speed_squared * start_gap).max(0.0);
        Touch::Begins(((closing - discriminant.sqrt()) / speed_squared).abs().min(1.0))
    })
}
