use egui::{Align2, Color32, Response, RichText, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, WidgetType, vec2};

use super::theme;

const ICON_SIZE: f32 = 15.0;
const ICON_BOX: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Emphasis {
    /// Clear until hovered.
    Quiet,
    Filled,
    /// The one thing to do next.
    Primary,
}

/// An icon, a label or both. The label is its accessible name, and the tooltip of an icon alone.
pub(crate) struct Button<'a> {
    label: String,
    icon: Option<&'a str>,
    shows_label: bool,
    emphasis: Emphasis,
    selected: Option<bool>,
    tint: Option<(Color32, bool)>,
    tooltip: Option<String>,
}

impl<'a> Button<'a> {
    pub(crate) fn text(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            icon: None,
            shows_label: true,
            emphasis: Emphasis::Filled,
            selected: None,
            tint: None,
            tooltip: None,
        }
    }

    pub(crate) fn icon(icon: &'a str, label: impl Into<String>) -> Self {
        let button = Self::text(label);
        Self {
            icon: Some(icon),
            shows_label: false,
            emphasis: Emphasis::Quiet,
            tooltip: Some(button.label.clone()),
            ..button
        }
    }

    /// Replaces the icon.
    pub(crate) fn with_icon(self, icon: &'a str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(crate) fn with_label(self) -> Self {
        Self { shows_label: true, ..self }
    }

    pub(crate) fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    pub(crate) fn selected(self, selected: Option<bool>) -> Self {
        Self { selected, ..self }
    }

    /// Colours the icon, and draws it solid if `filled`.
    pub(crate) fn tint(self, color: Color32, filled: bool) -> Self {
        Self { tint: Some((color, filled)), ..self }
    }

    pub(crate) fn tooltip(self, tooltip: String) -> Self {
        Self { tooltip: Some(tooltip), ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let text = self
            .shows_label
            .then(|| ui.painter().layout_no_wrap(self.label.clone(), theme::body_font(), Color32::PLACEHOLDER));
        let lead = if self.icon.is_some() { ICON_BOX + f32::from(self.shows_label) * 2.0 } else { 9.0 };
        let width = lead + text.as_ref().map_or(0.0, |text| text.size().x + 9.0);
        let (rect, response) = ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
        response.widget_info(|| match self.selected {
            Some(selected) => WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), selected, &self.label),
            None => WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), &self.label),
        });

        let (fill, color) = match (self.emphasis, self.selected == Some(true), response.hovered()) {
            (Emphasis::Primary, _, true) => {
                (theme::accent_fill().lerp_to_gamma(theme::accent(), 0.2), theme::text_strong())
            }
            (Emphasis::Primary, ..) | (Emphasis::Filled, true, _) => (theme::accent_fill(), theme::text_strong()),
            (Emphasis::Quiet, true, _) => (theme::selected(), theme::text_strong()),
            (_, _, true) => (theme::hover(), theme::text_strong()),
            (Emphasis::Filled, ..) => (theme::control().lerp_to_gamma(theme::hover(), 0.4), theme::text()),
            (Emphasis::Quiet, ..) => (Color32::TRANSPARENT, theme::text()),
        };
        let outline = if response.has_focus() { Stroke::new(1.0, theme::accent()) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
        if let Some(icon) = self.icon {
            let (color, filled) = self.tint.unwrap_or((color, false));
            let center = rect.left_center() + vec2(lead / 2.0 + f32::from(self.shows_label), 0.0);
            ui.painter().text(center, Align2::CENTER_CENTER, icon, theme::icon_font(ICON_SIZE, filled), color);
        }
        if let Some(text) = text {
            ui.painter().galley(rect.left_center() + vec2(lead, -text.size().y / 2.0), text, color);
        }
        match self.tooltip {
            Some(tooltip) => response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip),
            None => response,
        }
    }
}

/// A strip of buttons along the top of a panel.
pub(crate) fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::TOOLBAR_HEIGHT), Sense::hover());
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut bar = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 0.0))).layout(layout));
    bar.shrink_clip_rect(rect);
    bar.spacing_mut().item_spacing.x = 2.0;
    bar.spacing_mut().interact_size.y = theme::ROW_HEIGHT;
    contents(&mut bar);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, theme::divider());
    ui.add_space(-ui.spacing().item_spacing.y);
}

/// Parts two groups of buttons in a toolbar.
pub(crate) fn gap(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(11.0, 16.0), Sense::hover());
    ui.painter().vline(rect.center().x, rect.y_range(), Stroke::new(1.0, theme::hover()));
}

pub(crate) fn menu_icon(icon: &str) -> RichText {
    RichText::new(icon).font(theme::icon_font(14.0, false)).color(theme::text_weak())
}

fn name_menu_item(response: &Response, text: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_role(egui::accesskit::Role::MenuItem);
        node.set_label(text);
    });
}

/// An item of a menu that is no command.
pub(crate) fn menu_item(ui: &mut Ui, icon: &str, text: &str) -> Response {
    let response = ui.add(egui::Button::new((menu_icon(icon), text)).gap(8.0));
    name_menu_item(&response, text);
    response
}

/// Says what the items under it have in common.
pub(crate) fn menu_heading(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x);
        ui.add(
            egui::Label::new(RichText::new(text).font(theme::small_font()).color(theme::text_weak())).selectable(false),
        );
    });
}

pub(crate) fn submenu(ui: &mut Ui, icon: &str, text: &str, contents: impl FnOnce(&mut Ui)) {
    let button = egui::Button::new((menu_icon(icon), text)).gap(8.0).right_text(menu_icon(super::icon::CARET_RIGHT));
    let (response, _) = egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
    });
    name_menu_item(&response, text);
}
