// A crowd's far members, as cards cut from an atlas, and every member's shadow.

struct Troupe {
    // From the crowd's own space to the eye's place.
    rows: mat3x4f,
    // In the crowd's space.
    eye: vec3f,
    beyond: f32,
    tint: vec3f,
    seconds: f32,
    middle: vec3f,
    metres: f32,
    // Views and poses.
    tiles: vec2f,
    pitch: f32,
}

@group(1) @binding(0) var<uniform> troupe: Troupe;
@group(1) @binding(1) var<storage> polygons: array<vec2f>;
@group(1) @binding(2) var atlas: texture_2d<f32>;

struct Member {
    @location(0) position_and_heading: vec4f,
    @location(1) tint_and_scale: vec4f,
    // Seconds: a cycle's length, how often one starts, and when one does. Then the radians that it is dyed by.
    @location(2) timing: vec4f,
}

struct Card {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // In the atlas, or from -1 to 1 across a shadow.
    @location(1) uv: vec2f,
    // With the dye. Negative for a shadow.
    @location(2) @interpolate(flat) tint: vec4f,
}

fn card_at(own: vec3f, uv: vec2f, tint: vec4f) -> Card {
    let position = vec4f(own, 1.0) * troupe.rows;
    return Card(globals.eye_to_clip * vec4f(position, 1.0), position, uv, tint);
}

// Corners zero to seven are the card's, and the next four the shadow's.
@vertex
fn place(@builtin(vertex_index) corner: u32, member: Member) -> Card {
    let foot = member.position_and_heading.xyz;
    let scale = member.tint_and_scale.w;
    let to_eye = troupe.eye - foot;
    if corner >= 8u {
        let across = vec2f(f32(corner & 1u), f32((corner >> 1u) & 1u)) * 2.0 - 1.0;
        return card_at(foot + vec3f(across.x * 0.15, 0.008, across.y * 0.15) * troupe.metres * scale, across, vec4f(-1.0));
    }
    let bearing = atan2(to_eye.x, to_eye.z + 1e-6);
    let turns = fract((bearing - member.position_and_heading.w) / TAU);
    let since = troupe.seconds - member.timing.z;
    let share = (since - member.timing.y * floor(since / member.timing.y)) / member.timing.x;
    let tile = vec2u(floor(vec2f(turns, select(0.0, share, share < 1.0)) * troupe.tiles + vec2f(0.5, 0.0))) % vec2u(troupe.tiles);
    let place = polygons[(tile.y * u32(troupe.tiles.x) + tile.x) * 8u + corner];
    // It leans back as its camera did, and further under a high eye, from which it would be seen edge on.
    let lean = max(troupe.pitch, 0.5 * atan2(to_eye.y - troupe.middle.y, length(to_eye.xz) + 1e-6));
    let right = vec3f(cos(bearing), 0.0, -sin(bearing));
    let up = vec3f(right.z * sin(lean), cos(lean), -right.x * sin(lean));
    let facing = vec2f(sin(member.position_and_heading.w), cos(member.position_and_heading.w));
    let middle = vec3f(dot(troupe.middle.xz, facing.yx), troupe.middle.y, dot(troupe.middle.zx, facing.yx * vec2f(1.0, -1.0)));
    // A member who is drawn as a model has a card of no size.
    let size = select(troupe.metres, 0.0, length(to_eye) < troupe.beyond);
    let own = foot + (middle + (right * (place.x - 0.5) + up * (0.5 - place.y)) * size) * scale;
    return card_at(own, (vec2f(tile) + place) / troupe.tiles, vec4f(member.tint_and_scale.rgb * troupe.tint * flat_light(), member.timing.w));
}

@fragment
fn paint(card: Card) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(atlas));
    // Below eight texels a tile would run into its neighbours.
    let level = min(log2(max(length(dpdy(card.uv) * size), 1e-6)) - 0.5, log2(size.x / troupe.tiles.x / 8.0));
    let texel = textureSampleLevel(atlas, clamped, card.uv, level);
    var alpha = saturate((texel.a - 0.42) / max(fwidth(texel.a), 1e-4) + 0.5);
    var color = dyed(texel.rgb, card.tint.a) * card.tint.rgb;
    if card.tint.r < 0.0 {
        alpha = select(0.0, 0.25, dot(card.uv, card.uv) < 1.0 && globals.shadow > 0.0);
        color = vec3f(0.03, 0.03, 0.08) * flat_light();
    }
    if alpha <= 0.0 {
        discard;
    }
    return vec4f(to_scene(fogged(under_clouds(color, card.position), length(card.position))), alpha);
}
