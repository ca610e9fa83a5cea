//! A compiled pattern.

use super::{
    Expression,
    look::{Colour, Look},
    shape::Shape,
};
use crate::problem::Place;

#[derive(Debug)]
pub struct Program {
    /// As errors show it.
    pub path: String,
    pub name: String,
    pub params: Vec<(String, f64)>,
    pub bullets: Vec<BulletKind>,
    /// Every `Fire` of the file. A bullet remembers its index here.
    pub fires: Vec<Fire>,
    pub run: Steps,
}

#[derive(Debug)]
pub struct BulletKind {
    pub look: Look,
    pub colour: Colour,
    pub size: Expression,
    pub speed: Expression,
    pub accel: Expression,
    pub turn: Expression,
    pub life: Option<Expression>,
    pub damage: Expression,
    pub pierce: Expression,
    pub run: Steps,
    pub on_hit: Steps,
}

#[derive(Debug)]
pub struct Fire {
    pub bullet: usize,
    pub angle: Expression,
    pub aim: bool,
    pub shapes: Vec<Shape>,
}

/// Steps that run in order.
///
/// Steps cannot recurse, so all that a sleeping script must remember fits a fixed row of registers.
/// A list uses one for its current step, and its steps share the rest.
#[derive(Debug, Default)]
pub struct Steps {
    pub steps: Vec<Step>,
    pub registers: usize,
}

#[derive(Debug)]
pub struct Step {
    pub place: Place,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    Fire(u16),
    Wait(Expression),
    Every(Every),
    /// The number of registers that each branch needs, and the branch.
    Together(Vec<(usize, Step)>),
    Do(Steps),
    Vanish,
    Explode {
        radius: Expression,
        damage: Expression,
    },
}

#[derive(Debug)]
pub struct Every {
    pub ticks: Expression,
    pub times: Option<Expression>,
    pub run: Steps,
}

impl Every {
    /// The round, the number of rounds, their length, and the tick this one may end.
    pub const REGISTERS: usize = 4;
}

impl Steps {
    pub fn new(steps: Vec<Step>) -> Steps {
        Steps { registers: 1 + steps.iter().map(Step::registers).max().unwrap_or(0), steps }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }
}

impl Step {
    pub fn registers(&self) -> usize {
        match &self.action {
            Action::Fire(_) | Action::Vanish | Action::Explode { .. } => 0,
            Action::Wait(_) => 1,
            Action::Every(every) => Every::REGISTERS + every.run.registers,
            Action::Together(branches) => branches.iter().map(|(registers, _)| 1 + registers).sum(),
            Action::Do(steps) => steps.registers,
        }
    }
}
