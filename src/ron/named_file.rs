//! Finds the picture, the font or the recording that a file names.

use super::Cursor;
use crate::accents::composed;
use crate::problem::{nearest, quoted};
use std::collections::BTreeMap;

/// The one of `files` whose path is the text here, with that path. Nothing is looked for on disk, so every platform
/// gives one answer. `kind` and `example` are for the error.
pub fn named_file<'a, T>(
    cursor: Cursor,
    kind: &str,
    example: &str,
    files: &'a BTreeMap<String, T>,
) -> Option<(&'a String, &'a T)> {
    let path = composed(cursor.as_text().or_else(|| cursor.expected("a path in quotes"))?);
    let found = files.get_key_value(&path);
    if found.is_none() {
        cursor.report(|| {
            let paths = Vec::from_iter(files.keys().map(String::as_str));
            let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
            let same_name = paths.iter().copied().find(|other| name(other) == name(&path));
            let hint = match same_name.or_else(|| nearest(&path, &paths)) {
                Some(near) => format!("did you mean {}?", quoted(near)),
                None => format!("give the path of {example} in `assets/`, from the top of the game"),
            };
            format!("no {kind} has been read from {}; {hint}", quoted(&path))
        });
    }
    found
}

/// Whether the text here is a path that ends in one of `extensions`, in any case.
pub fn names_one_of(cursor: Cursor, extensions: &[&str]) -> bool {
    let extension = cursor.as_text().and_then(|path| path.rsplit_once('.')).map_or("", |(_, extension)| extension);
    extensions.iter().any(|other| other.eq_ignore_ascii_case(extension))
}
