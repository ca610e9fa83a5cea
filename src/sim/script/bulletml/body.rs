//! The state of one BulletML bullet or emitter. Directions are degrees clockwise from up.

use crate::pattern::{
    angle::rotation,
    bulletml::{Document, Order, PARAMS},
};
use glam::{Vec2, vec2};
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

pub type Params = Rc<[f64; PARAMS]>;

/// These index `Body::motion` and `Script::changes`.
pub const DIRECTION: usize = 0;
pub const SPEED: usize = 1;
pub const DRIFT_X: usize = 2;
pub const DRIFT_Y: usize = 3;

#[derive(Clone)]
pub struct Body {
    pub motion: [f64; 4],
    /// 0 for the emitter, 1 for its bullets, and so on.
    pub generation: u32,
    pub scripts: Vec<Script>,
}

/// An action that is under way.
#[derive(Clone)]
pub struct Frame {
    pub action: usize,
    pub next: usize,
    pub repeats_left: u32,
    pub params: Params,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub from: f64,
    pub to: f64,
    pub began: u32,
    pub term: u32,
}

#[derive(Clone)]
pub struct Script {
    /// A bullet's actions that have not begun.
    pub queue: Option<Frame>,
    pub stack: Vec<Frame>,
    /// Only `wait` moves it, so it can lag the tick.
    pub clock: u32,
    /// The last direction and speed.
    pub last: [Option<f64>; 2],
    pub changes: [Option<Change>; 4],
}

impl Frame {
    pub fn new(action: usize, params: Params) -> Frame {
        Frame { action, next: 0, repeats_left: 0, params }
    }

    pub fn is_done(&self, document: &Document) -> bool {
        self.next == document.actions[self.action].len() && self.repeats_left == 0
    }
}

impl Script {
    pub fn new(queue: Option<Frame>, stack: Vec<Frame>, clock: u32) -> Script {
        Script { queue, stack, clock, last: [None; 2], changes: [None; 4] }
    }

    pub fn has_commands(&self, document: &Document) -> bool {
        !self.stack.is_empty() || self.queue.as_ref().is_some_and(|queue| !queue.is_done(document))
    }

    /// Leaves each action whose last command has begun, or starts its next round.
    pub fn unwind(&mut self, document: &Document) {
        while let Some(frame) = self.stack.last_mut().filter(|frame| frame.next == document.actions[frame.action].len())
        {
            if frame.repeats_left > 0 && frame.next > 0 {
                (frame.next, frame.repeats_left) = (0, frame.repeats_left - 1);
            } else {
                self.stack.pop();
            }
        }
    }

    pub fn apply_changes(&mut self, motion: &mut [f64; 4], now: u32) {
        for (slot, value) in self.changes.iter_mut().zip(&mut *motion) {
            let Some(Change { from, to, began, term }) = *slot else { continue };
            *slot = slot.filter(|_| now - began < term);
            *value = if slot.is_some() { from + (to - from) * f64::from(now - began) / f64::from(term) } else { to };
        }
        motion[DIRECTION] = within_a_turn(motion[DIRECTION]);
    }
}

/// From 0 up to 360.
pub fn within_a_turn(degrees: f64) -> f64 {
    if (0.0..360.0).contains(&degrees) { degrees } else { libm::fmod(libm::fmod(degrees, 360.0) + 360.0, 360.0) }
}

impl Body {
    /// Its scripts first run on the tick `clock`.
    pub fn emitter(document: &Document, clock: u32) -> Body {
        let script = |&top: &usize| Script::new(None, vec![Frame::new(top, Rc::new([1.0; PARAMS]))], clock);
        let mut scripts: Vec<Script> = document.tops.iter().map(script).collect();
        scripts.iter_mut().for_each(|script| script.unwind(document));
        Body { motion: [180.0, 0.0, 0.0, 0.0], generation: 0, scripts }
    }

    /// How many more scripts it counts as, for the memory that its open actions take.
    pub fn burden(&self) -> u32 {
        self.scripts.iter().map(|script| script.stack.len() / 4).sum::<usize>() as u32
    }

    pub fn velocity(&self) -> Vec2 {
        let [direction, speed, drift_x, drift_y] = self.motion;
        let turn = rotation(direction);
        vec2((turn.y * speed + drift_x) as f32, (drift_y - turn.x * speed) as f32)
    }
}

/// Whether an action fires. One that takes more than `budget` commands to tell is taken to.
pub fn fires(action: usize, document: &Document, budget: &mut u32) -> bool {
    document.actions[action].iter().any(|command| {
        *budget = budget.saturating_sub(1);
        match &command.order {
            Order::Action(link) => *budget == 0 || fires(link.index, document, budget),
            Order::Repeat(_, action) => *budget == 0 || fires(*action, document, budget),
            order => *budget == 0 || matches!(order, Order::Fire(_)),
        }
    })
}

impl Hash for Body {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |numbers: &[f64], state: &mut H| numbers.iter().for_each(|number| state.write_u64(number.to_bits()));
        bits(&self.motion, state);
        self.generation.hash(state);
        for script in &self.scripts {
            (script.clock, script.last[0].map(f64::to_bits), script.last[1].map(f64::to_bits)).hash(state);
            for frame in script.queue.iter().chain(&script.stack) {
                (frame.action, frame.next, frame.repeats_left).hash(state);
                bits(&*frame.params, state);
            }
            for change in &script.changes {
                change
                    .map(|change| (change.from.to_bits(), change.to.to_bits(), change.began, change.term))
                    .hash(state);
            }
        }
    }
}
