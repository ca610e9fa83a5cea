//! What the ship does with a tick's input: it moves, fires and bombs.

use super::content::Wave;
use super::items::score_bullets;
use super::lives::{award_life, lose_life};
use super::{Bomb, HitPenalty, Input, Mode, Outcome, Run, RunEvent, Ship};
use crate::engine::{Anchor, Arena, Blast, Body, EmitterId, Scripts, Side, World};
use glam::Vec2;

/// Begins a scene's `mode`, with a new ship that has no weapon yet.
pub fn launch_ship(position: Vec2, mode: Mode, run: &mut Run, arena: &mut Arena) {
    let has_lives = mode.hit_penalty == HitPenalty::Lives;
    let (spare_lives, bombs) =
        if has_lives { (run.content.tuning.ship.spare_lives, run.ship_kind.bombs) } else { (0, 0) };
    (run.mode, run.ship) = (mode, Ship { spare_lives, bombs, ..Ship::default() });
    arena.player.body = Body::at(position);
    run.update_player(arena);
}

/// With no `file`, the ship has its own weapons.
pub fn arm_ship(file: Option<&str>, run: &mut Run, World { arena, scripts, .. }: &mut World) {
    let program = run.content.pattern(file.unwrap_or(run.ship_kind.weapon(1, false)));
    let weapon = scripts.patterns.load(program, Side::Player, &[]);
    run.ship.weapon = Some(scripts.add_emitter(weapon, Anchor::Player, arena.setup.random("weapon")));
    run.ship.weapon_file = file.map(str::to_owned);
}

pub fn fly_ship(input: Input, run: &mut Run, World { arena, scripts, .. }: &mut World) {
    if !run.mode.has_ship() {
        return;
    }
    let input = if run.outcome == Outcome::Running { input } else { Input::default() };
    move_ship(input, run, arena);
    fire_weapon(input, run, scripts);
    if input.bomb && run.ship.bombs > 0 && run.ship.bomb.is_none() {
        drop_bomb(run, arena, scripts);
    }
    if run.ship.rescue_until.is_some_and(|last| arena.tick >= last) {
        lose_life(run, arena);
    }
    spread_bomb(run, arena, scripts);
    award_life(run, arena);
    run.ship.horde_stats.iter_mut().filter(|stats| stats.health > 0.0).for_each(|stats| stats.heal(stats.regeneration));
}

fn move_ship(input: Input, run: &mut Run, arena: &mut Arena) {
    let is_stunned = run.ship.rescue_until.is_some();
    let speed = if is_stunned || arena.requests.holds_player { 0.0 } else { run.ship_speed(input.focus) };
    let pull = if is_stunned || run.outcome != Outcome::Running { Vec2::ZERO } else { arena.requests.pull };
    let (start, limits) = (arena.player.body.position, run.ship_limits(arena));
    let position = (start + input.steer.clamp_length_max(1.0) * speed + pull).clamp(-limits, limits);
    (arena.player.body, run.ship.focused) = (Body { position, velocity: position - start }, input.focus);
    run.update_player(arena);
}

fn fire_weapon(input: Input, run: &Run, scripts: &mut Scripts) {
    let Some(emitter) = run.ship.weapon else { return };
    let power = [("power", run.power_level().into())];
    // A weapon that is being tried by itself keeps its own params.
    let (file, params): (&str, &[_]) = match &run.ship.weapon_file {
        Some(file) => (file, &[]),
        None => (run.ship_kind.weapon(run.power_level(), input.focus), &power),
    };
    let weapon = scripts.patterns.load(run.content.pattern(file), Side::Player, params);
    scripts.trigger(emitter, weapon, input.fire && run.ship.rescue_until.is_none());
}

fn drop_bomb(run: &mut Run, arena: &Arena, scripts: &mut Scripts) {
    let emitter = run.ship_kind.bomb.pattern.as_ref().map(|file| fire_bomb_pattern(file, run, arena, scripts));
    let (ship, kind) = (&mut run.ship, &run.ship_kind.bomb);
    (ship.bombs, ship.rescue_until) = (ship.bombs - 1, None);
    ship.bomb = Some(Bomb { centre: arena.player.body.position, started: arena.tick, emitter });
    ship.safe_until = ship.safe_until.max(arena.tick + kind.ticks + kind.safe_ticks_after);
    run.tally.bombs += 1;
    run.limelight.halve_applause();
    run.report_at_ship(RunEvent::Bombed, arena);
}

fn fire_bomb_pattern(file: &str, run: &Run, arena: &Arena, scripts: &mut Scripts) -> EmitterId {
    let power = [("power", run.power_level().into())];
    let pattern = scripts.patterns.load(run.content.pattern(file), Side::Player, &power);
    let emitter = scripts.add_emitter(pattern, Anchor::Player, arena.setup.random(("bomb", run.tally.bombs)));
    // Released at once, so that its steps run only once.
    [true, false].into_iter().for_each(|is_firing| scripts.trigger(emitter, pattern, is_firing));
    emitter
}

fn spread_bomb(run: &mut Run, arena: &mut Arena, scripts: &mut Scripts) {
    let kind = &run.ship_kind.bomb;
    let ended = run.ship.bomb.take_if(|bomb| arena.tick >= bomb.started + kind.ticks);
    ended.and_then(|bomb| bomb.emitter).into_iter().for_each(|emitter| scripts.emitters.remove(emitter));
    let (Some(Bomb { centre, started, .. }), Some(Wave { speed, damage })) = (run.ship.bomb, kind.wave) else { return };
    let radius = (arena.tick - started + 1) as f32 * speed;
    arena.blasts.push(Blast { body: Body::at(centre), radius, damage, step: None, is_continued: false });
    score_bullets(centre, radius, run, arena);
}
