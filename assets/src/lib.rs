//! Koma's built-in cast, motions, sets and props: ordinary VRM, VRMA and glTF files, which the ordinary importers read.
//!
//! `generator` writes them into `files`. Building Koma does not run it.

#![deny(missing_docs)]

/// The motion of an actor who has been given none.
pub const IDLE: &str = "idle";
/// The character that stands in, as a statue, for one whose model cannot be read.
pub const PLACEHOLDER: &str = "ren";

/// What an asset is, which tells how to play, place or hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A humanoid model.
    Character,
    /// A motion that repeats.
    Cycle,
    /// A motion that ends standing at ease.
    Gesture,
    /// A motion that ends in a pose to be held.
    Move,
    /// Scenery, with its light baked in.
    Set,
    /// A prop with its origin on the ground.
    Furniture,
    /// A prop with its origin at its grip.
    Handheld,
    /// A prop with its origin at its grip, which is carried upright.
    Carried,
}

/// One entry of the built-in library.
#[non_exhaustive]
pub struct Asset {
    /// What follows `builtin:` in a project.
    pub name: &'static str,
    /// The name that the editor shows, in English.
    pub label: &'static str,
    /// How the asset is played, placed or held.
    pub kind: Kind,
    /// The bytes of the asset's file. They are empty for the assets in [`BAKED`], and without the `files` feature.
    pub content: &'static [u8],
}

macro_rules! assets {
    ($folder:literal $extension:literal: $($kind:ident $name:literal $label:literal,)*) => {
        &[$(Asset {
            name: $name,
            label: $label,
            kind: Kind::$kind,
            #[cfg(feature = "files")]
            content: include_bytes!(concat!("../files/", $folder, "/", $name, ".", $extension)),
            #[cfg(not(feature = "files"))]
            content: &[],
        }),*]
    };
}

/// The cast, as VRM 1.0 files.
pub static CHARACTERS: &[Asset] = assets! { "cast" "vrm":
    Character "hina" "Hina",
    Character "ren" "Ren",
    Character "mio" "Mio",
};

/// Humanoid motions, as VRMA files.
pub static MOTIONS: &[Asset] = assets! { "motions" "vrma":
    Cycle "idle" "Idle",
    Cycle "arms-crossed" "Arms crossed",
    Cycle "hand-on-hip" "Hand on hip",
    Cycle "talk" "Talk",
    Cycle "explain" "Explain",
    Cycle "insist" "Insist",
    Cycle "think" "Think",
    Cycle "laugh" "Laugh",
    Gesture "nod" "Nod",
    Gesture "shake-head" "Shake head",
    Gesture "bow" "Bow",
    Gesture "wave" "Wave",
    Gesture "point" "Point",
    Gesture "shrug" "Shrug",
    Gesture "startled" "Startled",
    Gesture "cheer" "Cheer",
    Cycle "walk" "Walk",
    Cycle "run" "Run",
    Cycle "walk-left" "Walk left",
    Cycle "walk-right" "Walk right",
    Move "turn-left" "Turn left",
    Move "turn-right" "Turn right",
    Move "sit-down" "Sit down",
    Cycle "sit" "Sit",
    Gesture "stand-up" "Stand up",
    Cycle "sword-ready" "Sword ready",
    Move "sword-swing" "Sword swing",
    Gesture "slash" "Slash",
    Gesture "punch" "Punch",
    Gesture "slap" "Slap",
    Gesture "kick" "Kick",
    Gesture "block" "Block",
    Gesture "hit" "Hit",
    Gesture "hit-face" "Hit in the face",
    Gesture "hit-body" "Hit in the body",
    Move "fall" "Fall",
    Gesture "get-up" "Get up",
};

/// Scenery, as GLB files.
pub static SETS: &[Asset] = assets! { "sets" "glb":
    Set "town" "Town square",
    Set "tavern" "Tavern",
    Set "hilltop" "Hilltop",
};

/// Props, as GLB files.
pub static PROPS: &[Asset] = assets! { "props" "glb":
    Furniture "table" "Table",
    Furniture "chair" "Chair",
    Furniture "stool" "Stool",
    Furniture "bench" "Bench",
    Furniture "barrel" "Barrel",
    Furniture "crate" "Crate",
    Furniture "chest" "Chest",
    Furniture "lamp-post" "Lamp post",
    Furniture "signpost" "Signpost",
    Furniture "tree" "Tree",
    Furniture "bush" "Bush",
    Furniture "rock" "Rock",
    Handheld "sword" "Sword",
    Carried "staff" "Staff",
    Carried "mug" "Mug",
    Handheld "book" "Book",
    Carried "lantern" "Lantern",
    Handheld "apple" "Apple",
    Handheld "bread" "Bread",
    Handheld "letter" "Letter",
};

/// Props that are vertex animations. They have no content, since Koma's own generators make them.
pub static BAKED: &[Asset] = &[
    Asset { name: "flag", label: "Flag", kind: Kind::Furniture, content: &[] },
    Asset { name: "glass", label: "Glass pane", kind: Kind::Furniture, content: &[] },
];

/// Every asset that is a file, which leaves out [`BAKED`].
pub fn all() -> impl Iterator<Item = &'static Asset> {
    [CHARACTERS, MOTIONS, SETS, PROPS].into_iter().flatten()
}

/// The asset among [`all`] that a project names as `builtin:NAME`.
pub fn find(name: &str) -> Option<&'static Asset> {
    all().find(|asset| asset.name == name)
}
