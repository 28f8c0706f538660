//! Turns expression weights into morph weights and material colours, by VRM 1.0's rules.

use glam::{Vec2, Vec3, Vec4};

use crate::base::Pooled;
use crate::model::{ColorSlot, Expression, ExpressionKind, MaterialColors, Model, Override};

/// What is asked of a model's own expressions and morphs, beyond a sample's weights.
///
/// Each weight is spread over the face: `x` everywhere, plus `y` on the left and minus it on the right, plus `z` below
/// the eyes.
#[derive(Clone, Debug, Default)]
pub(crate) struct MorphWeights {
    /// One for each of the model's expressions, or else empty.
    pub(super) expressions: Pooled<Vec3>,
    /// One for each of a pose's morph weights, or else empty.
    pub(super) morphs: Pooled<Vec3>,
}

/// Adds a weight for each of the model's expressions, and a face's weights, to spread morph weights. Returns each
/// material's colours.
pub(crate) fn apply(
    model: &Model,
    inputs: &[f32],
    weights: &MorphWeights,
    morphs: &mut [Vec3],
) -> Pooled<MaterialColors> {
    let mut colors: Pooled<MaterialColors> = model.materials.iter().map(|material| material.colors).collect();
    for (morph, added) in morphs.iter_mut().zip(&weights.morphs) {
        *morph += *added;
    }
    for (expression, &spread) in
        model.expressions.iter().zip(&resolve(&model.expressions, inputs, &weights.expressions))
    {
        if spread == Vec3::ZERO {
            continue;
        }
        for bind in &expression.morphs {
            morphs[bind.slot] += spread * bind.weight;
        }
        let weight = spread.x.clamp(0.0, 1.0);
        for bind in &expression.colors {
            let mut rest = model.materials[bind.material].colors;
            let change = (bind.target - add(&mut rest, bind.slot, Vec4::ZERO)) * weight;
            add(&mut colors[bind.material], bind.slot, change);
        }
        for bind in &expression.uvs {
            let rest = model.materials[bind.material]
                .base_texture
                .map_or(glam::Affine2::IDENTITY, |texture| texture.transform);
            let rest_scale = Vec2::new(rest.matrix2.x_axis.length(), rest.matrix2.y_axis.length());
            colors[bind.material].uv_offset += (bind.offset - rest.translation) * weight;
            colors[bind.material].uv_scale += (bind.scale - rest_scale) * weight;
        }
    }
    colors
}

/// Adds to one of a material's colours and returns the sum.
fn add(colors: &mut MaterialColors, slot: ColorSlot, change: Vec4) -> Vec4 {
    let opaque = match slot {
        ColorSlot::Base => {
            colors.base += change;
            return colors.base;
        }
        ColorSlot::Shade => &mut colors.shade,
        ColorSlot::Emission => &mut colors.emission,
        ColorSlot::Matcap => &mut colors.matcap,
        ColorSlot::Rim => &mut colors.rim,
        ColorSlot::Outline => &mut colors.outline,
    };
    *opaque += change.truncate();
    opaque.extend(1.0)
}

/// An expression's weight after clamping and the binary rule.
fn output(expression: &Expression, input: f32, added: Vec3) -> Vec3 {
    let spread = Vec3::X * input.clamp(0.0, 1.0) + added;
    if expression.binary { Vec3::X * f32::from(spread.x > 0.5) } else { spread }
}

/// How far the other expressions hold down a group, from zero to one.
pub(super) fn held_down(expressions: &[Expression], inputs: &[f32], added: &[Vec3], group: ExpressionKind) -> f32 {
    let others = expressions.iter().zip(inputs).enumerate().filter(|(_, (expression, _))| expression.kind() != group);
    let amounts = others.map(|(index, (expression, &input))| {
        let added = added.get(index).copied().unwrap_or_default();
        let (rule, added) = match group {
            // A preset that only stands in for one of Koma's expressions is ducked by speech, and does not mute it.
            ExpressionKind::Mouth => (expression.overrides_mouth, Vec3::ZERO),
            ExpressionKind::Blink => (expression.overrides_blink, added),
            ExpressionKind::Gaze => (expression.overrides_gaze, added),
            ExpressionKind::Emotion | ExpressionKind::Custom => (Override::None, added),
        };
        match (rule, output(expression, input, added).x.clamp(0.0, 1.0)) {
            (Override::None, _) => 0.0,
            (Override::Block, weight) => f32::from(weight > 0.0),
            (Override::Blend, weight) => weight,
        }
    });
    amounts.sum::<f32>().min(1.0)
}

/// Each expression's output, after the others' overrides.
fn resolve(expressions: &[Expression], inputs: &[f32], added: &[Vec3]) -> Pooled<Vec3> {
    let groups = [ExpressionKind::Mouth, ExpressionKind::Blink, ExpressionKind::Gaze];
    let has_rules = |expression: &Expression| {
        [expression.overrides_mouth, expression.overrides_blink, expression.overrides_gaze] != [Override::None; 3]
    };
    let amounts =
        expressions.iter().any(has_rules).then(|| groups.map(|group| held_down(expressions, inputs, added, group)));
    let resolved = expressions.iter().zip(inputs).enumerate().map(|(index, (expression, &input))| {
        let output = output(expression, input, added.get(index).copied().unwrap_or_default());
        let held = |amounts: [f32; 3]| Some(amounts[groups.iter().position(|group| *group == expression.kind())?]);
        let amount = amounts.filter(|_| output != Vec3::ZERO).and_then(held).unwrap_or(0.0);
        if expression.binary && amount > 0.0 { Vec3::ZERO } else { output * (1.0 - amount) }
    });
    resolved.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The weight left of a full blink beside emotions given as (binary, rule, weight).
    fn blink_beside(binary_blink: bool, emotions: &[(bool, Override, f32)]) -> f32 {
        let mut expressions = vec![Expression { name: "blink".into(), binary: binary_blink, ..Default::default() }];
        let mut inputs = vec![1.0];
        for &(binary, overrides_blink, weight) in emotions {
            expressions.push(Expression { name: "happy".into(), binary, overrides_blink, ..Default::default() });
            inputs.push(weight);
        }
        resolve(&expressions, &inputs, &[])[0].x
    }

    #[test]
    fn blends_add_up_and_do_not_multiply() {
        let blink = blink_beside(false, &[(false, Override::Blend, 0.6), (false, Override::Blend, 0.3)]);
        assert!((blink - 0.1).abs() < 1e-6, "{blink}");
    }

    #[test]
    fn the_least_weight_blocks() {
        assert_eq!(blink_beside(false, &[(false, Override::Block, 0.01)]), 0.0);
    }

    #[test]
    fn a_binary_expression_overrides_by_its_output() {
        assert_eq!(blink_beside(false, &[(true, Override::Block, 0.4)]), 1.0);
        assert_eq!(blink_beside(false, &[(true, Override::Block, 0.5)]), 1.0);
        assert_eq!(blink_beside(false, &[(true, Override::Blend, 0.6)]), 0.0);
    }

    #[test]
    fn a_binary_expression_is_off_under_any_override() {
        assert_eq!(blink_beside(true, &[(false, Override::Blend, 0.2)]), 0.0);
    }

    #[test]
    fn an_expression_cannot_override_its_own_group() {
        let blink = Expression { name: "blink".into(), overrides_blink: Override::Block, ..Default::default() };
        assert_eq!(*resolve(&[blink], &[1.0], &[]), [Vec3::X]);
    }
}
