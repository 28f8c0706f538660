//! Points at the ground to send an actor there, and shows the path that they take.

use egui::{Align2, Painter, Response, vec2};
use koma_core::document::{AnyTrack, Item};

use super::guides;
use super::screen::Screen;
use crate::editor::Editor;
use crate::panels::names;
use crate::ui::{fill, theme};

/// Metres. Near the horizon a small slip of the pointer would be a walk of minutes.
const FARTHEST: f32 = 60.0;
const MOST_PATH_POINTS: i64 = 48;

/// The point under the pointer on level ground of some height.
pub(super) fn ground_at(screen: &Screen, pointer: egui::Pos2, height: f32) -> Option<glam::Vec3> {
    let (eye, ray) = (screen.view.eye, screen.ray(pointer));
    Some((height - eye.y) / ray.y)
        .filter(|own| (0.0..FARTHEST).contains(own))
        .map(|own| (eye + ray * own).with_y(height))
}

/// Returns whether a click is for sending an actor.
pub(super) fn interact(editor: &mut Editor, response: &Response, screen: &Screen) -> bool {
    if !response.context_menu_opened() {
        let feet = editor.subject().and_then(|actor| editor.session.player().position(&editor.session.moment(), actor));
        editor.viewport.pointed =
            response.hover_pos().zip(feet).and_then(|(pointer, feet)| ground_at(screen, pointer, feet.y));
    }
    editor
        .viewport
        .sending
        .take_if(|_| response.ctx.input(|input| input.key_pressed(egui::Key::Escape)) || response.secondary_clicked());
    let Some(gait) = editor.viewport.sending else { return false };
    if response.clicked() && editor.viewport.pointed.is_some() {
        editor.viewport.sending = None;
        editor.walk(gait);
    }
    true
}

pub(super) fn paint(editor: &Editor, painter: &Painter, screen: &Screen) {
    let (player, session) = (editor.session.player(), &editor.session);
    if let Some(actor) = editor.subject().filter(|_| editor.viewport.sending.is_some()) {
        let advice = fill("Click the ground where {0} should go", &[&names::item_name(session, &Item::Actor(actor))]);
        guides::badge(painter, Align2::CENTER_TOP, screen.rect.center_top() + vec2(0.0, 16.0), advice);
        editor.viewport.pointed.into_iter().for_each(|point| guides::ring(painter, screen, point));
    }
    let (cut, frame) = session.here();
    let Some((actor, cut)) = session.actor_in_hand().zip(player.scene().cut(cut)).filter(|_| !session.is_playing())
    else {
        return;
    };
    let keys = cut.actors.get(&actor).map(|own| own.place.position.keys()).unwrap_or_default();
    let start = session.playhead() - i64::from(frame);
    let point = |frame: i64| {
        screen.to_screen(player.position(&player.moment_at(start + frame.clamp(0, i64::from(cut.length) - 1)), actor)?)
    };
    if keys.len() > 1 {
        let mut frames: Vec<i64> =
            (0..=MOST_PATH_POINTS).map(|step| i64::from(cut.length) * step / MOST_PATH_POINTS).collect();
        frames.extend(keys.iter().map(|key| i64::from(key.0)));
        frames.sort_unstable();
        guides::line(painter, frames.into_iter().filter_map(point).collect(), theme::key());
        keys.iter()
            .filter_map(|key| point(key.0.into()))
            .for_each(|at| _ = painter.circle(at, 3.5, theme::key(), (1.0, theme::well())));
    }
}
