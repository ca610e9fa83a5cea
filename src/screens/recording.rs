//! `play --frames`: keeps every frame's times, then saves the last frame and reports.

use crate::{
    measure::{
        frames::Frame,
        statistics::{percentile, sorted},
    },
    platform,
};
use macroquad::texture::get_screen_data;
use nanoserde::SerJson;
use std::path::PathBuf;

pub struct Recording {
    pub wanted: u32,
    pub screenshot: Option<PathBuf>,
    pub frames: Vec<Frame>,
}

/// All but `frame_ms` are means for a frame.
#[derive(SerJson)]
struct Report {
    frames: u32,
    frame_ms: Times,
    simulation_ms: f64,
    drawing_ms: f64,
    profiler_ms: f64,
    draw_calls: f64,
    uploaded_bytes: f64,
}

#[derive(SerJson)]
struct Times {
    mean: f64,
    p50: f64,
    p99: f64,
    max: f64,
}

impl Recording {
    /// Whether the frame just drawn is the last. Its time is not yet known, so it is not among `frames`.
    pub fn is_complete(&self) -> bool {
        self.frames.len() + 1 >= self.wanted as usize
    }

    pub fn finish(self) -> Result<String, String> {
        if let Some(path) = &self.screenshot {
            let image = get_screen_data();
            let rows = image.get_image_data().chunks(image.width().max(1)).rev();
            let pixels: Vec<u8> = rows.flatten().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
            platform::save_png(path, &pixels, image.width.into(), image.height.into())?;
        }
        let (mean, times) =
            (Frame::mean(self.frames.iter()), sorted(self.frames.iter().map(|frame| frame.total).collect()));
        let [p50, p99, max] = [0.5, 0.99, 1.0].map(|share| percentile(&times, share));
        let report = Report {
            frames: self.wanted,
            frame_ms: Times { mean: mean.total, p50, p99, max },
            simulation_ms: mean.simulation(),
            drawing_ms: mean.drawing,
            profiler_ms: mean.profiler,
            draw_calls: mean.draw_calls,
            uploaded_bytes: mean.uploaded_bytes,
        };
        Ok(report.serialize_json() + "\n")
    }
}
