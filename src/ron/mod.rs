//! The one reader of RON: typed access to a file that gathers every problem, each with its place.
//!
//! A read that fails notes its problem and gives a harmless default, so callers read straight on.

#[cfg(test)]
mod conformance;
mod edit;
#[cfg(feature = "app")]
mod named_file;
mod numbers;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

pub use edit::{byte_at, token_length, with_numbers};
#[cfg(feature = "app")]
pub use named_file::{named_file, names_one_of};
pub use numbers::number_length;

use crate::problem::{MAX_PROBLEMS, Place, Problem, grouped, nearest, quoted, sort_by_place, unknown};
use crate::words::{Table, Word};
use std::{cell::RefCell, collections::BTreeSet, ops::RangeInclusive};
use syntax::{Entry, Group, Node, Value};

/// Builds a `T` from `text`, or gives its problems in the order of their places.
pub fn read<T>(text: &str, build: impl FnOnce(Cursor) -> T) -> Result<T, Vec<Problem>> {
    read_together([&Document::parse(text, 0).map_err(|problem| vec![problem])?], |roots| build(roots[0]))
}

/// A file whose syntax is sound.
pub struct Document(Node);

impl Document {
    /// `file` goes into all its places.
    pub fn parse(text: &str, file: u16) -> Result<Document, Problem> {
        syntax::parse(text.strip_prefix('\u{feff}').unwrap_or(text), file).map(Document)
    }
}

/// As `read`, for one thing that is built from several files.
pub fn read_together<'d, T>(
    documents: impl IntoIterator<Item = &'d Document>,
    build: impl FnOnce(&[Cursor]) -> T,
) -> Result<T, Vec<Problem>> {
    let reports = Reports::default();
    let root = |Document(root): &'d Document| Cursor { place: root.place, value: Some(&root.value), reports: &reports };
    let built = build(&documents.into_iter().map(root).collect::<Vec<_>>());
    let mut problems = reports.problems.into_inner();
    sort_by_place(&mut problems);
    if problems.is_empty() { Ok(built) } else { Err(problems) }
}

#[derive(Default)]
struct Reports {
    problems: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
}

/// One value of a file.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub place: Place,
    /// `None` stands for a value whose absence has been reported already.
    value: Option<&'a Value>,
    reports: &'a Reports,
}

impl<'a> Cursor<'a> {
    fn at(self, node: &'a Node) -> Cursor<'a> {
        Cursor { place: node.place, value: Some(&node.value), ..self }
    }

    fn absent(self) -> Cursor<'a> {
        Cursor { value: None, ..self }
    }

    /// The cause is made only if it will be kept, because suggestions are slow to find.
    pub fn report_at(self, place: Place, cause: impl FnOnce() -> String) {
        let mut problems = self.reports.problems.borrow_mut();
        if self.value.is_some() && problems.len() < MAX_PROBLEMS {
            problems.push(Problem::new(place, cause()));
        }
    }

    pub fn report(self, cause: impl FnOnce() -> String) {
        self.report_at(self.place, cause);
    }

    /// Whether any has been reported so far, in the whole file.
    pub fn has_problems(self) -> bool {
        !self.reports.problems.borrow().is_empty()
    }

    /// Notes a mistake that does not stop the file from being used.
    pub fn warn(self, cause: impl FnOnce() -> String) {
        let mut warnings = self.reports.warnings.borrow_mut();
        if warnings.len() < MAX_PROBLEMS {
            warnings.push(Problem::new(self.place, cause()));
        }
    }

    /// The warnings of the whole file so far.
    pub fn take_warnings(self) -> Vec<Problem> {
        self.reports.warnings.take()
    }

    /// The place of the character that starts at this byte of its text.
    pub fn place_in_text(self, offset: usize) -> Place {
        if let Some(Value::Text(text)) = self.value { text.place_of(offset) } else { self.place }
    }

    pub fn expected<T: Default>(self, what: &str) -> T {
        let found = match self.value {
            Some(Value::Number(_)) => "a number".to_owned(),
            Some(Value::Text(text)) => format!("the text {}", quoted(&text.value)),
            Some(Value::Flag(flag)) => format!("`{flag}`"),
            Some(Value::List(_)) => "a list".to_owned(),
            Some(Value::Map(_)) => "a map".to_owned(),
            Some(Value::Group(group)) if !group.name.is_empty() => quoted(&group.name),
            _ => "`(…)`".to_owned(),
        };
        self.report(|| format!("expected {what}, found {found}"));
        T::default()
    }

    pub fn as_number(self) -> Option<f64> {
        if let Some(&Value::Number(number)) = self.value { Some(number) } else { None }
    }

    pub fn as_flag(self) -> Option<bool> {
        if let Some(&Value::Flag(flag)) = self.value { Some(flag) } else { None }
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let Some(Value::Text(text)) = self.value { Some(&text.value) } else { None }
    }

    fn as_group(self) -> Option<&'a Group> {
        if let Some(Value::Group(group)) = self.value { Some(group) } else { None }
    }

    pub fn number(self) -> f64 {
        self.as_number().unwrap_or_else(|| self.expected("a plain number"))
    }

    pub fn within(self, range: RangeInclusive<f32>) -> f32 {
        let number = self.number() as f32;
        if self.as_number().is_some() && !range.contains(&number) {
            self.report(|| format!("expected a number from {} to {}", range.start(), range.end()));
        }
        number.clamp(*range.start(), *range.end())
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> u32 {
        let number = self.number();
        let whole = (number as u32).clamp(*range.start(), *range.end());
        if self.as_number().is_some() && f64::from(whole) != number {
            self.report(|| format!("expected a whole number from {} to {}", range.start(), grouped(range.end())));
        }
        whole
    }

    pub fn text(self) -> &'a str {
        self.as_text().unwrap_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(self) -> bool {
        self.as_flag().unwrap_or_else(|| self.expected("`true` or `false`"))
    }

    pub fn is_list(self) -> bool {
        matches!(self.value, Some(Value::List(_)))
    }

    pub fn list(self) -> impl Iterator<Item = Cursor<'a>> {
        let nodes: &[Node] =
            if let Some(Value::List(nodes)) = self.value { nodes } else { self.expected("a list, `[…]`") };
        nodes.iter().map(move |node| self.at(node))
    }

    /// The entries of `{"name": value}`, in written order.
    pub fn map(self) -> Vec<(&'a str, Cursor<'a>)> {
        if let Some(Value::Map(entries)) = self.value {
            self.report_repeats(entries);
        }
        self.as_map().unwrap_or_else(|| self.expected("a map, `{\"name\": …}`"))
    }

    pub fn as_map(self) -> Option<Vec<(&'a str, Cursor<'a>)>> {
        let Some(Value::Map(entries)) = self.value else { return None };
        Some(entries.iter().map(|entry| (entry.key.as_str(), self.at(&entry.node))).collect())
    }

    fn report_repeats(self, entries: &[Entry]) {
        let mut seen = BTreeSet::new();
        for entry in entries.iter().filter(|entry| !seen.insert(&entry.key)) {
            self.report_at(entry.place, || format!("{} is repeated", quoted(&entry.key)));
        }
    }

    /// Which of the `known` words this value is, with or without brackets after it.
    pub fn variant(self, kind: &str, known: &[&'static str]) -> Option<&'static str> {
        let Some(group) = self.as_group().filter(|group| !group.name.is_empty()) else {
            return self.expected(&format!("a {kind} such as `{}`, with no quotes", known[0]));
        };
        let found = known.iter().copied().find(|&word| word == group.name);
        if found.is_none() {
            self.report(|| unknown(kind, &group.name, known));
        }
        found
    }

    /// As `variant`, for the words of a table.
    pub fn one_of(self, table: &'static Table) -> Option<&'static Word> {
        let found = table.words.iter().find(|word| self.is(word.name));
        found.or_else(|| self.variant(table.name, &table.names()).and(None))
    }

    /// The index in `known` of this value, which must be a word with no brackets.
    pub fn word(self, kind: &str, known: &[&'static str]) -> usize {
        let Some(word) = self.variant(kind, known) else { return 0 };
        let [] = self.items(word);
        known.iter().position(|&other| other == word).unwrap_or(0)
    }

    /// Whether it is `word`, with or without brackets after it.
    pub fn is(self, word: &str) -> bool {
        self.as_group().is_some_and(|group| group.name == word)
    }

    /// One optional field of a record, ahead of reading it. Nothing is reported.
    pub fn peek(self, name: &'static str) -> Option<Cursor<'a>> {
        Fields { owner: self, entries: &self.as_group()?.fields, asked: Vec::new(), missing: Vec::new() }.get(name)
    }

    pub fn item_count(self) -> usize {
        self.as_group().map_or(0, |group| group.items.len())
    }

    /// The `N` unnamed values in brackets. `form` shows the user how to write them.
    pub fn items<const N: usize>(self, form: &str) -> [Cursor<'a>; N] {
        match self.as_group() {
            Some(group) if group.items.len() == N && group.fields.is_empty() => {
                std::array::from_fn(|index| self.at(&group.items[index]))
            }
            _ => {
                self.report(|| format!("expected the form `{form}`"));
                [self.absent(); N]
            }
        }
    }

    /// Reads `(name: value, …)`. A field that `build` does not ask for is reported as unknown.
    pub fn record<T>(self, build: impl FnOnce(&mut Fields<'a>) -> T) -> T {
        let mut fields = self.fields();
        let built = build(&mut fields);
        fields.finish(None);
        built
    }

    /// As `record`, where `build` asks for exactly the fields in `table`.
    pub fn record_of<T>(self, table: &Table, build: impl FnOnce(&mut Fields<'a>) -> T) -> T {
        let mut fields = self.fields();
        let built = build(&mut fields);
        if cfg!(debug_assertions) && !self.has_problems() {
            let asked = BTreeSet::from_iter(fields.asked.iter().copied().filter(|&name| name != "color"));
            assert_eq!(asked, BTreeSet::from_iter(table.names()), "the reader of `{}` and its words", table.name);
        }
        fields.finish(Some(table));
        built
    }

    fn fields(self) -> Fields<'a> {
        let (owner, entries): (Cursor, &[Entry]) = match self.as_group() {
            Some(group) if group.items.is_empty() => (self, &group.fields),
            Some(group) => {
                self.at(&group.items[0]).expected::<()>("a named field, as in `name: value`");
                (self.absent(), &[])
            }
            None => (self.absent(), self.expected("`(name: value, …)`")),
        };
        self.report_repeats(entries);
        Fields { owner, entries, asked: Vec::new(), missing: Vec::new() }
    }
}

pub struct Fields<'a> {
    owner: Cursor<'a>,
    entries: &'a [Entry],
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn find(&mut self, name: &'static str) -> Option<Cursor<'a>> {
        self.asked.push(name);
        let cursor = self.owner.at(&self.entries.iter().find(|entry| entry.key == name)?.node);
        Some(match cursor.as_group() {
            Some(Group { name, items, fields }) if name == "Some" && items.len() == 1 && fields.is_empty() => {
                cursor.at(&items[0])
            }
            _ => cursor,
        })
    }

    /// A field that may be left out, or be `None`.
    pub fn get(&mut self, name: &'static str) -> Option<Cursor<'a>> {
        self.find(name).filter(|cursor| !cursor.as_group().is_some_and(|word| word.name == "None" && word.is_bare()))
    }

    pub fn need(&mut self, name: &'static str) -> Cursor<'a> {
        self.find(name).unwrap_or_else(|| {
            self.missing.push(name);
            self.owner.absent()
        })
    }

    /// `colour`, in either spelling but not both.
    pub fn colour(&mut self) -> Option<Cursor<'a>> {
        let found = self.get("colour").or(self.get("color"));
        let spellings = || self.entries.iter().filter(|entry| matches!(entry.key.as_str(), "colour" | "color"));
        if let Some(second) = spellings().next().and_then(|first| spellings().find(|entry| entry.key != first.key)) {
            self.owner.report_at(second.place, || "`colour` is repeated: `color` is the same field".to_owned());
        }
        found
    }

    fn finish(mut self, table: Option<&Table>) {
        for entry in self.entries.iter().filter(|entry| !self.asked.contains(&entry.key.as_str())) {
            self.owner.report_at(entry.place, || {
                let known = table.map_or(self.asked.clone(), Table::names);
                // A misspelt field is one mistake, not an unknown field and a missing one.
                let meant = nearest(&entry.key, &known);
                self.missing.retain(|&name| Some(name) != meant);
                unknown("field", &entry.key, &known)
            });
        }
        for name in self.missing {
            self.owner.report(|| format!("the field `{name}` is missing"));
        }
    }
}
