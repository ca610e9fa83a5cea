//! Benchmarks the layouts on this machine, and draws a bar for each. Each bar adds one optimisation to the last.

use super::layouts::{LAYOUTS, colour_of};
use crate::engine::{EngineOptions, LayoutKind, Setup, instruction_set};
use crate::game::scenes::{Stress, StressSettings, Target};
use crate::measure::{Benchmark, BenchmarkPlan, Measurement};
use crate::platform;
use crate::problem::grouped;
use crate::screens::button::Button;
use crate::screens::context::Context;
use crate::screens::controls::{BACK, CONFIRM};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

/// The benchmark runs for this long each frame, so that the window stays responsive.
const FRAME_BUDGET_SECONDS: f64 = 0.06;

pub struct Chart {
    benchmark: Benchmark,
    title: String,
    /// `None` while the benchmark is running.
    end: Option<Result<(), String>>,
}

impl Chart {
    pub fn start(scene: Stress, settings: StressSettings, context: &Context) -> Chart {
        let engine = |layout, simd, threads| EngineOptions { layout, simd, threads, ..context.engine };
        let mut engines = LAYOUTS.map(|layout| engine(layout, false, 1)).to_vec();
        engines.push(engine(LayoutKind::Soa, true, 1));
        engines.extend((platform::cores() > 1).then(|| engine(LayoutKind::Soa, true, platform::cores())));
        let target = Target::Stress(scene, settings);
        let plan = BenchmarkPlan {
            warmup: BenchmarkPlan::default_warmup(&target),
            targets: vec![target],
            setup: Setup::new(context.seed, context.difficulty.rank()),
            content: context.assets.content().clone(),
            engines,
            repeats: if settings.count > 200_000 { 3 } else { 5 },
            ticks: 60,
            floor: false,
            bomb: false,
            pilot: Default::default(),
        };
        let title = format!("{} × {}", scene.name(), grouped(settings.count));
        Chart { benchmark: Benchmark::new(plan), title, end: None }
    }

    /// Returns whether the chart has been closed.
    pub fn update(&mut self, Context { controls, pen, .. }: &mut Context) -> bool {
        let until = platform::seconds() + FRAME_BUDGET_SECONDS;
        while self.end.is_none() && platform::seconds() < until {
            match self.benchmark.step() {
                Ok(true) => {}
                end => self.end = Some(end.map(drop).map_err(|error| error.to_string())),
            }
        }
        self.back_button(pen).clicked(controls).is_some() || controls.pressed(CONFIRM) || controls.pressed(BACK)
    }

    fn layout(&self, pen: &Pen) -> ChartLayout {
        ChartLayout::new(pen.size, self.benchmark.measurements.len(), pen.target_size(38.0), pen.is_short())
    }

    fn back_button(&self, pen: &Pen) -> Button<()> {
        let area = self.layout(pen).button;
        Button::new((), if self.end.is_some() { "Back (Esc)" } else { "Stop (Esc)" }, area, TEXT)
    }

    pub fn draw(&self, pen: &Pen) {
        let (measurements, layout) = (&self.benchmark.measurements, self.layout(pen));
        let (left, rule, width) = (layout.first_row.x, layout.rule, layout.first_row.w);
        let (title_size, title_y, note_y) =
            if pen.is_short() { (22.0, rule - 28.0, rule - 8.0) } else { (32.0, rule - 38.0, rule - 14.0) };
        pen.text(&self.title, vec2(left, title_y), Style::text(title_size, TEXT));
        let note = match &self.end {
            None => format!("racing on this machine: {:.0}%", self.benchmark.progress() * 100.0),
            Some(Ok(())) if pen.is_for_fingers => "ms a tick, 95% intervals; shorter is better".to_owned(),
            Some(Ok(())) => "ms a tick, with 95% intervals; shorter is better".to_owned(),
            Some(Err(error)) => error.clone(),
        };
        let note_width = if pen.is_short() { layout.button.x - left - 8.0 } else { width };
        pen.text_within(&note, vec2(left, note_y), Style::mono(12.0, FAINT), note_width);
        pen.separator(vec2(left, rule), width, BORDER);
        pen.separator(vec2(left, rule), width * self.benchmark.progress() as f32, AMBER);

        let full_ms = full_scale(measurements.iter().map(whisker));
        for (index, measurement) in measurements.iter().enumerate() {
            draw_bar(measurement, measurements[0].mean_ms(), full_ms, layout.row(index), pen);
        }
        self.back_button(pen).draw(pen);
    }
}

struct ChartLayout {
    /// How far down the line below the heading is.
    rule: f32,
    first_row: Rect,
    button: Rect,
}

impl ChartLayout {
    /// In a short window the button is beside the heading, to leave the height for the bars.
    fn new(window: Vec2, bars: usize, button_height: f32, is_short: bool) -> ChartLayout {
        let (bars, width) = (bars as f32, (window.x - 40.0).min(760.0));
        let height = ((window.y - if is_short { 64.0 } else { 190.0 }) / bars).min(66.0);
        let top = if is_short { 62.0 } else { (window.y - height * bars) / 2.0 + 12.0 };
        let first_row = Rect::new((window.x - width) / 2.0, top, width, height);
        let (rule, button) = if is_short {
            (top - 9.0, vec2(first_row.right() - 130.0, 4.0))
        } else {
            (top - 24.0, vec2(first_row.x, top + bars * height))
        };
        ChartLayout { rule, first_row, button: Rect::new(button.x, button.y, 130.0, button_height) }
    }

    fn row(&self, index: usize) -> Rect {
        self.first_row.offset(vec2(0.0, index as f32 * self.first_row.h))
    }
}

/// The two ends of the 95% interval. Until there are two repeats it has no width.
fn whisker(measurement: &Measurement) -> (f64, f64) {
    let (mean, error) = (measurement.mean_ms(), measurement.ci95_ms());
    let error = if error.is_finite() { error } else { 0.0 };
    ((mean - error).max(0.0), mean + error)
}

/// The time that the chart's whole width stands for, which leaves room for every whisker.
fn full_scale(whiskers: impl Iterator<Item = (f64, f64)>) -> f64 {
    whiskers.map(|(_, high)| high).fold(1e-9, f64::max)
}

fn draw_bar(measurement: &Measurement, boxed_ms: f64, full_ms: f64, row: Rect, pen: &Pen) {
    let EngineOptions { layout, simd, threads, .. } = measurement.engine;
    let rows = (measurement.live / measurement.times().len().max(1) as f64) as usize;
    let colour = colour_of(layout);
    let gain = match layout {
        LayoutKind::Boxed => "an allocation each, virtual calls".to_owned(),
        LayoutKind::Pooled => "+ objects are recycled".to_owned(),
        LayoutKind::Inline => "+ side by side, static calls".to_owned(),
        LayoutKind::Soa if !simd => "+ columns".to_owned(),
        LayoutKind::Soa if threads == 1 => format!("+ vectors ({})", instruction_set()),
        LayoutKind::Soa => format!("+ threads ({} of {threads} in use)", measurement.engine.threads_for(rows)),
    };
    let name = pen.text(layout.name(), vec2(row.x, row.y + 12.0), Style::text(18.0, TEXT));
    pen.text(&gain, vec2(row.x + name + 10.0, row.y + 12.0), Style::mono(11.0, FAINT));
    let time = measurement.mean_ms();
    if time > 0.0 {
        let length = |milliseconds: f64| (milliseconds / full_ms) as f32 * (row.w - 150.0);
        let bar = Rect::new(row.x, row.y + 20.0, length(time).max(1.0), row.h * 0.3);
        pen.gradient(bar, colour.with_alpha(0.55), colour);
        let (low, high) = whisker(measurement);
        let [low, high] = [low, high].map(|time| row.x + length(time));
        pen.separator(vec2(low, bar.center().y), high - low, TEXT);
        [low, high].into_iter().for_each(|x| pen.fill(Rect::new(x - 0.6, bar.center().y - 4.0, 1.2, 9.0), TEXT));
        let result = format!("{time:.3} ms {:>5.1}×", boxed_ms / time);
        pen.text(&result, vec2(row.right(), bar.center().y + 4.0), Style::mono(12.0, TEXT).right());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_phone_the_bars_have_room_for_their_labels_and_lie_clear_of_the_button() {
        for (window, is_short) in [(vec2(360.0, 555.0), false), (vec2(640.0, 275.0), true)] {
            let layout = ChartLayout::new(window, 6, 44.0, is_short);
            let (bars, button) = (layout.row(0).combine_with(layout.row(5)), layout.button);
            assert!(layout.first_row.h >= 34.0 && bars.bottom().max(button.bottom()) <= window.y, "{window}");
            assert!(
                button.y >= 0.0 && (button.bottom() <= layout.rule || button.y >= bars.bottom() - 0.01),
                "{window}"
            );
        }
    }

    #[test]
    fn the_scale_reaches_the_end_of_the_longest_whisker_even_if_its_bar_is_not_the_longest() {
        assert_eq!(full_scale([(9.0, 11.0), (0.0, 14.0)].into_iter()), 14.0);
    }
}
