//! The roll of the cast and the credits, between winning the story and its results.

use crate::engine::pattern::look::Colour;
use crate::game::Run;
use crate::game::content::Portrait;
use crate::view::ornaments::draw_divider;
use crate::view::{FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

/// In the pen's units.
const SPEED: f32 = 62.0;
const PORTRAIT_HEIGHT: f32 = 124.0;
const GAP: f32 = 44.0;
const HEADING_HEIGHT: f32 = 38.0;
const LINE_STEP: f32 = 21.0;
/// An entry fades over this much of the top and the bottom.
const FADE: f32 = 50.0;
const MAX_WIDTH: f32 = 440.0;
const BODY: Style = Style::text(16.0, FAINT).centred();

struct Entry<'a> {
    portrait: Option<(Portrait, Colour)>,
    heading: &'a str,
    lines: Vec<String>,
}

impl Entry<'_> {
    fn portrait_height(&self) -> f32 {
        self.portrait.map_or(0.0, |_| PORTRAIT_HEIGHT)
    }

    fn height(&self) -> f32 {
        self.portrait_height() + HEADING_HEIGHT + self.lines.len() as f32 * LINE_STEP + GAP
    }
}

fn width_in(area: Rect) -> f32 {
    (area.w - 40.0).min(MAX_WIDTH)
}

fn entries<'a>(run: &'a Run, area: Rect, pen: &Pen) -> Vec<Entry<'a>> {
    let ending = &run.content.game.ending;
    let entry = |portrait, heading, text: &str| {
        let lines = text.split('\n').flat_map(|part| pen.wrap(part, BODY, width_in(area)));
        Entry { portrait, heading, lines: lines.filter(|line| !line.is_empty()).collect() }
    };
    let mut entries = Vec::new();
    if ending.shows_cast {
        for boss in run.content.story().into_iter().flat_map(|(_, stage)| stage.bosses()) {
            entries.push(entry(Some((boss.enemy.portrait, boss.enemy.sprite.colour())), &boss.name, &boss.about));
        }
        let ship = &run.ship_kind;
        entries.push(entry(ship.portrait.map(|portrait| (portrait, ship.colour)), &ship.name, ""));
    }
    entries.extend(ending.credits.iter().map(|credit| entry(None, &credit.heading, &credit.text)));
    entries
}

#[derive(Default)]
pub struct Credits {
    seconds: f32,
}

impl Credits {
    /// Returns whether the last entry has left the top of `area`.
    pub fn update(&mut self, elapsed: f64, run: &Run, area: Rect, pen: &Pen) -> bool {
        self.seconds += elapsed as f32;
        let length: f32 = entries(run, area, pen).iter().map(Entry::height).sum();
        length == 0.0 || self.seconds * SPEED > length + area.h * 0.7
    }

    pub fn draw(&self, run: &Run, area: Rect, hint: &str, pen: &Pen, painter: &mut FieldPainter) {
        pen.fill(area, BACKDROP.with_alpha(self.seconds.min(0.9)));
        let (middle, width, mut top) = (area.center().x, width_in(area), area.y + area.h * 0.7 - self.seconds * SPEED);
        let opacity = |top: f32, height: f32| {
            ((top - area.y).min(area.bottom() - 30.0 - top - height) / FADE).min(self.seconds).clamp(0.0, 1.0)
        };
        for entry in entries(run, area, pen) {
            if let Some((portrait, colour)) = entry.portrait {
                let place = Rect::new(middle - PORTRAIT_HEIGHT, top, PORTRAIT_HEIGHT * 2.0, PORTRAIT_HEIGHT);
                painter.draw_portrait(portrait, colour, place, opacity(top, PORTRAIT_HEIGHT), self.seconds, pen);
            }
            let mut y = top + entry.portrait_height() + 22.0;
            let style = Style::heading(22.0, AMBER).centred().faded(opacity(y - 18.0, 18.0));
            pen.text_fitted(entry.heading, vec2(middle, y), style, width, 12.0);
            draw_divider(vec2(middle, y + 11.0), 110.0, BRASS.with_alpha(opacity(y, 14.0)), pen);
            y += 12.0;
            for line in &entry.lines {
                y += LINE_STEP;
                pen.text(line, vec2(middle, y), BODY.faded(opacity(y - 14.0, 14.0)));
            }
            top += entry.height();
        }
        pen.text(
            hint,
            vec2(middle, area.bottom() - 12.0),
            Style::mono(11.0, FAINT).centred().faded(self.seconds - 1.0),
        );
    }
}
