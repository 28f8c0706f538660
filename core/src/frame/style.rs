//! How one figure is to be drawn, worked out from its character and its cut.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use super::{MatcapSampler, matcap};
use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{Blend, Character, Look, Project, Role, Shading, guess_role, material_key};
use crate::model::{FaceShape, Image, Model};

/// How one figure is shaded, with linear colours. By default, as its model's author set it up.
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
    /// The degrees that this figure's light is moved by: round the picture, and away from the camera.
    cheat: [f32; 2],
    /// The status looks and light effects that have some weight, in the order that they apply.
    pub layers: Vec<LookLayer>,
}

/// Koma's own shading of one figure.
#[derive(Clone, Debug, PartialEq)]
pub struct ToonStyle {
    /// The tones of light and shade, with the actor's cheat applied.
    pub matcap: MatcapSampler,
    /// The actor's shading fields at this moment.
    pub settings: Shading,
    /// One for each of the model's materials.
    pub materials: Arc<[MaterialStyle]>,
    /// The shape that the face's generated mask is fitted to. `None` for a model with no face.
    pub face: Option<FaceShape>,
}

/// How Koma's own shading treats one material.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialStyle {
    /// What part of a character the material is.
    pub role: Role,
    /// Whether the face's generated mask applies, where no vertex alpha has been painted.
    pub is_on_face: bool,
    /// Multiplies the actor's outline width.
    pub outline: f32,
    /// The outline's colour. `None` for a dark shade of the surface.
    pub ink: Option<Vec3>,
    /// How much of the matcap's highlight it takes.
    pub shine: f32,
    /// The texture that steers the material's shading: the character's own, or else the model's.
    pub cartoon_map: Option<Loaded<Image>>,
}

/// A look at a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct LookLayer {
    /// The look's colour for each normal.
    pub matcap: MatcapSampler,
    /// Whether that colour is added to the figure's. Otherwise it multiplies it.
    pub adds: bool,
    /// How strongly the look shows, from zero to one.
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
    /// Works out each material's role and loads the pictures. One that the library lacks is left out.
    pub fn new(project: &Project, character: &Character, model: &Model, library: &Library) -> Self {
        let mut materials: Vec<MaterialStyle> = (0..model.materials.len())
            .map(|index| {
                let settings = character.materials.get(&material_key(model, index)).cloned().unwrap_or_default();
                let role = settings.role.unwrap_or_else(|| guess_role(&model.materials[index].name));
                let cartoon_map = settings.cartoon_map.and_then(|path| library.image(&path));
                MaterialStyle {
                    role,
                    is_on_face: role == Role::Face,
                    outline: settings.outline,
                    ink: settings.own_ink.then(|| settings.ink.to_linear()),
                    shine: if role == Role::Hair { 1.0 } else { settings.shine },
                    cartoon_map: cartoon_map.or(model.materials[index].cartoon_map.clone()),
                }
            })
            .collect();
        // A model with one material for everything has its face in that.
        if !materials.iter().any(|material| material.is_on_face) {
            for material in &mut materials {
                material.is_on_face = matches!(material.role, Role::Skin | Role::Cloth);
            }
        }
        let layer = |look: &Look| LookLayer {
            matcap: MatcapSampler::new(&look.matcap, library),
            adds: look.blend == Blend::Add,
            weight: 0.0,
            dim: look.dim.to_linear(),
            surface: Vec3::new(look.drain, look.wash, look.speckle),
            ink: look.ink.to_linear().extend(look.ink_amount),
        };
        let mut looks: Vec<(String, LookLayer)> =
            project.all_looks().map(|(track, look)| (track, layer(look))).collect();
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
        let Some((_, layer)) = self.looks.iter().find(|(track, _)| track == name).filter(|_| weight > 0.0) else {
            return;
        };
        match style.layers.iter_mut().find(|applied| applied.matcap == layer.matcap) {
            Some(applied) => applied.weight = applied.weight.max(weight),
            None => style.layers.push(LookLayer { weight, ..layer.clone() }),
        }
    }

    /// The style at one moment. `looks` gives weights by track name.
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
