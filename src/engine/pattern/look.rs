//! The looks and colours that a pattern can name.

use crate::ron::Cursor;
use glam::Vec3;
use std::ops::RangeInclusive;

/// Declares an enum whose variants are the words that files use. Shaders rely on their order.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident, $kind:literal: $($word:ident),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($word),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$word),+];
            pub const NAMES: &[&str] = &[$(stringify!($word)),+];

            pub fn read(cursor: Cursor) -> $name {
                Self::ALL[cursor.word($kind, Self::NAMES)]
            }
        }
    };
}
pub(crate) use words;

words!(Look, "look": Ball, Rice, Dart, Star, Bubble, Crystal, Needle, Scale, Butterfly, Heart, Orb, Card, Hidden);
words!(Colour, "colour": Red, Orange, Yellow, Lime, Green, Teal, Cyan, Blue, Indigo, Purple, Magenta, Pink, White);

words!(
    /// An enemy's silhouette.
    EnemyLook, "look": Moth, Wasp, Lantern, Manta, Heron, Queen, Mite, Disc, Beetle, Hornet, Ray, Comet,
    Shard, Spider, Snowdrop, Owl, Stag, Cog, Eye, Astrolabe, Phoenix,
    Kite, Pinwheel, Carp, Cockerel, Dragon, Bobbin, Puppet, Sandbag, Shears, Glove, Mask, Candle, Page, Book, Playwright
);

/// One of the looks in a game's `assets/looks.ron`, as far as the rules need to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnLook {
    /// Less than `OwnLook::MAX_COUNT`.
    pub number: u16,
    /// The drawn radius when a file gives no `size`.
    pub size: f32,
    /// A bullet's hit circle's share of the drawn radius.
    pub hitbox_fraction: f32,
    /// The named colour that is nearest to its picture. `None` if the picture is tinted.
    pub colour: Option<Colour>,
}

impl OwnLook {
    /// As many as a `Sprite` can tell apart.
    pub const MAX_COUNT: usize = 1024;
}

/// The built-in looks of bullets, or those of enemies.
pub trait BuiltInLook: Copy {
    const DEFAULT: Self;
    const WORDS: &[&str];

    fn read_word(cursor: Cursor) -> Self;
    fn number(self) -> u8;
}

impl BuiltInLook for Look {
    const DEFAULT: Look = Look::Ball;
    const WORDS: &[&str] = Look::NAMES;

    fn read_word(cursor: Cursor) -> Look {
        Look::read(cursor)
    }

    fn number(self) -> u8 {
        self as u8
    }
}

impl BuiltInLook for EnemyLook {
    const DEFAULT: EnemyLook = EnemyLook::Moth;
    const WORDS: &[&str] = EnemyLook::NAMES;

    fn read_word(cursor: Cursor) -> EnemyLook {
        EnemyLook::read(cursor)
    }

    fn number(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnyLook<T> {
    BuiltIn(T),
    Own(OwnLook),
}

impl<T> AnyLook<T> {
    pub fn own(self) -> Option<OwnLook> {
        if let AnyLook::Own(own) = self { Some(own) } else { None }
    }

    /// Its colour when a file gives none. That of a picture goes to its sparks, its tail, and its dot when it is tiny.
    pub fn colour_or(self, usual: Colour) -> Colour {
        self.own().and_then(|own| own.colour).unwrap_or(usual)
    }
}

impl AnyLook<Look> {
    pub fn is_hidden(self) -> bool {
        self == AnyLook::BuiltIn(Look::Hidden)
    }

    pub fn default_size(self) -> f32 {
        match self {
            AnyLook::BuiltIn(look) => look.default_size(),
            AnyLook::Own(own) => own.size,
        }
    }
}

impl AnyLook<EnemyLook> {
    pub const SIZES: RangeInclusive<f32> = 1.0..=200.0;

    /// A silhouette has no size of its own.
    pub fn own_size(self) -> Option<f32> {
        self.own().map(|own| own.size.clamp(*Self::SIZES.start(), *Self::SIZES.end()))
    }
}

impl Colour {
    /// In the order above.
    pub const RGB: [[f32; 3]; Colour::ALL.len()] = [
        [1.0, 0.20, 0.24],
        [1.0, 0.52, 0.14],
        [1.0, 0.84, 0.18],
        [0.66, 0.95, 0.20],
        [0.20, 0.86, 0.36],
        [0.12, 0.86, 0.70],
        [0.20, 0.80, 1.0],
        [0.22, 0.48, 1.0],
        [0.44, 0.38, 1.0],
        [0.68, 0.34, 1.0],
        [0.96, 0.24, 0.88],
        [1.0, 0.44, 0.66],
        [0.76, 0.80, 0.90],
    ];

    pub fn rgb(self) -> [f32; 3] {
        Colour::RGB[self as usize]
    }

    pub fn nearest(rgb: [u8; 3]) -> Colour {
        let gap = |colour: &Colour| (Vec3::from(colour.rgb()) * 255.0).distance_squared(rgb.map(f32::from).into());
        Colour::ALL.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(Colour::White)
    }

    /// Counts round the colours in the order above.
    pub fn nth(number: f64) -> Colour {
        let count = Colour::ALL.len() as i64;
        Colour::ALL[((number + 0.5_f64.copysign(number)) as i64).rem_euclid(count) as usize]
    }
}

impl Look {
    /// The drawn radius when a file gives no `size`.
    pub fn default_size(self) -> f32 {
        match self {
            Look::Ball => 5.0,
            Look::Rice | Look::Scale | Look::Card => 6.5,
            Look::Dart | Look::Star | Look::Crystal => 7.5,
            Look::Heart => 8.0,
            Look::Needle | Look::Butterfly => 10.0,
            Look::Orb => 11.0,
            Look::Bubble => 20.0,
            Look::Hidden => 0.0,
        }
    }

    /// The hit circle's share of the drawn radius. The circle lies inside the drawn shape.
    pub fn hitbox_fraction(self) -> f32 {
        match self {
            Look::Ball | Look::Orb | Look::Bubble => 0.6,
            Look::Heart | Look::Card | Look::Scale => 0.42,
            Look::Rice | Look::Star | Look::Crystal => 0.36,
            Look::Dart => 0.3,
            Look::Butterfly => 0.24,
            Look::Needle => 0.17,
            Look::Hidden => 0.0,
        }
    }
}
