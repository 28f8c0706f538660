//! The export dialog, and the export that runs behind the editor.

use std::path::PathBuf;
use std::thread::JoinHandle;

use egui::Ui;
use koma_core::Progress;
use koma_core::direct::Sitter;
use koma_core::play::Player;

use super::dialogs::{self, Dialog};
use super::importing::POLL;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::export::{Export, Format, Outcome, cast_sheet, find_ffmpeg};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{choices, fill, rows, theme, tr};

/// Per cent of the scene's picture size.
const SCALES: [u32; 5] = [200, 100, 67, 50, 25];

pub(super) struct Options {
    format: Format,
    per_cent: u32,
    only_this_cut: bool,
    /// Why ffmpeg cannot be used, as of the dialog's opening.
    ffmpeg_fault: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { format: Format::default(), per_cent: 100, only_this_cut: false, ffmpeg_fault: None }
    }
}

pub(super) struct Running {
    pub(super) output: PathBuf,
    pub(super) progress: Progress,
    thread: Option<JoinHandle<anyhow::Result<Outcome>>>,
}

impl Drop for Running {
    /// Waits, so that the half-written file is removed even when the editor is closing.
    fn drop(&mut self) {
        self.progress.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn format_label(format: Format) -> String {
    tr(match format {
        Format::Mp4 => "MP4 video",
        Format::WebM => "WebM video",
        Format::Gif => "Animated GIF",
        Format::Sequence => "PNG sequence",
        Format::Png => "PNG of this frame",
    })
}

/// Two thirds is meant exactly: it takes 1080p to 720p.
fn scaled(size: [u32; 2], per_cent: u32) -> [u32; 2] {
    size.map(|side| if per_cent == 67 { side * 2 / 3 } else { side * per_cent / 100 }.max(1))
}

impl Editor {
    pub(super) fn open_export_dialog(&mut self) {
        self.export_options.ffmpeg_fault = find_ffmpeg().err().map(|error| format!("{error}."));
        self.step_to(self.session.playhead());
        self.dialogs.push_back(Dialog::Export);
    }

    /// Returns whether the dialog is done with.
    pub(super) fn export_dialog(&mut self, ui: &mut Ui) -> bool {
        ui.heading(tr("Export"));
        ui.add_space(6.0);
        self.export_choices(ui);
        let (export, problems) = (self.planned_export(PathBuf::new()), self.session.problems().len());
        let count = export.frames.end - export.frames.start;
        let length = fill("{0} ({1} frames at {2} a second)", &[&export.rate.timecode(count), &count, &export.rate]);
        rows::fact_row(ui, &tr("Length"), &length);

        let fault = self.export_options.ffmpeg_fault.as_ref().filter(|_| export.format.needs_ffmpeg());
        let unfinished = (problems > 0)
            .then(|| fill("The Problems panel lists {0}. The scene is exported as it plays now.", &[&problems]));
        if let Some(warning) = fault.or(unfinished.as_ref()) {
            rows::padded(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(warning).color(theme::WARNING)).wrap().selectable(true))
            });
        }
        let ready = fault.is_none();
        let (start, cancel) = dialogs::button_row(ui, |ui| {
            let start = ui.add_enabled(ready, Button::text(tr("Export to…")).emphasis(Emphasis::Primary)).clicked();
            (start || (ready && dialogs::entered(ui)), ui.add(Button::text(tr("Cancel"))).clicked())
        });
        if start {
            match export.format.extension() {
                Some(extension) => self.ask_where("Export", &self.session.name(), extension, Self::start_export),
                None => self.ask("Export to a folder", FileMode::Folder, &[], |editor, mut paths| {
                    editor.start_export(paths.remove(0))
                }),
            }
        }
        start || cancel
    }

    fn export_choices(&mut self, ui: &mut Ui) {
        fn row<T: Copy>(
            ui: &mut Ui,
            label: &str,
            value: &mut T,
            options: impl IntoIterator<Item = T>,
            name: impl Fn(T) -> String,
        ) {
            let (label, options) = (tr(label), options.into_iter().map(|option| (option, name(option))));
            let row =
                rows::property_row(ui, &label, theme::TEXT, |ui| choices::choice(ui, &label, &name(*value), options));
            *value = row.value.unwrap_or(*value);
        }
        let (options, size) = (&mut self.export_options, self.session.scene().size());
        row(ui, "Format", &mut options.format, Format::ALL, format_label);
        row(ui, "Size", &mut options.per_cent, SCALES, |per_cent| {
            let [width, height] = scaled(size, per_cent);
            format!("{width} × {height}  ({per_cent}%)")
        });
        if options.format != Format::Png {
            row(ui, "Range", &mut options.only_this_cut, [false, true], |only| {
                tr(if only { "This cut" } else { "Whole scene" })
            });
        }
        crate::panels::inspector::language_row(self, ui);
    }

    fn planned_export(&self, output: PathBuf) -> Export {
        let (options, scene, playhead) = (&self.export_options, self.session.scene(), self.session.playhead());
        let this_cut =
            scene.span_of(&koma_core::document::Item::Cut(self.session.here().0)).filter(|_| options.only_this_cut);
        let frames =
            if options.format == Format::Png { playhead..playhead + 1 } else { this_cut.unwrap_or(0..scene.length()) };
        Export {
            output,
            format: options.format,
            frames,
            size: scaled(scene.size(), options.per_cent),
            rate: scene.rate,
        }
    }

    /// Exports the project as it is now; editing can go on meanwhile.
    fn start_export(&mut self, output: PathBuf) {
        let (export, progress) = (self.planned_export(output.clone()), Progress::default());
        let (project, scene, mut library) =
            (self.session.project().clone(), self.session.scene().clone(), self.session.library().clone());
        let (language, shared) = (self.session.language.clone(), progress.clone());
        let thread = std::thread::spawn(move || {
            library.load_untried(&project);
            let player = Player::new(&project, &scene, &library);
            export.run(&shared, |frame| player.frame(&player.moment_at(frame).in_language(language.clone())))
        });
        self.export = Some(Running { output, progress, thread: Some(thread) });
    }

    pub(crate) fn can_export(&self) -> bool {
        self.export.is_none()
    }

    pub(crate) fn export_cast_sheet(&mut self, cast: Vec<Sitter>) {
        self.ask_where("Save the cast sheet", &fill("{0} faces", &[&self.session.name()]), "png", |editor, output| {
            let (project, progress) = (editor.session.project().clone(), Progress::default());
            let (path, shared) = (output.clone(), progress.clone());
            let thread = std::thread::spawn(move || cast_sheet::write(&project, &cast, &path, &shared));
            editor.export = Some(Running { output, progress, thread: Some(thread) });
        });
    }

    pub(super) fn poll_export(&mut self) {
        if let Some(mut export) =
            self.export.take_if(|export| export.thread.as_ref().is_none_or(JoinHandle::is_finished))
        {
            let output = export.output.display().to_string();
            match export.thread.take().and_then(|thread| thread.join().ok()) {
                Some(Ok(Outcome::Finished)) => self.notify(Notice::new(tr("Export finished"), output)),
                Some(Ok(Outcome::Cancelled)) => self.notify(Notice::new(tr("Export cancelled"), output)),
                Some(Err(error)) => self.report("The export failed", error),
                None => self.report("The export failed", fill("{0}: the renderer stopped unexpectedly", &[&output])),
            }
        }
        if self.export.is_some() {
            // Redrawing the interface takes time from a software renderer, so it is done seldom.
            self.context.request_repaint_after(POLL * 5);
        }
    }
}
