//! Shows the session's notices as cards.

use std::time::Duration;

use egui::{Align2, RichText, vec2};

use crate::features::import;
use crate::services::EditorContext;
use crate::session::notices::{Notice, NoticeLink};
use crate::ui::buttons::Button;
use crate::ui::{icon, rows, theme, tr};

const SECONDS_SHOWN: f64 = 12.0;
const WIDTH: f32 = 230.0;

/// Draws a notice, and returns whether its link was followed.
fn card(notice: &mut Notice, ui: &mut egui::Ui) -> bool {
    ui.set_width(WIDTH);
    let words = ui.painter().layout(notice.title.clone(), theme::strong_font(12.5), theme::text_strong(), WIDTH - 24.0);
    let (whole, title) = ui.allocate_exact_size(vec2(WIDTH, words.size().y + 4.0), egui::Sense::hover());
    title.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &notice.title));
    ui.painter().galley(whole.min + vec2(0.0, 2.0), words, theme::text_strong());
    let head = whole.with_max_y(whole.top() + 20.0);
    let dismissed = rows::row_buttons(ui, head.translate(vec2(10.0, 0.0)), |ui| {
        ui.add(Button::icon(icon::X, tr!("dismiss"))).clicked()
    });
    ui.add(egui::Label::new(RichText::new(&notice.text).weak()).wrap());
    let followed = notice.link.as_ref().is_some_and(|(label, _)| ui.link(tr(label)).clicked());
    if dismissed || followed {
        notice.until = Some(0.0);
    }
    followed
}

/// The cards stand in a corner of the viewport, clear of the subtitles and of the gizmo at an actor's feet.
pub(super) fn show(context: &mut EditorContext, egui: &egui::Context) {
    let now = egui.input(|input| input.time);
    let notices = &mut context.session.notices;
    notices.shown.retain_mut(|notice| *notice.until.get_or_insert(now + SECONDS_SHOWN) > now);
    let Some(first_to_go) = notices.shown.first().and_then(|notice| notice.until) else { return };
    egui.request_repaint_after(Duration::from_secs_f64(first_to_go - now));
    let corner = notices.anchor.unwrap_or(egui.content_rect()).right_top() + vec2(-8.0, 8.0);
    let area =
        egui::Area::new(egui::Id::new("notices")).pivot(Align2::RIGHT_TOP).fixed_pos(corner).order(egui::Order::Middle);
    let mut followed = None;
    area.show(egui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for notice in &mut notices.shown {
            if theme::card().inner_margin(10).show(ui, |ui| card(notice, ui)).inner {
                followed = notice.link.take();
            }
        }
    });
    match followed {
        Some((_, NoticeLink::Select(item))) => context.session.select([item]),
        Some((_, NoticeLink::ChangeRole(model))) => import::change_role(context, model),
        None => {}
    }
}
