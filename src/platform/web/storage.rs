//! Saves and kept replays, in the browser.

use super::host::*;
use crate::{assets::decode, problem::Problem};

/// The browser's `localStorage`, and for replays its IndexedDB, with what goes before each file's name.
#[derive(Clone)]
pub struct Storage(String);

impl Storage {
    pub fn default_location() -> Option<Storage> {
        Some(Storage(String::new()))
    }

    pub fn of_game(&self, name: &str) -> Storage {
        Storage(format!("games/{name}/"))
    }

    pub fn place_of(&self, name: &str) -> String {
        format!("localStorage/curtainfire.saved:{}{name}", self.0)
    }

    pub fn read(&self, name: &str) -> Option<Result<String, Problem>> {
        send(Outbox::Load, format!("{}{name}", self.0).as_bytes());
        receive(Inbox::Loaded).map(decode)
    }

    pub fn set_aside(&self, name: &str, new_name: &str) -> std::io::Result<()> {
        send(Outbox::Load, format!("{}{name}", self.0).as_bytes());
        self.write(new_name, &String::from_utf8_lossy(&receive(Inbox::Loaded).unwrap_or_default()))
    }

    pub fn write(&self, name: &str, text: &str) -> std::io::Result<()> {
        self.store(Outbox::Store, name, text.as_bytes())
    }

    fn store(&self, outbox: Outbox, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        let is_stored = send_named(outbox, &format!("{}{name}", self.0), bytes);
        if is_stored { Ok(()) } else { Err(std::io::Error::other("the browser's storage is full or forbidden")) }
    }

    pub fn replay_names(&self) -> Vec<String> {
        send(Outbox::ListReplays, self.0.as_bytes());
        receive_text(Inbox::Loaded).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    pub fn read_replay(&self, name: &str) -> Option<Vec<u8>> {
        send(Outbox::LoadReplay, format!("{}{name}", self.0).as_bytes());
        receive(Inbox::Loaded)
    }

    pub fn write_replay(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        self.store(Outbox::StoreReplay, name, bytes)
    }

    pub fn start_replay(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        self.write_replay(name, bytes)
    }

    pub fn add_to_replay(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        self.store(Outbox::AddToReplay, name, bytes)
    }

    pub fn delete_replay(&self, name: &str) {
        send(Outbox::DeleteReplay, format!("{}{name}", self.0).as_bytes());
    }
}
