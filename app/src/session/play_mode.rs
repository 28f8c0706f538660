//! A run of play mode, and the record of what each tree chose in it.

use std::collections::{HashMap, HashSet};

use koma_core::document::{Actor, Id, Item, Node, Tree};
use koma_core::play::live::{Input, NavigationNeed, Simulation};

use super::Session;
use super::story_preview::StoryPreview;

/// From this tick on, an agent was doing something else.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) tick: u64,
    pub(crate) active_node: Option<(Id<Tree>, Id<Node>)>,
}

pub(crate) struct PlayModeRun {
    pub(crate) simulation: Simulation,
    pub(crate) is_paused: bool,
    /// Whose run the debugger shows, of several with the same tree.
    pub(crate) watched: Option<Id<Actor>>,
    /// What the player has done since the last tick, so that no tap is too short.
    pub(crate) input: Input,
    /// The latest events, each with its tick.
    pub(crate) fired: Vec<(u64, String)>,
    /// The tick at which a breakpoint last paused the run, and its node.
    pub(crate) stop: Option<(u64, Item)>,
    /// The cutscene that is playing, as its sound needs it.
    pub(crate) cutscene_preview: Option<StoryPreview>,
    /// Each actor's decisions, the oldest first.
    decisions: HashMap<Option<Id<Actor>>, Vec<Decision>>,
    /// The clock's time, in seconds, that the ticks have reached.
    pub(crate) clock: Option<f64>,
    /// While the pointer is on the graph, letters are typed there, and steer nobody.
    pub(crate) is_pointer_on_graph: bool,
    /// The navigation meshes that a job has built for the run.
    pub(crate) prepared: Vec<NavigationNeed>,
    /// The run waits for more of those.
    pub(crate) is_preparing: bool,
}

impl PlayModeRun {
    /// The agent that runs a tree, or calls it.
    pub(crate) fn agent_running(&self, tree: Id<Tree>) -> Option<usize> {
        let agents = self.simulation.agents().iter().enumerate();
        let running = agents.filter(|(_, agent)| {
            agent.tree == tree || agent.instance.program().steps().iter().any(|step| step.tree == tree)
        });
        running.min_by_key(|(_, agent)| agent.actor != self.watched).map(|(index, _)| index)
    }

    pub(crate) fn decisions(&self, tree: Id<Tree>) -> &[Decision] {
        let watched =
            self.agent_running(tree).and_then(|index| self.decisions.get(&self.simulation.agents()[index].actor));
        watched.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        self.simulation.seek(tick);
        self.is_paused = true;
        self.input = Input::default();
        self.cutscene_preview = None;
    }

    /// Runs a tick. Returns a breakpoint that it came to: a node that did not give what it gave in the tick before.
    pub(crate) fn step(&mut self, breakpoints: &HashSet<Id<Node>>) -> Option<(Option<Id<Actor>>, Item)> {
        let before = self.simulation.cutscene_timing().filter(|_| self.cutscene_preview.is_some());
        self.simulation.step(&self.input);
        self.input.goal = None;
        self.input.choice = None;
        self.cutscene_preview =
            self.simulation.cutscene().zip(self.simulation.cutscene_timing()).map(|((player, story), timing)| {
                let kept =
                    self.cutscene_preview.take().filter(|_| before.is_some_and(|before| before.start == timing.start));
                let route_version = (before != Some(timing)).then_some(self.simulation.tick());
                kept.unwrap_or_else(|| StoryPreview::new(player, 0)).following(player, story, route_version)
            });
        let simulation = &self.simulation;
        let tick = self.simulation.tick();
        let mut stop = None;
        self.fired.retain(|(at, _)| (tick.saturating_sub(90)..tick).contains(at));
        self.fired.extend(simulation.events().iter().map(|name| (tick, name.clone())));
        for agent in simulation.agents() {
            let steps = agent.instance.program().steps();
            let decisions = self.decisions.entry(agent.actor).or_default();
            decisions.truncate(decisions.partition_point(|decision| decision.tick < tick));
            decisions.drain(
                ..decisions.partition_point(|decision| decision.tick <= *simulation.record().start()).saturating_sub(1),
            );
            let active_node = agent.active_step().map(|step| (steps[step].tree, steps[step].node));
            if decisions.last().is_none_or(|last| last.active_node != active_node) {
                decisions.push(Decision { tick, active_node });
            }
            let before = simulation.agents_at(tick - 1).iter().find(|earlier| earlier.actor == agent.actor);
            let earlier_status = |node: Id<Node>| {
                let activities = before
                    .into_iter()
                    .flat_map(|earlier| earlier.instance.program().steps().iter().zip(&earlier.activity));
                activities.filter(|(step, _)| step.node == node).find_map(|(_, activity)| activity.status)
            };
            let mut ticked = steps
                .iter()
                .zip(&agent.activity)
                .filter(|(step, activity)| activity.status.is_some() && breakpoints.contains(&step.node));
            let changed = ticked.find(|(step, activity)| activity.status != earlier_status(step.node));
            stop = stop.or(changed.map(|(step, _)| (agent.actor, Item::Node(step.tree, step.node))));
        }
        stop
    }
}

impl Session {
    /// Play mode's run, while there is one.
    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.play_mode.as_ref().map(|run| &run.simulation)
    }

    pub(crate) fn start_play_mode(&mut self) {
        self.step_to(self.playhead());
        self.runs_started += 1;
        self.play_mode = Some(PlayModeRun {
            simulation: Simulation::new(self.project(), self.player()),
            is_paused: false,
            watched: self.selected_actor(),
            input: Input::default(),
            fired: Vec::new(),
            stop: None,
            cutscene_preview: None,
            decisions: HashMap::new(),
            clock: None,
            is_pointer_on_graph: false,
            prepared: Vec::new(),
            is_preparing: false,
        });
    }
}
