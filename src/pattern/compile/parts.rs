//! Reads parts, the named steps that `Call` runs. Each is read once, when it is first needed.

use super::{Compiler, Uses};
use crate::{
    pattern::{Call, Expression, MOST_ARGUMENTS, Steps},
    problem::{quoted, unknown},
    ron::{Cursor, Fields},
};
use std::{mem, rc::Rc};

const DEEPEST_CALLS: usize = 8;

pub enum Part<'a> {
    Unread(Cursor<'a>),
    BeingRead,
    Read(ReadPart<'a>),
}

#[derive(Clone)]
pub struct ReadPart<'a> {
    params: Vec<(&'a str, f64)>,
    steps: Rc<Steps>,
    uses: Uses,
    /// The longest chain of calls that starts with it.
    depth: usize,
}

impl<'a> Compiler<'a> {
    /// Problems with naming it are reported at `caller`.
    pub(super) fn part(&mut self, name: &'a str, caller: Cursor) -> Option<ReadPart<'a>> {
        let too_deep = || caller.report(|| format!("parts call each other past the limit of {DEEPEST_CALLS} deep"));
        match self.parts.get(name) {
            None => caller.report(|| unknown("part", name, &self.parts.keys().copied().collect::<Vec<_>>())),
            Some(Part::BeingRead) => {
                caller.report(|| format!("the part {} calls itself; use `Every` to repeat", quoted(name)))
            }
            Some(Part::Read(part)) if self.open_parts + part.depth > DEEPEST_CALLS => too_deep(),
            Some(Part::Read(part)) => return Some(part.clone()),
            Some(Part::Unread(_)) if self.open_parts >= DEEPEST_CALLS => too_deep(),
            Some(&Part::Unread(cursor)) => {
                self.parts.insert(name, Part::BeingRead);
                let part = cursor.record(|fields| self.read_part(fields));
                self.parts.insert(name, Part::Read(part.clone()));
                return Some(part);
            }
        }
        None
    }

    fn read_part(&mut self, fields: &mut Fields<'a>) -> ReadPart<'a> {
        let mut params = fields.get("params").map(Cursor::map).unwrap_or_default();
        if let Some((_, extra)) = params.get(MOST_ARGUMENTS) {
            extra.report(|| format!("a part has more params than the limit of {MOST_ARGUMENTS}"));
            params.truncate(MOST_ARGUMENTS);
        }
        let outer_arguments = mem::replace(&mut self.names.arguments, params.iter().map(|&(name, _)| name).collect());
        let (outer_uses, outer_depth) = (mem::take(&mut self.uses), mem::take(&mut self.call_depth));
        self.open_parts += 1;
        let steps = Rc::new(self.steps(fields.need("run")));
        self.open_parts -= 1;
        self.names.arguments = outer_arguments;
        ReadPart {
            params: params.into_iter().map(|(name, value)| (name, value.number())).collect(),
            steps,
            uses: mem::replace(&mut self.uses, outer_uses),
            depth: mem::replace(&mut self.call_depth, outer_depth) + 1,
        }
    }

    pub(super) fn call(&mut self, fields: &mut Fields<'a>) -> Option<Call> {
        let (name, given) = (fields.need("part"), fields.get("with").map(Cursor::map).unwrap_or_default());
        let part = self.part(name.as_text().or_else(|| name.expected("text in quotes"))?, name)?;
        self.uses.add(part.uses);
        self.call_depth = self.call_depth.max(part.depth);
        let (known, mut arguments): (Vec<&str>, Vec<Expression>) =
            part.params.iter().map(|&(name, default)| (name, Expression::constant(default))).unzip();
        for (name, value) in given {
            match known.iter().position(|&param| param == name) {
                Some(index) => arguments[index] = self.number(value),
                None => value.report(|| unknown("param", name, &known)),
            }
        }
        Some(Call { part: part.steps, arguments })
    }
}
