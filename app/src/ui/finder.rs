//! A box to type in over a list of what it finds, worked by the keyboard or the pointer.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Modifiers, Response, TextEdit, Ui};

const MAX_SHOWN: usize = 12;

#[derive(Default)]
pub(crate) struct Finder {
    query: String,
    chosen: usize,
}

/// Lower is better. `None` unless every word of the query is in the label.
pub(crate) fn rank(label: &str, query: &str) -> Option<usize> {
    let label = label.to_lowercase();
    query.to_lowercase().split_whitespace().map(|word| label.find(word)).sum()
}

impl Finder {
    pub(crate) fn starting_with(query: String) -> Self {
        Self { query, chosen: 0 }
    }

    /// The row that Enter would pick.
    pub(crate) fn chosen(&self) -> usize {
        self.chosen
    }

    /// Returns what was found, and which of it was picked. `row` is told whether it is the chosen one.
    pub(crate) fn show<T>(
        &mut self,
        ui: &mut Ui,
        hint: &str,
        search: impl FnOnce(&str) -> Vec<T>,
        row: impl Fn(&mut Ui, &T, bool) -> Response,
    ) -> (Vec<T>, Option<usize>) {
        // While an input method composes, these keys are its own.
        let is_composing = super::texts::is_composing(ui.ctx());
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| !is_composing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let mut text =
            TextEdit::singleline(&mut self.query).hint_text(hint).desired_width(f32::INFINITY).margin(7).show(ui);
        if !text.response.has_focus() {
            // Letters that come before the box has the keyboard are not lost.
            self.query += &take_typed(ui.ctx());
            text.response.request_focus();
            text.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.query.chars().count()))));
            text.state.store(ui.ctx(), text.response.id);
        }
        let found = search(&self.query);
        let chosen = if text.response.changed() { 0 } else { self.chosen };
        self.chosen = (chosen + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1));
        ui.add_space(4.0);
        let mut picked = (enter && !found.is_empty()).then_some(self.chosen);
        let is_scrolling = ui.input(|input| input.is_scrolling());
        let height = MAX_SHOWN as f32 * (super::theme::ROW_HEIGHT + ui.spacing().item_spacing.y);
        let height = height.min(found.len() as f32 * height / MAX_SHOWN as f32);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).animated(false).show(ui, |ui| {
            for (index, entry) in found.iter().enumerate() {
                let response = row(ui, entry, index == self.chosen);
                if index == self.chosen && (up || down || text.response.changed()) && !is_scrolling {
                    response.scroll_to_me(None);
                }
                if response.clicked() && picked.is_none() {
                    picked = Some(index);
                }
            }
        });
        (found, picked)
    }
}

/// The letters typed in this frame, which no widget then sees.
pub(crate) fn take_typed(context: &egui::Context) -> String {
    context.input_mut(|input| {
        let texts = input.events.extract_if(.., |event| matches!(event, egui::Event::Text(_)));
        texts.filter_map(|event| if let egui::Event::Text(text) = event { Some(text) } else { None }).collect()
    })
}
