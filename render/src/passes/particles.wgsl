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

const ADD = 0u;
const DISTORT = 2u;
const INVERT = 3u;

struct Batch {
    // From the mesh's space to the particle's.
    rows: mat3x4f,
    sheet: vec2f,
    heat: f32,
}

@group(1) @binding(0) var<uniform> batch: Batch;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var mask: texture_2d<f32>;
@group(1) @binding(3) var matcap: texture_2d<f32>;
@group(1) @binding(4) var noise: texture_2d<f32>;
// The scene before any effect.
@group(1) @binding(5) var behind: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) row_x: vec4f,
    @location(4) row_y: vec4f,
    @location(5) row_z: vec4f,
    @location(6) color: vec4f,
    // The picture's scroll, its frame of the sheet, and the radians that its hue is turned by.
    @location(7) moves: vec4f,
    // The dissolve's threshold, and where in the noise it lies.
    @location(8) erosion: vec3f,
}

struct Speck {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // From the particle's middle.
    @location(3) outwards: vec3f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) moves: vec4f,
    @location(6) @interpolate(flat) erosion: vec3f,
}

@vertex
fn place(vertex: Vertex) -> Speck {
    let rows = mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    let own = vec4f(vertex.position, 1.0) * batch.rows;
    let position = vec4f(own, 1.0) * rows;
    let normal = vec4f(vec4f(vertex.normal, 0.0) * batch.rows, 0.0) * rows;
    var speck = Speck(
        globals.eye_to_clip * vec4f(position, 1.0), position, normal, vertex.uv, vec4f(own, 0.0) * rows,
        vertex.color, vertex.moves, vertex.erosion,
    );
    if FILLS_SCREEN {
        // A little larger than the picture, so that a shake shows no edge.
        speck.clip = vec4f(position.xy * 2.08, 1.0, 1.0);
        speck.outwards = globals.right * position.x + globals.up * position.y;
        speck.position = globals.forward;
        speck.normal = -globals.forward;
    }
    return speck;
}

fn texel_of(speck: Speck) -> vec4f {
    if !HAS_PICTURE {
        return vec4f(1.0);
    }
    var uv = speck.uv;
    if PROJECTED {
        uv = speck.clip.xy / globals.pixels.y;
    }
    let moved = uv + speck.moves.xy * vec2f(-1.0, 1.0);
    let wraps = PROJECTED || any(speck.moves.xy != vec2f(0.0));
    let row = floor((speck.moves.z + 0.5) / batch.sheet.x);
    let cell = vec2f(speck.moves.z - row * batch.sheet.x, row);
    let within = select(clamp(moved, vec2f(0.002), vec2f(0.998)), fract(moved), wraps);
    return textureSampleGrad(picture, clamped, (cell + within) / batch.sheet, dpdx(uv) / batch.sheet, dpdy(uv) / batch.sheet);
}

@fragment
fn paint(speck: Speck) -> @location(0) vec4f {
    var texel = texel_of(speck);
    let normal = faceForward(unit(speck.normal), speck.position, speck.normal);
    if HAS_MATCAP {
        // Seen along its own line of sight, so that a ball's rim is the matcap's wherever it is in the picture.
        let view = -unit(speck.position);
        let across = unit(cross(globals.up, view));
        texel *= textureSample(matcap, clamped, vec2f(dot(across, normal), -dot(cross(view, across), normal)) * 0.495 + 0.5);
    }
    var alpha = texel.a * speck.color.a;
    if HAS_MASK {
        let masked = textureSample(mask, clamped, speck.uv);
        alpha *= luma(masked.rgb) * masked.a;
    }
    if DISSOLVES {
        let left = textureSample(noise, repeating, speck.uv + speck.erosion.yz).a - (speck.erosion.x * 1.1 - 0.05);
        alpha *= saturate(left / max(fwidth(left), 1e-4) + 0.5);
    }
    if alpha <= 0.002 {
        discard;
    }
    let glow = max(speck.color.r, max(speck.color.g, speck.color.b));
    if MIXING == INVERT {
        return vec4f(alpha);
    } else if MIXING == DISTORT {
        let outwards = unit(vec3f(dot(speck.outwards, unit(globals.right)), -dot(speck.outwards, unit(globals.up)), 0.0)).xy;
        let pixel = speck.clip.xy - outwards * alpha * glow * 0.04 * globals.pixels.y;
        return vec4f(textureSampleLevel(behind, clamped, pixel / globals.pixels, 0.0).rgb, saturate(alpha * 8.0));
    }
    let core = batch.heat * smoothstep(0.8, 0.98, min(texel.r, min(texel.g, texel.b)));
    var color = mix(hue_turned(texel.rgb * speck.color.rgb, speck.moves.w), vec3f(glow), core);
    if LIT {
        color *= flat_light() * mix(vec3f(0.5, 0.5, 0.66), vec3f(1.0), smoothstep(0.0, 0.06, dot(normal, globals.light_direction)));
    }
    if MIXING == ADD {
        // A glow thins out towards the ground, which would cut it off in a line.
        let above = smoothstep(0.0, 0.5 * length(speck.outwards) + 1e-4, abs(speck.position.y + globals.eye.y));
        alpha *= clearness(length(speck.position)) * select(above, 1.0, FILLS_SCREEN || HAS_MASK || HAS_MATCAP || abs(normal.y) > 0.99);
    } else {
        color = fogged(color, length(speck.position));
    }
    return vec4f(select(to_scene(color), encode_srgb(saturate(color)), IN_FRONT), alpha);
}
