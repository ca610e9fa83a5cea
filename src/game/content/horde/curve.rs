//! A number that changes as the horde goes on.

use super::fields::seconds;
use crate::ron::Cursor;

/// Straight lines between (tick, value) points, level before the first and after the last.
pub struct Curve(Vec<(u32, f32)>);

impl Curve {
    pub(super) fn read(list: Cursor) -> Curve {
        let point = |cursor: Cursor| {
            let [second, value] = cursor.items("(second, value)");
            (seconds(second), value.within(0.0..=1e6))
        };
        let points: Vec<(u32, f32)> = list.list().map(point).collect();
        if points.is_empty() || !points.is_sorted_by(|a, b| a.0 < b.0) {
            list.report(|| "a curve needs at least one point, and its seconds rise".to_owned());
        }
        Curve(points)
    }

    pub fn at(&self, tick: u32) -> f32 {
        let next = self.0.partition_point(|&(time, _)| time <= tick);
        match (self.0[next.saturating_sub(1)], self.0.get(next)) {
            ((start, from), Some(&(end, to))) if next > 0 => {
                from + (to - from) * (tick - start) as f32 / (end - start) as f32
            }
            ((_, value), _) => value,
        }
    }
}
