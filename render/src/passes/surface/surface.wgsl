struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) welded: vec3f,
    @location(3) rest: vec3f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Surface {
    return placed(vertex, vec4f(1.0, 1.0, 1.0, figure.dye));
}

@vertex
fn place_baked(vertex: BakedVertex, @location(3) rest: vec3f, @location(4) uvs: vec4f, @location(5) color: vec4f) -> Surface {
    let own = played(vertex, baked_positions, baked_normals);
    // A mesh that is squashed flat, as a puddle is, would be covered by its own hull. That sinks under it.
    let sunk = select(0.0, 0.08, OUTLINE && own.normal.y > 0.9999);
    return placed(Vertex(own.position - vec3f(0.0, sunk, 0.0), own.normal, own.welded, rest, uvs, color), vertex.tint);
}

fn placed(vertex: Vertex, tint: vec4f) -> Surface {
    var position = vertex.position;
    if OUTLINE {
        var scale = 1.0;
        if has(OUTLINE_WIDTH) {
            scale = textureSampleLevel(width_texture, width_sampler, uv_for(OUTLINE_WIDTH, vertex.uvs), 0.0).g;
        }
        if SHADING == DRAWN {
            position = drawn_hull(position, vertex.welded, vertex.color.a, scale);
        } else {
            position = authored_hull(position, vertex.normal, scale);
        }
    }
    let rest = select(vec3f(0.0), vertex.rest, HAS_LOOKS || DISSOLVES);
    return Surface(globals.eye_to_clip * vec4f(position, 1.0), position, vertex.normal, vertex.uvs, vertex.color, rest, tint);
}

fn lit_color(surface: Surface, is_front: bool, uvs: vec4f, texel: vec3f, base: vec3f) -> vec3f {
    var normal = shading_normal(surface, uvs, is_front);
    var color = base * figure.tint;
    if SHADING == DRAWN {
        if BODY_PART == HAIR {
            normal = as_one_mass(surface.position, normal);
        } else if BODY_PART == FACE && MASK == GENERATED {
            normal = as_one_face(surface.position, normal);
        }
        color = drawn(surface, normal, uvs, base);
    } else if SHADING == TOON {
        color = toon(surface, normal, uvs, texel, base);
    } else if SHADING == LIT {
        color = matt(normal, base);
    }
    if SHADING != UNLIT {
        var own_light = material.emission * read(EMISSION, emission_texture, emission_sampler, uvs).rgb;
        if HAS_RIM {
            own_light += rim_light(surface, normal, uvs);
        }
        // Stone and ice do not glow.
        color += own_light * (1.0 - figure.look_surface.x);
    }
    if HAS_EXTRAS && !OUTLINE {
        color = with_extras(color, surface.position);
    }
    if HAS_LOOKS && !OUTLINE {
        color = over_looks(color, normal, surface);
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

@fragment
fn shade(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let uvs = animated(surface.uvs);
    let texel = read(BASE, base_texture, base_sampler, uvs);
    var base = material.base * texel;
    if TAKES_VERTEX_COLOR {
        base *= vec4f(surface.color.rgb, select(surface.color.a, 1.0, MASK == PAINTED));
    }
    var own = under_looks(base.rgb, surface);
    if TINTED {
        own = dyed(own, surface.tint.a);
    }
    var color: vec3f;
    if OUTLINE && SHADING == DRAWN {
        color = ink_for(own) * drawn_light();
    } else if INTERIOR && !OUTLINE {
        color = interior(surface);
    } else {
        color = lit_color(surface, is_front, uvs, texel.rgb, own);
        if OUTLINE {
            color = material.outline * mix(vec3f(1.0), color, material.outline_lighting_mix);
        }
    }
    if OUTLINE && HAS_LOOKS {
        color = color * (1.0 - figure.look_ink.a) + figure.look_ink.rgb;
    }
    var alpha = coverage(base.a);
    if THROUGH_HAIR {
        alpha *= seen_through_hair(surface.position);
    }
    if TINTED {
        color *= surface.tint.rgb;
    }
    if DISSOLVES {
        let left = undissolved(surface);
        color = mix(figure.dissolve.rgb, color, crisp(left - 0.035));
        alpha *= step(0.0, left);
    }
    if (ALPHA != 0u || THROUGH_HAIR || DISSOLVES) && alpha <= 0.0 {
        discard;
    }
    if WEATHER >= CLOUDS {
        color = under_clouds(color, surface.position);
    }
    if WEATHER >= FOG {
        color = fogged(color, length(surface.position));
    }
    if WEATHER == GRADE {
        return vec4f(graded(to_scene(color)), alpha);
    }
    return vec4f(to_scene(color), alpha);
}
