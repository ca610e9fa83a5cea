//! The horde's swarms and bosses.

use super::{curve::Curve, fields::seconds};
use crate::engine::Crowding;
use crate::game::content::{EnemyKind, Known, values::named};
use crate::ron::{Cursor, Fields};
use std::sync::Arc;

/// A kind of enemy, and how it moves.
#[derive(Clone)]
pub struct HordeEnemy {
    pub kind: Arc<EnemyKind>,
    pub motion: Crowding,
}

pub struct Swarm {
    pub enemy: HordeEnemy,
    pub alive: Curve,
}

pub struct HordeBoss {
    pub name: String,
    pub tick: u32,
    pub enemy: HordeEnemy,
    pub has_chest: bool,
}

impl HordeEnemy {
    pub(super) fn read(f: &mut Fields, known: Known) -> Option<HordeEnemy> {
        let motion = Crowding {
            speed: f.need("speed").within(0.0..=20.0),
            agility: f.get("agility").map_or(0.12, |agility| agility.within(0.001..=1.0)),
            range: f.get("range").map_or(0.0, |range| range.within(0.0..=700.0)),
            swirl: f.get("swirl").map_or(0.0, |swirl| swirl.within(-2.0..=2.0)),
            is_pushed: f32::from(!f.get("flies").is_some_and(Cursor::flag)),
            ..Crowding::default()
        };
        Some(HordeEnemy { kind: named(f.need("enemy"), "enemy", known.enemies)?.clone(), motion })
    }
}

impl HordeBoss {
    pub(super) fn read(f: &mut Fields, known: Known) -> Option<HordeBoss> {
        let (name, tick) = (f.need("name").text().to_owned(), seconds(f.need("second")));
        let has_chest = f.get("chest").is_some_and(Cursor::flag);
        Some(HordeBoss { name, tick, has_chest, enemy: HordeEnemy::read(f, known)? })
    }
}

pub(super) fn read_swarms(list: Cursor, known: Known) -> Vec<Swarm> {
    let mut swarms: Vec<Swarm> = Vec::new();
    for cursor in list.list() {
        let (alive, Some(enemy)) = cursor.record(|f| (Curve::read(f.need("alive")), HordeEnemy::read(f, known))) else {
            continue;
        };
        let (sprite, mut others) = (enemy.kind.sprite, swarms.iter().map(|other| other.enemy.kind.sprite));
        if others.any(|other| other.has_same_look(sprite) && other.colour() == sprite.colour()) {
            cursor.report(|| "another swarm has this enemy's look and colour; they are told apart by those".to_owned());
        }
        swarms.push(Swarm { enemy, alive });
    }
    swarms
}
