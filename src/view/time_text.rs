//! Writes a number of ticks as a time.

/// As in `4:05`.
pub fn format_time(ticks: u32) -> String {
    let seconds = ticks / 60;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Part of a second counts as one, so that it shows `0:00` only when it is over.
pub fn format_countdown(ticks: u32) -> String {
    format_time(ticks.next_multiple_of(60))
}
