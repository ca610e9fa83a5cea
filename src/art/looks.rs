//! `assets/looks.ron`: the looks that a game makes of its pictures.

use super::picture::{Area, MAX_GAME_PIXELS, MAX_SIDE, Picture, pixel_count};
use crate::engine::Sprite;
use crate::engine::pattern::look::{Colour, OwnLook, words};
use crate::problem::{grouped, quoted, unknown};
use crate::ron::{Cursor, Fields, named_file, names_one_of};
use crate::words::PICTURE;
use glam::{UVec2, Vec2, vec2};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// The looks that stand in for the items' own, in the order of `Item`.
pub const ITEM_LOOKS: [&str; 10] = [
    "item_spark",
    "item_point",
    "item_bomb",
    "item_life",
    "item_gem",
    "item_jewel",
    "item_heart",
    "item_power",
    "item_chest",
    "item_magnet",
];

/// Of all the looks together. Each may become a texture.
const MAX_FRAMES: usize = 16_384;
const MAX_SIZE: f32 = MAX_SIDE as f32 / 2.0;
/// A sprite has room for twice this.
const MAX_SPRITE_SIZE: f32 = 1000.0;
const DEFAULT_FRAME_TICKS: u32 = 6;

words!(Facing, "direction": Up, Down, Left, Right);

pub struct PictureLook {
    pub name: String,
    pub picture: Arc<Picture>,
    /// At least one, and all of one size.
    pub frames: Vec<Area>,
    frame_ticks: u32,
    /// The point of a frame that lies on a sprite's position, in pixels from its top left.
    pub origin: Vec2,
    /// Half the longer side of a frame, in field pixels, when a file gives no other size.
    pub size: f32,
    hitbox_fraction: f32,
    /// The way that the picture points, with y down.
    pub forward: Vec2,
    /// Whether it is turned to its heading. With `None`, a bullet is and nothing else.
    pub turns: Option<bool>,
    pub is_tinted: bool,
    pub is_sharp: bool,
}

impl PictureLook {
    /// In pixels of the picture.
    pub fn frame_size(&self) -> Vec2 {
        self.frames[0].size.as_vec2()
    }

    /// The pixels of the picture in a sprite's radius.
    pub fn radius_pixels(&self) -> f32 {
        self.frame_size().max_element() / 2.0
    }

    pub fn frame_at(&self, seconds: f32) -> Area {
        // The little more keeps rounding from making a frame a tick late.
        let tick = (seconds * 60.0 + 0.05) as u32;
        self.frames[(tick / self.frame_ticks) as usize % self.frames.len()]
    }

    /// The named colour that is nearest to its first frame's. The pixels that have the most colour count for the most.
    fn colour(&self) -> Colour {
        let (frame, mut sums) = (self.frames[0], [0_u64; 3]);
        let step = (frame.size / 32 + 1).to_array().map(|step| step as usize);
        for &[red, green, blue, alpha] in
            self.picture.rows(frame).step_by(step[1]).flat_map(|row| row.iter().step_by(step[0]))
        {
            let weight = u64::from(alpha) * u64::from(red.max(green).max(blue) - red.min(green).min(blue)).max(8);
            sums = std::array::from_fn(|part| sums[part] + u64::from([red, green, blue][part]) * weight);
        }
        match sums.into_iter().max() {
            Some(most @ 1..) => Colour::nearest(sums.map(|sum| (sum * 240 / most) as u8)),
            _ => Colour::White,
        }
    }

    fn is_clear(&self) -> bool {
        self.frames.iter().all(|&frame| self.picture.rows(frame).flatten().all(|&[.., alpha]| alpha == 0))
    }
}

/// The part of the picture that `rect` gives, or all of it.
fn read_area(f: &mut Fields, picture_size: Option<UVec2>) -> Option<Area> {
    let Some(rect) = f.get("rect") else { return Some(Area { corner: UVec2::ZERO, size: picture_size? }) };
    let [x, y, width, height] = rect.items("(x, y, width, height)");
    let corner = UVec2::from([x, y].map(|start| start.whole(0..=MAX_SIDE)));
    let (size, whole) = (UVec2::from([width, height].map(|side| side.whole(1..=MAX_SIDE))), picture_size?);
    if (corner + size).cmpgt(whole).any() {
        rect.report(|| format!("this reaches outside the picture, which is {} × {} pixels", whole.x, whole.y));
        return None;
    }
    Some(Area { corner, size })
}

/// The cells of `grid` that `frames` lists, or all of them. There are never more than `room`.
fn read_frames(f: &mut Fields, area: Option<Area>, room: usize) -> Option<Vec<Area>> {
    let (grid, listed) = (f.get("grid"), f.get("frames"));
    let cells =
        grid.map_or(UVec2::ONE, |grid| grid.items("(columns, rows)").map(|count| count.whole(1..=MAX_SIDE)).into());
    let (area, count) = (area?, cells.x * cells.y);
    let size = area.size / cells;
    if let Some(grid) = grid.filter(|_| size * cells != area.size) {
        grid.report(|| {
            format!(
                "{} × {} pixels do not divide into {} columns and {} rows",
                area.size.x, area.size.y, cells.x, cells.y
            )
        });
        return None;
    }
    let numbers: Vec<u32> = match listed {
        Some(list) if grid.is_none() => {
            list.report(|| "`frames` lists cells of a `grid`, as in `grid: (4, 1), frames: [0, 1, 2, 1]`".to_owned());
            return None;
        }
        Some(list) => list.list().map(|number| number.whole(0..=count - 1)).collect(),
        None => (0..count).take(room + 1).collect(),
    };
    if let Some(cursor) = listed.or(grid).filter(|_| numbers.is_empty() || numbers.len() > room) {
        cursor.report(|| format!("a look needs a frame, and all the looks together may have {}", grouped(MAX_FRAMES)));
        return None;
    }
    let cell = |number: u32| Area { corner: area.corner + UVec2::new(number % cells.x, number / cells.x) * size, size };
    Some(numbers.into_iter().map(cell).collect())
}

fn find_picture<'a>(file: Cursor, pictures: &'a BTreeMap<String, Arc<Picture>>) -> Option<&'a Arc<Picture>> {
    if names_one_of(file, &["jpg", "jpeg", "gif", "bmp", "webp", "svg", "psd", "aseprite"]) {
        file.report(|| format!("the game cannot read {}; save it as a PNG", quoted(file.text())));
        return None;
    }
    Some(named_file(file, "picture", "a `.png` file", pictures)?.1)
}

fn read_look(
    name: &str,
    f: &mut Fields,
    pictures: &BTreeMap<String, Arc<Picture>>,
    room: usize,
) -> Option<PictureLook> {
    let picture = find_picture(f.need("file"), pictures);
    let area = read_area(f, picture.map(|picture| picture.size));
    let frames = read_frames(f, area, room);
    let [ticks, origin, size, hit_radius, faces, turns, tint, sharp] =
        ["ticks", "origin", "size", "hit_radius", "faces", "turns", "tint", "sharp"].map(|name| f.get(name));
    let (picture, frames) = (picture?.clone(), frames?);
    let pixels = frames[0].size.as_vec2();
    let size = size.map_or(pixels.max_element() / 2.0, |size| size.within(0.5..=MAX_SIZE));
    let read_origin = |origin: Cursor| {
        let [x, y] = origin.items("(x, y)");
        vec2(x.within(0.0..=pixels.x), y.within(0.0..=pixels.y))
    };
    let read_fraction = |radius: Cursor| {
        let (fraction, most) = (radius.within(0.0..=MAX_SIZE) / size, Sprite::MAX_HITBOX_FRACTION);
        if fraction > most + 1e-5 {
            let limit = (size * most * 100.0 + 0.01).floor() / 100.0;
            radius.report(|| {
                format!("a hit circle is well inside what is drawn: at most {limit} for a `size` of {size}")
            });
        }
        fraction.min(most)
    };
    Some(PictureLook {
        name: name.to_owned(),
        picture,
        frames,
        frame_ticks: ticks.map_or(DEFAULT_FRAME_TICKS, |ticks| ticks.whole(1..=3600)),
        origin: origin.map_or(pixels / 2.0, read_origin),
        size,
        hitbox_fraction: hit_radius.map_or(0.5 * pixels.min_element() / pixels.max_element(), read_fraction),
        forward: match faces.map_or(Facing::Up, Facing::read) {
            Facing::Up => Vec2::NEG_Y,
            Facing::Down => Vec2::Y,
            Facing::Left => Vec2::NEG_X,
            Facing::Right => Vec2::X,
        },
        turns: turns.map(Cursor::flag).or(faces.map(|_| true)),
        is_tinted: tint.is_some_and(Cursor::flag),
        is_sharp: sharp.is_some_and(Cursor::flag),
    })
}

fn check_name(name: &str, cursor: Cursor) {
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || " _-./".contains(letter)) {
        cursor.report(|| format!("{} cannot name a look; use letters, digits, spaces and `_-./`", quoted(name)));
    } else if name.starts_with("item_") && !ITEM_LOOKS.contains(&name) {
        cursor.report(|| unknown("item", name, &ITEM_LOOKS));
    }
}

/// What the looks so far would take as textures. Any number of them can be cut from one picture.
#[derive(Default)]
struct Totals {
    frames: usize,
    pixels: u64,
    counted: HashSet<(*const Picture, Area)>,
}

impl Totals {
    /// Gives whether any of its frames is new.
    fn add(&mut self, look: &PictureLook) -> bool {
        let new = look.frames.iter().filter(|&&frame| self.counted.insert((Arc::as_ptr(&look.picture), frame))).count();
        self.frames += look.frames.len();
        self.pixels += new as u64 * pixel_count(look.frames[0].size);
        new > 0
    }
}

#[derive(Clone, Default)]
pub struct Looks {
    /// One that an edit has removed stays here, for the bullets and the last good files that still have it.
    by_number: Vec<Arc<PictureLook>>,
    by_name: BTreeMap<String, OwnLook>,
}

impl Looks {
    /// Each look that is in `last` keeps its number.
    pub fn read(root: Cursor, pictures: &BTreeMap<String, Arc<Picture>>, last: &Looks) -> Looks {
        let (entries, mut totals) = (root.map(), Totals::default());
        let mut looks = Looks { by_number: last.by_number.clone(), by_name: BTreeMap::new() };
        if let Some((_, cursor)) = entries.get(OwnLook::MAX_COUNT) {
            cursor.report(|| format!("a game can have at most {} looks", grouped(OwnLook::MAX_COUNT)));
            return looks;
        }
        let names = HashSet::from_iter(entries.iter().map(|&(name, _)| name));
        for (name, cursor) in entries {
            check_name(name, cursor);
            let room = MAX_FRAMES.saturating_sub(totals.frames);
            let Some(look) = cursor.record_of(&PICTURE, |f| read_look(name, f, pictures, room)) else { continue };
            let is_new = totals.add(&look);
            if totals.pixels > MAX_GAME_PIXELS {
                cursor
                    .report(|| format!("the looks' frames pass the limit of {} pixels here", grouped(MAX_GAME_PIXELS)));
                break;
            } else if is_new && look.is_clear() {
                cursor.report(|| format!("{} could not be seen: every pixel of it is transparent", quoted(name)));
            }
            looks.add(look, &names);
        }
        looks
    }

    /// `names` are all those in the file.
    fn add(&mut self, look: PictureLook, names: &HashSet<&str>) {
        let count = self.by_number.len();
        let same = self.by_number.iter().position(|other| other.name == look.name);
        let removed = || self.by_number.iter().position(|other| !names.contains(other.name.as_str()));
        let Some(number) = same.or((count < OwnLook::MAX_COUNT).then_some(count)).or_else(removed) else { return };
        let own = OwnLook {
            number: number as u16,
            size: look.size.min(MAX_SPRITE_SIZE),
            hitbox_fraction: look.hitbox_fraction,
            colour: (!look.is_tinted).then(|| look.colour()),
        };
        self.by_name.insert(look.name.clone(), own);
        self.by_number.splice(number..count.min(number + 1), [Arc::new(look)]);
    }

    pub fn names(&self) -> BTreeMap<String, OwnLook> {
        self.by_name.clone()
    }

    pub fn named(&self, name: &str) -> Option<OwnLook> {
        self.by_name.get(name).copied()
    }

    pub fn get(&self, number: usize) -> Option<&PictureLook> {
        self.by_number.get(number).map(Arc::as_ref)
    }
}
