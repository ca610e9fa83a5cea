//! A boss fight: each attack is announced, runs until its health or time is gone, and clears the field.

use super::BossStatus;
use crate::{
    pattern::angle::rotation,
    sim::{
        arena::Arena,
        content::{Attack, Boss},
        entity::{Body, Entity},
        event::Happening,
        rules::{Build, Enemy, Item, Role, Straight},
        script::{Anchor, EmitterId, Scripts, Side},
        store::Handle,
    },
};
use glam::{Vec2, vec2};

/// The pause before each attack, in which the boss takes its place and cannot be hurt.
const ANNOUNCEMENT: i32 = 100;
const ITEMS_PER_ATTACK: u32 = 8;
/// The share of the way to its goal that the boss covers in a tick.
const EAGERNESS: f32 = 0.05;
const ROAM_DEGREES_PER_TICK: f64 = 0.7;

/// The boss is an ordinary enemy row, so shots, blasts and aiming need no second path for it.
#[derive(Clone, Hash)]
pub struct Fight {
    body: Handle,
    act: usize,
    attack: usize,
    /// Negative during the announcement.
    age: i32,
    emitter: Option<EmitterId>,
    /// Hits and bombs before this attack. One more forfeits its bonus.
    lapses_before: u64,
}

fn lapses(arena: &Arena) -> u64 {
    arena.tally.hits + arena.tally.bombs
}

fn health_of(boss: &Entity) -> i32 {
    if let Role::Enemy(enemy) = boss.role { enemy.health } else { 0 }
}

impl Fight {
    pub fn begin(boss: &Boss, act: usize, arena: &mut Arena) -> Fight {
        let above = vec2(0.0, -arena.field.half_size.y - boss.enemy.sprite.radius() * 3.0);
        let enemy = Enemy { build: Build::Boss, ..boss.enemy.enemy };
        let body = arena.entities.spawn(Entity::new(Body::at(above), Straight {}, boss.enemy.sprite, enemy));
        Fight { body, act, attack: 0, age: -ANNOUNCEMENT, emitter: None, lapses_before: 0 }
    }

    /// Whether the fight is over.
    pub fn play(&mut self, boss: &Boss, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        let attack = &boss.attacks[self.attack];
        let Some(body) = arena.entities.update(self.body, |body| self.steer(attack, body)) else { return true };
        if self.age == 0 {
            let pattern = scripts.patterns.load(arena.content.pattern(&attack.pattern), Side::Hostile, &[]);
            let random = arena.generator((self.act, self.attack));
            self.emitter = Some(scripts.add_emitter(pattern, Anchor::Enemy(self.body), random));
            self.lapses_before = lapses(arena);
        }
        self.age += 1;
        let is_beaten = health_of(&body) <= 0;
        if !is_beaten && self.age <= attack.ticks as i32 {
            return false;
        }

        if is_beaten {
            arena.tally.score += u64::from(self.bonus(attack, arena).unwrap_or(0));
            (0..ITEMS_PER_ATTACK).for_each(|_| arena.drop_item(Item::Point, body.body.position));
        }
        arena.cancel_bullets(Vec2::ZERO, f32::INFINITY, is_beaten);
        let is_last = self.attack + 1 == boss.attacks.len();
        arena.events.push(if is_last { Happening::BossDied } else { Happening::AttackEnded }, body.body, body.sprite);
        self.attack += 1;
        self.restart_attack(boss, arena, scripts);
        if is_last {
            boss.prize.into_iter().for_each(|prize| arena.drop_item(prize, body.body.position));
            arena.destroy(self.body.id);
        }
        is_last
    }

    fn steer(&self, attack: &Attack, boss: &mut Entity) -> Entity {
        // A figure of eight that starts from home.
        let degrees = f64::from(self.age.max(0)) * ROAM_DEGREES_PER_TICK;
        let wander = vec2(rotation(degrees).y as f32, rotation(degrees * 2.0).y as f32 * 0.15) * attack.roam;
        let gap = attack.home + wander - boss.body.position;
        // It settles exactly, so that an attack fires from the same place whatever came before it.
        boss.body.velocity = if self.age == -1 || gap.length_squared() < 1e-6 { gap } else { gap * EAGERNESS };
        if let (Role::Enemy(enemy), ..=0) = (&mut boss.role, self.age) {
            enemy.health = attack.health;
        }
        *boss
    }

    pub fn restart_attack(&mut self, boss: &Boss, arena: &mut Arena, scripts: &mut Scripts) {
        self.emitter.take().into_iter().for_each(|emitter| scripts.remove_emitter(emitter));
        (self.attack, self.age) = (self.attack.min(boss.attacks.len() - 1), -ANNOUNCEMENT);
        arena.entities.update(self.body, |body| body.sprite = boss.enemy.sprite);
    }

    pub fn abandon(self, arena: &mut Arena) {
        arena.entities.remove(self.body);
    }

    /// It falls to half as the time runs out.
    fn bonus(&self, attack: &Attack, arena: &Arena) -> Option<u32> {
        let lost = u64::from(attack.bonus / 2) * self.age.max(0) as u64 / u64::from(attack.ticks + 1);
        (self.age <= 0 || lapses(arena) == self.lapses_before).then_some((attack.bonus - lost as u32) / 10 * 10)
    }

    pub fn status<'a>(&self, boss: &'a Boss, arena: &Arena) -> Option<BossStatus<'a>> {
        let (attack, body) = (&boss.attacks[self.attack], arena.entities.get(self.body)?);
        let filling = 1.0 + self.age as f32 / ANNOUNCEMENT as f32;
        Some(BossStatus {
            name: &boss.name,
            position: body.body.position,
            attack: &attack.name,
            attack_age: self.age,
            ticks_left: attack.ticks.saturating_sub(self.age.max(0) as u32),
            attacks_left: boss.attacks.len() - self.attack - 1,
            health: if self.age <= 0 { filling } else { health_of(&body).max(0) as f32 / attack.health as f32 },
            bonus: self.bonus(attack, arena),
        })
    }
}
