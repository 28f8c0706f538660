//! A block for each cut that says what a group of tracks holds as it opens: solid where the cut sets it, and faint
//! where it carries on.

use std::collections::BTreeMap;

use egui::Ui;
use koma_core::document::{Group, State};
use koma_core::look::presets;

use super::{Strip, blocks};
use crate::editor::session::Session;
use crate::panels::names;
use crate::ui::{fill, theme, tr};

pub(super) fn show(session: &Session, lane: &Ui, strip: Strip, group: Group) {
    let player = session.player();
    for (start, cut) in player.scene().timed_cuts() {
        let Some(rect) = strip.block(start, start + i64::from(cut.length)) else { continue };
        let own: Vec<_> = cut.tracks().into_iter().filter(|(id, _)| id.group == group).collect();
        let Some(mut text) = describe(session, &player.state(&player.moment_at(start)), group) else { continue };
        // In these lanes the keys lie over the block.
        if group.actor().is_none() && own.iter().any(|(_, track)| !track.keys().is_empty()) {
            text.clear();
        }
        let color = if group.actor().is_some() { theme::EXPRESSION_CLIP } else { theme::SHOT_CLIP };
        blocks::paint(lane, rect, color.gamma_multiply(if own.is_empty() { 0.35 } else { 1.0 }), &text, false);
    }
}

/// `None` when there is nothing to show.
fn describe(session: &Session, state: &State, group: Group) -> Option<String> {
    let showing = |weights: BTreeMap<String, f32>| {
        let on = weights.into_iter().filter(|(_, weight)| *weight > 0.0);
        let names: Vec<String> = on.map(|(name, _)| names::track_name(session, &group.track(name))).collect();
        (!names.is_empty()).then(|| names.join(" + "))
    };
    match group {
        Group::Camera => Some(fill("{0} mm", &[&state.camera.lens.round()])),
        Group::Post if state.post == Default::default() => None,
        Group::Post => {
            let preset = presets::POST.iter().skip(1).find(|preset| preset.over(&state.post) == state.post);
            Some(tr(preset.map_or("Custom", |preset| preset.name)))
        }
        Group::Face(actor) => showing(state.actor(actor).expressions),
        Group::Looks(actor) => showing(state.actor(actor).looks),
        _ => Some(String::new()),
    }
}
