//! Whatever lies on a lane, handled alike: copied off the timeline, and inserted at another time.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use easy_ext::ext;
use koma_core::base::time::Ticks;
use koma_core::document::{Actor, Clip, Cut, Ease, Id, Item, Scene, SoundClip, TrackId, Value};

use super::items::remove_from_scene;
use super::keying::keyed_with;
use super::retiming::Retiming;

/// The most frames that a clip can be scaled to.
const MAX_LENGTH: i64 = 1_000_000;

/// What a timed item is, apart from its time.
#[derive(Clone, Debug)]
pub(super) enum TimedContent {
    Clip { owner: Option<Id<Actor>>, clip: Box<dyn Clip> },
    Music(SoundClip),
    Keys(Vec<CopiedKey>),
}

/// One key, apart from its frame.
#[derive(Clone, Debug)]
pub(super) struct CopiedKey {
    pub(super) track: TrackId,
    pub(super) value: Value,
    ease: Ease,
}

/// A copy of a timed item, with the scene's frame on which it starts.
#[derive(Clone, Debug)]
pub(super) struct TimedCopy {
    pub(super) frame: i64,
    pub(super) content: TimedContent,
}

impl TimedCopy {
    pub(super) fn retimed(&self, retiming: Retiming) -> Self {
        let mut content = self.content.clone();
        if let Some(clip) = content.clip_mut() {
            retiming.apply(clip);
        }
        Self { frame: retiming.span(self.frame), content }
    }
}

impl TimedContent {
    pub(super) fn clip_mut(&mut self) -> Option<&mut dyn Clip> {
        match self {
            Self::Clip { clip, .. } => Some(clip.as_mut()),
            Self::Music(music) => Some(music),
            Self::Keys(_) => None,
        }
    }

    /// In frames. It is zero for what takes no time, or lasts until something else ends it.
    fn length(&self) -> i64 {
        match self {
            Self::Clip { clip, .. } => clip.length().unwrap_or(0).into(),
            Self::Music(music) => music.length.into(),
            Self::Keys(_) => 0,
        }
    }
}

/// Moves and trims whatever lies on a lane.
#[ext(SceneTimedItems)]
pub impl Scene {
    /// The scene's frames from the first of some items to the end of the last. What has no set length counts as an instant.
    fn extent(&self, items: &[Item]) -> Option<Range<i64>> {
        let timed_copies = items.iter().filter_map(|item| copy_timed(self, item));
        let spans = timed_copies.map(|timed| timed.frame..timed.frame + timed.content.length());
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// How many frames some items can be moved by, with each still starting in the scene and each key in its own cut.
    fn move_range(&self, items: &[Item]) -> RangeInclusive<i64> {
        let range_of = |item: &Item| {
            let frame = copy_timed(self, item)?.frame;
            let bounds = match item {
                Item::Keys(cut, ..) => self.span_of(&Item::Cut(*cut))?,
                _ => 0..self.length(),
            };
            Some((bounds.start - frame).min(0)..=(bounds.end - 1 - frame).max(0))
        };
        let overlap =
            |a: RangeInclusive<i64>, b: RangeInclusive<i64>| *a.start().max(b.start())..=*a.end().min(b.end());
        items.iter().filter_map(range_of).reduce(overlap).unwrap_or(0..=0)
    }

    /// Takes the start and the end of each item to other frames of the scene, and returns what the items are called there.
    ///
    /// Keys stay in their own cut, and all else goes to the cut that it lands in. If a key would land on another, the
    /// result is `None` and nothing changes.
    fn retime(&mut self, items: &[Item], to: impl Fn(i64) -> i64) -> Option<Vec<Item>> {
        let timed_copies: Vec<(&Item, TimedCopy)> =
            items.iter().filter_map(|item| Some((item, copy_timed(self, item)?))).collect();
        let mut edited = self.clone();
        for (item, _) in &timed_copies {
            remove_from_scene(&mut edited, item);
        }
        let mut moved = Vec::new();
        let mut moved_keys = BTreeSet::new();
        for (item, TimedCopy { frame, mut content }) in timed_copies {
            let length = content.length();
            if let Some(clip) = content.clip_mut().filter(|_| length > 0) {
                clip.set_length((to(frame + length) - to(frame)).clamp(1, MAX_LENGTH) as i32);
            }
            let kept_cut = item.cut().filter(|_| matches!(item, Item::Keys(..)) || to(frame) == frame);
            let (cut, start) = match kept_cut {
                Some(cut) => (cut, (to(frame) - self.cut_start(cut)?).try_into().ok()?),
                None => self.cut_at(to(frame))?,
            };
            if let TimedContent::Keys(keys) = &mut content {
                // One key may be selected in two lanes.
                keys.retain(|key| moved_keys.insert((cut, key.track.clone(), frame)));
                let tracks = keys.iter().filter_map(|key| edited.cut(cut)?.track(&key.track));
                if tracks.flat_map(|track| track.key_frames()).any(|taken| taken == start) {
                    return None;
                }
            }
            let inserted = insert_timed(&mut edited, content, cut, start)?;
            moved.push(if let Item::Keys(_, tracks, _) = item {
                Item::Keys(cut, tracks.clone(), start)
            } else {
                inserted
            });
        }
        *self = edited;
        Some(moved)
    }
}

/// A copy of a timed item. `None` if it is gone, or is not timed.
pub(super) fn copy_timed(scene: &Scene, item: &Item) -> Option<TimedCopy> {
    if let Item::Music(id) = item {
        let music = scene.music.iter().find(|music| music.id == *id)?;
        return Some(TimedCopy { frame: music.start.into(), content: TimedContent::Music(music.clone()) });
    }
    let (cut_start, cut) = scene.timed_cuts().find(|(_, cut)| Some(cut.id) == item.cut())?;
    let (frame, content) = match *item {
        Item::Clip(_, id) => {
            let clip = cut.clip(id)?;
            (clip.start(), TimedContent::Clip { owner: cut.owner_of(id), clip: clip.boxed() })
        }
        Item::Keys(_, ref tracks, frame) => {
            let copy_key = |id: TrackId| {
                let track = cut.track(&id)?;
                let ease = track.keys().into_iter().find(|key| key.frame == frame)?.ease;
                Some(CopiedKey { value: track.value_at(Ticks::from_frames(frame))?, track: id, ease })
            };
            (frame, TimedContent::Keys(keyed_with(cut, tracks, frame).into_iter().filter_map(copy_key).collect()))
        }
        _ => return None,
    };
    Some(TimedCopy { frame: cut_start + i64::from(frame), content })
}

/// Inserts something on a frame of a cut. A key takes the place of any that is there.
pub(super) fn insert_timed(scene: &mut Scene, content: TimedContent, cut_id: Id<Cut>, frame: i32) -> Option<Item> {
    match content {
        TimedContent::Clip { owner, mut clip } => {
            clip.set_start(frame);
            clip.insert_into(scene.cut_mut(cut_id)?, owner)?;
            Some(Item::Clip(cut_id, clip.clip_id()))
        }
        TimedContent::Music(music) => {
            let item = Item::Music(music.id);
            let start = (scene.cut_start(cut_id)? + i64::from(frame)).try_into().ok()?;
            let index = scene.music.partition_point(|other| other.start <= start);
            scene.music.insert(index, SoundClip { start, ..music });
            Some(item)
        }
        TimedContent::Keys(keys) => {
            let cut = scene.cut_mut(cut_id)?;
            let item = Item::Keys(cut_id, keys.iter().map(|key| key.track.clone()).collect(), frame);
            for key in keys {
                cut.key_value(&key.track, frame, key.value);
                cut.edit_track(&key.track, |track| track.set_ease(frame, key.ease));
            }
            Some(item)
        }
    }
}
