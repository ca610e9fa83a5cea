//! A file's `params` as sliders. They change a copy of its text, until that is kept.

use crate::{
    pattern::{self, Program},
    screens::{
        controls::{Controls, DIGITS},
        menu::button,
    },
    view::{
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

pub const ROW: f32 = 40.0;

#[derive(Debug, PartialEq)]
struct Slider {
    name: String,
    in_file: f64,
    value: f64,
    range: (f64, f64),
    /// Its values are whole numbers over this.
    parts: f64,
}

impl Slider {
    /// From nothing to three times the file's number, in about a hundred steps. A number that looks like a count stays whole.
    fn new(name: &str, in_file: f64) -> Slider {
        let reach = if in_file == 0.0 { 10.0 } else { (in_file.abs() * 3.0).clamp(1e-9, 1e15) };
        let parts = if in_file.fract() == 0.0 && in_file.abs() >= 3.0 {
            1.0
        } else {
            libm::pow(10.0, libm::ceil(libm::log10(30.0 / reach))).max(1.0)
        };
        Slider {
            name: name.to_owned(),
            in_file,
            value: in_file,
            range: (if in_file > 0.0 { 0.0 } else { -reach }, reach),
            parts,
        }
    }

    fn set(&mut self, value: f64) {
        // Adding zero turns -0 into 0.
        self.value = (value * self.parts).round() / self.parts + 0.0;
    }

    fn share(&self, value: f64) -> f32 {
        ((value - self.range.0) / (self.range.1 - self.range.0)).clamp(0.0, 1.0) as f32
    }
}

#[derive(Default)]
pub struct Sliders {
    sliders: Vec<Slider>,
    /// The one that the keys change, and the first that is shown.
    chosen: usize,
    first: usize,
    pub is_dragged: bool,
}

impl Sliders {
    /// A slider keeps its value until the file's own number changes, and its range while that holds the number.
    pub fn follow(&mut self, program: &Program) {
        let mut old = std::mem::take(&mut self.sliders);
        for (name, in_file) in program.params.iter().take(100) {
            let slider = match old.iter().position(|slider| slider.name == *name).map(|index| old.swap_remove(index)) {
                Some(slider) if slider.in_file == *in_file => slider,
                Some(slider) if slider.value == *in_file && *in_file != slider.range.1 => {
                    Slider { in_file: *in_file, ..slider }
                }
                _ => Slider::new(name, *in_file),
            };
            self.sliders.push(slider);
        }
    }

    pub fn are_moved(&self) -> bool {
        self.sliders.iter().any(|slider| slider.value != slider.in_file)
    }

    /// `text` with the numbers that have been moved.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let moved = self.sliders.iter().filter(|slider| slider.value != slider.in_file);
        pattern::retuned(text, &moved.map(|slider| (slider.name.as_str(), slider.value)).collect::<Vec<_>>())
    }

    /// Gives whether any has changed.
    pub fn show(&mut self, area: Rect, controls: &mut Controls, pen: &Pen) -> bool {
        let (count, rows) = (self.sliders.len(), (area.h / ROW) as usize);
        if count == 0 || rows == 0 {
            let lines =
                pen.wrap("Numbers in the file's params become sliders here.", Style::figures(10.5, FAINT), area.w);
            lines.iter().enumerate().take(rows * 2).for_each(|(row, line)| {
                _ = pen.text(line, area.point() + vec2(0.0, 16.0 + row as f32 * 15.0), Style::figures(10.5, FAINT))
            });
            return false;
        }
        self.chosen = (0..count.min(DIGITS.len()))
            .find(|&index| controls.pressed_spare(DIGITS[index]))
            .unwrap_or(self.chosen)
            .min(count - 1);
        self.is_dragged &= controls.is_pressing;
        let before: Vec<f64> = self.sliders.iter().map(|slider| slider.value).collect();

        // With more than fit, the last row leads to the rest.
        let shown = if count > rows { (rows - 1).max(1) } else { count };
        if count > shown && rows > 1 {
            let more = Rect::new(area.x, area.y + shown as f32 * ROW + 4.0, area.w, 26.0);
            if button("More params", more, FAINT, controls, pen) {
                self.first += shown;
            }
        }
        self.first = if self.first < count && count > shown { self.first } else { 0 };
        for (row, (index, slider)) in self.sliders.iter_mut().enumerate().skip(self.first).take(shown).enumerate() {
            let line = Rect::new(area.x - 8.0, area.y + row as f32 * ROW, area.w + 16.0, ROW);
            let click = controls.take_click(line);
            if click.is_some() {
                (self.chosen, self.is_dragged) = (index, true);
            }
            if let Some(at) = controls.pointer.filter(|_| self.is_dragged && self.chosen == index) {
                slider.set(
                    slider.range.0
                        + (slider.range.1 - slider.range.0) * f64::from(((at.x - area.x) / area.w).clamp(0.0, 1.0)),
                );
            }
            let (colour, track) = (
                if slider.value == slider.in_file { TEXT } else { MINT },
                Rect::new(area.x, line.y + 26.0, area.w, 3.0),
            );
            pen.text_within(
                &slider.name,
                vec2(area.x, line.y + 16.0),
                Style::display(15.0, if index == self.chosen { AMBER } else { TEXT }),
                area.w - 70.0,
            );
            pen.text_within(
                &slider.value.to_string(),
                vec2(area.right(), line.y + 16.0),
                Style::figures(12.0, colour).right(),
                90.0,
            );
            let [knob, mark] = [slider.value, slider.in_file].map(|value| track.x + track.w * slider.share(value));
            pen.fill(track, RULE);
            pen.fill(Rect { w: knob - track.x, ..track }, MINT.with_alpha(0.6));
            pen.fill(Rect::new(mark - 0.5, track.y - 3.0, 1.0, 9.0), FAINT);
            pen.fill(Rect::new(knob - 3.0, track.y - 5.0, 6.0, 13.0), MINT);
        }
        let (slider, steps) = (
            &mut self.sliders[self.chosen],
            controls.steps(&[KeyCode::Minus, KeyCode::KpSubtract], &[KeyCode::Equal, KeyCode::KpAdd]),
        );
        if steps != 0 {
            slider.set(slider.value + f64::from(steps) / slider.parts);
        }
        !self.sliders.iter().map(|slider| slider.value).eq(before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_stay_whole_and_other_numbers_stay_short() {
        let set = [(6.0, 7.4), (1.0, 1.26), (0.03, 0.030_49), (-0.4, -0.004), (0.0, 3.33)].map(|(in_file, to)| {
            let mut slider = Slider::new("", in_file);
            slider.set(to);
            slider.value.to_string()
        });
        assert_eq!(set, ["7", "1.3", "0.03", "0", "3.3"]);
    }

    #[test]
    fn a_moved_slider_outlasts_a_save_unless_its_own_number_was_edited() {
        let text = |a: u32, b: u32| format!(r#"(params: {{"a": {a}, "b": {b}}}, run: [])"#);
        let mut sliders = Sliders::default();
        sliders.follow(&pattern::compile("a.ron", &text(4, 5)).unwrap());
        sliders.sliders.iter_mut().for_each(|slider| slider.set(9.0));
        sliders.follow(&pattern::compile("a.ron", &text(4, 6)).unwrap());
        assert_eq!(sliders.applied_to(&text(4, 6)), Some(text(9, 6)));
    }
}
