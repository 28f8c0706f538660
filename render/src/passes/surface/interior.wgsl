// A room behind a flat pane. A set has no matcap and no cartoon map, so their slots hold the room and the window.

// Where a point on a box from -1 to 1 is in a cross. The pane is at a Z of -1.
fn cross_uv(point: vec3f) -> vec2f {
    let reach = abs(point);
    var tile = vec2f(1.0);
    var in_tile = vec2f(point.x, -point.y);
    if reach.x >= max(reach.y, point.z) {
        tile.x += sign(point.x);
        in_tile.x = -sign(point.x) * point.z;
    } else if reach.y >= point.z {
        tile.y -= sign(point.y);
        in_tile.y = sign(point.y) * point.z;
    }
    return (tile + 0.5 + in_tile * 0.492) / vec2f(4.0, 3.0);
}

fn interior(surface: Surface) -> vec3f {
    let view = safe_normalize(surface.position);
    let pane_normal = shading_normal(surface, surface.uvs, true);
    let normal = faceForward(pane_normal, view, pane_normal);
    let right = safe_normalize(cross(vec3f(0.0, 1.0, 1e-4), normal));
    let up = cross(normal, right);
    // The pane runs from -1 to 1 each way, and its size in metres comes of how fast that changes.
    let pane = surface.uvs.zw;
    let metres = vec2f(dot(surface.position, right), dot(surface.position, up));
    let half_pane = fwidth(metres) / max(fwidth(pane), vec2f(1e-7));
    let half_room = vec3f(max(half_pane * 1.2, vec2f(1.15, 1.0)), globals.room_depth / 2.0);
    let start = vec3f(pane * half_pane / half_room.xy, -1.0);
    let way = vec3f(dot(view, right), dot(view, up), -dot(view, normal)) / half_room;
    let walls = (select(vec3f(-1.0), vec3f(1.0), way >= vec3f(0.0)) - start) / select(way, vec3f(1e-9), way == vec3f(0.0));
    let point = start + way * min(walls.x, min(walls.y, walls.z));
    let level = log2(max(length(fwidth(start.xy)) * f32(textureDimensions(light_matcap).x) / 8.0, 1.0));
    let room = textureSampleLevel(light_matcap, style_sampler, cross_uv(point), min(level, 4.0)).rgb;
    let window = textureSample(cartoon_map, style_sampler, pane * vec2f(0.5, -0.5) + 0.5);

    // No two rooms are lit quite alike.
    let middle = surface.position + globals.eye - right * pane.x * half_pane.x - up * pane.y * half_pane.y;
    let odd = 0.5 + 0.5 * sin(dot(middle, vec3f(2.3, 1.7, 3.1)));
    let lamp = mix(vec3f(1.25, 0.72, 0.3), vec3f(1.45, 1.1, 0.6), odd);
    let inside = room * mix(flat_light() * vec3f(0.3, 0.33, 0.42), lamp, globals.room_lamps);
    let curtains = window.rgb * mix(flat_light() * 0.8, lamp * vec3f(0.95, 0.8, 0.7), globals.room_lamps);
    // By day the glass has two streaks of sky on it.
    let slant = fract(0.22 * (pane.x - 0.7 * pane.y) + 0.45 + 0.2 * odd);
    let streaks = antialiased_step(max(0.06 - abs(slant - 0.4), 0.015 - abs(slant - 0.52)));
    return mix(mix(inside, curtains, window.a), globals.haze, (0.1 + 0.22 * streaks) * (1.0 - globals.room_lamps));
}
