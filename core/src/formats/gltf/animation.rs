//! glTF's animations, as clips.

use super::file::{File, lookup};
use super::schema::AnimationSampler;
use crate::formats::{ParseError, ParseResult, messages};
use crate::model::{Channel, Clip, Curve, Interpolation, Part, Property};

pub(super) fn read(file: &File, index: usize, order: &[usize], parts: &[Part]) -> ParseResult<Clip> {
    let source = &file.root.animations[index];
    let mut channels = Vec::new();
    for (number, channel) in source.channels.iter().enumerate() {
        let place = format!("animations[{index}].channels[{number}]");
        // A channel with no node belongs to an extension.
        let Some(node) = channel.target.node.0 else { continue };
        let node = *lookup(order, node, "node", &place)?;
        let (property, width) = match channel.target.path.as_str() {
            "translation" => (Property::Translation(node), 3),
            "rotation" => (Property::Rotation(node), 4),
            "scale" => (Property::Scale(node), 3),
            "weights" => match parts.iter().find(|part| part.node == node && !part.weights.is_empty()) {
                Some(part) => (Property::Weights(part.weights.start), part.weights.len()),
                None => continue,
            },
            _ => continue,
        };
        let curve = read_curve(file, lookup(&source.samplers, channel.sampler, "sampler", &place)?, width, &place)?;
        if !curve.times.is_empty() {
            channels.push(Channel { property, curve });
        }
    }
    Ok(Clip::new(source.name.clone().unwrap_or_default(), channels))
}

fn read_curve(file: &File, sampler: &AnimationSampler, width: usize, place: &str) -> ParseResult<Curve> {
    let (interpolation, values_per_key) = match sampler.interpolation.as_deref() {
        Some("STEP") => (Interpolation::Step, 1),
        Some("LINEAR") | None => (Interpolation::Linear, 1),
        Some("CUBICSPLINE") => (Interpolation::CubicSpline, 3),
        Some(other) => return Err(ParseError::at(place, messages::gltf_bad_interpolation(other))),
    };
    let times = file.floats(sampler.input, place)?.values;
    let values = file.floats(sampler.output, place)?.values;
    let needed = times.len() * values_per_key * width;
    if values.len() < needed {
        return Err(ParseError::at(place, messages::gltf_wrong_key_values(times.len(), needed, values.len())));
    }
    if !times.is_sorted() {
        return Err(ParseError::at(place, messages::gltf_keys_out_of_order()));
    }
    Ok(Curve { interpolation, times, width, values })
}
