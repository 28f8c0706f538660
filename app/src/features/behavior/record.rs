//! The record of a run: what the watched actor was doing at each tick. Dragging along it rewinds.

use egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{Item, Tree};
use koma_core::play::live::STEP;

use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::tree_trace::TreeTrace;
use crate::session::{names, node_text};
use crate::ui::{buttons, choices, rows, theme, tr};

pub(super) const HEIGHT: f32 = theme::TOOLBAR_HEIGHT + 30.0;
/// The strip stands for no fewer ticks than this, so that it does not stretch wildly at first.
const MIN_TICKS: u64 = 300;
/// The colours of the blocks. None is red, which would read as a failure.
const BLOCK_COLORS: [fn() -> egui::Color32; 5] =
    [theme::layer_clip, theme::motion_clip, theme::expression_clip, theme::line_clip, theme::shot_clip];

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, tree: &Tree, trace: Option<&TreeTrace>) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        context.commands.icon_buttons(ui, &[PreviousDecision, PreviousTick, PauseRun, NextTick, NextDecision]);
        let tick = context.session.play_mode.as_ref().map_or(0, |run| run.simulation.tick());
        let time = format!("{}  {:.2} s", tr(messages::tick_number(tick)), STEP.as_secs_f64() * tick as f64);
        ui.add_sized([130.0, 20.0], egui::Label::new(egui::RichText::new(time).font(theme::time_font(11.5))));
        watched(context, ui, tree);
        buttons::gap(ui);
        let text = match (trace, context.session.selected_nodes().last()) {
            (Some(trace), Some(node)) => trace.explain(&context.session, *node),
            (Some(_), None) => tr!("record-select-hint"),
            (None, _) => tr!("record-tree-unused"),
        };
        ui.add(egui::Label::new(text).truncate());
    });
    strip(context, ui, tree);
}

/// A choice of whose run to show, where several share the tree.
fn watched(context: &mut EditorContext, ui: &mut Ui, tree: &Tree) {
    let Some(run) = &context.session.play_mode else { return };
    let name = |actor: Option<_>| names::item_name(&context.session, &actor.map_or(Item::Scene, Item::Actor));
    let agents = run.simulation.agents();
    let Some(shown) = run.agent_running(tree.id) else { return };
    let sharing = agents.iter().filter(|agent| agent.tree == agents[shown].tree);
    let options: Vec<_> = sharing.map(|agent| (agent.actor, name(agent.actor))).collect();
    if options.len() > 1 {
        let current = name(agents[shown].actor);
        let picked =
            ui.allocate_ui(vec2(110.0, 22.0), |ui| choices::choice(ui, &tr!("watched"), &current, options)).inner;
        if let Some((actor, run)) = picked.zip(context.session.play_mode.as_mut()) {
            run.watched = actor;
        }
    }
}

fn strip(context: &mut EditorContext, ui: &mut Ui, tree: &Tree) {
    let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let rect = whole.shrink2(vec2(8.0, 4.0));
    let behaviors = context.session.project().behaviors.clone();
    let Some(run) = context.session.play_mode.as_mut().filter(|_| rect.width() > 1.0) else { return };
    let record = run.simulation.record();
    let now = run.simulation.tick();
    response.widget_info(|| WidgetInfo {
        value: Some(now as f64),
        ..WidgetInfo::labeled(WidgetType::Slider, true, tr!("record"))
    });
    let first = *record.start();
    let span = (record.end() + 1 - record.start()).max(MIN_TICKS) as f32;
    let x_of = |tick: u64| rect.left() + rect.width() * tick.saturating_sub(first) as f32 / span;
    let painter = ui.painter_at(whole);
    let decisions = run.decisions(tree.id);
    painter.rect_filled(rect, theme::RADIUS, theme::well());
    let ends = decisions.iter().skip(1).map(|decision| decision.tick).chain([record.end() + 1]);
    for (decision, end) in decisions.iter().zip(ends) {
        let block = Rect::from_x_y_ranges(x_of(decision.tick)..=x_of(end), rect.y_range());
        let Some((tree, node)) = decision.active_node else {
            continue;
        };
        let color = BLOCK_COLORS[(node.bits() % BLOCK_COLORS.len() as u64) as usize]();
        painter.rect_filled(block.with_max_x((block.right() - 1.0).max(block.left() + 0.6)), 2.0, color);
        if let Some(node) = behaviors.tree(tree).filter(|_| block.width() > 24.0).and_then(|tree| tree.node(node)) {
            let title = node_text::title(&behaviors, node);
            rows::elided(&painter, block.shrink2(vec2(4.0, 0.0)), &title, theme::small_font(), theme::text_strong());
        }
    }
    painter.rect_filled(rect.with_min_x(x_of(now + 1)), 0.0, theme::well().gamma_multiply(0.55));
    painter.vline(x_of(now), whole.shrink(1.0).y_range(), (2.0, theme::accent()));
    if let Some(pointer) = response.interact_pointer_pos() {
        // A click near a change goes to the very tick that made it.
        let near = decisions
            .iter()
            .map(|decision| (decision.tick, (x_of(decision.tick) - pointer.x).abs()))
            .filter(|(_, distance)| *distance < 4.0);
        let snapped = near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(tick, _)| tick);
        run.seek(snapped.unwrap_or(first + ((pointer.x - rect.left()) / rect.width() * span) as u64));
        ui.ctx().request_repaint();
    }
}
