//! When each part of a stage happens, if its dialogue is skipped and every attack lasts its whole time.

use super::boss::{ANNOUNCEMENT_TICKS, ENTRANCE_TICKS};
use super::stage::STAGE_CLEAR_TICKS;
use crate::game::content::{Act, Attack, Boss, Squad, Stage};
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Squad(&'a Squad),
    Attack(&'a Boss, &'a Attack),
}

pub struct Schedule<'a> {
    /// Each with the ticks after which it is on the field. Those of an attack leave out its announcement.
    pub parts: Vec<(Range<u32>, Part<'a>)>,
    pub ticks: u32,
}

/// With its announcement.
pub fn attack_ticks(attack: &Attack) -> u32 {
    ANNOUNCEMENT_TICKS as u32 + attack.ticks + 1
}

impl Schedule<'_> {
    pub fn of(stage: &Stage) -> Schedule<'_> {
        let (mut parts, mut elapsed) = (Vec::new(), 0_u32);
        let span = |start: u32, length: u32| start..start.saturating_add(length);
        for act in &stage.acts {
            match act {
                Act::Waves { ticks, squads, .. } => {
                    for squad in squads.iter().filter(|squad| squad.at < *ticks.max(&1)) {
                        let length = (squad.count - 1) * squad.gap + squad.path.ticks();
                        parts.push((span(elapsed.saturating_add(squad.at + 1), length), Part::Squad(squad)));
                    }
                    elapsed = elapsed.saturating_add(*ticks.max(&1));
                }
                Act::Boss(boss) => {
                    elapsed = elapsed.saturating_add(ENTRANCE_TICKS as u32);
                    for attack in &boss.attacks {
                        let start = elapsed.saturating_add(ANNOUNCEMENT_TICKS as u32 + 1);
                        parts.push((span(start, attack.ticks), Part::Attack(boss, attack)));
                        elapsed = elapsed.saturating_add(attack_ticks(attack));
                    }
                }
                Act::Dialogue(_) => elapsed = elapsed.saturating_add(1),
            }
        }
        Schedule { parts, ticks: elapsed.saturating_add(STAGE_CLEAR_TICKS) }
    }
}
