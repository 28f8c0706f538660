//! The model's own morphs and expressions, and the read-out of what moves a morph.

use egui::Ui;
use koma_core::animation::face::{FaceState, WeightCause};
use koma_core::document::FaceTrack;

use super::mixer::{meter, slider};
use super::{FacePanel, messages, set_weight, stage, weight};
use crate::services::EditorContext;
use crate::session::character_preview::CharacterPreview;
use crate::session::names;
use crate::ui::{choices, rows, theme, tr};

/// The read-out always has room for this many causes, so that the sliders above it stay put.
const CAUSES: usize = 3;
const CAUSE_HEIGHT: f32 = 17.0;

pub(super) fn show(context: &EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    rows::padded(ui, |ui| choices::search_box(ui, &mut panel.search, ui.available_width()));
    let rig = &preview.subject.rig;
    let (figure, state) = stage::shown(panel, preview);
    let height = (ui.available_height() - (CAUSES + 2) as f32 * CAUSE_HEIGHT - 12.0).max(0.0);
    egui::ScrollArea::vertical().id_salt("morphs").max_height(height).auto_shrink(false).show(ui, |ui| {
        let search = panel.search.clone();
        if rig.face().morph_names().is_empty() {
            rows::hint(ui, &tr!("model-has-no-morphs"));
        }
        for name in rig.face().morph_names().iter().filter(|name| choices::matches(&search, name)) {
            let track = FaceTrack::Morph(name.clone()).to_string();
            let total = rig.face().weight_of(name, &figure.weights);
            let color = (panel.explained.as_ref() == Some(name)).then_some(theme::accent());
            let row = slider(ui, [name, name], color, weight(&panel.face, &track));
            if let Some(new) = row.value {
                set_weight(&mut panel.face, &track, new);
            }
            meter(ui, row.key, total);
            if row.label.on_hover_text(name).clicked() || row.value.is_some() {
                panel.explained = Some(name.clone());
            }
        }
        let authored =
            rig.model().expressions.iter().filter(|expression| !expression.is_empty() && !expression.is_morph);
        let authored_names: Vec<&String> =
            authored.map(|expression| &expression.name).filter(|name| choices::matches(&search, name)).collect();
        if !authored_names.is_empty() {
            rows::section(ui, label!("the-models-own-expressions"), true, |ui| {
                for name in authored_names {
                    let track = FaceTrack::Own(name.clone()).to_string();
                    let row = slider(
                        ui,
                        [name, &names::face_track_name(&context.session, &track)],
                        None,
                        weight(&panel.face, &track),
                    );
                    if let Some(new) = row.value {
                        set_weight(&mut panel.face, &track, new);
                    }
                }
            });
        }
    });
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), theme::divider());
    match panel.explained.as_ref().filter(|name| rig.face().morph_names().contains(name)) {
        Some(morph) => read_out(context, ui, preview, &state, morph),
        None => rows::hint(ui, &tr!("morph-meters-hint")),
    }
}

fn read_out(context: &EditorContext, ui: &mut Ui, preview: &CharacterPreview, state: &FaceState, morph: &str) {
    let (total, mut causes) = preview.subject.rig.explain(state, morph);
    causes.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
    let name = |cause: &WeightCause| match cause {
        WeightCause::Track(track) if matches!(track.as_str().into(), FaceTrack::Morph(_)) => tr!("its-own-slider"),
        WeightCause::Track(track) => names::face_track_name(&context.session, track),
        WeightCause::Speech => tr!("talking"),
        WeightCause::Blink => tr!("blinking"),
        _ => tr!("limits-and-overrides"),
    };
    let mut lines: Vec<(String, f32)> = causes.iter().map(|(cause, weight)| (name(cause), *weight)).collect();
    if lines.len() > CAUSES + 1 {
        let rest = lines.split_off(CAUSES);
        lines.push((tr(messages::more_count(rest.len())), rest.iter().map(|(_, weight)| weight).sum()));
    }
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let heading = (morph.to_owned(), format!("{total:.2}"), theme::text_strong());
    let lines = lines.into_iter().map(|(name, weight)| (name, format!("{weight:+.2}"), theme::text_weak()));
    for (name, number, color) in [heading].into_iter().chain(lines) {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), CAUSE_HEIGHT), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{name} {number}")));
        let rect = rect.shrink2(egui::vec2(theme::PADDING, 0.0));
        rows::elided(ui.painter(), rect.with_max_x(rect.right() - 44.0), &name, theme::body_font(), color);
        ui.painter().text(rect.right_center(), egui::Align2::RIGHT_CENTER, number, theme::time_font(12.0), color);
    }
}
