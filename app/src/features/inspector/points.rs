//! The points of a path, each with its place and a button that removes it.

use egui::Ui;
use glam::Vec3;
use koma_core::base::Label;
use koma_core::document::{Fields, Scene, Value, Walk};

use crate::ui::buttons::Button;
use crate::ui::fields::{self, Change};
use crate::ui::{common, icon, rows, theme, tr};

#[derive(Clone, Copy)]
pub(super) enum PointChange {
    Move { index: usize, to: Vec3, gesture: egui::Id },
    Remove(usize),
}

impl PointChange {
    pub(super) fn label(self) -> Label {
        match self {
            Self::Move { .. } => label!("move-a-point"),
            Self::Remove(_) => label!("remove-a-point"),
        }
    }

    pub(super) fn gesture(self) -> Option<egui::Id> {
        if let Self::Move { gesture, .. } = self { Some(gesture) } else { None }
    }

    pub(super) fn apply(self, points: &mut Vec<Vec3>) {
        match self {
            Self::Move { index, to, .. } => points[index] = to,
            Self::Remove(index) => _ = points.remove(index),
        }
    }
}

pub(super) fn show(ui: &mut Ui, scene: &Scene, points: &[Vec3]) -> Option<PointChange> {
    // Any point of a path has the unit and the range of a walk's goal.
    let field = Walk::default().field("point")?;
    let mut change = None;
    for (index, point) in points.iter().enumerate() {
        let name = tr(common::point_number(index + 1));
        ui.push_id(index, |ui| {
            let row = rows::property_row(ui, &name, theme::text(), |ui| {
                fields::value_editor(ui, field, &name, &Value::Vector(*point), scene)
            });
            if let Some(Change::Set(Value::Vector(to), gesture)) = row.value {
                change = Some(PointChange::Move { index, to, gesture });
            }
            let remove = Button::icon(icon::X, tr(common::remove_name(&name)));
            if rows::row_buttons(ui, row.key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(remove)).clicked() {
                change = Some(PointChange::Remove(index));
            }
        });
    }
    change
}
