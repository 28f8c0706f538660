use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use glam::{Affine3A, Vec3};
use indicatif::{ProgressBar, ProgressStyle};
use koma_authoring::export::stray_files;
use koma_authoring::prelude::*;
use koma_core::animation::Sample;
use koma_core::assets::{Asset, FolderSource, Library};
use koma_core::base::{Loaded, Progress};
use koma_core::camera::PortraitSubject;
use koma_core::crowd::CrowdVariant;
use koma_core::document::{AssetKind, AssetPath, Character, Fields, Imposters, Project, Value};
use koma_core::frame::Figure;
use koma_core::model::{BakeLimits, Model};
use koma_render::Renderer;

use super::pose::{ClipOptions, finite};
use crate::services::export::bake::{Bake, BakeOutput, Movement};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Bake a clip, an OBJ sequence or a melt into vertex animation textures
    Vat(VatArguments),
    /// Bake a character's views into an atlas, with a card for each
    Imposter(ImposterArguments),
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    source: ClipOptions,
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The most texels on a texture's side [default: the graphics adapter's, or 8192 without one]
    #[arg(long, value_name = "TEXELS", value_parser = clap::value_parser!(u32).range(16..=32768))]
    max_texture: Option<u32>,
}

#[derive(clap::Args)]
pub(super) struct VatArguments {
    #[command(flatten)]
    common: Common,
    /// Frames a second [default: 30, or those of a clip that is baked already]
    #[arg(long, value_name = "FPS", value_parser = positive)]
    rate: Option<f32>,
    /// Melt the model into a puddle over this time, instead of playing a clip
    #[arg(long, value_name = "SECONDS", value_parser = positive, conflicts_with_all = ["motion", "clip"])]
    melt: Option<f32>,
    /// Play what was written on the graphics adapter, and measure it against the clip
    #[arg(long, conflicts_with = "melt")]
    verify: bool,
    /// Say that you have permission to copy a model whose licence forbids it
    #[arg(long)]
    allow_redistribution: bool,
}

#[derive(clap::Args)]
pub(super) struct ImposterArguments {
    #[command(flatten)]
    common: Common,
    /// Views round the character [default: 8]
    #[arg(long, value_name = "COUNT")]
    cameras: Option<i32>,
    /// Pictures in a cycle of the clip [default: 4, or 1 with no clip]
    #[arg(long, value_name = "COUNT")]
    poses: Option<i32>,
    /// How steeply the cameras look down [default: 10]
    #[arg(long, value_name = "DEGREES", value_parser = finite, allow_negative_numbers = true)]
    pitch: Option<f32>,
    /// How far off they stand, for a character 1.5 m tall [default: 12]
    #[arg(long, value_name = "METRES", value_parser = finite)]
    distance: Option<f32>,
    /// Moves the ring from the character's middle
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    position: Option<Vec3>,
    /// The side of one picture [default: 160]
    #[arg(long, value_name = "PIXELS")]
    tile: Option<i32>,
}

fn positive(text: &str) -> Result<f32, &'static str> {
    finite(text).ok().filter(|number| *number > 0.0).ok_or("give a number above zero")
}

fn vector(text: &str) -> Result<Vec3, &'static str> {
    let parts: Vec<f32> = text.split(',').map(finite).collect::<Result<_, _>>()?;
    <[f32; 3]>::try_from(parts).map(Vec3::from).map_err(|_| "give three numbers, as in 0,0.2,0")
}

impl ImposterArguments {
    fn settings(&self, has_a_clip: bool) -> Result<Imposters> {
        let mut settings = Imposters::default();
        let values = [
            ("cameras", self.cameras.map(Value::Whole)),
            ("poses", self.poses.or((!has_a_clip).then_some(1)).map(Value::Whole)),
            ("pitch", self.pitch.map(Value::Number)),
            ("distance", self.distance.map(Value::Number)),
            ("position", self.position.map(Value::Vector)),
            ("tile", self.tile.map(Value::Whole)),
        ];
        for (name, value) in values.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            settings.set(name, value.clone());
            if let Some(field) = settings.field(name).filter(|_| settings.get(name) != Some(value)) {
                bail!("--{name} must be from {} to {}", field.range.min, field.range.max);
            }
        }
        Ok(settings)
    }
}

pub(super) fn run(command: &Command, messages: &mut dyn Write) -> Result<()> {
    let (Command::Vat(VatArguments { common, .. }) | Command::Imposter(ImposterArguments { common, .. })) = command;
    let (model, clip) = common.source.load(messages)?;
    let name = common.source.model.display();
    let path = AssetPath::locate(&common.source.model);
    let mut library = Library::default();
    library.insert(AssetKind::Model, path.clone(), Ok(Asset::Model(model.clone())));
    super::note_strays(stray_files([&path], None, &library), messages);
    if !model.has_geometry() {
        bail!("{name}: the file has no mesh to bake; give a character, and this file as --motion");
    }
    let sources = common.source.sources(&model, clip.as_ref());
    super::preflight::note_credits(&sources, messages);
    let bake = match command {
        Command::Vat(arguments) => {
            super::preflight::refuse_unless(
                arguments.allow_redistribution || !model.forbids_redistribution(),
                &[path],
            )?;
            let clip = clip.or_else(|| (!model.clips.is_empty()).then(|| (model.clone(), 0)));
            let baked_rate = clip.as_ref().and_then(|(source, clip)| Some(source.clips[*clip].vat.as_ref()?.rate));
            let movement =
                arguments.melt.map(Movement::Melt).or(clip.map(|(source, clip)| Movement::Clip(source, clip)));
            let movement = movement.ok_or_else(|| anyhow!("{name}: the file has no clip; give --motion or --melt"))?;
            Bake::Vat(model, movement, arguments.rate.or(baked_rate).unwrap_or(30.0))
        }
        Command::Imposter(arguments) => {
            let subject = PortraitSubject::new(&Project::default(), &Character::default(), &model, &Library::default());
            let title = clip
                .as_ref()
                .map_or(model.name.clone(), |(source, clip)| format!("{}-{}", model.name, source.clip_name(*clip)));
            Bake::Imposter(
                title,
                CrowdVariant::new(subject, clip.clone(), "", arguments.settings(clip.is_some())?).into(),
            )
        }
    };
    let limits = common
        .max_texture
        .map_or_else(|| Renderer::new().map(|renderer| renderer.limits()).unwrap_or_default(), BakeLimits::with_side);
    let [width, height] = bake.size(limits).map_err(|cause| anyhow!("{name}: it cannot be baked: {cause}"))?;
    let BakeOutput { path, accuracy } =
        with_progress_bar(|progress| bake.run(limits, &common.output, &sources, progress))?;
    let accuracy = accuracy.map(|accuracy| format!(", {accuracy}")).unwrap_or_default();
    super::note(messages, format_args!("Wrote {} ({width}x{height}{accuracy})", path.display()));
    if let (Command::Vat(VatArguments { verify: true, .. }), Bake::Vat(model, Movement::Clip(source, clip), _)) =
        (command, &bake)
    {
        let (millimetres, degrees) = verify(&path, model, source, *clip)?;
        super::note(
            messages,
            format_args!("On the graphics adapter it is within {millimetres:.3} mm and {degrees:.2}°"),
        );
    }
    Ok(())
}

/// The bar is drawn only on a terminal.
fn with_progress_bar(work: impl FnOnce(&Progress) -> Result<BakeOutput> + Send) -> Result<BakeOutput> {
    let progress = Progress::default();
    let bar = ProgressBar::new(100);
    bar.set_style(ProgressStyle::with_template("{wide_bar} {pos}%")?);
    let written = std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(&progress));
        while !worker.is_finished() {
            bar.set_position((progress.fraction() * 100.0) as u64);
            std::thread::sleep(Duration::from_millis(40));
        }
        worker.join().unwrap_or_else(|_| Err(anyhow!("the bake stopped unexpectedly")))
    });
    bar.finish_and_clear();
    written
}

/// The worst distance and angle between the files, as the vertex shader plays each frame, and the clip.
fn verify(path: &Path, model: &Loaded<Model>, source: &Model, clip: usize) -> Result<(f32, f32)> {
    let baked = Asset::read_model(&FolderSource, &AssetPath::locate(path), &Progress::default())?;
    let mut renderer = Renderer::new()?;
    let frames = baked.clips.first().and_then(|clip| clip.vat.as_ref()).map_or(0, |vat| vat.layout.frames);
    let mut millimetres = 0.0_f32;
    let mut degrees = 0.0_f32;
    for frame in 0..frames {
        let posed = |source: &Model, clip: usize| {
            let seconds = source.clips[clip].duration * frame as f32 / (frames - 1) as f32;
            Figure::new(model, Sample::of_clip(model, source, &source.clips[clip], seconds), Affine3A::IDENTITY)
        };
        for (played, skinned) in renderer.played_points(&posed(&baked, 0))?.iter().zip(posed(source, clip).points()) {
            millimetres = millimetres.max(1000.0 * played.position.distance(skinned.position));
            degrees = degrees.max(played.normal.distance(skinned.normal).to_degrees());
        }
    }
    Ok((millimetres, degrees))
}
