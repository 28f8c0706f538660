//! A sheet as a script.

use std::collections::HashSet;

use super::plain::{bracketed, heading, name_and_manner};
use super::{Entry, Screenplay};
use crate::formats::sheet::{Column, Sheet};

const DIRECTIONS: &[&str] = &["ト書き", "ト書", "direction", "action"];

pub(super) fn read(sheet: Sheet, play: &mut Screenplay) {
    let (mut scene, mut labels) = ("", HashSet::new());
    let plain = |name: &str| koma_core::base::words::folded(name).trim_end_matches(['.', '。']).to_owned();
    play.notes.extend(sheet.notes.iter().cloned());
    for row in sheet.rows.iter().filter(|row| row.cell(&Column::Kind) != "answer") {
        let (line, text, named) = (row.line, row.cell(&Column::Text), row.cell(&Column::Speaker));
        if let Some(title) = row.only_cell().and_then(heading) {
            play.head(title);
            continue;
        }
        // A scene's name is often given on its first row alone.
        if ![scene, ""].map(plain).contains(&plain(row.cell(&Column::Scene))) {
            scene = row.cell(&Column::Scene);
            play.head(scene);
        }
        play.direct(line, row.cell(&Column::Direction));
        let (speaker, manner) = name_and_manner(named).unwrap_or((named, String::new()));
        let (mut label, voice) = (row.cell(&Column::Id), row.cell(&Column::Voice));
        if DIRECTIONS.contains(&speaker.to_lowercase().as_str()) || (speaker.is_empty() && bracketed(text).is_some()) {
            play.direct(line, text);
        } else if !(text.is_empty() && voice.is_empty()) {
            if !label.is_empty() && !labels.insert(label.to_lowercase()) {
                play.note(line, format!("an earlier line has the id \"{label}\" too, so this one gets another"));
                label = "";
            }
            let manners = [manner.as_str(), row.cell(&Column::Emotion)];
            let unquoted =
                text.strip_prefix('「').and_then(|own| own.strip_suffix('」')).filter(|own| !own.contains('「'));
            play.push(Entry {
                line,
                speaker: speaker.into(),
                manner: manners.into_iter().filter(|own| !own.is_empty()).collect::<Vec<_>>().join(", "),
                text: unquoted.unwrap_or(text).into(),
                label: label.into(),
                voice: voice.into(),
                translations: row.translations().map(|(code, text)| (code.into(), text.into())).collect(),
                ..Entry::default()
            });
        } else if !speaker.is_empty() {
            play.note(line, format!("{speaker} is named, but says nothing"));
        }
    }
}
