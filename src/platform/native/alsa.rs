//! Sound on Linux. ALSA is loaded as the game starts, because the crates for it link to it: that needs a
//! `-dev` package to build, and the library itself even to print `--help`.

use crate::platform::AudioCallback;
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::{LazyLock, mpsc};
use std::{ptr, thread, time::Duration};

const PLAYBACK: c_int = 0;
const FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 45_000;
const FRAMES: usize = 384;
const TIME_BETWEEN_TRIES: Duration = Duration::from_secs(1);

type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;

pub struct AudioOutput {}

impl AudioOutput {
    pub fn open(sample_rate: u32, mut fill: AudioCallback) -> Result<AudioOutput, String> {
        let (report, opened) = mpsc::channel();
        thread::spawn(move || {
            let has_played = play(sample_rate, &mut fill, || _ = report.send(Ok(AudioOutput {})));
            _ = report
                .send(Err(has_played.map_or("ALSA is not installed", |_| "no sound device was found").to_owned()));
            // A device that has been unplugged may come back, or another may become the default.
            while has_played == Some(true) && play(sample_rate, &mut fill, || {}).is_some() {
                thread::sleep(TIME_BETWEEN_TRIES);
            }
        });
        opened.recv().map_err(|error| error.to_string())?
    }

    /// Does nothing: the audio thread asks for samples itself.
    pub fn feed(&mut self) {}
}

/// ALSA would otherwise print several lines about each device that it lacks.
extern "C" fn ignore_error() {}

/// Plays until the device fails. Gives whether there was one, or `None` if ALSA cannot be loaded.
fn play(sample_rate: u32, fill: &mut AudioCallback, on_open: impl FnOnce()) -> Option<bool> {
    // It stays loaded, because ALSA and its plugins may have threads of their own.
    // SAFETY: loading libasound runs only its own initialisers.
    static ALSA: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libasound.so.2") }.ok());
    // SAFETY: libasound.so.2 has had these signatures since it was so named, and it is never unloaded. `pcm` is used
    // only while it is open, and `frames` holds what is written.
    unsafe {
        let alsa = ALSA.as_ref()?;
        let on_error = alsa.get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>(b"snd_lib_error_set_handler").ok()?;
        let open = alsa.get::<Open>(b"snd_pcm_open").ok()?;
        let set_format = alsa.get::<SetParams>(b"snd_pcm_set_params").ok()?;
        let write = alsa.get::<unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long>(b"snd_pcm_writei").ok()?;
        let recover = alsa.get::<unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int>(b"snd_pcm_recover").ok()?;
        let close = alsa.get::<unsafe extern "C" fn(Pcm) -> c_int>(b"snd_pcm_close").ok()?;

        on_error(ignore_error);
        let mut pcm = ptr::null_mut();
        if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
            return Some(false);
        }
        let is_usable = set_format(pcm, FLOAT, INTERLEAVED, 2, sample_rate, 1, LATENCY_MICROSECONDS) >= 0;
        if is_usable {
            on_open();
            let (mut frames, mut written) = ([[0.0; 2]; FRAMES], 0);
            while written >= 0 || recover(pcm, written as c_int, 1) >= 0 {
                fill(&mut frames);
                written = write(pcm, frames.as_ptr().cast(), FRAMES as c_ulong);
            }
        }
        close(pcm);
        Some(is_usable)
    }
}
