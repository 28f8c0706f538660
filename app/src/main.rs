use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    quiet_mesa();
    koma::cli::main()
}

/// With no desktop session, Mesa's layer for choosing a GPU prints lines that look like errors of ours.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the layer is switched off only through the environment")]
fn quiet_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
