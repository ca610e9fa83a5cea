//! Writes valid patterns at random.

use crate::engine::pattern::look::Look;
use fastrand::Rng;

/// A name, and its lowest and highest values.
type Field = (&'static str, i32, i32);

const BULLETS: u32 = 4;
const BULLET: &[Field] =
    &[("size", 1, 25), ("speed", -1, 6), ("turn", -3, 3), ("life", 0, 90), ("damage", 0, 4), ("pierce", 0, 3)];
const CHANGE: &[Field] = &[("speed", -1, 4), ("angle", -90, 90), ("turn", -2, 2), ("size", 2, 20), ("colour", 0, 20)];

pub struct Author(pub Rng);

impl Author {
    fn one_of<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.0.u32(..words.len() as u32) as usize]
    }

    fn number(&mut self, low: i32, high: i32) -> String {
        match self.0.u32(..4) {
            0 => format!("\"rand({low}, {high})\""),
            1 => format!(
                "\"{low} + ({} * 1.7) % {}\"",
                self.one_of(&["i", "n", "t", "v", "distance", "bearing", "health", "target_x"]),
                high - low
            ),
            _ => self.0.i32(low..=high).to_string(),
        }
    }

    /// Each of `fields`, half the time.
    fn some(&mut self, fields: &[Field]) -> String {
        let chosen: Vec<_> = fields.iter().filter(|_| self.0.bool()).collect();
        chosen.into_iter().map(|&(name, low, high)| format!("{name}: {}, ", self.number(low, high))).collect()
    }

    fn shape(&mut self) -> String {
        match self.0.u32(..7) {
            0 => format!("Ring({}),", self.number(0, 4)),
            1 => format!("Fan({}, {}),", self.number(1, 3), self.number(-90, 90)),
            2 => format!("Line({}, {}),", self.number(1, 3), self.number(0, 60)),
            3 => format!("Offset({}, {}),", self.number(-30, 30), self.number(-30, 30)),
            4 => "Polygon(3, 1),".to_owned(),
            5 => r#"Curve(3, "sin(u * 360)", "u - 0.3"),"#.to_owned(),
            _ => format!("Stack({}, {}),", self.number(1, 2), self.number(-1, 1)),
        }
    }

    /// They fire only the bullets from `first` on, so that no pattern grows without bound.
    fn steps(&mut self, first: u32, depth: u32) -> String {
        (0..self.0.u32(1..4)).map(|_| self.step(first, depth) + ", ").collect()
    }

    fn test(&mut self) -> &'static str {
        self.one_of(&[
            "distance < 150",
            "90 >= distance && t > 3",
            "v > 2 || !(n == 0)",
            "rand < 0.2",
            "if(t > 9, health, 0)",
        ])
    }

    fn paint(&mut self) -> String {
        let colour = self.one_of(&["", "", r#"colour: Rgb(255, "n * 90", 0),"#]);
        let harm = self.one_of(&["", "", "additive: true,", "harmless: true,", "harmless: false,"]);
        format!("{colour}{harm}{}", self.some(&[("opacity", 0, 1), ("delay", 0, 9)]))
    }

    /// Only the file's own steps, for which `first` is 0, signal, spawn and travel.
    fn reaction(&mut self, first: u32, depth: u32) -> String {
        let ticks = self.number(0, 20);
        match self.0.u32(..11) {
            0 => format!(r#"Set("{}", {})"#, if first > 0 && self.0.bool() { "w" } else { "v" }, self.number(0, 5)),
            1 => format!(r#"WaitUntil("{}")"#, if first > 0 { self.test() } else { "t % 7 == 0" }),
            2 if depth > 0 => format!(
                r#"If(test: "{}", then: [{}], else: [{}])"#,
                self.test(),
                self.steps(first, depth - 1),
                self.steps(first, 0)
            ),
            3 => format!("Cancel(radius: {}, items: {})", self.number(0, 40), self.0.bool()),
            4 => format!(
                "Together([Pull(speed: {}, ticks: {ticks}), Hold(2), Shake(2), Push(), Sound(\"zap\")])",
                self.number(-2, 2)
            ),
            5..=7 if first > 0 => format!("Change({} ticks: {ticks})", self.paint()),
            5 | 6 => r#"Signal("s")"#.to_owned(),
            7 | 8 if first == 0 => format!(
                r#"Spawn(enemy: "e{}", shape: [Offset(9, 40), {}])"#,
                self.0.u32(..2),
                self.one_of(&["", "Mirror"])
            ),
            9 if first == 0 => format!(
                "{} ticks: {ticks})",
                self.one_of(&["Go(x: 50, y: -90,", "Dash(aim: true, speed: 2,", "Follow(speed: -1,"])
            ),
            10 if first < 2 => format!(
                "Laser(life: 20, run: [Change({} ticks: {ticks})])",
                self.some(&[("angle", -90, 90), ("width", 2, 60), ("length", 0, 300)])
            ),
            _ => format!(r#"Every(as: "round", times: 2, run: [Set("v", "round"), Wait({ticks})])"#),
        }
    }

    fn step(&mut self, first: u32, depth: u32) -> String {
        if self.0.u32(..3) == 0 {
            return self.reaction(first, depth);
        }
        let ticks = self.number(0, 20);
        match self.0.u32(..if depth == 0 { 9 } else { 12 }) {
            0..=2 if first < BULLETS => {
                let (bullet, aim, angle) = (self.0.u32(first..BULLETS), self.0.bool(), self.number(-180, 180));
                let shapes: String = (0..self.0.u32(..3)).map(|_| self.shape()).collect();
                let shapes = shapes + self.one_of(&["", "", "Mirror"]);
                format!(
                    r#"Fire(bullet: "b{bullet}", with: {{"w": "n"}}, aim: {aim}, angle: {angle}, shape: [{shapes}])"#
                )
            }
            3 if first > 0 && self.0.bool() => "Vanish".to_owned(),
            4 => format!("Explode(radius: {}, damage: 2)", self.number(0, 60)),
            6 | 7 if first > 0 => format!("Change({} aim: {}, ticks: {ticks})", self.some(CHANGE), self.0.bool()),
            6 => format!("Move({} ticks: {ticks})", self.some(&[("x", -80, 80), ("y", -40, 40)])),
            7 => format!("Spin({})", self.some(&[("turn", -5, 5), ("accel", -1, 1), ("limit", 0, 6)])),
            8 if first < 2 => {
                format!("Laser({} life: 10)", self.some(&[("angle", -90, 90), ("turn", -3, 3), ("length", 0, 300)]))
            }
            9 => {
                let (ticks, times) = (self.number(0, 20), self.number(0, 3));
                format!("Every(ticks: {ticks}, times: {times}, run: [{}])", self.steps(first, depth - 1))
            }
            10 | 11 => format!("{}([{}])", self.one_of(&["Together", "Do"]), self.steps(first, depth - 1)),
            _ => format!("Wait({ticks})"),
        }
    }

    fn bullet(&mut self, index: u32) -> String {
        let look = self.one_of(Look::NAMES);
        let fields = self.some(BULLET);
        let motion = match self.0.u32(..3) {
            0 => self.some(&[("gravity", -1, 1), ("homing", 0, 9), ("sway", -20, 20), ("bounces", 0, 3)]),
            1 => self.some(&[("orbit", -6, 6)]),
            _ => String::new(),
        };
        let accel = self.one_of(&["0", "0", "-0.05", "0.02"]);
        let extras =
            if self.0.bool() { self.paint() } else { String::new() } + self.one_of(&["", "", "tail: 12,", "trail: 5,"]);
        let [run, on_hit, on_wall, on] =
            [2, 2, 4, 4].map(|odds| if self.0.u32(..odds) == 0 { self.steps(index + 1, 1) } else { String::new() });
        let steps = format!(r#"run: [{run}], on_hit: [{on_hit}], on_wall: [{on_wall}], on: {{"s": [{on}]}}"#);
        format!(r#""b{index}": (vars: {{"w": 1}}, look: {look}, accel: {accel}, {fields}{motion}{extras} {steps}),"#)
    }

    pub fn pattern(&mut self) -> String {
        let bullets: String = (0..BULLETS).map(|index| self.bullet(index)).collect();
        let steps = format!(r#"Fire(bullet: "b0", shape: [Ring(3)]), {}"#, self.steps(0, 2));
        let enemy = r#"health: 3, life: 70, run: [Fire(bullet: "b3"), Dash(speed: 1, ticks: 9)], on_death: [Fire(bullet: "b3"), Signal("s")]"#;
        let enemies = format!(r#""e0": (orbit: 4, {enemy}), "e1": (speed: 1, {enemy})"#);
        format!(
            r#"(vars: {{"v": 0}}, bullets: {{{bullets}}}, enemies: {{{enemies}}}, run: [Every(ticks: 30, run: [{steps}])])"#
        )
    }
}
