//! Tells one file's content from another's.

use koma_core::assets::FolderSource;
use koma_core::base::words::digest;
use koma_core::document::AssetPath;
use koma_core::formats::read_file;

/// A digest of a file's content. It is empty if the file cannot be read.
pub(crate) fn file_digest(path: &AssetPath) -> String {
    let AssetPath::File(file) = path else { return String::new() };
    read_file(&FolderSource, file).map(digest).unwrap_or_default()
}
