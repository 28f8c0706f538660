//! Where a cut's actors are in the world: their places, their motions' travel, and what they are attached to.
//!
//! A `depth` counts the attachments that have been followed to reach an actor, from zero.

use std::sync::Arc;

use glam::Affine3A;

use super::actors::ActorTiming;
use super::contacts::Reading;
use super::evaluator::CutEvaluator;
use super::footing::{Foothold, Footing};
use crate::animation::socket;
use crate::base::time::Ticks;
use crate::document::Body;
use crate::geometry::Solids;

/// The most things that may hang one from another. It also ends a loop of attachments.
const MAX_ATTACHMENT_DEPTH: usize = 4;

/// What an actor is attached to.
struct Holder {
    actor_index: usize,
    /// `None` if the holder has no such bone, and then holds by its origin.
    node: Option<usize>,
}

impl CutEvaluator<'_> {
    /// An actor's place and travel, in the space of whatever they are attached to, or else on the ground.
    pub(super) fn local_placement(&self, actor_index: usize, time: Ticks, body: &Body) -> Affine3A {
        let resources = &self.player.resources;
        let action_time = self.action_time(time);
        let mut placement = self.compiled.local_placement(resources, actor_index, action_time, body);
        if body.holder.is_none() {
            placement.translation.y += self.foothold(actor_index, time).offset;
        }
        placement
    }

    /// What an actor is standing on, unless that is the plain ground alone.
    pub(super) fn uneven_ground(&self, actor_index: usize, time: Ticks) -> Option<&Arc<Solids>> {
        let resources = &self.player.resources;
        let solids = &self.compiled.solid_stage(resources)?.solids;
        (!solids.is_flat() && self.foothold(actor_index, time).is_on_ground).then_some(solids)
    }

    pub(super) fn foothold(&self, actor_index: usize, time: Ticks) -> Foothold {
        if !self.player.scene().solid {
            return Foothold::default();
        }
        self.footings()[actor_index].at(self.action_time(time))
    }

    pub(super) fn footings(&self) -> &[Footing] {
        let resources = &self.player.resources;
        self.footings.get_or_init(|| {
            let cached = self.player.cache().footings(self.cut.id);
            cached.unwrap_or_else(|| {
                let footings: Arc<[Footing]> =
                    (0..resources.cast.len()).map(|index| Footing::of(self.compiled, resources, index)).collect();
                self.player.cache().insert_footings(self.cut.id, Arc::clone(&footings));
                footings
            })
        })
    }

    /// An actor's placement in the world, with any holder in their pure pose.
    pub(super) fn pure_placement(&self, actor_index: usize, time: Ticks, body: &Body) -> Affine3A {
        self.anchor_reading(time, body, 0, Reading::Pinned) * self.local_placement(actor_index, time, body)
    }

    /// From the space that an actor's place is given in to the world, with any holder in some pose of theirs.
    pub(super) fn anchor_reading(&self, time: Ticks, body: &Body, depth: usize, reading: Reading) -> Affine3A {
        let Some(Holder { actor_index, node }) = self.holder(body, depth) else { return Affine3A::IDENTITY };
        let holder_body = self.body(actor_index, time);
        let model = self.rig(actor_index).model();
        let grip = node.map_or(Affine3A::IDENTITY, |node| {
            let sample = self.pose_for(actor_index, time, &holder_body, reading);
            socket(model, node, model.transform_of(Some(node), &sample.pose), body.upright)
        });
        self.anchor_reading(time, &holder_body, depth + 1, reading)
            * self.local_placement(actor_index, time, &holder_body)
            * grip
    }

    /// An actor's placement in the world as it is shown, with holds and with any holder's finished pose.
    pub(super) fn placement(
        &self,
        actor_index: usize,
        time: Ticks,
        body: &Body,
        timing: &ActorTiming,
        depth: usize,
    ) -> Affine3A {
        let held_body = (timing.place_time != time).then(|| self.body(actor_index, timing.place_time));
        let body = held_body.as_ref().unwrap_or(body);
        self.anchor(time, body, depth) * self.local_placement(actor_index, timing.place_time, body)
    }

    /// From the space that an actor's place is given in to the world, as it is shown.
    pub(super) fn anchor(&self, time: Ticks, body: &Body, depth: usize) -> Affine3A {
        let Some(Holder { actor_index, node }) = self.holder(body, depth) else { return Affine3A::IDENTITY };
        let holder_body = self.body(actor_index, time);
        let timing = self.timing(actor_index, time, &holder_body);
        let placement = self.placement(actor_index, time, &holder_body, &timing, depth + 1);
        let grip = node.map_or(Affine3A::IDENTITY, |node| {
            let figure = self.held_figure(actor_index, timing.hold, Affine3A::IDENTITY);
            socket(&figure.model, node, figure.world[node], body.upright)
        });
        placement * grip
    }

    fn holder(&self, body: &Body, depth: usize) -> Option<Holder> {
        if depth >= MAX_ATTACHMENT_DEPTH {
            return None;
        }
        let actor_index = self.player.actor_index(body.holder?)?;
        Some(Holder { actor_index, node: self.rig(actor_index).model().bone_with_key(body.bone) })
    }
}
