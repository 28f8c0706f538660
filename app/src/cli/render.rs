use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use koma_core::document::{Project, Scene};
use koma_core::formats::project;
use koma_core::play::{Library, Player};
use koma_core::problems;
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
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let project = project::load(&arguments.project)?;
    let file = arguments.project.display();
    let scene = choose_scene(&project, arguments.scene.as_deref()).map_err(|cause| anyhow!("{file}: {cause}"))?;
    let export = arguments.output.export(scene.length(), scene.size(), scene.rate)?;
    if export.frames.end > scene.length() {
        bail!(
            "{file}: --frames goes up to {}, but \"{}\" has frames 0..{}",
            export.frames.end,
            scene.name,
            scene.length()
        );
    }
    if let Some(language) = &arguments.language {
        let lines = || scene.cuts.iter().flat_map(|cut| &cut.lines);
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
    let library = Library::load(&project);
    let problems = problems::find(&project, &library, &mut Typesetter::default());
    for problem in problems.iter().filter(|problem| problem.scene.is_none_or(|id| id == scene.id)) {
        super::note(messages, format_args!("warning: {}", problem.message));
    }
    let player = Player::new(&project, scene, &library);
    run_with_bar(&export, messages, |frame| {
        player.frame(&player.moment_at(frame).in_language(arguments.language.clone()))
    })
}

fn choose_scene<'a>(project: &'a Project, name: Option<&str>) -> Result<&'a Scene, String> {
    let scene = project.scenes.iter().find(|scene| name.is_none_or(|name| scene.name == name));
    scene.map(|scene| &**scene).ok_or_else(|| {
        let names: Vec<&str> = project.scenes.iter().map(|scene| scene.name.as_str()).collect();
        format!("there is no scene \"{}\"; it has: {}", name.unwrap_or_default(), names.join(", "))
    })
}
