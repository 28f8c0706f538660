//! Whatever lies on a lane, handled alike: lifted off the timeline, and put down at another time.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use easy_ext::ext;
use koma_core::base::time::Ticks;
use koma_core::document::{
    Actor, Cut, Ease, EffectCue, Event, Id, Item, Line, Marker, MotionClip, Overlay, Scene, SoundClip, TrackId, Value,
};

use super::SceneItemsInternal;
use super::keying::CutKeyingInternal;
use super::retiming::Retiming;

/// The most frames that anything may last.
const LONGEST: i64 = 1_000_000;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there are only as many as are selected")]
pub(super) enum Content {
    Clip(Id<Actor>, MotionClip),
    Line(Line),
    Music(SoundClip),
    Sound(SoundClip),
    Overlay(Overlay),
    Cue(EffectCue),
    Event(Event),
    Marker(Marker),
    Keys(Vec<(TrackId, Value, Ease)>),
}

/// A copy of a timed item, with the scene's frame on which it starts.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) frame: i64,
    pub(super) content: Content,
}

impl Block {
    pub(super) fn retimed(&self, retiming: Retiming) -> Self {
        let mut content = self.content.clone();
        match &mut content {
            Content::Clip(_, clip) => retiming.apply(clip),
            Content::Line(line) => retiming.apply(line),
            Content::Music(clip) | Content::Sound(clip) => retiming.apply(clip),
            Content::Overlay(overlay) => retiming.apply(overlay),
            Content::Cue(cue) => retiming.apply(cue),
            Content::Event(_) | Content::Marker(_) | Content::Keys(_) => {}
        }
        Self { frame: retiming.span(self.frame), content }
    }
}

impl Content {
    /// `None` for what takes no time, or lasts until something else ends it.
    fn length_mut(&mut self) -> Option<&mut i32> {
        let length = match self {
            Self::Clip(_, own) => &mut own.length,
            Self::Line(own) => &mut own.length,
            Self::Music(own) | Self::Sound(own) => &mut own.length,
            Self::Overlay(own) => &mut own.length,
            Self::Cue(own) => &mut own.length,
            Self::Event(_) | Self::Marker(_) | Self::Keys(_) => return None,
        };
        (*length > 0).then_some(length)
    }

    pub(super) fn renew(&mut self) {
        match self {
            Self::Clip(_, own) => own.id = Id::new(),
            Self::Line(own) => own.id = Id::new(),
            Self::Music(own) | Self::Sound(own) => own.id = Id::new(),
            Self::Overlay(own) => own.id = Id::new(),
            Self::Cue(own) => own.id = Id::new(),
            Self::Event(own) => own.id = Id::new(),
            Self::Marker(own) => own.id = Id::new(),
            Self::Keys(_) => {}
        }
    }
}

/// After whatever starts no later.
fn insert<T>(list: &mut Vec<T>, own: T, start: impl Fn(&T) -> i32) {
    list.insert(list.partition_point(|other| start(other) <= start(&own)), own);
}

/// Moves and trims whatever lies on a lane.
#[ext(SceneBlocks)]
pub impl Scene {
    /// The scene's frames from the first of some items to the end of the last. What has no set length counts as an instant.
    fn extent(&self, items: &[Item]) -> Option<Range<i64>> {
        let spans = items.iter().filter_map(|item| self.lift(item)).map(|mut block| {
            block.frame..block.frame + block.content.length_mut().map_or(0, |length| i64::from(*length))
        });
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// How many frames some items can be moved by, with each still starting in the scene and each key in its own cut.
    fn leeway(&self, items: &[Item]) -> RangeInclusive<i64> {
        let room = |item: &Item| {
            let own =
                item.cut().filter(|_| matches!(item, Item::Keys(..))).and_then(|cut| self.span_of(&Item::Cut(cut)));
            let (within, frame) = (own.unwrap_or(0..self.length()), self.lift(item)?.frame);
            Some(((within.start - frame).min(0), (within.end - 1 - frame).max(0)))
        };
        let (least, most) = items.iter().filter_map(room).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))).unwrap_or((0, 0));
        least..=most
    }

    /// Takes the start and the end of each item to other frames of the scene, and returns what the items are called there.
    ///
    /// Keys stay in their own cut, and all else goes to the cut that it lands in. If a key would land on another, the
    /// result is `None` and nothing changes.
    fn retime(&mut self, items: &[Item], to: impl Fn(i64) -> i64) -> Option<Vec<Item>> {
        let (mut edited, mut moved, mut lifted_keys) = (self.clone(), Vec::new(), BTreeSet::new());
        let blocks: Vec<(&Item, Block)> = items.iter().filter_map(|item| Some((item, self.lift(item)?))).collect();
        blocks.iter().for_each(|(item, _)| edited.remove(item));
        for (item, Block { frame, mut content }) in blocks {
            if let Some(length) = content.length_mut() {
                *length = (to(frame + i64::from(*length)) - to(frame)).clamp(1, LONGEST) as i32;
            }
            let stays = item.cut().filter(|_| matches!(item, Item::Keys(..)) || to(frame) == frame);
            let (cut, start) = match stays {
                Some(cut) => (cut, (to(frame) - self.cut_start(cut)?).try_into().ok()?),
                None => self.cut_at(to(frame))?,
            };
            if let Content::Keys(keys) = &mut content {
                // One key may be selected in two lanes.
                keys.retain(|(track, ..)| lifted_keys.insert((cut, track.clone(), frame)));
                let mut there =
                    keys.iter().filter_map(|(id, ..)| edited.cut(cut)?.track(id)).flat_map(|own| own.keys());
                if there.any(|key| key.0 == start) {
                    return None;
                }
            }
            let put = edited.put(content, cut, start)?;
            moved.push(if let Item::Keys(_, tracks, _) = item { Item::Keys(cut, tracks.clone(), start) } else { put });
        }
        *self = edited;
        Some(moved)
    }
}

#[ext(SceneBlocksInternal)]
pub(super) impl Scene {
    fn lift(&self, item: &Item) -> Option<Block> {
        if let Item::Music(id) = item {
            let own = self.music.iter().find(|own| own.id == *id)?;
            return Some(Block { frame: own.start.into(), content: Content::Music(own.clone()) });
        }
        let (start, cut) = self.timed_cuts().find(|(_, cut)| Some(cut.id) == item.cut())?;
        let (frame, content) = match *item {
            Item::Clip(_, id) => cut.clip(id).map(|(actor, own)| (own.start, Content::Clip(actor, own.clone())))?,
            Item::Line(_, id) => cut.line(id).map(|own| (own.start, Content::Line(own.clone())))?,
            Item::Sound(_, id) => {
                cut.sounds.iter().find(|own| own.id == id).map(|own| (own.start, Content::Sound(own.clone())))?
            }
            Item::Overlay(_, id) => {
                cut.overlays.iter().find(|own| own.id == id).map(|own| (own.start, Content::Overlay(own.clone())))?
            }
            Item::Cue(_, id) => {
                cut.effects.iter().find(|own| own.id == id).map(|own| (own.start, Content::Cue(own.clone())))?
            }
            Item::Event(_, id) => {
                cut.events.iter().find(|own| own.id == id).map(|own| (own.start, Content::Event(own.clone())))?
            }
            Item::Marker(_, id) => {
                cut.markers.iter().find(|own| own.id == id).map(|own| (own.start, Content::Marker(own.clone())))?
            }
            Item::Keys(_, ref tracks, frame) => {
                let key = |id: TrackId| {
                    let track = cut.track(&id)?;
                    let (_, ease) = track.keys().into_iter().find(|key| key.0 == frame)?;
                    Some((id, track.value_at(Ticks::from_frames(frame))?, ease))
                };
                (frame, Content::Keys(cut.keyed_with(tracks, frame).into_iter().filter_map(key).collect()))
            }
            _ => return None,
        };
        Some(Block { frame: start + i64::from(frame), content })
    }

    /// Puts something on a frame of a cut. A key takes the place of any that is there.
    fn put(&mut self, content: Content, id: Id<Cut>, start: i32) -> Option<Item> {
        if let Content::Music(own) = content {
            let (item, start) = (Item::Music(own.id), (self.cut_start(id)? + i64::from(start)).try_into().ok()?);
            insert(&mut self.music, SoundClip { start, ..own }, |own| own.start);
            return Some(item);
        }
        let cut = self.cut_mut(id)?;
        let item;
        match content {
            Content::Clip(actor, own) => {
                item = Item::Clip(id, own.id);
                insert(&mut cut.actors.entry(actor).or_default().motions, MotionClip { start, ..own }, |own| own.start);
            }
            Content::Line(own) => {
                item = Item::Line(id, own.id);
                insert(&mut cut.lines, Line { start, ..own }, |own| own.start);
            }
            Content::Sound(own) | Content::Music(own) => {
                item = Item::Sound(id, own.id);
                insert(&mut cut.sounds, SoundClip { start, ..own }, |own| own.start);
            }
            Content::Overlay(own) => {
                item = Item::Overlay(id, own.id);
                insert(&mut cut.overlays, Overlay { start, ..own }, |own| own.start);
            }
            Content::Cue(own) => {
                item = Item::Cue(id, own.id);
                insert(&mut cut.effects, EffectCue { start, ..own }, |own| own.start);
            }
            Content::Event(own) => {
                item = Item::Event(id, own.id);
                insert(&mut cut.events, Event { start, ..own }, |own| own.start);
            }
            Content::Marker(own) => {
                item = Item::Marker(id, own.id);
                insert(&mut cut.markers, Marker { start, ..own }, |own| own.start);
            }
            Content::Keys(keys) => {
                item = Item::Keys(id, keys.iter().map(|(track, ..)| track.clone()).collect(), start);
                for (track, value, ease) in keys {
                    cut.key_value(&track, start, value);
                    cut.edit_track(&track, |own| own.set_ease(start, ease));
                }
            }
        }
        Some(item)
    }
}
