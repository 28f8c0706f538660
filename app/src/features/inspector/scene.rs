//! A scene's picture and rate.

use egui::Ui;
use koma_core::document::Item;

use super::field_rows::item_rows;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::button_group;
use crate::ui::rows;

const SHAPES: [(&str, [i32; 2]); 5] = [
    ("16:9", [1920, 1080]),
    ("9:16", [1080, 1920]),
    ("21:9", [2520, 1080]),
    ("4:3", [1440, 1080]),
    ("1:1", [1080, 1080]),
];

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    item_rows(context, ui, &Item::Scene);
    button_group(ui, |ui| {
        for (name, [width, height]) in SHAPES {
            let is_current = (context.session.scene().aspect() - width as f32 / height as f32).abs() < 0.005;
            if ui.add(Button::text(name).selected(Some(is_current))).clicked() {
                context.session.edit_scene(label!("change-the-resolution"), None, |scene| {
                    scene.width = width;
                    scene.height = height;
                    Some(())
                });
            }
        }
    });
    rows::hint(ui, &tr!("resolution-hint"));
    button_group(ui, |ui| {
        for command in [Command::NewScene, Command::DuplicateScene, Command::DeleteScene] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
    });
    super::tree::behavior_row(context, ui, None);
    super::tree::controls(context, ui);
    rows::section(ui, label!("distant-actors"), true, |ui| item_rows(context, ui, &Item::Distant));
}
