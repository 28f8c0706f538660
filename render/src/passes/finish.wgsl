@group(0) @binding(0) var scene: texture_multisampled_2d<f32>;
@group(0) @binding(0) var lettering: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = screen_corner(index);
    return Corner(vec4f(place, 0.0, 1.0), place * vec2f(0.5, -0.5) + 0.5);
}

// Samples are averaged roughly as the eye sees them. Averaged as light, a dark line on a pale ground would fade away.
@fragment
fn resolve(corner: Corner) -> @location(0) vec4f {
    let pixel = vec2u(corner.clip.xy);
    let sum = root(pixel, 0) + root(pixel, 1) + root(pixel, 2) + root(pixel, 3);
    return vec4f(encode_srgb(sum * sum / 16.0), 1.0);
}

fn root(pixel: vec2u, index: i32) -> vec3f {
    return sqrt(saturate(textureLoad(scene, pixel, index).rgb));
}

@fragment
fn letter(corner: Corner) -> @location(0) vec4f {
    return textureLoad(lettering, vec2u(corner.uv * vec2f(textureDimensions(lettering))), 0);
}
