//! The solver in the studio: its search, and then its route and any safe spots on the field, and its tight moments on the timeline.

use super::playback::Playback;
use crate::game::Input;
use crate::platform;
use crate::problem::grouped;
use crate::screens::session::Session;
use crate::screens::solver_work::{BACKGROUND_SECONDS, work_for};
use crate::solver::{self, Job, MAX_MARGIN, Route, SafeSpots};
use crate::view::{Camera, Pen, Style, palette::*, route};
use macroquad::prelude::*;

/// A trapped route is shown from this long before its trap.
const TICKS_BEFORE_TRAP: u32 = 60;

enum Search<T> {
    UnderWay(Job<T>),
    Found(T),
    Failed(String),
}

impl<T> Search<T> {
    /// Gives whether it has just ended.
    fn work_for(&mut self, seconds: f64) -> bool {
        let Search::UnderWay(job) = self else { return false };
        work_for(seconds, job).map(|result| *self = result.map_or_else(Search::Failed, Search::Found)).is_some()
    }
}

pub struct Solution {
    route: Search<Route>,
    /// They are looked for once the route has been found.
    safe_spots: Search<SafeSpots>,
    /// What the author had flown, while the route is in its place.
    own_inputs: Option<Vec<Input>>,
    /// The loop that it has set.
    loop_range: Option<(u32, u32)>,
}

/// Gives the inputs that were there.
fn fly(inputs: Vec<Input>, playback: &mut Playback, session: &mut Session) -> Vec<Input> {
    playback.restart_from(session.timeline().before(0).clone(), session);
    session.timeline_mut().replace_inputs(inputs)
}

impl Solution {
    pub fn begin(session: &Session) -> Solution {
        let first = session.timeline().before(0);
        let ticks = solver::default_ticks(&session.target, &first.run().content);
        Solution {
            route: Search::UnderWay(solver::solve(first.clone(), ticks)),
            safe_spots: Search::UnderWay(solver::safe_spots(first.clone(), ticks)),
            own_inputs: None,
            loop_range: None,
        }
    }

    /// Until it has a new route, the ship keeps to the last.
    pub fn begin_again(self, playback: &mut Playback, session: &Session) -> Solution {
        self.clear_loop(playback);
        Solution { own_inputs: self.own_inputs, ..Solution::begin(session) }
    }

    pub fn end(self, playback: &mut Playback, session: &mut Session) {
        self.clear_loop(playback);
        if let Some(inputs) = self.own_inputs {
            fly(inputs, playback, session);
        }
    }

    fn clear_loop(&self, playback: &mut Playback) {
        playback.loop_range.take_if(|range| self.loop_range == Some(*range));
    }

    pub fn update(&mut self, playback: &mut Playback, session: &mut Session) {
        // Paused, nothing else needs the frame.
        let seconds = BACKGROUND_SECONDS * if playback.is_paused { 2.0 } else { 1.0 };
        if self.route.work_for(seconds) {
            platform::say(self.lines_of_route().join("; "));
            self.fly_route(playback, session);
        } else if matches!(self.route, Search::Found(_)) && self.safe_spots.work_for(seconds) {
            platform::say(self.line_of_safe_spots().0);
        }
    }

    /// So that what is aimed is aimed at the route. Steering takes over, as from any recording.
    fn fly_route(&mut self, playback: &mut Playback, session: &mut Session) {
        let Search::Found(route) = &self.route else { return };
        let replaced = fly(route.inputs.clone(), playback, session);
        self.own_inputs.get_or_insert(replaced);
        self.loop_range = match &route.trap {
            Some(trap) => Some((trap.tick.saturating_sub(TICKS_BEFORE_TRAP), trap.tick)),
            // A pattern goes on for longer than it is solved for.
            None => (playback.loop_range.is_none() && playback.fixed_length.is_none()).then_some((0, route.ticks())),
        };
        playback.loop_range = self.loop_range.or(playback.loop_range);
        if let Some((first, _)) = self.loop_range.filter(|_| route.trap.is_some()) {
            playback.seek(first, session);
        }
    }

    fn lines_of_route(&self) -> Vec<String> {
        match &self.route {
            Search::UnderWay(job) => vec![format!("Looking for a way through: {:.0}%", job.progress() * 100.0)],
            Search::Failed(cause) => vec!["The solver has stopped".to_owned(), cause.clone()],
            Search::Found(route @ Route { trap: None, .. }) => {
                vec![format!("Dodged for {} s, with at least {:.1} px to spare", route.ticks() / 60, route.margin())]
            }
            Search::Found(Route { trap: Some(trap), .. }) => {
                let lines = trap.origins.iter().map(|origin| {
                    let file = origin.path().rsplit('/').next().unwrap_or_default();
                    format!("{}, from {file} line {}", origin.name(), origin.place.line)
                });
                [format!("No way found. Trapped at tick {}", grouped(trap.tick))].into_iter().chain(lines).collect()
            }
        }
    }

    fn line_of_safe_spots(&self) -> (String, Color) {
        match &self.safe_spots {
            Search::UnderWay(job) => (format!("Looking for safe spots: {:.0}%", job.progress() * 100.0), FAINT),
            Search::Failed(cause) => (cause.clone(), ROSE),
            Search::Found(found) if found.spots.is_empty() => ("No safe spot found".to_owned(), FAINT),
            Search::Found(_) => ("Safe spots are ringed: a still ship is never hit".to_owned(), AMBER),
        }
    }

    /// It belongs under the bullets.
    pub fn draw_route(&self, session: &Session, lag: f32, camera: &Camera, pen: &Pen) {
        let (Search::Found(found), tick) = (&self.route, session.game().arena().tick) else { return };
        route::draw_way_ahead(&found.path, tick, camera, pen);
        route::draw_ghost(&found.path, tick, lag, camera, pen);
        let ring = |place, radius: f32, colour| pen.ring(camera.project(place), radius * camera.zoom, colour);
        if let Some(trap) = &found.trap {
            [14.0, 24.0].into_iter().for_each(|radius| ring(trap.place, radius, ROSE));
        }
        if let Search::Found(SafeSpots { spots, .. }) = &self.safe_spots {
            spots.iter().for_each(|&spot| ring(spot, 8.0, AMBER));
        }
    }

    /// Along the top of `field`, from `top`.
    pub fn draw_caption(&self, field: Rect, top: f32, pen: &Pen) {
        let (style, width) = (Style::mono(10.0, TEXT), (field.w - 12.0).min(330.0));
        let verdict = match self.route {
            Search::UnderWay(_) => TEXT,
            Search::Found(Route { trap: None, .. }) => MINT,
            _ => ROSE,
        };
        let lines = self.lines_of_route().into_iter().zip([verdict].into_iter().chain(std::iter::repeat(TEXT)));
        let lines = lines.chain(matches!(self.route, Search::Found(_)).then(|| self.line_of_safe_spots()));
        let rows =
            Vec::from_iter(lines.flat_map(|(line, colour)| {
                pen.wrap(&line, style, width - 16.0).into_iter().map(move |row| (row, colour))
            }));
        let area = Rect::new(field.center().x - width / 2.0, top, width, 8.0 + 15.0 * rows.len() as f32);
        pen.fill(area, BACKDROP.with_alpha(0.88));
        for (index, (row, colour)) in rows.iter().enumerate() {
            let at = vec2(area.x + 8.0, top + 15.0 * (index + 1) as f32);
            pen.text_within(row, at, style.coloured(*colour), width - 16.0);
        }
    }

    /// A band over the timeline, which is `length` ticks long: green where there is room, through amber to rose where there is none.
    pub fn draw_tightness(&self, timeline: Rect, length: u32, pen: &Pen) {
        let Search::Found(route) = &self.route else { return };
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
