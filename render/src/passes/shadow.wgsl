// Draws the figures, flattened along the light, into the shadow mask.

// The lowest and the highest that the figure's shadow falls, from the eye.
@group(1) @binding(0) var<uniform> reach: vec4f;
@group(2) @binding(0) var positions: texture_2d<u32>;
@group(2) @binding(1) var normals: texture_2d<u32>;

struct Caster {
    @builtin(position) clip: vec4f,
    // From the eye.
    @location(0) height: f32,
}

fn flattened(position: vec3f) -> Caster {
    return Caster(globals.eye_to_shadow * vec4f(position, 1.0), position.y);
}

@vertex
fn vat_vertex(vertex: VatVertex) -> Caster {
    return flattened(play_vat(vertex, positions, normals).position);
}

@vertex
fn skinned_vertex(@location(0) position: vec3f) -> Caster {
    return flattened(position);
}

@fragment
fn level_fragment(caster: Caster) -> @location(0) vec4f {
    return vec4f(1.0);
}

// Coverage, the caster's own height, and the top and the bottom of its reach. The greatest of each is kept, so the bottom is
// measured downwards.
@fragment
fn uneven_fragment(caster: Caster) -> @location(0) vec4f {
    let range = globals.shadow_heights;
    return vec4f(1.0, min(caster.height, reach.y) - range.x, reach.y - range.x, range.y - reach.x);
}
