//! Finds any command by typing part of its name.

use egui::Ui;

use super::{Command, Editor};
use crate::ui::finder::{Finder, rank};
use crate::ui::rows::{self, ListRow};
use crate::ui::tr;

impl Editor {
    /// Returns whether the palette is done with.
    pub(super) fn palette(&mut self, ui: &mut Ui, finder: &mut Finder) -> bool {
        let search = |query: &str| {
            let available = Command::ALL.iter().copied().filter(|&own| own != Command::Palette && self.can_run(own));
            let ranked = |own: Command| Some((rank(&tr(own.label()), query).or(rank(own.label(), query))?, own));
            let mut found: Vec<(usize, Command)> = available.filter_map(ranked).collect();
            found.sort_by_key(|(rank, _)| *rank);
            found
        };
        let hint = (&*tr("Type a command"), self.is_composing());
        let (found, picked) = finder.show(ui, hint, search, |ui, (_, command), selected| {
            let (label, shortcut) = (tr(command.label()), command.shortcut_text(ui.ctx()));
            ui.add(ListRow { detail: &shortcut, selected, ..ListRow::new(command.icon(), &label) })
        });
        if found.is_empty() {
            rows::hint(ui, &tr("No command that can run now has those words."));
        }
        picked.map(|index| self.request(found[index].1)).is_some()
    }
}
