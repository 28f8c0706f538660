//! The script's text, with numbered lines.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, FontId, TextEdit, Ui, pos2};
use koma_core::base::Label;

use super::ScriptPanel;
use crate::ui::fields::set_name;
use crate::ui::{theme, tr};

const GUTTER: f32 = 44.0;
const EXAMPLE: Label = label!("page-type-paste-script-drop");

pub(super) fn id() -> egui::Id {
    egui::Id::new("script page")
}

/// Returns the text if it was changed.
pub(super) fn show(ui: &mut Ui, text: &str, panel: &mut ScriptPanel) -> Option<String> {
    let mut typed = text.to_owned();
    let room = ui.available_size();
    ui.painter().rect_filled(ui.max_rect(), 0.0, theme::well());
    let shown = egui::ScrollArea::vertical().id_salt(id()).auto_shrink(false).show(ui, |ui| {
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: GUTTER as i8, right: 12, top: 8, bottom: 8 });
        let page = TextEdit::multiline(&mut typed)
            .id(id())
            .font(FontId::proportional(13.5))
            .hint_text(tr(EXAMPLE))
            .frame(frame);
        let mut page = page.desired_width(room.x).min_size(room - egui::vec2(0.0, 2.0)).show(ui);
        set_name(&page.response, &tr!("script-text"));
        let mut line = 0;
        let mut starts_a_line = true;
        for row in &page.galley.rows {
            line += usize::from(starts_a_line);
            let place = pos2(page.galley_pos.x - 12.0, page.galley_pos.y + row.rect().center().y);
            if std::mem::replace(&mut starts_a_line, row.ends_with_newline)
                && ui.clip_rect().expand(20.0).contains(place)
                && !text.is_empty()
            {
                let color = if panel.notes.iter().any(|note| note.line == line) {
                    theme::warning()
                } else {
                    theme::text_disabled()
                };
                ui.painter().text(place, Align2::RIGHT_CENTER, line, theme::time_font(11.0), color);
            }
        }
        if let Some(line) = panel.wanted_line.take() {
            let ends = |lines: usize| {
                CCursor::new(
                    text.split_inclusive('\n').take(lines).map(|text_line| text_line.chars().count()).sum::<usize>(),
                )
            };
            ui.scroll_to_rect(
                page.galley.pos_from_cursor(ends(line - 1)).translate(page.galley_pos.to_vec2()),
                Some(egui::Align::Center),
            );
            page.state.cursor.set_char_range(Some(CCursorRange::two(ends(line), ends(line - 1))));
            page.state.store(ui.ctx(), id());
            page.response.request_focus();
        }
        page.response.changed()
    });
    shown.inner.then_some(typed)
}
