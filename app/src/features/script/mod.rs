//! The script that scenes are made from: its text, how each row is read, who plays its speakers, and what in it is unclear.

mod cast;
mod columns;
pub(crate) mod commands;
mod messages;
mod page;
mod row_kinds;
mod set;

use std::collections::HashSet;

use egui::{RichText, Ui, UiBuilder};
use koma_authoring::formats::script::{Note, Screenplay, SheetPreview};
use koma_authoring::prelude::*;
use koma_core::base::Message;
use koma_core::document::Script;

use self::page::PageEdit;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::{Emphasis, gap, toolbar};
use crate::ui::{rows, theme, tr};

const SIDE_WIDTH: f32 = 300.0;

#[derive(Default)]
pub(crate) struct ScriptPanel {
    /// The script that was last read, and what was made of it.
    read: Script,
    screenplay: Screenplay,
    is_sheet: bool,
    /// As they are listed.
    notes: Vec<Note>,
    /// The lines that have a note.
    noted_lines: HashSet<usize>,
    /// The line to put the cursor on.
    wanted_line: Option<usize>,
}

impl ScriptPanel {
    fn parse_if_changed(&mut self, script: &Script) {
        let Script { text, file, corrections, columns, .. } = script;
        if (text, file, corrections, columns)
            == (&self.read.text, &self.read.file, &self.read.corrections, &self.read.columns)
        {
            return;
        }
        let (screenplay, notes) = match Screenplay::parse_unfinished(script) {
            Ok(screenplay) => {
                let notes = screenplay
                    .fault()
                    .filter(|_| !text.trim().is_empty())
                    .map_or_else(|| screenplay.notes().into(), |fault| vec![fault]);
                (screenplay, notes)
            }
            Err(fault) => (Screenplay::default(), vec![fault]),
        };
        self.set_notes(&notes);
        self.screenplay = screenplay;
        self.is_sheet = SheetPreview::of(script).is_some();
        self.read = script.clone();
    }

    fn set_notes(&mut self, notes: &[Note]) {
        self.noted_lines = notes.iter().map(|note| note.line).collect();
        self.notes = Note::grouped(notes);
    }
}

fn note_message(note: &Note) -> Message {
    if note.line == 0 { note.message.clone() } else { messages::note_on_line(note.line, note.message.clone()) }
}

/// A message as a sentence of its own.
fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn show(panel: &mut ScriptPanel, context: &mut EditorContext, ui: &mut Ui) {
    let script = context.session.project().script.clone();
    panel.parse_if_changed(&script);
    // The director's notes on a text stay until it changes.
    if let Some((_, notes)) = context.session.director_notes.take().filter(|(text, _)| *text == script.text) {
        panel.set_notes(&notes);
    }
    toolbar(ui, |ui| {
        context.commands.labelled_button(ui, Command::MakeScenes, Emphasis::Primary);
        gap(ui);
        context.commands.labelled_button(ui, Command::OpenScript, Emphasis::Quiet);
        if panel.is_sheet {
            context.commands.labelled_button(ui, Command::ChooseColumns, Emphasis::Quiet);
        }
        context.commands.icon_buttons(ui, &[Command::ReloadScript, Command::StartAfresh]);
        gap(ui);
        let counts = tr(messages::script_summary(panel.screenplay.scene_count(), panel.screenplay.line_count()));
        let file = script.file.as_ref().map(|file| file.short_name() + "   ").unwrap_or_default();
        ui.add(egui::Label::new(RichText::new(file + &counts).weak()).truncate());
    });
    let whole = ui.available_rect_before_wrap();
    let (left, right) = whole.split_left_right_at_x(whole.right() - SIDE_WIDTH.min(0.45 * whole.width()));
    match page::show(&mut ui.new_child(UiBuilder::new().max_rect(left)), &script.text, panel) {
        Some(PageEdit::Text(text)) => {
            context
                .session
                .edit(label!("change-the-script"), Some(page::id()), |project| project.script.text = text.into());
        }
        Some(PageEdit::Correction(correction)) => context.session.edit(label!("correct-a-row"), None, |project| {
            project.script.correct(&panel.screenplay, &correction.row, correction.kind, correction.is_for_label);
        }),
        None => {}
    }
    ui.painter().vline(right.left(), right.y_range(), theme::divider());
    egui::ScrollArea::vertical().id_salt("side").auto_shrink(false).show(
        &mut ui.new_child(UiBuilder::new().max_rect(right)),
        |ui| {
            cast::show(context, ui, &panel.screenplay);
            if !panel.notes.is_empty() {
                rows::section(ui, label!("notes"), true, |ui| {
                    for note in &panel.notes {
                        let label = egui::Label::new(
                            RichText::new(capitalised(&tr(note_message(note)))).color(theme::warning()),
                        )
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
