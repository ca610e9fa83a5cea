//! What the engine's collisions mean for the score and the ship.

use super::items::{collect, drop_experience, drop_points};
use super::lives::hit_ship;
use super::{Item, LastHit, Reward, Run};
use crate::engine::{Arena, Enemy, EventKind, Hit, HitBy, Id, Listener, Patterns, Sprite};

impl Listener for Run {
    #[inline]
    fn enemy_died(&mut self, id: Id, enemy: Enemy, arena: &mut Arena) {
        let Reward { score, drops } = Reward::of(enemy);
        self.tally.kills += 1;
        self.score(score.into());
        self.limelight.applaud(&self.content.tuning.limelight);
        let position = || arena.entities.at(id).body.position;
        if drops > 0 && self.mode.drops_experience {
            drop_experience(drops, position(), self, arena);
        } else if drops > 0 {
            drop_points(drops.into(), position(), self, arena);
        }
    }

    #[inline]
    fn player_hit(&mut self, hit: Hit, arena: &mut Arena, patterns: &Patterns) {
        // Within a swarm there are thousands of hits in a tick, and only the first is kept.
        if arena.events.count(EventKind::PlayerHit) == 0 {
            let origin = match hit.by {
                HitBy::Bullet(source) => source.map(|source| patterns.bullet_origin(source)),
                HitBy::Laser(pattern, place) => Some(patterns.laser_origin(pattern, place)),
                HitBy::Enemy => None,
            };
            self.last_hit = Some(LastHit { hit, origin });
        }
        let weight = if let HitBy::Enemy = hit.by { (hit.sprite.radius() / 5.0).clamp(1.0, 3.0) } else { 1.0 };
        hit_ship(weight, self, arena);
    }

    fn grazed(&mut self) {
        self.tally.grazes += 1;
        self.score(self.content.tuning.score.graze.into());
        self.limelight.applaud(&self.content.tuning.limelight);
    }

    fn collected(&mut self, pickup: Sprite, arena: &mut Arena) {
        collect(Item::of(pickup), self, arena);
    }
}
