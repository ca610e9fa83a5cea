//! A dialogue being played: which line is shown, and how much of it. Only `Input` moves it to the next.

use super::DialogueStatus;
use crate::engine::hash_as;
use crate::game::content::{Line, SpeakerSide, SpokenLine};
use crate::game::{DialogueInput, Run};

/// While the box opens it cannot be advanced, and while it closes the ship cannot bomb. The keys for these are the
/// ones that a player has just been hammering.
const FADE_TICKS: u32 = 24;
const LETTERS_PER_TICK: u32 = 1;

#[derive(Clone, Default)]
pub struct Conversation {
    /// Counts only the lines that are said with this ship.
    line: usize,
    /// Ticks since it opened, and since this line began.
    age: u32,
    line_age: u32,
    letters_shown: u32,
    /// Ticks since it was finished or skipped.
    closing: Option<u32>,
}

hash_as!(Conversation; |talk| (talk.line, talk.age, talk.line_age, talk.letters_shown, talk.closing));

fn spoken<'a>(lines: &'a [Line], run: &'a Run) -> impl Iterator<Item = SpokenLine<'a>> {
    lines.iter().filter_map(|line| line.spoken(run.content.ship_name(), &run.ship_kind))
}

impl Conversation {
    /// `None` if nothing is to be said, or it is skipped before it opens. It then takes no time.
    pub fn open(lines: &[Line], input: Option<DialogueInput>, run: &Run) -> Option<Conversation> {
        spoken(lines, run).next().filter(|_| input != Some(DialogueInput::Skip)).map(|_| Conversation::default())
    }

    /// Whether it is over.
    pub fn play(&mut self, lines: &[Line], input: Option<DialogueInput>, run: &Run) -> bool {
        // An edit may have taken the line away.
        let Some(line) = spoken(lines, run).nth(self.line) else { return true };
        if let Some(closing) = &mut self.closing {
            *closing += 1;
            return *closing >= FADE_TICKS;
        }
        let (letters, is_open) = (line.text.chars().count() as u32, self.age >= FADE_TICKS);
        (self.age, self.line_age) = (self.age + 1, self.line_age + 1);
        match input {
            Some(DialogueInput::Skip) => self.closing = Some(0),
            _ if !is_open => {}
            None => self.letters_shown = letters.min(self.letters_shown + LETTERS_PER_TICK),
            Some(DialogueInput::Advance) if self.letters_shown < letters => self.letters_shown = letters,
            Some(DialogueInput::Advance) if spoken(lines, run).nth(self.line + 1).is_none() => self.closing = Some(0),
            Some(DialogueInput::Advance) => (self.line, self.line_age, self.letters_shown) = (self.line + 1, 0, 0),
        }
        false
    }

    pub fn status<'a>(&self, lines: &'a [Line], run: &'a Run) -> Option<DialogueStatus<'a>> {
        let line = spoken(lines, run).nth(self.line)?;
        let earlier = || spoken(lines, run).take(self.line);
        let speaker_at = |side: SpeakerSide| match line {
            SpokenLine { name: "", portrait: None, .. } => None,
            _ if line.side == side => Some(line),
            // One who has crossed to the other side is not left standing here too.
            _ => earlier().filter(|other| other.side == side).last().filter(|other| other.name != line.name),
        };
        let portrait_at = |side| speaker_at(side).and_then(|speaker| Some((speaker.portrait?, speaker.colour)));
        let faded_in = self.age.min(FADE_TICKS).saturating_sub(self.closing.unwrap_or(0));
        Some(DialogueStatus {
            line,
            letters_shown: self.letters_shown as usize,
            speaker_age: if earlier().last().is_some_and(|last| last.name == line.name) {
                u32::MAX
            } else {
                self.line_age
            },
            portraits: [SpeakerSide::Left, SpeakerSide::Right].map(portrait_at),
            openness: faded_in as f32 / FADE_TICKS as f32,
            is_closing: self.closing.is_some(),
        })
    }
}
