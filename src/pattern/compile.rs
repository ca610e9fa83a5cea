//! Reads a RON pattern file into a `Program`.

use super::{
    Action, BulletKind, Every, Expression, Fire, Program, Step, Steps,
    expression::Term,
    formula::{self, Names},
    look::{Colour, Look},
    shape::Shape,
};
use crate::{
    problem::{Problem, grouped, unknown},
    ron::{self, Cursor, Fields},
};
use std::{collections::BTreeMap, path::Path};

const STEPS: &[&str] = &["Fire", "Wait", "Every", "Together", "Do", "Vanish", "Explode"];
const SHAPES: &[&str] = &["Ring", "Fan", "Stack"];
const MOST_SHAPES: usize = 32;
/// Keeps the memory of bullets' scripts in bounds, however many of them run.
const MOST_REGISTERS: usize = 256;

pub fn compile(path: &str, text: &str) -> Result<Program, Vec<Problem>> {
    ron::read(text, |root| {
        root.record(|file| {
            let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
            let name = file.get("name").map_or(&*stem, Cursor::text).to_owned();
            let params = file.get("params").map(Cursor::map).unwrap_or_default();
            let bullets = file.get("bullets").map(Cursor::map).unwrap_or_default();
            let mut compiler = Compiler {
                names: params.iter().enumerate().map(|(index, &(name, _))| (name, Term::Param(index))).collect(),
                bullets: bullets.iter().enumerate().map(|(index, &(name, _))| (name, index)).collect(),
                fires: Vec::new(),
            };
            Program {
                path: path.to_owned(),
                name,
                params: params.iter().map(|&(name, value)| (name.to_owned(), value.number())).collect(),
                bullets: bullets.iter().map(|&(_, kind)| kind.record(|fields| compiler.bullet(fields))).collect(),
                run: compiler.steps(file.need("run")),
                fires: compiler.fires,
            }
        })
    })
}

struct Compiler<'a> {
    names: Names<'a>,
    bullets: BTreeMap<&'a str, usize>,
    fires: Vec<Fire>,
}

impl Compiler<'_> {
    fn number(&self, cursor: Cursor) -> Expression {
        let Some(text) = cursor.as_text() else {
            let number = cursor.as_number().unwrap_or_else(|| cursor.expected("a number, or an expression in quotes"));
            return Expression::constant(number);
        };
        formula::parse(text, &self.names).unwrap_or_else(|mistake| {
            let place = cursor.place.after("\"").after(&text[..text.len() - mistake.rest.len()]);
            cursor.report_at(place, || mistake.describe(&self.names));
            Expression::constant(0.0)
        })
    }

    fn optional(&self, fields: &mut Fields, name: &'static str) -> Option<Expression> {
        fields.get(name).map(|cursor| self.number(cursor))
    }

    fn number_or(&self, fields: &mut Fields, name: &'static str, default: f64) -> Expression {
        self.optional(fields, name).unwrap_or(Expression::constant(default))
    }

    fn bullet(&mut self, fields: &mut Fields) -> BulletKind {
        let look = fields.get("look").map_or(Look::Ball, Look::read);
        BulletKind {
            look,
            colour: fields.colour().map_or(Colour::Red, Colour::read),
            size: self.number_or(fields, "size", look.usual_size().into()),
            speed: self.number_or(fields, "speed", 2.0),
            accel: self.number_or(fields, "accel", 0.0),
            turn: self.number_or(fields, "turn", 0.0),
            life: self.optional(fields, "life"),
            damage: self.number_or(fields, "damage", 1.0),
            pierce: self.number_or(fields, "pierce", 0.0),
            run: fields.get("run").map(|run| self.script(run)).unwrap_or_default(),
            on_hit: fields.get("on_hit").map(|run| self.script(run)).unwrap_or_default(),
        }
    }

    fn script(&mut self, list: Cursor) -> Steps {
        let steps = self.steps(list);
        if steps.registers > MOST_REGISTERS {
            list.report(|| "a bullet's steps pass the limit of about 40 loops, nested or side by side".to_owned());
        }
        steps
    }

    fn steps(&mut self, list: Cursor) -> Steps {
        Steps::new(list.list().filter_map(|step| self.step(step)).collect())
    }

    fn step(&mut self, cursor: Cursor) -> Option<Step> {
        let action = match cursor.variant("step", STEPS)? {
            "Fire" => {
                let fire = cursor.record(|fields| self.fire(fields));
                self.fires.push(fire);
                Action::Fire(u16::try_from(self.fires.len() - 1).unwrap_or_else(|_| {
                    cursor.report(|| format!("this `Fire` passes the limit of {} in a file", grouped(1 << 16)));
                    0
                }))
            }
            "Wait" => Action::Wait(self.number(cursor.items::<1>("Wait(ticks)")[0])),
            "Every" => cursor.record(|fields| {
                Action::Every(Every {
                    ticks: self.number_or(fields, "ticks", 0.0),
                    times: self.optional(fields, "times"),
                    run: self.steps(fields.need("run")),
                })
            }),
            "Together" => {
                let [list] = cursor.items("Together([step, …])");
                let sized = |branch: Step| (branch.registers(), branch);
                Action::Together(self.steps(list).steps.into_iter().map(sized).collect())
            }
            "Do" => Action::Do(self.steps(cursor.items::<1>("Do([step, …])")[0])),
            "Explode" => cursor.record(|fields| Action::Explode {
                radius: self.number_or(fields, "radius", 32.0),
                damage: self.number_or(fields, "damage", 1.0),
            }),
            _ => {
                let [] = cursor.items("Vanish");
                Action::Vanish
            }
        };
        Some(Step { place: cursor.place, action })
    }

    fn fire(&self, fields: &mut Fields) -> Fire {
        let name = fields.need("bullet");
        let bullet = self.bullets.get(name.text()).copied().unwrap_or_else(|| {
            if let Some(text) = name.as_text() {
                name.report(|| unknown("bullet", text, &self.bullets.keys().copied().collect::<Vec<_>>()));
            }
            0
        });
        Fire {
            bullet,
            angle: self.number_or(fields, "angle", 0.0),
            aim: fields.get("aim").is_some_and(Cursor::flag),
            shapes: fields.get("shape").map(|list| self.shapes(list)).unwrap_or_default(),
        }
    }

    fn shapes(&self, list: Cursor) -> Vec<Shape> {
        let shapes: Vec<Shape> = list.list().filter_map(|shape| self.shape(shape)).collect();
        if shapes.len() > MOST_SHAPES {
            list.report(|| format!("a `Fire` has more shapes than the limit of {MOST_SHAPES}"));
        }
        shapes
    }

    fn shape(&self, cursor: Cursor) -> Option<Shape> {
        let number = |item| self.number(item);
        Some(match cursor.variant("shape", SHAPES)? {
            "Ring" => {
                let [count] = cursor.items("Ring(count)").map(number);
                Shape::Ring { count }
            }
            "Fan" => {
                let [count, degrees] = cursor.items("Fan(count, degrees)").map(number);
                Shape::Fan { count, degrees }
            }
            _ => {
                let [count, step] = cursor.items("Stack(count, step)").map(number);
                Shape::Stack { count, step }
            }
        })
    }
}
