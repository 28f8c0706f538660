// A crowd's far members, as billboards cut from an atlas, and every member's shadow.

struct ImposterBatch {
    // From the crowd's own space to the eye's place.
    crowd_to_eye: mat3x4f,
    // In the crowd's space.
    eye: vec3f,
    // Members nearer than this are drawn as models.
    min_distance: f32,
    tint: vec3f,
    seconds: f32,
    // The point of the model that is in the middle of a tile, and how wide a tile is there.
    tile_center: vec3f,
    tile_metres: f32,
    // Views and poses.
    tiles: vec2f,
    // Radians that the atlas's cameras looked down by.
    pitch: f32,
}

@group(1) @binding(0) var<uniform> batch: ImposterBatch;
@group(1) @binding(1) var<storage> polygons: array<vec2f>;
@group(1) @binding(2) var atlas: texture_2d<f32>;

struct Member {
    @location(0) position_and_heading: vec4f,
    @location(1) tint_and_scale: vec4f,
    // Seconds: a cycle's length, how often one starts, and when one does. Then the radians that it is dyed by.
    @location(2) timing: vec4f,
}

struct Billboard {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // In the atlas, or from -1 to 1 across a shadow.
    @location(1) uv: vec2f,
    // With the dye. Negative for a shadow.
    @location(2) @interpolate(flat) tint: vec4f,
}

fn billboard_at(in_crowd: vec3f, uv: vec2f, tint: vec4f) -> Billboard {
    let position = vec4f(in_crowd, 1.0) * batch.crowd_to_eye;
    return Billboard(globals.eye_to_clip * vec4f(position, 1.0), position, uv, tint);
}

// Corners zero to seven are the billboard's, and the next four the shadow's.
@vertex
fn imposter_vertex(@builtin(vertex_index) corner: u32, member: Member) -> Billboard {
    let foot = member.position_and_heading.xyz;
    let scale = member.tint_and_scale.w;
    let to_eye = batch.eye - foot;
    if corner >= 8u {
        let across = vec2f(f32(corner & 1u), f32((corner >> 1u) & 1u)) * 2.0 - 1.0;
        return billboard_at(foot + vec3f(across.x * 0.15, 0.008, across.y * 0.15) * batch.tile_metres * scale, across, vec4f(-1.0));
    }
    let bearing = atan2(to_eye.x, to_eye.z + 1e-6);
    let turns = fract((bearing - member.position_and_heading.w) / TAU);
    let since = batch.seconds - member.timing.z;
    let share = (since - member.timing.y * floor(since / member.timing.y)) / member.timing.x;
    let tile = vec2u(floor(vec2f(turns, select(0.0, share, share < 1.0)) * batch.tiles + vec2f(0.5, 0.0))) % vec2u(batch.tiles);
    let in_tile = polygons[(tile.y * u32(batch.tiles.x) + tile.x) * 8u + corner];
    // It leans back as its camera did, and further under a high eye, from which it would be seen edge on.
    let lean = max(batch.pitch, 0.5 * atan2(to_eye.y - batch.tile_center.y, length(to_eye.xz) + 1e-6));
    let right = vec3f(cos(bearing), 0.0, -sin(bearing));
    let up = vec3f(right.z * sin(lean), cos(lean), -right.x * sin(lean));
    let facing = vec2f(sin(member.position_and_heading.w), cos(member.position_and_heading.w));
    let center = vec3f(dot(batch.tile_center.xz, facing.yx), batch.tile_center.y, dot(batch.tile_center.zx, facing.yx * vec2f(1.0, -1.0)));
    // A member who is drawn as a model has a billboard of no size.
    let size = select(batch.tile_metres, 0.0, length(to_eye) < batch.min_distance);
    let in_crowd = foot + (center + (right * (in_tile.x - 0.5) + up * (0.5 - in_tile.y)) * size) * scale;
    return billboard_at(in_crowd, (vec2f(tile) + in_tile) / batch.tiles, vec4f(member.tint_and_scale.rgb * batch.tint * flat_light(), member.timing.w));
}

@fragment
fn imposter_fragment(billboard: Billboard) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(atlas));
    // Below eight texels a tile would run into its neighbours.
    let level = min(log2(max(length(dpdy(billboard.uv) * size), 1e-6)) - 0.5, log2(size.x / batch.tiles.x / 8.0));
    let texel = textureSampleLevel(atlas, clamp_sampler, billboard.uv, level);
    var alpha = saturate((texel.a - 0.42) / max(fwidth(texel.a), 1e-4) + 0.5);
    var color = apply_dye(texel.rgb, billboard.tint.a) * billboard.tint.rgb;
    if billboard.tint.r < 0.0 {
        alpha = select(0.0, 0.25, dot(billboard.uv, billboard.uv) < 1.0 && globals.shadow > 0.0);
        color = vec3f(0.03, 0.03, 0.08) * flat_light();
    }
    if alpha <= 0.0 {
        discard;
    }
    return vec4f(to_scene(apply_fog(apply_cloud_shadows(color, billboard.position, vec3f(0.0, 0.5, 0.0)), length(billboard.position))), alpha);
}
