//! The `ending` of `game.ron`: what is shown when the story is won.

use super::text::{one_line, paragraph};
use crate::problem::Place;
use crate::ron::{Cursor, Fields};
use crate::words::CREDIT;

const MAX_CREDITS: usize = 200;

#[derive(Clone)]
pub struct Ending {
    pub heading: String,
    pub text: String,
    /// What plays from then on, and where that is written.
    pub music: Option<(String, Place)>,
    /// Whether the story's bosses and the ship each take a bow, before the credits.
    pub shows_cast: bool,
    pub credits: Vec<Credit>,
}

#[derive(Clone)]
pub struct Credit {
    pub heading: String,
    pub text: String,
}

impl Default for Ending {
    fn default() -> Ending {
        Ending { heading: "The end".to_owned(), text: String::new(), music: None, shows_cast: false, credits: vec![] }
    }
}

fn read_credits(list: Cursor) -> Vec<Credit> {
    if list.list().nth(MAX_CREDITS).is_some() {
        list.report(|| format!("an ending has at most {MAX_CREDITS} credits"));
    }
    let credit = |f: &mut Fields| Credit {
        heading: one_line(f.need("heading")),
        text: f.get("text").map(|text| paragraph(text, "split it into two credits")).unwrap_or_default(),
    };
    list.list().take(MAX_CREDITS).map(|cursor| cursor.record_of(&CREDIT, credit)).collect()
}

impl Ending {
    pub fn read(f: &mut Fields) -> Ending {
        Ending {
            heading: f.get("heading").map_or(Ending::default().heading, one_line),
            text: f.get("text").map(one_line).unwrap_or_default(),
            music: f.get("music").map(|music| (one_line(music), music.place)),
            shows_cast: f.get("shows_cast").is_some_and(Cursor::flag),
            credits: f.get("credits").map(read_credits).unwrap_or_default(),
        }
    }
}
