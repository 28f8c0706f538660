use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use koma_authoring::problems::{self, Problem};
use koma_authoring::project;
use koma_core::assets::Library;
use koma_core::base::{Progress, Severity};
use koma_core::document::{Item, Project};
use koma_core::text::Typesetter;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

fn describe(project: &Project, problem: &Problem) -> Value {
    let scene = problem.scene.and_then(|id| project.scene(id));
    let cut = scene.and_then(|scene| scene.timed_cuts().enumerate().find(|(_, (_, cut))| Some(cut.id) == problem.cut));
    let shown = cut.zip(problem.frame).map(|((_, (start, _)), frame)| start + i64::from(frame));
    let frame = shown.or_else(|| Some(scene?.span_of(&problem.item)?.start)).or(cut.map(|(_, (start, _))| start));
    json!({
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "check": problem.check.code(),
        "code": problem.message.code(),
        "message": problem.message.to_string(),
        "scene": scene.map(|scene| &scene.name),
        "cut": cut.map(|(index, _)| index + 1),
        "frame": frame,
        "tree": problem.item.tree().and_then(|id| project.behaviors.tree(id)).map(|tree| &tree.name),
        "node": if let Item::Node(_, node) = problem.item { Some(node) } else { None },
        "key": problem.key,
    })
}

/// Returns what to print, and the exit status.
pub(super) fn run(arguments: &Arguments) -> Result<(String, u8)> {
    let project = project::load(&arguments.project)?;
    let library = Library::load(&project);
    let mut typesetter = Typesetter::default();
    let mut all = problems::find(&project, &library, &mut typesetter);
    all.extend(problems::review(&project, &library, &mut typesetter, &Progress::default()));
    let (silenced, problems): (Vec<Problem>, Vec<Problem>) =
        all.into_iter().partition(|problem| problem.is_silenced(&project));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let warnings = problems.len() - errors;
    let described = problems.iter().map(|problem| describe(&project, problem));
    let status = u8::from(errors > 0 || (arguments.strict && warnings > 0));
    if arguments.json {
        let report = json!({
            "errors": errors,
            "warnings": warnings,
            "silenced": silenced.len(),
            "problems": described.collect::<Vec<_>>(),
        });
        return Ok((format!("{report}\n"), status));
    }
    let mut text = String::new();
    for problem in described {
        let [severity, check, message, scene] =
            ["severity", "check", "message", "scene"].map(|name| problem[name].as_str().unwrap_or_default());
        let frame = problem["frame"].as_i64().map(|frame| format!(", frame {frame}")).unwrap_or_default();
        let place = if scene.is_empty() { String::new() } else { format!("\"{scene}\"{frame}: ") };
        // Words from a file must not reach the terminal as a control sequence.
        writeln!(text, "{}", format!("{severity}: {place}{message} [{check}]").replace(char::is_control, " "))?;
    }
    let counts = [super::count(errors, "error"), super::count(warnings, "warning")].join(", ");
    let hidden = if silenced.is_empty() { String::new() } else { format!(" ({} silenced)", silenced.len()) };
    writeln!(
        text,
        "{}: {}{hidden}",
        arguments.project.display(),
        if problems.is_empty() { "no problems" } else { &counts }
    )?;
    Ok((text, status))
}
