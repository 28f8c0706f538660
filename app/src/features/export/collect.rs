//! The dialog for copying a project and its files to one folder.

use std::path::Path;

use egui::Ui;
use koma_authoring::export::CollectPlan;
use koma_authoring::project;
use koma_core::base::Label;

use super::{messages, preflight};
use crate::services::dialogs::Dialog;
use crate::services::export::Outcome;
use crate::services::export::preflight::Requirements;
use crate::services::host::FileMode;
use crate::services::{EditorContext, export_job, file_dialog};
use crate::ui::prompts::question;
use crate::ui::tr;

pub(crate) fn open_dialog(context: &mut EditorContext) {
    preflight::check(context, &context.session.project().clone(), Requirements::EVERYTHING, |context, _| {
        let session = &context.session;
        let plan = CollectPlan::of(session.project(), session.folder().as_deref(), session.library());
        context.services.dialogs.open(Dialog::new("collect", move |context, ui| dialog(context, ui, &plan)));
    });
}

fn dialog(context: &mut EditorContext, ui: &mut Ui, plan: &CollectPlan) -> bool {
    let listed = |title: Label, files: Vec<&Path>| {
        let rows: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
        if rows.is_empty() { String::new() } else { format!("\n\n{}\n{}", tr(title), rows.join("\n")) }
    };
    let text = tr(messages::collect_summary(plan.files().count()))
        + &listed(label!("from-outside-the-projects-folder"), plan.outside().collect())
        + &listed(label!("missing-and-so-left-out"), plan.missing().iter().map(|path| &**path).collect());
    let answer = question(ui, &tr!("collect-the-project"), &text, &[label!("choose-a-folder"), label!("cancel")]);
    if answer == Some("choose-a-folder") {
        let plan = plan.clone();
        file_dialog::ask(context, label!("collect-into-a-folder"), FileMode::Folder, &[], move |context, paths| {
            let copy = paths[0].join(format!("{}.{}", context.session.name(), project::EXTENSION));
            export_job::start(context, copy.clone(), Vec::new(), move |_, _, progress| {
                Ok(if plan.write(&copy, progress)? { Outcome::Finished } else { Outcome::Cancelled })
            });
        });
    }
    answer.is_some()
}
