//! The parts that dialogs are made of.

use egui::{Align, Key, Layout, Ui};
use koma_core::base::Label;

use super::buttons::{Button, Emphasis};
use super::tr;

/// Returns the id of the answer that was given. Enter gives the first.
pub(crate) fn question(ui: &mut Ui, title: &str, text: &str, answers: &[Label]) -> Option<&'static str> {
    ui.heading(title);
    ui.add_space(6.0);
    egui::ScrollArea::vertical()
        .max_height(320.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).wrap().selectable(true)));
    button_row(ui, |ui| {
        let mut given = answers.first().copied().filter(|_| entered(ui));
        for (index, &answer) in answers.iter().enumerate() {
            let emphasis = if index == 0 { Emphasis::Primary } else { Emphasis::Filled };
            if ui.add(Button::text(tr(answer)).emphasis(emphasis)).clicked() {
                given = Some(answer);
            }
        }
        given.map(Label::id)
    })
}

/// Buttons from right to left, at the foot of a dialog.
pub(crate) fn button_row<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    const HEIGHT: f32 = 28.0;
    ui.add_space(14.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().interact_size.y = HEIGHT;
            ui.spacing_mut().item_spacing.x = 8.0;
            buttons(ui)
        },
    );
    row.inner
}

/// Whether Enter was pressed for the dialog as a whole, and not for a widget in it.
pub(crate) fn entered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && !ui.ctx().any_popup_open()
        && ui.input(|input| input.key_pressed(Key::Enter))
}

pub(crate) fn close_button(ui: &mut Ui) -> bool {
    button_row(ui, |ui| ui.add(Button::text(tr!("close")).emphasis(Emphasis::Primary)).clicked() || entered(ui))
}
