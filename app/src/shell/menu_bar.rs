//! The menus, the workspaces' buttons and the project's name.

use std::path::PathBuf;

use egui::{Align, Layout, RichText, Ui};

use super::open;
use crate::services::EditorContext;
use crate::services::commands::{Command, MENUS};
use crate::session::project_name;
use crate::ui::buttons::{self, Emphasis};
use crate::ui::{icon, theme, tr};

pub(super) fn bar(panel: egui::Panel, height: f32, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::window()).inner_margin(egui::Margin::symmetric(6, 0));
    panel.frame(frame).exact_size(height).show_separator_line(false).show(ui, |ui| ui.horizontal_centered(contents));
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    bar(egui::Panel::top("menu bar"), 32.0, ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for menu in MENUS {
                // A long menu would run off a small screen.
                let room = ui.ctx().content_rect().height() - 56.0;
                ui.menu_button(tr(menu.title), |ui| {
                    egui::ScrollArea::vertical()
                        .max_height(room)
                        .min_scrolled_height(room)
                        .show(ui, |ui| menu_items(context, ui, menu.groups))
                });
            }
            if !context.session.is_welcome() {
                workspace_buttons(context, ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    context.commands.labelled_button(ui, Command::Export, Emphasis::Primary);
                    context.commands.icon_buttons(ui, &[Command::Palette]);
                    ui.add_space(6.0);
                    let state = if context.session.document().is_modified() { tr!("not-saved") } else { String::new() };
                    ui.add(egui::Label::new(RichText::new(context.session.name() + &state).weak()).truncate());
                });
            }
        });
    });
}

fn workspace_buttons(context: &mut EditorContext, ui: &mut Ui) {
    crate::ui::buttons::gap(ui);
    let is_roomy = ui.available_width() > 620.0;
    for command in [Command::ForDirecting, Command::ForFaces, Command::ForBehavior, Command::ForLooks] {
        context.commands.button(ui, command, |button| if is_roomy { button.with_label() } else { button });
    }
}

fn menu_items(context: &mut EditorContext, ui: &mut Ui, groups: &[&[Command]]) {
    let mut chosen = None;
    context.commands.menu_with(ui, groups, |ui, command| {
        if command == Command::Open {
            chosen = recent_menu(ui, &context.services.settings.recent);
        }
    });
    if let Some(path) = chosen {
        open::open_files(context, vec![path]);
    }
}

/// Returns the project that was chosen.
fn recent_menu(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        let caret = RichText::new(icon::CARET_RIGHT).font(theme::icon_font(12.0, false));
        let icon = buttons::menu_icon(icon::CLOCK_COUNTER_CLOCKWISE);
        let button = egui::Button::new((icon, tr!("open-recent"))).gap(8.0).right_text(caret);
        egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
            for path in recent {
                if ui.button(project_name(path)).on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
    });
    chosen
}
