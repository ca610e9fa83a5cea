//! The bullet-hell engine of the game curtainfire. It runs pattern files, moves bullets and enemies, and finds what
//! they hit. It opens no window, and leaves drawing, sound, lives and score to you.
//!
//! Depend on it with `default-features = false`, which leaves out the game and its window and sound crates.
//!
//! ```
//! use curtainfire::{Anchor, Config, Event, Kind, Pattern, Vec2, World};
//!
//! let text = r#"(
//!     bullets: { "pellet": (speed: 2, colour: Pink) },
//!     run: [Every(ticks: 30, run: [Fire(bullet: "pellet", aim: true, shape: [Ring(12)])])],
//! )"#;
//! let ring = Pattern::compile("ring.ron", text)?;
//!
//! let mut world = World::new(Config::new(400.0, 480.0));
//! world.player_mut().position = Vec2::new(0.0, 100.0);
//! world.add_emitter(&ring, Anchor::Point(Vec2::ZERO));
//!
//! let mut hits = 0;
//! for _ in 0..60 {
//!     world.tick();
//!     hits += world.events().filter(|event| matches!(event, Event::PlayerHit { .. })).count();
//! }
//! assert_eq!((hits, world.count(Kind::Bullet)), (1, 23));
//!
//! for columns in world.columns(Kind::Bullet) {
//!     for row in columns.rows() {
//!         println!("a {} at {}, {}", columns.sprite(row).look, columns.x[row], columns.y[row]);
//!     }
//! }
//! # Ok::<(), curtainfire::CompileError>(())
//! ```
//!
//! In the repository, `examples/own_game.rs` is a whole game, and `docs/reference.md` has the pattern language.
//!
//! # Units
//! Distances are pixels from the middle of the field, with y downward. Time is in ticks, of which patterns expect 60
//! a second. A velocity is pixels a tick.
//!
//! # Determinism
//! The same [`Config`], patterns and calls give the same world, to the bit, on every target and with any number of
//! threads. So a clone of a [`World`] is a saved state, and a list of inputs is a replay.

#![warn(missing_docs)]
// The game uses parts of the engine that the public API does not.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod api;
mod engine;
mod problem;
mod ron;
mod trees;
mod words;

pub use api::{
    Anchor, Columns, CompileError, Config, EmitterId, Enemy, EnemyId, Event, Kind, Laser, Pattern, Player, Problem,
    Requests, Sprite, Tail, World,
};
/// The vector of glam 0.27, which is also macroquad's.
pub use glam::Vec2;

#[cfg(feature = "app")]
mod accents;
/// The game, for `main.rs`. It is no part of the API, and changes without notice.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "app")]
mod art;
#[cfg(feature = "app")]
mod assets;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod diagnostics;
#[cfg(test)]
#[cfg(feature = "app")]
mod fuzz;
#[cfg(feature = "app")]
mod game;
#[cfg(feature = "app")]
mod measure;
#[cfg(feature = "app")]
mod platform;
#[cfg(feature = "app")]
mod recordings;
#[cfg(feature = "app")]
mod replay;
#[cfg(feature = "app")]
mod saves;
#[cfg(feature = "app")]
mod screens;
#[cfg(feature = "app")]
mod solver;
#[cfg(feature = "app")]
mod song;
#[cfg(feature = "app")]
mod sound;
#[cfg(feature = "app")]
mod timeline;
#[cfg(feature = "app")]
mod view;
