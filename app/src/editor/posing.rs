//! Posing an actor by hand, and saved poses.

use std::collections::BTreeMap;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Group, HandShape, Id, Item, SavedPose, TrackId, Value};
use koma_core::model::Bone;

use super::Editor;
use crate::ui::fill;

impl Editor {
    /// Turns some of an actor's bones, at the frame whose pose they are holding.
    pub(crate) fn pose(
        &mut self,
        label: &'static str,
        gesture: Option<egui::Id>,
        actor: Id<Actor>,
        turns: Vec<(String, Vec3)>,
    ) {
        let (held, current) = self.held_pose(actor);
        self.session.edit_here(label, gesture, |cut, _| cut.set_turns(actor, held, &current, turns));
    }

    /// The frame whose pose an actor is holding, and their bones' turns there.
    pub(crate) fn held_pose(&self, actor: Id<Actor>) -> (i32, BTreeMap<String, Vec3>) {
        let (player, held) = (self.session.player(), self.session.player().held(&self.session.moment(), actor));
        (held.time.frame().max(0) as i32, player.state(&held).actor(actor).pose)
    }

    /// What keys a pose whole: the posed bones and one more, which is the topmost unless it is given.
    pub(super) fn tracks_of_pose(&self, actor: Id<Actor>, bone: Option<&String>) -> Vec<TrackId> {
        let topmost = self
            .session
            .model_of(actor)
            .and_then(|model| Some(model.bone_key(model.bone(Bone::Hips).or(model.joints().first().copied())?)));
        let mut pose = self.session.state().actor(actor).pose;
        pose.extend(bone.cloned().or(topmost).map(|key| (key, Vec3::ZERO)));
        pose.into_keys().map(|key| Group::Pose(actor).track(key)).collect()
    }

    pub(crate) fn take_pose(&mut self, actor: Id<Actor>, pose: &SavedPose) {
        let Some(figure) = self.session.player().pure_figure(&self.session.moment(), actor) else { return };
        let (held, current) = self.held_pose(actor);
        self.session.edit_here("Take a pose", None, |cut, _| {
            cut.set_turns(actor, held, &current, figure.poser().take_pose(&current, pose));
            for (name, shape) in [("left_hand", pose.left_hand), ("right_hand", pose.right_hand)] {
                if shape != HandShape::Motion {
                    cut.set_value(&Group::Acting(actor).track(name), held, Value::Choice(shape as usize));
                }
            }
        });
    }

    pub(crate) fn save_pose(&mut self, actor: Id<Actor>) {
        let Some(figure) = self.session.player().pure_figure(&self.session.moment(), actor) else { return };
        let mut pose = figure.poser().save_pose(&self.held_pose(actor).1, &self.session.state().actor(actor).acting);
        pose.name = fill("Pose {0}", &[&(self.session.project().poses.len() + 1)]);
        let id = pose.id;
        self.session.edit("Save pose", None, |project| project.poses.push(pose));
        self.session.select(Some(Item::Pose(id)));
    }

    /// Returns every bone to its motion.
    pub(crate) fn clear_pose(&mut self, actor: Id<Actor>) {
        let turns = self.held_pose(actor).1.into_keys().map(|key| (key, Vec3::ZERO)).collect();
        self.pose("Clear pose", None, actor, turns);
    }
}
