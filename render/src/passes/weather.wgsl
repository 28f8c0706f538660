// What a set's air and grade do to a colour. Positions are from the eye.

// The set has roofs that keep the clouds' shadows out.
override HAS_ROOFS = false;
// Metres in front of a surface at which the sky is looked for: clear of a wall's eaves, and under a ceiling.
const ROOF_PROBE = 0.6;

// One in the open, and zero under a roof.
fn openness(position: vec3f) -> f32 {
    let in_map = position - globals.roof_origin;
    let uv = in_map.xz * globals.roof_scale + 0.5;
    // The second channel is the share that is roofed, by which the height has been weighed.
    let roof = textureSampleLevel(roof_heights, clamp_sampler, uv, 0.0).rg;
    let is_under = in_map.y < roof.x / max(roof.y, 1e-3) + 0.05 && all(abs(uv - 0.5) < vec2f(0.5));
    return select(1.0, 1.0 - smoothstep(0.0, 0.4, roof.y), is_under);
}

fn cloud_height(uv: vec2f) -> f32 {
    return textureSampleLevel(cloud_noise, repeat_sampler, uv, 0.0).r;
}

// `normal` is of the side that is seen.
fn apply_cloud_shadows(color: vec3f, position: vec3f, normal: vec3f) -> vec3f {
    // The shadow slants down a wall as the light does.
    let world = position + globals.eye;
    let on_ground = world.xz - globals.light_direction.xz * world.y / max(globals.light_direction.y, 0.5);
    let depth = cloud_height(on_ground * globals.cloud_scale - globals.cloud_drift) - globals.cloud_threshold;
    // On far hills they would be a fine stripe, so they fade out from seven widths away.
    var strength = 1.0 - smoothstep(1.75, 3.0, length(position.xz) * globals.cloud_scale);
    if HAS_ROOFS {
        strength *= openness(position + normal * ROOF_PROBE);
    }
    return color * mix(vec3f(1.0), globals.cloud_shadow, smoothstep(-0.012, 0.012, depth) * strength * f32(globals.cloud_threshold < 1.0));
}

// The share of a colour that the fog leaves.
fn fog_transmittance(distance: f32) -> f32 {
    return exp(-globals.fog_density * max(distance - globals.fog_start, 0.0));
}

fn apply_fog(color: vec3f, distance: f32) -> vec3f {
    return select(from_scene(mix(to_scene(globals.fog_color), to_scene(color), fog_transmittance(distance))), color, globals.fog_density == 0.0);
}

// Takes and gives the scene's colour. What is brighter than white keeps its excess, and so its bloom.
fn apply_set_lut(stored: vec3f) -> vec3f {
    let steps = f32(textureDimensions(set_lut).x);
    let looked_up = textureSampleLevel(set_lut, clamp_sampler, (saturate(stored) * (steps - 1.0) + 0.5) / steps, 0.0).rgb;
    return stored + (looked_up - saturate(stored)) * globals.lut_weight;
}

// The light on something that has its shading painted on.
fn flat_light() -> vec3f {
    return globals.light_color + (globals.ambient_sky + globals.ambient_ground) / 2.0;
}
