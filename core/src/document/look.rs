//! How characters are drawn.

use glam::{Vec2, Vec3};

use super::field::fields;
use super::value::choice;
use super::{AssetKind, AssetPath, Id, Unit};
use crate::base::color::Color;

choice! {
    /// What a material is, which decides how Koma's look treats it.
    pub enum Role {
        Face "role-face",
        Brow "role-brow",
        Eye "role-eye",
        Mouth "role-mouth",
        Hair "role-hair",
        Skin "role-skin",
        Cloth "role-cloth",
    }
}

choice! {
    /// How a look's matcap meets the character's colours.
    pub enum Blend {
        Multiply "blend-multiply",
        Add "blend-add",
    }
}

fields! {
    /// How an actor is shaded and outlined. A character has these as their usual values, and any cut can set them for
    /// one actor.
    pub struct Shading keyed as ShadingTracks {
        koma_look: bool = true => ("shading-koma-look"),
        light_turn: f32 = 0.0
            => ("shading-light-turn", Unit::Degrees, -3600.0..=3600.0),
        light_tilt: f32 = 0.0
            => ("shading-light-tilt", Unit::Degrees, -180.0..=180.0),
        tint: Color = Color::WHITE => ("shading-tint"),
        shade: f32 = 1.0 => ("shading-shade", Unit::Amount, 0.0..=1.0),
        flatten: f32 = 1.0
            => ("shading-flatten", Unit::Amount, 0.0..=1.0),
        nose: f32 = 0.8 => ("shading-nose", Unit::Amount, 0.0..=1.0),
        cartoon: f32 = 1.0 => ("shading-cartoon", Unit::Amount, 0.0..=1.0),
        outline: f32 = 0.0024 => ("shading-outline", Unit::Share, 0.0..=0.02),
        brows: f32 = 0.9 => ("shading-brows", Unit::Amount, 0.0..=1.0),
        eyes: f32 = 0.0 => ("shading-eyes", Unit::Amount, 0.0..=1.0),
        rim: f32 = 0.25 => ("shading-rim", Unit::Amount, 0.0..=1.0),
        rim_color: Color = Color::hex(0xdfeaff) => ("shading-rim-color"),
    }
}

fields! {
    /// A lit sphere. A surface takes the colour of the point on it that faces the same way, as the camera sees it.
    pub struct Matcap {
        angle: f32 = 42.0 => ("matcap-angle", Unit::Degrees, -180.0..=180.0),
        tilt: f32 = 44.0 => ("matcap-tilt", Unit::Degrees, 0.0..=180.0),
        lit: Color = Color::WHITE => ("matcap-lit"),
        shade: Color = Color::hex(0xcdc8e2) => ("matcap-shade"),
        shade_edge: f32 = 0.36 => ("matcap-shade-edge", Unit::Amount, -1.0..=1.0),
        deep: Color = Color::hex(0xb2afd6) => ("matcap-deep"),
        deep_edge: f32 = -0.3 => ("matcap-deep-edge", Unit::Amount, -1.0..=1.0),
        softness: f32 = 0.01 => ("matcap-softness", Unit::Amount, 0.0..=1.0),
        gain: f32 = 1.0 => ("matcap-gain", Unit::Amount, 0.0..=4.0),
        highlight: f32 = 0.3 => ("matcap-highlight", Unit::Amount, 0.0..=1.0),
        highlight_size: f32 = 0.09 => ("matcap-highlight-size", Unit::Amount, 0.0..=1.0),
        highlight_stretch: f32 = 0.85 => ("matcap-highlight-stretch", Unit::Amount, 0.0..=1.0),
        picture: Option<AssetPath> = None
            => ("matcap-picture", Unit::File(AssetKind::Image)),
    }
}

fields! {
    /// What an artist has set for one of a character's materials.
    pub struct MaterialLook {
        /// What the material is. `None` leaves it to be guessed from the material's name.
        role: Option<Role> = None,
        outline: f32 = 1.0 => ("material-look-outline", Unit::Amount, 0.0..=4.0),
        own_ink: bool = false => ("material-look-own-ink"),
        ink: Color = Color::hex(0x2a1f2b) => ("material-look-ink"),
        shine: f32 = 0.0 => ("material-look-shine", Unit::Amount, 0.0..=1.0),
        cartoon_map: Option<AssetPath> = None
            => ("material-look-cartoon-map",
                Unit::File(AssetKind::Image)),
    }
}

fields! {
    /// A status, such as frozen, or a nearby light: a second matcap over an actor, by a weight that a cut sets.
    pub struct Look {
        /// What its tracks are named by.
        id: Id<Look> = Id::new(),
        name: String = String::new() => ("look-name"),
        blend: Blend = Blend::Multiply => ("look-blend", Unit::Choice(Blend::LABELS)),
        drain: f32 = 0.0 => ("look-drain", Unit::Amount, 0.0..=1.0),
        wash: f32 = 0.0 => ("look-wash", Unit::Amount, 0.0..=1.0),
        dim: Color = Color::WHITE => ("look-dim"),
        speckle: f32 = 0.0 => ("look-speckle", Unit::Amount, 0.0..=1.0),
        ink_amount: f32 = 1.0 => ("look-ink-amount", Unit::Amount, 0.0..=1.0),
        ink: Color = Color::hex(0x2a1f2b) => ("look-ink"),
        /// The sphere that is multiplied with, or added to, the character.
        matcap: Matcap = Matcap::default(),
    }
}

impl Look {
    /// What a cut's track calls a look of the project's. A built-in look is called by its name.
    pub fn track_name(&self) -> String {
        self.id.to_string()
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
