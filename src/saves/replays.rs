//! The replays that are kept without asking: the latest few, those of the scores, and the best try at each practice.

use super::scores::{HORDE, STORY, Scores};
use crate::engine::Digest;
use crate::game::{Outcome, scenes::Target};
use crate::platform::{self, Storage};
use crate::replay::{self, Replay, Start};
use crate::trees::CollectTree;

const LATEST: usize = 10;
/// A run that is shorter is not worth taking up again.
const MIN_STEPS_TO_RESUME: u32 = 300;
const RESUMED_KINDS: [&str; 2] = [STORY, HORDE];

pub struct Replays {
    /// `None` if nothing is to be saved.
    storage: Option<Storage>,
    /// After that no more are written, but those that are there can still be watched and deleted.
    has_failed: bool,
    pub(super) error: Option<String>,
}

/// A run's name is its number and its kind, as in `1767225600000-story.replay`.
fn parts(name: &str) -> Option<(u64, &str)> {
    let (number, kind) = name.strip_suffix(".replay")?.split_once('-')?;
    Some((number.parse().ok()?, kind))
}

impl Replays {
    pub(super) fn open(storage: Option<Storage>) -> Replays {
        Replays { storage, has_failed: false, error: None }
    }

    /// The names of all the runs, from the newest.
    fn runs(&self) -> Vec<String> {
        let names = self.storage.iter().flat_map(Storage::replay_names);
        let by_number: std::collections::BTreeMap<_, _> =
            names.filter_map(|name| Some((parts(&name)?.0, name))).collect_tree();
        by_number.into_values().rev().collect()
    }

    pub fn latest(&self) -> Vec<String> {
        self.runs().into_iter().take(LATEST).collect()
    }

    /// For a run that begins now. `None` if nothing is being saved.
    pub fn new_name(&self, replay: &Replay) -> Option<String> {
        // The clock may have been put back.
        let next = self.runs().first().and_then(|name| parts(name)).map_or(0, |(number, _)| number.saturating_add(1));
        let number = next.max((platform::unix_seconds() * 1e3) as u64);
        let kind = match replay.start.target {
            Target::Story if !replay.summary.is_practised => STORY,
            Target::Horde if !replay.summary.is_practised => HORDE,
            _ => "practice",
        };
        (self.storage.is_some() && !self.has_failed).then(|| format!("{number}-{kind}.replay"))
    }

    /// That of the best try at what `start` practises with this ship.
    pub fn name_of_best(start: &Start, ship: &str) -> String {
        let (stage, attack) = match &start.target {
            Target::Attack(stage, attack) => (stage.as_str(), Some(*attack)),
            Target::Stage(stage) => (stage.as_str(), None),
            _ => ("", None),
        };
        let key = Digest::of((stage, attack, start.practice.act, start.difficulty as u8, start.seed, ship));
        format!("best-{key:016x}.replay")
    }

    pub fn read(&self, name: &str) -> Result<Replay, String> {
        let bytes = self.storage.as_ref().and_then(|storage| storage.read_replay(name));
        replay::unpack(&bytes.ok_or_else(|| format!("{name} is no longer there"))?)
    }

    fn store(&mut self, name: &str, write: impl FnOnce(&Storage) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.storage.as_ref().filter(|_| !self.has_failed).map(write) {
            self.error = Some(format!("cannot keep the replay {name}: {error}. Play goes on, with no replays"));
            self.has_failed = true;
        }
    }

    pub fn write(&mut self, name: &str, replay: &Replay) {
        self.store(name, |storage| storage.write_replay(name, &replay::pack(replay)));
    }

    /// Brings up to date a journal that holds the steps `written`, or with `None` begins one.
    pub fn write_journal(&mut self, name: &str, replay: &Replay, written: Option<u32>) {
        self.store(name, |storage| {
            let add = |steps| storage.add_to_replay(name, &replay::journal_since(replay, Some(steps)));
            // It cannot be added to if it has been deleted meanwhile.
            let added = written.map(add).filter(Result::is_ok);
            added.unwrap_or_else(|| storage.start_replay(name, &replay::journal_since(replay, None)))
        });
    }

    fn of_kind<'a>(runs: &'a [String], kind: &'a str) -> impl Iterator<Item = &'a String> {
        runs.iter().filter(move |name| parts(name).is_some_and(|(_, own)| own == kind))
    }

    /// The last story and the last horde, each if it was left before its end. One that was only just begun is passed over.
    pub fn unfinished(&self) -> Vec<(String, Replay)> {
        let runs = self.runs();
        let last_of = |kind| {
            let mut read = Replays::of_kind(&runs, kind).map_while(|name| Some((name.clone(), self.read(name).ok()?)));
            read.find(|(_, replay)| replay.steps() >= MIN_STEPS_TO_RESUME)
        };
        let can_resume = |replay: &Replay| replay.summary.outcome == Outcome::Running && !replay.summary.is_automatic;
        RESUMED_KINDS.into_iter().filter_map(last_of).filter(|(_, replay)| can_resume(replay)).collect()
    }

    /// Deletes the `outdated` run, and any that is neither among the latest nor the last of its kind. Those of `scores` stay.
    pub(super) fn delete_old(&self, scores: &Scores, outdated: Option<&str>) {
        let runs = self.runs();
        let newest = RESUMED_KINDS.map(|kind| Replays::of_kind(&runs, kind).next());
        let old = runs.iter().skip(LATEST).filter(|&name| !newest.contains(&Some(name)));
        // What is outdated is the only copy if the run that took it up could not be written.
        let outdated = outdated.filter(|_| !self.has_failed);
        for name in old.map(String::as_str).chain(outdated).filter(|name| scores.with_replay(name).next().is_none()) {
            self.storage.iter().for_each(|storage| storage.delete_replay(name));
        }
    }
}
