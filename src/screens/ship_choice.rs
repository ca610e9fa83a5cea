//! The screen that chooses a ship for the story: what each one is like, beside a field on which it shows its fire.

use super::context::Context;
use super::controls::{BACK, CONFIRM, DOWN, Device, LEFT, RIGHT, UP};
use super::menu::draw_heading;
use super::screen::{Screen, Transition};
use super::session::{Pilot, Session};
use crate::game::content::{Content, Portrait, ShipKind};
use crate::game::scenes::Target;
use crate::problem::grouped;
use crate::sound::Cue;
use crate::view::{Camera, FieldPainter, Pen, Style, palette::*};
use macroquad::prelude::*;

const MARGIN: f32 = 12.0;
const GAP: f32 = 8.0;
const HEADING_HEIGHT: f32 = 66.0;
const NAME_HEIGHT: f32 = 40.0;
const BUTTON_HEIGHT: f32 = 44.0;
/// The preview starts with its targets already on the field.
const PREVIEW_START: u32 = 70;

/// A label, and what it is for a ship.
type Figure = (&'static str, fn(&ShipKind) -> f32);
const FIGURES: [Figure; 4] = [
    ("SPEED", |ship| ship.speed),
    ("FOCUSED SPEED", |ship| ship.focused_speed),
    ("HIT CIRCLE", |ship| ship.hit_radius),
    ("BOMBS", |ship| ship.bombs as f32),
];

pub struct ShipChoice {
    session: Session,
}

struct Layout {
    /// `None` on a phone on its side, which has no room for it.
    heading: Option<Rect>,
    field: Rect,
    /// The ships that are in view, by their places among those on offer.
    tiles: Vec<(usize, Rect)>,
    /// The name, the line about it and its figures.
    details: Rect,
    back: Rect,
    start: Rect,
}

impl Layout {
    fn new(context: &Context) -> Layout {
        let (pen, content) = (&context.pen, context.assets.content());
        let (window, shape) = (pen.size, content.tuning.field.half_size);
        let is_upright = window.x < window.y * 1.2;
        let heading_height = if pen.is_short() { 0.0 } else { HEADING_HEIGHT };
        let tile = if pen.is_short() || is_upright { 52.0 } else { 72.0 };
        let (page, field) = if is_upright {
            let width = (window.x - 2.0 * MARGIN).min(440.0);
            let page = Rect::new((window.x - width) / 2.0, 0.0, width, window.y - MARGIN);
            let height =
                (page.h - heading_height - tile - BUTTON_HEIGHT - 190.0).clamp(40.0, width * shape.y / shape.x);
            (page, Rect::new(page.x, heading_height, width, height))
        } else {
            let (width, height) = (380.0_f32.min(window.x * 0.55), window.y - 2.0 * MARGIN);
            let gap = if pen.is_short() { 20.0 } else { 44.0 };
            let field_width = (height * shape.x / shape.y).min(window.x - width - gap - 2.0 * MARGIN).max(1.0);
            let (left, page_height) = ((window.x - width - gap - field_width) / 2.0, height.min(470.0));
            let page = Rect::new(left, (window.y - page_height) / 2.0, width, page_height);
            (page, Rect::new(page.right() + gap, MARGIN, field_width, height))
        };
        let top = if is_upright {
            field.bottom() + GAP
        } else {
            page.y + heading_height + if pen.is_short() { 0.0 } else { GAP }
        };
        let count = content.game.ships.len();
        let in_view = (((page.w + GAP) / (tile + GAP)) as usize).clamp(1, count);
        let first = context.ship_index().unwrap_or(0).saturating_sub(in_view / 2).min(count - in_view);
        let tile_width = ((page.w + GAP) / in_view as f32 - GAP).min(tile * 2.4);
        let place = |column| Rect::new(page.x + column as f32 * (tile_width + GAP), top, tile_width, tile);
        let back = Rect::new(page.x, page.bottom() - BUTTON_HEIGHT, page.w * 0.32, BUTTON_HEIGHT);
        Layout {
            heading: (!pen.is_short()).then_some(Rect { x: page.x - 12.0, w: page.w + 12.0, ..page }),
            field,
            tiles: (0..in_view).map(|column| (first + column, place(column))).collect(),
            details: Rect::new(page.x, top + tile, page.w, back.y - GAP - top - tile),
            start: Rect { x: back.right() + GAP, w: page.w - back.w - GAP, ..back },
            back,
        }
    }
}

fn new_preview(context: &Context) -> Session {
    let mut session = Session::new(Target::ShipPreview, Pilot::Nobody, context);
    session.skip_while(PREVIEW_START, |game| game.arena().entities.total() < 2000);
    session
}

fn draw_details(content: &Content, area: Rect, pen: &Pen) {
    let (ship, is_roomy) = (content.ship(), area.h > 240.0);
    let (colour, name_height) = (tint(ship.colour), if is_roomy { NAME_HEIGHT + 12.0 } else { NAME_HEIGHT - 6.0 });
    pen.text_within(&ship.name, area.point() + vec2(0.0, name_height), Style::heading(name_height * 0.7, TEXT), area.w);

    // Where room is short, the figures go two to a row.
    let columns = if is_roomy { 1 } else { 2 };
    let row = vec2((area.w + 16.0) / columns as f32, if is_roomy { 25.0 } else { 30.0 });
    let figures_top = area.bottom() - (FIGURES.len() / columns) as f32 * row.y - if is_roomy { 8.0 } else { 0.0 };
    for (index, (label, figure)) in FIGURES.into_iter().enumerate() {
        let corner = vec2(area.x, figures_top) + row * vec2((index % columns) as f32, (index / columns) as f32);
        let (right, y) = (corner.x + row.x - 16.0, corner.y + 15.0);
        pen.text(label, vec2(corner.x, y), Style::mono(11.0, FAINT));
        pen.text(
            &((figure(ship) * 100.0).round() / 100.0).to_string(),
            vec2(right, y),
            Style::mono(12.0, TEXT).right(),
        );
        let bar = match columns {
            1 => Rect::new(corner.x + 116.0, y - 6.5, row.x - 176.0, 5.0),
            _ => Rect::new(corner.x, y + 5.0, row.x - 16.0, 3.0),
        };
        let most = content.game.ships.iter().map(|name| figure(&content.ships[name])).fold(figure(ship), f32::max);
        pen.fill(bar, BORDER.with_alpha(0.6));
        pen.gradient(Rect { w: bar.w * figure(ship) / most.max(1e-3), ..bar }, colour.with_alpha(0.45), colour);
    }

    let top = area.y + name_height + 6.0;
    let at_size = |size: f32| {
        let style = Style::text(size, FAINT);
        let lines: Vec<String> = ship.about.split('\n').flat_map(|part| pen.wrap(part, style, area.w)).collect();
        (lines, style, size * 1.3, ((figures_top - top) / (size * 1.3)) as usize)
    };
    let fitting = [17.0, 15.0].into_iter().map(at_size).find(|(lines, .., room)| lines.len() <= *room);
    let (lines, style, step, room) = fitting.unwrap_or_else(|| at_size(12.0));
    pen.lines(lines.into_iter().take(room), vec2(area.x, top + step * 0.9), step, style);
}

fn draw_button(label: &str, keys: [&str; 2], area: Rect, colour: Color, Context { pen, controls, .. }: &Context) {
    let is_pointed_at = controls.device == Device::Keys && controls.pointer.is_some_and(|at| area.contains(at));
    pen.gradient(area, colour.with_alpha(if is_pointed_at { 0.32 } else { 0.18 }), colour.with_alpha(0.04));
    pen.fill(Rect { w: 2.0, ..area }, colour);
    pen.text(label, vec2(area.x + 15.0, area.center().y + 7.0), Style::heading(21.0, colour));
    if !controls.by_touch() {
        let key = keys[usize::from(controls.device == Device::Pad)];
        pen.text(key, vec2(area.right() - 10.0, area.center().y + 5.0), Style::mono(11.0, FAINT).right());
    }
}

impl ShipChoice {
    pub fn new(context: &Context) -> ShipChoice {
        ShipChoice { session: new_preview(context) }
    }

    fn seconds(&self) -> f32 {
        self.session.game().arena().tick as f32 / 60.0
    }

    fn draw_tiles(&self, tiles: &[(usize, Rect)], context: &Context, painter: &mut FieldPainter) {
        let (pen, content) = (&context.pen, context.assets.content());
        for &(index, area) in tiles {
            let (ship, is_chosen) = (&content.ships[&content.game.ships[index]], context.ship_index() == Some(index));
            pen.fill(area, PANEL);
            if is_chosen {
                pen.fill(area, tint(ship.colour).with_alpha(0.14));
                pen.fill(Rect { y: area.bottom() - 3.0, h: 3.0, ..area }, tint(ship.colour));
            }
            pen.outline(area, if is_chosen { tint(ship.colour) } else { BORDER });
            let opacity = if is_chosen { 1.0 } else { 0.5 };
            painter.draw_ship_icon(ship, area.center(), area.h * 0.3, opacity, self.seconds(), pen);
        }
        let more = Style::mono(18.0, TEXT).centred().outlined();
        if let Some((_, area)) = tiles.first().filter(|&&(index, _)| index > 0) {
            pen.text("‹", vec2(area.x + 6.0, area.center().y + 6.0), more);
        }
        if let Some((_, area)) = tiles.last().filter(|&&(index, _)| index + 1 < content.game.ships.len()) {
            pen.text("›", vec2(area.right() - 6.0, area.center().y + 6.0), more);
        }
    }

    fn draw_preview(&self, context: &Context, painter: &mut FieldPainter) {
        let (pen, game, field) = (&context.pen, self.session.game(), self.session.camera.area);
        self.session.draw(context, painter, || {});
        // A built-in hull is already there to see.
        if let Some(portrait) = game.run().ship_kind.portrait.filter(|it| !matches!(it, Portrait::Hull(_))) {
            let size = painter.portrait_size(portrait, field.size() * vec2(0.34, 0.5));
            let area = Rect::new(field.x + 4.0, field.bottom() - size.y, size.x, size.y);
            painter.draw_portrait(portrait, game.run().ship_kind.colour, area, 1.0, self.seconds(), pen);
        }
        let record = context.saves.records.ship(game.run().content.ship_name(), context.difficulty);
        if record.best > 0 {
            let cleared = if record.is_cleared { ", cleared" } else { "" };
            let best = format!("best on {}: {}{cleared}", context.difficulty.name(), grouped(record.best));
            let style = Style::mono(11.0, if record.is_cleared { MINT } else { TEXT }).centred().outlined();
            pen.text_within(&best, vec2(field.center().x, field.y + 20.0), style, field.w - 8.0);
        }
        pen.outline(field, BORDER);
        let corner = vec2(field.right() - 10.0, field.bottom() - 12.0);
        pen.text(&format!("power {}", game.run().power_level()), corner, Style::mono(11.0, FAINT).right().outlined());
        pen.text(game.status().title, corner - vec2(0.0, 17.0), Style::text(17.0, TEXT).right().outlined());
    }
}

impl Screen for ShipChoice {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        self.session.advance(context);
        let (layout, chosen) = (Layout::new(context), context.ship_index());
        let controls = &mut context.controls;
        let tapped = layout.tiles.iter().find(|(_, area)| controls.take_click(*area).is_some()).map(|tile| tile.0);
        let by_keys = controls.steps(LEFT, RIGHT) + controls.steps(UP, DOWN) + controls.wheel_flick;
        if by_keys != 0 || tapped.is_some() && tapped != chosen {
            controls.cue = Some(Cue::MenuMove);
            context.choose_ship(tapped.map_or(by_keys, |index| index as i32 - chosen.unwrap_or(0) as i32));
            self.session = new_preview(context);
        }
        let controls = &mut context.controls;
        let transition = if controls.pressed(CONFIRM) || controls.take_click(layout.start).is_some() {
            Transition::Play(Target::Story)
        } else if controls.pressed(BACK) || controls.take_click(layout.back).is_some() {
            Transition::Title
        } else {
            return None;
        };
        controls.cue = Some(Cue::MenuChoose);
        Some(transition)
    }

    /// Where there is too little height for the whole field, it shows the bottom, which is where the ship is.
    fn camera(&self, context: &Context) -> Camera {
        let (half_size, area) = (self.session.game().arena().bounds.half_size, Layout::new(context).field);
        let whole = Camera::fit(half_size, area);
        if whole.area.w >= area.w - 1.0 {
            return whole;
        }
        let zoom = area.w / (half_size.x * 2.0);
        let lowest = (half_size.y * 0.65 + 50.0).min(half_size.y);
        Camera { area, zoom, centre: vec2(0.0, (lowest - area.h / 2.0 / zoom).max(area.h / 2.0 / zoom - half_size.y)) }
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let (pen, layout) = (&context.pen, Layout::new(context));
        self.draw_preview(context, painter);
        layout.heading.into_iter().for_each(|page| draw_heading("Choose a ship", page, pen));
        self.draw_tiles(&layout.tiles, context, painter);
        draw_details(context.assets.content(), layout.details, pen);
        draw_button("Back", ["Esc", "B"], layout.back, FAINT, context);
        draw_button("Start", ["Enter", "A"], layout.start, AMBER, context);
    }
}
