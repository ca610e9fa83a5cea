//! Plays a stage's acts in order, and flies the enemies of its waves.

use super::{Scene, Status, boss::Fight};
use crate::sim::{
    arena::{Arena, Outcome},
    content::{Act, EnemyKind, Path, Squad, Stage},
    entity::{Body, Entity},
    hash::{self, Digest},
    rules::Straight,
    script::{Anchor, Scripts, Side},
    ship::{Input, Stakes},
    store::Handle,
};
use glam::{Vec2, vec2};
use std::{hash::Hash, rc::Rc};

/// Time to gather the last items before the stage is won.
const CURTAIN_CALL: u32 = 180;
/// An enemy opens fire once it is this far inside the field, so that nothing comes from off screen.
const IN_VIEW: f32 = 8.0;

#[derive(Clone)]
pub struct Director {
    name: String,
    stage: Rc<Stage>,
    act: usize,
    /// Ticks since the act began.
    clock: u32,
    flights: Vec<Flight>,
    fight: Option<Fight>,
}

/// One enemy on its path. It is an ordinary row, whose velocity is set here each tick.
#[derive(Clone)]
struct Flight {
    enemy: Handle,
    kind: Rc<EnemyKind>,
    path: Rc<Path>,
    shift: Vec2,
    flip: f32,
    age: u32,
    /// The generator of its attack, until that starts.
    unarmed: Option<fastrand::Rng>,
}

impl Flight {
    fn position(&self) -> Option<Vec2> {
        self.path.at(self.age).map(|point| (point + self.shift) * vec2(self.flip, 1.0))
    }

    /// Whether it is still flying.
    fn fly(&mut self, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        self.age += 1;
        let Some(next) = self.position() else {
            arena.entities.remove(self.enemy);
            return false;
        };
        if arena.entities.update(self.enemy, |enemy| enemy.body.velocity = next - enemy.body.position).is_none() {
            return false;
        }
        let is_in_view = next.abs().cmple(arena.field.half_size - IN_VIEW).all();
        if let (Some(attack), Some(random)) = (&self.kind.attack, self.unarmed.take_if(|_| is_in_view)) {
            let pattern = scripts.patterns.load(arena.content.pattern(attack), Side::Hostile, &[]);
            scripts.add_emitter(pattern, Anchor::Enemy(self.enemy), random);
        }
        true
    }
}

impl Director {
    pub fn open(name: &str, arena: &mut Arena, scripts: &mut Scripts) -> Director {
        arena.launch_ship(vec2(0.0, arena.field.half_size.y * 0.75), Stakes::Lives);
        arena.arm_ship(None, scripts);
        let stage = arena.content.stages[name].clone();
        Director { name: name.to_owned(), stage, act: 0, clock: 0, flights: Vec::new(), fight: None }
    }

    fn launch(&mut self, index: usize, squad: &Squad, arena: &mut Arena) {
        for member in (0..squad.count).filter(|member| squad.at + member * squad.gap == self.clock) {
            let shift = squad.shift + squad.step * member as f32;
            for (side, &flip) in squad.flips.iter().enumerate() {
                let start = (squad.path.at(0).unwrap_or_default() + shift) * vec2(flip, 1.0);
                let enemy = arena.entities.spawn(Entity::new(
                    Body::at(start),
                    Straight {},
                    squad.enemy.sprite,
                    squad.enemy.enemy,
                ));
                let unarmed = Some(arena.generator((self.act, index, member, side)));
                self.flights.push(Flight {
                    enemy,
                    kind: squad.enemy.clone(),
                    path: squad.path.clone(),
                    shift,
                    flip,
                    age: 0,
                    unarmed,
                });
            }
        }
    }

    /// Whether the act has ended.
    fn play_act(&mut self, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        match self.stage.clone().acts.get(self.act) {
            Some(Act::Waves { ticks, squads }) => {
                squads.iter().enumerate().for_each(|(index, squad)| self.launch(index, squad, arena));
                self.clock + 1 >= *ticks
            }
            Some(Act::Boss(boss)) => {
                let fight = self.fight.get_or_insert_with(|| Fight::begin(boss, self.act, arena));
                let is_over = fight.play(boss, arena, scripts);
                self.fight.take_if(|_| is_over).is_some()
            }
            None => {
                arena.ship.safe_until = arena.ship.safe_until.max(arena.tick);
                if self.clock == CURTAIN_CALL && arena.outcome == Outcome::Running {
                    let (ship, score) = (&arena.ship, &arena.content.tuning.score);
                    arena.tally.score += u64::from(ship.spare_lives) * u64::from(score.spare_life);
                    arena.tally.score += u64::from(ship.bombs) * u64::from(score.spare_bomb);
                    arena.outcome = Outcome::Won;
                }
                false
            }
        }
    }
}

impl Scene for Director {
    fn direct(&mut self, _: Input, arena: &mut Arena, scripts: &mut Scripts) {
        if self.play_act(arena, scripts) {
            (self.act, self.clock) = (self.act + 1, 0);
        } else {
            self.clock += 1;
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
        Status { title: &self.stage.name, boss, ..Status::default() }
    }

    fn digest(&self, digest: &mut Digest) {
        (self.act, self.clock, &self.fight).hash(digest);
        for flight in &self.flights {
            (flight.enemy, flight.age, flight.unarmed.is_some()).hash(digest);
            hash::floats(&[flight.shift.x, flight.shift.y, flight.flip], digest);
        }
    }

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
