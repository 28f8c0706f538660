//! What is in the scene.

mod messages;

use egui::Ui;
use koma_core::document::{Actor, Group, Item, Value};

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::commands::menus::ACTOR_MENU;
use crate::session::names::{icon_in_scene, item_icon, item_name};
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

pub(crate) fn show(context: &mut EditorContext, ui: &mut Ui) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        for scene in context.session.project().scenes.clone() {
            if scene.id != context.session.scene().id {
                if ui.add(ListRow::new(item_icon(&Item::Scene), &scene.name)).clicked() {
                    context.session.open_scene(scene.id);
                    context.session.select(Some(Item::Scene));
                }
                continue;
            }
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
            for actor in &scene.actors {
                actor_row(context, ui, actor);
            }
            for item in [Item::Camera, Item::Light, Item::Matcap, Item::Set, Item::Wind, Item::Post, Item::Subtitles] {
                row(context, ui, item.clone(), 1);
                for index in (0..scene.variants.len()).filter(|_| item == Item::Set) {
                    row(context, ui, Item::Variant(index), 2);
                }
            }
        }
    });
}

fn row(context: &mut EditorContext, ui: &mut Ui, item: Item, depth: u8) -> egui::Response {
    let name = item_name(&context.session, &item);
    let selected = context.session.selection() == Some(&item);
    let buttons = u8::from(matches!(item, Item::Actor(_) | Item::Scene));
    let response =
        ui.add(ListRow { depth, selected, buttons, ..ListRow::new(icon_in_scene(&context.session, &item), &name) });
    if response.clicked() || response.secondary_clicked() {
        context.session.select(Some(item));
    }
    response
}

fn actor_row(context: &mut EditorContext, ui: &mut Ui, actor: &Actor) {
    let response = row(context, ui, Item::Actor(actor.id), 1);
    if response.double_clicked() {
        context.commands.push(Command::FrameSelection);
    }
    response.context_menu(|ui| context.commands.menu(ui, ACTOR_MENU));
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
