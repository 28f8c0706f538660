//! Writes a character as VRM 1.0.

use glam::{Mat4, Vec2, Vec3};
use koma_generator::glb::{FLOAT, Glb, UNSIGNED_BYTE, UNSIGNED_SHORT};
use koma_generator::linear;
use serde_json::{Map, Value, json};

use crate::atlas::ToonTexture;
use crate::character::Character;
use crate::expressions::{Expression, MORPHS, PRESETS};
use crate::face::{Face, mouth_texture, white_texture};
use crate::mesh::{Influence, Mesh, Weights};
use crate::skeleton::mirrored;
use crate::skull::skin_texture;

const WHITE: u32 = 0xffffff;

/// The four strongest bones, with weights that sum to exactly 255.
fn influences(vertex_weights: &Weights) -> ([u8; 4], [u8; 4]) {
    let mut strongest = vertex_weights.influences.clone();
    strongest.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    strongest.resize(4, Influence::default());
    let total: f32 = strongest.iter().map(|influence| influence.weight).sum();
    let mut weights: [u8; 4] = std::array::from_fn(|slot| (strongest[slot].weight / total * 255.0) as u8);
    weights[0] = 255 - weights[1..].iter().sum::<u8>();
    let bone = |slot: usize| {
        u8::try_from(strongest[slot].bone).expect("there are under 256 bones") * u8::from(weights[slot] > 0)
    };
    (std::array::from_fn(bone), weights)
}

fn primitive(glb: &mut Glb, mesh: &Mesh, material: usize) -> Value {
    let vertices = &mesh.vertices;
    let (joints, weights): (Vec<_>, Vec<_>) = vertices.iter().map(|vertex| influences(&vertex.weights)).unzip();
    let indices = mesh
        .triangles
        .as_flattened()
        .iter()
        .map(|&index| u16::try_from(index).expect("a surface has under 65,536 vertices"));
    let positions: Vec<[f32; 3]> = vertices.iter().map(|vertex| vertex.position.to_array()).collect();
    let normals: Vec<Vec3> = vertices.iter().map(|vertex| vertex.normal).collect();
    let uvs: Vec<Vec2> = vertices.iter().map(|vertex| vertex.uv).collect();
    let mut attributes = json!({
        "POSITION": glb.add_ranged(&positions, "VEC3"),
        "NORMAL": glb.add(&normals, "VEC3", FLOAT),
        "TEXCOORD_0": glb.add(&uvs, "VEC2", FLOAT),
        "JOINTS_0": glb.add(&joints, "VEC4", UNSIGNED_BYTE),
        "WEIGHTS_0": glb.add_normalized(&weights, "VEC4", UNSIGNED_BYTE),
    });
    if material == 0 {
        let colors: Vec<[u8; 4]> =
            vertices.iter().map(|vertex| [255, 255, 255, (vertex.alpha * 255.0) as u8]).collect();
        attributes["COLOR_0"] = glb.add_normalized(&colors, "VEC4", UNSIGNED_BYTE).into();
    }
    let indices = glb.add(&indices.collect::<Vec<_>>(), "SCALAR", UNSIGNED_SHORT);
    json!({"material": material, "indices": indices, "attributes": attributes})
}

/// The face's meshes, in the order of their materials, and in the model's space.
fn face_meshes(character: &Character, expression: &Expression) -> [Mesh; 7] {
    let Face { skin, whites, irises, glints, lashes, brows, mouth } = character.style.face(expression);
    let mut meshes = [skin, whites, irises, glints, lashes, brows, mouth];
    for vertex in meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
        vertex.position = character.proportions.on_head(vertex.position);
        vertex.weights = character.bound_to("head");
    }
    meshes
}

fn face_mesh(glb: &mut Glb, character: &Character) -> Value {
    let neutral = face_meshes(character, &Expression::default());
    let morphed = MORPHS.map(|(_, change)| {
        let mut expression = Expression::default();
        change(&mut expression);
        face_meshes(character, &expression)
    });
    let mut primitives = Vec::new();
    for (index, mesh) in neutral.iter().enumerate() {
        let mut primitive = primitive(glb, mesh, index);
        let mut targets = Vec::new();
        for target in &morphed {
            let pairs = mesh.vertices.iter().zip(&target[index].vertices);
            let deltas: Vec<[f32; 3]> = pairs.map(|(from, to)| (to.position - from.position).to_array()).collect();
            targets.push(json!({"POSITION": glb.add_sparse(&deltas)}));
        }
        primitive["targets"] = targets.into();
        primitives.push(primitive);
    }
    json!({"name": "Face", "primitives": primitives, "extras": {"targetNames": MORPHS.map(|(name, _)| name)}})
}

/// A solid has a shade, as a multiplier, and an outline. A feature that is drawn on the face has neither.
fn material(glb: &mut Glb, name: &str, color: u32, canvas: Option<&ToonTexture>, shade: Option<u32>) -> Value {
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

fn materials(glb: &mut Glb, character: &Character) -> Vec<Value> {
    let style = &character.style;
    let warm = Some(0xf7cfc8);
    let cool = Some(0xcdc8e2);
    vec![
        material(glb, "Face", WHITE, Some(&skin_texture(character)), warm),
        material(glb, "EyeWhite", WHITE, Some(&white_texture()), None),
        material(glb, "EyeIris", WHITE, Some(&style.iris_texture()), None),
        material(glb, "EyeHighlight", WHITE, None, None),
        material(glb, "Eyelashes", style.lashes, None, None),
        material(glb, "Brows", style.brows, None, None),
        material(glb, "Mouth", WHITE, Some(&mouth_texture()), None),
        material(glb, "Skin", style.skin, None, warm),
        material(glb, "Clothes", WHITE, Some(&character.atlas.canvas), cool),
        material(glb, "Hair", WHITE, Some(&character.hair_texture()), cool),
    ]
}

fn nodes(character: &Character) -> Vec<Value> {
    let bones = &character.skeleton.bones;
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

fn springs(character: &Character) -> Value {
    let proportions = &character.proportions;
    let skeleton = &character.skeleton;
    let capsule = |bone: &str, ends: [Vec3; 2], radius: f32| {
        let [offset, tail] = ends.map(|end| (end - skeleton.bones[skeleton.index(bone)].position).to_array());
        json!({"node": skeleton.index(bone), "shape": {"capsule": {"offset": offset, "tail": tail, "radius": radius}}})
    };
    let shoulders = [1.0, -1.0].map(|sign| Vec3::new(sign * proportions.breadth, proportions.trunk(0.95), 0.0));
    let thigh = |sign: f32| [0.1, 1.0].map(|along| mirrored(proportions.on_leg(along), sign));
    let colliders = [
        capsule("leftUpperLeg", thigh(1.0), 1.1 * proportions.stance),
        capsule("rightUpperLeg", thigh(-1.0), 1.1 * proportions.stance),
        capsule(
            "head",
            [Vec3::Y * 0.05, Vec3::NEG_Y * 0.1].map(|place| proportions.on_head(place)),
            0.9 * proportions.head,
        ),
        capsule("chest", [0.1, 0.8].map(|level| Vec3::Y * proportions.trunk(level)), 0.75 * proportions.breadth),
        capsule("upperChest", shoulders, 0.35 * proportions.breadth),
    ];
    let chain = |spring: &crate::character::Spring| {
        let joint = |node: &usize| {
            json!({
                "node": node,
                "stiffness": spring.stiffness,
                "dragForce": 0.45,
                "gravityPower": spring.gravity,
                "hitRadius": 0.006,
            })
        };
        let mut chain = json!({"joints": spring.bones.iter().map(joint).collect::<Vec<_>>(), "colliderGroups": [0]});
        if let Some(center) = spring.center {
            chain["center"] = center.into();
        }
        chain
    };
    json!({
        "specVersion": "1.0",
        "colliders": colliders,
        "colliderGroups": [{"colliders": [0, 1, 2, 3, 4]}],
        "springs": character.springs.iter().map(chain).collect::<Vec<_>>(),
    })
}

fn avatar(character: &Character) -> Value {
    let bones = &character.skeleton.bones;
    let proportions = &character.proportions;
    let humanoid = bones[..character.skeleton.humanoid]
        .iter()
        .enumerate()
        .map(|(node, bone)| (bone.name.clone(), json!({"node": node})));
    let presets = PRESETS.iter().map(|(name, morphs)| {
        let bind = |(morph, weight): &(&str, f32)| {
            let index = MORPHS.iter().position(|(morph_name, _)| morph_name == morph);
            json!({"node": bones.len(), "index": index, "weight": weight})
        };
        let blink = if *name == "happy" { "blend" } else { "none" };
        let binds: Vec<Value> = morphs.iter().map(bind).collect();
        (name.to_string(), json!({"morphTargetBinds": binds, "overrideBlink": blink}))
    });
    let head_to_eyes =
        proportions.on_head(Vec3::new(0.0, -0.36, 0.5)) - bones[character.skeleton.index("head")].position;
    let range = json!({"inputMaxValue": 60.0, "outputScale": 1.0});
    json!({
        "specVersion": "1.0",
        "meta": {
            "name": character.name,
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
            "offsetFromHeadBone": head_to_eyes.to_array(),
            "rangeMapHorizontalInner": range,
            "rangeMapHorizontalOuter": range,
            "rangeMapVerticalDown": range,
            "rangeMapVerticalUp": range,
        },
    })
}

pub(crate) fn write(character: &Character) -> Vec<u8> {
    let mut glb = Glb::default();
    let bones = &character.skeleton.bones;
    let face = face_mesh(&mut glb, character);
    let materials = materials(&mut glb, character);
    // The last three materials are the body's.
    let mut body = Vec::new();
    for (mesh, material) in
        [&character.skin, &character.clothes, &character.hair].into_iter().zip(materials.len() - 3..)
    {
        body.push(primitive(&mut glb, mesh, material));
    }
    let binds: Vec<Mat4> = bones.iter().map(|bone| Mat4::from_translation(-bone.position)).collect();
    let skin = json!({
        "joints": (0..bones.len()).collect::<Vec<_>>(),
        "inverseBindMatrices": glb.add(&binds, "MAT4", FLOAT),
    });
    let root = json!({
        "extensionsUsed": ["VRMC_materials_mtoon", "VRMC_springBone", "VRMC_vrm"],
        "extensions": {"VRMC_vrm": avatar(character), "VRMC_springBone": springs(character)},
        "nodes": nodes(character),
        "meshes": [face, {"name": "Body", "primitives": body}],
        "skins": [skin],
        "materials": materials,
    });
    glb.finish(root, &[0, bones.len(), bones.len() + 1])
}
