//! Works a step's shapes out into where each of its bullets or lasers starts, and which way it faces.

use super::limits::LARGEST_NUMBER;
use super::runner::{Runner, StepResult};
use super::slots::NO_SLOT;
use super::state::InheritedScope;
use crate::engine::pattern::angle::{rotation, turned};
use crate::engine::pattern::shape::{Placement, Shape, centred, on_polygon};
use crate::engine::pattern::{Expression, Volley};
use glam::{DVec2, Vec2};
use smallvec::SmallVec;

/// A shape, with the numbers that its members share worked out.
#[derive(Clone, Copy)]
enum Settled<'a> {
    Ring,
    Fan(f64),
    Stack(f64),
    Line(f64),
    Polygon { corners: u32, each: u32, step: u32 },
    Curve(&'a Expression, &'a Expression),
    Offset(DVec2),
}

pub struct Spread<'a> {
    volley: &'a Volley,
    /// Each with how many members it has.
    shapes: SmallVec<[(Settled<'a>, u32); 8]>,
    /// Reflections included.
    pub total: u32,
}

impl Spread<'_> {
    /// Takes off the innermost shape, if its members differ only in their headings. Each `Member` then stands for all of
    /// them.
    pub fn take_spokes(&mut self) -> Option<Spokes> {
        let (arc, count) = match *self.shapes.last()? {
            _ if self.volley.is_mirrored || self.volley.angle.varies => return None,
            (Settled::Ring, count) => (None, count),
            // A wider one might make an angle overflow, which is an error that each member must be checked for.
            (Settled::Fan(degrees), count) if degrees.abs() <= LARGEST_NUMBER => (Some(degrees), count),
            _ => return None,
        };
        self.shapes.pop();
        Some(Spokes { arc, count })
    }
}

/// A ring, or a fan over `arc` degrees.
#[derive(Clone, Copy)]
pub struct Spokes {
    arc: Option<f64>,
    pub count: u32,
}

impl Spokes {
    #[inline(always)]
    fn degrees(self, spoke: u32) -> f64 {
        self.arc
            .map_or_else(|| 360.0 * f64::from(spoke) / f64::from(self.count), |arc| arc * centred(spoke, self.count))
    }

    /// The headings of the spokes of `member`, from `first` on.
    pub fn headings(self, member: &Member, first: u32, headings: &mut [Vec2]) {
        let (facing, step_angle, placed_angle) = member.aim;
        for (heading, spoke) in headings.iter_mut().zip(first..) {
            *heading = turned(facing, (step_angle + (placed_angle + self.degrees(spoke))) * member.handedness);
        }
    }
}

/// One bullet or laser.
pub struct Member {
    /// From what fires it.
    pub offset: Vec2,
    pub heading: Vec2,
    /// What `heading` is made of: the way that the step faces, its `angle`, and the degrees that the shapes add.
    aim: (Vec2, f64, f64),
    /// As in `Placement`.
    pub scale: f64,
    pub extra_speed: f64,
    /// -1 if it is a reflection, whose turns go the other way.
    pub handedness: f64,
}

impl Runner<'_> {
    /// What the scripts of `member` start from.
    pub fn inherit(&mut self, member: &Member) -> InheritedScope {
        let (fired_as, is_mirrored, random) = (self.fire_index(), member.handedness < 0.0, self.scope.random.fork());
        InheritedScope { fired_as, is_mirrored, random, shared: self.shared, bullet_state: NO_SLOT }
    }

    pub fn spread<'v>(&mut self, volley: &'v Volley) -> StepResult<Spread<'v>> {
        let mut shapes = SmallVec::new();
        for shape in &volley.shapes {
            shapes.push(self.settle(shape)?);
        }
        let sides = 1 + u32::from(volley.is_mirrored);
        let total = shapes.iter().map(|&(_, count)| count).fold(sides, u32::saturating_mul);
        Ok(Spread { volley, shapes, total })
    }

    fn settle<'v>(&mut self, shape: &'v Shape) -> StepResult<(Settled<'v>, u32)> {
        Ok(match shape {
            Shape::Ring { count } => (Settled::Ring, self.count(count, "Ring")?),
            Shape::Fan { count, degrees } => (Settled::Fan(self.number(degrees, "Fan")?), self.count(count, "Fan")?),
            Shape::Stack { count, step } => (Settled::Stack(self.number(step, "Stack")?), self.count(count, "Stack")?),
            Shape::Line { count, length } => (Settled::Line(self.number(length, "Line")?), self.count(count, "Line")?),
            Shape::Polygon { corners, each, step } => {
                let (corners, each) = (self.count(corners, "Polygon")?, self.count(each, "Polygon")?);
                (Settled::Polygon { corners, each, step: self.count(step, "Polygon")? }, corners.saturating_mul(each))
            }
            Shape::Curve { count, x, y } => (Settled::Curve(x, y), self.count(count, "Curve")?),
            Shape::Offset { x, y } => {
                (Settled::Offset(DVec2::new(self.number(x, "Offset")?, self.number(y, "Offset")?)), 1)
            }
        })
    }

    pub fn for_each_member(
        &mut self,
        spread: &Spread,
        mut make: impl FnMut(&mut Self, &Member) -> StepResult<()>,
    ) -> StepResult<()> {
        if spread.total == 0 {
            return Ok(());
        }
        let sources = self.sources(spread.volley)?;
        // A reflection has the `n` of what it reflects, so that the two are alike.
        let sides: &[f64] = if spread.volley.is_mirrored { &[1.0, -1.0] } else { &[1.0] };
        let outer = (self.scope.index, self.scope.count);
        (self.scope.index, self.scope.count) = (0, spread.total / sides.len() as u32);
        let volley = spread.volley;
        let shared_angle = if volley.angle.varies { None } else { Some(self.number(&volley.angle, "angle")?) };
        let made = self.place(&spread.shapes, &Placement::ALONE, &mut |runner, placement| {
            for (side, &(start, facing)) in sides.iter().zip(&sources) {
                runner.set_fired_vars(&volley.with)?;
                let angle = shared_angle.map_or_else(|| runner.number(&volley.angle, "angle"), Ok)?;
                let member = runner.member(angle, start, facing, placement, side * runner.scope.handedness)?;
                make(runner, &member)?;
            }
            runner.scope.index += 1;
            Ok(())
        });
        (self.scope.index, self.scope.count) = outer;
        made
    }

    /// For a volley and for its reflection: where it starts, from whatever runs it, and the way that it faces.
    #[inline]
    fn sources(&mut self, volley: &Volley) -> StepResult<[(Vec2, Vec2); 2]> {
        let Some([x, y]) = volley.from.as_deref() else {
            return Ok([(Vec2::ZERO, if volley.aim { self.toward_target() } else { self.scope.heading }); 2]);
        };
        let (x, y) = (self.bounded_number(x, "from")? * self.scope.handedness as f32, self.bounded_number(y, "from")?);
        let target = if volley.aim { self.target() } else { None };
        Ok([Vec2::new(x, y), Vec2::new(-x, y)].map(|point| {
            let facing = target.and_then(|target| (target - point).try_normalize()).unwrap_or(Vec2::Y);
            (point - self.scope.position, facing)
        }))
    }

    #[inline]
    fn set_fired_vars(&mut self, values: &[Expression]) -> StepResult<()> {
        self.scope.vars.fired.clear();
        for value in values {
            let value = self.number(value, "with")?;
            self.scope.vars.fired.push(value);
        }
        Ok(())
    }

    fn place(
        &mut self,
        shapes: &[(Settled, u32)],
        parent: &Placement,
        make: &mut impl FnMut(&mut Self, &Placement) -> StepResult<()>,
    ) -> StepResult<()> {
        self.count_work(1)?;
        let Some((&(shape, count), inner)) = shapes.split_first() else { return make(self, parent) };
        for member in 0..count {
            let placement = match shape {
                Settled::Ring => parent.turned(Spokes { arc: None, count }.degrees(member)),
                Settled::Fan(degrees) => parent.turned(Spokes { arc: Some(degrees), count }.degrees(member)),
                Settled::Stack(step) => {
                    Placement { extra_speed: parent.extra_speed + step * f64::from(member), ..*parent }
                }
                Settled::Line(length) => parent.shifted(DVec2::new(length * centred(member, count), 0.0)),
                Settled::Polygon { corners, each, step } => parent.toward(on_polygon(member, corners, each, step)),
                Settled::Curve(x, y) => {
                    self.scope.along = Some(f64::from(member) / f64::from(count));
                    let point = DVec2::new(self.number(x, "Curve")?, self.number(y, "Curve")?);
                    self.scope.along = None;
                    parent.toward(point)
                }
                Settled::Offset(by) => parent.shifted(by),
            };
            if inner.is_empty() {
                self.count_work(1)?;
                make(self, &placement)?;
            } else {
                self.place(inner, &placement, make)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn member(
        &self,
        angle: f64,
        start: Vec2,
        facing: Vec2,
        placement: &Placement,
        handedness: f64,
    ) -> StepResult<Member> {
        let heading = turned(facing, self.finite(angle + placement.angle, "angle")? * handedness);
        let mut offset = start;
        if placement.offset != DVec2::ZERO {
            self.bounded(placement.offset.length(), "Offset")?;
            let local = rotation(angle).rotate(placement.offset) * DVec2::new(handedness, 1.0);
            offset += (-facing.perp()).as_dvec2().rotate(local).as_vec2();
        }
        Ok(Member {
            offset,
            heading,
            aim: (facing, angle, placement.angle),
            scale: placement.scale,
            extra_speed: placement.extra_speed,
            handedness,
        })
    }
}
