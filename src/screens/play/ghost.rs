//! The best try at what is being practised, and the ghost that flies it again.

use crate::game::{Game, Outcome};
use crate::replay::{Replay, Summary};
use crate::saves::Replays;
use crate::screens::{context::Context, session::Session};
use glam::Vec2;
use std::cmp::Reverse;

pub struct Ghost {
    replay: Replay,
    game: Game,
    step: u32,
    /// Where its ship is after each tick, as far as it has been played.
    pub path: Vec<Vec2>,
}

/// The name under which the best try is kept, and that try, if it was made on these files.
fn best_try(session: &Session, context: &Context) -> Option<(String, Option<Replay>)> {
    let content = &session.game().run().content;
    let name = Replays::name_of_best(&session.recorder.as_ref()?.replay.start, content.ship_name());
    let best = context.saves.replays.read(&name).ok().filter(|best| best.is_of(content));
    Some((name, best))
}

/// Of two that were lost, the one that lasted longer is better.
fn merit(replay: &Replay) -> impl Ord + use<> {
    let Summary { outcome, hits, points, .. } = replay.summary;
    if outcome == Outcome::Won { (true, Reverse(hits), points) } else { (false, Reverse(0), replay.steps().into()) }
}

/// Call as a try is left. It counts if it was played to its end, at full speed and with no rewinding.
pub fn keep_if_best(session: &Session, context: &mut Context) {
    let Some(recorder) = session.recorder.as_ref().filter(|it| it.rewinds == 0 && !session.has_own_files) else {
        return;
    };
    let (replay, summary) = (&recorder.replay, &recorder.replay.summary);
    if summary.outcome != Outcome::Running
        && !summary.is_slowed
        && !summary.is_automatic
        && let Some((name, best)) = best_try(session, context)
        && best.is_none_or(|best| merit(replay) > merit(&best))
    {
        context.saves.replays.write(&name, replay);
    }
}

impl Ghost {
    pub fn of_best_try(session: &Session, context: &Context) -> Option<Ghost> {
        let replay = best_try(session, context)?.1?;
        let game = replay.first_game(context.engine).ok()?;
        Some(Ghost { path: vec![game.arena().player.body.position], replay, game, step: 0 })
    }

    pub fn keep_up_with(&mut self, player: &Game) {
        // One that is shown in the middle of a run takes a few frames to catch up.
        let last_step = self.replay.steps().min(self.step.saturating_add(200));
        while self.path.len() <= player.arena().tick as usize && self.step < last_step {
            let has_departed = self.replay.play_step(&mut self.game, self.step).is_err();
            self.step = if has_departed || self.game.run().ended.is_some() { u32::MAX } else { self.step + 1 };
            self.path.resize(self.game.arena().tick as usize + 1, self.game.arena().player.body.position);
        }
    }
}
