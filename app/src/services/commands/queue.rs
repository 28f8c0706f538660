//! Where features ask for commands to be run, and the buttons and menus that do so.

use std::collections::VecDeque;

use egui::Ui;
use koma_core::base::Label;
use koma_core::document::{Effect, Id, Item, Tree};

use super::Command;
use super::menus::{ACTOR_MENU, PROP_MENU};
use crate::services::EditorContext;
use crate::session::action_menu::ActionMenu;
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{icon, theme, tr};

const MENU_WIDTH: f32 = 250.0;

/// How a command's buttons and menu items look just now.
#[derive(Clone, Copy)]
pub(crate) struct CommandState {
    pub(crate) can_run: bool,
    /// `None` for a command that is not a switch.
    pub(crate) is_on: Option<bool>,
    /// The icon on a button. Play's is a pause sign while the scene plays.
    pub(crate) icon: &'static str,
    /// In English: the step that Undo or Redo would take.
    pub(crate) detail: Option<Label>,
}

/// Commands wait here until the panels have been drawn, since some rearrange them. The shell then runs them.
#[derive(Default)]
pub(crate) struct CommandQueue {
    queued: VecDeque<Command>,
    /// In the order of [`Command::ALL`], as of the start of this frame's drawing.
    states: Vec<CommandState>,
}

impl CommandQueue {
    pub(crate) fn push(&mut self, command: Command) {
        self.queued.push_back(command);
    }

    pub(crate) fn pop(&mut self) -> Option<Command> {
        self.queued.pop_front()
    }

    /// Takes a state for each of [`Command::ALL`], before anything is drawn.
    pub(crate) fn set_states(&mut self, states: Vec<CommandState>) {
        self.states = states;
    }

    pub(crate) fn can_run(&self, command: Command) -> bool {
        self.states[command as usize].can_run
    }

    /// A button that runs a command, and shows whether it is available and on. `style` may change how it looks.
    pub(crate) fn button(
        &mut self,
        ui: &mut Ui,
        command: Command,
        style: impl FnOnce(Button<'static>) -> Button<'static>,
    ) {
        let state = self.states[command as usize];
        let label = tr(command.label());
        let shortcut = command.shortcut_text(ui.ctx());
        let tooltip = if shortcut.is_empty() { label.clone() } else { format!("{label}  ({shortcut})") };
        let mut button = style(Button::icon(state.icon, label).tooltip(tooltip).selected(state.is_on));
        if command == Command::AutoKey && state.is_on == Some(true) {
            button = button.tint(theme::error(), true);
        }
        if ui.add_enabled(state.can_run, button).clicked() {
            self.push(command);
        }
    }

    pub(crate) fn icon_buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            self.button(ui, command, |button| button);
        }
    }

    pub(crate) fn labelled_button(&mut self, ui: &mut Ui, command: Command, emphasis: Emphasis) {
        self.button(ui, command, |button| button.with_label().emphasis(emphasis));
    }

    /// A button that opens a menu of commands.
    pub(crate) fn menu_button(&mut self, ui: &mut Ui, button: Button, groups: &[&[Command]]) {
        egui::Popup::menu(&ui.add(button)).show(|ui| self.menu(ui, groups));
    }

    /// Groups of commands, with a rule between them.
    pub(crate) fn menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        self.menu_with(ui, groups, |_, _| {});
    }

    /// A menu where `after_item` may add something under each command.
    pub(crate) fn menu_with(
        &mut self,
        ui: &mut Ui,
        groups: &[&[Command]],
        mut after_item: impl FnMut(&mut Ui, Command),
    ) {
        ui.set_min_width(MENU_WIDTH);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                self.menu_item(ui, command);
                after_item(ui, command);
            }
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let state = self.states[command as usize];
        let label = tr(command.label());
        let text = state.detail.map_or_else(|| label.clone(), |detail| format!("{label}: {}", tr(detail)));
        let icon = if state.is_on == Some(true) {
            buttons::menu_icon(icon::CHECK).color(theme::accent())
        } else {
            buttons::menu_icon(command.icon())
        };
        let item = egui::Button::new((icon, text)).gap(8.0).shortcut_text(command.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(state.can_run, item);
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_role(egui::accesskit::Role::MenuItem);
            node.set_label(label);
        });
        if response.clicked() {
            self.push(command);
        }
    }
}

/// The context menu of the one actor or prop that is selected, under the actions on them. Where those are another's, a
/// person's own commands go in a submenu.
pub(crate) fn actor_menu(context: &mut EditorContext, ui: &mut Ui, actions: &ActionMenu) {
    let Some(actor) = context.session.selected_actor().and_then(|actor| context.session.scene().actor(actor)) else {
        return;
    };
    let is_rigid = context.session.model_of(actor.id).is_some_and(|model| !model.has_skeleton());
    if actor.is_prop && is_rigid {
        context.commands.menu(ui, PROP_MENU);
    } else if actions.is_done_to(actor.id) {
        ui.set_min_width(MENU_WIDTH);
        buttons::submenu(ui, icon::USER, &actor.name, |ui| context.commands.menu(ui, ACTOR_MENU));
    } else {
        context.commands.menu(ui, ACTOR_MENU);
    }
}

/// Selects a tree, and brings its panel forward.
pub(crate) fn open_tree(context: &mut EditorContext, tree: Id<Tree>) {
    context.session.select(Some(Item::Tree(tree)));
    context.commands.push(Command::ShowBehavior);
}

/// Selects an effect, and brings its panel forward.
pub(crate) fn open_effect(context: &mut EditorContext, effect: Option<Id<Effect>>) {
    context.session.select(effect.map(Item::Effect));
    context.commands.push(Command::ShowEffects);
}
