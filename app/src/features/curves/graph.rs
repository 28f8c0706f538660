//! A track's curves, with keys and Bézier handles to drag.

use egui::{Color32, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use glam::Vec2;
use koma_core::base::rounded;
use koma_core::base::time::Ticks;
use koma_core::document::{Cut, Ease, Item, Key, TrackId, Value};

use super::plot::{Plot, parts};
use super::{CurvesPanel, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::{theme, tr};

const SAMPLES: u16 = 240;

/// A point that can be dragged. It belongs to the key on `frame`, and lies on the curve of one of the value's parts.
#[derive(Clone, Copy)]
struct Knob {
    frame: i32,
    part: usize,
    point: Vec2,
    /// For a handle: which of the two it is, and the ends of its stretch.
    handle: Option<(usize, [Vec2; 2])>,
}

pub(super) struct Drag {
    knob: Knob,
    /// The plot as the drag found it, since it must not change under a drag.
    plot: Plot,
    /// Where the button went down.
    origin: Pos2,
}

fn knobs(keys: &[Key<Value>]) -> Vec<Knob> {
    let mut knobs = Vec::new();
    for (key, next) in keys.iter().zip(keys.iter().skip(1)) {
        let from = parts(&key.value);
        let to = parts(&next.value);
        // A vector's parts share their ease, whose handles go on the part that moves most.
        let moved = |part: &usize| (to[*part] - from[*part]).abs();
        let part = (0..from.len()).max_by(|a, b| moved(a).total_cmp(&moved(b))).filter(|part| moved(part) > 0.0);
        let Some((part, handles)) = part.zip(key.ease.handles()) else { continue };
        let ends = [Vec2::new(key.frame as f32, from[part]), Vec2::new(next.frame as f32, to[part])];
        let knob = |(index, handle): (usize, Vec2)| Knob {
            frame: key.frame,
            part,
            point: ends[0] + handle * (ends[1] - ends[0]),
            handle: Some((index, ends)),
        };
        knobs.extend(handles.into_iter().enumerate().map(knob));
    }
    for key in keys {
        knobs.extend(parts(&key.value).into_iter().enumerate().map(|(part, value)| Knob {
            frame: key.frame,
            part,
            point: Vec2::new(key.frame as f32, value),
            handle: None,
        }));
    }
    knobs
}

pub(super) fn show(panel: &mut CurvesPanel, context: &mut EditorContext, ui: &Ui, area: Rect, cut: &Cut, id: &TrackId) {
    let Some(track) = cut.track(id) else { return };
    let keys = track.keys();
    let knobs = knobs(&keys);
    let count = keys.first().map_or(0, |key| parts(&key.value).len());
    let ends = knobs.first().into_iter().flat_map(|knob| [0, cut.length].map(|frame| knob.point.with_x(frame as f32)));
    let plot = panel
        .drag
        .as_ref()
        .map_or_else(|| Plot::around(area, knobs.iter().map(|knob| knob.point).chain(ends)), |drag| drag.plot);
    let painter = ui.painter();
    let start = context.session.playhead() - i64::from(context.session.frame_in_cut());
    let x_of = |frame: i32| plot.to_screen(Vec2::X * frame as f32).x;
    painter.rect_filled(Rect::from_x_y_ranges(x_of(0)..=x_of(cut.length), area.y_range()), 0.0, theme::panel());
    plot.paint_grid(painter);
    let color = |part: usize| if count == 1 { theme::key() } else { theme::AXES[part] };
    for part in 0..count {
        let frames = (0..=SAMPLES).map(|step| egui::lerp(plot.frames, f32::from(step) / f32::from(SAMPLES)));
        let value = |frame: f32| {
            Some(Vec2::new(
                frame,
                *parts(&id.field().clamp(track.value_at(Ticks((frame * 1000.0) as i64))?)).get(part)?,
            ))
        };
        painter
            .line(frames.filter_map(value).map(|point| plot.to_screen(point)).collect(), Stroke::new(2.0, color(part)));
    }
    painter.vline(x_of(context.session.frame_in_cut()), area.y_range(), Stroke::new(1.5, theme::accent()));

    let item = |frame: i32| Item::Keys(cut.id, vec![id.clone()], frame);
    let is_locked = context.session.scene().is_locked(&item(0));
    let empty = ui.interact(area, ui.id().with("graph"), Sense::CLICK | Sense::DRAG);
    empty.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, tr!("graph")));
    if let Some(pointer) = empty.interact_pointer_pos() {
        let frame = (plot.point_at(pointer).x.round() as i32).clamp(0, cut.length - 1);
        context.session.step_to(start + i64::from(frame));
        if empty.double_clicked() && !is_locked {
            context
                .session
                .edit_cut(label!("add-key"), |cut| cut.edit_track(id, |track| track.pin(frame, id.field().range)));
            context.session.select([item(frame)]);
        }
    }
    for knob in knobs {
        let is_selected = context.session.is_selected(&item(knob.frame));
        let response = paint_knob(ui, plot, knob, count, if is_selected { theme::accent() } else { color(knob.part) });
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            context.session.select([item(knob.frame)]);
        }
        response.context_menu(|ui| context.commands.menu(ui, &[&[Command::Copy, Command::Delete]]));
        if response.drag_started_by(PointerButton::Primary) && !is_locked {
            panel.drag = ui.input(|input| input.pointer.press_origin()).map(|origin| Drag { knob, plot, origin });
        }
    }
    follow(panel, context, ui, cut, id);
}

fn paint_knob(ui: &Ui, plot: Plot, knob: Knob, count: usize, color: Color32) -> Response {
    let place = plot.to_screen(knob.point);
    let axis = if count == 1 { "" } else { [" X", " Y", " Z"][knob.part] };
    let name = match knob.handle {
        Some((0, _)) => tr(messages::first_handle_after_frame(knob.frame)),
        Some(_) => tr(messages::second_handle_after_frame(knob.frame)),
        None => tr(messages::key_on_frame(knob.frame)) + axis,
    };
    let response =
        ui.interact(Rect::from_center_size(place, vec2(14.0, 14.0)), ui.id().with(&name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    let fill = if response.hovered() || response.dragged() { theme::text_strong() } else { color };
    match knob.handle {
        Some((index, ends)) => {
            ui.painter().line_segment([plot.to_screen(ends[index]), place], Stroke::new(1.0, theme::text_weak()));
            ui.painter().circle(place, 3.5, theme::well(), (1.5, fill));
            response
        }
        None => {
            let corners = [(0.0, -6.0), (6.0, 0.0), (0.0, 6.0), (-6.0, 0.0)].map(|(x, y)| place + vec2(x, y));
            ui.painter().add(egui::Shape::convex_polygon(corners.into(), fill, Stroke::new(1.0, theme::well())));
            response.on_hover_text(format!("{name}: {}", knob.point.y))
        }
    }
}

/// With Shift, a key goes only along the axis that it has been dragged further on.
fn follow(panel: &mut CurvesPanel, context: &mut EditorContext, ui: &Ui, cut: &Cut, id: &TrackId) {
    let (pointer, held, is_straight) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down(), input.modifiers.shift));
    let Some((Drag { knob, plot, origin }, pointer)) = panel.drag.take().zip(pointer) else { return };
    let by = pointer - origin;
    let by = if !is_straight {
        by
    } else if by.x.abs() > by.y.abs() {
        vec2(by.x, 0.0)
    } else {
        vec2(0.0, by.y)
    };
    let point = knob.point + plot.point_at(origin + by) - plot.point_at(origin);
    let frame = context.session.drag(label!("change-a-curve"), egui::Id::new("curve drag"), |scene| {
        let edited = scene.cut_mut(cut.id)?;
        let keys = edited.track(id)?.keys();
        let index = keys.iter().position(|key| key.frame == knob.frame)?;
        if let Some((which, [from, to])) = knob.handle {
            let mut handles = keys[index].ease.handles()?;
            handles[which] = (point - from) / (to - from);
            edited.edit_track(id, |track| track.set_ease(knob.frame, Ease::with_handles(handles)));
            return Some(knob.frame);
        }
        // A key stays between its neighbours, and is not dragged out of its cut.
        let earliest = keys[..index].last().map_or(knob.frame.min(0), |previous| previous.frame + 1);
        let latest = keys.get(index + 1).map_or(knob.frame.max(cut.length - 1), |next| next.frame - 1);
        let frame = (point.x.round() as i32).clamp(earliest, latest);
        let mut value = keys[index].value.clone();
        match &mut value {
            Value::Number(number) if by.y != 0.0 => *number = rounded(point.y),
            Value::Vector(vector) if by.y != 0.0 => vector[knob.part] = rounded(point.y),
            _ => {}
        }
        edited.edit_track(id, |track| track.move_key(knob.frame, frame));
        edited.key_value(id, frame, value);
        Some(frame)
    });
    if let Some(frame) = frame {
        context.session.select([Item::Keys(cut.id, vec![id.clone()], frame)]);
    }
    panel.drag = held.then_some(Drag { knob, plot, origin });
}
