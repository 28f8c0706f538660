//! The handles that move, turn and scale the selected actor or camera.

use egui::{Painter, Response};
use glam::{EulerRot, Mat4, Quat, Vec3};
use koma_core::direct::rounded;
use koma_core::document::{Actor, Camera, Group, Id, Item, Place, Value};
use transform_gizmo::math::Transform;
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoResult, GizmoVisuals};

use super::Tool;
use super::screen::Screen;
use crate::editor::Editor;
use crate::ui::theme;

#[derive(Default)]
pub(super) struct Handles {
    gizmo: Gizmo,
    shown: bool,
    /// What is being dragged, as the drag found it.
    grabbed: Option<Target>,
}

#[derive(Clone)]
enum Target {
    Actor(Id<Actor>, Place),
    Camera(Camera),
}

impl Target {
    fn selected(editor: &Editor) -> Option<Self> {
        let state = editor.session.state();
        match editor.session.selection()? {
            _ if editor.session.is_playing() => None,
            Item::Actor(actor) => Some(Self::Actor(*actor, state.actor(*actor).place)),
            Item::Camera if editor.viewport.is_free && editor.viewport.tool != Tool::Scale => {
                Some(Self::Camera(state.camera))
            }
            _ => None,
        }
    }

    fn position(&self) -> Vec3 {
        match self {
            Self::Actor(_, place) => place.position,
            Self::Camera(camera) => camera.position,
        }
    }
}

/// Returns whether the pointer is on a handle, or dragging one.
pub(super) fn interact(editor: &mut Editor, response: &Response, screen: &Screen) -> bool {
    let target = Target::selected(editor).filter(|target| screen.to_screen(target.position()).is_some());
    let (tool, handles) = (editor.viewport.tool, &mut editor.viewport.handles);
    handles.shown = target.is_some();
    let Some(target) = target else {
        *handles = Handles::default();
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
    handles.gizmo.update_config(config(screen, tool, snaps, response.ctx.pixels_per_point()));
    let interaction = GizmoInteraction {
        cursor_pos: pointer.into(),
        hovered: response.contains_pointer() && (pressed || !held),
        drag_started: pressed,
        dragging: held,
    };
    let at = Transform { translation: target.position().as_dvec3().to_array().into(), ..Transform::default() };
    let result = handles.gizmo.update(interaction, &[at]);
    let on_handle = handles.gizmo.is_focused() || handles.grabbed.is_some();
    match result {
        Some((result, _)) => {
            let start = handles.grabbed.get_or_insert(target).clone();
            // A press that has not moved yet must not set the field in this cut.
            if response.dragged() {
                apply(editor, &start, result, response.id);
            }
        }
        None if !held => handles.grabbed = None,
        None => {}
    }
    on_handle
}

fn config(screen: &Screen, tool: Tool, snapping: bool, pixels_per_point: f32) -> GizmoConfig {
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
        modes: match tool {
            Tool::Move => TranslateX | TranslateY | TranslateZ | TranslateXZ,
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
            gizmo_size: 70.0,
            ..Default::default()
        },
        pixels_per_point,
        ..Default::default()
    }
}

fn apply(editor: &mut Editor, start: &Target, result: GizmoResult, gesture: egui::Id) {
    let vector = |parts: [f64; 3]| Vec3::from(parts.map(|part| part as f32));
    let (mut shift, mut turn, mut growth) = (Vec3::ZERO, (Vec3::Y, 0.0), 1.0);
    match result {
        GizmoResult::Translation { total, .. } => shift = vector(total.into()),
        GizmoResult::Rotation { axis, total, .. } => turn = (vector(axis.into()).normalize_or(Vec3::Y), -total as f32),
        // Any of the three handles scales the whole actor.
        GizmoResult::Scale { total } => growth = vector(total.into()).element_product(),
        GizmoResult::Arcball { .. } => return,
    }
    let (label, changes) = match (start, editor.viewport.tool) {
        (Target::Actor(actor, place), tool) => {
            let (label, name, value) = match tool {
                Tool::Move => ("Move", "position", Value::Vector((place.position + shift).map(rounded))),
                Tool::Rotate => ("Rotate", "rotation", Value::Vector(turned(place, turn).map(rounded))),
                Tool::Scale => ("Scale", "scale", Value::Number(rounded(place.scale * growth))),
            };
            (label, vec![(Group::Place(*actor).track(name), value)])
        }
        (Target::Camera(camera), _) => {
            let position = camera.position + shift;
            let target = position + Quat::from_axis_angle(turn.0, turn.1) * (camera.target - camera.position);
            let change = |(name, point): (&str, Vec3)| (Group::Camera.track(name), Value::Vector(point.map(rounded)));
            ("Move camera", [("position", position), ("target", target)].map(change).into())
        }
    };
    editor.session.edit_here(label, Some(gesture), |cut, frame| {
        changes.into_iter().for_each(|(track, value)| cut.set_value(&track, frame, value))
    });
}

/// The rotation, in degrees, after a turn about a world axis. Whole turns are kept, since keys go through them.
fn turned(place: &Place, (axis, radians): (Vec3, f32)) -> Vec3 {
    let (y, x, z) = (Quat::from_axis_angle(axis, radians) * place.orientation()).to_euler(EulerRot::YXZ);
    let (wrapped, expected) =
        (Vec3::new(x, y, z).map(f32::to_degrees), place.rotation + Vec3::Y * axis.y * radians.to_degrees());
    wrapped + ((expected - wrapped) / 360.0).round() * 360.0
}

impl Handles {
    pub(super) fn paint(&self, painter: &Painter) {
        if !self.shown {
            return;
        }
        let drawn = self.gizmo.draw();
        let mut mesh = egui::Mesh { indices: drawn.indices, ..Default::default() };
        for (position, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            let color = egui::Rgba::from_rgba_premultiplied(red, green, blue, alpha).into();
            mesh.vertices.push(egui::epaint::Vertex { pos: position.into(), uv: egui::epaint::WHITE_UV, color });
        }
        painter.add(mesh);
    }
}
