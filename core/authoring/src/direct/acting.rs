//! Gives an actor an action or a pin.

use easy_ext::ext;
use koma_core::document::{Action, Actor, ClipBase, Gait, Group, Id, Limb, Pin, Scene, TrackId, Value};
use koma_core::play::{Player, SolvedAction};

use super::walking::SETTLING;
use crate::edit::set_cut_length;

/// The track of how much of their pins one of an actor's limbs follows.
pub fn pin_weight_track(actor: Id<Actor>, limb: Limb) -> TrackId {
    let group = Group::PinWeights(actor);
    group.track(group.fields()[limb as usize].name)
}

/// Gives actors actions and pins. `player` is compiled from the scene.
#[ext(SceneActing)]
pub impl Scene {
    /// Starts an action on a frame of the scene. The cut grows to hold it.
    ///
    /// Returns the action as it is solved, which may have a fault. It is `None`, and nothing changes, if it would not be
    /// played, as in a disabled lane.
    fn add_action(&mut self, player: &Player, frame: i64, actor: Id<Actor>, action: Action) -> Option<SolvedAction> {
        let (id, start) = self.cut_at(frame).filter(|_| action.point.is_none_or(|point| point.is_finite()))?;
        // Nobody strolls up to strike.
        let gait = if action.kind.is_blow() { Gait::Run } else { action.gait };
        let action = Action { id: Id::new(), start, gait, ..action };
        let mut scene = self.clone();
        let cut = scene.cut_mut(id)?;
        set_cut_length(cut, cut.length.max(start.saturating_add(1)).into());
        action.insert_into(cut, Some(actor))?;

        let solved = player.of_edited_scene(&scene).actions(id).iter().find(|solved| solved.id == action.id)?.clone();
        let end = solved.end.saturating_add(scene.rate.frames_in(SETTLING));
        let cut = scene.cut_mut(id)?;
        set_cut_length(cut, cut.length.max(end).into());
        *self = scene;
        Some(solved)
    }

    /// Starts a pin on a frame of the scene. It lasts until the actor's next walk or action, or else to the end of the cut
    /// and for at least a second. The limb's weight is brought up to one for it.
    fn add_pin(&mut self, player: &Player, frame: i64, actor: Id<Actor>, pin: Pin) -> Option<()> {
        let (id, start) = self.cut_at(frame).filter(|_| pin.point.is_finite())?;
        let second = self.rate.frames_in(1.0);
        let cut = self.cut_mut(id)?;
        let walks = player.walks(id).iter().filter(|walk| walk.actor == actor).map(|walk| walk.start);
        let actions = player.actions(id).iter().filter(|action| action.actor == actor).map(|action| action.start);
        let next = walks.chain(actions).filter(|next| *next > start).min();
        let length = next.map_or((cut.length - start).max(second), |next| next - start);

        let track = pin_weight_track(actor, pin.limb);
        let weight_at = |moved: i32| player.state_of(Some(actor), frame + i64::from(moved - start)).value(&track);
        let whole = Value::Number(1.0);
        if weight_at(start) != whole {
            let leaving = (start - pin.ease_in.max(1)).max(0);
            if start > 0 {
                cut.key_value(&track, leaving, weight_at(leaving));
            }
            cut.set_value(&track, start, whole);
        }
        Pin { start, length, ..pin }.insert_into(cut, Some(actor))
    }
}
