//! Turns one file's text into content, as its kind requires.

use super::kinds::ENEMIES;
use super::shipped::{self, differs, shipped_pattern};
use super::source::read_source;
use super::used::Reads;
use super::{Assets, FileKind, NO_SUCH_FILE, is_in_game, no_such_file, own_game};
use crate::art::Looks;
use crate::engine::pattern::{self, Program};
use crate::game::content::{Content, Source};
use crate::problem::{Problem, stem};
use crate::song::Song;
use crate::{recordings::Sounds, ron};
use std::cell::RefCell;
use std::sync::Arc;

fn source_of(text: &str, reads: &Reads) -> Source {
    let used = reads.iter().filter_map(|(path, text)| Some((path.clone(), text.clone().ok()?)));
    Source { text: text.to_owned(), used: used.collect() }
}

fn add_pattern(program: Program, source: Source, content: &mut Content) {
    content.sources.insert(program.path.clone(), Arc::new(source));
    content.patterns.insert(program.path.clone(), Arc::new(program));
}

impl Assets {
    fn used_text(&self, user: &str, path: &str) -> Result<String, Problem> {
        match (self.texts.get(path), self.problems.get(path), &self.read_used_file) {
            // It has gone or cannot be read, and the shipped file must not quietly take its place.
            (None, Some(problems), _) => Err(problems[0].problem.clone()),
            // A game's pattern reads nothing outside the game, and no disk lets a wrong letter case pass.
            (text, ..) if self.own_game.is_some() && (is_in_game(user) || is_in_game(path)) => {
                text.filter(|_| is_in_game(path)).cloned().ok_or_else(no_such_file)
            }
            // On disk its name may have its accents apart.
            (text, _, Some(read)) => {
                read(user, path).or_else(|problem| text.filter(|_| !path.is_ascii()).cloned().ok_or(problem))
            }
            (text, _, None) => text.cloned().ok_or_else(no_such_file),
        }
    }

    fn compile_noting_reads(&self, path: &str, text: &str) -> (Result<Program, Vec<Problem>>, Reads) {
        let reads = RefCell::new(Reads::new());
        let mut compiled = pattern::compile_using(path, text, &self.content.names, &|used| {
            let text = self.used_text(path, used);
            reads.borrow_mut().push((used.to_owned(), text.clone()));
            text.ok()
        });
        let reads = reads.into_inner();
        // The compiler stops at a file that it is not given, and takes it to be missing.
        if let (Err(problems), Some((used, Err(problem)))) = (&mut compiled, reads.last())
            && problem.cause != NO_SUCH_FILE
        {
            problems[0].cause = format!("in {}", problem.clone().in_file(used));
        }
        (compiled, reads)
    }

    /// The content as it would be if the pattern at `path` had this `text`.
    pub fn content_with(&self, path: &str, text: &str) -> Result<Content, Vec<Problem>> {
        let ((program, reads), mut content) = (self.compile_noting_reads(path, text), Content::clone(&self.content));
        add_pattern(program?, source_of(text, &reads), &mut content);
        Ok(content)
    }

    fn read_pattern(&mut self, path: &str, text: &str) -> Result<(), Vec<Problem>> {
        self.own_game.iter_mut().try_for_each(|game| game.check_room_for(path))?;
        let (mut compiled, reads) = self.compile_noting_reads(path, text);
        if let Some(game) = &mut self.own_game {
            game.count_compiled(
                path,
                text.len() + reads.iter().flat_map(|(_, text)| text).map(String::len).sum::<usize>(),
            );
            compiled = compiled.and_then(|program| own_game::check_pattern(&program).map(|()| program));
        }
        let uses_edited = reads.iter().any(|(used, text)| text.iter().any(|text| differs(text, shipped_pattern(used))));
        let source = source_of(text, &reads);
        self.used.record(path, reads, compiled.is_err());
        add_pattern(compiled?, source, Arc::make_mut(&mut self.content));
        _ = if uses_edited { self.uses_edited.insert(path.to_owned()) } else { self.uses_edited.remove(path) };
        Ok(())
    }

    pub(super) fn read(&mut self, kind: FileKind, path: &str, text: &str) -> Result<(), Vec<Problem>> {
        let content = Arc::make_mut(&mut self.content);
        let read = |used, content: &mut Content| {
            read_source(path, Arc::new(Source { text: text.to_owned(), used }), self.own_game.is_some(), content)
        };
        match kind {
            FileKind::Looks => {
                self.media.looks =
                    ron::read(text, |root| Looks::read(root, &self.media.pictures, &self.media.looks))?.into();
                content.names.looks = self.media.looks.names();
            }
            FileKind::Sounds => {
                self.media.sounds =
                    ron::read(text, |root| Sounds::read(root, &self.media.recordings, &self.media.sounds))?.into();
                content.names.sounds = self.media.sounds.names();
            }
            FileKind::Pattern => return self.read_pattern(path, text),
            FileKind::Tuning | FileKind::Ship | FileKind::Stage | FileKind::Horde => read(Vec::new(), content)?,
            FileKind::Enemies => {
                let is_own = text != shipped::enemies();
                read(Vec::from_iter(is_own.then(|| (ENEMIES.to_owned(), shipped::enemies().to_owned()))), content)?;
            }
            FileKind::Song => _ = self.songs.insert(stem(path).to_owned(), Arc::new(ron::read(text, Song::read)?)),
            // Only a window can compile these.
            FileKind::Shader => {}
            FileKind::Game => {
                read(self.media.fonts.keys().map(|font| (font.clone(), String::new())).collect(), content)?;
                if self.shipped_story.is_empty() {
                    self.shipped_story = content.game.stages.clone();
                }
                // Before there was a `game.ron`, a folder changed the story through its stages alone.
                content.follows_next = self.own_game.is_none() && content.game.stages == self.shipped_story;
            }
            FileKind::Picture | FileKind::Recording | FileKind::Font => unreachable!("these have no text"),
        }
        Ok(())
    }
}
