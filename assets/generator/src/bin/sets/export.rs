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
use crate::paint::{Finish, Paint};

const ATLAS_QUALITY: u8 = 74;

/// Everything that is drawn with one material. Attributes that it does not use stay empty.
#[derive(Default)]
struct Primitive {
    material: Value,
    /// The content of a picture file, and its MIME type.
    picture: Option<(Vec<u8>, &'static str)>,
    positions: Vec<[f32; 3]>,
    normals: Vec<Vec3>,
    colors: Vec<[u8; 4]>,
    uvs: Vec<[u16; 2]>,
    indices: Vec<u16>,
}

impl Primitive {
    fn add_mesh(&mut self, patch: &Patch) {
        let ((corners, triangles), first) = (patch.mesh(), self.positions.len());
        let index = |at: &usize| u16::try_from(first + at).expect("a material has fewer than 65,536 vertices");
        self.indices.extend(triangles.iter().flatten().map(index));
        self.positions.extend(corners.iter().map(|corner| corner.position.to_array()));
    }
}

fn material(name: &str, color: Vec3, finish: Finish) -> Value {
    let base = color.extend(1.0).to_array();
    let mut material = json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": base, "metallicFactor": 0}});
    if let Finish::Lamp(glow) = finish {
        material["emissiveFactor"] = json!(linear(glow).to_array());
    }
    material
}

fn file(name: &str, primitives: impl IntoIterator<Item = Primitive>, mut root: Value) -> Vec<u8> {
    let (mut glb, mut parts, mut materials) = (Glb::default(), Vec::new(), Vec::new());
    for mut primitive in primitives {
        let mut attributes = json!({"POSITION": glb.add_ranged(&primitive.positions, "VEC3")});
        if primitive.colors.is_empty() {
            attributes["NORMAL"] = glb.add(&primitive.normals, "VEC3", FLOAT).into();
        } else {
            attributes["COLOR_0"] = glb.add_normalized(&primitive.colors, "VEC4", UNSIGNED_BYTE).into();
        }
        if let Some((bytes, kind)) = primitive.picture {
            attributes["TEXCOORD_0"] = glb.add_normalized(&primitive.uvs, "VEC2", UNSIGNED_SHORT).into();
            primitive.material["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({"index": glb.add_image(&bytes, kind)});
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
    let color = if matches!(paint.finish, Finish::Lamp(_)) { linear(paint.color) } else { Vec3::ONE };
    let mut primitive = Primitive { material: material(name, color, paint.finish), ..Primitive::default() };
    primitive.material["extensions"] = json!({"KHR_materials_unlit": {}});
    let mut bytes = std::io::Cursor::new(Vec::new());
    if let Finish::Cutout(sprite) = paint.finish {
        (primitive.material["alphaMode"], primitive.material["alphaCutoff"]) = ("MASK".into(), 0.4.into());
        primitive.material["doubleSided"] = true.into();
        DynamicImage::from(sprite.picture()).write_to(&mut bytes, ImageFormat::Png).expect("memory can be written to");
        primitive.picture = Some((bytes.into_inner(), "image/png"));
    } else if let Some(atlas) = atlas {
        let encoder = JpegEncoder::new_with_quality(&mut bytes, ATLAS_QUALITY);
        atlas.write_with_encoder(encoder).expect("memory can be written to");
        primitive.picture = Some((bytes.into_inner(), "image/jpeg"));
    }
    primitive
}

pub(crate) fn set(name: &str, model: &Model, baked: &Baked) -> Vec<u8> {
    let mut primitives = BTreeMap::new();
    for (patch, own) in model.patches.iter().zip(&baked.patches) {
        let (name, atlas) = match patch.paint.finish {
            Finish::Lamp(_) => (patch.paint.name.to_owned(), None),
            Finish::Cutout(sprite) => (format!("{sprite:?}"), None),
            _ if own.uvs.is_empty() => ("Details".to_owned(), None),
            _ => ("Painting".to_owned(), Some(&baked.atlas)),
        };
        let primitive = primitives.entry(name).or_insert_with_key(|name| unlit_primitive(name, patch.paint, atlas));
        primitive.add_mesh(patch);
        let bytes = |color: &Vec3| color.extend(1.0).to_array().map(|part| (part * 255.0).round() as u8);
        let words = |uv: &Vec2| uv.to_array().map(|part| (part * 65535.0).round() as u16);
        primitive.colors.extend(own.colors.iter().map(bytes));
        primitive.uvs.extend(own.uvs.iter().map(words));
    }
    file(name, primitives.into_values(), json!({"extensionsUsed": ["KHR_materials_unlit"]}))
}

pub(crate) fn prop(name: &str, model: &Model) -> Vec<u8> {
    let mut primitives = BTreeMap::new();
    for patch in &model.patches {
        let Paint { name, color, finish, .. } = patch.paint;
        let new = || Primitive { material: material(name, linear(color), finish), ..Primitive::default() };
        let primitive = primitives.entry((name, color)).or_insert_with(new);
        primitive.add_mesh(patch);
        primitive.normals.extend(patch.mesh().0.iter().map(|corner| patch.spot(corner.share).normal));
    }
    file(name, primitives.into_values(), json!({}))
}
