use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use glam::{Affine3A, Quat, Vec3};
use koma_authoring::prelude::*;
use koma_core::animation::face::FaceState;
use koma_core::animation::{Sample, can_play, vat_misfit};
use koma_core::assets::{Asset, FolderSource};
use koma_core::base::{Loaded, Progress};
use koma_core::document::{AssetPath, BASE_EXPRESSIONS, FaceTrack};
use koma_core::frame::Figure;
use koma_core::model::{Bounds, Model, SourceFormat};
use koma_core::motion::Rig;
use serde_json::{Map, Value, json};

use super::stage::{self, StageOptions};
use crate::services::export::Sources;
use crate::services::file_kind::FileKind;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| {
    model.value_name("MODEL|PROJECT").help("A VRM, glTF, GLB or FBX file, builtin:NAME, or a .koma.ron file")
}))]
pub(super) struct Arguments {
    #[command(flatten)]
    pose: PoseOptions,
    #[command(flatten)]
    stage: StageOptions,
    /// Print JSON, which has more than the table does
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct ClipOptions {
    /// A VRM, glTF, GLB or FBX file, or builtin:NAME
    pub(super) model: PathBuf,
    /// A VRMA, FBX, BVH or glTF file, or builtin:NAME, to retarget to the model
    #[arg(long, value_name = "FILE")]
    motion: Option<PathBuf>,
    /// A clip of the motion file [default: its first], or else of the model
    #[arg(long, value_name = "INDEX|NAME")]
    clip: Option<String>,
}

/// A model, and one of its clips.
type Source = (Loaded<Model>, usize);

#[derive(clap::Args)]
pub(super) struct PoseOptions {
    #[command(flatten)]
    source: ClipOptions,
    /// The time in the clip [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = finite, allow_negative_numbers = true)]
    time: Option<f32>,
    /// One of VRM 1.0's or Koma's expressions, and a weight from 0 to 1
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = weighted_name)]
    expression: Vec<(String, f32)>,
}

pub(super) fn finite(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("give a number")
}

pub(super) fn weighted_name(text: &str) -> Result<(String, f32), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(name, weight)| Some((name.into(), finite(weight).ok()?)));
    parts.ok_or("give a name and a weight, as in happy=0.8")
}

/// A model, with the clip and expressions that the options ask for.
pub(super) struct Poser {
    pub(super) model: Loaded<Model>,
    clip: Option<Source>,
    rig: Rig,
    face: FaceState,
}

impl ClipOptions {
    /// The files to protect and the credits of what [`Self::load`] gave.
    pub(super) fn sources(&self, model: &Model, clip: Option<&Source>) -> Sources {
        let mut sources = Sources { credits: model.credit().into_iter().collect(), ..Sources::default() };
        sources.guard.protect_model(&AssetPath::locate(&self.model), model);
        if let Some((path, (motion, _))) = self.motion.as_ref().zip(clip) {
            sources.guard.protect_model(&AssetPath::locate(path), motion);
        }
        sources
    }

    pub(super) fn load(&self, messages: &mut dyn Write) -> Result<(Loaded<Model>, Option<Source>)> {
        let mut read = |path: &Path| -> Result<Loaded<Model>> {
            let model = Asset::read_model(&FolderSource, &AssetPath::locate(path), &Progress::default())?;
            for warning in &model.warnings {
                super::note(messages, format_args!("warning: {}: {warning}", path.display()));
            }
            Ok(model)
        };
        let model = read(&self.model)?;
        let (source, source_path) = match &self.motion {
            Some(motion) if AssetPath::locate(motion) != AssetPath::locate(&self.model) => (read(motion)?, motion),
            _ => (model.clone(), &self.model),
        };
        if let Some(cause) = vat_misfit(&model, &source) {
            bail!("{}: {cause}", source_path.display());
        } else if !can_play(&model, &source) {
            let (path, lacking) = if model.humanoid.is_none() { (&self.model, &model) } else { (source_path, &source) };
            let fault = lacking.mapping_fault().map(|fault| fault.to_string()).unwrap_or_default();
            bail!("{}: the motion cannot be retargeted, as {fault}; the editor can map them by hand", path.display());
        }
        let wanted = self.clip.as_deref().or(self.motion.as_ref().map(|_| "0"));
        let clip = wanted
            .map(|wanted| find_clip(&source, wanted).map_err(|cause| anyhow!("{}: {cause}", source_path.display())));
        Ok((model, clip.transpose()?.map(|clip| (source, clip))))
    }
}

impl PoseOptions {
    /// The time in the clip.
    pub(super) fn seconds(&self) -> f32 {
        self.time.unwrap_or(0.0)
    }

    /// The first flag that was given.
    fn given_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--motion", self.source.motion.is_some()),
            ("--clip", self.source.clip.is_some()),
            ("--time", self.time.is_some()),
            ("--expression", !self.expression.is_empty()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub(super) fn sources(&self, poser: &Poser) -> Sources {
        self.source.sources(&poser.model, poser.clip.as_ref())
    }

    /// Tells one set of options from another.
    pub(super) fn identity(&self) -> String {
        let ClipOptions { model, motion, clip } = &self.source;
        let [model, motion] = [Some(model), motion.as_ref()].map(|path| path.and_then(|path| path.file_name()));
        format!("{model:?} {motion:?} {clip:?} {} {:?}", self.seconds(), self.expression)
    }

    pub(super) fn load(&self, messages: &mut dyn Write) -> Result<Poser> {
        let (model, clip) = self.source.load(messages)?;
        let rig = Rig::new(&model);
        let mut face = FaceState::default();
        for (name, weight) in &self.expression {
            // A VRM's own expression wins over a base one of the same name.
            let is_own = model
                .expressions
                .iter()
                .any(|expression| expression.name.eq_ignore_ascii_case(name) && !expression.is_morph);
            let track = if is_own {
                FaceTrack::Own(name.clone()).into()
            } else {
                name.strip_prefix("base:").unwrap_or(name).to_owned()
            };
            if !rig.knows(&track) {
                let authored = model
                    .expressions
                    .iter()
                    .filter(|expression| !expression.is_empty())
                    .map(|expression| expression.name.clone());
                let known = BASE_EXPRESSIONS.iter().map(|base| base.name.to_lowercase()).chain(authored);
                bail!("{}: there is no expression \"{name}\"; {}", self.source.model.display(), list_available(known));
            }
            face.weights.insert(track, *weight);
        }
        Ok(Poser { clip, rig, face, model })
    }
}

fn find_clip(model: &Model, wanted: &str) -> Result<usize, String> {
    let by_index = wanted.parse().ok().filter(|&index: &usize| index < model.clips.len());
    by_index.or_else(|| model.clips.iter().position(|clip| clip.name == wanted)).ok_or_else(|| {
        let clips =
            model.clips.iter().enumerate().map(|(index, clip)| format!("{index} {}", clip.name).trim_end().to_owned());
        format!("there is no clip \"{wanted}\"; {}", list_available(clips))
    })
}

fn list_available(names: impl Iterator<Item = String>) -> String {
    let names: Vec<String> = names.collect();
    if names.is_empty() { "it has none".into() } else { format!("it has: {}", names.join(", ")) }
}

impl Poser {
    /// The clip's length in seconds. `None` with no clip.
    pub(super) fn duration(&self) -> Option<f32> {
        self.clip.as_ref().map(|(source, clip)| source.clips[*clip].duration)
    }

    pub(super) fn figure(&self, seconds: f32, placement: Affine3A) -> Figure {
        let sample = match &self.clip {
            Some((source, clip)) => Sample::of_clip(&self.model, source, &source.clips[*clip], seconds),
            None => Sample::rest(&self.model),
        };
        self.rig.figure(sample.without_gaze(), &self.face, placement)
    }
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<String> {
    let path = &arguments.pose.source.model;
    if FileKind::of(path) == FileKind::Project {
        if let Some(flag) = arguments.pose.given_flag() {
            bail!("{}: {flag} is for a model, and this is a project; choose its moments with --frames", path.display());
        }
        return stage::run(path, &arguments.stage, arguments.json, messages);
    }
    if let Some(flag) = arguments.stage.given_flag() {
        bail!("{}: {flag} is for a project, and this is not one; choose a model's moment with --time", path.display());
    }
    let poser = arguments.pose.load(messages)?;
    // Koma turns every humanoid to face +Z, and of those only VRM 0.x is printed so.
    let turned = if poser.model.format == SourceFormat::Vrm0 { Quat::IDENTITY } else { poser.model.facing };
    let figure = poser.figure(arguments.pose.seconds(), Affine3A::from_quat(turned.inverse()));
    Ok(if arguments.json { format!("{}\n", to_json(&figure)) } else { to_table(&figure) })
}

/// Six decimals: single precision has no more to give.
pub(super) fn numbers(values: impl IntoIterator<Item = f32>) -> Value {
    values.into_iter().map(|value| (f64::from(value) * 1e6).round() / 1e6 + 0.0).collect()
}

/// Where a figure's bones are, by their VRM 1.0 names.
pub(super) fn bones(figure: &Figure) -> Map<String, Value> {
    let bones = figure.model.humanoid.iter().flat_map(|humanoid| humanoid.bones());
    bones.map(|(bone, node)| (bone.name().into(), numbers(figure.world[node].translation.to_array()))).collect()
}

fn to_json(figure: &Figure) -> Value {
    let model = &figure.model;
    let position = |node: usize| numbers(figure.world[node].translation.to_array());
    let key = |node: usize| model.nodes[node].source_index.to_string();
    let nodes: Map<_, _> = (0..model.nodes.len()).map(|node| (key(node), position(node))).collect();
    let bones = bones(figure);
    let morphed = model.parts.iter().filter(|part| !part.weights.is_empty());
    let morphs: Map<_, _> =
        morphed.map(|part| (key(part.node), numbers(figure.weights[part.weights.clone()].to_vec()))).collect();
    let points = figure.shown_parts().flat_map(|part| model.deform(part, &figure.world, &figure.weights));
    let bounds = Bounds::around(points).map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
    json!({"nodes": nodes, "bones": bones, "morphs": morphs, "bounds": bounds.map(|corner| numbers(corner.to_array()))})
}

/// A humanoid's bones, or else every node.
fn to_table(figure: &Figure) -> String {
    let rows: Vec<(&str, usize)> = match &figure.model.humanoid {
        Some(humanoid) => humanoid.bones().map(|(bone, node)| (bone.name(), node)).collect(),
        None => figure.model.nodes.iter().enumerate().map(|(index, node)| (node.name.as_str(), index)).collect(),
    };
    let row = |(name, node): (&str, usize)| {
        let [x, y, z] = figure.world[node].translation.to_array();
        format!("{:>4} {name:<28} {x:>9.4} {y:>9.4} {z:>9.4}\n", figure.model.nodes[node].source_index)
    };
    rows.into_iter().map(row).collect()
}
