//! The game's program. `app/` reads its arguments, and runs a command or the window.
// A double click then opens no console. Started from one, it prints there.
#![windows_subsystem = "windows"]

use curtainfire::app;

#[global_allocator]
static ALLOCATOR: app::CountingAllocator = app::CountingAllocator;

fn main() -> std::process::ExitCode {
    app::main()
}
