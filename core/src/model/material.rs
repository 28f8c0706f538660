use crate::base::parallel;
use glam::{Affine2, Vec2, Vec3, Vec4};

/// Eight-bit RGBA with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl Image {
    /// `color` gives linear RGBA for a place from (0, 0), top left, to (1, 1). Each texel is the mean of four places.
    pub(crate) fn painted([width, height]: [u32; 2], color: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        let texel = |index: u32| {
            let (corner, size) =
                (glam::uvec2(index % width, index / width).as_vec2(), glam::uvec2(width, height).as_vec2());
            let places = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]].map(Vec2::from);
            let mean =
                places.map(|own| color((corner + own) / size).clamp(Vec4::ZERO, Vec4::ONE)).iter().sum::<Vec4>() / 4.0;
            mean.truncate()
                .map(crate::base::color::encode_srgb)
                .extend(mean.w)
                .to_array()
                .map(|own| (own * 255.0).round() as u8)
        };
        Self {
            width,
            height,
            pixels: parallel::map((width * height) as usize, |index| texel(index as u32)).into_flattened(),
        }
    }

    /// The linear colour at a place from (0, 0), top left, to (1, 1), between the nearest four texels.
    pub fn sample(&self, uv: Vec2) -> Vec3 {
        let last = Vec2::new(self.width as f32, self.height as f32) - 1.0;
        let place = (uv * (last + 1.0) - 0.5).clamp(Vec2::ZERO, last.max(Vec2::ZERO));
        let texel = |offset: Vec2| {
            let at = (place.floor() + offset).min(last).as_uvec2();
            let bytes = self.pixels.get((at.y * self.width + at.x) as usize * 4..).and_then(<[u8]>::first_chunk::<3>);
            bytes.map_or(Vec3::ZERO, |bytes| Vec3::from(bytes.map(f32::from)) / 255.0)
        };
        let [upper, lower] = [Vec2::ZERO, Vec2::Y].map(|row| texel(row).lerp(texel(row + Vec2::X), place.x.fract()));
        upper.lerp(lower, place.y.fract()).map(crate::base::color::decode_srgb)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

/// A surface as its file describes it. Colours are linear.
#[derive(Clone, Debug, Default)]
pub struct Material {
    pub name: String,
    pub shading: Shading,
    pub colors: MaterialColors,
    pub alpha: AlphaMode,
    pub double_sided: bool,
    pub base_texture: Option<TextureUse>,
    pub emission_texture: Option<TextureUse>,
    pub normal_texture: Option<TextureUse>,
    /// For Koma's look. It shares the base texture's UVs.
    pub cartoon_map: Option<crate::base::Loaded<Image>>,
}

/// The part of a material that an expression can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialColors {
    pub base: Vec4,
    pub shade: Vec3,
    pub emission: Vec3,
    pub matcap: Vec3,
    pub rim: Vec3,
    pub outline: Vec3,
    /// Added to the offset of every texture but the matcap.
    pub uv_offset: Vec2,
    /// Added to the scale of every texture but the matcap.
    pub uv_scale: Vec2,
}

impl Default for MaterialColors {
    fn default() -> Self {
        Self {
            base: Vec4::ONE,
            // MToon's prose says black and its schema white; exporters omit what equals the schema's default.
            shade: Vec3::ONE,
            emission: Vec3::ZERO,
            matcap: Vec3::ONE,
            rim: Vec3::ZERO,
            outline: Vec3::ZERO,
            uv_offset: Vec2::ZERO,
            uv_scale: Vec2::ZERO,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub enum Shading {
    /// glTF's physically based material, drawn as a matt surface.
    #[default]
    Lit,
    Unlit,
    Toon(Box<Toon>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    #[default]
    Opaque,
    Mask {
        cutoff: f32,
    },
    /// Within a model, surfaces that write depth come first, and then a lower `queue` does.
    Blend {
        writes_depth: bool,
        queue: i32,
    },
}

/// MToon's parameters, in version 1.0's terms.
#[derive(Clone, Debug)]
pub struct Toon {
    pub shade_texture: Option<TextureUse>,
    pub shift: f32,
    /// Its red channel, times its strength, adds to `shift`.
    pub shift_texture: Option<TextureUse>,
    pub toony: f32,
    pub gi_equalization: f32,
    pub matcap_texture: Option<TextureUse>,
    pub rim_texture: Option<TextureUse>,
    pub rim_lighting_mix: f32,
    pub rim_power: f32,
    pub rim_lift: f32,
    pub outline: Option<Outline>,
    /// UV units a second.
    pub scroll_speed: Vec2,
    /// Radians a second.
    pub rotation_speed: f32,
    /// Its blue channel scales both speeds.
    pub animation_mask: Option<TextureUse>,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub width: OutlineWidth,
    /// Its green channel scales the width.
    pub width_texture: Option<TextureUse>,
    pub lighting_mix: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutlineWidth {
    Metres(f32),
    /// A share of the picture's height.
    Picture(f32),
}

/// An image, and how a material reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureUse {
    pub image: usize,
    pub sampler: Sampler,
    /// Which of a vertex's two UV sets is read.
    pub uv_set: usize,
    pub transform: Affine2,
    /// Scales a normal map or a shading shift.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub wrap: [Wrap; 2],
    /// Enlarged texels stay square, as pixel art wants.
    pub nearest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

impl TextureUse {
    pub(crate) fn of(image: usize) -> Self {
        Self { image, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY, strength: 1.0 }
    }
}

impl Material {
    pub fn toon(&self) -> Option<&Toon> {
        match &self.shading {
            Shading::Toon(toon) => Some(toon),
            _ => None,
        }
    }
}
