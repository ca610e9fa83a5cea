//! Puts a search's findings into words, for the window and for the clipboard.

use super::search::{FULL_RATE, Findings, HALF_RATE, MIN_COUNT};
use crate::engine::{EngineOptions, LayoutKind, instruction_set};
use crate::platform;
use crate::problem::grouped;
use crate::saves::Quality;
use crate::screens::laboratory::layouts::LAYOUTS;
use glam::UVec2;
use std::env::consts::OS;

/// What a result depends on, beside the machine.
#[derive(Clone, Copy, PartialEq)]
pub struct Conditions {
    /// In device pixels.
    pub window: UVec2,
    pub engine: EngineOptions,
    pub quality: Quality,
}

pub struct Report {
    pub findings: Findings,
    pub conditions: Conditions,
}

/// One layout's result.
pub struct Row {
    pub layout: LayoutKind,
    pub count: u32,
    pub count_text: String,
    pub about: &'static str,
}

impl Report {
    pub fn title(&self) -> String {
        let rate = if self.findings.counts.is_empty() { FULL_RATE } else { self.findings.rate };
        format!("Bullets at {rate} fps")
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        LAYOUTS.into_iter().zip(&self.findings.counts).map(|(layout, &count)| {
            let count_text = match count {
                0 => format!("under {MIN_COUNT}"),
                _ if count == self.findings.max_count => format!("{}+", grouped(count)),
                _ => grouped(count),
            };
            let about = match layout {
                LayoutKind::Boxed => "an allocation each",
                LayoutKind::Pooled => "objects in a pool",
                LayoutKind::Inline => "structs side by side",
                LayoutKind::Soa => "columns",
            };
            Row { layout, count, count_text, about }
        })
    }

    /// Why there are no counts for 60 frames a second, if there are none.
    pub fn shortfall(&self) -> Option<String> {
        let Findings { rate, empty_rate, counts, .. } = &self.findings;
        let sequel = match counts.len() {
            0 => "There is nothing to count. A smaller window may help.".to_owned(),
            _ => format!("These counts are for {HALF_RATE} fps."),
        };
        let cause = "so the display or the graphics cannot reach";
        let empty_rate = empty_rate.floor();
        (*rate != FULL_RATE)
            .then(|| format!("With no bullets this window runs at {empty_rate} fps, {cause} {FULL_RATE}. {sequel}"))
    }

    pub fn facts(&self) -> [String; 2] {
        let Conditions { window, engine, quality } = self.conditions;
        let threads = if engine.threads == 1 { "1 thread".to_owned() } else { format!("{} threads", engine.threads) };
        let vectors = if engine.simd { instruction_set() } else { "no vectors" };
        let system = if platform::IS_PAGE { "browser" } else { OS };
        [
            format!(
                "{} × {} pixels, {} quality, {:.0} fps when empty",
                window.x,
                window.y,
                quality.name(),
                self.findings.empty_rate.floor()
            ),
            format!("{threads}, {vectors}, {system}, curtainfire {}", env!("CARGO_PKG_VERSION")),
        ]
    }

    pub fn text(&self) -> String {
        let mut lines = vec![format!("{}, each moved, tested against the ship and drawn", self.title())];
        lines.extend(self.shortfall());
        lines.extend(self.rows().map(|row| format!("{:<7}{:>11}  {}", row.layout.name(), row.count_text, row.about)));
        lines.extend(self.facts());
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(rate: u32, empty_rate: f64, counts: &[u32]) -> String {
        let findings = Findings { rate, empty_rate, counts: counts.to_vec(), max_count: 20_000_000 };
        let engine = EngineOptions { threads: 8, simd: false, ..EngineOptions::default() };
        Report { findings, conditions: Conditions { window: UVec2::new(1920, 1080), engine, quality: Quality::Low } }
            .text()
    }

    #[test]
    fn the_text_has_each_layouts_count_and_what_it_depends_on() {
        let expected = "Bullets at 60 fps, each moved, tested against the ship and drawn\n\
            boxed    under 100  an allocation each\n\
            pooled     130,000  objects in a pool\n\
            inline   1,200,000  structs side by side\n\
            soa    20,000,000+  columns\n\
            1920 × 1080 pixels, low quality, 144 fps when empty\n\
            8 threads, no vectors, ";
        let text = text(60, 144.2, &[0, 130_000, 1_200_000, 20_000_000]);
        assert!(text.starts_with(expected) && text.ends_with(env!("CARGO_PKG_VERSION")), "{text}");
    }

    #[test]
    fn a_window_that_cannot_reach_60_says_so() {
        let (halved, none) = (text(30, 50.0, &[100; 4]), text(30, 12.0, &[]));
        assert!(halved.starts_with("Bullets at 30 fps") && halved.contains("runs at 50 fps"), "{halved}");
        assert!(none.contains("runs at 12 fps") && none.contains("nothing to count"), "{none}");
    }
}
