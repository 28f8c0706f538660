// Reads the figures' shadows from the mask that `shadow.wgsl` draws. Positions are from the eye.

const SHADOW_TINT = vec3f(0.36, 0.4, 0.58);

// The mean of the mask round where the light through a point meets it.
fn read_shadow_mask(mask: texture_2d<f32>, position: vec3f) -> vec4f {
    let uv = (globals.eye_to_shadow * vec4f(position, 1.0)).xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(mask));
    var sum = vec4f(0.0);
    if all(abs(uv - 0.5) < vec2f(0.5)) {
        for (var tap = 0u; tap < 4u; tap++) {
            let offset = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 1.5 - 0.75;
            sum += textureSampleLevel(mask, clamp_sampler, uv + offset * texel, 0.0);
        }
    }
    return sum / 4.0;
}

// On a level floor at a height of zero.
fn level_shadow(mask: texture_2d<f32>, position: vec3f) -> f32 {
    return smoothstep(0.1, 0.9, read_shadow_mask(mask, position).r);
}

// At any height. The shadow falls on what is under its caster, and fades out towards both ends of its reach.
fn uneven_shadow(mask: texture_2d<f32>, position: vec3f) -> f32 {
    let texel = read_shadow_mask(mask, position);
    let heights = texel.gba / max(texel.r, 1e-3);
    // Half floats round by a thousandth of what they hold.
    let rounding = 1e-3 * (globals.shadow_heights.y - globals.shadow_heights.x);
    let under_caster = globals.shadow_heights.x + heights.x + rounding - position.y;
    let under_top = globals.shadow_heights.x + heights.y + rounding - position.y;
    let over_bottom = position.y - (globals.shadow_heights.y - heights.z - rounding);
    let fade = max(0.2 * (under_top + over_bottom), 1e-3);
    return smoothstep(0.1, 0.9, texel.r) * saturate(under_caster / 0.02 + 2.0) * saturate(min(under_top, over_bottom) / fade);
}

// What multiplies the scene's colour.
fn shadow_factor(shadow: f32) -> vec3f {
    return to_scene(mix(vec3f(1.0), SHADOW_TINT, shadow * globals.shadow));
}
