//! A project with its undo history.

use koma_core::document::{Project, Scene, Shared};

use super::ramps::follow_ramps;
use super::renaming::follow_renames;
use super::snapshot::Snapshot;
use super::text_history::update_text_histories;

/// The most undo steps kept. A step holds only the parts of the project that it changed.
const MAX_STEPS: usize = 1000;

/// Tells one drag, or one run of typing, from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// One undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndoStep {
    /// What the step did, for the Edit menu.
    pub label: &'static str,
    /// The revision that the step started from, which no other step shares.
    pub revision: u64,
}

#[derive(Debug)]
struct HistoryEntry<T = Snapshot> {
    step: UndoStep,
    /// The project on the other side of the step.
    project: T,
}

/// A project and its undo history. Undo restores a snapshot, so no edit needs an inverse.
#[derive(Debug)]
pub struct Document {
    project: Project,
    /// The project as its file holds it, or `None` if no file does.
    saved: Option<Project>,
    undo: Vec<HistoryEntry>,
    redo: Vec<HistoryEntry>,
    /// The scenes that the last step changed, as it found them; see [`Snapshot::restore`].
    spares: Vec<Shared<Scene>>,
    /// The gesture under way, with the project as the gesture found it.
    open: Option<(Gesture, HistoryEntry<Project>)>,
    revision: u64,
    /// The highest line number that the project has had, since an id that was issued and undone may be out on a sheet.
    last_line_number: u64,
}

impl Document {
    /// Starts with no history, and takes the project to be as it is saved.
    pub fn new(project: Project) -> Self {
        Self {
            saved: Some(project.clone()),
            last_line_number: project.script.last_line_number,
            project,
            undo: Vec::new(),
            redo: Vec::new(),
            spares: Vec::new(),
            open: None,
            revision: 0,
        }
    }

    /// The project as it is now.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The project to save, or to number new lines in. It knows of the line ids that were issued and then undone.
    pub fn numbered_project(&self) -> Project {
        let mut project = self.project.clone();
        project.script.last_line_number = project.script.last_line_number.max(self.last_line_number);
        project
    }

    /// A number that changes whenever the project does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes the project. Edits with the same gesture make one undo step, which [`Self::end_gesture`] closes;
    /// an edit with none is a step of its own. If nothing changes, nothing is recorded.
    pub fn edit<T>(
        &mut self,
        label: &'static str,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Project) -> T,
    ) -> T {
        let mut changed = self.project.clone();
        let result = change(&mut changed);
        if changed != self.project {
            let start = gesture.map_or(&self.project, |gesture| self.before(gesture));
            update_text_histories(&mut changed, start);
            follow_renames(&mut changed, &self.project, start);
            follow_ramps(&mut changed, &self.project, start);
            self.change_to(label, gesture, changed);
        }
        result
    }

    /// Takes the result of a bulk change, which has kept its own account of words and names, as one step.
    pub fn replace(&mut self, label: &'static str, project: Project) {
        if project != self.project {
            self.change_to(label, None, project);
        }
    }

    fn change_to(&mut self, label: &'static str, gesture: Option<Gesture>, changed: Project) {
        if gesture.is_none() || gesture != self.gesture() {
            self.end_gesture();
        }
        self.last_line_number = self.last_line_number.max(changed.script.last_line_number);
        let before = HistoryEntry {
            step: UndoStep { label, revision: self.revision },
            project: std::mem::replace(&mut self.project, changed),
        };
        self.revision += 1;
        match gesture {
            Some(gesture) => _ = self.open.get_or_insert((gesture, before)),
            None => self.record(before),
        }
    }

    /// The gesture under way.
    pub fn gesture(&self) -> Option<Gesture> {
        self.open.as_ref().map(|(gesture, _)| *gesture)
    }

    /// The project as `gesture` found it, so that a drag can be worked out from its start and never drifts.
    pub fn before(&self, gesture: Gesture) -> &Project {
        self.open.as_ref().filter(|(open, _)| *open == gesture).map_or(&self.project, |(_, entry)| &entry.project)
    }

    /// Closes the gesture's undo step. A gesture that ends where it began leaves no step.
    pub fn end_gesture(&mut self) {
        if let Some((_, entry)) = self.open.take().filter(|(_, entry)| entry.project != self.project) {
            self.record(entry);
        }
    }

    /// Puts back what the gesture under way has changed.
    pub fn cancel_gesture(&mut self) {
        if let Some((_, entry)) = self.open.take() {
            self.project = entry.project;
            self.revision += 1;
        }
    }

    /// Takes the last step back. Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.end_gesture();
        let Some(entry) = self.undo.pop() else { return false };
        let back = self.restore_entry(entry);
        self.redo.push(back);
        true
    }

    /// Takes the last undone step again. Returns whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        self.end_gesture();
        let Some(entry) = self.redo.pop() else { return false };
        let back = self.restore_entry(entry);
        self.undo.push(back);
        true
    }

    /// The step that [`Self::undo`] would take back.
    pub fn next_undo(&self) -> Option<UndoStep> {
        self.open.as_ref().map(|(_, entry)| entry.step).or(self.undo.last().map(|entry| entry.step))
    }

    /// The step that [`Self::redo`] would take again.
    pub fn next_redo(&self) -> Option<UndoStep> {
        self.redo.last().map(|entry| entry.step)
    }

    /// How many steps can be undone. A gesture under way counts as one.
    pub fn undo_steps(&self) -> usize {
        self.undo.len() + usize::from(self.open.is_some())
    }

    /// Whether the project differs from what was last saved or opened.
    pub fn is_modified(&self) -> bool {
        Some(&self.project) != self.saved.as_ref()
    }

    /// Notes that the project's file now holds it as it is.
    pub fn mark_saved(&mut self) {
        self.end_gesture();
        self.saved = Some(self.project.clone());
    }

    /// Has the project count as modified however it is edited, as one that was recovered must.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    fn record(&mut self, HistoryEntry { step, project }: HistoryEntry<Project>) {
        self.redo.clear();
        if self.undo.len() == MAX_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(HistoryEntry { step, project: Snapshot::new(project, &self.project, &mut self.spares) });
    }

    /// Restores an entry's project. Returns the entry that leads back.
    fn restore_entry(&mut self, entry: HistoryEntry) -> HistoryEntry {
        self.revision += 1;
        let restored = entry.project.restore(&self.project, &mut self.spares);
        let left = std::mem::replace(&mut self.project, restored);
        HistoryEntry { step: entry.step, project: Snapshot::new(left, &self.project, &mut self.spares) }
    }
}
