//! The studio's figures: of the moment, and of the selected bullet with the line that fired it.

use super::survey::Selection;
use crate::{
    library::Library,
    pattern::angle::degrees_between,
    problem::grouped,
    screens::session::Session,
    sim::{origin::Origin, rules::Role},
    view::{
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

const LINE: f32 = 15.0;
const PLAIN: Style = Style::figures(10.5, TEXT);
/// Damage a second is the mean over this long.
const DAMAGE_TICKS: u32 = 300;

/// Writes down `area`, and leaves it as the room that remains.
pub struct Readout<'a> {
    pub area: Rect,
    pub pen: &'a Pen,
}

impl Readout<'_> {
    fn next_line(&mut self) -> Option<Vec2> {
        (self.area.h >= LINE).then(|| {
            (self.area.y, self.area.h) = (self.area.y + LINE, self.area.h - LINE);
            self.area.point() - vec2(0.0, 3.0)
        })
    }

    fn pairs(&mut self, cells: &[(&str, String)]) {
        for pair in cells.chunks(2) {
            let Some(at) = self.next_line() else { return };
            for (half, (label, value)) in pair.iter().enumerate() {
                let left = at + vec2(half as f32 * (self.area.w / 2.0 + 6.0), 0.0);
                self.pen.text(label, left, PLAIN.coloured(FAINT));
                self.pen.text(value, left + vec2(self.area.w / 2.0 - 6.0, 0.0), PLAIN.right());
            }
        }
    }

    fn words(&mut self, text: &str, colour: Color, most_lines: usize) {
        for line in self.pen.wrap(text, PLAIN, self.area.w).iter().take(most_lines) {
            self.next_line().into_iter().for_each(|at| _ = self.pen.text(line, at, PLAIN.coloured(colour)));
        }
    }

    fn gap(&mut self) {
        self.pen.rule(self.area.point() + vec2(0.0, 5.0), self.area.w, RULE);
        (self.area.y, self.area.h) = (self.area.y + 10.0, self.area.h - 10.0);
    }

    pub fn moment(&mut self, session: &Session) {
        let (arena, samples) = (session.world.arena(), session.tape().samples());
        let since = arena.tick.saturating_sub(DAMAGE_TICKS);
        let damage = arena.tally.damage.saturating_sub(samples.get(since as usize).map_or(0, |sample| sample.damage));
        let rest = match arena.ship.is_armed() {
            true => [
                ("damage/s", grouped(damage.saturating_mul(60) / u64::from((arena.tick - since).max(1)))),
                ("kills", grouped(arena.tally.kills)),
            ],
            false => [("hits", grouped(arena.tally.hits)), ("grazes", grouped(arena.tally.grazes))],
        };
        self.pairs(&[("tick", grouped(arena.tick)), ("bullets", grouped(arena.entities.bullets()))]);
        self.pairs(&rest);
        if let Some((_, name, Some(origin))) = session.world.culprit() {
            self.words(&format!("last hit: {name}, line {}", origin.place.line), ROSE, 1);
        }
        self.gap();
    }

    pub fn selected(&mut self, selection: &Selection, session: &Session, library: &Library) {
        let arena = session.world.arena();
        let Some(bullet) = arena.entities.get(selection.handle) else {
            self.words("The selected bullet is not alive at this tick.", FAINT, 2);
            return self.gap();
        };
        if let Some(Origin { path, place, name }) = bullet.role.source().map(|source| session.world.origin(source)) {
            self.words(&format!("{name}, from line {}", place.line), AMBER, 1);
            let line =
                library.text(path).and_then(|text| text.lines().nth(place.line as usize - 1)).unwrap_or_default();
            self.words(&line.chars().skip(place.column as usize - 1).take(200).collect::<String>(), MINT, 3);
        }
        let number = |value: f32| format!("{value:.2}");
        let mut cells = vec![
            ("x", number(bullet.body.position.x)),
            ("y", number(bullet.body.position.y)),
            ("speed", number(bullet.speed())),
            ("heading", number(degrees_between(Vec2::Y, bullet.heading()) as f32)),
            ("size", number(bullet.sprite.radius())),
            ("age", selection.born.map_or("…".to_owned(), |born| grouped(arena.tick.saturating_sub(born)))),
        ];
        if let Some(course) = bullet.motion.course() {
            cells.extend([
                ("accel", format!("{:.3}", course.accel)),
                ("turn", number(degrees_between(Vec2::X, vec2(course.turn_cos, course.turn_sin)) as f32)),
            ]);
        }
        if let Role::Shot(shot) = bullet.role {
            cells.extend([("damage", grouped(shot.damage)), ("pierce", grouped(shot.pierce))]);
        }
        self.pairs(&cells);
        self.gap();
    }
}
