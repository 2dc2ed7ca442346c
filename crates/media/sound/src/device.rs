//! Plays through the computer's sound device, from a thread that nobody has to wait for.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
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
/// A device that has asked for nothing for this long has gone. One that is waking is never so slow.
const STALLED: Duration = Duration::from_secs(3);
/// How long to wait before looking for a device again.
const RETRY: Duration = Duration::from_secs(1);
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
    loop {
        if let Some(output) = Output::open() {
            output.play_until_it_fails(requests);
        }
        let failed = Instant::now();
        if !requests.iter().any(|request| request.made > failed + RETRY) {
            return;
        }
    }
}

/// What the device's callback shares with us.
struct Feed {
    mixer: Mixer,
    /// When it last asked for samples, or was told to start.
    last_alive: Instant,
}

/// An open device. It has a thread of its own, because miniaudio can hang for good in a call on a
/// device whose server has died. That thread is then left behind.
struct Output {
    feed: Arc<Mutex<Feed>>,
    /// Starts or stops the device. Dropping it closes the device.
    switch: Sender<bool>,
}

impl Output {
    fn open() -> Option<Self> {
        let feed = Arc::new(Mutex::new(Feed { mixer: Mixer::live(), last_alive: Instant::now() }));
        let (source, (switch, switched), (opened, has_opened)) =
            (Arc::clone(&feed), channel(), channel());
        let hold = move || hold_device(source, &opened, &switched);
        thread::Builder::new().name("sound device".into()).spawn(hold).ok()?;
        has_opened.recv().ok().map(|()| Self { feed, switch })
    }

    /// Also returns when nothing more will be played.
    fn play_until_it_fails(self, requests: &Receiver<Request>) {
        let mut is_on = false;
        loop {
            let request = requests.recv_timeout(if is_on { LINGER } else { Duration::MAX });
            let mut feed = lock(&self.feed);
            if is_on && feed.last_alive.elapsed() > STALLED {
                return;
            }
            let should_be_on = match request {
                Ok(Request { sound, volumes, made }) if made.elapsed() < STALE => {
                    feed.mixer.set_volumes(volumes);
                    feed.mixer.add(&sound);
                    true
                }
                Ok(_) => is_on,
                Err(RecvTimeoutError::Timeout) => !feed.mixer.is_silent(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            if should_be_on != is_on {
                (is_on, feed.last_alive) = (should_be_on, Instant::now());
                if self.switch.send(is_on).is_err() {
                    return;
                }
            }
        }
    }
}

fn hold_device(
    feed: Arc<Mutex<Feed>>,
    opened: &Sender<()>,
    switched: &Receiver<bool>,
) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, out| {
            let mut feed = lock(&feed);
            feed.last_alive = Instant::now();
            feed.mixer.fill(out);
        })?;
    opened.send(()).ok();
    for is_on in switched {
        if is_on { device.device_start()? } else { device.device_stop()? }
    }
    // A device that is dropped while it runs is not woken, and would never close.
    device.device_stop()
}

fn lock(feed: &Mutex<Feed>) -> MutexGuard<'_, Feed> {
    feed.lock().unwrap_or_else(PoisonError::into_inner)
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
