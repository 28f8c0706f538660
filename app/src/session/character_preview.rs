//! What the panels that play a character outside the scene have in common.

use std::time::Duration;

use egui::Ui;
use glam::Vec3;
use koma_core::camera::PortraitSubject;
use koma_core::document::{Camera, Character, Id, Item};
use koma_core::motion::Controller;

use super::Session;
use crate::ui::choices;

/// A gap of more seconds between two frames of the interface means that the panel was hidden.
const LONGEST_STEP: f64 = 0.25;

/// A panel's character, which follows the selection until another is picked.
#[derive(Default)]
pub(crate) struct CharacterPicker {
    /// The selection that was last followed to its character.
    pub(crate) followed: Option<Item>,
    pub(crate) character: Option<Id<Character>>,
}

impl CharacterPicker {
    /// Follows the selection to its character. Returns whether the selection has changed.
    pub(crate) fn follow(&mut self, session: &Session) -> bool {
        let has_changed = self.followed.as_ref() != session.selection();
        if has_changed {
            self.followed = session.selection().cloned();
            let actor = session.selected_actor().and_then(|actor| session.scene().actor(actor));
            self.character = match self.followed {
                Some(Item::Character(id) | Item::FaceMap(id)) => Some(id),
                _ => actor.filter(|actor| !actor.is_prop).and_then(|actor| actor.character).or(self.character),
            };
        }
        let project = session.project();
        self.character = self
            .character
            .and_then(|id| project.character(id))
            .or(project.characters.first())
            .map(|character| character.id);
        has_changed
    }

    pub(crate) fn drop_down(&mut self, ui: &mut Ui, session: &Session) {
        let project = session.project();
        let current = self.character.and_then(|id| project.character(id)).map_or("", |character| &character.name);
        let characters = project.characters.iter().map(|character| (character.id, character.name.clone()));
        self.character = choices::choice(ui, &tr!("previewed-character"), current, characters).or(self.character);
    }

    /// The selected actor if they play the character, and otherwise the first who does.
    pub(crate) fn actor(&self, session: &Session) -> Option<koma_core::document::Actor> {
        let actors = || session.scene().actors.iter().filter(|actor| actor.character == self.character);
        actors().find(|actor| Some(actor.id) == session.selected_actor()).or(actors().next()).cloned()
    }
}

/// A character, playing.
pub(crate) struct CharacterPreview {
    pub(crate) character: Id<Character>,
    pub(crate) subject: PortraitSubject,
    pub(crate) controller: Controller,
    /// The session's version that these were made from.
    version: u64,
    /// The time that the controller has reached, in seconds by egui's clock.
    clock: f64,
}

impl CharacterPreview {
    /// A preview of the character as the project has it now. `earlier` plays on, unless it has another model.
    pub(crate) fn current(earlier: Option<Self>, session: &Session, character: Id<Character>) -> Option<Self> {
        let earlier = earlier.filter(|preview| preview.character == character);
        if earlier.as_ref().is_some_and(|preview| preview.version == session.version()) {
            return earlier;
        }
        let project = session.project();
        let library = session.library();
        let model = library.character_model(project, Some(character))?;
        let subject = PortraitSubject::new(project, project.character(character)?, &model, library);
        let earlier = earlier
            .filter(|preview| preview.subject.rig.model() == &model)
            .map(|preview| (preview.controller, preview.clock));
        let (mut controller, clock) =
            earlier.unwrap_or_else(|| (Controller::new(subject.rig.clone(), session.scene().rate), f64::INFINITY));
        controller.set_rig(subject.rig.clone());
        Some(Self { character, subject, controller, version: session.version(), clock })
    }

    /// Keeps up with the interface's clock, and returns the seconds that passed.
    pub(crate) fn advance(&mut self, ui: &Ui, is_paused: bool) -> f64 {
        let now = ui.input(|input| input.time);
        let step =
            (now - std::mem::replace(&mut self.clock, now)).clamp(0.0, if is_paused { 0.0 } else { LONGEST_STEP });
        self.controller.advance(Duration::from_secs_f64(step));
        if !is_paused {
            ui.ctx().request_repaint_after(Duration::from_millis(16));
        }
        step
    }
}

pub(crate) fn moved(camera: &Camera, by: Vec3) -> Camera {
    let mut moved = camera.clone();
    moved.position = camera.position + by;
    moved.target = camera.target + by;
    moved
}
