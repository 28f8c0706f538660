//! A group, or several things that are selected on the stage.

use egui::Ui;
use koma_core::document::{Id, Item, StageGroup};

use super::field_rows::item_rows;
use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::names;
use crate::ui::buttons::Emphasis;
use crate::ui::forms::button_group;
use crate::ui::rows::{self, ListRow};
use crate::ui::tr;

/// Goes above the rows of the last of them.
pub(super) fn several(context: &mut EditorContext, ui: &mut Ui, count: usize) {
    rows::hint(ui, &tr(messages::several_on_stage(count)));
    buttons(context, ui, Command::GroupSelection);
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, id: Id<StageGroup>) {
    item_rows(context, ui, &Item::Group(id));
    if context.session.selected().len() == 1 {
        buttons(context, ui, Command::Ungroup);
    }
    let Some(members) = context.session.scene().group(id).map(|group| context.session.members_of(group)) else {
        return;
    };
    rows::section(ui, label!("members"), true, |ui| {
        for member in members {
            let name = names::item_name(&context.session, &member);
            if ui.add(ListRow::new(names::icon_in_scene(&context.session, &member), &name)).clicked() {
                context.session.select([member]);
            }
        }
    });
}

fn buttons(context: &mut EditorContext, ui: &mut Ui, grouping: Command) {
    button_group(ui, |ui| {
        for command in [grouping, Command::Duplicate] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
    });
}
