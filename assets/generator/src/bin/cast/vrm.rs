//! Writes a figure as VRM 1.0.

use glam::{Mat4, Vec3};
use koma_generator::glb::{FLOAT, Glb, UNSIGNED_BYTE, UNSIGNED_SHORT};
use koma_generator::linear;
use serde_json::{Map, Value, json};

use crate::atlas::Canvas;
use crate::expressions::{MORPHS, Mood, PRESETS};
use crate::features::{Face, mouth_texture, white_texture};
use crate::figure::Figure;
use crate::skeleton::mirrored;
use crate::skull::skin_texture;
use crate::surface::{Skin, Surface};

const WHITE: u32 = 0xffffff;

/// The four strongest bones, with weights that sum to exactly 255.
fn influences(skin: &Skin) -> ([u8; 4], [u8; 4]) {
    let mut strongest = skin.0.clone();
    strongest.sort_by(|a, b| b.1.total_cmp(&a.1));
    strongest.resize(4, (0, 0.0));
    let total: f32 = strongest.iter().map(|(_, weight)| weight).sum();
    let mut weights: [u8; 4] = std::array::from_fn(|slot| (strongest[slot].1 / total * 255.0) as u8);
    weights[0] = 255 - weights[1..].iter().sum::<u8>();
    let bone =
        |slot: usize| u8::try_from(strongest[slot].0).expect("there are under 256 bones") * u8::from(weights[slot] > 0);
    (std::array::from_fn(bone), weights)
}

fn primitive(glb: &mut Glb, surface: &Surface, material: usize) -> Value {
    let vertices = &surface.vertices;
    let (joints, weights): (Vec<_>, Vec<_>) = vertices.iter().map(|own| influences(&own.skin)).unzip();
    let indices = surface
        .triangles
        .as_flattened()
        .iter()
        .map(|&index| u16::try_from(index).expect("a surface has under 65,536 vertices"));
    let mut attributes = json!({
        "POSITION": glb.add_ranged(&vertices.iter().map(|own| own.position.to_array()).collect::<Vec<_>>(), "VEC3"),
        "NORMAL": glb.add(&vertices.iter().map(|own| own.normal).collect::<Vec<_>>(), "VEC3", FLOAT),
        "TEXCOORD_0": glb.add(&vertices.iter().map(|own| own.uv).collect::<Vec<_>>(), "VEC2", FLOAT),
        "JOINTS_0": glb.add(&joints, "VEC4", UNSIGNED_BYTE),
        "WEIGHTS_0": glb.add_normalized(&weights, "VEC4", UNSIGNED_BYTE),
    });
    if material == 0 {
        let colors: Vec<[u8; 4]> = vertices.iter().map(|own| [255, 255, 255, (own.alpha * 255.0) as u8]).collect();
        attributes["COLOR_0"] = glb.add_normalized(&colors, "VEC4", UNSIGNED_BYTE).into();
    }
    json!({"material": material, "indices": glb.add(&indices.collect::<Vec<_>>(), "SCALAR", UNSIGNED_SHORT), "attributes": attributes})
}

/// In the order of their materials, and in the model's space.
fn face_surfaces(figure: &Figure, mood: &Mood) -> [Surface; 7] {
    let Face { skin, whites, irises, glints, lashes, brows, mouth } = figure.looks.face(mood);
    let mut surfaces = [skin, whites, irises, glints, lashes, brows, mouth];
    for vertex in surfaces.iter_mut().flat_map(|surface| &mut surface.vertices) {
        (vertex.position, vertex.skin) = (figure.build.on_head(vertex.position), figure.follows("head"));
    }
    surfaces
}

fn face_mesh(glb: &mut Glb, figure: &Figure) -> Value {
    let neutral = face_surfaces(figure, &Mood::default());
    let morphed = MORPHS.map(|(_, change)| {
        let mut mood = Mood::default();
        change(&mut mood);
        face_surfaces(figure, &mood)
    });
    let primitives = neutral.iter().enumerate().map(|(index, surface)| {
        let mut primitive = primitive(glb, surface, index);
        let target = |target: &[Surface; 7]| {
            let deltas = surface
                .vertices
                .iter()
                .zip(&target[index].vertices)
                .map(|(from, to)| (to.position - from.position).to_array());
            json!({"POSITION": glb.add_sparse(&deltas.collect::<Vec<_>>())})
        };
        primitive["targets"] = morphed.iter().map(target).collect();
        primitive
    });
    json!({"name": "Face", "primitives": primitives.collect::<Vec<_>>(), "extras": {"targetNames": MORPHS.map(|(name, _)| name)}})
}

/// A solid has a shade, as a multiplier, and an outline. A feature that is drawn on the face has neither.
fn material(glb: &mut Glb, name: &str, color: u32, canvas: Option<&Canvas>, shade: Option<u32>) -> Value {
    let mut material = json!({
        "name": name,
        "pbrMetallicRoughness": {"baseColorFactor": linear(color).extend(1.0).to_array(), "metallicFactor": 0.0},
        "doubleSided": matches!(name, "Clothes" | "Hair"),
        "extensions": {"VRMC_materials_mtoon": {
            "specVersion": "1.0",
            "shadeColorFactor": (linear(color) * linear(shade.unwrap_or(WHITE))).to_array(),
            "shadingToonyFactor": 0.97,
            "shadingShiftFactor": if name == "Face" { 0.5 } else { -0.1 },
            "outlineWidthMode": if shade.is_some() { "worldCoordinates" } else { "none" },
            "outlineWidthFactor": 0.0016,
            "outlineColorFactor": linear(0x3a2630).to_array(),
        }},
    });
    if let Some(canvas) = canvas {
        let texture = json!({"index": glb.add_texture(&canvas.color)});
        material["pbrMetallicRoughness"]["baseColorTexture"] = texture.clone();
        material["extensions"]["VRMC_materials_mtoon"]["shadeMultiplyTexture"] = texture;
        if shade.is_some() {
            material["extras"]["cartoonMap"]["index"] = glb.add_texture(&canvas.cartoon).into();
        }
    }
    material
}

fn materials(glb: &mut Glb, figure: &Figure) -> Vec<Value> {
    let (looks, warm, cool) = (&figure.looks, Some(0xf7cfc8), Some(0xcdc8e2));
    vec![
        material(glb, "Face", WHITE, Some(&skin_texture(figure)), warm),
        material(glb, "EyeWhite", WHITE, Some(&white_texture()), None),
        material(glb, "EyeIris", WHITE, Some(&looks.iris_texture()), None),
        material(glb, "EyeHighlight", WHITE, None, None),
        material(glb, "Eyelashes", looks.lashes, None, None),
        material(glb, "Brows", looks.brows, None, None),
        material(glb, "Mouth", WHITE, Some(&mouth_texture()), None),
        material(glb, "Skin", looks.skin, None, warm),
        material(glb, "Clothes", WHITE, Some(&figure.atlas.canvas), cool),
        material(glb, "Hair", WHITE, Some(&figure.hair_texture()), cool),
    ]
}

fn nodes(figure: &Figure) -> Vec<Value> {
    let bones = &figure.skeleton.bones;
    let node = |index: usize| {
        let offset = bones[index].position - bones[index].parent.map_or(Vec3::ZERO, |parent| bones[parent].position);
        let mut node = json!({"name": bones[index].name, "translation": offset.to_array()});
        let children: Vec<usize> = (0..bones.len()).filter(|&child| bones[child].parent == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    let meshes =
        ["Face", "Body"].into_iter().enumerate().map(|(mesh, name)| json!({"name": name, "mesh": mesh, "skin": 0}));
    (0..bones.len()).map(node).chain(meshes).collect()
}

fn springs(figure: &Figure) -> Value {
    let (build, skeleton) = (&figure.build, &figure.skeleton);
    let capsule = |bone: &str, ends: [Vec3; 2], radius: f32| {
        let [offset, tail] = ends.map(|end| (end - skeleton.bones[skeleton.index(bone)].position).to_array());
        json!({"node": skeleton.index(bone), "shape": {"capsule": {"offset": offset, "tail": tail, "radius": radius}}})
    };
    let shoulders = [1.0, -1.0].map(|sign| Vec3::new(sign * build.breadth, build.trunk(0.95), 0.0));
    let thigh = |sign: f32| [0.1, 1.0].map(|along| mirrored(build.on_leg(along), sign));
    let colliders = [
        capsule("leftUpperLeg", thigh(1.0), 1.1 * build.stance),
        capsule("rightUpperLeg", thigh(-1.0), 1.1 * build.stance),
        capsule("head", [Vec3::Y * 0.05, Vec3::NEG_Y * 0.1].map(|place| build.on_head(place)), 0.9 * build.head),
        capsule("chest", [0.1, 0.8].map(|level| Vec3::Y * build.trunk(level)), 0.75 * build.breadth),
        capsule("upperChest", shoulders, 0.35 * build.breadth),
    ];
    let chain = |spring: &crate::figure::Spring| {
        let joint = |node: &usize| json!({"node": node, "stiffness": spring.stiffness, "dragForce": 0.45, "gravityPower": spring.gravity, "hitRadius": 0.006});
        let mut chain = json!({"joints": spring.bones.iter().map(joint).collect::<Vec<_>>(), "colliderGroups": [0]});
        spring.center.into_iter().for_each(|center| chain["center"] = center.into());
        chain
    };
    json!({"specVersion": "1.0", "colliders": colliders, "colliderGroups": [{"colliders": [0, 1, 2, 3, 4]}], "springs": figure.springs.iter().map(chain).collect::<Vec<_>>()})
}

fn avatar(figure: &Figure) -> Value {
    let (bones, build) = (&figure.skeleton.bones, &figure.build);
    let humanoid = bones[..figure.skeleton.humanoid]
        .iter()
        .enumerate()
        .map(|(node, bone)| (bone.name.clone(), json!({"node": node})));
    let presets = PRESETS.iter().map(|(name, morphs)| {
        let bind = |(morph, weight): &(&str, f32)| json!({"node": bones.len(), "index": MORPHS.iter().position(|(own, _)| own == morph), "weight": weight});
        let blink = if *name == "happy" { "blend" } else { "none" };
        (name.to_string(), json!({"morphTargetBinds": morphs.iter().map(bind).collect::<Vec<_>>(), "overrideBlink": blink}))
    });
    let range = json!({"inputMaxValue": 60.0, "outputScale": 1.0});
    json!({
        "specVersion": "1.0",
        "meta": {
            "name": figure.name,
            "authors": ["The Koma project"],
            "licenseUrl": "https://vrm.dev/licenses/1.0/",
            "avatarPermission": "everyone",
            "commercialUsage": "corporation",
            "creditNotation": "unnecessary",
            "allowRedistribution": true,
            "modification": "allowModificationRedistribution",
            "allowExcessivelyViolentUsage": true,
            "allowPoliticalOrReligiousUsage": true,
        },
        "humanoid": {"humanBones": humanoid.collect::<Map<_, _>>()},
        "expressions": {"preset": presets.collect::<Map<_, _>>()},
        "lookAt": {
            "type": "expression",
            "offsetFromHeadBone": (build.on_head(Vec3::new(0.0, -0.36, 0.5)) - bones[figure.skeleton.index("head")].position).to_array(),
            "rangeMapHorizontalInner": range, "rangeMapHorizontalOuter": range, "rangeMapVerticalDown": range, "rangeMapVerticalUp": range,
        },
    })
}

pub(crate) fn write(figure: &Figure) -> Vec<u8> {
    let (mut glb, bones) = (Glb::default(), &figure.skeleton.bones);
    let (face, materials) = (face_mesh(&mut glb, figure), materials(&mut glb, figure));
    let body = [&figure.skin, &figure.clothes, &figure.hair].into_iter().zip(materials.len() - 3..);
    let body: Vec<Value> = body.map(|(surface, material)| primitive(&mut glb, surface, material)).collect();
    let binds: Vec<Mat4> = bones.iter().map(|bone| Mat4::from_translation(-bone.position)).collect();
    let root = json!({
        "extensionsUsed": ["VRMC_materials_mtoon", "VRMC_springBone", "VRMC_vrm"],
        "extensions": {"VRMC_vrm": avatar(figure), "VRMC_springBone": springs(figure)},
        "nodes": nodes(figure),
        "meshes": [face, {"name": "Body", "primitives": body}],
        "skins": [{"joints": (0..bones.len()).collect::<Vec<_>>(), "inverseBindMatrices": glb.add(&binds, "MAT4", FLOAT)}],
        "materials": materials,
    });
    glb.finish(root, &[0, bones.len(), bones.len() + 1])
}
