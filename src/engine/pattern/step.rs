//! The steps of a compiled pattern, and the registers that each needs while it sleeps.

use super::{
    Expression, Var,
    look::{AnyLook, Look},
    shape::Shape,
};
use crate::problem::Place;
use std::sync::Arc;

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
    Laser(Box<LaserStep>),
    Wait(Expression),
    Every(Box<Every>),
    /// The number of registers that each branch needs, and the branch.
    Together(Vec<(usize, Step)>),
    Do(Steps),
    Call(Call),
    Change(Box<Change>),
    Move(Box<Move>),
    Spin(Box<Spin>),
    Vanish,
    Explode {
        radius: Expression,
        damage: Expression,
    },
    Push {
        radius: Expression,
        strength: Expression,
    },
    Set(Var, Expression),
    If(Box<If>),
    /// The test, and its `trigger_distance`.
    WaitUntil(Box<(Expression, Option<Expression>)>),
    /// `None` if no bullet listens for it.
    Signal(Option<usize>),
    Travel(Box<Travel>),
    /// An index into `Program::enemies`.
    Spawn(usize, Box<Volley>),
    Cancel(Box<Cancel>),
    /// With no speed, it is `Hold`.
    Pull(Box<Pull>),
    /// An index into `SOUNDS`, or past them the number of one of the game's own.
    Sound(u8),
    Shake(Expression),
}

pub const SOUNDS: &[&str] = &["chime", "bell", "tick", "zap", "charge", "freeze", "whoosh", "boom"];

#[derive(Debug)]
pub struct If {
    pub test: Expression,
    pub then: Steps,
    pub otherwise: Steps,
}

/// Moves the enemy that carries the emitter.
#[derive(Debug)]
pub struct Travel {
    pub way: Way,
    pub ticks: Expression,
}

#[derive(Debug)]
pub enum Way {
    Go { x: Option<Expression>, y: Option<Expression> },
    Dash { angle: Expression, aim: bool, speed: Expression },
    Follow { speed: Expression },
}

#[derive(Debug)]
pub struct Cancel {
    pub radius: Option<Expression>,
    /// Only this kind.
    pub bullet: Option<usize>,
    pub gives_items: bool,
    /// Whether it is a weapon's, and takes the bullets that are fired at the player in place of its own.
    pub takes_hostile: bool,
}

#[derive(Debug)]
pub struct Pull {
    pub speed: Option<Expression>,
    /// With one, it is a wind that blows that way across the field.
    pub angle: Option<Expression>,
    pub ticks: Expression,
}

/// What a bullet has, and a `Fire` or a `Change` can replace.
#[derive(Debug)]
pub struct Style {
    pub colour: Option<Expression>,
    pub size: Option<Expression>,
    pub speed: Option<Expression>,
    /// `None` if it has none of these.
    pub paint: Option<Box<PaintFields>>,
}

#[derive(Debug)]
pub struct PaintFields {
    /// In place of `Style::colour`. Each is from 0 to 255.
    pub rgb: Option<[Expression; 3]>,
    pub opacity: Option<Expression>,
    pub delay: Option<Expression>,
    pub is_additive: Option<bool>,
    pub is_harmless: Option<bool>,
}

/// Where the members of a `Fire`, a `Laser` or a `Spawn` go.
#[derive(Debug)]
pub struct Volley {
    pub angle: Expression,
    pub aim: bool,
    /// The point of the field that it comes from, in place of whatever runs it.
    pub from: Option<Box<[Expression; 2]>>,
    pub shapes: Vec<Shape>,
    /// Whether `Mirror` is among its shapes. Where it stands makes no difference.
    pub is_mirrored: bool,
    /// One for each var of the bullet that is fired.
    pub with: Vec<Expression>,
}

#[derive(Debug)]
pub struct LaserStep {
    pub volley: Volley,
    pub colour: Expression,
    pub length: Expression,
    pub width: Expression,
    pub turn: Expression,
    pub warning: Option<Expression>,
    pub life: Expression,
    pub damage: Expression,
    /// An index into `Program::laser_runs`.
    pub run: Option<u32>,
}

#[derive(Debug)]
pub struct Every {
    pub ticks: Expression,
    pub times: Option<Expression>,
    pub until: Option<Expression>,
    /// The local that holds its round, if that has a name.
    pub local: Option<usize>,
    pub run: Steps,
}

#[derive(Debug)]
pub struct Call {
    pub part: Arc<Steps>,
    /// One for each of the part's params.
    pub arguments: Vec<Expression>,
}

#[derive(Debug)]
pub struct Change {
    pub look: Option<AnyLook<Look>>,
    pub style: Style,
    pub angle: Option<Expression>,
    pub aim: bool,
    pub accel: Option<Expression>,
    pub turn: Option<Expression>,
    pub gravity: Option<Expression>,
    pub homing: Option<Expression>,
    pub orbit: Option<Expression>,
    /// For a laser.
    pub length: Option<Expression>,
    pub width: Option<Expression>,
    pub ticks: Option<Expression>,
}

#[derive(Debug)]
pub struct Move {
    pub x: Expression,
    pub y: Expression,
    pub ticks: Expression,
}

#[derive(Debug)]
pub struct Spin {
    pub turn: Expression,
    pub accel: Expression,
    pub limit: Expression,
}

/// The round, the number of rounds, their length, the tick after which none starts, and the tick that this one may end.
pub const EVERY_REGISTERS: usize = 5;
/// While it eases: the tick that it ends, and the speed, accel, turn and size that it ends with.
pub const CHANGE_REGISTERS: usize = 5;
/// The ticks that it starts and ends, and the points that it goes from and to.
pub const MOVE_REGISTERS: usize = 6;

impl Steps {
    pub fn new(steps: Vec<Step>) -> Steps {
        Steps { registers: steps.iter().map(Step::registers).max().unwrap_or(0).saturating_add(1), steps }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }
}

impl Step {
    /// Parts that call parts can multiply this past any number, so it saturates.
    pub fn registers(&self) -> usize {
        match &self.action {
            Action::Fire(_) | Action::Laser(_) | Action::Spin(_) | Action::Vanish => 0,
            Action::Explode { .. } | Action::Push { .. } => 0,
            Action::Set(..) | Action::WaitUntil(_) | Action::Signal(_) | Action::Spawn(..) | Action::Cancel(_) => 0,
            Action::Sound(_) | Action::Shake(_) => 0,
            Action::Wait(_) | Action::Pull(_) => 1,
            // One remembers which branch it took.
            Action::If(branches) => branches.then.registers.max(branches.otherwise.registers).saturating_add(1),
            Action::Change(change) => change.ticks.as_ref().map_or(0, |_| CHANGE_REGISTERS),
            Action::Move(_) | Action::Travel(_) => MOVE_REGISTERS,
            Action::Every(every) => every.run.registers.saturating_add(EVERY_REGISTERS),
            Action::Together(branches) => {
                branches.iter().map(|(own, _)| *own).fold(branches.len(), usize::saturating_add)
            }
            Action::Do(steps) => steps.registers,
            Action::Call(call) => call.part.registers.saturating_add(call.arguments.len() * 2),
        }
    }
}
