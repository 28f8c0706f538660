//! What all of one figure's surfaces share: its light, its face and its looks.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use koma_core::base::Loaded;
use koma_core::frame::{Figure, Interior, LookLayer, MatcapSampler, Shot, ToonStyle};
use koma_core::model::Image;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::assets::{GpuVat, Kept, Recent, matcaps, upload_image, white};
use crate::gpu::{self, Gpu, Shape, view_of};
use crate::passes::symbols::extras_to_eye;

/// The stroke's top and foot, from the tip of the nose, in the face's space with X towards the shade.
const NOSE_STROKE: [Vec3; 3] =
    [Vec3::new(0.002, 0.04, -0.02), Vec3::new(0.012, -0.002, -0.004), Vec3::new(0.0, -0.018, -0.014)];
/// Speckles from one end of a model to the other.
const SPECKLES: f32 = 620.0;

/// As `Figure` in `inputs.wgsl`.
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
    key: Vec2,
    speckle_scale: f32,
    side_light: f32,
    look_surface: Vec4,
    look_ink: Vec4,
    eye_to_extras: Mat4,
    extras: Vec4,
    lids_and_mouth: Vec2,
    stature: Vec2,
    dissolve: Vec4,
}

impl FigureUniform {
    pub(super) fn new(figure: &Figure, shot: &Shot) -> Self {
        let style = &figure.style;
        let mut uniform = Self {
            light_direction: style.cheat_light(shot.lighting.direction, shot.view.rotation),
            tint: style.tint,
            ..Self::default()
        };
        for layer in &style.layers {
            uniform.look_surface += (1.0 - uniform.look_surface) * (layer.surface * layer.weight).extend(0.0);
            uniform.look_ink = uniform.look_ink.lerp(layer.ink.with_w(1.0), layer.ink.w * layer.weight);
        }
        // It lies in the spare part of the vector before it.
        uniform.look_surface.w = style.dye;
        if style.dissolve.w > 0.0 {
            let bounds = figure.bounds();
            (uniform.dissolve, uniform.stature) =
                (style.dissolve, Vec2::new(bounds.min.y - shot.view.eye.y, bounds.size().y.max(1e-6)));
        }
        if uniform.look_surface.z > 0.0 || style.dissolve.w > 0.0 {
            let positions = figure
                .model
                .meshes
                .iter()
                .flat_map(|mesh| mesh.vertices.iter().step_by(16))
                .map(|vertex| vertex.position);
            let size = koma_core::model::Bounds::around(positions).map_or(1.0, |bounds| bounds.size().max_element());
            uniform.speckle_scale = SPECKLES / size.max(1e-6);
        }
        if let Some((face, to_eye)) = figure.face.as_ref().zip(extras_to_eye(figure, shot)) {
            let [blush, tears, _, _, gloom] = face.extras;
            (uniform.eye_to_extras, uniform.extras) = (to_eye.inverse().into(), Vec4::new(blush, tears, gloom, 0.0));
            uniform.lids_and_mouth = Vec2::new(face.landmarks.lids, face.landmarks.mouth);
        }
        if let Some(drawn) = &style.toon {
            let settings = &drawn.settings;
            (uniform.shade, uniform.flatten, uniform.cartoon) = (settings.shade, settings.flatten, settings.cartoon);
            // A look that washes the character out brings shading of its own.
            uniform.shade *= 1.0 - uniform.look_surface.y;
            (uniform.rim, uniform.line_width) = (settings.rim_color.to_linear() * settings.rim, settings.outline);
            (uniform.forced_shade, uniform.key) =
                (drawn.matcap.shade(), drawn.matcap.light().truncate().normalize_or_zero());
            uniform.side_light = drawn.matcap.side_light();
            uniform.place_face(figure, drawn, shot.view.eye);
        }
        uniform
    }

    fn place_face(&mut self, figure: &Figure, drawn: &ToonStyle, eye: Vec3) {
        let Some(face) = drawn.face.filter(|_| figure.baked.is_none()) else { return };
        let face_to_eye = Affine3A::from_translation(-eye) * figure.world[face.node] * face.to_node;
        if !face_to_eye.inverse().is_finite() {
            return;
        }
        let shade_side = Vec3::new(-self.key.x.signum(), 1.0, 1.0);
        self.eye_to_face = face_to_eye.inverse().into();
        self.nose = NOSE_STROKE.map(|offset| face_to_eye.transform_point3(face.nose + offset * shade_side).extend(0.0));
        self.nose_amount = drawn.settings.nose * drawn.settings.flatten;
        self.skull = face_to_eye.transform_point3(Vec3::Y * 0.55);
        self.face_height = face_to_eye.matrix3.y_axis.length();
        self.face_forward = Vec3::from(face_to_eye.matrix3.z_axis).normalize_or_zero();
    }
}

/// The textures that a figure's style adds to its model's own.
pub(super) struct StyleTextures {
    pub(super) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    unused: wgpu::TextureView,
    unbaked: wgpu::TextureView,
    interiors: Kept<Image, wgpu::TextureView>,
    lights: Recent<MatcapSampler, wgpu::TextureView>,
    looks: Recent<Vec<LookLayer>, [wgpu::TextureView; 2]>,
    maps: Recent<Loaded<Image>, wgpu::TextureView>,
}

impl StyleTextures {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.staged_layout(&[
                (wgpu::ShaderStages::FRAGMENT, &[gpu::TEXTURE, gpu::TEXTURE, gpu::TEXTURE, gpu::TEXTURE, gpu::SAMPLER]),
                (wgpu::ShaderStages::VERTEX, &[gpu::INTEGERS; 2]),
            ]),
            sampler: gpu.linear_sampler(wgpu::AddressMode::ClampToEdge),
            unused: white(gpu),
            unbaked: view_of(&gpu.texture(wgpu::TextureFormat::Rgba8Uint, [1; 2], Shape::Uploaded { levels: 1 })),
            interiors: Kept::default(),
            lights: Recent::default(),
            looks: Recent::default(),
            maps: Recent::default(),
        }
    }

    pub(super) fn next_frame(&mut self) {
        self.lights.next_frame();
        self.looks.next_frame();
        self.maps.next_frame();
        self.interiors.forget_dropped();
    }

    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        figure: &Figure,
        material: usize,
        vat: Option<&GpuVat>,
        interior: Option<&Interior>,
    ) -> wgpu::BindGroup {
        let (drawn, layers) = (figure.style.toon.as_ref(), &figure.style.layers);
        let light = drawn.map(|drawn| self.lights.get(&drawn.matcap, || matcaps::light(gpu, &drawn.matcap)));
        let looks = (!layers.is_empty()).then(|| self.looks.get(layers, || matcaps::looks(gpu, layers)));
        let map = drawn.and_then(|drawn| drawn.materials[material].cartoon_map.as_ref());
        let map = map.map(|image| self.maps.get(image, || upload_image(gpu, image, false)));
        let mut picture =
            |image: &Loaded<Image>| Some(self.interiors.get(image, || upload_image(gpu, image, true)).clone());
        let (light, map) = interior.map_or((light, map), |own| (picture(&own.room), picture(&own.window)));
        let views =
            [light.as_ref(), looks.as_ref().map(|own| &own[0]), looks.as_ref().map(|own| &own[1]), map.as_ref()];
        let baked = vat.map_or([&self.unbaked; 2], |own| own.textures.each_ref());
        let resources = views.map(|view| TextureView(view.unwrap_or(&self.unused))).into_iter();
        gpu.bind(&self.layout, resources.chain([Sampler(&self.sampler)]).chain(baked.map(TextureView)))
    }
}
