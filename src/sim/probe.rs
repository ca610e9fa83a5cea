//! How a tick is timed from outside, as the world has no clock.

/// The lines of `World::tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Ship,
    Scene,
    Scripts,
    Bullets,
    Enemies,
    Grid,
    Hits,
    Contacts,
    Pickups,
    Reap,
}

impl System {
    pub const NAMES: [&str; 10] =
        ["ship", "scene", "scripts", "bullets", "enemies", "grid", "hits", "contacts", "pickups", "reap"];
}

pub trait Probe {
    /// The time since the last call went to `system`.
    fn lap(&mut self, system: System);
}

impl Probe for () {
    fn lap(&mut self, _: System) {}
}
