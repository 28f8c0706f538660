// The chain holds linear light, at sizes that do not depend on the picture's, so a glow is as wide at any size.

@fragment
fn bright_parts(corner: Corner) -> @location(0) vec4f {
    let taps = taps_for(corner.uv);
    let pixel = abs(vec2f(dpdx(corner.uv.x), dpdy(corner.uv.y)));
    var sum = vec3f(0.0);
    for (var index = 0.0; index < taps * taps; index += 1.0) {
        let light = min(from_scene(read(corner.uv + tap_offset(index, taps, pixel)).rgb), vec3f(64.0));
        let brightest = max(light.r, max(light.g, light.b));
        sum += light * max(brightest - post.bloom_threshold, 0.0) / max(brightest, 1e-4);
    }
    return vec4f(sum / (taps * taps), 1.0);
}

// Four taps, each between four texels of `source`, weight them as a tent does.
fn tent(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return (read(uv + step) + read(uv - step) + read(uv + other) + read(uv - other)).rgb / 4.0;
}

@fragment
fn halve(corner: Corner) -> @location(0) vec4f {
    return vec4f(tent(corner.uv, 0.75), 1.0);
}

// `source` is the wider glow from below, and `second` this level's own. Mixing them keeps the sum of light.
@fragment
fn widen(corner: Corner) -> @location(0) vec4f {
    let own = textureSampleLevel(second, smoothly, corner.uv, 0.0).rgb;
    return vec4f(mix(own, tent(corner.uv, 0.6), mix(0.3, 0.9, post.bloom_spread)), 1.0);
}
