//! The timeline bar, which shows the bullet count, the hits, the loop and the current tick, and is dragged to seek.

use super::playback::Playback;
use crate::problem::grouped;
use crate::screens::{controls::Controls, session::Session};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

const BAR_WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct Scrubber {
    /// The timeline's length when the drag began. It is kept so that the scale does not shift under the pointer.
    drag_length: Option<u32>,
}

impl Scrubber {
    pub fn update(&mut self, area: Rect, playback: &mut Playback, session: &Session, controls: &mut Controls) {
        self.drag_length.take_if(|_| !controls.is_pressing);
        if controls.take_click(area).is_some() {
            self.drag_length = Some(playback.length(session));
        }
        if let Some((at, length)) = controls.pointer.zip(self.drag_length) {
            let goal = (((at.x - area.x) / area.w).clamp(0.0, 1.0) * length as f32).round() as u32;
            playback.is_paused = true;
            if goal != playback.tick(session) {
                playback.seek(goal, session);
            }
        }
    }

    /// The ticks that the bar spans.
    pub fn length(&self, playback: &Playback, session: &Session) -> u32 {
        self.drag_length.unwrap_or(playback.length(session).max(playback.tick(session)))
    }

    pub fn draw(&self, area: Rect, playback: &Playback, session: &Session, pen: &Pen) {
        let (now, samples, label) = (playback.tick(session), session.timeline().samples(), Style::mono(9.0, FAINT));
        let length = self.length(playback, session);
        let x_of = |tick: u32| area.x + area.w * (tick as f32 / length as f32).min(1.0);
        let peak = samples.iter().map(|sample| sample.bullets).max().unwrap_or(0).max(1);
        pen.panel(area);
        if let Some((first, last)) = playback.loop_range {
            pen.fill(Rect { x: x_of(first), w: x_of(last) - x_of(first), ..area }, AMBER.with_alpha(0.16));
        }
        let bars = (area.w / BAR_WIDTH) as usize;
        for bar in 0..bars {
            let [first, last] = [bar, bar + 1].map(|bar| bar * length as usize / bars);
            let ticks = samples.get(first..samples.len().min(last + 1)).unwrap_or_default();
            let Some(bullets) = ticks.iter().map(|sample| sample.bullets).max() else { break };
            let x = area.x + area.w * bar as f32 / bars as f32;
            let height = bullets as f32 / peak as f32 * (area.h - 16.0);
            let column = Rect::new(x, area.bottom() - height, area.w / bars as f32, height);
            pen.fill(column, Color::new(0.3, 0.42, 0.85, if first <= now as usize { 0.85 } else { 0.4 }));
            if ticks[ticks.len() - 1].hits > ticks[0].hits {
                pen.fill(Rect { y: area.bottom() - 16.0, h: 16.0, ..column }, ROSE);
            }
        }
        let step = [300, 600, 1800, 3600].into_iter().find(|&step| x_of(step) - area.x > 70.0);
        let step = step.unwrap_or(length.div_ceil(4 * 3600) * 3600);
        for tick in (step..length).step_by(step as usize).filter(|&tick| x_of(tick) < area.right() - 110.0) {
            pen.fill(Rect::new(x_of(tick), area.y, 1.0, 12.0), BORDER);
            pen.text(&format!("{} s", tick / 60), vec2(x_of(tick) + 4.0, area.y + 11.0), label);
        }
        pen.text(&format!("peak {}", grouped(peak)), vec2(area.right() - 5.0, area.y + 11.0), label.right());
        if let Some(reached) = playback.seek_progress() {
            pen.fill(Rect::new(area.x, area.y, x_of(reached) - area.x, 2.0), MINT);
        }
        pen.fill(Rect::new(x_of(now) - 1.0, area.y - 3.0, 2.0, area.h + 6.0), AMBER);
    }
}
