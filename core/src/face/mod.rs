//! Turns expression weights into morph weights and material colours, by VRM 1.0's rules.

use glam::{Vec2, Vec4};

use crate::model::{ColorSlot, Expression, ExpressionKind, MaterialColors, Model, Override};

/// Applies a weight for each of the model's expressions to a pose's morph weights, and gives each material's colours.
pub(crate) fn apply(model: &Model, inputs: &[f32], morph_weights: &mut [f32]) -> Vec<MaterialColors> {
    let mut colors: Vec<MaterialColors> = model.materials.iter().map(|material| material.colors).collect();
    for (expression, weight) in model.expressions.iter().zip(resolve(&model.expressions, inputs)) {
        if weight == 0.0 {
            continue;
        }
        for bind in &expression.morphs {
            morph_weights[bind.slot] += bind.weight * weight;
        }
        for bind in &expression.colors {
            let mut rest = model.materials[bind.material].colors;
            let change = (bind.target - add(&mut rest, bind.slot, Vec4::ZERO)) * weight;
            add(&mut colors[bind.material], bind.slot, change);
        }
        for bind in &expression.uvs {
            let rest = model.materials[bind.material].base_texture.map_or(glam::Affine2::IDENTITY, |own| own.transform);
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

/// Each expression's weight after clamping, the binary rule and the others' overrides.
fn resolve(expressions: &[Expression], inputs: &[f32]) -> Vec<f32> {
    let outputs: Vec<f32> = expressions
        .iter()
        .zip(inputs)
        .map(|(expression, &input)| if expression.binary { f32::from(input > 0.5) } else { input.clamp(0.0, 1.0) })
        .collect();
    let held_down = |group: ExpressionKind, rule: fn(&Expression) -> Override| -> f32 {
        let others = expressions.iter().zip(&outputs).filter(|(expression, _)| expression.kind() != group);
        others
            .map(|(expression, &output)| match rule(expression) {
                Override::None => 0.0,
                Override::Block => f32::from(output > 0.0),
                Override::Blend => output,
            })
            .sum()
    };
    let mouth = held_down(ExpressionKind::Mouth, |expression| expression.overrides_mouth);
    let blink = held_down(ExpressionKind::Blink, |expression| expression.overrides_blink);
    let gaze = held_down(ExpressionKind::Gaze, |expression| expression.overrides_gaze);
    expressions
        .iter()
        .zip(&outputs)
        .map(|(expression, &output)| {
            let amount = match expression.kind() {
                ExpressionKind::Mouth => mouth,
                ExpressionKind::Blink => blink,
                ExpressionKind::Gaze => gaze,
                ExpressionKind::Emotion | ExpressionKind::Custom => 0.0,
            };
            if expression.binary && amount > 0.0 { 0.0 } else { output * (1.0 - amount.min(1.0)) }
        })
        .collect()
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
        resolve(&expressions, &inputs)[0]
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
        assert_eq!(resolve(&[blink], &[1.0]), [1.0]);
    }
}
