//! The widget for each kind of described field. None changes a value merely by showing it.

use egui::{DragValue, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::base::color::Color;
use koma_core::base::time::FrameRate;
use koma_core::document::{AssetKind, AssetPath, Destination, Field, Scene, Target, Unit, Value};

use super::buttons::Button;
use super::choices::{choice, well};
use super::texts::{settles_when_left, text};
use super::theme::{self, CONTROL_HEIGHT};
use super::{common, icon, messages, tr};

/// What the user did to a field.
pub(crate) enum Change {
    /// The id names the gesture that this change is part of.
    Set(Value, egui::Id),
    /// The user asked for a file dialog.
    Browse(AssetKind),
}

/// `name` is the widget's accessible name. The scene gives the actors to choose from and the length of a second.
pub(crate) fn value_editor(ui: &mut Ui, field: &Field, name: &str, value: &Value, scene: &Scene) -> Option<Change> {
    let width = ui.available_width();
    let gesture = ui.id();
    let changed = match value.clone() {
        Value::Number(value) if field.unit == Unit::Amount => amount(ui, field, name, value).map(Value::Number),
        Value::Number(value) => {
            let (edited, _) = number(ui, field, name, value.into(), width, true, &parse_number);
            edited.map(|value| Value::Number(value as f32))
        }
        Value::Whole(value) => {
            let parse = |text: &str| {
                if field.unit == Unit::Frames { parse_frames(text, scene.rate) } else { parse_number(text) }
            };
            let (edited, _) = number(ui, field, name, value.into(), width, true, &parse);
            edited.map(|value| Value::Whole(value.round() as i32))
        }
        Value::Vector(value) => vector(ui, field, name, value).map(Value::Vector),
        Value::Flag(value) => switch(ui, name, value).clicked().then_some(Value::Flag(!value)),
        Value::Color(value) => color(ui, name, value).map(Value::Color),
        Value::Text(value) => text(ui, name, value, field.unit == Unit::Paragraph).map(Value::Text),
        Value::Rate(value) => {
            let label = |rate: FrameRate| tr(messages::rate_a_second(&rate.to_string()));
            choice(ui, name, &label(value), FrameRate::PRESETS.map(|rate| (rate, label(rate)))).map(Value::Rate)
        }
        Value::Choice(index) => {
            let Unit::Choice(labels) = field.unit else { return None };
            choice(ui, name, &tr(labels.get(index)?), labels.iter().map(tr).enumerate()).map(Value::Choice)
        }
        Value::Actor(actor) => {
            let label = |actor: Option<_>| {
                actor.map_or_else(
                    || tr!("nobody"),
                    |id| scene.actor(id).map_or_else(|| tr!("removed-actor"), |actor| actor.name.clone()),
                )
            };
            let options = std::iter::once(None)
                .chain(scene.actors.iter().map(|actor| Some(actor.id)))
                .map(|option| (option, label(option)));
            choice(ui, name, &label(actor), options).map(Value::Actor)
        }
        Value::Target(target) => {
            let actors = scene.actors.iter().map(|actor| Target::Actor(actor.id));
            let options = [Target::Nothing, Target::Camera].into_iter().chain(actors).chain([Target::Point]);
            choice(ui, name, &target_name(scene, target), options.map(|option| (option, target_name(scene, option))))
                .map(Value::Target)
        }
        Value::Destination(then) => {
            let cuts = scene.enabled_cuts().map(|cut| Destination::Cut(cut.id));
            let options = [Destination::Onward, Destination::End].into_iter().chain(cuts);
            choice(
                ui,
                name,
                &destination_name(scene, then),
                options.map(|option| (option, destination_name(scene, option))),
            )
            .map(Value::Destination)
        }
        Value::File(path) => return file(ui, field, name, path.as_ref()),
    };
    changed.filter(|changed| changed != value).map(|changed| Change::Set(changed, gesture))
}

pub(crate) fn target_name(scene: &Scene, target: Target) -> String {
    match target {
        Target::Camera => tr!("the-camera"),
        Target::Point => tr!("a-point"),
        Target::Actor(id) => scene.actor(id).map_or_else(|| tr!("removed-actor"), |actor| actor.name.clone()),
        _ => tr!("nothing"),
    }
}

pub(crate) fn destination_name(scene: &Scene, then: Destination) -> String {
    match then {
        Destination::Cut(id) => match scene.enabled_cuts().zip(1..).find(|(cut, _)| cut.id == id) {
            Some((cut, number)) => {
                let first_words =
                    cut.lines.first().map(|line| koma_core::base::ruby::plain(&line.text).replace('\n', " "));
                let hint = first_words.filter(|_| cut.name.is_empty()).unwrap_or_else(|| cut.name.clone());
                format!("{}  {}", tr(common::cut_number(number)), hint.chars().take(24).collect::<String>())
                    .trim_end()
                    .into()
            }
            None => tr!("a-missing-cut"),
        },
        Destination::End => tr!("the-end"),
        _ => tr!("next-cut-in-order"),
    }
}

pub(crate) fn set_name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// Takes what a Japanese keyboard types, a decimal comma, and a number with its unit after it.
fn parse_number(text: &str) -> Option<f64> {
    let plain = text.chars().filter(|letter| !letter.is_whitespace()).map(|letter| match letter {
        '０'..='９' => char::from(b'0' + (letter as u32 - '０' as u32) as u8),
        '−' | '－' | 'ー' => '-',
        '．' | '。' | ',' => '.',
        other => other,
    });
    plain
        .collect::<String>()
        .trim_end_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Also takes seconds plus frames, as in `2+06`, and seconds, as in `1.5s`.
fn parse_frames(text: &str, rate: FrameRate) -> Option<f64> {
    let unit = text.trim().trim_start_matches(|letter: char| !letter.is_alphabetic() || letter == 'ー').to_lowercase();
    match text.split_once(['+', '＋']) {
        Some((seconds, frames)) => {
            Some(parse_number(seconds).unwrap_or(0.0) * rate.per_second().round() + parse_number(frames).unwrap_or(0.0))
        }
        None if unit.starts_with(['s', 'ｓ', '秒']) => Some(parse_number(text)? * rate.per_second()),
        None => parse_number(text),
    }
}

fn number(
    ui: &mut Ui,
    field: &Field,
    name: &str,
    mut value: f64,
    width: f32,
    shows_unit: bool,
    parse: &dyn Fn(&str) -> Option<f64>,
) -> (Option<f64>, Response) {
    let (suffix, step, decimals) = match field.unit {
        Unit::Count => (None, 0.2, 0),
        Unit::Hertz => (Some(label!("unit-per-second")), 0.05, 2),
        Unit::Metres => (Some(label!("unit-metres")), 0.01, 2),
        Unit::Millimetres => (Some(label!("unit-millimetres")), 0.25, 0),
        Unit::Degrees => (Some(label!("unit-degrees")), 0.5, 1),
        Unit::Frames => (Some(label!("unit-frames")), 0.2, 0),
        Unit::Seconds => (Some(label!("unit-seconds")), 0.02, 2),
        Unit::Pixels => (Some(label!("unit-pixels")), 2.0, 0),
        Unit::PerSecond => (Some(label!("unit-per-second")), 0.1, 0),
        Unit::DegreesPerSecond => (Some(label!("unit-degrees-per-second")), 2.0, 0),
        Unit::Percent => (Some(label!("unit-percent")), 0.2, 1),
        Unit::Decibels => (Some(label!("unit-decibels")), 0.1, 1),
        // A set in centimetres or inches has a scale that two decimals would not show.
        Unit::Times if value > 0.0 && value < 0.1 => (Some(label!("unit-times")), value * 0.005, 4),
        Unit::Times => (Some(label!("unit-times")), 0.005, 2),
        Unit::Share => (Some(label!("unit-share-of-height")), 0.00002, 2),
        _ => (None, 0.005, 2),
    };
    let factor = if field.unit == Unit::Share { 100.0 } else { 1.0 };
    let zero = match field.unit {
        Unit::PerSecond => Some(label!("every-frame")),
        Unit::Frames if field.name == "length" => Some(label!("automatic")),
        _ => None,
    };
    let least_shown = if decimals > 2 { 0.0 } else { 0.005 };
    let shown = |value: f64| match zero.filter(|_| value == 0.0) {
        Some(word) => tr(word),
        None => format!("{:.decimals$}", if (value * factor).abs() < least_shown { 0.0 } else { value * factor }),
    };
    let shows_unit = shows_unit && (zero.is_none() || value != 0.0);
    // Leaving the box reads its text back, which must not round a value that was only looked at.
    let exact = value;
    let rounded = shown(value);

    let widget = DragValue::new(&mut value)
        .speed(step)
        .range(field.range.min..=field.range.max)
        .clamp_existing_to_range(false)
        .custom_formatter(|value, _| shown(value))
        .custom_parser(|text| if text == rounded { Some(exact) } else { parse(text).map(|typed| typed / factor) })
        .update_while_editing(false)
        .suffix(suffix.filter(|_| shows_unit).map(tr).unwrap_or_default());
    ui.spacing_mut().button_padding.x = 2.0;
    let response = ui.add_sized([width, CONTROL_HEIGHT], widget);
    set_name(&response, name);
    settles_when_left(&response);
    (response.changed().then_some(value), response)
}

fn vector(ui: &mut Ui, field: &Field, name: &str, value: glam::Vec3) -> Option<glam::Vec3> {
    let width = ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0).floor();
    let mut changed = None;
    for (axis, letter) in ["X", "Y", "Z"].into_iter().enumerate() {
        let (part, response) =
            number(ui, field, &format!("{name} {letter}"), value[axis].into(), width, width > 56.0, &parse_number);
        let tag = response.rect.shrink2(vec2(0.0, 5.0)).with_max_x(response.rect.left() + 2.0);
        ui.painter().rect_filled(tag, 1.0, theme::AXES[axis]);
        response.on_hover_text(letter);
        if let Some(part) = part {
            changed.get_or_insert(value)[axis] = part as f32;
        }
    }
    changed
}

pub(crate) fn amount(ui: &mut Ui, field: &Field, name: &str, value: f32) -> Option<f32> {
    const NUMBER_WIDTH: f32 = 42.0;
    let size = vec2((ui.available_width() - NUMBER_WIDTH - 3.0).max(16.0), CONTROL_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value.into(), name));
    let rail = rect.shrink2(vec2(6.0, 9.0));
    let range = field.range.min..=field.range.max;
    let x_of = |value: f32| egui::remap_clamp(value, range.clone(), rail.x_range());
    ui.painter().rect_filled(rail, 2.0, theme::hover());
    let zero = x_of(0.0);
    let here = x_of(value);
    ui.painter().rect_filled(rail.with_min_x(zero.min(here)).with_max_x(zero.max(here)), 2.0, theme::accent());
    ui.painter().circle_filled(
        egui::pos2(here, rail.center().y),
        5.0,
        if response.hovered() { theme::text_strong() } else { theme::text() },
    );
    let slid = response
        .interact_pointer_pos()
        .filter(|_| response.clicked() || response.dragged_by(egui::PointerButton::Primary));
    let slid =
        slid.map(|pointer| (egui::remap_clamp(pointer.x, rail.x_range(), range.clone()) * 100.0).round() / 100.0);
    let (edited, _) = number(ui, field, name, value.into(), NUMBER_WIDTH, false, &parse_number);
    edited.map(|typed| typed as f32).or(slid)
}

pub(crate) fn switch(ui: &mut Ui, name: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    ui.painter().rect_filled(track, 8.0, if on { theme::accent_fill() } else { theme::hover() });
    let knob = if on { track.right_center() - vec2(8.0, 0.0) } else { track.left_center() + vec2(8.0, 0.0) };
    ui.painter().circle_filled(
        knob,
        5.5,
        if response.hovered() || response.has_focus() { theme::text_strong() } else { theme::text() },
    );
    response
}

fn color(ui: &mut Ui, name: &str, Color(mut channels): Color) -> Option<Color> {
    ui.spacing_mut().interact_size.x = ui.available_width();
    let response = ui.color_edit_button_srgb(&mut channels);
    set_name(&response, name);
    response.changed().then_some(Color(channels))
}

fn file(ui: &mut Ui, field: &Field, name: &str, path: Option<&AssetPath>) -> Option<Change> {
    let Unit::File(kind) = field.unit else { return None };
    let gesture = ui.id();
    let layout = egui::Layout::right_to_left(egui::Align::Min);
    let change = ui.with_layout(layout, |ui| {
        // A model is replaced, never cleared: there is nothing to fall back on.
        let cleared = kind != AssetKind::Model
            && path.is_some()
            && ui.add(Button::icon(icon::X, tr(messages::clear_name(name)))).clicked();
        let shown = path.map_or_else(|| tr!("none"), AssetPath::short_name);
        let mut response = well(ui, name, &shown, icon::FOLDER_OPEN, WidgetType::Button);
        if let Some(path) = path {
            response = response.on_hover_text(path.to_string());
        }
        if cleared {
            Some(Change::Set(Value::File(None), gesture))
        } else {
            response.clicked().then_some(Change::Browse(kind))
        }
    });
    change.inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_in_frames_in_seconds_or_in_both() {
        for (text, frames) in [
            ("30", 30.0),
            ("30 frames", 30.0),
            ("2+06", 54.0),
            ("３＋", 72.0),
            ("3s", 72.0),
            ("1.5 sec", 36.0),
            ("２秒", 48.0),
        ] {
            assert_eq!(parse_frames(text, FrameRate::FILM), Some(frames), "{text}");
        }
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (text, number) in [
            ("１２．５", Some(12.5)),
            ("ー３", Some(-3.0)),
            ("1,5 m", Some(1.5)),
            ("NaN", None),
            ("inf", None),
            ("1e999", None),
        ] {
            assert_eq!(parse_number(text), number, "{text}");
        }
    }
}
