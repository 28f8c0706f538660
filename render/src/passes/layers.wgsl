struct Layer {
    // The picture's pixel that the sprite's first texel lies on.
    top_left: vec2i,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var sprite: texture_2d<f32>;

// The last texel goes on for ever, so one is enough for a fade.
@fragment
fn draw_sprite(in: Fullscreen) -> @location(0) vec4f {
    let texel = textureLoad(sprite, min(vec2i(in.clip.xy) - layer.top_left, vec2i(textureDimensions(sprite)) - 1), 0);
    return vec4f(texel.rgb, texel.a * layer.opacity);
}
