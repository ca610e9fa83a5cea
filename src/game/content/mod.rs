//! The files that a game is made from, as data.

mod background;
mod dialogue;
mod ending;
mod enemies;
mod files;
mod game_file;
mod horde;
mod path;
mod portrait;
mod scenery;
mod ship;
mod stage;
mod text;
mod title_screen;
mod tuning;
mod values;

pub use self::{
    background::*, dialogue::*, ending::*, enemies::*, files::*, game_file::*, horde::*, path::*, portrait::*,
    scenery::*, ship::*, stage::*, title_screen::*, tuning::*,
};
