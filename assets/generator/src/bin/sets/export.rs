//! Writes a model as a GLB file with one mesh.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};
use koma_generator::glb::{FLOAT, Glb, UNSIGNED_BYTE, UNSIGNED_SHORT};
use koma_generator::linear;
use serde_json::{Value, json};

use crate::bake::Baked;
use crate::model::{Model, Patch};
use crate::paint::{Paint, Shading};

const ATLAS_QUALITY: u8 = 74;

struct PictureFile {
    bytes: Vec<u8>,
    mime_type: &'static str,
}

/// Everything that is drawn with one material. Attributes that it does not use stay empty.
#[derive(Default)]
struct Primitive {
    material: Value,
    picture: Option<PictureFile>,
    positions: Vec<[f32; 3]>,
    normals: Vec<Vec3>,
    colors: Vec<[u8; 4]>,
    uvs: Vec<[u16; 2]>,
    indices: Vec<u16>,
}

impl Primitive {
    fn add_mesh(&mut self, patch: &Patch) {
        let (corners, triangles) = patch.mesh();
        let first = self.positions.len();
        let index = |vertex: &usize| u16::try_from(first + vertex).expect("a material has fewer than 65,536 vertices");
        self.indices.extend(triangles.iter().flatten().map(index));
        self.positions.extend(corners.iter().map(|corner| corner.position.to_array()));
    }
}

fn material(name: &str, color: Vec3, shading: Shading) -> Value {
    let base = color.extend(1.0).to_array();
    let mut material = json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": base, "metallicFactor": 0}});
    if let Shading::Lamp(glow) = shading {
        material["emissiveFactor"] = json!(linear(glow).to_array());
    }
    material
}

fn file(name: &str, primitives: impl IntoIterator<Item = Primitive>, mut root: Value) -> Vec<u8> {
    let mut glb = Glb::default();
    let mut parts = Vec::new();
    let mut materials = Vec::new();
    for mut primitive in primitives {
        let mut attributes = json!({"POSITION": glb.add_ranged(&primitive.positions, "VEC3")});
        if primitive.colors.is_empty() {
            attributes["NORMAL"] = glb.add(&primitive.normals, "VEC3", FLOAT).into();
        } else {
            attributes["COLOR_0"] = glb.add_normalized(&primitive.colors, "VEC4", UNSIGNED_BYTE).into();
        }
        if let Some(picture) = primitive.picture {
            attributes["TEXCOORD_0"] = glb.add_normalized(&primitive.uvs, "VEC2", UNSIGNED_SHORT).into();
            primitive.material["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({"index": glb.add_image(&picture.bytes, picture.mime_type)});
        }
        let indices = glb.add(&primitive.indices, "SCALAR", UNSIGNED_SHORT);
        parts.push(json!({"attributes": attributes, "indices": indices, "material": materials.len()}));
        materials.push(primitive.material);
    }
    root["materials"] = materials.into();
    root["meshes"] = json!([{"name": name, "primitives": parts}]);
    root["nodes"] = json!([{"name": name, "mesh": 0}]);
    glb.finish(root, &[0])
}

fn unlit_primitive(name: &str, paint: Paint, atlas: Option<&image::RgbImage>) -> Primitive {
    let color = if matches!(paint.shading, Shading::Lamp(_)) { linear(paint.color) } else { Vec3::ONE };
    let mut primitive = Primitive { material: material(name, color, paint.shading), ..Primitive::default() };
    primitive.material["extensions"] = json!({"KHR_materials_unlit": {}});
    let mut bytes = std::io::Cursor::new(Vec::new());
    if let Shading::Cutout(sprite) = paint.shading {
        primitive.material["alphaMode"] = "MASK".into();
        primitive.material["alphaCutoff"] = 0.4.into();
        primitive.material["doubleSided"] = true.into();
        DynamicImage::from(sprite.picture()).write_to(&mut bytes, ImageFormat::Png).expect("memory can be written to");
        primitive.picture = Some(PictureFile { bytes: bytes.into_inner(), mime_type: "image/png" });
    } else if let Some(atlas) = atlas {
        let encoder = JpegEncoder::new_with_quality(&mut bytes, ATLAS_QUALITY);
        atlas.write_with_encoder(encoder).expect("memory can be written to");
        primitive.picture = Some(PictureFile { bytes: bytes.into_inner(), mime_type: "image/jpeg" });
    }
    primitive
}

pub(crate) fn set(name: &str, model: &Model, baked: &Baked) -> Vec<u8> {
    let mut primitives = BTreeMap::new();
    for (patch, baked_patch) in model.patches.iter().zip(&baked.patches) {
        let (name, atlas) = match patch.paint.shading {
            Shading::Lamp(_) => (patch.paint.name.to_owned(), None),
            Shading::Cutout(sprite) => (format!("{sprite:?}"), None),
            _ if baked_patch.uvs.is_empty() => ("Details".to_owned(), None),
            _ => ("Painting".to_owned(), Some(&baked.atlas)),
        };
        let primitive = primitives.entry(name).or_insert_with_key(|name| unlit_primitive(name, patch.paint, atlas));
        primitive.add_mesh(patch);
        let bytes = |color: &Vec3| color.extend(1.0).to_array().map(|component| (component * 255.0).round() as u8);
        let words = |uv: &Vec2| uv.to_array().map(|component| (component * 65535.0).round() as u16);
        primitive.colors.extend(baked_patch.colors.iter().map(bytes));
        primitive.uvs.extend(baked_patch.uvs.iter().map(words));
    }
    file(name, primitives.into_values(), json!({"extensionsUsed": ["KHR_materials_unlit"]}))
}

pub(crate) fn prop(name: &str, model: &Model) -> Vec<u8> {
    let mut primitives = BTreeMap::new();
    for patch in &model.patches {
        let Paint { name, color, shading, .. } = patch.paint;
        let new = || Primitive { material: material(name, linear(color), shading), ..Primitive::default() };
        let primitive = primitives.entry((name, color)).or_insert_with(new);
        primitive.add_mesh(patch);
        let (corners, _) = patch.mesh();
        primitive.normals.extend(corners.iter().map(|corner| patch.point_at(corner.fraction).normal));
    }
    file(name, primitives.into_values(), json!({}))
}
