@group(1) @binding(0) var shadow_mask: texture_2d<f32>;
@group(1) @binding(1) var picture: texture_2d<f32>;

const SHADOW_TINT = vec3f(0.36, 0.4, 0.58);

// A bit for each thing that the set has, in the order of `features_of`.
override FEATURES: u32;
const STARS = 0u;
const ORB = 1u;
const CLOUDS = 2u;
const CLOUD_SHADOWS = 3u;
const FOG = 4u;
const GRADE = 5u;

fn has(feature: u32) -> bool {
    return (FEATURES & (1u << feature)) != 0u;
}

fn in_grade(color: vec3f) -> vec4f {
    return vec4f(select(to_scene(color), graded(to_scene(color)), has(GRADE)), 1.0);
}

fn in_weather(color: vec3f, distance: f32) -> vec4f {
    return in_grade(select(color, fogged(color, distance), has(FOG)));
}

struct Ray {
    @builtin(position) clip: vec4f,
    // One metre long along the camera's axis.
    @location(0) direction: vec3f,
}

fn corner_ray(index: u32) -> Ray {
    let corner = screen_corner(index);
    return Ray(vec4f(corner, 0.0, 1.0), globals.forward + globals.right * corner.x + globals.up * corner.y);
}

@vertex
fn sky_corner(@builtin(vertex_index) index: u32) -> Ray {
    return corner_ray(index);
}

// A plane's reversed depth is linear across the picture, and negative above the horizon, where it is clipped.
fn level_corner(index: u32, height: f32) -> Ray {
    var ray = corner_ray(index);
    ray.clip.z = globals.eye_to_clip[3].z * -ray.direction.y / (globals.eye.y - height);
    return ray;
}

@vertex
fn ground_corner(@builtin(vertex_index) index: u32) -> Ray {
    return level_corner(index, 0.0);
}

// Just clear of the scenery's floor.
@vertex
fn floor_corner(@builtin(vertex_index) index: u32) -> Ray {
    return level_corner(index, min(0.008, 0.5 * globals.eye.y));
}

fn shadow_at(position: vec3f) -> f32 {
    let uv = (globals.eye_to_shadow * vec4f(position, 1.0)).xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(shadow_mask));
    var sum = 0.0;
    if all(abs(uv - 0.5) < vec2f(0.5)) {
        for (var tap = 0u; tap < 4u; tap++) {
            let offset = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 1.5 - 0.75;
            sum += textureSampleLevel(shadow_mask, clamped, uv + offset * texel, 0.0).r;
        }
    }
    return smoothstep(0.1, 0.9, sum / 4.0);
}

// Multiplies what has been drawn.
@fragment
fn floor_shadow(ray: Ray) -> @location(0) vec4f {
    let shadow = shadow_at(ray.direction * globals.eye.y / max(-ray.direction.y, 1e-6));
    if shadow == 0.0 {
        discard;
    }
    return vec4f(to_scene(mix(vec3f(1.0), SHADOW_TINT, shadow * globals.shadow)), 1.0);
}

@fragment
fn ground(ray: Ray) -> @location(0) vec4f {
    let position = ray.direction * globals.eye.y / max(-ray.direction.y, 1e-6);
    let place = position.xz + globals.eye.xz;
    // A joint is 12 mm wide. Where that is under a pixel it fades instead of thinning, so it never shimmers.
    let footprint = fwidth(place) + 1e-6;
    let width = max(vec2f(0.012), footprint);
    let joints = saturate((width / 2.0 - abs(fract(place + 0.5) - 0.5)) / footprint + 0.5) * 0.012 / width;
    let surface = globals.ground * (1.0 - globals.tiles * 0.8 * max(joints.x, joints.y));

    let light = globals.light_color * mix(vec3f(1.0), SHADOW_TINT, shadow_at(position) * globals.shadow) + globals.ambient_sky;
    // Haze is judged from the eye's height, so a giant's set looks like a person's.
    let haze = 1.0 - exp(-length(position.xz) / (55.0 * max(globals.eye.y, 1.0)));
    let lit = select(surface * light, under_clouds(surface * light, position), has(CLOUD_SHADOWS));
    return in_weather(mix(lit, globals.horizon, haze), length(position));
}
