//! From a bullet back to the line that fired it, and what each line costs.

use super::{
    World,
    entity::{Body, Sprite},
    rules::{PatternId, Source},
};
use crate::problem::Place;
use std::{collections::BTreeMap, fmt};

/// Displays as `path:line:column`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin<'a> {
    pub path: &'a str,
    pub place: Place,
    /// What the file calls it.
    pub name: &'a str,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path, self.place.line, self.place.column)
    }
}

/// What last hit the ship, as it was then.
#[derive(Clone, Copy)]
pub struct Culprit {
    pub blame: Blame,
    pub body: Body,
    pub sprite: Sprite,
}

#[derive(Clone, Copy)]
pub enum Blame {
    Bullet(Source),
    Laser(PatternId, Place),
    /// An enemy's body, or a bullet that no pattern fired.
    Other(&'static str),
}

impl Blame {
    pub fn pattern(self) -> Option<PatternId> {
        match self {
            Blame::Bullet(Source { pattern, .. }) | Blame::Laser(pattern, _) => Some(pattern),
            Blame::Other(_) => None,
        }
    }
}

/// Charges the time that scripts take to their lines. The clock is lent from outside, and changes no outcome.
#[derive(Clone)]
pub struct LineClock {
    seconds: fn() -> f64,
    running: Option<((PatternId, u32), f64)>,
    totals: BTreeMap<(PatternId, u32), f64>,
}

impl LineClock {
    /// The time from now on goes to `line`, or to none.
    #[cold]
    pub fn switch_to(&mut self, line: Option<(PatternId, u32)>) {
        let now = (self.seconds)();
        if let Some((last, since)) = std::mem::replace(&mut self.running, line.map(|line| (line, now))) {
            *self.totals.entry(last).or_default() += now - since;
        }
    }
}

/// One line of one file.
pub struct LineCost {
    pub path: String,
    pub line: u32,
    pub bullets: usize,
    pub seconds: f64,
}

impl World {
    pub fn origin(&self, source: Source) -> Origin<'_> {
        let program = &self.scripts.patterns[source.pattern].casting.program;
        let (place, name) = &program.origins[usize::from(source.fire)];
        Origin { path: &program.path, place: *place, name }
    }

    /// With what it is called and, if a pattern fired it, where.
    pub fn culprit(&self) -> Option<(Culprit, &str, Option<Origin<'_>>)> {
        let culprit = self.arena.culprit?;
        let origin = match culprit.blame {
            Blame::Bullet(source) => self.origin(source),
            Blame::Laser(pattern, place) => {
                Origin { path: &self.scripts.patterns[pattern].casting.program.path, place, name: "a laser" }
            }
            Blame::Other(name) => return Some((culprit, name, None)),
        };
        Some((culprit, origin.name, Some(origin)))
    }

    /// With no clock, scripts are not timed.
    pub fn time_lines(&mut self, clock: Option<fn() -> f64>) {
        let running = self.scripts.line_clock.take();
        self.scripts.line_clock =
            clock.map(|seconds| running.unwrap_or(LineClock { seconds, running: None, totals: BTreeMap::new() }));
    }

    /// Each line's live bullets, and the time that it has taken since this was last called. It reads every bullet.
    pub fn take_line_costs(&mut self) -> Vec<LineCost> {
        let totals =
            self.scripts.line_clock.as_mut().map(|clock| std::mem::take(&mut clock.totals)).unwrap_or_default();
        let mut bullets = BTreeMap::<(PatternId, u32), f64>::new();
        self.arena.entities.sources().for_each(|(_, source)| {
            *bullets.entry((source.pattern, self.origin(source).place.line)).or_default() += 1.0
        });
        let mut costs = Vec::new();
        for key in bullets.keys().chain(totals.keys().filter(|key| !bullets.contains_key(key))) {
            // One that has been timed may have been unloaded since.
            let Some((_, loaded)) = self.scripts.patterns.iter().find(|&(id, _)| id == key.0) else { continue };
            let [bullets, seconds] = [&bullets, &totals].map(|counts| counts.get(key).copied().unwrap_or(0.0));
            costs.push(LineCost {
                path: loaded.casting.program.path.clone(),
                line: key.1,
                bullets: bullets as usize,
                seconds,
            });
        }
        costs
    }
}
