//! Decides which counts of bullets to try, and judges each by its frame times. It has no clock, window or game.
//!
//! Under vsync a frame with time to spare takes as long as one with none, so a trial tells only whether the frame rate
//! held. The search therefore brackets the limit, and then halves the bracket.

use crate::engine::LayoutKind;
use crate::measure::statistics::{mean, sorted};
use crate::screens::laboratory::layouts::LAYOUTS;

pub const FULL_RATE: u32 = 60;
/// For a window that cannot reach the full rate even when it is empty.
pub const HALF_RATE: u32 = 30;
pub const MIN_COUNT: u32 = 100;

const FIRST_COUNT: u32 = 4000;
const GROWTH: u32 = 4;
/// A layout is done when the least count that missed is within this factor of the most that held.
const PRECISION: f64 = 1.06;
/// About how many trials a layout takes, for the progress bar.
const USUAL_TRIALS: f32 = 7.0;

/// The first frames of a trial pay for building its game, and wait for the GPU to finish the last one's.
const SETTLING_FRAMES: usize = 4;
const TIMED_FRAMES: usize = 32;
/// The slowest frames are left out, because any machine stalls now and then.
const FORGIVEN_FRAMES: usize = 2;
/// "60 Hz" is often 59.94, and a browser rounds its clock.
const TOLERANCE: f64 = 1.01;
/// An attempt ends early once this many frames have taken this many times as long as they may.
const CLEAR_MISS: (usize, f64) = (3, 1.5);
/// One false miss would cap a layout's result, so a count has to miss this often.
const ATTEMPTS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub layout: LayoutKind,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// The frames a second that the counts are for.
    pub rate: u32,
    /// The frames a second with no bullets.
    pub empty_rate: f64,
    /// The most that held the rate, for each of `LAYOUTS` so far. 0 if not even `MIN_COUNT` did.
    pub counts: Vec<u32>,
    /// No more than this was tried.
    pub max_count: u32,
}

pub struct Search {
    pub findings: Findings,
    /// `None` once the search is over. The first is of an empty field.
    trial: Option<Trial>,
    /// For this layout: the most that held, the least that missed, and how many were tried.
    held: u32,
    missed: Option<u32>,
    trials: u32,
    /// For this trial.
    ageing_ticks: u32,
    misses: u32,
    /// Milliseconds, of this attempt's frames, or of its ticks while it ages.
    times: Vec<f64>,
    full_ageing_ticks: u32,
}

impl Search {
    /// Objects on a heap are timed only after `ageing_ticks`, because they start in order and churn scatters them.
    pub fn new(max_count: u32, ageing_ticks: u32) -> Search {
        Search {
            findings: Findings { rate: FULL_RATE, empty_rate: 0.0, counts: Vec::new(), max_count },
            trial: Some(Trial { layout: LAYOUTS[0], count: 0 }),
            held: 0,
            missed: None,
            trials: 0,
            ageing_ticks: 0,
            misses: 0,
            times: Vec::new(),
            full_ageing_ticks: ageing_ticks,
        }
    }

    pub fn trial(&self) -> Option<Trial> {
        self.trial
    }

    /// Whether the trial wants `record_ageing_tick`, and not yet `record_frame`.
    pub fn is_ageing(&self) -> bool {
        self.ageing_ticks > 0
    }

    /// The game runs at 60 ticks a second at any frame rate.
    pub fn ticks_a_frame(&self) -> u32 {
        FULL_RATE / self.findings.rate
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.findings.counts.len() as f32 + (self.trials as f32 / USUAL_TRIALS).min(0.95)) / LAYOUTS.len() as f32
    }

    /// Starts the timing again, after frames that say nothing about the machine.
    pub fn interrupt(&mut self) {
        self.times.clear();
    }

    pub fn record_ageing_tick(&mut self, milliseconds: f64) {
        self.ageing_ticks -= 1;
        self.times.push(milliseconds);
        // If the ticks alone are too slow, the rest of them would be a long wait for a certain miss.
        let recent = self.times.last_chunk::<8>();
        if recent.is_some_and(|ticks| ticks.iter().all(|&tick| tick > 1e3 / f64::from(FULL_RATE))) {
            self.conclude(false);
        } else if self.ageing_ticks == 0 {
            self.times.clear();
        }
    }

    /// Takes the time from the start of one frame to the start of the next.
    pub fn record_frame(&mut self, milliseconds: f64) {
        self.times.push(milliseconds);
        let timed = sorted(self.times.iter().skip(SETTLING_FRAMES).copied().collect());
        let kept = &timed[..timed.len().saturating_sub(FORGIVEN_FRAMES)];
        let load = mean(kept) * f64::from(self.findings.rate) / 1e3;
        if timed.len() < TIMED_FRAMES && (kept.len() < CLEAR_MISS.0 || load < CLEAR_MISS.1) {
            return;
        }
        if self.trial.is_some_and(|trial| trial.count == 0) {
            self.findings.empty_rate = 1e3 / mean(kept);
        }
        self.times.clear();
        self.misses += u32::from(load > TOLERANCE);
        if load <= TOLERANCE || self.misses == ATTEMPTS {
            self.conclude(load <= TOLERANCE);
        }
    }

    fn conclude(&mut self, has_held: bool) {
        self.trial = self.trial.and_then(|trial| match trial.count {
            0 => self.after_empty_field(trial, has_held),
            _ => self.after_bullets(trial, has_held),
        });
        let is_on_heap =
            |trial: Trial| trial.count > 0 && matches!(trial.layout, LayoutKind::Boxed | LayoutKind::Pooled);
        self.ageing_ticks = if self.trial.is_some_and(is_on_heap) { self.full_ageing_ticks } else { 0 };
        self.misses = 0;
        self.times.clear();
    }

    fn after_empty_field(&mut self, trial: Trial, has_held: bool) -> Option<Trial> {
        if has_held {
            return Some(Trial { count: FIRST_COUNT.min(self.findings.max_count), ..trial });
        }
        (std::mem::replace(&mut self.findings.rate, HALF_RATE) == FULL_RATE).then_some(trial)
    }

    fn after_bullets(&mut self, trial: Trial, has_held: bool) -> Option<Trial> {
        if has_held {
            self.held = trial.count;
        } else {
            self.missed = Some(trial.count);
        }
        self.trials += 1;
        if let Some(count) = self.next_count() {
            return Some(Trial { count, ..trial });
        }
        let found = self.held;
        self.findings.counts.push(found);
        (self.held, self.missed, self.trials) = (0, None, 0);
        LAYOUTS.get(self.findings.counts.len()).map(|&layout| Trial { layout, count: found.max(MIN_COUNT) })
    }

    /// `None` if there is no count left that is worth trying.
    fn next_count(&self) -> Option<u32> {
        let count = match (self.held, self.missed) {
            (held, None) => rounded(f64::from(held) * f64::from(GROWTH)).min(self.findings.max_count),
            (0, Some(missed)) => rounded(f64::from(missed / GROWTH)).max(MIN_COUNT),
            (held, Some(missed)) if f64::from(missed) <= f64::from(held) * PRECISION => return None,
            (held, Some(missed)) => rounded((f64::from(held) * f64::from(missed)).sqrt()),
        };
        (count > self.held && self.missed.is_none_or(|missed| count < missed)).then_some(count)
    }
}

/// To two significant figures, which is all that the search can tell.
fn rounded(count: f64) -> u32 {
    let unit = 10_u32.pow((count as u32).max(10).ilog10() - 1);
    (count / f64::from(unit)).round() as u32 * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    const AGEING_TICKS: u32 = 240;
    const MAX_COUNT: u32 = 20_000_000;

    /// Half of a bullet's cost is its tick, and half its drawing.
    #[derive(Clone, Copy)]
    struct Machine {
        /// `None` without vsync.
        hertz: Option<f64>,
        empty_ms: f64,
        /// For a million bullets in each layout. Those of the first two cost a fifth as much until they have aged.
        million_ms: [f64; 4],
        /// Once in this many frames, one takes a second more.
        stall_period: u32,
    }

    const DESKTOP: Machine =
        Machine { hertz: None, empty_ms: 2.0, million_ms: [120.0, 60.0, 12.0, 4.0], stall_period: u32::MAX };

    impl Machine {
        /// Gives what a search finds, and how many seconds it takes.
        fn search(self) -> (Findings, f64) {
            let (mut search, mut total_ms) = (Search::new(MAX_COUNT, AGEING_TICKS), 0.0);
            let (mut built, mut age, mut frames) = (None, 0, 0);
            while let Some(trial) = search.trial() {
                assert!(trial.count <= MAX_COUNT && total_ms < 600e3);
                age = if built.replace(trial) == Some(trial) { age + 1 } else { 0 };
                let layout = LAYOUTS.iter().position(|&layout| layout == trial.layout).unwrap();
                let freshness = if layout < 2 && age < AGEING_TICKS / 2 { 5.0 } else { 1.0 };
                let tick_ms = self.million_ms[layout] / 2e6 * f64::from(trial.count) / freshness;
                if search.is_ageing() {
                    search.record_ageing_tick(tick_ms);
                    total_ms += tick_ms;
                    continue;
                }
                frames += 1;
                let stall_ms = if frames % self.stall_period == 0 { 1000.0 } else { 0.0 };
                let work_ms = self.empty_ms + tick_ms * f64::from(search.ticks_a_frame() + 1) + stall_ms;
                let frame_ms = self.hertz.map_or(work_ms, |hertz| (work_ms * hertz / 1e3).ceil() * 1e3 / hertz);
                search.record_frame(frame_ms);
                total_ms += frame_ms;
            }
            (search.findings, total_ms / 1e3)
        }

        /// `frame_ms` is the longest that a frame's work can take and still hold `rate`.
        #[track_caller]
        fn assert_finds(self, rate: u32, frame_ms: f64) {
            let (findings, _) = self.search();
            assert_eq!((findings.rate, findings.counts.len()), (rate, 4));
            let cost = f64::from(FULL_RATE / rate + 1) / 2.0;
            for (&count, million_ms) in findings.counts.iter().zip(self.million_ms) {
                let limit = (frame_ms - self.empty_ms) / (million_ms * cost) * 1e6;
                assert!((0.9..1.02).contains(&(f64::from(count) / limit)), "{count} for {limit}");
            }
        }
    }

    #[test]
    fn each_layouts_aged_limit_is_found_with_or_without_vsync() {
        for hertz in [None, Some(59.94), Some(60.0), Some(120.0)] {
            Machine { hertz, ..DESKTOP }.assert_finds(60, 1e3 / 60.0);
        }
        // Three refreshes would be 48 frames a second.
        Machine { hertz: Some(144.0), ..DESKTOP }.assert_finds(60, 2e3 / 144.0);
    }

    #[test]
    fn a_layout_that_is_slower_than_the_one_before_is_found_too() {
        Machine { million_ms: [4.0, 9000.0, 12.0, 700.0], ..DESKTOP }.assert_finds(60, 1e3 / 60.0);
    }

    #[test]
    fn stalls_do_not_lower_the_result() {
        let steady = Machine { hertz: Some(60.0), ..DESKTOP };
        assert_eq!(Machine { stall_period: 17, ..steady }.search().0.counts, steady.search().0.counts);
    }

    #[test]
    fn a_slow_display_or_a_slow_empty_frame_is_measured_at_30() {
        Machine { hertz: Some(30.0), ..DESKTOP }.assert_finds(30, 1e3 / 30.0);
        Machine { empty_ms: 20.0, ..DESKTOP }.assert_finds(30, 1e3 / 30.0);
        assert_eq!(Machine { hertz: Some(50.0), ..DESKTOP }.search().0.empty_rate.round(), 50.0);
    }

    #[test]
    fn a_machine_that_misses_30_when_empty_has_no_counts_and_learns_so_quickly() {
        let (findings, seconds) = Machine { empty_ms: 100.0, ..DESKTOP }.search();
        assert_eq!((findings.counts.len(), findings.empty_rate.round()), (0, 10.0));
        assert!(seconds < 5.0, "{seconds}");
    }

    #[test]
    fn the_search_stops_at_the_least_and_the_most_that_it_may_try() {
        let (findings, _) = Machine { million_ms: [1e6, 1e6, 0.01, 0.01], ..DESKTOP }.search();
        assert_eq!(findings.counts, [0, 0, MAX_COUNT, MAX_COUNT]);
    }

    #[test]
    fn a_whole_search_takes_less_than_a_minute() {
        let (_, seconds) = Machine { hertz: Some(60.0), ..DESKTOP }.search();
        assert!(seconds < 60.0, "{seconds}");
    }

    #[test]
    fn slow_frames_before_an_interruption_do_not_count() {
        let mut search = Search::new(MAX_COUNT, AGEING_TICKS);
        for _ in 0..20 {
            (0..8).for_each(|_| search.record_frame(1000.0));
            search.interrupt();
        }
        (0..36).for_each(|_| search.record_frame(10.0));
        assert_eq!((search.findings.rate, search.findings.empty_rate), (60, 100.0));
    }

    #[test]
    fn ageing_is_given_up_when_the_ticks_alone_are_too_slow() {
        let mut search = Search::new(MAX_COUNT, AGEING_TICKS);
        (0..36).for_each(|_| search.record_frame(10.0));
        (0..8).for_each(|_| search.record_ageing_tick(20.0));
        assert_eq!(search.trial().unwrap().count, FIRST_COUNT / GROWTH);
    }
}
