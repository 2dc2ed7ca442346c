//! Puts off Ctrl-C, a hang-up or a request to terminate until a headless recording is written.
//! The hosts watch for these signals themselves.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

const SIGNALS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// Whether a signal ends the process at once, and the one that has come. A handler cannot be taken
/// back, so there is one set of them for good.
static FLAGS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
    let (is_fatal, caught) = (Arc::default(), Arc::default());
    for &signal in SIGNALS {
        // One that cannot be watched keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&caught), signal as usize));
    }
    (is_fatal, caught)
});

/// A signal that came while this lived has its effect when it is dropped.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        FLAGS.0.store(false, SeqCst);
        Self(())
    }

    pub fn is_interrupted(&self) -> bool {
        FLAGS.1.load(SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        FLAGS.0.store(true, SeqCst);
        if self.is_interrupted() {
            let _ = low_level::emulate_default_handler(FLAGS.1.load(SeqCst) as i32);
        }
    }
}
