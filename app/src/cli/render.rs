use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use koma_authoring::prelude::*;
use koma_authoring::problems;
use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::{Project, Scene};
use koma_core::play::{Moment, Player, Route};
use koma_core::sound::Soundtrack;
use koma_core::text::Typesetter;

use super::output::{Output, report, run_with_bar};
use super::preflight::{Allowed, Opened};
use crate::services::export::batch::{BatchExport, SplitBy};
use crate::services::export::preflight::Requirements;
use crate::services::export::{Format, SequenceIdentity, Sources};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    #[command(flatten)]
    output: Output,
    /// The scene to render [default: the first]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Show each line's translation into this language, where it has one
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// The answer to each choice, counted from 1, in the order that the story meets them [default: the first not yet taken]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    choose: Vec<u32>,
    /// Write a file for each scene or each cut into the folder OUT. Without --scene, of the whole project
    #[arg(long, conflicts_with_all = ["frames", "choose"])]
    each: Option<SplitBy>,
    /// The format of those files [default: mp4]
    #[arg(long, requires = "each")]
    format: Option<Format>,
    /// Go on though a model, a voice or another file is missing
    #[arg(long)]
    allow_missing: bool,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let opened = Opened::new(&arguments.project)?;
    let project = &opened.project;
    let library = &opened.library;
    let file = arguments.project.display();
    let scene = choose_scene(project, arguments.scene.as_deref()).map_err(|cause| anyhow!("{file}: {cause}"))?;
    let is_of_all = arguments.each.is_some() && arguments.scene.is_none();
    let scenes: Vec<_> =
        project.scenes.iter().map(|scene| scene.id).filter(|id| is_of_all || *id == scene.id).collect();
    let allowed = Allowed { missing: arguments.allow_missing, ..Allowed::default() };
    let (_, sources) = opened.preflight(
        &project.subset_for(&scenes),
        &arguments.output.output,
        Requirements::PICTURES,
        allowed,
        messages,
    )?;
    if let Some(each) = arguments.each {
        return render_each(arguments, each, project, (!is_of_all).then_some(scene), library, sources, messages);
    }
    let player = Player::new(project, scene, library);
    let frames = arguments.output.frames.as_ref();
    let (route, opening) =
        choose_route(&player, &arguments.choose, frames).map_err(|cause| anyhow!("{file}: {cause}"))?;
    let film = SequenceIdentity::of_scene(project, scene.id, &route, arguments.language.as_deref());
    let mut export = arguments.output.export(route.length(), scene.size(), scene.rate, film.identity, sources)?;
    export.sound = Soundtrack::new(&player, &route);
    if !route.decisions().is_empty() {
        let taken: Vec<String> = route.decisions().iter().map(|decision| (decision.chosen + 1).to_string()).collect();
        super::note(messages, format_args!("The route of --choose {} has {} frames", taken.join(","), route.length()));
    }
    if let Some(index) = route.looped_at().and_then(|cut| player.scene().cut_index(cut)) {
        super::note(
            messages,
            format_args!("warning: jumps keep leading back to cut {}, so the film ends there", index + 1),
        );
    }
    warn_of_untranslated(scene, arguments.language.as_deref(), messages);
    warn_of_problems(project, Some(scene), library, messages);
    run_with_bar(&export, messages, |frame| {
        player.frame(&route.moment_at(frame).unwrap_or_else(|| opening.clone()).in_language(arguments.language.clone()))
    })
}

fn render_each(
    arguments: &Arguments,
    each: SplitBy,
    project: &Project,
    scene: Option<&Scene>,
    library: &Library,
    sources: Sources,
    messages: &mut dyn Write,
) -> Result<()> {
    let Output { output, size, transparent, .. } = &arguments.output;
    if Format::of_path(output).is_ok_and(|format| format != Format::Sequence) {
        bail!("{}: with --each, name a folder, and give the files' kind with --format", output.display());
    }
    let scenes = || project.scenes.iter().filter(|candidate| scene.is_none_or(|scene| scene.id == candidate.id));
    for scene in scenes() {
        warn_of_untranslated(scene, arguments.language.as_deref(), messages);
    }
    warn_of_problems(project, scene, library, messages);
    let films = BatchExport {
        folder: output.clone(),
        each,
        scenes: scenes().map(|scene| (scene.id, size.unwrap_or(scene.size()))).collect(),
        format: arguments.format.unwrap_or_default(),
        is_transparent: *transparent,
        language: arguments.language.clone(),
        sources,
    };
    films.run(project, library, &Progress::default(), |export| report(export, messages)).map(drop)
}

pub(super) fn warn_of_untranslated(scene: &Scene, language: Option<&str>, messages: &mut dyn Write) {
    let Some(language) = language else { return };
    let lines = || scene.enabled_cuts().flat_map(|cut| &cut.lines);
    let missing = lines().filter(|line| !line.translations.contains_key(language)).count();
    let total = lines().count();
    if missing > 0 {
        super::note(
            messages,
            format_args!(
                "warning: {missing} of {total} lines have no \"{language}\" translation, and are shown as written"
            ),
        );
    }
}

/// Warns of what is broken in one scene, or in all.
pub(super) fn warn_of_problems(project: &Project, scene: Option<&Scene>, library: &Library, messages: &mut dyn Write) {
    for problem in problems::find(project, library, &mut Typesetter::default()) {
        if problem.scene.zip(scene).is_none_or(|(id, scene)| id == scene.id) && !problem.is_silenced(project) {
            super::note(messages, format_args!("warning: {}", problem.message));
        }
    }
}

/// The route that `--choose` gives, with its first moment. It must have all of `frames`.
pub(super) fn choose_route(player: &Player, choose: &[u32], frames: Option<&Range<i64>>) -> Result<(Route, Moment)> {
    let scene = &player.scene().name;
    let answers: Vec<usize> = choose.iter().map(|&number| number as usize - 1).collect();
    let route = Route::through(player, &answers).map_err(|cause| anyhow!("--choose: {cause}"))?;
    let Some(opening) = route.moment_at(0) else { bail!("no cut of \"{scene}\" has a condition that holds") };
    if let Some(frames) = frames.filter(|frames| frames.end > route.length()) {
        bail!("--frames goes up to {}, but \"{scene}\" has frames 0..{}", frames.end, route.length());
    }
    Ok((route, opening))
}

pub(super) fn choose_scene<'a>(project: &'a Project, name: Option<&str>) -> Result<&'a Scene, String> {
    let scene = project.scenes.iter().find(|scene| name.is_none_or(|name| scene.name == name));
    scene.map(|scene| &**scene).ok_or_else(|| {
        let names: Vec<&str> = project.scenes.iter().map(|scene| scene.name.as_str()).collect();
        format!("there is no scene \"{}\"; it has: {}", name.unwrap_or_default(), names.join(", "))
    })
}
