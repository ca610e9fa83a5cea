//! The steps of a pattern, and their fields.

use super::shapes::{RGB, SHAPES};
use super::table::{Table, Takes, Takes::*, Word, field, word};

pub static STEP: Takes = OneOf(&STEPS);
const SHAPE_LIST: Takes = List(&OneOf(&SHAPES));
pub const LOOK: Takes = Either(&[Enum("look"), Name("look")]);
pub const COLOUR: Takes = Either(&[Enum("colour"), OneOf(&RGB), Expression]);

#[rustfmt::skip]
pub static STEPS: Table = Table { name: "step", words: &[
    word("Fire", Fields(&FIRE),
        "Fires bullets. With `aim`, the angle is from the direction of the target. `from: (x, y)` fires from that \
        point of the field, facing down, and `Mirror` then reflects the point in the field's middle. `look` and the fields after it \
        replace the bullet's. `with` sets its vars"),
    word("Wait", Items(&[("ticks", Expression)]), "Sleeps for that long"),
    word("Every", Fields(&EVERY),
        "Repeats `run`, for ever unless `times` or `until` is given. Each round, the last too, lasts `ticks`, or \
        longer if its steps do. No round starts `until` ticks or more after the first. `as: \"volley\"` names its \
        round, for the steps within it"),
    word("Together", Items(&[("[…]", List(&STEP))]),
        "Runs its steps side by side, in written order, and ends when all have"),
    word("Do", Items(&[("[…]", List(&STEP))]), "Makes several steps one"),
    word("Call", Fields(&CALL),
        "Runs a part. `with` replaces its params, and is worked out once. A part cannot call itself"),
    word("Change", Fields(&CHANGE),
        "For a bullet or a laser. Over `ticks`, speed, heading, size and opacity ease evenly, and `accel` and `turn` \
        apply at the end. A new speed or heading holds unless `accel` or `turn` is given with it. A new look brings \
        its own size. `harmless: true` acts at once, and `harmless: false` after `ticks` of warning"),
    word("Move", Fields(&MOVE),
        "For the emitter. Glides to x,y from where it started, or from the enemy or ship that carries it"),
    word("Spin", Fields(&SPIN),
        "For the emitter. From now on its facing turns by `turn` each tick, and `accel` is added to that. At \
        ±`limit`, `accel` changes sign, so the spin slows and reverses. `Spin()` stops it"),
    word("Laser", Fields(&LASER),
        "A line for `warning` ticks, then a beam for `life`. A hostile laser warns for at least 45 ticks, and a \
        weapon's laser by default does not warn. Unless it has `from`, a laser follows what fired it, and \
        ends when that does. It hurts \
        within a capsule of 0.6 of its width. A weapon's laser does `damage` each tick to all that it touches. `run` \
        is its own steps, from the first tick of its warning. In them, `Change` sets `angle`, `aim`, `turn`, \
        `length`, `width` and `colour`, and all but the last ease over `ticks`"),
    word("Explode", Fields(&EXPLODE), "For a weapon. Hurts every enemy within `radius`"),
    word("Push", Fields(&PUSH),
        "For a weapon in the [horde](horde.md). For 12 ticks, the crowd within `radius` is driven away at `strength` \
        times its own speed, or drawn in if that is negative. What `flies` is not moved"),
    word("Vanish", Nothing,
        "Ends a bullet, a laser or a spawned enemy, and its scripts, at once. In the file's `run`, ends the pattern"),
    word("Set", Items(&[("var", Name("var")), ("value", Expression)]),
        "Sets a var at once: `Set(\"phase\", \"phase + 1\")`"),
    word("If", Fields(&IF), "Tests once, and runs one list of steps"),
    word("WaitUntil", Items(&[("test", Expression)]),
        "Tests when it is reached and then once in each tick, and goes on in the tick in which the test holds"),
    word("Signal", Items(&[("name", Name("signal"))]), "Starts the `on` steps of this emitter's bullets"),
    word("Go", Fields(&GO),
        "Glides the enemy that carries the emitter to x,y on the field. With no `ticks` it jumps, and hits nothing \
        on the way. Either of x and y may be left as it is"),
    word("Dash", Fields(&DASH), "Moves the enemy that carries the emitter in a straight line. Walls do not stop it"),
    word("Follow", Fields(&FOLLOW),
        "Moves the enemy that carries the emitter toward the target on each tick, or away if `speed` is negative"),
    word("Spawn", Fields(&SPAWN), "Adds [enemies](#enemies), placed as `Fire` places bullets"),
    word("Cancel", Fields(&CANCEL),
        "Takes back this emitter's bullets and lasers: all of them, or those within `radius`, or only one kind of \
        `bullet`. With `items`, an attack's become score. It spares whatever runs it. With `hostile`, a weapon or a \
        [bomb](ships.md#the-bomb) takes the enemies' bullets and lasers instead, and `items` makes those score"),
    word("Pull", Fields(&PULL),
        "Draws the ship toward whatever runs it, by `speed` a tick and at most 50 in all. A negative `speed` pushes. \
        In a weapon, it is along the aim. With `angle` it is a wind, which blows that way wherever the ship is: 0 is \
        down the field, and 90 is to the left"),
    word("Hold", Items(&[("ticks", Expression)]), "The ship cannot steer. It can still fire, bomb and be pulled"),
    word("Sound", Items(&[("name", Name("sound"))]),
        "Plays one of `chime`, `bell`, `tick`, `zap`, `charge`, `freeze`, `whoosh` and `boom`, or a \
        [recording](sound.md#effects): `Sound(\"bell\")`"),
    word("Shake", Items(&[("pixels", Expression)]),
        "Shakes the field once, by up to 16, unless the player has turned shaking off"),
]};

#[rustfmt::skip]
const ANGLE: Word = field("angle", Expression, "0", "degrees", "Clockwise from the way that the emitter faces");
#[rustfmt::skip]
const AIM: Word = field("aim", Flag, "`false`", "", "Whether the angle is from the direction of the target");
#[rustfmt::skip]
const FROM: Word = field("from", Items(&[("x", Expression), ("y", Expression)]), "whatever runs it", "pixels",
    "The point of the field to start from. It faces down there, and `Mirror` reflects it in the field's middle");
const SHAPE: Word = field(
    "shape",
    SHAPE_LIST,
    "`[]`",
    "",
    "Each shape replaces every member so far with a group, as in `[Fan(5, 60), Stack(3, 0.4)]`",
);

#[rustfmt::skip]
pub static FIRE: Table = Table { name: "Fire", words: &[
    field("bullet", Name("bullet"), "", "", "One of the file's `bullets`"),
    ANGLE,
    AIM,
    FROM,
    SHAPE,
    field("with", Map("var", &Expression), "`{}`", "", "Sets each bullet's own vars"),
    field("look", LOOK, "the bullet's", "", "Replaces the bullet's look"),
    field("colour", COLOUR, "the bullet's", "", "A name, an expression such as `\"Red + n\"`, or `Rgb(…)`"),
    field("size", Expression, "the bullet's", "pixels", "The drawn radius"),
    field("speed", Expression, "the bullet's", "pixels a tick", "How fast it starts"),
    field("opacity", Expression, "the bullet's", "", "From 0 to 1"),
    field("additive", Flag, "the bullet's", "", "Whether it adds its light to what is behind it"),
    field("harmless", Flag, "the bullet's", "", "It neither hurts nor grazes"),
    field("delay", Expression, "the bullet's", "ticks", "It is harmless for this long"),
]};

#[rustfmt::skip]
pub static EVERY: Table = Table { name: "Every", words: &[
    field("ticks", Expression, "0", "ticks", "The least that each round lasts"),
    field("run", List(&STEP), "", "", "The steps of one round. `i` counts the rounds from 0"),
    field("times", Expression, "no end", "", "How many rounds there are"),
    field("until", Expression, "no end", "ticks", "No round starts this long or more after the first"),
    field("as", Text, "none", "", "A name for its round, which inner loops can see"),
]};

#[rustfmt::skip]
pub static CALL: Table = Table { name: "Call", words: &[
    field("part", Name("part"), "", "", "One of the file's `parts`"),
    field("with", Map("param", &Expression), "`{}`", "", "Replaces the part's params"),
]};

#[rustfmt::skip]
pub static CHANGE: Table = Table { name: "Change", words: &[
    field("speed", Expression, "unchanged", "pixels a tick", "The new speed"),
    field("angle", Expression, "unchanged", "degrees", "The new heading, clockwise from the present one"),
    AIM,
    field("accel", Expression, "unchanged", "pixels a tick", "Added to the speed each tick"),
    field("turn", Expression, "unchanged", "degrees", "Added to the heading each tick"),
    field("gravity", Expression, "unchanged", "pixels a tick", "Added to a downward speed each tick"),
    field("homing", Expression, "unchanged", "degrees", "The most it turns toward its target in a tick"),
    field("orbit", Expression, "unchanged", "degrees a tick", "For a bullet that has an `orbit`"),
    field("look", LOOK, "unchanged", "", "A new look, which brings its own size"),
    field("colour", COLOUR, "unchanged", "", "A name, an expression such as `\"Red + n\"`, or `Rgb(…)`"),
    field("size", Expression, "unchanged", "pixels", "The drawn radius"),
    field("opacity", Expression, "unchanged", "", "From 0 to 1"),
    field("additive", Flag, "unchanged", "", "Whether it adds its light to what is behind it"),
    field("harmless", Flag, "unchanged", "", "`true` acts at once, and `false` after `ticks` of warning"),
    field("delay", Expression, "unchanged", "ticks", "It is harmless for this long"),
    field("length", Expression, "unchanged", "pixels", "For a laser"),
    field("width", Expression, "unchanged", "pixels", "For a laser"),
    field("ticks", Expression, "0", "ticks", "How long the change takes. The next step waits for it"),
]};

#[rustfmt::skip]
pub static MOVE: Table = Table { name: "Move", words: &[
    field("x", Expression, "0", "pixels", "To the right of where the emitter started"),
    field("y", Expression, "0", "pixels", "Below where the emitter started"),
    field("ticks", Expression, "0", "ticks", "How long the glide takes. The next step waits for it"),
]};

#[rustfmt::skip]
pub static SPIN: Table = Table { name: "Spin", words: &[
    field("turn", Expression, "0", "degrees", "Added to the emitter's facing each tick"),
    field("accel", Expression, "0", "degrees", "Added to `turn` each tick"),
    field("limit", Expression, "180", "degrees", "When `turn` reaches this either way, `accel` changes sign"),
]};

#[rustfmt::skip]
pub static LASER: Table = Table { name: "Laser", words: &[
    ANGLE,
    AIM,
    FROM,
    SHAPE,
    field("colour", Either(&[Enum("colour"), Expression]), "`Red`", "",
        "A name, or an expression such as `\"Red + n\"`"),
    field("length", Expression, "640", "pixels", "Up to 10,000"),
    field("width", Expression, "12", "pixels", "From 2 to 1,000. It hurts within 0.6 of this"),
    field("turn", Expression, "0", "degrees", "Added to its heading each tick"),
    field("warning", Expression, "none for a weapon, or 45", "ticks",
        "How long it is only a line. A hostile laser warns for at least 45"),
    field("life", Expression, "60", "ticks", "How long it is a beam"),
    field("damage", Expression, "1", "health", "For a weapon: what it does on each tick"),
    field("run", List(&STEP), "none", "", "Its own steps, from the first tick of its warning"),
]};

#[rustfmt::skip]
pub static PUSH: Table = Table { name: "Push", words: &[
    field("radius", Expression, "80", "pixels", "How far it reaches, up to 600"),
    field("strength", Expression, "4", "", "In an enemy's own speeds, up to 20. A negative one draws the crowd in"),
]};

#[rustfmt::skip]
pub static EXPLODE: Table = Table { name: "Explode", words: &[
    field("radius", Expression, "32", "pixels", "How far it reaches"),
    field("damage", Expression, "1", "health", "What it does to each enemy"),
]};

#[rustfmt::skip]
pub static IF: Table = Table { name: "If", words: &[
    field("test", Expression, "", "", "Anything but 0 is true, as in `\"health < 0.5\"`"),
    field("then", List(&STEP), "", "", "The steps for when the test holds"),
    field("else", List(&STEP), "none", "", "The steps for when it does not"),
]};

#[rustfmt::skip]
pub static GO: Table = Table { name: "Go", words: &[
    field("x", Expression, "unchanged", "pixels", "From the middle of the field"),
    field("y", Expression, "unchanged", "pixels", "From the middle of the field, downward"),
    field("ticks", Expression, "0", "ticks", "How long the glide takes. With none, it jumps"),
]};

#[rustfmt::skip]
pub static DASH: Table = Table { name: "Dash", words: &[
    field("speed", Expression, "", "pixels a tick", "How fast it goes"),
    field("ticks", Expression, "", "ticks", "How long it goes for"),
    ANGLE,
    AIM,
]};

#[rustfmt::skip]
pub static FOLLOW: Table = Table { name: "Follow", words: &[
    field("speed", Expression, "", "pixels a tick", "Toward the target, or away if it is negative"),
    field("ticks", Expression, "", "ticks", "How long it follows for"),
]};

#[rustfmt::skip]
pub static SPAWN: Table = Table { name: "Spawn", words: &[
    field("enemy", Name("spawned enemy"), "", "", "One of the file's `enemies`"),
    ANGLE,
    AIM,
    FROM,
    SHAPE,
]};

#[rustfmt::skip]
pub static CANCEL: Table = Table { name: "Cancel", words: &[
    field("radius", Expression, "the whole field", "pixels", "Around whatever runs the step"),
    field("bullet", Name("bullet"), "every kind", "", "One of the file's `bullets`"),
    field("items", Flag, "`false`", "", "Whether hostile bullets become score"),
    field("hostile", Flag, "`false`", "", "For a weapon or a bomb: takes the enemies' bullets, and not its own"),
]};

#[rustfmt::skip]
pub static PULL: Table = Table { name: "Pull", words: &[
    field("speed", Expression, "", "pixels a tick", "Up to 50. A negative one pushes"),
    field("ticks", Expression, "1", "ticks", "How long it pulls for"),
    field("angle", Expression, "toward what runs it", "degrees", "The way that it blows across the field. 0 is down"),
]};
