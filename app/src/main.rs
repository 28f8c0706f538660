use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    prepare_environment();
    koma::cli::main()
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "both libraries are told only through the environment")]
fn prepare_environment() {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // SAFETY: no other thread has been started.
    unsafe {
        // With no desktop session, Mesa's layer for choosing a GPU prints lines that look like errors of ours.
        if !is_set("XDG_RUNTIME_DIR") {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
        // The window library takes dropped files on X11 but not on Wayland.
        if is_set("DISPLAY") {
            std::env::remove_var("WAYLAND_DISPLAY");
        }
    }
}
