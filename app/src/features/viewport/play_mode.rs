//! The viewport in play mode: clicks steer the player, and each actor's tree says what it is doing.

use egui::{Align2, Painter, Response, Ui, vec2};
use glam::{Quat, Vec3};
use koma_core::document::{Camera, Item, Sensor, SensorKind};
use koma_core::frame::Frame;
use koma_core::play::live::Agent;

use super::ground::Ground;
use super::{ViewportPanel, messages, story};
use crate::services::{EditorContext, picture};
use crate::session::node_text;
use crate::session::play_mode::PlayModeRun;
use crate::ui::overlay::{self, badge};
use crate::ui::screen::Screen;
use crate::ui::{navigation, theme, tr};

/// Metres above the feet at which walls are looked for.
const EYE_HEIGHT: f32 = 1.35;
/// Metres short of a wall at which a cone ends, so that it is not put on the wall's top.
const BEFORE_A_WALL: f32 = 0.05;
/// The points at which each side of a cone is put on the ground.
const SIDE_POINTS: u8 = 12;

pub(super) fn show(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &mut Ui, response: &Response) {
    let Some(play_mode) = &context.session.play_mode else { return };
    let is_running = !play_mode.is_paused;
    let is_in_cutscene = play_mode.simulation.is_in_a_cutscene();
    let free = context.session.view.free_camera().filter(|_| !is_in_cutscene);
    let aspect = context.session.scene().aspect();
    let mut camera: Camera = free.clone().unwrap_or_else(|| play_mode.simulation.camera());
    // A game fills its window, and a cutscene keeps its shape.
    let aspect = if is_in_cutscene || free.is_some() {
        aspect
    } else {
        response.rect.shrink(8.0).aspect_ratio().clamp(1.0, 2.6)
    };
    if free.is_none() {
        // A lens goes by the longer side, and a wide window is to show more, not less.
        camera.lens *= (16.0 / 9.0 / aspect).min(1.0);
    }
    let screen = Screen::new(response.rect, aspect, &camera, free.is_some(), ui.pixels_per_point());
    let mut frame = play_mode.simulation.frame_from(screen.view, screen.aspect());
    if panel.shows_navigation && !is_in_cutscene {
        panel.navigation.show(context, &mut frame);
    }
    if !is_in_cutscene && let Some(moved) = navigation::navigate(response, &screen, &camera, false) {
        context.session.view.set_free(moved);
    }
    click(context, response, &screen, &frame);
    picture::show(context, ui, super::picture_id(), &screen, &frame, is_running);
    let painter = ui.painter_at(screen.rect);
    let Some(play_mode) = &context.session.play_mode else { return };
    if !is_in_cutscene {
        for agent in play_mode.simulation.agents().iter() {
            label(context, &painter, &screen, &frame, agent);
        }
        sensors(context, &painter, &screen);
    }
    let stop = play_mode.stop.as_ref().filter(|(tick, _)| *tick == play_mode.simulation.tick());
    let stop = stop.and_then(|(_, node)| node_text::item_name(&context.session.project().behaviors, node));
    let keys = match context.session.scene().player() {
        _ if let Some(node) = stop => tr(messages::stopped_at_breakpoint(&node)),
        _ if play_mode.is_preparing => tr!("finding-where-to-walk"),
        _ if !is_running => tr!("play-mode-paused-hint"),
        _ if is_in_cutscene => tr!("e-goes-on-q-skips"),
        _ if play_mode.is_pointer_on_graph => tr!("play-mode-steer-hint"),
        Some(player) => tr(messages::play_mode_controls(&player.name)),
        None => tr!("play-mode-no-player"),
    };
    badge(&painter, Align2::LEFT_BOTTOM, screen.rect.left_bottom() + vec2(12.0, -9.0), keys);
    for (row, (_, name)) in
        (0_u8..6).zip(play_mode.fired.iter().rev().filter(|(tick, _)| *tick <= play_mode.simulation.tick()))
    {
        let place = screen.rect.left_top() + vec2(12.0, 9.0 + 24.0 * f32::from(row));
        badge(&painter, Align2::LEFT_TOP, place, tr(messages::event_fired(name)));
    }
    super::point_handles::show(context, ui, &screen);
}

/// On an actor it selects them, on the ground it sends the player there, and in a cutscene it goes on.
fn click(context: &mut EditorContext, response: &Response, screen: &Screen, frame: &Frame) {
    let Some(pointer) =
        response.interact_pointer_pos().filter(|position| response.clicked() && screen.rect.contains(*position))
    else {
        return;
    };
    let actor = super::actor_at(screen, frame, pointer);
    let player = context.session.scene().player().map(|actor| actor.id);
    let feet = context.session.simulation().zip(player).and_then(|(simulation, player)| simulation.position(player));
    let goal = feet.and_then(|feet| Ground::at_level(&context.session, feet.y).under(screen, pointer));
    let Some(PlayModeRun { simulation, input, .. }) = &mut context.session.play_mode else { return };
    if simulation.is_in_a_cutscene() {
        input.choice = story::choice_at(&frame.captions, screen, pointer);
        input.held.push(koma_core::document::Button::Confirm);
    } else if let Some(actor) = actor {
        context.session.select(Some(Item::Actor(actor)));
    } else {
        input.goal = goal;
    }
}

/// Over an actor's head: what they are doing, and the number that the player's blows change.
fn label(context: &EditorContext, painter: &Painter, screen: &Screen, frame: &Frame, agent: &Agent) {
    let behaviors = &context.session.project().behaviors;
    let key = &context.session.scene().controls.key;
    let figure = frame.shot.figures.iter().find(|figure| figure.actor.is_some() && figure.actor == agent.actor);
    let Some(top) =
        figure.map(|figure| figure.bounds()).and_then(|bounds| screen.to_screen(bounds.center().with_y(bounds.max.y)))
    else {
        return;
    };
    let step = agent.active_step().map(|index| &agent.instance.program().steps()[index]);
    let active_node =
        step.and_then(|step| behaviors.tree(step.tree)?.node(step.node)).map(|node| node_text::title(behaviors, node));
    let words: Vec<String> =
        active_node.into_iter().chain(agent.instance.get(key).map(|value| format!("{key} {value}"))).collect();
    if !words.is_empty() {
        badge(painter, Align2::CENTER_BOTTOM, top - vec2(0.0, 10.0), words.join("  ·  "));
    }
}

/// What the sensors of the tree on show cover, on the ground: all of them in play mode, and otherwise the selected one.
pub(super) fn sensors(context: &EditorContext, painter: &Painter, screen: &Screen) {
    let session = &context.session;
    let Some(tree) = context.session.shown_tree() else { return };
    let agent = session
        .play_mode
        .as_ref()
        .and_then(|play_mode| Some(&play_mode.simulation.agents()[play_mode.agent_running(tree.id)?]));
    let is_shown = |sensor: &&Sensor| agent.is_some() || session.selection() == Some(&Item::Sensor(tree.id, sensor.id));
    for sensor in tree.sensors.iter().filter(is_shown) {
        let stance = match context.session.simulation().zip(agent) {
            Some((run, agent)) => agent.actor.and_then(|actor| run.position(actor).zip(run.heading(actor))),
            None => session.scene().actors.iter().find(|actor| actor.tree == Some(tree.id)).map(|actor| {
                let place = session.state().actor(actor.id).place;
                let feet = session.player().position(&session.moment(), actor.id).unwrap_or(place.position);
                (feet, place.rotation.y.to_radians())
            }),
        };
        let ((middle, heading), degrees) = match (sensor.kind, stance) {
            (SensorKind::Zone, _) => ((sensor.center, 0.0), 360.0),
            (SensorKind::Range, Some(stance)) => (stance, 360.0),
            (SensorKind::Sight, Some(stance)) => (stance, sensor.angle),
            _ => continue,
        };
        let turn = |step: u8| Quat::from_rotation_y(heading + (degrees * (f32::from(step) / 48.0 - 0.5)).to_radians());
        let ground = Ground::at_level(session, middle.y);
        // Sight stops at walls.
        let reach = |way: Vec3| match sensor.kind {
            SensorKind::Sight => {
                ground.sight(middle + Vec3::Y * EYE_HEIGHT, way, sensor.reach + BEFORE_A_WALL) - BEFORE_A_WALL
            }
            _ => sensor.reach,
        };
        let mut outline: Vec<Vec3> =
            (0..=48).map(|step| turn(step) * Vec3::Z).map(|way| middle + way * reach(way)).collect();
        if degrees < 360.0 {
            let side = |end: Vec3| {
                (0..SIDE_POINTS).map(move |step| middle.lerp(end, f32::from(step) / f32::from(SIDE_POINTS)))
            };
            outline = side(outline[0]).chain(outline.iter().copied()).chain(side(outline[48]).rev()).collect();
        }
        let points: Vec<_> = outline.into_iter().map(|point| screen.to_screen(ground.near(point))).collect();
        let value =
            agent.and_then(|agent| agent.instance.read(agent.instance.program().slot_in(tree.id, &sensor.key)?));
        let color = if value.is_some_and(|(datum, _)| datum.is_true()) { theme::key() } else { theme::accent() };
        for run in points.split(Option::is_none) {
            overlay::line(painter, run.iter().flatten().copied().collect(), color);
        }
    }
}
