// MToon 1.0, and glTF's unlit and lit materials. A pipeline's constants remove whatever its material does not use.

// A bit for each texture slot that is filled.
override TEXTURES: u32;
override SHADING: u32;
override ALPHA: u32;
// The shade texture is the base texture, so it is read only once.
override SHADE_IS_BASE: bool;
// Some texture is moved, animated or read through the second UV set.
override MOVES_UVS: bool;
override HAS_RIM: bool;
override FLAT: bool;
override OUTLINE: bool;

const LIT = 0u;
const UNLIT = 1u;
const TOON = 2u;

const MASKED = 1u;
const BLENDED = 2u;

const BASE = 0u;
const SHADE = 1u;
const EMISSION = 2u;
const MATCAP = 3u;
const RIM = 4u;
const NORMAL = 5u;
const SHIFT = 6u;
const OUTLINE_WIDTH = 7u;
const ANIMATION_MASK = 8u;

struct Placement {
    matrix: vec4f,
    offset: vec2f,
    uv_set: f32,
    strength: f32,
}

struct Material {
    base: vec4f,
    shade: vec3f,
    cutoff: f32,
    emission: vec3f,
    shift: f32,
    matcap: vec3f,
    toony: f32,
    rim: vec3f,
    gi_equalization: f32,
    outline: vec3f,
    outline_lighting_mix: f32,
    rim_power: f32,
    rim_lift: f32,
    rim_lighting_mix: f32,
    // Radians.
    uv_rotation: f32,
    uv_scroll: vec2f,
    outline_metres: f32,
    outline_share: f32,
    placements: array<Placement, 9>,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(2) @binding(0) var base_texture: texture_2d<f32>;
@group(2) @binding(1) var base_sampler: sampler;
@group(2) @binding(2) var shade_texture: texture_2d<f32>;
@group(2) @binding(3) var shade_sampler: sampler;
@group(2) @binding(4) var emission_texture: texture_2d<f32>;
@group(2) @binding(5) var emission_sampler: sampler;
@group(2) @binding(6) var matcap_texture: texture_2d<f32>;
@group(2) @binding(7) var matcap_sampler: sampler;
@group(2) @binding(8) var rim_texture: texture_2d<f32>;
@group(2) @binding(9) var rim_sampler: sampler;
@group(2) @binding(10) var normal_texture: texture_2d<f32>;
@group(2) @binding(11) var normal_sampler: sampler;
@group(2) @binding(12) var shift_texture: texture_2d<f32>;
@group(2) @binding(13) var shift_sampler: sampler;
@group(2) @binding(14) var width_texture: texture_2d<f32>;
@group(2) @binding(15) var width_sampler: sampler;
@group(2) @binding(16) var animation_texture: texture_2d<f32>;
@group(2) @binding(17) var animation_sampler: sampler;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
}

fn has(slot: u32) -> bool {
    return (TEXTURES & (1u << slot)) != 0u;
}

fn uv_for(slot: u32, uvs: vec4f) -> vec2f {
    if !MOVES_UVS {
        return uvs.xy;
    }
    let placement = material.placements[slot];
    return mat2x2f(placement.matrix.xy, placement.matrix.zw) * mix(uvs.xy, uvs.zw, placement.uv_set) + placement.offset;
}

// White where the slot is empty.
fn read(slot: u32, image: texture_2d<f32>, sampling: sampler, uvs: vec4f) -> vec4f {
    if has(slot) {
        // Half a level sharper than usual keeps painted lines, such as lashes, crisp.
        return textureSampleBias(image, sampling, uv_for(slot, uvs), -0.5);
    }
    return vec4f(1.0);
}

@vertex
fn place(@location(0) posed: vec3f, @location(1) normal: vec3f, @location(2) uvs: vec4f, @location(3) color: vec4f) -> Surface {
    var position = posed;
    if OUTLINE {
        var width = material.outline_metres + material.outline_share * 2.0 * length(globals.up) * dot(posed, globals.forward);
        if has(OUTLINE_WIDTH) {
            width *= textureSampleLevel(width_texture, width_sampler, uv_for(OUTLINE_WIDTH, uvs), 0.0).g;
        }
        position += normal * width;
        // Set back along the line of sight, so that a hull of no width, or the hull of a lining, stays hidden.
        position += unit(position) * (0.25 * width + 2e-5 * length(position));
    }
    return Surface(globals.eye_to_clip * vec4f(position, 1.0), position, normal, uvs, color);
}

fn animated(uvs: vec4f) -> vec4f {
    if !MOVES_UVS {
        return uvs;
    }
    let amount = read(ANIMATION_MASK, animation_texture, animation_sampler, uvs).b;
    let angle = material.uv_rotation * amount;
    let turn = mat2x2f(cos(angle), -sin(angle), sin(angle), cos(angle));
    let scroll = material.uv_scroll * amount + 0.5;
    return vec4f(turn * (uvs.xy - 0.5) + scroll, turn * (uvs.zw - 0.5) + scroll);
}

fn shading_normal(surface: Surface, uvs: vec4f, is_front: bool) -> vec3f {
    if FLAT {
        return unit(cross(dpdy(surface.position), dpdx(surface.position)));
    }
    // An outline is made of back faces, yet is lit as the surface beside it.
    let side = select(-1.0, 1.0, is_front || OUTLINE);
    let normal = unit(surface.normal);
    if !has(NORMAL) {
        return normal * side;
    }
    // Tangents come from how position and UV change across the picture, so the file needs none.
    let uv = uv_for(NORMAL, uvs);
    let across = cross(dpdy(surface.position), normal);
    let down = cross(normal, dpdx(surface.position));
    let handedness = sign(dot(dpdx(surface.position), across));
    let tangent = unit(across * dpdx(uv.x) + down * dpdy(uv.x)) * handedness;
    let bitangent = -unit(across * dpdx(uv.y) + down * dpdy(uv.y)) * handedness;
    let bump = textureSample(normal_texture, normal_sampler, uv).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * material.placements[NORMAL].strength + normal * bump.z) * side;
}

fn ambient(normal: vec3f) -> vec3f {
    return mix(globals.ambient_ground, globals.ambient_sky, normal.y * 0.5 + 0.5);
}

fn rim_light(surface: Surface, normal: vec3f, uvs: vec4f) -> vec3f {
    let view = -unit(surface.position);
    var rim = material.rim * pow(max(saturate(1.0 - dot(normal, view) + material.rim_lift), 1e-5), material.rim_power);
    if has(MATCAP) {
        let across = unit(cross(globals.up, view));
        let uv = vec2f(dot(across, normal), -dot(cross(view, across), normal)) * 0.495 + 0.5;
        rim += material.matcap * textureSample(matcap_texture, matcap_sampler, uv).rgb;
    }
    let light = mix(vec3f(1.0), globals.light_color + ambient(normal), material.rim_lighting_mix);
    return rim * read(RIM, rim_texture, rim_sampler, uvs).rgb * light;
}

fn toon(surface: Surface, normal: vec3f, uvs: vec4f, texel: vec3f) -> vec3f {
    var facing = dot(normal, globals.light_direction) + material.shift;
    if has(SHIFT) {
        facing += read(SHIFT, shift_texture, shift_sampler, uvs).r * material.placements[SHIFT].strength;
    }
    // The band from shade to light is never thinner than a pixel, which also makes a toony of one safe.
    let half_band = max(1.0 - material.toony, 0.5 * fwidth(facing) + 1e-5);
    let lit = saturate(facing / half_band * 0.5 + 0.5);
    var shade = texel;
    if !SHADE_IS_BASE {
        shade = read(SHADE, shade_texture, shade_sampler, uvs).rgb;
    }
    let base = material.base.rgb * texel;
    var color = mix(material.shade * shade, base, lit) * globals.light_color;
    color += base * mix(ambient(normal), ambient(vec3f(0.0)), material.gi_equalization);
    if HAS_RIM {
        color += rim_light(surface, normal, uvs);
    }
    return color;
}

@fragment
fn shade(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let uvs = animated(surface.uvs);
    let texel = read(BASE, base_texture, base_sampler, uvs);
    var color = material.base * texel;
    if SHADING != TOON {
        color *= surface.color;
    }
    if SHADING != UNLIT {
        let normal = shading_normal(surface, uvs, is_front);
        var light = material.emission * read(EMISSION, emission_texture, emission_sampler, uvs).rgb;
        if SHADING == TOON {
            light += toon(surface, normal, uvs, texel.rgb);
        } else {
            // The light wraps round, standing in for the bounced light that such models were painted to expect.
            let facing = dot(normal, globals.light_direction) * 0.5 + 0.5;
            light += color.rgb * (globals.light_color * (0.2 + 0.8 * facing * facing) + ambient(normal));
        }
        color = vec4f(light, color.a);
    }
    if OUTLINE {
        color = vec4f(material.outline * mix(vec3f(1.0), color.rgb, material.outline_lighting_mix), color.a);
    }
    var alpha = 1.0;
    if ALPHA == MASKED {
        // As coverage, sharpened to one pixel about the cutoff, so that a cut edge is as smooth as a modelled one.
        alpha = saturate((color.a - material.cutoff + 1e-4) / max(fwidth(color.a), 1e-4) + 0.5);
    } else if ALPHA == BLENDED {
        alpha = saturate(color.a);
    }
    if (ALPHA == MASKED || ALPHA == BLENDED) && alpha <= 0.0 {
        discard;
    }
    return vec4f(to_scene(color.rgb), alpha);
}
