//! Cards that report what was done, without getting in the way.

use std::time::Duration;

use egui::{Align2, RichText, vec2};
use koma_core::document::Item;

use super::Editor;
use crate::ui::buttons::Button;
use crate::ui::explain;
use crate::ui::{icon, rows, theme, tr};

const SECONDS_SHOWN: f64 = 12.0;
const MOST_SHOWN: usize = 3;
const WIDTH: f32 = 230.0;

pub(super) struct Notice {
    title: String,
    text: String,
    /// A button's label, and what it selects.
    link: Option<(&'static str, Item)>,
    /// By egui's clock.
    until: f64,
}

impl Notice {
    pub(super) fn new(title: String, text: String) -> Self {
        Self { title, text: explain(text), link: None, until: 0.0 }
    }

    pub(super) fn leading_to(self, label: &'static str, item: Item) -> Self {
        Self { link: Some((label, item)), ..self }
    }

    /// Returns whether its link was followed.
    fn show(&mut self, ui: &mut egui::Ui) -> bool {
        ui.set_width(WIDTH);
        let words =
            ui.painter().layout(self.title.clone(), theme::strong_font(12.5), theme::text_strong(), WIDTH - 24.0);
        let (whole, title) = ui.allocate_exact_size(vec2(WIDTH, words.size().y + 4.0), egui::Sense::hover());
        title.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &self.title));
        ui.painter().galley(whole.min + vec2(0.0, 2.0), words, theme::text_strong());
        let head = whole.with_max_y(whole.top() + 20.0);
        let dismissed = rows::row_buttons(ui, head.translate(vec2(10.0, 0.0)), |ui| {
            ui.add(Button::icon(icon::X, tr("Dismiss"))).clicked()
        });
        ui.add(egui::Label::new(RichText::new(&self.text).weak()).wrap());
        let followed = self.link.as_ref().is_some_and(|(label, _)| ui.link(tr(label)).clicked());
        if dismissed || followed {
            self.until = 0.0;
        }
        followed
    }
}

impl Editor {
    pub(super) fn notify(&mut self, notice: Notice) {
        self.notices.push(Notice { until: self.context.input(|input| input.time) + SECONDS_SHOWN, ..notice });
        self.notices.drain(..self.notices.len().saturating_sub(MOST_SHOWN));
    }

    /// They stand in a corner of the viewport, clear of the subtitles and of the gizmo at an actor's feet.
    pub(super) fn show_notices(&mut self) {
        let now = self.context.input(|input| input.time);
        self.notices.retain(|notice| notice.until > now);
        let Some(first) = self.notices.first() else { return };
        self.context.request_repaint_after(Duration::from_secs_f64(first.until - now));
        let corner = self.viewport.area.unwrap_or(self.context.content_rect()).right_top() + vec2(-8.0, 8.0);
        let area = egui::Area::new(egui::Id::new("notices"))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(corner)
            .order(egui::Order::Middle);
        area.show(&self.context, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for notice in &mut self.notices {
                if theme::card().inner_margin(10).show(ui, |ui| notice.show(ui)).inner {
                    self.session.select(notice.link.take().map(|(_, item)| item));
                }
            }
        });
    }

    pub(super) fn show_drop_target(&self) {
        if self.context.input(|input| input.raw.hovered_files.is_empty()) {
            return;
        }
        let painter =
            self.context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("drop target")));
        let window = self.context.content_rect();
        painter.rect_filled(window, 0.0, theme::scrim());
        painter.rect_stroke(window.shrink(14.0), 10.0, (2.0, theme::accent()), egui::StrokeKind::Inside);
        let text = tr("Drop a script, characters, motions, voices or a project");
        painter.text(window.center(), Align2::CENTER_CENTER, text, theme::strong_font(20.0), theme::text_strong());
    }
}
