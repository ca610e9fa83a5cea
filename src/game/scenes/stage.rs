//! Plays a stage's acts in order, and in the story goes on to the next stage.

use super::{BossFight, Scene, StageStatus, Status, conversation::Conversation, follower::PathFollower};
use crate::engine::{Arena, Digest, Probe, Sprite, World, kill_enemy};
use crate::game::content::{Act, Boss, Line, Stage};
use crate::game::flying::{arm_ship, launch_ship};
use crate::game::items::score_bullets;
use crate::game::lives::take_continue;
use crate::game::{HitPenalty, Input, Mode, Outcome, Run, RunEvent, Tally};
use glam::{Vec2, vec2};
use std::mem::{discriminant, take};
use std::sync::Arc;

/// Time to gather the last items before the stage ends.
pub const STAGE_CLEAR_TICKS: u32 = 240;
/// How long a hint is shown.
pub const HINT_TICKS: u32 = 330;
/// Clearing a stage pays as this many point items do.
const CLEARING_ITEMS: u64 = 50;
/// For a ship that was flown into a boss while that spoke.
const SAFE_TICKS_AFTER_DIALOGUE: u32 = 45;

/// How much of the story is played.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Story,
    Stage,
    Attack(usize),
}

#[derive(Clone)]
pub struct StageScene {
    extent: Extent,
    name: String,
    stage: Arc<Stage>,
    /// Past the last, the stage is cleared.
    act: usize,
    /// Ticks since the stage began, and since its act did.
    age: u32,
    clock: u32,
    followers: Vec<PathFollower>,
    fight: Option<BossFight>,
    conversation: Option<Conversation>,
    /// These two are only for the status, and so not in the hash.
    dialogue_ticks: u32,
    tally_before: Tally,
}

impl StageScene {
    pub fn open(name: &str, extent: Extent, run: &mut Run, world: &mut World) -> StageScene {
        let start = vec2(0.0, world.arena.bounds.half_size.y * 0.75);
        launch_ship(start, Mode::shooter(HitPenalty::Lives), run, &mut world.arena);
        arm_ship(None, run, world);
        let scene = StageScene::of(name, extent, run);
        // Practice starts a level higher, as a ship has usually gained one by the time it meets a boss.
        run.ship.power = run.content.tuning.power.items_for(scene.stage.power + u32::from(scene.practised().is_some()));
        scene
    }

    fn of(name: &str, extent: Extent, run: &Run) -> StageScene {
        let (stage, name, followers) = (run.content.stages[name].clone(), name.to_owned(), Vec::new());
        let mut scene = StageScene {
            extent,
            name,
            stage,
            act: 0,
            age: 0,
            clock: 0,
            followers,
            fight: None,
            conversation: None,
            dialogue_ticks: 0,
            tally_before: run.tally,
        };
        scene.act = scene.practised().map_or(0, |(act, _)| act);
        scene
    }

    /// The act, and the attack in it.
    fn practised(&self) -> Option<(usize, usize)> {
        let Extent::Attack(index) = self.extent else { return None };
        Some(self.stage.attacks().nth(index).map_or((usize::MAX, 0), |(act, attack, _)| (act, attack)))
    }

    fn next_stage<'a>(&self, run: &'a Run) -> Option<&'a str> {
        let mut rest = run.content.story().into_iter().map(|(name, _)| name).skip_while(|&name| name != self.name);
        rest.nth(1).filter(|_| self.extent == Extent::Story)
    }

    fn continues_left(&self, run: &Run) -> u32 {
        let allowed = if self.extent == Extent::Story { run.content.tuning.ship.continues } else { 0 };
        allowed.saturating_sub(run.tally.continues)
    }

    /// Each act counts the same, however long it lasts.
    fn progress(&self) -> f32 {
        let (act, attack) = self.practised().unwrap_or((self.act, self.fight.as_ref().map_or(0, |fight| fight.attack)));
        let within = match self.stage.acts.get(act) {
            Some(Act::Waves { ticks, .. }) => self.clock as f32 / (*ticks).max(1) as f32,
            Some(Act::Boss(boss)) => attack as f32 / boss.attacks.len() as f32,
            _ => 0.0,
        };
        ((act as f32 + within) / self.stage.acts.len().max(1) as f32).min(1.0)
    }

    /// Where the limelight should be. It is off while there is nothing to dodge.
    fn limelight_goal(&self) -> Option<Vec2> {
        let (path, tick) = match (self.stage.acts.get(self.act)?, &self.fight) {
            (Act::Waves { .. }, _) => (None, self.clock),
            (Act::Boss(boss), Some(fight)) => (boss.attacks[fight.attack].limelight.as_ref(), fight.attack_age()?),
            _ => return None,
        };
        Some(path.or(self.stage.limelight.as_ref())?.looped_at(tick))
    }

    fn move_limelight(&self, run: &mut Run, arena: &Arena) {
        let goal = self.limelight_goal().filter(|_| run.outcome == Outcome::Running);
        if run.limelight.follow(goal, arena.player.body, &run.content.tuning.limelight) {
            run.report(RunEvent::Applauded, run.limelight.body, Sprite::default());
        }
        run.tally.lit_ticks += u32::from(run.limelight.is_on);
        run.tally.ticks_in_light += u32::from(run.limelight.has_ship);
    }

    /// With the ticks for which it has been shown.
    fn hint(&self) -> Option<(&str, u32)> {
        let Act::Waves { hints, .. } = self.stage.acts.get(self.act)? else { return None };
        let shown = hints.iter().filter_map(|hint| Some((&*hint.text, self.clock.checked_sub(hint.at)?)));
        shown.filter(|&(_, age)| age < HINT_TICKS).min_by_key(|&(_, age)| age)
    }

    /// Whether the act has ended.
    fn play_act(&mut self, act: &Act, input: Input, run: &mut Run, world: &mut World) -> bool {
        let key = world.arena.setup.random((self.name.as_bytes(), self.act)).get_seed();
        match act {
            Act::Waves { ticks, squads, .. } => {
                for (index, squad) in squads.iter().enumerate() {
                    PathFollower::launch(squad, self.clock, (key, index), &mut self.followers, &mut world.arena);
                }
                self.clock + 1 >= *ticks
            }
            Act::Boss(boss) => self.play_boss(boss, key, input, run, world),
            Act::Dialogue(lines) => {
                self.remove_enemies(run, world);
                // Here too, so that skipping it leaves the same field as reading it.
                score_bullets(Vec2::ZERO, f32::INFINITY, run, &mut world.arena);
                self.play_dialogue(lines, input, run, &world.arena)
            }
        }
    }

    /// All but a boss, and what its attack has spawned.
    fn remove_enemies(&mut self, run: &mut Run, world: &mut World) {
        for follower in self.followers.drain(..) {
            if world.arena.entities.get(follower.enemy).is_some() {
                kill_enemy(follower.enemy.id, &mut world.arena, run);
            }
        }
        if self.fight.is_none() {
            world.scripts.remove_spawned_enemies(&mut world.arena);
        }
    }

    /// Whether the fight is over.
    fn play_boss(&mut self, boss: &Boss, key: u64, input: Input, run: &mut Run, world: &mut World) -> bool {
        self.remove_enemies(run, world);
        let may_speak = self.fight.as_ref().is_some_and(BossFight::has_just_entered);
        let is_speaking = may_speak && !self.play_dialogue(&boss.dialogue, input, run, &world.arena);
        let only = self.practised().map(|(_, attack)| attack.min(boss.attacks.len() - 1));
        let fight = self.fight.get_or_insert_with(|| BossFight::begin(boss, key, only, run, &mut world.arena));
        if is_speaking {
            fight.wait(boss, &mut world.arena);
            return false;
        }
        let is_over = fight.play(boss, run, world);
        self.fight.take_if(|_| is_over).is_some()
    }

    /// Whether it is over.
    fn play_dialogue(&mut self, lines: &[Line], input: Input, run: &mut Run, arena: &Arena) -> bool {
        let mut safe_until = arena.tick;
        if let Some(conversation) = &mut self.conversation {
            if conversation.play(lines, input.dialogue, run) {
                (self.conversation, safe_until) = (None, arena.tick + SAFE_TICKS_AFTER_DIALOGUE);
            }
        } else {
            let Some(conversation) = Conversation::open(lines, input.dialogue, run) else { return true };
            // A ship that has been hit must still be able to bomb, and a lost game has its own menu.
            if run.ship.rescue_until.is_some() || run.outcome != Outcome::Running {
                return false;
            }
            self.conversation = Some(conversation);
        }
        run.ship.safe_until = run.ship.safe_until.max(safe_until);
        self.conversation.is_none()
    }

    fn finish_stage(&mut self, run: &mut Run, arena: &Arena) {
        if run.outcome != Outcome::Running {
            return;
        }
        run.ship.safe_until = run.ship.safe_until.max(arena.tick);
        self.clock += 1;
        let is_practice = self.practised().is_some();
        if self.clock == STAGE_CLEAR_TICKS / 4 && !is_practice {
            let (ship, score) = (&run.ship, &run.content.tuning.score);
            let lives = u64::from(ship.spare_lives) * u64::from(score.spare_life);
            let bombs = u64::from(ship.bombs) * u64::from(score.spare_bomb);
            let stock = if self.next_stage(run).is_none() { lives + bombs } else { 0 };
            run.tally.last_bonus = run.point_value() * CLEARING_ITEMS + stock;
            run.tally.score += run.tally.last_bonus;
            run.report_at_ship(RunEvent::StageCleared, arena);
        } else if self.clock >= if is_practice { STAGE_CLEAR_TICKS / 4 } else { STAGE_CLEAR_TICKS } {
            let Some(next) = self.next_stage(run) else {
                run.outcome = Outcome::Won;
                return;
            };
            *self = StageScene { followers: take(&mut self.followers), ..StageScene::of(next, self.extent, run) };
        }
    }
}

impl Scene for StageScene {
    fn is_waiting(&mut self, input: Input, run: &mut Run, world: &mut World) -> bool {
        if run.outcome == Outcome::Lost && input.resume && self.continues_left(run) > 0 {
            take_continue(run, &mut world.arena);
        }
        run.outcome == Outcome::Lost && run.is_ready_for_ending(world.arena.tick)
    }

    fn ship_input(&self, input: Input, _: &Run) -> Input {
        if self.conversation.is_some() { Input { fire: false, bomb: false, ..input } } else { input }
    }

    fn before_tick(&mut self, input: Input, run: &mut Run, world: &mut World) {
        self.age += 1;
        self.dialogue_ticks += u32::from(self.conversation.is_some());
        match self.stage.clone().acts.get(self.act).map(|act| self.play_act(act, input, run, world)) {
            Some(true) if self.practised().is_some() => (self.act, self.clock) = (usize::MAX, 0),
            Some(true) => (self.act, self.clock) = (self.act + 1, 0),
            Some(false) => self.clock += 1,
            None => self.finish_stage(run, &world.arena),
        }
        self.followers.retain_mut(|follower| follower.fly(run, world));
        self.move_limelight(run, &world.arena);
    }

    /// Scripts can outlive what fired them. This leaves nothing hostile for a dialogue's box to hide.
    fn after_tick(&mut self, run: &mut Run, world: &mut World, _: &mut dyn Probe) {
        if self.conversation.is_some() {
            score_bullets(Vec2::ZERO, f32::INFINITY, run, &mut world.arena);
        }
    }

    /// The stage goes on from the same act, tick and line. A boss whose file has changed starts its attack again.
    fn reload(&mut self, run: &mut Run, world: &mut World) {
        world.arena.bounds = run.content.tuning.field;
        let old = std::mem::replace(&mut self.stage, run.content.stages[&self.name].clone());
        if old.acts.get(self.act).map(discriminant) != self.stage.acts.get(self.act).map(discriminant) {
            self.conversation = None;
        }
        match (self.stage.acts.get(self.act), &mut self.fight) {
            (_, None) => {}
            _ if Arc::ptr_eq(&old, &self.stage) || self.conversation.is_some() => {}
            (Some(Act::Boss(boss)), Some(fight)) => fight.restart_attack(boss, world),
            _ => self.fight.take().into_iter().for_each(|fight| fight.abandon(world)),
        }
    }

    fn start_at_act(&mut self, act: usize) {
        self.act = self.practised().map_or(act, |(own, _)| own);
    }

    fn status<'a>(&'a self, run: &'a Run, world: &World) -> Status<'a> {
        let boss = match (self.stage.acts.get(self.act), &self.fight) {
            (Some(Act::Boss(boss)), Some(fight)) => fight.status(boss, run, &world.arena),
            _ => None,
        };
        let is_practice = self.practised().is_some();
        let here = (self.act, self.fight.as_ref().map_or(0, |fight| fight.attack + 1));
        let cleared = (self.act >= self.stage.acts.len() && !is_practice).then_some(self.clock);
        let begun = self.stage.attacks().filter(|&(act, attack, _)| (act, attack) < here).count();
        let stage = StageStatus {
            scene: &self.name,
            stage: &self.stage,
            age: self.age,
            dialogue_ticks: self.dialogue_ticks,
            progress: self.progress(),
            tally_before: self.tally_before,
            cleared,
            is_last: cleared.is_some() && self.next_stage(run).is_none(),
            attacks_reached: if is_practice { 0 } else { begun },
            attack_number: self.fight.is_some().then_some(begun),
            hint: self.hint(),
            continues_left: self.continues_left(run),
        };
        let lines = self.stage.acts.get(self.act).map_or(&[][..], Act::dialogue);
        let dialogue = self.conversation.as_ref().and_then(|conversation| conversation.status(lines, run));
        let ending = run.content.game.ending.music.as_ref().filter(|_| stage.is_last && self.extent == Extent::Story);
        let ending_music = ending.map(|(name, _)| name.as_str());
        Status { title: &self.stage.name, stage: Some(stage), boss, dialogue, ending_music, ..Status::default() }
    }

    fn hash(&self) -> u64 {
        let extent = (self.extent == Extent::Story, self.practised().map(|(_, attack)| attack));
        // The act may be `usize::MAX`, which has only 32 bits in WebAssembly.
        let hash =
            Digest::of((extent, &*self.name, self.act as u32, self.age, self.clock, &self.fight, &self.followers[..]));
        self.conversation.as_ref().map_or(hash, |conversation| Digest::of((hash, conversation)))
    }
}
