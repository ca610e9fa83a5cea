//! The fields of `assets/looks.ron`, of `assets/sounds.ron`, and of a song.

use super::table::{POINT, Table, Takes, Takes::*, field};

const RECT: Takes = Items(&[("x", Number), ("y", Number), ("width", Number), ("height", Number)]);
const GRID: Takes = Items(&[("columns", Number), ("rows", Number)]);
const BARS: Takes = Items(&[("first", Number), ("last", Number)]);

#[rustfmt::skip]
pub static PICTURE: Table = Table { name: "picture", words: &[
    field("file", Name("picture"), "", "",
        "The picture's path from the top of the game. Its letter case must match, on every platform"),
    field("rect", RECT, "all of it", "pixels",
        "`(x, y, width, height)`: the part of the picture to use, from its top left"),
    field("grid", GRID, "`(1, 1)`", "", "`(columns, rows)`: cuts that part into frames of one size"),
    field("frames", List(&Number), "all of them", "",
        "The cells of `grid` to play, counted from 0 along each row: `[0, 1, 2, 1]`. One number picks a still from a \
        sheet"),
    field("ticks", Number, "6", "ticks",
        "How long each frame lasts. The frames repeat for ever, and all copies of a look keep in step"),
    field("origin", POINT, "the middle", "pixels",
        "`(x, y)`: the point of a frame that lies on the position, and about which it turns"),
    field("size", Number, "half a frame's longer side", "pixels",
        "The drawn radius on the field. A `size` on a bullet, an enemy or a ship replaces it"),
    field("hit_radius", Number, "a quarter of the shorter side, as drawn", "pixels",
        "The radius about the origin within which a hostile bullet hurts, up to 0.6 of `size`. It grows with the \
        bullet's `size`"),
    field("faces", Enum("direction"), "`Up`", "", "Or `Down`, `Left` or `Right`: the way that the picture points"),
    field("turns", Flag, "`true` for a bullet, or with `faces`", "", "Whether it is turned to point along its heading"),
    field("tint", Flag, "`false`", "",
        "Whether it is multiplied by the `colour` of what wears it. Draw such a picture in white and greys"),
    field("sharp", Flag, "`false`", "", "Keeps the edges of its pixels hard when it is enlarged, for pixel art"),
]};

#[rustfmt::skip]
pub static SOUNDS: Table = Table { name: "sounds", words: &[
    field("effects", Map("game sound", &Fields(&EFFECT)), "none", "",
        "Short recordings, by the names that `Sound` or the game plays them by"),
    field("music", Map("", &Fields(&MUSIC)), "none", "",
        "Recordings that loop, by the names that a stage's `music` gives"),
]};

#[rustfmt::skip]
pub static EFFECT: Table = Table { name: "effect", words: &[
    field("file", Name("recording"), "", "",
        "The path from the top of the game, in the same letter case as the file's"),
    field("volume", Number, "1", "",
        "Up to 4. At 1, a recording that reaches full scale peaks 8 dB under it in the mix"),
    field("cooldown", Number, "that of the sound it replaces, or 0.05", "seconds",
        "Within this it does not start again. Up to 60"),
    field("pitch_variation", Number, "0", "semitones", "Each time, it is higher or lower by up to this. At most 12"),
]};

#[rustfmt::skip]
pub static MUSIC: Table = Table { name: "music", words: &[
    field("file", Name("recording"), "", "",
        "The path from the top of the game, in the same letter case as the file's"),
    field("volume", Number, "1", "", "Up to 4"),
    field("loop_start", Number, "0", "seconds",
        "The music plays from its beginning to `loop_end`, and from then on repeats from here"),
    field("loop_end", Number, "the end", "seconds", "At least 0.1 after `loop_start`"),
]};

#[rustfmt::skip]
pub static SONG: Table = Table { name: "song", words: &[
    field("tempo", Number, "", "beats a minute", "From 30 to 300"),
    field("chords", Text, "", "",
        "One for each bar of four beats, up to 256 bars. A chord is a letter, `#` or `b` if need be, and `m` if it \
        is minor"),
    field("voices", List(&Fields(&VOICE)), "", "", "Up to 32"),
]};

#[rustfmt::skip]
pub static VOICE: Table = Table { name: "voice", words: &[
    field("instrument", Enum("instrument"), "", "",
        "`Bell`, `Pluck`, `Lead`, `Flute`, `Horn`, `Organ`, `Strings`, `Pad`, `Bass`, `Kick`, `Snare`, `Hat`, \
        `Tom` or `Cymbal`"),
    field("notes", Text, "", "",
        "The notes repeat. `f#5` is a pitch, `1` to `9` climb the bar's chord, `x` is a drum's beat, `-` holds, `.` \
        rests, and `|` is ignored"),
    field("length", Number, "2", "sixteenths", "Of each note"),
    field("octave", Number, "4", "", "The octave of the chord's `1`"),
    field("bars", BARS, "all", "", "The first and the last bar in which the voice plays"),
    field("volume", Number, "1", "", "Up to 2"),
    field("pan", Number, "0", "", "From -1 at the left to 1 at the right"),
]};
