//! The `title_screen` of `game.ron`.

use super::SceneryName;
use super::text::one_line;
use super::values::own_look;
use crate::engine::pattern::GameNames;
use crate::engine::pattern::look::{Colour, OwnLook, words};
use crate::problem::{Place, quoted};
use crate::ron::{Cursor, Fields};

/// The demo's first ticks are played before anything is drawn.
const MAX_DEMO_START: u32 = 7200;

words!(
    /// What a title screen's menu may offer beside the story.
    MenuExtra, "menu entry": Horde, Gallery, Laboratory
);

#[derive(Clone)]
pub struct TitleScreen {
    /// The part of the title that has `colour`.
    pub highlight: String,
    /// With none, it is the menus' amber.
    pub colour: Option<Colour>,
    pub tagline: String,
    pub shows_author: bool,
    /// Drawn in place of the title.
    pub logo: Option<OwnLook>,
    /// Painted behind and above the title.
    pub emblem: Option<SceneryName>,
    pub backdrop: Option<OwnLook>,
    pub music: String,
    /// Whether `music` names anything is not known when the file is read.
    pub music_place: Place,
    pub menu: Vec<MenuExtra>,
    pub has_demo: bool,
    pub demo_start: u32,
}

impl Default for TitleScreen {
    fn default() -> TitleScreen {
        TitleScreen {
            highlight: String::new(),
            colour: None,
            tagline: String::new(),
            shows_author: true,
            logo: None,
            emblem: None,
            backdrop: None,
            music: "title".to_owned(),
            music_place: Place::START,
            menu: Vec::new(),
            has_demo: true,
            demo_start: 300,
        }
    }
}

fn highlight(cursor: Cursor, title: &str) -> String {
    if !title.contains(cursor.text()) {
        cursor.report(|| format!("{} is no part of the title {}", quoted(cursor.text()), quoted(title)));
    }
    cursor.text().to_owned()
}

impl TitleScreen {
    pub fn read(f: &mut Fields, title: &str, names: &GameNames) -> TitleScreen {
        let (usual, music) = (TitleScreen::default(), f.get("music"));
        let backdrop = f.get("backdrop").and_then(|backdrop| own_look(backdrop, names));
        TitleScreen {
            highlight: f.get("highlight").map(|part| highlight(part, title)).unwrap_or_default(),
            colour: f.colour().map(Colour::read),
            tagline: f.get("tagline").map(one_line).unwrap_or_default(),
            shows_author: f.get("shows_author").map_or(usual.shows_author, Cursor::flag),
            logo: f.get("logo").and_then(|logo| own_look(logo, names)),
            emblem: f.get("emblem").map(SceneryName::read),
            music: music.map_or(usual.music, one_line),
            music_place: music.map_or(usual.music_place, |music| music.place),
            menu: f.get("menu").into_iter().flat_map(Cursor::list).map(MenuExtra::read).collect(),
            has_demo: f.get("demo").map_or(backdrop.is_none(), Cursor::flag),
            demo_start: f.get("demo_start").map_or(usual.demo_start, |tick| tick.whole(0..=MAX_DEMO_START)),
            backdrop,
        }
    }

    pub fn offers(&self, extra: MenuExtra) -> bool {
        self.menu.contains(&extra)
    }
}
