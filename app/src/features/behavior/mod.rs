//! The behaviour tree editor and its debugger.

mod add_node;
mod blackboard;
mod cards;
pub(crate) mod commands;
pub(crate) mod files;
mod gestures;
mod layout;
mod messages;
pub(crate) mod play_mode;
mod preparing;
mod record;
mod view;

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Align, Align2, Layout, Rect, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use koma_authoring::prelude::*;
use koma_core::behavior::Definition;
use koma_core::document::{BoardKey, Id, Item, Node, Tree};

use self::layout::TreeLayout;
use self::view::GraphView;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::edits;
use crate::session::tree_trace::TreeTrace;
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{choices, finder, icon, rows, theme};

const BOARD_WIDTH: f32 = 224.0;

const NODE_MENU: &[&[Command]] = &[
    &[Command::AddNode, Command::WrapNode, Command::UnwrapNode, Command::ExtractSubtree],
    &[Command::Copy, Command::Paste, Command::DuplicateNodes, Command::Delete],
    &[Command::DisableNode, Command::FoldNode, Command::DetachNode, Command::MakeRoot],
    &[Command::Breakpoint, Command::ForceSuccess, Command::ForceFailure],
];
const BACKGROUND_MENU: &[&[Command]] = &[&[Command::AddNode, Command::Paste], &[Command::TidyTree, Command::FrameTree]];
const FILE_MENU: &[&[Command]] = &[&[Command::ImportTrees, Command::ExportTrees, Command::ExportPalette]];

/// The tree and the session's version that the layout was laid out for.
type LayoutKey = (Id<Tree>, u64);

#[derive(Default)]
pub(crate) struct BehaviorPanel {
    /// The graph's place on the screen, and the frame of the interface in which it was last drawn there.
    drawn: Option<(Rect, u64)>,
    views: HashMap<Id<Tree>, GraphView>,
    layout: Option<(LayoutKey, Rc<TreeLayout>)>,
    /// The selection that the view was last brought to.
    followed: Option<Item>,
    drag: Option<gestures::Drag>,
    /// The next layout comes of moving nodes by hand, so the view does not follow them.
    holds_still: bool,
    /// The blackboard's width, once its edge has been dragged.
    board_width: Option<f32>,
    query: String,
    starts_search: bool,
    shows_all: bool,
    /// A new key, whose name is to be typed.
    naming: Option<Id<BoardKey>>,
}

impl BehaviorPanel {
    /// `None` while its tab is hidden.
    pub(crate) fn area(&self, context: &egui::Context) -> Option<Rect> {
        self.drawn.filter(|(_, pass)| context.cumulative_pass_nr() <= pass + 1).map(|(area, _)| area)
    }

    pub(crate) fn is_pointed_at(&self, context: &egui::Context) -> bool {
        self.area(context).zip(context.pointer_hover_pos()).is_some_and(|(area, pointer)| area.contains(pointer))
    }

    /// Has the whole tree fitted into view when it is next drawn.
    pub(crate) fn frame_tree(&mut self) {
        self.shows_all = true;
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.drag = None;
    }
}

pub(crate) fn show(panel: &mut BehaviorPanel, context: &mut EditorContext, ui: &mut Ui) {
    let Some(tree) = context.session.shown_tree().cloned() else {
        let text = tr!("behavior-panel-empty");
        return rows::empty_state(ui, icon::TREE_STRUCTURE, &text, |ui| {
            context.commands.labelled_button(ui, Command::NewTree, Emphasis::Primary);
            context.commands.labelled_button(ui, Command::ImportTrees, Emphasis::Filled);
            context.commands.labelled_button(ui, Command::OpenGuard, Emphasis::Quiet);
        });
    };
    let found = commands::nodes_matching(&context.session, &panel.query);
    toolbar(panel, context, ui, &tree, &found);
    let mut rest = ui.available_rect_before_wrap();
    let trace = TreeTrace::of(&context.session, tree.id);
    let part = |ui: &mut Ui, name: &str, rect: Rect| {
        let mut part = ui.new_child(UiBuilder::new().id(ui.id().with(name)).max_rect(rect));
        part.shrink_clip_rect(rect);
        part
    };
    if context.session.play_mode.is_some() && rest.height() > record::HEIGHT {
        let foot;
        (rest, foot) = rest.split_top_bottom_at_y(rest.bottom() - record::HEIGHT);
        record::show(context, &mut part(ui, "record", foot), &tree, trace.as_ref());
    }
    let width = panel.board_width.unwrap_or(BOARD_WIDTH).min(rest.width() * 0.5);
    let (side, area) = rest.split_left_right_at_x(rest.left() + width);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut part(ui, "board", side), |ui| blackboard::show(panel, context, ui, &tree, trace.as_ref()));
    // The board may have changed the tree.
    if let Some(tree) = context.session.shown_tree().filter(|_| area.size().min_elem() > 8.0).cloned() {
        canvas(panel, context, &mut part(ui, "graph", area), &tree, trace.as_ref(), &found);
    }
    let edge = ui.interact(side.with_min_x(side.right()).expand2(vec2(3.0, 0.0)), ui.id().with("edge"), Sense::DRAG);
    if let Some(pointer) = edge.on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos() {
        panel.board_width = Some((pointer.x - rest.left()).max(BOARD_WIDTH / 2.0));
    }
}

/// Leads back from a subtree to each node that calls it.
fn callers(context: &mut EditorContext, ui: &mut Ui, tree: &Tree) {
    let behaviors = &context.session.project().behaviors;
    let nodes = behaviors.trees.iter().flat_map(|tree| tree.nodes.iter().map(move |node| (tree, node)));
    let calls = nodes.filter(
        |(_, node)| matches!(Definition::of(behaviors, node), Definition::Call(Some(called)) if called.id == tree.id),
    );
    let calls: Vec<(Item, String)> =
        calls.map(|(caller, node)| (Item::Node(caller.id, node.id), caller.name.clone())).collect();
    if !calls.is_empty() {
        let button = ui.add(Button::icon(icon::ARROW_BEND_LEFT_UP, tr!("go-to-calling-tree")));
        if let Some(caller) = choices::menu(&button, "", calls) {
            context.session.select([caller]);
        }
    }
}

fn toolbar(panel: &mut BehaviorPanel, context: &mut EditorContext, ui: &mut Ui, tree: &Tree, found: &[Id<Node>]) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        let trees = context.session.project().behaviors.trees.iter().map(|tree| (tree.id, tree.name.clone()));
        if let Some(id) =
            ui.allocate_ui(vec2(160.0, 22.0), |ui| choices::choice(ui, &tr!("tree"), &tree.name, trees)).inner
        {
            context.session.select(Some(Item::Tree(id)));
        }
        callers(context, ui, tree);
        context.commands.icon_buttons(ui, &[NewTree]);
        context.commands.menu_button(ui, Button::icon(icon::FILE_CODE, tr!("tree-files")), FILE_MENU);
        buttons::gap(ui);
        context.commands.labelled_button(ui, AddNode, Emphasis::Quiet);
        context.commands.icon_buttons(ui, &[WrapNode, ExtractSubtree, DisableNode, FoldNode, Breakpoint]);
        buttons::gap(ui);
        context.commands.icon_buttons(ui, &[TidyTree, FrameTree]);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            context.commands.labelled_button(ui, PlayMode, Emphasis::Filled);
            buttons::gap(ui);
            let search = choices::search_box(ui, &mut panel.query, ui.available_width().clamp(20.0, 130.0));
            if !panel.query.trim().is_empty() {
                ui.weak(format!("{} ", found.len()));
            }
            let entered = search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if entered {
                let selected = context.session.selected_nodes();
                let next =
                    found.iter().position(|node| selected == [*node]).map_or(0, |index| (index + 1) % found.len());
                if let Some(node) = found.get(next) {
                    context.session.select_nodes(tree.id, vec![*node]);
                }
            } else if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                panel.query.clear();
            }
            if std::mem::take(&mut panel.starts_search) || entered {
                search.request_focus();
            }
        });
    });
}

/// Lays the tree out if it has changed, and keeps in sight what the designer is working on.
fn arrange(
    panel: &mut BehaviorPanel,
    context: &mut EditorContext,
    tree: &Tree,
    area: Rect,
) -> (Rc<TreeLayout>, GraphView) {
    let graph = &mut *panel;
    let layout_key = (tree.id, context.session.version());
    let old = graph.layout.take().filter(|((laid_out, _), _)| *laid_out == tree.id);
    let layout = old
        .clone()
        .filter(|(key, _)| *key == layout_key)
        .map_or_else(|| Rc::new(TreeLayout::of(tree)), |(_, layout)| layout);
    let mut view = graph
        .views
        .get(&tree.id)
        .map_or_else(|| GraphView::opening(area, layout.bounds()), |saved| saved.moved_to(area, layout.bounds()));
    let selection = context.session.selection();
    // A node that is folded away is stood for by the nearest above it that shows.
    let node = if let Some(Item::Node(_, node)) = selection { Some(*node) } else { None };
    let mut ancestors = std::iter::successors(node, |id| tree.parent(*id)).take(tree.nodes.len());
    let card = ancestors.find_map(|id| layout.card(id));
    if let Some((_, old)) = old.filter(|(key, _)| *key != layout_key && !std::mem::take(&mut graph.holds_still)) {
        // In a wide tree an edit may shift everything by screens, so the view goes along with the nearest parent.
        let mut kept = card.into_iter().flat_map(|card| layout.ancestors(card).skip(1));
        let moved = kept.find_map(|ancestor| Some((old.card(ancestor.node.id)?.rect.center(), ancestor.rect.center())));
        if let Some((from, to)) = moved {
            view.follow(from, to);
        }
        if let Some(card) = card.filter(|card| old.card(card.node.id).is_none()) {
            view.reveal(card.rect);
        }
    }
    if graph.followed.as_ref() != selection {
        let is_hidden = |card: &&layout::Card| !area.intersects(view.rect(card.rect)) || !graph.query.is_empty();
        if let Some(card) = card.filter(is_hidden).filter(|_| context.session.selected().len() == 1) {
            view.reveal(card.rect);
        }
        graph.followed = selection.cloned();
    }
    if std::mem::take(&mut graph.shows_all) {
        view = GraphView::fitting(area, layout.bounds());
    }
    graph.layout = Some((layout_key, Rc::clone(&layout)));
    (layout, view)
}

fn canvas(
    panel: &mut BehaviorPanel,
    context: &mut EditorContext,
    ui: &mut Ui,
    tree: &Tree,
    trace: Option<&TreeTrace>,
    found: &[Id<Node>],
) {
    let area = ui.max_rect();
    let response = ui.interact(area, ui.id().with("sheet"), Sense::CLICK | Sense::DRAG);
    let (layout, mut view) = arrange(panel, context, tree, area);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("tree-graph")));
    panel.drawn = Some((area, ui.ctx().cumulative_pass_nr()));
    view.navigate(&response);
    let canvas = gestures::Canvas { tree: tree.id, layout: &layout, view };
    canvas.interact(panel, context, &response);
    response.context_menu(|ui| {
        context.commands.menu(ui, if context.session.selected_nodes().is_empty() { BACKGROUND_MENU } else { NODE_MENU })
    });
    if response.hovered() && context.services.takes_plain_keys() && !ui.input(|input| input.modifiers.alt) {
        let typed = finder::take_typed(ui.ctx());
        if typed.starts_with(|first: char| first.is_alphabetic() || first == '!' || first == '(') {
            commands::ask_for_node(panel, context, edits::slot_for_node(&context.session), typed);
        }
    }

    let all = context.session.problems();
    let mut problems = HashMap::<_, Vec<_>>::new();
    for problem in all.iter() {
        if let Item::Node(_, node) = problem.item {
            problems.entry(node).or_default().push(problem);
        }
    }
    let selected = context.session.selected_nodes().into_iter().collect();
    let searches = !panel.query.trim().is_empty();
    let found = searches.then(|| found.iter().copied().collect());
    let graph_painter = cards::GraphPainter { context, layout: &layout, view, selected, problems, trace, found };
    ui.painter().rect_filled(area, 0.0, theme::well());
    if layout.cards.len() < 4 {
        let advice = tr!("tree-graph-hint");
        ui.painter().text(
            area.center_bottom() - vec2(0.0, 14.0),
            Align2::CENTER_CENTER,
            advice,
            theme::small_font(),
            theme::text_weak(),
        );
    }
    graph_painter.paint(ui);
    canvas.paint_drag(panel, context, ui.painter());
    view.minimap(ui, &layout, |card| graph_painter.dot_color(card));
    panel.views.insert(tree.id, view);
}
