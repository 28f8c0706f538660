//! What can be put in a scene: the project's own things, and the built-in cast, motions, sets, props and effects.

mod project;
mod thumbnails;

use egui::{Align, DragAndDrop, Layout, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_assets::Asset;
use koma_core::document::Home;

use super::inspector::field_rows::button_cloud;
use crate::editor::placing::{Piece, Spot};
use crate::editor::{Command, Editor};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::strings::asset_name;
use crate::ui::{icon, rows, theme, tr};

/// Each built-in shelf's icon, name and contents.
static SHELVES: [(&str, &str, &[&[Asset]]); 5] = [
    (icon::USERS, "Cast", &[koma_assets::CHARACTERS]),
    (icon::PERSON_SIMPLE_RUN, "Motions", &[koma_assets::MOTIONS]),
    (icon::MOUNTAINS, "Sets", &[koma_assets::SETS]),
    (icon::CUBE, "Props", &[koma_assets::PROPS, koma_assets::BAKED]),
    (icon::FIRE, "Presets", &[]),
];
/// Points: the least that a tile is wide, and the room for its name.
const NARROWEST: f32 = 70.0;
const CAPTION_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub(crate) struct Shelves {
    /// One of [`SHELVES`], or `None` for the project's own things. Until one is chosen, it goes by what the project has.
    chosen: Option<Option<usize>>,
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let project = editor.session.project();
    let shown =
        editor.assets.chosen.unwrap_or((project.characters.is_empty() && project.motions.is_empty()).then_some(0));
    buttons::toolbar(ui, |ui| {
        let builtin = (0..).zip(&SHELVES).map(|(index, (icon, name, _))| (Some(index), *icon, *name));
        for (shelf, icon, name) in [(None, icon::FOLDER, "Project")].into_iter().chain(builtin) {
            if ui.add(Button::icon(icon, tr(name)).selected(Some(shelf == shown))).clicked() {
                editor.assets.chosen = Some(shelf);
            }
        }
        let name = egui::RichText::new(tr(shown.map_or("Project", |shelf| SHELVES[shelf].1))).weak();
        let name = egui::WidgetText::from(name).into_galley(
            ui,
            Some(egui::TextWrapMode::Extend),
            f32::INFINITY,
            egui::TextStyle::Body,
        );
        // With room for the button after it.
        if ui.available_width() > name.size().x + 40.0 {
            ui.add_space(6.0);
            ui.label(name);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            editor.command_button(ui, Command::Import, |button| button.emphasis(Emphasis::Filled))
        });
    });
    egui::ScrollArea::vertical().id_salt(shown).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(3.0);
        match shown {
            Some(shelf) if SHELVES[shelf].2.is_empty() => _ = effect_tiles(editor, ui, NARROWEST),
            Some(shelf) => shelf_tiles(editor, ui, shelf),
            None => project::show(editor, ui),
        }
    });
}

fn shelf_tiles(editor: &mut Editor, ui: &mut Ui, shelf: usize) {
    let assets: Vec<&Asset> = SHELVES[shelf].2.iter().copied().flatten().collect();
    let pieces = assets.iter().map(|own| (Piece::of(own), asset_name(own))).collect();
    let is_used = tiles(editor, ui, NARROWEST, pieces, |editor, index| thumbnails::of_builtin(editor, assets[index]));
    if is_used || DragAndDrop::has_any_payload(ui.ctx()) {
        editor.assets.chosen = Some(Some(shelf));
    }
    if shelf == 0 {
        rows::hint(ui, &tr("Or drop your own VRM, glTF or FBX files anywhere in the window."));
    }
}

/// Returns whether one was added.
pub(crate) fn effect_tiles(editor: &mut Editor, ui: &mut Ui, narrowest: f32) -> bool {
    let project = editor.session.project().clone();
    let effects: Vec<_> = project.all_effects().filter(|own| own.home != Home::Within).collect();
    let pieces = effects.iter().map(|own| (Piece::Effect(own.id), tr(&own.name))).collect();
    tiles(editor, ui, narrowest, pieces, |editor, index| thumbnails::of_effect(editor, effects[index]))
}

/// Returns whether one was placed.
fn tiles(
    editor: &mut Editor,
    ui: &mut Ui,
    narrowest: f32,
    pieces: Vec<(Piece, String)>,
    thumbnail: impl Fn(&mut Editor, usize) -> Option<egui::TextureId>,
) -> bool {
    let mut is_placed = false;
    button_cloud(ui, |ui| {
        let (room, gap) = (ui.available_width() + ui.spacing().item_spacing.x, ui.spacing().item_spacing.x);
        let width = (room / (room / (narrowest + gap)).floor().max(1.0) - gap).floor();
        for (index, (piece, name)) in pieces.into_iter().enumerate() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width, width + CAPTION_HEIGHT), Sense::click() | Sense::DRAG);
            let actor = editor.subject();
            let (action, is_possible) = editor.describe_placing(&piece, actor);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &action));
            let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
            let texture = ui.is_rect_visible(rect).then(|| thumbnail(editor, index)).flatten();
            rows::tile(ui.painter(), [above, above, caption], texture, &name, (false, &response));
            offer(&response, &piece);
            // A double click means the same as one, and not two of the thing.
            let is_repeated = response.double_clicked() || response.triple_clicked();
            let advice = if ui.layer_id() == egui::LayerId::background() {
                format!("\n{}", tr("Or drag it into the viewport"))
            } else {
                String::new()
            };
            if response.on_hover_text(action + &advice).clicked() && !is_repeated && is_possible {
                editor.place(&piece, Spot { actor, ground: None });
                is_placed = true;
            }
        }
    });
    is_placed
}

/// Lets a piece be dragged from a widget.
fn offer(response: &Response, piece: &Piece) {
    if response.drag_started_by(egui::PointerButton::Primary) {
        DragAndDrop::set_payload(&response.ctx, piece.clone());
    }
}

/// Has the label that follows a drag say what letting go would do, for this frame.
pub(super) fn announce(ui: &Ui, action: String) {
    ui.data_mut(|data| data.insert_temp(egui::Id::new("drop action"), action));
}

pub(crate) fn show_dragged(editor: &Editor) {
    let (context, id) = (&editor.context, egui::Id::new("drop action"));
    let action = context.data_mut(|data| data.remove_temp::<String>(id));
    if let Some((piece, pointer)) = DragAndDrop::payload::<Piece>(context).zip(context.pointer_latest_pos()) {
        let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, id));
        let text = action.unwrap_or_else(|| editor.piece_name(&piece));
        super::viewport::guides::badge(
            &painter,
            egui::Align2::LEFT_TOP,
            pointer + vec2(24.0, theme::PADDING + 6.0),
            text,
        );
    }
}
