//! The files that decide a recorded game: which they are, and how they become its content again.

use super::bytes::{Reader, Writer};
use super::limits::MAX_FILES;
use crate::assets::{FileKind, add_stand_in, read_source};
use crate::engine::pattern::GameNames;
use crate::engine::pattern::look::{Colour, OwnLook};
use crate::game::content::{Content, Source};
use crate::game::scenes::Target;
use crate::problem::stem;
use crate::trees::CollectTree;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// By path. A file with no source is never played, but another names it.
type Sources = BTreeMap<String, Option<Arc<Source>>>;

/// What a run starts with, or what an edit changes.
#[derive(Clone, Default)]
pub struct Files {
    pub sources: Sources,
    /// What the rules know of a game's pictures and sounds, which are left out.
    names: GameNames,
    follows_next: bool,
    ship: String,
    locked_weapons: Vec<String>,
}

/// All that a replay holds so far.
#[derive(Clone, Default)]
pub struct HeldFiles(Sources);

impl HeldFiles {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A file that has been played stays so, as what it has made may still be on the field.
    fn played<'a>(&'a self, target: &'a Target, content: &'a Content) -> BTreeSet<&'a str> {
        let mut played: BTreeSet<&str> =
            target.patterns(content).into_iter().chain(content.ship().patterns()).collect_tree();
        for path in content.sources.keys() {
            let (kind, name) = (FileKind::of(path), stem(path));
            let is_played = match (kind, target) {
                _ if self.0.get(path).is_some_and(Option::is_some) => true,
                (FileKind::Tuning | FileKind::Enemies | FileKind::Game, _) | (FileKind::Horde, Target::Horde) => true,
                (FileKind::Ship, _) => name == content.ship_name(),
                (FileKind::Stage, Target::Story) => content.story().iter().any(|&(scene, _)| scene == name),
                (FileKind::Stage, Target::Stage(scene) | Target::Attack(scene, _)) => scene == name,
                _ => false,
            };
            if is_played {
                played.insert(path);
                played.extend(
                    content.stages.get(name).filter(|_| kind == FileKind::Stage).iter().flat_map(|it| it.patterns()),
                );
            }
        }
        played
    }

    /// Takes in `content`, and gives what is new in it. That includes a file which has been read again with the same
    /// text, because that too restarts an attack.
    pub fn update(&mut self, target: &Target, content: &Content) -> Files {
        let played = self.played(target, content);
        let naming = played.iter().filter(|path| FileKind::of(path) != FileKind::Pattern);
        let texts: Vec<&str> = naming.flat_map(|&path| content.sources[path].texts()).collect();
        let is_named = |path: &str| {
            let name = if FileKind::of(path) == FileKind::Pattern { path } else { stem(path) };
            // After a backslash, a name may be spelt in any way.
            let may_name = |text: &&str| text.contains(name) || text.contains("\\u") || text.contains("\\/");
            FileKind::of(path) == FileKind::Ship || FileKind::of(path) != FileKind::Horde && texts.iter().any(may_name)
        };
        let mut sources = Sources::new();
        for path in content.sources.keys().chain(content.patterns.keys()) {
            let is_played = played.contains(path.as_str());
            let source = content.sources.get(path).filter(|_| is_played);
            let is_new = match self.0.get(path) {
                Some(held) => held.as_ref().map(Arc::as_ptr) != source.map(Arc::as_ptr),
                None => is_played || is_named(path),
            };
            sources.extend(is_new.then(|| (path.clone(), source.cloned())));
        }
        self.0.extend(sources.clone());
        Files {
            sources,
            names: content.names.clone(),
            follows_next: content.follows_next,
            ship: content.ship_name().to_owned(),
            locked_weapons: content.locked_weapons.clone(),
        }
    }
}

impl Files {
    /// `content`, with these files read over it.
    pub fn added_to(&self, mut content: Content) -> Result<Content, String> {
        (content.names, content.follows_next) = (self.names.clone(), self.follows_next);
        (content.chosen_ship, content.locked_weapons) = (Some(self.ship.clone()), self.locked_weapons.clone());
        let in_order: BTreeMap<_, _> =
            self.sources.iter().map(|(path, source)| ((FileKind::of(path), path), source)).collect_tree();
        for ((_, path), source) in in_order {
            let read = match source {
                Some(source) => read_source(path, source.clone(), true, &mut content),
                None => add_stand_in(path, &mut content),
            };
            read.map_err(|problems| format!("one of its files has an error: {}", problems[0].clone().in_file(path)))?;
        }
        let is_whole = !content.game.stages.is_empty()
            && content.sources.keys().any(|path| FileKind::of(path) == FileKind::Tuning)
            && content
                .ships
                .get(&self.ship)
                .is_some_and(|ship| ship.patterns().all(|it| content.patterns.contains_key(it)));
        if is_whole { Ok(content) } else { Err("it is damaged: it lacks its game, its tuning or its ship".to_owned()) }
    }

    /// Whether `content` would play in the same way.
    pub fn match_those_of(&self, content: &Content) -> bool {
        let mut played = self.sources.iter().filter_map(|(path, source)| Some((path, source.as_ref()?)));
        played.all(|(path, source)| content.sources.get(path) == Some(source))
    }

    pub fn write(&self, out: &mut Writer) {
        out.length(self.sources.len());
        for (path, source) in &self.sources {
            out.text(path);
            out.optional(source.as_ref().map(|source| source.used.len() as u64));
            for source in source.iter() {
                out.text(&source.text);
                source.used.iter().flat_map(|(path, text)| [path, text]).for_each(|text| out.text(text));
            }
        }
        out.length(self.names.looks.len());
        for (name, look) in &self.names.looks {
            out.text(name);
            out.number(look.number);
            out.bits(look.size.to_bits());
            out.bits(look.hitbox_fraction.to_bits());
            out.optional(look.colour.map(|colour| colour as u8));
        }
        out.length(self.names.sounds.len());
        for (name, &number) in &self.names.sounds {
            out.text(name);
            out.number(number);
        }
        out.number(self.follows_next);
        out.text(&self.ship);
        out.length(self.locked_weapons.len());
        self.locked_weapons.iter().for_each(|path| out.text(path));
    }

    pub fn read(input: &mut Reader) -> Result<Files, String> {
        let (mut files, most) = (Files::default(), MAX_FILES as u32);
        for _ in 0..input.up_to(most, "number of files")? {
            let (path, used) = (input.name()?, input.optional(most, "number of files")?);
            files.sources.insert(path, used.map(|used| read_one_source(used, input)).transpose()?);
        }
        for _ in 0..input.up_to(OwnLook::MAX_COUNT as u32, "number of looks")? {
            files.names.looks.insert(input.name()?, read_look(input)?);
        }
        for _ in 0..input.up_to(u8::MAX.into(), "number of sounds")? {
            files.names.sounds.insert(input.name()?, input.up_to(u8::MAX.into(), "sound")? as u8);
        }
        (files.follows_next, files.ship) = (input.flag()?, input.name()?);
        for _ in 0..input.up_to(most, "number of weapons")? {
            files.locked_weapons.push(input.name()?);
        }
        Ok(files)
    }
}

fn read_one_source(used_count: u32, input: &mut Reader) -> Result<Arc<Source>, String> {
    let mut source = Source { text: input.text()?, used: Vec::new() };
    for _ in 0..used_count {
        source.used.push((input.name()?, input.text()?));
    }
    Ok(Arc::new(source))
}

fn read_look(input: &mut Reader) -> Result<OwnLook, String> {
    Ok(OwnLook {
        number: input.up_to(OwnLook::MAX_COUNT as u32 - 1, "look")? as u16,
        size: input.float(0.0..=4096.0, "size")?,
        hitbox_fraction: input.float(0.0..=1.0, "hitbox")?,
        colour: input.optional(Colour::ALL.len() as u32 - 1, "colour")?.map(|index| Colour::ALL[index as usize]),
    })
}
