//! The date of a score.

use std::fmt;

/// Seconds since 1970 began. It is shown as its day in UTC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date(pub u32);

impl Date {
    pub fn now() -> Date {
        Date(crate::platform::unix_seconds() as u32)
    }

    /// Its day, as in 20260131.
    pub fn as_number(self) -> u32 {
        let (mut year, mut month, mut day) = (1970u32, 0, self.0 / 86_400);
        loop {
            let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize];
            if day < length {
                return year * 10_000 + (month + 1) * 100 + day + 1;
            }
            (year, month, day) = (year + u32::from(month == 11), (month + 1) % 12, day - length);
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let number = self.as_number();
        write!(out, "{}-{:02}-{:02}", number / 10_000, number / 100 % 100, number % 100)
    }
}
