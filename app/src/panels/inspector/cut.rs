//! A cut, and its camera, lines and keys.

use std::collections::BTreeSet;

use egui::Ui;
use koma_core::document::{Cut, Ease, Group, Id, Item, Line, TrackId};

use super::field_rows::{button_cloud, choice_row, item_rows, some_item_rows, track_row, track_rows};
use super::mouth;
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::{fields, fill, icon, theme, tr};

/// Offered for translations. A project file may use any other code too.
const LANGUAGES: [(&str, &str); 8] = [
    ("en", "English"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("zh", "中文"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt", "Português"),
];

fn language_name(code: &str) -> String {
    LANGUAGES.iter().find(|(known, _)| *known == code).map_or(code, |(_, name)| name).into()
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, id: Id<Cut>) {
    item_rows(editor, ui, &Item::Cut(id));
    rows::section(ui, "Camera", true, |ui| camera(editor, ui));
    rows::section(ui, "Lines", true, |ui| {
        let player = editor.session.player();
        for line in player.scene().cut(id).iter().flat_map(|cut| &cut.lines) {
            let speaker = line.speaker.and_then(|id| player.scene().actor(id)).map_or("", |actor| &actor.name);
            if ui.add(ListRow { detail: speaker, ..ListRow::new(icon::CHAT_TEXT, &line.text) }).clicked() {
                editor.session.reveal(Item::Line(id, line.id));
            }
        }
        button_cloud(ui, |ui| editor.labelled_button(ui, Command::AddLine, Emphasis::Filled));
    });
    rows::section(ui, "Light", false, |ui| track_rows(editor, ui, Group::Light));
    rows::section(ui, "Wind", false, |ui| track_rows(editor, ui, Group::Wind));
    rows::section(ui, "Post presets", false, |ui| super::post::preset_tiles(editor, ui));
    rows::hint(
        ui,
        &tr(
            "Select an actor to set their place, motion and expression in this cut. What a cut does not set carries on from the one before.",
        ),
    );
}

pub(super) fn camera(editor: &mut Editor, ui: &mut Ui) {
    track_rows(editor, ui, Group::Camera);
    button_cloud(ui, |ui| {
        for command in [Command::CameraFromView, Command::GroupShot] {
            editor.labelled_button(ui, command, Emphasis::Filled);
        }
    });
}

pub(super) fn line(editor: &mut Editor, ui: &mut Ui, cut: Id<Cut>, id: Id<Line>) {
    let player = editor.session.player();
    let Some(line) = player.scene().cut(cut).and_then(|cut| cut.line(id)) else { return };
    let mut edited = line.clone();
    let name = |speaker: Option<_>| {
        speaker.map_or_else(|| tr("Nobody"), |actor| names::item_name(&editor.session, &Item::Actor(actor)))
    };
    let speakers = player
        .scene()
        .actors
        .iter()
        .filter(|actor| !actor.is_prop)
        .map(|actor| Some(actor.id))
        .chain([None])
        .map(|speaker| (speaker, name(speaker)));
    edited.speaker = choice_row(ui, "Speaker", &name(line.speaker), speakers).unwrap_or(line.speaker);
    some_item_rows(editor, ui, &Item::Line(cut, id), |name| !mouth::FIELDS.contains(&name));
    rows::section(ui, "Voice and mouth", true, |ui| mouth::show(editor, ui, cut, line));
    let mut gesture = None;
    rows::section(ui, "Translations", !line.translations.is_empty(), |ui| {
        gesture = translations(ui, &mut edited);
        language_row(editor, ui);
    });
    if (edited.speaker, &edited.translations) != (line.speaker, &line.translations) {
        editor.session.edit_scene("Change a line", gesture, |scene| {
            let line = scene.cut_mut(cut)?.line_mut(id)?;
            (line.speaker, line.translations) = (edited.speaker, edited.translations);
            Some(())
        });
    }
}

/// Returns the gesture, if the change is typing.
fn translations(ui: &mut Ui, line: &mut Line) -> Option<egui::Id> {
    let mut gesture = None;
    line.translations.retain(|code, text| {
        let label = language_name(code);
        let row = rows::property_row(ui, &label, theme::TEXT, |ui| {
            fields::text(ui, &label, text.clone(), true).map(|typed| (typed, ui.id()))
        });
        if let Some((typed, id)) = row.value {
            (*text, gesture) = (typed, Some(id));
        }
        let remove = Button::icon(icon::X, fill("Remove {0}", &[&label]));
        !rows::row_buttons(ui, row.key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(remove)).clicked()
    });
    let unused = LANGUAGES
        .iter()
        .filter(|(code, _)| !line.translations.contains_key(*code))
        .map(|&(code, name)| (code, name.to_owned()));
    if let Some(code) = choice_row(ui, "Add", &tr("Choose a language"), unused) {
        line.translations.insert(code.into(), String::new());
    }
    gesture
}

/// The language that the viewport shows and an export uses. Nothing is shown until some line has a translation.
pub(crate) fn language_row(editor: &mut Editor, ui: &mut Ui) {
    let lines = editor.session.scene().cuts.iter().flat_map(|cut| &cut.lines);
    let codes: BTreeSet<String> =
        lines.flat_map(|line| line.translations.keys()).chain(&editor.session.language).cloned().collect();
    if codes.is_empty() {
        return;
    }
    let name = |code: &Option<String>| code.as_deref().map_or_else(|| tr("As written"), language_name);
    let options = std::iter::once(None).chain(codes.into_iter().map(Some)).map(|code| (code.clone(), name(&code)));
    if let Some(language) = choice_row(ui, "Show lines", &name(&editor.session.language), options) {
        editor.session.language = language;
        ui.ctx().request_repaint();
    }
}

pub(super) fn keys(editor: &mut Editor, ui: &mut Ui, cut: Id<Cut>, tracks: &[TrackId], frame: i32) {
    let player = editor.session.player();
    let Some(own) = player.scene().cut(cut) else { return };
    rows::fact_row(ui, &tr("Frame"), &format!("{frame}  ({})", player.scene().rate.timecode(frame.into())));
    let ease =
        tracks.iter().filter_map(|track| own.track(track)).flat_map(|track| track.keys()).find(|key| key.0 == frame);
    let current = names::ease_name(ease.map(|key| key.1).unwrap_or_default());
    if let Some(ease) =
        choice_row(ui, "To the next key", &current, Ease::ALL.map(|ease| (ease, names::ease_name(ease))))
    {
        editor.session.edit_scene("Set easing", None, |scene| {
            scene
                .cut_mut(cut)
                .map(|cut| tracks.iter().for_each(|track| cut.edit_track(track, |own| own.set_ease(frame, ease))))
        });
    }
    rows::section(ui, "At the playhead", true, |ui| {
        let state = editor.session.state();
        tracks.iter().for_each(|track| track_row(editor, ui, track, &state));
    });
}
