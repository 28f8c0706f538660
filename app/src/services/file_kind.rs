use std::io::Read;
use std::path::Path;

use koma_authoring::formats::{script, trees};
use koma_core::document::AssetKind;
use koma_core::formats::{VAT_ENDINGS, extensions};

/// What a file that the user hands over is to be opened as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Project,
    Trees,
    /// A script, or a sheet of lines.
    Script,
    Asset(AssetKind),
}

impl FileKind {
    /// Tells a file's kind by its extension.
    ///
    /// Any other file is a project if it starts like RON, and otherwise the model reader judges it.
    pub(crate) fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let asset = AssetKind::ALL.iter().find(|&&kind| extensions(kind).contains(&extension.as_str()));
        let starts_like_ron = || {
            let mut first = [0];
            path.is_file()
                && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
                && first == *b"("
        };
        match asset {
            _ if VAT_ENDINGS.iter().any(|ending| path.to_string_lossy().to_lowercase().ends_with(ending)) => {
                Self::Asset(AssetKind::Model)
            }
            Some(kind) => Self::Asset(*kind),
            None if extension == "xml" || path.to_string_lossy().to_lowercase().ends_with(trees::RON_EXTENSION) => {
                Self::Trees
            }
            None if script::EXTENSIONS.contains(&extension.as_str()) => Self::Script,
            None if extension == "ron" || starts_like_ron() => Self::Project,
            None => Self::Asset(AssetKind::Model),
        }
    }
}
