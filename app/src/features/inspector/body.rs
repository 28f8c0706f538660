//! An actor's pose rate, gaze and attachment in the cut at the playhead.

use egui::Ui;
use glam::Affine3A;
use koma_authoring::edit::TrackChange;
use koma_authoring::prelude::*;
use koma_core::base::{Message, rounded};
use koma_core::document::{Actor, Attachment, Ease, Group, Id, Item, Limb, Place, Smear, Target, Value};
use koma_core::model::Bone;

use super::field_rows::{custom_track_row, named_track_rows};
use crate::services::EditorContext;
use crate::session::names;
use crate::ui::bone_names::{bone_name, bones_of};
use crate::ui::fields::{self, Change};
use crate::ui::forms::{action_button, button_group, rate_presets};
use crate::ui::{choices, icon, rows, tr};

pub(super) fn pose_rate(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let group = Group::Acting(actor);
    let rate = context.session.state().actor(actor).acting.pose_rate;
    if let Some(rate) = rate_presets(ui, rate) {
        context.session.edit_at_playhead(label!("set-pose-rate"), None, |cut, frame| {
            cut.set_value(&group.track("pose_rate"), frame, Value::Whole(rate))
        });
    }
    // A row that came and went with its own value would vanish under the drag that changed it.
    let is_set = context
        .session
        .scene()
        .cut(context.session.current_cut())
        .is_some_and(|cut| cut.track(&group.track("pose_rate")).is_some());
    if rate > 0 || is_set {
        named_track_rows(context, ui, group, &["pose_rate", "smooth_travel"]);
    }
}

pub(super) fn smears(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    named_track_rows(context, ui, Group::Acting(actor), &["smear"]);
    if context.session.state().actor(actor).acting.smear != Smear::Off {
        named_track_rows(context, ui, Group::Acting(actor), &["smear_length", "smear_speed"]);
    }
}

fn target_row(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) -> Target {
    let state = context.session.state();
    let track = Group::Gaze(actor).track("target");
    let label = tr(track.field().label);
    let player = context.session.player();
    custom_track_row(context, ui, &track, &state, &label, |_, ui, _| {
        let others =
            player.scene().actors.iter().filter(|other| other.id != actor).map(|other| Target::Actor(other.id));
        let name = |target: Target| fields::target_name(player.scene(), target);
        let options = [Target::Nothing, Target::Camera].into_iter().chain(others).chain([Target::Point]);
        let picked = choices::choice(
            ui,
            &label,
            &name(state.actor(actor).gaze.target),
            options.map(|target| (target, name(target))),
        );
        picked.map(|target| Change::Set(Value::Target(target), ui.id()))
    });
    state.actor(actor).gaze.target
}

pub(super) fn gaze(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let before = target_row(context, ui, actor);
    if before != Target::Nothing {
        named_track_rows(context, ui, Group::Gaze(actor), &["weight"]);
        button_group(ui, |ui| {
            if ui
                .add(action_button(
                    icon::CROSSHAIR,
                    if before == Target::Point { label!("point-speed-and-limits") } else { label!("speed-and-limits") },
                ))
                .clicked()
            {
                context.session.select(Some(Item::Gaze(actor)));
            }
        });
    }
    // The point's handle is only shown while the gaze itself is selected.
    if before != Target::Point && context.session.state().actor(actor).gaze.target == Target::Point {
        context.session.select(Some(Item::Gaze(actor)));
    }
}

pub(super) fn gaze_alone(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let group = Group::Gaze(actor);
    if target_row(context, ui, actor) == Target::Point {
        named_track_rows(context, ui, group, &["point"]);
    }
    named_track_rows(context, ui, group, &["weight", "speed", "chin", "eyes"]);
    rows::section(ui, label!("limits"), true, |ui| {
        named_track_rows(context, ui, group, &["head", "neck", "chest", "tilt", "softness"])
    });
    rows::hint(ui, &tr!("gaze-limits-hint"));
    back_to(context, ui, actor);
}

pub(super) fn back_to(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    button_group(ui, |ui| {
        if ui
            .add(action_button(
                icon::ARROW_LEFT,
                Message::verbatim(names::item_name(&context.session, &Item::Actor(actor))),
            ))
            .clicked()
        {
            context.session.select(Some(Item::Actor(actor)));
        }
    });
}

pub(super) fn attachment(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let player = context.session.player();
    let state = context.session.state();
    let group = Group::Attachment(actor);
    let is_prop = player.scene().actor(actor).is_some_and(|actor| actor.is_prop);
    let current = state.actor(actor).attachment;
    if !is_prop && current.holder.is_none() {
        return;
    }
    let track = group.track("holder");
    let label = tr!("attached-to");
    custom_track_row(context, ui, &track, &state, &label, |context, ui, _| {
        let name = |holder: Option<Id<Actor>>| {
            holder.map_or_else(|| tr!("nobody"), |id| fields::target_name(player.scene(), Target::Actor(id)))
        };
        let others = player.scene().actors.iter().filter(|other| other.id != actor).map(|other| Some(other.id));
        let holder = choices::choice(
            ui,
            &label,
            &name(current.holder),
            [None].into_iter().chain(others).map(|holder| (holder, name(holder))),
        )?;
        if holder != current.holder {
            attach(context, actor, holder);
        }
        None
    });
    let Some(model) = current.holder.and_then(|holder| context.session.model_of(holder)) else { return };
    let track = group.track("bone");
    let label = tr!("bone");
    custom_track_row(context, ui, &track, &state, &label, |_, ui, _| {
        let picked =
            choices::choice(ui, &label, &bone_name(&current.bone), std::iter::once(()).flat_map(|()| bones_of(&model)));
        picked.map(|key| Change::Set(Value::Text(key), ui.id()))
    });
    named_track_rows(context, ui, group, &["upright"]);
}

/// Seconds in which what is taken within a cut comes to the hand.
const TAKING: f64 = 0.25;

/// What is let go stays where it is. What is taken goes to the bone, by its grip if that is a hand. If that is keyed
/// within the cut, it goes smoothly from where it is.
fn attach(context: &mut EditorContext, actor: Id<Actor>, holder: Option<Id<Actor>>) {
    let session = &mut context.session;
    let state = session.state();
    let moment = session.moment();
    let player = session.player();
    let here = player.pure_figure(&moment, actor).map(|figure| figure.placement).unwrap_or_default();
    let Attachment { bone, upright, .. } = state.actor(actor).attachment;
    let holding = holder.and_then(|holder| player.pure_figure(&moment, holder));
    let is_a_hand = holding.as_ref().is_some_and(|figure| figure.model.humanoid.is_some())
        && Bone::from_name(&bone).and_then(Limb::of_bone).is_some_and(Limb::is_hand);
    let in_hand = if is_a_hand && !upright { session.held_by_its_grip(actor) } else { Affine3A::IDENTITY };
    let unmoved = holding.map(|figure| figure.anchor(&bone, upright)).unwrap_or_default().inverse() * here;
    let values = |transform: Affine3A| {
        let (_, rotation, position) = transform.to_scale_rotation_translation();
        let mut place = Place::default();
        place.set_orientation(rotation);
        [("position", position), ("rotation", place.rotation)]
            .map(|(name, value)| (Group::Place(actor).track(name), Value::Vector(value.map(rounded))))
    };
    let taking = session.scene().rate.frames_in(TAKING);
    let keys_changes = session.auto_key;
    session.edit_at_playhead(label!("attach"), None, |cut, frame| {
        let track = Group::Attachment(actor).track("holder");
        let is_keyed = cut.track(&track).is_some_and(|track| track.is_keyed());
        let is_a_change = frame > 0 && (is_keyed || keys_changes);
        if is_a_change && !is_keyed {
            cut.key_value(&track, 0, state.value(&track));
        }
        let first = if holder.is_some() && !is_a_change { in_hand } else { unmoved };
        let changes = [(track, Value::Actor(holder))].into_iter().chain(values(first));
        cut.switch_together(
            frame,
            changes.map(|(track, new)| TrackChange { old: state.value(&track), track, new }).collect(),
        );
        for (track, value) in values(in_hand).into_iter().filter(|_| holder.is_some() && is_a_change) {
            cut.key_value(&track, frame.saturating_add(taking), value);
            cut.edit_track(&track, |track| track.set_ease(frame, Ease::Smooth));
        }
    });
}
