//! While the story is being played, the picture takes the player's clicks.

use egui::{Align2, Painter, Response, vec2};
use glam::Vec2;
use koma_core::text::choice_areas;

use super::{ViewportPanel, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::overlay::badge;
use crate::ui::screen::Screen;
use crate::ui::tr;

pub(super) fn choice_at(captions: &koma_core::frame::Captions, screen: &Screen, pointer: egui::Pos2) -> Option<usize> {
    let [place, size] = [pointer - screen.gate.min, screen.gate.size()].map(|offset| Vec2::new(offset.x, offset.y));
    choice_areas(captions, size).iter().position(|[near, far]| place.cmpge(*near).all() && place.cmple(*far).all())
}

/// Returns whether clicks are the story's.
pub(super) fn interact(context: &mut EditorContext, response: &Response, screen: &Screen) -> bool {
    let player = context.session.player();
    let moment = context.session.moment();
    let Some(story_preview) = &mut context.session.story_preview else { return false };
    let pointer = response.hover_pos().filter(|_| moment.waiting.is_some());
    story_preview.pointed_at = pointer.and_then(|pointer| choice_at(&player.captions(&moment), screen, pointer));
    if response.clicked() {
        story_preview.proceed(&player, story_preview.pointed_at);
    }
    true
}

/// The story's variables, and the events that it has just fired.
pub(super) fn paint(context: &EditorContext, painter: &Painter, screen: &Screen) {
    let Some(story_preview) = &context.session.story_preview else { return };
    let variables = story_preview.story.moment().variables.iter().map(|(name, value)| format!("{name} = {value}"));
    let events = story_preview.fired.iter().map(|(_, event)| tr(messages::event_fired(&event.name)));
    for (row, text) in (0_u8..8).zip(std::iter::once(tr!("playing-the-story")).chain(events).chain(variables)) {
        badge(painter, Align2::LEFT_TOP, screen.rect.left_top() + vec2(16.0, 12.0 + 24.0 * f32::from(row)), text);
    }
}

/// Starts the story from the playhead, or stops it.
pub(crate) fn toggle(panel: &mut ViewportPanel, context: &mut EditorContext) {
    context.session.toggle_story_preview();
    panel.pending_walk = None;
    context.session.view.look_through_camera();
    context.commands.push(Command::ShowViewport);
}
