//! Play mode as the editor runs it: its clock, its keys, its breakpoints and the record of what each tree chose.

use std::collections::{HashMap, HashSet};

use egui::Key;
use glam::Vec3;
use koma_core::behavior::Writer;
use koma_core::document::{Actor, Button, Id, Item, Node, Tree};
use koma_core::expression::Datum;
use koma_core::play::live::{Input, STEP, Simulation};

use super::Editor;
use super::layout::Tab;
use super::rehearsal::Rehearsal;
use crate::ui::tr;

/// The most ticks in one frame of the interface. Past that the run slows down, and the editor does not.
const MOST_CATCHING_UP: u32 = 10;
pub(crate) const BUTTONS: [(Key, Button); 3] =
    [(Key::F, Button::Strike), (Key::E, Button::Confirm), (Key::Q, Button::Cancel)];

/// From this tick on, a mind was doing something else.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) tick: u64,
    pub(crate) doing: Option<(Id<Tree>, Id<Node>)>,
}

pub(crate) struct Live {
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
    pub(super) heard: Option<Rehearsal>,
    /// By actor.
    decisions: HashMap<Option<Id<Actor>>, Vec<Decision>>,
    /// The clock's time, in seconds, that the ticks have reached.
    clock: Option<f64>,
}

impl Live {
    /// The mind that runs a tree, or calls it.
    pub(crate) fn mind_running(&self, tree: Id<Tree>) -> Option<usize> {
        let minds = self.simulation.minds().iter().enumerate();
        let running = minds
            .filter(|(_, own)| own.tree == tree || own.instance.program().steps().iter().any(|step| step.tree == tree));
        running.min_by_key(|(_, own)| own.actor != self.watched).map(|(index, _)| index)
    }

    pub(crate) fn decisions(&self, tree: Id<Tree>) -> &[Decision] {
        let own = self.mind_running(tree).and_then(|index| self.decisions.get(&self.simulation.minds()[index].actor));
        own.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        self.simulation.seek(tick);
        (self.is_paused, self.input, self.heard) = (true, Input::default(), None);
    }

    /// Runs a tick. Returns a breakpoint that it came to: a node that did not give what it gave in the tick before.
    fn step(&mut self, breakpoints: &HashSet<Id<Node>>) -> Option<(Option<Id<Actor>>, Item)> {
        let before = self.simulation.cutscene_turns().filter(|_| self.heard.is_some());
        self.simulation.step(&self.input);
        (self.input.goal, self.input.choice) = (None, None);
        self.heard =
            self.simulation.cutscene().zip(self.simulation.cutscene_turns()).map(|((player, story), turns)| {
                let kept = self.heard.take().filter(|_| before.is_some_and(|own| own.start == turns.start));
                let turn = (before != Some(turns)).then_some(self.simulation.tick());
                kept.unwrap_or_else(|| Rehearsal::new(player, 0)).following(player, story, turn)
            });
        let (simulation, tick, mut stop) = (&self.simulation, self.simulation.tick(), None);
        self.fired.retain(|(at, _)| (tick.saturating_sub(90)..tick).contains(at));
        self.fired.extend(simulation.events().iter().map(|name| (tick, name.clone())));
        for mind in simulation.minds() {
            let (steps, decisions) = (mind.instance.program().steps(), self.decisions.entry(mind.actor).or_default());
            decisions.truncate(decisions.partition_point(|own| own.tick < tick));
            decisions
                .drain(..decisions.partition_point(|own| own.tick <= *simulation.record().start()).saturating_sub(1));
            let doing = mind.doing().map(|step| (steps[step].tree, steps[step].node));
            if decisions.last().is_none_or(|own| own.doing != doing) {
                decisions.push(Decision { tick, doing });
            }
            let before = simulation.minds_at(tick - 1).iter().find(|own| own.actor == mind.actor);
            let was = |node: Id<Node>| {
                let marks = before.into_iter().flat_map(|own| own.instance.program().steps().iter().zip(&own.marks));
                marks.filter(|(step, _)| step.node == node).find_map(|(_, mark)| mark.status)
            };
            let mut ticked = steps
                .iter()
                .zip(&mind.marks)
                .filter(|(step, mark)| mark.status.is_some() && breakpoints.contains(&step.node));
            let changed = ticked.find(|(step, mark)| mark.status != was(step.node));
            stop = stop.or(changed.map(|(step, _)| (mind.actor, Item::Node(step.tree, step.node))));
        }
        stop
    }
}

impl Editor {
    /// Play mode's run, while there is one.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.session.live.as_ref().map(|live| &live.simulation)
    }

    pub(super) fn toggle_play_mode(&mut self) {
        if self.session.live.take().is_some() {
            return;
        }
        self.step_to(self.session.playhead());
        let (simulation, watched) =
            (Simulation::new(self.session.project(), self.session.player()), self.session.actor_in_hand());
        let (input, fired, decisions) = Default::default();
        self.session.live = Some(Live {
            simulation,
            is_paused: false,
            watched,
            input,
            fired,
            decisions,
            clock: None,
            stop: None,
            heard: None,
        });
        self.audio.mixed = None;
        self.viewport.look_through_camera();
        self.show_tab(Tab::Viewport);
        if self.tree().is_some() {
            self.show_tab(Tab::Behavior);
        }
    }

    /// Runs the ticks that are due.
    pub(super) fn advance_live(&mut self) {
        let (now, listens) = (
            self.context.input(|input| input.time),
            self.takes_plain_keys() && !self.graph.is_pointed_at(&self.context),
        );
        let (free, selected) = (self.viewport.free_camera(), self.session.actor_in_hand());
        let Some(live) = &mut self.session.live else { return };
        live.watched = selected.or(live.watched);
        if live.is_paused {
            return live.clock = None;
        }
        let ahead = free.unwrap_or_else(|| live.simulation.camera());
        let ahead = (ahead.target - ahead.position).with_y(0.0).normalize_or(Vec3::NEG_Z);
        self.context.input(|input| {
            let is_down =
                |key: Key| listens && !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
            let axis = |[less, more]: [Key; 2]| f32::from(is_down(more)) - f32::from(is_down(less));
            let steer = ahead * axis([Key::S, Key::W]) + ahead.cross(Vec3::Y) * axis([Key::A, Key::D]);
            live.input.steer = if steer == Vec3::ZERO { live.input.steer } else { steer };
            live.input.walks = input.modifiers.shift;
            let pressed = BUTTONS.into_iter().filter(|(key, own)| is_down(*key) && !live.input.held.contains(own));
            live.input.held.extend(pressed.map(|(_, own)| own).collect::<Vec<_>>());
        });
        let reached = live.clock.unwrap_or(now).max(now - (STEP * MOST_CATCHING_UP).as_secs_f64());
        let due = ((now - reached) / STEP.as_secs_f64()) as u32;
        live.clock = Some(reached + (STEP * due).as_secs_f64());
        self.run_ticks(due);
        self.context.request_repaint_after(STEP / 2);
    }

    fn run_ticks(&mut self, count: u32) {
        let Some(live) = self.session.live.as_mut().filter(|_| count > 0) else { return };
        let stop = (0..count).find_map(|_| live.step(&self.session.breakpoints));
        live.input = Input::default();
        if let Some((actor, node)) = stop {
            (live.is_paused, live.watched) = (true, actor);
            live.stop = Some((live.simulation.tick(), node.clone()));
            self.session.select(Some(node));
            self.show_tab(Tab::Behavior);
        }
    }

    pub(super) fn pause_run(&mut self) {
        self.session.live.iter_mut().for_each(|live| live.is_paused ^= true);
    }

    /// Forwards goes through the record, and runs a new tick at its end.
    pub(super) fn step_run(&mut self, by: i64) {
        let Some(live) = &mut self.session.live else { return };
        let tick = live.simulation.tick().saturating_add_signed(by);
        live.seek(tick);
        self.run_ticks(u32::from(self.simulation().is_some_and(|own| own.tick() < tick)));
    }

    pub(super) fn go_to_decision(&mut self, is_next: bool) {
        let Some((tree, live)) = self.tree().map(|own| own.id).zip(self.session.live.as_mut()) else { return };
        let (now, mut ticks) = (live.simulation.tick(), live.decisions(tree).iter().map(|own| own.tick));
        let tick = if is_next { ticks.find(|own| *own > now) } else { ticks.rfind(|own| *own < now) };
        live.seek(tick.unwrap_or(if is_next { u64::MAX } else { 0 }));
    }

    pub(super) fn toggle_breakpoints(&mut self) {
        let is_on = self.is_on(super::Command::Breakpoint) == Some(true);
        for node in self.selected_nodes() {
            _ = if is_on { self.session.breakpoints.remove(&node) } else { self.session.breakpoints.insert(node) };
        }
    }

    pub(super) fn forced_result(&self) -> Option<bool> {
        self.simulation()?.forced.get(&self.node_in_hand()?.id).copied()
    }

    /// Forcing the same result again lets the nodes run.
    pub(super) fn force(&mut self, succeeds: bool) {
        let (is_on, nodes) = (self.forced_result() == Some(succeeds), self.selected_nodes());
        let Some(forced) = self.session.live.as_mut().map(|live| &mut live.simulation.forced) else { return };
        nodes.into_iter().for_each(|node| _ = if is_on { forced.remove(&node) } else { forced.insert(node, succeeds) });
    }

    pub(crate) fn write_live(&mut self, tree: Id<Tree>, slot: usize, value: Datum) {
        let Some(live) = &mut self.session.live else { return };
        let mind = live.mind_running(tree).map(|index| &mut live.simulation.minds_mut()[index]);
        if !mind.is_some_and(|own| own.instance.write(slot, value, Writer::Outside)) {
            self.decline("The value was not changed", tr("The key that it is mapped to holds another type."));
        }
    }
}
