//! The screen that plays a replay. It saves nothing of its own accord.

use super::bar::{Bar, Command};
use super::keys_pressed;
use super::playhead::Playhead;
use crate::game::scenes::Target;
use crate::platform;
use crate::replay;
use crate::screens::context::Context;
use crate::screens::game_view;
use crate::screens::horde::HordeControls;
use crate::screens::screen::{Handover, Screen, Transition, Viewing};
use crate::screens::session::{Pilot, Session};
use crate::view::notice::NoticeArea;
use crate::view::{Camera, FieldPainter, Pen, route};
use macroquad::prelude::*;
use std::rc::Rc;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const BOMB_SHOWN_STEPS: usize = 20;

pub struct Watch {
    viewing: Rc<Viewing>,
    session: Session,
    playhead: Playhead,
    is_dragging: bool,
    shows_keys: bool,
    /// Whether other screens show hit circles, to be put back.
    had_circles: bool,
    /// Whether it has said how the replay ends.
    has_reported: bool,
}

fn above_bar(pen: &Pen) -> Rect {
    Rect { h: Bar::new(pen).area.y, ..pen.window() }
}

impl Watch {
    pub fn new(viewing: Rc<Viewing>, step: u32, is_paused: bool, context: &mut Context) -> Watch {
        let Viewing { replay, first, .. } = &*viewing;
        let mut session = Session::of_replay(replay.start.target.clone(), first.clone(), Pilot::Replay, context);
        let mut playhead = Playhead::new(replay, first);
        (session.is_backdrop, playhead.is_paused) = (false, is_paused);
        playhead.seek(step, &session);
        if !first.run().content.names.looks.is_empty() && !session.has_its_pictures(&context.assets) {
            context
                .notify("plain shapes stand in for this game's pictures; open the game itself to see them".to_owned());
        }
        let had_circles = context.overlays.hit_circles;
        Watch { viewing, session, playhead, is_dragging: false, shows_keys: false, had_circles, has_reported: false }
    }

    fn take_over(&self) -> Transition {
        let (mut replay, step) = (self.viewing.replay.clone(), self.playhead.shown());
        replay.truncate(step);
        let back = Transition::Watch { viewing: self.viewing.clone(), step, is_paused: true };
        Transition::PlayOn(Rc::new(Handover { replay, game: self.session.game().clone(), resumed: None, back }))
    }

    fn save(&self, context: &mut Context) {
        let kind = match self.viewing.replay.start.target {
            Target::Story => "story",
            Target::Horde => "horde",
            Target::Stage(_) => "stage",
            _ => "attack",
        };
        let path = platform::unused_file_name(kind, "replay");
        match replay::save(&path, &self.viewing.replay) {
            Ok(()) => context.notify(format!("saved {}", std::path::absolute(&path).unwrap_or(path).display())),
            Err(error) => context.warn(error),
        }
    }

    fn copy_link(&self, context: &mut Context) {
        let replay = &self.viewing.replay;
        let is_short = matches!(replay.start.target, Target::Attack(..) | Target::Pattern(_));
        let message = match platform::IS_PAGE {
            false => "only the page makes links: save this replay, and open it there",
            true if is_short && platform::copy_replay_link(&replay::pack(replay)) => "the link is copied",
            true => "a link has room for one attack: save this replay, and send the file",
        };
        context.notify(message.to_owned());
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Option<Transition> {
        let (playhead, session) = (&mut self.playhead, &mut self.session);
        match command {
            Command::Back => return Some(self.viewing.back.clone()),
            Command::TakeOver => return Some(self.take_over()),
            Command::Pause if playhead.wanted() == playhead.last_step => {
                playhead.seek(0, session);
                playhead.is_paused = false;
            }
            Command::Pause => playhead.is_paused ^= true,
            Command::Skip(steps) => {
                playhead.is_paused |= steps.abs() == 1;
                playhead.seek(playhead.wanted().saturating_add_signed(steps), session);
            }
            Command::GoTo(step) => playhead.seek(step, session),
            Command::Mark { is_forward } => playhead.seek_mark(is_forward, session),
            Command::Speed(step) => {
                let index = SPEEDS.partition_point(|&speed| speed < session.speed).saturating_add_signed(step as isize);
                session.speed = SPEEDS[index.min(SPEEDS.len() - 1)];
            }
            Command::ShowKeys => self.shows_keys ^= true,
            Command::ShowCircles => context.overlays.hit_circles ^= true,
            Command::Save => self.save(context),
            Command::Link => self.copy_link(context),
            Command::PrintState => {
                let (tick, hash) = (session.game().arena().tick, session.game().hash());
                let (seek_ms, bytes) = (playhead.seek_seconds * 1e3, playhead.index.bytes());
                context.notify(format!("tick {tick} hash {hash:016x} seek {seek_ms:.1} ms checkpoints {bytes} bytes"));
            }
        }
        None
    }

    fn report_end(&mut self, context: &mut Context) {
        if let Some(cause) = &self.playhead.failure {
            platform::say(format_args!("the replay stops early, because {cause}"));
            context.failure = context.failure.take().or(self
                .viewing
                .name
                .as_ref()
                .map(|name| format!("curtainfire: {name}: {cause}")));
        } else {
            let game = self.playhead.index.reached().1;
            platform::say(format_args!(
                "the replay agrees with its checksums: tick {} hash {:016x}",
                game.arena().tick,
                game.hash()
            ));
        }
        self.has_reported = true;
    }
}

impl Screen for Watch {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn leave(&mut self, context: &mut Context) {
        context.overlays.hit_circles = self.had_circles;
    }

    fn standing_notice(&self) -> Option<String> {
        self.playhead.failure.as_ref().map(|cause| format!("This replay stops early, because {cause}"))
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        let (bar, viewing) = (Bar::new(&context.pen), self.viewing.clone());
        let dragged = bar.read_drag(&mut self.is_dragging, &viewing.replay, &mut context.controls);
        if let Some(goal) = dragged.filter(|&goal| goal != self.playhead.wanted()) {
            self.playhead.seek(goal, &self.session);
        }
        for command in bar.commands(&mut context.controls) {
            if let Some(transition) = self.execute(command, context) {
                return Some(transition);
            }
        }
        context.controls.clear_pending();
        // Under a finger that drags, it stands still.
        let was_paused = self.playhead.is_paused;
        self.playhead.is_paused |= self.is_dragging;
        self.playhead.update(&viewing.replay, &mut self.session, context);
        self.playhead.is_paused &= was_paused || !self.is_dragging;
        if !self.has_reported && (self.playhead.failure.is_some() || self.playhead.index.is_finished(&viewing.replay)) {
            self.report_end(context);
        }
        None
    }

    fn camera(&self, context: &Context) -> Camera {
        game_view::camera(&self.session, above_bar(&context.pen), context)
    }

    fn notice_area(&self, context: &Context) -> NoticeArea {
        NoticeArea::Foot(above_bar(&context.pen))
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (Watch { session, playhead, viewing, .. }, Context { pen, controls, .. }) = (self, context);
        let (replay, bar) = (&viewing.replay, Bar::new(pen));
        game_view::draw_field(session, context, painter, || {
            route::draw_way_ahead(&viewing.route, session.game().arena().tick, &session.camera, pen)
        });
        if session.target == Target::Horde {
            HordeControls::default().draw(session, true, context, painter);
        } else {
            let marks = Vec::from_iter(["replay"].into_iter().chain(replay.summary.marks())).join(", ");
            let caption = game_view::caption(replay.start.difficulty, &marks);
            game_view::hud(session, above_bar(pen), context).draw(session.game(), &caption, &[], pen, painter);
        }
        game_view::draw_dialogue(session, context, painter);
        if self.shows_keys {
            let mut latest = replay.inputs[..playhead.shown() as usize].iter().rev().take(BOMB_SHOWN_STEPS);
            let now = latest.clone().next().copied().unwrap_or_default();
            keys_pressed::draw(now, latest.any(|input| input.bomb), session.camera.area, pen);
        }
        bar.draw_timeline(replay, playhead, session.speed, controls, pen);
        let is_on = |command| match command {
            Command::ShowKeys => self.shows_keys,
            Command::ShowCircles => context.overlays.hit_circles,
            _ => false,
        };
        bar.draw_buttons(playhead.is_paused, is_on, controls, pen);
    }
}
