//! The ratings of the gallery's patterns, which are worked out between frames and kept until the window closes.

use super::solver_work::{BACKGROUND_SECONDS, work_for};
use crate::engine::pattern::Program;
use crate::game::{Difficulty, Game, scenes::Target};
use crate::solver::{self, Job, RATING_REACTION, Rating, Route};
use std::sync::Arc;

/// A rating is of one version of a file.
pub type RatingKey = (Arc<Program>, Difficulty);

#[derive(Default)]
pub struct Ratings {
    /// With `None` for a pattern that the solver could not follow.
    known: Vec<(RatingKey, Option<f32>)>,
    under_way: Option<(RatingKey, Job<(Route, Rating)>)>,
}

fn are_same(a: &RatingKey, b: &RatingKey) -> bool {
    Arc::ptr_eq(&a.0, &b.0) && a.1 == b.1
}

impl Ratings {
    fn find(&self, key: &RatingKey) -> Option<Option<f32>> {
        self.known.iter().find(|(known, _)| are_same(known, key)).map(|&(_, rating)| rating)
    }

    pub fn of(&self, key: &RatingKey) -> Option<f32> {
        self.find(key).flatten()
    }

    pub fn progress_of(&self, key: &RatingKey) -> Option<f32> {
        self.under_way.as_ref().filter(|(own, _)| are_same(own, key)).map(|(_, job)| job.progress())
    }

    /// Works on the first of `wanted` that is an attack and has no rating. `open` starts its game.
    pub fn update(&mut self, mut wanted: impl Iterator<Item = RatingKey>, open: impl FnOnce(&Target) -> Game) {
        let Some(key) = wanted.find(|key| !key.0.is_weapon && self.find(key).is_none()) else { return };
        self.under_way.take_if(|(own, _)| !are_same(own, &key));
        let (_, job) = self.under_way.get_or_insert_with(|| {
            let target = Target::Pattern(key.0.path.clone());
            let game = open(&target);
            let ticks = solver::default_ticks(&target, &game.run().content);
            (key.clone(), solver::react(game, ticks, RATING_REACTION))
        });
        if let Some(result) = work_for(BACKGROUND_SECONDS, job) {
            self.known.retain(|((program, difficulty), _)| (&program.path, *difficulty) != (&key.0.path, key.1));
            self.known.push((key, result.ok().map(|(_, rating)| rating.value)));
            self.under_way = None;
        }
    }
}
