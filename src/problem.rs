//! What went wrong in a file, and where.

use std::fmt;

/// A line and a column, both counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// 0 for the file that is being read. A pattern counts the files that it uses from 1.
    pub file: u16,
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Place = Place { file: 0, line: 1, column: 1 };

    /// The place reached by reading `text` from here.
    pub fn after(self, text: &str) -> Place {
        text.chars().fold(self, |place, c| match c {
            '\n' => Place { line: place.line + 1, column: 1, ..place },
            _ => Place { column: place.column + 1, ..place },
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub place: Place,
    pub cause: String,
}

impl Problem {
    pub fn new(place: Place, cause: impl Into<String>) -> Problem {
        Problem { place, cause: cause.into() }
    }

    /// The same, worded as a mistake that does not stop the file from running.
    pub fn as_warning(&self) -> Problem {
        Problem::new(self.place, format!("warning: {}", self.cause))
    }

    pub fn in_file(self, path: &str) -> FileProblem {
        FileProblem { path: path.to_owned(), problem: self }
    }
}

/// Those at one place keep their order.
pub fn sort_by_place(problems: &mut [Problem]) {
    problems.sort_by_key(|problem| problem.place);
}

/// Displays as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileProblem {
    pub path: String,
    pub problem: Problem,
}

impl fmt::Display for FileProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { place, cause } = &self.problem;
        write!(f, "{}:{}:{}: {cause}", self.path, place.line, place.column)
    }
}

/// A file's name without its folder or extension.
pub fn stem(path: &str) -> &str {
    std::path::Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// The most problems that are reported for one file.
pub const MAX_PROBLEMS: usize = 50;
const MAX_QUOTE_CHARS: usize = 60;
const MAX_LISTED: usize = 16;
/// Comparing is slow, and a file can define any number of names.
const MAX_COMPARED: usize = 500;

/// A user's word in backticks, shortened and escaped to fit a one-line message.
pub fn quoted(word: &str) -> String {
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let shown: String = word.chars().take(MAX_QUOTE_CHARS).map(visible).collect();
    let cut = if word.chars().nth(MAX_QUOTE_CHARS).is_some() { "…" } else { "" };
    format!("`{shown}{cut}`")
}

/// The known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let folded = |word: &str| word.chars().take(MAX_QUOTE_CHARS).collect::<String>().to_lowercase();
    let word = folded(word);
    let similarity = |candidate: &str| strsim::normalized_damerau_levenshtein(&word, &folded(candidate));
    let scored = known.iter().take(MAX_COMPARED).rev().map(|&candidate| (similarity(candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(score, _)| score >= 0.4).map(|(_, candidate)| candidate)
}

/// Says that `word` is no known `kind`, and suggests the nearest that is. With none near, lists them.
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    let hint = match nearest(word, known) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if known.is_empty() => "none is defined".to_owned(),
        None => {
            let listed: Vec<String> = known.iter().take(MAX_LISTED).map(|name| quoted(name)).collect();
            format!("expected {}{}", listed.join(", "), if known.len() > MAX_LISTED { ", …" } else { "" })
        }
    };
    format!("unknown {kind} {}; {hint}", quoted(word))
}

pub fn cannot_write(path: &std::path::Path, cause: impl fmt::Display) -> String {
    format!("curtainfire: cannot write {}: {cause}", path.display())
}

/// `2000000` as `2,000,000`.
pub fn grouped(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
