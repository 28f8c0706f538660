@group(1) @binding(0) var positions: texture_2d<u32>;
@group(1) @binding(1) var normals: texture_2d<u32>;

@vertex
fn cast_baked(vertex: BakedVertex) -> @builtin(position) vec4f {
    return globals.eye_to_shadow * vec4f(played(vertex, positions, normals).position, 1.0);
}

@vertex
fn cast_onto_ground(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return globals.eye_to_shadow * vec4f(position, 1.0);
}

@fragment
fn cover() -> @location(0) vec4f {
    return vec4f(1.0);
}
