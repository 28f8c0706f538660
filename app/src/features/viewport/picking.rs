//! What the pointer chooses on the stage: things by a click or a box, nodes of the scenery, and places for commands.

use egui::{Align2, Painter, PointerButton, Pos2, Rect, Response, StrokeKind, vec2};
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::document::{Item, SetLayout, StageGroup};
use koma_core::geometry::{Owner, Proposal};

use super::{ViewportPanel, crowds, guides, marks};
use crate::services::EditorContext;
use crate::services::scenery::SceneryChange;
use crate::session::surfaces::Support;
use crate::session::{Session, edits};
use crate::ui::screen::Screen;
use crate::ui::{overlay, theme};

/// A command that acts where the pointer is. With the pointer outside the viewport, it waits for a click there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PointerCommand {
    AddMark,
    StandHere,
    SelectNode,
}

#[derive(Default)]
pub(super) struct Picking {
    pending: Option<PointerCommand>,
    /// Where the box that is being dragged began.
    pub(super) box_corner: Option<Pos2>,
}

pub(crate) fn run(panel: &mut ViewportPanel, context: &mut EditorContext, command: PointerCommand) {
    let session = &mut context.session;
    let is_done = match command {
        PointerCommand::AddMark => session.pointed_place(Support::Ground).map(|place| edits::add_mark(session, place)),
        PointerCommand::StandHere => stand_here(context),
        PointerCommand::SelectNode => pointed_node(session).map(|node| session.select([node])),
    };
    panel.picking.pending = is_done.is_none().then_some(command);
}

/// Moves the scenery so that the floor under the pointer comes to where the actors are. `None` if there is no floor there.
fn stand_here(context: &mut EditorContext) -> Option<()> {
    let session = &mut context.session;
    let floor = session.pointed_place(Support::Ground)?;
    let set = session.set_of(session.layout_in_use());
    let layout = SetLayout { position: (set.layout.position - floor).map(rounded), ..SetLayout::clone(&set.layout) };
    let mut change = SceneryChange::of_layout(session, &session.set_in_use())?;
    change.placement = Some(Proposal { layout, has_floor: !set.ground_shown });
    // The view goes along, so that it is the actors who seem to move.
    if let Some(mut view) = session.view.free_camera() {
        view.position -= floor;
        view.target -= floor;
        session.view.set_free(view);
    } else if let Some(mut view) = session.view.top() {
        view.center -= floor;
        session.view.set_top(view);
    }
    change.start(context);
    Some(())
}

fn pointed_node(session: &Session) -> Option<Item> {
    let Owner::Scenery(node) = session.surfaces().cast(session.pointer_ray?)?.owner else { return None };
    Some(Item::SetNode(session.shown_scenery()?.model.node_key(node)))
}

/// Keeps track of the pointer, and returns whether a click is for a command that waits for one.
pub(super) fn interact(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    response: &Response,
    screen: &Screen,
) -> bool {
    // The handles over the picture share its menu.
    if !egui::Popup::is_any_open(&response.ctx) {
        let pointer = response.ctx.pointer_hover_pos();
        let pointer = pointer.filter(|pointer| response.contains_pointer() && screen.rect.contains(*pointer));
        context.session.pointer_ray = pointer.map(|pointer| context.session.ray(screen, pointer));
    }
    if response.ctx.input(|input| input.key_pressed(egui::Key::Escape)) || response.secondary_clicked() {
        panel.picking.pending = None;
    }
    let Some(command) = panel.picking.pending else { return false };
    if response.clicked() {
        run(panel, context, command);
    }
    true
}

/// Selects what was clicked. A plain click on the scenery selects nothing, so that it stays a way of letting go.
pub(super) fn click(session: &mut Session, response: &Response, clicked: Option<Item>) {
    let extends = response.clicked() && response.ctx.input(|input| input.modifiers.command || input.modifiers.shift);
    let Some(clicked) = clicked else {
        // A right click on the ground keeps the selected actor, whom its menu can send there.
        if response.double_clicked() || response.triple_clicked() {
            session.select(pointed_node(session));
        } else if response.clicked() && !extends {
            session.select(None);
        }
        return;
    };
    if response.secondary_clicked() && session.selected_on_stage().contains(&clicked) {
        return;
    }
    // A click takes a whole group, and the next goes into it.
    let is_open = |group: &&StageGroup| {
        group.members().any(|member| session.is_selected(&member))
            || (!extends && session.selected() == [Item::Group(group.id)])
    };
    let group = session.scene().group_of(&clicked).filter(|group| !is_open(group));
    let item = group.map_or(clicked, |group| Item::Group(group.id));
    if extends { session.toggle(&item) } else { session.select([item]) }
}

/// A drag with Ctrl draws a box, and with Shift too adds to the selection. Returns whether one is being drawn.
pub(super) fn drag_box(panel: &mut ViewportPanel, session: &mut Session, response: &Response, screen: &Screen) -> bool {
    let (origin, modifiers) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
    if response.drag_started_by(PointerButton::Primary) && modifiers.command {
        panel.picking.box_corner = origin;
    }
    let Some(corner) = panel.picking.box_corner else { return false };
    if !response.dragged() {
        panel.picking.box_corner = None;
        let area = Rect::from_two_pos(corner, response.interact_pointer_pos().unwrap_or(corner));
        let kept = session.selected().iter().filter(|item| modifiers.shift && item.is_on_stage());
        let mut items: Vec<Item> = kept.cloned().collect();
        for item in within(panel, session, screen, area) {
            let item = session.scene().group_of(&item).map_or(item, |group| Item::Group(group.id));
            if !items.contains(&item) {
                items.push(item);
            }
        }
        session.select(items);
    }
    true
}

/// The actors and marks whose middles are in a part of the picture.
fn within(panel: &ViewportPanel, session: &Session, screen: &Screen, area: Rect) -> Vec<Item> {
    let figures = session.frame().shot.figures;
    let bodies = figures.iter().filter_map(|figure| Some((figure.actor?, figure.bounds())));
    let crowds = session.scene().actors.iter().filter(|actor| actor.crowd.is_some());
    let crowds = crowds.filter_map(|actor| Some((actor.id, crowds::bounds(session, actor.id)?)));
    let actors = bodies.chain(crowds).map(|(actor, bounds)| (Item::Actor(actor), bounds.center()));
    let marks = marks::shown(panel, session, screen).into_iter().map(|mark| (Item::Mark(mark.name), mark.position));
    let is_inside = |point: Vec3| screen.to_screen(point).is_some_and(|point| area.contains(point));
    marks.chain(actors).filter(|(_, middle)| is_inside(*middle)).map(|(item, _)| item).collect()
}

pub(super) fn paint(panel: &ViewportPanel, session: &Session, painter: &Painter, screen: &Screen) {
    if let Some((corner, pointer)) = panel.picking.box_corner.zip(painter.ctx().pointer_latest_pos()) {
        let fill = theme::accent().gamma_multiply(0.12);
        painter.rect(Rect::from_two_pos(corner, pointer), 0.0, fill, (1.0, theme::accent()), StrokeKind::Inside);
    }
    let Some(command) = panel.picking.pending else { return };
    let advice = match command {
        PointerCommand::AddMark => tr!("click-where-the-mark-goes"),
        PointerCommand::StandHere => tr!("click-the-floor-to-stand-on"),
        PointerCommand::SelectNode => tr!("click-a-node-of-the-scenery"),
    };
    overlay::badge(painter, Align2::CENTER_TOP, screen.rect.center_top() + vec2(0.0, 16.0), advice);
    if let Some(place) = session.pointed_place(Support::Ground).filter(|_| command != PointerCommand::SelectNode) {
        guides::ring(painter, screen, place);
    }
}
