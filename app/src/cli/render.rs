use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use koma_core::document::{Project, Scene};
use koma_core::formats::project;
use koma_core::play::{Library, Player, Route};
use koma_core::problems;
use koma_core::sound::Soundtrack;
use koma_core::text::Typesetter;

use super::output::{Output, run_with_bar};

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
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let project = project::load(&arguments.project)?;
    let file = arguments.project.display();
    let scene = choose_scene(&project, arguments.scene.as_deref()).map_err(|cause| anyhow!("{file}: {cause}"))?;
    let library = Library::load(&project);
    let player = Player::new(&project, scene, &library);
    let answers: Vec<usize> = arguments.choose.iter().map(|&number| number as usize - 1).collect();
    let route = Route::through(&player, &answers).map_err(|cause| anyhow!("{file}: --choose: {cause}"))?;
    let Some(opening) = route.moment_at(0) else {
        bail!("{file}: no cut of \"{}\" has a condition that holds", scene.name)
    };
    let mut export = arguments.output.export(route.length(), scene.size(), scene.rate)?;
    if export.frames.end > route.length() {
        bail!(
            "{file}: --frames goes up to {}, but \"{}\" has frames 0..{}",
            export.frames.end,
            scene.name,
            route.length()
        );
    }
    export.sound = Soundtrack::new(&player, &route);
    if !route.decisions().is_empty() {
        let taken: Vec<String> = route.decisions().iter().map(|own| (own.chosen + 1).to_string()).collect();
        super::note(messages, format_args!("The route of --choose {} has {} frames", taken.join(","), route.length()));
    }
    if let Some(index) = route.looped_at().and_then(|cut| player.scene().cut_index(cut)) {
        super::note(
            messages,
            format_args!("warning: jumps keep leading back to cut {}, so the film ends there", index + 1),
        );
    }
    if let Some(language) = &arguments.language {
        let lines = || scene.enabled_cuts().flat_map(|cut| &cut.lines);
        let missing = lines().filter(|line| !line.translations.contains_key(language)).count();
        if missing > 0 {
            let total = lines().count();
            super::note(
                messages,
                format_args!(
                    "warning: {missing} of {total} lines have no \"{language}\" translation, and are shown as written"
                ),
            );
        }
    }
    let problems = problems::find(&project, &library, &mut Typesetter::default());
    for problem in problems.iter().filter(|problem| problem.scene.is_none_or(|id| id == scene.id)) {
        super::note(messages, format_args!("warning: {}", problem.message));
    }
    run_with_bar(&export, messages, |frame| {
        player.frame(&route.moment_at(frame).unwrap_or_else(|| opening.clone()).in_language(arguments.language.clone()))
    })
}

fn choose_scene<'a>(project: &'a Project, name: Option<&str>) -> Result<&'a Scene, String> {
    let scene = project.scenes.iter().find(|scene| name.is_none_or(|name| scene.name == name));
    scene.map(|scene| &**scene).ok_or_else(|| {
        let names: Vec<&str> = project.scenes.iter().map(|scene| scene.name.as_str()).collect();
        format!("there is no scene \"{}\"; it has: {}", name.unwrap_or_default(), names.join(", "))
    })
}
