//! Plays through the computer's sound device, from a thread that nobody has to wait for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use typein_core::{Speaker, Volumes};

use crate::Mixer;

const PERIOD_MILLISECONDS: u32 = 10;
/// After this much silence the device is stopped, and costs nothing.
const LINGER: Duration = Duration::from_secs(3);
/// Sound that has waited this long for the device no longer fits the picture.
const STALE: Duration = Duration::from_millis(150);
/// A device that is missing, or has asked for nothing for this long, is opened afresh.
const RETRY: Duration = Duration::from_secs(2);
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
    volumes: Volumes,
    made: Instant,
}

pub struct Device {
    requests: SyncSender<Request>,
}

impl Device {
    /// Returns at once and prints nothing. While there is no sound device, what is played is
    /// dropped.
    pub fn open() -> Option<Self> {
        let (requests, receiver) = sync_channel(MOST_WAITING);
        thread::Builder::new().name("sound".into()).spawn(move || serve(&receiver)).ok()?;
        Some(Self { requests })
    }

    /// Never blocks.
    pub fn play(&self, sound: Speaker, volumes: Volumes) {
        let is_audible = (!sound.tones.is_empty() && volumes.effects > 0.0)
            || (sound.music.is_some() && volumes.music > 0.0)
            || sound.samples.iter().any(|level| *level != 0.0);
        if is_audible && volumes.overall > 0.0 {
            // The game goes on whether or not the device is there and keeping up.
            self.requests.try_send(Request { sound, volumes, made: Instant::now() }).ok();
        }
    }
}

/// Opens the device again and again, as long as it fails and there is something to play.
fn serve(requests: &Receiver<Request>) {
    #[cfg(target_os = "linux")]
    let _alsa = hush_alsa();
    while !matches!(play_on_device(requests), Ok(Ending::Closed)) {
        let failed = Instant::now();
        if !requests.iter().any(|request| request.made > failed + RETRY) {
            return;
        }
    }
}

enum Ending {
    /// Nothing more will be played.
    Closed,
    Stalled,
}

fn play_on_device(requests: &Receiver<Request>) -> MaResult<Ending> {
    let mixer = Arc::new(Mutex::new(Mixer::live()));
    let has_asked = Arc::new(AtomicBool::new(false));
    let (source, asking) = (Arc::clone(&mixer), Arc::clone(&has_asked));
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, out| {
            asking.store(true, Ordering::Relaxed);
            lock(&source).fill(out);
        })?;
    // When the device was last known to be playing; `None` while it is stopped.
    let mut last_alive: Option<Instant> = None;
    loop {
        let patience = if last_alive.is_some() { LINGER } else { Duration::MAX };
        let request = requests.recv_timeout(patience);
        if has_asked.swap(false, Ordering::Relaxed) {
            last_alive = last_alive.map(|_| Instant::now());
        } else if last_alive.is_some_and(|time| time.elapsed() > RETRY) {
            return Ok(Ending::Stalled);
        }
        match request {
            Ok(Request { sound, volumes, made }) if made.elapsed() < STALE => {
                lock(&mixer).set_volumes(volumes);
                lock(&mixer).add(&sound);
                if last_alive.is_none() {
                    device.device_start()?;
                    last_alive = Some(Instant::now());
                }
            }
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                if lock(&mixer).is_silent() {
                    device.device_stop()?;
                    last_alive = None;
                }
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(Ending::Closed),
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
