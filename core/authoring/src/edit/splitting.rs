//! Keeps what actions and walks have done by the frame on which a cut is split.

use easy_ext::ext;
use koma_core::document::{Cut, Ease, Group, Id, Scene, TrackId};
use koma_core::play::Player;

use super::SceneCuts;

/// Splits cuts whose keys lie among actions and walks.
#[ext(SceneSplitting)]
pub impl Scene {
    /// As [`SceneCuts::split_cut`]. A track that has keys still to come also goes on from wherever an action or a walk has
    /// taken it. `player` is compiled from the scene.
    fn split_played_cut(&mut self, id: Id<Cut>, frame: i32, player: &Player) -> Option<Id<Cut>> {
        let second = self.split_cut(id, frame)?;
        let split = player.of_edited_scene(self);
        let time = split.clock(id).on_frame(frame);
        let cut = self.cut_mut(second)?;
        for track in tracks_of_actions(cut) {
            let reached = split.played(id).track(&track).and_then(|played| played.value_at(time));
            cut.edit_track(&track, |track| {
                let keys = track.keys();
                let own = track.value_at(Default::default());
                let Some(reached) = reached.clone().filter(|reached| track.is_keyed() && Some(reached) != own.as_ref())
                else {
                    return;
                };
                let ease = keys.iter().rfind(|key| key.frame <= 0).map(|key| key.ease);
                track.key(0, reached);
                track.set_ease(0, if ease == Some(Ease::Hold) { Ease::Hold } else { Ease::Linear });
            });
        }
        Some(second)
    }
}

/// Those of a cut's tracks in which an action may leave something changed.
pub(super) fn tracks_of_actions(cut: &Cut) -> Vec<TrackId> {
    let is_of_actions = |id: &TrackId| match id.group {
        Group::Place(_) => ["position", "rotation", "scale"].contains(&id.name.as_str()),
        Group::Gaze(_) => id.name == "target",
        Group::Attachment(_) | Group::Posture(_) | Group::NodeMoves | Group::NodeTurns => true,
        _ => false,
    };
    cut.tracks().into_iter().map(|(id, _)| id).filter(is_of_actions).collect()
}
