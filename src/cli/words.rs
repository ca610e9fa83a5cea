//! `words`: the files' language as JSON, for an editor's completion and hover.

use super::Failure;
use crate::art::Facing;
use crate::engine::pattern::SOUNDS;
use crate::engine::pattern::look::{Colour, EnemyLook, Look};
use crate::game::content::{Hull, MenuExtra, Prize, Repeat, Sides, Sky, SpeakerSide};
use crate::song::Instrument;
use crate::sound::built_in_names;
use crate::words::{FILES, Takes, Word, all_tables};
use nanoserde::SerJson;
use std::io::Write;

/// What each `Takes::Enum` stands for.
const ENUMS: [(&str, &[&str]); 12] = [
    ("look", Look::NAMES),
    ("colour", Colour::NAMES),
    ("enemy look", EnemyLook::NAMES),
    ("hull", Hull::NAMES),
    ("sky", Sky::NAMES),
    ("side", Sides::NAMES),
    ("prize", Prize::NAMES),
    ("speaker's side", SpeakerSide::NAMES),
    ("way to repeat", Repeat::NAMES),
    ("menu entry", MenuExtra::NAMES),
    ("direction", Facing::NAMES),
    ("instrument", Instrument::NAMES),
];

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn object<'a>(entries: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let entries = entries.into_iter().map(|(name, value)| format!("{}:{value}", name.serialize_json()));
    format!("{{{}}}", Vec::from_iter(entries).join(","))
}

fn texts(texts: &[&str]) -> String {
    list(texts.iter().map(|text| text.serialize_json()))
}

fn takes_json(takes: &Takes) -> String {
    let (kind, name, of) = match *takes {
        Takes::Nothing => ("nothing", "", vec![]),
        Takes::Number => ("number", "", vec![]),
        Takes::Expression => ("expression", "", vec![]),
        Takes::Flag => ("flag", "", vec![]),
        Takes::Text => ("text", "", vec![]),
        Takes::Name(name) => ("name", name, vec![]),
        Takes::Enum(name) => ("enum", name, vec![]),
        Takes::OneOf(table) => ("one of", table.name, vec![]),
        Takes::Fields(table) => ("fields", table.name, vec![]),
        Takes::Items(items) => ("items", "", items.iter().map(|&(_, takes)| takes).collect()),
        Takes::List(each) => ("list", "", vec![*each]),
        Takes::Map(keys, each) => ("map", keys, vec![*each]),
        Takes::Either(choices) => ("either", "", choices.to_vec()),
    };
    object([("kind", kind.serialize_json()), ("name", name.serialize_json()), ("of", list(of.iter().map(takes_json)))])
}

fn word_json(word: &Word) -> String {
    let &Word { name, default, unit, meaning, .. } = word;
    let form = word.form();
    let texts = [("name", name), ("form", &form), ("default", default), ("unit", unit), ("meaning", meaning)];
    object(
        texts.map(|(key, text)| (key, text.serialize_json())).into_iter().chain([("takes", takes_json(&word.takes))]),
    )
}

pub fn words(out: &mut dyn Write) -> Result<(), Failure> {
    let tables = all_tables().into_iter().map(|table| (table.name, list(table.words.iter().map(word_json))));
    let rgb = Colour::RGB.map(|parts| list(parts.map(|part| (part * 255.0).round().to_string())));
    let json = object([
        ("files", object(FILES.iter().map(|(kind, takes)| (*kind, takes_json(takes))))),
        ("tables", object(tables)),
        ("enums", object(ENUMS.map(|(name, variants)| (name, texts(variants))))),
        ("names", object([("sound", texts(SOUNDS)), ("game sound", texts(&built_in_names()))])),
        ("colours", object(Colour::NAMES.iter().copied().zip(rgb))),
    ]);
    Ok(writeln!(out, "{json}")?)
}
