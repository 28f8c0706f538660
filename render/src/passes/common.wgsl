// What every shader starts with.

// A corner of one triangle that covers the picture, in clip space.
fn fullscreen_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0);
}

fn encode_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// A zero vector stays zero, where `normalize` would give NaN.
fn safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// The scene's targets hold the square root of light. Layers and edge samples then mix as they do in the painting
// programs that textures come from: mixed as light, dark lines fade and clear lenses turn milky.
fn to_scene(light: vec3f) -> vec3f {
    return sqrt(clamp(light, vec3f(0.0), vec3f(1e4)));
}

fn from_scene(stored: vec3f) -> vec3f {
    return stored * stored;
}

struct Fullscreen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> Fullscreen {
    let corner = fullscreen_corner(index);
    return Fullscreen(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn max_channel(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn min_channel(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

// The opacity of a pixel of the scene, for a program that will lay it over another picture in display colour.
// The scene's alpha is its transmittance in the scene's own encoding, so the colour over white is worked out from that,
// and compared with the colour over black. A glow hides as much of white as it adds to black.
fn display_opacity(scene_samples: texture_multisampled_2d<f32>, pixel: vec2u) -> f32 {
    var over_black = vec3f(0.0);
    var over_white = vec3f(0.0);
    for (var index = 0; index < 4; index++) {
        let sample = textureLoad(scene_samples, pixel, index);
        over_black += saturate(sample.rgb) / 4.0;
        over_white += saturate(sample.rgb + sample.a) / 4.0;
    }
    return saturate(1.0 - min_channel(encode_srgb(from_scene(over_white)) - encode_srgb(from_scene(over_black))));
}

// Display colour over black, as a premultiplied pixel. Light that spills past what is covered, as bloom does, gets the
// alpha to carry it. The faint end of that is dropped, so that empty parts of the picture are wholly clear.
fn premultiplied(over_black: vec3f, opacity: f32) -> vec4f {
    let alpha = max(opacity, max_channel(over_black));
    return select(vec4f(0.0), vec4f(over_black, alpha), alpha > 2.5 / 255.0);
}

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// From zero to one, and the same for the same seed.
fn random(seed: u32) -> f32 {
    var bits = (seed ^ (seed >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return f32((bits ^ (bits >> 16u)) >> 8u) / 16777215.0;
}

// About the axis of greys.
fn rotate_hue(color: vec3f, radians: f32) -> vec3f {
    let grey = vec3f(0.57735);
    let rotated = color * cos(radians) + cross(grey, color) * sin(radians) + grey * dot(grey, color) * (1.0 - cos(radians));
    return max(rotated, vec3f(0.0));
}

// Turns the hue of all but pale and warm colours, which may be skin. What gains in brightness loses half of that again.
fn apply_dye(color: vec3f, radians: f32) -> vec3f {
    let brightest = max(max_channel(color), 1e-4);
    let saturation = 1.0 - min_channel(color) / brightest;
    var rotated = rotate_hue(color, radians);
    // Green is far brighter than the other hues, and would be all that is seen of a crowd.
    let greenness = saturate(2.0 * (rotated.g - max(rotated.r, rotated.b)) / brightest);
    rotated = mix(rotated, luma(rotated) * vec3f(1.25, 0.85, 0.45), 0.75 * greenness * min(2.0 * abs(radians), 1.0));
    // A dye is duller than the colour that it replaces, so that the cast stands out from a crowd.
    rotated = mix(rotated, vec3f(luma(rotated)), 0.3 * min(2.0 * abs(radians), 1.0));
    let share = max(smoothstep(0.66, 0.78, saturation), smoothstep(0.08, 0.25, (max(color.g, color.b) - color.r) / brightest));
    return mix(color, rotated * sqrt((luma(color) + 1e-4) / (luma(rotated) + 1e-4)), share);
}
