//! The behaviour tree editor and its debugger.

pub(crate) mod adding;
mod board;
mod cards;
mod gestures;
mod lens;
mod record;
pub(crate) mod sheet;
pub(crate) mod trace;
pub(crate) mod wording;

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Align, Align2, Layout, Pos2, Rect, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use koma_authoring::prelude::*;
use koma_core::behavior::catalog::Meaning;
use koma_core::document::{BoardKey, Id, Item, Node, Tree};

use self::lens::Lens;
use self::sheet::Sheet;
use self::trace::Trace;
use crate::editor::{Command, Editor};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{choices, finder, icon, rows, theme, tr};

const BOARD_WIDTH: f32 = 224.0;

const NODE_MENU: &[&[Command]] = &[
    &[Command::AddNode, Command::WrapNode, Command::UnwrapNode, Command::ExtractSubtree],
    &[Command::Copy, Command::Paste, Command::DuplicateNodes, Command::Delete],
    &[Command::DisableNode, Command::FoldNode, Command::DetachNode, Command::MakeRoot],
    &[Command::Breakpoint, Command::ForceSuccess, Command::ForceFailure],
];
const SHEET_MENU: &[&[Command]] = &[&[Command::AddNode, Command::Paste], &[Command::TidyTree, Command::FrameTree]];
const FILE_MENU: &[&[Command]] = &[&[Command::ImportTrees, Command::ExportTrees, Command::ExportPalette]];

/// The tree and the session's version that a sheet was laid out for.
type Stamp = (Id<Tree>, u64);

#[derive(Default)]
pub(crate) struct Graph {
    /// The tree on show. With none, or if it has gone, the project's first is.
    pub(crate) tree: Option<Id<Tree>>,
    /// The graph's place on the screen, and the frame of the interface in which it was last drawn there.
    drawn: Option<(Rect, u64)>,
    lenses: HashMap<Id<Tree>, Lens>,
    sheet: Option<(Stamp, Rc<Sheet>)>,
    /// The selection that the view was last brought to.
    followed: Option<Item>,
    drag: Option<gestures::Drag>,
    /// The next layout comes of moving nodes by hand, so the view does not follow them.
    holds_still: bool,
    /// Once its edge has been dragged.
    board_width: Option<f32>,
    query: String,
    pub(crate) starts_search: bool,
    pub(crate) shows_all: bool,
    /// A new key, whose name is to be typed.
    naming: Option<Id<BoardKey>>,
}

impl Graph {
    /// `None` while its tab is hidden.
    pub(crate) fn area(&self, context: &egui::Context) -> Option<Rect> {
        self.drawn.filter(|(_, pass)| context.cumulative_pass_nr() <= pass + 1).map(|(area, _)| area)
    }

    pub(crate) fn is_pointed_at(&self, context: &egui::Context) -> bool {
        self.area(context).zip(context.pointer_hover_pos()).is_some_and(|(area, pointer)| area.contains(pointer))
    }

    /// A point of the screen on a tree's sheet.
    pub(crate) fn on_sheet(&self, tree: Id<Tree>, point: Pos2) -> Option<Pos2> {
        self.lenses.get(&tree).map(|lens| lens.to_sheet(point))
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.drag = None;
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let Some(tree) = editor.tree().cloned() else {
        let text = tr("A behaviour tree decides what an actor does in play mode. Select an actor, and make one.");
        return rows::empty_state(ui, icon::TREE_STRUCTURE, &text, |ui| {
            editor.labelled_button(ui, Command::NewTree, Emphasis::Primary);
            editor.labelled_button(ui, Command::ImportTrees, Emphasis::Filled);
            editor.labelled_button(ui, Command::OpenGuard, Emphasis::Quiet);
        });
    };
    let found = editor.nodes_matching(&editor.graph.query);
    toolbar(editor, ui, &tree, &found);
    let (mut rest, trace) = (ui.available_rect_before_wrap(), Trace::of(&editor.session, tree.id));
    let part = |ui: &mut Ui, name: &str, rect: Rect| {
        let mut part = ui.new_child(UiBuilder::new().id(ui.id().with(name)).max_rect(rect));
        part.shrink_clip_rect(rect);
        part
    };
    if editor.session.live.is_some() && rest.height() > record::HEIGHT {
        let foot;
        (rest, foot) = rest.split_top_bottom_at_y(rest.bottom() - record::HEIGHT);
        record::show(editor, &mut part(ui, "record", foot), &tree, trace.as_ref());
    }
    let width = editor.graph.board_width.unwrap_or(BOARD_WIDTH).min(rest.width() * 0.5);
    let (side, area) = rest.split_left_right_at_x(rest.left() + width);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut part(ui, "board", side), |ui| board::show(editor, ui, &tree, trace.as_ref()));
    // The board may have changed the tree.
    if let Some(tree) = editor.tree().filter(|_| area.size().min_elem() > 8.0).cloned() {
        canvas(editor, &mut part(ui, "graph", area), &tree, trace.as_ref(), &found);
    }
    let edge = ui.interact(side.with_min_x(side.right()).expand2(vec2(3.0, 0.0)), ui.id().with("edge"), Sense::DRAG);
    if let Some(pointer) = edge.on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos() {
        editor.graph.board_width = Some((pointer.x - rest.left()).max(BOARD_WIDTH / 2.0));
    }
}

/// Leads back from a subtree to each node that calls it.
fn callers(editor: &mut Editor, ui: &mut Ui, tree: &Tree) {
    let behaviors = &editor.session.project().behaviors;
    let nodes = behaviors.trees.iter().flat_map(|own| own.nodes.iter().map(move |node| (own, node)));
    let calls =
        nodes.filter(|(_, node)| matches!(behaviors.meaning(node), Meaning::Call(Some(own)) if own.id == tree.id));
    let calls: Vec<(Item, String)> = calls.map(|(own, node)| (Item::Node(own.id, node.id), own.name.clone())).collect();
    if !calls.is_empty() {
        let button = ui.add(Button::icon(icon::ARROW_BEND_LEFT_UP, tr("Go to a tree that calls it")));
        choices::menu(&button, "", calls).into_iter().for_each(|own| editor.session.select([own]));
    }
}

fn toolbar(editor: &mut Editor, ui: &mut Ui, tree: &Tree, found: &[Id<Node>]) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        let trees = editor.session.project().behaviors.trees.iter().map(|own| (own.id, own.name.clone()));
        if let Some(id) =
            ui.allocate_ui(vec2(160.0, 22.0), |ui| choices::choice(ui, &tr("Tree"), &tree.name, trees)).inner
        {
            editor.session.select(Some(Item::Tree(id)));
        }
        callers(editor, ui, tree);
        editor.icon_buttons(ui, &[NewTree]);
        editor.menu_button(ui, Button::icon(icon::FILE_CODE, tr("Tree files")), FILE_MENU);
        buttons::gap(ui);
        editor.labelled_button(ui, AddNode, Emphasis::Quiet);
        editor.icon_buttons(ui, &[WrapNode, ExtractSubtree, DisableNode, FoldNode, Breakpoint]);
        buttons::gap(ui);
        editor.icon_buttons(ui, &[TidyTree, FrameTree]);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            editor.labelled_button(ui, PlayMode, Emphasis::Filled);
            buttons::gap(ui);
            let search = choices::search_box(ui, &mut editor.graph.query, ui.available_width().clamp(20.0, 130.0));
            if !editor.graph.query.trim().is_empty() {
                ui.weak(format!("{} ", found.len()));
            }
            let entered = search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if entered {
                let selected = editor.selected_nodes();
                let next = found.iter().position(|own| selected == [*own]).map_or(0, |own| (own + 1) % found.len());
                found.get(next).into_iter().for_each(|own| editor.select_nodes(tree.id, vec![*own]));
            } else if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                editor.graph.query.clear();
            }
            if std::mem::take(&mut editor.graph.starts_search) || entered {
                search.request_focus();
            }
        });
    });
}

/// Lays the tree out if it has changed, and keeps in sight what the designer is working on.
fn arrange(editor: &mut Editor, tree: &Tree, area: Rect) -> (Rc<Sheet>, Lens) {
    let (graph, stamp) = (&mut editor.graph, (tree.id, editor.session.version()));
    let old = graph.sheet.take().filter(|((own, _), _)| *own == tree.id);
    let sheet = old.clone().filter(|(own, _)| *own == stamp).map_or_else(|| Rc::new(Sheet::of(tree)), |own| own.1);
    let mut lens = graph
        .lenses
        .get(&tree.id)
        .map_or_else(|| Lens::opening(area, sheet.bounds()), |own| own.moved_to(area, sheet.bounds()));
    let selection = editor.session.selection();
    // A node that is folded away is stood for by the nearest above it that shows.
    let node = if let Some(Item::Node(_, node)) = selection { Some(*node) } else { None };
    let mut lineage = std::iter::successors(node, |own| tree.parent(*own)).take(tree.nodes.len());
    let card = lineage.find_map(|own| sheet.card(own));
    if let Some((_, old)) = old.filter(|(own, _)| *own != stamp && !std::mem::take(&mut graph.holds_still)) {
        // In a wide tree an edit may shift everything by screens, so the view goes along with the nearest parent.
        let mut kept = card.into_iter().flat_map(|own| sheet.lineage(own).skip(1));
        let moved = kept.find_map(|own| Some((old.card(own.node.id)?.rect.center(), own.rect.center())));
        moved.into_iter().for_each(|(from, to)| lens.follow(from, to));
        card.filter(|own| old.card(own.node.id).is_none()).into_iter().for_each(|own| lens.reveal(own.rect));
    }
    if graph.followed.as_ref() != selection {
        let is_hidden = |own: &&sheet::Card| !area.intersects(lens.rect(own.rect)) || !graph.query.is_empty();
        card.filter(is_hidden)
            .filter(|_| editor.session.selected().len() == 1)
            .into_iter()
            .for_each(|own| lens.reveal(own.rect));
        graph.followed = selection.cloned();
    }
    if std::mem::take(&mut graph.shows_all) {
        lens = Lens::fitting(area, sheet.bounds());
    }
    graph.sheet = Some((stamp, Rc::clone(&sheet)));
    (sheet, lens)
}

fn canvas(editor: &mut Editor, ui: &mut Ui, tree: &Tree, trace: Option<&Trace>, found: &[Id<Node>]) {
    let area = ui.max_rect();
    let (response, (sheet, mut lens)) =
        (ui.interact(area, ui.id().with("sheet"), Sense::CLICK | Sense::DRAG), arrange(editor, tree, area));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr("Tree graph")));
    editor.graph.drawn = Some((area, ui.ctx().cumulative_pass_nr()));
    lens.navigate(&response);
    let canvas = gestures::Canvas { tree: tree.id, sheet: &sheet, lens };
    canvas.interact(editor, &response);
    response.context_menu(|ui| {
        editor.command_menu(ui, if editor.selected_nodes().is_empty() { SHEET_MENU } else { NODE_MENU })
    });
    if response.hovered() && editor.takes_plain_keys() && !ui.input(|input| input.modifiers.alt) {
        let typed = finder::take_typed(ui.ctx());
        if typed.starts_with(|first: char| first.is_alphabetic() || first == '!' || first == '(') {
            editor.ask_for_node(editor.spot_for_node(), typed);
        }
    }

    let (all, mut problems) = (editor.session.problems(), HashMap::<_, Vec<_>>::new());
    for problem in all.iter() {
        if let Item::Node(_, node) = problem.item {
            problems.entry(node).or_default().push(problem);
        }
    }
    let (selected, searches) = (editor.selected_nodes().into_iter().collect(), !editor.graph.query.trim().is_empty());
    let found = searches.then(|| found.iter().copied().collect());
    let easel = cards::Easel { editor, sheet: &sheet, lens, selected, problems, trace, found };
    ui.painter().rect_filled(area, 0.0, theme::well());
    if sheet.cards.len() < 4 {
        let advice =
            tr("Point here and type to add a node under the selected one, or drag a wire from the dot under a node.");
        ui.painter().text(
            area.center_bottom() - vec2(0.0, 14.0),
            Align2::CENTER_CENTER,
            advice,
            theme::small_font(),
            theme::text_weak(),
        );
    }
    easel.paint(ui);
    canvas.paint_drag(editor, ui.painter());
    lens.minimap(ui, &sheet, |card| easel.dot_color(card));
    editor.graph.lenses.insert(tree.id, lens);
}
