//! Tests of whole worlds, and the ways that they build them.

mod attacks;
mod bulletml;
mod determinism;
mod endurance;
mod faults;
mod game;
mod horde;
mod language;
mod lasers;
mod motions;
mod random_patterns;
mod story;
mod stress;
mod weapons;

use super::{
    World,
    arena::{Difficulty, Setup},
    autopilot::Autopilot,
    entity::{Body, Entity, Sprite},
    layout::{Engine, LayoutKind},
    rules::{Build, Enemy, Role, Straight},
    scenes::{Dials, Stress, Target},
    ship::{Input, Stakes},
    store::{Handle, Kind},
};
use crate::{library::Library, pattern::look::Colour, platform::Change};
use glam::{Vec2, vec2};

const FILE: &str = "test.ron";
const FIRE: &str = r#"Fire(bullet: "b")"#;
const FIRING: Input = Input {
    steer: Vec2::ZERO,
    focus: false,
    fire: true,
    bomb: false,
    resume: false,
    aim: None,
    weapon: None,
    choice: None,
};

fn save(library: &mut Library, path: &str, text: &str) {
    library.update(vec![Change { path: path.to_owned(), text: Ok(text.to_owned()) }]);
    assert_eq!(library.problems().map(ToString::to_string).collect::<Vec<_>>(), [""; 0], "{text}");
}

fn library_with(path: &str, text: &str) -> Library {
    let mut library = Library::shipped();
    save(&mut library, path, text);
    library
}

fn open(target: &Target, library: &Library) -> World {
    World::new(target, Setup::new(1, Difficulty::Normal), library.content().clone(), Engine::default())
}

pub fn world_of(stage: &str) -> World {
    open(&Target::Stage(stage.to_owned()), &Library::shipped())
}

pub fn playing(path: &str) -> World {
    open(&Target::Pattern(path.to_owned()), &Library::shipped())
}

fn stress(scene: Stress, count: u32) -> Target {
    Target::Stress(scene, Dials { count, ..scene.usual_dials() })
}

/// An attack fired from the origin at a target at (0, 200), with nothing culled.
fn attack(text: &str) -> World {
    open(&Target::Trace { path: FILE.to_owned(), target: vec2(0.0, 200.0), cull: false }, &library_with(FILE, text))
}

/// An attack with one kind of bullet, `b`.
fn attack_of(bullet: &str, steps: &str) -> World {
    attack(&format!(r#"(bullets: {{"b": ({bullet})}}, run: [{steps}])"#))
}

/// A ship at the origin with this weapon, on an empty field.
fn armed_with(text: &str) -> World {
    let mut library = library_with("patterns/weapons/wide.ron", text);
    save(&mut library, FILE, "(run: [])");
    let mut world = open(&Target::Pattern(FILE.to_owned()), &library);
    world.arena.launch_ship(Vec2::ZERO, Stakes::Lives);
    world.arena.arm_ship(None, &mut world.scripts);
    world
}

impl World {
    fn hold(&mut self, input: Input, ticks: u32) -> &mut World {
        (0..ticks).for_each(|_| self.tick(input, &mut ()));
        self
    }

    /// Runs on to the end of `tick`.
    fn at(&mut self, tick: u32) -> &mut World {
        self.hold(Input::default(), tick - self.arena.tick)
    }

    fn fly(&mut self, ticks: u32) -> &mut World {
        self.fly_with(&mut Autopilot::default(), ticks)
    }

    fn fly_with(&mut self, autopilot: &mut Autopilot, ticks: u32) -> &mut World {
        (0..ticks).for_each(|_| self.tick(autopilot.decide(&self.arena), &mut ()));
        self
    }

    fn bullets(&self) -> Vec<Entity> {
        self.arena.entities.sources().map(|(id, _)| self.arena.entities.read(id)).collect()
    }

    fn count(&self, kind: Kind) -> usize {
        self.arena.entities.count(kind)
    }

    /// In any order.
    #[track_caller]
    fn has_bullets_at(&mut self, expected: &[(f32, f32)]) -> &mut World {
        let mut found: Vec<Vec2> = self.bullets().iter().map(|bullet| bullet.body.position).collect();
        let message = format!("after tick {}, expected {expected:?} and found {found:?}", self.arena.tick);
        assert_eq!(self.faults().next(), None);
        assert_eq!(found.len(), expected.len(), "{message}");
        for &(x, y) in expected {
            found.swap_remove(found.iter().position(|point| point.distance(vec2(x, y)) < 0.01).expect(&message));
        }
        self
    }

    fn fault(&self) -> String {
        self.faults().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }

    fn add_enemy(&mut self, x: f32, y: f32, health: i32) -> Handle {
        let enemy = Enemy { health, score: 100, drops: 0, build: Build::Solid };
        self.arena.entities.spawn(Entity::new(
            Body::at(vec2(x, y)),
            Straight {},
            Sprite::new(0, Colour::Red, 10.0),
            enemy,
        ))
    }

    /// 0 once it is dead.
    fn health(&self, enemy: Handle) -> i32 {
        if let Some(Entity { role: Role::Enemy(enemy), .. }) = self.arena.entities.get(enemy) {
            enemy.health
        } else {
            0
        }
    }

    fn on(mut self, layout: LayoutKind) -> World {
        self.set_engine(Engine { layout, ..self.arena.engine });
        self
    }
}
