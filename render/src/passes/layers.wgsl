struct Layer {
    // The picture's pixel that the texture's first lies on.
    corner: vec2i,
    opacity: f32,
    // A wipe keeps the pixels for which this, dotted with (x, y, 1), is above one half.
    keep: vec3f,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var source: texture_2d<f32>;

// The last texel goes on for ever, so one is enough for a veil.
@fragment
fn lay(corner: Corner) -> @location(0) vec4f {
    let texel = textureLoad(source, min(vec2i(corner.clip.xy) - layer.corner, vec2i(textureDimensions(source)) - 1), 0);
    return vec4f(texel.rgb, texel.a * layer.opacity * smoothstep(0.0, 1.0, dot(layer.keep, vec3f(corner.clip.xy, 1.0))));
}
