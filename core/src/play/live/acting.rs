//! Starts the actions that trees ask for, and has pawns follow them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::action_timeline::ActionTimeline;
use super::pawn::{ActiveGait, Pawn};
use super::state::{Owner, WorldState};
use super::{Context, STEP_SECONDS};
use crate::animation::contacts::LimbGoal;
use crate::base::time::Ticks;
use crate::behavior::{EffectRequest, Pace, Progress};
use crate::document::{Action, ActionKind, Group, Id, Mask};
use crate::expression::Datum;
use crate::motion::gait_speed;
use crate::play::SolvedAction;
use crate::play::contacts::Reading;
use crate::play::evaluator::CutEvaluator;
use crate::play::walks::SHORT_WAY;

/// Metres from its target at which an action takes over the walk. Until then the target may move, and the leaf may be halted.
const NEAR: f32 = 1.6;

/// What an action asks of one body in one tick.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Acted {
    pub(super) goals: Vec<LimbGoal>,
    /// Weights, by the names of their tracks.
    pub(super) face: BTreeMap<String, f32>,
    pub(super) gaze_point: Option<Vec3>,
}

/// An action that a leaf has started.
#[derive(Clone, Debug)]
pub(super) struct ActionRun {
    pub(super) owner: Owner,
    id: Id<Action>,
    succeeds: bool,
}

impl WorldState {
    /// See [`crate::behavior::LiveActor::begin_action`].
    pub(super) fn begin_action(&mut self, context: &Context, owner: Owner, index: usize, mut action: Action) -> bool {
        let opening = context.player.moment_at(0);
        let mark = context.player.marks(&opening).into_iter().find(|mark| mark.name == action.mark);
        if mark.is_none() {
            action.node = std::mem::take(&mut action.mark);
        }
        let timeline = self.timeline.get_or_insert_with(|| ActionTimeline::new(context));
        let loose_prop = action.prop.and_then(|prop| context.actor_index(prop));
        let loose_prop =
            loose_prop.filter(|prop| timeline.evaluate(|cut, time| cut.body(*prop, time).holder.is_none()));
        let other = loose_prop.or(action.target.and_then(|target| context.actor_index(target)));
        let place = other.map(|other| self.pawns[other].position).or(action.point).or(mark.map(|mark| mark.position));
        let is_far = |place: &Vec3| (*place - self.pawns[index].position).with_y(0.0).length() > NEAR;
        let stays = matches!(action.kind, ActionKind::Point | ActionKind::Slide | ActionKind::StandUp);
        if let Some(place) = place.filter(|place| !stays && is_far(place))
            && self.pawns[index].go_to(context, index, place, Pace { gait: action.gait, speed: None })
                == Progress::Going
        {
            return false;
        }
        let actor = context.scene().actors[index].id;
        let target = action.target.filter(|_| action.kind != ActionKind::Point);
        if [Some(actor), target, action.prop].into_iter().flatten().any(|actor| timeline.is_busy(actor)) {
            return false;
        }
        let id = action.id;
        let solved = timeline.begin_cut(context, &self.pawns, Some((actor, action)));
        self.action_runs.push(ActionRun { owner, id, succeeds: solved.is_some_and(|solved| solved.fault.is_none()) });
        true
    }

    /// See [`crate::behavior::LiveActor::action_outcome`].
    pub(super) fn action_outcome(&self, owner: Owner) -> Option<bool> {
        let Some(run) = self.action_runs.iter().find(|run| run.owner == owner) else { return Some(false) };
        let mut under_way = self.timeline.iter().flat_map(ActionTimeline::under_way);
        under_way.all(|action| action.id != run.id).then_some(run.succeeds)
    }

    /// Has whoever is down and was sent somewhere get up, and moves all who are in an action on by a tick.
    pub(super) fn follow_actions(&mut self, context: &Context) {
        for index in 0..self.pawns.len() {
            if let Some(towards) = self.pawns[index].rises_towards.take() {
                let timeline = self.timeline.get_or_insert_with(|| ActionTimeline::new(context));
                let actor = context.scene().actors[index].id;
                if !timeline.is_busy(actor) {
                    let action = Action { kind: ActionKind::StandUp, point: Some(towards), ..Action::default() };
                    timeline.begin_cut(context, &self.pawns, Some((actor, action)));
                }
            }
        }
        let Some(timeline) = &mut self.timeline else { return };
        let before = (timeline.cut().cut.id, timeline.now());
        timeline.advance(context, &self.pawns);
        timeline.evaluate(|evaluator, time| {
            for (index, pawn) in self.pawns.iter_mut().enumerate() {
                let actor = context.scene().actors[index].id;
                let actions: Vec<&SolvedAction> =
                    timeline.under_way().filter(|action| action.involves(actor)).collect();
                if !actions.is_empty() || pawn.acted.is_some() {
                    pawn.follow(evaluator, index, time, &actions);
                }
            }
        });
        let cut = &timeline.cut().cut;
        let passed = before.1..timeline.now();
        let cues =
            cut.effects.iter().filter(|cue| cut.id == before.0 && passed.contains(&Ticks::from_frames(cue.start)));
        for cue in cues.cloned().collect::<Vec<_>>() {
            let request = EffectRequest { on: Datum::Vector(cue.position), bone: String::new(), target: Datum::Unset };
            self.start_effect(context, &cue.effect, request, cue.scale);
        }
    }
}

impl Pawn {
    /// Takes its place, posture and pins from a cut. With no `actions` left, it is free again.
    fn follow(&mut self, evaluator: &CutEvaluator, index: usize, time: Ticks, actions: &[&SolvedAction]) {
        let actor = evaluator.actor_id(index);
        let body = evaluator.body(index, time);
        let contacts = evaluator.contacts(index, time, &body, Some(Reading::Pinned));
        self.position = evaluator.pure_placement(index, time, &body).translation.into();
        self.heading = body.place.rotation.y.to_radians() + evaluator.compiled.mixers[index].turn(time);
        self.is_grounded = evaluator.foothold(index, time).is_on_ground;
        self.posture = contacts.posture;
        self.itinerary = None;

        let playing = evaluator.compiled.mixers[index].playing(time).into_iter();
        let over = playing.map(|playing| playing.clip).rfind(|clip| clip.mask == Mask::Over);
        if over.as_ref().map(|clip| clip.id) != self.over.as_ref().map(|clip| clip.id) {
            self.over = over.map(Arc::new);
        }
        let mut walks = evaluator.compiled.walks.iter().filter(|walk| walk.actor == actor && walk.has_gait);
        let walk = walks.find(|walk| (walk.start..walk.end()).contains(&(time.frame() as i32)));
        self.gait = walk.filter(|walk| walk.path.length() > SHORT_WAY).map(|walk| {
            let seconds = evaluator.player.scene().rate.seconds(Ticks::from_frames(walk.end() - walk.start)) as f32;
            let natural = gait_speed(evaluator.rig(index).model(), walk.gait) * self.scale;
            ActiveGait { gait: walk.gait, tempo: walk.path.length() / (natural * seconds.max(STEP_SECONDS)).max(1e-6) }
        });

        let mut face = evaluator.actor_state(index, time).expressions;
        let tracks = || actions.iter().flat_map(|action| &action.parts.keys).map(|run| &run.track);
        face.retain(|name, _| tracks().any(|track| track.group == Group::Face(actor) && track.name == *name));
        let acted =
            Acted { goals: contacts.goals.to_vec(), face, gaze_point: evaluator.gaze_target(index, time, &body) };
        self.acted = (!actions.is_empty()).then(|| acted.into());
    }
}
