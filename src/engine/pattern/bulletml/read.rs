//! Reads a BulletML file into a `Document`, and collects every problem.

use super::document::*;
use super::xml::{self, Tree};
use crate::engine::pattern::Expression;
use crate::engine::pattern::parse_expression::{self, Names};
use crate::problem::{MAX_PROBLEMS, Place, Problem, grouped, quoted, sort_by_place, unknown};
use crate::trees::CollectTree;
use roxmltree::Node;
use std::collections::BTreeMap;

const COMMANDS: &[&str] =
    &["repeat", "fire", "fireRef", "changeSpeed", "changeDirection", "accel", "wait", "vanish", "action", "actionRef"];
/// What the shared reader of expressions calls `$1` to `$9`. Each has the same length, so error columns stay right.
const PARAM_NAMES: [&str; PARAMS] = ["_1", "_2", "_3", "_4", "_5", "_6", "_7", "_8", "_9"];

/// For each `fire`: its place, and its bullet's label.
type Origins = Vec<(Place, String)>;

/// Also gives its warnings.
pub fn read(text: &str) -> Result<(Document, Origins, Vec<Problem>), Vec<Problem>> {
    let tree = xml::parse(text).map_err(|problem| vec![problem])?;
    let params = PARAM_NAMES.into_iter().zip(0..).collect_tree();
    let names = Names { params, is_bulletml: true, ..Names::default() };
    let (document, labels, origins, problems, warnings) = Default::default();
    let mut reader = Reader { tree: &tree, names, document, labels, origins, problems, warnings };
    reader.root(tree.document.root_element());
    let Reader { document, origins, mut problems, warnings, .. } = reader;
    sort_by_place(&mut problems);
    if problems.is_empty() { Ok((document, origins, warnings)) } else { Err(problems) }
}

/// An element's name, without its namespace.
fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

struct Reader<'a> {
    tree: &'a Tree<'a>,
    names: Names<'a>,
    document: Document,
    /// The children of the root, by their element and their label.
    labels: BTreeMap<(&'a str, &'a str), usize>,
    origins: Origins,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl<'a> Reader<'a> {
    /// The cause is made only if it will be kept, because suggestions are slow to find.
    fn report_at(&mut self, place: Place, cause: impl FnOnce(&Self) -> String) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(Problem::new(place, cause(self)));
        }
    }

    fn report(&mut self, node: Node, cause: impl FnOnce(&Self) -> String) {
        self.report_at(self.tree.place(node), cause);
    }

    /// The child elements whose names are `known`. The others are reported.
    fn children(&mut self, node: Node<'a, 'a>, known: &[&str]) -> Vec<Node<'a, 'a>> {
        let (children, others): (Vec<_>, Vec<_>) =
            node.children().filter(Node::is_element).partition(|&child| known.contains(&name(child)));
        for other in others {
            // Published files have these, and libbulletml passes over them.
            if name(node) == "bullet" && COMMANDS.contains(&name(other)) {
                let cause = format!("a `{}` directly inside `bullet` is ignored; put it in an `action`", name(other));
                self.warnings.push(Problem::new(self.tree.place(other), cause));
                continue;
            }
            self.report(other, |_| match known {
                [] => format!("{} holds no elements", quoted(name(node))),
                _ => unknown(&format!("element in `{}`:", name(node)), name(other), known),
            });
        }
        children
    }

    /// The one of `children` that has any of `names`.
    fn single(&mut self, children: &[Node<'a, 'a>], names: &[&str]) -> Option<Node<'a, 'a>> {
        let mut found = children.iter().copied().filter(|&child| names.contains(&name(child)));
        let first = found.next();
        found.for_each(|second| self.report(second, |_| format!("`{}` is repeated", names[0])));
        first
    }

    fn needed(&mut self, parent: Node, children: &[Node<'a, 'a>], names: &[&str]) -> Option<Node<'a, 'a>> {
        let found = self.single(children, names);
        if found.is_none() {
            self.report(parent, |_| format!("this `{}` has no `{}`", name(parent), names.join("` or `")));
        }
        found
    }

    fn root(&mut self, root: Node<'a, 'a>) {
        if name(root) != "bulletml" {
            return self.report(root, |_| unknown("root element", name(root), &["bulletml"]));
        }
        self.document.is_horizontal = self.kind(root, &["none", "vertical", "horizontal"]) == Some(2);
        // Every element gets its index before any is read, as a reference may come before what it names.
        let children = self.children(root, &["action", "fire", "bullet"]);
        let indices: Vec<usize> = children.iter().map(|&child| self.reserve(child)).collect();
        for (&child, &index) in children.iter().zip(&indices) {
            let Some(label) = child.attribute("label") else { continue };
            let is_top = name(child) == "action" && label.starts_with("top");
            self.document.tops.extend(is_top.then_some(index));
            // As in libbulletml, the last with a label is the one that it names.
            self.labels.insert((name(child), label), index);
        }
        children.into_iter().zip(indices).for_each(|(child, index)| self.fill(child, index));
        if self.document.tops.is_empty() {
            self.report(root, |_| NO_TOP.to_owned());
        }
    }

    fn reserve(&mut self, node: Node) -> usize {
        fn push<T: Default>(list: &mut Vec<T>) -> usize {
            list.push(T::default());
            list.len() - 1
        }
        match name(node) {
            "fire" => {
                if self.origins.len() == 1 << 16 {
                    self.report(node, |_| format!("this `fire` passes the limit of {} in a file", grouped(1 << 16)));
                }
                let bullet = node.children().find(|&child| name(child).starts_with("bullet"));
                let label = bullet.and_then(|bullet| bullet.attribute("label")).unwrap_or("bullet");
                self.origins.push((self.tree.place(node), label.to_owned()));
                push(&mut self.document.fires)
            }
            "bullet" => push(&mut self.document.bullets),
            _ => push(&mut self.document.actions),
        }
    }

    fn fill(&mut self, node: Node<'a, 'a>, index: usize) {
        match name(node) {
            "fire" => {
                let children = self.children(node, &["direction", "speed", "bullet", "bulletRef"]);
                let bullet = self.needed(node, &children, &["bullet", "bulletRef"]);
                let bullet = bullet.map(|bullet| self.reference(bullet)).unwrap_or_default();
                self.document.fires[index] = Fire { launch: self.launch(&children), bullet };
            }
            "bullet" => {
                let children = self.children(node, &["direction", "speed", "action", "actionRef"]);
                let of = |kind: &'static str| children.iter().copied().filter(move |&child| name(child) == kind);
                let actions = self.sequence(of("action").chain(of("actionRef")).collect());
                self.document.bullets[index] = Bullet { launch: self.launch(&children), actions };
            }
            _ => {
                let children = self.children(node, COMMANDS);
                self.document.actions[index] = children.into_iter().map(|child| self.command(child)).collect();
            }
        }
    }

    /// Makes an action of `commands`.
    fn sequence(&mut self, commands: Vec<Node<'a, 'a>>) -> usize {
        let commands = commands.into_iter().map(|child| self.command(child)).collect();
        self.document.actions.push(commands);
        self.document.actions.len() - 1
    }

    fn reference(&mut self, node: Node<'a, 'a>) -> Reference {
        let Some(kind) = name(node).strip_suffix("Ref") else {
            let index = self.reserve(node);
            self.fill(node, index);
            return Reference { index, params: None };
        };
        let label = node.attribute("label");
        let index = label.and_then(|label| self.labels.get(&(kind, label))).copied();
        if index.is_none() {
            self.report(node, |reader| {
                let Some(label) = label else { return format!("this `{kind}Ref` has no `label`") };
                let known: Vec<&str> = reader.labels.keys().filter(|key| key.0 == kind).map(|key| key.1).collect();
                unknown(&format!("{kind} label"), label, &known)
            });
        }
        let params = self.children(node, &["param"]).into_iter().map(|param| self.number(param)).collect();
        Reference { index: index.unwrap_or(0), params: Some(params) }
    }

    fn command(&mut self, node: Node<'a, 'a>) -> Command {
        let kind = match name(node) {
            "action" | "actionRef" => CommandKind::Action(self.reference(node)),
            "fire" | "fireRef" => CommandKind::Fire(self.reference(node)),
            "wait" => CommandKind::Wait(self.number(node)),
            "repeat" => {
                let mut children = self.children(node, &[COMMANDS, &["times"]].concat());
                let times = self.needed_number(node, &children, "times");
                children.retain(|&child| name(child) != "times");
                CommandKind::Repeat(times, self.sequence(children))
            }
            "changeDirection" => self.change(node, &[("direction", Quantity::Direction)]),
            "changeSpeed" => self.change(node, &[("speed", Quantity::Speed)]),
            "accel" => self.change(node, &[("horizontal", Quantity::Horizontal), ("vertical", Quantity::Vertical)]),
            _ => {
                self.children(node, &[]);
                CommandKind::Vanish
            }
        };
        Command { place: self.tree.place(node), kind }
    }

    fn change(&mut self, node: Node<'a, 'a>, parts: &[(&str, Quantity)]) -> CommandKind {
        let children = self.children(node, &parts.iter().map(|part| part.0).chain(["term"]).collect::<Vec<_>>());
        let mut values = Vec::new();
        for &(part, quantity) in parts {
            let child =
                if parts.len() == 1 { self.needed(node, &children, &[part]) } else { self.single(&children, &[part]) };
            values.extend(child.map(|child| (quantity, self.value(child))));
        }
        CommandKind::Change(self.needed_number(node, &children, "term"), values)
    }

    fn launch(&mut self, children: &[Node<'a, 'a>]) -> Launch {
        ["direction", "speed"].map(|part| self.single(children, &[part]).map(|child| self.value(child)))
    }

    /// The index in `known` of its `type`.
    fn kind(&mut self, node: Node, known: &[&str]) -> Option<usize> {
        let given = node.attribute("type")?;
        let index = known.iter().position(|&kind| kind == given.trim());
        if index.is_none() {
            self.report(node, |_| unknown("type", given, known));
        }
        index
    }

    fn value(&mut self, node: Node<'a, 'a>) -> Value {
        let first = usize::from(name(node) != "direction");
        let index = self.kind(node, &["aim", "absolute", "relative", "sequence"][first..]).unwrap_or(0);
        let kind = [ValueType::Aim, ValueType::Absolute, ValueType::Relative, ValueType::Sequence][first + index];
        Value { kind, number: self.number(node) }
    }

    fn needed_number(&mut self, parent: Node, children: &[Node<'a, 'a>], part: &str) -> Expression {
        self.needed(parent, children, &[part]).map_or(Expression::constant(0.0), |child| self.number(child))
    }

    fn number(&mut self, node: Node<'a, 'a>) -> Expression {
        self.children(node, &[]);
        let (mut text, mut places) = (String::new(), Vec::new());
        // White space means nothing, even within a number.
        for piece in node.children().filter(Node::is_text) {
            let mut place = self.tree.place(piece);
            for letter in piece.text().unwrap_or_default().chars() {
                if !letter.is_whitespace() {
                    text.push(letter);
                    places.resize(text.len(), place);
                }
                place = place.after(letter.encode_utf8(&mut [0; 4]));
            }
        }
        let parsed = translate(&text).and_then(|plain| {
            parse_expression::parse(&plain, &self.names)
                .map_err(|error| (plain.len() - error.rest.len(), error.describe(&self.names)))
        });
        parsed.unwrap_or_else(|(at, cause)| {
            self.report_at(places.get(at).or(places.last()).copied().unwrap_or(self.tree.place(node)), |_| cause);
            Expression::constant(0.0)
        })
    }
}

/// Rewrites a BulletML expression in the syntax of RON patterns, or gives the offset and the cause of an error.
fn translate(text: &str) -> Result<String, (usize, String)> {
    let mut plain = String::new();
    while let Some(letter) = text[plain.len()..].chars().next() {
        let rest = &text[plain.len()..];
        if letter.is_ascii_digit() || ".+-*/%()".contains(letter) {
            plain.push(letter);
            continue;
        }
        let end = rest.char_indices().skip(1).find(|(_, letter)| !letter.is_alphanumeric());
        let word = &rest[..end.map_or(rest.len(), |(at, _)| at)];
        match word.as_bytes() {
            b"$rand" | b"$rank" => plain.extend([" ", &word[1..]]),
            [b'$', b'1'..=b'9'] => plain.extend(["_", &word[1..]]),
            _ => {
                let cause = format!("{} is not a number, `$rand`, `$rank`, or one of `$1` to `$9`", quoted(word));
                return Err((plain.len(), cause));
            }
        }
    }
    Ok(plain)
}
