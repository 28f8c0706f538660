//! A simple jointed figure, as a VRM 1.0 file.

use glam::{Mat4, Vec3};
use serde_json::{Map, Value, json};

use crate::Character;
use crate::face::{self, EXPRESSIONS, HEAD_CENTER, HEAD_RADII};
use crate::glb::{FLOAT, Glb, UNSIGNED_SHORT};
use crate::shapes::Surface;
use crate::skeleton::{SIDES, Skeleton};

/// Colours are linear.
pub(crate) struct Style {
    hair: [f32; 3],
    top: [f32; 3],
    legs: [f32; 3],
    has_buns: bool,
}

pub(crate) const BLUE: Style =
    Style { hair: [0.05, 0.1, 0.3], top: [0.13, 0.42, 0.85], legs: [0.06, 0.07, 0.12], has_buns: false };
pub(crate) const RED: Style =
    Style { hair: [0.42, 0.1, 0.05], top: [0.9, 0.2, 0.17], legs: [0.85, 0.8, 0.7], has_buns: true };
const SKIN: [f32; 3] = [1.0, 0.76, 0.6];

pub(crate) fn vrm(character: &Character) -> Vec<u8> {
    let (skeleton, style, mut glb) = (Skeleton::new(), &character.style, Glb::default());
    let head = skeleton.index("head");
    let body = body(&skeleton, style);
    let body: Vec<Value> =
        body.iter().enumerate().map(|(material, surface)| primitive(&mut glb, surface, material)).collect();
    let (names, morphed): (Vec<&str>, Vec<_>) =
        [EXPRESSIONS, face::PARTS].as_flattened().iter().map(|&(name, face)| (name, face::draw(face, head))).unzip();
    let mut features = Vec::new();
    for (index, surface) in face::draw(face::NEUTRAL, head).iter().enumerate() {
        let mut feature = primitive(&mut glb, surface, body.len() + index);
        feature["targets"] = morphed.iter().map(|target| morph(&mut glb, surface, &target[index])).collect();
        features.push(feature);
    }

    let mut nodes = skeleton.nodes();
    let (body_node, face_node) = (nodes.len(), nodes.len() + 1);
    nodes.extend([json!({"name": "Body", "mesh": 0, "skin": 0}), json!({"name": "Face", "mesh": 1, "skin": 0})]);
    let binds: Vec<[f32; 16]> =
        skeleton.bones.iter().map(|bone| Mat4::from_translation(-bone.position).to_cols_array()).collect();
    let presets: Map<String, Value> = (EXPRESSIONS.iter().enumerate())
        .map(|(index, (name, _))| {
            ((*name).into(), json!({"morphTargetBinds": [{"node": face_node, "index": index, "weight": 1}]}))
        })
        .collect();
    let root = json!({
        "extensionsUsed": ["VRMC_vrm", "VRMC_materials_mtoon"],
        "extensions": {"VRMC_vrm": {
            "specVersion": "1.0", "meta": meta(character.label), "humanoid": skeleton.humanoid(), "expressions": {"preset": presets},
        }},
        "nodes": nodes,
        "skins": [{"joints": (0..binds.len()).collect::<Vec<_>>(), "inverseBindMatrices": glb.add(&binds, "MAT4", FLOAT)}],
        "meshes": [{"primitives": body}, {"primitives": features, "extras": {"targetNames": names}}],
        "materials": [
            toon("Face", SKIN, true), toon("Skin", SKIN, true), toon("Hair", style.hair, true), toon("Top", style.top, true), toon("Trousers", style.legs, true),
            toon("Eyes", [0.03, 0.015, 0.03], false), toon("Eye highlights", [1.0; 3], false),
            toon("Brows", [0.03, 0.015, 0.03], false), toon("Mouth", [0.35, 0.04, 0.05], false),
        ],
    });
    glb.finish(root, &[0, body_node, face_node])
}

/// Face, skin, hair, top and legs.
fn body(skeleton: &Skeleton, style: &Style) -> [Surface; 5] {
    let [mut face, mut skin, mut hair, mut top, mut legs] = <[Surface; 5]>::default();
    let bone = |name: &str| (skeleton.index(name), skeleton.bones[skeleton.index(name)].position);
    let ((hips, _), (spine, _), (chest, _), (neck, _), (head, _)) =
        (bone("hips"), bone("spine"), bone("chest"), bone("neck"), bone("head"));
    face.ellipsoid(head, HEAD_CENTER, HEAD_RADII);
    skin.limb(neck, (Vec3::Y, 0.035), (Vec3::Y * 1.08, 0.035));
    top.limb(spine, (Vec3::Y * 0.73, 0.118), (Vec3::Y * 0.85, 0.108));
    top.ellipsoid(chest, Vec3::Y * 0.905, Vec3::new(0.135, 0.115, 0.103));
    legs.ellipsoid(hips, Vec3::Y * 0.645, Vec3::new(0.125, 0.085, 0.098));
    hair.ellipsoid(head, HEAD_CENTER + Vec3::new(0.0, 0.035, -0.03), HEAD_RADII + Vec3::new(0.02, 0.005, 0.012));
    for lock in -3..=3 {
        let (angle, drop) = (lock as f32 * 0.42, if lock % 3 == 0 && lock != 0 { -0.07 } else { 0.062 });
        let around =
            |radius: f32, height: f32| HEAD_CENTER + Vec3::new(angle.sin() * radius, height, angle.cos() * radius);
        hair.limb(head, (around(0.108, 0.125), 0.056), (around(0.173, drop), 0.007));
    }
    for (side, sign) in SIDES {
        let [arm, elbow, hand, thigh, knee, foot] =
            ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"].map(|name| bone(&format!("{side}{name}")));
        top.limb(arm.0, (arm.1, 0.046), (elbow.1, 0.04));
        skin.limb(elbow.0, (elbow.1, 0.032), (hand.1, 0.024));
        skin.ellipsoid(hand.0, hand.1 + Vec3::X * sign * 0.04, Vec3::new(0.05, 0.022, 0.036));
        legs.limb(thigh.0, (thigh.1, 0.06), (knee.1, 0.047));
        legs.limb(knee.0, (knee.1, 0.047), (foot.1 + Vec3::Y * 0.02, 0.037));
        top.ellipsoid(foot.0, foot.1 + Vec3::new(0.0, -0.035, 0.03), Vec3::new(0.047, 0.045, 0.085));
        if style.has_buns {
            hair.ellipsoid(head, HEAD_CENTER + Vec3::new(sign * 0.16, 0.16, -0.04), Vec3::splat(0.072));
        }
    }
    [face, skin, hair, top, legs]
}

fn primitive(glb: &mut Glb, surface: &Surface, material: usize) -> Value {
    let joints: Vec<[u16; 4]> = surface.bones.iter().map(|&bone| [bone, 0, 0, 0]).collect();
    json!({
        "material": material,
        "indices": glb.add(&surface.indices, "SCALAR", UNSIGNED_SHORT),
        "attributes": {
            "POSITION": glb.add_ranged(&surface.positions, "VEC3"),
            "NORMAL": glb.add(&surface.normals, "VEC3", FLOAT),
            "JOINTS_0": glb.add(&joints, "VEC4", UNSIGNED_SHORT),
            "WEIGHTS_0": glb.add(&vec![[1.0_f32, 0.0, 0.0, 0.0]; joints.len()], "VEC4", FLOAT),
        },
    })
}

fn morph(glb: &mut Glb, base: &Surface, target: &Surface) -> Value {
    let pairs = base.positions.iter().zip(&target.positions);
    let deltas: Vec<[f32; 3]> = pairs.map(|(&from, &to)| (Vec3::from(to) - Vec3::from(from)).into()).collect();
    json!({"POSITION": glb.add_ranged(&deltas, "VEC3")})
}

/// A solid has shade and an outline; a feature drawn on the face has neither.
fn toon(name: &str, color: [f32; 3], solid: bool) -> Value {
    let shade = Vec3::from(color) * if solid { Vec3::new(0.74, 0.6, 0.7) } else { Vec3::ONE };
    json!({
        "name": name,
        "pbrMetallicRoughness": {"baseColorFactor": Vec3::from(color).extend(1.0).to_array()},
        "extensions": {"VRMC_materials_mtoon": {
            "specVersion": "1.0",
            "shadeColorFactor": shade.to_array(),
            "shadingToonyFactor": 0.97,
            "shadingShiftFactor": if color == SKIN { 0.2 } else { -0.2 },
            "outlineWidthMode": if solid { "worldCoordinates" } else { "none" },
            "outlineWidthFactor": 0.003,
            "outlineColorFactor": (shade * 0.12).to_array(),
        }},
    })
}

fn meta(name: &str) -> Value {
    json!({
        "name": name,
        "authors": ["The Koma project"],
        "licenseUrl": "https://vrm.dev/licenses/1.0/",
        "avatarPermission": "everyone",
        "commercialUsage": "corporation",
        "creditNotation": "unnecessary",
        "allowRedistribution": true,
        "modification": "allowModificationRedistribution",
        "allowExcessivelyViolentUsage": true,
        "allowPoliticalOrReligiousUsage": true,
    })
}
