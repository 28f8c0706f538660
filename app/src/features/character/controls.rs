//! The Character panel's two side columns: the clips, and how they are played.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::MotionLayer;

use super::{CharacterPanel, GazeMode, Playback};
use crate::services::EditorContext;
use crate::session::names;
use crate::ui::forms::{picked_bones, preview_field_rows, rate_presets};
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, fields, icon, theme, tr};

pub(super) fn clips(context: &EditorContext, ui: &mut Ui, panel: &mut CharacterPanel, playback: &mut Playback) {
    let session = &context.session;
    ui.add_space(2.0);
    rows::padded(ui, |ui| {
        panel.picker.drop_down(ui, session);
        ui.add_space(3.0);
        choices::search_box(ui, &mut panel.search, ui.available_width());
    });
    let motions = names::motions_of(session, playback.preview.controller.rig().model());
    let playing = playback.preview.controller.playing();
    if motions.is_empty() {
        rows::hint(ui, &tr!("character-has-no-clips"));
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (source, name) in motions.into_iter().filter(|(_, name)| choices::matches(&panel.search, name)) {
            let selected = playing.iter().any(|playing| playing.clip.source == source && playing.weight > 0.0);
            let row = ListRow {
                selected,
                ..ListRow::new(if selected { icon::PLAY } else { icon::PERSON_SIMPLE_RUN }, &name)
            };
            if ui.add(row).on_hover_text(&name).clicked() {
                let mut clip = panel.options.clone().unwrap_or_default();
                clip.source = source;
                panel.is_paused = false;
                playback.play(session, clip);
            }
        }
    });
}

pub(super) fn options(context: &EditorContext, ui: &mut Ui, panel: &mut CharacterPanel, playback: &mut Playback) {
    let session = &context.session;
    let scene = context.session.scene();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let options = panel.options.get_or_insert_with(|| scene.new_clip(1));
        rows::section(ui, label!("the-next-clip"), true, |ui| {
            let names =
                ["fade", "wait_for_fade", "keep_phase", "speed", "reverse", "mirror", "travel", "ending", "mask"];
            preview_field_rows(ui, options, &names, scene);
            if let Some(bones) = picked_bones(ui, playback.preview.controller.rig().model(), options) {
                options.bones = bones;
            }
            preview_field_rows(ui, options, &["additive", "weight"], scene);
        });
        let fade = options.fade;
        if playback.layers.keys().any(|layer| *layer != MotionLayer::BASE) {
            rows::section(ui, label!("layers"), true, |ui| {
                for (layer, (mut clip, is_on)) in
                    playback.layers.clone().into_iter().filter(|(layer, _)| *layer != MotionLayer::BASE)
                {
                    let name = names::layer_name(layer);
                    let is_on = is_on
                        && playback.preview.controller.playing().iter().any(|playing| playing.clip.layer() == layer);
                    let row = rows::wide_row(ui, &name, theme::text(), |ui| fields::switch(ui, &name, is_on));
                    if row.value.clicked() && is_on {
                        playback.preview.controller.stop(layer, fade);
                        playback.layers.insert(layer, (clip, false));
                    } else if row.value.clicked() {
                        clip.fade = fade;
                        playback.play(session, clip);
                    }
                }
            });
        }
        let controller = &mut playback.preview.controller;
        rows::section(ui, label!("limited-animation"), true, |ui| {
            controller.acting.pose_rate =
                rate_presets(ui, controller.acting.pose_rate).unwrap_or(controller.acting.pose_rate);
            preview_field_rows(ui, &mut controller.acting, &["pose_rate", "smooth_travel"], scene);
        });
        rows::section(ui, label!("gaze"), true, |ui| {
            let label = tr!("look-at");
            let current = panel.gaze_mode.name();
            let row = rows::wide_row(ui, &label, theme::text(), |ui| {
                choices::choice(ui, &label, &current, GazeMode::ALL.map(|mode| (mode, mode.name())))
            });
            panel.gaze_mode = row.value.unwrap_or(panel.gaze_mode);
            let names = ["weight", "speed", "head", "neck", "chest", "tilt", "softness", "chin", "eyes"];
            preview_field_rows(ui, &mut controller.gaze, &names, scene);
        });
        rows::section(ui, label!("hands-and-wind"), false, |ui| {
            preview_field_rows(ui, &mut controller.acting, &["left_hand", "right_hand", "sway"], scene);
            preview_field_rows(ui, &mut controller.wind, &["strength", "heading", "gusts"], scene);
        });
    });
}

impl GazeMode {
    const ALL: [Self; 4] = [Self::Nothing, Self::Target, Self::Pointer, Self::Camera];

    fn name(self) -> String {
        tr([label!("nothing"), label!("a-target-to-drag"), label!("the-pointer"), label!("the-camera")][self as usize])
    }
}
