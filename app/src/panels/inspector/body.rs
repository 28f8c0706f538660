//! An actor's pose rate, gaze and attachment in the cut at the playhead.

use egui::Ui;
use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{Acting, Actor, Group, Id, Item, Place, Target, Value};

use super::field_rows::{action, button_cloud, custom_track_row, named_track_rows};
use crate::editor::Editor;
use crate::panels::names;
use crate::ui::buttons::Button;
use crate::ui::fields::{self, Change};
use crate::ui::{choices, fill, icon, rows, tr};

/// Returns the rate that was clicked.
pub(crate) fn rate_presets(ui: &mut Ui, current: i32) -> Option<i32> {
    let mut clicked = None;
    button_cloud(ui, |ui| {
        for (name, rate) in Acting::PRESETS {
            let tooltip =
                if rate == 0 { tr("A new pose on every frame") } else { fill("{0} poses a second", &[&rate]) };
            if ui.add(Button::text(tr(name)).selected(Some(rate == current)).tooltip(tooltip)).clicked() {
                clicked = Some(rate);
            }
        }
    });
    clicked
}

pub(super) fn pose_rate(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    let (group, rate) = (Group::Acting(actor), editor.session.state().actor(actor).acting.pose_rate);
    if let Some(rate) = rate_presets(ui, rate) {
        editor.session.edit_here("Set pose rate", None, |cut, frame| {
            cut.set_value(&group.track("pose_rate"), frame, Value::Whole(rate))
        });
    }
    // A row that came and went with its own value would vanish under the drag that changed it.
    let is_set = editor
        .session
        .scene()
        .cut(editor.session.here().0)
        .is_some_and(|cut| cut.track(&group.track("pose_rate")).is_some());
    if rate > 0 || is_set {
        named_track_rows(editor, ui, group, &["pose_rate", "smooth_travel"]);
    }
}

fn target_row(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) -> Target {
    let (state, track) = (editor.session.state(), Group::Gaze(actor).track("target"));
    let (label, player) = (tr(track.field().label), editor.session.player());
    custom_track_row(editor, ui, (&track, &state), &label, |_, ui, _| {
        let others = player.scene().actors.iter().filter(|own| own.id != actor).map(|own| Target::Actor(own.id));
        let name = |target: Target| fields::target_name(player.scene(), target);
        let options = [Target::Nothing, Target::Camera].into_iter().chain(others).chain([Target::Point]);
        let picked =
            choices::choice(ui, &label, &name(state.actor(actor).gaze.target), options.map(|own| (own, name(own))));
        picked.map(|target| Change::Set(Value::Target(target), ui.id()))
    });
    state.actor(actor).gaze.target
}

pub(super) fn gaze(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    let before = target_row(editor, ui, actor);
    if before != Target::Nothing {
        named_track_rows(editor, ui, Group::Gaze(actor), &["weight"]);
        button_cloud(ui, |ui| {
            if ui
                .add(action(
                    icon::CROSSHAIR,
                    if before == Target::Point { "Point, speed and limits" } else { "Speed and limits" },
                ))
                .clicked()
            {
                editor.session.select(Some(Item::Gaze(actor)));
            }
        });
    }
    // The point's handle is only shown while the gaze itself is selected.
    if before != Target::Point && editor.session.state().actor(actor).gaze.target == Target::Point {
        editor.session.select(Some(Item::Gaze(actor)));
    }
}

pub(super) fn gaze_alone(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    let group = Group::Gaze(actor);
    if target_row(editor, ui, actor) == Target::Point {
        named_track_rows(editor, ui, group, &["point"]);
    }
    named_track_rows(editor, ui, group, &["weight", "speed", "chin", "eyes"]);
    rows::section(ui, "Limits", true, |ui| {
        named_track_rows(editor, ui, group, &["head", "neck", "chest", "tilt", "softness"])
    });
    rows::hint(
        ui,
        &tr(
            "The viewport shows the limits, which follow the shoulders. Key Look at to turn from one thing to another within a cut.",
        ),
    );
    back_to(editor, ui, actor);
}

pub(super) fn back_to(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    button_cloud(ui, |ui| {
        if ui.add(action(icon::ARROW_LEFT, &names::item_name(&editor.session, &Item::Actor(actor)))).clicked() {
            editor.session.select(Some(Item::Actor(actor)));
        }
    });
}

pub(super) fn attachment(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    let (player, state, group) = (editor.session.player(), editor.session.state(), Group::Attachment(actor));
    let (own, is_prop) = (state.actor(actor).attachment, player.scene().actor(actor).is_some_and(|own| own.is_prop));
    if !is_prop && own.holder.is_none() {
        return;
    }
    let (track, label) = (group.track("holder"), tr("Attached to"));
    custom_track_row(editor, ui, (&track, &state), &label, |editor, ui, _| {
        let name = |holder: Option<Id<Actor>>| {
            holder.map_or_else(|| tr("Nobody"), |id| fields::target_name(player.scene(), Target::Actor(id)))
        };
        let others = player.scene().actors.iter().filter(|other| other.id != actor).map(|other| Some(other.id));
        let holder = choices::choice(
            ui,
            &label,
            &name(own.holder),
            [None].into_iter().chain(others).map(|holder| (holder, name(holder))),
        )?;
        if holder != own.holder {
            attach(editor, actor, holder);
        }
        None
    });
    let Some(model) = own.holder.and_then(|holder| editor.session.model_of(holder)) else { return };
    let (track, label) = (group.track("bone"), tr("Bone"));
    custom_track_row(editor, ui, (&track, &state), &label, |_, ui, _| {
        let picked = choices::choice(
            ui,
            &label,
            &names::bone_name(&own.bone),
            std::iter::once(()).flat_map(|()| names::bones_of(&model)),
        );
        picked.map(|key| Change::Set(Value::Text(key), ui.id()))
    });
    named_track_rows(editor, ui, group, &["upright"]);
}

/// What is picked up goes to the bone, and what is let go stays where it is.
fn attach(editor: &mut Editor, actor: Id<Actor>, holder: Option<Id<Actor>>) {
    let (state, moment) = (editor.session.state(), editor.session.moment());
    let mut place = Place::default();
    if let Some(figure) = editor.session.player().pure_figure(&moment, actor).filter(|_| holder.is_none()) {
        place.set_orientation(figure.placement.to_scale_rotation_translation().1);
        place.position = figure.placement.translation.into();
    }
    let values = [
        (Group::Attachment(actor).track("holder"), Value::Actor(holder)),
        (Group::Place(actor).track("position"), Value::Vector(Vec3::map(place.position, rounded))),
        (Group::Place(actor).track("rotation"), Value::Vector(Vec3::map(place.rotation, rounded))),
    ];
    editor.session.edit_here("Attach", None, |cut, frame| {
        cut.switch_together(frame, values.map(|(track, new)| (track.clone(), state.value(&track), new)).into())
    });
}
