//! The parts of horde mode. `horde_scene.rs`, beside this folder, puts them together.

mod build;
mod crowd;
pub(super) mod equipment;
pub(super) mod events;
pub(super) mod forces;
pub(super) mod formations;
pub(super) mod marked;
mod progression;
mod status;
pub(super) mod waves;

pub use build::{Build, HeldWeapon};
pub use marked::Mark;
pub use progression::{Offer, Progression};
pub use status::HordeStatus;
pub use waves::HALF_VIEW;
