//! Scenes: what a world holds and when. The window, `sim`, `bench` and the tests all run these.

mod boss;
mod dials;
mod flight;
mod horde;
pub mod recruits;
mod sandbox;
mod stage;
mod stress;

pub use boss::{ANNOUNCEMENT, ENTRANCE};
pub use dials::{Dials, Stress};
pub use horde::HALF_VIEW;
pub use stage::CURTAIN_CALL;

use super::{
    arena::Arena,
    content::{Content, FIRST_STAGE, Stage, Upgrade},
    entity::Sprite,
    hash::Digest,
    script::Scripts,
    ship::Input,
};
use glam::Vec2;
use stage::Bill;

/// The pattern that the scene `million` plays.
pub const MILLION: &str = "patterns/million.ron";

/// What to play.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The stages in a row.
    Story,
    Stage(String),
    /// One of a stage's boss attacks, counted from 0.
    Attack(String, usize),
    Horde,
    Stress(Stress, Dials),
    /// One attack to be dodged, or one weapon to be tried.
    Pattern(String),
    /// One attack, fired from the origin at a point that nothing collides with.
    Trace {
        path: String,
        target: Vec2,
        cull: bool,
    },
}

impl Target {
    pub(super) fn open(&self, arena: &mut Arena, scripts: &mut Scripts) -> Box<dyn Scene> {
        match self {
            Target::Story => Box::new(stage::Director::open(FIRST_STAGE, Bill::Story, arena, scripts)),
            Target::Stage(name) => Box::new(stage::Director::open(name, Bill::Stage, arena, scripts)),
            Target::Attack(name, attack) => {
                Box::new(stage::Director::open(name, Bill::Attack(*attack), arena, scripts))
            }
            Target::Horde => Box::new(horde::Siege::open(arena, scripts)),
            Target::Stress(scene, dials) => Box::new(stress::Churn::open(*scene, *dials, arena, scripts)),
            Target::Pattern(path) => Box::new(sandbox::Sandbox::to_play(path, arena, scripts)),
            Target::Trace { path, target, cull } => {
                Box::new(sandbox::Sandbox::to_trace(path, *target, *cull, arena, scripts))
            }
        }
    }

    /// Whether it can be won and lost.
    pub fn is_a_game(&self) -> bool {
        matches!(self, Target::Story | Target::Stage(_) | Target::Attack(..) | Target::Horde)
    }

    /// The pattern files that it runs.
    pub fn patterns<'a>(&'a self, content: &'a Content) -> Vec<&'a str> {
        let weapons = [content.tuning.ship.weapon.as_str(), content.tuning.ship.focused_weapon.as_str()];
        match self {
            Target::Story => {
                content.story().into_iter().flat_map(|(_, stage)| stage.patterns()).chain(weapons).collect()
            }
            Target::Stage(name) | Target::Attack(name, _) => {
                [content.stages[name].patterns(), weapons.to_vec()].concat()
            }
            Target::Horde => content.horde().patterns(),
            Target::Stress(scene, _) => scene.patterns().to_vec(),
            Target::Pattern(path) | Target::Trace { path, .. } => vec![path],
        }
    }
}

/// What a scene shows on the HUD.
#[derive(Default)]
pub struct Status<'a> {
    pub title: &'a str,
    pub stage: Option<StageStatus<'a>>,
    pub boss: Option<BossStatus<'a>>,
    pub horde: Option<HordeStatus<'a>>,
    /// Where a pattern fires from, if no enemy stands there.
    pub emitter: Option<Vec2>,
}

impl Status<'_> {
    /// The name of the song that goes with it.
    pub fn music(&self) -> &str {
        self.stage.as_ref().map_or(if self.horde.is_some() { "horde" } else { "title" }, |stage| &stage.stage.music)
    }
}

pub struct StageStatus<'a> {
    /// Its scene name.
    pub scene: &'a str,
    pub stage: &'a Stage,
    /// Ticks since it began.
    pub age: u32,
    /// Ticks since its last act ended.
    pub cleared: Option<u32>,
    /// Whether it is cleared, and nothing follows it.
    pub is_last: bool,
    /// How many of its boss attacks have begun.
    pub attacks_reached: usize,
    pub continues_left: u32,
}

pub struct HordeStatus<'a> {
    pub level: u32,
    /// Toward the next level, from 0 to 1.
    pub progress: f32,
    pub ticks_left: u32,
    /// Their paths, and the one in use.
    pub weapons: &'a [String],
    pub weapon: usize,
    /// Each with how often it has been taken. While there are any, the world waits for `Input::choice`.
    pub offers: Vec<(&'a Upgrade, u32)>,
    /// Its name, and its health from 0 to 1.
    pub boss: Option<(&'a str, f32)>,
}

pub struct BossStatus<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub sprite: Sprite,
    pub position: Vec2,
    pub attack: &'a str,
    /// Negative while the attack is being announced, and below `-ANNOUNCEMENT` during the boss's entrance.
    pub attack_age: i32,
    pub ticks_left: u32,
    pub attacks_left: usize,
    /// From 0 to 1.
    pub health: f32,
    /// What clearing the attack would pay, unless a hit or a bomb has forfeited it.
    pub bonus: Option<u32>,
}

pub(super) trait Scene {
    /// Whether time stands still until the player has chosen something.
    fn is_waiting(&mut self, _: Input, _: &mut Arena, _: &mut Scripts) -> bool {
        false
    }
    /// Before the scripts run.
    fn direct(&mut self, _: Input, _: &mut Arena, _: &mut Scripts) {}
    /// After the dead are removed.
    fn replenish(&mut self, _: &mut Arena, _: &mut Scripts) {}
    /// After the arena has been given new content.
    fn reload(&mut self, _: &mut Arena, _: &mut Scripts) {}
    fn set_dials(&mut self, _: Dials, _: &mut Arena, _: &mut Scripts) {}
    fn status<'a>(&'a self, arena: &'a Arena, scripts: &Scripts) -> Status<'a>;
    fn digest(&self, digest: &mut Digest);
    fn duplicate(&self) -> Box<dyn Scene>;
}

impl Clone for Box<dyn Scene> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
