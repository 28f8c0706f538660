//! Turns an actor to another, and sends them somewhere on foot.

use easy_ext::ext;
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, ClipBase, Gait, Group, Id, Place, Scene, Value, Walk};
use koma_core::play::{Player, SolvedWalk, WalkFault};

use crate::edit::set_cut_length;

/// Seconds that a half turn takes.
const ABOUT_TURN: f64 = 0.6;
/// Seconds that a cut goes on for after an arrival, in which the gait fades.
pub(super) const SETTLING: f64 = 0.17;

/// The shorter way round from a place to face along a direction, in degrees, and the frames that it takes.
fn turn_towards(place: &Place, way: Vec3, rate: FrameRate) -> (f32, i32) {
    let turn = (way.x.atan2(way.z).to_degrees() - place.rotation.y + 180.0).rem_euclid(360.0) - 180.0;
    (turn, rate.frames_in(ABOUT_TURN * f64::from(turn.abs() / 180.0).sqrt()).max(1))
}

/// Turns actors and sends them somewhere on foot.
#[ext(SceneWalking)]
pub impl Scene {
    /// From a frame of the scene, an actor turns to another, though a little towards the front of the stage as actors do.
    /// On a cut's first frame they are simply placed so.
    fn turn_to(&mut self, player: &Player, frame: i64, actor: Id<Actor>, other: Id<Actor>) -> Option<()> {
        const OPEN: f32 = 0.35;
        let (id, start) = self.cut_at(frame)?;
        let moment = player.moment_at(frame);
        let way = (player.position(&moment, other)? - player.position(&moment, actor)?).with_y(0.0).try_normalize()?;
        let place = player.state(&moment).actor(actor).place;
        let track = Group::Place(actor).track("rotation");
        let (turn, turning) = turn_towards(&place, way + Vec3::Z * OPEN, self.rate);
        let cut = self.cut_mut(id)?;
        let turned = Value::Vector((place.rotation + Vec3::Y * turn).map(rounded));
        if start == 0 {
            cut.set_value(&track, 0, turned);
        } else {
            cut.key_value(&track, start, Value::Vector(place.rotation));
            cut.key_value(&track, start.saturating_add(turning), turned);
            // What is keyed past the cut's end would be passed on half done.
            set_cut_length(cut, cut.length.max(start.saturating_add(turning)).into());
        }
        Some(())
    }

    /// Starts a walk on a frame of the scene, in place of any of the actor's that starts there. The cut grows to hold it.
    /// `player` is compiled from the scene.
    ///
    /// Returns the walk as it is solved, which may have a fault. It is `None` for an actor who is attached to another, or
    /// is there already.
    fn add_walk(&mut self, player: &Player, frame: i64, actor: Id<Actor>, walk: Walk) -> Option<SolvedWalk> {
        let (id, start) =
            self.cut_at(frame).filter(|_| walk.point.abs().max_element() < 1e4 && walk.point.is_finite())?;
        let walk = Walk { id: Id::new(), start, point: walk.point.map(rounded), ..walk };
        let mut scene = self.clone();
        let cut = scene.cut_mut(id)?;
        set_cut_length(cut, cut.length.max(start.saturating_add(1)).into());
        cut.actors.entry(actor).or_default().walks.retain(|other| other.start != start);
        walk.insert_into(cut, Some(actor))?;

        let player = player.of_edited_scene(&scene);
        let solved = player.walks(id).iter().find(|solved| solved.id == walk.id)?.clone();
        let is_there = solved.fault.is_none()
            && solved.path.length() < 0.02
            && solved.steps[0].heading == solved.steps.last()?.heading;
        if is_there || solved.fault == Some(WalkFault::Carried) {
            return None;
        }
        let end = player.clock(id).real_frame(solved.end().saturating_add(scene.rate.frames_in(SETTLING)));
        let cut = scene.cut_mut(id)?;
        set_cut_length(cut, cut.length.max(end).into());
        *self = scene;
        Some(solved)
    }

    /// As [`Self::add_walk`], to a point and at the actor's own pace.
    fn walk_to(
        &mut self,
        player: &Player,
        frame: i64,
        actor: Id<Actor>,
        point: Vec3,
        gait: Gait,
    ) -> Option<SolvedWalk> {
        self.add_walk(player, frame, actor, Walk { point, gait, ..Walk::default() })
    }
}
