//! Tests of whole games, and the ways that they build them.

mod acting;
mod art;
mod attacks;
mod builds;
mod bulletml;
mod determinism;
mod dialogue;
mod endurance;
mod errors;
mod fairness;
mod horde;
mod horde_events;
mod language;
mod lasers;
mod limelight;
mod lives;
mod motions;
mod paints;
mod random_patterns;
mod reacting;
mod ships;
mod story;
mod stress;
mod trials;
mod weapons;

use crate::assets::{Assets, FileChange};
use crate::engine::pattern::look::{Colour, Look};
use crate::engine::{Body, Durability, EngineOptions, Entity, Handle, Kind, LayoutKind, Motion, Setup, Sprite};
use crate::game::flying::{arm_ship, launch_ship};
use crate::game::scenes::{Stress, StressSettings, Target};
use crate::game::{Autopilot, Difficulty, Game, HitPenalty, Input, Item, Mode, Outcome, Reward};
use glam::{Vec2, vec2};

const FILE: &str = "test.ron";
const FIRE: &str = r#"Fire(bullet: "b")"#;
const FIRE_A: &str = r#"Fire(bullet: "a")"#;
const FIRING: Input = Input {
    steer: Vec2::ZERO,
    focus: false,
    fire: true,
    bomb: false,
    resume: false,
    dialogue: None,
    aim: None,
    weapon: None,
    choice: None,
    reroll: false,
};

fn save(assets: &mut Assets, path: &str, text: &str) {
    assets.update(vec![FileChange::text(path, Ok(text.to_owned()))]);
    assert_eq!(assets.problems().map(ToString::to_string).collect::<Vec<_>>(), [""; 0], "{text}");
}

fn assets_with(path: &str, text: &str) -> Assets {
    let mut assets = Assets::shipped();
    save(&mut assets, path, text);
    assets
}

fn normal() -> Setup {
    Setup::new(1, Difficulty::Normal.rank())
}

fn open_with(target: &Target, setup: Setup, assets: &Assets) -> Game {
    Game::new(target, setup, assets.content().clone(), EngineOptions::default())
}

fn open(target: &Target, assets: &Assets) -> Game {
    open_with(target, normal(), assets)
}

/// A pattern that is played by itself, against a ship that counts its hits.
fn sandbox(text: &str) -> Game {
    open(&Target::Pattern(FILE.to_owned()), &assets_with(FILE, text))
}

fn on_layout(layout: LayoutKind) -> EngineOptions {
    EngineOptions { layout, ..EngineOptions::default() }
}

pub fn game_of(stage: &str) -> Game {
    open(&Target::Stage(stage.to_owned()), &Assets::shipped())
}

/// `number` counts the stage's attacks from 1.
pub fn practising(stage: &str, number: usize) -> Game {
    open(&Target::Attack(stage.to_owned(), number - 1), &Assets::shipped())
}

pub fn playing(path: &str) -> Game {
    open(&Target::Pattern(path.to_owned()), &Assets::shipped())
}

fn stress(scene: Stress, count: u32) -> Target {
    Target::Stress(scene, StressSettings { count, ..scene.default_settings() })
}

/// An attack fired from the origin at a target at (0, 200), with nothing culled.
pub fn attack(text: &str) -> Game {
    open(
        &Target::Trace { path: FILE.to_owned(), origin: Vec2::ZERO, target: vec2(0.0, 200.0), cull: false },
        &assets_with(FILE, text),
    )
}

fn attack_with(bullets: &str, steps: &str) -> Game {
    attack(&format!("(bullets: {{{bullets}}}, run: [{steps}])"))
}

/// An attack with one kind of bullet, `b`.
fn attack_of(bullet: &str, steps: &str) -> Game {
    attack_with(&format!(r#""b": ({bullet})"#), steps)
}

/// A ship at the origin with this weapon, on an empty field.
fn armed_with(text: &str) -> Game {
    let mut assets = assets_with("patterns/weapons/wide.ron", text);
    save(&mut assets, FILE, "(run: [])");
    let mut game = open(&Target::Pattern(FILE.to_owned()), &assets);
    game.launch(Vec2::ZERO, HitPenalty::Lives);
    arm_ship(None, &mut game.run, &mut game.world);
    game
}

impl Game {
    fn hold(&mut self, input: Input, ticks: u32) -> &mut Game {
        (0..ticks).for_each(|_| self.tick(input, &mut ()));
        self
    }

    /// Runs on to the end of `tick`.
    fn at(&mut self, tick: u32) -> &mut Game {
        self.hold(Input::default(), tick - self.world.arena.tick)
    }

    fn ship_position(&mut self) -> &mut Vec2 {
        &mut self.world.arena.player.body.position
    }

    fn launch(&mut self, position: Vec2, penalty: HitPenalty) {
        launch_ship(position, Mode::shooter(penalty), &mut self.run, &mut self.world.arena);
    }

    fn drop_item(&mut self, item: Item, position: Vec2) {
        super::items::drop_item(item, position, &self.run, &mut self.world.arena);
    }

    fn fly(&mut self, ticks: u32) -> &mut Game {
        self.fly_with(&mut Autopilot::default(), ticks)
    }

    fn fly_with(&mut self, autopilot: &mut Autopilot, ticks: u32) -> &mut Game {
        (0..ticks).for_each(|_| self.tick(autopilot.decide(self), &mut ()));
        self
    }

    fn bullets(&self) -> Vec<Entity> {
        self.world.arena.entities.sources().map(|(id, _)| self.world.arena.entities.at(id)).collect()
    }

    fn count(&self, kind: Kind) -> usize {
        self.world.arena.entities.count(kind)
    }

    /// In any order.
    #[track_caller]
    fn has_bullets_at(&mut self, expected: &[(f32, f32)]) -> &mut Game {
        let mut found: Vec<Vec2> = self.bullets().iter().map(|bullet| bullet.body.position).collect();
        let message = format!("after tick {}, expected {expected:?} and found {found:?}", self.world.arena.tick);
        assert_eq!(self.errors().next(), None);
        assert_eq!(found.len(), expected.len(), "{message}");
        for &(x, y) in expected {
            found.swap_remove(found.iter().position(|point| point.distance(vec2(x, y)) < 0.01).expect(&message));
        }
        self
    }

    fn error(&self) -> String {
        self.errors().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }

    fn add_enemy(&mut self, x: f32, y: f32, health: i32) -> Handle {
        let enemy = Reward { score: 100, drops: 0 }.enemy(health, Durability::Solid);
        let sprite = Sprite::new(0, Colour::Red, 10.0);
        self.world.arena.entities.spawn(Entity::new(Body::at(vec2(x, y)), Motion::Straight, sprite, enemy))
    }

    /// 0 once it is dead.
    fn health(&self, enemy: Handle) -> i32 {
        self.arena().entities.get(enemy).map_or(0, |enemy| enemy.health())
    }

    fn on(mut self, layout: LayoutKind) -> Game {
        self.set_options(on_layout(layout));
        self
    }
}
