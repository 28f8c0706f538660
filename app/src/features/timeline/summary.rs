//! A block for each cut that says what a group of tracks holds: solid where the cut sets it, and faint
//! where it carries on.

use std::collections::{BTreeMap, BTreeSet};

use egui::Ui;
use koma_core::document::{Acting, Group, HandShape, Smear, State, Target, Unit, presets};

use super::lane_index::LaneContent;
use super::visible_cuts::{MIN_DETAIL_WIDTH, VisibleCuts};
use super::{LaneRow, blocks, messages};
use crate::session::{Session, names};
use crate::ui::bone_names::bone_name;
use crate::ui::strings::BuiltIn;
use crate::ui::{common, fields, theme, tr};

pub(super) fn show(session: &Session, lane: &Ui, lane_row: LaneRow, visible: &VisibleCuts, group: Group) {
    show_with_origins(session, lane, lane_row, visible, group, |_| None);
}

/// `origin_of` gives the words that lead the caption of the cut at an index, which say where its values come from.
pub(super) fn show_with_origins(
    session: &Session,
    lane: &Ui,
    lane_row: LaneRow,
    visible: &VisibleCuts,
    group: Group,
    origin_of: impl Fn(usize) -> Option<String>,
) {
    let color =
        if matches!(group, Group::Face(_) | Group::Looks(_)) { theme::expression_clip() } else { theme::shot_clip() };
    let groups = if group == Group::Camera { &[Group::Framing, group][..] } else { &[group] };
    if !visible.has_room(MIN_DETAIL_WIDTH) {
        let content_of = |&group: &Group| {
            if let Group::Place(actor) = group { LaneContent::Visibility(actor) } else { LaneContent::Set(group) }
        };
        return visible.bands(lane, lane_row, &groups.iter().map(content_of).collect::<Vec<_>>(), color, 1.0);
    }
    let is_summarized = |name: &str| !matches!(group, Group::Place(_)) || name == "visible";
    for (start, cut) in
        visible.timed_cuts().filter(|(start, cut)| lane_row.block(*start, start + i64::from(cut.length)).is_some())
    {
        let tracks: Vec<_> =
            groups.iter().flat_map(|&group| cut.tracks_of(group)).filter(|(name, _)| is_summarized(name)).collect();
        let keys = tracks.iter().flat_map(|(_, track)| track.key_frames());
        // In some lanes the keys lie over the block. In the others, each key starts a block.
        let has_keys_on_it = group.actor().is_none() || matches!(group, Group::Pose(_));
        let mut starts = BTreeSet::from([0]);
        starts.extend(keys.clone().filter(|frame| !has_keys_on_it && (0..cut.length).contains(frame)));
        let mut blocks: Vec<(i64, Option<String>)> = (starts.into_iter().map(|frame| start + i64::from(frame)))
            .map(|frame| (frame, describe(session, &visible.player.state_of(group.actor(), frame), group)))
            .collect();
        if group == Group::Moves {
            let moves: Vec<String> =
                tracks.iter().map(|(name, _)| names::track_name(session, &group.track(*name))).collect();
            let (_, caption) = &mut blocks[0];
            *caption = Some(moves.join(", ")).filter(|text| !text.is_empty());
        }
        if let Some(origin) = origin_of(visible.player.index_at(start)) {
            let (_, caption) = &mut blocks[0];
            *caption = Some([origin].into_iter().chain(caption.take()).collect::<Vec<_>>().join(" · "));
        }
        blocks.dedup_by(|(_, later), (_, earlier)| later == earlier);
        let ends = blocks.iter().skip(1).map(|(frame, _)| *frame).chain([start + i64::from(cut.length)]);
        for (rect, text) in
            blocks.iter().zip(ends).filter_map(|((from, text), to)| lane_row.block(*from, to).zip(text.as_ref()))
        {
            lane.painter().rect_filled(
                rect,
                theme::RADIUS,
                color.gamma_multiply(if tracks.is_empty() { 0.35 } else { 1.0 }),
            );
            // The words go in the widest gap between the keys.
            let mut stops = vec![rect.left() - 3.0, rect.right() + 3.0];
            stops.extend(
                keys.clone()
                    .filter(|_| has_keys_on_it)
                    .map(|frame| rect.x_range().clamp(lane_row.scale.x_of(start + i64::from(frame)))),
            );
            stops.sort_by(f32::total_cmp);
            let widest = stops.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
            if let Some(gap) = widest {
                blocks::caption(lane, rect.with_min_x(gap[0] + 3.0).with_max_x(gap[1] - 3.0), text, None);
            }
        }
    }
}

/// What a group holds, in words. `None` when there is nothing to show.
fn describe(session: &Session, state: &State, group: Group) -> Option<String> {
    let showing = |weights: BTreeMap<String, f32>| {
        let on = weights.into_iter().filter(|(_, weight)| *weight > 0.0);
        let names: Vec<String> = on.map(|(name, _)| names::track_name(session, &group.track(name))).collect();
        (!names.is_empty()).then(|| names.join(" + "))
    };
    let name_of = |target: Target| fields::target_name(session.scene(), target);
    match group {
        Group::Camera => names::shot_name(session, &state.framing)
            .or_else(|| Some(tr(messages::millimetres_value(state.camera.lens.round())))),
        Group::Place(actor) => (!state.actor(actor).place.visible).then(|| tr!("hidden")),
        Group::Post if state.post == Default::default() => None,
        Group::Post => {
            let preset = presets::POST.iter().skip(1).find(|preset| preset.over(&state.post) == state.post);
            Some(tr(preset.map_or(label!("custom"), |preset| preset.label)))
        }
        Group::Face(actor) => showing(state.actor(actor).expressions),
        Group::Looks(actor) => showing(state.actor(actor).looks),
        Group::Scenery => {
            Some(BuiltIn::TimeOfDay.name(&state.scenery.variant)).filter(|_| state.scenery != Default::default())
        }
        Group::Wind => (state.wind.strength > 0.0).then(|| format!("{:.2}", state.wind.strength)),
        Group::Gaze(actor) => {
            Some(state.actor(actor).gaze.target).filter(|target| *target != Target::Nothing).map(name_of)
        }
        Group::Attachment(actor) => {
            let attachment = state.actor(actor).attachment;
            Some(format!("{}: {}", name_of(Target::Actor(attachment.holder?)), bone_name(&attachment.bone)))
        }
        Group::Pose(actor) => {
            let posed = state.actor(actor).pose.into_iter().filter(|(_, turn)| *turn != glam::Vec3::ZERO);
            Some(posed.map(|(key, _)| bone_name(&key)).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
        }
        Group::BoneScales(actor) => {
            let scaled = state.actor(actor).bone_scales.into_iter().filter(|(_, scale)| *scale != 1.0);
            let names: Vec<String> = scaled.map(|(key, scale)| format!("{} ×{scale:.2}", bone_name(&key))).collect();
            (!names.is_empty()).then(|| names.join(", "))
        }
        Group::Posture(_) | Group::PinWeights(_) => {
            let tracks =
                group.fields().iter().filter(|field| field.unit != Unit::Metres).map(|field| group.track(field.name));
            let changed = tracks.filter(|track| state.value(track) != (track.field().default)());
            let names: Vec<String> = changed.map(|track| names::track_name(session, &track)).collect();
            (!names.is_empty()).then(|| names.join(", "))
        }
        Group::Acting(actor) => {
            let acting = state.actor(actor).acting;
            let preset = Acting::PRESETS.iter().find(|(_, rate)| *rate == acting.pose_rate);
            let rate = preset.map_or_else(|| tr(common::rate_poses_a_second(acting.pose_rate)), |(name, _)| tr(name));
            let hands = [acting.left_hand, acting.right_hand].into_iter().filter(|shape| *shape != HandShape::Motion);
            let speed = (acting.speed != 1.0).then(|| format!("×{:.2}", acting.speed));
            let smear = (acting.smear != Smear::Off).then(|| tr(acting.smear.label()));
            Some(
                [rate]
                    .into_iter()
                    .chain(speed)
                    .chain(smear)
                    .chain(hands.map(|shape| tr(shape.label())))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        }
        _ => Some(String::new()),
    }
}
