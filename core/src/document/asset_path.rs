use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer, ser};

const BUILTIN: &str = "builtin:";

/// The extensions of the character and motion files that Koma reads.
pub const MODEL_EXTENSIONS: &[&str] = &["vrm", "glb", "gltf", "fbx", "vrma", "bvh", "obj"];

/// Where an asset comes from.
///
/// In memory a file's path is absolute, so it survives "Save as" and undo. On disk it is relative to the project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub enum AssetPath {
    Builtin(String),
    File(PathBuf),
}

/// What an asset is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    Model,
    Font,
    /// A matcap, a cartoon map or an overlay.
    Image,
    Lut,
    /// A cube map.
    Room,
    /// A voice, music or an effect.
    Sound,
    /// When a line's sounds are said.
    Timing,
}

impl AssetKind {
    pub const ALL: &[Self] = &[Self::Model, Self::Font, Self::Image, Self::Lut, Self::Sound, Self::Timing, Self::Room];

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Model => crate::document::MODEL_EXTENSIONS,
            Self::Font => &["ttf", "otf", "ttc"],
            Self::Image | Self::Room => &["png", "jpg", "jpeg", "webp"],
            Self::Lut => &["cube", "png"],
            Self::Sound => &["wav", "ogg", "oga", "mp3", "flac"],
            Self::Timing => &["lab", "json"],
        }
    }
}

impl AssetPath {
    /// Reads a path as a user gives it: `builtin:NAME`, or a file from the working folder.
    pub fn locate(path: &Path) -> Self {
        if let Some(name) = path.to_str().and_then(|text| text.strip_prefix(BUILTIN)) {
            return Self::Builtin(name.into());
        }
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        // Only the folder is resolved: a linked file keeps its own name.
        let folder = absolute.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        Self::File(
            folder.zip(absolute.file_name()).map_or_else(|| absolute.clone(), |(folder, name)| folder.join(name)),
        )
    }

    /// A sound that a sheet names from its own folder, where it may leave out the extension. `None` for no name.
    pub fn sound_beside(sheet: &Path, name: &str) -> Option<Self> {
        let named = sheet.with_file_name("").join(Some(name.replace('\\', "/")).filter(|own| !own.is_empty())?);
        let mut others = AssetKind::Sound.extensions().iter().map(|own| named.with_added_extension(own));
        Some(Self::locate(&others.find(|own| !named.is_file() && own.is_file()).unwrap_or(named)))
    }

    /// The phoneme labels that lie beside a voice, under its name.
    pub fn timing_beside(&self) -> Option<Self> {
        let Self::File(voice) = self else { return None };
        ["lab", "LAB"].map(|own| voice.with_extension(own)).into_iter().find(|own| own.is_file()).map(Self::File)
    }

    /// As a file in `folder` would name it, with forward slashes.
    pub fn seen_from(&self, folder: &Path) -> String {
        let Self::File(file) = self else { return self.to_string() };
        let relative = pathdiff::diff_paths(file, real_folder(folder)).unwrap_or_else(|| file.clone());
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// The same, if that names no folder outside `home`, the project's, or with none outside `folder`.
    pub fn private_path_from(&self, folder: &Path, home: Option<&Path>) -> Option<String> {
        let Self::File(file) = self else { return Some(self.to_string()) };
        let folder = real_folder(folder);
        let home = home.map_or_else(|| folder.clone(), real_folder);
        let are_at_home = file.starts_with(&home) && folder.starts_with(&home);
        (are_at_home || file.parent() == Some(&folder)).then(|| self.seen_from(&folder))
    }

    /// Its path within `home`, the project's folder, or if it lies elsewhere, only its name.
    pub fn private_name(&self, home: Option<&Path>) -> String {
        home.and_then(|home| self.private_path_from(home, Some(home))).unwrap_or_else(|| self.short_name())
    }

    /// The file's name without its folder, or the built-in asset's name.
    pub fn short_name(&self) -> String {
        match self {
            Self::Builtin(name) => name.clone(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

/// Past any links, as far as it exists yet.
fn real_folder(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.into());
    let resolved = absolute
        .ancestors()
        .find_map(|existing| Some(dunce::canonicalize(existing).ok()?.join(absolute.strip_prefix(existing).ok()?)));
    resolved.unwrap_or(absolute)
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
        let unsaveable = || ser::Error::custom(format!("rename {self}: its path would not open on other systems"));
        let text = path.to_str().ok_or_else(unsaveable)?.replace(std::path::MAIN_SEPARATOR, "/");
        if text.contains('\\') {
            return Err(unsaveable());
        }
        serializer.serialize_str(&if text.starts_with(BUILTIN) { format!("./{text}") } else { text })
    }
}
