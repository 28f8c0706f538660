//! Asks before an export goes on without a missing file, or copies a model whose licence forbids it.

use egui::Ui;
use koma_core::document::Project;

use super::Editor;
use super::dialogs::{Dialog, question};
use crate::services::export::Sources;
use crate::services::export::preflight::{Preflight, Requirements};
use crate::ui::{explain, tr};

type GoOn = Box<dyn FnOnce(&mut Editor, Sources)>;

/// An export that waits for the artist's answers.
pub(super) struct PendingExport {
    preflight: Preflight,
    go_on: GoOn,
}

impl Editor {
    /// Calls `go_on` once nothing stands in the way of exporting `part` of the project.
    pub(super) fn clear_export(
        &mut self,
        part: &Project,
        requirements: Requirements,
        go_on: impl FnOnce(&mut Self, Sources) + 'static,
    ) {
        let mut library = self.session.library().clone();
        library.load_untried(part);
        let preflight = Preflight::of(self.session.project(), self.session.path(), part, &library, requirements);
        self.ask_or_export(PendingExport { preflight, go_on: Box::new(go_on) });
    }

    fn ask_or_export(&mut self, pending: PendingExport) {
        if pending.preflight.missing.is_empty() && pending.preflight.restricted.is_empty() {
            (pending.go_on)(self, pending.preflight.sources);
        } else {
            self.dialogs.push_back(Dialog::Preflight(Some(pending)));
        }
    }

    /// Returns whether the dialog is done with.
    pub(super) fn clearance_dialog(&mut self, ui: &mut Ui, pending: &mut Option<PendingExport>) -> bool {
        let Some(Preflight { missing, restricted, .. }) = pending.as_mut().map(|pending| &mut pending.preflight) else {
            return true;
        };
        let answer = if missing.is_empty() {
            let names: Vec<String> = restricted.iter().map(|path| path.short_name()).collect();
            let text = tr(
                "This copies models whose licences forbid redistribution. Go on only if you are their author or have permission. The project remembers your answer.",
            );
            let text = format!("{text}\n\n{}", names.join("\n"));
            question(ui, &tr("May these models be passed on?"), &text, &["Cancel", "I have permission"])
        } else {
            let causes: Vec<String> = missing.iter().map(explain).collect();
            let text = tr("Without them, the export has statues or silence in their places.");
            let text = format!("{text}\n\n{}", causes.join("\n"));
            question(
                ui,
                &tr("Some files cannot be read"),
                &text,
                &["Find missing files…", "Cancel", "Go on without them"],
            )
        };
        match answer {
            None => return false,
            Some("Go on without them") => missing.clear(),
            Some("I have permission") => {
                self.session.edit("Allow redistribution", None, |project| project.redistributable.append(restricted));
            }
            Some("Find missing files…") => {
                self.ask_where_files_are();
                return true;
            }
            Some(_) => return true,
        }
        if let Some(pending) = pending.take() {
            self.ask_or_export(pending);
        }
        true
    }
}
