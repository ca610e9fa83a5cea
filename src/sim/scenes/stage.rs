//! Plays a stage's acts in order, and in the story goes on to the next stage.

use super::{Scene, StageStatus, Status, boss::Fight, flight::Flight};
use crate::sim::{
    arena::{Arena, Outcome},
    content::{Act, Stage},
    entity::Sprite,
    event::Happening,
    hash::Digest,
    script::Scripts,
    ship::{Input, Stakes},
};
use glam::vec2;
use std::{hash::Hash, rc::Rc};

/// Time to gather the last items before the stage ends.
pub const CURTAIN_CALL: u32 = 240;
/// Clearing a stage pays as this many point items do.
const CLEARING_ITEMS: u64 = 50;

/// How much is played.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Bill {
    Story,
    Stage,
    Attack(usize),
}

#[derive(Clone)]
pub struct Director {
    bill: Bill,
    name: String,
    stage: Rc<Stage>,
    /// Past the last, the stage is cleared.
    act: usize,
    /// Ticks since the stage began, and since its act did.
    age: u32,
    clock: u32,
    flights: Vec<Flight>,
    fight: Option<Fight>,
}

impl Director {
    pub fn open(name: &str, bill: Bill, arena: &mut Arena, scripts: &mut Scripts) -> Director {
        arena.launch_ship(vec2(0.0, arena.field.half_size.y * 0.75), Stakes::Lives);
        arena.arm_ship(None, scripts);
        let director = Director::of(name, bill, arena);
        // By its bosses, a ship has usually gained a level.
        arena.ship.power =
            arena.content.tuning.power.items_for(director.stage.power + u32::from(director.practised().is_some()));
        director
    }

    fn of(name: &str, bill: Bill, arena: &Arena) -> Director {
        let (stage, name, flights) = (arena.content.stages[name].clone(), name.to_owned(), Vec::new());
        let mut director = Director { bill, name, stage, act: 0, age: 0, clock: 0, flights, fight: None };
        director.act = director.practised().map_or(0, |(act, _)| act);
        director
    }

    /// The act, and the attack in it.
    fn practised(&self) -> Option<(usize, usize)> {
        let Bill::Attack(index) = self.bill else { return None };
        Some(self.stage.attacks().nth(index).map_or((usize::MAX, 0), |(act, attack, _)| (act, attack)))
    }

    fn next_stage<'a>(&self, arena: &'a Arena) -> Option<&'a str> {
        let mut rest = arena.content.story().into_iter().map(|(name, _)| name).skip_while(|&name| name != self.name);
        rest.nth(1).filter(|_| self.bill == Bill::Story)
    }

    fn continues_left(&self, arena: &Arena) -> u32 {
        if self.bill == Bill::Story {
            arena.content.tuning.ship.continues.saturating_sub(arena.tally.continues)
        } else {
            0
        }
    }

    /// Whether the act has ended.
    fn play_act(&mut self, act: &Act, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        let place = arena.generator((self.name.as_bytes(), self.act)).get_seed();
        match act {
            Act::Waves { ticks, squads } => {
                for (index, squad) in squads.iter().enumerate() {
                    Flight::launch(squad, self.clock, (place, index), &mut self.flights, arena);
                }
                self.clock + 1 >= *ticks
            }
            Act::Boss(boss) => {
                for flight in self.flights.drain(..) {
                    arena.entities.get(flight.enemy).into_iter().for_each(|_| arena.destroy(flight.enemy.id));
                }
                let only = self.practised().map(|(_, attack)| attack.min(boss.attacks.len() - 1));
                let is_over =
                    self.fight.get_or_insert_with(|| Fight::begin(boss, place, only, arena)).play(boss, arena, scripts);
                self.fight.take_if(|_| is_over).is_some()
            }
        }
    }

    fn take_bow(&mut self, arena: &mut Arena) {
        if arena.outcome != Outcome::Running {
            return;
        }
        arena.ship.safe_until = arena.ship.safe_until.max(arena.tick);
        self.clock += 1;
        if self.clock == CURTAIN_CALL / 4 && self.practised().is_none() {
            let (ship, score) = (&arena.ship, &arena.content.tuning.score);
            let stock = u64::from(ship.spare_lives) * u64::from(score.spare_life)
                + u64::from(ship.bombs) * u64::from(score.spare_bomb);
            arena.tally.last_bonus =
                arena.point_value() * CLEARING_ITEMS + if self.next_stage(arena).is_none() { stock } else { 0 };
            arena.tally.score += arena.tally.last_bonus;
            arena.events.push(Happening::StageCleared, arena.ship.body, Sprite::default());
        } else if self.clock >= if self.practised().is_some() { CURTAIN_CALL / 4 } else { CURTAIN_CALL } {
            match self.next_stage(arena) {
                Some(next) => {
                    *self =
                        Director { flights: std::mem::take(&mut self.flights), ..Director::of(next, self.bill, arena) }
                }
                None => arena.outcome = Outcome::Won,
            }
        }
    }
}

impl Scene for Director {
    fn is_waiting(&mut self, input: Input, arena: &mut Arena, _: &mut Scripts) -> bool {
        if arena.outcome == Outcome::Lost && input.resume && self.continues_left(arena) > 0 {
            arena.take_continue();
        }
        arena.outcome == Outcome::Lost && arena.is_ready_for_ending()
    }

    fn direct(&mut self, _: Input, arena: &mut Arena, scripts: &mut Scripts) {
        self.age += 1;
        match self.stage.clone().acts.get(self.act).map(|act| self.play_act(act, arena, scripts)) {
            Some(true) if self.practised().is_some() => (self.act, self.clock) = (usize::MAX, 0),
            Some(true) => (self.act, self.clock) = (self.act + 1, 0),
            Some(false) => self.clock += 1,
            None => self.take_bow(arena),
        }
        self.flights.retain_mut(|flight| flight.fly(arena, scripts));
    }

    /// The stage goes on from the same act and tick. A boss whose file has changed starts its attack again.
    fn reload(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        arena.field = arena.content.tuning.field;
        let old = std::mem::replace(&mut self.stage, arena.content.stages[&self.name].clone());
        match (self.stage.acts.get(self.act), &mut self.fight) {
            (_, None) => {}
            _ if Rc::ptr_eq(&old, &self.stage) => {}
            (Some(Act::Boss(boss)), Some(fight)) => fight.restart_attack(boss, arena, scripts),
            _ => self.fight.take().into_iter().for_each(|fight| fight.abandon(arena)),
        }
    }

    fn status<'a>(&'a self, arena: &'a Arena, _: &Scripts) -> Status<'a> {
        let boss = match (self.stage.acts.get(self.act), &self.fight) {
            (Some(Act::Boss(boss)), Some(fight)) => fight.status(boss, arena),
            _ => None,
        };
        let (is_practice, here) =
            (self.practised().is_some(), (self.act, self.fight.as_ref().map_or(0, |fight| fight.attack + 1)));
        let cleared = (self.act >= self.stage.acts.len() && !is_practice).then_some(self.clock);
        let stage = StageStatus {
            scene: &self.name,
            stage: &self.stage,
            age: self.age,
            cleared,
            is_last: cleared.is_some() && self.next_stage(arena).is_none(),
            attacks_reached: self
                .stage
                .attacks()
                .filter(|&(act, attack, _)| (act, attack) < here && !is_practice)
                .count(),
            continues_left: self.continues_left(arena),
        };
        Status { title: &self.stage.name, stage: Some(stage), boss, ..Status::default() }
    }

    fn digest(&self, digest: &mut Digest) {
        // As 32 bits, which is all that a page has.
        (self.bill, self.name.as_bytes(), self.act as u32, self.age, self.clock, &self.fight, &self.flights)
            .hash(digest);
    }

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
