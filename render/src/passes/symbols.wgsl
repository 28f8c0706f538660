// Each symbol is a distance field on a square from -1 to 1.

struct Billboard {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) kind_and_opacity: vec2f,
}

@vertex
fn symbol_vertex(@builtin(vertex_index) index: u32, @location(0) center_and_size: vec4f, @location(1) kind_and_opacity: vec2f) -> Billboard {
    let corner = vec2f(f32((0x16u >> index) & 1u), f32((0x34u >> index) & 1u)) * 2.0 - 1.0;
    let position = center_and_size.xyz + (safe_normalize(globals.right) * corner.x + safe_normalize(globals.up) * corner.y) * center_and_size.w;
    return Billboard(globals.eye_to_clip * vec4f(position, 1.0), corner, kind_and_opacity);
}

// A ball with a cone on top.
fn drop_distance(point: vec2f) -> f32 {
    let from_ball = vec2f(abs(point.x), point.y + 0.36);
    let side = vec2f(0.91, 0.41);
    return select(length(from_ball), dot(from_ball, side), from_ball.y * side.x > from_ball.x * side.y) - 0.5;
}

// Four veins, each bowed towards the middle and tapering to its ends.
fn vein_distance(point: vec2f) -> f32 {
    let folded = abs(mat2x2f(0.96, 0.28, -0.28, 0.96) * point);
    let from_corner = folded - 0.68;
    let along = dot(from_corner / max(length(from_corner), 1e-6), vec2f(-0.7071));
    return max(abs(length(from_corner) - 0.5) - 0.045 - 0.16 * (along - 0.62), 0.5 * (0.62 - along));
}

@fragment
fn symbol_fragment(billboard: Billboard) -> @location(0) vec4f {
    let is_drop = billboard.kind_and_opacity.x < 0.5;
    let distance = select(vein_distance(billboard.point), drop_distance(billboard.point), is_drop);
    let pixel = max(length(fwidth(billboard.point)) * 0.7, 1e-5);
    var fill = vec3f(0.9, 0.02, 0.04);
    var edge = vec3f(1.0, 0.9, 0.88);
    if is_drop {
        let shine = saturate(0.5 - (length((billboard.point - vec2f(-0.19, -0.3)) * vec2f(1.0, 0.5)) - 0.1) / pixel);
        fill = mix(mix(vec3f(0.25, 0.6, 1.0), vec3f(0.7, 0.9, 1.0), saturate(billboard.point.y * 0.8 + 0.7)), vec3f(1.0), shine);
        edge = vec3f(0.02, 0.08, 0.3);
    }
    let alpha = saturate(0.5 - (distance - 0.045) / pixel) * billboard.kind_and_opacity.y;
    if alpha <= 0.0 {
        discard;
    }
    // A symbol is read, not lit; it only dims a little with the scene.
    let light = 0.6 + 0.4 * min(luma(globals.light_color + globals.ambient_sky), 1.0);
    return vec4f(to_scene(mix(edge, fill, saturate(0.5 - distance / pixel)) * light), alpha);
}
