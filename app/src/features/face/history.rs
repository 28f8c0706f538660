//! Undo for the blend, which is no part of the project. Its steps lie on top of the project's, until that next changes.

use koma_core::animation::face::FaceState;
use koma_core::base::Label;

use crate::services::EditorContext;
use crate::ui::strings::step_label;

#[derive(Default)]
pub(crate) struct History {
    undo_stack: Vec<FaceState>,
    redo_stack: Vec<FaceState>,
    /// The blend after the last gesture.
    settled: FaceState,
    /// The document's revision when the steps were made.
    revision: u64,
    /// The frame of the interface in which the panel was last shown.
    shown: u64,
}

impl History {
    const LABEL: Label = label!("blend-a-face");

    /// Steps in a hidden panel do not count, since nobody would see them being taken back.
    fn is_on_top(&self, context: &EditorContext) -> bool {
        self.revision == context.session.document().revision()
            && context.services.egui.cumulative_pass_nr() <= self.shown + 1
    }

    pub(crate) fn undo_steps(&self, context: &EditorContext) -> usize {
        if self.is_on_top(context) { self.undo_stack.len() } else { 0 }
    }

    /// The label of the step that Undo would take back: the blend's, or else the project's.
    pub(crate) fn next_undo(&self, context: &EditorContext) -> Option<Label> {
        if self.undo_steps(context) > 0 {
            Some(Self::LABEL)
        } else {
            context.session.document().next_undo().map(|step| step_label(step.label))
        }
    }

    pub(crate) fn next_redo(&self, context: &EditorContext) -> Option<Label> {
        if self.can_redo(context) {
            Some(Self::LABEL)
        } else {
            context.session.document().next_redo().map(|step| step_label(step.label))
        }
    }

    pub(super) fn can_redo(&self, context: &EditorContext) -> bool {
        self.is_on_top(context) && !self.redo_stack.is_empty()
    }

    pub(super) fn undo(&mut self) -> &FaceState {
        if let Some(face) = self.undo_stack.pop() {
            self.redo_stack.push(std::mem::replace(&mut self.settled, face));
        }
        &self.settled
    }

    pub(super) fn redo(&mut self) -> &FaceState {
        if let Some(face) = self.redo_stack.pop() {
            self.undo_stack.push(std::mem::replace(&mut self.settled, face));
        }
        &self.settled
    }

    /// Takes a blend that followed the selection, without making an undo step of it.
    pub(super) fn accept_without_step(&mut self, face: &FaceState) {
        self.settled.clone_from(face);
    }

    /// Makes a step of a change to the blend, once its gesture has ended.
    pub(super) fn remember(&mut self, context: &EditorContext, face: &FaceState) {
        self.shown = context.services.egui.cumulative_pass_nr();
        if self.settled != *face && !context.services.egui.input(|input| input.pointer.any_down()) {
            if self.revision != context.session.document().revision() {
                self.revision = context.session.document().revision();
                self.undo_stack.clear();
            }
            self.redo_stack.clear();
            self.undo_stack.push(std::mem::replace(&mut self.settled, face.clone()));
        }
    }
}
