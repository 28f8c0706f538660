//! Points and lines over the picture that can be dragged. One drag may pass from one to another, and is one undo step.

use egui::{Align2, Color32, CursorIcon, Id, Painter, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};
use egui::{WidgetInfo, WidgetType};
use glam::Vec3;

use crate::ui::screen::Screen;
use crate::ui::theme;

/// Points from a line within which the pointer is on it.
const LINE_REACH: f32 = 6.0;
/// The radius of a path's point, in points.
pub(super) const POINT_RADIUS: f32 = 8.0;

pub(super) fn gesture() -> Option<Id> {
    Some(Id::new("viewport handle"))
}

struct Drag {
    handle: Id,
    /// From the pointer to the handle's middle.
    offset: Vec2,
    /// Where the handle was last sent.
    last: Option<Pos2>,
}

#[derive(Default)]
pub(super) struct Handles {
    drag: Option<Drag>,
    /// The pointer is for something else, so handles are only drawn.
    is_idle: bool,
    /// The pointer is on the gizmo, which lines give way to.
    is_on_gizmo: bool,
}

pub(super) struct Handle {
    pub(super) response: Response,
    pub(super) center: Pos2,
    /// Where it has been dragged to in this frame.
    pub(super) moved_to: Option<Pos2>,
    /// It is pointed at or held.
    pub(super) is_active: bool,
    is_first_move: bool,
}

/// The pointer is on a line.
pub(super) struct LineHit {
    pub(super) response: Response,
    /// The index of the point that the stretch under the pointer starts from.
    pub(super) segment: usize,
    pub(super) point: Vec3,
}

impl Handles {
    /// Call it once a frame, before any handle is shown.
    pub(super) fn begin(&mut self, ui: &Ui, is_idle: bool, is_on_gizmo: bool) {
        let is_held = ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
        self.drag.take_if(|_| !is_held);
        self.is_idle = is_idle;
        self.is_on_gizmo = is_on_gizmo;
    }

    /// Gives the drag that is under way to another handle, which goes to the pointer.
    pub(super) fn pass_to(&mut self, handle: Id) {
        self.drag = Some(Drag { handle, offset: Vec2::ZERO, last: None });
    }

    /// `None` while it is out of sight. `name` is its accessible name.
    pub(super) fn point(&mut self, ui: &Ui, screen: &Screen, spot: Spot, name: &str) -> Option<Handle> {
        let Spot { id, center, radius } = spot;
        let is_held = self.drag.as_ref().is_some_and(|drag| drag.handle == id);
        let center = center.filter(|center| is_held || screen.rect.contains(*center))?;
        let rect = Rect::from_center_size(center, Vec2::splat(2.0 * radius + 2.0)).intersect(screen.rect);
        let response = ui.interact(rect, id, if self.is_idle { Sense::hover() } else { Sense::CLICK | Sense::DRAG });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let (origin, pointer) = ui.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.drag = Some(Drag { handle: id, offset: center - origin, last: None });
        }
        let is_active = is_held || (response.hovered() && !self.is_idle);
        if is_active {
            ui.ctx().set_cursor_icon(if is_held { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
        let mut handle = Handle { response, center, moved_to: None, is_active, is_first_move: false };
        if let Some((drag, pointer)) = self.drag.as_mut().filter(|drag| drag.handle == id).zip(pointer) {
            let to = screen.rect.clamp(pointer + drag.offset);
            handle.is_first_move = drag.last.is_none();
            handle.moved_to = (drag.last.replace(to) != Some(to)).then_some(to);
        }
        Some(handle)
    }

    /// Call it before showing the line's points, which then lie over it.
    pub(super) fn line(&self, ui: &Ui, screen: &Screen, id: Id, points: &[Vec3]) -> Option<LineHit> {
        let pointer = ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()));
        let is_free = !self.is_idle && !self.is_on_gizmo && self.drag.is_none();
        let pointer = pointer.filter(|pointer| is_free && screen.rect.contains(*pointer))?;
        let nearest = points.windows(2).enumerate().filter_map(|(segment, ends)| {
            let from = screen.to_screen(ends[0])?;
            let along = screen.to_screen(ends[1])? - from;
            let share = ((pointer - from).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            Some((pointer.distance(from + along * share), segment, ends[0].lerp(ends[1], share)))
        });
        let (_, segment, point) = nearest.filter(|(miss, ..)| *miss < LINE_REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let rect = Rect::from_center_size(pointer, Vec2::splat(2.0 * LINE_REACH));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Copy);
        if let Some(center) = screen.to_screen(point).filter(|_| response.hovered()) {
            ui.painter_at(screen.rect).circle(center, 4.0, theme::PLAN_INK, (1.0, theme::PLAN_SHADE));
        }
        Some(LineHit { response, segment, point })
    }
}

/// Where a handle is on the screen.
pub(super) struct Spot {
    pub(super) id: Id,
    pub(super) center: Option<Pos2>,
    pub(super) radius: f32,
}

impl Spot {
    pub(super) fn at(id: Id, screen: &Screen, point: Vec3, radius: f32) -> Self {
        Self { id, center: screen.to_screen(point), radius }
    }
}

impl Handle {
    /// What `value` gave when the drag began.
    pub(super) fn at_start<T: Clone + Send + Sync + 'static>(&self, value: impl FnOnce() -> T) -> T {
        let egui = &self.response.ctx;
        let kept = egui.data(|data| data.get_temp::<T>(self.response.id)).filter(|_| !self.is_first_move);
        let value = kept.unwrap_or_else(value);
        egui.data_mut(|data| data.insert_temp(self.response.id, value.clone()));
        value
    }

    /// Whether it has just been clicked or taken hold of.
    pub(super) fn is_picked(&self) -> bool {
        self.response.clicked() || (self.is_first_move && self.moved_to.is_some())
    }

    /// Paints it as a point of a path.
    pub(super) fn paint(&self, painter: &Painter, color: Color32, text: &str, is_chosen: bool) {
        let radius = POINT_RADIUS + f32::from(self.is_active);
        let fill = if is_chosen { theme::PLAN_INK } else { color };
        painter.circle(self.center, radius, fill, (1.5, theme::PLAN_SHADE));
        painter.text(self.center, Align2::CENTER_CENTER, text, theme::strong_font(10.0), theme::PLAN_SHADE);
    }
}

impl LineHit {
    /// Whether a point is asked for here, by a drag or a double click.
    pub(super) fn adds_a_point(&self) -> bool {
        self.response.double_clicked() || self.response.drag_started_by(PointerButton::Primary)
    }
}

/// How many of the points that shape a line it has passed by one of its own, which is given by its index.
pub(super) fn passed(shaping: &[Vec3], line: &[Vec3], index: usize) -> usize {
    let mut reached = 0;
    let is_passed = |point: &&Vec3| {
        let distance = |index: &usize| line[*index].distance_squared(**point);
        reached = (reached..line.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(reached);
        reached <= index
    };
    shaping.iter().take_while(is_passed).count()
}

/// Paints a line through the world, with arrowheads that show its direction.
pub(super) fn paint_path(painter: &Painter, screen: &Screen, points: &[Vec3], color: Color32) {
    /// Points between arrowheads.
    const SPACING: f32 = 64.0;
    let projected: Vec<Option<Pos2>> = points.iter().map(|point| screen.to_screen(*point)).collect();
    let edge = theme::PLAN_SHADE.gamma_multiply(0.5 * f32::from(color.a()) / 255.0);
    let stroke = |points: Vec<Pos2>| {
        painter.line(points.clone(), (4.0, edge));
        painter.line(points, (2.0, color));
    };
    for run in projected.split(Option::is_none) {
        let mut run: Vec<Pos2> = run.iter().flatten().copied().collect();
        // Joints between points that nearly coincide would be drawn as spikes.
        run.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        stroke(run.clone());
        let mut to_next = SPACING / 2.0;
        for ends in run.windows(2).filter(|ends| ends.iter().all(|end| screen.rect.expand(500.0).contains(*end))) {
            let length = ends[0].distance(ends[1]);
            let ahead = (ends[1] - ends[0]) / length;
            while to_next < length {
                let tip = ends[0] + ahead * to_next;
                stroke(vec![tip - ahead * 6.0 + ahead.rot90() * 5.0, tip, tip - ahead * 6.0 - ahead.rot90() * 5.0]);
                to_next += SPACING;
            }
            to_next -= length;
        }
    }
}
