//! Reads the values that several parts of the horde's file share.

use crate::ron::{Cursor, Fields};

/// In ticks.
pub(super) fn seconds(cursor: Cursor) -> u32 {
    cursor.whole(0..=3600) * 60
}

/// An optional list of records.
pub(super) fn records<T>(list: Option<Cursor>, mut read: impl FnMut(&mut Fields) -> Option<T>) -> Vec<T> {
    list.into_iter().flat_map(Cursor::list).filter_map(|cursor| cursor.record(&mut read)).collect()
}
