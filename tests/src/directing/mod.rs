//! Cutting, shooting, dialogue, stories and sound.

mod clips;
mod cuts;
mod resampling;
mod shots;
pub(crate) mod sound;
mod story;
mod text_layout;
mod video;
mod walk_edits;

use koma_core::document::{Choice, Destination, Line, Project};

/// Adds a line of so many frames to a cut of the first scene.
pub(crate) fn say<'a>(project: &'a mut Project, cut: usize, frames: std::ops::Range<i32>, text: &str) -> &'a mut Line {
    let line = Line {
        start: frames.start,
        length: frames.end - frames.start,
        text: text.into(),
        speaker: project.scenes[0].actors.first().map(|actor| actor.id),
        ..Line::default()
    };
    let lines = &mut project.scenes[0].cuts[cut].lines;
    lines.push(line);
    lines.last_mut().unwrap()
}

pub(crate) fn answer(text: &str, then: Destination, variable: &str, value: &str) -> Choice {
    Choice { text: text.into(), then, variable: variable.into(), value: value.into(), ..Choice::default() }
}

/// A scene with no actors.
pub(crate) fn empty_cuts(lengths: &[i32]) -> Project {
    let mut project = Project::default();
    for index in 1..lengths.len() {
        project.scenes[0].insert_cut(index);
    }
    for (cut, length) in project.scenes[0].cuts.iter_mut().zip(lengths) {
        cut.length = *length;
    }
    project
}
