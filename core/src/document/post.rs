//! Post effects.

use super::field::fields;
use super::{Actor, AssetKind, AssetPath, Field, Id, Unit};
use crate::base::color::Color;

fields! {
    /// What is done to the whole picture. A number that is zero by default is an effect's amount, and switches it on.
    ///
    /// Every number and colour here reaches the post shader under its own name.
    pub struct Post keyed as PostTracks {
        blur: f32 = 0.0 => ("Blur", "Blurs what is nearer or farther than the focus.", Unit::Amount, 0.0..=1.0),
        focus: Option<Id<Actor>> = None => ("Focus on", "Whose head stays sharp. With nobody, the camera's target does."),
        focus_depth: f32 = 0.8 => ("Sharp depth", "How deep the part that stays sharp is.", Unit::Metres, 0.0..=1000.0),

        bloom: f32 = 0.0 => ("Bloom", "Makes bright parts glow.", Unit::Amount, 0.0..=2.0),
        bloom_threshold: f32 = 0.7 => ("Glow above", "How bright a part must be to glow. White is one.", Unit::Amount, 0.0..=2.0),
        bloom_spread: f32 = 0.6 => ("Glow spread", "How far the glow reaches.", Unit::Amount, 0.0..=1.0),

        exposure: f32 = 0.0 => ("Exposure", "In stops: one doubles the light.", Unit::Amount, -3.0..=3.0),
        contrast: f32 = 0.0 => ("Contrast", "Pushes tones away from middle grey, or towards it.", Unit::Amount, -0.9..=1.0),
        saturation: f32 = 0.0 => ("Saturation", "At minus one the picture is grey.", Unit::Amount, -1.0..=1.0),
        tint: f32 = 0.0 => ("Tint", "Multiplies the picture by the tint colour.", Unit::Amount, 0.0..=1.0),
        tint_color: Color = Color::hex(0xffdcb0) => ("Tint colour", "The colour that white becomes under a full tint."),
        lut: Option<AssetPath> = None => ("LUT", "A .cube file, or a PNG strip or grid. It follows the other grading.", Unit::File(AssetKind::Lut)),
        lut_weight: f32 = 1.0 => ("LUT weight", "How far the LUT applies.", Unit::Amount, 0.0..=1.0),

        aberration: f32 = 0.0 => ("Aberration", "Parts red and green from blue towards the edges.", Unit::Amount, -0.5..=0.5),
        aberration_edge: f32 = 0.0 => ("At the corners", "Aberration that grows faster towards the corners.", Unit::Amount, -0.5..=0.5),
        vignette: f32 = 0.0 => ("Vignette", "Shades the picture's edges.", Unit::Amount, 0.0..=1.0),
        vignette_color: Color = Color::hex(0x0c0a14) => ("Vignette colour", "The colour that the edges take."),
        vignette_size: f32 = 0.45 => ("Clear middle", "How far towards the corners the picture stays clear.", Unit::Amount, 0.0..=1.0),
        vignette_softness: f32 = 0.6 => ("Vignette edge", "How far the vignette takes to come in.", Unit::Amount, 0.0..=1.0),

        noise: f32 = 0.0 => ("Noise", "Film grain, new on every frame.", Unit::Amount, 0.0..=1.0),
        scratches: f32 = 0.0 => ("Scratches", "Dark lines down the picture, as on worn film.", Unit::Amount, 0.0..=1.0),
        scratch_intensity: f32 = 0.8 => ("Scratch rarity", "The level of noise at which a scratch appears. Higher gives fewer.", Unit::Amount, 0.0..=1.0),
        scratch_smooth: f32 = 0.04 => ("Scratch width", "How soft and wide each scratch is.", Unit::Amount, 0.01..=0.1),
        scratch_drift: f32 = 0.3 => ("Scratch drift", "How fast scratches wander sideways.", Unit::Amount, -10.0..=10.0),
        scratch_flicker: f32 = 2.5 => ("Scratch flicker", "How fast scratches come and go.", Unit::Amount, 0.0..=10.0),

        letterbox: f32 = 0.0 => ("Letterbox", "The share of the picture's height that each black bar covers.", Unit::Amount, 0.0..=0.4),
        fade: f32 = 0.0 => ("Fade", "Fades the picture, but not its subtitles, to a colour.", Unit::Amount, 0.0..=1.0),
        fade_color: Color = Color::hex(0) => ("Fade colour", "The colour that the picture fades to."),
    }
}

impl Post {
    /// The fields in titled groups, in order.
    pub fn sections() -> impl Iterator<Item = (&'static str, &'static [Field])> {
        const STARTS: [(&str, &str); 6] = [
            ("Depth of field", "blur"),
            ("Bloom", "bloom"),
            ("Colour", "exposure"),
            ("Lens", "aberration"),
            ("Film", "noise"),
            ("Frame", "letterbox"),
        ];
        let groups = Self::FIELDS.chunk_by(|_, next| STARTS.iter().all(|(_, first)| *first != next.name));
        STARTS.into_iter().map(|(title, _)| title).zip(groups)
    }
}
