//! The solver in the studio: its search, and then its route on the field and its tight moments on the timeline.

use super::playback::Playback;
use crate::platform;
use crate::problem::grouped;
use crate::screens::session::Session;
use crate::screens::solver_work::{BACKGROUND_SECONDS, work_for};
use crate::solver::{self, Job, MAX_MARGIN, Route};
use crate::view::{Camera, Pen, Style, palette::*, route};
use macroquad::prelude::*;

/// A trapped route is shown from this long before its trap.
const TICKS_BEFORE_TRAP: u32 = 60;

pub enum Solution {
    Searching(Job<Route>),
    Found(Route),
    Failed(String),
}

impl Solution {
    pub fn begin(session: &Session) -> Solution {
        let first = session.timeline().before(0).clone();
        let ticks = solver::default_ticks(&session.target, &first.run().content);
        Solution::Searching(solver::solve(first, ticks))
    }

    /// The ship then flies the route, so that what is aimed is aimed at that. Steering takes over, as from any recording.
    pub fn update(&mut self, playback: &mut Playback, session: &mut Session) {
        let Solution::Searching(job) = self else { return };
        // Paused, nothing else needs the frame.
        let Some(result) = work_for(BACKGROUND_SECONDS * if playback.is_paused { 2.0 } else { 1.0 }, job) else {
            return;
        };
        *self = result.map_or_else(Solution::Failed, Solution::Found);
        platform::say(self.lines().join("; "));
        if let Solution::Found(route) = self {
            playback.restart_from(session.timeline().before(0).clone(), session);
            session.timeline_mut().replace_inputs(route.inputs.clone());
            if let Some(trap) = &route.trap {
                playback.loop_range = Some((trap.tick.saturating_sub(TICKS_BEFORE_TRAP), trap.tick));
                playback.seek(trap.tick.saturating_sub(TICKS_BEFORE_TRAP), session);
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        match self {
            Solution::Searching(job) => vec![format!("Looking for a way through: {:.0}%", job.progress() * 100.0)],
            Solution::Failed(cause) => vec!["The solver has stopped".to_owned(), cause.clone()],
            Solution::Found(route @ Route { trap: None, .. }) => {
                vec![format!("Dodged, with {:.1} px to spare at the tightest", route.margin())]
            }
            Solution::Found(Route { trap: Some(trap), .. }) => {
                let lines = trap.origins.iter().map(|origin| {
                    let file = origin.path().rsplit('/').next().unwrap_or_default();
                    format!("{}, from {file} line {}", origin.name(), origin.place.line)
                });
                [format!("No way found. Trapped at tick {}", grouped(trap.tick))].into_iter().chain(lines).collect()
            }
        }
    }

    /// It belongs under the bullets.
    pub fn draw_route(&self, session: &Session, lag: f32, camera: &Camera, pen: &Pen) {
        let (Solution::Found(found), tick) = (self, session.game().arena().tick) else { return };
        route::draw_way_ahead(&found.path, tick, camera, pen);
        route::draw_ghost(&found.path, tick, lag, camera, pen);
        if let Some(trap) = &found.trap {
            [14.0, 24.0]
                .into_iter()
                .for_each(|radius| pen.ring(camera.project(trap.place), radius * camera.zoom, ROSE));
        }
    }

    /// Along the top of `field`, from `top`.
    pub fn draw_caption(&self, field: Rect, top: f32, pen: &Pen) {
        let (lines, width) = (self.lines(), (field.w - 12.0).min(330.0));
        let area = Rect::new(field.center().x - width / 2.0, top, width, 8.0 + 15.0 * lines.len() as f32);
        let colour = match self {
            Solution::Searching(_) => TEXT,
            Solution::Found(Route { trap: None, .. }) => MINT,
            _ => ROSE,
        };
        pen.fill(area, BACKDROP.with_alpha(0.88));
        for (row, line) in lines.iter().enumerate() {
            let (at, style) = (
                vec2(area.x + 8.0, top + 15.0 * (row + 1) as f32),
                Style::mono(10.0, if row == 0 { colour } else { TEXT }),
            );
            pen.text_within(line, at, style, width - 16.0);
        }
    }

    /// A band over the timeline, which is `length` ticks long: green where there is room, through amber to rose where there is none.
    pub fn draw_tightness(&self, timeline: Rect, length: u32, pen: &Pen) {
        let Solution::Found(route) = self else { return };
        let (ticks_a_bar, scale) = ((length as f32 * 3.0 / timeline.w).ceil() as usize, timeline.w / length as f32);
        for (bar, gaps) in route.gaps.chunks(ticks_a_bar).enumerate() {
            let room = gaps.iter().fold(MAX_MARGIN, |least, &gap| least.min(gap)) / MAX_MARGIN;
            let colour = ROSE
                .to_vec()
                .lerp(AMBER.to_vec(), (room * 2.0).min(1.0))
                .lerp(MINT.to_vec(), (room * 2.0 - 1.0).max(0.0));
            let (x, height) = (timeline.x + (bar * ticks_a_bar) as f32 * scale, 3.0 + (1.0 - room) * 10.0);
            pen.fill(Rect::new(x, timeline.y + 14.0, gaps.len() as f32 * scale, height), Color::from_vec(colour));
        }
        if let Some(trap) = &route.trap {
            pen.fill(Rect { x: timeline.x + trap.tick as f32 * scale - 1.5, w: 3.0, ..timeline }, ROSE);
        }
    }
}
