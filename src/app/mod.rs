//! Reads the arguments, then runs a command or opens the window.

mod exit;
mod window;

use crate::cli::arguments::{Arguments, Command, PlayArgs};
use crate::cli::{self, Failure};
use crate::platform;
use clap::Parser;
use exit::{print, status};
use std::{io::Write, process::ExitCode};
use window::{bench_drawing, play};

pub use platform::heap::CountingAllocator;

pub fn main() -> ExitCode {
    let result = match Arguments::try_parse_from(platform::arguments()) {
        Ok(arguments) => run(arguments),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error.to_string().trim_end().to_owned())),
        Err(help) => print(help.to_string()),
    };
    status(result).into()
}

fn run(Arguments { command, shared }: Arguments) -> Result<(), Failure> {
    if let Some(flag) = shared.flag_with_list().filter(|_| !matches!(command, Some(Command::Bench(_)))) {
        return Err(Failure::Usage(format!("error: only bench takes a list for {flag}")));
    }
    platform::start_threads(shared.engines().iter().map(|engine| engine.threads).fold(platform::cores(), usize::max));
    let out = &mut platform::output();
    match command {
        None => play(PlayArgs::default(), &shared)?,
        Some(Command::Play(options)) => play(options, &shared)?,
        // No address asks for these, and so the page's download is spared their code.
        Some(
            Command::Dodge(_) | Command::New { .. } | Command::Pack { .. } | Command::Export { .. } | Command::Sound(_),
        ) if platform::IS_PAGE => {
            return Err(Failure::Usage("error: the page does not have this command".to_owned()));
        }
        Some(Command::New { file }) => match (&file, &shared.game) {
            (Some(file), _) => cli::new(file, out)?,
            (None, Some(folder)) => cli::new_game(folder, out)?,
            (None, None) => {
                return Err(Failure::Usage("error: new needs a FILE for a pattern, or --game DIR".to_owned()));
            }
        },
        Some(Command::Pack { folder, out: zip }) => cli::pack(&folder, &zip, out)?,
        Some(Command::Export { folder }) => cli::export(&folder, &shared, out)?,
        Some(Command::Check { files, json }) => cli::check(&files, json, &shared, out)?,
        Some(Command::Words) => cli::words(out)?,
        Some(Command::Trace(options)) => cli::trace(&options, &shared, out)?,
        Some(Command::Sound(options)) => cli::sound(&options, &shared, out)?,
        Some(Command::Sim(options)) => cli::simulate(&options, &shared, out)?,
        Some(Command::Dodge(options)) => cli::dodge(&options, &shared, out)?,
        Some(Command::Bench(options)) if options.drawing => bench_drawing(&options, &shared)?,
        Some(Command::Bench(options)) => cli::bench(&options, &shared, out)?,
    }
    Ok(out.flush()?)
}
