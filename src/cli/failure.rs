//! The ways in which a command can fail.

use crate::problem::{FileProblem, cannot_write};
use std::{fmt::Display, io, path::Path};

pub enum Failure {
    /// Exit status 1. One problem a line.
    Input(String),
    /// Exit status 2.
    Usage(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn cannot_write(path: &Path, error: impl Display) -> Failure {
        Failure::Input(cannot_write(path, error))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

pub fn fail_on_problems<'a>(problems: impl IntoIterator<Item = &'a FileProblem>) -> Result<(), Failure> {
    let lines: Vec<String> = problems.into_iter().map(FileProblem::to_string).collect();
    if lines.is_empty() { Ok(()) } else { Err(Failure::Input(lines.join("\n"))) }
}
