//! The handles that move, turn and scale what is selected.

use egui::{Painter, Pos2, Response};
use glam::{Mat4, Vec3, Vec3Swizzles};
use koma_core::document::Item;
use koma_core::model::Bone;
use transform_gizmo::math::Transform;
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoResult, GizmoVisuals};

use super::gizmo_target::{Change, GizmoTarget};
use super::pinning::LimbDrag;
use super::{Tool, ViewportPanel, guides};
use crate::services::EditorContext;
use crate::session::edits::Arrangement;
use crate::ui::screen::Screen;
use crate::ui::{body_guides, theme};

#[derive(Default)]
pub(super) struct GizmoState {
    gizmo: Gizmo,
    shown: bool,
    /// What is being dragged, as the drag found it.
    grabbed: Option<GizmoTarget>,
    /// The same for a hand or a foot, which may be dropped on something.
    limb: Option<LimbDrag>,
    /// Where the button went down, if it was on the thing itself and not on a handle.
    held_at: Option<Pos2>,
    /// How far the handles have been dragged. They are worked as if the thing had gone just there, though it may have climbed a stair.
    shift: Vec3,
    /// Points from there to where the thing is, and the handles are drawn.
    offset: egui::Vec2,
    /// The point by which what stands on the stage is slid over it.
    knob: Option<Pos2>,
}

/// A press within so many points of a hand, a foot, a gaze's point or the gizmo's knob drags it across the picture.
const GRAB_RADIUS: f32 = 10.0;

/// Returns whether such a drag is going on.
fn drag_directly(panel: &mut ViewportPanel, context: &mut EditorContext, response: &Response, screen: &Screen) -> bool {
    let (pointer, pressed, held) = response.ctx.input(|input| {
        (input.pointer.latest_pos().unwrap_or_default(), input.pointer.primary_pressed(), input.pointer.primary_down())
    });
    if pressed && response.contains_pointer() {
        let frame = context.session.frame();
        let end = guides::bone_at(panel, context, screen, &frame, pointer).filter(
            |bone| matches!(bone, Item::Bone(_, key) if Bone::from_name(key).is_some_and(body_guides::is_movable)),
        );
        if let Some(end) = end.filter(|_| panel.tool == Tool::Move) {
            context.session.select(Some(end));
        }
        let is_under_pointer = |target: &GizmoTarget| {
            screen.to_screen(target.position).is_some_and(|at| at.distance(pointer) < GRAB_RADIUS)
        };
        // A person fills too much of a shot to be a handle: a drag there is meant to orbit.
        let is_on_a_prop = || {
            let actor = super::actor_at(screen, &frame, pointer).and_then(|actor| context.session.scene().actor(actor));
            actor.is_some_and(|actor| {
                actor.is_prop && context.session.selected_on_stage().contains(&Item::Actor(actor.id))
            })
        };
        let is_plain = response.ctx.input(|input| input.modifiers.is_none());
        let is_grabbed = |target: &GizmoTarget| match target.arrangement() {
            Some(_) => is_plain && (is_under_pointer(target) || (!panel.handles.gizmo.is_focused() && is_on_a_prop())),
            None => target.is_small() && is_under_pointer(target),
        };
        let grabbed =
            GizmoTarget::selected(panel, context).filter(|target| target.tool == Tool::Move && is_grabbed(target));
        panel.handles.held_at = grabbed.as_ref().map(|_| pointer);
        let limb = grabbed.as_ref().and_then(GizmoTarget::limb);
        panel.handles.limb = limb.and_then(|(actor, limb)| LimbDrag::new(&context.session, actor, limb));
        panel.handles.grabbed = grabbed;
    }
    let handles = &mut panel.handles;
    let Some((from, grabbed)) = handles.held_at.zip(handles.grabbed.clone()) else { return false };
    if !held {
        handles.held_at = None;
        handles.grabbed = None;
        handles.limb = None;
    } else if let Some(arrangement) = grabbed.arrangement().filter(|_| response.dragged()) {
        slide(context, response, screen, arrangement);
    } else if response.dragged() {
        let shift = screen.at_depth_of(grabbed.position, pointer) - screen.at_depth_of(grabbed.position, from);
        let snaps = !response.ctx.input(|input| input.modifiers.shift);
        if !handles
            .limb
            .as_ref()
            .is_some_and(|limb| limb.apply(&mut context.session, screen, pointer, snaps, response.id))
        {
            grabbed.apply(context, Change { shift, ..Change::NONE }, response.id);
        }
    }
    held
}

/// Slides things over the stage, with their base as far from the pointer as it was when the button went down.
fn slide(context: &mut EditorContext, response: &Response, screen: &Screen, arrangement: &Arrangement) {
    let way = response.ctx.input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
    if let Some((base, way)) = screen.to_screen(arrangement.base()).zip(way) {
        let ray = context.session.ray(screen, base + way);
        arrangement.slide(&mut context.session, ray, response.id);
    }
}

/// Returns whether the pointer is on a handle, or dragging one.
pub(super) fn interact(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    response: &Response,
    screen: &Screen,
) -> bool {
    if drag_directly(panel, context, response, screen) {
        panel.handles.shown = false;
        return true;
    }
    let target = GizmoTarget::selected(panel, context).filter(|target| screen.to_screen(target.position).is_some());
    let handles = &mut panel.handles;
    handles.shown = target.is_some();
    let Some(target) = target else {
        *handles = GizmoState::default();
        return false;
    };
    let (pointer, pressed, held, snaps) = response.ctx.input(|input| {
        (
            input.pointer.latest_pos().unwrap_or_default(),
            input.pointer.primary_pressed(),
            input.pointer.primary_down(),
            input.modifiers.command,
        )
    });
    handles.gizmo.update_config(config(screen, &target, snaps, response.ctx.pixels_per_point()));
    let interaction = GizmoInteraction {
        cursor_pos: pointer.into(),
        hovered: response.contains_pointer() && (pressed || !held),
        drag_started: pressed,
        dragging: held,
    };
    let position = handles.grabbed.as_ref().map_or(target.position, |start| start.position + handles.shift);
    let drawn_at = screen.to_screen(if target.is_the_set() { position } else { target.position });
    handles.offset = drawn_at.zip(screen.to_screen(position)).map(|(drawn, worked)| drawn - worked).unwrap_or_default();
    handles.knob = drawn_at.filter(|_| target.tool == Tool::Move && target.arrangement().is_some());
    let at = Transform { translation: position.as_dvec3().to_array().into(), ..Transform::default() };
    let result = handles.gizmo.update(interaction, &[at]);
    let on_handle = handles.gizmo.is_focused() || handles.grabbed.is_some();
    match result {
        Some((result, _)) => {
            let start = handles.grabbed.get_or_insert(target).clone();
            let change = change(result);
            handles.shift = change.shift;
            let is_across_the_ground = change.shift.xz().abs().min_element() > 1e-4 && !snaps;
            match start.arrangement() {
                // A press that has not moved yet must not set the field in this cut.
                _ if !response.dragged() => {}
                Some(arrangement) if is_across_the_ground => slide(context, response, screen, arrangement),
                _ => start.apply(context, change, response.id),
            }
        }
        None if !held => handles.grabbed = None,
        None => {}
    }
    on_handle
}

fn config(screen: &Screen, target: &GizmoTarget, snapping: bool, pixels_per_point: f32) -> GizmoConfig {
    use GizmoMode::*;
    let rows = |matrix: Mat4| matrix.transpose().as_dmat4().to_cols_array_2d().into();
    let field_of_view = 2.0 * screen.view.half_extent(screen.aspect()).y.atan();
    let [x_color, y_color, z_color] =
        theme::AXES.map(|color| transform_gizmo::Color32::from_rgb(color.r(), color.g(), color.b()));
    let corner = |position: egui::Pos2| (position.x, position.y).into();
    GizmoConfig {
        view_matrix: rows(screen.view.world_to_view()),
        projection_matrix: rows(glam::camera::rh::proj::opengl::perspective(field_of_view, screen.aspect(), 0.01, 1e4)),
        viewport: transform_gizmo::Rect::from_min_max(corner(screen.rect.min), corner(screen.rect.max)),
        modes: match target.tool {
            Tool::Move if target.is_small() => TranslateX | TranslateY | TranslateZ,
            Tool::Move => TranslateX | TranslateY | TranslateZ | TranslateXZ,
            Tool::Rotate if target.arrangement().is_some() => RotateY.into(),
            Tool::Rotate => RotateX | RotateY | RotateZ,
            Tool::Scale => ScaleX | ScaleY | ScaleZ,
        },
        snapping,
        snap_angle: 15_f32.to_radians(),
        visuals: GizmoVisuals {
            x_color,
            y_color,
            z_color,
            inactive_alpha: 0.9,
            stroke_width: 3.5,
            gizmo_size: if target.is_small() { 48.0 } else { 70.0 },
            ..Default::default()
        },
        pixels_per_point,
        ..Default::default()
    }
}

fn change(result: GizmoResult) -> Change {
    let vector = |parts: [f64; 3]| Vec3::from(parts.map(|part| part as f32));
    let mut change = Change::NONE;
    match result {
        GizmoResult::Translation { total, .. } => change.shift = vector(total.into()),
        GizmoResult::Rotation { axis, total, .. } => {
            change.axis = vector(axis.into()).normalize_or(Vec3::Y);
            change.radians = -total as f32;
        }
        // Any of the three handles scales the whole actor.
        GizmoResult::Scale { total } => change.scale = vector(total.into()).element_product(),
        GizmoResult::Arcball { .. } => {}
    }
    change
}

impl GizmoState {
    pub(super) fn paint(&self, painter: &Painter) {
        if !self.shown {
            return;
        }
        let drawn = self.gizmo.draw();
        let mut mesh = egui::Mesh { indices: drawn.indices, ..Default::default() };
        for (position, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            let color = egui::Rgba::from_rgba_premultiplied(red, green, blue, alpha).into();
            mesh.vertices.push(egui::epaint::Vertex {
                pos: Pos2::from(position) + self.offset,
                uv: egui::epaint::WHITE_UV,
                color,
            });
        }
        painter.add(mesh);
        if let Some(knob) = self.knob {
            painter.circle(knob, 4.5, theme::text_strong(), (1.5, theme::scrim()));
        }
    }
}
