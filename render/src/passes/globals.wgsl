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
}

@group(0) @binding(0) var<uniform> globals: Globals;
