//! The dialog that lists what a script, a sheet or a folder of voices would change, before any of it is done.

use std::collections::BTreeMap;

use egui::{Align2, Color32, RichText, Sense, Ui, vec2};
use koma_authoring::lines::{Change, ChangeKind, Subject};
use koma_core::document::Freshness;

use super::{FinishedEdit, REVIEW_DIALOG};
use crate::services::dialogs::Dialog;
use crate::services::{EditorContext, messages};
use crate::session::names::{self, language_name};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::prompts::{button_row, entered};
use crate::ui::theme::{self, PADDING, ROW_HEIGHT};
use crate::ui::{fields, icon, rows, tr};

pub(crate) const WIDTH: f32 = 820.0;
const MAX_ROWS_SHOWN: f32 = 13.5;
/// In points: the kind, the line or scene, the subject, and at the right the mark. The values have the rest.
const KIND_WIDTH: f32 = 108.0;
const OWNER_WIDTH: f32 = 110.0;
const SUBJECT_WIDTH: f32 = 92.0;
const MARK_WIDTH: f32 = 96.0;

/// The icon, name and colour of a kind of change.
fn badge(kind: ChangeKind) -> (&'static str, String, Color32) {
    let (icon, name, color) = match kind {
        ChangeKind::Conflict => (icon::WARNING_OCTAGON, label!("conflict"), theme::error()),
        ChangeKind::Skipped => (icon::WARNING, label!("skipped"), theme::warning()),
        ChangeKind::Replaced => (icon::SWAP, label!("replaced"), theme::event()),
        ChangeKind::Removed => (icon::MINUS, label!("removed"), theme::event()),
        ChangeKind::Changed => (icon::PENCIL_SIMPLE, label!("changed"), theme::accent()),
        ChangeKind::Moved => (icon::ARROWS_DOWN_UP, label!("moved"), theme::accent()),
        ChangeKind::Restored => (icon::ARROW_U_UP_LEFT, label!("restored"), theme::marker()),
        ChangeKind::Added => (icon::PLUS, label!("added"), theme::marker()),
        ChangeKind::Note => (icon::INFO, label!("notice"), theme::text_weak()),
    };
    (icon, tr(name), color)
}

fn subject_name(subject: &Subject) -> String {
    match subject {
        Subject::Scene => tr!("scene"),
        Subject::Cuts => tr!("cuts"),
        Subject::Line => tr!("review-dialog-line"),
        Subject::Words => tr!("text"),
        Subject::Speaker => tr!("speaker"),
        Subject::Emotion => tr!("emotion"),
        Subject::Voice => tr!("voice"),
        Subject::Translation(language) => language_name(language),
        Subject::Source(_) => String::new(),
    }
}

fn row(ui: &mut Ui, change: &Change) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (icon, kind, color) = badge(change.kind);
    let subject = subject_name(&change.subject);
    let values = match (change.before.as_str(), change.after.as_str()) {
        _ if let Subject::Source(message) = &change.subject => tr(message),
        (only, "") | ("", only) => only.to_owned(),
        (before, after) => format!("{before}  →  {after}"),
    };
    let mark = names::freshness_name(change.freshness);
    let parts = [&kind, &change.owner, &subject, &values, &mark].map(String::as_str);
    let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &name));
    let painter = ui.painter();
    if response.hovered() {
        painter.rect_filled(rect, 0.0, theme::control());
    }
    painter.text(
        rect.left_center() + vec2(PADDING + 7.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        theme::icon_font(14.0, false),
        color,
    );
    let mut rest = rect.shrink2(vec2(PADDING, 0.0));
    rest.min.x += 22.0;
    let mut cell = |width: f32, text: &str, color: Color32| {
        let right = (rest.left() + width).min(rest.right());
        rows::elided(painter, rest.with_max_x(right - 8.0), &text.replace('\n', " "), theme::body_font(), color);
        rest.min.x = right;
    };
    cell(KIND_WIDTH - 22.0, &kind, color);
    if matches!(change.subject, Subject::Source(_)) {
        cell(f32::MAX, &values, theme::text());
    } else {
        let room = rect.width() - 2.0 * PADDING - KIND_WIDTH - OWNER_WIDTH - SUBJECT_WIDTH;
        cell(OWNER_WIDTH, &change.owner, theme::text_strong());
        cell(SUBJECT_WIDTH, &subject, theme::text_weak());
        cell(room - if mark.is_empty() { 0.0 } else { MARK_WIDTH }, &values, theme::text());
        cell(MARK_WIDTH, &mark, theme::warning());
    }
    if !values.is_empty() {
        response.on_hover_text(values);
    }
}

fn list(ui: &mut Ui, changes: &[Change]) {
    let mut counts: BTreeMap<ChangeKind, usize> = BTreeMap::new();
    for change in changes.iter() {
        *counts.entry(change.kind).or_default() += 1;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        for (kind, count) in counts {
            let (_, name, color) = badge(kind);
            ui.label(RichText::new(format!("{name} {count}")).color(color));
        }
    });
    ui.add_space(6.0);
    egui::Frame::new().fill(theme::well()).corner_radius(theme::RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // The dialog must fit the smallest window, with its questions and buttons.
        let height = (MAX_ROWS_SHOWN * ROW_HEIGHT).min(ui.ctx().content_rect().height() - 260.0);
        let height = height.min(changes.len() as f32 * ROW_HEIGHT);
        let area =
            egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ROW_HEIGHT, changes.len(), |ui, shown| {
            for change in changes[shown].iter() {
                row(ui, change);
            }
        });
    });
}

fn option(ui: &mut Ui, label: &str, is_on: &mut bool) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        *is_on ^= fields::switch(ui, label, *is_on).clicked();
        ui.add_space(4.0);
        ui.label(label);
    });
}

pub(super) fn open(context: &mut EditorContext, finished: FinishedEdit) {
    let mut waiting = Some(finished);
    let dialog = Dialog::new(REVIEW_DIALOG, move |context, ui| show(context, ui, &mut waiting));
    context.services.dialogs.open(dialog.with_width(WIDTH));
}

/// Returns whether the dialog is done with.
fn show(context: &mut EditorContext, ui: &mut Ui, waiting: &mut Option<FinishedEdit>) -> bool {
    let Some(mut pending) = waiting.take() else { return true };
    let changes = &pending.proposal.changes;
    ui.heading(tr(messages::review_label(&tr(pending.edit.label))));
    ui.add_space(6.0);
    list(ui, changes);
    if changes.iter().any(|change| change.kind == ChangeKind::Removed && change.subject == Subject::Line) {
        ui.add_space(6.0);
        ui.label(RichText::new(tr!("review-removed-line-hint")).weak());
    }
    let mut options = pending.edit.options;
    if options.is_for_present_words || changes.iter().any(|change| change.freshness == Freshness::Unconfirmed) {
        option(ui, &tr!("review-confirm-all"), &mut options.is_for_present_words);
    }
    if options.prefers_sheet || changes.iter().any(|change| change.kind == ChangeKind::Conflict) {
        option(ui, &tr!("in-a-conflict-take-the-sheets"), &mut options.prefers_sheet);
    }
    let (is_applied, is_cancelled) = button_row(ui, |ui| {
        let is_applied = ui.add(Button::text(tr!("apply")).emphasis(Emphasis::Primary)).clicked() || entered(ui);
        (is_applied, ui.add(Button::text(tr!("cancel"))).clicked())
    });
    if options != pending.edit.options {
        pending.edit.options = options;
        super::run_again(context, pending.edit);
    } else if is_applied {
        super::apply(context, pending);
    } else if !is_cancelled {
        *waiting = Some(pending);
    }
    waiting.is_none()
}
