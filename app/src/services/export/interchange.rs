//! Writes a scene for a game, an editing suite, a translator or a printer.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use koma_authoring::export::Exchange;
use koma_authoring::files::WriteGuard;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::{AssetKind, Project, Scene};
use koma_render::{RenderError, Renderer};

use super::Outcome;
use super::preflight::Requirements;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum InterchangeFormat {
    #[default]
    Glb,
    Story,
    Otio,
    Srt,
    Vtt,
    Lines,
    Storyboard,
}

/// Where an export goes, and what is in it.
pub(crate) struct InterchangeOptions<'a> {
    pub(crate) output: &'a Path,
    /// The project's folder.
    pub(crate) home: Option<&'a Path>,
    pub(crate) language: Option<&'a str>,
    /// A story for a game keeps the cuts' notes.
    pub(crate) has_notes: bool,
    pub(crate) guard: &'a WriteGuard,
}

impl InterchangeFormat {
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

    pub(crate) fn requirements(self) -> Requirements {
        use AssetKind::*;
        let kinds: &[AssetKind] = match self {
            Self::Glb => &[Model, Sound, Timing],
            Self::Story => &[Model, Sound, Image],
            Self::Otio => &[Sound],
            Self::Srt | Self::Vtt | Self::Lines => &[],
            Self::Storyboard => &[Model, Font, Image, Lut, Room],
        };
        Requirements { kinds, copies_models: self == Self::Glb }
    }

    /// With no scene it takes the first, or for a sheet of lines all of them. The file is replaced only by a whole one.
    pub(crate) fn write(
        self,
        (project, scene, library): (&Project, Option<&Scene>, &Library),
        &InterchangeOptions { output, home, language, has_notes, guard }: &InterchangeOptions,
        progress: &Progress,
    ) -> Result<Outcome> {
        guard.check(output)?;
        let played = scene.unwrap_or(&project.scenes[0]);
        let exchange = || Exchange::new(project, played, library, language, output, home).with_notes(has_notes);
        let content = match self {
            Self::Glb => exchange().glb(progress),
            Self::Story => {
                let exchange = exchange();
                exchange.copy_companions(guard)?;
                Some(exchange.story().into())
            }
            Self::Otio => Some(exchange().otio().into()),
            Self::Srt => Some(exchange().srt().into()),
            Self::Vtt => Some(exchange().vtt().into()),
            Self::Lines if project.lacks_work_in(output) => {
                bail!(
                    "{}: this sheet has words in it that the project lacks, so it is left as it is; import it first, or choose another name",
                    output.display()
                )
            }
            Self::Lines => Some(
                project.lines_as_csv(scene.map(|scene| scene.id), language, &output.with_file_name("."), home).into(),
            ),
            Self::Storyboard => storyboard(&exchange(), played.enabled_cuts().count(), progress)?.map(Vec::from),
        };
        let Some(content) = content else { return Ok(Outcome::Cancelled) };
        guard.write(output, &content)?;
        Ok(Outcome::Finished)
    }
}

/// `None` if it is cancelled.
fn storyboard(exchange: &Exchange, cuts: usize, progress: &Progress) -> Result<Option<String>, RenderError> {
    let mut renderer = Renderer::new()?;
    let mut done = 0.0;
    let page = exchange.storyboard(|frame, size| {
        progress.advance_to(done / cuts as f32);
        done += 1.0;
        if progress.is_cancelled() { Err(None) } else { renderer.render(frame, size).map_err(Some) }
    });
    page.map(Some).or_else(|error| error.map_or(Ok(None), Err))
}
