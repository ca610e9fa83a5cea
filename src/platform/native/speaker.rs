//! Sound on Windows and macOS.

use crate::platform::Source;
use tinyaudio::{OutputDevice, OutputDeviceParameters, run_output_device};

pub struct Speaker {
    _device: OutputDevice,
}

impl Speaker {
    pub fn open(sample_rate: u32, mut source: Source) -> Result<Speaker, String> {
        let format =
            OutputDeviceParameters { sample_rate: sample_rate as usize, channels_count: 2, channel_sample_count: 1024 };
        let device = run_output_device(format, move |samples| source(samples.as_chunks_mut().0));
        device.map(|_device| Speaker { _device }).map_err(|error| error.to_string())
    }

    /// It has a thread of its own.
    pub fn feed(&mut self) {}
}
