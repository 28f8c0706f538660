// Status looks and light effects, over either way of shading.

fn hash_cell(cell: vec3f) -> f32 {
    let bits = bitcast<vec3u>(vec3i(floor(cell))) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return random(bits.x ^ bits.y ^ bits.z);
}

fn smooth_noise(point: vec3f) -> f32 {
    let along = smoothstep(vec3f(0.0), vec3f(1.0), fract(point));
    var sum = 0.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let step = vec3f(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u));
        let share = mix(1.0 - along, along, step);
        sum += hash_cell(floor(point) + step) * share.x * share.y * share.z;
    }
    return sum;
}

// Ragged patches and fine pits that ride on the surface. The pits fade out where they would be smaller than a pixel.
fn speckle(rest: vec3f) -> f32 {
    // Skewed, so that no row of cells lines up with a flat side.
    let point = (rest + rest.yzx * 0.37) * figure.speckle_scale;
    let fine = (smooth_noise(point * 0.5) - 0.5) * saturate(1.5 - length(fwidth(point)));
    let patches = antialiased_step(smooth_noise(point * 0.06) + 0.3 * fine - 0.58);
    return 0.1 - 0.45 * patches - 0.7 * smoothstep(0.27, 0.33, fine);
}

// A surface's own colour, before it is lit.
fn looks_before_lighting(color: vec3f, surface: Surface) -> vec3f {
    if !HAS_LOOKS {
        return color;
    }
    // A face keeps more of its contrast, or a statue would have no features.
    let wash = figure.look_wash * select(select(1.0, 0.55, BODY_PART == FACE), 0.3, BODY_PART == FEATURE);
    let speckled = 1.0 + speckle(surface.rest) * figure.look_speckle * select(1.0, 0.35, BODY_PART == FACE);
    return from_scene(mix(to_scene(color), vec3f(0.8), wash)) * max(speckled, 0.0);
}

fn looks_after_lighting(color: vec3f, normal: vec3f, surface: Surface) -> vec3f {
    var lean = roundness(surface.position, surface.color.a);
    if FACE_MASK == GENERATED {
        // A face keeps some roundness, so that a light effect still falls across it; one of ice or metal keeps more.
        lean = mix(0.4 + 0.6 * figure.look_wash, 1.0, lean);
    }
    let uv = matcap_uv(across_picture(normal) * select(lean, 0.0, BODY_PART == FEATURE));
    // Colour is drained after lighting, since shade has a colour of its own.
    return mix(color, vec3f(luma(color)), figure.look_desaturation) * textureSample(look_factors, style_sampler, uv).rgb + textureSample(look_glows, style_sampler, uv).rgb;
}

// Below zero where the figure has been eaten away, which it is from the feet up.
fn dissolve_distance(surface: Surface) -> f32 {
    let point = (surface.rest + surface.rest.yzx * 0.37) * figure.speckle_scale;
    let height = saturate((surface.position.y - figure.foot_height) / figure.height);
    return 0.6 * height + 0.28 * smooth_noise(point * 0.025) + 0.12 * smooth_noise(point * 0.09) + 0.04 - 1.05 * figure.dissolve.a;
}
