//! Rows and the things between them: list rows, property rows, sections and empty states.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Layout, Painter, Rect, Response, RichText, Sense, TextureId, Ui, UiBuilder, Widget,
    WidgetInfo, WidgetType, pos2, vec2,
};
use koma_core::base::ToMessage;
use std::fmt::Debug;
use std::hash::Hash;

use super::theme::{self, PADDING, ROW_HEIGHT};
use super::{icon, tr};

/// The room at the right of every property row for its key button.
const KEY_COLUMN: f32 = 24.0;
/// Points for each step of a list row's depth.
pub(crate) const INDENT: f32 = 14.0;

/// Paints one line of text in the middle of a rectangle's height, with an ellipsis if it is too long. Returns its width.
pub(crate) fn elided(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.replace('\n', " "), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = painter.layout_job(job);
    let size = galley.size();
    if size.x <= rect.width() + 1.0 {
        painter.galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    }
    size.x
}

pub(crate) fn picture(painter: &Painter, rect: Rect, texture: TextureId, radius: impl Into<egui::CornerRadius>) {
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    painter.add(egui::epaint::RectShape::filled(rect, radius, Color32::WHITE).with_texture(texture, whole));
}

/// Paints a button that is a picture with a caption. The rectangles are its well, its picture and its caption.
pub(crate) fn tile(
    painter: &Painter,
    [well, frame, caption]: [Rect; 3],
    texture: Option<TextureId>,
    label: &str,
    selected: bool,
    response: &Response,
) {
    painter.rect_filled(well, theme::RADIUS, theme::well());
    if let Some(texture) = texture {
        picture(painter, frame, texture, theme::RADIUS);
    }
    if selected || response.hovered() || response.has_focus() {
        let color = if selected { theme::accent() } else { theme::text() };
        painter.rect_stroke(well, theme::RADIUS, (2.0, color), egui::StrokeKind::Inside);
    }
    centered(
        painter,
        caption.expand2(vec2(2.0, 0.0)),
        label,
        theme::small_font(),
        if selected { theme::text_strong() } else { theme::text() },
    );
}

/// As [`elided`], in the middle of the rectangle's width too.
pub(crate) fn centered(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) {
    let spare = (rect.width() - painter.layout_no_wrap(text.into(), font.clone(), color).size().x).max(0.0);
    elided(painter, rect.with_min_x(rect.left() + (spare / 2.0).floor()), text, font, color);
}

/// A row that is highlighted across its panel.
pub(crate) struct ListRow<'a> {
    pub(crate) icon: &'a str,
    pub(crate) label: &'a str,
    /// Weak text at the right.
    pub(crate) detail: &'a str,
    pub(crate) selected: bool,
    pub(crate) depth: u8,
    pub(crate) icon_color: Color32,
    /// Takes the icon's place, and makes the row taller.
    pub(crate) thumbnail: Option<Option<TextureId>>,
    /// Buttons that will be laid over the row's right end.
    pub(crate) buttons: u8,
}

impl<'a> ListRow<'a> {
    pub(crate) fn new(icon: &'a str, label: &'a str) -> Self {
        Self {
            icon,
            label,
            detail: "",
            selected: false,
            depth: 0,
            icon_color: theme::text_weak(),
            thumbnail: None,
            buttons: 0,
        }
    }
}

impl Widget for ListRow<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let height = if self.thumbnail.is_some() { 40.0 } else { ROW_HEIGHT };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::SelectableLabel, ui.is_enabled(), self.selected, self.label)
        });
        let painter = ui.painter();
        if self.selected || response.hovered() || response.has_focus() {
            painter.rect_filled(rect, 0.0, if self.selected { theme::selected() } else { theme::control() });
        }
        let side = if self.thumbnail.is_some() { height - 6.0 } else { 16.0 };
        let left = rect.left() + PADDING + INDENT * f32::from(self.depth);
        let badge = Rect::from_min_size(pos2(left, rect.center().y - side / 2.0), vec2(side, side));
        match self.thumbnail.flatten() {
            Some(texture) => picture(painter, badge, texture, theme::RADIUS),
            None => {
                _ = painter.text(
                    badge.center(),
                    Align2::CENTER_CENTER,
                    self.icon,
                    theme::icon_font(15.0, false),
                    self.icon_color,
                )
            }
        }
        let right = rect.right() - PADDING - ROW_HEIGHT * f32::from(self.buttons);
        let text = rect.with_min_x(badge.right() + 7.0).with_max_x(right);
        let (color, weak) =
            if self.selected { (theme::text_strong(), theme::text()) } else { (theme::text(), theme::text_weak()) };
        if self.thumbnail.is_some() {
            let (upper, lower) = text.shrink2(vec2(0.0, 4.0)).split_top_bottom_at_fraction(0.5);
            elided(painter, upper, self.label, theme::body_font(), color);
            elided(painter, lower, self.detail, theme::small_font(), weak);
        } else {
            let used = elided(painter, text, self.label, theme::body_font(), color);
            let width = painter.layout_no_wrap(self.detail.into(), theme::small_font(), weak).size().x;
            let detail = text.with_min_x((right - width - 1.0).max(text.left() + used + 12.0));
            elided(painter, detail, self.detail, theme::small_font(), weak);
        }
        response
    }
}

/// Lays buttons over the right end of a row.
pub(crate) fn row_buttons<T>(ui: &mut Ui, row: Rect, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let area = UiBuilder::new().max_rect(row.shrink2(vec2(5.0, 0.0))).layout(Layout::right_to_left(Align::Center));
    buttons(&mut ui.new_child(area))
}

/// The parts of a property row, once its value has been laid out.
pub(crate) struct PropertyRow<T> {
    pub(crate) label: Response,
    /// Where the key button goes.
    pub(crate) key: Rect,
    pub(crate) value: T,
}

/// A label and a value, in the columns that all property rows share. The value may be several rows tall.
pub(crate) fn property_row<T>(
    ui: &mut Ui,
    label: &str,
    color: Color32,
    value: impl FnOnce(&mut Ui) -> T,
) -> PropertyRow<T> {
    // Seven kana, or two English words, with their padding.
    const USUAL_LABEL_WIDTH: f32 = 110.0;
    let width = ui.available_width();
    let least = USUAL_LABEL_WIDTH.min(width * 0.37).max(70.0);
    split_row(ui, (width * 0.32).clamp(least, 150.0), label, color, value)
}

/// A property row with more room for the label.
pub(crate) fn wide_row<T>(
    ui: &mut Ui,
    label: &str,
    color: Color32,
    value: impl FnOnce(&mut Ui) -> T,
) -> PropertyRow<T> {
    split_row(ui, ui.available_width() * 0.42, label, color, value)
}

fn split_row<T>(
    ui: &mut Ui,
    label_width: f32,
    label: &str,
    color: Color32,
    value: impl FnOnce(&mut Ui) -> T,
) -> PropertyRow<T> {
    let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
    let split = row.left() + label_width;
    let label_rect = row.with_min_x(row.left() + PADDING).with_max_x(split - 4.0);
    elided(ui.painter(), label_rect, label, theme::body_font(), color);
    let label = ui.interact(label_rect, ui.id().with(("label", label)), Sense::CLICK);

    let key = row.with_min_x(row.right() - KEY_COLUMN);
    let area = row.with_min_x(split).with_max_x((key.left() - 5.0).max(split + 30.0)).shrink2(vec2(0.0, 1.0));
    let mut inner = ui.new_child(
        UiBuilder::new().id(label.id.with("value")).max_rect(area).layout(Layout::left_to_right(Align::Min)),
    );
    inner.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let value = value(&mut inner);
    ui.advance_cursor_after_rect(row.with_max_y(row.bottom().max(inner.min_rect().bottom() + 1.0)));
    PropertyRow { label, key, value }
}

/// A property that can be read and copied, but not changed.
pub(crate) fn fact_row(ui: &mut Ui, label: &str, text: &str) {
    property_row(ui, label, theme::text_weak(), |ui| fact(ui, text));
}

/// A fact row with half the row for a long label.
pub(crate) fn wide_fact_row(ui: &mut Ui, label: &str, text: &str) {
    split_row(ui, ui.available_width() * 0.46, label, theme::text_weak(), |ui| fact(ui, text));
}

fn fact(ui: &mut Ui, text: &str) {
    ui.vertical(|ui| {
        ui.add_space(3.0);
        ui.add(egui::Label::new(text).wrap().selectable(true));
    });
}

/// A title that folds what is under it.
pub(crate) fn section(
    ui: &mut Ui,
    title: impl ToMessage + Hash + Debug,
    open_at_first: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let id = ui.id().with(("section", &title));
    let title = tr(title);
    ui.add_space(4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::CollapsingHeader, true, &title));
    let open = ui.data(|data| data.get_temp(id)).unwrap_or(open_at_first) != response.clicked();
    ui.data_mut(|data| data.insert_temp(id, open));

    let painter = ui.painter();
    painter.rect_filled(
        rect,
        0.0,
        if response.hovered() || response.has_focus() { theme::control() } else { theme::raised() },
    );
    let caret = if open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
    painter.text(
        rect.left_center() + vec2(PADDING + 4.0, 0.0),
        Align2::CENTER_CENTER,
        caret,
        theme::icon_font(11.0, true),
        theme::text_weak(),
    );
    elided(painter, rect.with_min_x(rect.left() + PADDING + 15.0), &title, theme::strong_font(12.0), theme::text());
    if open {
        ui.add_space(2.0);
        ui.push_id(id, contents);
    }
}

/// Content with the panel's side margins.
pub(crate) fn padded<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    egui::Frame::new().inner_margin(vec2(PADDING, 4.0)).show(ui, contents).inner
}

/// A sentence of advice.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    padded(ui, |ui| ui.add(egui::Label::new(RichText::new(text).font(theme::small_font()).weak()).wrap()));
}

/// What an empty panel shows: what to do next, and the button that does it.
pub(crate) fn empty_state(ui: &mut Ui, icon: &str, text: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space((ui.available_height() / 2.0 - 60.0).clamp(4.0, 60.0));
    padded(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(RichText::new(icon).font(theme::icon_font(26.0, false)).color(theme::text_disabled()));
            ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
            buttons(ui);
        })
    });
}
