//! Horde mode. `scene.rs` puts the rest together.

mod build;
mod crowd;
mod equipment;
mod events;
mod forces;
mod formations;
mod marked;
mod progression;
mod scene;
mod status;
mod waves;

pub use build::{Build, HeldWeapon};
pub use marked::Mark;
pub use progression::{Offer, Progression};
pub use scene::{HALF_VIEW, HordeScene};
pub use status::HordeStatus;
