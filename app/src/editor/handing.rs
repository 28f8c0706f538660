//! The dialogs for handing a scene to other tools, and a whole project to other people.

use std::path::Path;

use egui::Ui;
use koma_authoring::export::{Collection, stray_files};
use koma_authoring::prelude::*;
use koma_authoring::project;

use super::dialogs::{self, Dialog};
use super::{Editor, FileMode};
use crate::services::export::Outcome;
use crate::services::export::interchange::{InterchangeFormat, InterchangeOptions};
use crate::services::export::preflight::Requirements;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::ListRow;
use crate::ui::{choices, fill, icon, theme, tr};

#[derive(Clone, Copy, Default)]
pub(super) struct HandoffOptions {
    pub(super) handoff: InterchangeFormat,
    pub(super) has_notes: bool,
}

/// Its icon, its name, and what it is for.
fn described(handoff: InterchangeFormat) -> (&'static str, &'static str, &'static str) {
    match handoff {
        InterchangeFormat::Glb => {
            (icon::CUBE, "Baked scene (.glb)", "Actors, faces, props and cameras, for Blender, Unity and Godot")
        }
        InterchangeFormat::Story => {
            (icon::GAME_CONTROLLER, "Story (.json)", "Cuts, lines, voices, events, waits and jumps, for any engine")
        }
        InterchangeFormat::Otio => {
            (icon::FILM_STRIP, "Edit (.otio)", "For an editing suite, with the videos that \"Each cut\" exports")
        }
        InterchangeFormat::Srt => (icon::SUBTITLES, "Subtitles (.srt)", "Timed to the scene's video"),
        InterchangeFormat::Vtt => (icon::SUBTITLES, "Web subtitles (.vtt)", "Timed to the scene's video"),
        InterchangeFormat::Lines => {
            (icon::TABLE, "Sheet of lines (.csv)", "Every scene's lines, to come back with translations or voices")
        }
        InterchangeFormat::Storyboard => {
            (icon::PRINTER, "Storyboard (.html)", "Picture, action, line and length of each cut, to print")
        }
    }
}

impl Editor {
    /// Returns whether the dialog is done with.
    pub(super) fn handoff_dialog(&mut self, ui: &mut Ui, options: &mut HandoffOptions) -> bool {
        ui.heading(fill("Export {0} for other tools", &[&self.session.scene().name]));
        ui.add_space(6.0);
        for handoff in InterchangeFormat::ALL {
            let (icon, name, purpose) = described(handoff);
            let (name, purpose) = (tr(name), tr(purpose));
            if ui
                .add(ListRow {
                    detail: &purpose,
                    selected: handoff == options.handoff,
                    thumbnail: Some(None),
                    ..ListRow::new(icon, &name)
                })
                .clicked()
            {
                options.handoff = handoff;
            }
        }
        ui.add_space(6.0);
        crate::panels::inspector::language_row(self, ui);
        if matches!(options.handoff, InterchangeFormat::Glb | InterchangeFormat::Story) {
            choices::row(ui, "Notes", &mut options.has_notes, [false, true], |has_notes| {
                tr(if has_notes { "Include the cuts' notes" } else { "Leave out the cuts' notes" })
            });
        }
        if options.handoff == InterchangeFormat::Glb {
            self.list_strays(ui);
        }
        let (start, cancel) = dialogs::button_row(ui, |ui| {
            let start = ui.add(Button::text(tr("Export to…")).emphasis(Emphasis::Primary)).clicked();
            (start || dialogs::entered(ui), ui.add(Button::text(tr("Cancel"))).clicked())
        });
        if start {
            self.hand_off(*options);
        }
        start || cancel
    }

    /// Says which files an export that embeds the project's models would take from elsewhere.
    pub(super) fn list_strays(&self, ui: &mut Ui) {
        let (models, home) = (self.listed_assets.iter().map(|(_, path)| path), self.session.folder());
        let files: Vec<String> = stray_files(models, home.as_deref(), self.session.library())
            .iter()
            .map(|file| file.display().to_string())
            .collect();
        if !files.is_empty() {
            ui.add_space(6.0);
            ui.colored_label(
                theme::warning(),
                tr("It embeds these files from outside the project's and the models' folders:"),
            );
            egui::ScrollArea::vertical().id_salt("strays").max_height(90.0).show(ui, |ui| ui.label(files.join("\n")));
        }
    }

    pub(super) fn hand_off(&mut self, HandoffOptions { handoff, has_notes }: HandoffOptions) {
        let (project, scene) = (self.session.project(), self.session.scene());
        let stem = if handoff == InterchangeFormat::Lines || project.scenes.len() == 1 {
            self.session.name()
        } else {
            project.video_name(scene, None)
        };
        let scene = scene.id;
        self.clear_export(&project.part_for(&[scene]), handoff.requirements(), move |editor, sources| {
            editor.ask_where("Export", &stem, handoff.extension(), move |editor, output| {
                let (home, language) = (editor.session.folder(), editor.session.language.clone());
                editor.export_behind(output.clone(), sources.credits, move |project, library, progress| {
                    let scene = project.scene(scene).filter(|_| handoff != InterchangeFormat::Lines);
                    let (home, language) = (home.as_deref(), language.as_deref());
                    let delivery =
                        InterchangeOptions { output: &output, home, language, has_notes, guard: &sources.guard };
                    handoff.write((project, scene, library), &delivery, progress)
                });
            });
        });
    }

    pub(super) fn open_collect_dialog(&mut self) {
        self.clear_export(&self.session.project().clone(), Requirements::EVERYTHING, |editor, _| {
            let session = &editor.session;
            let collection = Collection::of(session.project(), session.folder().as_deref(), session.library());
            editor.dialogs.push_back(Dialog::Collect(Box::new(collection)));
        });
    }

    pub(super) fn collect_dialog(&mut self, ui: &mut Ui, collection: &Collection) -> bool {
        let listed = |title: &str, files: Vec<&Path>| {
            let rows: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
            if rows.is_empty() { String::new() } else { format!("\n\n{}\n{}", tr(title), rows.join("\n")) }
        };
        let text = fill(
            "A copy of the project goes to one folder, with the files that it uses: {0} in all.",
            &[&collection.files().count()],
        ) + &listed("From outside the project's folder:", collection.outside().collect())
            + &listed("Missing, and so left out:", collection.missing().iter().map(|own| &**own).collect());
        let answer = dialogs::question(ui, &tr("Collect the project"), &text, &["Choose a folder…", "Cancel"]);
        if answer == Some("Choose a folder…") {
            let collection = collection.clone();
            self.ask("Collect into a folder", FileMode::Folder, &[], move |editor, paths| {
                let copy = paths[0].join(format!("{}.{}", editor.session.name(), project::EXTENSION));
                editor.export_behind(copy.clone(), Vec::new(), move |_, _, progress| {
                    Ok(if collection.write(&copy, progress)? { Outcome::Finished } else { Outcome::Cancelled })
                });
            });
        }
        answer.is_some()
    }
}
