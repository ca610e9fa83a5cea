//! Sound on Windows and macOS.

use crate::platform::AudioCallback;
use std::mem::ManuallyDrop;
use tinyaudio::{OutputDevice, OutputDeviceParameters, run_output_device};

pub struct AudioOutput {
    /// It is never dropped, as that waits for its thread, which may be waiting for a device that has gone.
    _device: ManuallyDrop<OutputDevice>,
}

impl AudioOutput {
    pub fn open(sample_rate: u32, mut fill: AudioCallback) -> Result<AudioOutput, String> {
        let format =
            OutputDeviceParameters { sample_rate: sample_rate as usize, channels_count: 2, channel_sample_count: 1024 };
        let device = run_output_device(format, move |samples| fill(samples.as_chunks_mut().0));
        device.map(|device| AudioOutput { _device: ManuallyDrop::new(device) }).map_err(|error| error.to_string())
    }

    /// Does nothing: the audio thread asks for samples itself.
    pub fn feed(&mut self) {}
}
