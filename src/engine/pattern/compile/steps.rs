//! Reads steps.

use super::compiler::{Compiler, index_of};
use crate::engine::pattern::{
    Action, Cancel, Change, Every, Expression, Fire, LaserStep, Move, Pull, SOUNDS, Spin, Step, Steps, Volley,
    look::AnyLook,
};
use crate::problem::{Place, grouped};
use crate::ron::{Cursor, Fields};
use crate::words::STEPS;

const EMITTER_STEPS: &[&str] = &["Move", "Spin", "Go", "Dash", "Follow"];

impl<'a> Compiler<'a> {
    pub fn steps(&mut self, list: Cursor<'a>) -> Steps {
        Steps::new(list.list().filter_map(|step| self.step(step)).collect())
    }

    fn step(&mut self, cursor: Cursor<'a>) -> Option<Step> {
        let (place, word) = (cursor.place, cursor.one_of(&STEPS)?);
        let action = match word.name {
            "Wait" => Action::Wait(self.number(cursor.items::<1>("Wait(ticks)")[0])),
            "Together" => {
                let [list] = cursor.items("Together([step, …])");
                let branches = self.steps(list).steps;
                Action::Together(branches.into_iter().map(|branch| (branch.registers(), branch)).collect())
            }
            "Do" => Action::Do(self.steps(cursor.items::<1>("Do([step, …])")[0])),
            "Vanish" => {
                let [] = cursor.items("Vanish");
                Action::Vanish
            }
            "Set" => self.set(cursor)?,
            "WaitUntil" => self.wait_until(cursor),
            "Signal" => self.signal(cursor),
            "Hold" => {
                let ticks = self.number(cursor.items::<1>("Hold(ticks)")[0]);
                Action::Pull(Box::new(Pull { speed: None, angle: None, ticks }))
            }
            "Sound" => {
                let [name] = cursor.items("Sound(\"name\")");
                let own = self.game.sounds.iter().map(|(name, &number)| (name.as_str(), number.into()));
                Action::Sound(index_of(name, "sound", &SOUNDS.iter().copied().zip(0..).chain(own).collect())? as u8)
            }
            "Shake" => Action::Shake(self.number(cursor.items::<1>("Shake(pixels)")[0])),
            name => cursor.record_of(word.fields()?, |fields| self.action_with_fields(name, fields, cursor))?,
        };
        Some(Step { place, action })
    }

    fn action_with_fields(&mut self, word: &str, fields: &mut Fields<'a>, step: Cursor) -> Option<Action> {
        self.uses.emitter = self.uses.emitter.or(EMITTER_STEPS.contains(&word).then_some(step.place));
        Some(match word {
            "Fire" => {
                let fire = self.fire(fields);
                self.fires.push(fire);
                let bullet = fields.get("bullet").and_then(Cursor::as_text).unwrap_or_default();
                self.origins.push((step.place, bullet.to_owned()));
                Action::Fire(u16::try_from(self.fires.len() - 1).unwrap_or_else(|_| {
                    step.report(|| format!("this `Fire` passes the limit of {} in a file", grouped(1 << 16)));
                    0
                }))
            }
            "Every" => {
                let ticks = self.number_or(fields, "ticks", 0.0);
                let [times, until] = ["times", "until"].map(|name| self.optional(fields, name));
                let local = fields.get("as").and_then(|name| self.name_round(name));
                let run = self.steps(fields.need("run"));
                self.names.locals.truncate(local.unwrap_or(usize::MAX));
                Action::Every(Box::new(Every { ticks, times, until, local, run }))
            }
            "If" => self.branches(fields),
            "Go" | "Dash" | "Follow" => self.travel(word, fields),
            "Spawn" => self.spawn(fields)?,
            "Cancel" => {
                self.needs_shared_state.set(true);
                let hostile = fields.get("hostile").filter(|hostile| hostile.flag());
                if let Some(hostile) = hostile {
                    self.warn_if_hostile(hostile, "hostile");
                    let kind = fields.get("bullet");
                    kind.inspect(|kind| kind.report(|| "`hostile` takes bullets of every kind".to_owned()));
                }
                Action::Cancel(Box::new(Cancel {
                    takes_hostile: hostile.is_some(),
                    radius: self.optional(fields, "radius"),
                    bullet: fields.get("bullet").and_then(|name| index_of(name, "bullet", &self.bullets)),
                    gives_items: fields.get("items").is_some_and(Cursor::flag),
                }))
            }
            "Pull" => {
                let speed = Some(self.number(fields.need("speed")));
                let angle = fields.get("angle").map(|angle| self.number(angle));
                Action::Pull(Box::new(Pull { speed, angle, ticks: self.number_or(fields, "ticks", 1.0) }))
            }
            "Push" => {
                self.warn_if_hostile(step, "Push");
                let radius = self.number_or(fields, "radius", 80.0);
                Action::Push { radius, strength: self.number_or(fields, "strength", 4.0) }
            }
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
            _ => {
                self.warn_if_hostile(step, "Explode");
                let radius = self.number_or(fields, "radius", 32.0);
                Action::Explode { radius, damage: self.number_or(fields, "damage", 1.0) }
            }
        })
    }

    fn fire(&mut self, fields: &mut Fields) -> Fire {
        let bullet = index_of(fields.need("bullet"), "bullet", &self.bullets);
        let vars = bullet.map(|bullet| self.bullet_vars[bullet].clone()).unwrap_or_default();
        let given = fields.get("with").filter(|_| bullet.is_some()).map(Cursor::map).unwrap_or_default();
        let with = self.with(given, &vars, "var");
        // These are worked out for each bullet, after its vars. A name that the step itself has comes first.
        let is_taken = |name: &str| self.names.var(name).is_some() || self.names.params.contains_key(name);
        self.names.fired_vars = vars.iter().map(|&(name, _)| if is_taken(name) { "" } else { name }).collect();
        let (angle, look) = (self.angle(fields), fields.get("look").map(|look| self.game.look(look)));
        let style = self.style(fields, look.is_some_and(AnyLook::is_hidden));
        self.names.fired_vars.clear();
        Fire { bullet: bullet.unwrap_or(0), volley: Volley { with, ..self.volley(fields, angle) }, look, style }
    }

    fn laser(&mut self, fields: &mut Fields<'a>) -> LaserStep {
        let ([length, width], angle) = (self.laser_size(fields), self.angle(fields));
        LaserStep {
            volley: self.volley(fields, angle),
            colour: fields.colour().map_or(Expression::constant(0.0), |colour| self.colour(colour)),
            length: length.unwrap_or(Expression::constant(640.0)),
            width: width.unwrap_or(Expression::constant(12.0)),
            turn: self.number_or(fields, "turn", 0.0),
            warning: fields.get("warning").map(|warning| self.laser_warning(warning)),
            life: self.number_or(fields, "life", 60.0),
            damage: self.number_or(fields, "damage", 1.0),
            run: fields.get("run").map(|run| self.laser_script(run)),
        }
    }

    fn change(&mut self, fields: &mut Fields, place: Place) -> Change {
        let names = ["angle", "accel", "turn", "gravity", "homing", "orbit", "ticks"];
        let [angle, accel, turn, gravity, homing, orbit, ticks] = names.map(|name| self.optional(fields, name));
        let uses = &mut self.uses;
        uses.change.get_or_insert(place);
        uses.guidance = uses.guidance.or((gravity.is_some() || homing.is_some()).then_some(place));
        uses.orbit = uses.orbit.or(orbit.is_some().then_some(place));
        let (look, aim) =
            (fields.get("look").map(|look| self.game.look(look)), fields.get("aim").is_some_and(Cursor::flag));
        let style = self.style(fields, ticks.is_some() || look.is_some_and(AnyLook::is_hidden));
        let [length, width] = self.laser_size(fields);
        let numbers = [&style.size, &style.speed, &accel, &gravity, &homing, &orbit];
        let is_for_bullet = look.is_some() || style.paint.is_some() || numbers.iter().any(|number| number.is_some());
        let uses = &mut self.uses;
        uses.bullet_change = uses.bullet_change.or(is_for_bullet.then_some(place));
        uses.laser_change = uses.laser_change.or((length.is_some() || width.is_some()).then_some(place));
        Change { look, style, angle, aim, accel, turn, gravity, homing, orbit, length, width, ticks }
    }
}
