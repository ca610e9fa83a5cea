//! The versions of patterns that a world is running, or whose bullets are still in flight.

use crate::engine::{PatternId, Source, hash_as, pattern::Program};
use crate::problem::{FileProblem, Place};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// By path, as in `patterns/weapons/wide.ron`.
pub type Programs = BTreeMap<String, Arc<Program>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Hostile,
    Player,
}

/// A program with its params settled, firing for one side.
pub struct BoundPattern {
    pub program: Arc<Program>,
    pub params: Vec<f64>,
    pub side: Side,
}

#[derive(Clone)]
pub struct LoadedPattern {
    pub bound: Arc<BoundPattern>,
    /// Once it has one, none of its scripts runs again.
    pub error: Option<FileProblem>,
    /// Whether a newer version of its file has been loaded.
    pub is_replaced: bool,
    pub scripts: u32,
    /// The tick it last ran, and the work it did then.
    pub work: (u32, u32),
    /// Its last `Fire` or `Laser`, which is blamed if its bullets pass a limit.
    pub last_fire: Place,
    /// What it has done to enemies since `take_damage`.
    damage: u64,
}

#[derive(Clone, Default)]
pub struct Patterns {
    loaded: Vec<Option<LoadedPattern>>,
}

fn id_of(index: usize) -> PatternId {
    PatternId(NonZeroU16::MIN.saturating_add(index as u16))
}

/// The step that fired a bullet or a laser. Displays as `path:line:column`.
#[derive(Clone)]
pub struct Origin {
    program: Arc<Program>,
    fire: Option<u16>,
    pub place: Place,
}

impl Origin {
    pub fn path(&self) -> &str {
        self.program.path_of(self.place)
    }

    /// What the file calls it.
    pub fn name(&self) -> &str {
        self.fire.map_or("a laser", |fire| &self.program.origins[usize::from(fire)].1)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path(), self.place.line, self.place.column)
    }
}

impl Patterns {
    /// `overrides` replace the values of the params that they name. Allocates only the first time.
    pub fn load(&mut self, program: &Arc<Program>, side: Side, overrides: &[(&str, f64)]) -> PatternId {
        let overridden = |name: &str| overrides.iter().find(|&&(key, _)| key == name).map(|&(_, value)| value);
        let params = || program.params.iter().map(|(name, own)| overridden(name).unwrap_or(*own));
        let is_same = |bound: &BoundPattern| {
            Arc::ptr_eq(&bound.program, program) && bound.side == side && params().eq(bound.params.iter().copied())
        };
        if let Some((id, _)) = self.iter().find(|(_, loaded)| is_same(&loaded.bound)) {
            return id;
        }
        let bound = Arc::new(BoundPattern { program: program.clone(), params: params().collect(), side });
        let index = self.loaded.iter().position(Option::is_none).unwrap_or(self.loaded.len());
        self.loaded.resize(self.loaded.len().max(index + 1), None);
        let (last_fire, work) = (Place::START, (0, 0));
        let loaded = LoadedPattern { bound, error: None, is_replaced: false, scripts: 0, work, last_fire, damage: 0 };
        self.loaded[index] = Some(loaded);
        id_of(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PatternId, &LoadedPattern)> {
        self.loaded.iter().enumerate().filter_map(|(index, loaded)| Some((id_of(index), loaded.as_ref()?)))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut LoadedPattern> {
        self.loaded.iter_mut().flatten()
    }

    pub fn add_damage(&mut self, id: PatternId, damage: u64) {
        self[id].damage = self[id].damage.saturating_add(damage);
    }

    /// The paths of those that have hurt enemies since this was last called, each with by how much.
    pub fn take_damage(&mut self) -> impl Iterator<Item = (&str, u64)> {
        let hurting = self.iter_mut().filter(|loaded| loaded.damage > 0);
        hurting.map(|loaded| (loaded.bound.program.path.as_str(), std::mem::take(&mut loaded.damage)))
    }

    pub fn bullet_origin(&self, Source { pattern, fire }: Source) -> Origin {
        let program = self[pattern].bound.program.clone();
        Origin { place: program.origins[usize::from(fire)].0, fire: Some(fire), program }
    }

    pub fn laser_origin(&self, pattern: PatternId, place: Place) -> Origin {
        Origin { program: self[pattern].bound.program.clone(), fire: None, place }
    }

    /// Why each stopped pattern was stopped.
    pub fn errors(&self) -> impl Iterator<Item = &FileProblem> {
        self.iter().filter(|(_, loaded)| !loaded.is_replaced).filter_map(|(_, loaded)| loaded.error.as_ref())
    }

    /// Forgets the patterns that have no script and no error to show, and are not among the `used`.
    pub fn keep_only(&mut self, used: &BTreeSet<PatternId>) {
        let is_idle = |loaded: &LoadedPattern| loaded.scripts == 0 && (loaded.is_replaced || loaded.error.is_none());
        for (index, place) in self.loaded.iter_mut().enumerate() {
            place.take_if(|loaded| is_idle(loaded) && !used.contains(&id_of(index)));
        }
    }
}

impl Index<PatternId> for Patterns {
    type Output = LoadedPattern;

    fn index(&self, id: PatternId) -> &LoadedPattern {
        self.loaded[usize::from(id.0.get()) - 1].as_ref().expect("a pattern is kept while anything names it")
    }
}

impl IndexMut<PatternId> for Patterns {
    fn index_mut(&mut self, id: PatternId) -> &mut LoadedPattern {
        self.loaded[usize::from(id.0.get()) - 1].as_mut().expect("a pattern is kept while anything names it")
    }
}

hash_as!(LoadedPattern; |loaded| (&loaded.bound.params[..], loaded.bound.side as u8, loaded.error.is_some()));
hash_as!(Patterns; |patterns| &patterns.loaded[..]);
