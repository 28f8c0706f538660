//! The Character panel's two side columns: the clips, and how they are played.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::MotionLayer;

use super::{Live, Preview, Watching};
use crate::editor::Editor;
use crate::panels::inspector::field_rows::loose_rows;
use crate::panels::{inspector, names};
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, fields, icon, theme, tr};

pub(super) fn clips(editor: &Editor, ui: &mut Ui, preview: &mut Preview, live: &mut Live) {
    let session = &editor.session;
    ui.add_space(2.0);
    rows::padded(ui, |ui| {
        preview.pick.drop_down(ui, session);
        ui.add_space(3.0);
        choices::search_box(ui, &mut preview.search, ui.available_width());
    });
    let (motions, playing) =
        (names::motions_of(session, live.performer.controller.rig().model()), live.performer.controller.playing());
    if motions.is_empty() {
        rows::hint(ui, &tr("This model has no clips, and is not mapped as a humanoid."));
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (source, name) in motions.into_iter().filter(|(_, name)| choices::matches(&preview.search, name)) {
            let selected = playing.iter().any(|own| own.clip.source == source && own.weight > 0.0);
            let row = ListRow {
                selected,
                ..ListRow::new(if selected { icon::PLAY } else { icon::PERSON_SIMPLE_RUN }, &name)
            };
            if ui.add(row).on_hover_text(&name).clicked() {
                let mut clip = preview.options.clone().unwrap_or_default();
                (clip.source, preview.is_paused) = (source, false);
                live.play(session, clip);
            }
        }
    });
}

pub(super) fn options(editor: &Editor, ui: &mut Ui, preview: &mut Preview, live: &mut Live) {
    let (session, scene) = (&editor.session, editor.session.scene());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let options = preview.options.get_or_insert_with(|| scene.new_clip(1));
        rows::section(ui, "The next clip", true, |ui| {
            let names =
                ["fade", "wait_for_fade", "keep_phase", "speed", "reverse", "mirror", "travel", "ending", "mask"];
            loose_rows(ui, options, &names, scene);
            if let Some(bones) = inspector::motion::picked_bones(ui, live.performer.controller.rig().model(), options) {
                options.bones = bones;
            }
            loose_rows(ui, options, &["additive", "weight"], scene);
        });
        let fade = options.fade;
        if live.layers.keys().any(|layer| *layer != MotionLayer::BASE) {
            rows::section(ui, "Layers", true, |ui| {
                for (layer, (mut clip, is_on)) in
                    live.layers.clone().into_iter().filter(|(layer, _)| *layer != MotionLayer::BASE)
                {
                    let name = names::layer_name(layer);
                    let is_on =
                        is_on && live.performer.controller.playing().iter().any(|own| own.clip.layer() == layer);
                    let row = rows::wide_row(ui, &name, theme::text(), |ui| fields::switch(ui, &name, is_on));
                    if row.value.clicked() && is_on {
                        live.performer.controller.stop(layer, fade);
                        live.layers.insert(layer, (clip, false));
                    } else if row.value.clicked() {
                        clip.fade = fade;
                        live.play(session, clip);
                    }
                }
            });
        }
        let controller = &mut live.performer.controller;
        rows::section(ui, "Limited animation", true, |ui| {
            controller.acting.pose_rate =
                inspector::rate_presets(ui, controller.acting.pose_rate).unwrap_or(controller.acting.pose_rate);
            loose_rows(ui, &mut controller.acting, &["pose_rate", "smooth_travel"], scene);
        });
        rows::section(ui, "Gaze", true, |ui| {
            let (label, current) = (tr("Look at"), preview.watching.name());
            let row = rows::wide_row(ui, &label, theme::text(), |ui| {
                choices::choice(ui, &label, &current, Watching::ALL.map(|own| (own, own.name())))
            });
            preview.watching = row.value.unwrap_or(preview.watching);
            let names = ["weight", "speed", "head", "neck", "chest", "tilt", "softness", "chin", "eyes"];
            loose_rows(ui, &mut controller.gaze, &names, scene);
        });
        rows::section(ui, "Hands and wind", false, |ui| {
            loose_rows(ui, &mut controller.acting, &["left_hand", "right_hand", "sway"], scene);
            loose_rows(ui, &mut controller.wind, &["strength", "heading", "gusts"], scene);
        });
    });
}

impl Watching {
    const ALL: [Self; 4] = [Self::Nothing, Self::Target, Self::Pointer, Self::Camera];

    fn name(self) -> String {
        tr(["Nothing", "A target to drag", "The pointer", "The camera"][self as usize])
    }
}
