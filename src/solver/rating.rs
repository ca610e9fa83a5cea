//! How hard a pattern is, from the room that a pilot with slow reactions had in it. It is a model's measure, and has
//! not been compared with people's play.

use super::hazards::FAR;

/// A quarter of a second, which is about what a person takes. Ratings that are shown use it.
pub const RATING_REACTION: u32 = 15;
/// Hits that are nearer together than this are one mistake.
const TICKS_IN_A_MISTAKE: usize = 60;

#[derive(Clone, Copy)]
pub struct Rating {
    /// From 0, for a field on which nothing comes near, toward 10.
    pub value: f32,
    pub mistakes: u32,
}

impl Rating {
    /// From the gap on each tick.
    pub(super) fn of(gaps: &[f32]) -> Rating {
        let (mut mistakes, mut next_mistake) = (0, 0);
        for tick in (0..gaps.len()).filter(|&tick| gaps[tick] <= 0.0) {
            if tick >= next_mistake {
                (mistakes, next_mistake) = (mistakes + 1, tick + TICKS_IN_A_MISTAKE);
            }
        }
        let closeness = |gap: &f32| (1.0 - gap / FAR) * (1.0 - gap / FAR);
        let ticks = gaps.len().max(1) as f32;
        let pressure = gaps.iter().map(closeness).sum::<f32>() / ticks;
        // A hit every fifteen seconds takes it half of the way from there to 10.
        let spared = 1.0 / (1.0 + mistakes as f32 * 900.0 / ticks);
        Rating { value: 10.0 * (1.0 - (1.0 - pressure) * spared), mistakes }
    }
}
