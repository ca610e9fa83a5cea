//! What a player can achieve in one run of the horde, and what that unlocks for the next.

use super::arsenal::{Weapon, weapon_index};
use crate::engine::pattern::look::words;
use crate::game::content::{Known, values::named};
use crate::problem::grouped;
use crate::ron::{Cursor, Fields};

words!(Goal, "goal": Minutes, Kills, Level, Chests, Evolutions, Bosses);

pub struct Achievement {
    /// It is saved by this.
    pub name: String,
    pub goal: Goal,
    pub count: u32,
    /// An index into `Horde::weapons`. Until this is achieved, no card offers it.
    pub weapon: Option<usize>,
    /// Until this is achieved, the horde's page does not start a run with it.
    pub ship: Option<String>,
}

impl Achievement {
    fn read(f: &mut Fields, weapons: &[Weapon], known: Known) -> Achievement {
        let ship = f.get("ship").filter(|&ship| named(ship, "ship", known.ships).is_some());
        Achievement {
            name: f.need("name").text().to_owned(),
            goal: Goal::read(f.need("goal")),
            count: f.need("count").whole(1..=u32::MAX),
            weapon: f.get("weapon").and_then(|weapon| weapon_index(weapon, weapons)),
            ship: ship.map(|ship| ship.text().to_owned()),
        }
    }

    /// As in "Open 3 chests".
    pub fn task(&self) -> String {
        let (verb, one, many) = match self.goal {
            Goal::Minutes => ("Last", "a minute", "minutes"),
            Goal::Kills => ("Defeat", "an enemy", "enemies"),
            Goal::Chests => ("Open", "a chest", "chests"),
            Goal::Evolutions => ("Evolve", "a weapon", "weapons"),
            Goal::Bosses => ("Beat", "a boss", "bosses"),
            Goal::Level => return format!("Reach level {}", self.count),
        };
        if self.count == 1 { format!("{verb} {one}") } else { format!("{verb} {} {many}", grouped(self.count)) }
    }
}

pub(super) fn read_achievements(list: Option<Cursor>, weapons: &[Weapon], known: Known) -> Vec<Achievement> {
    let mut achievements: Vec<Achievement> = Vec::new();
    for cursor in list.into_iter().flat_map(Cursor::list) {
        let achievement = cursor.record(|f| Achievement::read(f, weapons, known));
        if achievements.iter().any(|other| other.name == achievement.name) {
            cursor.report(|| "another achievement has this name; they are saved by it".to_owned());
        }
        achievements.push(achievement);
    }
    achievements
}
