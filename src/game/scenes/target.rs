//! What can be played, and the scene that plays it.

use super::horde_scene::HordeScene;
use super::preview::PreviewScene;
use super::sandbox::SandboxScene;
use super::stress::StressScene;
use super::{Extent, Scene, StageScene, Stress, StressSettings};
use crate::engine::World;
use crate::game::Run;
use crate::game::content::Content;
use glam::Vec2;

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
    /// The chosen ship, showing its fire and its bomb.
    ShipPreview,
    Stress(Stress, StressSettings),
    /// One attack to be dodged, or one weapon to be tried.
    Pattern(String),
    /// One attack, fired from `origin` at a point that nothing collides with.
    Trace {
        path: String,
        origin: Vec2,
        target: Vec2,
        cull: bool,
    },
}

impl Target {
    pub fn open(&self, run: &mut Run, world: &mut World) -> Box<dyn Scene> {
        match self {
            Target::Story => Box::new(StageScene::open(run.content.clone().first_stage(), Extent::Story, run, world)),
            Target::Stage(name) => Box::new(StageScene::open(name, Extent::Stage, run, world)),
            Target::Attack(name, attack) => Box::new(StageScene::open(name, Extent::Attack(*attack), run, world)),
            Target::Horde => Box::new(HordeScene::open(run, world)),
            Target::ShipPreview => Box::new(PreviewScene::open(run, world)),
            Target::Stress(scene, settings) => Box::new(StressScene::open(*scene, *settings, run, world)),
            Target::Pattern(path) => Box::new(SandboxScene::to_play(path, run, world)),
            Target::Trace { path, origin, target, cull } => {
                Box::new(SandboxScene::to_trace(path, *origin, *target, *cull, run, world))
            }
        }
    }

    /// Whether it can be won and lost.
    pub fn is_a_game(&self) -> bool {
        matches!(self, Target::Story | Target::Stage(_) | Target::Attack(..) | Target::Horde)
    }

    /// The pattern files that it runs.
    pub fn patterns<'a>(&'a self, content: &'a Content) -> Vec<&'a str> {
        let weapons = content.ship().patterns();
        match self {
            Target::Story => content.story().iter().flat_map(|(_, stage)| stage.patterns()).chain(weapons).collect(),
            Target::Stage(name) | Target::Attack(name, _) => {
                content.stages[name].patterns().into_iter().chain(weapons).collect()
            }
            Target::ShipPreview => weapons.collect(),
            Target::Horde => {
                content.horde().patterns().into_iter().chain(content.ship().bomb.pattern.as_deref()).collect()
            }
            Target::Stress(scene, _) => scene.patterns().to_vec(),
            Target::Pattern(path) | Target::Trace { path, .. } => vec![path],
        }
    }
}
