//! What is missing or unfinished. A click leads to it.

use egui::{Color32, Ui};
use koma_core::document::Item;
use koma_core::problems::{Problem, Severity};

use crate::editor::Editor;
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

/// A shape as well as a colour.
pub(crate) fn badge(severity: Severity) -> (&'static str, Color32) {
    if severity == Severity::Error { (icon::X_CIRCLE, theme::ERROR) } else { (icon::WARNING, theme::WARNING) }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let problems = editor.session.problems();
    if problems.is_empty() {
        return rows::empty_state(
            ui,
            icon::CHECK_CIRCLE,
            &tr("No problems. Missing files and broken references are listed here."),
            |_| {},
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(4.0);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, problems.len(), |ui, shown| {
        for problem in &problems[shown] {
            let ((icon, icon_color), selected) =
                (badge(problem.severity), editor.session.selection() == Some(&problem.item));
            if ui
                .add(ListRow { icon_color, selected, ..ListRow::new(icon, &problem.message) })
                .on_hover_text(&problem.message)
                .clicked()
            {
                go_to(editor, problem);
            }
        }
    });
}

fn go_to(editor: &mut Editor, problem: &Problem) {
    problem.scene.into_iter().for_each(|scene| editor.session.open_scene(scene));
    problem.cut.into_iter().for_each(|cut| editor.session.reveal(Item::Cut(cut)));
    problem.item.tree().into_iter().for_each(|tree| editor.open_tree(tree));
    editor.session.reveal(problem.item.clone());
}
