//! The script that scenes are made from: its text, who plays its speakers, and what in it is unclear.

mod cast;
pub(crate) mod commands;
mod messages;
mod page;

use egui::{RichText, Ui, UiBuilder};
use koma_authoring::formats::script::{Note, Screenplay};
use koma_core::base::Message;
use koma_core::document::Shared;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::{Emphasis, gap, toolbar};
use crate::ui::{rows, theme, tr};

const SIDE_WIDTH: f32 = 300.0;

#[derive(Default)]
pub(crate) struct ScriptPanel {
    /// The text that was last read, and what was made of it.
    read: Shared<String>,
    screenplay: Screenplay,
    notes: Vec<Note>,
    /// The line to put the cursor on.
    wanted_line: Option<usize>,
}

impl ScriptPanel {
    fn parse_if_changed(&mut self, text: &Shared<String>) {
        if self.read != *text {
            let parsed = Screenplay::parse(text);
            self.notes =
                parsed.as_ref().map_or_else(|fault| vec![fault.clone()], |screenplay| screenplay.notes().into());
            if text.trim().is_empty() {
                self.notes.clear();
            }
            self.read = text.clone();
            self.screenplay = parsed.unwrap_or_default();
        }
    }

    /// The director's notes on a text, which stay until it changes.
    fn remember(&mut self, text: &Shared<String>, notes: Vec<Note>) {
        self.parse_if_changed(text);
        self.notes = notes;
    }
}

fn note_message(note: &Note) -> Message {
    if note.line == 0 { note.message.clone() } else { messages::note_on_line(note.line, note.message.clone()) }
}

/// It starts with a capital, as a note about the whole script has no line's number before it.
fn note_text(note: &Note) -> String {
    let text = tr(note_message(note));
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn show(panel: &mut ScriptPanel, context: &mut EditorContext, ui: &mut Ui) {
    if let Some((text, notes)) = context.session.director_notes.take() {
        panel.remember(&text, notes);
    }
    let script = context.session.project().script.clone();
    panel.parse_if_changed(&script.text);
    toolbar(ui, |ui| {
        context.commands.labelled_button(ui, Command::MakeScenes, Emphasis::Primary);
        gap(ui);
        context.commands.labelled_button(ui, Command::OpenScript, Emphasis::Quiet);
        context.commands.icon_buttons(ui, &[Command::ReloadScript, Command::StartAfresh]);
        gap(ui);
        let counts = tr(messages::script_summary(panel.screenplay.scene_count(), panel.screenplay.line_count()));
        let file = script.file.as_ref().map(|file| file.short_name() + "   ").unwrap_or_default();
        ui.add(egui::Label::new(RichText::new(file + &counts).weak()).truncate());
    });
    let whole = ui.available_rect_before_wrap();
    let (left, right) = whole.split_left_right_at_x(whole.right() - SIDE_WIDTH.min(0.45 * whole.width()));
    if let Some(text) = page::show(&mut ui.new_child(UiBuilder::new().max_rect(left)), &script.text, panel) {
        context
            .session
            .edit(label!("change-the-script"), Some(page::id()), |project| project.script.text = text.into());
    }
    ui.painter().vline(right.left(), right.y_range(), theme::divider());
    egui::ScrollArea::vertical().id_salt("side").auto_shrink(false).show(
        &mut ui.new_child(UiBuilder::new().max_rect(right)),
        |ui| {
            cast::show(context, ui, &panel.screenplay);
            if !panel.notes.is_empty() {
                rows::section(ui, label!("notes"), true, |ui| {
                    for note in &panel.notes {
                        let label = egui::Label::new(RichText::new(note_text(note)).color(theme::warning()))
                            .wrap()
                            .sense(egui::Sense::click());
                        if rows::padded(ui, |ui| ui.add(label))
                            .on_hover_cursor(egui::CursorIcon::PointingHand)
                            .clicked()
                        {
                            panel.wanted_line = Some(note.line).filter(|line| *line > 0);
                        }
                    }
                });
            }
            if !script.drafts.is_empty() {
                rows::hint(ui, &tr!("script-remake-hint"));
            }
        },
    );
}
