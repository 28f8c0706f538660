//! What the handles can hold, and what dragging them does to it.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{
    Actor, Camera, ClipId, Group, Id, Item, Lane, Limb, Place, SetLayout, Shared, Target, TrackId, Value,
};
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::{Tool, ViewportPanel};
use crate::services::EditorContext;
use crate::session::edits::{self, Arrangement, turned};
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
    /// Actors and marks that are moved, or turned together.
    Arrangement(Arrangement),
    /// The scenery, with the variant whose layout it is. It turns and grows about the world's origin.
    Set(Option<usize>, Shared<SetLayout>),
    /// A node of the scenery, with its move and its rotation, and the axes that those are given in.
    SetNode {
        key: String,
        pose: Place,
        axes: Quat,
    },
    /// One that is turned or scaled alone, with the transform from the space that the place is given in to the world.
    Actor(Id<Actor>, Place, Affine3A),
    Cue(Item, Place, Affine3A),
    Camera(Camera),
    GazePoint(Id<Actor>),
    /// A bone that is scaled, with its track and its scale.
    BoneScale(Id<Actor>, TrackId, f32),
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
        let unscaled = if tool == Tool::Scale { Tool::Move } else { tool };
        let item = session.selection().filter(|item| !session.is_playing() && !session.scene().is_locked(item))?;
        let state = session.state();
        let player = session.player();
        let moment = session.moment();
        let (position, tool, kind) = match *item {
            Item::Actor(_) if panel.shows_bones => return None,
            Item::Actor(actor) if tool != Tool::Move && session.selected().len() == 1 => {
                let position = player.position(&moment, actor)?;
                let placing = session.placing_moment(actor);
                (
                    position,
                    tool,
                    TargetKind::Actor(actor, player.state(&placing).actor(actor).place, player.anchor(&placing, actor)),
                )
            }
            _ if item.is_on_stage() => {
                let arrangement = Arrangement::of_selection(session)?;
                (arrangement.pivot(), unscaled, TargetKind::Arrangement(arrangement))
            }
            Item::Set | Item::Variant(_) | Item::SetLayout(_) => {
                let variant = session.layout_in_use();
                let scenery = session.shown_scenery().filter(|_| session.layout_owner(item) == variant)?;
                (Vec3::ZERO, tool, TargetKind::Set(variant, scenery.layout))
            }
            Item::SetNode(ref key) => {
                let node = session.posed_node(key)?;
                let position = state.node_moves.get(key).copied().unwrap_or_default();
                let rotation = state.node_turns.get(key).copied().unwrap_or_default();
                let pose = Place { position, rotation, ..Place::default() };
                (node.hinge, unscaled, TargetKind::SetNode { key: key.clone(), pose, axes: node.axes })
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
            Item::Bone(actor, ref key) if tool == Tool::Scale => {
                let track = Group::BoneScales(actor).track(key);
                let figure = session.frame().shot.figures.into_iter().find(|figure| figure.actor == Some(actor))?;
                let node = figure
                    .model
                    .bone_with_key(key)
                    .filter(|_| !session.scene().lanes.locks(Lane::of_group(track.group)))?;
                let scale = player.state(&player.held(&moment, actor)).actor(actor).bone_scales.get(key).copied();
                (figure.world[node].translation.into(), tool, TargetKind::BoneScale(actor, track, scale.unwrap_or(1.0)))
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
        matches!(
            self.kind,
            TargetKind::Bone { .. } | TargetKind::BoneScale(..) | TargetKind::GazePoint(_) | TargetKind::Cue(..)
        )
    }

    pub(super) fn arrangement(&self) -> Option<&Arrangement> {
        if let TargetKind::Arrangement(arrangement) = &self.kind { Some(arrangement) } else { None }
    }

    /// The actor and the limb, if it is a hand or a foot.
    pub(super) fn limb(&self) -> Option<(Id<Actor>, Limb)> {
        let TargetKind::Bone { actor, figure, node, .. } = &self.kind else { return None };
        Some((*actor, Limb::of_bone(movable(figure, *node)?)?))
    }

    /// Whether its handles stay at the world's origin, wherever it is moved.
    pub(super) fn is_the_set(&self) -> bool {
        matches!(self.kind, TargetKind::Set(..))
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
            TargetKind::Arrangement(arrangement) => {
                return arrangement.move_by(&mut context.session, shift, radians * axis.y.signum(), gesture);
            }
            TargetKind::Set(variant, layout) => {
                let (label, name, value) = replaced(&layout.place(), &Affine3A::IDENTITY);
                // A scale in thousandths would be far too coarse for a set in centimetres.
                let value = if self.tool == Tool::Scale { Value::Number(layout.scale * rounded(scale)) } else { value };
                let mut moved = SetLayout::clone(layout);
                moved.set_about_origin(name, value);
                context.session.edit_scene(label, Some(gesture), |scene| {
                    *scene.layout_mut(*variant)? = moved;
                    Some(())
                });
                return;
            }
            TargetKind::SetNode { key, pose, axes } => {
                let (label, _, value) = replaced(pose, &Affine3A::from_quat(*axes));
                let group = if self.tool == Tool::Move { Group::NodeMoves } else { Group::NodeTurns };
                (label, vec![(group.track(key), value)])
            }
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
            TargetKind::BoneScale(actor, track, before) => {
                let (held, _) = context.session.held_pose(*actor);
                return context.session.edit_at_playhead(label!("scale"), Some(gesture), |cut, _| {
                    cut.set_value(track, held, Value::Number(rounded(before * scale)));
                });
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
