//! How the program ends: its last words, and its exit status.

use crate::{cli::Failure, platform};
use std::io::Write;

/// Flushes, because dropping the buffer would hide a full disk.
pub fn print(text: String) -> Result<(), Failure> {
    let mut out = platform::output();
    Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?)
}

/// Reports the failure, if there is one.
pub fn status(result: Result<(), Failure>) -> u8 {
    let (status, message) = match result {
        Ok(()) => return 0,
        // The reader closed the pipe, as `head` does, which is no error.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => return 0,
        Err(Failure::Output(error)) => (1, format!("curtainfire: cannot write the output: {error}")),
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    platform::report_failure(&message);
    status
}
