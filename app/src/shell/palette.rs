//! Finds any command by typing part of its name.

use egui::Ui;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::dialogs::{Dialog, Placement};
use crate::ui::finder::{Finder, rank};
use crate::ui::rows::{self, ListRow};
use crate::ui::tr;

pub(super) fn open(context: &mut EditorContext) {
    let mut finder = Finder::default();
    let dialog = Dialog::new("palette", move |context, ui| show(context, ui, &mut finder));
    context.services.dialogs.open(dialog.placed(Placement::Top));
}

/// Returns whether the palette is done with.
fn show(context: &mut EditorContext, ui: &mut Ui, finder: &mut Finder) -> bool {
    let search = |query: &str| {
        let available = Command::ALL
            .iter()
            .copied()
            .filter(|&command| command != Command::Palette && context.commands.can_run(command));
        let ranked = |command: Command| {
            Some((rank(&tr(command.label()), query).or(rank(command.label().english(), query))?, command))
        };
        let mut found: Vec<(usize, Command)> = available.filter_map(ranked).collect();
        // Two names may have the same words in another order, so a whole name comes first.
        let is_named = |command: Command| tr(command.label()).eq_ignore_ascii_case(query.trim());
        found.sort_by_key(|(rank, command)| (!is_named(*command), *rank));
        found
    };
    let hint = &tr!("type-a-command");
    let (found, picked) = finder.show(ui, hint, search, |ui, (_, command), selected| {
        let label = tr(command.label());
        let shortcut = command.shortcut_text(ui.ctx());
        ui.add(ListRow { detail: &shortcut, selected, ..ListRow::new(command.icon(), &label) })
    });
    if found.is_empty() {
        rows::hint(ui, &tr!("palette-no-match"));
    }
    let Some(index) = picked else { return false };
    let (_, command) = found[index];
    context.commands.push(command);
    true
}
