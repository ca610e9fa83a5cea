//! The command line, and the commands that need no window.

pub mod arguments;
mod bench;
mod check;
mod dodge;
mod export;
mod failure;
mod flag_values;
mod game;
mod load;
mod memory;
pub mod output;
mod pack;
mod replay;
mod ship;
mod simulate;
mod sound;
mod trace;
mod words;

pub use bench::bench;
pub use check::check;
pub use dodge::dodge;
pub use export::{export, new, new_game};
pub use failure::{Failure, fail_on_problems};
pub use game::{chosen_game, home_of, open_assets};
pub use load::{find_target, known_as, load_valid_target, say_warnings_of};
pub use pack::pack;
pub use replay::{assets_for_replay, failure_of, is_replay, limits_to_record, read_replay};
pub use simulate::simulate;
pub use sound::sound;
pub use trace::trace;
pub use words::words;
