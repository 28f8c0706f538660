//! Asset paths as they stand on the disk: finding them from what a user gives, and naming them from another folder.

use std::path::{Path, PathBuf};

use easy_ext::ext;
use koma_core::document::{AssetKind, AssetPath, Line, MadeFor, Script};
use koma_core::formats::extensions;

/// Finds assets on the disk, and names them from other folders.
#[ext(AssetPathOnDisk)]
pub impl AssetPath {
    /// Reads a path as a user gives it: `builtin:NAME`, or a file from the working folder.
    fn locate(path: &Path) -> AssetPath {
        if let Some(builtin @ AssetPath::Builtin(_)) = path.to_str().map(|text| AssetPath::from(text.to_owned())) {
            return builtin;
        }
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        // Only the folder is resolved: a linked file keeps its own name.
        let folder = absolute.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        AssetPath::File(
            folder.zip(absolute.file_name()).map_or_else(|| absolute.clone(), |(folder, name)| folder.join(name)),
        )
    }

    /// A sound that a sheet names from its own folder, where it may leave out the extension. `None` for no name.
    fn sound_beside(sheet: &Path, name: &str) -> Option<AssetPath> {
        if name.is_empty() {
            return None;
        }
        let named = sheet.with_file_name("").join(name.replace('\\', "/"));
        let mut others = extensions(AssetKind::Sound).iter().map(|extension| named.with_added_extension(extension));
        Some(AssetPath::locate(&others.find(|file| !named.is_file() && file.is_file()).unwrap_or(named)))
    }

    /// The phoneme labels that lie beside a voice, under its name.
    fn timing_beside(&self) -> Option<AssetPath> {
        let AssetPath::File(voice) = self else { return None };
        ["lab", "LAB"]
            .map(|extension| voice.with_extension(extension))
            .into_iter()
            .find(|file| file.is_file())
            .map(AssetPath::File)
    }

    /// As a file in `folder` would name it, with forward slashes.
    fn seen_from(&self, folder: &Path) -> String {
        let AssetPath::File(file) = self else { return self.to_string() };
        let relative = pathdiff::diff_paths(file, real_folder(folder)).unwrap_or_else(|| file.clone());
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// The same, if that names no folder outside `home`, the project's, or with none outside `folder`.
    fn private_path_from(&self, folder: &Path, home: Option<&Path>) -> Option<String> {
        let AssetPath::File(file) = self else { return Some(self.to_string()) };
        let folder = real_folder(folder);
        let home = home.map_or_else(|| folder.clone(), real_folder);
        let are_at_home = file.starts_with(&home) && folder.starts_with(&home);
        (are_at_home || file.parent() == Some(&folder)).then(|| self.seen_from(&folder))
    }

    /// Its path within `home`, the project's folder, or if it lies elsewhere, only its name.
    fn private_name(&self, home: Option<&Path>) -> String {
        home.and_then(|home| self.private_path_from(home, Some(home))).unwrap_or_else(|| self.short_name())
    }
}

#[ext(LineVoiceFile)]
pub(crate) impl Line {
    /// Gives a line another recording, with any timing file that lies beside that. `digest` is of the file's content.
    fn set_voice(&mut self, voice: AssetPath, digest: String, made_for: MadeFor) {
        self.note_recording(digest, made_for);
        // A mouth that was edited to fit another voice would not fit this one.
        self.mouth.clear();
        self.timing = voice.timing_beside();
        self.voice = Some(voice);
    }
}

#[ext(ScriptVoiceFiles)]
pub(crate) impl Script {
    /// The recording that a script names, from its own folder.
    fn voice(&self, name: &str) -> Option<AssetPath> {
        let file = if let Some(AssetPath::File(file)) = &self.file { file } else { Path::new("") };
        AssetPath::sound_beside(file, name)
    }
}

/// A folder's absolute path past any links, as far as the folder exists yet.
fn real_folder(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.into());
    let resolved = absolute
        .ancestors()
        .find_map(|existing| Some(dunce::canonicalize(existing).ok()?.join(absolute.strip_prefix(existing).ok()?)));
    resolved.unwrap_or(absolute)
}
