//! Exchanges left and right. Nodes are paired by where they rest, so it works on any skeleton that is symmetrical.

use glam::{Quat, Vec3};

use super::Sample;
use crate::model::Model;

const PAIRED_EXPRESSIONS: [[&str; 2]; 2] = [["blinkLeft", "blinkRight"], ["lookLeft", "lookRight"]];

/// A rotation's reflection in the plane between left and right.
pub(super) fn flipped(rotation: Quat) -> Quat {
    Quat::from_xyzw(rotation.x, -rotation.y, -rotation.z, rotation.w)
}

pub(super) fn mirror(model: &Model, sample: &mut Sample) {
    let before = sample.pose.locals.clone();
    for (node, twin) in model.rest.twins(model).iter().enumerate().filter_map(|(node, twin)| Some((node, (*twin)?))) {
        let local = &mut sample.pose.locals[node];
        let rest = model.nodes[node].rest;
        let twin_rest = model.nodes[twin].rest;
        if before[twin] == twin_rest {
            *local = rest;
            continue;
        }
        local.rotation = model.turned_from_rest(node, flipped(model.turn_from_rest(twin, before[twin].rotation)));
        let moved = model.rest_space(twin).transform_vector3(before[twin].translation - twin_rest.translation);
        let moved = model.rest_space(node).inverse().transform_vector3(moved.with_x(-moved.x));
        local.translation = rest.translation + if moved.is_finite() { moved } else { Vec3::ZERO };
        local.scale = rest.scale + (before[twin].scale - twin_rest.scale);
    }
    for [left, right] in PAIRED_EXPRESSIONS.map(|pair| pair.map(|name| model.expression_index(name))) {
        if let Some((left, right)) = left.zip(right) {
            sample.expressions.swap(left, right);
        }
    }
    sample.gaze.x = -sample.gaze.x;
}
