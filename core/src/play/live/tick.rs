//! One tick of the world: the player, then each tree with its sensors, and then what comes of both.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{Quat, Vec3};

use super::actions::AgentWorld;
use super::pawn::Pawn;
use super::state::{Snapshot, WorldState};
use super::{Agent, Context, Input, NodeActivity, STEP};
use crate::animation::eye_position;
use crate::behavior::{Actions, Writer};
use crate::document::{Actor, Id, Node};
use crate::expression::Datum;

/// Metres between two actors' middles, under which they push each other apart.
const PERSONAL_SPACE: f32 = 0.6;
/// Radians by which a push is turned aside, so that someone who is walked straight into is walked round.
const SIDESTEP: f32 = 0.3;

/// The share of a step up or down that a body has yet to make after each tick.
const STAIR_LAG: f32 = 0.6;

impl Snapshot {
    /// Everyone as they are on the scene's first frame.
    pub(super) fn opening(context: &Context) -> Self {
        let moment = context.player.moment_at(0);
        let state = context.player.state(&moment);
        let evaluator = context.player.evaluator(&moment);
        let pawn = |(index, actor): (usize, &Actor)| {
            let actor = state.actor(actor.id);
            let foothold = evaluator.foothold(index, moment.time);
            Pawn {
                position: actor.place.position + Vec3::Y * foothold.offset,
                is_grounded: foothold.is_on_ground,
                heading: actor.place.rotation.y.to_radians(),
                scale: actor.place.scale,
                posture: evaluator.contacts(index, moment.time, &evaluator.body(index, moment.time), None).posture,
                expressions: actor.expressions.into(),
                looks: actor.looks.into(),
                ..Pawn::default()
            }
        };
        let mut opening = Self::default();
        opening.world.pawns = context.scene().actors.iter().enumerate().map(pawn).collect();
        opening.sync_agents(context, &mut Actions::default());
        opening.sense(context);
        opening
    }

    pub(super) fn tick(
        &mut self,
        context: &Context,
        input: &Input,
        game_actions: &mut Actions,
        forced: &HashMap<Id<Node>, bool>,
    ) {
        self.world.begin_tick();
        let heights: Vec<f32> = self.world.pawns.iter().map(|pawn| pawn.position.y).collect();
        self.land_hits(context);
        self.world.take_input(context, input);
        self.sync_agents(context, game_actions);
        self.sense(context);
        self.tick_agents(context, game_actions, forced);
        if self.world.cutscene.is_none() {
            self.world.follow_actions(context);
        }
        for (actor, height) in heights.into_iter().enumerate() {
            self.world.avoid_others_and_aim_gaze(context, actor);
            let pawn = &mut self.world.pawns[actor];
            pawn.lag = STAIR_LAG * (pawn.lag + height - pawn.position.y);
        }
    }

    /// Lands those of the tick before. A tree so sees a blow, and the record shows it, in the tick that answers it.
    fn land_hits(&mut self, context: &Context) {
        let actors = &context.scene().actors;
        for hit in std::mem::take(&mut self.world.hits) {
            self.world.pawns[hit.target].last_hit = Some(self.world.tick);
            if let Some(agent) = self.agents.iter_mut().find(|agent| agent.actor == Some(actors[hit.target].id))
                && let Some(slot) = agent.instance.program().slot(&hit.key)
            {
                let old = agent.instance.read(slot).and_then(|(value, _)| value.number()).unwrap_or(0.0);
                agent.instance.write(slot, Datum::Number(old + hit.amount), Writer::Hit(actors[hit.attacker].id));
            }
        }
    }

    /// Brings the agents into line with the project as it is now.
    fn sync_agents(&mut self, context: &Context, game_actions: &mut Actions) {
        let scene = context.scene();
        let of_actors = scene.actors.iter().filter_map(|actor| Some((Some(actor.id), actor.tree?)));
        let wanted = of_actors.chain(scene.tree.map(|tree| (None, tree)));
        // What a leaf owns is marked with its agent's index, so if any agent comes or goes, all are halted.
        let is_recast = !self.agents.iter().map(|agent| (agent.actor, agent.tree)).eq(wanted.clone());
        let now = self.world.now();
        for (index, agent) in self.agents.iter_mut().enumerate() {
            let mut world = AgentWorld {
                context,
                world: &mut self.world,
                agent: index,
                actor: agent.actor,
                activity: &mut [],
                game_actions,
                forced: &HashMap::new(),
            };
            if is_recast {
                agent.instance.halt(now, &mut world);
            }
            if let Some(program) = context.programs.get(&agent.tree)
                && !Arc::ptr_eq(program, agent.instance.program())
            {
                agent.instance.adopt(program, now, &mut world);
                agent.activity = vec![NodeActivity::default(); program.steps().len()];
            }
        }
        if is_recast {
            let mut old = std::mem::take(&mut self.agents);
            for (actor, tree) in wanted {
                self.agents.push(match old.iter().position(|agent| agent.actor == actor && agent.tree == tree) {
                    Some(index) => old.remove(index),
                    None => Agent::new(actor, tree, &context.programs[&tree]),
                });
            }
        }
    }

    fn sense(&mut self, context: &Context) {
        for agent in &mut self.agents {
            self.world.sense(context, agent);
        }
    }

    fn tick_agents(&mut self, context: &Context, game_actions: &mut Actions, forced: &HashMap<Id<Node>, bool>) {
        let now = self.world.now();
        for (index, agent) in self.agents.iter_mut().enumerate() {
            agent.activity.fill(NodeActivity::default());
            if self.world.cutscene.as_ref().is_some_and(|cutscene| cutscene.owner.agent != index) {
                continue;
            }
            let mut world = AgentWorld {
                context,
                world: &mut self.world,
                agent: index,
                actor: agent.actor,
                activity: &mut agent.activity,
                game_actions,
                forced,
            };
            agent.instance.tick(now, &mut world);
        }
    }
}

impl WorldState {
    /// Simulated time.
    fn now(&self) -> Duration {
        STEP * self.tick as u32
    }

    /// Counts the tick, and drops what belonged only to the one before.
    fn begin_tick(&mut self) {
        self.tick += 1;
        self.events.clear();
        self.effects.retain(|effect| effect.ticks.contains(&self.tick));
        for pawn in &mut self.pawns {
            pawn.gait = None;
        }
    }

    fn avoid_others_and_aim_gaze(&mut self, context: &Context, actor: usize) {
        let push = self.push_on(context, actor);
        let pawn = &self.pawns[actor];
        let acted = pawn.acted.as_ref().map(|acted| acted.gaze_point);
        self.pawns[actor].gaze_point = acted.unwrap_or_else(|| self.gaze_point(context, &pawn.gaze_target));
        if push != Vec3::ZERO {
            self.pawns[actor].shove(context, actor, push);
        }
    }

    /// How far an actor who is travelling has to move to be out of the others.
    fn push_on(&self, context: &Context, actor: usize) -> Vec3 {
        let pawn = &self.pawns[actor];
        if pawn.gait.is_none() || pawn.acted.is_some() || !context.scene().actors[actor].is_solid {
            return Vec3::ZERO;
        }
        let push_from = |other: usize| {
            let away = (pawn.position - self.pawns[other].position).with_y(0.0);
            Quat::from_rotation_y(SIDESTEP) * away.normalize_or(Vec3::X) * (PERSONAL_SPACE - away.length()).max(0.0)
        };
        let is_touching = |other: usize| {
            let offset = pawn.position - self.pawns[other].position;
            let is_on_the_same_storey = context.solids().is_none() || offset.y.abs() < 2.0 * PERSONAL_SPACE;
            offset.with_y(0.0).length_squared() < PERSONAL_SPACE.powi(2) && is_on_the_same_storey
        };
        let is_solid = |other: usize| context.is_live(other) && context.scene().actors[other].is_solid;
        (0..self.pawns.len())
            .filter(|&other| other != actor && is_touching(other) && is_solid(other))
            .map(push_from)
            .sum()
    }

    fn gaze_point(&self, context: &Context, target: &Datum) -> Option<Vec3> {
        let Some(actor) = target.actor().and_then(|actor| context.actor_index(actor)) else { return target.place() };
        let model = context.model(actor);
        Some(self.pawns[actor].placement().transform_point3(eye_position(model, &model.rest_pose())))
    }
}
