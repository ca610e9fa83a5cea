//! What to call a key, on the player's own keyboard.

use crate::platform::{self, LetterKey};
use crate::saves::key_name;
use macroquad::input::KeyCode;

pub fn key_label(key: KeyCode) -> String {
    match (key, LetterKey::of(key)) {
        (_, Some(key)) => cap_of(key, platform::key_cap(key)).to_string(),
        (KeyCode::LeftShift, _) => "Shift".to_owned(),
        (KeyCode::Escape, _) => "Esc".to_owned(),
        _ => key_name(key).to_owned(),
    }
}

/// A French keyboard has its digits on their caps too, and a Russian one the Latin letters.
fn cap_of(key: LetterKey, own: Option<char>) -> char {
    let is_latin = |cap: &char| ('!'..='\u{17f}').contains(cap) && !cap.is_control() && !key.us_cap.is_ascii_digit();
    own.filter(is_latin).unwrap_or(key.us_cap).to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_called_what_is_on_its_cap() {
        let keys = [
            (KeyCode::Z, 'y'),
            (KeyCode::Z, 'я'),
            (KeyCode::Key1, '&'),
            (KeyCode::LeftBracket, 'ü'),
            (KeyCode::W, '\0'),
        ];
        assert_eq!(keys.map(|(key, own)| cap_of(LetterKey::of(key).unwrap(), Some(own))), ['Y', 'Z', '1', 'ü', 'W']);
    }
}
