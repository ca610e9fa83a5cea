//! `assets/enemies.ron`: the kinds of enemy that stages call on.

use super::{Patterns, pattern_path};
use crate::{
    ordered::gathered,
    pattern::look::{Colour, words},
    ron::Cursor,
    sim::{
        entity::Sprite,
        rules::{Build, Enemy},
    },
};
use std::{collections::BTreeMap, rc::Rc};

words!(
    /// An enemy's silhouette.
    Hull, "look": Moth, Wasp, Lantern, Manta, Heron, Queen, Mite, Disc, Beetle, Hornet, Ray, Comet,
    Shard, Spider, Snowdrop, Owl, Stag, Cog, Eye, Astrolabe, Phoenix
);

pub struct EnemyKind {
    pub sprite: Sprite,
    pub enemy: Enemy,
    pub attack: Option<String>,
}

pub fn read_enemies(root: Cursor, patterns: &Patterns) -> BTreeMap<String, Rc<EnemyKind>> {
    let kind = |cursor: Cursor| {
        cursor.record(|f| EnemyKind {
            sprite: Sprite::new(
                Hull::read(f.need("look")) as u8,
                f.colour().map_or(Colour::White, Colour::read),
                f.need("size").within(1.0..=200.0),
            ),
            enemy: Enemy {
                health: f.get("health").map_or(1, |health| health.whole(1..=10_000_000)) as i32,
                score: f.get("score").map_or(0, |score| score.whole(0..=60_000)) as u16,
                drops: f.get("drops").map_or(0, |drops| drops.whole(0..=200)) as u8,
                build: Build::Solid,
            },
            attack: f.get("attack").map(|path| pattern_path(path, patterns)),
        })
    };
    gathered(root.map().into_iter().map(|(name, cursor)| (name.to_owned(), Rc::new(kind(cursor)))))
}
