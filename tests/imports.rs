//! Reads the source, and checks that imports run one way and that the simulation knows no platform.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

/// The top-level modules. Each may import only those after it.
const ORDER: &[&str] = &[
    "main",
    "lib",
    "app",
    "api",
    "cli",
    "screens",
    "diagnostics",
    "view",
    "sound",
    "saves",
    "measure",
    "replay",
    "timeline",
    "platform",
    "assets",
    "solver",
    "game",
    "art",
    "recordings",
    "song",
    "engine",
    "ron",
    "words",
    "problem",
    "accents",
    "trees",
];
/// This module and those after it are deterministic, so they may not name anything in `PLATFORM_PATHS`.
const TOP_OF_SIMULATION: &str = "assets";
const PLATFORM_PATHS: [&str; 5] = ["macroquad", "clap", "std::fs", "std::time", "std::env"];

const ITEM_KEYWORDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];

/// `a::b::C` is `["a", "b", "C"]`. A file is known by its module's path from the crate's root.
type Path = Vec<String>;

/// What one file says, outside its `#[cfg(test)]` items.
#[derive(Default)]
struct File {
    /// Every path that it imports or writes in its code. A `pub use` in a `mod.rs` or `lib.rs` is left out.
    paths: BTreeSet<Path>,
    /// What each `use` brings into scope, by name. A glob's name is `*`.
    uses: Vec<(String, Path)>,
    /// The names of its top-level items.
    defined: BTreeSet<String>,
    /// The children that it declares with `#[cfg(test)] mod name;`.
    test_modules: Vec<String>,
    is_folder_root: bool,
}

/// A token as text. A group is its opening bracket, with its contents beside it.
struct Token {
    text: String,
    contents: Vec<Token>,
}

fn tokens(stream: TokenStream) -> Vec<Token> {
    let token = |tree| match tree {
        TokenTree::Group(group) => {
            let bracket = if group.delimiter() == Delimiter::Brace { "{" } else { "(" };
            Token { text: bracket.to_owned(), contents: tokens(group.stream()) }
        }
        other => Token { text: other.to_string(), contents: Vec::new() },
    };
    stream.into_iter().map(token).collect()
}

fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().map(|token| token.text.as_str()).take(texts.len()).eq(texts.iter().copied())
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Splits `a::b::c` off the front of `tokens`.
fn split_path(mut tokens: &[Token]) -> (Path, &[Token]) {
    let mut path = Path::new();
    while let Some(first) = tokens.first().filter(|first| is_name(&first.text) || first.text == "*") {
        path.push(first.text.clone());
        if !starts_with(&tokens[1..], &[":", ":"]) {
            return (path, &tokens[1..]);
        }
        tokens = &tokens[3..];
    }
    (path, tokens)
}

/// Flattens `a::{b::{self, c}, d as e}` into each name and its whole path.
fn flatten_use(prefix: &[String], tree: &[Token]) -> Vec<(String, Path)> {
    let (own, rest) = split_path(tree);
    let mut path = [prefix, &own].concat();
    if starts_with(rest, &["{"]) {
        let branches = rest[0].contents.split(|token| token.text == ",").filter(|branch| !branch.is_empty());
        return branches.flat_map(|branch| flatten_use(&path, branch)).collect();
    }
    if own == ["self"] {
        path.pop();
    }
    let name = if starts_with(rest, &["as"]) { Some(&rest[1].text) } else { path.last() };
    name.map(|name| (name.clone(), path.clone())).into_iter().collect()
}

impl File {
    /// `inline_modules` counts the `mod name { … }` blocks around `all`.
    fn scan(&mut self, all: &[Token], is_top_level: bool, inline_modules: usize) {
        // Inside an inline module, `super` is still this file.
        let from_file = |path: Path| {
            let supers = path.iter().take(inline_modules).take_while(|name| *name == "super").count();
            path[supers..].to_vec()
        };
        let mut at = 0;
        while let Some(token) = all.get(at) {
            let rest = &all[at..];
            let back = |count: usize| at.checked_sub(count).map_or("", |index| all[index].text.as_str());
            let length_through =
                |ends: &[&str]| rest.iter().position(|token| ends.contains(&token.text.as_str())).map_or(1, |i| i + 1);
            at += if is_test_attribute(rest) {
                // A comma ends a field or a variant, but not `fn f() -> Result<A, B>`.
                let is_item = rest[..length_through(&[","])]
                    .iter()
                    .any(|token| token.text == "impl" || ITEM_KEYWORDS.contains(&token.text.as_str()));
                let item = &rest[..length_through(if is_item { &[";", "{"] } else { &[";", "{", ","] })];
                self.test_modules.extend(item.iter().skip_while(|t| t.text != "mod").nth(1).map(|t| t.text.clone()));
                item.len()
            } else if token.text == "use" && !starts_with(&rest[1..], &["<"]) {
                let is_re_export = self.is_folder_root && (back(1) == "pub" || (back(2), back(1)) == ("pub", "("));
                for (name, path) in flatten_use(&[], &rest[1..]) {
                    let path = from_file(path);
                    self.paths.extend((!is_re_export).then(|| path.clone()));
                    self.uses.push((name, path));
                }
                length_through(&[";"])
            } else if !is_name(&token.text) {
                self.scan(&token.contents, false, inline_modules + usize::from(back(2) == "mod"));
                1
            } else {
                let (path, after) = split_path(rest);
                // `&'static T` and `*const T` define nothing.
                let is_item = ITEM_KEYWORDS.contains(&back(1)) && !["'", "*"].contains(&back(2));
                let is_member = (back(1) == "." && back(2) != ".") || (path.len() == 1 && starts_with(after, &[":"]));
                if is_item && is_top_level {
                    self.defined.insert(token.text.clone());
                } else if !is_item && !is_member && back(1) != "mod" {
                    self.paths.insert(from_file(path));
                }
                rest.len() - after.len()
            };
        }
    }
}

fn is_test_attribute(tokens: &[Token]) -> bool {
    starts_with(tokens, &["#", "("])
        && starts_with(&tokens[1].contents, &["cfg", "("])
        && starts_with(&tokens[1].contents[1].contents, &["test"])
}

/// The files of a crate that are not tests.
struct Crate(BTreeMap<Path, File>);

impl Crate {
    /// Takes each file's path under `src`, and its text.
    fn new(sources: &[(impl AsRef<str>, impl AsRef<str>)]) -> Crate {
        let mut files = BTreeMap::new();
        for (name, text) in sources {
            let mut module: Path = name.as_ref().trim_end_matches(".rs").split('/').map(str::to_owned).collect();
            let is_folder_root = module.pop_if(|last| last == "mod" || name.as_ref() == "lib.rs").is_some();
            let mut file = File { is_folder_root, ..File::default() };
            file.scan(&tokens(text.as_ref().parse().expect("it is Rust")), true, 0);
            files.insert(module, file);
        }
        let mut tests = Vec::new();
        for (module, file) in &files {
            let folder = if module == &["main"] { &[] } else { &module[..] };
            tests.extend(file.test_modules.iter().map(|name| child(folder, name)));
        }
        files.retain(|module, _| !tests.iter().any(|test| module.starts_with(test)));
        files.entry(Path::new()).or_default();
        Crate(files)
    }

    /// The file that defines what `path` names in `module`. Naming a module imports nothing, so that gives `None`.
    /// `followed` holds the lookups in progress, because globs can lead back to each other.
    fn resolve(&self, module: &[String], path: &[String], followed: &[Path]) -> Option<Path> {
        let ((name, rest), file) = (path.split_first()?, self.0.get(module)?);
        match name.as_str() {
            "crate" | "curtainfire" => return self.resolve(&[], rest, followed),
            "super" => return self.resolve(module.split_last()?.1, rest, followed),
            "self" => return self.resolve(module, rest, followed),
            "*" => return Some(module.to_vec()),
            _ => {}
        }
        let named = child(module, name);
        let is_module = self.0.contains_key(&named);
        if is_module && !rest.is_empty() {
            return self.resolve(&named, rest, followed);
        } else if file.defined.contains(name) || followed.contains(&named) {
            return Some(module.to_vec());
        }
        let followed = [followed, &[named]].concat();
        if let Some((_, used)) = file.uses.iter().find(|(alias, _)| alias == name) {
            return self.resolve(module, &[used, rest].concat(), &followed);
        }
        let globs = file.uses.iter().filter(|(alias, _)| alias == "*").map(|(_, glob)| &glob[..glob.len() - 1]);
        let mut through_globs = globs.filter_map(|glob| self.resolve(module, &[glob, path].concat(), &followed));
        // A name that is found nowhere is a local, another crate's, or an item that a macro defines here.
        through_globs.find(|found| self.0[found].defined.contains(name)).or((!is_module).then(|| module.to_vec()))
    }

    /// Each import of one file by another: the importer, the imported, and a line that describes it.
    fn imports(&self) -> Vec<(&Path, Path, String)> {
        let paths = self.0.iter().flat_map(|(module, file)| file.paths.iter().map(move |path| (module, path)));
        let import = |(module, path): (_, &Path)| {
            let module: &Path = module;
            let imported = self.resolve(module, path, &[]).filter(|imported| imported != module)?;
            let line = format!("{} uses {}, from {}", shown(module), path.join("::"), shown(&imported));
            Some((module, imported, line))
        };
        paths.filter_map(import).collect()
    }

    /// One circle for each folder that has any, as the imports that form it.
    fn circles(&self) -> Vec<String> {
        let mut folders: BTreeMap<&[String], Graph> = BTreeMap::new();
        for (importer, imported, line) in self.imports() {
            let depth = importer.iter().zip(&imported).take_while(|(a, b)| a == b).count();
            let [from, to] = [importer, &imported].map(|module| module.get(depth).cloned().unwrap_or_default());
            folders.entry(&importer[..depth]).or_default().entry(from).or_default().entry(to).or_insert(line);
        }
        let circle = |graph: &Graph| graph.keys().find_map(|node| route(graph, node, node, &mut BTreeSet::new()));
        folders.values().filter_map(circle).collect()
    }
}

/// For each file or subfolder of one folder, those that it imports, each with an example. `mod.rs` is "".
type Graph = BTreeMap<String, BTreeMap<String, String>>;

/// A chain of imports that leads `from` one node `to` another, a line each.
fn route<'a>(graph: &'a Graph, from: &str, to: &str, visited: &mut BTreeSet<&'a str>) -> Option<String> {
    graph.get(from)?.iter().find_map(|(next, line)| match next == to {
        true => Some(line.clone()),
        false if visited.insert(next) => Some(format!("{line}\n{}", route(graph, next, to, visited)?)),
        false => None,
    })
}

fn child(module: &[String], name: &str) -> Path {
    [module, &[name.to_owned()]].concat()
}

fn shown(module: &[String]) -> String {
    if module.is_empty() { "lib".to_owned() } else { module.join("/") }
}

/// Where the top-level module that holds `module` stands in `ORDER`.
fn rank(module: &[String]) -> Option<usize> {
    ORDER.iter().position(|&name| name == module.first().map_or("lib", String::as_str))
}

fn sources() -> Vec<(String, String)> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        (path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), fs::read_to_string(path).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(read).collect()
}

#[track_caller]
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<String> = complaints.into_iter().collect();
    assert!(complaints.is_empty(), "\n{}\n", complaints.join("\n\n"));
}

#[test]
fn top_level_modules_import_only_those_below_them() {
    let source = Crate::new(&sources());
    let unlisted = source.0.keys().filter(|module| module.len() == 1 && rank(module).is_none());
    assert_none(unlisted.map(|module| format!("{} is not in ORDER", shown(module))));
    let imports = source.imports();
    assert!(imports.len() > 200, "only {} imports were found", imports.len());
    assert_none(imports.into_iter().filter(|(from, to, _)| rank(to) < rank(from)).map(|(_, _, line)| line));
}

#[test]
fn no_folder_has_an_import_circle() {
    assert_none(Crate::new(&sources()).circles());
}

#[test]
fn the_simulation_knows_no_window_file_clock_or_argument() {
    let top = rank(&[TOP_OF_SIMULATION.to_owned()]).expect("it is in ORDER");
    let mut complaints = Vec::new();
    for (module, file) in Crate::new(&sources()).0.iter().filter(|(module, _)| rank(module) >= Some(top)) {
        for path in file.paths.iter().chain(file.uses.iter().map(|(_, path)| path)).map(|path| path.join("::")) {
            if PLATFORM_PATHS.iter().any(|banned| format!("{path}::").starts_with(&format!("{banned}::"))) {
                complaints.push(format!("{} names {path}", shown(module)));
            }
        }
    }
    assert_none(complaints);
}

#[test]
fn nothing_is_leaked_to_get_a_static_lifetime() {
    let complaint = |(name, text): (String, String)| {
        let found = ["&'static mut", "Box::leak", ".leak()"].into_iter().find(|banned| text.contains(banned))?;
        Some(format!("{name} has {found}"))
    };
    assert_none(sources().into_iter().filter_map(complaint));
}

/// The circles in a crate whose `a/y.rs` ends with `code`, and in which `a/mod.rs` and `a/x.rs` use `a/y.rs`.
fn circles_with(code: &str) -> Vec<String> {
    let sources = [
        ("lib.rs", "mod a;"),
        ("a/mod.rs", "mod x; mod y; mod z; pub use x::X; pub use y::Y; pub use z::*; pub struct Root(Y);"),
        ("a/x.rs", "use super::Y; pub struct X(Y);"),
        ("a/y.rs", &format!("pub struct Y; {code}")),
        ("a/z/mod.rs", "mod deep; pub use deep::Deep;"),
        ("a/z/deep.rs", "pub struct Deep(crate::a::y::Y);"),
    ];
    Crate::new(&sources).circles()
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    assert_eq!(circles_with("use super::X;"), ["a/x uses Y, from a/y\na/y uses super::X, from a/x"]);
    for code in [
        "use crate::{a::{x::{self, X as Other}}};",
        "use super::x; fn f(_: x::X) {}",
        "fn f() { println!(\"{}\", crate::a::X::NAME); }",
        "struct S(&'static super::X);",
        "use super::Root;",
        "use super::Deep;",
        "use super::x::*;",
        "pub use super::X;",
        "mod inner { use super::super::X; }",
        "#[cfg(test)] use std::{fs, io}; use super::X;",
    ] {
        assert_eq!(circles_with(code).len(), 1, "{code}");
    }
}

#[test]
fn tests_comments_and_re_exports_make_no_circle() {
    for code in [
        "",
        "#[cfg(test)] mod tests { use crate::a::X; }",
        "#[cfg(test)] fn f() -> Result<(), super::X> {}",
        "/// See `super::X`.\nconst A: &str = \"super::X\";",
    ] {
        assert_none(circles_with(code));
    }
}
