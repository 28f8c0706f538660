//! Asks before an export goes on without a missing file, or copies a model whose licence forbids it.

use egui::Ui;
use koma_authoring::export::stray_files;
use koma_core::document::Project;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::dialogs::Dialog;
use crate::services::export::Sources;
use crate::services::export::preflight::{Preflight, Requirements};
use crate::ui::prompts::question;
use crate::ui::{theme, tr};

type Proceed = Box<dyn FnOnce(&mut EditorContext, Sources)>;

/// An export that waits for the artist's answers.
pub(crate) struct PendingExport {
    preflight: Preflight,
    proceed: Proceed,
}

/// Calls `proceed` once nothing stands in the way of exporting `part` of the project.
pub(crate) fn check(
    context: &mut EditorContext,
    part: &Project,
    requirements: Requirements,
    proceed: impl FnOnce(&mut EditorContext, Sources) + 'static,
) {
    let mut library = context.session.library().clone();
    library.load_untried(part);
    let preflight = Preflight::of(context.session.project(), context.session.path(), part, &library, requirements);
    ask_or_export(context, PendingExport { preflight, proceed: Box::new(proceed) });
}

fn ask_or_export(context: &mut EditorContext, pending: PendingExport) {
    if pending.preflight.missing.is_empty() && pending.preflight.restricted.is_empty() {
        (pending.proceed)(context, pending.preflight.sources);
    } else {
        let mut pending = Some(pending);
        context.services.dialogs.open(Dialog::new("preflight", move |context, ui| dialog(context, ui, &mut pending)));
    }
}

/// Returns whether the dialog is done with.
fn dialog(context: &mut EditorContext, ui: &mut Ui, pending: &mut Option<PendingExport>) -> bool {
    let Some(Preflight { missing, restricted, .. }) = pending.as_mut().map(|pending| &mut pending.preflight) else {
        return true;
    };
    let answer = if missing.is_empty() {
        let names: Vec<String> = restricted.iter().map(|path| path.short_name()).collect();
        let text = tr!("preflight-licence-help");
        let text = format!("{text}\n\n{}", names.join("\n"));
        question(ui, &tr!("may-these-models-be-redistributed"), &text, &[label!("cancel"), label!("i-have-permission")])
    } else {
        let causes: Vec<String> = missing.iter().map(tr).collect();
        let text = tr!("preflight-missing-files-help");
        let text = format!("{text}\n\n{}", causes.join("\n"));
        question(
            ui,
            &tr!("some-files-cannot-be-read"),
            &text,
            &[label!("find-missing-files"), label!("cancel"), label!("continue-without-them")],
        )
    };
    match answer {
        None => return false,
        Some("continue-without-them") => missing.clear(),
        Some("i-have-permission") => {
            context
                .session
                .edit(label!("allow-redistribution"), None, |project| project.redistributable.append(restricted));
        }
        Some("find-missing-files") => {
            context.commands.push(Command::Relink);
            return true;
        }
        Some(_) => return true,
    }
    if let Some(pending) = pending.take() {
        ask_or_export(context, pending);
    }
    true
}

/// Says which files an export that embeds the project's models would take from elsewhere.
pub(crate) fn list_outside_files(context: &EditorContext, ui: &mut Ui) {
    let models = context.services.loader.assets().iter().map(|(_, path)| path);
    let home = context.session.folder();
    let files: Vec<String> = stray_files(models, home.as_deref(), context.session.library())
        .iter()
        .map(|file| file.display().to_string())
        .collect();
    if !files.is_empty() {
        ui.add_space(6.0);
        ui.colored_label(theme::warning(), tr!("preflight-outside-files"));
        egui::ScrollArea::vertical().id_salt("strays").max_height(90.0).show(ui, |ui| ui.label(files.join("\n")));
    }
}
