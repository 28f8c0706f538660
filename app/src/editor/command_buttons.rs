//! Buttons that run commands.

use super::{Command, Editor};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{icon, tr};

impl Editor {
    /// A button that runs a command, and shows whether it is available and on. `style` may change how it looks.
    pub(crate) fn command_button(
        &mut self,
        ui: &mut egui::Ui,
        command: Command,
        style: impl FnOnce(Button<'static>) -> Button<'static>,
    ) {
        let (label, shortcut) = (tr(command.label()), command.shortcut_text(ui.ctx()));
        let tooltip = if shortcut.is_empty() { label.clone() } else { format!("{label}  ({shortcut})") };
        let icon = match command {
            Command::Play if self.session.is_playing() => icon::PAUSE,
            Command::PauseRun if self.session.live.as_ref().is_some_and(|own| own.is_paused) => icon::PLAY,
            _ => command.icon(),
        };
        let mut button = style(Button::icon(icon, label).tooltip(tooltip).selected(self.is_on(command)));
        if command == Command::AutoKey && self.session.keys_itself {
            button = button.tint(crate::ui::theme::error(), true);
        }
        if ui.add_enabled(self.can_run(command), button).clicked() {
            self.request(command);
        }
    }

    pub(crate) fn icon_buttons(&mut self, ui: &mut egui::Ui, commands: &[Command]) {
        commands.iter().for_each(|&command| self.command_button(ui, command, |button| button));
    }

    /// A button that opens a menu of commands.
    pub(crate) fn menu_button(&mut self, ui: &mut egui::Ui, button: Button, groups: &[&[Command]]) {
        egui::Popup::menu(&ui.add(button)).show(|ui| self.command_menu(ui, groups));
    }

    pub(crate) fn labelled_button(&mut self, ui: &mut egui::Ui, command: Command, emphasis: Emphasis) {
        self.command_button(ui, command, |button| button.with_label().emphasis(emphasis));
    }
}
