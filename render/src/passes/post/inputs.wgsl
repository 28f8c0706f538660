// `Settings` is generated from the description of the post effects: a member for each number and colour.

// The frame has no backdrop. The resolved scene then has its opacity as alpha, and the picture is premultiplied.
override TRANSPARENT: bool;

struct LutTable {
    domain_min: vec3f,
    // Steps along one axis, or zero for no table.
    size: u32,
    domain_max: vec3f,
    first_row: u32,
}

struct Shot {
    curves: LutTable,
    cube: LutTable,
    // One row of the film's noise, four texels to a vector.
    scratch_noise: array<vec4f, 16>,
    // How far that row has drifted, in widths of the picture.
    scratch_shift: f32,
    frame: u32,
    // Metres along the camera's axis.
    focus_distance: f32,
    near: f32,
    // The picture's width and height over its shorter side.
    shape: vec2f,
}

@group(0) @binding(0) var<uniform> post: Settings;
@group(0) @binding(1) var<uniform> shot: Shot;
@group(0) @binding(2) var<storage> lut_rows: array<f32>;
@group(0) @binding(3) var linear_sampler: sampler;

// Each pass reads one or two pictures.
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var second_source: texture_2d<f32>;

fn read_source(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}

// How many taps a side cover one of the target's pixels in `source`, where each tap takes in two texels.
fn taps_for(uv: vec2f) -> f32 {
    return clamp(ceil(abs(dpdy(uv.y)) * f32(textureDimensions(source).y) / 2.0 - 0.01), 1.0, 16.0);
}

fn tap_offset(index: f32, taps: f32, pixel: vec2f) -> vec2f {
    let row = floor((index + 0.5) / taps);
    return ((vec2f(index - row * taps, row) + 0.5) / taps - 0.5) * pixel;
}
