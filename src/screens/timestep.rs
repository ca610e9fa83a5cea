//! Turns the time between frames into whole ticks.

const TICK_SECONDS: f64 = 1.0 / 60.0;
/// Time beyond this is dropped, so after a stall the game carries on from where it was.
const MAX_PENDING_TICKS: f64 = 6.0;
const PACE_TICKS: f64 = 120.0;
/// One stall counts as no more than this, so that it is not taken for a slow machine.
const MAX_STALL_TICKS: f64 = 16.0;

#[derive(Default)]
pub struct FixedTimestep {
    pending_ticks: f64,
    /// The ticks that fell due, and those that were run, since the pace was last worked out.
    counted: (f64, f64),
    share_dropped: f64,
}

impl FixedTimestep {
    /// The game runs at `speed` times its usual one.
    pub fn add_time(&mut self, seconds: f64, speed: f64) {
        let (seconds, haste) = (seconds * speed, speed.max(1.0));
        if let (due @ PACE_TICKS.., run) = self.counted {
            (self.counted, self.share_dropped) = ((0.0, 0.0), 1.0 - run / due);
        }
        self.counted.0 += (seconds / TICK_SECONDS).min(MAX_STALL_TICKS * haste);
        self.pending_ticks = (self.pending_ticks + seconds / TICK_SECONDS).min(MAX_PENDING_TICKS * haste);
    }

    /// Whether a tick is due. If so, it counts as run.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.pending_ticks >= 1.0;
        self.pending_ticks -= f64::from(u8::from(is_due));
        self.counted.1 += f64::from(u8::from(is_due));
        is_due
    }

    /// The share of the ticks that were due in the last two seconds which were run.
    pub fn pace(&self) -> f64 {
        1.0 - self.share_dropped
    }

    /// For a machine that cannot keep up: the game slows down, and no tick is skipped or stretched.
    pub fn drop_backlog(&mut self) {
        self.pending_ticks = self.pending_ticks.min(1.0);
    }

    /// The fraction of a tick by which the picture should trail the game.
    pub fn lag(&self) -> f32 {
        (1.0 - self.pending_ticks).max(0.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Autopilot;
    use crate::game::tests::game_of;

    /// Plays frames of these lengths, so the timestep alone decides how far the game gets. Returns its tick and hash.
    fn play(frame_seconds: impl IntoIterator<Item = f64>) -> (u32, u64) {
        let (mut game, mut autopilot) = (game_of("stage1"), Autopilot::default());
        let mut timestep = FixedTimestep::default();
        // Starting half a tick in keeps rounding from deciding whether the last tick runs.
        for seconds in [0.5 / 60.0].into_iter().chain(frame_seconds) {
            timestep.add_time(seconds, 1.0);
            while timestep.take_tick() {
                game.tick(autopilot.decide(&game), &mut ());
            }
            assert!((0.0..=1.0).contains(&timestep.lag()));
        }
        (game.arena().tick, game.hash())
    }

    /// The tick and hash after `ticks` ticks, with no timestep involved.
    fn after_ticks(ticks: u32) -> (u32, u64) {
        let (mut game, mut autopilot) = (game_of("stage1"), Autopilot::default());
        (0..ticks).for_each(|_| game.tick(autopilot.decide(&game), &mut ()));
        (ticks, game.hash())
    }

    #[test]
    fn fifteen_seconds_reach_the_same_state_at_any_frame_rate() {
        for rate in [30, 60, 144] {
            assert_eq!(play(vec![1.0 / rate as f64; 15 * rate]), after_ticks(900), "at {rate} frames a second");
        }
    }

    #[test]
    fn a_ten_second_stall_advances_the_game_by_six_ticks() {
        let frames = (0..=900).map(|frame| if frame == 400 { 10.0 } else { 1.0 / 60.0 });
        assert_eq!(play(frames), after_ticks(900 + 6));
    }

    #[test]
    fn the_pace_is_the_share_of_ticks_that_a_slow_machine_runs() {
        for (rate, pace) in [(144.0, 1.0), (60.0, 1.0), (15.0, 0.25)] {
            let mut timestep = FixedTimestep::default();
            for _ in 0..600 {
                timestep.add_time(1.0 / rate, 1.0);
                timestep.take_tick();
                timestep.drop_backlog();
            }
            assert!((timestep.pace() - pace).abs() < 0.02, "{rate} {}", timestep.pace());
        }
    }

    #[test]
    fn the_picture_moves_evenly_between_ticks() {
        let (mut timestep, mut ticks) = (FixedTimestep::default(), 0.0);
        for frame in 1..100 {
            timestep.add_time(1.0 / 144.0, 1.0);
            ticks += f32::from(timestep.take_tick());
            assert!((ticks - timestep.lag() + 1.0 - frame as f32 * 60.0 / 144.0).abs() < 1e-3);
        }
    }
}
