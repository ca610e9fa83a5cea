//! The studio: one pattern, with its timeline, its sliders, and the line behind each bullet.

mod desk;
mod readout;
mod ruler;
mod shoot;
mod sliders;
mod survey;
mod transport;

use super::{
    Go, Screen, Shell,
    gallery::GALLERY,
    menu::cycled,
    session::{self, Pilot, Session},
};
use crate::{
    pattern, platform,
    sim::{arena::Difficulty, autopilot::Autopilot, scenes::Target},
    timeline::{self, Timeline},
    view::{camera::Camera, palette::*, pen::Style},
};
use desk::{Desk, Order};
use macroquad::prelude::*;
use readout::Readout;
use ruler::Ruler;
use shoot::Shoot;
use sliders::Sliders;
use std::rc::Rc;
use survey::{Heat, Selection};
use transport::{SPEEDS, Transport};

pub struct Studio {
    path: String,
    session: Session,
    transport: Transport,
    ruler: Ruler,
    sliders: Sliders,
    /// Whether the sliders have moved since the world was last made, and since the page's editor was told.
    is_stale: bool,
    is_unsent: bool,
    selection: Option<Selection>,
    heat: Option<Heat>,
    shoot: Option<Shoot>,
}

impl Studio {
    pub fn new(path: String, shell: &mut Shell) -> Studio {
        shell.library.stand_in_for(&path);
        let pilot = if shell.autopilot { Pilot::Auto(Autopilot::default()) } else { Pilot::Player };
        let mut session = Session::new(Target::Pattern(path.clone()), pilot, shell);
        (session.timeline, session.orders.fire) = (Some(Timeline::new(&session.world, timeline::MOST_BYTES)), true);
        session.skip(std::mem::take(&mut shell.skipped_ticks));
        session.is_heard = true;
        let mut sliders = Sliders::default();
        sliders.follow(shell.library.content().pattern(&path));
        platform::show_in_editor(&path, None);
        let (transport, ruler) = Default::default();
        Studio {
            path,
            session,
            transport,
            ruler,
            sliders,
            is_stale: false,
            is_unsent: false,
            selection: None,
            heat: None,
            shoot: None,
        }
    }

    /// Makes the world anew from the file and the sliders, and sets out for the same tick.
    fn rebuild(&mut self, shell: &Shell) {
        let mut content = shell.library.content().clone();
        let tuned = shell
            .library
            .text(&self.path)
            .filter(|_| self.sliders.are_moved())
            .and_then(|text| self.sliders.applied_to(text));
        if let Some(Ok(program)) = tuned.map(|text| pattern::compile(&self.path, &text)) {
            Rc::make_mut(&mut content).patterns.insert(self.path.clone(), Rc::new(program));
        }
        self.transport.rebase(session::world_of(&self.session.target, content, shell), &mut self.session);
        self.is_stale = false;
    }

    /// The file may have been saved since it was last read, so the sliders are applied to what is there now.
    fn keep(&self, shell: &mut Shell) {
        let known = shell.library.text(&self.path).unwrap_or_default();
        let kept = platform::edit_file(&self.path, known, |text| self.sliders.applied_to(text));
        kept.err()
            .into_iter()
            .for_each(|cause| shell.warn(format!("curtainfire: the sliders cannot be kept in {}: {cause}", self.path)));
    }

    fn obey(&mut self, order: Order, shell: &mut Shell) -> Option<Go> {
        let (transport, session) = (&mut self.transport, &mut self.session);
        let now = transport.tick(session);
        match order {
            Order::Pause => transport.is_paused ^= true,
            Order::Move(ticks) => {
                transport.is_paused = true;
                transport.seek(now.saturating_add_signed(ticks), session);
            }
            Order::Rewind => transport.seek(0, session),
            Order::Speed => session.speed = cycled(&SPEEDS, session.speed, 1),
            Order::Mark(is_start) => transport.mark(is_start, session),
            Order::Unloop => transport.stretch = None,
            Order::Difficulty => {
                shell.difficulty = cycled(&Difficulty::ALL, shell.difficulty, 1);
                self.rebuild(shell);
            }
            Order::Pilot => {
                session.pilot = if matches!(session.pilot, Pilot::Player) {
                    Pilot::Auto(Autopilot::default())
                } else {
                    Pilot::Player
                };
                session.tape_mut().forget_after(now);
            }
            Order::Heat => self.heat = self.heat.is_none().then(|| Heat::new(session)),
            Order::Png => self.shoot = Some(Shoot::still()),
            Order::Gif => self.shoot = Some(Shoot::film(transport, session)),
            Order::Keep if self.sliders.are_moved() => self.keep(shell),
            Order::Keep => {}
            Order::Restart => {
                transport.seek(0, session);
                session.tape_mut().forget_after(0);
                transport.is_paused = false;
            }
            Order::Tell => {
                let (world, work) = (&session.world, transport.seek_seconds * 1e3);
                let kept = session.tape().checkpoint_bytes();
                shell.tell(format!(
                    "tick {} hash {:016x} seek {work:.1} ms checkpoints {kept} bytes",
                    world.arena().tick,
                    world.hash()
                ));
            }
            Order::Leave if self.selection.take().is_some() => {}
            Order::Leave => return Some(if self.path.starts_with(GALLERY) { Go::Gallery } else { Go::Title }),
        }
        None
    }

    fn select(&mut self, point: Vec2, camera: &Camera) {
        self.selection = Selection::pick(point, camera, &self.session);
        let bullet =
            self.selection.as_ref().and_then(|selection| self.session.world.arena().entities.get(selection.handle));
        if let Some(origin) =
            bullet.and_then(|bullet| bullet.role.source()).map(|source| self.session.world.origin(source))
        {
            self.transport.is_paused = true;
            platform::say(format_args!("selected {origin}"));
            platform::show_in_editor(origin.path, Some(origin.place));
        }
    }

    fn show_panel(&mut self, desk: &Desk, shell: &mut Shell) {
        let (pen, mut area) = (&shell.pen, desk.panel);
        if area.h > 260.0 {
            pen.text_within(
                self.session.world.status().title,
                area.point() + vec2(0.0, 22.0),
                Style::display(22.0, TEXT),
                area.w,
            );
            pen.text_within(&self.path, area.point() + vec2(0.0, 40.0), Style::figures(10.0, FAINT), area.w);
            (area.y, area.h) = (area.y + 54.0, area.h - 54.0);
        }
        let mut readout = Readout { area, pen };
        if area.h > 260.0 || self.selection.is_none() {
            readout.moment(&self.session);
        }
        self.selection.iter().for_each(|selection| readout.selected(selection, &self.session, &shell.library));
        let has_moved = self.sliders.show(readout.area, &mut shell.controls, pen);
        (self.is_stale, self.is_unsent) = (self.is_stale || has_moved, self.is_unsent || has_moved);
    }
}

impl Screen for Studio {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn is_a_game(&self) -> bool {
        true
    }

    fn is_catching_up(&self) -> bool {
        self.transport.seeking().is_some()
    }

    fn reload(&mut self, shell: &Shell) {
        self.sliders.follow(shell.library.content().pattern(&self.path));
        self.rebuild(shell);
    }

    fn update(&mut self, shell: &mut Shell) {
        if let Some(shoot) = &mut self.shoot {
            return shoot.update(&mut self.transport, &mut self.session, shell);
        }
        // A slider that is being dragged waits for each picture, or none would ever arrive.
        if self.is_stale && self.transport.seeking().is_none() {
            self.rebuild(shell);
        }
        if platform::IS_PAGE && !self.sliders.is_dragged && std::mem::take(&mut self.is_unsent) {
            self.keep(shell);
        }
        self.transport.update(&mut self.session, shell);

        let rewrites = self.session.tape().rewrites;
        self.selection.take_if(|selection| selection.rewrites != rewrites);
        if self.heat.take_if(|heat| heat.rewrites != rewrites).is_some() {
            self.heat = Some(Heat::new(&self.session));
        }
        self.selection.iter_mut().for_each(|selection| selection.update(&self.session));
        self.heat.iter_mut().for_each(|heat| heat.update(&self.session));
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let half_size = self.session.world.arena().field.half_size;
        let mut desk = Desk::new(shell, half_size);
        let camera =
            Camera::fit(half_size, self.shoot.as_ref().map_or(desk.field, |shoot| shoot.room(desk.field, &shell.pen)));
        self.session.draw_over(|pen| self.heat.iter().for_each(|heat| heat.draw(camera.area, pen)), &camera, shell);
        if self.shoot.as_mut().is_some_and(|shoot| !shoot.take(&self.path, &self.transport, &self.session, shell)) {
            self.shoot = None;
        }
        shell.pen.outline(camera.area, RULE);
        self.selection.iter().for_each(|selection| selection.draw(self.session.world.arena(), &camera, &shell.pen));

        let mut orders = Desk::keys(shell);
        if self.shoot.is_some() {
            // Nothing may disturb a film but ending it.
            self.shoot.take_if(|_| orders.contains(&Order::Leave));
            (shell.controls.click, orders) = (None, Vec::new());
        }
        desk.draw_keys(shell);
        orders.extend(desk.show_transport(&self.transport, &self.session, shell));
        orders.extend(desk.show_tools(
            self.heat.is_some(),
            self.sliders.are_moved() && !platform::IS_PAGE,
            &self.session,
            shell,
        ));
        self.ruler.show(desk.ruler, &mut self.transport, &self.session, &mut shell.controls, &shell.pen);
        self.show_panel(&desk, shell);
        // A finger on a running field is there to fly.
        let can_select = self.transport.seeking().is_none() && (self.transport.is_paused || !shell.controls.by_touch());
        if let Some(point) = shell.controls.take_click(camera.area).filter(|_| can_select) {
            self.select(point, &camera);
        }
        if self.sliders.is_dragged {
            shell.controls.forget();
        }
        orders.into_iter().find_map(|order| self.obey(order, shell))
    }
}
