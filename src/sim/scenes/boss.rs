//! A boss fight: each attack is announced, runs until its health or time is gone, and clears the field.

use super::BossStatus;
use crate::{
    pattern::angle::rotation,
    sim::{
        arena::Arena,
        content::{Attack, Boss},
        entity::{Body, Entity},
        event::Happening,
        rules::{Build, Enemy, Role, Straight},
        script::{Anchor, EmitterId, Scripts, Side},
        store::Handle,
    },
};
use glam::{Vec2, vec2};

/// The pause before each attack, in which the boss takes its place and cannot be hurt.
pub const ANNOUNCEMENT: i32 = 100;
/// Before the first announcement.
pub const ENTRANCE: i32 = 150;
const ITEMS_PER_ATTACK: u32 = 8;
/// The share of the way to its goal that the boss covers in a tick.
const EAGERNESS: f32 = 0.05;
const ROAM_DEGREES_PER_TICK: f64 = 0.7;

/// The boss is an ordinary enemy row, so shots, blasts and aiming need no second path for it.
#[derive(Clone, Hash)]
pub struct Fight {
    body: Handle,
    /// Stands for the stage and the act. With the attack, it decides the attack's random numbers.
    seed: u64,
    pub attack: usize,
    /// Whether the fight ends with this attack, though the boss has more.
    is_practice: bool,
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
    /// With `only`, it is that attack alone. Whatever came before is cleared away, so that an attack is the
    /// same in practice as in the game.
    pub fn begin(boss: &Boss, seed: u64, only: Option<usize>, arena: &mut Arena) -> Fight {
        let above = Body::at(vec2(0.0, -arena.field.half_size.y - boss.enemy.sprite.radius() * 3.0));
        let enemy = Enemy { build: Build::Boss, ..boss.enemy.enemy };
        arena.cancel_bullets(Vec2::ZERO, f32::INFINITY, true);
        let body = arena.entities.spawn(Entity::new(above, Straight {}, boss.enemy.sprite, enemy));
        if only.is_none() {
            arena.events.push(Happening::BossEntered, above, boss.enemy.sprite);
        }
        let (attack, age) = only.map_or((0, -ANNOUNCEMENT - ENTRANCE), |attack| (attack, -ANNOUNCEMENT));
        Fight { body, seed, attack, is_practice: only.is_some(), age, emitter: None, lapses_before: 0 }
    }

    /// Whether the fight is over.
    pub fn play(&mut self, boss: &Boss, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        let attack = &boss.attacks[self.attack];
        let Some(body) = arena.entities.update(self.body, |body| self.steer(attack, body)) else { return true };
        if self.age == -ANNOUNCEMENT {
            arena.events.push(Happening::AttackAnnounced, body.body, body.sprite);
        } else if self.age == 0 {
            let pattern = scripts.patterns.load(arena.content.pattern(&attack.pattern), Side::Hostile, &[]);
            let random = arena.generator((self.seed, self.attack));
            self.emitter = Some(scripts.add_emitter(pattern, Anchor::Enemy(self.body), random));
            self.lapses_before = lapses(arena);
        }
        self.age += 1;
        let is_beaten = health_of(&body) <= 0;
        if !is_beaten && self.age <= attack.ticks as i32 {
            return false;
        }

        arena.tally.attacks += 1;
        if let Some(bonus) = self.bonus(attack, arena).filter(|_| is_beaten) {
            let tally = &mut arena.tally;
            (tally.score, tally.bonuses, tally.last_bonus) =
                (tally.score + u64::from(bonus), tally.bonuses + 1, bonus.into());
            arena.events.push(Happening::BonusWon, body.body, body.sprite);
        }
        arena.drop_items(if is_beaten { ITEMS_PER_ATTACK } else { 0 }, body.body.position);
        arena.cancel_bullets(Vec2::ZERO, f32::INFINITY, is_beaten);
        let is_last = self.is_practice || self.attack + 1 == boss.attacks.len();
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
        boss.body.velocity = if self.age == -1 || gap.length_squared() < 1e-6 {
            gap
        } else {
            gap * if self.age < -ANNOUNCEMENT { EAGERNESS / 2.0 } else { EAGERNESS }
        };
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
        let filling = (1.0 + self.age as f32 / ANNOUNCEMENT as f32).max(0.0);
        Some(BossStatus {
            name: &boss.name,
            about: &boss.about,
            sprite: body.sprite,
            position: body.body.position,
            attack: &attack.name,
            attack_age: self.age,
            ticks_left: attack.ticks.saturating_sub(self.age.max(0) as u32),
            attacks_left: if self.is_practice { 0 } else { boss.attacks.len() - self.attack - 1 },
            health: if self.age <= 0 { filling } else { health_of(&body).max(0) as f32 / attack.health as f32 },
            bonus: self.bonus(attack, arena),
        })
    }
}
