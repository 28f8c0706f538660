//! Choosing one of several things, from a drop-down or a menu.

use egui::{Align2, PopupCloseBehavior, Response, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::base::Label;

use super::theme::{self, CONTROL_HEIGHT};
use super::{icon, rows, tr};

/// A longer list than this gets a search box.
const SEARCH_THRESHOLD: usize = 15;

/// A drop-down as wide as the room left. Returns what was picked.
pub(crate) fn choice<T>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let response = well(ui, name, current, icon::CARET_DOWN, WidgetType::ComboBox);
    menu(&response, current, options)
}

/// A list that a button opens. Returns what was picked.
pub(crate) fn menu<T>(button: &Response, current: &str, options: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    let popup =
        egui::Popup::menu(button).width(button.rect.width()).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_min_width(button.rect.width() - ui.spacing().menu_margin.sum().x - 2.0);
        options_menu(ui, current, options)
    });
    shown.and_then(|shown| shown.inner)
}

/// The contents of a list of options. Enter picks the first that a search leaves.
pub(crate) fn options_menu<T>(ui: &mut Ui, current: &str, options: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    let mut options: Vec<(T, String)> = options.into_iter().collect();
    let mut picked = None;
    if options.len() > SEARCH_THRESHOLD {
        // The search is forgotten once the list has been shut.
        let memory = ui.id().with("search");
        let pass = ui.ctx().cumulative_pass_nr();
        let kept = ui.data(|data| data.get_temp::<(u64, String)>(memory)).filter(|(last, _)| pass - last <= 1);
        let is_new = kept.is_none();
        let (_, mut query) = kept.unwrap_or_default();
        let response = search_box(ui, &mut query, ui.min_rect().width().max(170.0));
        if is_new || ui.is_sizing_pass() || (!response.lost_focus() && !response.has_focus()) {
            response.request_focus();
        }
        options.retain(|(_, label)| matches(&query, label));
        if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !options.is_empty() {
            let (first, _) = options.remove(0);
            picked = Some(first);
        }
        ui.data_mut(|data| data.insert_temp(memory, (pass, query)));
        ui.add_space(4.0);
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::ScrollArea::vertical().max_height(360.0).min_scrolled_height(200.0).show(ui, |ui| {
        for (option, label) in options {
            if ui.selectable_label(label == current, &label).clicked() {
                picked = Some(option);
            }
        }
    });
    if picked.is_some() {
        ui.close();
    }
    picked
}

pub(crate) fn search_box(ui: &mut Ui, query: &mut String, width: f32) -> Response {
    named_search_box(ui, query, width, &tr!("search"))
}

/// `name` is its hint too.
pub(crate) fn named_search_box(ui: &mut Ui, query: &mut String, width: f32, name: &str) -> Response {
    let response = ui.add(TextEdit::singleline(query).hint_text(name).desired_width(width).margin(vec2(6.0, 3.5)));
    super::fields::set_name(&response, name);
    response
}

/// Whether a text has every word of a search, in any letter case.
pub(crate) fn matches(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// A box that shows a value and opens something when clicked.
pub(super) fn well(ui: &mut Ui, name: &str, text: &str, icon: &str, kind: WidgetType) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.into()),
        ..WidgetInfo::labeled(kind, ui.is_enabled(), name)
    });
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() || response.has_focus() { theme::hover() } else { theme::control() },
    );
    rows::elided(
        ui.painter(),
        rect.shrink2(vec2(6.0, 0.0)).with_max_x(rect.right() - 22.0),
        text,
        theme::body_font(),
        theme::text(),
    );
    ui.painter().text(
        rect.right_center() - vec2(11.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        theme::icon_font(13.0, false),
        theme::text_weak(),
    );
    response
}

/// A labelled drop-down that sets a value. The label is in English.
pub(crate) fn row<T: Copy>(
    ui: &mut Ui,
    label: Label,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> String,
) {
    let label = tr(label);
    let options = options.into_iter().map(|option| (option, name(option)));
    let row = super::rows::property_row(ui, &label, theme::text(), |ui| choice(ui, &label, &name(*value), options));
    *value = row.value.unwrap_or(*value);
}
