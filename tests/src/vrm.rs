//! Both versions of VRM come to the same terms.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use koma_core::animation::Sample;
use koma_core::frame::Figure;
use koma_core::model::{AlphaMode, Bone, OutlineWidth};
use serde_json::json;

use crate::support::gltf::{Gltf, vertices};

/// A triangle with one morph, on node 2, and two nodes for bones.
fn body() -> Gltf {
    let mut file = Gltf::triangle();
    file.primitive()["targets"] =
        json!([{"POSITION": file.floats(&[0.0, 0.0, 1.0].repeat(3), "VEC3"), "TEXCOORD_0": -1}]);
    file.primitive()["material"] = file.push("materials", json!({"name": "Skin"})).into();
    file.root["nodes"] = json!([{"translation": [0.0, 1.0, -0.1], "children": [1]}, {"translation": [-0.5, 0.0, 0.0]}, {"mesh": 0, "skin": -1}]);
    file
}

pub(crate) fn version_0() -> Gltf {
    let mut file = body();
    let joy = json!({"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}], "materialValues": [
        {"materialName": "Skin", "propertyName": "_MainTex_ST", "targetValue": [0.25, 0.25, 0.5, 0.25]},
    ]});
    file.root["extensions"] = json!({"VRM": {
        "meta": {"author": "Koma", "licenseName": "CC_BY_NC", "commercialUssageName": "Disallow", "texture": -1},
        "humanoid": {"humanBones": [{"bone": "hips", "node": 0}, {"bone": "leftThumbProximal", "node": 1}, {"bone": "jaw", "node": -1}]},
        "blendShapeMaster": {"blendShapeGroups": [joy, {"presetName": "unknown", "name": "Smirk"}]},
        "materialProperties": [{
            "shader": "VRM/MToon", "renderQueue": 2998, "textureProperties": {"_MainTex": -1},
            "floatProperties": {"_BlendMode": 2, "_OutlineWidthMode": 2, "_OutlineWidth": 0.5, "_UvAnimScrollY": 2, "_CullMode": 0},
            "vectorProperties": {"_Color": [0.5, 0.5, 0.5, 0.5]},
        }],
    }});
    file
}

pub(crate) fn version_1() -> Gltf {
    let mut file = body();
    file.root["extensions"] = json!({"VRMC_vrm": {
        "meta": {"authors": ["Koma"]},
        "humanoid": {"humanBones": {"hips": {"node": 0}}},
        "expressions": {"custom": {"flush": {
            "morphTargetBinds": [{"node": 2, "index": 0, "weight": 1}],
            "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [1, 0, 0, 1]}],
        }}},
    }});
    file
}

fn showing(file: &Gltf, expression: &str, weight: f32) -> Figure {
    let model = file.model();
    let mut sample = Sample::rest(&model);
    sample.expressions[model.expression_index(expression).unwrap()] = weight;
    Figure::new(&model, sample, Affine3A::IDENTITY)
}

#[test]
fn version_0_is_turned_round_and_its_thumb_renamed() {
    let figure = version_0().figure();
    let thumb = figure.model.humanoid.as_ref().unwrap().node(Bone::LeftThumbMetacarpal).unwrap();
    assert_eq!(Vec3::from(figure.world[thumb].translation), Vec3::new(0.5, 1.0, 0.1));
}

#[test]
fn version_0_binds_name_meshes_in_per_cent_and_flip_textures() {
    let figure = showing(&version_0(), "happy", 1.0);
    assert_eq!(vertices(&figure)[0], [0.0, 0.0, -0.5]);
    assert_eq!((figure.colors[0].uv_offset, figure.colors[0].uv_scale), (Vec2::new(0.5, 0.5), Vec2::splat(-0.75)));
    assert!(figure.model.expression_index("Smirk").is_some());
}

#[test]
fn version_0_materials_are_converted() {
    let model = version_0().model();
    let material = &model.materials[0];
    let toon = model.materials[0].toon().unwrap();
    assert!(material.colors.base.abs_diff_eq(Vec4::new(0.214, 0.214, 0.214, 0.5), 1e-3));
    assert_eq!((material.alpha, material.double_sided), (AlphaMode::Blend { writes_depth: false, queue: -2 }, true));
    assert_eq!((toon.outline.as_ref().unwrap().width, toon.scroll_speed.y), (OutlineWidth::Picture(0.0025), -2.0));
}

#[test]
fn version_1_binds_name_nodes_and_blend_colours() {
    let figure = showing(&version_1(), "flush", 0.25);
    assert_eq!((vertices(&figure)[0], figure.colors[0].base), ([0.0, 0.0, 0.25], Vec4::new(1.0, 0.75, 0.75, 1.0)));
}

#[test]
fn a_licence_that_says_little_allows_little() {
    for (file, name) in [(version_0(), "CC BY-NC"), (version_1(), "")] {
        let licence = file.model().licence.clone().unwrap();
        let stated_name = licence.name.as_ref().map(ToString::to_string).unwrap_or_default();
        assert_eq!((stated_name.as_str(), &licence.authors[..]), (name, &["Koma".to_owned()][..]));
        for (subject, rule) in
            [("Commercial use", "Not allowed"), ("Credit", "Required"), ("Who may use it", "Only the author")]
        {
            assert!(
                licence.terms.iter().any(|term| term.0.english() == subject && term.1.to_string() == rule),
                "{subject} in {licence:?}"
            );
        }
    }
}
