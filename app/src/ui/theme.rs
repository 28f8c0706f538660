//! Every colour, size and font of the editor, named by purpose.

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

use super::fonts;

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Surfaces, from the deepest up.
pub(crate) const WINDOW: Color32 = hex(0x111113);
pub(crate) const WELL: Color32 = hex(0x161618);
pub(crate) const PANEL: Color32 = hex(0x1c1c1f);
pub(crate) const RAISED: Color32 = hex(0x26262a);
pub(crate) const CONTROL: Color32 = hex(0x2e2e33);
pub(crate) const HOVER: Color32 = hex(0x3a3a41);
pub(crate) const DIVIDER: Color32 = hex(0x2b2b30);
/// Round the viewport: a pure grey, so that colour can be judged.
pub(crate) const SURROUND: Color32 = hex(0x131313);
pub(crate) const SCRIM: Color32 = Color32::from_black_alpha(170);

pub(crate) const TEXT_STRONG: Color32 = hex(0xf5f5f7);
pub(crate) const TEXT: Color32 = hex(0xd6d6db);
pub(crate) const TEXT_WEAK: Color32 = hex(0x9d9da7);
pub(crate) const TEXT_DISABLED: Color32 = hex(0x62626b);

pub(crate) const ACCENT: Color32 = hex(0x6fa5ff);
/// The accent as a surface, under strong text.
pub(crate) const ACCENT_FILL: Color32 = hex(0x2b62cc);
pub(crate) const SELECTED: Color32 = hex(0x24395f);
pub(crate) const ERROR: Color32 = hex(0xff8078);
pub(crate) const WARNING: Color32 = hex(0xf0bd55);

pub(crate) const KEY: Color32 = hex(0xffd166);
pub(crate) const MOTION_CLIP: Color32 = hex(0x22604f);
pub(crate) const LAYER_CLIP: Color32 = hex(0x1f5468);
pub(crate) const LINE_CLIP: Color32 = hex(0x7d5622);
pub(crate) const SOUND_CLIP: Color32 = hex(0x366e33);
pub(crate) const TITLE_CLIP: Color32 = hex(0x70344a);
pub(crate) const EFFECT_CLIP: Color32 = hex(0x8a3f1e);
pub(crate) const EVENT: Color32 = hex(0xff9f68);
pub(crate) const MARKER: Color32 = hex(0x6fd6a8);
pub(crate) const EXPRESSION_CLIP: Color32 = hex(0x5d3569);
/// Camera, light and post effects.
pub(crate) const SHOT_CLIP: Color32 = hex(0x363c49);
pub(crate) const CHECK_NODE: Color32 = hex(0x5a4420);
/// A, I, U, E and O.
pub(crate) const VOWELS: [Color32; 5] = [hex(0x9c3f47), hex(0x2f6699), hex(0x6b4d9e), hex(0x2f7350), hex(0x8f5f1f)];
/// Overlays on a body: its bones, and where it can look.
pub(crate) const BONE: Color32 = hex(0xffffff);
pub(crate) const GAZE: [Color32; 3] = [hex(0x5fe0c0), hex(0x8fb4ff), hex(0xe59cf0)];
pub(crate) const AXES: [Color32; 3] = [hex(0xf2606a), hex(0x62c554), hex(0x4f8fff)];

pub(crate) const ROW_HEIGHT: f32 = 24.0;
pub(crate) const CONTROL_HEIGHT: f32 = 22.0;
pub(crate) const TOOLBAR_HEIGHT: f32 = 32.0;
pub(crate) const PADDING: f32 = 10.0;
pub(crate) const RADIUS: CornerRadius = CornerRadius::same(4);
const WINDOW_RADIUS: CornerRadius = CornerRadius::same(8);

pub(crate) fn body_font() -> FontId {
    FontId::proportional(12.5)
}

pub(crate) fn small_font() -> FontId {
    FontId::proportional(11.0)
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(fonts::STRONG.into()))
}

/// Digits of one width, so that a running time does not jitter.
pub(crate) fn time_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(fonts::DIGITS.into()))
}

pub(crate) fn icon_font(size: f32, filled: bool) -> FontId {
    FontId::new(size, FontFamily::Name(if filled { fonts::FILLED_ICONS } else { fonts::ICONS }.into()))
}

pub(crate) fn divider() -> Stroke {
    Stroke::new(1.0, DIVIDER)
}

/// For dialogs and notices.
pub(crate) fn card() -> egui::Frame {
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(110) };
    egui::Frame::new()
        .fill(RAISED)
        .stroke(Stroke::new(1.0, HOVER))
        .corner_radius(WINDOW_RADIUS)
        .inner_margin(16)
        .shadow(shadow)
}

pub(crate) fn install(context: &egui::Context) {
    context.set_fonts(fonts::definitions());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Body, body_font()),
            (TextStyle::Button, body_font()),
            (TextStyle::Small, small_font()),
            (TextStyle::Heading, strong_font(15.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.drag_value_text_style = TextStyle::Body;
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(4.0, 2.0), vec2(7.0, 3.0));
        (spacing.interact_size, spacing.menu_margin) = (vec2(24.0, CONTROL_HEIGHT), Margin::same(5));
        (spacing.slider_rail_height, spacing.tooltip_width, spacing.combo_height) = (4.0, 320.0, 400.0);
        spacing.scroll = egui::style::ScrollStyle {
            floating_allocated_width: 0.0,
            bar_width: 7.0,
            ..egui::style::ScrollStyle::thin()
        };
        style.visuals = visuals();
    });
}

fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, WELL);
    (visuals.window_stroke, visuals.popup_shadow, visuals.window_shadow) =
        (card().stroke, card().shadow, card().shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (WINDOW_RADIUS, CornerRadius::same(6));
    (visuals.weak_text_color, visuals.text_edit_bg_color) = (Some(TEXT_WEAK), Some(CONTROL));
    (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, WARNING, ERROR);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (ACCENT_FILL, Stroke::new(1.0, TEXT_STRONG));
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Rect { aspect_ratio: 0.4 });
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, HOVER, TEXT_STRONG),
        (&mut widgets.active, HOVER, TEXT_STRONG),
        (&mut widgets.open, HOVER, TEXT_STRONG),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) = (Stroke::new(1.2, text), RADIUS, 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, HOVER);
    visuals
}

pub(crate) fn dock_style(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    (dock.dock_area_padding, dock.main_surface_border_stroke) = (None, Stroke::NONE);
    let separator = &mut dock.separator;
    (separator.width, separator.extra_interact_width, separator.extra) = (3.0, 4.0, 120.0);
    (separator.color_idle, separator.color_hovered, separator.color_dragged) = (WINDOW, HOVER, ACCENT);
    let bar = &mut dock.tab_bar;
    (bar.bg_fill, bar.hline_color, bar.height, bar.corner_radius) = (WINDOW, WINDOW, 26.0, CornerRadius::ZERO);
    let tab = &mut dock.tab;
    for (state, fill, text) in [
        (&mut tab.active, PANEL, TEXT_STRONG),
        (&mut tab.focused, PANEL, TEXT_STRONG),
        (&mut tab.active_with_kb_focus, PANEL, ACCENT),
        (&mut tab.focused_with_kb_focus, PANEL, ACCENT),
        (&mut tab.inactive, WINDOW, TEXT_WEAK),
        (&mut tab.inactive_with_kb_focus, WINDOW, ACCENT),
        (&mut tab.hovered, RAISED, TEXT_STRONG),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
        state.corner_radius = CornerRadius { sw: 0, se: 0, ..RADIUS };
    }
    tab.minimum_width = Some(80.0);
    let body = &mut tab.tab_body;
    (body.bg_fill, body.stroke, body.inner_margin, body.corner_radius) =
        (PANEL, Stroke::NONE, Margin::ZERO, CornerRadius::ZERO);
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    dock
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(text: Color32, surface: Color32) -> f32 {
        let luminance = |color: Color32| {
            let light = egui::Rgba::from(color);
            0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() + 0.05
        };
        luminance(text) / luminance(surface)
    }

    #[test]
    fn text_is_readable_on_the_surfaces_that_carry_it() {
        let plain = [WINDOW, WELL, PANEL, RAISED, CONTROL]
            .map(|surface| [TEXT, TEXT_WEAK, ACCENT, ERROR, WARNING].map(|text| (text, surface)));
        let coloured = [ACCENT_FILL, SELECTED, HOVER, MOTION_CLIP, LINE_CLIP, EXPRESSION_CLIP, SHOT_CLIP]
            .map(|surface| (TEXT_STRONG, surface));
        for (text, surface) in plain.into_iter().flatten().chain(coloured) {
            assert!(contrast(text, surface) >= 4.5, "{text:?} on {surface:?}");
        }
    }
}
