//! A scene's picture and rate.

use egui::Ui;
use koma_core::document::Item;

use super::field_rows::{button_cloud, item_rows};
use crate::editor::{Command, Editor};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{rows, tr};

const SHAPES: [(&str, [i32; 2]); 5] = [
    ("16:9", [1920, 1080]),
    ("9:16", [1080, 1920]),
    ("21:9", [2520, 1080]),
    ("4:3", [1440, 1080]),
    ("1:1", [1080, 1080]),
];

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    item_rows(editor, ui, &Item::Scene);
    button_cloud(ui, |ui| {
        for (name, [width, height]) in SHAPES {
            let is_current = (editor.session.scene().aspect() - width as f32 / height as f32).abs() < 0.005;
            if ui.add(Button::text(name).selected(Some(is_current))).clicked() {
                editor.session.edit_scene("Change the picture size", None, |scene| {
                    (scene.width, scene.height) = (width, height);
                    Some(())
                });
            }
        }
    });
    rows::hint(ui, &tr("Shots by intent, dialogue and titles are laid out afresh for the picture's shape."));
    button_cloud(ui, |ui| {
        for command in [Command::NewScene, Command::DuplicateScene, Command::DeleteScene] {
            editor.labelled_button(ui, command, Emphasis::Filled);
        }
    });
    super::tree::behavior_row(editor, ui, None);
    super::tree::controls(editor, ui);
    rows::section(ui, "Distant actors", true, |ui| item_rows(editor, ui, &Item::Distant));
}
