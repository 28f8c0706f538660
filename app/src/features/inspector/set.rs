//! A scene's set, or one of its variants: scenery, time of day, sky, air and ground.

use egui::{Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{Group, Item, Set, Value};

use super::field_rows::{
    custom_file_choice, custom_track_row, file_choice, name_list, name_row, named_item_rows, named_track_rows,
};
use super::messages;
use crate::services::commands::Command;
use crate::services::{EditorContext, scenery, thumbnails};
use crate::session::edits;
use crate::ui::buttons::Emphasis;
use crate::ui::fields::Change;
use crate::ui::forms::{action_button, button_group};
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, icon, rows, tr};

const CAPTION_HEIGHT: f32 = 18.0;
const SECTIONS: [(Label, bool, &[&str]); 8] = [
    (label!("light"), true, &["daylight", "tint", "lamps"]),
    (label!("sky"), true, &["sky", "haze", "horizon", "clouds", "cloud_light", "cloud_shade", "stars"]),
    (label!("sun-or-moon"), false, &["orb", "orb_color", "orb_heading", "orb_height"]),
    (label!("backdrop-picture"), false, &["picture", "panorama"]),
    (label!("cloud-shadows"), false, &["cloud_shadows", "cloud_shadow_color", "cloud_size", "cloud_speed"]),
    (label!("fog-and-haze"), false, &["fog", "fog_color", "fog_start", "fog_depth"]),
    (label!("rooms-behind-windows"), false, &["room_depth", "room", "window"]),
    (label!("plain-ground"), true, &["ground_shown", "ground", "tiles"]),
];

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    let scene = context.session.scene();
    let in_use = context.session.state().scenery.variant;
    let index = if let Item::Variant(index) = item { Some(*index) } else { None };
    let set = index.and_then(|index| scene.variants.get(index)).unwrap_or(&scene.set).clone();
    if let Some((index, name)) = index.and_then(|index| Some((index, name_row(ui, &set.name)?))) {
        context.session.edit_scene(label!("rename"), None, |scene| scene.rename_variant(index, &name));
    }
    if in_use != set.name {
        let shown = if in_use.is_empty() { tr!("the-scenes-own-set") } else { BuiltIn::TimeOfDay.name(&in_use) };
        rows::hint(ui, &tr(messages::set_playhead_showing(&shown)));
        button_group(ui, |ui| {
            if ui.add(action_button(icon::CHECK, label!("use-this-from-here-on"))).clicked() {
                let name = Value::Text(set.name.clone());
                context.session.edit_at_playhead(label!("change-the-set"), None, |cut, frame| {
                    cut.set_value(&Group::Scenery.track("variant"), frame, name)
                });
            }
        });
    }
    scenery_row(context, ui, item);
    super::assets::problems(context, ui, item);
    button_group(ui, |ui| {
        let width = ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0).floor().max(40.0);
        for time in Set::TIMES {
            time_tile(context, ui, item, &set, time, width);
        }
    });
    super::scenery::placement(context, ui, item);
    if index.is_none() {
        rows::section(ui, label!("in-this-cut"), !in_use.is_empty(), |ui| in_this_cut(context, ui));
    }
    for (title, is_open, names) in SECTIONS {
        rows::section(ui, title, is_open, |ui| named_item_rows(context, ui, item, names));
    }
    rows::section(ui, label!("colour-grading"), false, |ui| {
        if let Some(path) = file_choice(context, ui, item, "lut", &["dusk", "night"]) {
            edits::set_field(&mut context.session, item, "lut", Value::File(path), None);
        }
        named_item_rows(context, ui, item, &["lut_weight"]);
    });
    rows::section(ui, label!("props"), index.is_some(), |ui| {
        let mut without = set.without.clone();
        let props = context.session.scene().actors.iter().filter(|actor| actor.is_prop);
        name_list(
            ui,
            label!("excluded-props"),
            icon::CUBE,
            &mut without,
            props.map(|prop| (prop.id, prop.name.clone())).collect(),
        );
        if without != set.without {
            context.session.edit_scene(label!("change-the-set"), None, |scene| {
                scene.set_mut(item)?.without = without;
                Some(())
            });
        }
    });
}

fn scenery_row(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    let builtin: Vec<&str> = koma_assets::SETS.iter().map(|asset| asset.name).collect();
    let set = item.clone();
    let take_file = move |context: &mut EditorContext, file: Value| {
        if let Value::File(Some(path)) = file {
            scenery::use_model(context, &set, path);
        }
    };
    match custom_file_choice(context, ui, item, "model", &builtin, take_file) {
        Some(Some(path)) => scenery::use_model(context, item, path),
        Some(None) => {
            context.session.edit_scene(scenery::CHANGE, None, |scene| {
                scene.set_mut(item)?.set_model(None);
                Some(())
            });
        }
        None => {}
    }
}

fn in_this_cut(context: &mut EditorContext, ui: &mut Ui) {
    let track = Group::Scenery.track("variant");
    let state = context.session.state();
    let label = tr!("variant");
    custom_track_row(context, ui, &track, &state, &label, |context, ui, _| {
        let named = |name: &str| if name.is_empty() { tr!("the-set-itself") } else { BuiltIn::TimeOfDay.name(name) };
        let variants = context.session.scene().variants.iter().map(|variant| variant.name.as_str());
        let names = [""]
            .into_iter()
            .chain(variants.clone())
            .chain(Set::TIMES.into_iter().filter(|time| variants.clone().all(|variant| variant != *time)));
        let picked = choices::choice(
            ui,
            &label,
            &named(&state.scenery.variant),
            names.map(|name| (name.to_owned(), named(name))),
        );
        picked.map(|name| Change::Set(Value::Text(name), ui.id()))
    });
    named_track_rows(context, ui, Group::Scenery, &["fog", "cloud_shadows", "lamps", "grade"]);
    button_group(ui, |ui| context.commands.labelled_button(ui, Command::NewVariant, Emphasis::Filled));
}

/// The picture at the playhead at a time of day. A click applies it.
fn time_tile(context: &mut EditorContext, ui: &mut Ui, item: &Item, current: &Set, time: &str, width: f32) {
    let set = current.at(time);
    let label = BuiltIn::TimeOfDay.name(time);
    let aspect = context.session.scene().aspect();
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, (width / aspect).min(width) + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, set == *current, &label));
    let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let frame = egui::Rect::from_center_size(above.center(), vec2(above.height() * aspect, above.height()));
    let version = egui::Id::new((context.session.version(), context.session.current_cut())).value();
    let texture =
        thumbnails::scene_thumbnail(context, egui::Id::new(("time of day", time, item)), 192.0, version, |session| {
            let mut scene = session.scene().clone();
            // Whichever variant the cut calls for, it is shown this one.
            scene.set = set.clone();
            scene.variants = vec![Set::clone(&set)];
            scene.variants[0].name = session.state().scenery.variant;
            let player = session.player().recompiled(session.project(), &scene, session.library());
            let moment = session.moment();
            move || player.sketch(&moment)
        });
    rows::tile(ui.painter(), [above, frame, caption], texture, &label, set == *current, &response);
    if response.clicked() {
        context.session.edit_scene(label!("set-the-time-of-day"), None, |scene| {
            *scene.set_mut(item)? = set;
            Some(())
        });
    }
}
