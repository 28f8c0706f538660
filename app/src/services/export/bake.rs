//! A bake from its settings to its files, for the editor and the command line alike.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Affine3A;
use koma_authoring::bake::{bake_clip, write_imposter, write_vat};
use koma_core::animation::face::FaceState;
use koma_core::assets;
use koma_core::base::{Loaded, Progress};
use koma_core::crowd::CrowdVariant;
use koma_core::model::{BakeError, BakeLimits, Model, VatAccuracy, VatLayout};
use koma_core::motion::Rig;
use koma_render::Renderer;

use super::Sources;

/// What a vertex animation is made from.
#[derive(Clone)]
pub(crate) enum Movement {
    Clip(Loaded<Model>, usize),
    /// A melt over so many seconds.
    Melt(f32),
}

#[derive(Clone)]
pub(crate) enum Bake {
    /// A vertex animation, at so many frames a second.
    Vat(Loaded<Model>, Movement, f32),
    /// An imposter atlas, with the name of its files.
    Imposter(String, Loaded<CrowdVariant>),
}

pub(crate) struct BakeOutput {
    /// The file that names the others.
    pub(crate) path: PathBuf,
    pub(crate) accuracy: Option<VatAccuracy>,
}

fn unless_cancelled(progress: &Progress) -> Result<(), BakeError> {
    if progress.is_cancelled() { Err(BakeError::Cancelled) } else { Ok(()) }
}

impl Bake {
    /// The size of its textures, or why it cannot be made.
    pub(crate) fn size(&self, limits: BakeLimits) -> Result<[u32; 2], BakeError> {
        match self {
            Self::Vat(model, movement, rate) => {
                let seconds = match movement {
                    Movement::Clip(source, clip) => source.clips[*clip].duration,
                    Movement::Melt(seconds) => *seconds,
                };
                VatLayout::for_clip(model.vertex_count(), seconds, *rate, limits).map(|layout| layout.size())
            }
            Self::Imposter(_, variant) => variant.imposter().settings().atlas_size(limits),
        }
    }

    /// Nothing is written until all of it has been worked out.
    pub(crate) fn run(
        &self,
        limits: BakeLimits,
        folder: &Path,
        sources: &Sources,
        progress: &Progress,
    ) -> Result<BakeOutput> {
        self.size(limits)?;
        match self {
            Self::Vat(model, movement, rate) => {
                let (name, vat) = match movement {
                    Movement::Clip(source, clip) => {
                        (source.clip_name(*clip), bake_clip(model, source, *clip, *rate, limits, progress)?)
                    }
                    Movement::Melt(seconds) => {
                        let rig = Rig::new(model);
                        let figure = rig.figure(rig.at_ease(), &FaceState::default(), Affine3A::IDENTITY);
                        (
                            "Melt".into(),
                            assets::melt(
                                &figure.model.points(&figure.world, &figure.weights),
                                *seconds,
                                *rate,
                                limits,
                                progress,
                            )?,
                        )
                    }
                };
                unless_cancelled(progress)?;
                Ok(BakeOutput {
                    path: write_vat(model, &name, &vat, folder, &sources.guard)?,
                    accuracy: Some(vat.accuracy),
                })
            }
            Self::Imposter(name, variant) => {
                let atlas = Renderer::new()?.atlas(variant.imposter(), progress)?;
                unless_cancelled(progress)?;
                let credit = sources.credits.first().map(String::as_str);
                let path = write_imposter(name, atlas, variant.seconds(), credit, folder, &sources.guard)?;
                Ok(BakeOutput { path, accuracy: None })
            }
        }
    }
}
