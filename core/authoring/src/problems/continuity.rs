//! What a script supervisor watches for: who can be seen, where the camera stands, and how shots follow each other.

use std::collections::BTreeSet;

use glam::Vec3;
use koma_core::base::Progress;
use koma_core::base::message::Argument;
use koma_core::document::{Actor, ClipId, Cut, Id, Item, Scene, Target, TransitionStyle};
use koma_core::geometry::{Blocking, Owner};
use koma_core::model::Bone;
use koma_core::play::Player;

use super::geometry::Solid;
use super::snapshot::{Face, StageSnapshot};
use super::{Check, Checker, messages};

/// Two shots of the same people jump unless the camera goes this many degrees round them,
const JUMP_DEGREES: f32 = 20.0;
/// or their size changes by this factor.
const JUMP_GROWTH: f32 = 1.2;
/// Two people overlap when their hips are nearer than this share of their height.
const OVERLAP_SHARE: f32 = 0.17;
/// Metres. Someone or a camera that goes further than this in a cut is followed from frame to frame.
const MOVE: f32 = 0.4;
/// Metres. A camera that goes further in one frame has been put somewhere else.
const CAMERA_JUMP: f32 = 2.0;
/// The most frames of one cut that are looked at for the camera's and the actors' places.
const MOST_SAMPLES: i32 = 6;

/// How differently two shots show one face.
struct ViewChange {
    /// How far the camera has gone round it.
    degrees: f32,
    /// The larger of its two sizes over the smaller.
    growth: f32,
    /// How far it has moved in the picture, which is two wide.
    shift: f32,
}

/// What tells whether someone stands in another.
struct Body {
    actor: Id<Actor>,
    hips: Vec3,
    height: f32,
}

/// Whether the same faces are shown from nearly, but not quite, the same place.
fn jumps(before: &StageSnapshot, after: &StageSnapshot) -> bool {
    let seen = |snapshot: &StageSnapshot| {
        snapshot
            .faces
            .iter()
            .filter(|face| snapshot.in_picture(face.eyes).is_some())
            .map(|face| face.actor)
            .collect::<Vec<_>>()
    };
    let changes = |actor: &Id<Actor>| {
        let from = before.face(*actor)?.eyes;
        let to = after.face(*actor)?.eyes;
        let angle = (before.view.eye - from).angle_between(after.view.eye - to);
        let growth = after.scale(to) / before.scale(from);
        // The same point through both cameras, so that a change of pose under a held shot is no jump.
        let shift = before.in_picture(to).map_or(1.0, |place| place.distance(after.in_picture(to).unwrap_or(place)));
        Some(ViewChange { degrees: angle.to_degrees(), growth: growth.max(growth.recip()), shift })
    };
    let all: Vec<ViewChange> = seen(after).iter().filter_map(changes).collect();
    let is_held = |change: &ViewChange| change.degrees < 1.5 && change.growth < 1.03 && change.shift < 0.03;
    seen(before) == seen(after)
        && !all.iter().all(is_held)
        && all.iter().all(|change| change.degrees < JUMP_DEGREES && change.growth < JUMP_GROWTH)
}

/// The frame of a cut on which two people pass nearest to each other, if anyone moves between its snapshots.
fn closest_passing(player: &Player, start: i64, snapshots: &[(i32, StageSnapshot)]) -> Option<i32> {
    let [(_, first), .., (last_frame, _)] = snapshots else { return None };
    let moves = |face: &Face| {
        let mut later = snapshots.iter().filter_map(|(_, snapshot)| snapshot.face(face.actor));
        later.any(|later| later.eyes.distance(face.eyes) > MOVE)
    };
    let people = || first.faces.iter().map(|face| face.actor);
    let movers: Vec<Id<Actor>> = first.faces.iter().filter(|face| moves(face)).map(|face| face.actor).collect();
    let gap_on = |frame: i32| {
        let moment = player.moment_at(start + i64::from(frame));
        let places: Vec<_> = people().filter_map(|actor| Some((actor, player.position(&moment, actor)?))).collect();
        let moving = places.iter().filter(|(actor, _)| movers.contains(actor));
        let gaps = moving.flat_map(|(mover, feet)| {
            places.iter().filter(move |(other, _)| other != mover).map(|(_, other)| other.distance(*feet))
        });
        Some((frame, gaps.reduce(f32::min)?))
    };
    let frames = (0..*last_frame).step_by(2).filter(|_| !movers.is_empty());
    frames.filter_map(gap_on).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(frame, _)| frame)
}

/// One walk through a scene's cuts.
struct ContinuityCheck<'a, 'b> {
    checker: &'a mut Checker<'b>,
    scene: &'a Scene,
    /// Those who overlapped in the cut before, which is reported once.
    overlapping: BTreeSet<[Id<Actor>; 2]>,
}

impl Checker<'_> {
    pub(super) fn continuity(&mut self, player: &Player, progress: &Progress) {
        let scene = player.scene();
        let mut before = None;
        let mut check = ContinuityCheck { checker: self, scene, overlapping: BTreeSet::new() };
        for (index, (start, cut)) in scene.timed_cuts().enumerate().take_while(|_| !progress.is_cancelled()) {
            check.checker.cut = Some((cut.id, index + 1));
            let steps = (cut.length / 12).clamp(1, MOST_SAMPLES - 1);
            let frames = (0..=steps).map(|step| (cut.length - 1) * step / steps);
            let mut snapshots: Vec<(i32, StageSnapshot)> =
                frames.map(|frame| (frame, StageSnapshot::at(player, start + i64::from(frame)))).collect();
            if let Some((earlier, last)) = before.take() {
                check.join([earlier, cut], [&last, &snapshots[0].1]);
            }
            let passing = closest_passing(player, start, &snapshots);
            let passing = passing.map(|frame| (frame, StageSnapshot::at(player, start + i64::from(frame))));
            check.overlaps(snapshots.iter().chain(&passing));
            if !snapshots.iter().any(|(frame, snapshot)| check.is_inside(snapshot, *frame))
                && !check.passes_through(player, start, &snapshots)
            {
                check.speakers(cut, |frame| StageSnapshot::at(player, start + i64::from(frame)));
            }
            before = snapshots.pop().map(|(_, snapshot)| (cut, snapshot));
        }
        self.cut = None;
    }
}

impl ContinuityCheck<'_, '_> {
    fn name(&self, actor: Option<Id<Actor>>) -> Argument {
        actor
            .and_then(|id| self.scene.actor(id))
            .map_or_else(|| messages::the_scenery().into(), |actor| Argument::from(&actor.name))
    }

    fn is_inside(&mut self, snapshot: &StageSnapshot, frame: i32) -> bool {
        let eye = snapshot.view.eye;
        let is_in_scenery =
            || !snapshot.is_cut_away(eye) && matches!(snapshot.scenery.enclosure(eye), Some(Owner::Scenery(_)));
        let message = match snapshot.solids.iter().find(|solid| solid.encloses(eye)) {
            Some(solid) => messages::camera_inside(self.name(solid.figure.actor)),
            None if snapshot.is_buried() => messages::camera_under_ground(),
            None if is_in_scenery() => messages::camera_inside(self.name(None)),
            None => return false,
        };
        self.checker.warn(Check::CameraInside, (Item::Camera, Some(frame)), "", message);
        true
    }

    /// Checks a travelling camera on every frame, since a wall is thin.
    fn passes_through(&mut self, player: &Player, start: i64, snapshots: &[(i32, StageSnapshot)]) -> bool {
        let [(_, first), .., (last_frame, _)] = snapshots else { return false };
        let travels = snapshots.iter().any(|(_, snapshot)| snapshot.view.eye.distance(first.view.eye) > MOVE);
        let mut last = first.view.eye;
        let mut crosses = |frame: &i32| {
            let eye = player.camera(&player.moment_at(start + i64::from(*frame))).position;
            let (direction, distance) = (eye - last).normalize_and_length();
            let wall = first.scenery.cast_ray(std::mem::replace(&mut last, eye), direction, distance, Blocking::Bodies);
            distance < CAMERA_JUMP
                && wall.is_some_and(|wall| matches!(wall.owner, Owner::Scenery(_)) && !first.is_cut_away(wall.point))
        };
        let frame = (1..=*last_frame).filter(|_| travels && self.scene.solid).find(&mut crosses);
        if let Some(frame) = frame {
            let message = messages::camera_passes_through_scenery();
            self.checker.warn(Check::CameraInside, (Item::Camera, Some(frame)), "", message);
        }
        frame.is_some()
    }

    /// Checks that each speaker can be seen half way through their line. Someone who is not on stage is taken to be
    /// heard from elsewhere.
    fn speakers(&mut self, cut: &Cut, look_at: impl Fn(i32) -> StageSnapshot) {
        for line in cut.lines.iter().filter(|line| !line.unspoken && (0..cut.length).contains(&line.start)) {
            let frame = line.start.midpoint(line.end().min(cut.length));
            let snapshot = look_at(frame);
            let place = (Item::Clip(cut.id, ClipId::Line(line.id)), Some(frame));
            let Some(Face { eyes: face, head_height: size, .. }) =
                line.speaker.and_then(|speaker| snapshot.face(speaker))
            else {
                continue;
            };
            let points = [[0.0, 0.0], [-0.2, 0.0], [0.2, 0.0], [-0.1, -0.25], [0.1, -0.25]]
                .map(|[x, y]| face + snapshot.view.rotation * Vec3::new(x, y, 0.0) * size);
            let hides_most =
                |hides: &dyn Fn(Vec3) -> bool| points.iter().filter(|point| hides(**point)).count() > points.len() / 2;
            let others = snapshot.solids.iter().filter(|solid| solid.figure.actor != line.speaker);
            let mut hiders = others
                .filter(|solid| hides_most(&|point| solid.hides(point, snapshot.view.eye)))
                .map(|solid| solid.figure.actor);
            let hider = hiders.next().or_else(|| hides_most(&|point| snapshot.scenery_hides(point)).then_some(None));
            if snapshot.in_picture(face).is_none() {
                let message = messages::speaker_out_of_frame(self.name(line.speaker));
                self.checker.warn(Check::SpeakerOutOfFrame, place, "", message);
            } else if let Some(other) = hider {
                let message = messages::speaker_hidden(self.name(line.speaker), self.name(other));
                self.checker.warn(Check::SpeakerHidden, place, "", message);
            }
        }
    }

    fn overlaps<'s>(&mut self, snapshots: impl Iterator<Item = &'s (i32, StageSnapshot)>) {
        let mut found = BTreeSet::new();
        for (frame, snapshot) in snapshots {
            let body = |solid: &Solid| {
                let actor = solid.figure.actor.filter(|id| {
                    snapshot.face(*id).is_some() && snapshot.state.actor(*id).attachment.holder.is_none()
                })?;
                let hips = solid
                    .figure
                    .model
                    .bone(Bone::Hips)
                    .map_or(solid.bounds.center(), |node| solid.figure.world[node].translation.into());
                Some(Body { actor, hips, height: solid.bounds.size().max_element() })
            };
            let bodies: Vec<Body> = snapshot.solids.iter().filter_map(body).collect();
            for (first, second) in bodies
                .iter()
                .enumerate()
                .flat_map(|(index, body)| bodies[..index].iter().map(move |other| (other, body)))
            {
                // People are about three times as tall as they are round.
                let is_overlap = ((first.hips - second.hips) * Vec3::new(1.0, 0.3, 1.0)).length()
                    < OVERLAP_SHARE * first.height.midpoint(second.height);
                if is_overlap
                    && found.insert([first.actor, second.actor])
                    && !self.overlapping.contains(&[first.actor, second.actor])
                {
                    let message = messages::actors_overlap(self.name(Some(first.actor)), self.name(Some(second.actor)));
                    self.checker.warn(
                        Check::Overlap,
                        (Item::Actor(second.actor), Some(*frame)),
                        &first.actor.to_string(),
                        message,
                    );
                }
            }
        }
        self.overlapping = found;
    }

    /// Checks the last frame of one cut against the first of the next.
    fn join(&mut self, [earlier, cut]: [&Cut; 2], [before, after]: [&StageSnapshot; 2]) {
        // A transition or a change of set says that time has passed, and a cut that jumps away is not followed by this.
        let leads_here = earlier.destinations().all(|then| then == koma_core::document::Destination::Onward)
            && cut.condition.is_empty();
        if cut.transition.style != TransitionStyle::Cut || before.set != after.set || !leads_here || !cut.sets_a_shot()
        {
            return;
        }
        if jumps(before, after) {
            let message = messages::shot_jumps();
            self.checker.warn(Check::JumpCut, (Item::Camera, Some(0)), "", message);
        }
        let Some(principal) = after.principal(cut) else { return };
        let watched =
            if let Target::Actor(other) = after.state.actor(principal).gaze.target { Some(other) } else { None };
        let other = before.principal(earlier).and_then(|last| if last == principal { watched } else { Some(last) });
        let Some(other) = other.filter(|other| *other != principal) else { return };
        if before
            .side([principal, other])
            .zip(after.side([principal, other]))
            .is_some_and(|(before, after)| before * after < 0.0)
        {
            let message = messages::line_crossed(self.name(Some(principal)), self.name(Some(other)));
            self.checker.warn(Check::CrossedLine, (Item::Camera, Some(0)), "", message);
        }
    }
}
