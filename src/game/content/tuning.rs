//! `assets/tuning.ron`: the numbers that give the game its feel. The file says what each one means.

use super::values::{pattern_path, ticks};
use crate::engine::{Bounds, Programs, pattern::field_size};
use crate::ron::{Cursor, Fields};
use glam::Vec2;

pub(super) const MAX_POWER_LEVELS: usize = 8;

#[derive(Clone, Default)]
pub struct Tuning {
    pub field: Bounds,
    pub ship: ShipTuning,
    pub bomb: BombTuning,
    pub items: ItemTuning,
    pub score: ScoreTuning,
    pub power: PowerTuning,
    pub limelight: LimelightTuning,
}

#[derive(Clone, Default)]
pub struct ShipTuning {
    pub speed: f32,
    pub focused_speed: f32,
    pub hit_radius: f32,
    pub graze_radius: f32,
    pub no_fire_radius: f32,
    pub spare_lives: u32,
    pub bombs: u32,
    pub continues: u32,
    pub rescue_ticks: u32,
    pub safe_ticks: u32,
    pub weapon: String,
    pub focused_weapon: String,
}

#[derive(Clone, Default)]
pub struct BombTuning {
    pub ticks: u32,
    pub safe_ticks_after: u32,
    pub speed: f32,
    pub damage: i32,
}

#[derive(Clone, Default)]
pub struct ItemTuning {
    pub radius: f32,
    pub focused_radius: f32,
    pub top_zone: f32,
    pub speed: f32,
    pub fall_speed: f32,
}

#[derive(Clone, Default)]
pub struct ScoreTuning {
    pub graze: u32,
    pub spark: u32,
    pub point: u32,
    pub point_per_graze: u32,
    pub spare_life: u32,
    pub spare_bomb: u32,
    /// The scores at which a life is given.
    pub extra_lives: Vec<u32>,
}

#[derive(Clone)]
pub struct PowerTuning {
    pub levels: u32,
    pub items_per_level: u32,
    pub one_drop_in: u32,
}

/// For a file that does not give it: the ship's power never changes.
impl Default for PowerTuning {
    fn default() -> PowerTuning {
        PowerTuning { levels: 1, items_per_level: 1, one_drop_in: 1 }
    }
}

impl PowerTuning {
    /// The power items that make `level`.
    pub fn items_for(&self, level: u32) -> u32 {
        (level.clamp(1, self.levels) - 1) * self.items_per_level
    }
}

#[derive(Clone)]
pub struct LimelightTuning {
    pub radius: f32,
    pub levels: u32,
    pub claps_per_level: u32,
    pub patience_ticks: u32,
    pub fade_ticks: u32,
}

/// For a file that does not give it, such as the first release's.
impl Default for LimelightTuning {
    fn default() -> LimelightTuning {
        LimelightTuning { radius: 60.0, levels: 8, claps_per_level: 4, patience_ticks: 90, fade_ticks: 120 }
    }
}

fn distance(fields: &mut Fields, name: &'static str) -> f32 {
    fields.need(name).within(0.0..=1000.0)
}

fn amount(fields: &mut Fields, name: &'static str) -> u32 {
    fields.need(name).whole(0..=10_000_000)
}

impl Tuning {
    pub fn read(root: Cursor, patterns: &Programs) -> Tuning {
        let score = |cursor: Cursor| cursor.whole(1..=u32::MAX);
        root.record(|file| Tuning {
            field: file.need("field").record(|f| Bounds {
                centre: Vec2::ZERO,
                half_size: field_size(f) / 2.0,
                margin: distance(f, "margin"),
            }),
            ship: file.need("ship").record(|f| ShipTuning {
                speed: distance(f, "speed"),
                focused_speed: distance(f, "focused_speed"),
                hit_radius: distance(f, "hit_radius"),
                graze_radius: distance(f, "graze_radius"),
                no_fire_radius: distance(f, "no_fire_radius"),
                spare_lives: f.need("spare_lives").whole(0..=99),
                bombs: f.need("bombs").whole(0..=99),
                continues: f.get("continues").map_or(0, |continues| continues.whole(0..=99)),
                rescue_ticks: ticks(f.need("rescue_ticks")),
                safe_ticks: ticks(f.need("safe_ticks")),
                weapon: pattern_path(f.need("weapon"), patterns),
                focused_weapon: pattern_path(f.need("focused_weapon"), patterns),
            }),
            bomb: file.need("bomb").record(|f| BombTuning {
                ticks: ticks(f.need("ticks")),
                safe_ticks_after: ticks(f.need("safe_ticks_after")),
                speed: distance(f, "speed"),
                damage: amount(f, "damage") as i32,
            }),
            items: file.need("items").record(|f| ItemTuning {
                radius: distance(f, "radius"),
                focused_radius: distance(f, "focused_radius"),
                top_zone: distance(f, "top_zone"),
                speed: distance(f, "speed"),
                fall_speed: f.need("fall_speed").within(0.1..=100.0),
            }),
            score: file.need("score").record(|f| ScoreTuning {
                graze: amount(f, "graze"),
                spark: amount(f, "spark"),
                point: amount(f, "point"),
                point_per_graze: amount(f, "point_per_graze"),
                spare_life: amount(f, "spare_life"),
                spare_bomb: amount(f, "spare_bomb"),
                extra_lives: f.get("extra_lives").into_iter().flat_map(Cursor::list).map(score).collect(),
            }),
            power: file.get("power").map_or_else(PowerTuning::default, |power| {
                power.record(|f| PowerTuning {
                    levels: f.need("levels").whole(1..=MAX_POWER_LEVELS as u32),
                    items_per_level: f.need("items_a_level").whole(1..=1000),
                    one_drop_in: f.need("one_drop_in").whole(1..=1000),
                })
            }),
            limelight: file.get("limelight").map_or_else(LimelightTuning::default, |light| {
                light.record(|f| LimelightTuning {
                    radius: distance(f, "radius"),
                    levels: f.need("levels").whole(1..=99),
                    claps_per_level: f.need("claps_a_level").whole(1..=10_000),
                    patience_ticks: ticks(f.need("patience_ticks")),
                    fade_ticks: ticks(f.need("fade_ticks")).max(1),
                })
            }),
        })
    }
}
