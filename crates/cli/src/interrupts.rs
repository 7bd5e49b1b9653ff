//! Holds back Ctrl-C and its kin while files are written, so that none is left half done or stray.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const SIGNALS: &[c_int] = &[
    SIGINT,
    SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];

/// A handler can't be taken back, so one stays, and acts as the default does while nothing is written.
struct Handler {
    is_idle: Arc<AtomicBool>,
    /// The last signal that has come, or 0.
    received: Arc<AtomicUsize>,
}

static HANDLER: LazyLock<Handler> = LazyLock::new(|| {
    let handler = Handler { is_idle: Arc::new(true.into()), received: Arc::default() };
    for &signal in SIGNALS {
        // Where a signal can't be caught, it ends the process as it always would.
        let _ = flag::register_usize(signal, handler.received.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, handler.is_idle.clone()));
    }
    handler
});

/// Runs `write`, which can ask whether a signal has come. If one has, the process ends afterwards.
pub fn held_back<T>(write: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T) -> T {
    let received = || HANDLER.received.load(Ordering::SeqCst);
    HANDLER.is_idle.store(false, Ordering::SeqCst);
    let result = write(&|| received() != 0);
    HANDLER.is_idle.store(true, Ordering::SeqCst);
    if received() != 0 {
        let _ = low_level::emulate_default_handler(received() as c_int);
    }
    result
}
