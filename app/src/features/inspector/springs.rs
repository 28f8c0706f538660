//! The springs that an artist adds to a character.

use egui::Ui;
use koma_core::document::{Character, Item, Spring};
use koma_core::model::Model;
use koma_core::motion::loose_bones;

use super::field_rows::item_rows;
use super::messages;
use crate::services::EditorContext;
use crate::ui::buttons::Button;
use crate::ui::forms::{action_button, button_group};
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, common, icon, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, character: &Character, model: &Model) {
    if model.spring_count() > 0 {
        rows::fact_row(ui, &tr!("in-the-file"), &tr(messages::bone_count(model.spring_count())));
    }
    let mut springs = character.springs.clone();
    let memory = ui.id().with("open spring");
    let mut open: Option<usize> = ui.data(|data| data.get_temp(memory)).flatten();
    for (index, spring) in character.springs.iter().enumerate() {
        let row = ui.add(ListRow {
            selected: open == Some(index),
            buttons: 1,
            ..ListRow::new(icon::WAVE_SINE, &spring.bone)
        });
        if row.clicked() {
            open = (open != Some(index)).then_some(index);
        }
        if rows::row_buttons(ui, row.rect, |ui| ui.add(Button::icon(icon::X, tr(common::remove_name(&spring.bone)))))
            .clicked()
        {
            _ = springs.remove(index);
            open = None;
        }
        if open == Some(index) {
            egui::Frame::new().fill(theme::well()).inner_margin(egui::vec2(0.0, 4.0)).show(ui, |ui| {
                ui.push_id(index, |ui| item_rows(context, ui, &Item::Spring(character.id, index)));
                button_group(ui, |ui| {
                    if character.springs.len() > 1
                        && ui.add(action_button(icon::COPY, label!("copy-to-all-springs"))).clicked()
                    {
                        springs = springs.iter().map(|other| on_bone(spring, other.bone.clone())).collect();
                    }
                });
            });
        }
    }
    let is_new = |key: &String| character.springs.iter().all(|spring| spring.bone != *key);
    let loose: Vec<String> = loose_bones(model).into_iter().map(|node| model.node_key(node)).filter(is_new).collect();
    button_group(ui, |ui| {
        let add = ui.add(action_button(icon::PLUS, label!("add-to-a-bone")).tooltip(tr!("add-spring-help")));
        let bones = std::iter::once(()).flat_map(|()| model.joints()).map(|node| model.node_key(node)).filter(is_new);
        if let Some(key) = choices::menu(&add, "", bones.map(|key| (key.clone(), key))) {
            open = Some(springs.len());
            springs.push(on_bone(&Spring::default(), key));
        }
        let find = action_button(icon::MAGIC_WAND, label!("find-hair-and-cloth"))
            .tooltip(tr(messages::find_springs_help(loose.len())));
        if ui.add_enabled(!loose.is_empty(), find).clicked() {
            springs.extend(loose.into_iter().map(|key| on_bone(&Spring::default(), key)));
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, open));
    if springs != character.springs {
        context.session.edit(label!("change-springs"), None, |project| {
            project.character_mut(character.id)?.springs = springs;
            Some(())
        });
    }
}

fn on_bone(like: &Spring, bone: String) -> Spring {
    let mut spring = like.clone();
    spring.bone = bone;
    spring
}
