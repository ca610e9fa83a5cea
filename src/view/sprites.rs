//! Makes the sprites that are in no table: the ship and its parts, lasers, sparks and auras.

use super::effects::{Effects, SparkKind};
use super::gpu::{Instance, Material};
use crate::engine::{Arena, Body, Sprite, pattern::look::Colour};
use crate::game::{ControlScheme, Game, HitPenalty, Outcome, content::Hull};
use crate::saves::Quality;
use glam::{Vec2, vec2};

/// The radii between which a lit laser turns into a wide beam.
const WIDE: (f32, f32) = (16.0, 28.0);
/// In ticks. A higher look would mark the sprite as painted.
const MAX_WARNING_SHOWN: u32 = 127;

/// The looks of `aura.frag`.
pub enum Aura {
    Held,
    Pulled,
    Shield,
    Limelight,
}

/// The looks of `ship.frag`, after `Hull::Swift`.
enum ShipPart {
    HitCircle = 1,
    FocusRing,
    Pod,
}

fn ship_part(part: ShipPart, body: Body, colour: Colour, radius: f32) -> Instance {
    Instance::new(body, None, Sprite::new(part as u8, colour, radius))
}

/// For the shader, a laser's look is the ticks until it lights, and its heading spans the whole beam.
pub fn lasers(arena: &Arena, hostile: bool, lag: f32) -> impl Iterator<Item = Instance> {
    arena.lasers.iter().filter(move |laser| laser.is_hostile() == hostile).map(move |laser| {
        let beam = laser.direction.lerp(laser.last_direction, lag) * laser.length;
        let ticks_left = laser.lit.saturating_sub(arena.tick).min(MAX_WARNING_SHOWN) as u8;
        Instance::new(laser.origin, Some(beam), Sprite::new(ticks_left, laser.colour, laser.radius))
    })
}

/// For one of `lasers`: 1 if it is thin or only a warning, and 0 if it is a wide beam.
pub fn thinness(laser: &Instance) -> f32 {
    let is_lit = laser.sprite.look() == 0;
    if is_lit { ((WIDE.1 - laser.sprite.radius()) / (WIDE.1 - WIDE.0)).clamp(0.0, 1.0) } else { 1.0 }
}

pub fn beams(arena: &Arena, hostile: bool, lag: f32) -> impl Iterator<Item = Instance> {
    lasers(arena, hostile, lag).filter(|laser| thinness(laser) < 1.0)
}

fn aura(aura: Aura, body: Body, heading: Vec2, colour: Colour, radius: f32) -> Instance {
    Instance::new(body, Some(heading), Sprite::new(aura as u8, colour, radius))
}

/// The signs that the ship is pulled and that it is held. Each comes with its opacity.
pub fn ship_auras(game: &Game, effects: &Effects) -> [(Instance, f32); 2] {
    let (body, pull, hold) = (game.arena().player.body, effects.ship.pull, effects.ship.hold);
    [
        (aura(Aura::Pulled, body, pull, Colour::White, 54.0), (pull.length() * 2.5).min(1.0)),
        (aura(Aura::Held, body, Vec2::Y, Colour::Yellow, 48.0 - 20.0 * hold), hold),
    ]
}

pub fn boss_shield(game: &Game, effects: &Effects) -> Option<Instance> {
    let radius = game.status().boss?.sprite.radius() * 2.2 + 6.0;
    Some(aura(Aura::Shield, effects.boss.body, Vec2::Y, Colour::Cyan, radius * (1.4 - 0.4 * effects.boss.shield)))
}

fn sort_by_look(sprites: &mut [Instance]) {
    sprites.sort_by_key(|quad| (quad.sprite.own_look(), quad.sprite.look()));
}

/// Those of one shader, one look after another.
pub fn sparks(material: Material, game: &Game, effects: &Effects, quality: Quality) -> Vec<Instance> {
    // The flashes are what covers many pixels.
    let is_drawn = |kind: SparkKind| kind.look().0 == material && !(quality == Quality::Low && kind.is_flash());
    let live = effects.sparks.live.iter().filter(|spark| is_drawn(spark.kind));
    let mut sparks: Vec<Instance> = live.map(|spark| spark.instance()).collect();
    if is_drawn(SparkKind::Sigil) {
        sparks.extend(sigils(game, effects));
    }
    sort_by_look(&mut sparks);
    sparks
}

/// Round a boss, where a pattern fires from, and at the edge of a bomb's wave.
fn sigils(game: &Game, effects: &Effects) -> impl Iterator<Item = Instance> {
    let (arena, run, status) = (game.arena(), game.run(), game.status());
    let sigil = |body, colour, radius, fading| SparkKind::Sigil.instance(body, colour, radius, fading, 0.0);
    let boss = status.boss.map(|boss| {
        sigil(Body::at(boss.position), boss.sprite.colour(), 56.0 + 36.0 * boss.health, 1.0 - effects.boss.dimming)
    });
    let emitter = status.emitter.map(|at| sigil(Body::at(at), Colour::Purple, 26.0, 0.0));
    let bomb = run.ship.bomb.zip(run.ship_kind.bomb.wave).map(|(bomb, wave)| {
        let age = (arena.tick - bomb.started + 1) as f32;
        let radius = (age * wave.speed).min(220.0 + age);
        sigil(Body::at(bomb.centre), Colour::Teal, radius, (age / run.ship_kind.bomb.ticks as f32).powi(3))
    });
    [boss, emitter, bomb].into_iter().flatten()
}

/// The enemies that are being hit, one look after another. A boss has its own way to show it.
pub fn glows(effects: &Effects, boss: Option<Sprite>) -> Vec<Instance> {
    let glows = effects.glows.0.iter().filter(|glow| effects.has_flashes() && Some(glow.sprite) != boss);
    let mut glows: Vec<_> = glows.map(|glow| Instance::new(glow.body, None, glow.sprite)).collect();
    sort_by_look(&mut glows);
    glows
}

/// With the material that draws it.
pub fn hull(hull: Hull, quad: Instance) -> (Material, Instance) {
    let sprite = Sprite::new(hull as u8, quad.sprite.colour(), quad.sprite.radius());
    (if hull == Hull::Swift { Material::Ship } else { Material::Hull }, Instance { sprite, ..quad })
}

/// Comes with its opacity, and is yet to be given its look.
pub fn ship(game: &Game, effects: &Effects) -> (Instance, f32) {
    let (arena, run) = (game.arena(), game.run());
    let (ship, player) = (&run.ship, &arena.player);
    let blink = if effects.has_flashes() { 0.3 } else { 0.0 };
    let is_shielded = run.outcome == Outcome::Running && arena.tick > 0 && arena.tick < ship.safe_until;
    let colour = if ship.rescue_until.is_some() { Colour::Red } else { run.ship_kind.colour };
    // The ship's sprite is drawn facing backward. On a stage the ship leans the way that it is going.
    let lean = if run.mode.controls == ControlScheme::TwinStick { 0.0 } else { effects.ship.bank * 0.16 };
    let heading = -player.aim - vec2(lean, 0.0);
    let opacity = if is_shielded { 0.65 + blink * (arena.tick as f32 * 0.3).sin() } else { 1.0 };
    (Instance::new(player.body, Some(heading), Sprite::new(0, colour, run.ship_kind.size)), opacity)
}

/// One for each level of power, where the shipped weapons fire from.
pub fn pods(game: &Game, effects: &Effects) -> impl Iterator<Item = Instance> {
    let (body, run, seconds) = (game.arena().player.body, game.run(), game.arena().tick as f32 / 60.0);
    let (focus, drag) = (effects.ship.focus, effects.ship.pod_drag);
    let pods = if run.mode.hit_penalty == HitPenalty::Lives && run.ship_kind.has_pods { run.power_level() } else { 0 };
    (0..pods).map(move |pod| {
        let across = pod as f32 - (pods - 1) as f32 / 2.0;
        let sway = Vec2::from_angle(seconds * 3.0 + across * 2.0) * 2.0 + drag * (0.5 + across.abs() * 0.4);
        let position = body.position + (vec2(across * 26.0, 22.0) + sway).lerp(vec2(across * 11.0, -22.0), focus);
        ship_part(ShipPart::Pod, Body { position, ..body }, run.ship_kind.colour, 4.2)
    })
}

pub fn focus_ring(game: &Game, focus: f32) -> Instance {
    let radius = game.run().ship_kind.graze_radius * (1.6 - 0.6 * focus);
    ship_part(ShipPart::FocusRing, game.arena().player.body, game.run().ship_kind.colour, radius)
}

pub fn hit_circle(game: &Game) -> Instance {
    ship_part(ShipPart::HitCircle, game.arena().player.body, Colour::Red, game.run().ship_kind.hit_radius)
}
