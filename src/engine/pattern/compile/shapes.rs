//! Reads where the members of a `Fire`, a `Laser` or a `Spawn` go.

use super::compiler::Compiler;
use crate::engine::pattern::{Expression, Volley, shape::Shape};
use crate::ron::{Cursor, Fields};
use crate::words::SHAPES;

const MAX_SHAPES: usize = 32;

impl Compiler<'_> {
    pub fn angle(&self, fields: &mut Fields) -> Expression {
        self.number_or(fields, "angle", 0.0)
    }

    pub fn volley(&self, fields: &mut Fields, angle: Expression) -> Volley {
        let aim = fields.get("aim").is_some_and(Cursor::flag);
        let from = fields.get("from").map(|from| Box::new(from.items("(x, y)").map(|part| self.number(part))));
        let mut volley = Volley { angle, aim, from, shapes: Vec::new(), is_mirrored: false, with: Vec::new() };
        for (index, cursor) in fields.get("shape").into_iter().flat_map(Cursor::list).enumerate() {
            match cursor.one_of(&SHAPES).map(|word| word.name) {
                _ if index == MAX_SHAPES => cursor.report(|| format!("this passes the limit of {MAX_SHAPES} shapes")),
                Some("Mirror") if volley.is_mirrored => cursor.report(|| "`Mirror` is repeated".to_owned()),
                Some("Mirror") => (volley.is_mirrored, []) = (true, cursor.items("Mirror")),
                Some(word) => volley.shapes.push(self.shape(word, cursor)),
                None => {}
            }
        }
        volley
    }

    fn numbers<const N: usize>(&self, cursor: Cursor, form: &str) -> [Expression; N] {
        cursor.items(form).map(|item| self.number(item))
    }

    fn shape(&self, word: &str, cursor: Cursor) -> Shape {
        match word {
            "Ring" => {
                let [count] = self.numbers(cursor, "Ring(count)");
                Shape::Ring { count }
            }
            "Fan" => {
                let [count, degrees] = self.numbers(cursor, "Fan(count, degrees)");
                Shape::Fan { count, degrees }
            }
            "Stack" => {
                let [count, step] = self.numbers(cursor, "Stack(count, step)");
                Shape::Stack { count, step }
            }
            "Line" => {
                let [count, length] = self.numbers(cursor, "Line(count, length)");
                Shape::Line { count, length }
            }
            "Polygon" if cursor.item_count() >= 3 => {
                let [corners, each, step] = self.numbers(cursor, "Polygon(corners, bullets a side, step)");
                Shape::Polygon { corners, each, step }
            }
            "Polygon" => {
                let [corners, each] = self.numbers(cursor, "Polygon(corners, bullets a side)");
                Shape::Polygon { corners, each, step: Expression::constant(1.0) }
            }
            "Curve" => {
                let [count, x, y] = self.numbers(cursor, "Curve(count, x, y)");
                Shape::Curve { count, x, y }
            }
            _ => {
                let [x, y] = self.numbers(cursor, "Offset(x, y)");
                Shape::Offset { x, y }
            }
        }
    }
}
