// Plays a vertex animation: one vertex of one instance.

struct VatVertex {
    // Those of the mesh that offsets are counted from.
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) welded_normal: vec3f,
    @location(6) column: u32,
    // The rows of the instance's transform, to the eye's place.
    @location(7) row_x: vec4f,
    @location(8) row_y: vec4f,
    @location(9) row_z: vec4f,
    // The first rows of two frames, and how far it is from one to the other.
    @location(10) frames: vec3f,
    // With the radians that it is dyed by.
    @location(11) tint: vec4f,
    // The offset that a texel of zero stands for, and the metres of each step from there.
    @location(12) offset_min: vec3f,
    @location(13) offset_step: vec3f,
}

struct PlayedVertex {
    position: vec3f,
    normal: vec3f,
    welded_normal: vec3f,
}

fn blended_texels(image: texture_2d<u32>, vertex: VatVertex) -> vec3f {
    let width = textureDimensions(image).x;
    let texel = vec2u(vertex.column % width, vertex.column / width);
    let first = textureLoad(image, texel + vec2u(0u, u32(vertex.frames.x)), 0).xyz;
    let second = textureLoad(image, texel + vec2u(0u, u32(vertex.frames.y)), 0).xyz;
    return mix(vec3f(first), vec3f(second), vertex.frames.z);
}

fn play_vat(vertex: VatVertex, positions: texture_2d<u32>, normals: texture_2d<u32>) -> PlayedVertex {
    let position = vertex.position + vertex.offset_min + blended_texels(positions, vertex) * vertex.offset_step;
    let normal = safe_normalize(blended_texels(normals, vertex) / 127.5 - 1.0);
    // The outline's normal is not baked. It turns by the shortest arc that the shading normal has turned by.
    let halfway = safe_normalize(vertex.normal + normal);
    let welded_normal = reflect(reflect(vertex.welded_normal, halfway), normal);
    let rows = mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    return PlayedVertex(vec4f(position, 1.0) * rows, safe_normalize(vec4f(normal, 0.0) * rows), safe_normalize(vec4f(welded_normal, 0.0) * rows));
}
