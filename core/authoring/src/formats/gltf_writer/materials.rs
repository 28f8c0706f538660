//! A model's materials, as near as plain glTF comes to them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use koma_core::formats::pictures;
use koma_core::model::{AlphaMode, Material, MaterialColors, Model, Shading, TextureUse, Wrap};
use serde_json::{Value, json};

use super::Writer;

/// A texture's mean colour within the circle that a matcap covers. No texture is white.
fn mean(model: &Model, texture: Option<TextureUse>) -> Vec3 {
    const SIDE: u16 = 16;
    let Some(image) = texture.and_then(|own| Some(model.images[own.image].as_ref()?.pixels())) else {
        return Vec3::ONE;
    };
    let grid = (0..SIDE * SIDE).map(|at| (Vec2::new((at % SIDE).into(), (at / SIDE).into()) + 0.5) / f32::from(SIDE));
    let places = grid.filter(|own| own.distance(Vec2::splat(0.5)) < 0.5);
    places.clone().map(|own| image.sample(own)).sum::<Vec3>() / places.count() as f32
}

/// A toon material may be black, and have all its colour from a matcap or its own light.
fn flat_color(model: &Model, material: &Material, colors: &MaterialColors) -> Vec4 {
    let added = material.toon().map_or(Vec3::ZERO, |toon| {
        let matcap = toon.matcap_texture.map_or(Vec3::ZERO, |own| mean(model, Some(own)));
        colors.matcap * matcap * mean(model, toon.rim_texture)
            + colors.emission * mean(model, material.emission_texture)
    });
    (colors.base + added.extend(0.0)).clamp(Vec4::ZERO, Vec4::ONE)
}

impl Writer {
    /// `known` has the places in the file of those of the model's images that are written already.
    fn texture(&mut self, model: &Model, texture: TextureUse, known: &mut BTreeMap<usize, usize>) -> Option<Value> {
        let image = model.images[texture.image].as_ref()?;
        let source = *known.entry(texture.image).or_insert_with(|| {
            let view = self.view(&pictures::to_png(&image.pixels()), None);
            self.add("images", json!({"bufferView": view, "mimeType": "image/png"}))
        });
        let [across, down] = texture.sampler.wrap.map(|own| match own {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let mut sampler = json!({"wrapS": across, "wrapT": down});
        if texture.sampler.nearest {
            sampler["magFilter"] = 9728.into();
        }
        let sampler = self.add("samplers", sampler);
        Some(json!({"index": self.add("textures", json!({"source": source, "sampler": sampler}))}))
    }

    /// Returns the first one's index.
    pub(crate) fn materials(
        &mut self,
        model: &Model,
        colors: &[MaterialColors],
        is_unlit: impl Fn(&Shading) -> bool,
    ) -> usize {
        let (first, mut known) = (self.count("materials"), BTreeMap::new());
        for (own, colors) in model.materials.iter().zip(colors) {
            let surface = json!({"baseColorFactor": flat_color(model, own, colors), "metallicFactor": 0});
            let mut material =
                json!({"name": own.name, "pbrMetallicRoughness": surface, "doubleSided": own.double_sided});
            if let Some(texture) = own.base_texture.and_then(|own| self.texture(model, own, &mut known)) {
                material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
            }
            if matches!(own.shading, Shading::Lit) && colors.emission != Vec3::ZERO {
                // The only UVs that are written are the base texture's.
                let placed = own.base_texture.map(|own| (own.uv_set, own.transform)).unwrap_or_default();
                let fitting = own.emission_texture.filter(|own| (own.uv_set, own.transform) == placed);
                let tint = mean(model, own.emission_texture.filter(|_| fitting.is_none()));
                material["emissiveFactor"] = json!((colors.emission * tint).clamp(Vec3::ZERO, Vec3::ONE));
                if let Some(texture) = fitting.and_then(|own| self.texture(model, own, &mut known)) {
                    material["emissiveTexture"] = texture;
                }
            }
            match own.alpha {
                AlphaMode::Mask { cutoff } => {
                    (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), cutoff.into())
                }
                AlphaMode::Blend { .. } => material["alphaMode"] = "BLEND".into(),
                AlphaMode::Opaque => {}
            }
            if is_unlit(&own.shading) {
                material["extensions"] = self.extension("KHR_materials_unlit", json!({}));
            }
            self.add("materials", material);
        }
        first
    }
}
