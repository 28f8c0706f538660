//! The post effects of the cut at the playhead, and their presets.

use egui::{Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_authoring::prelude::*;
use koma_core::document::presets::{self, PostPreset};
use koma_core::document::{Group, Post};

use super::field_rows::track_row;
use crate::services::commands::Command;
use crate::services::{EditorContext, thumbnails};
use crate::ui::buttons::Emphasis;
use crate::ui::forms::button_group;
use crate::ui::{rows, tr};

const COLUMNS: f32 = 3.0;
const CAPTION_HEIGHT: f32 = 18.0;

pub(super) fn preset_tiles(context: &mut EditorContext, ui: &mut Ui) {
    let state = context.session.state();
    button_group(ui, |ui| {
        let width =
            ((ui.available_width() - (COLUMNS - 1.0) * ui.spacing().item_spacing.x) / COLUMNS).floor().max(40.0);
        for preset in presets::POST.iter() {
            tile(context, ui, preset, &state.post, width);
        }
    });
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    preset_tiles(context, ui);
    let state = context.session.state();
    button_group(ui, |ui| context.commands.labelled_button(ui, Command::ComparePost, Emphasis::Filled));
    for (title, fields) in Post::sections() {
        rows::section(ui, title, true, |ui| {
            for field in fields.iter() {
                track_row(context, ui, &Group::Post.track(field.name), &state);
            }
        });
    }
}

/// The picture at the playhead under a preset. A click applies it.
fn tile(context: &mut EditorContext, ui: &mut Ui, preset: &PostPreset, current: &Post, width: f32) {
    let settings = preset.over(current);
    let label = tr(preset.label);
    let aspect = context.session.scene().aspect();
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, (width / aspect).min(width) + CAPTION_HEIGHT), Sense::click());
    let selected = settings == *current;
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, &label));
    let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let frame = egui::Rect::from_center_size(above.center(), vec2(above.height() * aspect, above.height()));

    let version = egui::Id::new((context.session.version(), context.session.playhead())).value();
    let texture =
        thumbnails::scene_thumbnail(context, egui::Id::new(("preset", preset.name)), 192.0, version, |session| {
            let player = session.player();
            let moment = session.moment();
            let settings = settings.clone();
            move || {
                let mut frame = player.sketch(&moment);
                frame.effects.settings = settings;
                frame
            }
        });
    rows::tile(ui.painter(), [above, frame, caption], texture, &label, selected, &response);
    if response.clicked() {
        context.session.edit_at_playhead(label!("apply-preset"), None, |cut, frame| {
            cut.set_fields(Group::Post, frame, &settings, current)
        });
    }
}
