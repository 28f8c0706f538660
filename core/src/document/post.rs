//! Post effects.

use super::field::fields;
use super::{Actor, AssetKind, AssetPath, Field, Id, Unit};
use crate::base::Label;
use crate::base::color::Color;

fields! {
    /// What is done to the whole picture. A number that is zero by default is an effect's amount, and switches it on.
    ///
    /// Every number and colour here reaches the post shader under its own name.
    pub struct Post keyed as PostTracks {
        blur: f32 = 0.0 => ("post-blur", Unit::Amount, 0.0..=1.0),
        focus: Option<Id<Actor>> = None => ("post-focus"),
        focus_depth: f32 = 0.8 => ("post-focus-depth", Unit::Metres, 0.0..=1000.0),

        bloom: f32 = 0.0 => ("post-bloom", Unit::Amount, 0.0..=2.0),
        bloom_threshold: f32 = 0.7 => ("post-bloom-threshold", Unit::Amount, 0.0..=2.0),
        bloom_spread: f32 = 0.6 => ("post-bloom-spread", Unit::Amount, 0.0..=1.0),

        exposure: f32 = 0.0 => ("post-exposure", Unit::Amount, -3.0..=3.0),
        contrast: f32 = 0.0 => ("post-contrast", Unit::Amount, -0.9..=1.0),
        saturation: f32 = 0.0 => ("post-saturation", Unit::Amount, -1.0..=1.0),
        tint: f32 = 0.0 => ("post-tint", Unit::Amount, 0.0..=1.0),
        tint_color: Color = Color::hex(0xffdcb0) => ("post-tint-color"),
        lut: Option<AssetPath> = None => ("post-lut", Unit::File(AssetKind::Lut)),
        lut_weight: f32 = 1.0 => ("post-lut-weight", Unit::Amount, 0.0..=1.0),

        aberration: f32 = 0.0 => ("post-aberration", Unit::Amount, -0.5..=0.5),
        aberration_edge: f32 = 0.0 => ("post-aberration-edge", Unit::Amount, -0.5..=0.5),
        vignette: f32 = 0.0 => ("post-vignette", Unit::Amount, 0.0..=1.0),
        vignette_color: Color = Color::hex(0x0c0a14) => ("post-vignette-color"),
        vignette_size: f32 = 0.45 => ("post-vignette-size", Unit::Amount, 0.0..=1.0),
        vignette_softness: f32 = 0.6 => ("post-vignette-softness", Unit::Amount, 0.0..=1.0),

        noise: f32 = 0.0 => ("post-noise", Unit::Amount, 0.0..=1.0),
        scratches: f32 = 0.0 => ("post-scratches", Unit::Amount, 0.0..=1.0),
        scratch_intensity: f32 = 0.8 => ("post-scratch-intensity", Unit::Amount, 0.0..=1.0),
        scratch_smooth: f32 = 0.04 => ("post-scratch-smooth", Unit::Amount, 0.01..=0.1),
        scratch_drift: f32 = 0.3 => ("post-scratch-drift", Unit::Amount, -10.0..=10.0),
        scratch_flicker: f32 = 2.5 => ("post-scratch-flicker", Unit::Amount, 0.0..=10.0),

        letterbox: f32 = 0.0 => ("post-letterbox", Unit::Amount, 0.0..=0.4),
        fade: f32 = 0.0 => ("post-fade", Unit::Amount, 0.0..=1.0),
        fade_color: Color = Color::hex(0) => ("post-fade-color"),
    }
}

impl Post {
    /// The fields in titled groups, in order.
    pub fn sections() -> impl Iterator<Item = (Label, &'static [Field])> {
        const STARTS: [(Label, &str); 6] = [
            (label!("post-section-depth-of-field"), "blur"),
            (label!("post-section-bloom"), "bloom"),
            (label!("post-section-colour"), "exposure"),
            (label!("post-section-lens"), "aberration"),
            (label!("post-section-film"), "noise"),
            (label!("post-section-frame"), "letterbox"),
        ];
        let groups = Self::FIELDS.chunk_by(|_, next| STARTS.iter().all(|(_, first)| *first != next.name));
        STARTS.into_iter().map(|(title, _)| title).zip(groups)
    }
}
