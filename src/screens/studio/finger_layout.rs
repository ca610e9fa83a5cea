//! The studio on a phone, where the controls do not all fit at once and so take turns under a bar of tabs.

use crate::view::MIN_TARGET_PIXELS as TARGET;
use macroquad::prelude::*;

const MARGIN: f32 = 8.0;
const GAP: f32 = 4.0;
const ROW: f32 = TARGET + GAP;
/// A button with a long word on it, such as "Lunatic", needs this much.
const WORD_WIDTH: f32 = 56.0;
/// Without the one that pauses, which is in the bar.
const PLAYBACK_BUTTONS: usize = 7;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Time,
    Params,
    Info,
    Tools,
}

impl Tab {
    pub const ALL: [Tab; 4] = [Tab::Time, Tab::Params, Tab::Info, Tab::Tools];

    pub fn name(self) -> &'static str {
        ["Time", "Params", "Info", "Tools"][self as usize]
    }
}

pub struct FingerLayout {
    pub field: Rect,
    bar: Rect,
    /// Holds the open tab's controls.
    pub body: Rect,
}

impl FingerLayout {
    pub fn new(room: Rect, field_size: Vec2) -> FingerLayout {
        let room = Rect::new(room.x + MARGIN, room.y + MARGIN, room.w - 2.0 * MARGIN, room.h - 2.0 * MARGIN);
        let (field, panel) = if room.h > room.w {
            let height = (room.h * 0.42).clamp(4.0 * ROW, 6.0 * ROW);
            (Rect { h: room.h - height - MARGIN, ..room }, Rect { y: room.bottom() - height, h: height, ..room })
        } else {
            let spare = room.w - room.h * field_size.x / field_size.y - MARGIN;
            let width = spare.clamp(3.0 * ROW, 7.0 * ROW);
            (Rect { w: room.w - width - MARGIN, ..room }, Rect { x: room.right() - width, w: width, ..room })
        };
        FingerLayout { field, bar: Rect { h: TARGET, ..panel }, body: below_first_row(panel) }
    }

    /// The pause button, and then either a button for each tab or, in a narrow bar, one that opens the next.
    pub fn bar_buttons(&self) -> Vec<Rect> {
        let count = 1 + Tab::ALL.len();
        grid(self.bar, if columns(self.bar, WORD_WIDTH) >= count { count } else { 2 }, WORD_WIDTH)
    }

    pub fn scrubber(&self) -> Rect {
        Rect { h: TARGET, ..self.body }
    }

    /// `None` unless the playback buttons leave it free.
    pub fn last_row(&self) -> Option<Rect> {
        let row = Rect { y: self.body.bottom() - TARGET, h: TARGET, ..self.body };
        self.playback_buttons(PLAYBACK_BUTTONS).iter().all(|button| button.bottom() < row.y).then_some(row)
    }

    pub fn playback_buttons(&self, count: usize) -> Vec<Rect> {
        grid(below_first_row(self.body), count, TARGET)
    }

    pub fn tool_buttons(&self, count: usize) -> Vec<Rect> {
        grid(self.body, count, WORD_WIDTH)
    }
}

fn below_first_row(area: Rect) -> Rect {
    Rect { y: area.y + ROW, h: area.h - ROW, ..area }
}

fn columns(area: Rect, min_width: f32) -> usize {
    (((area.w + GAP) / (min_width + GAP)) as usize).max(1)
}

/// `count` cells in as few rows as will hold them, from the top of `area`.
fn grid(area: Rect, count: usize, min_width: f32) -> Vec<Rect> {
    let columns = count.div_ceil(count.div_ceil(columns(area, min_width)));
    let step = vec2((area.w + GAP) / columns as f32, ROW);
    let first = Rect { w: step.x - GAP, h: TARGET, ..area };
    (0..count).map(|index| first.offset(step * vec2((index % columns) as f32, (index / columns) as f32))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_phone_every_tabs_targets_fit_a_finger_and_lie_apart_within_the_window() {
        // Whole windows, the page's canvas, and what the page's editor leaves of it on a tablet.
        let sizes = [(360, 600), (640, 320), (360, 555), (640, 275), (768, 480), (530, 720), (412, 870), (915, 367)];
        for (width, height) in sizes {
            let window = Rect::new(0.0, 0.0, width as f32, height as f32);
            let layout = FingerLayout::new(window, vec2(192.0, 224.0));
            assert!(layout.field.size().min_element() >= 150.0, "{window:?}");
            assert!(layout.body.h >= 2.0 * 44.0, "a slider and the way to the next must fit in {window:?}");
            let time =
                [vec![layout.scrubber()], layout.playback_buttons(PLAYBACK_BUTTONS), Vec::from_iter(layout.last_row())]
                    .concat();
            for tab in [time, layout.tool_buttons(12), vec![layout.body]] {
                let areas = [tab, layout.bar_buttons(), vec![layout.field]].concat();
                for (index, area) in areas.iter().enumerate() {
                    assert!(area.w >= 44.0 && area.h >= 44.0, "{area:?} in {window:?}");
                    assert!(window.contains(area.point()) && window.contains(area.point() + area.size()), "{area:?}");
                    assert!(!areas[..index].iter().any(|other| other.overlaps(area)), "{area:?} in {window:?}");
                }
            }
        }
    }
}
