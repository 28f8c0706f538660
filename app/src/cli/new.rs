use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use koma_authoring::formats::script::Screenplay;
use koma_authoring::prelude::*;
use koma_authoring::{direct, project, samples};
use koma_core::assets::{Asset, FolderSource, Library};
use koma_core::base::Progress;
use koma_core::document::{AssetKind, AssetPath, Fields, Project, Set, Value};
use koma_core::geometry::{Proposal, propose_layout};

use super::script_input::{ColumnFlags, direct, totals};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The file to write, such as opening.koma.ron. It must not exist
    project: PathBuf,
    /// Start from a built-in sample [default: conversation]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(samples::NAMES))]
    sample: Option<String>,
    /// Make the scenes from a script: plain text, Fountain, a sheet, subtitles, Ren'Py, TyranoScript or Naninovel
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    script: Option<PathBuf>,
    /// The scenery to stage it in: a model, whose scale and place are proposed, or builtin:town, builtin:tavern or builtin:hilltop
    #[arg(long, value_name = "MODEL", conflicts_with = "sample")]
    set: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnFlags,
    /// The picture's width and height in pixels, which a script's shots are chosen for [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = super::output::picture_size)]
    size: Option<[u32; 2]>,
    /// Say who plays a speaker of the script, or add an actor. Alone, it gives these actors in one cut
    #[arg(long, value_name = "NAME=MODEL", value_parser = casting)]
    cast: Vec<(String, PathBuf)>,
}

fn casting(text: &str) -> Result<(String, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|(name, model)| !name.trim().is_empty() && !model.is_empty());
    parts.map(|(name, model)| (name.trim().into(), model.into())).ok_or("give a name and a file, as in Aoi=aoi.vrm")
}

/// A set with a model as its scenery, standing as Koma proposes.
fn read_set(file: &Path, library: &mut Library, messages: &mut dyn Write) -> Result<Set> {
    let asset = AssetPath::locate(file);
    let model = Asset::read_model(&FolderSource, &asset, &Progress::default())?;
    if !model.has_geometry() {
        bail!("{}: the file has no mesh, so it cannot be a set", file.display());
    }
    let proposal = matches!(asset, AssetPath::File(_)).then(|| propose_layout(&model));
    if let Some(Proposal { layout, has_floor }) = &proposal {
        super::note(messages, format_args!("{}: one unit is taken to be {} m", file.display(), layout.scale));
        if !has_floor {
            let advice = "it has no floor to stand on, so the actors stand in front of it on the plain ground";
            super::note(messages, format_args!("warning: {}: {advice}", file.display()));
        }
    }
    let mut set = Set::default();
    set.use_scenery(asset.clone(), proposal.as_ref());
    library.insert(AssetKind::Model, asset, Ok(Asset::Model(model)));
    Ok(set.at("Noon"))
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let path = &arguments.project;
    if path.symlink_metadata().is_ok() {
        bail!("{}: the file already exists, and is left as it is", path.display());
    }
    let mut project = match &arguments.sample {
        Some(name) => samples::sample(name).ok_or_else(|| anyhow!("there is no sample \"{name}\""))?,
        None if arguments.cast.is_empty() && arguments.script.is_none() && arguments.set.is_none() => {
            samples::default_sample()
        }
        None => Project::default(),
    };
    let scene = project.scenes[0].id;
    let mut library = Library::default();
    for (name, side) in ["width", "height"].into_iter().zip(arguments.size.into_iter().flatten()) {
        let side = Value::Whole(side.try_into().unwrap_or(i32::MAX));
        for scene in &mut project.scenes {
            scene.set(name, side.clone());
        }
        if project.scenes[0].get(name) != Some(side) {
            bail!("--size: each side must be from 16 to 8192 pixels");
        }
    }
    if let Some(file) = &arguments.set {
        project.scenes[0].set = read_set(file, &mut library, messages)?;
    }
    for (index, (name, file)) in arguments.cast.iter().enumerate() {
        if arguments.cast[..index].iter().any(|(earlier, _)| earlier == name) {
            bail!("{name} is cast twice; give each actor a name of their own");
        }
        let asset = AssetPath::locate(file);
        let model = Asset::read_model(&FolderSource, &asset, &Progress::default())?;
        if !model.has_geometry() {
            bail!("{}: the file has no mesh, so it cannot be cast as {name}", file.display());
        }
        let character = project.import_rigged_character(&asset, &model);
        library.insert(AssetKind::Model, asset, Ok(Asset::Model(model)));
        // An actor who is in the sample already is recast.
        match project.scenes[0].actors.iter_mut().find(|actor| actor.name == *name) {
            _ if arguments.script.is_some() => project.cast_speaker(name, character),
            Some(actor) => actor.character = Some(character),
            None => _ = direct::add_actor(&mut project, scene, character, name, &library),
        }
    }
    if let Some(file) = &arguments.script {
        for note in direct(&mut project, file, &arguments.columns, &mut library)? {
            super::note(messages, format_args!("warning: {}", note.in_file(file)));
        }
        super::note(messages, totals(&project));
        let screenplay = Screenplay::parse(&project.script).map_err(|fault| fault.in_file(file))?;
        if let Some((name, _)) = arguments.cast.iter().find(|(name, _)| !screenplay.has_speaker(name)) {
            let speakers: Vec<&str> = screenplay.speakers().into_iter().map(|(name, _)| name).collect();
            bail!(
                "{}: --cast names {name}, who has no line; the speakers are: {}",
                file.display(),
                speakers.join(", ")
            );
        }
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| anyhow!("{}: {error}", folder.display()))?;
    }
    project::save_replacing(&project, path, project::Replacing::Only(None))?;
    super::note(messages, format_args!("Wrote {}", path.display()));
    Ok(())
}
