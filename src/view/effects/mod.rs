//! Sparks, poses and shake: reactions to the game's events, none of which changes a tick.

mod boss;
mod ease;
mod glows;
mod limelight;
mod reactions;
mod ship;
mod sparks;
#[cfg(test)]
mod tests;

pub use boss::{DEATH_TICKS, attack_reveal};
pub use sparks::SparkKind;

use crate::engine::{Event, EventKind};
use crate::game::Game;
use glam::Vec2;
use std::f32::consts::TAU;

/// Something that the player has earned, which a caption announces.
#[derive(Clone, Copy)]
pub enum Reward {
    Power,
    Life,
    Bonus,
}

pub struct Effects {
    has_shake: bool,
    pub(super) sparks: sparks::Sparks,
    pub(super) glows: glows::Glows,
    pub(super) boss: boss::BossEffects,
    pub(super) ship: ship::ShipEffects,
    pub(super) limelight: limelight::LimelightEffects,
    /// The ticks since each `Reward`.
    pub(super) reward_ages: [u32; 3],
    shake: f32,
    pub(super) shake_offset: Vec2,
    /// A stage's, without its jumps. `None` until the first tick.
    pub(super) progress: Option<f32>,
}

impl Default for Effects {
    fn default() -> Effects {
        let (sparks, glows, boss, mut ship): (_, _, _, ship::ShipEffects) = Default::default();
        ship.ticks_since_shot = u32::MAX;
        let (shake, shake_offset, progress) = Default::default();
        Effects {
            has_shake: true,
            sparks,
            glows,
            boss,
            ship,
            limelight: Default::default(),
            reward_ages: [u32::MAX; 3],
            shake,
            shake_offset,
            progress,
        }
    }
}

impl Effects {
    /// As the two options say.
    pub fn allow(&mut self, flashes: bool, shake: bool) {
        (self.sparks.has_flashes, self.has_shake) = (flashes, shake);
    }

    /// Forgets all but the two options.
    pub fn clear(&mut self) {
        let (flashes, shake) = (self.has_flashes(), self.has_shake);
        *self = Effects::default();
        self.allow(flashes, shake);
    }

    pub(super) fn has_flashes(&self) -> bool {
        self.sparks.has_flashes
    }

    pub(super) fn has_shake(&self) -> bool {
        self.has_shake
    }

    /// Call once after each of the game's ticks.
    pub fn update(&mut self, game: &Game) {
        let (arena, status) = (game.arena(), game.status());
        self.sparks.advance();
        self.glows.advance(arena);
        self.reward_ages = self.reward_ages.map(|age| age.saturating_add(1));
        game.run().events.iter().for_each(|event| self.react_to_run(event));
        self.boss.update(&status);
        let is_on_boss = |event: &Event| {
            let boss = status.boss.as_ref().filter(|boss| boss.sprite == event.sprite);
            boss.filter(|_| event.kind == EventKind::EnemyHit)
        };
        for event in arena.events.as_slice() {
            match is_on_boss(event) {
                Some(boss) if boss.is_survival => continue,
                Some(_) => self.boss.flinch = self.boss.flinch.max(0.3),
                None => {}
            }
            self.react(event);
        }
        self.play_death();
        self.ship.update(game);
        self.limelight.update(&game.run().limelight);
        self.shake *= if self.has_shake { 0.9 } else { 0.0 };
        self.shake_offset = Vec2::from_angle(self.sparks.random.f32() * TAU) * self.shake;
        self.progress = status.stage.map(|stage| {
            let before = self.progress.filter(|&before| before <= stage.progress).unwrap_or(stage.progress);
            before + (stage.progress - before) * 0.02
        });
    }
}
