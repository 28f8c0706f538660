// What is drawn on a face's skin: a blush, tears, and the lines of gloom.

// One inside a distance of zero, with an edge one pixel wide.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// A soft patch on each cheek, which spreads over the nose and is hatched as it deepens.
fn apply_blush(color: vec3f, point: vec2f, pixel: f32) -> vec3f {
    let weight = figure.blush;
    let drop = figure.lid_height - figure.mouth_height;
    let from_cheek = vec2f(abs(point.x) - 1.02, point.y - figure.lid_height + 0.27 * drop + 0.08);
    let reach = length(from_cheek / vec2f(0.75 + 0.45 * weight * step(from_cheek.x, 0.0), 0.2 + 0.2 * drop));
    // Pink at the skin's brightness, which shows on green or dark skin where a tint would only darken it.
    let light = max_channel(color) * 0.85 + 0.15 * min(luma(globals.light_color), 1.0);
    let flushed = mix(color, light * vec3f(1.0, 0.27, 0.28), (1.0 - smoothstep(0.25, 1.1, reach)) * 0.85 * weight);
    let across = abs(fract((point.x - 0.55 * point.y) / 0.2) - 0.5) * 0.2;
    let stroke = inside(across - 0.02 * (1.0 - length(from_cheek / vec2f(0.55, 0.17))), pixel) * step(length(from_cheek / vec2f(0.55, 0.17)), 1.0);
    return mix(flushed, light * vec3f(0.85, 0.09, 0.11), stroke * smoothstep(0.4, 0.9, weight) * 0.8);
}

// Water wells along the lower lid, and then runs down the cheek.
fn apply_tears(color: vec3f, point: vec2f, pixel: f32) -> vec3f {
    let weight = figure.tears;
    let down = figure.lid_height - point.y;
    let run = smoothstep(0.3, 1.0, weight) * (figure.lid_height - figure.mouth_height + 0.45);
    let course = abs(point.x) - 1.1 + 0.1 * down * down + 0.03 * sin(down * 6.0);
    let stream = length(vec2f(course, down - clamp(down, 0.0, run))) - (0.14 - 0.1 * pow(saturate(down / max(run, 1e-3)), 2.0)) * saturate(weight * 3.0 - 0.6);
    let pool = (length(vec2f(abs(point.x) - 1.08, down) / vec2f(0.42, 0.1)) - saturate(weight * 3.0)) * 0.1;
    let distance = min(stream, pool);
    let light = max(luma(color) * 1.25, 0.5 * min(luma(globals.light_color), 1.0));
    var water = mix(vec3f(0.2, 0.5, 0.95), vec3f(0.62, 0.86, 1.0), inside(distance + 0.025, pixel));
    water = mix(water, vec3f(1.15), inside(abs(course - 0.035) - 0.022, pixel) * inside(distance + 0.04, pixel));
    return mix(color, water * light, inside(distance, pixel) * step(1e-3, weight) * 0.92);
}

// A cold shade comes down from the brow, ruled with upright lines.
fn apply_gloom(color: vec3f, point: vec2f, pixel: f32) -> vec3f {
    let weight = figure.gloom;
    let end = figure.lid_height - weight * 0.5 * (figure.lid_height - figure.mouth_height);
    let shade = smoothstep(end - 0.35, end + 0.75, point.y);
    let column = point.x / 0.2;
    let spare = 0.35 * random(u32(floor(column) + 64.0));
    let line = inside(abs(fract(column) - 0.5) * 0.2 - 0.018 * saturate((point.y - end - spare) * 3.0), pixel) * step(end + spare, point.y);
    let cold = color * mix(vec3f(1.0), vec3f(0.26, 0.3, 0.66), shade * saturate(weight * 1.4));
    return mix(cold, color * vec3f(0.1, 0.1, 0.3), line * smoothstep(0.3, 0.8, weight) * 0.75);
}

fn apply_extras(color: vec3f, position: vec3f) -> vec3f {
    let point = (figure.eye_to_extras * vec4f(position, 1.0)).xyz;
    let pixel = max(length(fwidth(point.xy)) * 0.7, 1e-5);
    let marked = apply_tears(apply_blush(apply_gloom(color, point.xy, pixel), point.xy, pixel), point.xy, pixel);
    // Only the front of the head, since one material may cover the whole body.
    let on_face = smoothstep(-1.9, -1.2, point.z) * (1.0 - smoothstep(1.9, 2.4, abs(point.x))) * (1.0 - smoothstep(1.6, 2.4, point.y));
    return mix(color, marked, on_face);
}
