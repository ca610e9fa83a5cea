//! What a scene shows on the HUD.

use super::HordeStatus;
use crate::engine::{Sprite, pattern::look::Colour};
use crate::game::content::{Portrait, SpokenLine, Stage};
use crate::game::{Tally, content::SceneryName};
use glam::Vec2;

#[derive(Default)]
pub struct Status<'a> {
    pub title: &'a str,
    pub stage: Option<StageStatus<'a>>,
    pub boss: Option<BossStatus<'a>>,
    pub dialogue: Option<DialogueStatus<'a>>,
    pub horde: Option<HordeStatus<'a>>,
    /// Where a pattern fires from, if no enemy stands there.
    pub emitter: Option<Vec2>,
    /// What plays once the story is won.
    pub ending_music: Option<&'a str>,
}

impl Status<'_> {
    /// How far the run has got: the name of the stage, or the horde's level.
    pub fn reached(&self) -> String {
        self.horde.map_or(self.title.to_owned(), |horde| format!("Level {}", horde.progression.level))
    }

    /// The name of the song that goes with it.
    pub fn music(&self) -> &str {
        let own = self.boss.as_ref().and_then(|boss| boss.music).or(self.stage.as_ref().map(|now| &*now.stage.music));
        self.ending_music.or(own).unwrap_or(if self.horde.is_some() { "horde" } else { "title" })
    }
}

pub struct StageStatus<'a> {
    /// Its scene name.
    pub scene: &'a str,
    pub stage: &'a Stage,
    /// Ticks since it began.
    pub age: u32,
    /// Those of them in which a dialogue was open.
    pub dialogue_ticks: u32,
    /// How much of it has been played, from 0 to 1.
    pub progress: f32,
    /// The run's, as it began.
    pub tally_before: Tally,
    /// Ticks since its last act ended.
    pub cleared: Option<u32>,
    /// Whether it is cleared, and nothing follows it.
    pub is_last: bool,
    /// How many of its boss attacks have begun.
    pub attacks_reached: usize,
    /// That of the attack which is on or announced, from 1, as in `stage2:4`.
    pub attack_number: Option<usize>,
    /// With the ticks for which it has been shown.
    pub hint: Option<(&'a str, u32)>,
    pub continues_left: u32,
}

pub struct DialogueStatus<'a> {
    pub line: SpokenLine<'a>,
    pub letters_shown: usize,
    /// Ticks since this speaker took over from another.
    pub speaker_age: u32,
    /// At the left and at the right: the speaker's, and that of whoever last spoke from the other side.
    pub portraits: [Option<(Portrait, Colour)>; 2],
    /// From 0 to 1 as it opens, and back as it closes.
    pub openness: f32,
    /// It then takes no input.
    pub is_closing: bool,
}

pub struct BossStatus<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub music: Option<&'a str>,
    pub scenery: Option<&'a SceneryName>,
    pub sprite: Sprite,
    pub position: Vec2,
    /// Empty for a plain attack.
    pub attack: &'a str,
    /// Among all of its attacks, from 0.
    pub attack_index: usize,
    /// Whether shots do nothing, and `health` is the time that is left.
    pub is_survival: bool,
    /// Negative while the attack is being announced, and below `-ANNOUNCEMENT_TICKS` during the boss's entrance.
    pub attack_age: i32,
    pub ticks_left: u32,
    pub attacks_left: usize,
    /// From 0 to 1.
    pub health: f32,
    /// What clearing the attack would pay, unless a hit or a bomb has forfeited it.
    pub bonus: Option<u32>,
}
