//! Every expression, drawn on the character.

use egui::{Sense, TextureId, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{FaceExpression, Item};

use super::{Blender, drop_expressions, pad, set_weight, weight};
use crate::editor::Editor;
use crate::panels::inspector::field_rows::button_cloud;
use crate::panels::live::Performer;
use crate::services::export::cast_sheet::describe_gaps;
use crate::services::render_thread::Urgency;
use crate::ui::{fill, icon, rows, theme, tr};

const CAPTION_HEIGHT: f32 = 17.0;
/// Points that a tile is wide at least, and its picture's pixels.
const NARROWEST: f32 = 56.0;
const PIXELS: u32 = 128;

pub(super) fn thumbnail(editor: &mut Editor, performer: &Performer, track: &str) -> Option<TextureId> {
    let id = egui::Id::new(("expression", performer.character, track));
    if editor.context.input(|input| input.pointer.is_decidedly_dragging()) {
        return editor.render_thread.last_picture(id);
    }
    editor
        .render_thread
        .picture(id, Urgency::Thumbnail, editor.session.version(), [PIXELS; 2], || performer.sitter.portrait(track))
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, blender: &mut Blender, performer: &Performer) {
    ui.add_space(2.0);
    rows::padded(ui, |ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            editor.icon_buttons(ui, &[crate::editor::Command::ShowCastSheet]);
            blender.pick.drop_down(ui, &editor.session);
        })
    });
    let project = editor.session.project().clone();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        button_cloud(ui, |ui| {
            let (room, gap) = (ui.available_width() + ui.spacing().item_spacing.x, ui.spacing().item_spacing.x);
            let width = (room / (room / (NARROWEST + gap)).floor().max(1.0) - gap).floor();
            for (track, expression) in project.all_expressions() {
                tile(editor, ui, (blender, performer), (&track, expression), width);
            }
        });
    });
}

/// A click shows the expression alone, and with Shift or Ctrl adds it to the blend or takes it out.
fn tile(
    editor: &mut Editor,
    ui: &mut Ui,
    (blender, performer): (&mut Blender, &Performer),
    (track, expression): (&str, &FaceExpression),
    width: f32,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, width + CAPTION_HEIGHT), Sense::click());
    let (name, is_neutral) = (tr(&expression.name), track == "neutral");
    let selected = weight(&blender.face, track) > 0.0 || (is_neutral && blender.face.weights.is_empty());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, fill("{0} face", &[&name])));
    let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let texture = ui.is_rect_visible(rect).then(|| thumbnail(editor, performer, track)).flatten();
    rows::tile(ui.painter(), [above, above, caption], texture, &name, (selected, &response));
    let gaps = describe_gaps(performer.sitter.rig.face(), expression);
    if matches!(gaps, Some((_, true))) {
        let corner = above.right_top() + vec2(-9.0, 9.0);
        ui.painter().circle_filled(corner, 8.0, theme::scrim());
        ui.painter().text(
            corner,
            egui::Align2::CENTER_CENTER,
            icon::WARNING,
            theme::icon_font(11.0, true),
            theme::warning(),
        );
    }
    if response.clicked() {
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match adds {
            true => {}
            false if is_neutral => blender.clear(),
            false => drop_expressions(&mut blender.face),
        }
        set_weight(&mut blender.face, track, f32::from(!(is_neutral || (adds && selected))));
    }
    let lines = [name].into_iter().chain(gaps.map(|(text, _)| text)).chain([tr("Shift+click mixes it in")]);
    response.on_hover_text(lines.collect::<Vec<_>>().join("\n")).context_menu(|ui| {
        let is_pinned = pad::pins(editor.session.project()).iter().any(|own| own == track);
        if ui
            .add_enabled(
                !is_neutral,
                egui::Button::new(tr(if is_pinned { "Unpin from the pad" } else { "Pin to the pad" })),
            )
            .clicked()
        {
            pad::toggle_pin(editor, track);
        }
        if editor.session.project().expression(expression.id).is_some() && ui.button(tr("Edit or rename")).clicked() {
            editor.session.select(Some(Item::Expression(expression.id)));
            blender.follow_afresh();
        }
    });
}
