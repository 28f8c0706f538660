// Koma's look: matcap light, a flattened face, the cartoon map, rim light and ink.

fn picture_height_at(position: vec3f) -> f32 {
    return 2.0 * length(globals.up) * dot(position, globals.forward);
}

// A direction's parts to the picture's right and top.
fn across_picture(direction: vec3f) -> vec2f {
    return vec2f(dot(direction, safe_normalize(globals.right)), dot(direction, safe_normalize(globals.up)));
}

fn matcap_uv(across: vec2f) -> vec2f {
    return across * vec2f(0.5, -0.5) + 0.5;
}

// A step that is one pixel wide.
fn antialiased_step(value: f32) -> f32 {
    return saturate(value / max(fwidth(value), 1e-6) + 0.5);
}

fn to_face_space(position: vec3f) -> vec3f {
    return (figure.eye_to_face * vec4f(position, 1.0)).xyz;
}

// The generated mask for outlines: zero over the eyes, nose and mouth, and one at the jaw, the cheeks and the chin.
fn outline_mask(position: vec3f) -> f32 {
    let point = to_face_space(position);
    let half_width = mix(0.1, 0.3, smoothstep(0.1, 0.42, point.y));
    let inside = (1.0 - smoothstep(half_width, half_width + 0.16, abs(point.x))) * smoothstep(0.02, 0.13, point.y);
    return 1.0 - inside * smoothstep(0.05, 0.2, point.z) * (1.0 - smoothstep(0.75, 0.95, point.y));
}

// The generated mask for shading is wider, and rises only with the angle round the head: any other shape would show
// as a blotch in profile.
fn shading_mask(position: vec3f) -> f32 {
    let point = to_face_space(position);
    let on_head = smoothstep(-0.12, -0.02, point.y) * (1.0 - smoothstep(1.0, 1.2, point.y)) * (1.0 - smoothstep(0.7, 0.9, length(point.xz)));
    return mix(1.0, smoothstep(0.55, 1.45, atan2(abs(point.x), point.z + 0.15)), on_head);
}

// Scales the normal's lean.
fn roundness(position: vec3f, vertex_alpha: f32) -> f32 {
    if FACE_MASK == PAINTED {
        return mix(1.0, vertex_alpha, figure.flatten);
    } else if FACE_MASK == GENERATED {
        return mix(1.0, shading_mask(position), figure.flatten * (1.0 - figure.side_light));
    }
    return 1.0;
}

// Moves a vertex across the picture by exactly the line's width, whatever the lens and the distance.
fn toon_hull(position: vec3f, welded_normal: vec3f, vertex_alpha: f32, scale: f32) -> vec3f {
    var width = scale * material.outline_share * picture_height_at(position);
    // Set back by its width, a line needs a real gap behind it to show, so a distant figure keeps only its main lines.
    var set_back = select(1.5, 3.5, BODY_PART == HAIR) * width + 2e-5 * length(position);
    if FACE_MASK == GENERATED {
        // Nobody painted this mask with the profile in mind. Its lines go behind the face, and still show against the sky.
        let masked = (1.0 - outline_mask(position)) * figure.flatten;
        // Towards a profile the nose and lips are the face's edge, and their line must also clear the hair behind.
        let frontal = smoothstep(0.55, 0.8, -dot(figure.face_forward, safe_normalize(position)));
        set_back += masked * mix(0.07, 0.3, frontal) * figure.face_height;
        width *= 1.0 - 0.4 * masked;
    } else {
        width *= roundness(position, vertex_alpha);
    }
    let sideways = welded_normal - position * dot(welded_normal, globals.forward) / max(dot(position, globals.forward), 1e-4);
    let moved = position + sideways * width / max(length(sideways), 0.25);
    return moved + safe_normalize(moved) * set_back;
}

// Near the head, hair is shaded partly as one ball, so that its shade and its ring of light fall as a whole.
fn hair_normal(position: vec3f, normal: vec3f) -> vec3f {
    let from_skull = (position - figure.skull) / max(figure.face_height, 1e-4);
    let share = 0.72 * (1.0 - smoothstep(0.8, 1.4, length(from_skull)));
    return safe_normalize(mix(normal, safe_normalize(from_skull), share));
}

// Round a generated mask the face is shaded as an upright cylinder: one clean edge, and no patch under the lip or cheek.
fn face_normal(position: vec3f, normal: vec3f) -> vec3f {
    let point = to_face_space(position);
    let outwards = safe_normalize((vec4f(point.x, 0.0, point.z + 0.15, 0.0) * figure.eye_to_face).xyz);
    return safe_normalize(mix(normal, outwards, figure.flatten * (1.0 - smoothstep(0.34, 0.42, abs(point.x)))));
}

// The shade that the jaw casts on the neck.
fn neck_shadow(position: vec3f) -> f32 {
    let point = to_face_space(position);
    let edge = -0.13 + 0.9 * abs(point.x + 0.05 * figure.key_light.x) * abs(point.x) + 0.3 * (0.15 - point.z);
    return antialiased_step(min(min(point.y - edge, 0.24 - point.y), 0.3 - length(point.xz))) * step(1e-4, figure.face_height);
}

// What faces down behind the chin, which gives a face its jaw when it is seen from below.
fn jaw_shadow(position: vec3f, normal: vec3f) -> f32 {
    let point = to_face_space(position);
    let downwards = -safe_normalize((figure.eye_to_face * vec4f(normal, 0.0)).xyz).y;
    // Where the face joins the neck its normals are the neck's.
    let by_the_neck = 1.0 - smoothstep(0.24, 0.3, length(point.xz + vec2f(0.0, 0.04)));
    return antialiased_step(min(downwards - 0.8 + by_the_neck, 0.045 + 0.55 * abs(point.x) + 0.5 * max(0.3 - point.z, 0.0) - point.y));
}

// In shares of the picture's height.
fn picture_position(position: vec3f) -> vec2f {
    return across_picture(position) / max(picture_height_at(position), 1e-6);
}

fn nose_stroke(position: vec3f) -> f32 {
    let here = picture_position(position);
    var inside = -1.0;
    for (var end = 0u; end < 3u; end += 2u) {
        let tip = picture_position(figure.nose[1]);
        let along = picture_position(figure.nose[end]) - tip;
        let share = saturate(dot(here - tip, along) / max(dot(along, along), 1e-12));
        // The stroke tapers to both ends, and is never heavier than a small nose can carry.
        let half_width = min(0.5 * figure.line_width, 0.14 * length(along)) * (1.0 - 0.7 * share);
        inside = max(inside, half_width - distance(here, tip + along * share));
    }
    let pixel = max(length(dpdy(here)), 1e-7);
    let near = step(distance(position, figure.nose[1]), 0.2 * figure.face_height);
    return saturate(inside / pixel + 0.5) * saturate(figure.line_width / pixel) * near * figure.nose_amount;
}

// One for a colour that could be skin. A material called "body" often has clothes painted on it too.
fn warmth(base: vec3f) -> f32 {
    return smoothstep(0.03, 0.16, (base.r - base.b) / max(base.r, 1e-3));
}

// A dark, rich shade of the surface, as a colour-traced line is.
fn ink_color(base: vec3f) -> vec3f {
    let hue = base / max(max_channel(base), 1e-3);
    let traced = base * hue * hue * mix(vec3f(0.045, 0.04, 0.055), vec3f(0.1, 0.06, 0.06), warmth(base)) + 0.003;
    return select(traced, material.ink, material.ink.r >= 0.0);
}

fn toon_light() -> vec3f {
    return light_color() + ambient(vec3f(0.0));
}

fn shade_toon(surface: Surface, normal: vec3f, uvs: vec4f, base: vec3f) -> vec3f {
    var across = across_picture(normal) * roundness(surface.position, surface.color.a);
    if BODY_PART == FEATURE {
        across = figure.key_light * 0.9 * figure.side_light;
    }
    let matcap = textureSample(light_matcap, style_sampler, matcap_uv(across));
    var control = vec3f(1.0);
    if HAS_CARTOON_MAP {
        control = mix(control, textureSample(cartoon_map, base_sampler, uv_for(BASE, uvs)).rgb, figure.cartoon);
    }
    if BODY_PART == SKIN {
        control.r *= 1.0 - neck_shadow(surface.position) * figure.flatten;
    }
    if BODY_PART == FACE && FACE_MASK == GENERATED {
        control.r *= 1.0 - jaw_shadow(surface.position, safe_normalize(surface.normal)) * figure.flatten;
    }
    let tone = mix(min(matcap.rgb, figure.forced_shade), matcap.rgb, control.r);
    var power = material.tone_power;
    if BODY_PART != HAIR && BODY_PART != FACE {
        power = mix(vec3f(1.0), power, warmth(base));
    } else if BODY_PART == HAIR {
        // A cool shade would turn fair or red hair to mud.
        power *= mix(vec3f(1.0), vec3f(0.4, 1.0, 1.3), warmth(base));
    }
    // Below the floor a tone darkens without growing richer, or a dark matcap would turn skin orange.
    var color = base * mix(vec3f(1.0), tone * pow(max(tone, vec3f(0.5)), power - 1.0), figure.shade);
    // A highlight is a paler shade of the surface; pure white would look like plastic.
    color += sqrt(base + 0.01) * matcap.a * material.highlight * control.g * control.r;

    let lean = length(across);
    let rim = antialiased_step(lean * (0.93 + 0.07 * saturate(-dot(across, figure.key_light) / max(lean, 1e-4))) - 0.955);
    color += sqrt(base + 0.01) * figure.rim * rim;

    var line = 1.0 - control.b;
    if BODY_PART == FACE && FACE_MASK != 0u {
        line = max(line, nose_stroke(surface.position));
    }
    return mix(color, ink_color(base), line) * toon_light();
}

// How much of a brow or an eye shows through the hair: none of it from behind, or round the far side of the head.
fn through_hair_opacity(position: vec3f) -> f32 {
    let frontal = smoothstep(0.0, 0.35, -dot(figure.face_forward, safe_normalize(position)));
    return material.through_hair * select(frontal, 1.0, figure.face_height == 0.0);
}
