//! While the story is being played, the picture takes the player's clicks.

use egui::{Align2, Painter, Response, vec2};
use glam::Vec2;
use koma_core::text::choice_areas;

use super::guides::badge;
use super::screen::Screen;
use crate::editor::Editor;
use crate::ui::{fill, tr};

pub(super) fn choice_at(captions: &koma_core::frame::Captions, screen: &Screen, pointer: egui::Pos2) -> Option<usize> {
    let [place, size] = [pointer - screen.gate.min, screen.gate.size()].map(|own| Vec2::new(own.x, own.y));
    choice_areas(captions, size).iter().position(|[near, far]| place.cmpge(*near).all() && place.cmple(*far).all())
}

/// Returns whether clicks are the story's.
pub(super) fn interact(editor: &mut Editor, response: &Response, screen: &Screen) -> bool {
    let (player, moment) = (editor.session.player(), editor.session.moment());
    let Some(rehearsal) = &mut editor.session.rehearsal else { return false };
    let pointer = response.hover_pos().filter(|_| moment.waiting.is_some());
    rehearsal.pointed_at = pointer.and_then(|pointer| choice_at(&player.captions(&moment), screen, pointer));
    if response.clicked() {
        rehearsal.proceed(&player, rehearsal.pointed_at);
    }
    true
}

/// The story's variables, and the events that it has just fired.
pub(super) fn paint(editor: &Editor, painter: &Painter, screen: &Screen) {
    let Some(rehearsal) = &editor.session.rehearsal else { return };
    let variables = rehearsal.story.moment().variables.iter().map(|(name, value)| format!("{name} = {value}"));
    let events = rehearsal.fired.iter().map(|(_, event)| fill("Event: {0}", &[&event.name]));
    for (row, text) in (0_u8..8).zip(std::iter::once(tr("Playing the story")).chain(events).chain(variables)) {
        badge(painter, Align2::LEFT_TOP, screen.rect.left_top() + vec2(16.0, 12.0 + 24.0 * f32::from(row)), text);
    }
}
