//! The menu bar and the status bar.

use egui::{Align, Layout, RichText, Ui};
use koma_core::base::{Progress, Severity};

use super::commands::MENUS;
use super::session::project_name;
use super::{Command, Editor};
use crate::panels::face::history::History;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{explain, fill, icon, theme, tr};

const MENU_WIDTH: f32 = 250.0;

fn bar(panel: egui::Panel, height: f32, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::window()).inner_margin(egui::Margin::symmetric(6, 0));
    panel.frame(frame).exact_size(height).show_separator_line(false).show(ui, |ui| ui.horizontal_centered(contents));
}

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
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
                            .show(ui, |ui| self.command_menu(ui, menu.groups))
                    });
                }
                if !self.welcoming {
                    self.workspace_buttons(ui);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.labelled_button(ui, Command::Export, Emphasis::Primary);
                        self.icon_buttons(ui, &[Command::Palette]);
                        ui.add_space(6.0);
                        let state = if self.document().is_modified() { tr(" (not saved)") } else { String::new() };
                        ui.add(egui::Label::new(RichText::new(self.session.name() + &state).weak()).truncate());
                    });
                }
            });
        });
    }

    fn workspace_buttons(&mut self, ui: &mut Ui) {
        crate::ui::buttons::gap(ui);
        let is_roomy = ui.available_width() > 620.0;
        for command in [Command::ForDirecting, Command::ForFaces, Command::ForBehavior, Command::ForLooks] {
            self.command_button(ui, command, |button| if is_roomy { button.with_label() } else { button });
        }
    }

    /// Groups of commands, with a rule between them.
    pub(crate) fn command_menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        ui.set_min_width(MENU_WIDTH);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                self.menu_item(ui, command);
                if command == Command::Open {
                    self.recent_menu(ui);
                }
            }
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let step = match command {
            Command::Undo if self.face.history.undo_steps(self) > 0 => Some(History::LABEL),
            Command::Redo if self.face.history.can_redo(self) => Some(History::LABEL),
            Command::Undo => self.document().next_undo().map(|step| step.label),
            Command::Redo => self.document().next_redo().map(|step| step.label),
            _ => None,
        };
        let label = tr(command.label());
        let text = step.map_or_else(|| label.clone(), |step| format!("{label}: {}", tr(step)));
        let icon = if self.is_on(command) == Some(true) {
            menu_icon(icon::CHECK).color(theme::accent())
        } else {
            menu_icon(command.icon())
        };
        let item = egui::Button::new((icon, text)).gap(8.0).shortcut_text(command.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(self.can_run(command), item);
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_role(egui::accesskit::Role::MenuItem);
            node.set_label(label);
        });
        if response.clicked() {
            self.request(command);
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
            let caret = RichText::new(icon::CARET_RIGHT).font(theme::icon_font(12.0, false));
            let button = egui::Button::new((menu_icon(icon::CLOCK_COUNTER_CLOCKWISE), tr("Open recent")))
                .gap(8.0)
                .right_text(caret);
            egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
                for path in self.settings.recent.clone() {
                    if ui.button(project_name(&path)).on_hover_text(path.display().to_string()).clicked() {
                        self.open_files(vec![path]);
                    }
                }
            });
        });
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        bar(egui::Panel::bottom("status bar"), 26.0, ui, |ui| {
            if let Some(export) = &self.export {
                let name = export.output.file_name().unwrap_or_default().display();
                task(ui, &fill("Exporting {0}", &[&name]), &tr("Cancel the export"), &export.progress);
            }
            if let Some(baking) = &self.baking {
                task(ui, &tr("Baking"), &tr("Cancel the bake"), &baking.progress);
            }
            if let Some(progress) = self.render_thread.baking() {
                task(ui, &tr("Baking imposters"), &tr("Draw this picture without them"), &progress);
            }
            if let Some(load) = self.loads.first() {
                let waiting = if self.loads.len() > 1 {
                    fill(" and {0} more", &[&(self.loads.len() - 1)])
                } else {
                    String::new()
                };
                task(
                    ui,
                    &(fill("Loading {0}", &[&load.path.short_name()]) + &waiting),
                    &tr("Cancel loading"),
                    &load.progress,
                );
            }
            if let Some(chore) = self.chores.front() {
                ui.add_space(4.0);
                ui.label(tr(chore.label) + "…");
            }
            if self.file_dialog.is_some() {
                ui.label(RichText::new(tr("Waiting for the file dialog…")).small().weak());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.problem_count(ui);
                if let Some((name, true)) = self.render_thread.adapter() {
                    ui.add_space(8.0);
                    let why = fill(
                        "No GPU was found, so {0} draws the pictures. The viewport is coarser while things move.",
                        &[name],
                    );
                    ui.label(RichText::new(tr("Software rendering")).small().weak()).on_hover_text(why);
                }
            });
        });
    }

    fn problem_count(&mut self, ui: &mut Ui) {
        let problems = self.session.problems();
        let Some(worst) = problems.first() else { return };
        let (icon, color) = crate::panels::problems::badge(worst.severity);
        let label = if problems.len() == 1 { tr("1 problem") } else { fill("{0} problems", &[&problems.len()]) };
        let button = Button::icon(icon, label).with_label().tint(color, worst.severity == Severity::Error);
        if ui.add(button.tooltip(explain(&worst.message))).clicked() {
            self.request(Command::ShowProblems);
        }
    }
}

fn menu_icon(icon: &str) -> RichText {
    RichText::new(icon).font(theme::icon_font(14.0, false)).color(theme::text_weak())
}

/// Long work, with its progress and a way to stop it.
fn task(ui: &mut Ui, label: &str, cancel: &str, progress: &Progress) {
    ui.add_space(4.0);
    ui.label(label);
    ui.add(egui::ProgressBar::new(progress.fraction()).desired_width(160.0).desired_height(6.0).fill(theme::accent()));
    ui.label(RichText::new(format!("{:>3.0}%", progress.fraction() * 100.0)).font(theme::time_font(11.0)).weak());
    if ui.add_enabled(!progress.is_cancelled(), Button::icon(icon::X, cancel)).clicked() {
        progress.cancel();
    }
}
