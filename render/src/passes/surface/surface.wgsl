// The surface pipelines' entry points.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) welded_normal: vec3f,
    @location(3) rest: vec3f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

@vertex
fn skinned_vertex(vertex: Vertex) -> Surface {
    return to_surface(vertex, vec4f(1.0, 1.0, 1.0, figure.dye));
}

@vertex
fn vat_vertex(vertex: VatVertex, @location(3) rest: vec3f, @location(4) uvs: vec4f, @location(5) color: vec4f) -> Surface {
    let played = play_vat(vertex, vat_positions, vat_normals);
    // A mesh that is squashed flat, as a puddle is, would be covered by its played hull. That sinks under it.
    let sunk = select(0.0, 0.08, OUTLINE && played.normal.y > 0.9999);
    return to_surface(Vertex(played.position - vec3f(0.0, sunk, 0.0), played.normal, played.welded_normal, rest, uvs, color), vertex.tint);
}

fn to_surface(vertex: Vertex, tint: vec4f) -> Surface {
    var position = vertex.position;
    if OUTLINE {
        var scale = 1.0;
        if has(OUTLINE_WIDTH) {
            scale = textureSampleLevel(width_texture, width_sampler, uv_for(OUTLINE_WIDTH, vertex.uvs), 0.0).g;
        }
        if SHADING == TOON {
            position = toon_hull(position, vertex.welded_normal, vertex.color.a, scale);
        } else {
            position = authored_hull(position, vertex.normal, scale);
        }
    }
    if CUTAWAY == MIRRORS_FLOOR {
        position += globals.floor_mirror * cutaway_depth(position) + vec3f(0.0, globals.floor_lift, 0.0);
    }
    let rest = select(vec3f(0.0), vertex.rest, HAS_LOOKS || DISSOLVES);
    return Surface(globals.eye_to_clip * vec4f(position, 1.0), position, vertex.normal, vertex.uvs, vertex.color, rest, tint);
}

fn lit_color(surface: Surface, is_front: bool, uvs: vec4f, texel: vec3f, base: vec3f) -> vec3f {
    var normal = shading_normal(surface, uvs, is_front);
    var color = base * figure.tint;
    if SHADING == TOON {
        if BODY_PART == HAIR {
            normal = hair_normal(surface.position, normal);
        } else if BODY_PART == FACE && FACE_MASK == GENERATED {
            normal = face_normal(surface.position, normal);
        }
        color = shade_toon(surface, normal, uvs, base);
    } else if SHADING == MTOON {
        color = shade_mtoon(surface, normal, uvs, texel, base);
    } else if SHADING == LIT {
        color = shade_matte(normal, base);
    }
    if SHADING != UNLIT {
        var emitted = material.emission * read_slot(EMISSION, emission_texture, emission_sampler, uvs).rgb;
        if HAS_RIM {
            emitted += rim_light(surface, normal, uvs);
        }
        // Stone and ice do not glow.
        color += emitted * (1.0 - figure.look_desaturation);
    }
    if HAS_EXTRAS && !OUTLINE {
        color = apply_extras(color, surface.position);
    }
    if HAS_LOOKS && !OUTLINE {
        color = looks_after_lighting(color, normal, surface);
    }
    return color;
}

fn coverage(alpha: f32) -> f32 {
    if ALPHA == MASKED {
        // Sharpened to one pixel about the cutoff, so that a cut edge is as smooth as a modelled one.
        return saturate((alpha - material.cutoff + 1e-4) / max(fwidth(alpha), 1e-4) + 0.5);
    }
    return select(1.0, saturate(alpha), ALPHA == BLENDED);
}

fn cutaway_depth(position: vec3f) -> f32 {
    return dot(globals.cutaway_plane, vec4f(position, 1.0));
}

// As `Cutaway::removes`. The floor's image is drawn only where the room is not.
fn is_cut_away(position: vec3f) -> bool {
    if CUTAWAY == MIRRORS_FLOOR {
        return cutaway_depth(position) < 0.0;
    }
    return min(cutaway_depth(position), position.y - globals.cutaway_floor) > 0.0;
}

@fragment
fn surface_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let uvs = animate_uvs(surface.uvs);
    let texel = read_slot(BASE, base_texture, base_sampler, uvs);
    var base = material.base * texel;
    if TAKES_VERTEX_COLOR {
        base *= vec4f(surface.color.rgb, select(surface.color.a, 1.0, FACE_MASK == PAINTED));
    }
    var albedo = looks_before_lighting(base.rgb, surface);
    if TINTED {
        albedo = apply_dye(albedo, surface.tint.a);
    }
    var color: vec3f;
    if OUTLINE && SHADING == TOON {
        color = ink_color(albedo) * toon_light();
    } else if INTERIOR && !OUTLINE {
        color = interior(surface);
    } else {
        color = lit_color(surface, is_front, uvs, texel.rgb, albedo);
        if OUTLINE {
            color = material.outline * mix(vec3f(1.0), color, material.outline_lighting_mix);
        }
    }
    if OUTLINE && HAS_LOOKS {
        color = color * (1.0 - figure.look_ink.a) + figure.look_ink.rgb;
    }
    var alpha = coverage(base.a);
    if THROUGH_HAIR {
        alpha *= through_hair_opacity(surface.position);
    }
    if TINTED {
        color *= surface.tint.rgb;
    }
    if DISSOLVES {
        let left = dissolve_distance(surface);
        color = mix(figure.dissolve.rgb, color, antialiased_step(left - 0.035));
        alpha *= step(0.0, left);
    }
    var seen_side = vec3f(0.0);
    if HAS_ROOFS {
        seen_side = safe_normalize(cross(dpdy(surface.position), dpdx(surface.position)));
    }
    if (ALPHA != 0u || THROUGH_HAIR || DISSOLVES) && alpha <= 0.0 {
        discard;
    }
    if CUTAWAY != 0u && is_cut_away(surface.position) {
        discard;
    }
    if WEATHER >= CLOUD_SHADOWS && !SKY {
        color = apply_cloud_shadows(color, surface.position, seen_side);
    }
    if WEATHER >= FOG {
        color = apply_fog(color, length(surface.position));
    }
    // With no blending, alpha is written as it is, and so is the transmittance of an opaque surface.
    let output_alpha = select(0.0, alpha, ALPHA != 0u || THROUGH_HAIR);
    var stored = to_scene(color);
    if WEATHER == LUT {
        stored = apply_set_lut(stored);
    }
    if TAKES_SHADOWS {
        stored *= shadow_factor(uneven_shadow(look_factors, surface.position));
    }
    return vec4f(stored, output_alpha);
}
