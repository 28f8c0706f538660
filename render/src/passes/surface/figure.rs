//! What all of one figure's surfaces share: its light, its face and its looks.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use koma_core::frame::{Figure, LookLayer, Shot, ToonStyle};
use koma_core::model::{Bounds, Model};

use crate::passes::symbols::extras_to_eye;

/// The stroke's top, middle and foot, from the tip of the nose, in the face's space with X towards the shade.
const NOSE_STROKE: [Vec3; 3] =
    [Vec3::new(0.002, 0.04, -0.02), Vec3::new(0.012, -0.002, -0.004), Vec3::new(0.0, -0.018, -0.014)];
/// Speckles from one end of a model to the other.
const SPECKLES: f32 = 620.0;

/// As `Figure` in `inputs.wgsl`, which describes the members.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FigureUniform {
    eye_to_face: Mat4,
    nose: [Vec4; 3],
    skull: Vec3,
    face_height: f32,
    face_forward: Vec3,
    nose_amount: f32,
    light_direction: Vec3,
    shade: f32,
    tint: Vec3,
    flatten: f32,
    forced_shade: Vec3,
    cartoon: f32,
    rim: Vec3,
    line_width: f32,
    key_light: Vec2,
    speckle_scale: f32,
    side_light: f32,
    look_desaturation: f32,
    look_wash: f32,
    look_speckle: f32,
    dye: f32,
    look_ink: Vec4,
    eye_to_extras: Mat4,
    blush: f32,
    tears: f32,
    gloom: f32,
    lid_height: f32,
    mouth_height: f32,
    foot_height: f32,
    height: f32,
    padding: f32,
    dissolve: Vec4,
}

impl FigureUniform {
    pub(super) fn new(figure: &Figure, shot: &Shot) -> Self {
        let style = &figure.style;
        let mut uniform = Self {
            light_direction: style.cheat_light(shot.lighting.direction, shot.view.rotation),
            tint: style.tint,
            dye: style.dye,
            ..Self::default()
        };
        uniform.set_looks(&style.layers);
        let dissolves = style.dissolve.w > 0.0;
        if dissolves {
            let bounds = figure.bounds();
            uniform.dissolve = style.dissolve;
            uniform.foot_height = bounds.min.y - shot.view.eye.y;
            uniform.height = bounds.size().y.max(1e-6);
        }
        if dissolves || uniform.look_speckle > 0.0 {
            uniform.speckle_scale = SPECKLES / rough_size(&figure.model).max(1e-6);
        }
        uniform.set_extras(figure, shot);
        if let Some(toon) = &style.toon {
            uniform.set_toon_shading(toon);
            uniform.set_face(figure, toon, shot.view.eye);
        }
        uniform
    }

    fn set_looks(&mut self, layers: &[LookLayer]) {
        let mut surface = Vec3::ZERO;
        for layer in layers {
            surface += (1.0 - surface) * (layer.surface * layer.weight);
            self.look_ink = self.look_ink.lerp(layer.ink.with_w(1.0), layer.ink.w * layer.weight);
        }
        [self.look_desaturation, self.look_wash, self.look_speckle] = surface.to_array();
    }

    fn set_extras(&mut self, figure: &Figure, shot: &Shot) {
        let Some(face) = &figure.face else { return };
        let Some(to_eye) = extras_to_eye(figure, shot) else { return };
        self.eye_to_extras = to_eye.inverse().into();
        [self.blush, self.tears, _, _, self.gloom] = face.extras;
        self.lid_height = face.landmarks.lids;
        self.mouth_height = face.landmarks.mouth;
    }

    fn set_toon_shading(&mut self, toon: &ToonStyle) {
        let settings = &toon.settings;
        // A look that washes the character out brings shading of its own.
        self.shade = settings.shade * (1.0 - self.look_wash);
        self.flatten = settings.flatten;
        self.cartoon = settings.cartoon;
        self.rim = settings.rim_color.to_linear() * settings.rim;
        self.line_width = settings.outline;
        self.forced_shade = toon.matcap.shade();
        self.key_light = toon.matcap.light().truncate().normalize_or_zero();
        self.side_light = toon.matcap.side_light();
    }

    fn set_face(&mut self, figure: &Figure, toon: &ToonStyle, eye: Vec3) {
        let Some(face) = toon.face.filter(|_| figure.baked.is_none()) else { return };
        let face_to_eye = Affine3A::from_translation(-eye) * figure.world[face.node] * face.to_node;
        if !face_to_eye.inverse().is_finite() {
            return;
        }
        let shade_side = Vec3::new(-self.key_light.x.signum(), 1.0, 1.0);
        self.eye_to_face = face_to_eye.inverse().into();
        self.nose = NOSE_STROKE.map(|offset| face_to_eye.transform_point3(face.nose + offset * shade_side).extend(0.0));
        self.nose_amount = toon.settings.nose * toon.settings.flatten;
        self.skull = face_to_eye.transform_point3(Vec3::Y * 0.55);
        self.face_height = face_to_eye.matrix3.y_axis.length();
        self.face_forward = Vec3::from(face_to_eye.matrix3.z_axis).normalize_or_zero();
    }
}

/// A model's longest side in its own space, from a sample of its vertices.
fn rough_size(model: &Model) -> f32 {
    let vertices = model.meshes.iter().flat_map(|mesh| mesh.vertices.iter().step_by(16));
    Bounds::around(vertices.map(|vertex| vertex.position)).map_or(1.0, |bounds| bounds.size().max_element())
}
