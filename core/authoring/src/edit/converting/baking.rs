//! Keys bones so that bodies go as they did with pins that are gone. The turns are measured, and measured again
//! with those in place, since posture and the feet's own solving come after them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::Vec3;
use koma_core::document::{Acting, Actor, ClipId, Cut, Ease, Group, Id, Key, Limb, Pin, Scene, TrackId, Turns, Value};
use koma_core::frame::Figure;
use koma_core::model::{Bone, Side};
use koma_core::play::Player;

use super::splicing::{splice, thinned};

/// How far keys may stray from what was measured: in degrees for the body and for fingers, and in a track's own units.
const BODY_TOLERANCE: f32 = 0.15;
const FINGER_TOLERANCE: f32 = 2.0;
const AMOUNT_TOLERANCE: f32 = 0.01;
/// Metres by which a baked hand or foot may miss where it was, and an elbow or a knee.
const MOST_MISS: f32 = 0.012;
const MOST_BEND_MISS: f32 = 0.05;
/// Metres by which the hips may, before they are shifted.
const LEAST_SHIFT: f32 = 0.001;

type Pose = BTreeMap<String, Vec3>;

/// What is corrected in one measurement.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Turns,
    /// The hips move, over feet that go where they belong.
    Hips,
    /// As `Turns`, but for legs that shifted hips are bending.
    Rest,
}

/// One actor through some frames of a cut.
struct Stretch {
    cut: Id<Cut>,
    /// The cut's first frame in the scene.
    start: i64,
    actor: Id<Actor>,
    frames: RangeInclusive<i32>,
    /// On each of those frames: the figure as it was, and the pose that is to give it.
    goals: Vec<Figure>,
    poses: Vec<Pose>,
    shifted: Vec<bool>,
}

/// Replaces pins by keys, and returns how many have to stay. `player` is compiled from the scene.
pub(super) fn pins_to_keys(scene: &mut Scene, player: &Player, mut pins: Vec<Id<Pin>>) -> usize {
    let asked = pins.len();
    let played = || player.scene().cuts.iter().flat_map(|cut| player.pins(cut.id));
    loop {
        let mut keyed = scene.clone();
        let is_baked = |clip: ClipId| matches!(clip, ClipId::Pin(id) if pins.contains(&id));
        for cut in keyed.cuts.iter_mut().filter(|cut| cut.clips().any(|clip| is_baked(clip.clip_id()))) {
            cut.retain_clips(|clip| !is_baked(clip.clip_id()));
        }
        let missed = bake(&mut keyed, player, &pins);
        let is_missed = |id: &mut Id<Pin>| {
            played().any(|played| played.pin.id == *id && missed.contains(&(played.actor, played.pin.limb)))
        };
        if pins.extract_if(.., is_missed).count() == 0 {
            *scene = keyed;
            return asked - pins.len();
        }
    }
}

/// `player` has the scene with some pins that it now lacks. Returns the limbs that bone keys do not bring to where they were.
fn bake(scene: &mut Scene, player: &Player, pins: &[Id<Pin>]) -> BTreeSet<(Id<Actor>, Limb)> {
    let plain = player.of_edited_scene(scene);
    let mut stretches = stretches(player, pins);
    for stretch in &stretches {
        stretch.free_the_hands(scene, player, &plain, pins);
    }
    let unposed = scene.clone();
    let mut posed = player.of_edited_scene(scene);
    for pass in [Pass::Turns, Pass::Turns, Pass::Hips, Pass::Rest] {
        let mut measured = unposed.clone();
        for stretch in &mut stretches {
            stretch.measure(&posed, pass);
            stretch.key_poses(&mut measured, &plain, false);
        }
        posed = player.of_edited_scene(&measured);
    }
    for stretch in &stretches {
        stretch.key_poses(scene, &plain, true);
    }
    let baked = player.of_edited_scene(scene);
    stretches.iter().flat_map(|stretch| stretch.missed_limbs(&baked)).collect()
}

/// For each cut and humanoid, the frames from the first of the pins to the last.
fn stretches(player: &Player, pins: &[Id<Pin>]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for (start, cut) in player.scene().timed_cuts() {
        let pins = player.pins(cut.id).iter().filter(|played| pins.contains(&played.pin.id));
        let pins = pins.map(|played| {
            let pin = &played.pin;
            (played.actor, pin.start.saturating_sub(pin.ease_in), pin.end().saturating_add(pin.ease_out))
        });
        let mut spans: BTreeMap<Id<Actor>, [i32; 2]> = BTreeMap::new();
        for (actor, first, last) in pins {
            let span = spans.entry(actor).or_insert([first, last]);
            *span = [span[0].min(first), span[1].max(last)];
        }
        for (actor, span) in spans {
            let [first, last] = span.map(|frame| player.clock(cut.id).real_frame(frame));
            let frames = first.max(0)..=last.min(cut.length - 1);
            let in_scene = || frames.clone().map(|frame| start + i64::from(frame));
            let goals: Vec<Figure> =
                in_scene().filter_map(|frame| player.pure_figure(&player.moment_at(frame), actor)).collect();
            if goals.first().is_some_and(|figure| figure.model.humanoid.is_some()) {
                let poses = in_scene().map(|frame| player.state_of(Some(actor), frame).actor(actor).pose).collect();
                let shifted = vec![false; goals.len()];
                stretches.push(Stretch { cut: cut.id, start, actor, frames, goals, poses, shifted });
            }
        }
    }
    stretches
}

fn joint(figure: &Figure, bone: Bone) -> Vec3 {
    figure.model.bone(bone).map_or(Vec3::ZERO, |node| figure.world[node].translation.into())
}

/// The same in the figure's own space.
fn local_joint(figure: &Figure, bone: Bone) -> Vec3 {
    figure.placement.inverse().transform_point3(joint(figure, bone))
}

/// Of the ways to write a turn, which lie a whole turn apart, the one that is nearest to another.
fn unwrapped(turn: Vec3, previous: Vec3) -> Vec3 {
    let other = turn - turn.normalize_or_zero() * 360.0;
    if other.distance(previous) < turn.distance(previous) { other } else { turn }
}

impl Stretch {
    fn figures<'a>(&self, player: &'a Player) -> impl Iterator<Item = Figure> + use<'a> {
        let Self { start, actor, .. } = *self;
        self.frames
            .clone()
            .filter_map(move |frame| player.pure_figure(&player.moment_at(start + i64::from(frame)), actor))
    }

    fn measure(&mut self, posed: &Player, pass: Pass) {
        for (index, figure) in self.figures(posed).enumerate() {
            let goal = &self.goals[index];
            let pose = &mut self.poses[index];
            let poser = figure.poser();
            let in_place = |bone: Bone| figure.placement.transform_point3(local_joint(goal, bone));
            if pass == Pass::Hips {
                let shift = in_place(Bone::Hips) - joint(&figure, Bone::Hips);
                self.shifted[index] = shift.length() > LEAST_SHIFT;
                if self.shifted[index] {
                    for foot in Side::BOTH.map(|side| Limb::foot(side).bone()) {
                        let turns = poser.reach(pose, foot, in_place(foot));
                        pose.extend(turns.into_iter().flatten());
                    }
                    let shifted = poser.shift_hips(pose, shift);
                    pose.extend([shifted]);
                }
            } else {
                let mut turns = poser.take_pose(pose, &goal.poser().save_pose(&Pose::new(), &Acting::default()));
                let is_a_leg = |key: &str| {
                    let bone = Bone::from_name(key).map(|bone| bone.on(Side::Left));
                    matches!(bone, Some(Bone::LeftUpperLeg | Bone::LeftLowerLeg))
                };
                turns.retain(|(key, _)| !(self.shifted[index] && is_a_leg(key)));
                pose.extend(turns);
            }
        }
    }

    /// Keys each bone that differs from how `plain` has it. Until they are final, the keys keep closer to what was measured.
    fn key_poses(&self, scene: &mut Scene, plain: &Player, is_final: bool) {
        let names: BTreeSet<&String> = self.poses.iter().flat_map(Pose::keys).collect();
        for name in names {
            let is_a_finger = Bone::from_name(name).is_some_and(Bone::is_finger);
            let tolerance = if is_a_finger { FINGER_TOLERANCE } else { BODY_TOLERANCE };
            let mut previous = Vec3::ZERO;
            let values = self.poses.iter().map(|pose| {
                let value = pose.get(name).copied().unwrap_or_default();
                previous = if name == Turns::SHIFT.name { value } else { unwrapped(value, previous) };
                previous
            });
            let track = Group::Pose(self.actor).track(name);
            self.key(
                scene,
                plain,
                &track,
                &values.collect::<Vec<_>>(),
                if is_final { tolerance } else { 0.1 * tolerance },
            );
        }
    }

    /// Keys what the pins of the hands overruled: carrying, which would now overrule the bones, and the gaze's turn of the chest.
    fn free_the_hands(&self, scene: &mut Scene, player: &Player, plain: &Player, pins: &[Id<Pin>]) {
        let mut series: [Vec<Vec3>; 3] = Default::default();
        for frame in self.frames.clone().map(|frame| self.start + i64::from(frame)) {
            let moment = player.moment_at(frame);
            let mut contacts = player.pin_contacts(&moment);
            contacts.retain(|contact| contact.played.actor == self.actor && pins.contains(&contact.played.pin.id));
            let [left, right] = Side::BOTH.map(|side| {
                let of_hand = contacts.iter().filter(|contact| contact.played.pin.limb == Limb::hand(side));
                of_hand.filter(|contact| contact.point.is_some()).map(|contact| contact.weight).sum::<f32>()
            });
            let state = plain.state_of(Some(self.actor), frame).actor(self.actor);
            let unless_pinned = |carry: f32, weight: f32| if weight > 0.0 { 0.0 } else { carry };
            let is_gazing = state.gaze.target != Default::default();
            let values = [
                unless_pinned(state.posture.left_carry, left),
                unless_pinned(state.posture.right_carry, right),
                state.gaze.chest * if is_gazing { 1.0 - left.max(right) } else { 1.0 },
            ];
            for (series, value) in series.iter_mut().zip(values) {
                series.push(Vec3::X * value);
            }
        }
        let posture = Group::Posture(self.actor);
        let tracks = [
            (posture.track("left_carry"), AMOUNT_TOLERANCE),
            (posture.track("right_carry"), AMOUNT_TOLERANCE),
            (Group::Gaze(self.actor).track("chest"), 2.0 * BODY_TOLERANCE),
        ];
        for ((track, tolerance), values) in tracks.into_iter().zip(series) {
            self.key(scene, plain, &track, &values, tolerance);
        }
    }

    /// Keys a track through the frames on which `values` differ from what `plain` has. A number is given as an X.
    ///
    /// The track is back at its own value on the next frame, so nothing carries on into whichever cut comes to follow.
    fn key(&self, scene: &mut Scene, plain: &Player, id: &TrackId, values: &[Vec3], tolerance: f32) -> Option<()> {
        let opening = plain.state_of(Some(self.actor), self.start);
        let played = plain.played(self.cut).track(id);
        let original = |frame: i32| {
            let value = played.and_then(|track| track.value_at(plain.clock(self.cut).on_frame(frame)));
            match value.unwrap_or_else(|| opening.value(id)) {
                Value::Vector(vector) => vector,
                Value::Number(number) => Vec3::X * number,
                _ => Vec3::ZERO,
            }
        };
        let value = |frame: i32| values[(frame - self.frames.start()) as usize];
        let differs = |frame: &i32| value(*frame).distance(original(*frame)) > tolerance;
        let first = self.frames.clone().find(differs)?;
        let last = self.frames.clone().rfind(differs)?;

        let cut = scene.cut_mut(self.cut)?;
        cut.edit_track(id, |track| {
            if track.key_frames().last().is_some_and(|later| *later > last + 1) {
                track.pin(last + 1, id.field().range);
            }
        });
        let onwards = cut.track(id).and_then(|track| track.keys().into_iter().find(|key| key.frame == last + 1));
        let key = |frame: i32| {
            let vector = if (first..=last).contains(&frame) { value(frame) } else { original(frame) };
            let ease = if frame > last {
                onwards.as_ref().map_or(Ease::Hold, |key| key.ease)
            } else if frame + 1 == cut.length {
                Ease::Hold
            } else {
                Ease::Linear
            };
            Key::new(frame, Value::Vector(vector), ease)
        };
        let mut keys = thinned(&((first - 1).max(0)..=last + 1).map(key).collect::<Vec<_>>(), tolerance);
        let is_a_number = matches!(opening.value(id), Value::Number(_));
        for key in keys.iter_mut().filter(|_| is_a_number) {
            if let Value::Vector(vector) = key.value {
                key.value = Value::Number(vector.x);
            }
        }
        splice(cut, id, &keys, is_a_number.then(|| opening.value(id)));
        Some(())
    }

    fn missed_limbs(&self, baked: &Player) -> Vec<(Id<Actor>, Limb)> {
        let mut missed = Vec::new();
        for (figure, goal) in self.figures(baked).zip(&self.goals) {
            let scale = goal.placement.matrix3.y_axis.length();
            let misses =
                |(bone, most): (Bone, f32)| local_joint(&figure, bone).distance(local_joint(goal, bone)) * scale > most;
            let is_missed =
                |bones: [Bone; 3]| bones.into_iter().zip([MOST_MISS, MOST_BEND_MISS, MOST_MISS]).any(misses);
            let limbs = Limb::ALL.iter().filter(|limb| limb.bone().limb().is_some_and(is_missed));
            missed.extend(limbs.map(|limb| (self.actor, *limb)));
        }
        missed
    }
}
