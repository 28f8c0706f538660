//! Scripts: reading them, directing them, doing so again, and their lines' sheets and voices.

mod directing;
pub(crate) mod lines;
mod reading;
mod rewriting;

use koma_authoring::formats::script::Note;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::Project;

pub(crate) const LUNCH: [&str; 2] =
    [include_str!("../../../docs/scripts/lunch.txt"), include_str!("../../../docs/scripts/lunch.ja.txt")];

pub(crate) fn redirect(project: &mut Project, script: &str) -> Vec<Note> {
    project.script.text = script.to_owned().into();
    project.direct_script(project.scenes[0].id, &mut Library::default()).unwrap()
}

pub(crate) fn directed(script: &str) -> Project {
    let mut project = Project::default();
    redirect(&mut project, script);
    project
}

/// Each line as `Speaker/emotion: text`.
pub(crate) fn said(project: &Project) -> Vec<String> {
    project
        .lines()
        .iter()
        .map(|listed| format!("{}/{}: {}", listed.speaker(), listed.line.emotion, listed.line.text))
        .collect()
}

fn lines_of(notes: &[Note]) -> Vec<usize> {
    notes.iter().map(|note| note.line).collect()
}
