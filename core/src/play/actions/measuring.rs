//! What the planner asks about the cast, as the cut stands with all that has been solved so far.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::ActionFault;
use super::planner::{Outcome, Planner};
use crate::animation::anatomy::{Anatomy, contact_offset, palm_length};
use crate::animation::ik::{self, Chain};
use crate::animation::{PlayingClip, socket};
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Actor, Body, HandShape, Id, Limb, Mask, MotionClip, MotionSource, Pin, Set};
use crate::geometry::{BodySize, Solids};
use crate::model::{Bone, Model, Pose, Side};
use crate::play::evaluator::CutEvaluator;
use crate::play::footing::Footing;
use crate::play::walks::{Solver, WalkStep, heading_of};
use crate::play::{Moment, Player};

/// Metres by which a limb may miss a point that it has reached.
pub(super) const REACHED: f32 = 0.012;
/// Metres that a foot at rest may move in a frame.
const STILL: f32 = 0.003;
/// The motion that leaves someone lying.
pub(super) const FALL: &str = "fall";

/// A body's measurements at its scale, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    /// From the shoulder to the hollow of the hand.
    pub(super) arm: f32,
    pub(super) palm: f32,
    pub(super) thumb_depth: f32,
    /// From the hip joint to the ankle, and to the knee.
    pub(super) leg: f32,
    pub(super) thigh: f32,
    /// From the hip joints to the shoulders.
    pub(super) trunk: f32,
    pub(super) shoulder_height: f32,
    /// From the spine to a shoulder.
    pub(super) shoulder_width: f32,
    pub(super) chest_depth: f32,
    pub(super) seat_depth: f32,
    pub(super) head_radius: f32,
    /// The height of the middle of the head.
    pub(super) head_height: f32,
    pub(super) size: BodySize,
}

/// An actor or a prop on one frame, in its pure pose.
pub(super) struct Posed {
    pub(super) model: Loaded<Model>,
    pose: Pose,
    pub(super) placement: Affine3A,
}

impl Posed {
    fn of(evaluator: &CutEvaluator, index: usize, frame: i32) -> Self {
        let time = Ticks::from_frames(frame);
        let body = evaluator.body(index, time);
        Self {
            model: evaluator.rig(index).model().clone(),
            pose: evaluator.pure_pose(index, time, &body).pose,
            placement: evaluator.pure_placement(index, time, &body),
        }
    }

    /// From a bone's space to the world. The nearest bone above stands in for one that the model lacks.
    pub(super) fn space(&self, bone: Bone) -> Affine3A {
        let node = [bone].into_iter().chain(bone.ancestors()).find_map(|bone| self.model.bone(bone));
        self.placement * node.map_or(Affine3A::IDENTITY, |node| ik::bone_space(&self.model, node, &self.pose))
    }

    pub(super) fn joint(&self, bone: Bone) -> Vec3 {
        self.space(bone).translation.into()
    }

    pub(super) fn shoulder(&self, side: Side) -> Vec3 {
        self.joint(Bone::LeftUpperArm.on(side))
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.placement.translation.into()
    }

    /// The level direction that it faces.
    pub(super) fn forwards(&self) -> Vec3 {
        self.placement.transform_vector3(Vec3::Z).with_y(0.0).normalize_or(Vec3::Z)
    }

    pub(super) fn heading(&self) -> f32 {
        heading_of(self.forwards())
    }

    pub(super) fn contact(&self, limb: Limb, shape: HandShape) -> Vec3 {
        self.space(limb.bone()).transform_point3(contact_offset(&self.model, limb, shape))
    }

    /// From the space of what is attached to a hand to the world.
    pub(super) fn socket(&self, side: Side) -> Affine3A {
        let grip = |node: usize| socket(&self.model, node, self.model.transform_of(Some(node), &self.pose), false);
        self.placement * self.model.bone(Bone::LeftHand.on(side)).map_or(Affine3A::IDENTITY, grip)
    }
}

/// Whether a clip leaves someone lying.
pub(in crate::play) fn is_a_fall(clip: &MotionClip) -> bool {
    matches!(&clip.source, MotionSource::Builtin(name) if name == FALL)
}

/// Whether the clips that someone is playing have them on the floor.
pub(in crate::play) fn is_falling(playing: Vec<PlayingClip>) -> bool {
    playing.into_iter().rfind(|playing| playing.clip.mask == Mask::Over).is_some_and(|playing| is_a_fall(&playing.clip))
}

impl Solver<'_> {
    pub(super) fn body(&self, index: usize, frame: i32) -> Body<'_> {
        let actor = self.resources.scene.actors[index].id;
        self.compiled.state.body_during(actor, &self.compiled.cut, Ticks::from_frames(frame))
    }

    pub(super) fn is_seated(&self, index: usize, frame: i32) -> bool {
        self.body(index, frame).posture.seated > 0.5
    }

    pub(super) fn has_fallen(&self, index: usize, frame: i32) -> bool {
        is_falling(self.compiled.mixers[index].playing(Ticks::from_frames(frame)))
    }

    /// Whether someone must get up before they can walk.
    pub(super) fn is_down(&self, index: usize, frame: i32) -> bool {
        self.is_seated(index, frame) || self.has_fallen(index, frame)
    }
}

impl Planner<'_, '_> {
    /// Asks something of an evaluator that can be asked up to one of the action's frames.
    fn evaluate<T>(&self, until: i32, plans_feet: bool, ask: impl FnOnce(&CutEvaluator) -> T) -> T {
        let mut compiled = self.solver.compiled.clone();
        // The frame is the action's already.
        compiled.timing.clock = Default::default();
        if until >= compiled.cut.length {
            // Clips that start after the cut's end are otherwise left for a later cut to start.
            compiled.cut.length = until + 1;
            compiled.timing.length = until + 1;
            self.solver.restart_all_clips(&mut compiled);
        }
        let compiled = Arc::new(compiled);
        let player = Player::without_cuts(Arc::clone(self.solver.resources));
        let moment = Moment::opening(compiled.cut.id, Ticks::from_frames(compiled.start));
        let plans_feet_until = Some(if plans_feet { until } else { -1 });
        ask(&CutEvaluator { plans_feet_until, ..player.evaluator_of(&compiled, &moment) })
    }

    /// Someone on one of the action's frames. Their feet are where their clips have them, which is far quicker to find.
    pub(super) fn posed(&self, index: usize, frame: i32) -> Posed {
        self.evaluate(frame, false, |evaluator| Posed::of(evaluator, index, frame))
    }

    /// The same, with their feet where they were planted.
    pub(super) fn posed_on_their_prints(&self, index: usize, frame: i32) -> Posed {
        self.evaluate(frame, true, |evaluator| Posed::of(evaluator, index, frame))
    }

    /// The frame by which the actor, who has just arrived, has taken their last step.
    pub(super) fn when_feet_rest(&self) -> i32 {
        let last = self.after(0.9);
        self.evaluate(last, true, |evaluator| {
            let feet: Vec<[Vec3; 2]> = (self.now..=last)
                .map(|frame| Posed::of(evaluator, self.index, frame))
                .map(|posed| Side::BOTH.map(|side| posed.joint(Limb::foot(side).bone())))
                .collect();
            let moves = |pair: &[[Vec3; 2]]| (0..2).any(|side| pair[0][side].distance(pair[1][side]) > STILL);
            self.now + feet.windows(2).rposition(moves).map_or(0, |index| index as i32 + 1)
        })
    }

    /// The metres by which someone's limb misses a point in the world on a frame.
    pub(super) fn miss(&self, index: usize, pin: &Pin, point: Vec3) -> f32 {
        self.posed(index, pin.start).contact(pin.limb, pin.shape).distance(point)
    }

    /// Whether someone could lay a hand on a point from where they are now, with room to spare.
    pub(super) fn can_reach(&mut self, index: usize, side: Side, point: Vec3) -> bool {
        let shoulder = self.posed(index, self.now).shoulder(side);
        let point = point + (point - shoulder).normalize_or_zero() * 0.12 * self.build(index).arm;
        self.trial(|planner| {
            let pin = planner.new_pin(Limb::hand(side), HandShape::Grip, [planner.now; 2], [0.0; 2]);
            let pin = Pin { point, ..pin };
            planner.add_pin(index, pin.clone());
            planner.miss(index, &pin, point) < REACHED
        })
    }

    /// Where someone's place is on a frame, with a heading that goes on from those before.
    pub(super) fn step(&self, index: usize, frame: i32) -> WalkStep {
        let solver = &*self.solver;
        let placement = solver.placement(index, &Footing::of(solver.compiled, solver.resources, index), frame);
        let turn = solver.compiled.mixers[index].turn(Ticks::from_frames(frame)).to_degrees();
        let heading = solver.body(index, frame).place.rotation.y + turn;
        WalkStep { position: placement.translation.into(), heading, distance: 0.0 }
    }

    pub(super) fn model(&self, index: usize) -> &Loaded<Model> {
        self.solver.resources.cast[index].rig.model()
    }

    pub(super) fn build(&self, index: usize) -> Build {
        let model = self.model(index);
        let scale = self.solver.body(index, self.now).place.scale;
        let anatomy = Anatomy::of(model);
        let lengths = |limb: Limb| Chain::of(model, limb).map_or([0.0; 2], |chain| chain.lengths());
        let at = |bone: Bone| model.bone(bone).map_or(Vec3::ZERO, |node| model.rest.position(node));
        let palm = palm_length(model, Side::Right);
        let head = anatomy.head.size();
        Build {
            arm: (lengths(Limb::RightHand).iter().sum::<f32>() + 0.8 * palm) * scale,
            palm: palm * scale,
            leg: model.rest.leg * scale,
            thigh: lengths(Limb::RightFoot)[0] * scale,
            trunk: anatomy.trunk * scale,
            shoulder_height: at(Bone::RightUpperArm).y * scale,
            shoulder_width: 0.5 * at(Bone::RightUpperArm).distance(at(Bone::LeftUpperArm)) * scale,
            chest_depth: anatomy.chest_depth.max(0.1 * anatomy.trunk) * scale,
            seat_depth: anatomy.seat_depth * scale,
            thumb_depth: anatomy.thumb_depth * scale,
            // A hat's brim or a bunch of hair makes a head wider than it is to bump into.
            head_radius: (0.5 * head.min_element()).min(1.45 * anatomy.mouth.z.max(0.15 * anatomy.trunk)) * scale,
            head_height: (at(Bone::Head).y + anatomy.mouth.y + 0.7 * anatomy.mouth.z) * scale,
            size: BodySize::of(model, scale),
        }
    }

    /// The set and the standing props. Seats and tables are found in them even where the set is only a picture.
    pub(super) fn solids(&self) -> Arc<Solids> {
        Arc::clone(&self.solver.compiled.stage(self.solver.resources).solids)
    }

    pub(super) fn is_person(&self, index: usize) -> bool {
        !self.solver.resources.scene.actors[index].is_prop && self.model(index).humanoid.is_some()
    }

    pub(super) fn can_act(&self, index: usize) -> Outcome {
        let has_limbs = Limb::ALL.iter().all(|limb| Chain::of(self.model(index), *limb).is_some());
        let is_free = self.solver.body(index, self.now).holder.is_none();
        if has_limbs && is_free { Ok(()) } else { Err(ActionFault::CannotAct(self.id_of(index))) }
    }

    /// The index of someone else or of a prop, who must be there to be seen.
    pub(super) fn present(&self, actor: Option<Id<Actor>>) -> Outcome<usize> {
        let resources = self.solver.resources;
        let index = actor.and_then(|actor| resources.actor_indices.get(&actor).copied());
        let is_another = |index: &usize| *index != self.index && resources.scene.actors[*index].crowd.is_none();
        let index = index.filter(is_another).ok_or(ActionFault::NoTarget)?;
        let is_shown =
            self.solver.body(index, self.now).place.visible && resources.takes_part(self.id_of(index), &self.set());
        if is_shown { Ok(index) } else { Err(ActionFault::Hidden) }
    }

    /// The index of the action's target, who must be a person.
    pub(super) fn partner(&self) -> Outcome<usize> {
        let other = self.present(self.action.target)?;
        if !self.is_person(other) {
            return Err(ActionFault::NoTarget);
        }
        self.can_act(other).map(|()| other)
    }

    pub(super) fn set(&self) -> Set {
        let compiled = &*self.solver.compiled;
        self.solver.resources.scene.set_for(&compiled.state.shared_during(&compiled.cut, Ticks(0)).scenery)
    }
}
