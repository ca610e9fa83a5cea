//! A flight path: a smooth curve through timed points.

use super::values::{coordinate, ticks};
use crate::ron::{self, Cursor};
use glam::{Vec2, vec2};
use std::ops::Range;

pub struct Path {
    /// At least two, by rising tick, the first at tick 0.
    points: Vec<(u32, Vec2)>,
}

impl Path {
    pub fn read(list: Cursor) -> Path {
        let mut points: Vec<(u32, Vec2)> = Vec::new();
        for point in list.list() {
            let [tick_cursor, x, y] = point.items("(tick, x, y)");
            let tick = ticks(tick_cursor);
            if points.last().map_or(tick != 0, |&(previous, _)| tick <= previous) {
                tick_cursor.report(|| "a path's ticks start at 0 and rise".to_owned());
            }
            points.push((tick, vec2(coordinate(x), coordinate(y))));
        }
        if points.len() < 2 {
            list.report(|| "a path needs at least two points".to_owned());
        }
        Path { points }
    }

    pub fn points(&self) -> &[(u32, Vec2)] {
        &self.points
    }

    /// That of its last point.
    pub fn ticks(&self) -> u32 {
        self.points[self.points.len() - 1].0
    }

    /// The point at `index`, and those beside it that make a stop with it.
    fn stop_at(&self, index: usize) -> Range<usize> {
        let Some(&(_, here)) = self.points.get(index) else { return 0..0 };
        let is_here = |point: &&(u32, Vec2)| point.1 == here;
        let (before, after) = self.points.split_at(index);
        index - before.iter().rev().take_while(is_here).count()..index + after.iter().take_while(is_here).count()
    }

    /// A stop moves as one.
    pub fn with_point_at(&self, index: usize, to: Vec2) -> Path {
        let mut points = self.points.clone();
        points[self.stop_at(index)].iter_mut().for_each(|point| point.1 = to);
        Path { points }
    }

    /// The same, as an edit to a stage's `text` that changes only those numbers. `None` if it has no such point.
    pub fn text_with_point_at(text: &str, name: &str, index: usize, to: Vec2) -> Option<String> {
        let numbers = |root: Cursor| {
            let (_, list) = root.peek("paths")?.as_map()?.into_iter().find(|&(key, _)| key == name)?;
            let stop = Path::read(list).stop_at(index);
            let points = list.list().take(stop.end).skip(stop.start).map(|point| point.items("(tick, x, y)"));
            // Adding zero turns -0 into 0.
            let numbers =
                points.flat_map(|[_, x, y]| [(x.place, f64::from(to.x + 0.0)), (y.place, f64::from(to.y + 0.0))]);
            Some(Vec::from_iter(numbers)).filter(|numbers| !numbers.is_empty())
        };
        Some(ron::with_numbers(text, &ron::read(text, numbers).ok()??))
    }

    /// The velocity through a point. A point given twice in a row is a stop.
    fn velocity(&self, index: usize) -> Vec2 {
        let here = self.points[index];
        let before = self.points[index.saturating_sub(1)];
        let after = self.points.get(index + 1).copied().unwrap_or(here);
        let stops = [before, after].iter().any(|other| other.0 != here.0 && other.1 == here.1);
        if stops { Vec2::ZERO } else { (after.1 - before.1) / (after.0 - before.0) as f32 }
    }

    /// For what follows it round and round.
    pub fn looped_at(&self, tick: u32) -> Vec2 {
        self.at(tick % self.ticks()).unwrap_or_default()
    }

    /// `None` after its last point.
    pub fn at(&self, tick: u32) -> Option<Vec2> {
        let next = self.points.partition_point(|&(time, _)| time < tick).max(1);
        let ((start, from), &(end, to)) = (self.points[next - 1], self.points.get(next)?);
        let span = (end - start) as f32;
        let share = (tick - start) as f32 / span;
        // A cubic Hermite curve.
        let (leaving, arriving) = (self.velocity(next - 1) * span, self.velocity(next) * span);
        let bend = (leaving * (1.0 - share) - arriving * share) * (share * (1.0 - share));
        Some(from.lerp(to, share * share * (3.0 - 2.0 * share)) + bend)
    }
}
