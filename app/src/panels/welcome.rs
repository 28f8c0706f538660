//! What is shown before any project is open.

use egui::{Rect, RichText, Sense, Ui, UiBuilder, vec2};
use koma_core::play::{Library, Player};
use koma_core::samples;

use crate::editor::painter::Urgency;
use crate::editor::session::project_name;
use crate::editor::{Command, Editor};
use crate::ui::buttons::Emphasis;
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

const COLUMN: f32 = 330.0;
const GAP: f32 = 44.0;
/// The frame of the sample that is shown.
const STILL: i64 = 30;

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let window = ui.max_rect();
    let picture = vec2(16.0, 9.0) * ((window.width() - COLUMN - 3.0 * GAP).min(640.0) / 16.0).floor().max(1.0);
    let page = Rect::from_center_size(window.center() - vec2(0.0, 16.0), vec2(COLUMN + GAP + picture.x, 400.0));
    ui.scope_builder(UiBuilder::new().max_rect(page.with_max_x(page.left() + COLUMN)), |ui| {
        ui.label(RichText::new("Koma").font(theme::strong_font(38.0)).color(theme::TEXT_STRONG));
        ui.label(RichText::new(tr("Anime cutscenes from your own characters.")).size(14.0));
        ui.add_space(20.0);
        ui.horizontal(|ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (32.0, 8.0);
            editor.labelled_button(ui, Command::New, Emphasis::Primary);
            editor.labelled_button(ui, Command::Open, Emphasis::Filled);
        });
        ui.add_space(8.0);
        ui.label(RichText::new(tr("Or drop VRM or glTF files here to begin.")).weak());
        ui.add_space(26.0);
        recent(editor, ui);
    });
    sample(editor, ui, Rect::from_min_size(page.right_top() + vec2(-picture.x, 10.0), picture));
}

fn recent(editor: &mut Editor, ui: &mut Ui) {
    ui.label(RichText::new(tr("Recent projects")).font(theme::strong_font(12.5)));
    ui.add_space(4.0);
    if editor.settings.recent.is_empty() {
        ui.label(RichText::new(tr("Projects that you save are listed here.")).weak());
    }
    for path in editor.settings.recent.clone() {
        let (name, folder) =
            (project_name(&path), path.parent().map(|folder| folder.display().to_string()).unwrap_or_default());
        if ui
            .add(ListRow { detail: &folder, ..ListRow::new(icon::FILM_SLATE, &name) })
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            editor.open_files(vec![path]);
        }
    }
}

fn sample(editor: &mut Editor, ui: &mut Ui, rect: Rect) {
    let size = (rect.size() * ui.pixels_per_point()).round();
    let texture =
        editor.painter.picture(egui::Id::new("sample"), Urgency::Thumbnail, 0, [size.x as u32, size.y as u32], || {
            let project = samples::default_sample();
            let player = Player::new(&project, &project.scenes[0], &Library::default());
            player.frame(&player.moment_at(STILL))
        });
    ui.painter().rect_filled(rect, 10.0, theme::PANEL);
    texture.into_iter().for_each(|texture| rows::picture(ui.painter(), rect, texture, 10.0));
    if ui.interact(rect, ui.id().with("sample"), Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        editor.request(Command::OpenSample);
    }
    let below = Rect::from_min_size(rect.left_bottom() + vec2(0.0, 8.0), vec2(rect.width(), theme::ROW_HEIGHT));
    ui.scope_builder(UiBuilder::new().max_rect(below), |ui| {
        editor.labelled_button(ui, Command::OpenSample, Emphasis::Quiet)
    });
}
