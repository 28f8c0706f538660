//! Keeps a cut's content on its moments of the action when its hit-stops and speed ramps change.

use koma_core::base::time::Ticks;
use koma_core::document::{ActionClock, ClipKind, Cut, Id, Project, Shared, SpeedRamp};

use super::cuts::set_cut_length;

/// Has each cut in which only ramps have been edited make room for them, or close up.
///
/// `previous` is the project before the edit, and `start` the project before its gesture. A drag is worked out from
/// `start`, so that no rounding adds up.
pub(super) fn follow_ramps(changed: &mut Project, previous: &Project, start: &Project) {
    for scene in &mut changed.scenes {
        let Some((previous, start)) = previous.scene(scene.id).zip(start.scene(scene.id)) else { continue };
        let [_, edited] = Shared::differing(&previous.cuts, &scene.cuts);
        for index in edited {
            let cut = &scene.cuts[index];
            let original = |cuts: &'_ [Shared<Cut>]| cuts.get(index).filter(|other| other.id == cut.id).cloned();
            let Some((previous, start)) = original(&previous.cuts).zip(original(&start.cuts)) else { continue };
            if cut.ramps != start.ramps && differ_only_in_ramps(cut, &start) {
                scene.cuts[index] = followed(&start, &cut.ramps).into();
            } else if cut.ramps != previous.ramps && differ_only_in_ramps(cut, &previous) {
                // A value that is dragged is set again and again, on a cut that has made room for the last one.
                let unchanged = |ramp: &SpeedRamp| previous.ramps.contains(ramp);
                let from_start = |cut: &Cut| {
                    let original = |ramp: &SpeedRamp| {
                        let edited = scene.cuts[index].find(ramp.id).is_none_or(|ramp| !unchanged(ramp));
                        start.find(ramp.id).filter(|_| !edited).unwrap_or(ramp).clone()
                    };
                    followed(&start, &cut.ramps.iter().map(original).collect::<Vec<_>>())
                };
                let is_one_drag = from_start(&previous) == *previous;
                scene.cuts[index] = if is_one_drag { from_start(cut) } else { followed(&previous, &cut.ramps) }.into();
            }
        }
    }
}

fn differ_only_in_ramps(cut: &Cut, other: &Cut) -> bool {
    Cut { ramps: cut.ramps.clone(), ..other.clone() } == *cut
}

/// The frame of one clock that shows what a frame of another does. Within a hit-stop, it is as far into it as fits.
fn same_moment(old: &ActionClock, new: &ActionClock, frame: i32) -> i32 {
    let action = old.on_frame(frame);
    let into_stop = Ticks::from_frames(frame) - old.real_time(action);
    let time = (new.real_time(action) + into_stop).min(new.real_time(action + Ticks(1)));
    (time + Ticks(Ticks::PER_FRAME / 2)).frame().clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// A cut with other ramps. Those that it had already are moved with everything else.
fn followed(cut: &Cut, ramps: &[SpeedRamp]) -> Cut {
    let old = ActionClock::new(&cut.ramps);
    let (mut kept, mut placed): (Vec<SpeedRamp>, Vec<SpeedRamp>) =
        ramps.iter().cloned().partition(|ramp| cut.ramps.contains(ramp));
    kept.sort_by_key(|ramp| ramp.start);
    for ramp in kept {
        placed.push(SpeedRamp { start: same_moment(&old, &ActionClock::new(&placed), ramp.start), ..ramp });
    }
    placed.sort_by_key(|ramp| ramp.start);
    let new = ActionClock::new(&placed);
    let moved = |frame: i32| same_moment(&old, &new, frame);

    let mut result = Cut { ramps: placed, ..cut.clone() };
    set_cut_length(&mut result, moved(cut.length).into());
    let last = result.length - 1;
    let kept_inside = |frame: i32| if frame < cut.length { moved(frame).min(last) } else { moved(frame).max(last + 1) };
    for (id, track) in cut.tracks() {
        let frames = track.key_frames();
        let parted = parted(frames.iter().map(|&frame| kept_inside(frame)));
        let new_frame = |frame: i32| parted[frames.partition_point(|other| *other < frame)];
        result.edit_track(&id, |track| _ = track.retime(&new_frame));
    }
    result.for_each_clip(|clip| {
        let start = clip.start();
        let stretches = clip.kind().is_action() || clip.kind() == ClipKind::Hold;
        if let Some(length) = clip.length().filter(|length| stretches && *length > 0) {
            clip.set_length(moved(start.saturating_add(length)).saturating_sub(kept_inside(start)).max(1));
        }
        if clip.kind() != ClipKind::Ramp {
            clip.set_start(kept_inside(start));
        }
    });
    result
}

/// Frames in order, with each that repeats put off until a free one, so that no key is lost.
fn parted(frames: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut parted: Vec<i32> = Vec::new();
    for frame in frames {
        parted.push(parted.last().map_or(frame, |last| frame.max(last.saturating_add(1))));
    }
    parted
}

/// Copies of the ramps that the first half of a cut keeps beyond a split, as they shape its keys and clips that reach there.
pub(super) fn ramps_beyond(cut: &Cut, frame: i32) -> Vec<SpeedRamp> {
    let keys = cut
        .tracks()
        .into_iter()
        .filter(|(id, _)| id.group.is_action())
        .flat_map(|(_, track)| track.key_frames().into_iter().find(|key| *key >= frame));
    let timed =
        cut.clips().filter(|clip| clip.start() < frame && (clip.kind().is_action() || clip.kind() == ClipKind::Ramp));
    let reach = keys.chain(timed.map(|clip| clip.start().saturating_add(clip.length().unwrap_or(0)))).max();
    let beyond = frame..reach.unwrap_or(frame);
    cut.ramps
        .iter()
        .filter(|ramp| beyond.contains(&ramp.start))
        .map(|ramp| SpeedRamp { id: Id::new(), ..ramp.clone() })
        .collect()
}
