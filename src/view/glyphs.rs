//! Draws text from one texture, into which each glyph is rasterised when it is first shown at a size.
//!
//! The texture never grows. When it is full it starts again, so no amount of text can take more memory.

use super::gpu::{empty_texture, flush};
use super::shelves::Shelves;
use crate::art::{Font, Fonts, Glyph, Typeface};
use macroquad::prelude::*;
use std::{collections::HashMap, sync::Arc};

/// Every device allows this. It holds some 2,000 letters of dialogue at 1920 × 1080.
const TEXELS: u32 = 2048;

/// In texels.
#[derive(Clone, Copy)]
struct Placed {
    source: Rect,
    /// Of its top left, from its start on the baseline.
    offset: Vec2,
}

pub struct Glyphs {
    fonts: Fonts,
    advances: HashMap<(Typeface, char), f32>,
    /// By size too. `None` for one that is blank.
    placed: HashMap<(Typeface, char, u16), Option<Placed>>,
    shelves: Shelves<TEXELS>,
    texture: Texture2D,
}

impl Glyphs {
    /// Needs an open window.
    pub fn new() -> Glyphs {
        let (advances, placed, texture) = (HashMap::new(), HashMap::new(), empty_texture(TEXELS));
        Glyphs { fonts: Fonts::default(), advances, placed, shelves: Shelves::default(), texture }
    }

    pub fn use_font(&mut self, own: Option<&Arc<Font>>) {
        if own.map(Arc::as_ptr) != self.fonts.own.as_ref().map(Arc::as_ptr) {
            self.fonts.own = own.cloned();
            self.advances.clear();
            self.start_again();
        }
    }

    fn start_again(&mut self) {
        // Text that has been batched must be drawn before its glyphs are overwritten.
        flush();
        self.placed.clear();
        self.shelves = Shelves::default();
    }

    /// As a share of the text's size.
    pub fn advance(&mut self, face: Typeface, letter: char) -> f32 {
        *self.advances.entry((face, letter)).or_insert_with(|| self.fonts.for_letter(face, letter).advance(letter))
    }

    fn upload(&mut self, Glyph { offset, size, coverage }: Glyph) -> Option<Placed> {
        let corner = self.shelves.take(size).or_else(|| {
            self.start_again();
            self.shelves.take(size)
        })?;
        let bytes = coverage.into_iter().flat_map(|alpha| [255, 255, 255, alpha]).collect();
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|texels| texels as i32);
        self.texture.update_part(&Image { bytes, width: width as u16, height: height as u16 }, x, y, width, height);
        // Stopping half way through the glyph's clear border keeps its neighbours out of every sample.
        let (corner, size) = (corner.as_vec2() + 0.5, size.as_vec2() - 1.0);
        Some(Placed { source: Rect::new(corner.x, corner.y, size.x, size.y), offset: offset.as_vec2() + 0.5 })
    }

    fn place(&mut self, face: Typeface, letter: char, rasterised: u16) -> Option<Placed> {
        if let Some(&placed) = self.placed.get(&(face, letter, rasterised)) {
            return placed;
        }
        let glyph = self.fonts.for_letter(face, letter).glyph(letter, rasterised.into());
        let placed = glyph.and_then(|glyph| self.upload(glyph));
        self.placed.insert((face, letter, rasterised), placed);
        placed
    }

    /// `rasterised` is the text's size in the texture. `at`, on the baseline, and `size` are in window pixels.
    pub fn draw(&mut self, text: &str, face: Typeface, rasterised: u16, mut at: Vec2, size: f32, colour: Color) {
        let scale = size / f32::from(rasterised);
        for letter in text.chars() {
            if let Some(Placed { source, offset }) = self.place(face, letter, rasterised) {
                let (corner, dest_size) = (at + offset * scale, Some(source.size() * scale));
                let params = DrawTextureParams { dest_size, source: Some(source), ..Default::default() };
                draw_texture_ex(&self.texture, corner.x, corner.y, colour, params);
            }
            at.x += self.advance(face, letter) * size;
        }
    }
}
