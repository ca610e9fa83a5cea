//! Writes a number of ticks as a time.

/// As in `4:05`. Part of a second counts as one, so that a countdown shows `0:00` only when it is over.
pub fn format_time(ticks: u32) -> String {
    let seconds = ticks.div_ceil(60);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
