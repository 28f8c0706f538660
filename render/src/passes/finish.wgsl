@group(0) @binding(0) var scene: texture_multisampled_2d<f32>;

// Each sample is clamped first, or one that is brighter than white would make its edge jagged.
@fragment
fn resolve(corner: Corner) -> @location(0) vec4f {
    let pixel = vec2u(corner.clip.xy);
    let sum = clamped(pixel, 0) + clamped(pixel, 1) + clamped(pixel, 2) + clamped(pixel, 3);
    return vec4f(encode_srgb(from_scene(sum / 4.0)), 1.0);
}

fn clamped(pixel: vec2u, index: i32) -> vec3f {
    return saturate(textureLoad(scene, pixel, index).rgb);
}

// With no sky, a pixel has the colour of the samples that figures cover, and their share as its alpha.
@fragment
fn cut_out(corner: Corner) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    for (var index = 0; index < 4; index++) {
        let own = textureLoad(scene, vec2u(corner.clip.xy), index);
        sum += vec4f(saturate(own.rgb), 1.0) * step(0.25, own.a);
    }
    return vec4f(encode_srgb(from_scene(sum.rgb / max(sum.a, 1.0))), sum.a / 4.0);
}
