//! What a player has chosen for practice, and the menu entries that change it.

use super::menu::{Entry, cycled, wrapped};
use crate::game::{Practice, content::Content};

const MAX_STOCK: u32 = 8;
const SPEEDS: [u32; 6] = [25, 50, 70, 85, 100, 125];
const SEEDS: usize = 99;

#[derive(Clone, Copy, PartialEq)]
pub struct PracticeChoices {
    pub start: Practice,
    /// A percentage.
    pub speed: u32,
    /// `None` for the one that the story has.
    pub seed: Option<u64>,
    pub has_ghost: bool,
}

impl Default for PracticeChoices {
    fn default() -> PracticeChoices {
        PracticeChoices { start: Practice::default(), speed: 100, seed: None, has_ghost: false }
    }
}

#[derive(Clone, Copy)]
pub enum Setting {
    Lives,
    Bombs,
    Power,
    Speed,
    Seed,
    Ghost,
}

/// Goes round `None`, and each number from `least` to `most`.
fn stepped(number: Option<u32>, step: i32, least: u32, most: u32) -> Option<u32> {
    let place = number.map_or(0, |number| number + 1 - least);
    (wrapped(place as usize, step, (most + 2 - least) as usize) as u32).checked_sub(1).map(|index| index + least)
}

impl PracticeChoices {
    /// Whether a run that starts so cannot be compared with others.
    pub fn change_the_run(self) -> bool {
        PracticeChoices { has_ghost: false, ..self } != PracticeChoices::default()
    }

    pub fn entries<T>(self, choice: impl Fn(Setting) -> T) -> [Entry<T>; 6] {
        let or_usual = |number: Option<u64>| number.map_or("as usual".to_owned(), |number| number.to_string());
        let Practice { spare_lives, bombs, power, .. } = self.start;
        [
            (Setting::Lives, "Spare lives", or_usual(spare_lives.map(u64::from))),
            (Setting::Bombs, "Bombs", or_usual(bombs.map(u64::from))),
            (Setting::Power, "Power", or_usual(power.map(u64::from))),
            (Setting::Speed, "Speed", format!("{}%", self.speed)),
            (Setting::Seed, "Seed", or_usual(self.seed)),
            (Setting::Ghost, "Best try's ghost", if self.has_ghost { "on" } else { "off" }.to_owned()),
        ]
        .map(|(setting, label, value)| Entry::setting(choice(setting), label, value))
    }

    pub fn change(&mut self, setting: Setting, step: i32, content: &Content) {
        let Practice { spare_lives, bombs, power, .. } = &mut self.start;
        match setting {
            Setting::Lives => *spare_lives = stepped(*spare_lives, step, 0, MAX_STOCK),
            Setting::Bombs => *bombs = stepped(*bombs, step, 0, MAX_STOCK),
            Setting::Power => *power = stepped(*power, step, 1, content.tuning.power.levels),
            Setting::Speed => self.speed = cycled(&SPEEDS, self.speed, step),
            Setting::Seed => {
                self.seed = stepped(self.seed.map(|seed| seed as u32), step, 2, SEEDS as u32).map(u64::from)
            }
            Setting::Ghost => self.has_ghost ^= true,
        }
    }
}
