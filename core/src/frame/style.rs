//! How one figure is to be drawn, worked out from its character and its cut.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use super::{MatcapSampler, matcap};
use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{Blend, Character, Look, Project, Role, Shading, guess_role, material_key};
use crate::model::{FaceShape, Image, Model};

/// By default, a model as its author set it up. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// Koma's look. `None` draws the model as authored.
    pub toon: Option<ToonStyle>,
    /// Multiplies the scene's light.
    pub tint: Vec3,
    /// Radians that the hues of its hair and clothes are turned by.
    pub dye: f32,
    /// The colour of the edge that eats the figure away, and in `w` how much of it is gone.
    pub dissolve: Vec4,
    /// Degrees round the picture, and away from the camera.
    cheat: [f32; 2],
    /// The status looks and light effects that have some weight, in the order that they apply.
    pub layers: Vec<LookLayer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToonStyle {
    /// With the actor's cheat applied.
    pub matcap: MatcapSampler,
    pub settings: Shading,
    /// For each of the model's materials.
    pub materials: Arc<[MaterialStyle]>,
    pub face: Option<FaceShape>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MaterialStyle {
    pub role: Role,
    /// Whether the face's generated mask applies, where no vertex alpha has been painted.
    pub is_on_face: bool,
    /// Multiplies the actor's outline width.
    pub outline: f32,
    /// `None` for a dark shade of the surface.
    pub ink: Option<Vec3>,
    /// How much of the matcap's highlight it takes.
    pub shine: f32,
    pub cartoon_map: Option<Loaded<Image>>,
}

/// A look at a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct LookLayer {
    pub matcap: MatcapSampler,
    pub adds: bool,
    pub weight: f32,
    /// Multiplies what is under it, at full weight.
    pub dim: Vec3,
    /// Drain, wash and speckle, at full weight.
    pub surface: Vec3,
    /// The outline's colour, and in `w` how far it is taken at full weight.
    pub ink: Vec4,
}

impl Default for Style {
    fn default() -> Self {
        Self { toon: None, tint: Vec3::ONE, dye: 0.0, dissolve: Vec4::ZERO, cheat: [0.0; 2], layers: Vec::new() }
    }
}

impl Style {
    /// The direction towards the scene's light after this figure's cheat. `camera` is the view's rotation.
    pub fn cheat_light(&self, direction: Vec3, camera: Quat) -> Vec3 {
        if self.cheat == [0.0; 2] {
            return direction;
        }
        let in_view = camera.inverse() * direction;
        camera * (matcap::cheat(in_view, self.cheat[0], self.cheat[1]) * in_view)
    }
}

/// What stays the same about a character's look through a scene.
#[derive(Clone, Debug)]
pub struct StyleTemplate {
    matcap: MatcapSampler,
    materials: Arc<[MaterialStyle]>,
    face: Option<FaceShape>,
    /// Every look at no weight, by its track's name.
    looks: Vec<(String, LookLayer)>,
}

impl StyleTemplate {
    pub fn new(project: &Project, character: &Character, model: &Model, library: &Library) -> Self {
        let mut materials: Vec<MaterialStyle> = (0..model.materials.len())
            .map(|index| {
                let own = character.materials.get(&material_key(model, index)).cloned().unwrap_or_default();
                let role = own.role.unwrap_or_else(|| guess_role(&model.materials[index].name));
                MaterialStyle {
                    role,
                    is_on_face: role == Role::Face,
                    outline: own.outline,
                    ink: own.own_ink.then(|| own.ink.to_linear()),
                    shine: if role == Role::Hair { 1.0 } else { own.shine },
                    cartoon_map: own
                        .cartoon_map
                        .and_then(|path| library.image(&path))
                        .or(model.materials[index].cartoon_map.clone()),
                }
            })
            .collect();
        // A model with one material for everything has its face in that.
        if !materials.iter().any(|material| material.is_on_face) {
            materials
                .iter_mut()
                .for_each(|material| material.is_on_face = matches!(material.role, Role::Skin | Role::Cloth));
        }
        let layer = |(name, look): (String, &Look)| {
            let (surface, ink) =
                (Vec3::new(look.drain, look.wash, look.speckle), look.ink.to_linear().extend(look.ink_amount));
            (
                name,
                LookLayer {
                    matcap: MatcapSampler::new(&look.matcap, library),
                    adds: look.blend == Blend::Add,
                    weight: 0.0,
                    dim: look.dim.to_linear(),
                    surface,
                    ink,
                },
            )
        };
        let mut looks: Vec<(String, LookLayer)> = project.all_looks().map(layer).collect();
        // A glow lies over whatever darkens.
        looks.sort_by_key(|(_, layer)| layer.adds);
        Self {
            matcap: MatcapSampler::new(character.own_matcap.as_ref().unwrap_or(&project.matcap), library),
            face: FaceShape::measure(model, |material| materials[material].is_on_face),
            materials: materials.into(),
            looks,
        }
    }

    /// Adds a look, by its track's name, to a style that may have it already.
    pub(crate) fn add_look(&self, style: &mut Style, name: &str, weight: f32) {
        let Some((_, layer)) = self.looks.iter().find(|own| own.0 == name).filter(|_| weight > 0.0) else { return };
        match style.layers.iter_mut().find(|own| own.matcap == layer.matcap) {
            Some(own) => own.weight = own.weight.max(weight),
            None => style.layers.push(LookLayer { weight, ..layer.clone() }),
        }
    }

    /// `looks` gives weights by track name.
    pub fn style(&self, shading: &Shading, looks: &BTreeMap<String, f32>) -> Style {
        let toon = shading.koma_look.then(|| ToonStyle {
            matcap: self.matcap.cheated(shading.light_turn, shading.light_tilt),
            settings: shading.clone(),
            materials: Arc::clone(&self.materials),
            face: self.face,
        });
        let weighted = |(name, layer): &(String, LookLayer)| {
            looks
                .get(name)
                .filter(|weight| **weight > 0.0)
                .map(|weight| LookLayer { weight: weight.min(1.0), ..layer.clone() })
        };
        Style {
            toon,
            tint: shading.tint.to_linear(),
            dye: 0.0,
            dissolve: Vec4::ZERO,
            cheat: [shading.light_turn, shading.light_tilt],
            layers: self.looks.iter().filter_map(weighted).collect(),
        }
    }
}
