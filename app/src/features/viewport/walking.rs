//! Points at the ground to send an actor there, and shows the path that they take.

use egui::{Align2, Painter, Response, vec2};
use koma_authoring::prelude::*;
use koma_core::document::{AnyTrack, Gait, Item};

use super::{ViewportPanel, guides, messages};
use crate::services::EditorContext;
use crate::session::notices::Notice;
use crate::session::{Session, names};
use crate::ui::screen::Screen;
use crate::ui::{overlay, theme, tr};

/// The farthest goal, in metres. Near the horizon a small slip of the pointer would be a walk of minutes.
const MAX_DISTANCE: f32 = 60.0;
const PATH_POINTS: i64 = 48;

/// The point under the pointer on level ground of some height.
pub(super) fn ground_at(screen: &Screen, pointer: egui::Pos2, height: f32) -> Option<glam::Vec3> {
    let eye = screen.view.eye;
    let ray = screen.ray(pointer);
    Some((height - eye.y) / ray.y)
        .filter(|distance| (0.0..MAX_DISTANCE).contains(distance))
        .map(|distance| (eye + ray * distance).with_y(height))
}

/// Returns whether a click is for sending an actor.
pub(super) fn interact(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    response: &Response,
    screen: &Screen,
) -> bool {
    if !response.context_menu_opened() {
        let feet = context
            .session
            .subject()
            .and_then(|actor| context.session.player().position(&context.session.moment(), actor));
        panel.pointed = response.hover_pos().zip(feet).and_then(|(pointer, feet)| ground_at(screen, pointer, feet.y));
    }
    if response.ctx.input(|input| input.key_pressed(egui::Key::Escape)) || response.secondary_clicked() {
        panel.pending_walk = None;
    }
    let Some(gait) = panel.pending_walk else { return false };
    if response.clicked() && panel.pointed.is_some() {
        panel.pending_walk = None;
        walk(panel, &mut context.session, gait);
    }
    true
}

pub(super) fn paint(panel: &ViewportPanel, context: &EditorContext, painter: &Painter, screen: &Screen) {
    let player = context.session.player();
    let session = &context.session;
    if let Some(actor) = context.session.subject().filter(|_| panel.pending_walk.is_some()) {
        let advice = tr(messages::click_the_ground_where_should_go(&names::item_name(session, &Item::Actor(actor))));
        overlay::badge(painter, Align2::CENTER_TOP, screen.rect.center_top() + vec2(0.0, 16.0), advice);
        if let Some(point) = panel.pointed {
            guides::ring(painter, screen, point);
        }
    }
    let (cut, frame) = session.cut_and_frame();
    let Some((actor, cut)) = session.selected_actor().zip(player.scene().cut(cut)).filter(|_| !session.is_playing())
    else {
        return;
    };
    let keys = cut.actors.get(&actor).map(|performance| performance.place.position.key_frames()).unwrap_or_default();
    let start = session.playhead() - i64::from(frame);
    let point = |frame: i64| {
        screen.to_screen(player.position(&player.moment_at(start + frame.clamp(0, i64::from(cut.length) - 1)), actor)?)
    };
    if keys.len() > 1 {
        let mut frames: Vec<i64> = (0..=PATH_POINTS).map(|step| i64::from(cut.length) * step / PATH_POINTS).collect();
        frames.extend(keys.iter().map(|&frame| i64::from(frame)));
        frames.sort_unstable();
        overlay::line(painter, frames.into_iter().filter_map(point).collect(), theme::key());
        for at in keys.iter().filter_map(|&frame| point(frame.into())) {
            painter.circle(at, 3.5, theme::key(), (1.0, theme::well()));
        }
    }
}

/// Sends the subject to the ground under the pointer, or else to where the artist clicks next.
///
/// The playhead goes to the arrival, so that the next walk follows on.
pub(crate) fn walk(panel: &mut ViewportPanel, session: &mut Session, gait: Gait) {
    let Some(actor) = session.subject() else {
        return;
    };
    let player = session.unmuted_player();
    let playhead = session.playhead();
    let Some(goal) = panel.pointed else {
        panel.pending_walk = Some(gait);
        return;
    };
    let frame = session.frame_in_cut();
    let arrival = session
        .edit_scene(label!("walk"), None, |scene| Some(scene.walk_to(&player, playhead, actor, goal, gait)?.end()));
    match arrival {
        Some(arrival) => session.seek(playhead + i64::from(arrival - frame)),
        None => session.notify(Notice::new(tr!("nowhere-to-walk"), tr!("walk-refused"))),
    }
    session.select([Item::Actor(actor)]);
}
