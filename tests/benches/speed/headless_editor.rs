//! The whole editor with no window, from input to triangles, at 1600x900.

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use eframe::App;
use egui::{Context, Event, Pos2, RawInput, Rect, vec2};
use koma::shell::{AudioFeed, Editor, FileRequest, Host, Reply};
use tempfile::TempDir;

use crate::measuring::timed;

/// A point over the lower panel, which is the timeline or the graph of a tree.
pub(crate) const LOWER_PANEL: Pos2 = egui::pos2(700.0, 760.0);

/// A host with no dialogs or sound.
struct NullHost {
    /// Fresh, since an earlier run's unsaved work would be offered in a dialog that takes all input.
    settings: TempDir,
}

impl Host for NullHost {
    fn choose_files(&mut self, _: FileRequest, reply: Reply) {
        reply(Ok(Vec::new()));
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        Some(self.settings.path().into())
    }

    fn open_file(&mut self, _: &std::path::Path) -> Result<(), koma_core::base::Message> {
        Ok(())
    }

    fn open_speaker(&mut self, _: AudioFeed) -> Result<Box<dyn Any>, koma_core::base::Message> {
        Ok(Box::new(()))
    }
}

pub(crate) struct HeadlessEditor {
    pub(crate) editor: Editor,
    pub(crate) context: Context,
    /// The editor's clock, and how far each frame moves it, in seconds.
    time: f64,
    pub(crate) step: f64,
}

impl HeadlessEditor {
    pub(crate) fn new(file: Option<PathBuf>) -> std::io::Result<Self> {
        let context = Context::default();
        let host = Box::new(NullHost { settings: tempfile::tempdir()? });
        Ok(Self { editor: Editor::new(&context, host, file), context, time: 0.0, step: 1.0 / 60.0 })
    }

    pub(crate) fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.time += self.step;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let input = RawInput { screen_rect, events, time: Some(self.time), ..RawInput::default() };
        timed(|| {
            let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()));
            output.textures_delta.clear();
            self.context.tessellate(output.shapes, 1.0)
        })
    }

    /// Runs frames at 60 Hz, and at least one.
    pub(crate) fn wait(&mut self, is_done: impl Fn(&Editor) -> bool) {
        let mut took = self.frame(Vec::new());
        while !is_done(&self.editor) {
            std::thread::sleep((Duration::from_secs(1) / 60).saturating_sub(took));
            took = self.frame(Vec::new());
        }
    }
}
