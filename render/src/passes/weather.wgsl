// What a set's air and grade do to a colour. Positions are from the eye.

fn billow(uv: vec2f) -> f32 {
    return textureSampleLevel(billows, repeating, uv, 0.0).r;
}

fn under_clouds(color: vec3f, position: vec3f) -> vec3f {
    // The shadow slants down a wall as the light does.
    let world = position + globals.eye;
    let place = world.xz - globals.light_direction.xz * world.y / max(globals.light_direction.y, 0.5);
    let depth = billow(place * globals.cloud_scale - globals.cloud_drift) - globals.cloud_edge;
    // On far hills they would be a fine stripe, so they fade out from seven widths away.
    let nearness = 1.0 - smoothstep(1.75, 3.0, length(position.xz) * globals.cloud_scale);
    return color * mix(vec3f(1.0), globals.cloud_shadow, smoothstep(-0.012, 0.012, depth) * nearness * f32(globals.cloud_edge < 1.0));
}

// The share of a colour that the fog leaves.
fn clearness(distance: f32) -> f32 {
    return exp(-globals.fog_density * max(distance - globals.fog_start, 0.0));
}

fn fogged(color: vec3f, distance: f32) -> vec3f {
    return select(from_scene(mix(to_scene(globals.fog), to_scene(color), clearness(distance))), color, globals.fog_density == 0.0);
}

// Takes and gives the scene's colour. What is brighter than white keeps its excess, and so its bloom.
fn graded(stored: vec3f) -> vec3f {
    let steps = f32(textureDimensions(set_lut).x);
    let looked_up = textureSampleLevel(set_lut, clamped, (saturate(stored) * (steps - 1.0) + 0.5) / steps, 0.0).rgb;
    return stored + (looked_up - saturate(stored)) * globals.grade;
}

// The light on something that has its shading painted on.
fn flat_light() -> vec3f {
    return globals.light_color + (globals.ambient_sky + globals.ambient_ground) / 2.0;
}
