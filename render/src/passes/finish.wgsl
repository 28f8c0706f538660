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
