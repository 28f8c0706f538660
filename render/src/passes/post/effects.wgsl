// Every per-pixel effect, in one pass. `source` is the scene, and `second_source` its bloom.

// Grains down the picture's shorter side.
const GRAINS = 480.0;

fn light_at(uv: vec2f) -> vec3f {
    var light = from_scene(read_source(uv).rgb);
    if post.bloom > 0.0 {
        light += textureSampleLevel(second_source, linear_sampler, uv, 0.0).rgb * post.bloom;
    }
    return light;
}

fn aberrated(uv: vec2f) -> vec3f {
    let light = light_at(uv);
    if post.aberration == 0.0 && post.aberration_edge == 0.0 {
        return light;
    }
    let from_middle = uv - 0.5;
    let r2 = dot(from_middle, from_middle);
    let spread = 1.0 + r2 * (post.aberration + post.aberration_edge * sqrt(r2));
    return vec3f(light_at(0.5 + spread * from_middle).rg, light.b);
}

fn lut_row(table: LutTable, index: u32) -> vec3f {
    let at = (table.first_row + index) * 3u;
    return vec3f(lut_rows[at], lut_rows[at + 1u], lut_rows[at + 2u]);
}

fn curve_values(steps: vec3u) -> vec3f {
    return vec3f(lut_row(shot.curves, steps.r).r, lut_row(shot.curves, steps.g).g, lut_row(shot.curves, steps.b).b);
}

// In steps of the table.
fn lut_coordinates(table: LutTable, color: vec3f) -> vec3f {
    return saturate((color - table.domain_min) / (table.domain_max - table.domain_min)) * f32(table.size - 1u);
}

// Tables are read by hand, since a sampler would round their values and its own weights.
fn apply_lut(input: vec3f) -> vec3f {
    var color = input;
    if shot.curves.size > 0u {
        let position = lut_coordinates(shot.curves, color);
        let below = min(vec3u(position), vec3u(shot.curves.size - 2u));
        color = mix(curve_values(below), curve_values(below + 1u), position - vec3f(below));
    }
    if shot.cube.size > 0u {
        let size = shot.cube.size;
        let position = lut_coordinates(shot.cube, color);
        let below = min(vec3u(position), vec3u(size - 2u));
        color = vec3f(0.0);
        for (var corner = 0u; corner < 8u; corner++) {
            let cell = below + ((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
            let weights = 1.0 - abs(position - vec3f(cell));
            color += lut_row(shot.cube, cell.x + size * (cell.y + size * cell.z)) * weights.x * weights.y * weights.z;
        }
    }
    return saturate(color);
}

// Takes light, and gives display-encoded colour.
fn grade(light: vec3f) -> vec3f {
    var color = encode_srgb(saturate(light * exp2(post.exposure)));
    color = saturate((color - 0.5) * (1.0 + post.contrast) + 0.5);
    color = saturate(mix(vec3f(luma(color)), color, 1.0 + post.saturation));
    color *= mix(vec3f(1.0), post.tint_color, post.tint);
    if shot.curves.size + shot.cube.size > 0u {
        color = mix(color, apply_lut(color), post.lut_weight);
    }
    return color;
}

fn scratch_texel(column: f32) -> f32 {
    let index = u32(column + 64.0) % 64u;
    return shot.scratch_noise[index / 4u][index % 4u];
}

fn scratch(u: f32) -> f32 {
    let column = fract(u + shot.scratch_shift) * 64.0 - 0.5;
    let noise = mix(scratch_texel(floor(column)), scratch_texel(floor(column) + 1.0), fract(column));
    let s = 2.0 * (noise - post.scratch_intensity) / clamp(post.scratch_smooth, 0.01, 0.1);
    return saturate(1.0 - abs(1.0 - s));
}

fn grain(uv: vec2f) -> f32 {
    let position = uv * shot.shape * GRAINS;
    var sum = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let cell = vec2u(position) + vec2u(corner & 1u, corner >> 1u);
        let weights = 1.0 - abs(position - vec2f(cell));
        sum += random((cell.x * 0x8da6b343u) ^ (cell.y * 0xd8163841u) ^ (shot.frame * 0xcb1ab31fu)) * weights.x * weights.y;
    }
    return sum - 0.5;
}

// A transparent frame takes only the effects that belong to what is in it, and the fade. The rest belong to the whole
// picture, of which it is one layer.
fn transparent_effects(color: vec3f, pixel: vec2u) -> vec4f {
    let opacity = textureLoad(source, pixel, 0).a;
    // Grading may lift black, which must not show where nothing is.
    let over_black = max(color - grade(vec3f(0.0)) * (1.0 - opacity), vec3f(0.0));
    return mix(premultiplied(over_black, opacity), vec4f(post.fade_color, 1.0), post.fade);
}

@fragment
fn effects(in: Fullscreen) -> @location(0) vec4f {
    let uv = in.uv;
    var color = grade(aberrated(uv));
    if TRANSPARENT {
        return transparent_effects(color, vec2u(in.clip.xy));
    }
    if post.scratches > 0.0 {
        color *= 1.0 - 0.6 * scratch(uv.x) * post.scratches;
    }
    // The corners are at a distance of one.
    let beyond = length(uv - 0.5) * sqrt(2.0) - post.vignette_size;
    color = mix(color, post.vignette_color, post.vignette * smoothstep(0.0, max(post.vignette_softness, 1e-3), beyond));
    if post.noise > 0.0 {
        color = saturate(color + 0.3 * post.noise * grain(uv));
    }
    color = mix(color, post.fade_color, post.fade);
    let pixel = 1.0 / f32(textureDimensions(source).y);
    color *= saturate((0.5 - post.letterbox - abs(uv.y - 0.5)) / pixel + 0.5);
    return vec4f(color, 1.0);
}
