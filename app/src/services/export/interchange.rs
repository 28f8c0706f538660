//! Writes a scene for a game, an editing suite, a translator or a printer.
//!
//! [`FORMATS`] is the one list of these exports, which the dialog and `koma export` both read.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use koma_authoring::export::SceneExport;
use koma_authoring::files::WriteGuard;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::{Label, Progress};
use koma_core::document::{AssetKind, Project, Scene};
use koma_render::Renderer;

use super::Outcome;
use super::preflight::Requirements;
use crate::services::messages;
use crate::ui::icon;

/// One kind of file for other tools.
pub(crate) struct InterchangeFormat {
    /// What `koma export` tells it by. No two formats share one.
    pub(crate) extension: &'static str,
    pub(crate) icon: &'static str,
    /// Its row in the dialog.
    pub(crate) name: Label,
    pub(crate) purpose: Label,
    /// The kinds of asset that must not be missing.
    needs: &'static [AssetKind],
    /// The models go into the file, so their licences must allow that.
    pub(crate) copies_models: bool,
    /// The user is asked whether it should have the cuts' notes.
    pub(crate) can_have_notes: bool,
    /// It holds every scene, unless one is chosen on the command line.
    pub(crate) covers_project: bool,
    /// Makes the file's bytes, or `None` if it is cancelled.
    content: fn(&Request) -> Result<Option<Vec<u8>>>,
}

/// In the dialog's order. The first is the default.
pub(crate) const FORMATS: &[InterchangeFormat] = &[
    InterchangeFormat {
        extension: "glb",
        icon: icon::CUBE,
        name: label!("baked-scene-glb"),
        purpose: label!("baked-scene-glb-purpose"),
        needs: &[AssetKind::Model, AssetKind::Sound, AssetKind::Timing],
        copies_models: true,
        can_have_notes: true,
        covers_project: false,
        content: |request| Ok(request.scene_export().glb(request.progress)),
    },
    InterchangeFormat {
        extension: "json",
        icon: icon::GAME_CONTROLLER,
        name: label!("story-json"),
        purpose: label!("story-json-purpose"),
        needs: &[AssetKind::Model, AssetKind::Sound, AssetKind::Image],
        copies_models: false,
        can_have_notes: true,
        covers_project: false,
        content: story,
    },
    InterchangeFormat {
        extension: "otio",
        icon: icon::FILM_STRIP,
        name: label!("edit-otio"),
        purpose: label!("edit-otio-purpose"),
        needs: &[AssetKind::Sound],
        copies_models: false,
        can_have_notes: false,
        covers_project: false,
        content: |request| Ok(Some(request.scene_export().otio().into())),
    },
    InterchangeFormat {
        extension: "srt",
        icon: icon::SUBTITLES,
        name: label!("subtitles-srt"),
        purpose: label!("timed-to-the-scenes-video"),
        needs: &[],
        copies_models: false,
        can_have_notes: false,
        covers_project: false,
        content: |request| Ok(Some(request.scene_export().srt().into())),
    },
    InterchangeFormat {
        extension: "vtt",
        icon: icon::SUBTITLES,
        name: label!("web-subtitles-vtt"),
        purpose: label!("timed-to-the-scenes-video"),
        needs: &[],
        copies_models: false,
        can_have_notes: false,
        covers_project: false,
        content: |request| Ok(Some(request.scene_export().vtt().into())),
    },
    LINE_SHEET,
    InterchangeFormat {
        extension: "html",
        icon: icon::PRINTER,
        name: label!("storyboard-html"),
        purpose: label!("storyboard-html-purpose"),
        needs: &[AssetKind::Model, AssetKind::Font, AssetKind::Image, AssetKind::Lut, AssetKind::CubeMap],
        copies_models: false,
        can_have_notes: false,
        covers_project: false,
        content: storyboard,
    },
];

/// The sheet of lines, which also has a command of its own.
pub(crate) const LINE_SHEET: InterchangeFormat = InterchangeFormat {
    extension: "csv",
    icon: icon::TABLE,
    name: label!("sheet-of-lines-csv"),
    purpose: label!("sheet-of-lines-csv-purpose"),
    needs: &[],
    copies_models: false,
    can_have_notes: false,
    covers_project: true,
    content: line_sheet,
};

/// All that a format's content is made from.
struct Request<'a> {
    project: &'a Project,
    /// The scene that was chosen, if one was.
    scene: Option<&'a Scene>,
    library: &'a Library,
    options: &'a InterchangeOptions<'a>,
    progress: &'a Progress,
}

impl Request<'_> {
    fn scene_or_first(&self) -> &Scene {
        self.scene.unwrap_or(&self.project.scenes[0])
    }

    fn scene_export(&self) -> SceneExport<'_> {
        let InterchangeOptions { output, home, language, has_notes, .. } = *self.options;
        SceneExport::new(self.project, self.scene_or_first(), self.library, language, output, home)
            .with_notes(has_notes)
    }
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
    pub(crate) fn of_path(path: &Path) -> Result<&'static Self> {
        let is_it =
            |format: &&Self| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension));
        FORMATS.iter().find(is_it).ok_or_else(|| {
            let extensions = FORMATS.iter().map(|format| format!(".{}", format.extension)).collect();
            anyhow!(messages::interchange_unknown_format(extensions).at(path))
        })
    }

    pub(crate) fn requirements(&self) -> Requirements {
        Requirements { kinds: self.needs, copies_models: self.copies_models }
    }

    /// With no scene it takes the first, or for a sheet of lines all of them. The file is replaced only by a whole one.
    pub(crate) fn write(
        &self,
        project: &Project,
        scene: Option<&Scene>,
        library: &Library,
        options: &InterchangeOptions,
        progress: &Progress,
    ) -> Result<Outcome> {
        options.guard.check(options.output)?;
        let request = Request { project, scene, library, options, progress };
        let Some(content) = (self.content)(&request)? else { return Ok(Outcome::Cancelled) };
        options.guard.write(options.output, &content)?;
        Ok(Outcome::Finished)
    }
}

fn story(request: &Request) -> Result<Option<Vec<u8>>> {
    let export = request.scene_export();
    export.copy_sidecars(request.options.guard)?;
    Ok(Some(export.story().into()))
}

fn line_sheet(request: &Request) -> Result<Option<Vec<u8>>> {
    let InterchangeOptions { output, home, language, .. } = *request.options;
    if request.project.has_unimported_work_in(output) {
        bail!(messages::sheet_has_unimported_work(output));
    }
    let scene = request.scene.map(|scene| scene.id);
    Ok(Some(request.project.lines_as_csv(scene, language, &output.with_file_name("."), home).into()))
}

fn storyboard(request: &Request) -> Result<Option<Vec<u8>>> {
    let progress = request.progress;
    let cuts = request.scene_or_first().enabled_cuts().count();
    let mut renderer = Renderer::new()?;
    let mut done = 0.0;
    let page = request.scene_export().storyboard(|frame, size| {
        progress.advance_to(done / cuts as f32);
        done += 1.0;
        if progress.is_cancelled() { Err(None) } else { renderer.render(frame, size).map_err(Some) }
    });
    match page {
        Ok(page) => Ok(Some(page.into())),
        Err(Some(error)) => Err(error.into()),
        Err(None) => Ok(None),
    }
}
