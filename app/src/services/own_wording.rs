//! The user's own texts for the interface, in `strings.ftl`, and the migration of the `strings.ron` that came before it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use koma_core::assets::FolderSource;
use koma_core::base::message::Phrasebook;
use koma_core::base::{Locale, Message};
use koma_core::formats::{FileError, plain_text, read_file};

use super::messages;
use super::settings::Settings;

const FILE: &str = "strings.ftl";
/// Its keys are English texts, with `{0}`, `{1}` and so on for values.
const OLD_FILE: &str = "strings.ron";
const ENGLISH_KEYS: &str = include_str!("english_keys.ron");
const MOST_NAMED: usize = 10;

#[derive(Default)]
pub(crate) struct OwnWording {
    pub(crate) phrasebook: Option<Phrasebook>,
    /// Why some or all of the texts are left out.
    pub(crate) error: Option<FileError>,
}

/// With only a `strings.ron`, it writes `strings.ftl` from that, and leaves the old file for older versions of Koma.
pub(crate) fn load(settings: &Settings, locale: Locale) -> OwnWording {
    let Some(folder) = settings.folder() else { return OwnWording::default() };
    let path = folder.join(FILE);
    if path.exists() {
        return match read_file(&FolderSource, &path) {
            Ok(bytes) => {
                let phrasebook = Phrasebook::new(locale, &plain_text::decode(&bytes));
                let error = phrasebook.fault().map(|fault| FileError::new(&path, fault.clone()));
                OwnWording { phrasebook: Some(phrasebook), error }
            }
            Err(cause) => OwnWording { phrasebook: None, error: Some(FileError::new(&path, cause)) },
        };
    }
    let old_path = folder.join(OLD_FILE);
    match settings.read(OLD_FILE).map(|table| migrate(&table?, &old_path)) {
        None => OwnWording::default(),
        Some(Err(error)) => OwnWording { phrasebook: None, error: Some(error) },
        Some(Ok(Migrated { fluent, mut unmatched })) => {
            settings.write(FILE, &fluent);
            let count = unmatched.len();
            unmatched.truncate(MOST_NAMED);
            let error =
                (count > 0).then(|| FileError::new(&old_path, messages::old_wording_unmatched(count, unmatched)));
            OwnWording { phrasebook: Some(Phrasebook::new(locale, &fluent)), error }
        }
    }
}

struct Migrated {
    fluent: String,
    /// The keys that are no text of Koma's.
    unmatched: Vec<String>,
}

fn migrate(table: &BTreeMap<String, String>, path: &Path) -> Result<Migrated, FileError> {
    let keys: HashMap<String, Vec<String>> =
        ron::from_str(ENGLISH_KEYS).map_err(|error| FileError::new(path, Message::verbatim(error)))?;
    // Each message's lines, by its id. Its value comes before its attribute.
    let mut entries: BTreeMap<&str, [String; 2]> = BTreeMap::new();
    let mut unmatched = Vec::new();
    for (english, text) in table {
        let Some(targets) = keys.get(english) else {
            unmatched.push(english.clone());
            continue;
        };
        for target in targets {
            let words: Vec<&str> = target.split(' ').collect();
            let Some((key, variables)) = words.split_first() else { continue };
            let pattern = to_pattern(text, variables);
            match key.split_once('.') {
                Some((id, attribute)) => entries.entry(id).or_default()[1] = format!("    .{attribute} = {pattern}\n"),
                None => entries.entry(key).or_default()[0] = format!(" {pattern}"),
            }
        }
    }
    let fluent = entries.iter().map(|(id, [value, attribute])| format!("{id} ={value}\n{attribute}")).collect();
    Ok(Migrated { fluent, unmatched })
}

/// A Fluent pattern on one line, with a variable in the place of each `{0}`, `{1}` and so on.
fn to_pattern(text: &str, variables: &[&str]) -> String {
    let mut pattern = String::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let place = (0..variables.len()).find_map(|index| Some((index, rest.strip_prefix(&format!("{{{index}}}"))?)));
        if let Some((index, after)) = place {
            pattern += &format!("{{ ${} }}", variables[index]);
            rest = after;
            continue;
        }
        rest = &rest[letter.len_utf8()..];
        // Fluent trims a pattern's ends.
        let is_outer_space = letter == ' ' && (pattern.is_empty() || rest.is_empty());
        if letter.is_control() {
            pattern += &format!("{{\"\\u{:04X}\"}}", u32::from(letter));
        } else if is_outer_space || matches!(letter, '{' | '}') {
            pattern += &format!("{{\"{letter}\"}}");
        } else {
            pattern.push(letter);
        }
    }
    if pattern.is_empty() { "{\"\"}".into() } else { pattern }
}

#[cfg(test)]
mod tests {
    use koma_core::document::Camera;

    use super::*;
    use crate::ui::common;

    #[test]
    fn an_old_table_keeps_its_words_and_tells_once_of_keys_that_fit_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let lens = Camera::FIELDS.iter().find(|field| field.name == "lens").unwrap();
        let help = lens.help.english();
        let table = format!(r#"{{"Cut {{0}}": " {{x}} {{0}}\n. ", {help:?}: "Aide", "Add cut": "", "Nonsense": "?"}}"#);
        let settings = Settings::load(Some(folder.path().into()));
        settings.write(OLD_FILE, &table);
        for is_first in [true, false] {
            let wording = load(&settings, Locale::English);
            assert_eq!(wording.error.is_some_and(|error| error.to_string().contains("Nonsense")), is_first);
            let phrasebook = wording.phrasebook.unwrap();
            assert_eq!(phrasebook.fault(), None);
            let texts = [common::cut_number(2), lens.help.into(), lens.label.into(), label!("add-cut").into()];
            let texts = texts.map(|message| message.text_with(Locale::English, &phrasebook));
            assert_eq!(texts, [" {x} 2\n. ", "Aide", lens.label.english(), ""]);
        }
        assert_eq!(std::fs::read_to_string(folder.path().join(OLD_FILE)).unwrap(), table);
    }

    #[test]
    fn a_file_as_windows_saves_it_is_read_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings::load(Some(folder.path().into()));
        settings.write(OLD_FILE, r#"{"Add cut": "Old"}"#);
        let text = "\u{feff}add-cut = カットを足す\r\n";
        for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            std::fs::write(folder.path().join(FILE), &bytes).unwrap();
            let wording = load(&settings, Locale::English);
            assert_eq!(wording.error, None);
            let message = Message::from(label!("add-cut"));
            assert_eq!(message.text_with(Locale::English, &wording.phrasebook.unwrap()), "カットを足す");
            assert_eq!(std::fs::read(folder.path().join(FILE)).unwrap(), bytes);
        }
    }
}
