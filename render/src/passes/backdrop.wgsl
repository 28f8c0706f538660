// The ground, and the shadows on it or on the scenery's level floor. `sky.wgsl` has the rest of the backdrop.

@group(1) @binding(0) var shadow_mask: texture_2d<f32>;
@group(1) @binding(1) var picture: texture_2d<f32>;

// A bit for each thing that the set has, in the order of `feature_bits`.
override FEATURES: u32;
const STARS = 0u;
const SUN = 1u;
const CLOUDS = 2u;
const CLOUD_SHADOWS = 3u;
const FOG = 4u;
const LUT = 5u;
const UNEVEN_GROUND = 6u;

fn has(feature: u32) -> bool {
    return (FEATURES & (1u << feature)) != 0u;
}

// The backdrop is opaque, so it leaves no transmittance.
fn scene_output(color: vec3f) -> vec4f {
    return vec4f(select(to_scene(color), apply_set_lut(to_scene(color)), has(LUT)), 0.0);
}

fn fogged_output(color: vec3f, distance: f32) -> vec4f {
    return scene_output(select(color, apply_fog(color, distance), has(FOG)));
}

struct Ray {
    @builtin(position) clip: vec4f,
    // One metre long along the camera's axis.
    @location(0) direction: vec3f,
}

fn corner_ray(index: u32) -> Ray {
    let corner = fullscreen_corner(index);
    return Ray(vec4f(corner, 0.0, 1.0), globals.forward + globals.right * corner.x + globals.up * corner.y);
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Ray {
    return corner_ray(index);
}

// A plane's reversed depth is linear across the picture, and negative above the horizon, where it is clipped.
fn horizontal_plane_ray(index: u32, height: f32) -> Ray {
    var ray = corner_ray(index);
    ray.clip.z = globals.eye_to_clip[3].z * -ray.direction.y / (globals.eye.y - height);
    return ray;
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32) -> Ray {
    return horizontal_plane_ray(index, 0.0);
}

// Just clear of the scenery's floor.
@vertex
fn floor_vertex(@builtin(vertex_index) index: u32) -> Ray {
    return horizontal_plane_ray(index, min(0.008, 0.5 * globals.eye.y));
}

fn shadow_at(position: vec3f) -> f32 {
    if has(UNEVEN_GROUND) {
        return uneven_shadow(shadow_mask, position);
    }
    return level_shadow(shadow_mask, position);
}

// Multiplies what has been drawn.
@fragment
fn floor_shadow(ray: Ray) -> @location(0) vec4f {
    let shadow = shadow_at(ray.direction * globals.eye.y / max(-ray.direction.y, 1e-6));
    if shadow == 0.0 {
        discard;
    }
    return vec4f(shadow_factor(shadow), 1.0);
}

@fragment
fn ground(ray: Ray) -> @location(0) vec4f {
    let position = ray.direction * globals.eye.y / max(-ray.direction.y, 1e-6);
    let on_ground = position.xz + globals.eye.xz;
    // A joint is 12 mm wide. Where that is under a pixel it fades instead of thinning, so it never shimmers.
    let footprint = fwidth(on_ground) + 1e-6;
    let width = max(vec2f(0.012), footprint);
    let joints = saturate((width / 2.0 - abs(fract(on_ground + 0.5) - 0.5)) / footprint + 0.5) * 0.012 / width;
    let surface = globals.ground * (1.0 - globals.tiles * 0.8 * max(joints.x, joints.y));

    let light = globals.light_color * mix(vec3f(1.0), SHADOW_TINT, shadow_at(position) * globals.shadow) + globals.ambient_sky;
    // Haze is judged from the eye's height, so a giant's set looks like a person's.
    let haze = 1.0 - exp(-length(position.xz) / (55.0 * max(globals.eye.y, 1.0)));
    let lit = select(surface * light, apply_cloud_shadows(surface * light, position, vec3f(0.0, 1.0, 0.0)), has(CLOUD_SHADOWS));
    return fogged_output(mix(lit, globals.horizon, haze), length(position));
}
