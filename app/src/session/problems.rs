//! The project's problems, as they were last found.

use std::sync::Arc;

use koma_authoring::problems::Problem;
use koma_core::document::Project;

use super::Session;

#[derive(Default)]
pub(crate) struct ProblemList {
    pub(crate) active: Arc<[Problem]>,
    pub(crate) silenced: Arc<[Problem]>,
}

impl ProblemList {
    pub(crate) fn new(project: &Project, problems: impl Iterator<Item = Problem>) -> Self {
        let (silenced, active): (Vec<Problem>, Vec<Problem>) =
            problems.partition(|problem| problem.is_silenced(project));
        Self { active: active.into(), silenced: silenced.into() }
    }
}

impl Session {
    pub(crate) fn set_problems(&mut self, problems: ProblemList) {
        self.problems = problems;
    }

    /// The problems that are not silenced, errors first. Just after an edit, they are those from before it.
    pub(crate) fn problems(&self) -> Arc<[Problem]> {
        Arc::clone(&self.problems.active)
    }

    pub(crate) fn silenced_problems(&self) -> Arc<[Problem]> {
        Arc::clone(&self.problems.silenced)
    }
}
