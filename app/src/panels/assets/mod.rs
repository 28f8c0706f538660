//! What can be put in a scene: the project's own things, and the built-in cast, motions, sets and props.

mod project;
mod thumbnails;

use egui::{Align, DragAndDrop, Layout, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_assets::Asset;

use super::inspector::field_rows::button_cloud;
use crate::editor::placing::{Piece, Spot};
use crate::editor::{Command, Editor};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{icon, rows, theme, tr};

/// Each built-in shelf's icon, name and contents.
static SHELVES: [(&str, &str, &[Asset]); 4] = [
    (icon::USERS, "Cast", koma_assets::CHARACTERS),
    (icon::PERSON_SIMPLE_RUN, "Motions", koma_assets::MOTIONS),
    (icon::MOUNTAINS, "Sets", koma_assets::SETS),
    (icon::CUBE, "Props", koma_assets::PROPS),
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
        ui.add_space(6.0);
        ui.weak(tr(shown.map_or("Project", |shelf| SHELVES[shelf].1)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            editor.command_button(ui, Command::Import, |button| button.emphasis(Emphasis::Filled))
        });
    });
    egui::ScrollArea::vertical().id_salt(shown).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(3.0);
        match shown {
            Some(shelf) => tiles(editor, ui, shelf),
            None => project::show(editor, ui),
        }
    });
}

fn tiles(editor: &mut Editor, ui: &mut Ui, shelf: usize) {
    button_cloud(ui, |ui| {
        let (room, gap) = (ui.available_width() + ui.spacing().item_spacing.x, ui.spacing().item_spacing.x);
        let width = (room / (room / (NARROWEST + gap)).floor().max(1.0) - gap).floor();
        for asset in SHELVES[shelf].2 {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width, width + CAPTION_HEIGHT), Sense::click() | Sense::DRAG);
            let (piece, actor) = (Piece::of(asset), editor.subject());
            let (action, is_possible) = editor.describe_placing(&piece, actor);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &action));
            let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
            let texture = ui.is_rect_visible(rect).then(|| thumbnails::of_builtin(editor, asset)).flatten();
            rows::tile(ui.painter(), [above, above, caption], texture, &tr(asset.label), (false, &response));
            offer(&response, &piece);
            if response.clicked() || response.dragged() {
                editor.assets.chosen = Some(Some(shelf));
            }
            // A double click means the same as one, and not two of the thing.
            let is_repeated = response.double_clicked() || response.triple_clicked();
            if response.on_hover_text(format!("{action}\n{}", tr("Or drag it into the viewport"))).clicked()
                && !is_repeated
                && is_possible
            {
                editor.place(&piece, Spot { actor, ground: None });
            }
        }
    });
    if shelf == 0 {
        rows::hint(ui, &tr("Or drop your own VRM, glTF or FBX files anywhere in the window."));
    }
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
