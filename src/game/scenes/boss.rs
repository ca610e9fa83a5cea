//! A boss fight: each attack is announced, runs until its health or time is gone, and clears the field.

use super::BossStatus;
use crate::engine::pattern::angle::rotation;
use crate::engine::{
    Anchor, Arena, Body, Durability, EmitterId, Enemy, Entity, Handle, Motion, Role, World, hash_as, kill_enemy,
};
use crate::game::content::{Attack, Boss};
use crate::game::items::{clear_bullets, drop_item, drop_points, score_bullets};
use crate::game::{Run, RunEvent};
use glam::{Vec2, vec2};

/// The pause before each attack, in which the boss takes its place and cannot be hurt.
pub const ANNOUNCEMENT_TICKS: i32 = 100;
/// Before the first announcement.
pub const ENTRANCE_TICKS: i32 = 150;
/// Each second of an attack's last ten is counted out.
pub const COUNTDOWN_TICKS: u32 = 600;
const ITEMS_PER_ATTACK: u32 = 8;
/// The share of the way to its goal that the boss covers in a tick.
const EASING: f32 = 0.05;
const ROAM_DEGREES_PER_TICK: f64 = 0.7;

/// The boss is an ordinary enemy row, so shots, blasts and aiming need no second path for it.
#[derive(Clone)]
pub struct BossFight {
    handle: Handle,
    /// Stands for the stage and the act. With the attack, it decides the attack's random numbers.
    seed: u64,
    pub attack: usize,
    /// Whether the fight ends with this attack, though the boss has more.
    is_practice: bool,
    /// Negative during the announcement.
    age: i32,
    emitter: Option<EmitterId>,
    /// Hits and bombs before this attack was announced. One more forfeits its bonus, as does a bomb that is still
    /// spreading when the attack begins, which makes this `None`.
    mistakes_before: Option<u64>,
}

hash_as!(BossFight; |f| (f.handle, f.seed, f.attack, f.is_practice, f.age, f.emitter, f.mistakes_before));

fn mistakes(run: &Run) -> u64 {
    run.tally.hits + run.tally.bombs
}

impl BossFight {
    /// With `only`, it is that attack alone. Whatever came before is cleared away, so that an attack is the
    /// same in practice as in the game.
    pub fn begin(boss: &Boss, seed: u64, only: Option<usize>, run: &mut Run, arena: &mut Arena) -> BossFight {
        let above = Body::at(vec2(0.0, -arena.bounds.half_size.y - boss.enemy.sprite.radius() * 3.0));
        let enemy = Enemy { durability: Durability::Undying, ..boss.enemy.enemy };
        score_bullets(Vec2::ZERO, f32::INFINITY, run, arena);
        let handle = arena.entities.spawn(Entity::new(above, Motion::Straight, boss.enemy.sprite, enemy));
        if only.is_none() {
            run.report(RunEvent::BossEntered, above, boss.enemy.sprite);
        }
        let (attack, is_practice) = (only.unwrap_or(0), only.is_some());
        let age = -ANNOUNCEMENT_TICKS - if is_practice { 0 } else { ENTRANCE_TICKS };
        BossFight { handle, seed, attack, is_practice, age, emitter: None, mistakes_before: None }
    }

    /// Whether the fight is over.
    pub fn play(&mut self, boss: &Boss, run: &mut Run, world: &mut World) -> bool {
        let attack = &boss.attacks[self.attack];
        let steered = world.arena.entities.update(self.handle, |entity| {
            self.set_health(attack, run.mode.boss_health, entity);
            self.steer(attack, entity)
        });
        let Some(entity @ Entity { body, sprite, .. }) = steered else { return true };
        if self.age == -ANNOUNCEMENT_TICKS {
            if !attack.is_plain() {
                run.report(RunEvent::AttackAnnounced, body, sprite);
            }
            self.mistakes_before = Some(mistakes(run));
        } else if self.age == 0 {
            let program = run.content.pattern(&attack.pattern);
            let random = world.arena.setup.random((self.seed, self.attack));
            let emitter = world.add_attack(program, Anchor::Enemy(self.handle), random);
            world.scripts.set_full_health(emitter, attack.full_health());
            self.emitter = Some(emitter);
            self.mistakes_before.take_if(|_| run.ship.bomb.is_some());
        }
        self.age += 1;
        let is_over_time = self.age > attack.ticks as i32;
        let is_beaten = if attack.health.is_some() { entity.health() <= 0 } else { is_over_time };
        if !is_beaten && !is_over_time {
            let ticks_left = attack.ticks.saturating_add_signed(-self.age);
            if self.age > 0 && (1..=COUNTDOWN_TICKS).contains(&ticks_left) && ticks_left.is_multiple_of(60) {
                run.report(RunEvent::Countdown, body, sprite);
            }
            return false;
        }

        run.tally.attacks += u64::from(!attack.is_plain());
        if let Some(bonus) = self.bonus(attack, run).filter(|_| is_beaten) {
            run.tally.last_bonus = run.score(bonus.into());
            run.tally.bonuses += 1;
            run.report(RunEvent::BonusWon, body, sprite);
        }
        if is_beaten {
            self.emitter.into_iter().for_each(|emitter| world.scripts.start_on_death(emitter, body.position));
            drop_points(ITEMS_PER_ATTACK, body.position, run, &mut world.arena);
            score_bullets(Vec2::ZERO, f32::INFINITY, run, &mut world.arena);
        } else {
            clear_bullets(&mut world.arena);
        }
        let is_last = self.is_practice || self.attack + 1 == boss.attacks.len();
        run.report(if is_last { RunEvent::BossDied } else { RunEvent::AttackEnded }, body, sprite);
        self.attack += 1;
        self.restart_attack(boss, world);
        if is_last {
            boss.prize.into_iter().for_each(|prize| _ = drop_item(prize, body.position, run, &mut world.arena));
            kill_enemy(self.handle.id, &mut world.arena, run);
        }
        is_last
    }

    /// Whether this is the last tick of its entrance, which is when it speaks.
    pub fn has_just_entered(&self) -> bool {
        self.age == -ANNOUNCEMENT_TICKS - 1
    }

    /// `None` until the attack has begun.
    pub fn attack_age(&self) -> Option<u32> {
        self.age.try_into().ok()
    }

    /// In place of `play`: it keeps to its place, and no time passes for it.
    pub fn wait(&self, boss: &Boss, arena: &mut Arena) {
        arena.entities.update(self.handle, |entity| {
            self.set_health(&boss.attacks[self.attack], None, entity);
            self.steer(&boss.attacks[self.attack], entity)
        });
    }

    fn steer(&self, attack: &Attack, boss: &mut Entity) -> Entity {
        // A figure of eight that starts from home.
        let degrees = f64::from(self.age.max(0)) * ROAM_DEGREES_PER_TICK;
        let wander = vec2(rotation(degrees).y as f32, rotation(degrees * 2.0).y as f32 * 0.15) * attack.roam;
        let gap = attack.home + wander - boss.body.position;
        // It settles exactly, so that an attack fires from the same place whatever came before it.
        let settles = self.age == -1 || gap.length_squared() < 1e-6;
        let easing = if self.age < -ANNOUNCEMENT_TICKS { EASING / 2.0 } else { EASING };
        boss.body.velocity = if settles { gap } else { gap * easing };
        *boss
    }

    /// With `held`, it keeps that share once the attack has begun.
    fn set_health(&self, attack: &Attack, held: Option<f64>, boss: &mut Entity) {
        let Role::Enemy(enemy) = &mut boss.role else { return };
        enemy.health = match (attack.health, held) {
            (None, _) => attack.full_health() - self.age.max(0),
            (Some(full), Some(share)) if self.age >= 0 => (f64::from(full) * share).round() as i32,
            (Some(full), _) if self.age <= 0 => full,
            _ => enemy.health,
        };
    }

    pub fn restart_attack(&mut self, boss: &Boss, world: &mut World) {
        self.emitter.take().into_iter().for_each(|emitter| world.scripts.emitters.remove(emitter));
        world.scripts.remove_spawned_enemies(&mut world.arena);
        (self.attack, self.age) = (self.attack.min(boss.attacks.len() - 1), -ANNOUNCEMENT_TICKS);
        world.arena.entities.update(self.handle, |entity| entity.sprite = boss.enemy.sprite);
    }

    pub fn abandon(self, World { arena, scripts, .. }: &mut World) {
        scripts.remove_spawned_enemies(arena);
        arena.entities.remove(self.handle);
    }

    /// The attack's bonus, which falls to half as its time runs out, unless it is for survival. `None` if it is plain,
    /// or once it is forfeited.
    fn bonus(&self, attack: &Attack, run: &Run) -> Option<u32> {
        let falls_by = if attack.health.is_some() { attack.bonus / 2 } else { 0 };
        let lost = u64::from(falls_by) * self.age.max(0) as u64 / u64::from(attack.ticks + 1);
        let is_intact = self.age <= -ANNOUNCEMENT_TICKS || self.mistakes_before == Some(mistakes(run));
        (is_intact && !attack.is_plain()).then_some((attack.bonus - lost as u32) / 10 * 10)
    }

    pub fn status<'a>(&self, boss: &'a Boss, run: &Run, arena: &Arena) -> Option<BossStatus<'a>> {
        let (attack, entity) = (&boss.attacks[self.attack], arena.entities.get(self.handle)?);
        let filling = (1.0 + self.age as f32 / ANNOUNCEMENT_TICKS as f32).max(0.0);
        let left = attack.health.map_or(attack.full_health() - self.age, |_| entity.health());
        Some(BossStatus {
            name: &boss.name,
            about: &boss.about,
            music: boss.music.as_ref().map(|(name, _)| name.as_str()),
            scenery: boss.scenery.as_ref(),
            sprite: entity.sprite,
            position: entity.body.position,
            attack: &attack.name,
            attack_index: self.attack,
            attack_age: self.age,
            ticks_left: attack.ticks.saturating_sub(self.age.max(0) as u32),
            attacks_left: if self.is_practice { 0 } else { boss.attacks.len() - self.attack - 1 },
            health: if self.age <= 0 { filling } else { left.max(0) as f32 / attack.full_health() as f32 },
            is_survival: attack.health.is_none(),
            bonus: self.bonus(attack, run),
        })
    }
}
