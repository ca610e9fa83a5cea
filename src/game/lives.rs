//! What a hit costs the ship, and how it gets lives back.

use super::items::{clear_bullets, drop_item, gain_life};
use super::{HitPenalty, Item, Outcome, Run, RunEvent};
use crate::engine::Arena;
use glam::Vec2;

/// Lost power is scattered this far above the ship, so that it has to be chased.
const SCATTER_HEIGHT: f32 = 110.0;

/// `weight` multiplies what it costs a ship that has health.
#[inline]
pub fn hit_ship(weight: f32, run: &mut Run, arena: &mut Arena) {
    run.tally.hits += 1;
    match (run.mode.hit_penalty, &mut run.ship.horde_stats) {
        (HitPenalty::Health, Some(stats)) => {
            stats.health -= stats.damage_per_hit * weight;
            run.ship.safe_until = arena.tick + stats.safe_ticks;
            if stats.health <= 0.0 {
                lose_life(run, arena);
            }
        }
        (HitPenalty::Lives, _) => run.ship.rescue_until = Some(arena.tick + run.content.tuning.ship.rescue_ticks),
        (HitPenalty::Counted(safe_ticks @ 1..), _) => run.ship.safe_until = arena.tick + safe_ticks,
        _ => return,
    }
    run.update_player(arena);
}

pub fn lose_life(run: &mut Run, arena: &mut Arena) {
    run.report_at_ship(RunEvent::ShipLost, arena);
    let (ship, tuning) = (&mut run.ship, &run.content.tuning);
    (ship.rescue_until, run.limelight.applause) = (None, 0.0);
    if ship.spare_lives == 0 {
        run.outcome = Outcome::Lost;
        return;
    }
    let lost_power = ship.power.min(tuning.power.items_per_level);
    (ship.spare_lives, ship.power) = (ship.spare_lives - 1, ship.power - lost_power);
    (ship.bombs, ship.safe_until) = (ship.bombs.max(run.ship_kind.bombs), arena.tick + tuning.ship.safe_ticks);
    clear_bullets(arena);
    let above = arena.player.body.position - Vec2::Y * SCATTER_HEIGHT;
    (0..lost_power / 3).for_each(|_| _ = drop_item(Item::Power, above, run, arena));
}

/// Gives the next extra life, if the score has earned it.
pub fn award_life(run: &mut Run, arena: &Arena) {
    let next = run.content.tuning.score.extra_lives.get(run.ship.lives_earned);
    let is_earned = next.is_some_and(|&score| run.tally.score >= score.into());
    if is_earned && run.mode.hit_penalty == HitPenalty::Lives && run.outcome == Outcome::Running {
        run.ship.lives_earned += 1;
        gain_life(run, arena);
    }
}

pub fn take_continue(run: &mut Run, arena: &mut Arena) {
    let (ship, tuning) = (&mut run.ship, &run.content.tuning);
    (ship.spare_lives, ship.bombs, ship.lives_earned) = (tuning.ship.spare_lives, run.ship_kind.bombs, 0);
    (ship.power, ship.safe_until) = (tuning.power.items_for(u32::MAX), arena.tick + tuning.ship.safe_ticks);
    (run.tally.score, run.tally.continues, run.outcome) = (0, run.tally.continues + 1, Outcome::Running);
    clear_bullets(arena);
}
