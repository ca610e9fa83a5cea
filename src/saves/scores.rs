//! The saved high scores.

use super::date::Date;
use super::file::{DIFFICULTIES, SaveData, read_difficulty, ron_string};
use crate::game::Difficulty;
use crate::ron::{Cursor, Fields};

const MAX_PER_GROUP: usize = 10;
/// The `scene` of a score that is not a single stage's.
pub const STORY: &str = "story";
pub const HORDE: &str = "horde";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// `STORY`, `HORDE`, or a stage's name.
    pub scene: String,
    pub difficulty: Difficulty,
    pub points: u64,
    pub is_won: bool,
    /// The name of the stage, or the horde's level.
    pub reached: String,
    pub continues: u32,
    pub is_edited: bool,
    pub is_slowed: bool,
    /// When the run began. The first release kept no dates.
    pub date: Option<Date>,
    /// Which version of an author's game was played.
    pub edition: Option<u32>,
    /// Which version of the shipped game's rules it was won under. The first release's are 0.
    pub rules: u32,
    /// The stem of the ship's file. The first release had one ship.
    pub ship: Option<String>,
    /// Its name among the kept replays. The first release had none.
    pub replay: Option<String>,
}

/// Scores are compared only under the same rules. An author's game tells its versions apart by their `edition`.
/// This number is raised when the shipped game's scores change their meaning. It is not the `RULES` of replays.
pub fn current_rules(edition: Option<u32>) -> u32 {
    u32::from(edition.is_none())
}

impl Score {
    fn is_marked(&self) -> bool {
        self.is_edited || self.is_slowed
    }
}

/// The highest first.
#[derive(Debug, Default, PartialEq)]
pub struct Scores(Vec<Score>);

impl Scores {
    pub fn table(&self, scene: &str, difficulty: Difficulty) -> Vec<&Score> {
        self.0.iter().filter(|score| score.scene == scene && score.difficulty == difficulty).collect()
    }

    /// A run that took continues has a score for each.
    pub fn with_replay(&self, name: &str) -> impl Iterator<Item = &Score> {
        self.0.iter().filter(move |score| score.replay.as_deref() == Some(name))
    }

    /// The best score that is of this edition and of its rules, and is not marked as edited or slowed.
    pub fn best(&self, scene: &str, difficulty: Difficulty, edition: Option<u32>) -> Option<u64> {
        self.table(scene, difficulty)
            .into_iter()
            .find(|score| !score.is_marked() && (score.edition, score.rules) == (edition, current_rules(edition)))
            .map(|score| score.points)
    }

    /// Takes back a score that its run has since changed.
    pub fn remove(&mut self, score: &Score) {
        if let Some(index) = self.0.iter().position(|other| other == score) {
            self.0.remove(index);
        }
    }

    /// Marked and unmarked runs have ten places each, so that one kind cannot push out the other. So have editions and rules.
    pub fn add(&mut self, score: Score) {
        self.0.insert(self.0.partition_point(|other| other.points >= score.points), score.clone());
        let mut places = 0;
        self.0.retain(|other| {
            let is_same_group = (&other.scene, other.difficulty, other.is_marked(), other.edition, other.rules)
                == (&score.scene, score.difficulty, score.is_marked(), score.edition, score.rules);
            places += usize::from(is_same_group);
            !is_same_group || places <= MAX_PER_GROUP
        });
    }
}

impl SaveData for Scores {
    const FILE: &str = "scores.ron";

    fn read(file: &mut Fields) -> Scores {
        let score = |cursor: Cursor| {
            cursor.record(|f| Score {
                scene: f.need("scene").text().to_owned(),
                difficulty: read_difficulty(f.need("difficulty")),
                points: f.need("points").number() as u64,
                is_won: f.need("won").flag(),
                reached: f.need("reached").text().to_owned(),
                continues: f.need("continues").whole(0..=99),
                is_edited: f.need("edited").flag(),
                is_slowed: f.need("slowed").flag(),
                date: f.get("date").map(|date| Date(date.whole(0..=u32::MAX))),
                edition: f.get("edition").map(|edition| edition.whole(0..=u32::MAX)),
                rules: f.get("rules").map_or(0, |rules| rules.whole(0..=u32::MAX)),
                ship: f.get("ship").map(|ship| ship.text().to_owned()),
                replay: f.get("replay").map(|name| name.text().to_owned()),
            })
        };
        Scores(file.need("scores").list().map(score).collect())
    }

    fn lines(&self) -> Vec<String> {
        let line = |score: &Score| {
            let Score {
                scene,
                difficulty,
                points,
                is_won,
                reached,
                continues,
                is_edited,
                is_slowed,
                date,
                edition,
                rules,
                ship,
                replay,
            } = score;
            let edition = edition.map_or(String::new(), |edition| format!(", edition: {edition}"));
            let rules = if *rules > 0 { format!(", rules: {rules}") } else { String::new() };
            let ship = ship.as_ref().map_or(String::new(), |ship| format!(", ship: {}", ron_string(ship)));
            let replay = replay.as_ref().map_or(String::new(), |name| format!(", replay: {}", ron_string(name)));
            let date = date.map_or(String::new(), |Date(seconds)| format!(", date: {seconds}"));
            let (scene, reached) = (ron_string(scene), ron_string(reached));
            let difficulty = DIFFICULTIES[*difficulty as usize];
            format!(
                "    (scene: {scene}, difficulty: {difficulty}, points: {points}, won: {is_won}, reached: {reached}, \
                continues: {continues}, edited: {is_edited}, slowed: {is_slowed}{date}{edition}{rules}{ship}{replay}),"
            )
        };
        ["scores: [".to_owned()].into_iter().chain(self.0.iter().map(line)).chain(["],".to_owned()]).collect()
    }
}
