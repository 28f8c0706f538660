//! Where an actor's pins are at a time, as the pipeline's [`Contacts`].

use glam::{Affine3A, Vec3};

use super::evaluator::CutEvaluator;
use super::pins::{Anchor, PlayedPin, SceneryNode};
use super::{Moment, Player};
use crate::animation::anatomy::palm_length;
use crate::animation::contacts::{Contacts, LimbGoal};
use crate::animation::ik::{self, Chain};
use crate::animation::{STEP_CLOCK, Sample};
use crate::base::time::Ticks;
use crate::document::{Body, Cut, Gaze, Id, Lane, Limb, Posture};
use crate::geometry::NodePoses;
use crate::motion::pipeline;

/// The share of an arm's length within which two hands that are pinned to each other meet.
const MEETING_REACH: f32 = 0.93;

/// The pose in which a pin finds the actor that it is on. Each finds theirs in the next one down, so that actors who are
/// pinned to each other settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// Held, and turned by look-at.
    Shown,
    /// With their own pins.
    Pinned,
    /// In their posture, without their pins.
    Unpinned,
}

/// How one pin is met at a moment.
#[derive(Clone, Debug)]
pub struct PinContact<'a> {
    /// The pin.
    pub played: &'a PlayedPin,
    /// How much of the limb it has, once its easing, the keyed weight and any later pins are counted.
    pub weight: f32,
    /// Its point in the world. `None` while what it is on is gone or hidden.
    pub point: Option<Vec3>,
}

/// The same gaze with less of a turn in the chest, which would pull pinned hands out of reach.
pub(super) fn steadied(gaze: &Gaze, contacts: &Contacts) -> Gaze {
    Gaze { chest: gaze.chest * (1.0 - contacts.grip()), ..gaze.clone() }
}

impl Player {
    /// The pins that hold in a cut at some time, in order of start. Some belong to earlier cuts, and some to actions.
    pub fn pins(&self, cut: Id<Cut>) -> &[PlayedPin] {
        self.index_of(cut).map_or(&[], |index| &self.compiled_cut(index).pins)
    }

    /// The pins that have any hold at a moment, with their targets in their pure poses.
    pub fn pin_contacts<'a>(&'a self, moment: &'a Moment) -> Vec<PinContact<'a>> {
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        let mut contacts: Vec<PinContact> = Vec::new();
        for played in &evaluator.compiled.pins {
            let Some(index) = self.actor_index(played.actor) else { continue };
            let weight = evaluator.pin_weight(played, now, &evaluator.body(index, now));
            if weight > 0.0 {
                let is_under = |other: &&mut PinContact| {
                    other.played.actor == played.actor && other.played.pin.limb == played.pin.limb
                };
                for earlier in contacts.iter_mut().filter(is_under) {
                    earlier.weight *= 1.0 - weight;
                }
                let point = evaluator.world_goal(index, played, now, Reading::Pinned).map(|goal| goal.point);
                contacts.push(PinContact { played, weight, point });
            }
        }
        contacts
    }
}

impl CutEvaluator<'_> {
    /// An actor's posture and pins. `others` is the pose that their targets are found in; with none, pins are left out.
    pub(super) fn contacts(&self, actor_index: usize, time: Ticks, body: &Body, others: Option<Reading>) -> Contacts {
        let scale = body.place.scale;
        let posture = &body.posture;
        let posture = Posture {
            seat_height: posture.seat_height / scale,
            table_height: posture.table_height / scale,
            table_distance: posture.table_distance / scale,
            carry_width: posture.carry_width / scale,
            ..posture.clone()
        };
        let mut contacts = Contacts { posture, ..Contacts::default() };
        let Some(others) = others else { return contacts };
        let actor = self.actor_id(actor_index);
        let mut to_model = None;
        for played in self.compiled.pins.iter().filter(|played| played.actor == actor) {
            let weight = self.pin_weight(played, time, body);
            let goal = match played.anchor {
                _ if weight == 0.0 => None,
                Anchor::Actor { index, node } if index == actor_index => Some(LimbGoal { on: node, ..goal_of(played) }),
                _ => self.world_goal(actor_index, played, time, others).map(|goal| {
                    moved(
                        goal,
                        *to_model.get_or_insert_with(|| self.place_for(actor_index, time, body, others).inverse()),
                    )
                }),
            };
            contacts.goals.extend(goal.map(|goal| LimbGoal { weight, arc: goal.arc / scale, ..goal }));
        }
        contacts
    }

    fn pin_weight(&self, played: &PlayedPin, time: Ticks, body: &Body) -> f32 {
        played.pin.presence(self.action_time(time)) * body.pin_weights.of(played.pin.limb)
    }

    /// `None` while what the pin is on is gone or hidden.
    fn world_goal(&self, actor_index: usize, played: &PlayedPin, time: Ticks, others: Reading) -> Option<LimbGoal> {
        let goal = goal_of(played);
        let space = match &played.anchor {
            Anchor::Missing => return None,
            Anchor::World => Affine3A::IDENTITY,
            Anchor::Scenery(scenery) => self.node_space(scenery, time)?,
            &Anchor::Actor { index, node } => {
                let body = self.body(index, time);
                let is_disabled = self.player.scene().lanes.disabled.contains(&Lane::Actor(self.actor_id(index)));
                if !body.place.visible || is_disabled {
                    return None;
                }
                if let Some(hand) = self.hand_held_back(played, time) {
                    return self.meeting_goal((actor_index, goal.limb), (index, hand), time, goal);
                }
                let bone = node.map(|node| self.bone_for(index, node, time, &body, others));
                self.place_for(index, time, &body, others) * bone.unwrap_or_default()
            }
        };
        Some(moved(goal, space))
    }

    /// From a node of the scenery to the world. `None` while it is hidden.
    fn node_space(&self, scenery: &SceneryNode, time: Ticks) -> Option<Affine3A> {
        NodePoses::of(&self.scene_state(time)).node_to_world(&scenery.model, &scenery.layout, scenery.node)
    }

    /// From a bone's space to its actor's, as another's pin reads it.
    fn bone_for(&self, actor_index: usize, node: usize, time: Ticks, body: &Body, reading: Reading) -> Affine3A {
        let actor = self.actor_id(actor_index);
        let is_on_another =
            |played: &PlayedPin| matches!(played.anchor, Anchor::Actor { index, .. } if index != actor_index);
        if reading == Reading::Shown
            && !self.compiled.pins.iter().any(|played| played.actor == actor && is_on_another(played))
        {
            // Their figure then waits for nobody's, and is worked out anyway.
            return self
                .held_figure(actor_index, self.timing(actor_index, time, body).hold, Affine3A::IDENTITY)
                .bone_space(node);
        }
        ik::bone_space(self.rig(actor_index).model(), node, &self.pose_for(actor_index, time, body, reading).pose)
    }

    /// An actor's pose as another's pin reads it.
    pub(super) fn pose_for(&self, actor_index: usize, time: Ticks, body: &Body, reading: Reading) -> Sample {
        match reading {
            Reading::Unpinned => self.pose_reading(actor_index, time, body, None),
            Reading::Pinned => self.pose_reading(actor_index, time, body, Some(Reading::Unpinned)),
            Reading::Shown => {
                let hold = self.timing(actor_index, time, body).hold;
                let body = self.body(actor_index, hold.time);
                let input = self.pose_input(actor_index, hold.time, &body, Some(Reading::Pinned));
                let gaze = steadied(&body.gaze, &input.contacts);
                let fraction = STEP_CLOCK.fraction_at(hold.time, self.player.scene().rate);
                let dynamics = self.dynamics(actor_index, hold, &body);
                pipeline::shown_pose(self.rig(actor_index), input, &dynamics, fraction, &gaze, 0.0)
            }
        }
    }

    /// An actor's placement in the world, with any holder read alike.
    fn place_for(&self, actor_index: usize, time: Ticks, body: &Body, reading: Reading) -> Affine3A {
        let place_time = if reading == Reading::Shown { self.timing(actor_index, time, body).place_time } else { time };
        let held_body = (place_time != time).then(|| self.body(actor_index, place_time));
        let body = held_body.as_ref().unwrap_or(body);
        self.anchor_reading(time, body, 0, reading) * self.local_placement(actor_index, place_time, body)
    }

    /// The hand that a pin is on, if that is pinned back to the pin's own.
    fn hand_held_back(&self, played: &PlayedPin, time: Ticks) -> Option<Limb> {
        let (other, hand) = played.held_hand()?;
        let action_time = self.action_time(time);
        let holds_back = |pin: &PlayedPin| {
            (pin.actor, pin.pin.limb) == (other, hand)
                && pin.pin.presence(action_time) > 0.0
                && pin.held_hand() == Some((played.actor, played.pin.limb))
        };
        self.compiled.pins.iter().any(holds_back).then_some(hand)
    }

    /// One of two hands that are pinned to each other. They meet palm to palm, as near to where their motions have them as
    /// both arms reach.
    fn meeting_goal(
        &self,
        ours: (usize, Limb),
        theirs: (usize, Limb),
        time: Ticks,
        goal: LimbGoal,
    ) -> Option<LimbGoal> {
        let arm = |(index, limb): (usize, Limb)| {
            let body = self.body(index, time);
            let model = self.rig(index).model();
            let chain = Chain::of(model, limb)?;
            let pose = self.pose_for(index, time, &body, Reading::Unpinned).pose;
            let placement = self.place_for(index, time, &body, Reading::Unpinned);
            let reach = (MEETING_REACH * chain.length() + 0.7 * palm_length(model, limb.side())) * body.place.scale;
            let [shoulder, hand] = [chain.root(&pose), chain.tip(&pose)].map(|point| placement.transform_point3(point));
            Some(Arm { shoulder, hand, reach })
        };
        // Both work it out in the same order, and so agree.
        let leader = ours.min(theirs);
        let arms = [arm(leader)?, arm(ours.max(theirs))?];
        let mut point = arms[0].hand.midpoint(arms[1].hand);
        for _ in 0..8 {
            let [first, second] =
                arms.each_ref().map(|arm| arm.shoulder + (point - arm.shoulder).clamp_length_max(arm.reach) - point);
            point += 0.8 * (first + second);
        }
        let across = Vec3::Y.cross(arms[1].shoulder - arms[0].shoulder) * leader.1.side().sign();
        Some(LimbGoal {
            point,
            normal: if ours == leader { across } else { -across },
            direction: point - arms[usize::from(ours != leader)].shoulder,
            ..goal
        })
    }
}

/// In the world.
struct Arm {
    shoulder: Vec3,
    hand: Vec3,
    reach: f32,
}

fn goal_of(played: &PlayedPin) -> LimbGoal {
    let pin = &played.pin;
    LimbGoal { arc: pin.arc, ..LimbGoal::new(pin.limb, pin.shape, pin.point, pin.normal, pin.direction) }
}

fn moved(goal: LimbGoal, by: Affine3A) -> LimbGoal {
    let [normal, direction] = [goal.normal, goal.direction].map(|vector| by.transform_vector3(vector));
    LimbGoal { point: by.transform_point3(goal.point), normal, direction, ..goal }
}
