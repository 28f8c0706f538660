//! Every colour, size and font of the editor, named by purpose.

use std::cell::Cell;

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};
use koma_core::base::Severity;

use super::{fonts, icon};

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

thread_local! {
    static IS_LIGHT: Cell<bool> = const { Cell::new(false) };
}

/// Declares each colour as it is in the dark theme and in the light one.
macro_rules! colors {
    ($($(#[$doc:meta])* $name:ident: $dark:literal $light:literal,)*) => {
        $($(#[$doc])*
        pub(crate) fn $name() -> Color32 {
            if IS_LIGHT.get() { hex($light) } else { hex($dark) }
        })*
    };
}

colors! {
    /// Surfaces, from the deepest up.
    window: 0x111113 0xdcdce1,
    well: 0x161618 0xe9e9ed,
    panel: 0x1c1c1f 0xf6f6f8,
    raised: 0x26262a 0xffffff,
    control: 0x2e2e33 0xe1e1e7,
    hover: 0x3a3a41 0xcbcbd3,
    rule: 0x2b2b30 0xd6d6dc,
    /// Round the viewport: a pure grey, so that colour can be judged.
    surround: 0x131313 0xb4b4b4,

    text_strong: 0xf5f5f7 0x0e0e12,
    text: 0xd6d6db 0x26262c,
    text_weak: 0x9d9da7 0x55555f,
    text_disabled: 0x62626b 0x9898a2,

    accent: 0x6fa5ff 0x1552bd,
    /// The accent as a surface, under strong text.
    accent_fill: 0x2b62cc 0x9cc0ff,
    selected: 0x24395f 0xc9dcff,
    error: 0xff8078 0xb0201a,
    warning: 0xf0bd55 0x7d5200,

    key: 0xffd166 0xc07a00,
    motion_clip: 0x22604f 0x9bdcc6,
    layer_clip: 0x1f5468 0xa3d6ea,
    line_clip: 0x7d5622 0xf3cd94,
    sound_clip: 0x366e33 0xb1dfa8,
    title_clip: 0x70344a 0xf1b4c9,
    effect_clip: 0x8a3f1e 0xf8b595,
    event: 0xff9f68 0xc4500e,
    marker: 0x6fd6a8 0x14814f,
    expression_clip: 0x5d3569 0xdcb8e8,
    /// Camera, light and post effects.
    shot_clip: 0x363c49 0xc3cbdc,
    check_node: 0x5a4420 0xecd3a1,
}

/// The colour under text that lies over a picture.
pub(crate) fn scrim() -> Color32 {
    if IS_LIGHT.get() { Color32::from_white_alpha(215) } else { Color32::from_black_alpha(170) }
}

/// The colours of the mouth shapes A, I, U, E and O.
pub(crate) fn vowels() -> [Color32; 5] {
    let dark = [0x9c3f47, 0x2f6699, 0x6b4d9e, 0x2f7350, 0x8f5f1f];
    let light = [0xf2a9ae, 0xa3c8ee, 0xc8b4ef, 0x9fd9b9, 0xecc58c];
    if IS_LIGHT.get() { light } else { dark }.map(hex)
}

/// A shade over a coloured block, under its text: a waveform, or a fade.
pub(crate) fn shading(strength: u8) -> Color32 {
    Color32::from_black_alpha(if IS_LIGHT.get() { strength / 2 } else { strength })
}

/// Overlays on a body: its bones, and where it can look.
pub(crate) const BONE: Color32 = hex(0xffffff);
pub(crate) const GAZE: [Color32; 3] = [hex(0x5fe0c0), hex(0x8fb4ff), hex(0xe59cf0)];
/// Onion skins and motion trails before the playhead and after it, and the keys on a trail.
pub(crate) const BEFORE_AND_AFTER: [Color32; 2] = [hex(0xff5a4f), hex(0x14b8f0)];
pub(crate) const TRAIL_KEY: Color32 = hex(0xffd166);
/// Those that keep springs out, those that keep them in, and planes.
pub(crate) const COLLIDERS: [Color32; 3] = [hex(0x5fe0c0), hex(0xffc15e), hex(0x8fb4ff)];
/// Paths and the floor plan, which lie over the scene's own colours in either theme.
pub(crate) const PLAN_INK: Color32 = hex(0xffffff);
pub(crate) const PLAN_SHADE: Color32 = hex(0x10131a);
pub(crate) const PLAN_WALL: Color32 = hex(0xdfe4ee);
pub(crate) const PLAN_PATH: Color32 = hex(0x6fe3b4);
pub(crate) const PLAN_FAULT: Color32 = hex(0xff8078);
pub(crate) const PLAN_CAMERA: Color32 = hex(0xffe08a);
pub(crate) const PLAN_LINE: Color32 = hex(0x8fc1ff);
pub(crate) const PLAN_PEOPLE: [Color32; 6] =
    [hex(0x6fe3b4), hex(0xff9ec4), hex(0xffab66), hex(0xc3a6ff), hex(0x6fdcf0), hex(0xc4e06a)];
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
    Stroke::new(1.0, rule())
}

/// The frame of dialogs and notices.
pub(crate) fn card() -> egui::Frame {
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: shading(110) };
    egui::Frame::new()
        .fill(raised())
        .stroke(Stroke::new(1.0, hover()))
        .corner_radius(WINDOW_RADIUS)
        .inner_margin(16)
        .shadow(shadow)
}

pub(crate) fn install(context: &egui::Context) {
    context.set_fonts(fonts::definitions());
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
        spacing.item_spacing = vec2(4.0, 2.0);
        spacing.button_padding = vec2(7.0, 3.0);
        spacing.interact_size = vec2(24.0, CONTROL_HEIGHT);
        spacing.menu_margin = Margin::same(5);
        spacing.slider_rail_height = 4.0;
        spacing.tooltip_width = 320.0;
        spacing.combo_height = 400.0;
        spacing.scroll = egui::style::ScrollStyle {
            floating_allocated_width: 0.0,
            bar_width: 7.0,
            ..egui::style::ScrollStyle::thin()
        };
    });
}

/// Switches between the light and the dark theme, for the thread that runs the interface.
pub(crate) fn set_light(context: &egui::Context, is_light: bool) {
    IS_LIGHT.set(is_light);
    context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
    context.all_styles_mut(|style| style.visuals = visuals());
}

fn visuals() -> egui::Visuals {
    let mut visuals = if IS_LIGHT.get() { egui::Visuals::light() } else { egui::Visuals::dark() };
    visuals.panel_fill = panel();
    visuals.window_fill = raised();
    visuals.extreme_bg_color = well();
    visuals.window_stroke = card().stroke;
    visuals.popup_shadow = card().shadow;
    visuals.window_shadow = card().shadow;
    visuals.window_corner_radius = WINDOW_RADIUS;
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.weak_text_color = Some(text_weak());
    visuals.text_edit_bg_color = Some(control());
    visuals.hyperlink_color = accent();
    visuals.warn_fg_color = warning();
    visuals.error_fg_color = error();
    visuals.selection.bg_fill = accent_fill();
    visuals.selection.stroke = Stroke::new(1.0, text_strong());
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.4 };
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, panel(), text()),
        (&mut widgets.inactive, control(), text()),
        (&mut widgets.hovered, hover(), text_strong()),
        (&mut widgets.active, hover(), text_strong()),
        (&mut widgets.open, hover(), text_strong()),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.corner_radius = RADIUS;
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, hover());
    visuals
}

pub(crate) fn dock_style(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.dock_area_padding = None;
    dock.main_surface_border_stroke = Stroke::NONE;
    let separator = &mut dock.separator;
    separator.width = 3.0;
    separator.extra_interact_width = 4.0;
    separator.extra = 120.0;
    separator.color_idle = window();
    separator.color_hovered = hover();
    separator.color_dragged = accent();
    let bar = &mut dock.tab_bar;
    bar.bg_fill = window();
    bar.hline_color = window();
    bar.height = 26.0;
    bar.corner_radius = CornerRadius::ZERO;
    let tab = &mut dock.tab;
    for (state, fill, text) in [
        (&mut tab.active, panel(), text_strong()),
        (&mut tab.focused, panel(), text_strong()),
        (&mut tab.active_with_kb_focus, panel(), accent()),
        (&mut tab.focused_with_kb_focus, panel(), accent()),
        (&mut tab.inactive, window(), text_weak()),
        (&mut tab.inactive_with_kb_focus, window(), accent()),
        (&mut tab.hovered, raised(), text_strong()),
    ] {
        state.bg_fill = fill;
        state.outline_color = fill;
        state.text_color = text;
        state.corner_radius = CornerRadius { sw: 0, se: 0, ..RADIUS };
    }
    tab.minimum_width = Some(80.0);
    let body = &mut tab.tab_body;
    body.bg_fill = panel();
    body.stroke = Stroke::NONE;
    body.inner_margin = Margin::ZERO;
    body.corner_radius = CornerRadius::ZERO;
    dock.overlay.selection_color = accent().gamma_multiply(0.3);
    dock
}

/// A severity's icon and colour, so that it is not told by colour alone.
pub(crate) fn severity_badge(severity: Severity) -> (&'static str, Color32) {
    if severity == Severity::Error { (icon::X_CIRCLE, error()) } else { (icon::WARNING, warning()) }
}

pub(crate) fn severity_color(severity: Severity) -> Color32 {
    let (_, color) = severity_badge(severity);
    color
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(text: Color32, surface: Color32) -> f32 {
        let luminance = |color: Color32| {
            let light = egui::Rgba::from(color);
            0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() + 0.05
        };
        (luminance(text) / luminance(surface)).max(luminance(surface) / luminance(text))
    }

    #[test]
    fn text_is_readable_on_the_surfaces_that_carry_it_in_both_themes() {
        for is_light in [false, true] {
            IS_LIGHT.set(is_light);
            assert_readable();
        }
    }

    fn assert_readable() {
        let plain = [window(), well(), panel(), raised(), control()]
            .map(|surface| [text(), text_weak(), accent(), error(), warning()].map(|text| (text, surface)));
        let coloured = [accent_fill(), selected(), hover(), motion_clip(), line_clip(), expression_clip(), shot_clip()]
            .map(|surface| (text_strong(), surface));
        for (text, surface) in plain.into_iter().flatten().chain(coloured) {
            assert!(contrast(text, surface) >= 4.5, "{text:?} on {surface:?}");
        }
    }
}
