// Writes each played vertex's position and normal to a pixel, to be read back.

@group(0) @binding(0) var positions: texture_2d<u32>;
@group(0) @binding(1) var normals: texture_2d<u32>;

override WIDTH: u32;
override HEIGHT: u32;

struct ProbePixel {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) value: vec3f,
}

// Each vertex has two pixels: the first instance writes its position, and the second its normal.
@vertex
fn probe_vertex(vertex: VatVertex, @builtin(instance_index) instance: u32) -> ProbePixel {
    let point = play_vat(vertex, positions, normals);
    let pixel = 2u * vertex.column + instance;
    let uv = (vec2f(vec2u(pixel % WIDTH, pixel / WIDTH)) + 0.5) / vec2f(f32(WIDTH), f32(HEIGHT));
    return ProbePixel(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), select(point.position, point.normal, instance == 1u));
}

@fragment
fn probe_fragment(point: ProbePixel) -> @location(0) vec4f {
    return vec4f(point.value, 1.0);
}
