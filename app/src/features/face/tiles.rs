//! Every expression, drawn on the character.

use egui::{Sense, TextureId, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{FaceExpression, Item};

use super::{FacePanel, drop_expressions, messages, pad, set_weight, weight};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::export::cast_sheet::describe_gaps;
use crate::services::render_thread::Urgency;
use crate::session::character_preview::CharacterPreview;
use crate::ui::forms::button_group;
use crate::ui::strings::BuiltIn;
use crate::ui::{icon, rows, theme, tr};

const CAPTION_HEIGHT: f32 = 17.0;
/// Points that a tile is wide at least, and its picture's pixels.
const MIN_WIDTH: f32 = 56.0;
const PIXELS: u32 = 128;

pub(super) fn thumbnail(context: &mut EditorContext, preview: &CharacterPreview, track: &str) -> Option<TextureId> {
    let id = egui::Id::new(("expression", preview.character, track));
    if context.services.egui.input(|input| input.pointer.is_decidedly_dragging()) {
        return context.services.render_thread.last_picture(id);
    }
    context
        .services
        .render_thread
        .picture(id, Urgency::Thumbnail, context.session.version(), [PIXELS; 2], || preview.subject.portrait(track))
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    ui.add_space(2.0);
    rows::padded(ui, |ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            context.commands.icon_buttons(ui, &[Command::ShowCastSheet]);
            panel.picker.drop_down(ui, &context.session);
        })
    });
    let project = context.session.project().clone();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        button_group(ui, |ui| {
            let room = ui.available_width() + ui.spacing().item_spacing.x;
            let gap = ui.spacing().item_spacing.x;
            let width = (room / (room / (MIN_WIDTH + gap)).floor().max(1.0) - gap).floor();
            for (track, expression) in project.all_expressions() {
                tile(context, ui, panel, preview, &track, expression, width);
            }
        });
    });
}

/// A click shows the expression alone, and with Shift or Ctrl adds it to the blend or takes it out.
fn tile(
    context: &mut EditorContext,
    ui: &mut Ui,
    panel: &mut FacePanel,
    preview: &CharacterPreview,
    track: &str,
    expression: &FaceExpression,
    width: f32,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, width + CAPTION_HEIGHT), Sense::click());
    let name = BuiltIn::Expression.name(&expression.name);
    let is_neutral = track == "neutral";
    let selected = weight(&panel.face, track) > 0.0 || (is_neutral && panel.face.weights.is_empty());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, tr(messages::name_face(&name))));
    let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let texture = ui.is_rect_visible(rect).then(|| thumbnail(context, preview, track)).flatten();
    rows::tile(ui.painter(), [above, above, caption], texture, &name, selected, &response);
    let gaps = describe_gaps(preview.subject.rig.face(), expression);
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
        if !adds && is_neutral {
            panel.clear();
        } else if !adds {
            drop_expressions(&mut panel.face);
        }
        set_weight(&mut panel.face, track, f32::from(!(is_neutral || (adds && selected))));
    }
    let lines = [name].into_iter().chain(gaps.map(|(text, _)| text)).chain([tr!("shift-click-mixes-it-in")]);
    response.on_hover_text(lines.collect::<Vec<_>>().join("\n")).context_menu(|ui| {
        let is_pinned = pad::pins(context.session.project()).iter().any(|pinned| pinned == track);
        if ui
            .add_enabled(
                !is_neutral,
                egui::Button::new(tr(if is_pinned { label!("unpin-from-the-pad") } else { label!("pin-to-the-pad") })),
            )
            .clicked()
        {
            pad::toggle_pin(context, track);
        }
        if context.session.project().expression(expression.id).is_some() && ui.button(tr!("edit-or-rename")).clicked() {
            context.session.select(Some(Item::Expression(expression.id)));
            panel.follow_selection_again();
        }
    });
}
