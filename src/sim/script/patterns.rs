//! The versions of patterns that a world is running, or whose bullets are still in flight.

use crate::{
    pattern::Program,
    problem::{FileProblem, Place},
    sim::rules::PatternId,
};
use std::{
    collections::BTreeSet,
    num::NonZeroU16,
    ops::{Index, IndexMut},
    rc::Rc,
};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Side {
    Hostile,
    Ship,
}

/// A program with its params settled, firing for one side.
pub struct Casting {
    pub program: Rc<Program>,
    pub params: Vec<f64>,
    pub side: Side,
}

#[derive(Clone)]
pub struct Loaded {
    pub casting: Rc<Casting>,
    /// Once it has one, none of its scripts runs again.
    pub fault: Option<FileProblem>,
    /// Whether its file has been saved anew since.
    pub superseded: bool,
    pub scripts: u32,
    /// The tick it last ran, and the work it did then.
    pub work: (u32, u32),
    pub last_fire: Place,
}

#[derive(Clone, Default)]
pub struct Patterns {
    loaded: Vec<Option<Loaded>>,
}

fn id_of(index: usize) -> PatternId {
    PatternId(NonZeroU16::MIN.saturating_add(index as u16))
}

impl Patterns {
    /// `overrides` replace the values of the params that they name. Allocates only the first time.
    pub fn load(&mut self, program: &Rc<Program>, side: Side, overrides: &[(&str, f64)]) -> PatternId {
        let value =
            |(name, own): &(String, f64)| overrides.iter().find(|(key, _)| key == name).map_or(*own, |pair| pair.1);
        let params = || program.params.iter().map(value);
        let is_same = |casting: &Casting| {
            Rc::ptr_eq(&casting.program, program) && casting.side == side && params().eq(casting.params.iter().copied())
        };
        if let Some((id, _)) = self.iter().find(|(_, loaded)| is_same(&loaded.casting)) {
            return id;
        }
        let casting = Rc::new(Casting { program: program.clone(), params: params().collect(), side });
        let index = super::first_vacancy(&mut self.loaded);
        self.loaded[index] =
            Some(Loaded { casting, fault: None, superseded: false, scripts: 0, work: (0, 0), last_fire: Place::START });
        id_of(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PatternId, &Loaded)> {
        self.loaded.iter().enumerate().filter_map(|(index, loaded)| Some((id_of(index), loaded.as_ref()?)))
    }

    /// Forgets the patterns that have no script and no fault to show, and are not among the `used`.
    pub fn keep_only(&mut self, used: &BTreeSet<PatternId>) {
        for (index, slot) in self.loaded.iter_mut().enumerate() {
            let is_idle = |loaded: &mut Loaded| loaded.scripts == 0 && (loaded.superseded || loaded.fault.is_none());
            slot.take_if(|loaded| is_idle(loaded) && !used.contains(&id_of(index)));
        }
    }
}

impl Index<PatternId> for Patterns {
    type Output = Loaded;

    fn index(&self, id: PatternId) -> &Loaded {
        self.loaded[usize::from(id.0.get()) - 1].as_ref().expect("a pattern is kept while anything names it")
    }
}

impl IndexMut<PatternId> for Patterns {
    fn index_mut(&mut self, id: PatternId) -> &mut Loaded {
        self.loaded[usize::from(id.0.get()) - 1].as_mut().expect("a pattern is kept while anything names it")
    }
}
