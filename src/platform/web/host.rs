//! What the page supplies, and the messages to and from it. `web/src/host.js` is the other side.

use crate::platform::Pad;

/// The page queues its messages as bytes, and the game takes them in order.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Inbox {
    Arguments,
    /// A path, then its contents.
    Files,
    /// The answer to an `Outbox` that loads or lists, if there is one.
    Loaded,
    /// The zip that `--game` names.
    Game,
    /// A word, and perhaps a line feed and a path.
    Requests,
    /// One for each request to watch.
    Replays,
}

#[repr(u32)]
pub enum Outbox {
    Output,
    Message,
    Failure,
    /// A saved file's name.
    Load,
    /// A saved file's name, a line feed, and its text.
    Store,
    /// A pattern's path, a line feed, and perhaps `line:column`.
    Show,
    /// A pattern's path, a line feed, and its new text.
    Edit,
    /// The file name under which to download the pictures that have been added.
    Download,
    /// Text for the clipboard.
    Copy,
    /// A pattern's path.
    LoadDraft,
    /// A pattern's path, the path of a file that it uses, and that file's text, with line feeds between them.
    Used,
    /// The title of an author's game, a line feed, and its author.
    Title,
    /// All the errors and warnings that the editor should show, as `check --json` prints them.
    Problems,
    /// The studio's file, a line feed, and the query string that gives the same view of it.
    View,
    /// What goes before the names of a game's replays. The answer has the rest of each on a line.
    ListReplays,
    /// These two take a kept replay's name.
    LoadReplay,
    DeleteReplay,
    /// These take a name, a line feed, and bytes that are no text.
    StoreReplay,
    AddToReplay,
    SaveFile,
    CopyReplayLink,
}

// SAFETY: these match `web/src/host.js`. Those marked safe take and give plain numbers.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub safe fn now() -> f64;
    pub safe fn is_away() -> bool;
    pub safe fn note_run(is_in_run: bool);
    pub safe fn show_progress(fraction: f64);
    /// Negative if the inbox is empty.
    safe fn next_length(inbox: Inbox) -> i32;
    fn take_next(inbox: Inbox, bytes: *mut u8);
    /// Gives whether the page could do what was asked.
    fn post(outbox: Outbox, bytes: *const u8, length: usize) -> bool;
    pub safe fn full_screen() -> bool;
    pub safe fn ask_full_screen(is_on: bool);
    /// An `index` of 0 discards the pictures that were added earlier.
    pub fn add_picture(rgba: *const u8, width: u32, height: u32, index: u32, gif_delay: u32);
    pub fn read_pads(pad: *mut Pad);
    /// By what a US keyboard has there. 0 if it is not known.
    pub safe fn cap_of_key(us_cap: u32) -> u32;
    pub safe fn has_sound() -> bool;
    /// Gives 0 until the user's first gesture, because browsers play no sound before that.
    pub safe fn frames_wanted(sample_rate: u32) -> usize;
    pub fn play_frames(frames: *const [f32; 2], count: usize, sample_rate: u32);
}

pub fn receive(inbox: Inbox) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(next_length(inbox)).ok()?];
    // SAFETY: the page writes exactly the length that it has just given.
    unsafe { take_next(inbox, bytes.as_mut_ptr()) };
    Some(bytes)
}

pub fn receive_text(inbox: Inbox) -> Option<String> {
    receive(inbox).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn send(outbox: Outbox, bytes: &[u8]) -> bool {
    // SAFETY: the page only reads that many bytes, and keeps no view of them.
    unsafe { post(outbox, bytes.as_ptr(), bytes.len()) }
}

pub fn send_named(outbox: Outbox, name: &str, bytes: &[u8]) -> bool {
    send(outbox, &[name.as_bytes(), b"\n", bytes].concat())
}
