//! A run of steps that have the same input, written as what differs from the input before it.

use super::bytes::{Reader, Writer, impossible};
use super::limits::MAX_STEPS;
use crate::game::{AIM_STEPS, DialogueInput, Input, STEER_STEPS};
use glam::{IVec2, Vec2, ivec2, vec2};

/// The bits of a run's first byte. No other record begins with the last.
const FOCUS: u8 = 1;
const FIRE: u8 = 2;
const BOMB: u8 = 4;
const NEW_STEER: u8 = 8;
const NEW_AIM: u8 = 16;
const NEW_CHOICES: u8 = 32;
const HAS_LENGTH: u8 = 64;
pub const IS_RUN: u8 = 128;

const MAX_STEPS_ON_GRID: i32 = 1 << 20;
const DIALOGUE: [Option<DialogueInput>; 3] = [None, Some(DialogueInput::Advance), Some(DialogueInput::Skip)];

fn bits(vector: Vec2) -> [u32; 2] {
    vector.to_array().map(f32::to_bits)
}

/// To the bit, so that 0 is not -0.
pub fn are_same(a: &Input, b: &Input) -> bool {
    a == b && bits(a.steer) == bits(b.steer) && a.aim.map(bits) == b.aim.map(bits)
}

/// A player's vectors are whole numbers of `steps`. The autopilot's may not be.
fn on_grid(vector: Option<Vec2>, steps: f32) -> Option<IVec2> {
    let whole = (vector? * steps).as_ivec2().clamp(IVec2::splat(-MAX_STEPS_ON_GRID), IVec2::splat(MAX_STEPS_ON_GRID));
    (Some(bits(whole.as_vec2() / steps)) == vector.map(bits)).then_some(whole)
}

/// 0 is no vector, and 1 is two floats. Anything else begins a move on the grid, with its signs in the lowest bits.
fn write_vector(vector: Option<Vec2>, before: Option<Vec2>, steps: f32, out: &mut Writer) {
    if let Some(whole) = on_grid(vector, steps) {
        let moved = whole - on_grid(before, steps).unwrap_or_default();
        let [x, y] = moved.to_array().map(|part| (part << 1 ^ part >> 31) as u32);
        out.number(x + 2);
        out.number(y);
    } else {
        out.number(vector.is_some());
        vector.into_iter().flat_map(bits).for_each(|part| out.bits(part));
    }
}

fn read_vector(before: Option<Vec2>, steps: f32, input: &mut Reader) -> Result<Option<Vec2>, String> {
    let (most, what) = (8 * MAX_STEPS_ON_GRID as u32, "direction");
    let signed = |part: u32| (part >> 1) as i32 ^ -((part & 1) as i32);
    Ok(match input.up_to(most, what)? {
        0 => None,
        1 => Some(vec2(input.float(-1e9..=1e9, what)?, input.float(-1e9..=1e9, what)?)),
        x => {
            let moved = ivec2(signed(x - 2), signed(input.up_to(most, what)?));
            Some((on_grid(before, steps).unwrap_or_default() + moved).as_vec2() / steps)
        }
    })
}

pub fn write_run(now: &Input, before: &Input, length: usize, out: &mut Writer) {
    let choices = |input: &Input| (input.resume, input.reroll, input.dialogue, input.weapon, input.choice);
    let flags = [
        (FOCUS, now.focus),
        (FIRE, now.fire),
        (BOMB, now.bomb),
        (NEW_STEER, bits(now.steer) != bits(before.steer)),
        (NEW_AIM, now.aim.map(bits) != before.aim.map(bits)),
        (NEW_CHOICES, choices(now) != choices(before)),
        (HAS_LENGTH, length > 1),
    ];
    let first = flags.into_iter().filter(|&(_, is_set)| is_set).fold(IS_RUN, |byte, (bit, _)| byte | bit);
    out.0.push(first);
    if first & NEW_STEER != 0 {
        write_vector(Some(now.steer), Some(before.steer), STEER_STEPS, out);
    }
    if first & NEW_AIM != 0 {
        write_vector(now.aim, before.aim, AIM_STEPS, out);
    }
    if first & NEW_CHOICES != 0 {
        out.number(now.resume);
        out.number(now.reroll);
        out.optional(now.dialogue.map(|dialogue| dialogue as u8));
        out.optional(now.weapon);
        out.optional(now.choice);
    }
    if first & HAS_LENGTH != 0 {
        out.length(length);
    }
}

/// Gives the input, and how many steps have it.
pub fn read_run(first: u8, before: &Input, input: &mut Reader) -> Result<(Input, u32), String> {
    let has = |bit: u8| first & bit != 0;
    let mut now = Input { focus: has(FOCUS), fire: has(FIRE), bomb: has(BOMB), ..*before };
    if has(NEW_STEER) {
        now.steer = read_vector(Some(before.steer), STEER_STEPS, input)?.ok_or_else(|| impossible("direction"))?;
    }
    if has(NEW_AIM) {
        now.aim = read_vector(before.aim, AIM_STEPS, input)?;
    }
    if has(NEW_CHOICES) {
        (now.resume, now.reroll, now.dialogue) = (input.flag()?, input.flag()?, input.one_of(&DIALOGUE, "key")?);
        now.weapon = input.optional(u8::MAX.into(), "weapon")?.map(|slot| slot as u8);
        now.choice = input.optional(u8::MAX.into(), "card")?.map(|place| place as u8);
    }
    Ok((now, if has(HAS_LENGTH) { input.number()?.min(u64::from(MAX_STEPS) + 1) as u32 } else { 1 }))
}
