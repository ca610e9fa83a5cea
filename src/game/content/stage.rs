//! `assets/stages/*.ron`: a stage's waves and bosses.

use super::text::paragraph;
use super::values::{named, pattern_path, point, ticks};
use super::{
    BackgroundLayer, EnemyKind, Known, Line, Path, SceneryName, Speakers, read_background, read_lines, read_speakers,
};
use crate::engine::pattern::look::words;
use crate::game::Item;
use crate::problem::{Place, Problem};
use crate::ron::{Cursor, Fields};
use crate::trees::CollectTree;
use crate::words::{ACTS, ATTACK, BOSS, DIALOGUE, SQUAD, STAGE, WAVES};
use glam::Vec2;
use std::{collections::BTreeMap, sync::Arc};

/// Where a boss stays unless its attack says otherwise, and so where the studio fires an attack from.
pub const BOSS_HOME: Vec2 = Vec2::new(0.0, -120.0);

type Paths = BTreeMap<String, Arc<Path>>;

pub struct Stage {
    pub name: String,
    pub about: String,
    pub sky: Sky,
    /// In place of the sky.
    pub scenery: Option<SceneryName>,
    /// Over the sky, from back to front.
    pub background: Vec<BackgroundLayer>,
    /// The stem of a file in `assets/music`, or a name in `assets/sounds.ron`.
    pub music: String,
    /// The level that the ship starts with when the stage is played alone.
    pub power: u32,
    /// The scene that follows it in the story.
    pub next: Option<String>,
    /// What the limelight follows, round and round. With none, the stage has no limelight.
    pub limelight: Option<Arc<Path>>,
    pub acts: Vec<Act>,
    /// Where `music` and `next` are written. Whether what they name exists is not known when the stage is read.
    pub music_place: Place,
    pub next_place: Place,
    /// Mistakes that do not stop it from being played.
    pub warnings: Vec<Problem>,
}

pub enum Act {
    Waves { ticks: u32, squads: Vec<Squad>, hints: Vec<Hint> },
    Boss(Boss),
    Dialogue(Vec<Line>),
}

/// Words on the field that do not stop the game.
pub struct Hint {
    pub at: u32,
    pub text: String,
}

/// Enemies of one kind that follow each other along one path.
pub struct Squad {
    /// Where it is written, and the names that it gives.
    pub place: Place,
    pub enemy_name: String,
    pub path_name: String,
    pub at: u32,
    pub enemy: Arc<EnemyKind>,
    pub path: Arc<Path>,
    pub count: u32,
    /// Ticks between one member and the next.
    pub gap: u32,
    /// Moves the whole path, and again by `step` for each next member.
    pub shift: Vec2,
    pub step: Vec2,
    /// What x is multiplied by: once for a squad, twice for one with a mirror image.
    pub flips: &'static [f32],
}

pub struct Boss {
    pub name: String,
    pub about: String,
    pub enemy: Arc<EnemyKind>,
    /// What plays in place of the stage's while it is there, and where that is written.
    pub music: Option<(String, Place)>,
    /// Behind its named attacks.
    pub scenery: Option<SceneryName>,
    /// Said once it has entered, before its first attack.
    pub dialogue: Vec<Line>,
    /// At least one.
    pub attacks: Vec<Attack>,
    pub prize: Option<Item>,
}

pub struct Attack {
    /// Where it is written.
    pub place: Place,
    /// Empty for a plain attack, which has no bonus either.
    pub name: String,
    pub pattern: String,
    /// `None` for one that has to be survived.
    pub health: Option<i32>,
    pub ticks: u32,
    pub bonus: u32,
    pub home: Vec2,
    /// How far to either side of `home` the boss wanders.
    pub roam: f32,
    /// In place of the stage's.
    pub limelight: Option<Arc<Path>>,
}

words!(Sky, "sky": Sea, Frost, Stars, Black);
words!(Sides, "side": AsWritten, Mirrored, Both);
words!(Prize, "prize": Bomb, Life);

fn text_or(fields: &mut Fields, name: &'static str, default: &str) -> String {
    fields.get(name).map_or(default, Cursor::text).to_owned()
}

fn limelight(fields: &mut Fields, paths: &Paths) -> Option<Arc<Path>> {
    named(fields.get("limelight")?, "path", paths).cloned()
}

fn hint(cursor: Cursor) -> Hint {
    let [at, text] = cursor.items("(tick, text)");
    Hint { at: ticks(at), text: paragraph(text, "split it into two hints") }
}

impl Stage {
    pub fn read(root: Cursor, known: Known) -> Stage {
        root.record_of(&STAGE, |file| {
            let paths = file.get("paths").map(Cursor::map).unwrap_or_default();
            let paths =
                paths.into_iter().map(|(name, path)| (name.to_owned(), Arc::new(Path::read(path)))).collect_tree();
            let speakers = file.get("speakers").map(|map| read_speakers(map, known)).unwrap_or_default();
            let (music, next) = (file.get("music"), file.get("next"));
            Stage {
                name: file.need("name").text().to_owned(),
                about: text_or(file, "about", ""),
                sky: file.get("sky").map_or(Sky::Sea, Sky::read),
                scenery: file.get("scenery").map(SceneryName::read),
                background: file.get("background").map(|list| read_background(list, known.names)).unwrap_or_default(),
                music: music.map_or("stage1", Cursor::text).to_owned(),
                power: file.get("power").map_or(1, |power| power.whole(1..=super::tuning::MAX_POWER_LEVELS as u32)),
                next: next.map(|next| next.text().to_owned()),
                limelight: limelight(file, &paths),
                acts: file.need("acts").list().filter_map(|act| Act::read(act, &paths, &speakers, known)).collect(),
                music_place: music.unwrap_or(root).place,
                next_place: next.unwrap_or(root).place,
                warnings: root.take_warnings(),
            }
        })
    }

    /// Every boss attack in order, with the index of its act and its index in that.
    pub fn attacks(&self) -> impl Iterator<Item = (usize, usize, &Attack)> {
        self.acts.iter().enumerate().flat_map(|(index, act)| {
            let attacks = if let Act::Boss(boss) = act { &boss.attacks[..] } else { &[] };
            attacks.iter().enumerate().map(move |(within, attack)| (index, within, attack))
        })
    }

    pub fn bosses(&self) -> impl Iterator<Item = &Boss> {
        self.acts.iter().filter_map(|act| if let Act::Boss(boss) = act { Some(boss) } else { None })
    }

    /// Its own, and its bosses'.
    pub fn all_scenery(&self) -> impl Iterator<Item = &SceneryName> {
        self.scenery.iter().chain(self.bosses().flat_map(|boss| &boss.scenery))
    }

    /// The pattern files that it fires.
    pub fn patterns(&self) -> Vec<&str> {
        let mut paths = Vec::new();
        for act in &self.acts {
            match act {
                Act::Waves { squads, .. } => {
                    paths.extend(squads.iter().filter_map(|squad| squad.enemy.attack.as_deref()))
                }
                Act::Boss(boss) => paths.extend(boss.attacks.iter().map(|attack| attack.pattern.as_str())),
                Act::Dialogue(_) => {}
            }
        }
        paths
    }
}

impl Act {
    pub fn squads(&self) -> &[Squad] {
        if let Act::Waves { squads, .. } = self { squads } else { &[] }
    }

    /// What is said in it.
    pub fn dialogue(&self) -> &[Line] {
        match self {
            Act::Waves { .. } => &[],
            Act::Boss(boss) => &boss.dialogue,
            Act::Dialogue(lines) => lines,
        }
    }

    fn read(cursor: Cursor, paths: &Paths, speakers: &Speakers, known: Known) -> Option<Act> {
        match cursor.one_of(&ACTS)?.name {
            "Waves" => cursor.record_of(&WAVES, |f| {
                let ticks = ticks(f.need("ticks"));
                let read = |cursor: Cursor| {
                    cursor
                        .record_of(&SQUAD, |f| Squad::read(cursor.place, f, paths, known))
                        .inspect(|squad| squad.warn_if_late(ticks, cursor))
                };
                let hints = f.get("hints").into_iter().flat_map(Cursor::list).map(hint).collect();
                Some(Act::Waves { squads: f.need("squads").list().filter_map(read).collect(), ticks, hints })
            }),
            "Boss" => cursor.record_of(&BOSS, |f| Boss::read(f, paths, speakers, known)).map(Act::Boss),
            _ => Some(Act::Dialogue(cursor.record_of(&DIALOGUE, |f| read_lines(f.need("lines"), speakers, known)))),
        }
    }
}

impl Squad {
    fn warn_if_late(&self, act_ticks: u32, cursor: Cursor) {
        // Even an act of no ticks plays its first.
        let late = (0..self.count).filter(|member| self.at + member * self.gap >= act_ticks.max(1)).count() as u32;
        let ended = format!("after its act of {act_ticks} ticks has ended");
        if late == self.count {
            cursor.warn(|| format!("this squad never appears: it starts on tick {}, {ended}", self.at));
        } else if late > 0 {
            cursor.warn(|| format!("{late} of this squad's {} members would start {ended}", self.count));
        }
    }

    fn read(place: Place, f: &mut Fields, paths: &Paths, known: Known) -> Option<Squad> {
        let (enemy_name, path_name) = (f.need("enemy"), f.need("path"));
        let (enemy, path) = (named(enemy_name, "enemy", known.enemies), named(path_name, "path", paths));
        Some(Squad {
            place,
            enemy_name: enemy_name.as_text().unwrap_or_default().to_owned(),
            path_name: path_name.as_text().unwrap_or_default().to_owned(),
            at: ticks(f.need("at")),
            count: f.get("count").map_or(1, |count| count.whole(1..=1000)),
            gap: f.get("gap").map_or(0, ticks),
            shift: f.get("shift").map(point).unwrap_or_default(),
            step: f.get("step").map(point).unwrap_or_default(),
            flips: match f.get("side").map_or(Sides::AsWritten, Sides::read) {
                Sides::AsWritten => &[1.0],
                Sides::Mirrored => &[-1.0],
                Sides::Both => &[1.0, -1.0],
            },
            // Last, so that a bad name does not make the fields above look unknown.
            enemy: enemy?.clone(),
            path: path?.clone(),
        })
    }
}

impl Boss {
    fn read(f: &mut Fields, paths: &Paths, speakers: &Speakers, known: Known) -> Option<Boss> {
        let list = f.need("attacks");
        let attacks: Vec<Attack> = list
            .list()
            .map(|attack| attack.record_of(&ATTACK, |f| Attack::read(attack.place, f, paths, known)))
            .collect();
        if attacks.is_empty() {
            list.report(|| "a boss needs at least one attack".to_owned());
        }
        Some(Boss {
            name: f.need("name").text().to_owned(),
            about: text_or(f, "about", ""),
            music: f.get("music").map(|music| (music.text().to_owned(), music.place)),
            scenery: f.get("scenery").map(SceneryName::read),
            dialogue: f.get("dialogue").map(|lines| read_lines(lines, speakers, known)).unwrap_or_default(),
            attacks,
            prize: f.get("prize").map(|prize| if Prize::read(prize) == Prize::Bomb { Item::Bomb } else { Item::Life }),
            enemy: named(f.need("enemy"), "enemy", known.enemies)?.clone(),
        })
    }
}

impl Attack {
    pub fn is_plain(&self) -> bool {
        self.name.is_empty()
    }

    /// An attack for survival counts its health in ticks, so that its bar, and its pattern's `health`, run down with time.
    pub fn full_health(&self) -> i32 {
        self.health.unwrap_or(self.ticks.max(1) as i32)
    }

    fn read(place: Place, f: &mut Fields, paths: &Paths, known: Known) -> Attack {
        if let (None, Some(bonus)) = (f.get("name"), f.get("bonus")) {
            bonus.report(|| {
                "an attack with no `name` is plain, and has no bonus; name it, or remove `bonus`".to_owned()
            });
        }
        Attack {
            place,
            name: text_or(f, "name", ""),
            pattern: pattern_path(f.need("pattern"), known.patterns),
            health: f.get("health").map(|health| health.whole(1..=10_000_000) as i32),
            ticks: ticks(f.need("ticks")),
            bonus: f.get("bonus").map_or(0, |bonus| bonus.whole(0..=100_000_000)),
            home: f.get("home").map_or(BOSS_HOME, point),
            roam: f.get("roam").map_or(0.0, |roam| roam.within(0.0..=1000.0)),
            limelight: limelight(f, paths),
        }
    }
}
