//! The selected keys.

use egui::Ui;
use koma_core::document::{Cut, Ease, Id, TrackId};

use super::field_rows::track_row;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, names};
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{button_group, choice_row};
use crate::ui::{rows, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, tracks: &[TrackId], frame: i32) {
    let player = context.session.player();
    let Some(keyed_cut) = player.scene().cut(cut) else { return };
    rows::fact_row(ui, &tr!("frame"), &format!("{frame}  ({})", player.scene().rate.timecode(frame.into())));
    let key = tracks
        .iter()
        .filter_map(|track| keyed_cut.track(track))
        .flat_map(|track| track.keys())
        .find(|key| key.frame == frame);
    let current = names::ease_name(key.map(|key| key.ease).unwrap_or_default());
    if let Some(ease) =
        choice_row(ui, label!("interpolation"), &current, Ease::PRESETS.map(|(name, ease)| (ease, tr(name))))
    {
        let selected = context.session.selected().to_vec();
        edits::set_ease(&mut context.session, &selected, ease);
    }
    button_group(ui, |ui| context.commands.labelled_button(ui, Command::ShowCurves, Emphasis::Filled));
    rows::section(ui, label!("at-the-playhead"), true, |ui| {
        let state = context.session.state();
        for track in tracks.iter() {
            track_row(context, ui, track, &state);
        }
    });
}
