//! What a boss shows beyond its place on the field: its pose, its scenery and its death.

use super::ease::ease;
use crate::engine::{Body, Sprite};
use crate::game::scenes::{ANNOUNCEMENT_TICKS, BossStatus, Status};
use glam::Vec2;

/// From its last tick until it has burnt away.
pub const DEATH_TICKS: u32 = 72;
/// An attack's scenery takes this long to open, from this far into the announcement. It closes in half of that.
const REVEAL_TICKS: f32 = 60.0;
const REVEAL_DELAY_TICKS: i32 = 30;

/// From 0 to 1, as a named attack's scenery opens.
pub fn attack_reveal(boss: &BossStatus) -> f32 {
    let ticks = boss.attack_age + ANNOUNCEMENT_TICKS - REVEAL_DELAY_TICKS;
    if boss.attack.is_empty() { 0.0 } else { (ticks as f32 / REVEAL_TICKS).clamp(0.0, 1.0) }
}

/// The scenery of the last named attack, which is kept so that it can close once that has ended.
pub struct AttackScenery {
    pub name: String,
    pub attack_index: usize,
    pub reveal: f32,
}

pub struct Death {
    pub sprite: Sprite,
    pub ticks: u32,
}

#[derive(Default)]
pub struct BossEffects {
    /// As of the last tick on which there was one.
    pub body: Body,
    is_there: bool,
    /// These three ease between 0 and 1.
    pub dimming: f32,
    pub shield: f32,
    pub flinch: f32,
    /// Toward 1 as it draws back before an attack, and below 0 as it strikes.
    pub wind_up: f32,
    pub scenery: Option<AttackScenery>,
    pub death: Option<Death>,
}

impl BossEffects {
    pub fn position_at(&self, lag: f32) -> Vec2 {
        self.body.position - self.body.velocity * lag
    }

    pub fn update(&mut self, status: &Status) {
        let boss = status.boss.as_ref();
        let position = boss.map_or(self.body.position, |boss| boss.position);
        self.body = Body { position, velocity: if self.is_there { position - self.body.position } else { Vec2::ZERO } };
        self.is_there = boss.is_some();
        let is_shielded = boss.is_some_and(|boss| boss.is_survival && boss.attack_age >= -ANNOUNCEMENT_TICKS);
        ease(&mut self.shield, is_shielded.into(), 0.1);
        let has_boss = boss.is_some() || status.horde.as_ref().is_some_and(|horde| horde.boss().is_some());
        ease(&mut self.dimming, has_boss.into(), 0.02);
        ease(&mut self.flinch, 0.0, 0.05);
        match boss.map(|boss| boss.attack_age) {
            Some(-60..0) => ease(&mut self.wind_up, 1.0, 0.06),
            Some(0..10) => ease(&mut self.wind_up, -0.7, 0.35),
            _ => ease(&mut self.wind_up, 0.0, 0.06),
        }
        self.update_scenery(boss);
    }

    fn update_scenery(&mut self, boss: Option<&BossStatus>) {
        let on = boss.and_then(|boss| Some((&boss.scenery?.name, boss.attack_index, attack_reveal(boss))));
        match (on.filter(|&(.., reveal)| reveal > 0.0), &mut self.scenery) {
            (Some((name, index, reveal)), Some(kept)) if (name, index) == (&kept.name, kept.attack_index) => {
                kept.reveal = reveal;
            }
            (Some((name, attack_index, reveal)), _) => {
                self.scenery = Some(AttackScenery { name: name.clone(), attack_index, reveal });
            }
            // It stays until the boss has burnt away.
            (None, Some(kept)) if self.death.is_none() => kept.reveal -= 2.0 / REVEAL_TICKS,
            (None, _) => {}
        }
        self.scenery.take_if(|kept| kept.reveal <= 0.0);
    }
}
