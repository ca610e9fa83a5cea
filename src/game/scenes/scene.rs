//! What every scene implements.

use super::{Status, StressSettings};
use crate::engine::{Probe, World};
use crate::game::{Input, Run};

pub trait Scene: Send + CloneScene {
    /// Whether time stands still until the player has chosen something.
    fn is_waiting(&mut self, _: Input, _: &mut Run, _: &mut World) -> bool {
        false
    }
    /// What the ship does, given what the player asks for.
    fn ship_input(&self, input: Input, _: &Run) -> Input {
        input
    }
    /// After the ship has moved, and before the scripts run.
    fn before_tick(&mut self, _: Input, _: &mut Run, _: &mut World) {}
    /// After the dead are removed.
    fn after_tick(&mut self, _: &mut Run, _: &mut World, _: &mut dyn Probe) {}
    /// After the run has been given new content.
    fn reload(&mut self, _: &mut Run, _: &mut World);
    /// Before the first tick of a stage.
    fn start_at_act(&mut self, _: usize) {}
    fn set_stress_settings(&mut self, _: StressSettings, _: &mut Run, _: &mut World) {}
    fn status<'a>(&'a self, run: &'a Run, world: &World) -> Status<'a>;
    fn hash(&self) -> u64;
}

/// Lets a game be cloned with its scene. A scene only has to derive `Clone`.
pub trait CloneScene {
    fn clone_box(&self) -> Box<dyn Scene>;
}

impl<T: Scene + Clone + 'static> CloneScene for T {
    fn clone_box(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Scene> {
    fn clone(&self) -> Self {
        self.as_ref().clone_box()
    }
}
