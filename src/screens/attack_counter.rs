//! Counts a player's tries and captures of each boss attack.

use crate::game::{Difficulty, Game};
use crate::saves::{AttackKey, Saves};

#[derive(Default)]
pub struct AttackCounter {
    /// The attack that has been counted as tried, and how many bonuses the run had won before it.
    tried: Option<(AttackKey, u64)>,
}

/// The named attack that is being fired, if any.
pub fn current_attack(game: &Game, difficulty: Difficulty) -> Option<AttackKey> {
    let status = game.status();
    let stage = status.stage.filter(|_| status.boss.is_some_and(|it| it.attack_age > 0 && !it.attack.is_empty()))?;
    Some(AttackKey { stage: stage.scene.to_owned(), number: stage.attack_number?, difficulty })
}

impl AttackCounter {
    /// For a game that is resumed, whose attack has been counted already.
    pub fn in_the_middle_of(game: &Game, difficulty: Difficulty) -> AttackCounter {
        AttackCounter { tried: current_attack(game, difficulty).map(|key| (key, game.run().tally.bonuses)) }
    }

    /// Call once a frame. A try is saved as it begins, so that giving up does not undo it.
    pub fn update(&mut self, game: &Game, difficulty: Difficulty, saves: &mut Saves) {
        let (current, bonuses) = (current_attack(game, difficulty), game.run().tally.bonuses);
        let ended = self.tried.take_if(|(key, _)| Some(&*key) != current.as_ref());
        if let Some((key, _)) = ended.filter(|&(_, before)| bonuses > before) {
            saves.records.update(|records| records.attack_mut(&key).captures += 1);
        }
        if let Some(key) = current.filter(|_| self.tried.is_none()) {
            saves.records.update(|records| records.attack_mut(&key).tries += 1);
            self.tried = Some((key, bonuses));
        }
    }
}
