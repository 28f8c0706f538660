struct Transition {
    // Dotted with a pixel's (x, y, 1): at one and above the outgoing picture shows, and at zero and below it is gone.
    wipe: vec3f,
    // Of the outgoing picture.
    opacity: f32,
}

@group(0) @binding(0) var<uniform> transition: Transition;
@group(0) @binding(1) var outgoing: texture_2d<f32>;
@group(0) @binding(2) var incoming: texture_2d<f32>;

// Both pictures are premultiplied, so alpha mixes as colour does.
@fragment
fn mix_pictures(in: Fullscreen) -> @location(0) vec4f {
    let pixel = vec2u(in.clip.xy);
    let remaining = transition.opacity * smoothstep(0.0, 1.0, dot(transition.wipe, vec3f(in.clip.xy, 1.0)));
    return mix(textureLoad(incoming, pixel, 0), textureLoad(outgoing, pixel, 0), remaining);
}
