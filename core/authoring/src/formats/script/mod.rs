//! Scripts: plain text, Fountain, sheets and subtitles, all read as one [`Screenplay`].

mod cues;
mod fountain;
mod names;
mod plain;
mod rows;

use std::path::Path;

use koma_core::assets::FolderSource;
use koma_core::base::Message;
use koma_core::base::message::common;
use koma_core::base::words::folded;
use koma_core::document::Translations;
use koma_core::formats::{FileError, ParseError, plain_text, read_file};

use super::sheet::{self, Column, Sheet};
use super::subtitles;
use crate::formats::messages;

/// The extensions of the files that can hold a script.
pub const EXTENSIONS: &[&str] = &["txt", "md", "fountain", "spmd", "csv", "tsv", "xlsx", "srt", "vtt"];

/// Something that the writer should know about one line of a script or a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line's number, from one. It is zero when the note is about the whole text.
    pub line: usize,
    /// What the writer should know.
    pub message: Message,
}

impl Note {
    pub(crate) fn new(line: usize, message: Message) -> Self {
        Self { line, message: message.printable() }
    }

    /// The note as an error at its line of a file.
    pub fn in_file(&self, path: &Path) -> FileError {
        let cause = self.message.clone();
        let fault = if self.line > 0 { ParseError::at(common::line(self.line), cause) } else { ParseError::new(cause) };
        fault.in_file(path)
    }
}

/// A script of any format, read into scenes of lines and stage directions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screenplay {
    pub(crate) scenes: Vec<ScreenplayScene>,
    notes: Vec<Note>,
}

/// What stands under one heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ScreenplayScene {
    pub(crate) heading: String,
    pub(crate) entries: Vec<ScreenplayEntry>,
}

/// Something said, or a stage direction.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ScreenplayEntry {
    /// The line of the script's text on which it starts, from one.
    pub(crate) line: usize,
    pub(crate) is_direction: bool,
    /// Empty for narration.
    pub(crate) speaker: String,
    /// What stood in brackets, or in the emotion column.
    pub(crate) manner: String,
    pub(crate) text: String,
    /// The line's id, if a sheet gives one.
    pub(crate) label: String,
    pub(crate) voice: String,
    /// The start and the end of a subtitle, in seconds from the scene's start.
    pub(crate) times: Option<[f64; 2]>,
    pub(crate) translations: Translations,
}

impl Screenplay {
    /// Reads a script. The format is told by content. What is ambiguous is read in the likelier way, and gets a note.
    pub fn parse(text: &str) -> Result<Self, Note> {
        let mut screenplay = Self::default();
        if subtitles::are_subtitles(text) {
            cues::read(text, &mut screenplay);
        } else if let Some(sheet) = Sheet::parse(text).transpose()? {
            if !sheet.has(&Column::Text) {
                return Err(Note::new(0, messages::sheet_no_text_column()));
            }
            rows::read(sheet, &mut screenplay);
        } else if fountain::is_fountain(text) {
            fountain::read(text, &mut screenplay);
        } else {
            plain::read(text, &mut screenplay);
        }
        screenplay.scenes.retain(|scene| !scene.entries.is_empty());
        names::unify(&mut screenplay);
        if let Some(index) = text.lines().position(|row| row.contains('\u{fffd}')) {
            screenplay.note(index + 1, messages::script_bad_encoding());
        }
        screenplay.notes.sort_by_cached_key(|note| (note.line, note.message.to_string()));
        if screenplay.line_count() == 0 {
            let hint = messages::script_no_lines();
            return Err(screenplay.notes.first().cloned().unwrap_or_else(|| Note::new(0, hint)));
        }
        Ok(screenplay)
    }

    /// What the writer should know of how the script was read, in the order of its lines.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// How many scenes have anything in them.
    pub fn scene_count(&self) -> usize {
        self.scenes.len()
    }

    /// How many lines are spoken. Stage directions do not count.
    pub fn line_count(&self) -> usize {
        self.entries().filter(|entry| !entry.is_direction).count()
    }

    /// The speakers, in the order in which they first speak, each with their number of lines.
    pub fn speakers(&self) -> Vec<(&str, usize)> {
        let mut speakers: Vec<(&str, usize)> = Vec::new();
        for entry in self.entries().filter(|entry| !entry.speaker.is_empty()) {
            match speakers.iter_mut().find(|(name, _)| *name == entry.speaker) {
                Some((_, count)) => *count += 1,
                None => speakers.push((&entry.speaker, 1)),
            }
        }
        speakers
    }

    /// Whether someone of that name speaks, in any letter case or width.
    pub fn has_speaker(&self, name: &str) -> bool {
        self.speakers().iter().any(|(speaker, _)| folded(speaker) == folded(name))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &ScreenplayEntry> {
        self.scenes.iter().flat_map(|scene| &scene.entries)
    }

    fn note(&mut self, line: usize, message: Message) {
        self.notes.push(Note::new(line, message));
    }

    fn start_scene(&mut self, heading: &str) {
        let heading = heading.split_whitespace().collect::<Vec<_>>().join(" ");
        self.scenes.push(ScreenplayScene { heading, entries: Vec::new() });
    }

    fn push(&mut self, entry: ScreenplayEntry) {
        if self.scenes.is_empty() {
            self.start_scene("");
        }
        if let Some(scene) = self.scenes.last_mut() {
            scene.entries.push(entry);
        }
    }

    fn add_direction(&mut self, line: usize, text: &str) {
        let text = plain::bracketed(text).unwrap_or(text).trim();
        if text.contains(char::is_alphanumeric) {
            self.push(ScreenplayEntry { line, is_direction: true, text: text.into(), ..ScreenplayEntry::default() });
        }
    }
}

/// A script file as text for [`Screenplay::parse`]. A workbook comes as CSV.
pub fn read(path: &Path) -> Result<String, FileError> {
    let bytes = read_file(&FolderSource, path).map_err(|cause| FileError::new(path, cause))?;
    let is_workbook = bytes.starts_with(b"PK\x03\x04");
    let text = if is_workbook {
        sheet::workbook_as_csv(&bytes).map_err(|cause| FileError::new(path, cause))?
    } else {
        plain_text::decode(&bytes).trim_end_matches('\x1a').replace('\u{feff}', "")
    };
    if text.contains('\0') {
        return Err(FileError::new(path, messages::not_a_script()));
    }
    let is_called = |name: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name));
    if (is_workbook || is_called("csv") || is_called("tsv")) && Sheet::parse(&text).is_none() {
        return Err(FileError::new(path, messages::sheet_no_headings()));
    }
    Ok(text)
}
