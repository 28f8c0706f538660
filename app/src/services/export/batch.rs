//! Every scene, or every cut, as a video of its own.

use std::path::PathBuf;

use anyhow::{Result, bail};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::{Id, Project, Scene};
use koma_core::play::{Player, Route};
use koma_core::sound::Soundtrack;

use super::{Export, Format, Outcome, SequenceIdentity, Sources};
use crate::services::messages;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum SplitBy {
    Scene,
    Cut,
}

pub(crate) struct BatchExport {
    pub(crate) folder: PathBuf,
    pub(crate) each: SplitBy,
    /// The scenes, each with the size to draw it at.
    pub(crate) scenes: Vec<(Id<Scene>, [u32; 2])>,
    pub(crate) format: Format,
    pub(crate) is_transparent: bool,
    pub(crate) language: Option<String>,
    pub(crate) sources: Sources,
}

impl BatchExport {
    fn output(&self, project: &Project, scene: &Scene, cut_number: Option<usize>) -> PathBuf {
        let name = project.video_name(scene, cut_number);
        self.folder.join(name).with_added_extension(self.format.extension().unwrap_or_default())
    }

    /// The cuts of a longer version of a scene would follow the new ones. They carry no tag, so they are not deleted.
    fn refuse_stale_cuts(&self, project: &Project, scene: &Scene) -> Result<()> {
        let after_the_last = self.output(project, scene, Some(scene.enabled_cuts().count() + 1));
        if self.each == SplitBy::Cut && after_the_last.exists() {
            bail!(messages::batch_stale_file(&after_the_last));
        }
        Ok(())
    }

    /// A scene is played through with its first choices, and a cut as it lies on the timeline. `written` is told of each
    /// file as it is finished; those stay if a later one fails.
    pub(crate) fn run(
        &self,
        project: &Project,
        library: &Library,
        progress: &Progress,
        mut written: impl FnMut(&Export),
    ) -> Result<Outcome> {
        let scenes: Vec<(&Scene, [u32; 2])> =
            self.scenes.iter().filter_map(|(id, size)| Some((project.scene(*id)?, *size))).collect();
        for (scene, _) in &scenes {
            self.refuse_stale_cuts(project, scene)?;
        }
        let total = scenes.iter().map(|(scene, _)| scene.length()).sum::<i64>() as f32;
        let mut done = 0.0;
        let mut renderer = None;
        for (scene, size) in scenes {
            let player = Player::new(project, scene, library);
            let route =
                if self.each == SplitBy::Scene { Route::through(&player, &[])? } else { Route::straight(&player) };
            let cuts = (1..)
                .zip(scene.timed_cuts())
                .map(|(number, (start, cut))| (Some(number), start..start + i64::from(cut.length)));
            let parts: Vec<_> =
                if self.each == SplitBy::Scene { vec![(None, 0..route.length())] } else { cuts.collect() };
            let sound = Soundtrack::new(&player, &route);
            let film = SequenceIdentity::of_scene(project, scene.id, &route, self.language.as_deref());
            for (number, frames) in parts.into_iter().filter(|(_, frames)| !frames.is_empty()) {
                let share = (frames.end - frames.start) as f32 / route.length() as f32 * scene.length() as f32 / total;
                let export = Export {
                    output: self.output(project, scene, number),
                    format: self.format,
                    frames,
                    size,
                    rate: scene.rate,
                    sound: sound.clone(),
                    is_transparent: self.is_transparent,
                    film: film.clone(),
                    sources: self.sources.clone(),
                };
                let moment = |frame: i64| {
                    route.moment_at(frame).unwrap_or_else(|| player.moment_at(frame)).in_language(self.language.clone())
                };
                if export.run_with(&mut renderer, progress, done..done + share, |frame| player.frame(&moment(frame)))?
                    == Outcome::Cancelled
                {
                    return Ok(Outcome::Cancelled);
                }
                written(&export);
                done += share;
            }
        }
        Ok(Outcome::Finished)
    }
}
