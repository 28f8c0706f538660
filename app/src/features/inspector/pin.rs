//! A pin: what it is on, its timing, and its limb's weight.

use egui::Ui;
use koma_authoring::direct::{anchor_space, pin_weight_track, point_in_space};
use koma_core::base::rounded;
use koma_core::document::{Actor, ClipId, Cut, Id, Item, Pin};
use koma_core::model::Bone;

use super::assets;
use super::field_rows::{labelled_track_row, named_item_rows};
use crate::services::EditorContext;
use crate::session::{Session, edits, names};
use crate::ui::bone_names::{bone_name, bones_of};
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{icon, rows};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<Pin>) {
    let player = context.session.player();
    let item = Item::Clip(cut, ClipId::Pin(id));
    let Some(home) = player.scene().cut(cut) else { return };
    let Some((pin, actor)) = home.find(id).zip(home.owner_of(ClipId::Pin(id))) else { return };
    rows::fact_row(ui, &tr!("actor"), &names::item_name(&context.session, &Item::Actor(actor)));
    named_item_rows(context, ui, &item, &["limb"]);
    if let Some(moved) = anchor_rows(&context.session, ui, pin) {
        edits::replace_pin(&mut context.session, None, cut, moved);
    }
    assets::problems(context, ui, &item);
    named_item_rows(context, ui, &item, &["point"]);
    if pin.target.is_some() && Bone::from_name(&pin.bone).is_some() {
        named_item_rows(context, ui, &item, &["on_surface"]);
    }
    if pin.limb.is_hand() {
        named_item_rows(context, ui, &item, &["shape"]);
    }
    let state = context.session.state();
    labelled_track_row(context, ui, &pin_weight_track(actor, pin.limb), &state, &tr!("pin-row-weight"));
    named_item_rows(context, ui, &item, &["start", "length", "ease_in", "ease_out", "arc"]);
    button_group(ui, |ui| {
        if ui.add(action_button(icon::DIAMOND, label!("convert-to-keys")).tooltip(tr!("pin-to-keys-help"))).clicked() {
            edits::convert_to_keys(&mut context.session, cut, ClipId::Pin(id), actor);
        }
    });
    rows::hint(ui, &tr!("pin-inspector-hint"));
}

/// What it is on. Returns the pin on something else that was picked, in the same place in the world.
fn anchor_rows(session: &Session, ui: &mut Ui, pin: &Pin) -> Option<Pin> {
    let actors = session.scene().actors.iter().filter(|other| other.crowd.is_none());
    let options =
        [(None, tr!("pin-the-set"))].into_iter().chain(actors.map(|other| (Some(other.id), other.name.clone())));
    let target = choice_row(ui, label!("pin-row-target"), &session.pin_target_name(pin), options);
    let model = pin.target.and_then(|target| session.model_of(target)).filter(|model| model.has_skeleton());
    let bone = model.and_then(|model| {
        let current = if pin.bone.is_empty() { tr!("at-the-feet") } else { bone_name(&pin.bone) };
        choice_row(ui, label!("bone"), &current, std::iter::once(()).flat_map(|()| bones_of(&model)))
    });
    match target.filter(|target| *target != pin.target) {
        Some(target) => {
            let is_a_person =
                target.and_then(|target| session.model_of(target)).is_some_and(|model| model.humanoid.is_some());
            on_another(session, pin, target, if is_a_person { Bone::Chest.name().into() } else { String::new() })
        }
        None => on_another(session, pin, pin.target, bone?),
    }
}

fn on_another(session: &Session, pin: &Pin, target: Option<Id<Actor>>, bone: String) -> Option<Pin> {
    let player = session.player();
    let moment = session.moment();
    let to = anchor_space(&player, &moment, target, &bone)?;
    let from = anchor_space(&player, &moment, pin.target, &pin.bone).unwrap_or(to);
    let [normal, direction] = [pin.normal, pin.direction]
        .map(|vector| (to.inverse() * from).transform_vector3(vector).normalize_or_zero().map(rounded));
    let point = point_in_space(to, from.transform_point3(pin.point));
    let on_surface = pin.on_surface && Bone::from_name(&bone).is_some();
    Some(Pin { target, bone, point, normal, direction, on_surface, ..pin.clone() })
}
