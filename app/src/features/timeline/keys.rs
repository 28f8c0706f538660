//! Keys, as diamonds along a lane.

use std::collections::BTreeMap;

use egui::{Rect, Stroke, Ui, pos2, vec2};
use koma_core::document::{Cut, Ease, Item, TrackId};

use super::lane_index::LaneContent;
use super::visible_cuts::{MIN_DETAIL_WIDTH, VisibleCuts};
use super::{LaneRow, TimelinePanel, blocks, messages};
use crate::services::EditorContext;
use crate::ui::{theme, tr};

const RADIUS: f32 = 5.5;

/// Keys that share a frame are one diamond, and move together. `name` is what the lane is called.
pub(super) fn show(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    lane_row: LaneRow,
    visible: &VisibleCuts,
    tracks: &[TrackId],
    name: &str,
) {
    let contents: Vec<LaneContent> = tracks.iter().cloned().map(LaneContent::Keys).collect();
    let Some(cuts) = visible.with_content(&contents, MIN_DETAIL_WIDTH) else {
        return visible.bands(ui, lane_row, &contents, theme::key().gamma_multiply(0.6), 0.2);
    };
    for (start, cut) in cuts {
        let frames = keys_by_frame(cut, tracks);
        let center = |frame: i32| {
            pos2(lane_row.scale.x_of(start + i64::from(frame.clamp(0, cut.length))), lane_row.lane.center().y)
        };
        for ((&from, (ease, _)), &to) in frames.iter().zip(frames.keys().skip(1)) {
            let stroke = Stroke::new(if *ease == Ease::Hold { 0.5 } else { 2.0 }, theme::key().gamma_multiply(0.5));
            // Along the foot of the lane, clear of any words on it.
            ui.painter().line_segment([from, to].map(|frame| center(frame) + vec2(0.0, RADIUS + 2.5)), stroke);
        }
        // A key outside its cut is kept, and shows again when the cut is lengthened.
        for (&frame, (ease, keyed)) in frames.range(0..cut.length.max(0)) {
            let item = Item::Keys(cut.id, keyed.clone(), frame);
            let center = center(frame);
            if !lane_row.lane.x_range().expand(2.0 * RADIUS).contains(center.x) {
                continue;
            }
            let label = tr(messages::track_key_on_frame(name, start + i64::from(frame)));
            let response = blocks::interact(
                panel,
                context,
                ui,
                Rect::from_center_size(center, vec2(2.0 * RADIUS + 2.0, 18.0)),
                &item,
                &label,
            );
            let color = match (context.session.is_selected(&item), response.hovered()) {
                (true, _) => theme::accent(),
                (false, true) => theme::text_strong(),
                (false, false) => theme::key(),
            };
            let corners = match ease {
                Ease::Hold => [(-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)],
                _ => [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)],
            };
            let points = corners.map(|(x, y)| center + vec2(x, y) * RADIUS);
            ui.painter().add(egui::Shape::convex_polygon(points.into(), color, Stroke::new(1.0, theme::well())));
        }
    }
}

fn keys_by_frame(cut: &Cut, tracks: &[TrackId]) -> BTreeMap<i32, (Ease, Vec<TrackId>)> {
    let mut frames: BTreeMap<i32, (Ease, Vec<TrackId>)> = BTreeMap::new();
    for track in tracks {
        for key in cut.track(track).map(|track| track.keys()).unwrap_or_default() {
            let (_, keyed) = frames.entry(key.frame).or_insert((key.ease, Vec::new()));
            keyed.push(track.clone());
        }
    }
    frames
}
