//! The `Fire` step: from shapes and a kind of bullet to rows in the world.

use super::{
    Entry, Owner, Side,
    limits::Limit,
    run::{Outcome, Runner},
};
use crate::{
    pattern::{
        BulletKind, Fire,
        angle::turned,
        shape::{Group, Placement, Shape},
    },
    sim::{
        entity::{Body, Entity, NEVER, Sprite},
        event::Happening,
        rules::{Bullet, Motion, Role, Shot, Source, Steered, Straight},
    },
};
use glam::Vec2;
use smallvec::SmallVec;

/// Starting a script takes about as long as this many steps.
const WORK_OF_A_SCRIPT: u32 = 12;

/// What the bullets of one `Fire` share.
struct Volley<'a> {
    fire: &'a Fire,
    kind: &'a BulletKind,
    source: Source,
    facing: Vec2,
}

impl Runner<'_> {
    pub fn fire(&mut self, index: u16) -> Outcome<()> {
        let program = &*self.casting.program;
        let fire = &program.fires[usize::from(index)];
        let mut groups = SmallVec::<[Group; 8]>::new();
        for shape in &fire.shapes {
            groups.push(self.group(shape)?);
        }
        let total = groups.iter().fold(1_u32, |total, group| total.saturating_mul(group.count));
        if total == 0 || (self.casting.side == Side::Hostile && self.arena.is_too_near_to_fire(self.pose.position)) {
            return Ok(());
        }
        self.scripts.patterns[self.pattern].last_fire = self.place;
        if !self.scripts.make_room_for_bullets(self.pattern, total as usize, self.arena) {
            return Err(self.limit(Limit::Bullets));
        }
        let facing = if fire.aim { self.toward_target() } else { self.pose.heading };
        let source = Source { pattern: self.pattern, fire: index };
        let volley = Volley { fire, kind: &program.bullets[fire.bullet], source, facing };
        (self.scope.index, self.scope.count) = (0, total);
        let fired = self.spread(&volley, &groups, Placement::default());
        (self.scope.index, self.scope.count) = (0, 1);
        fired
    }

    pub fn toward_target(&mut self) -> Vec2 {
        let target = match self.casting.side {
            Side::Hostile => Some(self.arena.ship.body.position),
            Side::Ship => self.arena.nearest_enemy(self.pose.position),
        };
        target.and_then(|target| (target - self.pose.position).try_normalize()).unwrap_or(self.pose.heading)
    }

    fn group(&mut self, shape: &Shape) -> Outcome<Group> {
        Ok(match shape {
            Shape::Ring { count } => Group::ring(self.count(count, "Ring")?),
            Shape::Fan { count, degrees } => Group::fan(self.count(count, "Fan")?, self.number(degrees, "Fan")?),
            Shape::Stack { count, step } => Group::stack(self.count(count, "Stack")?, self.number(step, "Stack")?),
        })
    }

    fn spread(&mut self, volley: &Volley, groups: &[Group], placement: Placement) -> Outcome<()> {
        self.spend(1)?;
        let Some((group, inner)) = groups.split_first() else {
            self.bullet(volley, placement)?;
            self.scope.index += 1;
            return Ok(());
        };
        (0..group.count).try_for_each(|member| self.spread(volley, inner, group.place(placement, member)))
    }

    fn bullet(&mut self, volley: &Volley, placement: Placement) -> Outcome<()> {
        let kind = volley.kind;
        let angle = self.number(&volley.fire.angle, "angle")? + placement.angle;
        let heading = turned(volley.facing, self.finite(angle, "angle")?);
        let sprite = Sprite::new(kind.look as u8, kind.colour, self.measure(&kind.size, "size")?);
        let speed = self.number(&kind.speed, "speed")? + placement.extra_speed;
        let speed = self.bounded(speed, "speed")?;
        let (accel, turn) = (self.measure(&kind.accel, "accel")?, self.number(&kind.turn, "turn")?);
        let life = kind.life.as_ref().map_or(Ok(NEVER), |life| self.count(life, "life"))?;
        let role = self.role(volley)?;
        if life == 0 {
            return Ok(());
        }

        // A straight row's heading is that of its velocity, so it must be clearly moving forward.
        let is_straight = accel == 0.0 && turn == 0.0 && speed > 1e-3;
        let motion: Motion =
            if is_straight { Straight {}.into() } else { Steered::new(heading, speed, accel, turn).into() };
        let mut bullet =
            Entity::new(Body { position: self.pose.position, velocity: heading * speed }, motion, sprite, role);
        bullet.tag.end = self.now.saturating_add(life - 1);
        if self.scope.index == 0 && self.casting.side == Side::Hostile {
            self.arena.events.push(Happening::Fired, Body::at(self.pose.position), sprite);
        }
        let handle = self.arena.entities.spawn(bullet);
        if !kind.run.is_empty() {
            self.make_room_for_script()?;
            let (entry, random) = (Entry::Bullet(volley.fire.bullet as u32), self.scope.random.fork());
            self.scripts.start(self.pattern, entry, Owner::Bullet(handle), self.scope.round, random);
        }
        Ok(())
    }

    fn role(&mut self, volley: &Volley) -> Outcome<Role> {
        let (kind, source) = (volley.kind, Some(volley.source));
        let (damage, pierce) = (self.damage(&kind.damage)?, self.count(&kind.pierce, "pierce")?);
        Ok(match self.casting.side {
            Side::Hostile => Bullet { source, grazed: false }.into(),
            Side::Ship => {
                Shot { source, damage, pierce, round: self.scope.round, detonates: !kind.on_hit.is_empty() }.into()
            }
        })
    }

    fn make_room_for_script(&mut self) -> Outcome<()> {
        let most = self.arena.setup.limits.scripts;
        let is_full = |runner: &Self| runner.scripts.patterns[runner.pattern].scripts >= most;
        if is_full(self) {
            self.spend(most)?;
            self.scripts.sweep(self.arena);
            if is_full(self) {
                return Err(self.limit(Limit::Scripts));
            }
        }
        self.spend(WORK_OF_A_SCRIPT)
    }
}
