//! Plays through the computer's sound device, from a thread that nobody has to wait for.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::DeviceOps;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use typein_core::Speaker;

use crate::Mixer;

const PERIOD_MILLISECONDS: u32 = 10;
/// After this much silence the device is stopped, and costs nothing.
const LINGER: Duration = Duration::from_secs(3);
/// Sound that has waited this long for the device no longer fits the picture.
const STALE: Duration = Duration::from_millis(150);
const MOST_WAITING: usize = 64;

/// Left out are JACK, which prints when it has no server, and the backend that plays to nothing.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
];

struct Request {
    sound: Speaker,
    volume: f32,
    made: Instant,
}

pub struct Device {
    requests: SyncSender<Request>,
}

impl Device {
    /// Returns at once and prints nothing. If it turns out that there is no sound device, what is
    /// played is dropped.
    pub fn open() -> Option<Self> {
        let (requests, receiver) = sync_channel(MOST_WAITING);
        thread::Builder::new().name("sound".into()).spawn(move || serve(&receiver)).ok()?;
        Some(Self { requests })
    }

    /// Never blocks. The volume is from 0 to 1.
    pub fn play(&self, sound: Speaker, volume: f32) {
        let is_audible = !sound.tones.is_empty() || sound.samples.iter().any(|level| *level != 0.0);
        if is_audible && volume > 0.0 {
            // The game goes on whether or not the device is there and keeping up.
            self.requests.try_send(Request { sound, volume, made: Instant::now() }).ok();
        }
    }
}

fn serve(requests: &Receiver<Request>) -> MaResult<()> {
    #[cfg(target_os = "linux")]
    let _alsa = hush_alsa();
    let mixer = Arc::new(Mutex::new(Mixer::live()));
    let source = Arc::clone(&mixer);
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, out| lock(&source).fill(out))?;
    loop {
        let patience = if device.is_started() { LINGER } else { Duration::MAX };
        match requests.recv_timeout(patience) {
            Ok(Request { sound, volume, made }) if made.elapsed() < STALE => {
                lock(&mixer).set_volume(volume);
                lock(&mixer).add(&sound);
                if !device.is_started() {
                    device.device_start()?;
                }
            }
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                if lock(&mixer).is_silent() {
                    device.device_stop()?;
                }
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops ALSA printing its complaints over the game, for as long as the result is kept.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "ALSA's error handler can be set only through its C interface")]
fn hush_alsa() -> Option<libloading::Library> {
    extern "C" fn ignore() {}
    type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> std::ffi::c_int;
    // SAFETY: this is the library that the backend loads anyway, and the function takes one
    // function pointer. C's callers clear away their own arguments, so a handler may take none.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2").ok()?;
        alsa.get::<SetHandler>(b"snd_lib_error_set_handler\0").ok()?(ignore);
        Some(alsa)
    }
}
