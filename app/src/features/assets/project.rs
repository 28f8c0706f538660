//! The project's own characters, props, motions, poses, expressions and looks.

use egui::{Response, Sense, Ui};
use koma_core::base::message::Decimal;
use koma_core::document::{AssetKind, Character, Item, Motion, MotionSource};

use super::{make_draggable, messages, previews};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::edits::{self, DropTarget, Placeable};
use crate::session::names::item_icon;
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{common, icon, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    let project = context.session.project().clone();
    if project.characters.is_empty() && project.motions.is_empty() {
        rows::hint(ui, &tr!("assets-project-empty"));
    }
    for character in &project.characters {
        character_row(context, ui, character);
    }
    for motions in project.motions.chunk_by(|a, b| a.file == b.file) {
        let mut list = |ui: &mut Ui| {
            for motion in motions {
                motion_row(context, ui, motion);
            }
        };
        match motions[0].file.as_ref().filter(|_| motions.len() > 1) {
            Some(file) => rows::section(ui, messages::motions_in_file(motions.len(), &file.short_name()), false, list),
            None => list(ui),
        }
    }
    for pose in &project.poses {
        let item = Item::Pose(pose.id);
        let actor = context.session.subject();
        let row =
            item_row(context, ui, item.clone(), ListRow { buttons: 1, ..ListRow::new(item_icon(&item), &pose.name) });
        if add_button(ui, &row, (tr(messages::give_to_the_selected_actor(&pose.name)), actor.is_some()))
            && let Some(actor) = actor
        {
            edits::apply_pose(&mut context.session, actor, pose);
        }
    }
    let expressions = project.expressions.iter().map(|expression| (Item::Expression(expression.id), &expression.name));
    let effects = project.effects.iter().map(|effect| (Item::Effect(effect.id), &effect.name));
    for (item, name) in
        expressions.chain(effects).chain(project.looks.iter().map(|look| (Item::Look(look.id), &look.name)))
    {
        item_row(context, ui, item.clone(), ListRow::new(item_icon(&item), name));
    }
}

fn character_row(context: &mut EditorContext, ui: &mut Ui, character: &Character) {
    let library = context.session.library();
    let path = character.model.as_ref();
    let (detail, icon, icon_color) = match path.map(|path| (library.model(path), library.get(AssetKind::Model, path))) {
        Some((Some(model), _)) => (model.format.name().into(), icon::USER_SQUARE, theme::text_weak()),
        Some((None, None)) => (tr!("loading"), icon::HOURGLASS, theme::text_weak()),
        _ => (tr!("cannot-be-read"), icon::X_CIRCLE, theme::error()),
    };
    let thumbnail = Some(path.and_then(|path| previews::of_model(context, path)));
    let row = ListRow { detail: &detail, icon_color, thumbnail, buttons: 1, ..ListRow::new(icon, &character.name) };
    let row = item_row(context, ui, Item::Character(character.id), row);
    placeable(context, ui, &row, &Placeable::Character(character.id));
}

fn motion_row(context: &mut EditorContext, ui: &mut Ui, motion: &Motion) {
    let item = Item::Motion(motion.id);
    let is_in_sight = ui.clip_rect().expand(40.0).contains(ui.cursor().min);
    let thumbnail = Some(
        motion.file.as_ref().filter(|_| is_in_sight).and_then(|path| previews::of_motion(context, path, motion.clip)),
    );
    let model = motion.file.as_ref().and_then(|path| context.session.library().model(path));
    let detail = model
        .and_then(|model| Some(tr(common::seconds_value(Decimal::new(model.clips.get(motion.clip)?.duration, 1)))))
        .unwrap_or_default();
    let row = ListRow { detail: &detail, thumbnail, buttons: 1, ..ListRow::new(item_icon(&item), &motion.name) };
    let row = item_row(context, ui, item, row);
    placeable(context, ui, &row, &Placeable::Motion(MotionSource::Imported(motion.id)));
}

fn item_row(context: &mut EditorContext, ui: &mut Ui, item: Item, row: ListRow) -> Response {
    let row = ui.add(ListRow { selected: context.session.selection() == Some(&item), ..row });
    if row.clicked() || row.secondary_clicked() {
        context.session.select(Some(item));
    }
    row.context_menu(|ui| context.commands.menu(ui, &[&[Command::Delete]]));
    row
}

fn placeable(context: &mut EditorContext, ui: &mut Ui, row: &Response, placeable: &Placeable) {
    make_draggable(&row.interact(Sense::DRAG), placeable);
    let actor = context.session.subject();
    if add_button(ui, row, edits::describe_placing(&context.session, placeable, actor)) {
        edits::place(&mut context.session, placeable, DropTarget { actor, ground: None });
    }
}

/// A double click on the row does the same as its button.
fn add_button(ui: &mut Ui, row: &Response, (label, enabled): (String, bool)) -> bool {
    let button = rows::row_buttons(ui, row.rect, |ui| ui.add_enabled(enabled, Button::icon(icon::PLUS, label)));
    button.clicked() || (enabled && row.double_clicked())
}
