@group(0) @binding(0) var positions: texture_2d<u32>;
@group(0) @binding(1) var normals: texture_2d<u32>;

override WIDTH: u32;
override HEIGHT: u32;

struct Dot {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) value: vec3f,
}

// Each vertex has two pixels: the first copy writes its position, and the second its normal.
@vertex
fn place(vertex: BakedVertex, @builtin(instance_index) copy: u32) -> Dot {
    let point = played(vertex, positions, normals);
    let pixel = 2u * vertex.column + copy;
    let uv = (vec2f(vec2u(pixel % WIDTH, pixel / WIDTH)) + 0.5) / vec2f(f32(WIDTH), f32(HEIGHT));
    return Dot(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), select(point.position, point.normal, copy == 1u));
}

@fragment
fn record(point: Dot) -> @location(0) vec4f {
    return vec4f(point.value, 1.0);
}
