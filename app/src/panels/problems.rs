//! What is broken, or would look wrong. A click leads to it.

use egui::{Color32, RichText, Ui};
use koma_authoring::problems::Problem;
use koma_core::base::Severity;
use koma_core::document::Item;

use crate::editor::{Command, Editor};
use crate::ui::buttons::{Button, Emphasis, toolbar};
use crate::ui::rows::{self, ListRow};
use crate::ui::{explain, fill, icon, theme, tr};

/// A shape as well as a colour.
pub(crate) fn badge(severity: Severity) -> (&'static str, Color32) {
    if severity == Severity::Error { (icon::X_CIRCLE, theme::error()) } else { (icon::WARNING, theme::warning()) }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (heeded, silenced, memory) =
        (editor.session.problems(), editor.session.silenced_problems(), ui.id().with("silenced"));
    let mut shows_silenced = ui.data(|data| data.get_temp(memory)).unwrap_or(false) && !silenced.is_empty();
    toolbar(ui, |ui| {
        let switch = Button::icon(icon::BELL_SLASH, fill("Silenced ({0})", &[&silenced.len()]))
            .with_label()
            .selected(Some(shows_silenced));
        shows_silenced ^= ui.add_enabled(!silenced.is_empty(), switch).clicked();
        if heeded.first().is_some_and(|own| own.severity == Severity::Error) && editor.has_unread_files() {
            editor.labelled_button(ui, Command::Relink, Emphasis::Filled);
        }
        if editor.session.is_being_reviewed() {
            ui.add_space(8.0);
            ui.label(RichText::new(tr("Checking…")).small().weak());
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, shows_silenced));
    let problems = if shows_silenced { silenced } else { heeded };
    if problems.is_empty() {
        let text = tr("No problems. Files, faces, lines, shots and trees are checked as you work.");
        return rows::empty_state(ui, icon::CHECK_CIRCLE, &text, |_| {});
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(4.0);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, problems.len(), |ui, shown| {
        problems[shown].iter().for_each(|problem| row(editor, ui, problem, shows_silenced));
    });
}

fn row(editor: &mut Editor, ui: &mut Ui, problem: &Problem, is_silenced: bool) {
    let ((badge, icon_color), session) = (badge(problem.severity), &editor.session);
    let selected = session.selection() == Some(&problem.item) && problem.cut.is_none_or(|cut| cut == session.here().0);
    let scene = problem.scene.and_then(|id| session.project().scene(id)).filter(|_| session.project().scenes.len() > 1);
    let message = explain(&problem.message);
    let row = ListRow {
        icon_color,
        selected,
        detail: scene.map_or("", |own| &own.name),
        buttons: 1,
        ..ListRow::new(badge, &message)
    };
    let response = ui.add(row).on_hover_text(&message);
    let (icon, label) = if is_silenced { (icon::BELL, "Heed again") } else { (icon::BELL_SLASH, "Silence") };
    if rows::row_buttons(ui, response.rect, |ui| ui.add(Button::icon(icon, tr(label)))).clicked() {
        let key = &problem.key;
        editor
            .session
            .edit(label, None, |project| project.silenced.remove(key) || project.silenced.insert(key.clone()));
    } else if response.clicked() {
        go_to(editor, problem);
    }
}

fn go_to(editor: &mut Editor, problem: &Problem) {
    if !editor.session.project().contains(problem.scene.unwrap_or(editor.session.scene().id), &problem.item) {
        return;
    }
    problem.scene.into_iter().for_each(|scene| editor.session.open_scene(scene));
    problem.cut.into_iter().for_each(|cut| editor.session.reveal(Item::Cut(cut)));
    problem.item.tree().into_iter().for_each(|tree| editor.open_tree(tree));
    editor.session.reveal(problem.item.clone());
    if let Some((start, frame)) = problem.cut.and_then(|cut| editor.session.scene().cut_start(cut)).zip(problem.frame) {
        editor.session.seek(start + i64::from(frame));
        editor.viewport.look_through_camera();
    }
}
