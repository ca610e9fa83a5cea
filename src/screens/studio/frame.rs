//! The studio as a screen: one frame's input, and its drawing.

use super::commands::{self, Command};
use super::heat_map::HeatMap;
use super::layout::{Arrangement, StudioLayout};
use super::marks;
use super::readout::Readout;
use super::sliders::draw_message;
use super::state::Studio;
use crate::game::content::Path;
use crate::game::scenes::{Schedule, Target};
use crate::platform;
use crate::saves::Quality;
use crate::screens::context::Context;
use crate::screens::screen::{Screen, Transition};
use crate::screens::session::Session;
use crate::view::{Camera, FieldPainter, Pen, Style, notice::NoticeArea, palette::*};
use macroquad::prelude::*;

const STAGE_HELP: &str =
    "Drag a point of a path to move it. Click a squad or an attack, above the timeline, to go to it.";

impl Studio {
    fn update_game(&mut self, context: &mut Context) {
        // While a slider is dragged, each seek must finish before the next starts, or none ever would.
        if self.needs_rebuild && !self.is_seeking() {
            self.rebuild(context);
        }
        let can_send = platform::IS_PAGE && !self.sliders.is_dragged && !self.is_broken(context);
        if can_send && std::mem::take(&mut self.needs_sending) {
            self.save_sliders(context);
        }
        self.solution.iter_mut().for_each(|solution| solution.update(&mut self.playback, &mut self.session));
        self.playback.update(&mut self.session, context);

        let (rewrites, length) = (self.session.timeline().rewrites, self.playback.length(&self.session));
        self.selection.take_if(|selection| selection.rewrites != rewrites);
        if self.heat_map.take_if(|heat_map| heat_map.rewrites != rewrites).is_some() {
            self.heat_map = Some(HeatMap::new(&self.session));
        }
        self.selection.iter_mut().for_each(|selection| selection.update(&self.session));
        self.heat_map.iter_mut().for_each(|heat_map| heat_map.update(length, &self.session));
    }

    /// The marks on a stage's timeline, and the points of its paths.
    fn update_stage(&mut self, layout: &StudioLayout, context: &mut Context) {
        let (content, now) = (self.session.game().run().content.clone(), self.session.game().arena().tick);
        let Some(schedule) = self.subject.stage(&content).map(Schedule::of) else { return };
        let clicked = layout.marks.and_then(|area| marks::at(context.controls.take_click(area)?, area, &schedule));
        if let Some((ticks, part)) = clicked {
            self.playback.is_paused = true;
            self.playback.seek(marks::good_moment(ticks, part), &self.session);
            let place = marks::place_of(part);
            platform::say(format_args!("selected {}:{}:{}", self.subject.path, place.line, place.column));
            platform::show_in_editor(&self.subject.path, Some(place));
        }
        // While it is playing, a touch on the field steers the ship.
        if !self.is_broken(context) && (self.playback.is_paused || !context.controls.by_touch()) {
            let moved = self.paths.update(&schedule, now, &self.session.camera, layout.field, &mut context.controls);
            let is_kept = |(name, index, to): (String, usize, Vec2)| {
                self.edit_file(context, |text| Path::text_with_point_at(text, &name, index, to))
            };
            if moved.map(is_kept) == Some(false) {
                self.paths.forget_drag();
            }
            self.playback.is_paused |= self.paths.is_dragged();
        }
    }

    /// Gives the command of a button that was clicked.
    fn update_controls(&mut self, context: &mut Context) -> Option<Command> {
        let layout = self.layout(context);
        let sliders_area = self.sliders_area(&layout, self.readout(&layout, context));
        let clicked =
            self.buttons(&layout, context).into_iter().find_map(|button| button.clicked(&mut context.controls));
        self.update_stage(&layout, context);
        let (is_broken, half_view, controls) = (self.is_broken(context), self.half_view(), &mut context.controls);
        if let Some(area) = layout.scrubber {
            self.scrubber.update(area, &mut self.playback, &self.session, controls);
        }
        self.sliders.is_dragged &= !is_broken;
        if !is_broken && self.sliders.update(sliders_area, controls, &context.pen) {
            (self.needs_rebuild, self.needs_sending) = (true, true);
        }
        let can_point = self.playback.is_paused || !controls.by_touch();
        self.zoom.update(half_view, layout.field, self.session.camera.zoom, can_point, controls);
        if let Some(point) = controls.take_click(self.session.camera.area).filter(|_| can_point && !self.is_seeking()) {
            self.select(point);
        }
        if self.sliders.is_dragged || self.paths.is_dragged() {
            controls.clear_pending();
        }
        self.tooltip.update(controls, context.elapsed);
        clicked
    }

    fn draw_field(&self, camera: &Camera, context: &Context, painter: &mut FieldPainter) {
        let half_size = self.session.game().arena().bounds.half_size;
        self.session.draw_through(camera, context, painter, || {
            self.heat_map.iter().for_each(|map| map.draw(half_size, camera, &context.pen));
            self.solution
                .iter()
                .for_each(|it| it.draw_route(&self.session, self.session.lag(context), camera, &context.pen));
        });
    }

    fn draw_panel(&self, layout: &StudioLayout, context: &Context) {
        let (session, pen) = (&self.session, &context.pen);
        layout.key_list.into_iter().for_each(|area| commands::draw_key_list(area, context));
        if let Arrangement::Together { playback, .. } = layout.arrangement
            && playback.w > 570.0
        {
            let at = vec2(playback.right(), playback.y + 21.0);
            pen.text(&self.playback.time_text(session), at, Style::mono(16.0, TEXT).right());
        }
        self.buttons(layout, context).iter().for_each(|button| button.draw(pen));
        if let Some((area, schedule)) = layout.marks.zip(self.schedule()) {
            marks::draw(area, &schedule, self.playback.tick(session), pen);
        }
        layout.scrubber.into_iter().for_each(|area| self.scrubber.draw(area, &self.playback, session, pen));
        if let Some((area, solution)) = layout.scrubber.zip(self.solution.as_ref()) {
            solution.draw_tightness(area, self.scrubber.length(&self.playback, session), pen);
        }
        let readout = self.readout(layout, context);
        readout.iter().for_each(Readout::draw);
        let Some(area) = self.sliders_area(layout, readout) else { return };
        match self.subject.target {
            _ if self.is_broken(context) => draw_message("This is the last version that had no error.", area, pen),
            Target::Stage(_) => draw_message(STAGE_HELP, area, pen),
            Target::ShipPreview => {}
            _ => self.sliders.draw(area, pen),
        }
    }
}

/// Hides what a zoomed field, or a path, has drawn outside `area`.
fn cover_all_but(area: Rect, pen: &Pen) {
    let (window, area) = (pen.window(), Rect::new(area.x - 1.0, area.y - 1.0, area.w + 2.0, area.h + 2.0));
    let (right, below) = (Rect { x: area.right(), ..window }, Rect { y: area.bottom(), ..window });
    for side in [Rect { w: area.x, ..window }, Rect { h: area.y, ..window }, right, below] {
        pen.fill(side, BACKDROP);
    }
}

impl Screen for Studio {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn studio_file(&self) -> Option<&str> {
        Some(&self.subject.path)
    }

    fn is_seeking(&self) -> bool {
        self.playback.seek_progress().is_some()
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn reload(&mut self, context: &Context) {
        self.load_sliders(context);
        // The page's editor refuses sliders that were applied to an older text than its own.
        self.needs_sending = self.sliders.are_moved();
        self.rebuild(context);
    }

    fn leave(&mut self, context: &mut Context) {
        context.seed = self.usual_seed;
        if context.record_to.is_some() {
            context.write_record(&self.replay());
        }
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        self.export.take_if(|export| export.save_capture(&self.subject.path, &self.session, context));
        commands::ignore_chords(&mut context.controls);
        let mut commands = commands::from_keys(context);
        if let Some(export) = &self.export {
            export.advance(&mut self.playback, &mut self.session, context);
            // An export can be cancelled, but no other input may disturb it.
            self.export.take_if(|_| commands.contains(&Command::Back));
            return None;
        }
        self.update_game(context);
        if self.is_bare {
            commands.retain(|command| matches!(command, Command::Pause | Command::Restart | Command::PrintState));
            self.playback.is_paused &= context.controls.click.is_none();
        } else {
            commands.extend(self.update_controls(context));
        }
        if platform::IS_PAGE {
            platform::report_view(&self.subject.path, &self.view_query(context));
        }
        commands.into_iter().find_map(|command| self.execute(command, context))
    }

    fn camera(&self, context: &Context) -> Camera {
        self.zoom.camera(self.session.game().arena().bounds.half_size, self.half_view(), self.layout(context).field)
    }

    fn notice_area(&self, context: &Context) -> NoticeArea {
        NoticeArea::Head(self.layout(context).notices)
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (session, camera, pen, layout) = (&self.session, &self.session.camera, &context.pen, self.layout(context));
        if let Some(export) = self.export.as_ref().filter(|_| !self.is_seeking()) {
            painter.quality = Quality::High;
            let picture = export.take_picture(session, pen, |camera| self.draw_field(camera, context, painter));
            painter.captured = Some(picture);
            clear_background(BACKDROP);
        }
        self.draw_field(camera, context, painter);
        pen.outline(camera.area, BORDER);
        self.selection.iter().for_each(|selection| selection.draw(session.game().arena(), camera, pen));
        if let Some(schedule) = self.schedule().filter(|_| !self.is_bare) {
            self.paths.draw(&schedule, session.game().arena().tick, self.playback.is_paused, camera, pen);
        }
        cover_all_but(layout.field, pen);
        self.heat_map.iter().for_each(|_| HeatMap::draw_legend(camera.area, pen));
        if let Some((solution, field)) = self.solution.as_ref().zip(camera.area.intersect(layout.field)) {
            solution.draw_caption(field, field.y + if self.heat_map.is_some() { 60.0 } else { 46.0 }, pen);
        }
        if self.is_bare && self.playback.is_paused {
            let at = vec2(camera.area.center().x, camera.area.bottom() - 14.0);
            pen.text("Paused. Click to play", at, Style::mono(13.0, TEXT).centred().outlined());
        }
        self.draw_panel(&layout, context);
        self.tooltip.draw(pen, |point| self.tip_at(point, &layout, context));
    }
}
