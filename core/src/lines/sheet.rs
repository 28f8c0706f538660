//! The sheet of lines that goes to translators and voice actors, and comes back.

use std::collections::HashMap;
use std::path::Path;

use super::{LinePlace, Listed};
use crate::document::{AssetPath, Id, Project, Scene, Translations};
use crate::formats::FileError;
use crate::formats::script::{self, Note};
use crate::formats::sheet::{self, Column, Row, Sheet};
use crate::play::Library;
use crate::time::Ticks;

/// Takes a row's translations, and returns whether any was new. An empty cell changes nothing.
fn translate(translations: &mut Translations, row: &Row) -> bool {
    let is_new = |(code, text): &(&str, &str)| translations.get(*code).is_none_or(|own| !is_same(own, text));
    let new: Vec<(String, String)> =
        row.translations().filter(is_new).map(|(code, text)| (code.into(), text.into())).collect();
    translations.extend(new.iter().cloned());
    !new.is_empty()
}

/// A sheet keeps neither the spaces round a cell nor its kind of line end.
fn is_same(text: &str, cell: &str) -> bool {
    text.trim().replace("\r\n", "\n").replace('\r', "\n") == cell
}

fn reword(text: &mut String, row: &Row) -> bool {
    let cell = row.cell(&Column::Text);
    let is_new = !cell.is_empty() && !is_same(text, cell);
    if is_new {
        *text = cell.into();
    }
    is_new
}

#[doc(hidden)]
impl Project {
    /// The lines of one scene or of all, and their choices, as CSV. Voices are named from `folder`, where the file will
    /// lie. There is a column for each language in use, and for `language`.
    pub fn lines_as_csv(&self, scene: Option<Id<Scene>>, language: Option<&str>, folder: &Path) -> String {
        let mut languages = self.line_languages();
        languages.extend(language);
        let heads = ["id", "scene", "cut", "kind", "speaker", "emotion", "seconds", "voice", "text"].map(String::from);
        let mut rows = vec![heads.into_iter().chain(languages.iter().map(|code| format!("text:{code}"))).collect()];
        for own in self.lines().iter().filter(|own| scene.is_none_or(|id| id == own.scene.id)) {
            let seconds = format!("{:.2}", own.scene.rate.seconds(Ticks::from_frames(own.line.length)));
            let voice = own.line.voice.as_ref().map(|path| path.seen_from(folder)).unwrap_or_default();
            let mut add = |key: String, middle: [&str; 6], translations: &Translations| {
                let translated = languages.iter().map(|code| translations.get(*code).cloned().unwrap_or_default());
                let cells = [key, own.scene.name.clone(), own.cut_number.to_string()]
                    .into_iter()
                    .chain(middle.map(String::from));
                rows.push(cells.chain(translated).collect());
            };
            add(
                own.key.clone(),
                ["line", own.speaker(), &own.line.emotion, &seconds, &voice, &own.line.text],
                &own.line.translations,
            );
            for (number, choice) in (1..).zip(&own.line.choices) {
                add(format!("{}#{number}", own.key), ["answer", "", "", "", "", &choice.text], &choice.translations);
            }
        }
        // Without a byte-order mark, Excel takes the file for the system's own encoding.
        format!("\u{feff}{}", sheet::to_csv(rows))
    }

    /// Takes texts, translations and voices from a sheet, by line id. Returns how many rows changed anything, and notes
    /// on those that could not be used.
    pub fn take_lines_from(&mut self, path: &Path, library: &mut Library) -> Result<(usize, Vec<Note>), FileError> {
        let sheet = Sheet::parse(&script::read(path)?).ok_or_else(|| FileError::new(path, sheet::NO_HEADER))?;
        let sheet = sheet.map_err(|note| note.in_file(path))?;
        if !sheet.has(&Column::Id) {
            return Err(FileError::new(path, "no column is headed id, so its rows cannot be matched with lines"));
        }
        let places: HashMap<String, LinePlace> =
            self.lines().iter().map(|own| (own.key.to_lowercase(), Listed::place(own))).collect();
        let (mut notes, mut changed, mut voices, mut seen) = (sheet.notes.clone(), 0, Vec::new(), HashMap::new());
        for row in sheet.rows.iter().filter(|row| row.only_cell().is_none_or(|own| !own.starts_with("# "))) {
            let (id, key) = (row.cell(&Column::Id), row.cell(&Column::Id).to_lowercase());
            let answer = || {
                key.rsplit_once('#').and_then(|(key, number)| {
                    Some((*places.get(key)?, Some(number.parse::<usize>().ok()?.checked_sub(1)?)))
                })
            };
            let found = places.get(&key).map(|own| (*own, None)).or_else(answer);
            let Some((place, choice, line)) =
                found.and_then(|(place, choice)| Some((place, choice, self.line_mut(place)?)))
            else {
                notes.push(Note::new(
                    row.line,
                    if id.is_empty() { "this row has no id".into() } else { format!("no line has the id \"{id}\"") },
                ));
                continue;
            };
            let first = *seen.entry((place, choice)).or_insert(row.line);
            match choice.map(|index| line.choices.get_mut(index)) {
                _ if first != row.line => notes
                    .push(Note::new(row.line, format!("line {first} has the id \"{id}\" too, and is the one used"))),
                Some(None) => notes.push(Note::new(row.line, format!("no answer has the id \"{id}\""))),
                Some(Some(choice)) => {
                    changed += usize::from(reword(&mut choice.text, row) | translate(&mut choice.translations, row))
                }
                None => {
                    let voice = AssetPath::sound_beside(path, row.cell(&Column::Voice))
                        .filter(|own| line.voice.as_ref() != Some(own));
                    changed += usize::from(
                        reword(&mut line.text, row) | translate(&mut line.translations, row) | voice.is_some(),
                    );
                    voices.extend(voice.map(|voice| (place, voice)));
                }
            }
        }
        let faults = self.give_voices(&voices, library);
        notes.extend(
            faults
                .into_iter()
                .map(|(place, fault)| Note::new(seen[&(place, None)], format!("the voice is left out: {fault}"))),
        );
        notes.sort();
        Ok((changed, notes))
    }
}
