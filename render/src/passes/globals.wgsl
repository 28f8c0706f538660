// Positions that reach the fragment stage are measured from the eye, which keeps them precise far from the origin.
struct Globals {
    eye_to_clip: mat4x4f,
    eye_to_shadow: mat4x4f,
    eye: vec3f,
    // How far the clouds have drifted, in widths of their texture.
    sky_drift: f32,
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
    sun_color: vec3f,
    sun_direction: vec3f,
    sun_size: f32,
    fog_color: vec3f,
    fog_start: f32,
    cloud_shadow: vec3f,
    // Where the cloud noise is higher than this, there is a shadow.
    cloud_threshold: f32,
    // How far the shadows have drifted, in widths of the cloud noise, and how many of those make a metre.
    cloud_drift: vec2f,
    cloud_scale: f32,
    fog_density: f32,
    // In pixels.
    picture_size: vec2f,
    room_depth: f32,
    room_lamps: f32,
    // The weight of the set's LUT.
    lut_weight: f32,
    // The cutaway takes what is higher than its floor and in front of its plane. Both are measured from the eye.
    cutaway_floor: f32,
    // The heights in the shadow mask are measured up from the first of these, and down from the second.
    shadow_heights: vec2f,
    cutaway_plane: vec4f,
    // What takes a point of the floor to its image, for each metre that it is in front of that plane, and how far it is raised.
    floor_mirror: vec3f,
    floor_lift: f32,
    // From the eye: the middle of the roof map, at the height that it is measured from.
    roof_origin: vec3f,
    // Widths of that map to the metre.
    roof_scale: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var cloud_noise: texture_2d<f32>;
@group(0) @binding(2) var set_lut: texture_3d<f32>;
@group(0) @binding(3) var roof_heights: texture_2d<f32>;
@group(0) @binding(4) var repeat_sampler: sampler;
@group(0) @binding(5) var clamp_sampler: sampler;

const TAU = 6.2831853;
