// A painted sky: a wash of three colours, stars, a sun or a moon, streaks of high cloud and a bank of cumulus.

// Times round the horizon that the cloud noise repeats. It must be whole, or there is a seam.
const REPEATS = 6.0;

// One star at most in each cell of a grid on a cube. None is under a pixel wide, or it would twinkle as the camera moves.
fn starlight(direction: vec3f, pixel: f32) -> f32 {
    let on_cube = direction / max(abs(direction.x), max(abs(direction.y), abs(direction.z))) * 70.0 + 100.5;
    let seed = dot(vec3u(on_cube), vec3u(1u, 211u, 44521u)) * 4u;
    let chance = pow(random(seed), 14.0);
    let star = floor(on_cube) + 0.25 + 0.5 * vec3f(random(seed + 1u), random(seed + 2u), random(seed + 3u));
    let away = distance(normalize(star - 100.5), direction);
    let radius = 0.0003 + 0.0008 * chance;
    return saturate(1.0 - away / (radius + pixel)) * min(3.0 * chance, 1.0) * min(pow(1.5 * radius / pixel, 2.0), 1.4);
}

// How far inside the bank of cumulus a place is. It heaps into towers, and thins to nothing above them.
fn cumulus(uv: vec2f) -> f32 {
    let towers = cloud_height(vec2f(uv.x * 0.5, 0.31 + 0.5 * uv.y));
    return 0.6 * (cloud_height(uv) - 0.8) + globals.clouds * (2.6 * towers - 1.85) - uv.y * 1.25;
}

fn with_clouds(clear: vec3f, direction: vec3f, height: f32) -> vec3f {
    let uv = vec2f(atan2(direction.x, -direction.z) * REPEATS / TAU + globals.sky_drift, height * 1.35);
    let streaks = cloud_height(vec2f(uv.x * 0.5, uv.y * 4.0 + uv.x * 0.5)) * cloud_height(vec2f(uv.x * 0.5 + 0.4, uv.y * 1.3));
    let veil = smoothstep(0.55, 0.8, streaks) * smoothstep(0.05, 0.16, height) * (1.0 - smoothstep(0.45, 0.8, height));
    let high = mix(clear, globals.cloud_light, veil * min(globals.clouds, 0.5));
    let depth = cumulus(uv);
    if depth <= 0.0 {
        return high;
    }
    // The tops are lit and the foot is in shade. Between them, billows that face up and right stand out with a crisp edge.
    let slope = cloud_height(uv) - cloud_height(uv + vec2f(0.008, 0.022));
    let exposure = 0.62 - 1.7 * depth + 3.6 * slope + 1.0 * uv.y;
    let lit = 0.4 * smoothstep(-0.1, 0.7, exposure) + 0.35 * smoothstep(0.42, 0.46, exposure) + 0.25 * smoothstep(0.66, 0.7, exposure);
    let cloud = mix(globals.cloud_shade, globals.cloud_light, lit);
    return mix(high, cloud, smoothstep(0.0, 0.008, depth) * smoothstep(-0.005, 0.07, height));
}

@fragment
fn sky(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    let height = max(direction.y, 0.0);
    let pixel = max(length(fwidth(direction)) * 0.7, 1e-6);
    // Mixed as paint is, and not as light.
    let low = mix(sqrt(globals.horizon), sqrt(globals.haze), smoothstep(0.0, 1.0, min(height * 9.0, 1.0)));
    var color = mix(low, sqrt(globals.sky), 1.0 - exp(-7.0 * max(height - 0.05, 0.0)));
    color *= color;
    if has(STARS) {
        color += vec3f(0.85, 0.9, 1.0) * starlight(direction, pixel) * globals.stars * smoothstep(0.01, 0.1, height);
    }
    if has(SUN) {
        let radius = 0.04 * globals.sun_size;
        let away = distance(direction, globals.sun_direction);
        let glow = 0.22 * exp(-away / radius * 0.7) + 0.05 * exp(-away / radius * 0.16);
        color = mix(color, globals.sun_color, max(glow, saturate((radius - away) / pixel + 0.5)));
    }
    if has(CLOUDS) {
        color = with_clouds(color, direction, height);
    }
    return sky_output(color, height);
}

// Fog lies in a layer, which is deeper the thicker it is, and endless at the horizon.
fn sky_output(color: vec3f, height: f32) -> vec4f {
    let distance = globals.fog_start + (2.0 + 150.0 * globals.fog_density) / max(height, 1e-3);
    return fogged_output(color, distance);
}

// It covers the frame, and is cropped evenly where their shapes differ.
@fragment
fn flat_picture(ray: Ray) -> @location(0) vec4f {
    let fitted = globals.picture_size / vec2f(textureDimensions(picture));
    let uv = (ray.clip.xy / globals.picture_size - 0.5) * fitted / max(fitted.x, fitted.y) + 0.5;
    return scene_output(textureSample(picture, clamp_sampler, uv).rgb);
}

// Its middle is behind the stage.
@fragment
fn panorama(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    let uv = vec2f(atan2(direction.x, -direction.z) / TAU + 0.5, clamp(0.5 - 2.0 * asin(direction.y) / TAU, 0.002, 0.998));
    let level = log2(length(dpdy(direction)) * f32(textureDimensions(picture).x) / TAU);
    return sky_output(textureSampleLevel(picture, repeat_sampler, uv, level).rgb, direction.y);
}
