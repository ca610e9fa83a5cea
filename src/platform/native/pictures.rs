//! Writes screenshots and GIFs.

use super::files::save_file;
use crate::platform::{Screenshot, gif_delay};
use crate::problem::cannot_write;
use image::{ColorType, ImageFormat};
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// From 1 for the best colours to 30 for the quickest.
const QUANTISER_SPEED: i32 = 10;

pub fn save_png(path: &Path, Screenshot { rgba, width, height }: &Screenshot) -> Result<(), String> {
    let rgb: Vec<u8> = rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let (mut png, width, height) = (Cursor::new(Vec::new()), (*width).into(), (*height).into());
    image::write_buffer_with_format(&mut png, &rgb, width, height, ColorType::Rgb8, ImageFormat::Png)
        .map_err(|error| cannot_write(path, error))?;
    save_file(path, png.get_ref())
}

/// A looping GIF. Nothing is written until it is finished.
pub struct GifRecorder {
    path: PathBuf,
    frames: Vec<gif::Frame<'static>>,
}

impl GifRecorder {
    pub fn new(path: PathBuf) -> GifRecorder {
        GifRecorder { path, frames: Vec::new() }
    }

    /// Skips a picture whose size differs from the first's, as after the window is resized.
    pub fn add(&mut self, Screenshot { mut rgba, width, height }: Screenshot) {
        if self.frames.first().is_none_or(|first| (first.width, first.height) == (width, height)) {
            // Drops the two lowest bits of each colour: the sky's dithering would double the size of the GIF.
            rgba.chunks_exact_mut(4).flat_map(|pixel| &mut pixel[..3]).for_each(|part| *part &= !3);
            let mut frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, QUANTISER_SPEED);
            frame.delay = gif_delay(self.frames.len() as u32);
            frame.make_lzw_pre_encoded();
            self.frames.push(frame);
        }
    }

    fn encode(&self) -> Result<Vec<u8>, gif::EncodingError> {
        let (width, height) = self.frames.first().map_or((1, 1), |first| (first.width, first.height));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        Ok(encoder.into_inner()?)
    }

    pub fn finish(self) -> Result<PathBuf, String> {
        let bytes = self.encode().map_err(|error| cannot_write(&self.path, error))?;
        save_file(&self.path, &bytes)?;
        Ok(self.path)
    }
}
