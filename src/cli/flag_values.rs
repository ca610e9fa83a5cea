//! Reads the value of a flag from its text, or says what was expected.

use crate::engine::{Broadphase, LayoutKind};
use crate::game::{Difficulty, PilotStyle};
use crate::problem::grouped;
use crate::saves::QualityChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use glam::Vec2;

pub const MAX_ENTITIES: u32 = 20_000_000;
const PAD_SIZES: [usize; 8] = [0, 16, 32, 64, 128, 256, 512, 1024];
const MAX_COUNTS: usize = 1000;

#[derive(Clone)]
pub struct Counts(pub Vec<u32>);

/// Accepts each value's name, and shows its description in `--help`.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, &'static str); N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let listed = choices.map(|(value, help)| {
        let choice = PossibleValue::new(name(value));
        if help.is_empty() { choice } else { choice.help(help) }
    });
    let named = move |word: String| choices.into_iter().map(|(value, _)| value).find(|&value| name(value) == word);
    PossibleValuesParser::new(listed).map(move |word| named(word).expect("clap accepts only the listed names"))
}

pub fn layout() -> impl TypedValueParser<Value = LayoutKind> {
    let choices = [
        (LayoutKind::Soa, "Parallel columns, vectorised and threaded"),
        (LayoutKind::Boxed, "One heap allocation per object, and virtual calls"),
        (LayoutKind::Pooled, "The same objects, recycled through a free list"),
        (LayoutKind::Inline, "The same structs side by side in one Vec, and static calls"),
    ];
    one_of(choices, LayoutKind::name)
}

pub fn broadphase() -> impl TypedValueParser<Value = Broadphase> {
    let choices = [
        (Broadphase::Grid, "A uniform grid"),
        (Broadphase::Brute, "Everything against everything, straight from the layout's own storage"),
    ];
    one_of(choices, Broadphase::name)
}

pub fn style() -> impl TypedValueParser<Value = PilotStyle> {
    let choices = [
        (PilotStyle::Timid, "keeps near the bottom"),
        (PilotStyle::Bold, "stays in the limelight"),
        (PilotStyle::Newcomer, "reacts slowly, never bombs, and takes every continue"),
    ];
    one_of(choices, PilotStyle::name)
}

pub fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    one_of(Difficulty::ALL.map(|difficulty| (difficulty, "")), Difficulty::name)
}

pub fn quality() -> impl TypedValueParser<Value = QualityChoice> {
    one_of(QualityChoice::ALL.map(|quality| (quality, "")), QualityChoice::name)
}

fn count(text: &str) -> Result<u32, String> {
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (1.0..=MAX_ENTITIES.into()).contains(&number) => Ok(number as u32),
        _ => Err(format!("expected a whole number from 1 to {}", grouped(MAX_ENTITIES))),
    }
}

pub fn counts(text: &str) -> Result<Counts, String> {
    let Some((from, rest)) = text.split_once("..") else { return Ok(Counts(vec![count(text)?])) };
    let (to, step) = rest.split_once(':').ok_or("a sweep needs a step, as in 500..10000:500")?;
    let sweep: Vec<u32> = (count(from)?..=count(to)?).step_by(count(step)? as usize).take(MAX_COUNTS + 1).collect();
    match sweep.len() {
        1..=MAX_COUNTS => Ok(Counts(sweep)),
        _ => Err(format!("a sweep runs upward, through at most {} counts", grouped(MAX_COUNTS))),
    }
}

pub fn pad(text: &str) -> Result<usize, String> {
    let fitting = text.parse().ok().and_then(|bytes: usize| PAD_SIZES.iter().copied().find(|&pad| pad >= bytes));
    fitting.ok_or_else(|| format!("expected a whole number from 0 to {}", PAD_SIZES[PAD_SIZES.len() - 1]))
}

pub fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or("expected a number from 0 to 1")
}

pub fn milliseconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time| (0.001..=1000.0).contains(time)).ok_or("expected a number from 0.001 to 1000")
}

pub fn point(text: &str) -> Result<Vec2, &'static str> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.abs() <= 1e9);
    let point = text.split_once(',').and_then(|(x, y)| Some(Vec2::new(coordinate(x)?, coordinate(y)?)));
    point.ok_or("expected two numbers, as in 0,200")
}

pub fn window_size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=8192).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some((side(width)?, side(height)?)));
    size.ok_or("expected two sides from 64 to 8192, as in 1920x1080")
}

pub fn on_or_off() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|word| word == "on")
}
