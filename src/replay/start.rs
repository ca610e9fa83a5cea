//! How a recorded run began: all but its files.

use super::bytes::{Reader, Writer, impossible};
use super::limits::MAX_STRESS_COUNT;
use crate::engine::{EngineOptions, Limits, RULES, Setup};
use crate::game::content::Content;
use crate::game::scenes::{Stress, StressSettings, Target};
use crate::game::{Difficulty, Game, Practice};
use crate::problem::{grouped, quoted};
use std::sync::Arc;

const MAX_INDEX: u32 = 1_000_000;
const MAX_STOCK: u32 = 99;

#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The version of the rules.
    pub rules: u32,
    pub target: Target,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub practice: Practice,
    /// Whether it has the limits of a share link. Otherwise it has those of a stranger's game.
    pub has_link_limits: bool,
    /// For a run in the studio, the boss's health there.
    pub studio_health: Option<f64>,
}

impl Start {
    /// `game` has just been opened on `target`, and given `practice`.
    pub fn of(target: &Target, practice: Practice, game: &Game) -> Start {
        let Setup { seed, rank, rules, limits, .. } = game.arena().setup;
        Start {
            rules,
            target: target.clone(),
            seed,
            difficulty: Difficulty::ALL.into_iter().find(|difficulty| difficulty.rank() == rank).unwrap_or_default(),
            practice,
            has_link_limits: limits == Limits::UNTRUSTED,
            studio_health: game.run().mode.boss_health,
        }
    }

    /// The name of something that the target needs, and `content` lacks.
    fn missing_from<'a>(&'a self, content: &'a Content) -> Option<&'a str> {
        match &self.target {
            Target::Horde if content.horde.is_none() => Some("horde"),
            Target::Stage(name) | Target::Attack(name, _) if !content.stages.contains_key(name) => Some(name),
            target => target.patterns(content).into_iter().find(|&path| !content.patterns.contains_key(path)),
        }
    }

    pub(super) fn open(&self, content: Content, options: EngineOptions) -> Result<Game, String> {
        if let Some(name) = self.missing_from(&content) {
            return Err(format!("it is damaged: it lacks {}", quoted(name)));
        }
        let limits = if self.has_link_limits { Limits::UNTRUSTED } else { Limits::GAME };
        let setup = Setup { rules: self.rules, limits, ..Setup::new(self.seed, self.difficulty.rank()) };
        let mut game = Game::new(&self.target, setup, Arc::new(content), options);
        game.practise(self.practice);
        self.studio_health.into_iter().for_each(|health| game.try_out(health));
        Ok(game)
    }

    pub(super) fn write(&self, out: &mut Writer) {
        let (kind, name, number) = match &self.target {
            Target::Story => (0_u8, "", 0),
            Target::Horde => (1, "", 0),
            Target::Stage(name) => (2, name.as_str(), 0),
            Target::Attack(name, attack) => (3, name.as_str(), *attack as u32),
            Target::Pattern(path) | Target::Trace { path, .. } => (4, path.as_str(), 0),
            Target::Stress(scene, settings) => (5 + u8::from(settings.clump), scene.name(), settings.count),
            Target::ShipPreview => (7, "", 0),
        };
        out.number(self.rules);
        out.number(kind);
        out.text(name);
        out.number(number);
        out.number(self.seed);
        out.number(self.difficulty as u8);
        let Practice { act, spare_lives, bombs, power } = self.practice;
        [act, spare_lives, bombs, power].into_iter().for_each(|choice| out.optional(choice));
        out.number(self.has_link_limits);
        out.optional(self.studio_health.map(f64::to_bits));
    }

    pub(super) fn read(input: &mut Reader) -> Result<Start, String> {
        let rules = input.up_to(u32::MAX, "version")?;
        if rules > RULES {
            return Err(format!("its rules are of version {rules}, from a newer curtainfire; this one has {RULES}"));
        }
        let start = Start {
            rules,
            target: read_target(input)?,
            seed: input.number()?,
            difficulty: input.one_of(&Difficulty::ALL, "difficulty")?,
            practice: Practice {
                act: input.optional(MAX_INDEX, "act")?,
                spare_lives: input.optional(MAX_STOCK, "number of lives")?,
                bombs: input.optional(MAX_STOCK, "number of bombs")?,
                power: input.optional(MAX_STOCK, "power")?.map(|level| level.max(1)),
            },
            has_link_limits: input.flag()?,
            studio_health: input.number()?.checked_sub(1).map(f64::from_bits),
        };
        let is_sound = start.studio_health.is_none_or(|health| (0.0..=1.0).contains(&health));
        if is_sound { Ok(start) } else { Err(impossible("health")) }
    }
}

fn read_target(input: &mut Reader) -> Result<Target, String> {
    let (kind, name, number) = (input.number()?, input.name()?, input.up_to(u32::MAX, "scene")?);
    let stress = Stress::ALL.into_iter().find(|scene| scene.name() == name);
    Ok(match (kind, stress) {
        (0, _) => Target::Story,
        (1, _) => Target::Horde,
        (2, _) => Target::Stage(name),
        (3, _) => Target::Attack(name, number as usize),
        (4, _) => Target::Pattern(name),
        (5 | 6, Some(scene)) if (1..=MAX_STRESS_COUNT).contains(&number) => {
            Target::Stress(scene, StressSettings { count: number, clump: kind == 6, ..scene.default_settings() })
        }
        (5 | 6, Some(_)) => return Err(format!("its count is not from 1 to {}", grouped(MAX_STRESS_COUNT))),
        (7, _) => Target::ShipPreview,
        _ => return Err(impossible("scene")),
    })
}
