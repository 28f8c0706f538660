//! Keeps a folder of frames to one film. Each frame is tagged with its film, so slices can share the folder.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use koma_authoring::prelude::*;
use koma_core::document::{Id, Project, Scene};
use koma_core::play::Route;

use super::Export;
use crate::services::messages;

/// The keyword of the PNG text chunk that holds a frame's tag.
pub(super) const TAG_KEYWORD: &str = "koma-film";

/// The film that an export is all or part of.
#[derive(Clone, Debug, Default)]
pub struct SequenceIdentity {
    /// The same for every slice of it, on any machine.
    pub identity: String,
    /// The export is meant as all of it, and so takes the place of whatever film was in its folder.
    pub is_whole: bool,
}

impl SequenceIdentity {
    pub(crate) fn of_scene(project: &Project, scene: Id<Scene>, route: &Route, language: Option<&str>) -> Self {
        let answers: Vec<usize> = route.decisions().iter().map(|decision| decision.chosen).collect();
        let digest = project.picture_digest(scene);
        let language = language.unwrap_or_default();
        Self { identity: format!("{digest} {} {answers:?} {language}", route.length()), is_whole: true }
    }
}

/// The tag of an export's frames. It is in ASCII, as a text chunk must be.
pub(super) fn tag(export: &Export) -> String {
    let [width, height] = export.size;
    format!("{} {width}x{height} {}", export.film.identity.escape_default(), u8::from(export.is_transparent))
}

pub(super) fn file_name(frame: i64) -> String {
    format!("{frame:06}.png")
}

fn frame_number(path: &Path) -> Option<i64> {
    let name = path.file_name()?.to_str()?;
    name.strip_suffix(".png")?.parse().ok().filter(|frame| file_name(*frame) == name)
}

fn tag_of(path: &Path) -> Option<String> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let chunk = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == TAG_KEYWORD)?;
    Some(chunk.text.clone())
}

/// The frames of other films in the export's folder, which must go. It is an error if any may not.
pub(super) fn stale_frames(export: &Export) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(&export.output).into_iter().flatten().flatten();
    let mut frames: Vec<(i64, PathBuf)> =
        entries.filter_map(|entry| Some((frame_number(&entry.path())?, entry.path()))).collect();
    frames.sort();
    let this_film = tag(export);
    let mut stale = Vec::new();
    for (frame, path) in frames.into_iter().filter(|(_, path)| path.is_file()) {
        export.sources.guard.check(&path)?;
        match tag_of(&path) {
            Some(film) if film == this_film => {}
            Some(_) if export.film.is_whole => stale.push(path),
            _ if export.frames.contains(&frame) => stale.push(path),
            Some(_) => bail!(messages::sequence_frame_of_another_film(&path)),
            None => bail!(messages::sequence_stray_picture(&path)),
        }
    }
    Ok(stale)
}
