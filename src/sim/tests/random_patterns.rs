//! Writes valid patterns at random.

use fastrand::Rng;

const BULLETS: u32 = 4;

pub struct Author(pub Rng);

impl Author {
    fn one_of<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.0.u32(..words.len() as u32) as usize]
    }

    fn number(&mut self, low: i32, high: i32) -> String {
        match self.0.u32(..4) {
            0 => format!("\"rand({low}, {high})\""),
            1 => format!("\"{low} + ({} * 1.7) % {}\"", self.one_of(&["i", "n", "t"]), high - low),
            _ => self.0.i32(low..=high).to_string(),
        }
    }

    /// Each of `fields`, half the time.
    fn some(&mut self, fields: &[(&str, i32, i32)]) -> String {
        let chosen: Vec<_> = fields.iter().filter(|_| self.0.bool()).collect();
        chosen.into_iter().map(|&(name, low, high)| format!("{name}: {}, ", self.number(low, high))).collect()
    }

    fn shape(&mut self) -> String {
        match self.0.u32(..3) {
            0 => format!("Ring({}),", self.number(0, 4)),
            1 => format!("Fan({}, {}),", self.number(1, 3), self.number(-90, 90)),
            _ => format!("Stack({}, {}),", self.number(1, 2), self.number(-1, 1)),
        }
    }

    /// They fire only the bullets from `first` on, so that no pattern grows without bound.
    fn steps(&mut self, first: u32, depth: u32) -> String {
        (0..self.0.u32(1..4)).map(|_| self.step(first, depth) + ", ").collect()
    }

    fn step(&mut self, first: u32, depth: u32) -> String {
        match self.0.u32(..if depth == 0 { 6 } else { 9 }) {
            0..=2 if first < BULLETS => {
                let (bullet, aim, angle) = (self.0.u32(first..BULLETS), self.0.bool(), self.number(-180, 180));
                let shapes: String = (0..self.0.u32(..3)).map(|_| self.shape()).collect();
                format!(r#"Fire(bullet: "b{bullet}", aim: {aim}, angle: {angle}, shape: [{shapes}])"#)
            }
            3 if first > 0 && self.0.bool() => "Vanish".to_owned(),
            4 => format!("Explode(radius: {}, damage: 2)", self.number(0, 60)),
            6 => format!(
                "Every(ticks: {}, times: {}, run: [{}])",
                self.number(0, 20),
                self.number(0, 3),
                self.steps(first, depth - 1)
            ),
            7 | 8 => format!("{}([{}])", self.one_of(&["Together", "Do"]), self.steps(first, depth - 1)),
            _ => format!("Wait({})", self.number(0, 25)),
        }
    }

    fn bullet(&mut self, index: u32) -> String {
        let look = self.one_of(crate::pattern::look::Look::NAMES);
        let fields = self.some(&[
            ("size", 1, 25),
            ("speed", -1, 6),
            ("turn", -3, 3),
            ("life", 0, 90),
            ("damage", 0, 4),
            ("pierce", 0, 3),
        ]);
        let accel = self.one_of(&["0", "0", "-0.05", "0.02"]);
        let [run, on_hit] = [0, 1].map(|_| if self.0.bool() { self.steps(index + 1, 1) } else { String::new() });
        format!(r#""b{index}": (look: {look}, accel: {accel}, {fields} run: [{run}], on_hit: [{on_hit}]),"#)
    }

    pub fn pattern(&mut self) -> String {
        let bullets: String = (0..BULLETS).map(|index| self.bullet(index)).collect();
        format!(
            r#"(bullets: {{{bullets}}}, run: [Every(ticks: 30, run: [Fire(bullet: "b0", shape: [Ring(3)]), {}])])"#,
            self.steps(0, 2)
        )
    }
}
