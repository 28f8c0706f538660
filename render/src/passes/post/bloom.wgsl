// The chain holds linear light, at sizes that do not depend on the picture's, so a glow is as wide at any size.

@fragment
fn bright_parts(in: Fullscreen) -> @location(0) vec4f {
    let taps = taps_for(in.uv);
    let pixel = abs(vec2f(dpdx(in.uv.x), dpdy(in.uv.y)));
    var sum = vec3f(0.0);
    for (var index = 0.0; index < taps * taps; index += 1.0) {
        let light = min(from_scene(read_source(in.uv + tap_offset(index, taps, pixel)).rgb), vec3f(64.0));
        let brightest = max_channel(light);
        sum += light * max(brightest - post.bloom_threshold, 0.0) / max(brightest, 1e-4);
    }
    return vec4f(sum / (taps * taps), 1.0);
}

// Four taps, each between four texels of `source`, weight them as a tent does.
fn tent(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return (read_source(uv + step) + read_source(uv - step) + read_source(uv + other) + read_source(uv - other)).rgb / 4.0;
}

@fragment
fn halve(in: Fullscreen) -> @location(0) vec4f {
    return vec4f(tent(in.uv, 0.75), 1.0);
}

// `source` is the wider glow from below, and `second_source` this level's own. Mixing them keeps the sum of light.
@fragment
fn widen(in: Fullscreen) -> @location(0) vec4f {
    let this_level = textureSampleLevel(second_source, linear_sampler, in.uv, 0.0).rgb;
    return vec4f(mix(this_level, tent(in.uv, 0.6), mix(0.3, 0.9, post.bloom_spread)), 1.0);
}
