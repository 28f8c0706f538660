//! What is in the scene.

use egui::Ui;
use koma_core::document::{Actor, Group, Item, Value};

use super::names::{icon_in_scene, item_icon, item_name};
use crate::editor::{Command, Editor};
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{fill, icon, theme, tr};

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        for scene in editor.session.project().scenes.clone() {
            if scene.id != editor.session.scene().id {
                if ui.add(ListRow::new(item_icon(&Item::Scene), &scene.name)).clicked() {
                    editor.session.open_scene(scene.id);
                    editor.session.select(Some(Item::Scene));
                }
                continue;
            }
            let head = row(editor, ui, Item::Scene, 0);
            head.context_menu(|ui| {
                editor.command_menu(ui, &[&[Command::NewScene, Command::DuplicateScene], &[Command::DeleteScene]])
            });
            rows::row_buttons(ui, head.rect, |ui| {
                editor.command_button(ui, Command::NewScene, |button| button.instead(icon::PLUS))
            });
            if scene.actors.is_empty()
                && ui
                    .add(ListRow {
                        depth: 1,
                        icon_color: theme::accent(),
                        ..ListRow::new(icon::USER_PLUS, &tr("Add a character…"))
                    })
                    .clicked()
            {
                editor.request(Command::Import);
            }
            scene.actors.iter().for_each(|actor| actor_row(editor, ui, actor));
            for item in [Item::Camera, Item::Light, Item::Matcap, Item::Set, Item::Wind, Item::Post, Item::Subtitles] {
                row(editor, ui, item.clone(), 1);
                (0..scene.variants.len())
                    .filter(|_| item == Item::Set)
                    .for_each(|index| _ = row(editor, ui, Item::Variant(index), 2));
            }
        }
    });
}

fn row(editor: &mut Editor, ui: &mut Ui, item: Item, depth: u8) -> egui::Response {
    let (name, selected) = (item_name(&editor.session, &item), editor.session.selection() == Some(&item));
    let buttons = u8::from(matches!(item, Item::Actor(_) | Item::Scene));
    let response =
        ui.add(ListRow { depth, selected, buttons, ..ListRow::new(icon_in_scene(&editor.session, &item), &name) });
    if response.clicked() || response.secondary_clicked() {
        editor.session.select(Some(item));
    }
    response
}

fn actor_row(editor: &mut Editor, ui: &mut Ui, actor: &Actor) {
    let response = row(editor, ui, Item::Actor(actor.id), 1);
    if response.double_clicked() {
        editor.request(Command::FrameSelection);
    }
    response.context_menu(|ui| editor.command_menu(ui, super::viewport::ACTOR_MENU));
    let visible = editor.session.player().state_of(Some(actor.id), editor.playhead()).actor(actor.id).place.visible;
    let (icon, label) =
        if visible { (icon::EYE, "Hide {0} in this cut") } else { (icon::EYE_SLASH, "Show {0} in this cut") };
    let button = Button::icon(icon, fill(label, &[&actor.name])).tint(theme::text_weak(), false);
    if rows::row_buttons(ui, response.rect, |ui| ui.add(button)).clicked() {
        let track = Group::Place(actor.id).track("visible");
        editor
            .session
            .edit_here("Show or hide", None, |cut, frame| cut.set_value(&track, frame, Value::Flag(!visible)));
    }
}
