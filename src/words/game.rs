//! The fields of `game.ron`, and of a ship.

use super::stages::ENEMY_LOOK;
use super::table::{Table, Takes, Takes::*, field};

const WEAPONS: Takes = Either(&[Name("pattern"), List(&Name("pattern"))]);

#[rustfmt::skip]
pub static GAME: Table = Table { name: "game", words: &[
    field("version", Number, "", "", "The format's: 1. A later one is refused, with a message that says so"),
    field("title", Text, "", "", "One line of up to 100 characters. It also names the window and the page"),
    field("author", Text, "none", "", "One line of up to 100 characters"),
    field("id", Text, "none", "",
        "Tells its [saves](#saves) from those of another game with this title and author. `new` makes one up"),
    field("stages", List(&Name("stage")), "", "",
        "The story, in order, by the names of files in `assets/stages/`. A stage's `next` is not used"),
    field("ships", List(&Name("ship")), "`[\"swift\"]`", "",
        "Those that the player [chooses](ships.md#choosing-one) from"),
    field("font", Name("font"), "none", "", "The path of a [font](art.md#a-font) for all the window's text"),
    field("surround", Name("scenery"), "none", "", "[Scenery](art.md#scenery) that fills the window round the field"),
    field("curtain", Name("scenery"), "none", "", "Scenery that closes between stages, which otherwise fade to black"),
    field("title_screen", Fields(&TITLE_SCREEN), "none", "", "What is shown and heard behind the first menu"),
    field("ending", Fields(&ENDING), "`(heading: \"The end\")`", "",
        "What is shown and heard when the story is won"),
]};

#[rustfmt::skip]
pub static TITLE_SCREEN: Table = Table { name: "title screen", words: &[
    field("tagline", Text, "none", "", "A line under the title"),
    field("shows_author", Flag, "`true`", "", "Whether the author is named under the title"),
    field("highlight", Text, "none", "", "A part of the title, which is drawn in `colour`"),
    field("colour", Enum("colour"), "amber", "", "That of the highlight, and of the rule under the title"),
    field("logo", Name("look"), "none", "", "A look to draw in place of the title"),
    field("emblem", Name("scenery"), "none", "", "[Scenery](art.md#scenery) behind and above the title"),
    field("backdrop", Name("look"), "none", "", "A look that fills the window behind the menu"),
    field("demo", Flag, "`true` unless there is a `backdrop`", "",
        "Whether the autopilot plays the first stage beside the menu"),
    field("demo_start", Number, "300", "", "The tick from which it plays, up to 7,200"),
    field("music", Name("music"), "`\"title\"`", "", "The name of a song or a recording"),
    field("menu", List(&Enum("menu entry")), "none", "",
        "Any of `[Horde, Gallery, Laboratory]`, to offer beside the story"),
]};

#[rustfmt::skip]
pub static ENDING: Table = Table { name: "ending", words: &[
    field("heading", Text, "`\"The end\"`", "", "Shown above the results"),
    field("text", Text, "none", "", "A line under the heading"),
    field("music", Name("music"), "the last stage's", "", "The name of a song or a recording"),
    field("shows_cast", Flag, "`false`", "", "Whether the story's bosses and the ship each take a bow, before the credits"),
    field("credits", List(&Fields(&CREDIT)), "none", "",
        "Up to 200 of `(heading: \"Music\", text: \"…\")`, which roll before the results"),
]};

#[rustfmt::skip]
pub static CREDIT: Table = Table { name: "credit", words: &[
    field("heading", Text, "", "", "One line of up to 100 characters"),
    field("text", Text, "none", "", "Up to 200 characters and three line breaks"),
]};

#[rustfmt::skip]
pub static SHIP: Table = Table { name: "ship", words: &[
    field("name", Text, "", "", "One line of up to 100 characters"),
    field("about", Text, "none", "", "Up to 200 characters, for the screen that chooses a ship"),
    field("look", Either(&[Enum("hull"), Name("look")]), "`Swift`", "",
        "Or `Firefly` or `Kingfisher`; or a [picture](art.md)'s name in quotes, which stays upright unless it has \
        `turns` or `faces`. In the horde it turns to the aim"),
    field("size", Number, "the look's, or 13", "pixels",
        "The drawn radius, from 1 to 200. It does not change what hits the ship"),
    field("colour", Enum("colour"), "the nearest to its picture, or `Cyan`", "",
        "That of its hull or tinted look, pods and focus ring, and of its name in [dialogue](stages.md#dialogue)"),
    field("portrait", ENEMY_LOOK, "its built-in look", "",
        "A picture's name in quotes, or an enemy's look, to show beside its lines of dialogue and as it is chosen"),
    field("speed", Number, "tuning", "pixels a tick", "How fast it flies. The horde sets its own"),
    field("focused_speed", Number, "tuning", "pixels a tick", "The same, while it is focused"),
    field("hit_radius", Number, "tuning", "pixels", "A bullet that comes this near hits it"),
    field("graze_radius", Number, "tuning", "pixels", "A bullet that comes this near is grazed"),
    field("bombs", Number, "tuning", "", "At the start, and again with each new life"),
    field("weapon", WEAPONS, "tuning", "",
        "A pattern's path, or a list of up to 8, with one for each level of power. The last serves for every level \
        above it"),
    field("focused_weapon", WEAPONS, "its own `weapon`, or tuning", "", "The same, while it is focused"),
    field("pods", Flag, "`true` if it has no `weapon`", "",
        "Whether a pod is drawn for each level of power, where the shipped weapons fire from"),
    field("bomb", Fields(&BOMB), "the tuning's `bomb`", "", "[What it does](#the-bomb), and for how long"),
]};

#[rustfmt::skip]
pub static BOMB: Table = Table { name: "bomb", words: &[
    field("pattern", Name("pattern"), "none", "", "Fired once, as a weapon, from the ship"),
    field("ticks", Number, "tuning: 180", "ticks",
        "How long it lasts. Nothing hurts the ship in that time, and no other bomb can be dropped"),
    field("safe_ticks_after", Number, "tuning: 45", "ticks", "The ship stays safe for this much longer"),
    field("wave", Flag, "`true`", "",
        "Whether a wave grows from where it was dropped, which turns bullets into items and hurts enemies"),
    field("speed", Number, "tuning: 11", "pixels a tick", "How fast the wave grows"),
    field("damage", Number, "tuning: 2", "health", "What the wave does to an enemy on each tick"),
]};
