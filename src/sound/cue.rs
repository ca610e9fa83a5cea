//! Each occasion for a sound, and the name by which a game's own effect replaces that sound.

use crate::engine::{EventKind, pattern::SOUNDS};
use crate::game::RunEvent;
use crate::recordings::Sounds;

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    World(EventKind),
    Run(RunEvent),
    /// A `Sound` step, with its number.
    Named(u8),
    MenuMove,
    MenuChoose,
}

pub const CUE_NAMES: &[(&str, Cue)] = &[
    ("shot", Cue::World(EventKind::PlayerFired)),
    ("enemy_shot", Cue::World(EventKind::Fired)),
    ("laser", Cue::World(EventKind::LaserLit)),
    ("graze", Cue::World(EventKind::Grazed)),
    ("enemy_hit", Cue::World(EventKind::EnemyHit)),
    ("enemy_died", Cue::World(EventKind::EnemyDied)),
    ("explosion", Cue::World(EventKind::Exploded)),
    ("bullet_cancelled", Cue::World(EventKind::BulletCancelled)),
    ("item", Cue::World(EventKind::Collected)),
    ("ship_hit", Cue::World(EventKind::PlayerHit)),
    ("ship_lost", Cue::Run(RunEvent::ShipLost)),
    ("applause", Cue::Run(RunEvent::Applauded)),
    ("bomb", Cue::Run(RunEvent::Bombed)),
    ("power_up", Cue::Run(RunEvent::PoweredUp)),
    ("extra_life", Cue::Run(RunEvent::LifeGained)),
    ("boss_entered", Cue::Run(RunEvent::BossEntered)),
    ("attack_announced", Cue::Run(RunEvent::AttackAnnounced)),
    ("countdown", Cue::Run(RunEvent::Countdown)),
    ("attack_ended", Cue::Run(RunEvent::AttackEnded)),
    ("bonus", Cue::Run(RunEvent::BonusWon)),
    ("boss_died", Cue::Run(RunEvent::BossDied)),
    ("horde_event", Cue::Run(RunEvent::EventBegan)),
    ("evolved", Cue::Run(RunEvent::Evolved)),
    ("stage_cleared", Cue::Run(RunEvent::StageCleared)),
    ("menu_move", Cue::MenuMove),
    ("menu_choose", Cue::MenuChoose),
];

/// The name of every effect that is synthesised.
pub fn built_in_names() -> Vec<&'static str> {
    CUE_NAMES.iter().map(|&(name, _)| name).chain(SOUNDS.iter().copied()).collect()
}

impl Cue {
    pub(super) fn name(self, sounds: &Sounds) -> Option<&str> {
        match self {
            Cue::Named(number) => sounds.name_of(number),
            _ => CUE_NAMES.iter().find(|&&(_, cue)| cue == self).map(|&(name, _)| name),
        }
    }
}
