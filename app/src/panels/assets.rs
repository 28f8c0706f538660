//! The project's characters and motions, and the built-in ones.

use egui::{Response, TextureId, Ui};
use glam::{Affine3A, Vec3};
use koma_core::direct::{self, ShotSize};
use koma_core::document::{AssetKind, AssetPath, Character, Item, MotionSource};
use koma_core::motion::Sample;
use koma_core::play::{Figure, Frame};

use super::names::{self, item_icon};
use crate::editor::painter::Urgency;
use crate::editor::{Command, Editor};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::{fill, icon, theme, tr};

const THUMBNAIL: [u32; 2] = [96; 2];

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let project = editor.session.project().clone();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(2.0);
        rows::padded(ui, |ui| {
            let button = Button::icon(Command::Import.icon(), tr("Import…")).with_label().emphasis(Emphasis::Filled);
            if ui
                .add(button.tooltip(tr("VRM, glTF and FBX characters and props; VRMA, FBX, BVH and glTF motions")))
                .clicked()
            {
                editor.request(Command::Import);
            }
        });
        if project.characters.is_empty() && project.motions.is_empty() {
            rows::hint(ui, &tr("Or drop VRM, glTF, FBX, VRMA and BVH files anywhere in the window."));
        }
        project.characters.iter().for_each(|character| character_row(editor, ui, character));
        let playable = editor.subject().map(|actor| names::motions_for(&editor.session, actor)).unwrap_or_default();
        for motions in project.motions.chunk_by(|a, b| a.file == b.file) {
            let mut list = |ui: &mut Ui| {
                motions.iter().for_each(|motion| {
                    motion_row(editor, ui, &motion.name, MotionSource::Imported(motion.id), &playable)
                })
            };
            match motions[0].file.as_ref().filter(|_| motions.len() > 1) {
                Some(file) => {
                    rows::section(ui, &fill("{0} in {1}", &[&motions.len(), &file.short_name()]), false, list)
                }
                None => list(ui),
            }
        }
        for pose in &project.poses {
            let (item, actor) = (Item::Pose(pose.id), editor.subject());
            let selected = editor.session.selection() == Some(&item);
            let row = ui.add(ListRow { selected, buttons: 1, ..ListRow::new(item_icon(&item), &pose.name) });
            select_on_click(editor, &row, item);
            if add_button(ui, &row, actor.is_some(), fill("Give {0} to the selected actor", &[&pose.name])) {
                actor.into_iter().for_each(|actor| editor.take_pose(actor, pose));
            }
        }
        let expressions = project.expressions.iter().map(|own| (Item::Expression(own.id), &own.name));
        for (item, name) in expressions.chain(project.looks.iter().map(|own| (Item::Look(own.id), &own.name))) {
            let row = ui.add(ListRow {
                selected: editor.session.selection() == Some(&item),
                ..ListRow::new(item_icon(&item), name)
            });
            select_on_click(editor, &row, item);
        }
        rows::section(ui, "Built in", project.characters.is_empty(), |ui| {
            for character in koma_assets::CHARACTERS {
                let path = AssetPath::Builtin(character.name.into());
                if project.characters.iter().all(|own| own.model.as_ref() != Some(&path)) {
                    let row = model_row(editor, ui, character.label, Some(&path), false);
                    if add_button(ui, &row, true, fill("Add {0} to the scene", &[&character.label])) {
                        editor.cast(|project| project.import_character(&path, character.label));
                    }
                }
            }
            for motion in koma_assets::MOTIONS {
                motion_row(editor, ui, &tr(motion.label), MotionSource::Builtin(motion.name.into()), &playable);
            }
        });
    });
}

fn character_row(editor: &mut Editor, ui: &mut Ui, character: &Character) {
    let item = Item::Character(character.id);
    let row =
        model_row(editor, ui, &character.name, character.model.as_ref(), editor.session.selection() == Some(&item));
    select_on_click(editor, &row, item);
    if add_button(ui, &row, true, fill("Add {0} to the scene", &[&character.name])) {
        editor.cast(|_| character.id);
    }
}

fn model_row(editor: &mut Editor, ui: &mut Ui, name: &str, path: Option<&AssetPath>, selected: bool) -> Response {
    let library = editor.session.library();
    let (detail, icon, icon_color) = match path.map(|path| (library.model(path), library.get(AssetKind::Model, path))) {
        Some((Some(model), _)) => (model.format.name().into(), icon::USER_SQUARE, theme::TEXT_WEAK),
        Some((None, None)) => (tr("Loading…"), icon::HOURGLASS, theme::TEXT_WEAK),
        _ => (tr("Cannot be read"), icon::X_CIRCLE, theme::ERROR),
    };
    let thumbnail = Some(path.and_then(|path| thumbnail(editor, path)));
    ui.add(ListRow { detail: &detail, selected, icon_color, thumbnail, buttons: 1, ..ListRow::new(icon, name) })
}

fn thumbnail(editor: &mut Editor, path: &AssetPath) -> Option<TextureId> {
    let model = editor.session.library().model(path)?;
    // The model's address changes when it is read again.
    let version = std::ptr::from_ref(&*model).addr() as u64;
    editor.painter.picture(egui::Id::new(path), Urgency::Thumbnail, version, THUMBNAIL, || {
        let figure = Figure::new(&model, Sample::rest(&model), Affine3A::IDENTITY);
        let camera = direct::frame_figure(&figure, ShotSize::CloseUp, Vec3::new(0.25, 0.05, 1.0), 1.0);
        Frame::portrait(figure, &camera, 0.0)
    })
}

/// `playable` is what the subject can play.
fn motion_row(editor: &mut Editor, ui: &mut Ui, name: &str, source: MotionSource, playable: &[(MotionSource, String)]) {
    let item = if let MotionSource::Imported(id) = source { Some(Item::Motion(id)) } else { None };
    let selected = item.is_some() && editor.session.selection() == item.as_ref();
    let row =
        ui.add(ListRow { selected, buttons: 1, ..ListRow::new(item_icon(&Item::Motion(Default::default())), name) });
    item.into_iter().for_each(|item| select_on_click(editor, &row, item));
    let actor = editor.subject().filter(|_| playable.iter().any(|(own, _)| *own == source));
    let label = match actor {
        Some(actor) => fill(
            "Have {0} play {1} from the playhead",
            &[&names::item_name(&editor.session, &Item::Actor(actor)), &name],
        ),
        None => fill("Select a humanoid actor to play {0}", &[&name]),
    };
    if add_button(ui, &row, actor.is_some(), label) {
        actor.into_iter().for_each(|actor| editor.start_motion(actor, source.clone()));
    }
}

fn select_on_click(editor: &mut Editor, row: &Response, item: Item) {
    if row.clicked() || row.secondary_clicked() {
        editor.session.select(Some(item));
    }
    row.context_menu(|ui| editor.command_menu(ui, &[&[Command::Delete]]));
}

/// A double click on the row does the same as its button.
fn add_button(ui: &mut Ui, row: &Response, enabled: bool, label: String) -> bool {
    let button = rows::row_buttons(ui, row.rect, |ui| ui.add_enabled(enabled, Button::icon(icon::PLUS, label)));
    button.clicked() || (enabled && row.double_clicked())
}
