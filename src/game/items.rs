//! Items: how they are dropped, and what collecting one does.

use super::{Item, Run, RunEvent};
use crate::engine::{Arena, Body, Entity, Handle, Motion, Pickup, TableId};
use glam::{Vec2, vec2};

/// Past this many pickups on the field, a cancelled bullet scores at once instead of becoming one.
const MAX_SPARKS: usize = 2000;
/// The same for the horde's experience.
const MAX_GEMS: usize = 60_000;
const GEMS_PER_JEWEL: u8 = 10;

pub fn drop_item(item: Item, position: Vec2, run: &Run, arena: &mut Arena) -> Handle {
    let toss = vec2(arena.random.f32(), arena.random.f32()) - 0.5;
    let velocity = if run.mode.items_fall { toss * vec2(5.0, -2.0) - vec2(0.0, 2.0) } else { toss * vec2(1.6, 0.8) };
    let motion = Motion::Drifting(f32::from(item == Item::Spark));
    arena.entities.spawn(Entity::new(Body { position, velocity }, motion, item.sprite(), Pickup))
}

/// Point items, and some power while the ship can hold more.
pub fn drop_points(count: u32, position: Vec2, run: &mut Run, arena: &mut Arena) {
    for _ in 0..count {
        let tuning = &run.content.tuning.power;
        let is_power = run.tally.drops.is_multiple_of(tuning.one_drop_in.into()) && run.power_level() < tuning.levels;
        run.tally.drops += 1;
        drop_item(if is_power { Item::Power } else { Item::Point }, position, run, arena);
    }
}

pub fn drop_experience(amount: u8, position: Vec2, run: &mut Run, arena: &mut Arena) {
    if arena.entities[TableId::Pickups].count() >= MAX_GEMS {
        run.tally.experience += u64::from(amount);
    } else {
        (0..amount % GEMS_PER_JEWEL).for_each(|_| _ = drop_item(Item::Gem, position, run, arena));
        (0..amount / GEMS_PER_JEWEL).for_each(|_| _ = drop_item(Item::Jewel, position, run, arena));
    }
    if amount >= GEMS_PER_JEWEL && run.ship.horde_stats.is_some_and(|stats| arena.random.f32() < stats.heart_chance) {
        drop_item(Item::Heart, position, run, arena);
    }
}

/// Removes every hostile bullet and laser, for no score.
pub fn clear_bullets(arena: &mut Arena) {
    arena.cancel_bullets(Vec2::ZERO, f32::INFINITY, 0);
}

/// Turns the hostile bullets within `radius` into sparks.
pub fn score_bullets(centre: Vec2, radius: f32, run: &mut Run, arena: &mut Arena) {
    let (cancelled, places) = arena.cancel_bullets(centre, radius, room_for_sparks(arena));
    drop_sparks(cancelled, &places, run, arena);
}

/// Does the same for the bullets that a pattern has cancelled into items.
pub fn drop_cancelled(run: &mut Run, arena: &mut Arena) {
    let places = std::mem::take(&mut arena.requests.items);
    drop_sparks(places.len() as u64, &places[..places.len().min(room_for_sparks(arena))], run, arena);
    arena.requests.items = places;
}

fn room_for_sparks(arena: &Arena) -> usize {
    MAX_SPARKS.saturating_sub(arena.entities[TableId::Pickups].count())
}

/// Those of the `cancelled` that have no place score at once.
fn drop_sparks(cancelled: u64, places: &[Vec2], run: &mut Run, arena: &mut Arena) {
    run.score((cancelled - places.len() as u64) * u64::from(run.content.tuning.score.spark));
    places.iter().for_each(|&position| _ = drop_item(Item::Spark, position, run, arena));
}

pub fn gain_life(run: &mut Run, arena: &Arena) {
    run.ship.spare_lives += 1;
    run.report_at_ship(RunEvent::LifeGained, arena);
}

pub fn collect(item: Item, run: &mut Run, arena: &Arena) {
    let level = run.power_level();
    match item {
        Item::Spark => _ = run.score(run.content.tuning.score.spark.into()),
        Item::Power if level < run.content.tuning.power.levels => run.ship.power += 1,
        Item::Point | Item::Power => _ = run.score(run.point_value()),
        Item::Bomb => run.ship.bombs += 1,
        Item::Life => gain_life(run, arena),
        Item::Gem => run.tally.experience += 1,
        Item::Jewel => run.tally.experience += u64::from(GEMS_PER_JEWEL),
        Item::Heart => run.ship.horde_stats.iter_mut().for_each(|stats| stats.heal(stats.heart_health)),
        Item::Chest => run.ship.horde_stats.iter_mut().for_each(|stats| stats.chests += 1),
        Item::Magnet => run.ship.horde_stats.iter_mut().for_each(|stats| stats.magnet_tick = Some(arena.tick + 1)),
    }
    if run.power_level() > level {
        run.report_at_ship(RunEvent::PoweredUp, arena);
    }
}
