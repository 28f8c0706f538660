//! Scripts: plain text, Fountain, sheets and subtitles, all read as one [`Screenplay`].

mod cues;
mod fountain;
mod names;
mod plain;
mod rows;

use std::fmt;
use std::path::Path;

use koma_core::document::Translations;
use koma_core::formats::{Fault, FileError, plain_text, read_file};

use super::sheet::{self, Column, Sheet};
use super::subtitles;

pub const EXTENSIONS: &[&str] = &["txt", "md", "fountain", "spmd", "csv", "tsv", "xlsx", "srt", "vtt"];

/// Something that the writer should know about one line of a script or a sheet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    /// From one. It is zero when the note is about the whole.
    pub line: usize,
    pub message: String,
}

impl Note {
    pub(crate) fn new(line: usize, message: impl fmt::Display) -> Self {
        Self { line, message: Fault::new("", message).cause }
    }

    pub fn in_file(&self, path: &Path) -> FileError {
        let place = if self.line > 0 { format!("line {}", self.line) } else { String::new() };
        Fault::new(place, &self.message).in_file(path)
    }
}

/// A script, understood.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screenplay {
    pub(crate) scenes: Vec<Passage>,
    notes: Vec<Note>,
}

/// What stands under one heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Passage {
    pub(crate) heading: String,
    pub(crate) entries: Vec<Entry>,
}

/// Something said, or a stage direction.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) is_direction: bool,
    /// Empty for narration.
    pub(crate) speaker: String,
    /// What stood in brackets, or in the emotion column.
    pub(crate) manner: String,
    pub(crate) text: String,
    pub(crate) label: String,
    pub(crate) voice: String,
    /// Seconds from the scene's start.
    pub(crate) times: Option<[f64; 2]>,
    pub(crate) translations: Translations,
}

impl Screenplay {
    /// The format is told by content. What is ambiguous is read in the likelier way, and gets a note.
    pub fn parse(text: &str) -> Result<Self, Note> {
        let mut play = Self::default();
        if subtitles::are_subtitles(text) {
            cues::read(text, &mut play);
        } else if let Some(sheet) = Sheet::parse(text).transpose()? {
            if !sheet.has(&Column::Text) {
                return Err(Note::new(0, "no column is headed text (台詞), so this sheet is no script"));
            }
            rows::read(sheet, &mut play);
        } else if fountain::is_fountain(text) {
            fountain::read(text, &mut play);
        } else {
            plain::read(text, &mut play);
        }
        play.scenes.retain(|scene| !scene.entries.is_empty());
        names::unify(&mut play);
        if let Some(index) = text.lines().position(|row| row.contains('\u{fffd}')) {
            play.note(index + 1, "some letters could not be read; save the script as UTF-8");
        }
        play.notes.sort();
        if play.line_count() == 0 {
            let hint = "nobody says anything; write lines as `Name: line` or `名前「台詞」`";
            return Err(play.notes.first().cloned().unwrap_or_else(|| Note::new(0, hint)));
        }
        Ok(play)
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn scene_count(&self) -> usize {
        self.scenes.len()
    }

    pub fn line_count(&self) -> usize {
        self.entries().filter(|entry| !entry.is_direction).count()
    }

    /// In the order in which they first speak, each with their number of lines.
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

    /// In any letter case or width.
    pub fn has_speaker(&self, name: &str) -> bool {
        self.speakers().iter().any(|own| koma_core::base::words::folded(own.0) == koma_core::base::words::folded(name))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.scenes.iter().flat_map(|scene| &scene.entries)
    }

    fn note(&mut self, line: usize, message: impl fmt::Display) {
        self.notes.push(Note::new(line, message));
    }

    fn head(&mut self, heading: &str) {
        let heading = heading.split_whitespace().collect::<Vec<_>>().join(" ");
        self.scenes.push(Passage { heading, entries: Vec::new() });
    }

    fn push(&mut self, entry: Entry) {
        if self.scenes.is_empty() {
            self.head("");
        }
        self.scenes.last_mut().into_iter().for_each(|scene| scene.entries.push(entry.clone()));
    }

    fn direct(&mut self, line: usize, text: &str) {
        let text = plain::bracketed(text).unwrap_or(text).trim();
        if text.contains(char::is_alphanumeric) {
            self.push(Entry { line, is_direction: true, text: text.into(), ..Entry::default() });
        }
    }
}

/// A script file as text for [`Screenplay::parse`]. A workbook comes as CSV.
pub fn read(path: &Path) -> Result<String, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let is_workbook = bytes.starts_with(b"PK\x03\x04");
    let text = match is_workbook {
        true => sheet::workbook_as_csv(&bytes).map_err(|cause| FileError::new(path, cause))?,
        false => plain_text::decode(&bytes).trim_end_matches('\x1a').replace('\u{feff}', ""),
    };
    if text.contains('\0') {
        return Err(FileError::new(path, "this is neither text nor an xlsx workbook; save it as one of those"));
    }
    let is_called = |name: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(name));
    if (is_workbook || is_called("csv") || is_called("tsv")) && Sheet::parse(&text).is_none() {
        return Err(FileError::new(path, sheet::NO_HEADER));
    }
    Ok(text)
}
