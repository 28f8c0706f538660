//! A scene's scenery, time of day, sky and ground.

use egui::{Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{AssetKind, AssetPath, Item, Set, Value};
use koma_core::play::Player;

use super::field_rows::{button_cloud, choice_row, some_item_rows};
use crate::editor::Editor;
use crate::ui::{rows, tr};

const CAPTION_HEIGHT: f32 = 18.0;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let set = editor.session.scene().set.clone();
    scenery_row(editor, ui, &set);
    super::assets::problems(editor, ui, &Item::Set);
    button_cloud(ui, |ui| {
        let width = ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0).floor().max(40.0);
        Set::TIMES.into_iter().for_each(|time| time_tile(editor, ui, &set, time, width));
    });
    let sections: [(&str, bool, &[&str]); 4] = [
        ("Light", true, &["daylight", "tint", "lamps"]),
        ("Sky", true, &["sky", "haze", "horizon", "clouds", "cloud_light", "cloud_shade", "stars"]),
        ("Sun or moon", false, &["orb", "orb_color", "orb_heading", "orb_height"]),
        ("Plain ground", true, &["ground_shown", "ground", "tiles"]),
    ];
    for (title, is_open, names) in sections {
        rows::section(ui, title, is_open, |ui| some_item_rows(editor, ui, &Item::Set, |name| names.contains(&name)));
    }
}

fn scenery_row(editor: &mut Editor, ui: &mut Ui, set: &Set) {
    let name = |path: &Option<AssetPath>| match path {
        Some(AssetPath::Builtin(name)) => tr(koma_assets::find(name).map_or(name, |own| own.label)),
        Some(file) => file.short_name(),
        None => tr("None"),
    };
    let builtin = koma_assets::SETS.iter().map(|own| Some(AssetPath::Builtin(own.name.into())));
    let options = [None].into_iter().chain(builtin).map(|path| (Some(path.clone()), name(&path)));
    match choice_row(ui, "Scenery", &name(&set.model), options.chain([(None, tr("A file…"))])) {
        Some(Some(path)) => editor.set_field(&Item::Set, "model", Value::File(path), None),
        Some(None) => editor.browse(AssetKind::Model, |editor, file| editor.set_field(&Item::Set, "model", file, None)),
        None => {}
    }
}

/// The picture at the playhead at a time of day. A click applies it.
fn time_tile(editor: &mut Editor, ui: &mut Ui, current: &Set, time: &str, width: f32) {
    let (set, label, aspect) = (current.at(time), tr(time), editor.session.scene().aspect());
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, (width / aspect).min(width) + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, set == *current, &label));
    let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let frame = egui::Rect::from_center_size(above.center(), vec2(above.height() * aspect, above.height()));
    let version = egui::Id::new((editor.session.version(), editor.session.here().0)).value();
    let texture = editor.scene_thumbnail((egui::Id::new(("time of day", time)), 192.0), version, |session| {
        let mut scene = session.scene().clone();
        scene.set = set.clone();
        Player::recompiled(&session.player(), session.project(), &scene, session.library()).frame(&session.moment())
    });
    rows::tile(ui.painter(), [above, frame, caption], texture, &label, (set == *current, &response));
    if response.clicked() {
        editor.session.edit_scene("Set the time of day", None, |scene| Some(std::mem::replace(&mut scene.set, set)));
    }
}
