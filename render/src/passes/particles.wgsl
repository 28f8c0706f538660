// The one effect shader. A pipeline's constants switch its modes.

override MIXING: u32;
override HAS_PICTURE: bool;
override HAS_MASK: bool;
override HAS_MATCAP: bool;
override DISSOLVES: bool;
override LIT: bool;
override PROJECTED: bool;
override FILLS_SCREEN: bool;
// It is drawn on the finished picture, in display colour.
override IN_FRONT: bool;
// It is the second draw of a distortion in a transparent frame, which adds the displaced alpha.
override DISTORTS_ALPHA: bool;

const ADD = 0u;
const DISTORT = 2u;
const INVERT = 3u;

struct ParticleBatch {
    mesh_to_particle: mat3x4f,
    // The picture's columns and rows of frames.
    sheet: vec2f,
    // How far the picture's white parts burn out, whatever the particle's colour.
    heat: f32,
}

@group(1) @binding(0) var<uniform> batch: ParticleBatch;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var mask: texture_2d<f32>;
@group(1) @binding(3) var matcap: texture_2d<f32>;
@group(1) @binding(4) var noise: texture_2d<f32>;
// The scene before any effect.
@group(1) @binding(5) var scene_copy: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) row_x: vec4f,
    @location(4) row_y: vec4f,
    @location(5) row_z: vec4f,
    @location(6) color: vec4f,
    // The picture's scroll, its frame of the sheet, and the radians that its hue is turned by.
    @location(7) animation: vec4f,
    // The dissolve's threshold, and where in the noise it lies. Then the height of the ground.
    @location(8) erosion: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // From the particle's middle.
    @location(3) outwards: vec3f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) animation: vec4f,
    @location(6) @interpolate(flat) erosion: vec4f,
}

@vertex
fn particle_vertex(vertex: Vertex) -> Varyings {
    let rows = mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    let local = vec4f(vertex.position, 1.0) * batch.mesh_to_particle;
    let position = vec4f(local, 1.0) * rows;
    let normal = vec4f(vec4f(vertex.normal, 0.0) * batch.mesh_to_particle, 0.0) * rows;
    var out = Varyings(
        globals.eye_to_clip * vec4f(position, 1.0), position, normal, vertex.uv, vec4f(local, 0.0) * rows,
        vertex.color, vertex.animation, vertex.erosion,
    );
    if FILLS_SCREEN {
        // A little larger than the picture, so that a shake shows no edge.
        out.clip = vec4f(position.xy * 2.08, 1.0, 1.0);
        out.outwards = globals.right * position.x + globals.up * position.y;
        out.position = globals.forward;
        out.normal = -globals.forward;
    }
    return out;
}

fn texel_of(in: Varyings) -> vec4f {
    if !HAS_PICTURE {
        return vec4f(1.0);
    }
    var uv = in.uv;
    if PROJECTED {
        uv = in.clip.xy / globals.picture_size.y;
    }
    let moved = uv + in.animation.xy * vec2f(-1.0, 1.0);
    let wraps = PROJECTED || any(in.animation.xy != vec2f(0.0));
    let row = floor((in.animation.z + 0.5) / batch.sheet.x);
    let cell = vec2f(in.animation.z - row * batch.sheet.x, row);
    let within = select(clamp(moved, vec2f(0.002), vec2f(0.998)), fract(moved), wraps);
    return textureSampleGrad(picture, clamp_sampler, (cell + within) / batch.sheet, dpdx(uv) / batch.sheet, dpdy(uv) / batch.sheet);
}

// Shows the scene from nearer the particle's middle.
fn distortion(in: Varyings, alpha: f32, strength: f32) -> vec4f {
    let on_screen = vec3f(dot(in.outwards, safe_normalize(globals.right)), -dot(in.outwards, safe_normalize(globals.up)), 0.0);
    let pixel = in.clip.xy - safe_normalize(on_screen).xy * alpha * strength * 0.04 * globals.picture_size.y;
    let displaced = textureSampleLevel(scene_copy, clamp_sampler, pixel / globals.picture_size, 0.0);
    let opacity = saturate(alpha * 8.0);
    if DISTORTS_ALPHA {
        return vec4f(vec3f(0.0), displaced.a * opacity);
    }
    return vec4f(displaced.rgb, opacity);
}

@fragment
fn particle_fragment(in: Varyings) -> @location(0) vec4f {
    var texel = texel_of(in);
    let normal = faceForward(safe_normalize(in.normal), in.position, in.normal);
    if HAS_MATCAP {
        // Seen along its own line of sight, so that a ball's rim is the matcap's wherever it is in the picture.
        let view = -safe_normalize(in.position);
        let across = safe_normalize(cross(globals.up, view));
        texel *= textureSample(matcap, clamp_sampler, vec2f(dot(across, normal), -dot(cross(view, across), normal)) * 0.495 + 0.5);
    }
    var alpha = texel.a * in.color.a;
    if HAS_MASK {
        let masked = textureSample(mask, clamp_sampler, in.uv);
        alpha *= luma(masked.rgb) * masked.a;
    }
    if DISSOLVES {
        let left = textureSample(noise, repeat_sampler, in.uv + in.erosion.yz).a - (in.erosion.x * 1.1 - 0.05);
        alpha *= saturate(left / max(fwidth(left), 1e-4) + 0.5);
    }
    if alpha <= 0.002 {
        discard;
    }
    let glow = max_channel(in.color.rgb);
    if MIXING == INVERT {
        return vec4f(alpha);
    } else if MIXING == DISTORT {
        return distortion(in, alpha, glow);
    }
    let core = batch.heat * smoothstep(0.8, 0.98, min_channel(texel.rgb));
    var color = mix(rotate_hue(texel.rgb * in.color.rgb, in.animation.w), vec3f(glow), core);
    if LIT {
        color *= flat_light() * mix(vec3f(0.5, 0.5, 0.66), vec3f(1.0), smoothstep(0.0, 0.06, dot(normal, globals.light_direction)));
    }
    if MIXING == ADD {
        // A glow thins out towards the ground, which would cut it off in a line.
        let above = smoothstep(0.0, 0.5 * length(in.outwards) + 1e-4, abs(in.position.y + globals.eye.y - in.erosion.w));
        alpha *= fog_transmittance(length(in.position)) * select(above, 1.0, FILLS_SCREEN || HAS_MASK || HAS_MATCAP || abs(normal.y) > 0.99);
    } else {
        color = apply_fog(color, length(in.position));
    }
    if !IN_FRONT {
        return vec4f(to_scene(color), alpha);
    }
    let display = encode_srgb(saturate(color));
    if MIXING == ADD {
        // The picture is premultiplied, so added light brings as much alpha as it needs.
        let added = display * saturate(alpha);
        return vec4f(added, max_channel(added));
    }
    return vec4f(display, alpha);
}
