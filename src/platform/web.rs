//! The page as a platform. `web/src/host.js` supplies the other side of each import.

use super::{AudioCallback, EditorRequest, LetterKey, Pad, Screenshot, gif_delay};
use crate::assets::{FileChange, Home, archive, decode, no_such_file, shipped_pattern};
use crate::problem::{Place, Problem};
use macroquad::input::KeyCode;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::panic;
use std::path::{Path, PathBuf};

pub const IS_PAGE: bool = true;

/// The page queues its messages as bytes, and the game takes them in order.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Inbox {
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
enum Outbox {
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
    safe fn now() -> f64;
    safe fn is_away() -> bool;
    safe fn note_run(is_in_run: bool);
    safe fn show_progress(fraction: f64);
    /// Negative if the inbox is empty.
    safe fn next_length(inbox: Inbox) -> i32;
    fn take_next(inbox: Inbox, bytes: *mut u8);
    /// Gives whether the page could do what was asked.
    fn post(outbox: Outbox, bytes: *const u8, length: usize) -> bool;
    safe fn full_screen() -> bool;
    safe fn ask_full_screen(is_on: bool);
    /// An `index` of 0 discards the pictures that were added earlier.
    fn add_picture(rgba: *const u8, width: u32, height: u32, index: u32, gif_delay: u32);
    fn read_pads(pad: *mut Pad);
    /// By what a US keyboard has there. 0 if it is not known.
    safe fn cap_of_key(us_cap: u32) -> u32;
    safe fn has_sound() -> bool;
    /// Gives 0 until the user's first gesture, because browsers play no sound before that.
    safe fn frames_wanted(sample_rate: u32) -> usize;
    fn play_frames(frames: *const [f32; 2], count: usize, sample_rate: u32);
}

fn receive(inbox: Inbox) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(next_length(inbox)).ok()?];
    // SAFETY: the page writes exactly the length that it has just given.
    unsafe { take_next(inbox, bytes.as_mut_ptr()) };
    Some(bytes)
}

fn receive_text(inbox: Inbox) -> Option<String> {
    receive(inbox).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn send(outbox: Outbox, bytes: &[u8]) -> bool {
    // SAFETY: the page only reads that many bytes, and keeps no view of them.
    unsafe { post(outbox, bytes.as_ptr(), bytes.len()) }
}

fn send_named(outbox: Outbox, name: &str, bytes: &[u8]) -> bool {
    send(outbox, &[name.as_bytes(), b"\n", bytes].concat())
}

/// A panic would otherwise reach the page as a bare trap, with its message lost.
fn report_panics() {
    panic::set_hook(Box::new(|panic| report_failure(&panic.to_string())));
}

/// Whether the pattern came from a share link, and so gets tighter limits.
pub fn is_from_share_link(path: &str) -> bool {
    path.starts_with("links/")
}

pub fn is_user_away() -> bool {
    is_away()
}

pub fn arguments() -> Vec<OsString> {
    report_panics();
    std::iter::from_fn(|| receive_text(Inbox::Arguments)).map(OsString::from).collect()
}

pub fn seconds() -> f64 {
    now() / 1e3
}

struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        send(Outbox::Output, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn output() -> impl Write {
    Output
}

pub fn say(message: impl Display) {
    send(Outbox::Message, message.to_string().as_bytes());
}

pub fn report_failure(message: &str) {
    send(Outbox::Failure, message.as_bytes());
}

/// While a run is being played, opening the page's editor sends the game nothing.
pub fn report_run(is_in_run: bool) {
    note_run(is_in_run);
}

pub fn report_game(title: &str, author: &str) {
    send(Outbox::Title, format!("{title}\n{author}").as_bytes());
}

pub fn take_editor_requests() -> Vec<EditorRequest> {
    let request = |text: String| match text.split_once('\n') {
        Some((word, path)) => EditorRequest::Show { path: path.to_owned(), is_picked: word == "pick" },
        None if text.starts_with("watch") => EditorRequest::Watch {
            replay: receive(Inbox::Replays).unwrap_or_default(),
            is_from_link: text == "watch link",
        },
        None if text == "title" => EditorRequest::Title,
        None => EditorRequest::Reopen { is_own_game: text == "open game" },
    };
    std::iter::from_fn(|| receive_text(Inbox::Requests)).map(request).collect()
}

pub fn report_problems(json: &str) {
    send(Outbox::Problems, json.as_bytes());
}

pub fn report_view(path: &str, query: &str) {
    send(Outbox::View, format!("{path}\n{query}").as_bytes());
}

/// With no `place`, the editor only learns what is being played.
pub fn show_in_editor(path: &str, place: Option<Place>) {
    let place = place.map(|Place { line, column, .. }| format!("{line}:{column}")).unwrap_or_default();
    send(Outbox::Show, format!("{path}\n{place}").as_bytes());
}

/// The editor takes the new text as if it had been typed, and sends it back.
pub fn edit_file(path: &Path, known: &str, edit: impl FnOnce(&str) -> Option<String>) -> Result<(), String> {
    send(Outbox::Edit, format!("{}\n{}", path.display(), edit(known).ok_or("it has an error")?).as_bytes());
    Ok(())
}

/// The browser numbers its downloads itself.
pub fn unused_file_name(stem: &str, extension: &str) -> PathBuf {
    format!("{stem}.{extension}").into()
}

pub fn save_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    send_named(Outbox::SaveFile, &path.to_string_lossy(), bytes);
    Ok(())
}

/// Gives whether it fits in a link.
pub fn copy_replay_link(replay: &[u8]) -> bool {
    send_named(Outbox::CopyReplayLink, "", replay)
}

fn send_picture(picture: &Screenshot, index: u32) {
    let (width, height) = (picture.width.into(), picture.height.into());
    // SAFETY: the page copies four bytes for each pixel.
    unsafe { add_picture(picture.rgba.as_ptr(), width, height, index, gif_delay(index).into()) };
}

pub fn save_png(path: &Path, picture: &Screenshot) -> Result<(), String> {
    send_picture(picture, 0);
    send(Outbox::Download, path.as_os_str().as_encoded_bytes());
    Ok(())
}

pub struct GifRecorder {
    path: PathBuf,
    frames: u32,
}

impl GifRecorder {
    pub fn new(path: PathBuf) -> GifRecorder {
        GifRecorder { path, frames: 0 }
    }

    pub fn add(&mut self, picture: Screenshot) {
        send_picture(&picture, self.frames);
        self.frames += 1;
    }

    pub fn finish(self) -> Result<PathBuf, String> {
        send(Outbox::Download, self.path.as_os_str().as_encoded_bytes());
        Ok(self.path)
    }
}

/// Does nothing: a page has no exit status, and has already been sent the output or the failure.
pub fn quit(_: u8) {}

pub fn cores() -> usize {
    1
}

pub fn start_threads(_: usize) {}

/// Returns at once: the browser drives the frames. The page has already checked for WebGL.
pub fn open_window(config: macroquad::conf::Conf, game: impl Future<Output = ()> + 'static, _: fn()) {
    macroquad::Window::from_config(config, async {
        // miniquad has just put its own hook in place.
        report_panics();
        game.await;
    });
}

pub struct Progress;

impl Progress {
    pub fn start() -> Progress {
        Progress
    }

    pub fn show(&self, fraction: f64, _: &str) {
        show_progress(fraction);
    }
}

pub fn read_bytes(_: &Path, _: usize) -> Result<Vec<u8>, Problem> {
    Err(no_such_file())
}

pub fn read_text(_: impl AsRef<Path>) -> Result<String, Problem> {
    Err(no_such_file())
}

/// The user's draft, or else the shipped file. A share link's pattern sees no drafts but those of its own folder.
pub fn read_used_file(_: &Path, user: &str, path: &str) -> Result<String, Problem> {
    let is_in_reach = !is_from_share_link(user) || user.split('/').take(2).eq(path.split('/').take(2));
    let text = match is_in_reach && send(Outbox::LoadDraft, path.as_bytes()) {
        true => decode(receive(Inbox::Loaded).unwrap_or_default())?,
        false => shipped_pattern(path).ok_or_else(no_such_file)?.to_owned(),
    };
    send(Outbox::Used, format!("{user}\n{path}\n{text}").as_bytes());
    Ok(text)
}

pub fn write_file<T, E: From<std::io::Error>>(
    _: &std::path::Path,
    _: impl FnOnce(&std::fs::File) -> Result<T, E>,
) -> Result<T, E> {
    Err(std::io::Error::other("a page has no files").into())
}

pub fn read_game_file(path: &str, _: &Path) -> FileChange {
    FileChange::text(path, Err(no_such_file()))
}

pub fn game_files_in(_: &std::path::Path) -> Vec<String> {
    Vec::new()
}

pub fn files_of_game(_: &Path) -> Vec<String> {
    Vec::new()
}

pub fn read_zip(_: &Path) -> Result<Vec<FileChange>, String> {
    archive::unpack(std::io::Cursor::new(receive(Inbox::Game).ok_or(no_such_file().cause)?))
}

/// A site names its game with `--game`.
pub fn bundled_game() -> Option<PathBuf> {
    None
}

/// The files that the page has sent since this was last called.
pub fn read_overrides_in(_: &Path) -> Vec<FileChange> {
    std::iter::from_fn(|| Some(FileChange::bytes(&receive_text(Inbox::Files)?, Ok(receive(Inbox::Files)?)))).collect()
}

pub struct Watcher;

impl Watcher {
    pub fn start(_: Home, _: Option<String>) -> Watcher {
        Watcher
    }

    /// The page's editor sends every file that is edited.
    pub fn watch(&self, _: Vec<(String, Option<String>)>) {}

    pub fn changes(&self) -> Vec<FileChange> {
        read_overrides_in(Path::new(""))
    }
}

/// miniquad's own clipboard only answers the browser's Copy command.
pub fn copy_text(text: &str) {
    send(Outbox::Copy, text.as_bytes());
}

pub fn set_full_screen(is_on: bool) {
    ask_full_screen(is_on);
}

pub fn has_focus() -> Option<bool> {
    None
}

/// A browser names keys by their places.
pub fn key_by_place(named: KeyCode, _: Option<char>) -> KeyCode {
    named
}

pub fn is_key_down(_: KeyCode) -> Option<bool> {
    None
}

pub fn key_cap(key: LetterKey) -> Option<char> {
    char::from_u32(cap_of_key(key.us_cap.into()))
}

pub fn is_full_screen() -> Option<bool> {
    Some(full_screen())
}

#[derive(Default)]
pub struct Gamepads {}

impl Gamepads {
    pub fn read(&mut self) -> Pad {
        let mut pad = Pad::default();
        // SAFETY: the page writes four floats and two integers, which is what a `Pad` is.
        unsafe { read_pads(&mut pad) };
        pad
    }
}

pub struct AudioOutput {
    sample_rate: u32,
    fill: AudioCallback,
    frames: Vec<[f32; 2]>,
}

impl AudioOutput {
    pub fn open(sample_rate: u32, fill: AudioCallback) -> Result<AudioOutput, String> {
        let output = has_sound().then(|| AudioOutput { sample_rate, fill, frames: Vec::new() });
        output.ok_or_else(|| "this browser has no Web Audio".to_owned())
    }

    /// Call once a frame.
    pub fn feed(&mut self) {
        self.frames.resize(frames_wanted(self.sample_rate), [0.0; 2]);
        if !self.frames.is_empty() {
            (self.fill)(&mut self.frames);
            // SAFETY: the page copies that many frames.
            unsafe { play_frames(self.frames.as_ptr(), self.frames.len(), self.sample_rate) };
        }
    }
}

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
