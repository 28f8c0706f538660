//! Opens the editor's window.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use koma_render::RenderError;

use super::Editor;
use super::host::Desktop;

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
    let viewport = egui::ViewportBuilder::default()
        .with_title("Koma")
        .with_app_id("koma")
        .with_icon(egui::IconData::default())
        .with_inner_size([1500.0, 900.0])
        .with_min_inner_size([900.0, 560.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let started = eframe::run_native(
        "Koma",
        options,
        Box::new(|creation| Ok(Box::new(Editor::new(&creation.egui_ctx, Box::new(Desktop), file)))),
    );
    started.map_err(|error| match error {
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
