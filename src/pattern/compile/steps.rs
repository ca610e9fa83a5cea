//! Reads steps.

use super::Compiler;
use crate::{
    pattern::{Action, Change, Every, Expression, Fire, Laser, Move, Spin, Step, Steps, look::Look},
    problem::{Place, grouped, unknown},
    ron::{Cursor, Fields},
};

pub const STEPS: &[&str] =
    &["Fire", "Wait", "Every", "Together", "Do", "Call", "Change", "Move", "Spin", "Laser", "Explode", "Vanish"];

impl<'a> Compiler<'a> {
    pub(super) fn steps(&mut self, list: Cursor<'a>) -> Steps {
        Steps::new(list.list().filter_map(|step| self.step(step)).collect())
    }

    fn step(&mut self, cursor: Cursor<'a>) -> Option<Step> {
        let place = cursor.place;
        let action = match cursor.variant("step", STEPS)? {
            "Wait" => Action::Wait(self.number(cursor.items::<1>("Wait(ticks)")[0])),
            "Together" => {
                let [list] = cursor.items("Together([step, …])");
                Action::Together(
                    self.steps(list).steps.into_iter().map(|branch| (branch.registers(), branch)).collect(),
                )
            }
            "Do" => Action::Do(self.steps(cursor.items::<1>("Do([step, …])")[0])),
            "Vanish" => {
                let [] = cursor.items("Vanish");
                Action::Vanish
            }
            word => cursor.record(|fields| self.action_with_fields(word, fields, cursor))?,
        };
        Some(Step { place, action })
    }

    fn action_with_fields(&mut self, word: &str, fields: &mut Fields<'a>, step: Cursor) -> Option<Action> {
        self.uses.emitter = self.uses.emitter.or(matches!(word, "Move" | "Spin").then_some(step.place));
        Some(match word {
            "Fire" => {
                let fire = self.fire(fields);
                self.fires.push(fire);
                self.origins
                    .push((step.place, fields.get("bullet").and_then(Cursor::as_text).unwrap_or_default().to_owned()));
                Action::Fire(u16::try_from(self.fires.len() - 1).unwrap_or_else(|_| {
                    step.report(|| format!("this `Fire` passes the limit of {} in a file", grouped(1 << 16)));
                    0
                }))
            }
            "Every" => Action::Every(Box::new(Every {
                ticks: self.number_or(fields, "ticks", 0.0),
                times: self.optional(fields, "times"),
                until: self.optional(fields, "until"),
                run: self.steps(fields.need("run")),
            })),
            "Call" => Action::Call(self.call(fields)?),
            "Change" => Action::Change(Box::new(self.change(fields, step.place))),
            "Move" => {
                let [x, y, ticks] = ["x", "y", "ticks"].map(|name| self.number_or(fields, name, 0.0));
                Action::Move(Box::new(Move { x, y, ticks }))
            }
            "Spin" => {
                let [turn, accel] = ["turn", "accel"].map(|name| self.number_or(fields, name, 0.0));
                Action::Spin(Box::new(Spin { turn, accel, limit: self.number_or(fields, "limit", 180.0) }))
            }
            "Laser" => Action::Laser(Box::new(self.laser(fields))),
            _ => Action::Explode {
                radius: self.number_or(fields, "radius", 32.0),
                damage: self.number_or(fields, "damage", 1.0),
            },
        })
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
            volley: self.volley(fields),
            look: fields.get("look").map(Look::read),
            style: self.style(fields),
        }
    }

    fn laser(&self, fields: &mut Fields) -> Laser {
        Laser {
            volley: self.volley(fields),
            colour: self.colour(fields).unwrap_or(Expression::constant(0.0)),
            length: self.number_or(fields, "length", 640.0),
            width: self.number_or(fields, "width", 12.0),
            turn: self.number_or(fields, "turn", 0.0),
            warning: self.optional(fields, "warning"),
            life: self.number_or(fields, "life", 60.0),
            damage: self.number_or(fields, "damage", 1.0),
        }
    }

    fn change(&mut self, fields: &mut Fields, place: Place) -> Change {
        let names = ["angle", "accel", "turn", "gravity", "homing", "orbit", "ticks"];
        let [angle, accel, turn, gravity, homing, orbit, ticks] = names.map(|name| self.optional(fields, name));
        let uses = &mut self.uses;
        uses.change.get_or_insert(place);
        uses.guidance = uses.guidance.or((gravity.is_some() || homing.is_some()).then_some(place));
        uses.orbit = uses.orbit.or(orbit.is_some().then_some(place));
        let (look, aim) = (fields.get("look").map(Look::read), fields.get("aim").is_some_and(Cursor::flag));
        Change { look, style: self.style(fields), angle, aim, accel, turn, gravity, homing, orbit, ticks }
    }
}
