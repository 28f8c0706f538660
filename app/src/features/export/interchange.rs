//! The dialog for handing a scene to other tools.

use egui::Ui;
use koma_authoring::prelude::*;

use super::{messages, preflight};
use crate::services::dialogs::Dialog;
use crate::services::export::interchange::{FORMATS, InterchangeFormat, InterchangeOptions, LINE_SHEET};
use crate::services::{EditorContext, export_job, file_dialog};
use crate::session::widgets;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::prompts::{button_row, entered};
use crate::ui::rows::ListRow;
use crate::ui::{choices, tr};

#[derive(Clone, Copy)]
pub(crate) struct ExportChoices {
    pub(crate) format: &'static InterchangeFormat,
    pub(crate) has_notes: bool,
}

pub(crate) fn open_dialog(context: &mut EditorContext) {
    let mut options = ExportChoices { format: &FORMATS[0], has_notes: false };
    context.services.dialogs.open(Dialog::new("interchange", move |context, ui| dialog(context, ui, &mut options)));
}

pub(crate) fn export_lines(context: &mut EditorContext) {
    export(context, ExportChoices { format: &LINE_SHEET, has_notes: false });
}

/// Returns whether the dialog is done with.
fn dialog(context: &mut EditorContext, ui: &mut Ui, options: &mut ExportChoices) -> bool {
    ui.heading(tr(messages::export_for_other_tools(&context.session.scene().name)));
    ui.add_space(6.0);
    for format in FORMATS {
        let name = tr(format.name);
        let purpose = tr(format.purpose);
        if ui
            .add(ListRow {
                detail: &purpose,
                selected: format.extension == options.format.extension,
                thumbnail: Some(None),
                ..ListRow::new(format.icon, &name)
            })
            .clicked()
        {
            options.format = format;
        }
    }
    ui.add_space(6.0);
    widgets::language_row(&mut context.session, ui);
    if options.format.can_have_notes {
        choices::row(ui, label!("notes"), &mut options.has_notes, [false, true], |has_notes| {
            tr(if has_notes { label!("include-the-cuts-notes") } else { label!("leave-out-the-cuts-notes") })
        });
    }
    if options.format.copies_models {
        preflight::list_outside_files(context, ui);
    }
    let (start, cancel) = button_row(ui, |ui| {
        let start = ui.add(Button::text(tr!("export-to")).emphasis(Emphasis::Primary)).clicked();
        (start || entered(ui), ui.add(Button::text(tr!("cancel"))).clicked())
    });
    if start {
        export(context, *options);
    }
    start || cancel
}

fn export(context: &mut EditorContext, ExportChoices { format, has_notes }: ExportChoices) {
    let project = context.session.project();
    let scene = context.session.scene();
    let stem = if format.covers_project || project.scenes.len() == 1 {
        context.session.name()
    } else {
        project.video_name(scene, None)
    };
    let scene = scene.id;
    preflight::check(context, &project.subset_for(&[scene]), format.requirements(), move |context, sources| {
        file_dialog::ask_where_to_save(context, label!("export"), &stem, format.extension, move |context, output| {
            let home = context.session.folder();
            let language = context.session.language.clone();
            export_job::start(context, output.clone(), sources.credits, move |project, library, progress| {
                let scene = project.scene(scene).filter(|_| !format.covers_project);
                let home = home.as_deref();
                let language = language.as_deref();
                let options = InterchangeOptions { output: &output, home, language, has_notes, guard: &sources.guard };
                format.write(project, scene, library, &options, progress)
            });
        });
    });
}
