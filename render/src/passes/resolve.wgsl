// Averages the scene's samples, and encodes them for display.

@group(0) @binding(0) var scene: texture_multisampled_2d<f32>;

// Each sample is clamped first, or one that is brighter than white would make its edge jagged.
fn clamped_sample(pixel: vec2u, index: i32) -> vec4f {
    return saturate(textureLoad(scene, pixel, index));
}

fn average_color(pixel: vec2u) -> vec3f {
    let sum = clamped_sample(pixel, 0) + clamped_sample(pixel, 1) + clamped_sample(pixel, 2) + clamped_sample(pixel, 3);
    return encode_srgb(from_scene(sum.rgb / 4.0));
}

@fragment
fn resolve_opaque(in: Fullscreen) -> @location(0) vec4f {
    return vec4f(average_color(vec2u(in.clip.xy)), 1.0);
}

@fragment
fn resolve_premultiplied(in: Fullscreen) -> @location(0) vec4f {
    let pixel = vec2u(in.clip.xy);
    return premultiplied(average_color(pixel), display_opacity(scene, pixel));
}

// A pixel has the colour of the samples that figures cover, and their share as its alpha.
@fragment
fn resolve_cutout(in: Fullscreen) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    for (var index = 0; index < 4; index++) {
        let sample = clamped_sample(vec2u(in.clip.xy), index);
        sum += vec4f(sample.rgb, 1.0) * step(sample.a, 0.75);
    }
    return vec4f(encode_srgb(from_scene(sum.rgb / max(sum.a, 1.0))), sum.a / 4.0);
}
