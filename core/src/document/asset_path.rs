//! Where an asset comes from, and what it is read as.

use std::fmt;
use std::path::PathBuf;

use super::messages;
use crate::base::message::refuse;
use serde::{Deserialize, Serialize, Serializer, ser};

const BUILTIN: &str = "builtin:";

/// Where an asset comes from.
///
/// In memory a file's path is absolute, so it survives "Save as" and undo. On disk it is relative to the project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub enum AssetPath {
    /// One of Koma's own assets, by its name. It is written as `builtin:NAME`.
    Builtin(String),
    /// A file of the user's.
    File(PathBuf),
}

/// What an asset is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    /// A character, a prop, a set or a file of motions.
    Model,
    /// A typeface for lines and titles.
    Font,
    /// A matcap, a cartoon map or an overlay.
    Image,
    /// A colour lookup table.
    Lut,
    /// A cube map.
    CubeMap,
    /// A voice, music or an effect.
    Sound,
    /// When a line's sounds are said.
    Timing,
}

impl AssetKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Model, Self::Font, Self::Image, Self::Lut, Self::Sound, Self::Timing, Self::CubeMap];
}

impl AssetPath {
    /// The file's name without its folder, or the built-in asset's name.
    pub fn short_name(&self) -> String {
        match self {
            Self::Builtin(name) => name.clone(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

impl From<String> for AssetPath {
    fn from(text: String) -> Self {
        match text.strip_prefix(BUILTIN) {
            Some(name) => Self::Builtin(name.into()),
            // A path typed on Windows must open everywhere.
            None => Self::File(text.replace('\\', "/").into()),
        }
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(name) => write!(formatter, "{BUILTIN}{name}"),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

impl Serialize for AssetPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self::File(path) = self else { return serializer.collect_str(self) };
        let unsaveable = || ser::Error::custom(refuse(messages::path_not_portable(&self.to_string())));
        let text = path.to_str().ok_or_else(unsaveable)?.replace(std::path::MAIN_SEPARATOR, "/");
        if text.contains('\\') {
            return Err(unsaveable());
        }
        serializer.serialize_str(&if text.starts_with(BUILTIN) { format!("./{text}") } else { text })
    }
}
