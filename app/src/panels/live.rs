//! What the panels that play a character outside the scene have in common.

use std::time::Duration;

use egui::{Rect, Ui, UiBuilder};
use glam::Vec3;
use koma_core::camera::Sitter;
use koma_core::document::{Camera, Character, Id, Item};
use koma_core::motion::Controller;

use crate::editor::session::Session;
use crate::ui::{choices, theme, tr};

/// Seconds. A longer gap between two frames of the interface means that the panel was hidden.
const LONGEST_STEP: f64 = 0.25;

/// A panel's character, which follows the selection until another is picked.
#[derive(Default)]
pub(super) struct Pick {
    /// The selection that was last followed to its character.
    pub(super) followed: Option<Item>,
    pub(super) character: Option<Id<Character>>,
}

impl Pick {
    /// Returns whether the selection has changed.
    pub(super) fn follow(&mut self, session: &Session) -> bool {
        let has_changed = self.followed.as_ref() != session.selection();
        if has_changed {
            self.followed = session.selection().cloned();
            let actor = session.actor_in_hand().and_then(|actor| session.scene().actor(actor));
            self.character = match self.followed {
                Some(Item::Character(id) | Item::FaceMap(id)) => Some(id),
                _ => actor.filter(|actor| !actor.is_prop).and_then(|actor| actor.character).or(self.character),
            };
        }
        let project = session.project();
        self.character =
            self.character.and_then(|id| project.character(id)).or(project.characters.first()).map(|own| own.id);
        has_changed
    }

    pub(super) fn drop_down(&mut self, ui: &mut Ui, session: &Session) {
        let project = session.project();
        let current = self.character.and_then(|id| project.character(id)).map_or("", |own| &own.name);
        let characters = project.characters.iter().map(|own| (own.id, own.name.clone()));
        self.character = choices::choice(ui, &tr("Previewed character"), current, characters).or(self.character);
    }

    /// The actor in hand if they play the character, and otherwise the first who does.
    pub(super) fn actor(&self, session: &Session) -> Option<koma_core::document::Actor> {
        let actors = || session.scene().actors.iter().filter(|actor| actor.character == self.character);
        actors().find(|actor| Some(actor.id) == session.actor_in_hand()).or(actors().next()).cloned()
    }
}

/// A character, playing.
pub(super) struct Performer {
    pub(super) character: Id<Character>,
    pub(super) sitter: Sitter,
    pub(super) controller: Controller,
    /// The session's version that these were made from.
    version: u64,
    /// By egui's clock.
    clock: f64,
}

impl Performer {
    /// As the project has the character now. `earlier` plays on, unless it has another model.
    pub(super) fn current(earlier: Option<Self>, session: &Session, character: Id<Character>) -> Option<Self> {
        let earlier = earlier.filter(|own| own.character == character);
        if earlier.as_ref().is_some_and(|own| own.version == session.version()) {
            return earlier;
        }
        let (project, library) = (session.project(), session.library());
        let model = library.character_model(project, Some(character))?;
        let sitter = Sitter::new(project, project.character(character)?, &model, library);
        let earlier = earlier.filter(|own| own.sitter.rig.model() == &model).map(|own| (own.controller, own.clock));
        let (mut controller, clock) =
            earlier.unwrap_or_else(|| (Controller::new(sitter.rig.clone(), session.scene().rate), f64::INFINITY));
        controller.set_rig(sitter.rig.clone());
        Some(Self { character, sitter, controller, version: session.version(), clock })
    }

    /// Keeps up with the interface's clock, and returns the seconds that passed.
    pub(super) fn advance(&mut self, ui: &Ui, is_paused: bool) -> f64 {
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

pub(super) fn moved(camera: &Camera, by: Vec3) -> Camera {
    let mut moved = camera.clone();
    (moved.position, moved.target) = (camera.position + by, camera.target + by);
    moved
}

/// Splits a panel into a list at the left, a picture, and controls at the right.
pub(super) fn columns(ui: &mut Ui, left_share: f32) -> [Ui; 3] {
    let whole = ui.available_rect_before_wrap();
    let (left, rest) =
        whole.split_left_right_at_x(whole.left() + (whole.width() * left_share).clamp(110.0, 1100.0 * left_share));
    let (middle, right) =
        rest.split_left_right_at_x((rest.right() - (whole.width() * 0.29).clamp(180.0, 300.0)).max(rest.left()));
    [left.right(), right.left()]
        .into_iter()
        .for_each(|x| _ = ui.painter().vline(x - 0.5, whole.y_range(), theme::divider()));
    let column = |(name, rect): (&str, Rect)| {
        let mut column = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.with_max_x(rect.right() - 1.0)));
        column.shrink_clip_rect(rect);
        column
    };
    [("list", left), ("picture", middle), ("controls", right)].map(column)
}
