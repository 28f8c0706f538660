// Positions that reach the fragment stage are measured from the eye, which keeps them precise far from the origin.
struct Globals {
    eye_to_clip: mat4x4f,
    eye_to_shadow: mat4x4f,
    eye: vec3f,
    // How far the clouds have drifted, in widths of their texture.
    drift: f32,
    // The picture's half-width and half-height, one metre along `forward`.
    right: vec3f,
    up: vec3f,
    forward: vec3f,
    light_direction: vec3f,
    shadow: f32,
    light_color: vec3f,
    ambient_sky: vec3f,
    ambient_ground: vec3f,
    sky: vec3f,
    clouds: f32,
    horizon: vec3f,
    stars: f32,
    ground: vec3f,
    tiles: f32,
    haze: vec3f,
    cloud_light: vec3f,
    cloud_shade: vec3f,
    orb_color: vec3f,
    orb_direction: vec3f,
    orb: f32,
    fog: vec3f,
    fog_start: f32,
    cloud_shadow: vec3f,
    // Billows that are higher than this cast a shadow.
    cloud_edge: f32,
    // In widths of their texture, and those to a metre.
    cloud_drift: vec2f,
    cloud_scale: f32,
    fog_density: f32,
    // The picture's width and height.
    pixels: vec2f,
    room_depth: f32,
    room_lamps: f32,
    // The weight of the set's LUT.
    grade: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var billows: texture_2d<f32>;
@group(0) @binding(2) var set_lut: texture_3d<f32>;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var clamped: sampler;

const TAU = 6.2831853;
