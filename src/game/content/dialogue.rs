//! A stage's speakers, and the lines that they say.

use super::text::{one_line, paragraph};
use super::values::named;
use super::{Known, Portrait, ShipKind};
use crate::engine::pattern::look::{Colour, words};
use crate::problem::unknown;
use crate::ron::{Cursor, Fields};
use crate::trees::CollectTree;
use crate::words::{LINE, SPEAKER};
use std::{collections::BTreeMap, sync::Arc};

/// The game searches a dialogue's lines on every tick.
const MAX_LINES: usize = 500;

words!(
    /// Where a speaker's name and portrait stand.
    SpeakerSide, "side": Left, Right
);

pub struct Speaker {
    name: String,
    portrait: Option<Portrait>,
    colour: Colour,
    side: SpeakerSide,
}

pub type Speakers = BTreeMap<String, Arc<Speaker>>;

enum Who {
    Narrator,
    Ship,
    Speaker(Arc<Speaker>),
}

enum Text {
    Same(String),
    /// By the stem of a ship's file. With any other ship, the line is left out.
    ByShip(BTreeMap<String, String>),
}

pub struct Line {
    who: Who,
    text: Text,
    /// These replace the speaker's own.
    portrait: Option<Portrait>,
    side: Option<SpeakerSide>,
}

/// A line as it is said with one ship. A narrator has no name.
#[derive(Clone, Copy)]
pub struct SpokenLine<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub portrait: Option<Portrait>,
    /// That of its name, and of a built-in portrait.
    pub colour: Colour,
    pub side: SpeakerSide,
}

pub fn read_speakers(map: Cursor, known: Known) -> Speakers {
    let speaker = |f: &mut Fields| Speaker {
        name: one_line(f.need("name")),
        portrait: f.get("portrait").map(|portrait| Portrait::read(portrait, known.names)),
        colour: f.colour().map_or(Colour::Pink, Colour::read),
        side: f.get("side").map_or(SpeakerSide::Right, SpeakerSide::read),
    };
    map.map()
        .into_iter()
        .map(|(name, cursor)| (name.to_owned(), Arc::new(cursor.record_of(&SPEAKER, speaker))))
        .collect_tree()
}

pub fn read_lines(list: Cursor, speakers: &Speakers, known: Known) -> Vec<Line> {
    if list.list().nth(MAX_LINES).is_some() {
        list.report(|| format!("a dialogue has at most {MAX_LINES} lines"));
    }
    list.list().take(MAX_LINES).map(|line| Line::read(line, speakers, known)).collect()
}

impl Who {
    fn read(cursor: Cursor, speakers: &Speakers) -> Who {
        if cursor.is("Ship") {
            return Who::Ship;
        } else if cursor.as_text().is_none() {
            cursor.expected::<()>("a speaker's name in quotes, or `Ship`");
            return Who::Narrator;
        }
        named(cursor, "speaker", speakers).map_or(Who::Narrator, |speaker| Who::Speaker(speaker.clone()))
    }
}

impl Text {
    fn read(cursor: Cursor, known: Known) -> Text {
        let words = |text: Cursor| paragraph(text, "split it into two lines");
        if cursor.as_map().is_none() {
            return Text::Same(words(cursor));
        }
        let for_ship = |(ship, text): (&str, Cursor)| {
            if !known.ships.contains_key(ship) {
                text.report(|| unknown("ship", ship, &Vec::from_iter(known.ships.keys().map(String::as_str))));
            }
            (ship.to_owned(), words(text))
        };
        Text::ByShip(cursor.map().into_iter().map(for_ship).collect_tree())
    }
}

impl Line {
    fn read(cursor: Cursor, speakers: &Speakers, known: Known) -> Line {
        let plain = |who, text| Line { who, text: Text::read(text, known), portrait: None, side: None };
        if cursor.as_text().is_some() {
            return plain(Who::Narrator, cursor);
        } else if cursor.item_count() > 0 {
            let [who, text] = cursor.items("(speaker, text)");
            return plain(Who::read(who, speakers), text);
        }
        cursor.record_of(&LINE, |f| Line {
            portrait: f.get("portrait").map(|portrait| Portrait::read(portrait, known.names)),
            side: f.get("side").map(SpeakerSide::read),
            ..plain(f.get("who").map_or(Who::Narrator, |who| Who::read(who, speakers)), f.need("text"))
        })
    }

    /// `None` if it is not said when `ship`, whose file's stem is `ship_name`, is flown.
    pub fn spoken<'a>(&'a self, ship_name: &str, ship: &'a ShipKind) -> Option<SpokenLine<'a>> {
        let text = match &self.text {
            Text::Same(text) => text,
            Text::ByShip(texts) => texts.get(ship_name)?,
        };
        let (name, portrait, colour, side) = match &self.who {
            Who::Narrator => ("", None, Colour::White, SpeakerSide::Left),
            Who::Ship => (&*ship.name, ship.portrait, ship.colour, SpeakerSide::Left),
            Who::Speaker(speaker) => (&*speaker.name, speaker.portrait, speaker.colour, speaker.side),
        };
        Some(SpokenLine { name, text, portrait: self.portrait.or(portrait), colour, side: self.side.unwrap_or(side) })
    }
}
