//! The world as a tree sees it. What each acting leaf does with it is in that leaf's module, under `behavior/nodes`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::Vec3;

use super::pawn::{ActiveLine, ActiveMotion, Pawn};
use super::state::{Cutscene, CutsceneTiming, Hit, Owner, WorldState};
use super::{Context, NodeActivity, STEP_SECONDS};
use crate::base::ruby;
use crate::behavior::{
    Actions, Call, EffectRequest, LiveActor, LiveWorld, NodeEvent, Pace, Progress, Status, Step, World,
};
use crate::document::{Action, Actor, Button, Id, Node};
use crate::expression::Datum;
use crate::play::{Player, Story};

/// What one agent is ticked against.
pub(super) struct AgentWorld<'a> {
    pub(super) context: &'a Context,
    pub(super) world: &'a mut WorldState,
    /// The agent's index.
    pub(super) agent: usize,
    pub(super) actor: Option<Id<Actor>>,
    /// Where the trace goes. It is empty when none is wanted.
    pub(super) activity: &'a mut [NodeActivity],
    pub(super) game_actions: &'a mut Actions,
    pub(super) forced: &'a HashMap<Id<Node>, bool>,
}

impl AgentWorld<'_> {
    fn owner(&self, leaf: &Step) -> Owner {
        Owner { agent: self.agent, step: leaf.index, node: leaf.node }
    }
}

impl World for AgentWorld<'_> {
    fn act(&mut self, call: &mut Call) -> Status {
        let Some(kind) = call.step.built_in().filter(|_| !self.game_actions.has(&call.step.kind)) else {
            return self.game_actions.act(call);
        };
        let owner = self.owner(call.step);
        let status =
            kind.act(call, &mut LeafWorld { context: self.context, world: self.world, owner, actor: self.actor });
        if status != Status::Running {
            self.world.release(owner);
        }
        status
    }

    fn halt(&mut self, leaf: &Step) {
        self.game_actions.halt(leaf);
        self.world.release(self.owner(leaf));
    }

    fn observe(&mut self, step: &Step, event: NodeEvent) {
        if let Some(activity) = self.activity.get_mut(step.index) {
            activity.record(event);
        }
    }

    fn force(&mut self, step: &Step) -> Option<bool> {
        self.forced.get(&step.node).copied()
    }
}

/// What one tick of one of Koma's leaves acts on.
struct LeafWorld<'a> {
    context: &'a Context,
    world: &'a mut WorldState,
    owner: Owner,
    actor: Option<Id<Actor>>,
}

impl LiveWorld for LeafWorld<'_> {
    fn actor(&mut self) -> Option<impl LiveActor> {
        let index = self.context.actor_index(self.actor?)?;
        Some(LeafActor { context: self.context, world: self.world, owner: self.owner, index })
    }

    fn emit_event(&mut self, name: String) {
        self.world.events.push(name);
    }

    fn show_hint(&mut self, text: &str) {
        self.world.hint = Some(text.into());
    }

    fn highlight(&mut self, actor: Option<Id<Actor>>) {
        self.world.highlighted = actor;
    }

    fn take_press(&mut self, button: Button) -> bool {
        let Some(index) = self.world.pressed.iter().position(|pressed| *pressed == button) else { return false };
        self.world.pressed.remove(index);
        true
    }

    fn start_effect(&mut self, name: &str, request: EffectRequest) -> Option<()> {
        self.world.start_effect(self.context, name, request, 1.0)
    }

    fn start_cutscene(&mut self, name: &str) -> Option<()> {
        let project = &self.context.project;
        let scene = project.scenes.iter().find(|scene| scene.name == name)?;
        let player = Arc::new(Player::new(project, scene, self.context.player.library()));
        self.world.cutscene = Some(Cutscene {
            story: Story::with_variables(&player, self.world.variables.clone()),
            player,
            owner: self.owner,
            timing: CutsceneTiming { start: self.world.tick, latest: self.world.tick },
        });
        Some(())
    }

    fn is_playing_cutscene(&self) -> bool {
        self.world.cutscene.as_ref().is_some_and(|cutscene| cutscene.owner == self.owner && !cutscene.story.is_over())
    }
}

/// The same, for a leaf whose tree an actor runs.
struct LeafActor<'a> {
    context: &'a Context,
    world: &'a mut WorldState,
    owner: Owner,
    /// The actor's index.
    index: usize,
}

impl LeafActor<'_> {
    fn pawn(&mut self) -> &mut Pawn {
        &mut self.world.pawns[self.index]
    }
}

impl LiveActor for LeafActor<'_> {
    const TICK_SECONDS: f32 = STEP_SECONDS;

    fn position(&self) -> Vec3 {
        self.world.pawns[self.index].position
    }

    fn position_of(&self, other: Id<Actor>) -> Option<Vec3> {
        Some(self.world.pawns[self.context.actor_index(other)?].position)
    }

    fn go_to(&mut self, goal: Vec3, pace: Pace) -> Progress {
        self.world.pawns[self.index].go_to(self.context, self.index, goal, pace)
    }

    fn flee_from(&mut self, threat: Vec3, pace: Pace) {
        self.world.pawns[self.index].flee_from(self.context, self.index, threat, pace);
    }

    fn is_with(&self, place: &Datum) -> bool {
        place.place().is_some_and(|point| self.context.are_together(self.position(), point, place.actor()))
    }

    fn turn_towards(&mut self, direction: Vec3) -> f32 {
        self.pawn().turn_towards(direction)
    }

    fn play_motion(&mut self, name: &str, loops: bool, restarts: bool) -> Option<f32> {
        let clip = self.context.motion(self.index, name)?;
        let seconds = clip.model.clips[clip.index].duration;
        let wanted = ActiveMotion { owner: Some(self.owner), clip, loops, since: self.world.tick };
        // An edit of the leaf's ports shows at once.
        let is_outdated = |playing: &ActiveMotion| {
            playing.owner == wanted.owner && (playing.clip != wanted.clip || playing.loops != loops)
        };
        if restarts || self.pawn().motion.as_ref().is_none_or(is_outdated) {
            self.pawn().motion = Some(wanted);
        }
        Some(seconds)
    }

    fn set_expression(&mut self, name: &str, weight: f32) -> Option<()> {
        let track = self.context.project.expression_named(name)?;
        self.pawn().expressions = BTreeMap::from([(track, weight)]).into();
        Some(())
    }

    fn set_look(&mut self, name: &str, weight: f32) -> Option<()> {
        let track = self.context.project.look_named(name)?;
        Arc::make_mut(&mut self.pawn().looks).insert(track, weight);
        Some(())
    }

    fn look_at(&mut self, target: Datum) {
        self.pawn().gaze_target = target;
    }

    fn spoken_letters(&self, text: &str) -> usize {
        ruby::spoken(text).chars().count()
    }

    fn say(&mut self, text: &str, seconds: f64) {
        let line = ActiveLine { owner: self.owner, text: text.into(), seconds, since: self.world.tick };
        self.pawn().line = Some(line);
    }

    fn begin_action(&mut self, action: Action) -> bool {
        self.world.begin_action(self.context, self.owner, self.index, action)
    }

    fn action_outcome(&self) -> Option<bool> {
        self.world.action_outcome(self.owner)
    }

    fn hit(&mut self, target: Id<Actor>, key: &str, amount: f64) -> Option<()> {
        let target = self.context.actor_index(target)?;
        self.world.hits.push(Hit { attacker: self.index, target, key: key.into(), amount });
        Some(())
    }
}
