//! Writes a scene for a game, an editing suite, a translator or a printer.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow};
use koma_core::Progress;
use koma_core::document::{Project, Scene};
use koma_core::formats::{AtomicFile, Exchange};
use koma_core::play::Library;
use koma_render::{RenderError, Renderer};

use super::{Outcome, failure};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Handoff {
    #[default]
    Glb,
    Story,
    Otio,
    Srt,
    Vtt,
    Lines,
    Storyboard,
}

impl Handoff {
    pub(crate) const ALL: [Self; 7] =
        [Self::Glb, Self::Story, Self::Otio, Self::Srt, Self::Vtt, Self::Lines, Self::Storyboard];

    pub(crate) fn extension(self) -> &'static str {
        ["glb", "json", "otio", "srt", "vtt", "csv", "html"][self as usize]
    }

    pub(crate) fn of_path(path: &Path) -> Result<Self> {
        let is_it =
            |own: &Self| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(own.extension()));
        let advice = "export writes .glb, .json, .otio, .srt, .vtt, .csv or .html; for video and pictures, use render";
        Self::ALL.into_iter().find(is_it).ok_or_else(|| anyhow!("{}: {advice}", path.display()))
    }

    /// With no scene it takes the first, or for a sheet of lines all of them. The file is replaced only by a whole one.
    pub(crate) fn write(
        self,
        (project, scene, library): (&Project, Option<&Scene>, &Library),
        language: Option<&str>,
        output: &Path,
        progress: &Progress,
    ) -> Result<Outcome> {
        let (folder, played) = (output.with_file_name("."), scene.unwrap_or(&project.scenes[0]));
        let file = std::fs::create_dir_all(output.with_file_name(""))
            .and_then(|()| AtomicFile::create(output))
            .map_err(|error| failure(output, error.into()))?;
        let exchange = Exchange::new(project, played, library, language, &folder);
        let content = match self {
            Self::Glb => exchange.glb(progress),
            Self::Story => Some(exchange.story().into()),
            Self::Otio => Some(exchange.otio().into()),
            Self::Srt => Some(exchange.srt().into()),
            Self::Vtt => Some(exchange.vtt().into()),
            Self::Lines => Some(project.lines_as_csv(scene.map(|own| own.id), language, &folder).into()),
            Self::Storyboard => storyboard(&exchange, played.enabled_cuts().count(), progress)?.map(Vec::from),
        };
        let Some(content) = content else { return Ok(Outcome::Cancelled) };
        file.file().write_all(&content).and_then(|()| file.commit()).map_err(|error| failure(output, error.into()))?;
        Ok(Outcome::Finished)
    }
}

/// `None` if it is cancelled.
fn storyboard(exchange: &Exchange, cuts: usize, progress: &Progress) -> Result<Option<String>, RenderError> {
    let (mut renderer, mut done) = (Renderer::new()?, 0.0);
    let page = exchange.storyboard(|frame, size| {
        progress.advance_to(done / cuts as f32);
        done += 1.0;
        if progress.is_cancelled() { Err(None) } else { renderer.render(frame, size).map_err(Some) }
    });
    page.map(Some).or_else(|error| error.map_or(Ok(None), Err))
}
