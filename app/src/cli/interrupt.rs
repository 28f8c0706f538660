//! Leaves no half-written file behind when the program is told to stop, as by Ctrl+C.

use koma_authoring::files::abandon_writes;

fn stop(exit: impl FnOnce()) {
    // An encoder that ran on could make its file again.
    crate::services::export::stop_encoders(|| abandon_writes(exit));
}

/// If the system refuses, a stopped program only leaves its temporary files, which a later save clears away.
#[cfg(unix)]
pub(crate) fn watch() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Dying of the signal itself is what tells a shell to stop its loop too.
            stop(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

/// If the system refuses, a stopped program only leaves its temporary files, which a later save clears away.
#[cfg(windows)]
pub(crate) fn watch() {
    const INTERRUPTED: i32 = 130;
    _ = ctrlc::set_handler(|| stop(|| std::process::exit(INTERRUPTED)));
}
