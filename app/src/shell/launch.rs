//! Opens the editor's window.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::{DeviceDescriptor, MemoryHints};
use koma_render::RenderError;

use super::Editor;
use super::desktop::Desktop;
use crate::services::host::Host;
use crate::services::log::Log;
use crate::services::render_thread::window_device;

const WITHOUT_A_WINDOW: &str = "`koma render` and the other commands need no display; see `koma --help`";

pub(crate) fn launch(file: Option<PathBuf>) -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        // A mistyped command is read as a file's name, and that is the more useful thing to say.
        if let Some(file) = file.filter(|file| !file.exists()) {
            bail!("{}: no such file or command; see `koma --help`", file.display());
        }
        bail!("the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. {WITHOUT_A_WINDOW}");
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks();
    Log::new(Desktop.settings_folder()).install();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Koma")
        .with_app_id("koma")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../../packaging/koma.png")).unwrap_or_default())
        .with_inner_size([1500.0, 900.0])
        .with_min_inner_size([900.0, 560.0])
        .with_drag_and_drop(true);
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    adjust_device_request(&mut options.wgpu_options.wgpu_setup);
    // The default menu's Quit ends the program without asking. With no menu, Cmd+Q is the editor's own shortcut.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    }
    let started = eframe::run_native(
        "Koma",
        options,
        Box::new(|creation| {
            let editor = Editor::new(&creation.egui_ctx, Box::new(Desktop), file);
            editor.context.services.recovery.write_on_panic();
            if let Some(graphics) = &creation.wgpu_render_state {
                tracing::info!("the window is drawn by {:?}", graphics.adapter.get_info());
                if window_device::is_preferred(&graphics.adapter) {
                    tracing::info!("pictures are drawn on the window's device");
                    editor.use_window_device(graphics);
                }
            }
            Ok(Box::new(editor))
        }),
    );
    started.inspect_err(|error| tracing::error!("the window failed: {error}")).map_err(|error| match error {
        eframe::Error::Wgpu(_) => anyhow!(RenderError::NoAdapter),
        // The window library's own message quotes a path in its source.
        other => {
            let cause = other.to_string();
            anyhow!(
                "the editor could not open a window: {}. {WITHOUT_A_WINDOW}",
                cause.rsplit(": ").next().unwrap_or(&cause)
            )
        }
    })
}

/// Asks for a device that the editor's pictures can be drawn on too, where they will be.
fn adjust_device_request(setup: &mut WgpuSetup) {
    if let WgpuSetup::CreateNew(setup) = setup {
        let usual = Arc::clone(&setup.device_descriptor);
        setup.device_descriptor = Arc::new(move |adapter| {
            // wgpu would otherwise set aside 64 MB at a time, even for the interface's few textures.
            let mut request = DeviceDescriptor { memory_hints: MemoryHints::MemoryUsage, ..usual(adapter) };
            if window_device::is_preferred(adapter) {
                window_device::extend_request(adapter, &mut request);
            }
            request
        });
    }
}

/// Once a large block has been freed, glibc keeps all later ones up to 32 MB for itself: 70 MB after loading a sample.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the allocator has no safe interface")]
fn return_large_blocks() {
    // SAFETY: both are plain settings, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}
