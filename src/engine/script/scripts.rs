//! Every running script and emitter: how they start, and what an edited file does to them.

use super::bullet_state::BulletStates;
use super::emitter::{Anchor, Emitter, Emitters};
use super::nearness::NearWaiters;
use super::orbits::OrbitParents;
use super::patterns::{BoundPattern, Patterns, Programs};
use super::shared_state::{SharedState, Signal};
use super::slots::Slots;
use super::state::{Entry, InheritedScope, Owner, Pose, Registers, Script};
use super::wheel::Wheel;
use crate::engine::{Arena, Digest, EmitterId, Entity, Handle, Id, Limits, Parent, PatternId, Role, Shot, StableHash};
use fastrand::Rng;
use glam::Vec2;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Clone, Default)]
pub struct Scripts {
    pub patterns: Patterns,
    pub emitters: Emitters,
    pub parents: OrbitParents,
    /// A place is reused only after the wheel has let go of it.
    pub(super) slab: Vec<Option<Script>>,
    pub(super) free: Vec<u32>,
    /// What all scripts count as, toward `Limits::all_scripts`.
    pub(super) total_weight: u32,
    /// Registers that outgrew their script, kept so that a steady tick allocates nothing.
    pub(super) spare_registers: Vec<Registers>,
    /// Room for the bullets of a `Fire` that have no row yet.
    pub(super) pending: Vec<Entity>,
    pub(super) wheel: Wheel,
    pub(super) near_waiters: NearWaiters,
    pub(super) shared_states: Slots<SharedState>,
    pub(super) bullet_states: BulletStates,
    /// The number of states at which they are next swept.
    pub(super) next_sweep: usize,
    pub(super) last_tag: u16,
    pub(super) signals: Vec<Signal>,
    /// Room for a `Cancel`.
    pub(super) cancelled_rows: Vec<u32>,
    /// Room for the scripts that are being woken.
    pub(super) due: Vec<u32>,
    /// The last script's pattern, for the next to borrow. Cloning an `Arc` waits for every store that missed the cache.
    pub(super) last_run: Option<Arc<BoundPattern>>,
}

impl StableHash for Scripts {
    fn add_to(&self, digest: &mut Digest) {
        digest.add((&self.patterns, &self.emitters, &self.parents, &self.slab[..], &self.wheel));
        digest.add((&self.shared_states, &self.bullet_states));
        digest.add_if(!self.signals.is_empty(), &self.signals[..]);
    }
}

impl Scripts {
    pub fn count(&self) -> usize {
        self.patterns.iter().map(|(_, loaded)| loaded.scripts as usize).sum()
    }

    /// Counts a script of `pattern` as `after`, in place of `before`.
    #[inline]
    pub(super) fn reweigh(&mut self, pattern: PatternId, before: u32, after: u32) {
        self.patterns[pattern].scripts = self.patterns[pattern].scripts - before + after;
        self.total_weight = self.total_weight - before + after;
    }

    #[inline]
    pub(super) fn has_room(&self, pattern: PatternId, limits: &Limits) -> bool {
        self.patterns[pattern].scripts < limits.scripts && self.total_weight < limits.all_scripts
    }

    /// Makes a script and reserves its index in `slab`. `sleep` stores it there.
    pub(super) fn create(&mut self, id: PatternId, entry: Entry, owner: Owner, scope: InheritedScope) -> (u32, Script) {
        self.reweigh(id, 0, 1);
        let index = self.free.pop().unwrap_or(self.slab.len() as u32);
        self.slab.extend((index as usize == self.slab.len()).then_some(None));
        let now = self.wheel.now;
        let (registers, bulletml) = (Registers::new(), None);
        (index, Script { pattern: id, entry, owner, started: now, wake: now, inherited: scope, registers, bulletml })
    }

    #[inline]
    pub(super) fn sleep(&mut self, index: u32, script: Script) {
        self.wheel.push(index, script.wake);
        self.store(index, script);
    }

    #[inline]
    pub(super) fn store(&mut self, index: u32, script: Script) {
        // The place is empty. Forgetting its old value spares reading it, which would be a cache miss.
        std::mem::forget(self.slab[index as usize].replace(script));
    }

    pub(super) fn start(&mut self, pattern: PatternId, entry: Entry, owner: Owner, inherited: InheritedScope) -> u32 {
        let (index, script) = self.create(pattern, entry, owner, inherited);
        self.sleep(index, script);
        index
    }

    /// An attack starts at once. The player's weapon waits for `trigger`.
    pub fn add_emitter(&mut self, pattern: PatternId, anchor: Anchor, random: Rng) -> EmitterId {
        let id = self.emitters.add(pattern, anchor, InheritedScope::new(random));
        if !matches!(anchor, Anchor::Player) {
            self.start_emitter(id);
        }
        id
    }

    /// Removes the hostile emitters whose `run` has ended, and on which nothing rides. One that an error stopped is
    /// kept, for a mended pattern to restart.
    pub fn remove_finished_attacks(&mut self, arena: &Arena) {
        let enemies = || self.emitters.iter().filter_map(|(_, emitter)| emitter.spawned?.parent);
        let riders = || self.parents.iter().chain(arena.lasers.iter().map(|laser| laser.parent)).chain(enemies());
        let is_finished = |&(id, emitter): &(_, &Emitter)| {
            let is_idle = emitter.script.is_none() && self.patterns[emitter.pattern].error.is_none();
            // These tell a pattern of the enemy that carries them, or keep that where the pattern put it.
            let is_needed = emitter.has_on_death
                || emitter.spawned.is_some()
                || emitter.carrier().is_some() && !emitter.shared.is_empty();
            is_idle
                && !is_needed
                && !matches!(emitter.anchor, Anchor::Player)
                && riders().all(|parent| parent != Parent::Emitter(id))
        };
        let finished: Vec<_> = self.emitters.iter().filter(is_finished).map(|(id, _)| id).collect();
        finished.into_iter().for_each(|id| self.emitters.remove(id));
    }

    /// Holds or releases a weapon's fire. A run under way finishes first, even if `pattern` has changed.
    pub fn trigger(&mut self, id: EmitterId, pattern: PatternId, is_firing: bool) {
        let Some(emitter) = self.emitters.get_mut(id) else { return };
        (emitter.pattern, emitter.is_firing) = (pattern, is_firing);
        if is_firing && emitter.script.is_none() {
            self.start_emitter(id);
        }
    }

    /// Turns a weapon to face `aim`, which has a length of 1, or with `None` back to the player's aim.
    pub fn aim(&mut self, id: EmitterId, aim: Option<Vec2>) {
        self.emitters.get_mut(id).into_iter().for_each(|emitter| emitter.aim = aim);
    }

    pub(super) fn start_emitter(&mut self, id: EmitterId) {
        let shared = self.shared_state_of(id);
        let Some(emitter) = self.emitters.get_mut(id) else { return };
        let (pattern, inherited) = (emitter.pattern, InheritedScope { shared, ..emitter.inherited.fork() });
        let kind = emitter.spawned.map(|spawned| spawned.kind);
        emitter.has_on_death = emitter.carrier().is_some()
            && !Entry::OnDeath(kind).steps(&self.patterns[pattern].bound.program).is_empty();
        let script = self.start(pattern, kind.map_or(Entry::File, Entry::Enemy), Owner::Emitter(id), inherited);
        self.emitters.get_mut(id).into_iter().for_each(|emitter| emitter.script = Some(script));
    }

    /// Starts a shot's `on_hit` steps, which run with the next tick's scripts. It hit `time` through the tick.
    /// Gives false if there is no room for another script.
    pub fn start_on_hit(&mut self, id: Id, shot: &Entity, time: f32, random: Rng, limits: &Limits) -> bool {
        let Role::Shot(Shot { source: Some(source), fired_as, .. }) = shot.role else { return true };
        if !self.has_room(source.pattern, limits) {
            return false;
        }
        let pose = Pose { position: shot.body.position - shot.body.velocity * (1.0 - time), heading: shot.heading() };
        let handle = Handle { id, generation: shot.generation };
        let kind = self.patterns[source.pattern].bound.program.fires[usize::from(source.fire)].bullet;
        let mut inherited = InheritedScope { fired_as, ..InheritedScope::new(random) };
        if let Some(state) = self.bullet_states.of_shot(handle) {
            (inherited.shared, inherited.bullet_state) = (state.inherited.shared, state.inherited.bullet_state);
        }
        let owner = Owner::Spot(pose, Some(handle));
        self.start(source.pattern, Entry::OnHit(kind as u32), owner, inherited);
        true
    }

    /// Where the script acts from, given its `bullet` if that lives. `None` if it is to end.
    #[inline]
    pub(super) fn pose(&self, index: u32, script: &Script, bullet: Option<&Entity>, arena: &Arena) -> Option<Pose> {
        match script.owner {
            _ if self.patterns[script.pattern].error.is_some() => None,
            Owner::Emitter(id) => self.emitters.get(id).filter(|emitter| emitter.script == Some(index))?.pose(arena),
            Owner::Bullet(_) => bullet.map(|bullet| Pose { position: bullet.body.position, heading: bullet.heading() }),
            Owner::Laser(number, _) => arena
                .laser(number)
                .map(|index| &arena.lasers[index])
                .map(|laser| Pose { position: laser.origin.position, heading: laser.direction }),
            Owner::Spot(pose, _) => Some(pose),
        }
    }

    /// A script outlasts its bullet until it next wakes. This ends those early, so that they do not count.
    pub(super) fn end_orphans(&mut self, arena: &Arena) {
        for index in 0..self.slab.len() {
            let Some(script) = &self.slab[index] else { continue };
            let bullet = script.owner.bullet().and_then(|handle| arena.entities.get(handle));
            if self.pose(index as u32, script, bullet.as_ref(), arena).is_none() {
                self.reweigh(script.pattern, script.weight(), 0);
                self.slab[index] = None;
            }
        }
    }

    /// Restarts each emitter whose file has a new version in `programs`. Bullets in flight keep the old one. Then
    /// forgets the patterns that nothing uses any more.
    pub fn reload(&mut self, programs: &Programs, arena: &Arena) {
        let newer = |old: &BoundPattern| programs.get(&old.program.path).filter(|new| !Arc::ptr_eq(new, &old.program));
        self.patterns.iter_mut().for_each(|loaded| loaded.is_replaced |= newer(&loaded.bound).is_some());
        for id in self.emitters.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            // A spawned enemy is not restarted: it goes with the version that spawned it.
            let Some(emitter) = self.emitters.get_mut(id).filter(|emitter| emitter.spawned.is_none()) else { continue };
            let old = &self.patterns[emitter.pattern].bound;
            let Some(program) = newer(old) else { continue };
            emitter.reset(self.patterns.load(program, old.side, &[]));
            if !matches!(emitter.anchor, Anchor::Player) {
                self.start_emitter(id);
            }
        }
        self.end_orphans(arena);
        let mut used = BTreeSet::new();
        used.extend(self.emitters.iter().map(|(_, emitter)| emitter.pattern));
        used.extend(arena.entities.sources().map(|(_, source)| source.pattern));
        used.extend(arena.lasers.iter().map(|laser| laser.pattern));
        used.extend(arena.tails.iter().map(|tail| tail.step.0));
        self.patterns.keep_only(&used);
    }
}
