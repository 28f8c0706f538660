//! How characters are drawn.

use glam::{Vec2, Vec3};

use super::field::fields;
use super::value::choice;
use super::{AssetKind, AssetPath, Id, Unit};
use crate::base::color::Color;

choice! {
    /// What a material is, which decides how Koma's look treats it.
    pub enum Role {
        Face "Face",
        Brow "Brow",
        Eye "Eye",
        Mouth "Mouth",
        Hair "Hair",
        Skin "Skin",
        Cloth "Cloth",
    }
}

choice! {
    /// How a look's matcap meets the character's colours.
    pub enum Blend {
        Multiply "Multiply",
        Add "Add",
    }
}

fields! {
    /// How an actor is shaded and outlined. A character has these as their usual values, and any cut can set them for
    /// one actor.
    pub struct Shading keyed as ShadingTracks {
        koma_look: bool = true => ("Koma's look", "Off, the model is drawn as its author set it up."),
        light_turn: f32 = 0.0
            => ("Turn light", "Cheats this actor's light round the picture, anticlockwise.", Unit::Degrees, -3600.0..=3600.0),
        light_tilt: f32 = 0.0
            => ("Tilt light", "Cheats this actor's light away from the camera, for more shade.", Unit::Degrees, -180.0..=180.0),
        tint: Color = Color::WHITE => ("Light tint", "Cheats the colour of the light on this actor."),
        shade: f32 = 1.0 => ("Shade", "How dark the matcap's shade falls.", Unit::Amount, 0.0..=1.0),
        flatten: f32 = 1.0
            => ("Flatten face", "Shades the face as if it faced the camera, which clears blotches round the nose and mouth.", Unit::Amount, 0.0..=1.0),
        nose: f32 = 0.8 => ("Nose line", "Draws the nose of a flattened face as one stroke.", Unit::Amount, 0.0..=1.0),
        cartoon: f32 = 1.0 => ("Cartoon map", "How strongly the materials' cartoon maps apply.", Unit::Amount, 0.0..=1.0),
        outline: f32 = 0.0024 => ("Outline", "The line's width, as a share of the picture's height.", Unit::Share, 0.0..=0.02),
        brows: f32 = 0.9 => ("Brows show", "How clearly the brows show through the actor's own hair.", Unit::Amount, 0.0..=1.0),
        eyes: f32 = 0.0 => ("Eyes show", "How clearly the eyes show through the actor's own hair.", Unit::Amount, 0.0..=1.0),
        rim: f32 = 0.25 => ("Rim light", "A thin light along the edge that is turned from the main light.", Unit::Amount, 0.0..=1.0),
        rim_color: Color = Color::hex(0xdfeaff) => ("Rim colour", "The rim light's colour."),
    }
}

fields! {
    /// A lit sphere. A surface takes the colour of the point on it that faces the same way, as the camera sees it.
    pub struct Matcap {
        angle: f32 = 42.0 => ("Light angle", "Where the light stands round the picture: zero is the right, and 90 the top.", Unit::Degrees, -180.0..=180.0),
        tilt: f32 = 44.0 => ("Light tilt", "Zero lights from the camera, 90 from the side and 180 from behind.", Unit::Degrees, 0.0..=180.0),
        lit: Color = Color::WHITE => ("Lit tone", "The colour where the light falls."),
        shade: Color = Color::hex(0xcdc8e2) => ("Shade tone", "The colour of the first shade."),
        shade_edge: f32 = 0.36 => ("Shade edge", "Higher gives more shade.", Unit::Amount, -1.0..=1.0),
        deep: Color = Color::hex(0xb2afd6) => ("Deep tone", "The colour of the second, deeper shade."),
        deep_edge: f32 = -0.3 => ("Deep edge", "Higher gives more deep shade.", Unit::Amount, -1.0..=1.0),
        softness: f32 = 0.01 => ("Softness", "Blurs the edges between tones.", Unit::Amount, 0.0..=1.0),
        gain: f32 = 1.0 => ("Gain", "Multiplies every tone, or the picture.", Unit::Amount, 0.0..=4.0),
        highlight: f32 = 0.3 => ("Highlight", "How bright the highlight is. In the characters' light it falls on hair.", Unit::Amount, 0.0..=1.0),
        highlight_size: f32 = 0.09 => ("Highlight size", "The highlight's thickness.", Unit::Amount, 0.0..=1.0),
        highlight_stretch: f32 = 0.85 => ("Stretch", "Draws the highlight out sideways, from a spot to a ring.", Unit::Amount, 0.0..=1.0),
        picture: Option<AssetPath> = None
            => ("Picture", "A picture of a sphere, in place of the tones and the highlight.", Unit::File(AssetKind::Image)),
    }
}

fields! {
    /// What an artist has set for one of a character's materials.
    pub struct MaterialLook {
        /// What the material is. `None` leaves it to be guessed from the material's name.
        role: Option<Role> = None,
        outline: f32 = 1.0 => ("Outline", "Multiplies the actor's outline width. Zero draws none.", Unit::Amount, 0.0..=4.0),
        own_ink: bool = false => ("Own colour", "Off, the outline is a dark shade of the surface beside it."),
        ink: Color = Color::hex(0x2a1f2b) => ("Outline colour", "Used when the material has its own colour."),
        shine: f32 = 0.0 => ("Shine", "Gives the matcap's highlight to a material that is not hair, such as armour.", Unit::Amount, 0.0..=1.0),
        cartoon_map: Option<AssetPath> = None
            => ("Cartoon map", "White changes nothing. Less red forces shade, less green hides the highlight, and less blue draws lines.",
                Unit::File(AssetKind::Image)),
    }
}

fields! {
    /// A status, such as frozen, or a nearby light: a second matcap over an actor, by a weight that a cut sets.
    pub struct Look {
        /// What its tracks are named by.
        id: Id<Look> = Id::new(),
        name: String = String::new() => ("Name", "What the look is called."),
        blend: Blend = Blend::Multiply => ("Blend", "Multiplying tints and darkens; adding makes a glow.", Unit::Choice(Blend::LABELS)),
        drain: f32 = 0.0 => ("Drain colour", "Turns the character's own colours grey first.", Unit::Amount, 0.0..=1.0),
        wash: f32 = 0.0 => ("Wash", "Evens the character's own colours out to one pale tone first.", Unit::Amount, 0.0..=1.0),
        dim: Color = Color::WHITE => ("Dim to", "Multiplies the character first, so that an added glow shows even on white."),
        speckle: f32 = 0.0 => ("Speckle", "Mottles the surface, like stone.", Unit::Amount, 0.0..=1.0),
        ink_amount: f32 = 1.0 => ("Change outline", "How far the outline takes the look's colour.", Unit::Amount, 0.0..=1.0),
        ink: Color = Color::hex(0x2a1f2b) => ("Outline colour", "The outline's colour under this look."),
        /// The sphere that is multiplied with, or added to, the character.
        matcap: Matcap = Matcap::default(),
    }
}

impl Look {
    /// What a cut's track calls a look of the project's. A built-in look is called by its name.
    pub fn track_name(&self) -> String {
        format!("{:?}", self.id)
    }
}

impl Matcap {
    /// The unit direction towards the light, in view space.
    pub fn light(&self) -> Vec3 {
        let angle = self.angle.to_radians();
        let tilt = self.tilt.to_radians();
        (Vec2::from_angle(angle) * tilt.sin()).extend(tilt.cos())
    }
}
