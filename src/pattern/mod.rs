//! Pattern files, compiled into `Program`s. Knows nothing of the world that runs them.

#![deny(clippy::disallowed_methods)]

pub mod angle;
mod compile;
mod expression;
mod formula;
pub mod look;
mod program;
mod retune;
pub mod shape;
#[cfg(test)]
mod tests;

pub use compile::{compile, field_size};
pub use expression::{Expression, MOST_ARGUMENTS, Scope, difficulty_of};
pub use program::*;
pub use retune::retuned;
