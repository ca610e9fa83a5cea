//! The studio's controls as they are in this frame: where each lies, and what it says when it is pointed at.

use super::commands::{self, ButtonFace, Command};
use super::finger_layout::Tab;
use super::layout::{Arrangement, Contents, StudioLayout};
use super::marks;
use super::readout::Readout;
use super::state::Studio;
use crate::game::scenes::{Schedule, Target};
use crate::platform;
use crate::screens::{button::Button, context::Context, session::Pilot};
use macroquad::prelude::*;

/// A stage's paths begin and end outside the field, and this much of that is shown.
const STAGE_MARGIN: f32 = 40.0;

impl Studio {
    /// That of the stage which is being played, and so of its last good version.
    pub(super) fn schedule(&self) -> Option<Schedule<'_>> {
        self.subject.stage(&self.session.game().run().content).map(Schedule::of)
    }

    fn is_stage(&self) -> bool {
        matches!(self.subject.target, Target::Stage(_))
    }

    /// Of all that is shown when it is not zoomed.
    pub(super) fn half_view(&self) -> Vec2 {
        self.session.game().arena().bounds.half_size + if self.is_stage() { STAGE_MARGIN } else { 0.0 }
    }

    pub(super) fn layout(&self, context: &Context) -> StudioLayout {
        if self.is_bare {
            return StudioLayout::bare(context.pen.window());
        }
        let tools = self.tools("", context).len();
        StudioLayout::new(
            context,
            Contents { field_size: self.half_view(), tools, has_marks: self.is_stage() },
            self.tab,
        )
    }

    fn tools<'a>(&self, seed_label: &'a str, context: &Context) -> Vec<ButtonFace<'a>> {
        let can_keep = !platform::IS_PAGE && self.subject.is_pattern();
        let tools = [
            Some((context.difficulty.name(), false, Command::Difficulty)),
            Some((seed_label, false, Command::Seed)),
            Some(("Auto", matches!(self.session.pilot, Pilot::Auto), Command::Autopilot)),
            Some(("Heat", self.heat_map.is_some(), Command::HeatMap)),
            self.can_solve().then_some(("Solve", self.solution.is_some(), Command::Solve)),
            self.has_boss(context).then_some(("Boss", self.shows_boss(), Command::Boss)),
            Some(("Zoom", self.zoom.is_zoomed(), Command::Zoom(0))),
            Some(("PNG", false, Command::Png)),
            Some(("GIF", false, Command::Gif)),
            Some((self.picture_size.name(), false, Command::PictureSize)),
            can_keep.then_some(("Keep", self.sliders.are_moved(), Command::SaveSliders)),
            Some(("Back", false, Command::Back)),
        ];
        tools.into_iter().flatten().collect()
    }

    pub(super) fn buttons(&self, layout: &StudioLayout, context: &Context) -> Vec<Button<Command>> {
        let speed_label = commands::speed_label(self.session.speed);
        let seed_label = if context.seed < 100 { format!("seed {}", context.seed) } else { "seed".to_owned() };
        let playback = commands::playback_faces(&self.playback, self.session.speed, &speed_label);
        let tools = self.tools(&seed_label, context);
        match &layout.arrangement {
            Arrangement::Bare => Vec::new(),
            Arrangement::Tabs(tabs) => commands::tab_buttons(tabs, self.tab, &playback, &tools),
            Arrangement::Together { playback: row, tools: areas } => {
                let mut buttons = commands::button_row(Rect { w: row.w.min(480.0), ..*row }, &playback);
                buttons.extend(commands::place_buttons(&tools, areas.iter().copied()));
                buttons
            }
        }
    }

    pub(super) fn readout<'a>(&self, layout: &StudioLayout, context: &'a Context) -> Option<Readout<'a>> {
        Some(Readout::new(layout.readout?, &self.subject.path, self.selection.as_ref(), &self.session, context))
    }

    pub(super) fn sliders_area(&self, layout: &StudioLayout, readout: Option<Readout>) -> Option<Rect> {
        match &layout.arrangement {
            Arrangement::Tabs(tabs) => (self.tab == Tab::Params).then_some(tabs.body),
            _ => readout.map(|readout| readout.remaining),
        }
    }

    /// What the control at `point` does, and its key.
    pub(super) fn tip_at(&self, point: Vec2, layout: &StudioLayout, context: &Context) -> Option<String> {
        let is_in = |area: Option<Rect>| area.filter(|area| area.contains(point));
        if let Some(button) = self.buttons(layout, context).into_iter().find(|button| button.area.contains(point)) {
            let sizes = self.picture_size.describe(&self.session);
            let detail = if button.action == Command::PictureSize { format!(": {sizes}") } else { String::new() };
            return Some(commands::tip(button.action, &detail, context));
        } else if is_in(layout.scrubber).is_some() {
            return Some(commands::tip_for_timeline(context));
        } else if let Some((area, schedule)) = is_in(layout.marks).zip(self.schedule()) {
            return marks::at(point, area, &schedule).map(|(ticks, part)| marks::describe(ticks, part));
        }
        let area = is_in(self.sliders_area(layout, self.readout(layout, context)))?;
        self.sliders.tip_at(point, area, &context.pen)
    }
}
