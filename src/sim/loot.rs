//! What is left when something ends, and what it is worth.

use super::{
    arena::Arena,
    entity::{Body, Entity, Sprite},
    event::Happening,
    rules::{Drifting, Item, Pickup, Remains},
    store::{Id, Kind, TableId},
};
use glam::{Vec2, vec2};

/// Past this many pickups on the field, a cancelled bullet scores at once instead of becoming one.
const MOST_SPARKS: usize = 2000;
/// The same for the horde's experience.
const MOST_GEMS: usize = 60_000;
const GEMS_IN_A_JEWEL: u8 = 10;

impl Arena {
    /// Removes the hostile bullets, and the lasers that start, within `radius`. With `rewards`, they become score items.
    pub(super) fn cancel_bullets(&mut self, centre: Vec2, radius: f32, rewards: bool) {
        self.lasers.retain(|laser| !laser.is_hostile() || laser.origin.position.distance(centre) > radius);
        for table in TableId::of_kind(Kind::Bullet) {
            let (mut visible, mut next) = (self.entities[table].mark_within(centre, radius), 0);
            // The first are seen to burst, and become items. There may be a million more, which only score.
            while let Some(slot) = self.entities[table].next_marked(next) {
                let leaves_item = rewards && self.entities[TableId::Pickups].count() < MOST_SPARKS;
                if !leaves_item && !self.events.wants(Happening::BulletCancelled) {
                    break;
                }
                let Entity { body, sprite, .. } = self.entities[table].read(slot);
                if !sprite.is_hidden() {
                    self.events.push(Happening::BulletCancelled, body, sprite);
                    if leaves_item {
                        self.drop_item(Item::Spark, body.position);
                        visible -= 1;
                    }
                }
                next = slot + 1;
            }
            self.tally.score += if rewards { visible * u64::from(self.content.tuning.score.spark) } else { 0 };
            self.entities[table].reap();
        }
    }

    /// Removes an entity, and deals with what it leaves.
    pub(super) fn destroy(&mut self, id: Id) {
        self.leave_remains(id);
        self.entities[id.table()].remove(&[id.slot()]);
    }

    #[inline]
    pub(super) fn leave_remains(&mut self, id: Id) {
        match self.entities[id.table()].remains(id.slot()) {
            Remains::Nothing => {}
            Remains::Wreck { score, drops } => {
                self.tally.kills += 1;
                self.tally.score += u64::from(score);
                if drops > 0 {
                    self.drop_loot(drops, self.entities.read(id).body.position);
                }
                self.report(Happening::EnemyDied, id);
            }
            Remains::Reward(item) => {
                self.reward(item);
                self.report(Happening::Collected, id);
            }
        }
    }

    fn drop_loot(&mut self, drops: u8, position: Vec2) {
        let Some(vigour) = self.ship.vigour else {
            return self.drop_items(drops.into(), position);
        };
        if self.entities[TableId::Pickups].count() >= MOST_GEMS {
            self.tally.experience += u64::from(drops);
        } else {
            (0..drops % GEMS_IN_A_JEWEL).for_each(|_| self.drop_item(Item::Gem, position));
            (0..drops / GEMS_IN_A_JEWEL).for_each(|_| self.drop_item(Item::Jewel, position));
        }
        if drops >= GEMS_IN_A_JEWEL && self.random.f32() < vigour.heart_chance {
            self.drop_item(Item::Heart, position);
        }
    }

    /// A stage's: point items, and some power while the ship can hold more.
    pub(super) fn drop_items(&mut self, count: u32, position: Vec2) {
        for _ in 0..count {
            let is_power = self.tally.drops.is_multiple_of(self.content.tuning.power.one_drop_in.into())
                && self.power_level() < self.content.tuning.power.levels;
            self.tally.drops += 1;
            self.drop_item(if is_power { Item::Power } else { Item::Point }, position);
        }
    }

    fn gain_power(&mut self) {
        let level = self.power_level();
        if level == self.content.tuning.power.levels {
            return self.reward(Item::Point);
        }
        self.ship.power += 1;
        if self.power_level() > level {
            self.events.push(Happening::PoweredUp, self.ship.body, Sprite::default());
        }
    }

    pub(super) fn drop_item(&mut self, item: Item, position: Vec2) {
        let radius = match item {
            Item::Spark => 3.0,
            Item::Gem => 2.2,
            Item::Point | Item::Jewel => 5.0,
            Item::Power => 5.8,
            Item::Bomb | Item::Life | Item::Heart => 8.0,
        };
        let toss = vec2(self.random.f32(), self.random.f32()) - 0.5;
        let velocity =
            if self.field.follows_ship { toss * vec2(1.6, 0.8) } else { toss * vec2(5.0, -2.0) - vec2(0.0, 2.0) };
        let motion = Drifting { drawn: if item == Item::Spark { 1.0 } else { 0.0 } };
        let sprite = Sprite::new(item as u8, item.colour(), radius);
        self.entities.spawn(Entity::new(Body { position, velocity }, motion, sprite, Pickup(item)));
    }

    fn reward(&mut self, item: Item) {
        let score = &self.content.tuning.score;
        match item {
            Item::Spark => self.tally.score += u64::from(score.spark),
            Item::Point => self.tally.score += self.point_value(),
            Item::Bomb => self.ship.bombs += 1,
            Item::Life => self.gain_life(),
            Item::Power => self.gain_power(),
            Item::Gem => self.tally.experience += 1,
            Item::Jewel => self.tally.experience += u64::from(GEMS_IN_A_JEWEL),
            Item::Heart => self.ship.vigour.iter_mut().for_each(|vigour| vigour.heal(vigour.heart_health)),
        }
    }

    /// Every graze raises it, so that risk pays.
    pub fn point_value(&self) -> u64 {
        let score = &self.content.tuning.score;
        u64::from(score.point) + self.tally.grazes * u64::from(score.point_per_graze)
    }
}
