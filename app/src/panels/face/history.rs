//! Undo for the blend, which is no part of the project. Its steps lie on top of the project's, until that next changes.

use koma_core::animation::face::FaceState;

use crate::editor::Editor;

#[derive(Default)]
pub(crate) struct History {
    earlier: Vec<FaceState>,
    later: Vec<FaceState>,
    /// The blend after the last gesture.
    settled: FaceState,
    /// The document's, when the steps were made.
    revision: u64,
    /// The frame of the interface in which the panel was last shown.
    shown: u64,
}

impl History {
    pub(crate) const LABEL: &str = "Blend a face";

    /// Steps in a hidden panel do not count, since nobody would see them being taken back.
    fn is_on_top(&self, editor: &Editor) -> bool {
        self.revision == editor.document().revision() && editor.context.cumulative_pass_nr() <= self.shown + 1
    }

    pub(crate) fn undo_steps(&self, editor: &Editor) -> usize {
        if self.is_on_top(editor) { self.earlier.len() } else { 0 }
    }

    pub(crate) fn can_redo(&self, editor: &Editor) -> bool {
        self.is_on_top(editor) && !self.later.is_empty()
    }

    pub(super) fn undo(&mut self) -> &FaceState {
        self.later.extend(self.earlier.pop().map(|face| std::mem::replace(&mut self.settled, face)));
        &self.settled
    }

    pub(super) fn redo(&mut self) -> &FaceState {
        self.earlier.extend(self.later.pop().map(|face| std::mem::replace(&mut self.settled, face)));
        &self.settled
    }

    /// For a blend that followed the selection, which is no step.
    pub(super) fn pass_over(&mut self, face: &FaceState) {
        self.settled.clone_from(face);
    }

    /// Makes a step of a change to the blend, once its gesture has ended.
    pub(super) fn remember(&mut self, editor: &Editor, face: &FaceState) {
        self.shown = editor.context.cumulative_pass_nr();
        if self.settled != *face && !editor.context.input(|input| input.pointer.any_down()) {
            if self.revision != editor.document().revision() {
                self.revision = editor.document().revision();
                self.earlier.clear();
            }
            self.later.clear();
            self.earlier.push(std::mem::replace(&mut self.settled, face.clone()));
        }
    }
}
