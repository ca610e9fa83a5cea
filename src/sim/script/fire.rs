//! The steps that put things in the world: `Fire` and `Laser`.

use super::{
    Entry, Heritage, Owner, Side,
    limits::Limit,
    run::{Outcome, Runner},
    volley::Member,
};
use crate::{
    pattern::{
        self, BulletKind, Course, Expression, Fire, Style,
        angle::rotation,
        look::{Colour, Look},
    },
    sim::{
        entity::{Body, Entity, NEVER, Sprite},
        event::Happening,
        laser::{LEAST_WARNING, Laser},
        rules::{Bullet, Guided, Motion, Orbiting, Role, Shot, Source, Steered, Straight},
    },
};

const USUAL_SPEED: f64 = 2.0;
/// Starting a script takes about as long as this many steps.
const WORK_OF_A_SCRIPT: u32 = 12;

/// What the bullets of one `Fire` share.
struct Firing<'a> {
    fire: &'a Fire,
    kind: &'a BulletKind,
    source: Source,
    /// For orbiters.
    link: f32,
}

impl<'a> Firing<'a> {
    /// The `Fire`'s own, or else the bullet's.
    fn styled(&self, field: fn(&Style) -> &Option<Expression>) -> Option<&'a Expression> {
        field(&self.fire.style).as_ref().or(field(&self.kind.style).as_ref())
    }
}

impl Runner<'_> {
    pub fn fire(&mut self, index: u16) -> Outcome<()> {
        let program = &*self.casting.program;
        let fire = &program.fires[usize::from(index)];
        let (kind, spread) = (&program.bullets[fire.bullet], self.spread(&fire.volley)?);
        self.scripts.patterns[self.pattern].last_fire = self.place;
        if !self.scripts.make_room_for_bullets(self.pattern, spread.total as usize, self.arena) {
            return Err(self.limit(Limit::Bullets));
        }
        let orbits = matches!(kind.course, Course::Orbiting(_)) && spread.total > 0;
        let link =
            if orbits { self.spend(WORK_OF_A_SCRIPT).map(|()| self.scripts.hubs.add(self.owner.into()))? } else { 0.0 };
        let firing = Firing { fire, kind, source: Source { pattern: self.pattern, fire: index }, link };
        self.for_each_member(&spread, &mut |runner, member| runner.fire_one(&firing, &member))
    }

    pub fn colour(&mut self, expression: &Expression) -> Outcome<Colour> {
        self.number(expression, "colour").map(Colour::nth)
    }

    fn fire_one(&mut self, firing: &Firing, member: &Member) -> Outcome<()> {
        let (kind, look) = (firing.kind, firing.fire.look.unwrap_or(firing.kind.look));
        let colour = firing.styled(|style| &style.colour).map_or(Ok(Colour::Red), |colour| self.colour(colour))?;
        let size =
            firing.styled(|style| &style.size).map_or(Ok(look.usual_size()), |size| self.measure(size, "size"))?;
        let (motion, speed) = self.motion(firing, member)?;
        let life = kind.life.as_ref().map_or(Ok(NEVER), |life| self.count(life, "life"))?;
        let role = self.role(firing)?;
        let (position, is_hostile) = (self.scope.position + member.offset, self.casting.side == Side::Hostile);
        if life == 0 || (is_hostile && self.arena.is_too_near_to_fire(position)) {
            return Ok(());
        }

        let sprite = Sprite::new(look as u8, colour, size);
        let mut bullet = Entity::new(Body { position, velocity: member.heading * speed }, motion, sprite, role);
        bullet.tag.end = self.now.saturating_add(life - 1);
        if self.scope.index == 0 && is_hostile && look != Look::Hidden {
            self.arena.events.push(Happening::Fired, Body::at(position), sprite);
        }
        let handle = self.arena.entities.spawn(bullet);
        if !kind.run.is_empty() {
            self.make_room_for_script()?;
            let heritage = Heritage {
                round: self.scope.round,
                is_mirrored: member.handedness < 0.0,
                random: self.scope.random.fork(),
            };
            self.scripts.start(self.pattern, Entry::Bullet(firing.fire.bullet as u32), Owner::Bullet(handle), heritage);
        }
        Ok(())
    }

    /// With its first speed.
    fn motion(&mut self, firing: &Firing, member: &Member) -> Outcome<(Motion, f32)> {
        let (kind, placement, handedness) = (firing.kind, member.placement, member.handedness);
        let speed = firing.styled(|style| &style.speed).map_or(Ok(USUAL_SPEED), |speed| self.number(speed, "speed"))?;
        let speed = self.bounded(speed * placement.scale + placement.extra_speed, "speed")?;
        let accel = self.number(&kind.accel, "accel")? * placement.scale;
        let (accel, turn) = (self.bounded(accel, "accel")?, self.number(&kind.turn, "turn")?);
        let course = Steered::new(member.heading, speed, accel, turn * handedness);
        let motion = match &kind.course {
            // A straight row's heading is that of its velocity, so it must be clearly moving forward.
            Course::Plain if accel == 0.0 && turn == 0.0 && speed > 1e-3 => Straight {}.into(),
            Course::Plain | Course::Steered => course.into(),
            Course::Guided(guidance) => {
                let (gravity, sway) =
                    (self.measure(&guidance.gravity, "gravity")?, self.measure(&guidance.sway, "sway")?);
                let (sway_ticks, bounces) =
                    (self.count(&guidance.sway_ticks, "sway_ticks")?, self.count(&guidance.bounces, "bounces")?);
                let mut guided = Guided::new(course, gravity, sway * handedness as f32, sway_ticks, bounces);
                guided.set_homing(self.number(&guidance.homing, "homing")?);
                guided.into()
            }
            Course::Orbiting(orbit) => {
                let mut orbiting = Orbiting::new(course, member.offset, firing.link);
                orbiting.set_orbit(self.number(orbit, "orbit")? * handedness);
                orbiting.into()
            }
        };
        Ok((motion, speed))
    }

    fn role(&mut self, firing: &Firing) -> Outcome<Role> {
        let (kind, source) = (firing.kind, Some(firing.source));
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

    pub fn laser(&mut self, laser: &pattern::Laser) -> Outcome<()> {
        let spread = self.spread(&laser.volley)?;
        self.scripts.patterns[self.pattern].last_fire = self.place;
        if self.arena.lasers.len().saturating_add(spread.total as usize) > self.arena.setup.limits.lasers {
            return Err(self.limit(Limit::Lasers));
        }
        self.for_each_member(&spread, &mut |runner, member| runner.light_one(laser, &member))
    }

    fn light_one(&mut self, laser: &pattern::Laser, member: &Member) -> Outcome<()> {
        let (is_hostile, damage) = (self.casting.side == Side::Hostile, self.damage(&laser.damage)?);
        let warning = laser.warning.as_ref().map_or(Ok(0), |warning| self.count(warning, "warning"))?;
        let lit = self.now.saturating_add(if is_hostile { warning.max(LEAST_WARNING) } else { warning });
        let laser = Laser {
            pattern: self.pattern,
            parent: self.owner.into(),
            offset: member.offset,
            origin: Body::at(self.scope.position + member.offset),
            direction: member.heading,
            last_direction: member.heading,
            turn: rotation(self.number(&laser.turn, "turn")? * member.handedness).as_vec2(),
            length: self.measure(&laser.length, "length")?.clamp(0.0, 10_000.0),
            radius: self.measure(&laser.width, "width")?.clamp(2.0, 1000.0) / 2.0,
            colour: self.colour(&laser.colour)?,
            lit,
            end: lit.saturating_add(self.count(&laser.life, "life")?) - 1,
            damage: (!is_hostile).then_some(damage),
        };
        self.arena.lasers.push(laser);
        Ok(())
    }
}
