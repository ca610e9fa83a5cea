//! The steps that put things in the world: `Fire` and `Laser`.

use super::{
    Entry, Heritage, Owner, Side,
    limits::Limit,
    run::{Outcome, Runner},
    volley::Member,
};
use crate::{
    pattern::{self, BulletKind, Course, Expression, Fire, Style, angle::rotation, look::Colour},
    sim::{
        entity::{Body, Entity, NEVER, Sprite, Tag},
        event::Happening,
        laser::{LEAST_WARNING, Laser},
        rules::{Bullet, Guided, Motion, Orbiting, Role, Shot, Source, Steered, Straight},
        store::BATCH,
    },
};

use glam::Vec2;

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

/// A bullet's fields, worked out.
#[derive(Clone, Copy)]
struct Recipe {
    sprite: Sprite,
    speed: f64,
    accel: f64,
    /// Its cosine and sine, and whether it turns at all.
    turn: (Vec2, bool),
    /// With no course yet.
    motion: Motion,
    life: u32,
    role: Role,
}

impl Firing<'_> {
    fn has_one_recipe(&self) -> bool {
        let kind = self.kind;
        let styles =
            [self.styled(|style| &style.colour), self.styled(|style| &style.size), self.styled(|style| &style.speed)];
        let own = [&kind.accel, &kind.turn, &kind.damage, &kind.pierce];
        matches!(kind.course, Course::Plain | Course::Steered)
            && !styles.into_iter().flatten().chain(own).chain(&kind.life).any(|field| field.varies)
    }
}

impl Runner<'_> {
    pub fn fire(&mut self, index: u16) -> Outcome<()> {
        let program = &*self.casting.program;
        let fire = &program.fires[usize::from(index)];
        let (kind, spread) = (&program.bullets[fire.bullet], self.spread(&fire.volley)?);
        self.make_room_for_bullets(spread.total as usize)?;
        let orbits = matches!(kind.course, Course::Orbiting(_)) && spread.total > 0;
        let link =
            if orbits { self.spend(WORK_OF_A_SCRIPT).map(|()| self.scripts.hubs.add(self.owner.into()))? } else { 0.0 };
        let firing = Firing { fire, kind, source: Source { pattern: self.pattern, fire: index }, link };
        let (mut recipe, is_shared) = (None, spread.total > 1 && firing.has_one_recipe());
        let mut batch = std::mem::take(&mut self.scripts.unborn);
        let fired = self.for_each_member(&spread, |runner, member| {
            let recipe = match &mut recipe {
                Some(recipe) if is_shared => recipe,
                stale => stale.insert(runner.recipe(&firing, member)?),
            };
            runner.fire_one(kind, fire.bullet, recipe, member, &mut batch)
        });
        self.arena.entities.spawn_all(&mut batch);
        self.scripts.unborn = batch;
        fired
    }

    pub fn colour(&mut self, expression: &Expression) -> Outcome<Colour> {
        self.number(expression, "colour").map(Colour::nth)
    }

    fn recipe(&mut self, firing: &Firing, member: &Member) -> Outcome<Recipe> {
        let (kind, look) = (firing.kind, firing.fire.look.unwrap_or(firing.kind.look));
        let colour = firing.styled(|style| &style.colour).map_or(Ok(Colour::Red), |colour| self.colour(colour))?;
        let size =
            firing.styled(|style| &style.size).map_or(Ok(look.usual_size()), |size| self.measure(size, "size"))?;
        let speed = firing.styled(|style| &style.speed).map_or(Ok(USUAL_SPEED), |speed| self.number(speed, "speed"))?;
        let (accel, turn) = (self.number(&kind.accel, "accel")?, self.number(&kind.turn, "turn")?);
        Ok(Recipe {
            sprite: Sprite::new(look as u8, colour, size),
            speed,
            accel,
            turn: (rotation(turn).as_vec2(), turn != 0.0),
            motion: self.motion(firing, member)?,
            life: kind.life.as_ref().map_or(Ok(NEVER), |life| self.count(life, "life"))?,
            role: self.role(firing)?,
        })
    }

    /// One with no script need not have its row at once, and waits in `batch`.
    #[inline(always)]
    fn fire_one(
        &mut self,
        kind: &BulletKind,
        index: usize,
        recipe: &Recipe,
        member: &Member,
        batch: &mut Vec<Entity>,
    ) -> Outcome<()> {
        let speed = self.bounded(recipe.speed * member.scale + member.extra_speed, "speed")?;
        let (accel, (turn, turns)) = (self.bounded(recipe.accel * member.scale, "accel")?, recipe.turn);
        let (position, is_hostile) = (self.scope.position + member.offset, self.casting.side == Side::Hostile);
        if recipe.life == 0 || (is_hostile && self.arena.is_too_near_to_fire(position)) {
            return Ok(());
        }
        if self.scope.index == 0 && !recipe.sprite.is_hidden() {
            self.arena.events.push(
                if is_hostile { Happening::Fired } else { Happening::ShipFired },
                Body::at(position),
                recipe.sprite,
            );
        }

        let body = Body { position, velocity: member.heading * speed };
        let tag = Tag { generation: 0, end: self.now.saturating_add(recipe.life - 1) };
        batch.push(Entity { body, motion: Straight {}.into(), sprite: recipe.sprite, tag, role: recipe.role });
        let last = batch.len() - 1;
        // A straight row's heading is that of its velocity, so it must be clearly moving forward.
        if !matches!(kind.course, Course::Plain) || accel != 0.0 || turns || speed <= 1e-3 {
            let (Vec2 { x: heading_x, y: heading_y }, turn_sin) = (member.heading, turn.y * member.handedness as f32);
            batch[last].motion = recipe.motion;
            batch[last].motion.set_course(Steered { heading_x, heading_y, speed, accel, turn_cos: turn.x, turn_sin });
        }
        if !kind.run.is_empty() {
            let handle = self.arena.entities.spawn(batch.remove(last));
            self.make_room_for_script()?;
            let heritage = Heritage {
                round: self.scope.round,
                is_mirrored: member.handedness < 0.0,
                random: self.scope.random.fork(),
            };
            self.scripts.start(self.pattern, Entry::Bullet(index as u32), Owner::Bullet(handle), heritage);
        } else if batch.len() == BATCH {
            self.arena.entities.spawn_all(batch);
        }
        Ok(())
    }

    fn motion(&mut self, firing: &Firing, member: &Member) -> Outcome<Motion> {
        let (course, handedness) = (Steered::default(), member.handedness);
        Ok(match &firing.kind.course {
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
        })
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

    pub fn make_room_for_bullets(&mut self, more: usize) -> Outcome<()> {
        self.scripts.patterns[self.pattern].last_fire = self.place;
        if self.scripts.make_room_for_bullets(self.pattern, more, self.arena) {
            Ok(())
        } else {
            Err(self.limit(Limit::Bullets))
        }
    }

    pub fn make_room_for_script(&mut self) -> Outcome<()> {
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
        self.for_each_member(&spread, |runner, member| runner.light_one(laser, member))
    }

    fn light_one(&mut self, laser: &pattern::Laser, member: &Member) -> Outcome<()> {
        let (is_hostile, damage) = (self.casting.side == Side::Hostile, self.damage(&laser.damage)?);
        let warning = laser.warning.as_ref().map_or(Ok(0), |warning| self.count(warning, "warning"))?;
        let lit = self.now.saturating_add(if is_hostile { warning.max(LEAST_WARNING) } else { warning });
        let laser = Laser {
            pattern: self.pattern,
            place: self.place,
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
