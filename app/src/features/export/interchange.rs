//! The dialog for handing a scene to other tools.

use egui::Ui;
use koma_authoring::prelude::*;

use super::preflight;
use crate::services::dialogs::Dialog;
use crate::services::export::interchange::{InterchangeFormat, InterchangeOptions};
use crate::services::{EditorContext, export_job, file_dialog};
use crate::session::widgets;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::prompts::{button_row, entered};
use crate::ui::rows::ListRow;
use crate::ui::{choices, fill, icon, tr};

#[derive(Clone, Copy, Default)]
pub(crate) struct ExportChoices {
    pub(crate) format: InterchangeFormat,
    pub(crate) has_notes: bool,
}

/// Its icon, its name, and what it is for.
fn description(format: InterchangeFormat) -> (&'static str, &'static str, &'static str) {
    match format {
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

pub(crate) fn open_dialog(context: &mut EditorContext) {
    let mut options = ExportChoices::default();
    context.services.dialogs.open(Dialog::new("interchange", move |context, ui| dialog(context, ui, &mut options)));
}

pub(crate) fn export_lines(context: &mut EditorContext) {
    export(context, ExportChoices { format: InterchangeFormat::Lines, has_notes: false });
}

/// Returns whether the dialog is done with.
fn dialog(context: &mut EditorContext, ui: &mut Ui, options: &mut ExportChoices) -> bool {
    ui.heading(fill("Export {0} for other tools", &[&context.session.scene().name]));
    ui.add_space(6.0);
    for format in InterchangeFormat::ALL {
        let (icon, name, purpose) = description(format);
        let name = tr(name);
        let purpose = tr(purpose);
        if ui
            .add(ListRow {
                detail: &purpose,
                selected: format == options.format,
                thumbnail: Some(None),
                ..ListRow::new(icon, &name)
            })
            .clicked()
        {
            options.format = format;
        }
    }
    ui.add_space(6.0);
    widgets::language_row(&mut context.session, ui);
    if matches!(options.format, InterchangeFormat::Glb | InterchangeFormat::Story) {
        choices::row(ui, "Notes", &mut options.has_notes, [false, true], |has_notes| {
            tr(if has_notes { "Include the cuts' notes" } else { "Leave out the cuts' notes" })
        });
    }
    if options.format == InterchangeFormat::Glb {
        preflight::list_outside_files(context, ui);
    }
    let (start, cancel) = button_row(ui, |ui| {
        let start = ui.add(Button::text(tr("Export to…")).emphasis(Emphasis::Primary)).clicked();
        (start || entered(ui), ui.add(Button::text(tr("Cancel"))).clicked())
    });
    if start {
        export(context, *options);
    }
    start || cancel
}

fn export(context: &mut EditorContext, ExportChoices { format, has_notes }: ExportChoices) {
    let project = context.session.project();
    let scene = context.session.scene();
    let stem = if format == InterchangeFormat::Lines || project.scenes.len() == 1 {
        context.session.name()
    } else {
        project.video_name(scene, None)
    };
    let scene = scene.id;
    preflight::check(context, &project.part_for(&[scene]), format.requirements(), move |context, sources| {
        file_dialog::ask_where_to_save(context, "Export", &stem, format.extension(), move |context, output| {
            let home = context.session.folder();
            let language = context.session.language.clone();
            export_job::start(context, output.clone(), sources.credits, move |project, library, progress| {
                let scene = project.scene(scene).filter(|_| format != InterchangeFormat::Lines);
                let home = home.as_deref();
                let language = language.as_deref();
                let delivery = InterchangeOptions { output: &output, home, language, has_notes, guard: &sources.guard };
                format.write((project, scene, library), &delivery, progress)
            });
        });
    });
}
