// What every surface is given. A pipeline's constants remove whatever its material does not use.

// A bit for each texture slot that is filled.
override TEXTURES: u32;
override SHADING: u32;
override ALPHA: u32;
// The shade texture is the base texture, so it is read only once.
override SHADE_IS_BASE: bool;
// Some texture is moved, animated or read through the second UV set.
override MOVES_UVS: bool;
override TAKES_VERTEX_COLOR: bool;
override HAS_RIM: bool;
override FLAT: bool;
override OUTLINE: bool;
// The figure has a status look or a light effect.
override HAS_LOOKS: bool;
override HAS_CARTOON_MAP: bool;
// The surface is the skin of a face that has a blush, tears or gloom.
override HAS_EXTRAS: bool;
// Where the flattening of Koma's look comes from.
override FACE_MASK: u32;
override BODY_PART: u32;
// The surface is being drawn a second time, over its figure's hair.
override THROUGH_HAIR: bool;
// It is a member of a crowd, or a vertex animation's instances, with a tint and a dye for each.
override TINTED: bool;
override DISSOLVES: bool;
// The surface is a pane with a room behind it.
override INTERIOR: bool;
// How much of the set's weather it takes. Each step adds to those before it.
override WEATHER: u32;
// What a shot's cutaway does to the surface.
override CUTAWAY: u32;
// The surface is the scenery's own painted sky.
override SKY: bool;
// The surface is scenery that takes the figures' shadows. Scenery has no looks, so `look_factors` holds their mask.
override TAKES_SHADOWS: bool;

const SLICES = 1u;
const MIRRORS_FLOOR = 2u;

const FOG = 1u;
const CLOUD_SHADOWS = 2u;
const LUT = 3u;

const LIT = 0u;
const UNLIT = 1u;
const MTOON = 2u;
const TOON = 3u;

const GENERATED = 1u;
const PAINTED = 2u;

const FACE = 1u;
const SKIN = 2u;
const HAIR = 3u;
// A brow, an eye or a mouth.
const FEATURE = 4u;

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

struct UvTransform {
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
    // Koma's look raises the matcap's tone to this power, which leaves white alone.
    tone_power: vec3f,
    highlight: f32,
    // The outline's own colour, or a negative one to take it from the surface.
    ink: vec3f,
    through_hair: f32,
    uv_transforms: array<UvTransform, 9>,
}

struct Figure {
    // The face's space has the chin at a height of zero and the crown at one.
    eye_to_face: mat4x4f,
    // The top, tip and foot of the nose's stroke, from the eye.
    nose: array<vec3f, 3>,
    skull: vec3f,
    face_height: f32,
    face_forward: vec3f,
    nose_amount: f32,
    light_direction: vec3f,
    shade: f32,
    tint: vec3f,
    flatten: f32,
    forced_shade: vec3f,
    cartoon: f32,
    rim: vec3f,
    line_width: f32,
    // Towards the matcap's light, across the picture.
    key_light: vec2f,
    // Speckles to a unit of the model's own space.
    speckle_scale: f32,
    side_light: f32,
    // What the figure's looks do to its surface, each from zero to one.
    look_desaturation: f32,
    look_wash: f32,
    look_speckle: f32,
    // Radians that its hues are turned by.
    dye: f32,
    // Multiplied by how far it replaces the outline's colour, which is its alpha.
    look_ink: vec4f,
    // The extras' space has its origin between the eyes, and the left eye at one along X.
    eye_to_extras: mat4x4f,
    blush: f32,
    tears: f32,
    gloom: f32,
    // Of the lower lids and of the mouth, in the extras' space.
    lid_height: f32,
    mouth_height: f32,
    // Metres: the figure's foot above the eye, and its top above its foot.
    foot_height: f32,
    height: f32,
    // The colour of the edge that eats it away, and how much of it is gone.
    dissolve: vec4f,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var<uniform> figure: Figure;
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

@group(3) @binding(0) var light_matcap: texture_2d<f32>;
@group(3) @binding(1) var look_factors: texture_2d<f32>;
@group(3) @binding(2) var look_glows: texture_2d<f32>;
@group(3) @binding(3) var cartoon_map: texture_2d<f32>;
@group(3) @binding(4) var style_sampler: sampler;
@group(3) @binding(5) var vat_positions: texture_2d<u32>;
@group(3) @binding(6) var vat_normals: texture_2d<u32>;

struct Surface {
    // The brows' second pass tests against depths that another pipeline wrote.
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    // Where the vertex is in the model's file, which no pose changes.
    @location(4) rest: vec3f,
    @location(5) @interpolate(flat) tint: vec4f,
}

fn has(slot: u32) -> bool {
    return (TEXTURES & (1u << slot)) != 0u;
}

fn uv_for(slot: u32, uvs: vec4f) -> vec2f {
    if !MOVES_UVS {
        return uvs.xy;
    }
    let transform = material.uv_transforms[slot];
    return mat2x2f(transform.matrix.xy, transform.matrix.zw) * mix(uvs.xy, uvs.zw, transform.uv_set) + transform.offset;
}

// White where the slot is empty.
fn read_slot(slot: u32, image: texture_2d<f32>, sampling: sampler, uvs: vec4f) -> vec4f {
    if has(slot) {
        // Half a level sharper than usual keeps painted lines, such as lashes, crisp.
        return textureSampleBias(image, sampling, uv_for(slot, uvs), -0.5);
    }
    return vec4f(1.0);
}

fn animate_uvs(uvs: vec4f) -> vec4f {
    if !MOVES_UVS {
        return uvs;
    }
    let amount = read_slot(ANIMATION_MASK, animation_texture, animation_sampler, uvs).b;
    let angle = material.uv_rotation * amount;
    let turn = mat2x2f(cos(angle), -sin(angle), sin(angle), cos(angle));
    let scroll = material.uv_scroll * amount + 0.5;
    return vec4f(turn * (uvs.xy - 0.5) + scroll, turn * (uvs.zw - 0.5) + scroll);
}
