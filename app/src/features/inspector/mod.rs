//! The properties of whatever is selected.

mod action;
mod actor;
mod assets;
mod body;
mod bone_map;
mod camera;
mod clips;
mod crowd;
mod cut;
mod effect;
mod face;
mod face_map;
mod field_rows;
mod group;
mod keys;
mod line;
mod look;
mod matcap;
mod messages;
mod motion;
mod mouth;
mod node;
mod pin;
mod points;
mod posing;
mod post;
mod prop_marks;
mod scene;
mod scenery;
mod set;
mod springs;
mod tree;
mod walk;

use egui::{Align2, Sense, Ui, vec2};
use koma_core::document::{Group, Item};

use self::field_rows::{item_rows, track_rows};
use crate::services::commands::Command;
use crate::services::{EditorContext, set_drop_zones};
use crate::session::{names, widgets};
use crate::ui::{rows, theme, tr};

pub(crate) fn show(context: &mut EditorContext, ui: &mut Ui) {
    // With nothing selected, the cut at the playhead is what there is to edit.
    let item = context.session.selection().filter(|item| !matches!(item, Item::Cut(_))).cloned();
    let item = item.unwrap_or(Item::Cut(context.session.current_cut()));
    if matches!(item, Item::Set | Item::Variant(_)) {
        set_drop_zones::add(ui, ui.max_rect(), &item);
    }
    header(context, ui, &item);
    // Widgets are named after the item, so that typing meant for one never lands in another.
    let cut = context.session.current_cut();
    egui::ScrollArea::vertical().id_salt(std::mem::discriminant(&item)).auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        let count = context.session.selected().len();
        let is_locked = context.session.scene().is_locked(&item);
        if count > 1 && item.is_timed() {
            rows::hint(ui, &tr(messages::several_selected(count)));
        }
        if count > 1 && item.is_on_stage() {
            group::several(context, ui, count);
        }
        if is_locked {
            rows::hint(ui, &tr!("locked-lane-hint"));
            ui.disable();
        }
        ui.push_id((&item, item.cut().unwrap_or(cut)), |ui| body(context, ui, &item));
        ui.add_space(8.0);
    });
}

fn header(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::TOOLBAR_HEIGHT), Sense::hover());
    let painter = ui.painter();
    painter.hline(rect.x_range(), rect.bottom() - 0.5, theme::divider());
    let badge = rect.left_center() + vec2(theme::PADDING + 8.0, 0.0);
    painter.text(
        badge,
        Align2::CENTER_CENTER,
        names::icon_in_scene(&context.session, item),
        theme::icon_font(16.0, false),
        theme::accent(),
    );
    let text = rect.with_min_x(badge.x + 16.0).with_max_x(rect.right() - 32.0);
    let used = rows::elided(
        painter,
        text,
        &names::item_name(&context.session, item),
        theme::strong_font(13.0),
        theme::text_strong(),
    );
    let cut = match item {
        Item::Actor(_)
        | Item::Gaze(_)
        | Item::Bone(..)
        | Item::SetNode(_)
        | Item::Camera
        | Item::Light
        | Item::Post
        | Item::Wind => Some(context.session.current_cut()),
        Item::Cut(_) => None,
        other => other.cut(),
    };
    if let Some(cut) = cut {
        let place = names::cut_name(&context.session, cut);
        rows::elided(
            painter,
            text.with_min_x(text.left() + used + 8.0),
            &place,
            theme::body_font(),
            theme::text_weak(),
        );
    }
    if context.commands.can_run(Command::Delete) {
        rows::row_buttons(ui, rect, |ui| context.commands.icon_buttons(ui, &[Command::Delete]));
    }
}

fn body(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    match item {
        Item::Actor(id) => actor::show(context, ui, *id),
        Item::Clip(cut, id) => clips::show(context, ui, *cut, *id),
        Item::Cut(id) => cut::show(context, ui, *id),
        Item::Keys(cut, tracks, frame) => keys::show(context, ui, *cut, tracks, *frame),
        Item::Camera => camera::show(context, ui),
        Item::Music(_) => clips::music(context, ui, item),
        Item::Light => track_rows(context, ui, Group::Light),
        Item::Wind => {
            track_rows(context, ui, Group::Wind);
            rows::hint(ui, &tr!("wind-inspector-hint"));
        }
        Item::Gaze(actor) => body::gaze_alone(context, ui, *actor),
        Item::Bone(actor, key) => posing::bone(context, ui, *actor, key),
        Item::Pose(id) => posing::saved_pose(context, ui, *id),
        Item::Expression(id) => face::expression(context, ui, *id),
        Item::FaceMap(id) => face_map::show(context, ui, *id),
        Item::Skeleton(file) => bone_map::show(context, ui, file),
        Item::Tree(id) => tree::tree(context, ui, *id),
        Item::Node(tree, id) => node::show(context, ui, *tree, *id),
        Item::BoardKey(tree, id) => tree::key(context, ui, *tree, *id),
        Item::Sensor(tree, id) => tree::sensor(context, ui, *tree, *id),
        Item::Declared(id) => tree::declared(context, ui, *id),
        Item::Scene => scene::show(context, ui),
        Item::Character(id) => assets::character(context, ui, *id),
        Item::Motion(id) => assets::motion(context, ui, *id),
        Item::Look(id) => look::look(context, ui, *id),
        Item::Matcap => look::shared_light(context, ui),
        Item::Set | Item::Variant(_) => set::show(context, ui, item),
        Item::SetLayout(variant) => set::show(context, ui, &variant.map_or(Item::Set, Item::Variant)),
        Item::SetNode(key) => scenery::node(context, ui, key),
        Item::Mark(name) => scenery::mark(context, ui, name),
        Item::Group(id) => group::show(context, ui, *id),
        Item::Effect(id) => effect::effect(context, ui, *id),
        Item::Emitter(id, index) => effect::part(context, ui, *id, *index),
        Item::Post => post::show(context, ui),
        Item::Subtitles => {
            item_rows(context, ui, item);
            widgets::language_row(&mut context.session, ui);
        }
        _ => item_rows(context, ui, item),
    }
}
