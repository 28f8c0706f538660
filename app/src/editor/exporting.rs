//! The export dialog, and the export that runs behind the editor.

use std::path::PathBuf;
use std::thread::JoinHandle;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::{Progress, ruby};
use koma_core::camera::Sitter;
use koma_core::document::{Item, Project};
use koma_core::play::{Player, Route};
use koma_core::sound::Soundtrack;

use super::dialogs::{self, Dialog};
use super::importing::POLL;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::services::export::batch::{BatchExport, SplitBy};
use crate::services::export::preflight::Requirements;
use crate::services::export::{Export, Format, Outcome, SequenceIdentity, Sources, cast_sheet, find_ffmpeg};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{choices, explain, fill, rows, theme, tr};

/// Per cent of the scene's picture size.
const SCALES: [u32; 6] = [200, 100, 67, 50, 33, 25];

#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    /// Along a route through its choices. The others are taken as they lie on the timeline.
    Story,
    Cut,
    Loop,
    /// To a folder, with a file for each scene of the project or each cut of this one.
    Each(SplitBy),
}

pub(super) struct Options {
    format: Format,
    per_cent: u32,
    range: Stretch,
    is_transparent: bool,
    /// The index of the answer to each choice, as far as the artist has picked them.
    answers: Vec<usize>,
    /// Why ffmpeg cannot be used, as of the dialog's opening.
    ffmpeg_fault: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::default(),
            per_cent: 100,
            range: Stretch::Story,
            is_transparent: false,
            answers: Vec::new(),
            ffmpeg_fault: None,
        }
    }
}

impl Options {
    fn each(&self) -> Option<SplitBy> {
        if let (Stretch::Each(each), false) = (self.range, self.format == Format::Png) { Some(each) } else { None }
    }
}

pub(super) struct Running {
    pub(super) output: PathBuf,
    pub(super) progress: Progress,
    /// Shown when it has finished, for the artist to publish with it.
    credits: Vec<String>,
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
    size.map(|side| {
        if !per_cent.is_multiple_of(25) { side * (per_cent / 33) / 3 } else { side * per_cent / 100 }.max(1)
    })
}

impl Editor {
    pub(super) fn open_export_dialog(&mut self) {
        self.export_options.ffmpeg_fault = find_ffmpeg().err().map(|error| explain(format!("{error}.")));
        self.step_to(self.session.playhead());
        // The story may have changed since the last export.
        if Route::through(&self.session.unmuted_player(), &self.export_options.answers).is_err() {
            self.export_options.answers.clear();
        }
        self.dialogs.push_back(Dialog::Export);
    }

    /// Returns whether the dialog is done with.
    pub(super) fn export_dialog(&mut self, ui: &mut Ui) -> bool {
        ui.heading(tr("Export"));
        ui.add_space(6.0);
        self.export_choices(ui);
        let ((export, route), problems) = (self.planned_export(PathBuf::new()), self.session.problems().len());
        let (each, scenes) = (self.export_options.each(), &self.session.project().scenes);
        let count = match each {
            Some(SplitBy::Scene) => scenes.iter().map(|own| own.length()).sum(),
            _ => export.frames.end - export.frames.start,
        };
        match each {
            Some(SplitBy::Scene) => rows::fact_row(ui, &tr("Files"), &scenes.len().to_string()),
            Some(SplitBy::Cut) => rows::fact_row(ui, &tr("Files"), &self.session.scene().cuts.len().to_string()),
            None => self.answer_rows(ui, &route),
        }
        let length = fill("{0} (frames: {1}, at {2} a second)", &[&export.rate.timecode(count), &count, &export.rate]);
        rows::fact_row(ui, &tr("Length"), &length);

        let fault = self.export_options.ffmpeg_fault.as_ref().filter(|_| export.format.needs_ffmpeg());
        let unfinished = (problems > 0)
            .then(|| fill("The Problems panel lists {0}. The scene is exported as it plays now.", &[&problems]));
        let looped = route.looped_at().map(|cut| {
            fill(
                "Jumps keep leading back to {0}, so the film ends there.",
                &[&crate::panels::names::cut_name(&self.session, cut)],
            )
        });
        let empty = (count == 0).then(|| tr("No cut has a condition that holds, so there is nothing to export."));
        for warning in fault.or(empty.as_ref()).or(unfinished.as_ref()).into_iter().chain(&looped) {
            rows::padded(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(warning).color(theme::warning())).wrap().selectable(true))
            });
        }
        let ready = fault.is_none() && count > 0;
        let (start, cancel) = dialogs::button_row(ui, |ui| {
            let start = ui.add_enabled(ready, Button::text(tr("Export to…")).emphasis(Emphasis::Primary)).clicked();
            (start || (ready && dialogs::entered(ui)), ui.add(Button::text(tr("Cancel"))).clicked())
        });
        if start {
            self.ask_where_to_export(export.format.extension().filter(|_| each.is_none()));
        }
        start || cancel
    }

    /// With no extension, it asks for a folder.
    fn ask_where_to_export(&mut self, extension: Option<&'static str>) {
        let (project, open) = (self.session.project(), self.session.scene().id);
        let is_of_all = self.export_options.each() == Some(SplitBy::Scene);
        let scenes: Vec<_> =
            project.scenes.iter().map(|scene| scene.id).filter(|id| is_of_all || *id == open).collect();
        self.clear_export(&project.part_for(&scenes), Requirements::PICTURES, move |editor, sources| match extension {
            Some(extension) => editor.ask_where("Export", &editor.session.name(), extension, |editor, output| {
                editor.start_export(output, sources)
            }),
            None => editor.ask("Export to a folder", FileMode::Folder, &[], |editor, mut paths| {
                editor.start_export(paths.remove(0), sources)
            }),
        });
    }

    fn export_choices(&mut self, ui: &mut Ui) {
        let (options, size) = (&mut self.export_options, self.session.scene().size());
        choices::row(ui, "Format", &mut options.format, Format::ALL, format_label);
        choices::row(ui, "Size", &mut options.per_cent, SCALES, |per_cent| {
            let [width, height] = scaled(size, per_cent);
            format!("{width} × {height}  ({per_cent}%)")
        });
        if options.format != Format::Png {
            let stretches = [Stretch::Story, Stretch::Cut]
                .into_iter()
                .chain(self.session.loop_range().map(|_| Stretch::Loop))
                .chain([SplitBy::Cut, SplitBy::Scene].map(Stretch::Each));
            choices::row(ui, "Range", &mut options.range, stretches, |range| {
                tr(match range {
                    Stretch::Story => "Whole scene",
                    Stretch::Cut => "This cut",
                    Stretch::Loop => "The loop range",
                    Stretch::Each(SplitBy::Cut) => "Each cut, as its own file",
                    Stretch::Each(SplitBy::Scene) => "Every scene, as its own file",
                })
            });
        }
        if options.format.has_alpha() {
            choices::row(ui, "Background", &mut options.is_transparent, [false, true], |own| {
                tr(if own { "Transparent" } else { "The set" })
            });
        }
        crate::panels::inspector::language_row(self, ui);
    }

    /// A row for each choice on the route. Changing one forgets those after it, which may no longer be met.
    fn answer_rows(&mut self, ui: &mut Ui, route: &Route) {
        let player = self.session.unmuted_player();
        egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
            for (place, decision) in route.decisions().iter().enumerate() {
                let Some(line) = player.scene().cut(decision.cut).and_then(|cut| cut.line(decision.line)) else {
                    continue;
                };
                let texts: Vec<String> = (1..)
                    .zip(&line.choices)
                    .map(|(number, own)| format!("{number}. {}", ruby::plain(&own.text)))
                    .collect();
                let (label, current) = (fill("Choice {0}", &[&(place + 1)]), texts[decision.chosen].clone());
                let row = rows::property_row(ui, &label, theme::text(), |ui| {
                    choices::choice(ui, &label, &current, texts.into_iter().enumerate())
                });
                if let Some(answer) = row.value {
                    self.export_options.answers =
                        route.decisions()[..place].iter().map(|own| own.chosen).chain([answer]).collect();
                }
            }
        });
    }

    /// Without its sound, its film and its sources.
    fn planned_export(&self, output: PathBuf) -> (Export, Route) {
        let (options, player, playhead) =
            (&self.export_options, self.session.unmuted_player(), self.session.playhead());
        let scene = player.scene();
        let part = match options.range {
            _ if options.format == Format::Png => Some(playhead..playhead + 1),
            Stretch::Cut => scene.span_of(&Item::Cut(self.session.here().0)),
            Stretch::Loop => {
                self.session.loop_range().map(|own| own.start.min(scene.length() - 1)..own.end.min(scene.length()))
            }
            Stretch::Each(_) => Some(0..scene.length()),
            Stretch::Story => None,
        };
        let story =
            || Route::through(&player, &options.answers).or_else(|_| Route::through(&player, &[])).unwrap_or_default();
        let route = if part.is_some() { Route::straight(&player) } else { story() };
        let (frames, size) = (part.unwrap_or(0..route.length()), scaled(scene.size(), options.per_cent));
        (
            Export {
                output,
                format: options.format,
                frames,
                size,
                rate: scene.rate,
                sound: Soundtrack::default(),
                is_transparent: options.is_transparent && options.format.has_alpha(),
                film: SequenceIdentity::default(),
                sources: Sources::default(),
            },
            route,
        )
    }

    fn start_export(&mut self, output: PathBuf, sources: Sources) {
        let credits = sources.credits.clone();
        let (mut export, route) = self.planned_export(output.clone());
        let (scene, language) = (self.session.scene().clone(), self.session.language.clone());
        if let Some(each) = self.export_options.each() {
            let scenes =
                self.session.project().scenes.iter().filter(|own| each == SplitBy::Scene || own.id == scene.id);
            let scenes = scenes.map(|own| (own.id, scaled(own.size(), self.export_options.per_cent))).collect();
            let films = BatchExport {
                folder: output.clone(),
                each,
                scenes,
                format: export.format,
                is_transparent: export.is_transparent,
                language,
                sources,
            };
            return self.export_behind(output, credits, move |project, library, progress| {
                films.run(project, library, progress, |_| {})
            });
        }
        self.export_behind(output, credits, move |project, library, progress| {
            let player = Player::new(project, &scene, library);
            let is_whole = export.frames == (0..route.length());
            export.film = SequenceIdentity {
                is_whole,
                ..SequenceIdentity::of_scene(project, scene.id, &route, language.as_deref())
            };
            export.sources = sources;
            export.sound = Soundtrack::new(&player, &route);
            let moment = |frame: i64| route.moment_at(frame).unwrap_or_else(|| player.moment_at(frame));
            export.run(progress, |frame| player.frame(&moment(frame).in_language(language.clone())))
        });
    }

    /// Exports the project as it is now; editing can go on meanwhile.
    pub(super) fn export_behind(
        &mut self,
        output: PathBuf,
        credits: Vec<String>,
        write: impl FnOnce(&Project, &Library, &Progress) -> anyhow::Result<Outcome> + Send + 'static,
    ) {
        let (project, mut library, progress) =
            (self.session.project().clone(), self.session.library().clone(), Progress::default());
        let shared = progress.clone();
        let thread = std::thread::spawn(move || {
            library.load_untried(&project);
            write(&project, &library, &shared)
        });
        self.export = Some(Running { output, progress, credits, thread: Some(thread) });
    }

    pub(crate) fn can_export(&self) -> bool {
        self.export.is_none()
    }

    pub(crate) fn export_cast_sheet(&mut self, cast: Vec<Sitter>) {
        self.ask_where("Save the cast sheet", &fill("{0} faces", &[&self.session.name()]), "png", |editor, output| {
            let guard = editor.session.write_guard();
            editor.export_behind(output.clone(), Vec::new(), move |project, _, progress| {
                cast_sheet::write(project, &cast, &output, guard, progress)
            });
        });
    }

    pub(super) fn poll_export(&mut self) {
        if let Some(mut export) =
            self.export.take_if(|export| export.thread.as_ref().is_none_or(JoinHandle::is_finished))
        {
            let output = export.output.display().to_string();
            match export.thread.take().and_then(|thread| thread.join().ok()) {
                Some(Ok(Outcome::Finished)) if export.credits.is_empty() => {
                    self.notify(Notice::new(tr("Export finished"), output))
                }
                Some(Ok(Outcome::Finished)) => {
                    let advice = tr(
                        "The models' licences ask for this credit. It is in the file; give it wherever you publish, too.",
                    );
                    self.report("Export finished", format!("{output}\n\n{advice}\n\n{}", export.credits.join("\n")));
                }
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
