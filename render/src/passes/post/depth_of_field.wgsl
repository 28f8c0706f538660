// Colour stays as the scene stores it. Alpha is how far out of focus a pixel is, from -1 (near) to 1 (far).

@group(1) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(1) @binding(1) var depths: texture_depth_multisampled_2d;

// The radius of a full blur, as a share of the picture's shorter side.
const WIDEST_BLUR = 0.022;
const BLUR_TAPS = 48.0;
const GOLDEN_ANGLE = 2.3999632;

fn defocus(depth: f32) -> f32 {
    let distance = shot.near / max(depth, 1e-9);
    let beyond = max(abs(distance - shot.focus_distance) - post.focus_depth / 2.0, 0.0);
    // As with a real lens, blur levels off far behind the focus and grows fast in front of it.
    return sign(distance - shot.focus_distance) * saturate(1.5 * beyond / distance);
}

@fragment
fn resolve(in: Fullscreen) -> @location(0) vec4f {
    let pixel = vec2u(in.clip.xy);
    var sum = vec3f(0.0);
    var dimmest = vec3f(1e4);
    var nearest = 0.0;
    for (var index = 0; index < 4; index++) {
        // Inverting what is brighter than white leaves less than black.
        let color = max(textureLoad(samples, pixel, index).rgb, vec3f(0.0));
        sum += saturate(color);
        dimmest = min(dimmest, color);
        if post.blur > 0.0 {
            nearest = max(nearest, textureLoad(depths, pixel, index));
        }
    }
    // Only light past white that fills the pixel is kept, so edges are as smooth as with no effects.
    let resolved = sum / 4.0 + max(dimmest - 1.0, vec3f(0.0));
    if TRANSPARENT {
        return vec4f(resolved, display_opacity(samples, pixel));
    }
    return vec4f(resolved, defocus(nearest));
}

// What is sharp is left out as far as it can be, or it would spread a halo of itself.
@fragment
fn shrink_for_blur(in: Fullscreen) -> @location(0) vec4f {
    let taps = taps_for(in.uv);
    let pixel = abs(vec2f(dpdx(in.uv.x), dpdy(in.uv.y)));
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var index = 0.0; index < taps * taps; index += 1.0) {
        let tap = read_source(in.uv + tap_offset(index, taps, pixel));
        let weight = abs(tap.a) + 0.01;
        sum += tap * weight;
        weights += weight;
    }
    return sum / weights;
}

// Gathers what spreads over this pixel. Alpha becomes how much of that lies in front of the focus.
@fragment
fn blur(in: Fullscreen) -> @location(0) vec4f {
    let here = read_source(in.uv);
    var sum = vec4f(from_scene(here.rgb), 1.0) * 0.05;
    var in_front = 0.0;
    for (var index = 0.5; index < BLUR_TAPS; index += 1.0) {
        let radius = sqrt(index / BLUR_TAPS);
        let angle = index * GOLDEN_ANGLE;
        let tap = read_source(in.uv + vec2f(cos(angle), sin(angle)) * radius * WIDEST_BLUR * post.blur / shot.shape);
        // What is farther cannot spread over what is nearer and sharper.
        let reach = select(abs(tap.a), min(abs(tap.a), abs(here.a)), tap.a > here.a);
        let weight = saturate((reach - radius) * 8.0 + 1.0) * saturate(reach * 8.0);
        sum += vec4f(from_scene(tap.rgb), 1.0) * weight;
        in_front += weight * f32(tap.a < -0.05);
    }
    return vec4f(to_scene(sum.rgb / sum.a), saturate(3.0 * in_front / BLUR_TAPS));
}

@fragment
fn mix_blur(in: Fullscreen) -> @location(0) vec4f {
    let sharp = textureLoad(source, vec2u(in.clip.xy), 0);
    let blurred = textureSampleLevel(second_source, linear_sampler, in.uv, 0.0);
    let amount = max(abs(sharp.a), blurred.a * blurred.a);
    return vec4f(mix(sharp.rgb, blurred.rgb, smoothstep(0.0, 0.12, amount * post.blur)), 1.0);
}
