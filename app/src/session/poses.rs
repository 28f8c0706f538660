//! An actor's pose at the playhead, and the cut that it comes from.

use koma_authoring::edit::PosedTrack;
use koma_core::animation::BodyPose;
use koma_core::document::{Actor, ActorState, Cut, Id};

use super::Session;

/// What a cut takes over of an earlier cut's pose.
pub(crate) struct CarriedPose {
    /// The last cut that set any of it.
    pub(crate) from: Id<Cut>,
    pub(crate) tracks: Vec<PosedTrack>,
}

impl Session {
    /// The subject's whole pose, by their motions and their posed bones together.
    pub(crate) fn subject_pose(&self) -> Option<BodyPose> {
        Some(self.unmuted_player().posed_body(&self.moment(), self.subject()?)?.pose())
    }

    /// The frame of the cut whose pose an actor is holding, and their values there, whatever is muted.
    pub(crate) fn held_state(&self, actor: Id<Actor>) -> (i32, ActorState) {
        let player = self.unmuted_player();
        let held = player.held(&self.moment(), actor);
        (held.time.frame().max(0) as i32, player.state(&held).actor(actor))
    }

    /// What carries on into the cut at the playhead.
    pub(crate) fn carried_pose(&self, actor: Id<Actor>) -> Option<CarriedPose> {
        let index = self.player.index_at(self.playhead());
        self.pose_carried_into(index, actor, 0..index)
    }

    /// What carries on into the cut at an index. `earlier` are the indices of the cuts that it may come from, in order.
    pub(crate) fn pose_carried_into(
        &self,
        index: usize,
        actor: Id<Actor>,
        earlier: impl DoubleEndedIterator<Item = usize>,
    ) -> Option<CarriedPose> {
        let cuts = &self.scene().cuts;
        let state = self.player.state_of(Some(actor), self.player.frames_of(index).start).actor(actor);
        let tracks = Some(PosedTrack::carried_into(&cuts[index], actor, &state)).filter(|tracks| !tracks.is_empty())?;
        let sets_any = |cut: &Cut| cut.actors.contains_key(&actor) && tracks.iter().any(|posed| posed.is_set_in(cut));
        let from = earlier.map(|index| &cuts[index]).rfind(|cut| sets_any(cut))?.id;
        Some(CarriedPose { from, tracks })
    }
}
