//! What the app needs from a screen, and how a screen asks for the next one.

use super::{context::Context, session::Session, subject::Subject};
use crate::game::{Game, scenes::Target};
use crate::replay::Replay;
use crate::view::{Camera, FieldPainter, notice::NoticeArea};
use glam::Vec2;
use std::rc::Rc;

/// A replay that has been opened.
pub struct Viewing {
    pub replay: Replay,
    pub first: Game,
    /// The file that the command line named, or the kept replay of a run that is to be resumed.
    pub name: Option<String>,
    pub back: Transition,
    /// Where the solver's ship is after each tick, to be drawn ahead of it. Empty for any other replay.
    pub route: Vec<Vec2>,
}

/// A game that has been played from a replay, for the player to go on with.
pub struct Handover {
    /// It ends where `game` is.
    pub replay: Replay,
    pub game: Game,
    /// The name of its kept replay, if it is the player's own run that was left.
    pub resumed: Option<String>,
    pub back: Transition,
}

#[derive(Clone)]
pub enum Transition {
    Title,
    Play(Target),
    Studio(Subject),
    Watch {
        viewing: Rc<Viewing>,
        step: u32,
        is_paused: bool,
    },
    Resume(Rc<Viewing>),
    PlayOn(Rc<Handover>),
    /// The solver flies this attack.
    ShowMe(Target),
    ShipChoice,
    Replays,
    Practice,
    Gallery,
    Laboratory,
    Quit,
}

impl Viewing {
    /// If the replay cannot be played, this tells the user why.
    pub fn open(replay: Result<Replay, String>, back: Transition, context: &mut Context) -> Option<Viewing> {
        let opened = replay.and_then(|replay| {
            Ok(Viewing { first: replay.first_game(context.engine)?, replay, name: None, back, route: Vec::new() })
        });
        opened.map_err(|cause| context.warn(format!("curtainfire: the replay cannot be played: {cause}"))).ok()
    }
}

impl Transition {
    pub fn to_watch(replay: Result<Replay, String>, back: Transition, context: &mut Context) -> Option<Transition> {
        Some(Transition::Watch { viewing: Rc::new(Viewing::open(replay, back, context)?), step: 0, is_paused: false })
    }
}

pub trait Screen {
    fn session(&self) -> &Session;
    fn session_mut(&mut self) -> &mut Session;
    /// The file that is being worked on, if this is the studio.
    fn studio_file(&self) -> Option<&str> {
        None
    }
    /// Whether a seek is about to replace the session's game.
    fn is_seeking(&self) -> bool {
        false
    }
    /// Called after files have changed.
    fn reload(&mut self, context: &Context) {
        self.session_mut().reload(context);
    }
    /// Whether it can lay itself out with targets and text that are large enough for a phone.
    fn fits_fingers(&self) -> bool {
        false
    }
    /// Returns `transition` if it may happen at once. A screen with a run to lose asks the player instead.
    fn ask_to_leave(&mut self, transition: Transition) -> Option<Transition> {
        Some(transition)
    }
    /// Called before the screen is replaced, or the window closes.
    fn leave(&mut self, _: &mut Context) {}
    fn update(&mut self, context: &mut Context) -> Option<Transition>;
    /// Where the field belongs in the window. The app stores it in the session between `update` and `draw`.
    fn camera(&self, context: &Context) -> Camera;
    /// Where errors and toasts may go without covering the screen's controls.
    fn notice_area(&self, context: &Context) -> NoticeArea {
        NoticeArea::Foot(context.pen.window())
    }
    /// What is shown among the errors for as long as it holds.
    fn standing_notice(&self) -> Option<String> {
        None
    }
    fn draw(&self, context: &Context, painter: &mut FieldPainter);
}
