// Status looks and light effects, over either way of shading.

fn hashed(cell: vec3f) -> f32 {
    let bits = bitcast<vec3u>(vec3i(floor(cell))) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return random(bits.x ^ bits.y ^ bits.z);
}

// Flecks of two sizes that ride on the surface. Each fades out where it would be smaller than a pixel.
fn speckle(rest: vec3f) -> f32 {
    let place = rest * figure.speckle_scale;
    let pixel = length(fwidth(place));
    var sum = 0.0;
    for (var scale = 1.0; scale > 0.1; scale *= 0.27) {
        // Skewed, so that no row of flecks lines up with a flat side.
        let cell = (place + place.yzx * 0.37) * scale;
        let chance = hashed(cell);
        let fleck = 1.0 - smoothstep(0.0, pixel * scale + 0.05, distance(fract(cell), vec3f(0.5)) - 0.15 - 0.3 * fract(chance * 7.0));
        sum += fleck * (chance - 0.75) * saturate(1.5 - pixel * scale * 2.0);
    }
    return sum;
}

// A surface's own colour, before it is lit.
fn under_looks(color: vec3f, surface: Surface) -> vec3f {
    if !HAS_LOOKS {
        return color;
    }
    // A face keeps more of its contrast, or a statue would have no features.
    let wash = figure.look_surface.y * select(1.0, 0.55, BODY_PART == FEATURE || BODY_PART == FACE);
    var result = from_scene(mix(to_scene(color), vec3f(0.8), wash));
    if figure.look_surface.z > 0.0 {
        result *= max(1.0 + speckle(surface.rest) * figure.look_surface.z, 0.0);
    }
    return result;
}

fn over_looks(color: vec3f, normal: vec3f, surface: Surface) -> vec3f {
    var lean = roundness(surface.position, surface.color.a);
    if MASK == GENERATED {
        // A face keeps some roundness, so that a light effect still falls across it; one of ice or metal keeps more.
        lean = mix(0.4 + 0.6 * figure.look_surface.y, 1.0, lean);
    }
    let uv = matcap_uv(across_picture(normal) * select(lean, 0.0, BODY_PART == FEATURE));
    // Colour is drained after lighting, since shade has a colour of its own.
    return mix(color, vec3f(luma(color)), figure.look_surface.x) * textureSample(look_factors, matcap_filter, uv).rgb + textureSample(look_glows, matcap_filter, uv).rgb;
}
