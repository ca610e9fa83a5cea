//! Saves a player's progress, score and records as a game is played.

use super::attack_counter::AttackCounter;
use crate::assets::Assets;
use crate::game::{Difficulty, Game, Outcome, scenes::Target};
use crate::replay::Replay;
use crate::saves::{Date, HORDE, STORY, Saves, Score, ShipRecord, current_rules};

pub struct ScoreKeeper {
    /// `None` for a target that keeps no scores.
    scene: Option<String>,
    difficulty: Difficulty,
    /// The high score when the game began.
    pub best: Option<u64>,
    pub is_edited: bool,
    pub is_slowed: bool,
    /// A practised run has no score, and after it is rewound its attacks are no longer counted.
    pub is_practised: bool,
    pub is_rewound: bool,
    /// The name of the run's kept replay.
    replay: Option<String>,
    /// `Assets::updates` when `is_edited` was last checked.
    edits_seen: Option<u64>,
    date: Date,
    edition: Option<u32>,
    /// What has been saved of this run, since its last continue.
    saved: Option<Score>,
    attacks: AttackCounter,
}

impl ScoreKeeper {
    pub fn new(
        target: &Target,
        difficulty: Difficulty,
        replay: Option<String>,
        assets: &Assets,
        saves: &Saves,
    ) -> ScoreKeeper {
        let scene = match target {
            Target::Story => Some(STORY.to_owned()),
            Target::Horde => Some(HORDE.to_owned()),
            Target::Stage(scene) => Some(scene.clone()),
            _ => None,
        };
        let edition = assets.own_game().map(|game| game.edition);
        let best = scene.as_ref().and_then(|scene| saves.scores.best(scene, difficulty, edition));
        let date = Date::now();
        ScoreKeeper {
            scene,
            difficulty,
            best,
            is_edited: false,
            is_slowed: false,
            is_practised: false,
            is_rewound: false,
            replay,
            edits_seen: None,
            date,
            edition,
            saved: None,
            attacks: AttackCounter::default(),
        }
    }

    /// For a run that is resumed from `replay`, which is kept as `name`. Its score will take the place of the one that it left.
    pub fn go_on_from(&mut self, name: &str, replay: &Replay, game: &Game, assets: &Assets, saves: &Saves) {
        self.is_edited = replay.summary.is_edited || !replay.is_of(assets.content());
        (self.is_slowed, self.date) = (replay.summary.is_slowed, Date(replay.summary.date));
        self.saved =
            saves.scores.with_replay(name).find(|score| score.continues == game.run().tally.continues).cloned();
        self.attacks = AttackCounter::in_the_middle_of(game, self.difficulty);
    }

    pub fn keeps_scores(&self) -> bool {
        self.scene.is_some() && !self.is_practised
    }

    pub fn has_saved(&self) -> bool {
        self.saved.is_some()
    }

    fn is_marked(&self) -> bool {
        self.is_edited || self.is_slowed
    }

    /// Call once a frame, while the game is running.
    pub fn update(&mut self, target: &Target, game: &Game, assets: &Assets, saves: &mut Saves) {
        if !target.is_a_game() {
            return;
        }
        let (run, status) = (game.run(), game.status());
        if self.edits_seen.replace(assets.updates) != Some(assets.updates) {
            self.is_edited |= assets.is_edited(target);
        }
        self.is_slowed |= saves.settings.speed < 100;
        if !self.is_marked() && !self.is_rewound {
            self.attacks.update(game, self.difficulty, saves);
        }
        if let Some(stage) = status.stage.as_ref().filter(|_| self.keeps_scores())
            && saves.progress.attacks_reached(stage.scene) < Some(stage.attacks_reached)
        {
            saves.progress.update(|progress| progress.reach(stage.scene, stage.attacks_reached));
        }
        // Shots that are still in flight score after the end, so this goes on for as long as the score is shown.
        if run.outcome != Outcome::Running {
            self.save(game, saves);
        }
    }

    /// Saves the score as it stands, in place of what this run saved before.
    pub fn save(&mut self, game: &Game, saves: &mut Saves) {
        let (Some(scene), run, status) = (&self.scene, game.run(), game.status()) else { return };
        if self.is_practised || run.outcome == Outcome::Running && run.tally.score == 0 {
            return;
        }
        let score = Score {
            scene: scene.clone(),
            difficulty: self.difficulty,
            points: run.tally.score,
            is_won: run.outcome == Outcome::Won || status.horde.is_some_and(|horde| horde.is_endless()),
            reached: status.reached(),
            continues: run.tally.continues,
            is_edited: self.is_edited,
            is_slowed: self.is_slowed,
            date: Some(self.date),
            edition: self.edition,
            rules: current_rules(self.edition),
            ship: Some(run.content.ship_name().to_owned()),
            replay: self.replay.clone(),
        };
        if self.saved.as_ref() == Some(&score) {
            return;
        }
        if scene == STORY && !self.is_marked() {
            let record = ShipRecord { best: score.points, is_cleared: score.is_won && score.continues == 0 };
            saves.records.update(|records| records.add_story(run.content.ship_name(), self.difficulty, record));
        }
        // A game that is continued ends more than once, and each ending has its score.
        let outdated = self.saved.replace(score.clone()).filter(|saved| saved.continues == score.continues);
        saves.scores.update(|scores| {
            outdated.iter().for_each(|outdated| scores.remove(outdated));
            scores.add(score);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineOptions, Setup};
    use crate::game::{Autopilot, DialogueInput, Input};
    use crate::saves::AttackKey;

    /// Checks the saved score on every tick after the end. Gives whether the score rose after it.
    fn scores_after_its_end(seed: u64) -> bool {
        let (assets, mut saves) = (Assets::shipped(), Saves::open(None));
        let setup = Setup::new(seed, Difficulty::Normal.rank());
        let mut game = Game::new(&Target::Horde, setup, assets.content().clone(), EngineOptions::default());
        let mut keeper = ScoreKeeper::new(&Target::Horde, Difficulty::Normal, None, &assets, &saves);
        let mut score_at_death = None;
        while game.run().ended.is_none_or(|ended| game.arena().tick < ended + 200) {
            game.tick(Input { fire: true, choice: Some(0), weapon: Some(2), ..Input::default() }, &mut ());
            keeper.update(&Target::Horde, &game, &assets, &mut saves);
            if game.run().ended.is_some() {
                score_at_death.get_or_insert(game.run().tally.score);
                let saved = saves.scores.table("horde", Difficulty::Normal).into_iter().map(|score| score.points);
                assert_eq!(saved.collect::<Vec<_>>(), [game.run().tally.score]);
            }
        }
        score_at_death < Some(game.run().tally.score)
    }

    /// Plays to the end, as the window would, and gives the saves.
    fn play(target: &Target, assets: &Assets, mut saves: Saves, mut pilot: impl FnMut(&Game) -> Input) -> Saves {
        let setup = Setup::new(1, Difficulty::Easy.rank());
        let mut game = Game::new(target, setup, assets.content().clone(), EngineOptions::default());
        let mut keeper = ScoreKeeper::new(target, Difficulty::Easy, None, assets, &saves);
        while game.run().outcome == Outcome::Running {
            game.tick(pilot(&game), &mut ());
            keeper.update(target, &game, assets, &mut saves);
        }
        saves
    }

    #[test]
    fn tries_and_captures_are_counted_in_the_story_and_in_practice_unless_the_game_is_slowed() {
        let (assets, practice, mut autopilot) =
            (Assets::shipped(), Target::Attack("stage1".to_owned(), 0), Autopilot::default());
        let mut saves = play(&practice, &assets, Saves::open(None), |game| autopilot.decide(game));
        assert_eq!(saves.progress.attacks_reached("stage1"), None);
        saves = play(&practice, &assets, saves, |_| Input { bomb: true, fire: true, ..Input::default() });
        // It flies until the second attack begins, and then gives up.
        saves = play(&Target::Story, &assets, saves, |game| match game.run().tally.attacks {
            0 => autopilot.decide(game),
            _ => Input { dialogue: Some(DialogueInput::Skip), ..Input::default() },
        });
        saves.settings.update(|settings| settings.speed = 50);
        saves = play(&practice, &assets, saves, |game| autopilot.decide(game));
        let record = |number| {
            saves.records.attack(&AttackKey { stage: "stage1".to_owned(), number, difficulty: Difficulty::Easy })
        };
        assert_eq!([1, 2].map(record).map(|record| (record.tries, record.captures)), [(3, 2), (1, 0)]);
        let best = saves.scores.best("story", Difficulty::Easy, None).unwrap();
        assert_eq!(saves.records.ship("swift", Difficulty::Easy), ShipRecord { best, is_cleared: false });
    }

    #[test]
    fn the_one_saved_score_is_the_one_shown_however_long_shots_go_on_scoring() {
        assert!((1..=10).any(scores_after_its_end), "some run must score after its end, for this to be a test");
    }
}
