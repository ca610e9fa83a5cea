//! The fields of a stage, and of `assets/enemies.ron`.

use super::table::{POINT, Table, Takes, Takes::*, field, word};

const PATH: Takes = List(&Items(&[("tick", Number), ("x", Number), ("y", Number)]));
const WHO: Takes = Either(&[Name("speaker"), OneOf(&SHIP_AS_SPEAKER)]);
const WORDS: Takes = Either(&[Text, Map("ship", &Text)]);
pub(super) const ENEMY_LOOK: Takes = Either(&[Enum("enemy look"), Name("look")]);
const LINES: Takes = List(&Either(&[Text, Fields(&LINE), Items(&[("speaker", WHO), ("text", WORDS)])]));

#[rustfmt::skip]
pub static ENEMY: Table = Table { name: "enemy", words: &[
    field("look", ENEMY_LOOK, "", "",
        "`Moth`, `Wasp`, `Lantern`, `Manta`, `Heron`, `Queen`, `Shard`, `Spider`, `Snowdrop`, `Owl`, `Stag`, `Cog`, \
        `Eye`, `Astrolabe`, `Phoenix`, `Kite`, `Pinwheel`, `Carp`, `Cockerel`, `Dragon`, `Bobbin`, `Puppet`, \
        `Sandbag`, `Shears`, `Glove`, `Mask`, `Candle`, `Page`, `Book` or `Playwright`, which face down; \
        `Mite`, `Disc`, `Beetle`, `Hornet`, `Ray` or `Comet`, \
        which face the way they go; or a [picture](art.md)'s name in quotes"),
    field("size", Number, "a picture's", "pixels",
        "The radius that shots hit. The enemy hurts the ship within 0.6 of that radius. A built-in look needs one"),
    field("colour", Enum("colour"), "`White`", "", "A named colour"),
    field("health", Number, "1", "", "The damage that kills it. A boss has that of its attack"),
    field("score", Number, "0", "points", "For killing it"),
    field("drops", Number, "0", "", "A number of point and power items, or the horde's experience"),
    field("attack", Name("pattern"), "none", "", "A pattern's path. The pattern starts when the enemy comes into view"),
]};

#[rustfmt::skip]
pub static STAGE: Table = Table { name: "stage", words: &[
    field("name", Text, "", "", "Shown as it begins"),
    field("acts", List(&OneOf(&ACTS)), "", "", "They play in order, and the stage is won after the last"),
    field("paths", Map("", &PATH), "none", "",
        "Smooth curves through `(tick, x, y)` points, from tick 0. A point given twice in a row is a stop. An enemy \
        leaves when its path ends"),
    field("about", Text, "none", "", "A line under its name"),
    field("sky", Enum("sky"), "`Sea`", "", "Or `Frost`, `Stars` or `Black`"),
    field("scenery", Name("scenery"), "none", "", "A [shader](art.md#scenery) that paints the place, instead of a sky"),
    field("background", List(&Fields(&LAYER)), "none", "",
        "[Layers of pictures](art.md#backgrounds) over the sky, from back to front"),
    field("music", Name("music"), "`\"stage1\"`", "",
        "The name of a song or a recording. With no such music the stage is silent"),
    field("power", Number, "1", "",
        "The level that the ship starts with when it is played alone. Practice of an attack gives one more level"),
    field("limelight", Name("path"), "none", "",
        "One of its `paths`, which the [limelight](game.md#the-limelight) follows round and round, from the start of \
        each act and attack"),
    field("speakers", Map("", &Fields(&SPEAKER)), "none", "", "Those who speak in its [dialogue](#dialogue)"),
    field("next", Name("stage"), "none", "",
        "The stage that follows it in the shipped story, which ends at a name that no stage has. It is not used once \
        `game.ron` gives another order"),
]};

#[rustfmt::skip]
pub static ACTS: Table = Table { name: "act", words: &[
    word("Waves", Fields(&WAVES),
        "Squads of enemies fly their paths, for `ticks`. `hints: [(120, \"Keep moving.\")]` shows words on the field \
        from that tick, for five and a half seconds, while the game goes on"),
    word("Boss", Fields(&BOSS), "A boss enters, and makes its attacks in order"),
    word("Dialogue", Fields(&DIALOGUE), "[Lines](#dialogue) that the player reads"),
]};

#[rustfmt::skip]
pub static WAVES: Table = Table { name: "Waves", words: &[
    field("ticks", Number, "", "ticks", "How long the act lasts"),
    field("squads", List(&Fields(&SQUAD)), "", "", "Enemies of one kind that follow each other along one path"),
    field("hints", List(&Items(&[("tick", Number), ("text", Text)])), "none", "",
        "Each is shown on the field from that tick of the act, for five and a half seconds. The game goes on"),
]};

#[rustfmt::skip]
pub static SQUAD: Table = Table { name: "squad", words: &[
    field("at", Number, "", "ticks", "When in its act it starts"),
    field("enemy", Name("enemy"), "", "", "A name in `assets/enemies.ron`"),
    field("path", Name("path"), "", "", "One of the stage's `paths`"),
    field("count", Number, "1", "", "Its members"),
    field("gap", Number, "0", "ticks", "Between one member and the next"),
    field("shift", POINT, "`(0, 0)`", "pixels", "Moves the path"),
    field("step", POINT, "`(0, 0)`", "pixels", "Moves it again for each next member"),
    field("side", Enum("side"), "`AsWritten`", "", "Or `Mirrored`, or `Both`"),
]};

#[rustfmt::skip]
pub static BOSS: Table = Table { name: "Boss", words: &[
    field("name", Text, "", "", "Shown as it enters, and over its health"),
    field("enemy", Name("enemy"), "", "", "A name in `assets/enemies.ron`"),
    field("attacks", List(&Fields(&ATTACK)), "", "", "At least one"),
    field("about", Text, "none", "", "A line under its name as it enters"),
    field("music", Name("music"), "the stage's", "", "Plays while it is there"),
    field("scenery", Name("scenery"), "none", "", "A [shader](art.md#scenery) that opens behind each named attack"),
    field("dialogue", LINES, "none", "", "[Said](#dialogue) once it has entered, before its first attack"),
    field("prize", Enum("prize"), "none", "", "`Bomb` or `Life`, which drops when its last attack ends"),
]};

#[rustfmt::skip]
pub static ATTACK: Table = Table { name: "attack", words: &[
    field("pattern", Name("pattern"), "", "",
        "It starts after 100 ticks, in which the boss cannot be hurt. It can [move the boss](reference.md#steps)"),
    field("ticks", Number, "", "ticks", "The attack ends when they run out"),
    field("name", Text, "none", "",
        "It is announced in those 100 ticks. An attack with no name is plain: it is not announced or counted, and \
        has no `bonus`"),
    field("health", Number, "none", "",
        "The damage that ends the attack. One with no health is for survival: shots do nothing, and it is beaten \
        when its time is up"),
    field("bonus", Number, "0", "points",
        "Paid if the attack is beaten with no hit and no bomb. The bonus falls to half as time runs out, except in a \
        survival attack"),
    field("home", POINT, "`(0, -120)`", "pixels", "Where the boss stays"),
    field("roam", Number, "0", "pixels", "How far to each side of `home` it wanders"),
    field("limelight", Name("path"), "the stage's", "", "Another path for the limelight"),
]};

#[rustfmt::skip]
pub static DIALOGUE: Table = Table { name: "Dialogue", words: &[
    field("lines", LINES, "", "", "Each is `(\"speaker\", \"…\")`, `(Ship, \"…\")`, or plain text for narration"),
]};

#[rustfmt::skip]
pub static LINE: Table = Table { name: "line", words: &[
    field("text", WORDS, "", "", "Up to 200 characters, or a text for each ship"),
    field("who", WHO, "nobody", "", "One of the stage's `speakers`, or `Ship`"),
    field("portrait", ENEMY_LOOK, "the speaker's", "", "Another picture, for this line"),
    field("side", Enum("speaker's side"), "the speaker's", "", "`Left` or `Right`"),
]};

#[rustfmt::skip]
pub static SHIP_AS_SPEAKER: Table = Table { name: "ship as speaker", words: &[
    word("Ship", Nothing, "The chosen ship, with the name, colour and portrait in its file"),
]};

#[rustfmt::skip]
pub static SPEAKER: Table = Table { name: "speaker", words: &[
    field("name", Text, "", "", "Shown on the box"),
    field("portrait", ENEMY_LOOK, "none", "",
        "An [enemy's look](#an-enemy), or a picture's name in quotes. It stands on the box, and stays there dimmed \
        while the other side speaks"),
    field("colour", Enum("colour"), "`Pink`", "", "That of the name, the box's edge and a built-in portrait"),
    field("side", Enum("speaker's side"), "`Right`", "", "Or `Left`"),
]};

#[rustfmt::skip]
pub static LAYER: Table = Table { name: "layer", words: &[
    field("look", Name("look"), "", "", "Its `size`, frames and `sharp` apply"),
    field("speed", Either(&[Number, POINT]), "0", "pixels a tick", "Down the field, or `(x, y)`"),
    field("at", POINT, "`(0, 0)`", "pixels",
        "Where the origin of one copy is as the stage begins. `(0, 0)` is the middle of the field"),
    field("repeat", Enum("way to repeat"), "`Both`", "", "Or `Across`, `Down` or `Never`"),
    field("opacity", Number, "1", "", "From 0 to 1"),
]};
