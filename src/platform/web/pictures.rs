//! Screenshots and GIFs, which the page encodes and downloads.

use super::host::*;
use crate::platform::{Screenshot, gif_delay};
use std::path::{Path, PathBuf};

fn send_picture(picture: &Screenshot, index: u32) {
    let (width, height) = (picture.width.into(), picture.height.into());
    // SAFETY: the page copies four bytes for each pixel.
    unsafe { add_picture(picture.rgba.as_ptr(), width, height, index, gif_delay(index).into()) };
}

pub fn save_png(path: &Path, picture: &Screenshot) -> Result<(), String> {
    send_picture(picture, 0);
    send(Outbox::Download, path.as_os_str().as_encoded_bytes());
    Ok(())
}

pub struct GifRecorder {
    path: PathBuf,
    frames: u32,
}

impl GifRecorder {
    pub fn new(path: PathBuf) -> GifRecorder {
        GifRecorder { path, frames: 0 }
    }

    pub fn add(&mut self, picture: Screenshot) {
        send_picture(&picture, self.frames);
        self.frames += 1;
    }

    pub fn finish(self) -> Result<PathBuf, String> {
        send(Outbox::Download, self.path.as_os_str().as_encoded_bytes());
        Ok(self.path)
    }
}
