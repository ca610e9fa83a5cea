//! The keys whose letters depend on the layout. The game knows each by its place, under the name that it has in the US.

use macroquad::input::KeyCode::{self, *};

/// Each row with its first scan code, and what is on its caps in the US.
const ROWS: [(u8, &str, &[KeyCode]); 4] = [
    (0x02, "1234567890-=", &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
    (0x10, "qwertyuiop[]", &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (0x1e, "asdfghjkl;'`", &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (0x2b, "\\zxcvbnm,./", &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
];

#[derive(Clone, Copy)]
pub struct LetterKey {
    pub code: KeyCode,
    // Each platform asks by one of these two.
    #[allow(dead_code)]
    pub scan_code: u8,
    pub us_cap: char,
}

impl LetterKey {
    pub fn all() -> impl Iterator<Item = LetterKey> {
        ROWS.into_iter().flat_map(|(first, caps, codes)| {
            let keys = codes.iter().zip(caps.chars()).zip(first..);
            keys.map(|((&code, us_cap), scan_code)| LetterKey { code, scan_code, us_cap })
        })
    }

    pub fn of(code: KeyCode) -> Option<LetterKey> {
        LetterKey::all().find(|key| key.code == code)
    }
}
