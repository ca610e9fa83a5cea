//! The timeline as it is drawn and dragged: the bullet count, the hits, the loop and the present.

use super::transport::Transport;
use crate::{
    problem::grouped,
    screens::{controls::Controls, session::Session},
    view::{
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

const BAR: f32 = 2.0;

#[derive(Default)]
pub struct Ruler {
    /// While it is dragged: its length in ticks, which holds still under the pointer.
    dragged: Option<u32>,
}

pub fn clock(tick: u32) -> String {
    format!("{}:{:02}.{:02}", tick / 3600, tick / 60 % 60, tick % 60 * 100 / 60)
}

impl Ruler {
    pub fn show(
        &mut self,
        area: Rect,
        transport: &mut Transport,
        session: &Session,
        controls: &mut Controls,
        pen: &Pen,
    ) {
        self.dragged.take_if(|_| !controls.is_pressing);
        if controls.take_click(area).is_some() {
            self.dragged = Some(session.length());
        }
        let length = self.dragged.unwrap_or(session.length().max(transport.tick(session)));
        if let Some(at) = controls.pointer.filter(|_| self.dragged.is_some()) {
            let goal = (((at.x - area.x) / area.w).clamp(0.0, 1.0) * length as f32).round() as u32;
            transport.is_paused = true;
            if goal != transport.tick(session) {
                transport.seek(goal, session);
            }
        }

        let (x_of, samples) =
            (|tick: u32| area.x + area.w * (tick as f32 / length as f32).min(1.0), session.tape().samples());
        let (now, most) =
            (transport.tick(session), samples.iter().map(|sample| sample.bullets).max().unwrap_or(0).max(1));
        pen.panel(area);
        if let Some((first, last)) = transport.stretch {
            pen.fill(Rect { x: x_of(first), w: x_of(last) - x_of(first), ..area }, AMBER.with_alpha(0.16));
        }
        let bars = (area.w / BAR) as usize;
        for bar in 0..bars {
            let [first, last] = [bar, bar + 1].map(|bar| bar * length as usize / bars);
            let Some(ticks) = samples.get(first..samples.len().min(last + 1)).filter(|ticks| !ticks.is_empty()) else {
                break;
            };
            let height =
                ticks.iter().map(|sample| sample.bullets).max().unwrap_or(0) as f32 / most as f32 * (area.h - 16.0);
            let column = Rect::new(
                area.x + area.w * bar as f32 / bars as f32,
                area.bottom() - height,
                area.w / bars as f32,
                height,
            );
            pen.fill(column, Color::new(0.3, 0.42, 0.85, if first <= now as usize { 0.85 } else { 0.4 }));
            if ticks[ticks.len() - 1].hits > ticks[0].hits {
                pen.fill(Rect { y: area.bottom() - 16.0, h: 16.0, ..column }, ROSE);
            }
        }
        let step = [300, 600, 1800, 3600]
            .into_iter()
            .find(|&step| x_of(step) - area.x > 70.0)
            .unwrap_or(length.div_ceil(4 * 3600) * 3600);
        for tick in (step..length).step_by(step as usize).filter(|&tick| x_of(tick) < area.right() - 110.0) {
            pen.fill(Rect::new(x_of(tick), area.y, 1.0, 12.0), RULE);
            pen.text(&format!("{} s", tick / 60), vec2(x_of(tick) + 4.0, area.y + 11.0), Style::figures(9.0, FAINT));
        }
        pen.text(
            &format!("peak {}", grouped(most)),
            vec2(area.right() - 5.0, area.y + 11.0),
            Style::figures(9.0, FAINT).right(),
        );
        if let Some(reached) = transport.seeking() {
            pen.fill(Rect::new(area.x, area.y, x_of(reached) - area.x, 2.0), MINT);
        }
        pen.fill(Rect::new(x_of(now) - 1.0, area.y - 3.0, 2.0, area.h + 6.0), AMBER);
    }
}
