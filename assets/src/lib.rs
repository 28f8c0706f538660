//! Koma's built-in characters and motions.
//!
//! Each is generated as an ordinary VRM or VRMA file, which the ordinary importers then read.

mod face;
mod glb;
mod mannequin;
mod motions;
mod shapes;
mod skeleton;

/// The motion of an actor who has been given none.
pub const IDLE: &str = "idle";
/// Stands in for a character whose model cannot be read.
pub const PLACEHOLDER: &str = "mannequin-blue";

#[non_exhaustive]
pub struct Character {
    /// What follows `builtin:` in a project.
    pub name: &'static str,
    pub label: &'static str,
    style: mannequin::Style,
}

#[non_exhaustive]
pub struct Motion {
    /// What follows `builtin:` in a project.
    pub name: &'static str,
    pub label: &'static str,
    /// A motion that does not loop starts and ends standing at ease.
    pub loops: bool,
    seconds: f32,
    /// Changes a standing pose for a share, from zero to one, of the way through.
    act: fn(&mut motions::Posture, f32),
}

pub const CHARACTERS: &[Character] = &[
    Character { name: PLACEHOLDER, label: "Ao", style: mannequin::BLUE },
    Character { name: "mannequin-red", label: "Aka", style: mannequin::RED },
];

pub const MOTIONS: &[Motion] = &[
    Motion { name: IDLE, label: "Idle", loops: true, seconds: 4.0, act: motions::idle },
    Motion { name: "talk", label: "Talk", loops: true, seconds: 4.0, act: motions::talk },
    Motion { name: "wave", label: "Wave", loops: false, seconds: 2.4, act: motions::wave },
    Motion { name: "nod", label: "Nod", loops: false, seconds: 1.4, act: motions::nod },
    Motion { name: "shake head", label: "Shake head", loops: false, seconds: 1.6, act: motions::shake_head },
    Motion { name: "bow", label: "Bow", loops: false, seconds: 2.2, act: motions::bow },
];

/// The content of a built-in file.
pub fn file(name: &str) -> Option<Vec<u8>> {
    let character = CHARACTERS.iter().find(|character| character.name == name);
    character.map(mannequin::vrm).or_else(|| MOTIONS.iter().find(|motion| motion.name == name).map(motions::vrma))
}
