//! Sparks, flashes and shake: reactions to the world's events, with random numbers of their own.

use super::sprites::Sprites;
use crate::{
    pattern::look::Colour,
    sim::{
        World,
        entity::{Body, Sprite},
        event::{Event, Happening},
    },
};
use fastrand::Rng;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

const MOST_SPARKS: usize = 2500;
const DRAG: f32 = 0.93;

/// The looks of `spark.frag`.
#[derive(Clone, Copy)]
pub enum Glint {
    Flash,
    Ring,
    Sigil,
    Gathering,
    Streak,
}

/// Good news, which the HUD tells.
#[derive(Clone, Copy)]
pub enum Cheer {
    Power,
    Life,
    Bonus,
}

struct Spark {
    body: Body,
    sprite: Sprite,
    age: f32,
    life: f32,
}

pub struct Effects {
    pub has_flashes: bool,
    pub has_shake: bool,
    sparks: Vec<Spark>,
    /// The enemies that were hit in the last tick.
    pub(super) flashes: Vec<(Body, Sprite)>,
    /// The ticks since each `Cheer`.
    pub(super) cheers: [u32; 3],
    shake: f32,
    pub(super) jolt: Vec2,
    /// These ease between 0 and 1.
    pub(super) boss_gloom: f32,
    pub(super) focus: f32,
    random: Rng,
}

impl Default for Effects {
    fn default() -> Effects {
        let (sparks, flashes, random) = (Vec::new(), Vec::new(), Rng::with_seed(1));
        Effects {
            has_flashes: true,
            has_shake: true,
            sparks,
            flashes,
            cheers: [u32::MAX; 3],
            shake: 0.0,
            jolt: Vec2::ZERO,
            boss_gloom: 0.0,
            focus: 0.0,
            random,
        }
    }
}

impl Effects {
    /// Once after each of the world's ticks.
    pub fn follow(&mut self, world: &World) {
        self.sparks.retain_mut(|spark| {
            spark.body.velocity *= DRAG;
            spark.body.position += spark.body.velocity;
            spark.age += 1.0;
            spark.age < spark.life
        });
        self.flashes.clear();
        self.cheers = self.cheers.map(|age| age.saturating_add(1));
        world.arena().events.as_slice().iter().for_each(|event| self.react(event));
        self.shake *= if self.has_shake { 0.9 } else { 0.0 };
        self.flashes.retain(|_| self.has_flashes);
        self.jolt = Vec2::from_angle(self.random.f32() * TAU) * self.shake;
        let status = world.status();
        self.boss_gloom += (f32::from(status.boss.is_some() || status.horde.is_some_and(|horde| horde.boss.is_some()))
            - self.boss_gloom)
            * 0.02;
        self.focus += (f32::from(world.arena().ship.focused) - self.focus) * 0.3;
    }

    fn react(&mut self, &Event { what, body, sprite }: &Event) {
        let (at, size, colour) = (body.position, sprite.radius(), sprite.colour());
        match what {
            Happening::Fired => self.glint(Glint::Flash, at, colour, 10.0 + size, 9.0),
            Happening::ShipFired | Happening::StageCleared => {}
            Happening::LaserLit => self.glint(Glint::Flash, at, colour, 20.0 + size * 3.0, 14.0),
            Happening::PoweredUp => self.cheer(Cheer::Power, at, Colour::Orange),
            Happening::LifeGained => self.cheer(Cheer::Life, at, Colour::Pink),
            Happening::BonusWon => self.cheer(Cheer::Bonus, at, Colour::Yellow),
            Happening::BossEntered => self.shake = 2.5,
            Happening::AttackAnnounced => self.glint(Glint::Gathering, at, colour, 240.0, 80.0),
            Happening::Grazed => self.burst(at, Colour::White, 2, 2.5, 4.0),
            Happening::EnemyHit => {
                if !self.flashes.contains(&(body, sprite)) {
                    self.flashes.push((body, sprite));
                    let across = self.random.f32() - 0.5;
                    self.burst(at + vec2(across, 0.7) * size, Colour::Cyan, 1, 2.5, 5.0);
                }
            }
            // A horde dies by the hundred, and has room for one spark each.
            Happening::EnemyDied if size < 7.0 => self.glint(Glint::Flash, at, Colour::Purple, size * 3.0, 14.0),
            Happening::EnemyDied => {
                self.glint(Glint::Flash, at, colour, size * 3.2, 18.0);
                self.glint(Glint::Ring, at, colour, size * 2.8, 24.0);
                self.burst(at, colour, size as u32, 1.5 + size * 0.2, size.min(12.0) * 0.7);
            }
            Happening::BulletCancelled => self.glint(Glint::Flash, at, colour, size * 2.2, 20.0),
            Happening::Exploded => {
                self.glint(Glint::Flash, at, colour, size * 1.3, 14.0);
                self.glint(Glint::Ring, at, colour, size, 18.0);
            }
            Happening::Collected if size > 4.0 => self.glint(Glint::Ring, at, colour, size * 2.5, 14.0),
            Happening::Collected => {}
            Happening::ShipHit => {
                self.glint(Glint::Flash, at, Colour::Red, 70.0, 16.0);
                self.glint(Glint::Ring, at, Colour::Red, 60.0, 20.0);
            }
            Happening::ShipLost => self.blast(at, Colour::Red, 260.0),
            Happening::Bombed => self.blast(at, Colour::Teal, 520.0),
            Happening::AttackEnded => self.blast(at, colour, 200.0),
            Happening::BossDied => {
                self.blast(at, colour, 480.0);
                self.blast(at, Colour::Yellow, 300.0);
            }
        }
    }

    fn cheer(&mut self, cheer: Cheer, at: Vec2, colour: Colour) {
        self.cheers[cheer as usize] = 0;
        self.glint(Glint::Ring, at, colour, 70.0, 36.0);
        self.burst(at, colour, 18, 4.5, 9.0);
    }

    fn blast(&mut self, at: Vec2, colour: Colour, radius: f32) {
        self.glint(Glint::Flash, at, colour, radius * 0.6, 40.0);
        self.glint(Glint::Ring, at, colour, radius, 70.0);
        self.glint(Glint::Ring, at, Colour::White, radius * 0.6, 45.0);
        self.burst(at, colour, 50, radius / 28.0, 13.0);
        self.shake = radius / 70.0;
    }

    fn add(&mut self, glint: Glint, body: Body, colour: Colour, radius: f32, life: f32) {
        if self.sparks.len() < MOST_SPARKS {
            self.sparks.push(Spark { body, sprite: Sprite::new(glint as u8, colour, radius), age: 0.0, life });
        }
    }

    fn glint(&mut self, glint: Glint, at: Vec2, colour: Colour, radius: f32, life: f32) {
        if self.has_flashes || !matches!(glint, Glint::Flash) {
            self.add(glint, Body::at(at), colour, radius, life);
        }
    }

    fn burst(&mut self, position: Vec2, colour: Colour, count: u32, speed: f32, length: f32) {
        for _ in 0..count {
            let velocity = Vec2::from_angle(self.random.f32() * TAU) * speed * (0.3 + 0.7 * self.random.f32());
            let life = length * (2.0 + 2.0 * self.random.f32());
            self.add(Glint::Streak, Body { position, velocity }, colour, length, life);
        }
    }

    pub(super) fn gather(&self, sprites: &mut Sprites) {
        self.sparks
            .iter()
            .for_each(|spark| _ = sprites.push(spark.body, Some(vec2(spark.age / spark.life, 0.0)), spark.sprite));
    }
}
