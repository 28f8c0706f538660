//! Where a prop is sat on and held.

use egui::Ui;
use koma_core::document::{Actor, Fields, Id, PropMark, PropMarkKind};
use koma_core::geometry::MarkSource;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::Session;
use crate::ui::buttons::Emphasis;
use crate::ui::fields::{self, Change};
use crate::ui::forms::{action_button, button_group};
use crate::ui::{icon, rows, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, prop: Id<Actor>) {
    for &kind in PropMarkKind::ALL {
        ui.push_id(kind, |ui| of_kind(&mut context.session, ui, prop, kind));
    }
    button_group(ui, |ui| context.commands.labelled_button(ui, Command::ShowPropMarks, Emphasis::Filled));
}

fn of_kind(session: &mut Session, ui: &mut Ui, prop: Id<Actor>, kind: PropMarkKind) -> Option<()> {
    let (marks, source) = session.prop_marks(prop, kind)?;
    let origin = match source {
        _ if marks.is_empty() => tr!("none"),
        MarkSource::Artist => tr!("prop-marks-own"),
        MarkSource::File => tr!("prop-marks-of-file"),
        MarkSource::Guess => tr!("prop-marks-guessed"),
    };
    rows::fact_row(ui, &tr(kind.label()), &origin);
    for (index, mark) in marks.iter().enumerate() {
        for field in mark.fields() {
            let number = if marks.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            let label = format!("{}{number}", tr(field.label));
            let name = format!("{} {label}", tr(kind.label()));
            let value = mark.get(field.name)?;
            let row = ui.push_id((index, field.name), |ui| {
                rows::property_row(ui, &label, theme::text(), |ui| {
                    fields::value_editor(ui, field, &name, &value, session.scene())
                })
            });
            if let Some(Change::Set(value, gesture)) = row.inner.value {
                let mut changed = marks.clone();
                changed[index].set(field.name, value);
                session.set_prop_marks(label!("change-a-value"), Some(gesture), prop, kind, changed);
            }
        }
    }
    button_group(ui, |ui| {
        let is_a_seat = kind == PropMarkKind::Seat;
        if is_a_seat && ui.add(action_button(icon::PLUS, label!("add-a-seat"))).clicked() {
            let bounds = session.model_of(prop).and_then(|model| model.bounds(model.rest_world()));
            let position = bounds.map(|bounds| bounds.center().with_y(bounds.max.y)).unwrap_or_default();
            let added = marks.iter().cloned().chain([PropMark { kind, position, ..PropMark::default() }]);
            session.set_prop_marks(label!("add-a-seat"), None, prop, kind, added.collect());
        }
        if marks.len() > 1 && ui.add(action_button(icon::MINUS, label!("remove-the-last-seat"))).clicked() {
            session.set_prop_marks(label!("remove-the-last-seat"), None, prop, kind, marks[..marks.len() - 1].into());
        }
        let reset = if is_a_seat { label!("reset-the-seats") } else { label!("reset-the-grip") };
        if source == MarkSource::Artist && ui.add(action_button(icon::ARROW_COUNTER_CLOCKWISE, reset)).clicked() {
            session.set_prop_marks(reset, None, prop, kind, Vec::new());
        }
    });
    Some(())
}
