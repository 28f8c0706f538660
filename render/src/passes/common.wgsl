// A corner of one triangle that covers the picture, in clip space.
fn screen_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0);
}

fn encode_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// A zero vector stays zero, where `normalize` would give NaN.
fn unit(vector: vec3f) -> vec3f {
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

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = screen_corner(index);
    return Corner(vec4f(place, 0.0, 1.0), place * vec2f(0.5, -0.5) + 0.5);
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
fn hue_turned(color: vec3f, radians: f32) -> vec3f {
    let grey = vec3f(0.57735);
    let turned = color * cos(radians) + cross(grey, color) * sin(radians) + grey * dot(grey, color) * (1.0 - cos(radians));
    return max(turned, vec3f(0.0));
}

// Turns the hue of all but pale and warm colours, which may be skin. What gains in brightness loses half of that again.
fn dyed(color: vec3f, radians: f32) -> vec3f {
    let most = max(max(color.r, max(color.g, color.b)), 1e-4);
    let richness = 1.0 - min(color.r, min(color.g, color.b)) / most;
    var turned = hue_turned(color, radians);
    // Green is far brighter than the other hues, and would be all that is seen of a crowd.
    let greenness = saturate(2.0 * (turned.g - max(turned.r, turned.b)) / most);
    turned = mix(turned, luma(turned) * vec3f(1.25, 0.85, 0.45), 0.75 * greenness * min(2.0 * abs(radians), 1.0));
    // A dye is duller than the colour that it replaces, so that the cast stands out from a crowd.
    turned = mix(turned, vec3f(luma(turned)), 0.3 * min(2.0 * abs(radians), 1.0));
    let share = max(smoothstep(0.66, 0.78, richness), smoothstep(0.08, 0.25, (max(color.g, color.b) - color.r) / most));
    return mix(color, turned * sqrt((luma(color) + 1e-4) / (luma(turned) + 1e-4)), share);
}
