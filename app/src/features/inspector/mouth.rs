//! What a line's mouth follows, and its shape at the playhead.

use egui::Ui;
use koma_core::audio::SpeechSource;
use koma_core::base::time::Ticks;
use koma_core::document::{ClipId, Cut, Id, Item, Line, MouthCue, MouthShape, Weights};

use super::field_rows::some_item_rows;
use crate::services::EditorContext;
use crate::session::edits;
use crate::ui::buttons::Button;
use crate::ui::forms::{action_button, button_group};
use crate::ui::{fields, icon, rows, theme, tr};

const FIELDS: [&str; 5] = ["unspoken", "reading", "voice", "gain", "timing"];

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, line: &Line) {
    let item = Item::Clip(cut, ClipId::Line(line.id));
    some_item_rows(context, ui, &item, |name| FIELDS.contains(&name));
    if super::line::freshness_row(
        ui,
        line.voice_freshness(),
        line.recording.as_ref().map(|recording| &recording.made_for),
        &tr!("voice"),
    ) {
        context.session.edit_scene(label!("confirm-a-voice"), None, |scene| {
            scene.cut_mut(cut)?.line_mut(line.id).map(Line::confirm_voice)
        });
    }
    super::assets::problems(context, ui, &item);
    if line.unspoken {
        return;
    }
    let (speech, source) = context.session.speech_of(line);
    rows::fact_row(
        ui,
        &tr!("follows"),
        &tr(match source {
            SpeechSource::Edited => label!("your-edits"),
            SpeechSource::Timing => label!("the-timing-file"),
            SpeechSource::Voice => label!("the-voice"),
            _ if line.reading.trim().is_empty() => label!("the-text"),
            _ => label!("the-reading"),
        }),
    );
    let scene = context.session.scene();
    let mut cues = speech.cues().to_vec();
    let mut gesture = None;
    let start =
        scene.timed_cuts().find(|(_, timed)| timed.id == cut).map_or(0, |(start, _)| start) + i64::from(line.start);
    let frame = Some(context.session.playhead() - start).filter(|frame| (0..line.length.into()).contains(frame));
    let now = frame.map(|frame| (scene.rate.seconds(Ticks::from_frames(frame)) * 1000.0).round() as u32);
    let index = now.and_then(|now| speech.cue_at(now));
    let MouthCue { start: at, shape, percent } =
        index.map_or(MouthCue::new(now.unwrap_or(0), MouthShape::Closed, 0), |index| cues[index]);
    ui.add_enabled_ui(now.is_some(), |ui| {
        // Of two cues at one time, the later in the list is kept.
        button_group(ui, |ui| {
            for &option in MouthShape::ALL {
                let button = Button::text(tr(option.label()))
                    .selected(Some(option == shape))
                    .tooltip(tr!("the-shape-at-the-playhead"));
                if ui.add(button).clicked() && option != shape {
                    let at = if index.is_some_and(|index| index + 1 < cues.len()) { at } else { now.unwrap_or(0) };
                    cues.push(MouthCue::new(at, option, if percent == 0 { 100 } else { percent }));
                }
            }
        });
        ui.add_enabled_ui(shape != MouthShape::Closed, |ui| {
            let label = tr!("open");
            let row = rows::property_row(ui, &label, theme::text(), |ui| {
                fields::amount(ui, &Weights::FIELD, &label, f32::from(percent) / 100.0).map(|open| (open, ui.id()))
            });
            if let Some((open, id)) = row.value {
                cues.push(MouthCue::new(at, shape, (open * 100.0).round() as u8));
                gesture = Some(id);
            }
        });
    });
    let mut is_reset = false;
    button_group(ui, |ui| {
        let split =
            action_button(icon::SCISSORS, label!("new-shape")).tooltip(tr!("starts-another-shape-at-the-playhead"));
        if ui.add_enabled(now.is_some_and(|now| now > at), split).clicked() {
            cues.extend(now.map(|now| MouthCue::new(now, shape, percent)));
        }
        is_reset = ui
            .add_enabled(
                source == SpeechSource::Edited,
                action_button(icon::ARROW_COUNTER_CLOCKWISE, label!("reset-edits")),
            )
            .clicked();
    });
    if is_reset || cues != speech.cues() {
        edits::set_mouth(&mut context.session, cut, line.id, if is_reset { Vec::new() } else { cues }, gesture);
    }
    rows::hint(ui, &tr!("mouth-lane-hint"));
}
