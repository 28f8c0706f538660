//! A sheet as a script.

use std::collections::HashSet;

use koma_core::base::words::folded;

use super::plain::{bracketed, heading, name_and_manner};
use super::{Screenplay, ScreenplayEntry};
use crate::formats::messages;
use crate::formats::sheet::{Column, Sheet};

const DIRECTIONS: &[&str] = &["ト書き", "ト書", "direction", "action"];

pub(super) fn read(sheet: Sheet, screenplay: &mut Screenplay) {
    let mut scene = "";
    let mut labels = HashSet::new();
    let plain = |name: &str| folded(name).trim_end_matches(['.', '。']).to_owned();
    screenplay.notes.extend(sheet.notes.iter().cloned());
    for row in sheet.rows.iter().filter(|row| row.cell(&Column::Kind) != "answer") {
        let line = row.line;
        let text = row.cell(&Column::Text);
        let named = row.cell(&Column::Speaker);
        if let Some(title) = row.only_cell().and_then(heading) {
            screenplay.start_scene(title);
            continue;
        }
        // A scene's name is often given on its first row alone.
        if ![scene, ""].map(plain).contains(&plain(row.cell(&Column::Scene))) {
            scene = row.cell(&Column::Scene);
            screenplay.start_scene(scene);
        }
        screenplay.add_direction(line, row.cell(&Column::Direction));
        let (speaker, manner) = name_and_manner(named).unwrap_or((named, String::new()));
        let mut label = row.cell(&Column::Id);
        let voice = row.cell(&Column::Voice);
        if DIRECTIONS.contains(&speaker.to_lowercase().as_str()) || (speaker.is_empty() && bracketed(text).is_some()) {
            screenplay.add_direction(line, text);
        } else if !(text.is_empty() && voice.is_empty()) {
            if !label.is_empty() && !labels.insert(label.to_lowercase()) {
                screenplay.note(line, messages::script_id_repeated(label));
                label = "";
            }
            let manners = [manner.as_str(), row.cell(&Column::Emotion)];
            let unquoted =
                text.strip_prefix('「').and_then(|rest| rest.strip_suffix('」')).filter(|inner| !inner.contains('「'));
            screenplay.push(ScreenplayEntry {
                line,
                speaker: speaker.into(),
                manner: manners.into_iter().filter(|manner| !manner.is_empty()).collect::<Vec<_>>().join(", "),
                text: unquoted.unwrap_or(text).into(),
                label: label.into(),
                voice: voice.into(),
                translations: row.translations().map(|(code, text)| (code.into(), text.into())).collect(),
                ..ScreenplayEntry::default()
            });
        } else if !speaker.is_empty() {
            screenplay.note(line, messages::script_speaker_silent(speaker));
        }
    }
}
