//! The seats and the grip of a prop in the scene, which are saved with its character.

use glam::Affine3A;
use koma_core::base::{Label, rounded};
use koma_core::document::{Actor, Id, PropMark, PropMarkKind};
use koma_core::geometry::{MarkSource, prop_marks};

use super::Session;

impl Session {
    /// In its model's space. `None` for an actor who is no prop, or whose model has not been read.
    pub(crate) fn prop_marks(&self, prop: Id<Actor>, kind: PropMarkKind) -> Option<(Vec<PropMark>, MarkSource)> {
        let actor = self.scene().actor(prop).filter(|actor| actor.is_prop && actor.crowd.is_none())?;
        let scale = self.player.state_of(Some(prop), self.playhead()).actor(prop).place.scale;
        Some(prop_marks(&*self.model_of(prop)?, self.project().character(actor.character?)?, kind, scale))
    }

    /// Makes some marks all of a prop's of their kind. With none, the file's or the guessed ones are used again.
    pub(crate) fn set_prop_marks(
        &mut self,
        label: Label,
        gesture: Option<egui::Id>,
        prop: Id<Actor>,
        kind: PropMarkKind,
        marks: Vec<PropMark>,
    ) {
        let character = self.scene().actor(prop).and_then(|actor| actor.character);
        self.edit(label, gesture, |project| {
            let saved = &mut project.character_mut(character?)?.marks;
            saved.retain(|mark| mark.kind != kind);
            saved.extend(marks.into_iter().map(|mark| PropMark { rotation: mark.rotation.map(rounded), ..mark }));
            Some(())
        });
    }

    /// The place, in a hand's socket, at which a prop is held by its grip. With none marked, that is its origin.
    pub(crate) fn held_by_its_grip(&self, prop: Id<Actor>) -> Affine3A {
        let scale = self.player.state_of(Some(prop), self.playhead()).actor(prop).place.scale;
        let marks = self.prop_marks(prop, PropMarkKind::Grip).filter(|(_, source)| *source != MarkSource::Guess);
        let grip = marks.and_then(|(marks, _)| marks.into_iter().next());
        let grip = grip.map(|grip| PropMark { position: grip.position * scale, ..grip }.place().to_affine());
        grip.unwrap_or_default().inverse()
    }
}
