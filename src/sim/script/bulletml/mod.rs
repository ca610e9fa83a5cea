//! Runs BulletML, with the quirks of libbulletml 0.0.6. A bullet is a straight row whose velocity its script sets.

mod body;

pub use body::Body;

use super::{
    Entry, Heritage, Owner, Side,
    limits::{Limit, Stop},
    run::{Flow, Outcome, Runner},
};
use crate::{
    pattern::{
        Expression, Scope,
        angle::degrees_of,
        bulletml::{Basis, Command, DEEPEST, Document, Launch, Link, Order, PARAMS, Quantity, Value},
        look::{Colour, Look},
    },
    sim::{
        entity::{self, Entity, Sprite},
        event::Happening,
        rules::{Bullet, Role, Shot, Source, Straight},
        ship::Stakes,
    },
};
use body::{Change, DIRECTION, DRIFT_X, DRIFT_Y, Frame, Params, SPEED, Script, within_a_turn};
use glam::DVec2;
use std::rc::Rc;

/// Outside a trace, a pattern that has ended starts again after this long.
const REST_TICKS: u32 = 60;
/// A command, or one script's turn, takes about as long as this many of RON's steps.
const WORK_OF_A_COMMAND: u32 = 3;
/// By generation. A bullet that fires others is an orb of its generation's colour.
const LOOKS: [(Look, Colour); 6] = [
    (Look::Ball, Colour::Red),
    (Look::Rice, Colour::Cyan),
    (Look::Crystal, Colour::Yellow),
    (Look::Scale, Colour::Purple),
    (Look::Star, Colour::Green),
    (Look::Dart, Colour::Pink),
];

/// One body's turn.
struct Turn<'r, 'a> {
    runner: &'r mut Runner<'a>,
    document: &'a Document,
    motion: [f64; 4],
    generation: u32,
    has_vanished: bool,
}

impl<'a> Runner<'a> {
    pub fn run_bulletml(&mut self, document: &'a Document, body: &mut Body) -> Outcome<Flow> {
        let before = body.burden();
        let flow = self.take_turn(document, body);
        let scripts = &mut self.scripts.patterns[self.pattern].scripts;
        *scripts = *scripts - before + body.burden();
        if body.burden() > before && flow.is_ok() {
            self.make_room_for_script()?;
        }
        flow
    }

    fn take_turn(&mut self, document: &'a Document, body: &mut Body) -> Outcome<Flow> {
        let (now, is_emitter) = (self.now, self.owner.bullet().is_none());
        let mut turn =
            Turn { runner: self, document, motion: body.motion, generation: body.generation, has_vanished: false };
        body.scripts.iter_mut().try_for_each(|script| turn.run(script))?;
        let has_vanished = turn.has_vanished;
        body.motion = turn.motion;
        body.scripts.iter_mut().for_each(|script| script.stack.shrink_to(script.stack.len() + 4));

        let is_changing = body.scripts.iter().any(|script| script.changes.iter().any(Option::is_some));
        let next = body
            .scripts
            .iter()
            .filter(|script| script.has_commands(document))
            .map(|script| script.clock.max(now + 1))
            .min();
        if is_emitter && (has_vanished || next.is_none()) && self.arena.ship.stakes != Stakes::Absent {
            *body = Body::emitter(document, now + REST_TICKS);
            self.stance().into_iter().for_each(|stance| stance.offset = Default::default());
            return Ok(Flow::Sleep(now + REST_TICKS));
        } else if has_vanished {
            return Err(Box::new(Stop::Vanish));
        }
        let velocity = body.velocity();
        self.bounded(velocity.abs().max_element().into(), "speed")?;
        if let (Some(handle), Some(bullet)) = (self.owner.bullet(), &mut self.bullet) {
            bullet.body.velocity = velocity;
            self.arena.entities.write(handle.id, bullet);
        }
        self.stance().into_iter().for_each(|stance| stance.offset += velocity);
        // Nothing moves an emitter but its script.
        let is_busy = is_changing || (is_emitter && next.is_some() && velocity != Default::default());
        Ok(if is_busy { Some(now + 1) } else { next }.map_or(Flow::Done, Flow::Sleep))
    }
}

impl Turn<'_, '_> {
    fn run(&mut self, script: &mut Script) -> Outcome<()> {
        let (document, now) = (self.document, self.runner.now);
        self.runner.spend(WORK_OF_A_COMMAND)?;
        script.apply_changes(&mut self.motion, now);
        while script.clock <= now && script.has_commands(document) {
            let Some(frame) = script.stack.last_mut().or(script.queue.as_mut()) else { break };
            let (command, params) = (&document.actions[frame.action][frame.next], frame.params.clone());
            frame.next += 1;
            // Leaving an action before its last command is done lets one that ends by calling itself go on for ever.
            script.unwind(document);
            self.obey(command, params, script)?;
            script.unwind(document);
            // The end of one of a bullet's actions is the end of its turn.
            if script.stack.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, params: Params, script: &mut Script) -> Outcome<()> {
        self.runner.reach(command.place)?;
        self.runner.spend(WORK_OF_A_COMMAND - 1)?;
        match &command.order {
            Order::Action(link) => script.stack.push(Frame::new(link.index, self.follow(link, params)?)),
            Order::Repeat(times, action) => {
                let repeats_left = (self.number(times, &params, "times")? as u32).saturating_sub(1);
                script.stack.push(Frame { repeats_left, ..Frame::new(*action, params) });
            }
            Order::Fire(link) => self.fire(link, params, script)?,
            Order::Wait(ticks) => {
                script.clock = script.clock.saturating_add(self.number(ticks, &params, "wait")? as u32)
            }
            Order::Vanish => self.has_vanished = true,
            Order::Change(term, values) => {
                let term = self.number(term, &params, "term")? as i32;
                values
                    .iter()
                    .try_for_each(|(quantity, value)| self.begin_change(*quantity, value, term, &params, script))?;
            }
        }
        if script.stack.len() > DEEPEST { Err(self.runner.limit(Limit::Depth)) } else { Ok(()) }
    }

    fn number(&mut self, expression: &Expression, params: &Params, what: &str) -> Outcome<f64> {
        self.runner.spend(expression.cost)?;
        let value =
            expression.value(&mut Scope { params: &**params, random: self.runner.scope.random, ..self.runner.scope });
        self.runner.finite(value, what)
    }

    /// The params in force within what `link` leads to. One that is not passed is 1.
    fn follow(&mut self, link: &Link, params: Params) -> Outcome<Params> {
        let Some(passed) = &link.params else { return Ok(params) };
        let mut own = [1.0; PARAMS];
        for (value, expression) in own.iter_mut().zip(passed) {
            *value = self.number(expression, &params, "param")?;
        }
        Ok(Rc::new(own))
    }

    /// Of the direction or the speed: what it is when none is given.
    fn usual(&mut self, index: usize) -> f64 {
        if index == SPEED {
            return 1.0;
        }
        let toward = self.runner.toward_target();
        degrees_of(DVec2::new((-toward.y).into(), toward.x.into()))
    }

    /// Works out a direction or a speed, which becomes the last.
    fn resolve(&mut self, index: usize, value: &Value, params: &Params, script: &mut Script) -> Outcome<f64> {
        let what = ["direction", "speed"][index];
        let number = self.number(&value.number, params, what)?;
        let resolved = match value.basis {
            Basis::Aim => self.usual(index) + number,
            Basis::Absolute if index == DIRECTION && self.document.is_horizontal => number - 90.0,
            Basis::Absolute => number,
            Basis::Relative => self.motion[index] + number,
            Basis::Sequence => script.last[index].map_or_else(|| self.usual(index), |last| last + number),
        };
        let resolved = if index == DIRECTION { within_a_turn(resolved) } else { resolved };
        self.runner.bounded(resolved, what)?;
        Ok(*script.last[index].insert(resolved))
    }

    fn begin_change(
        &mut self,
        quantity: Quantity,
        value: &Value,
        term: i32,
        params: &Params,
        script: &mut Script,
    ) -> Outcome<()> {
        let (index, sign) = match (quantity, self.document.is_horizontal) {
            (Quantity::Direction, _) => (DIRECTION, 1.0),
            (Quantity::Speed, _) => (SPEED, 1.0),
            (Quantity::Horizontal, false) | (Quantity::Vertical, true) => (DRIFT_X, 1.0),
            (Quantity::Vertical, false) => (DRIFT_Y, 1.0),
            (Quantity::Horizontal, true) => (DRIFT_Y, -1.0),
        };
        let from = self.motion[index];
        let to = match (value.basis, index) {
            (Basis::Sequence, _) => from + sign * self.number(&value.number, params, "change")? * f64::from(term),
            // The shorter way round.
            (_, DIRECTION) => from + within_a_turn(self.resolve(index, value, params, script)? - from + 180.0) - 180.0,
            (_, SPEED) => self.resolve(index, value, params, script)?,
            (basis, _) => {
                sign * self.number(&value.number, params, "accel")? + if basis == Basis::Relative { from } else { 0.0 }
            }
        };
        self.runner.bounded(to, "change")?;
        script.changes[index] = Some(Change { from, to, began: script.clock, term: term.max(0) as u32 });
        Ok(())
    }

    fn launch(&mut self, launch: &Launch, params: &Params, given: &mut [bool; 2], script: &mut Script) -> Outcome<()> {
        for (index, value) in launch.iter().enumerate() {
            given[index] |=
                value.as_ref().map(|value| self.resolve(index, value, params, script)).transpose()?.is_some();
        }
        Ok(())
    }

    /// The bullet stands still for this tick, and its script gives it its velocity on the next.
    fn fire(&mut self, link: &Link, params: Params, script: &mut Script) -> Outcome<()> {
        let (document, params, mut given) = (self.document, self.follow(link, params)?, [false; 2]);
        let (fire, source) =
            (&document.fires[link.index], Some(Source { pattern: self.runner.pattern, fire: link.index as u16 }));
        self.launch(&fire.launch, &params, &mut given, script)?;
        let (bullet, params) = (&document.bullets[fire.bullet.index], self.follow(&fire.bullet, params)?);
        self.launch(&bullet.launch, &params, &mut given, script)?;
        let [direction, speed] = [DIRECTION, SPEED].map(|index| {
            let value = script.last[index].filter(|_| given[index]).unwrap_or_else(|| self.usual(index));
            *script.last[index].insert(value)
        });

        let runner = &mut *self.runner;
        let (position, is_hostile) = (runner.scope.position, runner.casting.side == Side::Hostile);
        runner.make_room_for_bullets(1)?;
        runner.make_room_for_script()?;
        if is_hostile && runner.arena.is_too_near_to_fire(position) {
            return Ok(());
        }
        let (look, colour) = LOOKS[self.generation as usize % LOOKS.len()];
        let (look, size) =
            if body::fires(bullet.actions, document, &mut 32) { (Look::Orb, 8.5) } else { (look, look.usual_size()) };
        let (at, sprite) = (entity::Body::at(position), Sprite::new(look as u8, colour, size));
        let role: Role = if is_hostile {
            Bullet { source, grazed: false }.into()
        } else {
            Shot { source, damage: 1, ..Shot::default() }.into()
        };
        let handle = runner.arena.entities.spawn(Entity::new(at, Straight {}, sprite, role));
        if runner.arena.events.count(Happening::Fired) < 4 {
            runner.arena.events.push(Happening::Fired, at, sprite);
        }

        let own = (!document.actions[bullet.actions].is_empty())
            .then(|| Script::new(Some(Frame::new(bullet.actions, params)), Vec::new(), runner.now + 1));
        let body = Body {
            motion: [within_a_turn(direction), speed, 0.0, 0.0],
            generation: self.generation + 1,
            scripts: own.into_iter().collect(),
        };
        let (index, mut script) = runner.scripts.create(
            runner.pattern,
            Entry::File,
            Owner::Bullet(handle),
            Heritage::fresh(runner.scope.random.fork()),
        );
        (script.wake, script.bulletml) = (runner.now + 1, Some(Box::new(body)));
        runner.scripts.sleep(index, script);
        Ok(())
    }
}
