//! Paints each different sprite in view once, into one texture, from which all its copies are drawn.
//!
//! The atlas is laid out and painted again for every frame. That costs little, as a frame has few different sprites,
//! and it keeps up by itself with animation, the palette, the window's size and edited shaders.

use super::gpu::{Gpu, Instance, Material, Target, Uniforms};
use super::pictures::{Manner, Pictures, reach};
use super::shelves::Shelves;
use super::style::{ANY_SIZE, LEAST_PIXELS, has_own_clock, quad_size, style};
use crate::art::{Looks, PictureLook};
use crate::engine::Sprite;
use glam::{Vec2, uvec2, vec2};
use std::sync::Arc;

// `stamp.vert` has the same four numbers.
const TEXELS: u32 = 2048;
/// Cells are whole squares of this many texels, so that a byte can place one.
const SQUARE: u32 = 8;
/// With two, a copy that is turned or lies between pixels is as sharp as its shape drawn in place.
const TEXELS_PER_PIXEL: f32 = 2.0;
/// A look that has its own clock is painted in `POSES` poses, spread over this long: one beat of a mite's wings.
const POSES_SECONDS: f32 = std::f32::consts::TAU / 10.0;

const POSES: u8 = 8;
/// How far `sprite.vert` moves such a clock on for each pixel of x or y.
const SECONDS_PER_PIXEL: f32 = 0.03;
/// Sprites use the atlas only if painting their cells takes less than this share of the pixels that they cover.
const WORTHWHILE: f32 = 0.6;
/// More different sprites than this in one group are drawn in place, without looking at the rest.
const MAX_CELLS: usize = 256;

/// In squares: its x, its y and its side. Then how many poses lie side by side from there; but a game's own look has
/// one pose, and `stamp.vert` says what its last byte holds.
pub type Cell = [u8; 4];
/// In that byte.
const TURNS: u8 = 16;

fn pose_count(sprite: Sprite, cell: Cell) -> u8 {
    if sprite.own_look().is_some() { 1 } else { cell[3] }
}

/// The cells of one group of sprites.
struct Sheet {
    material: Material,
    opacity: f32,
    /// In the order of `key`, which keeps each look's together.
    cells: Vec<(u32, Sprite, Cell)>,
    /// The room that is left after them, in squares.
    shelves: Shelves<{ TEXELS / SQUARE }>,
    /// Device pixels to a field pixel.
    zoom: f32,
    looks: Arc<Looks>,
}

impl Sheet {
    /// The side of a sprite's quad, in device pixels.
    fn side(&self, sprite: Sprite) -> f32 {
        let pixels = (sprite.radius() * self.zoom).max(LEAST_PIXELS);
        match self.picture(sprite) {
            Some(look) => pixels * reach(look) * 2.0 + 1.0,
            None => (pixels * quad_size(self.material) + 1.0) * 2.0,
        }
    }

    fn picture(&self, sprite: Sprite) -> Option<&PictureLook> {
        self.looks.get(sprite.own_look()?)
    }

    fn cell_for(&mut self, sprite: Sprite) -> Option<Cell> {
        let [look, colour, low, high] = sprite.bytes();
        let key = u32::from_be_bytes([look, colour, high, low]);
        match self.cells.binary_search_by_key(&key, |&(key, ..)| key) {
            Ok(index) => Some(self.cells[index].2),
            Err(_) if self.cells.len() == MAX_CELLS => None,
            Err(index) => {
                // A clear texel on each side keeps a copy's edge from taking in the next cell.
                let texels = (self.side(sprite) * TEXELS_PER_PIXEL).ceil() as u32;
                let squares = (texels + 2).div_ceil(SQUARE);
                let poses = if has_own_clock(self.material, sprite.look()) { POSES } else { 1 };
                let corner = self.shelves.take(uvec2(squares * u32::from(poses), squares))?;
                let mut cell = [corner.x as u8, corner.y as u8, squares.try_into().ok()?, poses];
                if let Some(look) = self.picture(sprite) {
                    cell[3] =
                        (squares * SQUARE - texels) as u8 + TURNS * u8::from(Manner::of(self.material).turns(look));
                }
                self.cells.insert(index, (key, sprite, cell));
                Some(cell)
            }
        }
    }

    fn painted_texels(&self) -> f32 {
        let texels = |&(_, sprite, cell): &(_, _, Cell)| {
            (self.side(sprite) * TEXELS_PER_PIXEL).powi(2) * f32::from(pose_count(sprite, cell))
        };
        self.cells.iter().map(texels).sum()
    }

    /// An upright sprite for each pose of each cell. They must be drawn a whole tick back.
    fn poses(&self) -> Vec<Instance> {
        let pose = |sprite, [x, y, side, _]: Cell, pose: u8| {
            let squares = vec2(x.into(), y.into()) + vec2(f32::from(pose) + 0.5, 0.5) * f32::from(side);
            let centre = squares * SQUARE as f32 / (TEXELS_PER_PIXEL * self.zoom);
            // Its position sets its clock, and stepping back along its velocity then brings it to its cell.
            let seconds = POSES_SECONDS * f32::from(pose) / f32::from(POSES);
            let position = vec2(centre.x, seconds / SECONDS_PER_PIXEL - centre.x);
            Instance { position, velocity: position - centre, heading: Vec2::Y, sprite, cell: [0; 4] }
        };
        self.cells
            .iter()
            .flat_map(|&(_, sprite, cell)| (0..pose_count(sprite, cell)).map(move |index| pose(sprite, cell, index)))
            .collect()
    }
}

#[derive(Default)]
pub struct Atlas {
    texture: Option<Target>,
    sheets: Vec<Sheet>,
    zoom: f32,
    looks: Arc<Looks>,
}

impl Atlas {
    /// Empties it for a frame that has `zoom` device pixels to a field pixel.
    pub fn start(&mut self, zoom: f32, looks: &Arc<Looks>) {
        self.sheets.clear();
        (self.zoom, self.looks) = (zoom, looks.clone());
    }

    fn new_sheet(&self, material: Material, opacity: f32) -> Sheet {
        let shelves = self.sheets.last().map_or(Shelves::default(), |sheet| sheet.shelves);
        Sheet { material, opacity, cells: Vec::new(), shelves, zoom: self.zoom, looks: self.looks.clone() }
    }

    /// Gives each of `sprites` its cell. Returns false if they do not fit, or are quicker to draw in place.
    pub fn add(&mut self, material: Material, opacity: f32, sprites: &mut [Instance]) -> bool {
        let (mut sheet, mut pixels) = (self.new_sheet(material, opacity), 0.0);
        // Searching the sheet for every sprite would take longer than all the rest.
        let mut recent = [None::<(Sprite, Cell, f32)>; 256];
        for Instance { sprite, cell, .. } in sprites {
            let hash = u32::from_le_bytes(sprite.bytes()).wrapping_mul(0x9e37_79b1) >> 24;
            let slot = &mut recent[hash as usize];
            let found = slot.filter(|&(known, ..)| known == *sprite);
            *slot = found.or_else(|| Some((*sprite, sheet.cell_for(*sprite)?, sheet.side(*sprite).powi(2))));
            let Some((_, found, area)) = *slot else { return false };
            (*cell, pixels) = (found, pixels + area);
        }
        let is_worthwhile = sheet.painted_texels() < pixels * WORTHWHILE;
        self.sheets.extend(is_worthwhile.then_some(sheet));
        is_worthwhile
    }

    /// Each of `kinds` with its cell, if they all fit. For bullets that are known to be many.
    pub fn add_bullets(&mut self, kinds: &[Sprite]) -> Option<Vec<(Sprite, Cell)>> {
        let mut sheet = self.new_sheet(Material::Bullet, 1.0);
        let cells = kinds.iter().map(|&sprite| Some((sprite, sheet.cell_for(sprite)?))).collect::<Option<_>>()?;
        self.sheets.push(sheet);
        Some(cells)
    }

    /// Paints what has been added, with the clock and the palette of `frame`.
    pub fn paint(&mut self, pictures: &mut Pictures, gpu: &mut Gpu, frame: &Uniforms) {
        let Some(last) = self.sheets.last() else { return };
        let texture = self.texture.get_or_insert_with(|| Target::smooth([TEXELS; 2]));
        let scale = 2.0 * TEXELS_PER_PIXEL * self.zoom / TEXELS as f32;
        gpu.draw_into(texture, (last.shelves.used_size() * SQUARE).into(), Some([0.0; 4]), |gpu| {
            for sheet in &self.sheets {
                let uniforms = Uniforms {
                    view: [scale, scale, -1.0, -1.0],
                    frame: [1.0, frame.frame[1], self.zoom, sheet.opacity],
                    style: style(sheet.material, ANY_SIZE).into(),
                    ..*frame
                };
                pictures.draw_sprites(sheet.material, &sheet.poses(), gpu, &uniforms);
            }
        });
    }

    /// `None` until something has been painted.
    pub fn texture(&self) -> Option<&Target> {
        self.texture.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Body, pattern::look::Colour};
    use crate::game::content::EnemyLook;

    fn copies(count: usize, sprites: impl IntoIterator<Item = Sprite>) -> Vec<Instance> {
        let copies = |sprite| vec![Instance::new(Body::at(Vec2::ZERO), None, sprite); count];
        sprites.into_iter().flat_map(copies).collect()
    }

    fn atlas() -> Atlas {
        Atlas { zoom: 1.5, ..Atlas::default() }
    }

    #[test]
    fn copies_share_a_cell_that_holds_their_quad_and_touches_no_other() {
        let (mut atlas, mut owners) = (atlas(), std::collections::BTreeMap::new());
        for material in [Material::Bullet, Material::Enemy] {
            let kinds = (0..60).map(|kind| Sprite::new(kind % 12, Colour::nth(kind.into()), f32::from(kind % 11)));
            let mut sprites = copies(70, kinds);
            assert!(atlas.add(material, 1.0, &mut sprites));
            for Instance { sprite, cell, .. } in sprites {
                let [x, y, side, poses] = cell.map(u32::from);
                assert!((side * SQUARE) as f32 > sprite.radius() * 1.5 * quad_size(material) * 4.0 + 4.0);
                for square in (x..x + side * poses).flat_map(|x| (y..y + side).map(move |y| (x, y))) {
                    assert!(square.0.max(square.1) < TEXELS / SQUARE);
                    assert_eq!(*owners.entry(square).or_insert((material, sprite)), (material, sprite));
                }
            }
        }
        assert_eq!(atlas.sheets.iter().map(|sheet| sheet.cells.len()).collect::<Vec<_>>(), [60, 60]);
    }

    #[test]
    fn what_is_rare_huge_or_too_varied_is_left_out_and_takes_no_room() {
        let (mut atlas, ball) = (atlas(), Sprite::new(0, Colour::Red, 5.0));
        let mite = Sprite::new(EnemyLook::Mite as u8, Colour::Red, 5.0);
        let varied = (0..=MAX_CELLS).map(|size| ball.resized(size as f32 / 32.0));
        assert!(!atlas.add(Material::Bullet, 1.0, &mut copies(2, [ball])));
        assert!(!atlas.add(Material::Enemy, 1.0, &mut copies(20, [mite])));
        assert!(!atlas.add(Material::Bullet, 1.0, &mut copies(20, [ball, ball.resized(300.0)])));
        assert!(!atlas.add(Material::Bullet, 1.0, &mut copies(20, varied)));
        let mut balls = copies(20, [ball]);
        assert!(atlas.add(Material::Bullet, 1.0, &mut balls));
        assert_eq!(balls[0].cell[..2], [0, 0]);
    }
}
