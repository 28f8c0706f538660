//! Finds any command by typing part of its name.

use egui::{Key, Modifiers, Ui};

use super::{Command, Editor};
use crate::ui::rows::{self, ListRow};
use crate::ui::tr;

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

/// Lower is better. `None` unless every word of the query is in the label.
fn rank(label: &str, query: &str) -> Option<usize> {
    let label = label.to_lowercase();
    query.to_lowercase().split_whitespace().map(|word| label.find(word)).sum()
}

impl Palette {
    /// Returns whether the palette is done with.
    pub(super) fn show(&mut self, editor: &mut Editor, ui: &mut Ui) -> bool {
        // While an input method composes, these keys are its own.
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| !editor.keyboard.composing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let search = egui::TextEdit::singleline(&mut self.query)
            .hint_text(tr("Type a command"))
            .desired_width(f32::INFINITY)
            .margin(7);
        let search = ui.add(search);
        if !search.has_focus() {
            search.request_focus();
        }
        if search.changed() {
            self.chosen = 0;
        }
        let available =
            Command::ALL.iter().copied().filter(|&command| command != Command::Palette && editor.can_run(command));
        let ranked = |command: Command| {
            Some((rank(&tr(command.label()), &self.query).or(rank(command.label(), &self.query))?, command))
        };
        let mut found: Vec<(usize, Command)> = available.filter_map(ranked).collect();
        found.sort_by_key(|(rank, _)| *rank);
        self.chosen =
            (self.chosen + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1));

        ui.add_space(4.0);
        let mut picked = found.get(self.chosen).filter(|_| enter);
        for (index, entry) in found.iter().enumerate().skip(self.chosen.saturating_sub(MOST_SHOWN - 1)).take(MOST_SHOWN)
        {
            let (label, shortcut) = (tr(entry.1.label()), entry.1.shortcut_text(ui.ctx()));
            if ui
                .add(ListRow {
                    detail: &shortcut,
                    selected: index == self.chosen,
                    ..ListRow::new(entry.1.icon(), &label)
                })
                .clicked()
            {
                picked = Some(entry);
            }
        }
        if found.is_empty() {
            rows::hint(ui, &tr("No command that can run now has those words."));
        }
        picked.map(|(_, command)| editor.request(*command)).is_some()
    }
}
