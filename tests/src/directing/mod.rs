//! Cutting, shooting, dialogue, stories and sound.

mod cutting;
mod films;
mod lettering;
mod shots;
pub(crate) mod sound;
mod story;
mod walking;

use koma_core::document::{Choice, Destination, Line, Project};

/// Adds a line of so many frames to a cut of the first scene.
pub(crate) fn say<'a>(project: &'a mut Project, cut: usize, frames: std::ops::Range<i32>, text: &str) -> &'a mut Line {
    let mut line = Line::default();
    (line.start, line.length, line.text) = (frames.start, frames.end - frames.start, text.into());
    line.speaker = project.scenes[0].actors.first().map(|actor| actor.id);
    let lines = &mut project.scenes[0].cuts[cut].lines;
    lines.push(line);
    lines.last_mut().unwrap()
}

pub(crate) fn answer(text: &str, then: Destination, variable: &str, value: &str) -> Choice {
    let mut choice = Choice::default();
    (choice.text, choice.then, choice.variable, choice.value) = (text.into(), then, variable.into(), value.into());
    choice
}

/// A scene with no actors.
pub(crate) fn empty_cuts(lengths: &[i32]) -> Project {
    let mut project = Project::default();
    (1..lengths.len()).for_each(|index| _ = project.scenes[0].insert_cut(index));
    project.scenes[0].cuts.iter_mut().zip(lengths).for_each(|(cut, length)| cut.length = *length);
    project
}
