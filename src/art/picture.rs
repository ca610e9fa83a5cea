//! Decodes a PNG, within limits that are checked before any of its pixels is.

use crate::problem::grouped;
use crate::trees::CollectTree;
use glam::{UVec2, uvec2};
use png::{ColorType, Decoder, DecodingError, InterlaceInfo, Limits, Transformations};
use std::{collections::BTreeMap, sync::Arc};

pub(super) const MAX_SIDE: u32 = 8192;
const MAX_PIXELS: u64 = 4096 * 4096;
/// At four bytes each, 400 MB.
pub(super) const MAX_GAME_PIXELS: u64 = 100_000_000;
/// For the decoder's own buffers, which hold a few rows and any chunk that is not pixels.
const MAX_DECODER_BYTES: usize = 64 << 20;

pub struct Picture {
    pub size: UVec2,
    /// Red, green, blue and alpha, row by row from the top.
    pixels: Vec<[u8; 4]>,
}

/// A rectangle of a picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

pub(super) fn pixel_count(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

fn other_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xd8, 0xff, ..] => Some("JPEG"),
        [b'G', b'I', b'F', b'8', ..] => Some("GIF"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("WebP"),
        [b'B', b'M', ..] => Some("BMP"),
        [b'8', b'B', b'P', b'S', ..] => Some("Photoshop"),
        _ => None,
    }
}

const CUT_SHORT: &str = "the PNG is cut short";

fn cause(error: DecodingError) -> String {
    match error {
        DecodingError::IoError(_) => CUT_SHORT.to_owned(),
        DecodingError::LimitsExceeded => format!("the PNG has more than {} MB of notes", MAX_DECODER_BYTES >> 20),
        other => format!("the PNG is damaged: {other}"),
    }
}

/// Reads no further than the header.
fn open(bytes: &[u8]) -> Result<(Decoder<&[u8]>, UVec2), String> {
    if let Some(format) = other_format(bytes) {
        return Err(format!("this is a {format} picture, whatever its name says; save it again as a PNG"));
    } else if !bytes.starts_with(b"\x89PNG") {
        return Err(if bytes.is_empty() { "the file is empty" } else { "this is not a PNG picture" }.to_owned());
    }
    let mut decoder = Decoder::new_with_limits(bytes, Limits { bytes: MAX_DECODER_BYTES });
    // These are compressed, and could unpack to any size.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let size = UVec2::from(decoder.read_header_info().map_err(cause)?.size());
    if size.max_element() > MAX_SIDE || pixel_count(size) > MAX_PIXELS {
        let ([width, height], side) = (size.to_array().map(grouped), grouped(MAX_SIDE));
        let limits = format!("{side} along a side, and {} in all", grouped(MAX_PIXELS));
        return Err(format!("the picture is {width} × {height} pixels; the limits are {limits}"));
    }
    Ok((decoder, size))
}

/// Whether a game may have the pictures that it `has`, once the files that are `coming` have joined or replaced them.
pub fn check_total_pixels<'a>(
    has: &'a BTreeMap<String, Arc<Picture>>,
    coming: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<(), String> {
    let mut pixels: BTreeMap<_, _> =
        has.iter().map(|(path, picture)| (path.as_str(), pixel_count(picture.size))).collect_tree();
    for (path, (_, size)) in coming.filter_map(|(path, bytes)| Some((path, open(bytes).ok()?))) {
        // One that turns out to be damaged leaves its last version in place.
        let kept = pixels.entry(path).or_default();
        *kept = pixel_count(size).max(*kept);
    }
    let total: u64 = pixels.values().sum();
    if total > MAX_GAME_PIXELS {
        let (total, limit) = (grouped(total), grouped(MAX_GAME_PIXELS));
        return Err(format!("the game's pictures have {total} pixels together; the limit is {limit}"));
    }
    Ok(())
}

fn add_as_rgba(row: &[u8], kind: ColorType, rgba: &mut Vec<[u8; 4]>) {
    match kind {
        ColorType::Rgba => rgba.extend_from_slice(row.as_chunks().0),
        ColorType::Rgb => rgba.extend(row.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255])),
        ColorType::GrayscaleAlpha => {
            rgba.extend(row.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]))
        }
        // The decoder has looked up a palette already.
        ColorType::Grayscale | ColorType::Indexed => rgba.extend(row.iter().map(|&grey| [grey, grey, grey, 255])),
    }
}

impl Picture {
    pub fn read(bytes: Arc<[u8]>) -> Result<Picture, String> {
        let (decoder, size) = open(&bytes)?;
        let mut reader = decoder.read_info().map_err(cause)?;
        let (kind, width) = (reader.output_color_type().0, size.x as usize);
        if reader.info().frame_control.is_some_and(|frame| uvec2(frame.width, frame.height) != size) {
            return Err("the PNG is damaged: its first frame is not the size of the picture".to_owned());
        }
        // The decoder would panic on it.
        if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256) {
            return Err("the PNG is damaged: its palette has the wrong length".to_owned());
        }
        let mut pixels = vec![[0; 4]; pixel_count(size) as usize];
        let (mut done, mut rgba) = (0, Vec::new());
        // Asking for one row more would unpack whatever follows the last, which may be gigabytes.
        while done < pixels.len() {
            let row = reader.next_interlaced_row().map_err(cause)?.ok_or(CUT_SHORT)?;
            rgba.clear();
            add_as_rgba(row.data(), kind, &mut rgba);
            match row.interlace() {
                InterlaceInfo::Adam7(pass) => {
                    png::expand_interlaced_row(pixels.as_flattened_mut(), width * 4, rgba.as_flattened(), pass, 32)
                }
                InterlaceInfo::Null(_) => pixels[done..][..width].copy_from_slice(&rgba),
            }
            done += rgba.len();
        }
        Ok(Picture { size, pixels })
    }

    /// From the top. `area` must lie inside the picture.
    pub fn rows(&self, area: Area) -> impl Iterator<Item = &[[u8; 4]]> {
        let rows = self.pixels.chunks_exact(self.size.x as usize).skip(area.corner.y as usize);
        rows.take(area.size.y as usize).map(move |row| &row[area.corner.x as usize..][..area.size.x as usize])
    }
}
