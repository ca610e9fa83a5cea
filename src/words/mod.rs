//! Every word of a game's files but `horde.ron` and `tuning.ron`, with what it takes, its default, its unit and its meaning.
//!
//! The suggestions in errors, the editor's completion and hover, and the tables in the docs all come from here.
//! The readers check, in every test, that they read exactly these fields.

mod expressions;
mod game;
mod media;
mod pattern;
mod shapes;
mod stages;
mod steps;
mod table;
#[cfg(test)]
mod tests;

pub use table::{Table, Takes, Word};
pub use {expressions::*, game::*, media::*, pattern::*, shapes::*, stages::*, steps::*};

/// What each kind of file holds.
pub static FILES: [(&str, Takes); 8] = [
    ("pattern", Takes::Fields(&PATTERN)),
    ("stage", Takes::Fields(&STAGE)),
    ("enemies", Takes::Map("", &Takes::Fields(&ENEMY))),
    ("ship", Takes::Fields(&SHIP)),
    ("looks", Takes::Map("", &Takes::Fields(&PICTURE))),
    ("sounds", Takes::Fields(&SOUNDS)),
    ("song", Takes::Fields(&SONG)),
    ("game", Takes::Fields(&GAME)),
];

pub fn all_tables() -> Vec<&'static Table> {
    let (mut tables, mut unseen) = (vec![&NAMES, &FUNCTIONS], Vec::from_iter(FILES.iter().map(|&(_, takes)| takes)));
    while let Some(takes) = unseen.pop() {
        match takes {
            Takes::Fields(table) | Takes::OneOf(table) if !tables.iter().any(|&seen| std::ptr::eq(seen, table)) => {
                tables.push(table);
                unseen.extend(table.words.iter().map(|word| word.takes));
            }
            Takes::List(each) | Takes::Map(_, each) => unseen.push(*each),
            Takes::Items(items) => unseen.extend(items.iter().map(|&(_, takes)| takes)),
            Takes::Either(choices) => unseen.extend(choices),
            _ => {}
        }
    }
    tables
}
