//! Turns the time between frames into whole ticks.

const TICK_SECONDS: f64 = 1.0 / 60.0;
/// Time owed beyond this is forgiven, so after a stall the game carries on from where it was.
const MOST_TICKS_OWED: f64 = 6.0;

#[derive(Default)]
pub struct Pace {
    owed_ticks: f64,
}

impl Pace {
    pub fn pass(&mut self, seconds: f64) {
        self.owed_ticks = (self.owed_ticks + seconds / TICK_SECONDS).min(MOST_TICKS_OWED);
    }

    /// Whether a tick is due. If so, it counts as run.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.owed_ticks >= 1.0;
        self.owed_ticks -= f64::from(u8::from(is_due));
        is_due
    }

    /// For a machine that cannot keep up: the game slows down, and no tick is skipped or stretched.
    pub fn forgive(&mut self) {
        self.owed_ticks = self.owed_ticks.min(1.0);
    }

    /// The share of a tick by which the picture should trail the world.
    pub fn lag(&self) -> f32 {
        (1.0 - self.owed_ticks).max(0.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{autopilot::Autopilot, tests::world_of};

    /// The hash after 900 ticks, and the seconds that they took.
    fn play(frame_seconds: impl Fn(u32) -> f64) -> (u64, f64) {
        let (mut world, mut pace, mut autopilot, mut clock) =
            (world_of("stage1"), Pace::default(), Autopilot::default(), 0.0);
        for frame in 0.. {
            clock += frame_seconds(frame);
            pace.pass(frame_seconds(frame));
            while pace.take_tick() {
                world.tick(autopilot.decide(world.arena()), &mut ());
                if world.arena().tick == 900 {
                    return (world.hash(), clock);
                }
            }
            assert!((0.0..=1.0).contains(&pace.lag()));
        }
        unreachable!()
    }

    #[test]
    fn the_game_and_its_speed_are_the_same_at_any_frame_rate() {
        let (expected, _) = play(|_| 1.0 / 60.0);
        for rate in [30.0, 60.0, 144.0] {
            let (hash, seconds) = play(|_| 1.0 / rate);
            assert_eq!(hash, expected, "at {rate} frames a second");
            assert!((seconds - 15.0).abs() <= 1.01 / rate, "900 ticks took {seconds} s at {rate} frames a second");
        }
    }

    #[test]
    fn a_stall_delays_the_game_and_changes_nothing_in_it() {
        let (hash, seconds) = play(|frame| if frame == 400 { 10.0 } else { 1.0 / 60.0 });
        assert_eq!(hash, play(|_| 1.0 / 60.0).0);
        assert!((24.8..25.0).contains(&seconds), "it took {seconds} s");
    }

    #[test]
    fn the_picture_moves_evenly_between_ticks() {
        let (mut pace, mut ticks) = (Pace::default(), 0.0);
        for frame in 1..100 {
            pace.pass(1.0 / 144.0);
            ticks += f32::from(pace.take_tick());
            assert!((ticks - pace.lag() + 1.0 - frame as f32 * 60.0 / 144.0).abs() < 1e-3);
        }
    }
}
