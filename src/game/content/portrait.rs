//! The picture that stands for a speaker or a ship.

use super::EnemyLook;
use crate::engine::pattern::GameNames;
use crate::engine::pattern::look::{AnyLook, BuiltInLook, OwnLook, words};
use crate::ron::Cursor;

words!(
    /// A ship's built-in look.
    Hull, "look": Swift, Firefly, Kingfisher
);

impl BuiltInLook for Hull {
    const DEFAULT: Hull = Hull::Swift;
    const WORDS: &[&str] = Hull::NAMES;

    fn read_word(cursor: Cursor) -> Hull {
        Hull::read(cursor)
    }

    fn number(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portrait {
    Own(OwnLook),
    Enemy(EnemyLook),
    Hull(Hull),
}

impl Portrait {
    /// An enemy's look, or a picture's name in quotes.
    pub fn read(cursor: Cursor, names: &GameNames) -> Portrait {
        Portrait::of_enemy(names.look(cursor))
    }

    pub fn of_enemy(look: AnyLook<EnemyLook>) -> Portrait {
        match look {
            AnyLook::BuiltIn(look) => Portrait::Enemy(look),
            AnyLook::Own(own) => Portrait::Own(own),
        }
    }
}
