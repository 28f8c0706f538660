//! Tree files: BehaviorTree.CPP's XML, and the same as RON.

mod reading;
mod writing;
mod xml;

use std::path::Path;

use koma_core::assets::FolderSource;
use koma_core::behavior::NodeKind;
use koma_core::document::Behaviors;
use koma_core::formats::{FileError, plain_text, project, read_file};
use serde::{Deserialize, Serialize};

use crate::files::WriteGuard;
use crate::formats::messages;

/// The extension of Koma's own tree files.
pub const RON_EXTENSION: &str = "tree.ron";

/// The last project format in which trees changed. Writing a later one would only shut older versions of Koma out.
const FORMAT: u32 = 1;

/// A project with nothing but behaviours.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Project")]
struct TreeFile {
    format: u32,
    #[serde(default)]
    behaviors: Behaviors,
}

/// Reads XML in format 3 or 4 with all that it includes, a RON tree file, or a project's trees. The format is told by content.
pub fn read(path: &Path) -> Result<Behaviors, FileError> {
    parse(&read_file(&FolderSource, path).map_err(|cause| FileError::new(path, cause))?, path)
}

/// As [`read`], and has a guard protect every file that was read.
pub fn read_guarded(path: &Path, guard: &mut WriteGuard) -> Result<Behaviors, FileError> {
    guard.protect(path);
    parse_guarded(&read_file(&FolderSource, path).map_err(|cause| FileError::new(path, cause))?, path, guard)
}

/// As [`read`], from bytes. `path` names the file in errors, and its folder holds any that it includes.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Behaviors, FileError> {
    parse_guarded(bytes, path, &mut WriteGuard::default())
}

fn parse_guarded(bytes: &[u8], path: &Path, guard: &mut WriteGuard) -> Result<Behaviors, FileError> {
    let text = plain_text::decode(bytes);
    if text.trim_start().starts_with('<') && !text.starts_with("<<<<<<< ") {
        return reading::read(&text, path, guard);
    }
    if !bytes.is_empty() && project::text::format_of(bytes).is_none() {
        return Err(FileError::new(path, messages::not_a_tree_file()));
    }
    let mut behaviors = project::text::parse_as::<TreeFile>(bytes).map_err(|fault| fault.in_file(path))?.behaviors;
    project::repair::repair_behaviors(&mut behaviors);
    Ok(behaviors)
}

/// Writes RON to a name that ends in `.ron`, and format 4 XML to one that ends in `.xml`.
pub fn write(behaviors: &Behaviors, path: &Path, guard: &WriteGuard) -> Result<(), FileError> {
    let text = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "xml" => writing::print(behaviors),
        Some(extension)
            if extension == "ron" && !path.to_string_lossy().to_lowercase().ends_with(project::EXTENSION) =>
        {
            project::text::print(&TreeFile { format: FORMAT, behaviors: behaviors.clone() })
        }
        _ => return Err(FileError::new(path, messages::tree_file_extension(RON_EXTENSION))),
    };
    guard.write(path, text.map_err(|fault| fault.in_file(path))?.as_bytes())
}

/// Koma's own kinds of node, declared, for Groot to load.
pub fn palette() -> Behaviors {
    Behaviors {
        declared: NodeKind::extensions().map(|kind| writing::declaration(kind).into()).collect(),
        ..Behaviors::default()
    }
}
