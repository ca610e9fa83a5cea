//! `assets/enemies.ron`: the kinds of enemy that stages call on.

use super::values::pattern_path;
use super::{Portrait, ShipKinds};
use crate::engine::pattern::{
    GameNames,
    look::{AnyLook, Colour},
};
use crate::engine::{Durability, Enemy, Programs, Sprite};
use crate::game::Reward;
use crate::ron::{Cursor, Fields};
use crate::trees::CollectTree;
use crate::words::ENEMY;
use std::{collections::BTreeMap, sync::Arc};

pub use crate::engine::pattern::look::EnemyLook;

pub struct EnemyKind {
    pub sprite: Sprite,
    pub portrait: Portrait,
    pub enemy: Enemy,
    pub attack: Option<String>,
}

/// By name.
pub type EnemyKinds = BTreeMap<String, Arc<EnemyKind>>;

fn read_enemy(f: &mut Fields, known: Known) -> EnemyKind {
    let given = f.need("look");
    let look = known.names.look::<EnemyLook>(given);
    let colour = f.colour().map_or(look.colour_or(Colour::White), Colour::read);
    // A misspelt look is one mistake, and not a missing size as well.
    let is_built_in = EnemyLook::NAMES.iter().any(|name| given.is(name));
    let size = if is_built_in { Some(f.need("size")) } else { f.get("size") };
    let size = size.map(|size| size.within(AnyLook::SIZES)).or(look.own_size()).unwrap_or_default();
    let sprite = Sprite::of(look, colour, size);
    let health = f.get("health").map_or(1, |health| health.whole(1..=10_000_000)) as i32;
    let score = f.get("score").map_or(0, |score| score.whole(0..=60_000)) as u16;
    let drops = f.get("drops").map_or(0, |drops| drops.whole(0..=200)) as u8;
    let attack = f.get("attack").map(|path| pattern_path(path, known.patterns));
    let enemy = Reward { score, drops }.enemy(health, Durability::Solid);
    EnemyKind { sprite, portrait: Portrait::of_enemy(look), enemy, attack }
}

pub fn read_enemies(root: Cursor, known: Known) -> EnemyKinds {
    let kind = |cursor: Cursor| Arc::new(cursor.record_of(&ENEMY, |f| read_enemy(f, known)));
    root.map().into_iter().map(|(name, cursor)| (name.to_owned(), kind(cursor))).collect_tree()
}

/// What an enemy, a stage or the horde can name.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub patterns: &'a Programs,
    pub enemies: &'a EnemyKinds,
    pub ships: &'a ShipKinds,
    pub names: &'a GameNames,
}
