//! Turns a walk by intent into ordinary keys.

use easy_ext::ext;
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::document::{ActionClock, ClipId, Cut, Ease, Group, Id, Key, Scene, Track, Value, Walk};
use koma_core::play::Player;

use super::SceneItems;

/// How far the keys may stray from the walk, in metres and in degrees.
const POSITION_TOLERANCE: f32 = 0.01;
const ROTATION_TOLERANCE: f32 = 1.5;

/// Turns walks into keys.
#[ext(SceneWalkKeys)]
pub impl Scene {
    /// Replaces a walk by keys of the actor's position and rotation, in every cut that it runs through, and by a clip whose
    /// stride follows them. `player` is compiled from the scene.
    fn walk_to_keys(&mut self, player: &Player, cut: Id<Cut>, id: Id<Walk>) -> Option<()> {
        let first = player.walks(cut).iter().find(|walk| walk.id == id)?;
        let solved = player.finished_walk(cut, id)?;
        let actor = solved.actor;
        let later_cuts = &player.scene().cuts[player.index_of(cut)?..];
        for (played, walk) in
            later_cuts.iter().map_while(|cut| Some((cut.id, player.walks(cut.id).iter().find(|walk| walk.id == id)?)))
        {
            let place = &player.played(played).actors.get(&actor)?.place;
            let tracks =
                [("position", &place.position, POSITION_TOLERANCE), ("rotation", &place.rotation, ROTATION_TOLERANCE)];
            for (name, track, tolerance) in tracks {
                let Track::Keys(_) = track else { continue };
                let clock = player.clock(played);
                let frames = clock.real_frame(walk.start)..=clock.real_frame(walk.end());
                let key_on = |frame: i32| Some(Key::new(frame, track.sample(clock.on_frame(frame))?, Ease::Linear));
                let mut keys: Vec<Key<Vec3>> = frames.clone().filter_map(key_on).collect();
                keys.dedup_by_key(|key| clock.on_frame(key.frame));
                self.cut_mut(played)?.edit_track(&Group::Place(actor).track(name), |track| {
                    for frame in track.key_frames().into_iter().filter(|frame| frames.contains(frame)) {
                        track.remove_key(frame);
                    }
                    for key in simplified(&keys.iter().collect::<Vec<_>>(), clock, tolerance) {
                        track.key(key.frame, Value::Vector(key.value.map(rounded)));
                        track.set_ease(key.frame, Ease::Linear);
                    }
                });
            }
        }
        self.cut_mut(cut)?.retain_clips(|clip| clip.clip_id() != ClipId::Walk(id));
        let can_walk = player.rig(actor).is_some_and(|rig| rig.model().humanoid.is_some());
        if can_walk && solved.steps.len() > 1 {
            let mut gait = solved.gait_clip(self.new_clip(0).fade_out);
            let start = gait.start + first.start - solved.start;
            let clock = player.clock(cut);
            gait.start = clock.real_frame(start);
            gait.length = clock.real_frame(start + gait.length) - gait.start;
            self.add_clip(cut, actor, gait)?;
        }
        Some(())
    }
}

/// Those of some keys that straight lines need in order to stay near them all, by Douglas and Peucker's method.
pub(super) fn simplified<'a>(keys: &[&'a Key<Vec3>], clock: &ActionClock, tolerance: f32) -> Vec<&'a Key<Vec3>> {
    let [first, between @ .., last] = keys else { return keys.to_vec() };
    let error = |key: &Key<Vec3>| {
        let since_first = |frame: i32| (clock.on_frame(frame) - clock.on_frame(first.frame)).0 as f32;
        let share = since_first(key.frame) / since_first(last.frame);
        first.value.lerp(last.value, share).distance(key.value)
    };
    let worst = between.iter().map(|key| error(key)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    match worst.filter(|(_, error)| *error > tolerance) {
        Some((index, _)) => [
            &simplified(&keys[..index + 2], clock, tolerance)[..],
            &simplified(&keys[index + 1..], clock, tolerance)[1..],
        ]
        .concat(),
        None => vec![first, last],
    }
}
