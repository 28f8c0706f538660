//! Where walks leave their actors, going by the document alone, for a cut that loses the cuts that led up to it.

use glam::Vec3;
use koma_core::assets::Library;
use koma_core::base::rounded;
use koma_core::base::time::Ticks;
use koma_core::document::{
    Actor, AnyTrack, Cut, Group, Id, Lane, MarkKind, Place, Scene, State, Value, Walk, WalkGoal,
};
use koma_core::geometry::set_marks;

/// Metres from someone at which a walk to them, or beside them, ends.
const FROM_PERSON: f32 = 0.9;
/// Metres before a seat at which a walk to it ends.
const FROM_SEAT: f32 = 0.5;

/// The state that a cut ends in, with everyone who walks in it at their goal.
pub(super) fn state_after(scene: &Scene, entry: &State, cut: &Cut) -> State {
    let mut state = entry.during(cut, Ticks::from_frames(cut.length));
    let mut walks: Vec<(Id<Actor>, &Walk)> = Vec::new();
    for (&actor, performance) in &cut.actors {
        // Keys that come after a walk take the actor on from it.
        let last_key = performance.place.position.key_frames().last().copied().unwrap_or(i32::MIN);
        if !scene.lanes.disabled.contains(&Lane::Walks(actor)) {
            let played = performance.walks.iter().filter(|walk| (last_key..cut.length).contains(&walk.start));
            walks.extend(played.map(|walk| (actor, walk)));
        }
    }
    walks.sort_by_key(|(_, walk)| (walk.goal == WalkGoal::Beside, walk.start));
    for (actor, walk) in walks {
        if let Some(place) = arrival(scene, &state, state.actor(actor).place, walk) {
            let mut arrived = Cut::default();
            for (name, value) in [("position", place.position), ("rotation", place.rotation)] {
                arrived.set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
            }
            state = state.during(&arrived, Ticks(0));
        }
    }
    state
}

/// `None` for a goal that is gone, or is a mark in a file that has not been read.
fn arrival(scene: &Scene, state: &State, from: Place, walk: &Walk) -> Option<Place> {
    let set_off = walk.via.last().copied().unwrap_or(from.position);
    let heading_to = |point: Vec3| {
        let way = (point - set_off).with_y(0.0).try_normalize();
        way.map_or(from.rotation.y, |way| way.x.atan2(way.z).to_degrees())
    };
    let other = || walk.actor.filter(|actor| scene.actor(*actor).is_some()).map(|actor| state.actor(actor).place);
    let (position, heading) = match walk.goal {
        WalkGoal::Point => (walk.point, heading_to(walk.point)),
        WalkGoal::Mark => {
            let set = scene.set_for(&state.scenery);
            let scenery = set.model.as_ref().and_then(|path| Library::default().model(path));
            let mark = set_marks(scenery.as_deref(), &set.layout).into_iter().find(|mark| mark.name == walk.mark)?;
            let back = if mark.kind == MarkKind::Seat { FROM_SEAT } else { 0.0 };
            (mark.position + (set_off - mark.position).with_y(0.0).clamp_length_max(back), mark.heading)
        }
        WalkGoal::Actor => {
            let goal = other()?.position;
            (goal + (set_off - goal).with_y(0.0).clamp_length_max(FROM_PERSON), heading_to(goal))
        }
        WalkGoal::Beside => {
            let leader = other()?;
            let left = leader.orientation() * Vec3::X;
            (leader.position + left * FROM_PERSON * left.dot(set_off - leader.position).signum(), leader.rotation.y)
        }
    };
    let rotation = from.rotation.with_y(rounded(if walk.turns { walk.heading } else { heading }));
    Some(Place { position: position.map(rounded), rotation, ..from })
}
