//! What the handles can hold, and what dragging them does to it.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{Actor, Camera, ClipId, Group, Id, Item, Place, Target, TrackId, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::{Tool, ViewportPanel};
use crate::services::EditorContext;
use crate::session::edits;
use crate::ui::body_guides;

/// Something selected, as a drag finds it.
#[derive(Clone)]
pub(super) struct GizmoTarget {
    pub(super) position: Vec3,
    /// The artist's tool, or the only one that fits.
    pub(super) tool: Tool,
    kind: TargetKind,
}

#[derive(Clone)]
enum TargetKind {
    /// With the transform from the space that the place is given in to the world.
    Actor(Id<Actor>, Place, Affine3A),
    Cue(Item, Place, Affine3A),
    Camera(Camera),
    GazePoint(Id<Actor>),
    /// A figure's node, with the figure's turns.
    Bone {
        actor: Id<Actor>,
        figure: Box<Figure>,
        node: usize,
        turns: BTreeMap<String, Vec3>,
    },
}

/// A drag's whole change, in the world.
pub(super) struct Change {
    pub(super) shift: Vec3,
    /// The axis of the rotation.
    pub(super) axis: Vec3,
    pub(super) radians: f32,
    pub(super) scale: f32,
}

impl Change {
    pub(super) const NONE: Self = Self { shift: Vec3::ZERO, axis: Vec3::Y, radians: 0.0, scale: 1.0 };
}

/// The hips, hand or foot that a node plays.
fn movable(figure: &Figure, node: usize) -> Option<Bone> {
    figure.model.humanoid.as_ref()?.bone(node).filter(|bone| body_guides::is_movable(*bone))
}

impl GizmoTarget {
    pub(super) fn selected(panel: &ViewportPanel, context: &EditorContext) -> Option<Self> {
        let session = &context.session;
        let tool = panel.tool;
        let item = session.selection().filter(|item| !session.is_playing() && !session.scene().is_locked(item))?;
        let state = session.state();
        let player = session.player();
        let moment = session.moment();
        let (position, tool, kind) = match *item {
            Item::Actor(actor) if !panel.shows_bones => {
                let position = player.pure_figure(&moment, actor)?.placement.translation.into();
                (position, tool, TargetKind::Actor(actor, state.actor(actor).place, player.anchor(&moment, actor)))
            }
            Item::Clip(cut, ClipId::Effect(id)) => {
                let cue = session.scene().cut(cut)?.effects.iter().find(|cue| cue.id == id)?;
                let anchor = player.cue_anchor(cue, session.playhead());
                (anchor.transform_point3(cue.position), tool, TargetKind::Cue(item.clone(), cue.place(), anchor))
            }
            Item::Camera if context.session.view.is_free && tool != Tool::Scale => {
                (session.camera().position, tool, TargetKind::Camera(player.placed_camera(&moment)))
            }
            Item::Gaze(actor) if state.actor(actor).gaze.target == Target::Point => {
                (state.actor(actor).gaze.point, Tool::Move, TargetKind::GazePoint(actor))
            }
            Item::Bone(actor, ref key) => {
                let figure = session.frame().shot.figures.into_iter().find(|figure| figure.actor == Some(actor))?;
                let node = figure.model.bone_with_key(key)?;
                let tool =
                    if tool == Tool::Move && movable(&figure, node).is_some() { Tool::Move } else { Tool::Rotate };
                let position = figure.world[node].translation.into();
                let (_, turns) = session.held_pose(actor);
                (position, tool, TargetKind::Bone { actor, figure: figure.into(), node, turns })
            }
            _ => return None,
        };
        Some(Self { position, tool, kind })
    }

    /// Whether it is a detail of a body, which wants handles that do not hide it.
    pub(super) fn is_small(&self) -> bool {
        matches!(self.kind, TargetKind::Bone { .. } | TargetKind::GazePoint(_) | TargetKind::Cue(..))
    }

    pub(super) fn apply(
        &self,
        context: &mut EditorContext,
        Change { shift, axis, radians, scale }: Change,
        gesture: egui::Id,
    ) {
        let point = |track: TrackId, point: Vec3| (track, Value::Vector(point.map(rounded)));
        let replaced = |place: &Place, anchor: &Affine3A| {
            let local = |vector: Vec3| anchor.inverse().transform_vector3(vector);
            match self.tool {
                Tool::Move => (label!("move"), "position", Value::Vector((place.position + local(shift)).map(rounded))),
                Tool::Rotate => (
                    label!("rotate"),
                    "rotation",
                    Value::Vector(turned(place, local(axis).normalize_or(Vec3::Y), radians).map(rounded)),
                ),
                Tool::Scale => (label!("scale"), "scale", Value::Number(rounded(place.scale * scale))),
            }
        };
        let (label, changes) = match &self.kind {
            TargetKind::Actor(actor, place, anchor) => {
                let (label, name, value) = replaced(place, anchor);
                (label, vec![(Group::Place(*actor).track(name), value)])
            }
            TargetKind::Cue(item, place, anchor) => {
                let (_, name, value) = replaced(place, anchor);
                return edits::set_field(&mut context.session, item, name, value, Some(gesture));
            }
            TargetKind::Camera(camera) => {
                let position = camera.position + shift;
                let target = position + Quat::from_axis_angle(axis, radians) * (camera.target - camera.position);
                // A shot by intent becomes a free camera as soon as it is moved.
                if context.session.solved_camera().is_some() {
                    let current = context.session.state().camera;
                    let (cut, frame) = context.session.cut_and_frame();
                    context.session.edit_scene(label!("move-camera"), Some(gesture), |scene| {
                        scene.cut_mut(cut)?.set_camera(frame, camera, &current);
                        Some(())
                    });
                }
                (
                    label!("move-camera"),
                    vec![
                        point(Group::Camera.track("position"), position),
                        point(Group::Camera.track("target"), target),
                    ],
                )
            }
            TargetKind::GazePoint(actor) => {
                (label!("move-gaze"), vec![point(Group::Gaze(*actor).track("point"), self.position + shift)])
            }
            TargetKind::Bone { actor, figure, node, turns } => {
                let turns = match movable(figure, *node).filter(|_| self.tool == Tool::Move) {
                    Some(Bone::Hips) => vec![figure.poser().shift_hips(turns, shift)],
                    Some(end) => {
                        figure.poser().reach(turns, end, self.position + shift).map(Vec::from).unwrap_or_default()
                    }
                    None => vec![figure.poser().turn_bone(turns, *node, Quat::from_axis_angle(axis, radians))],
                };
                return edits::rotate_bones(&mut context.session, label!("pose"), Some(gesture), *actor, turns);
            }
        };
        context.session.edit_at_playhead(label, Some(gesture), |cut, frame| {
            for (track, value) in changes {
                cut.set_value(&track, frame, value);
            }
        });
    }
}

/// The rotation, in degrees, after a turn about an axis. Whole turns are kept, since keys go through them.
fn turned(place: &Place, axis: Vec3, radians: f32) -> Vec3 {
    let mut wrapped = place.clone();
    wrapped.set_orientation(Quat::from_axis_angle(axis, radians) * place.orientation());
    let expected = place.rotation + Vec3::Y * axis.y * radians.to_degrees();
    wrapped.rotation + ((expected - wrapped.rotation) / 360.0).round() * 360.0
}
