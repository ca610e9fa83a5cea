//! The picture that answers each event. Each has a shape of its own, so that it can be told from the corner of an eye.

use super::boss::{DEATH_TICKS, Death};
use super::{Effects, Reward, SparkKind::*};
use crate::engine::pattern::look::Colour::{self, *};
use crate::engine::{Body, Event, EventKind};
use crate::game::RunEvent;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// Smaller enemies die by the hundred, so they get one spark and no glow.
const CROWD_RADIUS: f32 = 7.0;
/// A dying boss bursts this often, in time with its sound.
const DEATH_BEAT_TICKS: u32 = 24;

impl Effects {
    pub(super) fn react(&mut self, &Event { kind, body, sprite, entity }: &Event) {
        let (at, size, colour, sparks) = (body.position, sprite.radius(), sprite.colour(), &mut self.sparks);
        match kind {
            EventKind::Fired | EventKind::Appeared => {
                sparks.add(Appear, at, colour, (8.0 + size * 1.2).min(40.0), 13.0)
            }
            EventKind::PlayerFired => self.ship.ticks_since_shot = 0,
            EventKind::LaserLit => sparks.add(Flash, at, colour, 20.0 + size * 3.0, 14.0),
            EventKind::Grazed => {
                sparks.add(Glint, at, White, 13.0, 16.0);
                sparks.burst(Streak, at, White, 2, 2.5, 4.0);
            }
            EventKind::EnemyHit if size < CROWD_RADIUS => sparks.burst(Streak, at, Cyan, 1, 2.5, 5.0),
            EventKind::EnemyHit => {
                if entity.is_some_and(|enemy| self.glows.note_hit(enemy, body, sprite)) {
                    let across = self.sparks.random.f32() - 0.5;
                    let splash = Body { position: at + vec2(across, 0.7) * size, velocity: vec2(across * 2.0, 1.2) };
                    self.sparks.add_moving(Splash, splash, Cyan, 9.0, 11.0);
                }
            }
            EventKind::EnemyDied if size < CROWD_RADIUS => sparks.add(Dissolve, at, Purple, size * 2.2, 16.0),
            EventKind::EnemyDied if self.boss.death.as_ref().is_some_and(|death| death.sprite == sprite) => {}
            EventKind::EnemyDied => {
                sparks.add(Bloom, at, colour, size * 2.6, 26.0);
                sparks.burst(Scrap, at, colour, (size as u32).min(40) * 2 / 3, 1.6 + size * 0.16, 3.6);
            }
            EventKind::BulletCancelled => {
                let drift = Body { velocity: (body.velocity * 0.4).clamp_length_max(2.0), ..body };
                sparks.add_moving(Dissolve, drift, colour, (size * 2.0).min(40.0), 28.0);
            }
            EventKind::Exploded => {
                sparks.add(Flash, at, colour, size * 1.3, 14.0);
                sparks.add(Ring, at, colour, size, 18.0);
            }
            EventKind::Collected if size > 4.0 => sparks.add(Diamond, at, colour, size * 2.6, 16.0),
            EventKind::Shook => self.shake = self.shake.max(size),
            EventKind::Sounded | EventKind::Collected => {}
            EventKind::PlayerHit => {
                sparks.add(Flash, at, Red, 70.0, 16.0);
                sparks.add(Crack, at, Red, 64.0, 26.0);
            }
        }
    }

    pub(super) fn react_to_run(&mut self, &Event { kind, body, sprite, .. }: &Event<RunEvent>) {
        let (at, colour, sparks) = (body.position, sprite.colour(), &mut self.sparks);
        match kind {
            RunEvent::PoweredUp => {
                sparks.add(Chevrons, at, Orange, 56.0, 44.0);
                self.reward_ages[Reward::Power as usize] = 0;
            }
            RunEvent::LifeGained => {
                sparks.add(Heart, at, Pink, 76.0, 60.0);
                self.reward_ages[Reward::Life as usize] = 0;
            }
            RunEvent::Applauded => {
                sparks.burst(Scrap, at, Pink, 14, 5.5, 3.4);
                self.limelight.swell = 1.0;
            }
            RunEvent::BonusWon => {
                sparks.add(Seal, vec2(0.0, -10.0), Yellow, 104.0, 64.0);
                sparks.burst(Scrap, at, Yellow, 40, 9.0, 4.5);
                self.reward_ages[Reward::Bonus as usize] = 0;
            }
            RunEvent::BossEntered => self.shake = 2.5,
            RunEvent::AttackAnnounced => sparks.add(Gathering, at, colour, 240.0, 80.0),
            RunEvent::Countdown => sparks.add(Dial, at, Red, sprite.radius() * 2.0 + 34.0, 50.0),
            RunEvent::ShipLost => {
                sparks.burst(Scrap, at, White, 26, 7.0, 4.0);
                self.blast(at, Red, 260.0);
            }
            RunEvent::Bombed => {
                sparks.add(Lotus, at, Teal, 250.0, 76.0);
                sparks.burst(Streak, at, Teal, 50, 18.0, 13.0);
                (self.shake, self.boss.flinch) = (7.0, 1.0);
            }
            RunEvent::AttackEnded => {
                self.blast(at, colour, 200.0);
                self.boss.flinch = 1.0;
            }
            RunEvent::BossDied => {
                sparks.add(Rays, at, colour, 300.0, DEATH_TICKS as f32 + 20.0);
                self.boss.death = Some(Death { sprite, ticks: 0 });
            }
            RunEvent::Evolved => {
                sparks.add(Seal, at, Yellow, 130.0, 64.0);
                sparks.add(Rays, at, Yellow, 320.0, 70.0);
                sparks.burst(Scrap, at, Yellow, 60, 11.0, 4.5);
            }
            RunEvent::StageCleared | RunEvent::EventBegan => {}
        }
    }

    /// It bursts here and there as it burns, and at last all at once.
    pub(super) fn play_death(&mut self) {
        let Some(&Death { sprite, ticks }) = self.boss.death.as_ref() else { return };
        self.boss.death = (ticks < DEATH_TICKS).then_some(Death { sprite, ticks: ticks + 1 });
        let (at, size, colour) = (self.boss.body.position, sprite.radius(), sprite.colour());
        let somewhere = at + Vec2::from_angle(self.sparks.random.f32() * TAU) * size * self.sparks.random.f32() * 1.4;
        self.sparks.burst(Scrap, somewhere, Orange, 1, 2.5, 3.0);
        if ticks == DEATH_TICKS {
            self.sparks.add(Bloom, at, colour, 170.0, 56.0);
            [colour, Yellow].into_iter().for_each(|colour| self.sparks.burst(Scrap, at, colour, 50, 20.0, 5.5));
            self.blast(at, Orange, 420.0);
        } else if ticks.is_multiple_of(DEATH_BEAT_TICKS) {
            self.sparks.add(Bloom, somewhere, colour, size * 2.0, 30.0);
            self.sparks.burst(Scrap, somewhere, colour, 16, 7.0, 4.5);
            self.shake = 3.0;
        }
    }

    fn blast(&mut self, at: Vec2, colour: Colour, radius: f32) {
        self.sparks.add(Flash, at, colour, radius * 0.5, 40.0);
        self.sparks.add(Ring, at, colour, radius, 60.0);
        self.sparks.burst(Streak, at, colour, 40, radius / 28.0, 13.0);
        self.shake = radius / 70.0;
    }
}
