//! The properties of whatever is selected.

mod actor;
mod assets;
mod body;
mod bone_map;
mod camera;
mod crowd;
mod cues;
mod cut;
mod effect;
mod face;
mod face_map;
pub(crate) mod field_rows;
mod keys;
mod line;
mod look;
mod matcap;
pub(super) mod motion;
mod mouth;
mod node;
mod posing;
mod post;
mod scene;
mod set;
mod springs;
mod tree;

use egui::{Align2, Sense, Ui, vec2};
use koma_core::document::{Group, Item};

pub(crate) use assets::licence_summary;
pub(crate) use body::rate_presets;
pub(crate) use camera::MOVES;
pub(crate) use face::LIFE;
pub(crate) use face_map::link as face_map_link;
pub(crate) use line::language_row;

use self::field_rows::{item_rows, track_rows};
use super::names;
use crate::editor::{Command, Editor};
use crate::ui::{fill, rows, theme, tr};

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    // With nothing selected, the cut at the playhead is what there is to edit.
    let item = editor.session.selection().filter(|own| !matches!(own, Item::Cut(_))).cloned();
    let item = item.unwrap_or(Item::Cut(editor.session.here().0));
    header(editor, ui, &item);
    // Widgets are named after the item, so that typing meant for one never lands in another.
    let cut = editor.session.here().0;
    egui::ScrollArea::vertical().id_salt(std::mem::discriminant(&item)).auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        let (count, is_locked) = (editor.session.selected().len(), editor.session.scene().is_locked(&item));
        if count > 1 && item.is_timed() {
            rows::hint(ui, &fill("{0} things are selected, and this is the last. Drag one to move them all, or an end of the bar on the ruler to scale them.", &[&count]));
        }
        if is_locked {
            rows::hint(ui, &tr("Its lane is locked. Unlock it on the timeline to change it."));
            ui.disable();
        }
        ui.push_id((&item, item.cut().unwrap_or(cut)), |ui| body(editor, ui, &item));
        ui.add_space(8.0);
    });
}

fn header(editor: &mut Editor, ui: &mut Ui, item: &Item) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::TOOLBAR_HEIGHT), Sense::hover());
    let painter = ui.painter();
    painter.hline(rect.x_range(), rect.bottom() - 0.5, theme::divider());
    let badge = rect.left_center() + vec2(theme::PADDING + 8.0, 0.0);
    painter.text(
        badge,
        Align2::CENTER_CENTER,
        names::icon_in_scene(&editor.session, item),
        theme::icon_font(16.0, false),
        theme::accent(),
    );
    let text = rect.with_min_x(badge.x + 16.0).with_max_x(rect.right() - 32.0);
    let used = rows::elided(
        painter,
        text,
        &names::item_name(&editor.session, item),
        theme::strong_font(13.0),
        theme::text_strong(),
    );
    let cut = match item {
        Item::Actor(_) | Item::Gaze(_) | Item::Bone(..) | Item::Camera | Item::Light | Item::Post | Item::Wind => {
            Some(editor.session.here().0)
        }
        Item::Cut(_) => None,
        other => other.cut(),
    };
    if let Some(cut) = cut {
        let place = names::cut_name(&editor.session, cut);
        rows::elided(
            painter,
            text.with_min_x(text.left() + used + 8.0),
            &place,
            theme::body_font(),
            theme::text_weak(),
        );
    }
    if editor.can_run(Command::Delete) {
        rows::row_buttons(ui, rect, |ui| editor.icon_buttons(ui, &[Command::Delete]));
    }
}

fn body(editor: &mut Editor, ui: &mut Ui, item: &Item) {
    match item {
        Item::Actor(id) => actor::show(editor, ui, *id),
        Item::Clip(cut, id) => motion::clip(editor, ui, *cut, *id),
        Item::Cut(id) => cut::show(editor, ui, *id),
        Item::Line(cut, id) => line::show(editor, ui, *cut, *id),
        Item::Keys(cut, tracks, frame) => keys::show(editor, ui, *cut, tracks, *frame),
        Item::Camera => camera::show(editor, ui),
        Item::Music(_) | Item::Sound(..) => cues::sound(editor, ui, item),
        Item::Overlay(cut, id) => cues::overlay(editor, ui, *cut, *id),
        Item::Light => track_rows(editor, ui, Group::Light),
        Item::Wind => {
            track_rows(editor, ui, Group::Wind);
            rows::hint(
                ui,
                &tr(
                    "Wind moves hair and cloth that are on springs. To add springs, select the character in the Assets panel.",
                ),
            );
        }
        Item::Gaze(actor) => body::gaze_alone(editor, ui, *actor),
        Item::Bone(actor, key) => posing::bone(editor, ui, *actor, key),
        Item::Pose(id) => posing::saved_pose(editor, ui, *id),
        Item::Expression(id) => face::expression(editor, ui, *id),
        Item::FaceMap(id) => face_map::show(editor, ui, *id),
        Item::Skeleton(file) => bone_map::show(editor, ui, file),
        Item::Tree(id) => tree::tree(editor, ui, *id),
        Item::Node(tree, id) => node::show(editor, ui, *tree, *id),
        Item::BoardKey(tree, id) => tree::key(editor, ui, *tree, *id),
        Item::Sensor(tree, id) => tree::sensor(editor, ui, *tree, *id),
        Item::Declared(id) => tree::declared(editor, ui, *id),
        Item::Scene => scene::show(editor, ui),
        Item::Character(id) => assets::character(editor, ui, *id),
        Item::Motion(id) => assets::motion(editor, ui, *id),
        Item::Look(id) => look::look(editor, ui, *id),
        Item::Matcap => look::shared_light(editor, ui),
        Item::Set | Item::Variant(_) => set::show(editor, ui, item),
        Item::Effect(id) => effect::effect(editor, ui, *id),
        Item::Emitter(id, index) => effect::part(editor, ui, *id, *index),
        Item::Cue(cut, id) => effect::cue(editor, ui, *cut, *id),
        Item::Post => post::show(editor, ui),
        Item::Subtitles => {
            item_rows(editor, ui, item);
            language_row(editor, ui);
        }
        Item::Event(..) => {
            item_rows(editor, ui, item);
            assets::problems(editor, ui, item);
        }
        _ => item_rows(editor, ui, item),
    }
}
