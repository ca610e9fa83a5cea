//! The saved records: how each boss attack has gone, the best that each ship has done in the story, and what has been
//! achieved in the horde.

use super::file::{DIFFICULTIES, SaveData, read_difficulty, ron_string};
use crate::game::Difficulty;
use crate::ron::{Cursor, Fields};

/// A boss's attack on one difficulty. `number` counts from 1, as in `stage2:4`.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackKey {
    pub stage: String,
    pub number: usize,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttackRecord {
    pub tries: u32,
    /// The tries that won its bonus.
    pub captures: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipRecord {
    pub best: u64,
    /// Whether the story has been won without a continue.
    pub is_cleared: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    attacks: Vec<(AttackKey, AttackRecord)>,
    ships: Vec<((String, Difficulty), ShipRecord)>,
    /// By name.
    achievements: Vec<String>,
}

fn find<K: PartialEq, V: Copy + Default>(list: &[(K, V)], key: &K) -> V {
    list.iter().find(|(other, _)| other == key).map(|&(_, record)| record).unwrap_or_default()
}

fn find_or_add<K: PartialEq, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = list.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
        list.push((key, V::default()));
        list.len() - 1
    });
    &mut list[index].1
}

impl Records {
    pub fn attack(&self, key: &AttackKey) -> AttackRecord {
        find(&self.attacks, key)
    }

    pub fn attack_mut(&mut self, key: &AttackKey) -> &mut AttackRecord {
        find_or_add(&mut self.attacks, key.clone())
    }

    pub fn ship(&self, ship: &str, difficulty: Difficulty) -> ShipRecord {
        find(&self.ships, &(ship.to_owned(), difficulty))
    }

    pub fn has_achieved(&self, name: &str) -> bool {
        self.achievements.iter().any(|achieved| achieved == name)
    }

    pub fn achieve(&mut self, name: &str) {
        self.achievements.extend((!self.has_achieved(name)).then(|| name.to_owned()));
    }

    /// Keeps the better of what is there and `run`.
    pub fn add_story(&mut self, ship: &str, difficulty: Difficulty, run: ShipRecord) {
        let record = find_or_add(&mut self.ships, (ship.to_owned(), difficulty));
        *record = ShipRecord { best: record.best.max(run.best), is_cleared: record.is_cleared || run.is_cleared };
    }
}

impl SaveData for Records {
    const FILE: &str = "records.ron";

    fn read(file: &mut Fields) -> Records {
        let attack = |cursor: Cursor| {
            cursor.record(|f| {
                let [number, tries, captures] =
                    ["number", "tries", "captures"].map(|it| f.need(it).whole(0..=u32::MAX));
                let (stage, difficulty) = (f.need("stage").text().to_owned(), read_difficulty(f.need("difficulty")));
                (AttackKey { stage, number: number as usize, difficulty }, AttackRecord { tries, captures })
            })
        };
        let ship = |cursor: Cursor| {
            cursor.record(|f| {
                let key = (f.need("ship").text().to_owned(), read_difficulty(f.need("difficulty")));
                (key, ShipRecord { best: f.need("best").number() as u64, is_cleared: f.need("cleared").flag() })
            })
        };
        Records {
            attacks: file.need("attacks").list().map(attack).collect(),
            ships: file.need("ships").list().map(ship).collect(),
            achievements: file
                .get("achievements")
                .into_iter()
                .flat_map(Cursor::list)
                .map(|it| it.text().into())
                .collect(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec!["attacks: [".to_owned()];
        for (AttackKey { stage, number, difficulty }, AttackRecord { tries, captures }) in &self.attacks {
            let (stage, difficulty) = (ron_string(stage), DIFFICULTIES[*difficulty as usize]);
            lines.push(format!(
                "    (stage: {stage}, number: {number}, difficulty: {difficulty}, tries: {tries}, captures: {captures}),"
            ));
        }
        lines.extend(["],", "ships: ["].map(str::to_owned));
        for ((ship, difficulty), ShipRecord { best, is_cleared }) in &self.ships {
            let (ship, difficulty) = (ron_string(ship), DIFFICULTIES[*difficulty as usize]);
            lines.push(format!("    (ship: {ship}, difficulty: {difficulty}, best: {best}, cleared: {is_cleared}),"));
        }
        lines.extend(["],", "achievements: ["].map(str::to_owned));
        lines.extend(self.achievements.iter().map(|name| format!("    {},", ron_string(name))));
        lines.push("],".to_owned());
        lines
    }
}
