// A model as its author set it up: MToon 1.0, and glTF's lit material.

fn shading_normal(surface: Surface, uvs: vec4f, is_front: bool) -> vec3f {
    if FLAT {
        return safe_normalize(cross(dpdy(surface.position), dpdx(surface.position)));
    }
    // An outline is made of back faces, yet is lit as the surface beside it.
    let side = select(-1.0, 1.0, is_front || OUTLINE);
    let normal = safe_normalize(surface.normal);
    if !has(NORMAL) {
        return normal * side;
    }
    // Tangents come from how position and UV change across the picture, so the file needs none.
    let uv = uv_for(NORMAL, uvs);
    let across = cross(dpdy(surface.position), normal);
    let down = cross(normal, dpdx(surface.position));
    let handedness = sign(dot(dpdx(surface.position), across));
    let tangent = safe_normalize(across * dpdx(uv.x) + down * dpdy(uv.x)) * handedness;
    let bitangent = -safe_normalize(across * dpdx(uv.y) + down * dpdy(uv.y)) * handedness;
    let bump = textureSample(normal_texture, normal_sampler, uv).xyz * 2.0 - 1.0;
    return safe_normalize((tangent * bump.x + bitangent * bump.y) * material.uv_transforms[NORMAL].strength + normal * bump.z) * side;
}

fn light_color() -> vec3f {
    return globals.light_color * figure.tint;
}

fn ambient(normal: vec3f) -> vec3f {
    return mix(globals.ambient_ground, globals.ambient_sky, normal.y * 0.5 + 0.5) * figure.tint;
}

fn rim_light(surface: Surface, normal: vec3f, uvs: vec4f) -> vec3f {
    let view = -safe_normalize(surface.position);
    var rim = material.rim * pow(max(saturate(1.0 - dot(normal, view) + material.rim_lift), 1e-5), material.rim_power);
    if has(MATCAP) {
        let across = safe_normalize(cross(globals.up, view));
        let uv = vec2f(dot(across, normal), -dot(cross(view, across), normal)) * 0.495 + 0.5;
        rim += material.matcap * textureSample(matcap_texture, matcap_sampler, uv).rgb;
    }
    let light = mix(vec3f(1.0), light_color() + ambient(normal), material.rim_lighting_mix);
    return rim * read_slot(RIM, rim_texture, rim_sampler, uvs).rgb * light;
}

fn shade_mtoon(surface: Surface, normal: vec3f, uvs: vec4f, texel: vec3f, base: vec3f) -> vec3f {
    var facing = dot(normal, figure.light_direction) + material.shift;
    if has(SHIFT) {
        facing += read_slot(SHIFT, shift_texture, shift_sampler, uvs).r * material.uv_transforms[SHIFT].strength;
    }
    // The band from shade to light is never thinner than a pixel, which also makes a toony of one safe.
    let half_band = max(1.0 - material.toony, 0.5 * fwidth(facing) + 1e-5);
    let lit = saturate(facing / half_band * 0.5 + 0.5);
    var shade = texel;
    if !SHADE_IS_BASE {
        shade = read_slot(SHADE, shade_texture, shade_sampler, uvs).rgb;
    }
    var color = mix(looks_before_lighting(material.shade * shade, surface), base, lit) * light_color();
    color += base * mix(ambient(normal), ambient(vec3f(0.0)), material.gi_equalization);
    return color;
}

// The light wraps round, standing in for the bounced light that such models were painted to expect.
fn shade_matte(normal: vec3f, base: vec3f) -> vec3f {
    let facing = dot(normal, figure.light_direction) * 0.5 + 0.5;
    return base * (light_color() * (0.2 + 0.8 * facing * facing) + ambient(normal));
}

fn authored_hull(position: vec3f, normal: vec3f, scale: f32) -> vec3f {
    let width = scale * (material.outline_metres + material.outline_share * picture_height_at(position));
    let moved = position + normal * width;
    // Set back along the line of sight, so that a hull of no width, or the hull of a lining, stays hidden.
    return moved + safe_normalize(moved) * (0.25 * width + 2e-5 * length(moved));
}
