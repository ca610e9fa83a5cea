//! Keeps a run's replay as it is played, so that little is lost if the game is killed.

use crate::saves::Saves;
use crate::screens::session::Session;

/// A shorter run is kept only if it has scored.
const MIN_STEPS: u32 = 120;

pub struct ReplayKeeper {
    /// `None` if nothing is kept.
    pub name: Option<String>,
    /// The name of the replay that it was resumed from, and so has all of. That is deleted as soon as no score names it.
    pub earlier: Option<String>,
    /// The step at which it was taken over from a replay.
    pub taken_over_at: Option<u32>,
    /// The steps that its journal holds, and how often the run had been rewound by then.
    written: Option<(u32, u32)>,
}

impl ReplayKeeper {
    pub fn new(session: &Session, saves: &Saves) -> ReplayKeeper {
        let recorder = session.recorder.as_ref().filter(|_| session.target.is_a_game());
        ReplayKeeper {
            name: recorder.and_then(|recorder| saves.replays.new_name(&recorder.replay)),
            earlier: None,
            taken_over_at: None,
            written: None,
        }
    }

    /// Call once a frame. It writes only when there is a new checksum, which is about once a second.
    pub fn write_journal(&mut self, session: &Session, saves: &mut Saves) {
        let Some((name, recorder)) = self.name.as_ref().zip(session.recorder.as_ref()) else { return };
        let now = (recorder.replay.checked_steps(), recorder.rewinds);
        let is_worth_keeping = self.written.is_some()
            || now.0 >= self.taken_over_at.unwrap_or(0) + MIN_STEPS
            || self.taken_over_at.is_none() && recorder.replay.summary.points > 0;
        if self.written != Some(now) && is_worth_keeping {
            let still_valid = self.written.replace(now).filter(|&(_, rewinds)| rewinds == now.1);
            saves.replays.write_journal(name, &recorder.replay, still_valid.map(|(steps, _)| steps));
        }
        let is_outdated = |earlier: &mut String| saves.scores.with_replay(earlier).next().is_none();
        if let Some(earlier) = self.earlier.take_if(|earlier| self.written.is_some() && is_outdated(earlier)) {
            saves.delete_old_replays(Some(&earlier));
        }
    }

    /// Compresses the journal, and makes room for it among the latest.
    pub fn finish(&mut self, session: &mut Session, saves: &mut Saves) {
        session.add_checksum();
        if let Some((name, recorder)) =
            self.name.take().zip(session.recorder.as_ref()).filter(|_| self.written.is_some())
        {
            saves.replays.write(&name, &recorder.replay);
            saves.delete_old_replays(self.earlier.as_deref());
        }
    }
}
