//! What the game and the page's editor tell each other.

use super::host::*;
use crate::{platform::EditorRequest, problem::Place};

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
