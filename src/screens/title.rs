//! The title screen: the menus, under the title or logo that `game.ron` gives, beside a demo or over a backdrop.

use super::context::Context;
use super::demo::Demo;
use super::horde::HordePage;
use super::menu::{Entry, Menu, page_in};
use super::options::OptionsPage;
use super::practice::PracticePage;
use super::replays::ReplaysPage;
use super::scoreboard::Scoreboard;
use super::screen::{Screen, Transition, Viewing};
use super::session::Session;
use crate::game::{content::MenuExtra, scenes::Target};
use crate::platform;
use crate::replay::Replay;
use crate::view::ornaments::{draw_divider, draw_placard};
use crate::view::{Camera, FieldPainter, Pen, Style, format_time, game_title, palette::*};
use macroquad::prelude::*;
use std::rc::Rc;

const PAGE_SIZE: Vec2 = vec2(350.0, 490.0);
/// The page has room for this many rows of this height. The title gets the room that a shorter menu leaves.
const MAX_ROWS: usize = 9;
const ROW_HEIGHT: f32 = 40.0;
/// An emblem is centred on the title, and has this much room.
const EMBLEM_SIZE: Vec2 = vec2(440.0, 280.0);
/// Between the field and the window's edge, for its frame.
const MARGIN: f32 = 14.0;
const BYLINE_HEIGHT: f32 = 22.0;

#[derive(Clone)]
enum Choice {
    Difficulty,
    Page(Page),
    Practice,
    Replays,
    /// One of `Title::unfinished`.
    Resume(usize),
    Screen(Transition),
}

#[derive(Clone)]
pub enum Page {
    Main,
    Horde(HordePage),
    Practice(PracticePage),
    Scores(Scoreboard),
    Replays(ReplaysPage),
    Options(OptionsPage),
}

pub struct Title {
    demo: Demo,
    selected: usize,
    page: Page,
    /// The runs that can be resumed, each with the name of its replay.
    unfinished: Vec<(String, Replay)>,
    /// Since it opened, for pictures that are animated.
    seconds: f32,
}

fn resume_entry((index, (_, replay)): (usize, &(String, Replay))) -> Entry<Choice> {
    let label = if replay.start.target == Target::Horde { "Resume horde" } else { "Resume story" };
    Entry::action(Choice::Resume(index), label).with_note(format_time(replay.steps()))
}

fn main_entries(unfinished: &[(String, Replay)], context: &Context) -> Vec<Entry<Choice>> {
    let game = &context.assets.content().game;
    let screen = |transition, label| Entry::action(Choice::Screen(transition), label);
    let page = |page, label| Some(Entry::action(Choice::Page(page), label));
    let extra = |extra, transition, label| game.title_screen.offers(extra).then(|| screen(transition, label));
    let story = if game.ships.len() > 1 { Transition::ShipChoice } else { Transition::Play(Target::Story) };
    let entries = [
        Some(screen(story, "Story")),
        page(Page::Horde(HordePage::default()), "Horde").filter(|_| game.title_screen.offers(MenuExtra::Horde)),
        Some(Entry::setting(Choice::Difficulty, "Difficulty", context.difficulty.name())),
        Some(Entry::action(Choice::Practice, "Practice")),
        extra(MenuExtra::Gallery, Transition::Gallery, "Gallery"),
        extra(MenuExtra::Laboratory, Transition::Laboratory, "Laboratory"),
        page(Page::Scores(Scoreboard::new(context.difficulty)), "Scores"),
        Some(Entry::action(Choice::Replays, "Replays")),
        page(Page::Options(OptionsPage::default()), "Options"),
        (!platform::IS_PAGE).then(|| screen(Transition::Quit, "Quit")),
    ];
    unfinished.iter().enumerate().map(resume_entry).chain(entries.into_iter().flatten()).collect()
}

/// The main page, from the top down.
struct MainLayout {
    /// For the logo, or for the title, whose last baseline is its bottom.
    title: Rect,
    /// The tagline's lines, and the author's line if there is one.
    tagline: Vec<String>,
    byline: Option<String>,
    menu: Menu<Choice>,
}

const TAGLINE: Style = Style::text(17.0, FAINT).centred();

impl MainLayout {
    fn new(page: Rect, unfinished: &[(String, Replay)], context: &Context) -> MainLayout {
        let (pen, game, entries) = (&context.pen, &context.assets.content().game, main_entries(unfinished, context));
        let (screen, width) = (&game.title_screen, page.w - 20.0);
        let mut tagline = pen.wrap(&screen.tagline, TAGLINE, width - 4.0);
        tagline.retain(|line| !line.is_empty());
        tagline.truncate(if pen.is_short() { 1 } else { 3 });
        let byline = (screen.shows_author && !game.author.is_empty()).then(|| format!("by {}", game.author));
        let below = (tagline.len() + usize::from(byline.is_some())) as f32 * BYLINE_HEIGHT;
        let rows = entries.len() + usize::from(platform::IS_PAGE);
        let spare = if pen.is_short() {
            0.0
        } else {
            MAX_ROWS.saturating_sub(rows) as f32 * ROW_HEIGHT + BYLINE_HEIGHT - below
        };
        let lowered = spare.max(0.0) * if screen.logo.is_some() { 1.0 } else { 0.5 };
        // On a phone, an emblem gets what the rows leave of the page.
        let left_over = page.h - 112.0 - below - lowered - entries.len() as f32 * pen.target_size(ROW_HEIGHT);
        let for_emblem = if screen.emblem.is_some() && pen.is_for_fingers { left_over.clamp(0.0, 72.0) } else { 0.0 };
        let title = Rect::new(page.x + 10.0, page.y + 4.0 + for_emblem, width, 58.0 + lowered);
        let top = title.bottom() + below + if pen.is_short() { 34.0 } else { 46.0 };
        MainLayout {
            title,
            tagline,
            byline,
            menu: Menu::above(page.bottom() + 6.0, entries, Rect::new(page.x + 10.0, top, width, ROW_HEIGHT), pen),
        }
    }
}

impl Title {
    pub fn new(page: Page, context: &mut Context) -> Title {
        (context.is_practising, context.is_daily_horde) = (false, false);
        context.record_to = None;
        Title {
            demo: Demo::new(context),
            selected: 0,
            page,
            unfinished: context.saves.replays.unfinished(),
            seconds: 0.0,
        }
    }

    /// The camera that puts the field beside the page, if the window is wide enough.
    fn camera_beside_page(&self, pen: &Pen) -> Option<Camera> {
        let window = pen.window();
        let bounds = Rect { y: MARGIN, h: window.h - 2.0 * MARGIN, ..window };
        let mut camera = Camera::fit(self.demo.session.game().arena().bounds.half_size, bounds);
        camera.area.x += PAGE_SIZE.x / 2.0 + 25.0;
        (window.w > camera.area.w + PAGE_SIZE.x + 70.0 && !pen.is_short()).then_some(camera)
    }

    fn page_area(&self, pen: &Pen) -> Rect {
        let (page, screen) =
            (page_in(pen.window(), PAGE_SIZE, pen), &self.demo.session.game().run().content.game.title_screen);
        let beside = self.camera_beside_page(pen).filter(|_| screen.has_demo || screen.backdrop.is_some());
        Rect { x: beside.map_or(page.x, |camera| camera.area.x - PAGE_SIZE.x - 38.0), ..page }
    }

    fn update_main(&mut self, page: Rect, context: &mut Context) -> Option<Transition> {
        match MainLayout::new(page, &self.unfinished, context).menu.update(&mut self.selected, &mut context.controls)? {
            (Choice::Difficulty, step) => context.choose_difficulty(step),
            (Choice::Page(page), _) => self.page = page,
            (Choice::Practice, _) => self.page = Page::Practice(PracticePage::new(context)),
            (Choice::Replays, _) => self.page = Page::Replays(ReplaysPage::new(context)),
            (Choice::Resume(index), _) => {
                let (name, replay) = self.unfinished[index].clone();
                let viewing = Viewing::open(Ok(replay), Transition::Title, context)?;
                return Some(Transition::Resume(Rc::new(Viewing { name: Some(name), ..viewing })));
            }
            (Choice::Screen(transition), _) => return Some(transition),
        }
        None
    }

    fn draw_main(&self, page: Rect, context: &Context, painter: &mut FieldPainter) {
        let (pen, game, layout) =
            (&context.pen, &context.assets.content().game, MainLayout::new(page, &self.unfinished, context));
        let (title, colour) = (layout.title, game.title_screen.colour.map_or(AMBER, tint));
        if let Some(emblem) = game.title_screen.emblem.as_ref().filter(|_| !pen.is_short()) {
            let corner = vec2(title.center().x, title.bottom() - 18.0) - EMBLEM_SIZE / 2.0;
            painter.draw_emblem(
                &emblem.name,
                Rect::new(corner.x, corner.y, EMBLEM_SIZE.x, EMBLEM_SIZE.y),
                self.seconds,
                pen,
            );
        }
        if let Some(logo) = game.title_screen.logo {
            // It has no letters that hang below a baseline, so it can reach nearer to the rule.
            let size = painter.fitted_size(logo, title.size() + vec2(0.0, 12.0));
            let area = Rect::new(title.center().x - size.x / 2.0, title.bottom() + 12.0 - size.y, size.x, size.y);
            painter.draw_look(logo, area, 1.0, self.seconds, pen);
        } else {
            game_title::draw(game, title, 60.0, 0.5, pen);
        }
        draw_divider(vec2(title.center().x, title.bottom() + 20.0), 165.0, colour, pen);
        let at = vec2(title.center().x, title.bottom() + 46.0);
        if let Some(byline) = &layout.byline {
            let below = vec2(0.0, layout.tagline.len() as f32 * BYLINE_HEIGHT);
            pen.text_within(byline, at + below, Style::mono(11.0, FAINT).centred(), title.w - 4.0);
        }
        pen.lines(layout.tagline, at, BYLINE_HEIGHT, TAGLINE);
        layout.menu.draw(self.selected, pen);
    }

    /// The backdrop and the demo, dimmed where the page lies over them.
    fn draw_background(&self, page: Rect, context: &Context, painter: &mut FieldPainter) {
        let (pen, window, screen) = (&context.pen, context.pen.window(), &context.assets.content().game.title_screen);
        let field = self.camera_beside_page(pen).map(|camera| camera.area);
        if let Some(backdrop) = screen.backdrop {
            let fitted = painter.fitted_size(backdrop, window.size());
            let size = fitted * (window.size() / fitted).max_element();
            let corner = window.center() - size / 2.0;
            painter.draw_look(backdrop, Rect::new(corner.x, corner.y, size.x, size.y), 1.0, self.seconds, pen);
            let (shade, column) = (BACKDROP.with_alpha(0.72), Rect { y: 0.0, h: window.h, ..page });
            pen.fill(column, shade);
            pen.gradient(Rect { x: column.x - 90.0, w: 90.0, ..column }, shade.with_alpha(0.0), shade);
            pen.gradient(Rect { x: column.right(), w: 90.0, ..column }, shade, shade.with_alpha(0.0));
            if let Some(field) = field.filter(|_| screen.has_demo) {
                self.demo.session.draw(context, painter, || {});
                pen.outline(field, BORDER);
            }
        } else if let Some(field) = field.filter(|_| screen.has_demo) {
            painter.draw_surround(&context.assets.content().game, field, pen);
            self.demo.session.draw(context, painter, || {});
            draw_placard(Rect::new(page.x - 14.0, page.y - 18.0, page.w + 28.0, page.h + 34.0), 0.88, pen);
        } else if screen.has_demo {
            self.demo.session.draw_without_text(context, painter);
            pen.fill(window, BACKDROP.with_alpha(0.74));
        }
    }
}

impl Screen for Title {
    fn session(&self) -> &Session {
        &self.demo.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.demo.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn reload(&mut self, context: &Context) {
        self.demo.reload(context);
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        self.demo.update(context);
        self.seconds += context.elapsed as f32;
        let page = self.page_area(&context.pen);
        let mut transition = match &mut self.page {
            Page::Main => self.update_main(page, context),
            Page::Horde(horde) => horde.update(page, context),
            Page::Practice(practice) => practice.update(page, context),
            Page::Replays(replays) => replays.update(page, context),
            Page::Scores(scores) => scores.update(page, context).then_some(Transition::Title),
            Page::Options(options) => options.update(page, context).then_some(Transition::Title),
        };
        // Closing a page keeps this screen, so that the demo does not restart.
        if transition.take_if(|transition| matches!(transition, Transition::Title)).is_some() {
            self.page = Page::Main;
        }
        transition
    }

    fn camera(&self, context: &Context) -> Camera {
        let (half_size, window) = (self.demo.session.game().arena().bounds.half_size, context.pen.window());
        self.camera_beside_page(&context.pen).unwrap_or(Camera::cover(half_size, window))
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        let page = self.page_area(&context.pen);
        self.draw_background(page, context, painter);
        match &self.page {
            Page::Main => self.draw_main(page, context, painter),
            Page::Horde(horde) => horde.draw(page, context, painter),
            Page::Practice(practice) => practice.draw(page, context),
            Page::Replays(replays) => replays.draw(page, context),
            Page::Scores(scores) => scores.draw(page, context),
            Page::Options(options) => options.draw(page, context),
        }
    }
}
