//! Puts runs of keys into a cut's tracks, and leaves what those do before and after as it was.

use glam::Vec3;
use koma_core::base::rounded;
use koma_core::base::time::Ticks;
use koma_core::document::{ActionClock, Cut, Ease, Key, TrackId, Value};

use crate::edit::walks::simplified;

/// Puts keys in the place of what a track does from the first of them to the last.
///
/// A track that stood still before them is made to hold, from its `opening` value if it had none. What earlier actions and
/// walks leave in it then stays until these keys begin.
pub(super) fn splice(cut: &mut Cut, id: &TrackId, keys: &[Key<Value>], opening: Option<Value>) {
    let Some((first, last)) = keys.first().zip(keys.last()) else { return };
    let frames = first.frame..=last.frame;
    let field = id.field();
    cut.edit_track(id, |track| {
        let old = track.key_frames();
        let previous = old.iter().copied().rfind(|frame| *frame < first.frame);
        let opening = opening.clone().map(|value| track.value_at(Ticks(0)).unwrap_or(value));
        if previous.is_some() && previous < old.last().copied() {
            track.pin(first.frame, field.range);
        } else if let Some(previous) = previous {
            track.set_ease(previous, Ease::Hold);
        } else if let Some(opening) = opening.filter(|_| first.frame > 0) {
            track.key(0, opening);
            track.set_ease(0, Ease::Hold);
        }
        for key in keys {
            track.key(key.frame, field.clamp(key.value.clone()));
            track.set_ease(key.frame, key.ease);
        }
        let is_replaced = |frame: &i32| frames.contains(frame) && keys.iter().all(|key| key.frame != *frame);
        for frame in old.into_iter().filter(is_replaced) {
            track.remove_key(frame);
        }
    });
}

/// Drops those keys of vectors that straight lines do without, and rounds the rest. The ends of each straight stretch stay
/// exact, since a place that goes on from the cut before is known by its being the very same.
pub(super) fn thinned(keys: &[Key<Value>], tolerance: f32) -> Vec<Key<Value>> {
    let mut kept = Vec::new();
    for stretch in keys.chunk_by(|key, _| key.ease == Ease::Linear) {
        let vector = |key: &Key<Value>| match key.value {
            Value::Vector(value) => Some(Key::new(key.frame, value, key.ease)),
            _ => None,
        };
        let Some(vectors) = stretch.iter().map(vector).collect::<Option<Vec<Key<Vec3>>>>() else {
            kept.extend_from_slice(stretch);
            continue;
        };
        let needed = simplified(&vectors.iter().collect::<Vec<_>>(), &ActionClock::default(), tolerance);
        kept.extend(needed.iter().enumerate().map(|(index, key)| {
            let is_an_end = index == 0 || index + 1 == needed.len();
            Key::new(key.frame, Value::Vector(if is_an_end { key.value } else { key.value.map(rounded) }), key.ease)
        }));
    }
    kept
}
