// Draws the figures, flattened along the light, into the shadow mask.

@group(1) @binding(0) var positions: texture_2d<u32>;
@group(1) @binding(1) var normals: texture_2d<u32>;

@vertex
fn vat_vertex(vertex: VatVertex) -> @builtin(position) vec4f {
    return globals.eye_to_shadow * vec4f(play_vat(vertex, positions, normals).position, 1.0);
}

@vertex
fn skinned_vertex(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return globals.eye_to_shadow * vec4f(position, 1.0);
}

@fragment
fn shadow_fragment() -> @location(0) vec4f {
    return vec4f(1.0);
}
