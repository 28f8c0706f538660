//! What is in the scene.

mod messages;
mod nodes;

use std::collections::HashSet;

use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_authoring::direct::ActionTarget;
use koma_core::document::{Actor, Group, Id, Item, Scene, StageGroup, Value};

use self::nodes::NodeTree;
use crate::services::commands::menus::STAGE_MENU;
use crate::services::commands::{Command, actor_menu};
use crate::services::{EditorContext, set_drop_zones};
use crate::session::Session;
use crate::session::action_menu::ActionMenu;
use crate::session::names::{icon_in_scene, item_icon, item_name, mark_icon};
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

const SET_MENU: &[&[Command]] =
    &[&[Command::ChooseSet, Command::ProposeLayout, Command::StandHere], &[Command::NewVariant, Command::SetToProp]];

#[derive(Default)]
pub(crate) struct OutlinerPanel {
    shows_marks: bool,
    shows_nodes: bool,
    folded_groups: HashSet<Id<StageGroup>>,
    nodes: Option<NodeTree>,
    /// The selection as it was last seen. A mark or a node that is newly selected is brought into sight.
    seen: Option<Item>,
}

pub(crate) fn show(panel: &mut OutlinerPanel, context: &mut EditorContext, ui: &mut Ui) {
    let selection = context.session.selection().cloned();
    let newly_selected = selection.clone().filter(|_| panel.seen != selection);
    panel.seen = selection;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        for scene in context.session.project().scenes.clone() {
            if scene.id == context.session.scene().id {
                open_scene(panel, context, ui, &scene);
                marks(panel, context, ui, newly_selected.as_ref());
                nodes(panel, context, ui, newly_selected.as_ref());
            } else if ui.add(ListRow::new(item_icon(&Item::Scene), &scene.name)).clicked() {
                context.session.open_scene(scene.id);
                context.session.select(Some(Item::Scene));
            }
        }
    });
}

fn open_scene(panel: &mut OutlinerPanel, context: &mut EditorContext, ui: &mut Ui, scene: &Scene) {
    let head = row(context, ui, Item::Scene, 0);
    head.context_menu(|ui| {
        context.commands.menu(ui, &[&[Command::NewScene, Command::DuplicateScene], &[Command::DeleteScene]])
    });
    rows::row_buttons(ui, head.rect, |ui| {
        context.commands.button(ui, Command::NewScene, |button| button.with_icon(icon::PLUS))
    });
    if scene.actors.is_empty()
        && ui
            .add(ListRow {
                depth: 1,
                icon_color: theme::accent(),
                ..ListRow::new(icon::USER_PLUS, &tr!("add-a-character"))
            })
            .clicked()
    {
        context.commands.push(Command::Import);
    }
    for actor in scene.actors.iter().filter(|actor| scene.group_of(&Item::Actor(actor.id)).is_none()) {
        actor_row(context, ui, actor, 1);
    }
    for group in &scene.groups {
        group_rows(panel, context, ui, scene, group);
    }
    for item in [Item::Camera, Item::Light, Item::Matcap] {
        row(context, ui, item, 1);
    }
    for set in std::iter::once(Item::Set).chain((0..scene.variants.len()).map(Item::Variant)) {
        let response = row(context, ui, set.clone(), if set == Item::Set { 1 } else { 2 });
        response.context_menu(|ui| context.commands.menu(ui, SET_MENU));
        set_drop_zones::add(ui, response.rect, &set);
    }
    for item in [Item::Wind, Item::Post, Item::Subtitles] {
        row(context, ui, item, 1);
    }
}

fn row(context: &mut EditorContext, ui: &mut Ui, item: Item, depth: u8) -> Response {
    let icon = icon_in_scene(&context.session, &item);
    row_with_icon(context, ui, item, depth, icon)
}

fn row_with_icon(context: &mut EditorContext, ui: &mut Ui, item: Item, depth: u8, icon: &str) -> Response {
    let session = &mut context.session;
    let name = item_name(session, &item);
    let selected = session.is_selected(&item);
    let buttons = u8::from(matches!(item, Item::Actor(_) | Item::Scene));
    let response = ui.add(ListRow { depth, selected, buttons, ..ListRow::new(icon, &name) });
    let target = match &item {
        Item::Actor(actor) => Some(ActionTarget::Actor(*actor, None)),
        Item::Mark(name) => Some(ActionTarget::Mark(name.clone())),
        _ => None,
    };
    if let Some(target) = target {
        keep_actions(session, &response, &target);
    }
    let extends = item.is_on_stage() && ui.input(|input| input.modifiers.command || input.modifiers.shift);
    if response.clicked() && extends {
        session.toggle(&item);
    } else if response.clicked() || (response.secondary_clicked() && !selected) {
        session.select([item.clone()]);
    }
    if item.is_on_stage() {
        if response.double_clicked() && !extends {
            context.commands.push(Command::FrameSelection);
        }
        let is_one_actor = matches!(session.selected(), [Item::Actor(_)]);
        response.context_menu(|ui| {
            let actions = kept_actions(&response);
            actions.show(&mut context.session, ui);
            if is_one_actor { actor_menu(context, ui, &actions) } else { context.commands.menu(ui, STAGE_MENU) }
        });
    }
    response
}

/// On a right click, notes the actions that a row's menu is to offer. Call it before the click selects the row.
fn keep_actions(session: &Session, row: &Response, target: &ActionTarget) {
    if row.secondary_clicked() {
        let is_among_several = session.selected().len() > 1;
        let actions = if is_among_several { ActionMenu::default() } else { ActionMenu::new(session, target) };
        row.ctx.data_mut(|data| data.insert_temp(row.id, actions));
    }
}

fn kept_actions(row: &Response) -> ActionMenu {
    row.ctx.data(|data| data.get_temp(row.id)).unwrap_or_default()
}

/// A caret before a row's icon. Returns whether it was clicked.
fn fold_button(ui: &Ui, row: &Response, depth: u8, name: &str, is_unfolded: bool) -> bool {
    let middle = row.rect.left_center() + vec2(theme::PADDING + rows::INDENT * f32::from(depth) - 8.0, 0.0);
    let response =
        ui.interact(Rect::from_center_size(middle, vec2(16.0, theme::ROW_HEIGHT)), row.id.with("fold"), Sense::CLICK);
    let (caret, label) = if is_unfolded {
        (icon::CARET_DOWN, messages::collapse_row(name))
    } else {
        (icon::CARET_RIGHT, messages::expand_row(name))
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr(&label)));
    let color = if response.hovered() { theme::text_strong() } else { theme::text_weak() };
    ui.painter().text(middle, Align2::CENTER_CENTER, caret, theme::icon_font(10.0, true), color);
    response.clicked()
}

/// A row that only folds what is under it.
fn folder(ui: &mut Ui, row: ListRow, is_unfolded: &mut bool) -> Response {
    let name = row.label;
    let response = ui.add(ListRow { depth: 1, ..row });
    *is_unfolded ^= fold_button(ui, &response, 1, name, *is_unfolded) || response.clicked();
    response
}

fn group_rows(panel: &mut OutlinerPanel, context: &mut EditorContext, ui: &mut Ui, scene: &Scene, group: &StageGroup) {
    let head = row(context, ui, Item::Group(group.id), 1);
    let is_unfolded = !panel.folded_groups.contains(&group.id);
    if fold_button(ui, &head, 1, &group.name, is_unfolded) && !panel.folded_groups.remove(&group.id) {
        panel.folded_groups.insert(group.id);
    }
    for member in context.session.members_of(group).into_iter().filter(|_| is_unfolded) {
        match if let Item::Actor(id) = member { scene.actor(id) } else { None } {
            Some(actor) => actor_row(context, ui, actor, 2),
            None => _ = row(context, ui, member, 2),
        }
    }
}

fn marks(panel: &mut OutlinerPanel, context: &mut EditorContext, ui: &mut Ui, newly_selected: Option<&Item>) {
    let marks = context.session.marks();
    // One in a group has a row there too, which may be the one that was clicked.
    let wanted =
        newly_selected.filter(|item| matches!(item, Item::Mark(_)) && context.session.scene().group_of(item).is_none());
    panel.shows_marks |= wanted.is_some();
    let count = if marks.is_empty() { String::new() } else { marks.len().to_string() };
    let title = tr!("marks");
    let head = folder(
        ui,
        ListRow { detail: &count, buttons: 1, ..ListRow::new(icon::MAP_PIN, &title) },
        &mut panel.shows_marks,
    );
    rows::row_buttons(ui, head.rect, |ui| {
        context.commands.button(ui, Command::PlaceMark, |button| button.with_icon(icon::PLUS))
    });
    if !panel.shows_marks {
        return;
    }
    if marks.is_empty() {
        rows::hint(ui, &tr!("marks-empty-help"));
    }
    for mark in marks {
        let item = Item::Mark(mark.name);
        let response = row_with_icon(context, ui, item.clone(), 2, mark_icon(mark.kind));
        if wanted == Some(&item) {
            response.scroll_to_me(None);
        }
    }
}

fn nodes(panel: &mut OutlinerPanel, context: &mut EditorContext, ui: &mut Ui, newly_selected: Option<&Item>) {
    let Some(scenery) = context.session.shown_scenery() else {
        panel.nodes = None;
        return;
    };
    if let Some(Item::SetNode(key)) = newly_selected {
        panel.shows_nodes = true;
        NodeTree::of(&mut panel.nodes, &scenery.model).reveal(key);
    }
    let head = folder(ui, ListRow::new(icon::CUBE_TRANSPARENT, &tr!("scenery-nodes")), &mut panel.shows_nodes);
    if panel.shows_nodes {
        if head.clicked() {
            head.scroll_to_me(Some(egui::Align::Min));
        }
        NodeTree::of(&mut panel.nodes, &scenery.model).show(context, ui, &scenery);
    }
}

fn actor_row(context: &mut EditorContext, ui: &mut Ui, actor: &Actor, depth: u8) {
    let response = row(context, ui, Item::Actor(actor.id), depth);
    let visible =
        context.session.player().state_of(Some(actor.id), context.session.playhead()).actor(actor.id).place.visible;
    let (icon, label) = if visible {
        (icon::EYE, messages::hide_in_this_cut(&actor.name))
    } else {
        (icon::EYE_SLASH, messages::show_in_this_cut(&actor.name))
    };
    let button = Button::icon(icon, tr(label)).tint(theme::text_weak(), false);
    if rows::row_buttons(ui, response.rect, |ui| ui.add(button)).clicked() {
        let track = Group::Place(actor.id).track("visible");
        context.session.edit_at_playhead(label!("show-or-hide"), None, |cut, frame| {
            cut.set_value(&track, frame, Value::Flag(!visible))
        });
    }
}
