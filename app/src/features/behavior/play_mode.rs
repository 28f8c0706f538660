//! Runs play mode: its clock, its keys, its breakpoints and its steps.

use egui::Key;
use glam::Vec3;
use koma_core::behavior::Writer;
use koma_core::document::{Button, Id, Tree};
use koma_core::expression::Datum;
use koma_core::play::live::{Input, STEP};

use super::{BehaviorPanel, preparing};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::jobs::JobKind;
use crate::session::Session;

/// The most ticks in one frame of the interface. Past that the run slows down, and the editor does not.
const MAX_TICKS_PER_FRAME: u32 = 10;
const BUTTONS: [(Key, Button); 3] = [(Key::F, Button::Strike), (Key::E, Button::Confirm), (Key::Q, Button::Cancel)];

pub(crate) fn toggle(context: &mut EditorContext) {
    context.services.jobs.abandon(JobKind::PlayNavigation);
    if context.session.play_mode.take().is_some() {
        return;
    }
    context.session.start_play_mode();
    context.session.view.look_through_camera();
    context.commands.push(Command::ShowViewport);
    if context.session.shown_tree().is_some() {
        context.commands.push(Command::ShowBehavior);
    }
}

pub(crate) fn has_breakpoint(session: &Session) -> bool {
    session.selected_node().is_some_and(|node| session.breakpoints.contains(&node.id))
}

/// Runs the ticks that are due.
pub(crate) fn advance(panel: &BehaviorPanel, context: &mut EditorContext) {
    let now = context.services.egui.input(|input| input.time);
    let is_pointer_on_graph = panel.is_pointed_at(&context.services.egui);
    let listens = context.services.takes_plain_keys() && !is_pointer_on_graph;
    let free = context.session.view.free_camera();
    let selected = context.session.selected_actor();
    let is_ready = preparing::is_ready(context);
    let Some(run) = &mut context.session.play_mode else { return };
    run.watched = selected.or(run.watched);
    run.is_pointer_on_graph = is_pointer_on_graph;
    if run.is_paused || !is_ready {
        run.clock = None;
        return;
    }
    let ahead = free.unwrap_or_else(|| run.simulation.camera());
    let ahead = (ahead.target - ahead.position).with_y(0.0).normalize_or(Vec3::NEG_Z);
    context.services.egui.input(|input| {
        let is_down = |key: Key| listens && !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
        let axis = |[less, more]: [Key; 2]| f32::from(is_down(more)) - f32::from(is_down(less));
        let steer = ahead * axis([Key::S, Key::W]) + ahead.cross(Vec3::Y) * axis([Key::A, Key::D]);
        run.input.steer = if steer == Vec3::ZERO { run.input.steer } else { steer };
        run.input.walks = input.modifiers.shift;
        let pressed = BUTTONS.into_iter().filter(|(key, button)| is_down(*key) && !run.input.held.contains(button));
        run.input.held.extend(pressed.map(|(_, button)| button).collect::<Vec<_>>());
    });
    let reached = run.clock.unwrap_or(now).max(now - (STEP * MAX_TICKS_PER_FRAME).as_secs_f64());
    let due = ((now - reached) / STEP.as_secs_f64()) as u32;
    run.clock = Some(reached + (STEP * due).as_secs_f64());
    run_ticks(context, due);
    context.services.egui.request_repaint_after(STEP / 2);
}

fn run_ticks(context: &mut EditorContext, count: u32) {
    let is_ready = count > 0 && preparing::is_ready(context);
    let Some(run) = context.session.play_mode.as_mut().filter(|_| is_ready) else { return };
    let stop = (0..count).find_map(|_| run.step(&context.session.breakpoints));
    run.input = Input::default();
    if let Some((actor, node)) = stop {
        run.is_paused = true;
        run.watched = actor;
        run.stop = Some((run.simulation.tick(), node.clone()));
        context.session.select(Some(node));
        context.commands.push(Command::ShowBehavior);
    }
}

pub(crate) fn toggle_pause(session: &mut Session) {
    if let Some(run) = &mut session.play_mode {
        run.is_paused ^= true;
    }
}

/// Forwards goes through the record, and runs a new tick at its end.
pub(crate) fn step(context: &mut EditorContext, by: i64) {
    let Some(run) = &mut context.session.play_mode else { return };
    let tick = run.simulation.tick().saturating_add_signed(by);
    run.seek(tick);
    run_ticks(context, u32::from(context.session.simulation().is_some_and(|simulation| simulation.tick() < tick)));
}

pub(crate) fn go_to_decision(session: &mut Session, is_next: bool) {
    let Some((tree, run)) = session.shown_tree().map(|tree| tree.id).zip(session.play_mode.as_mut()) else { return };
    let now = run.simulation.tick();
    let mut ticks = run.decisions(tree).iter().map(|decision| decision.tick);
    let tick = if is_next { ticks.find(|tick| *tick > now) } else { ticks.rfind(|tick| *tick < now) };
    run.seek(tick.unwrap_or(if is_next { u64::MAX } else { 0 }));
}

pub(crate) fn toggle_breakpoints(session: &mut Session) {
    let is_on = has_breakpoint(session);
    for node in session.selected_nodes() {
        if is_on {
            session.breakpoints.remove(&node);
        } else {
            session.breakpoints.insert(node);
        }
    }
}

pub(crate) fn forced_result(session: &Session) -> Option<bool> {
    session.simulation()?.forced.get(&session.selected_node()?.id).copied()
}

/// Forcing the same result again lets the nodes run.
pub(crate) fn force(session: &mut Session, succeeds: bool) {
    let is_on = forced_result(session) == Some(succeeds);
    let nodes = session.selected_nodes();
    let Some(forced) = session.play_mode.as_mut().map(|run| &mut run.simulation.forced) else { return };
    for node in nodes {
        if is_on {
            forced.remove(&node);
        } else {
            forced.insert(node, succeeds);
        }
    }
}

pub(crate) fn write_blackboard(session: &mut Session, tree: Id<Tree>, slot: usize, value: Datum) {
    let Some(run) = &mut session.play_mode else { return };
    let agent = run.agent_running(tree).map(|index| &mut run.simulation.agents_mut()[index]);
    if !agent.is_some_and(|agent| agent.instance.write(slot, value, Writer::Outside)) {
        session.decline(label!("the-value-was-not-changed"), tr!("mapped-key-type-differs"));
    }
}
