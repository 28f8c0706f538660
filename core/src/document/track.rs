//! A field's value through a cut: carried on, fixed or keyed.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::value::FieldType;
use super::{ActionClock, Ease, FieldRange, Value, messages};
use crate::base::message::refuse;
use crate::base::time::Ticks;

/// How one field goes through one cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Deserialize<'de>"))]
pub enum Track<T> {
    /// The value carries on from the previous cut.
    #[default]
    Unset,
    /// One value for the whole cut.
    Fixed(T),
    /// Keys in order of frame, and one to a frame. Outside its keys a track holds the nearest.
    Keys(#[serde(deserialize_with = "ordered_keys")] Vec<Key<T>>),
}

/// A track's value on one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key<T> {
    /// The frame, counted from the cut's start. A key outside the cut is kept, and still shapes what is seen inside
    /// it.
    pub frame: i32,
    /// The value there.
    pub value: T,
    /// How the value moves on to the next key.
    #[serde(default)]
    pub ease: Ease,
    /// The ticks by which it lies after its frame. Only a key that has been moved onto an [`ActionClock`] has any.
    #[serde(skip)]
    delay: u16,
}

impl<T> Key<T> {
    /// A key on a frame.
    pub fn new(frame: i32, value: T, ease: Ease) -> Self {
        Self { frame, value, ease, delay: 0 }
    }

    fn time(&self) -> Ticks {
        Ticks::from_frames(self.frame) + Ticks(self.delay.into())
    }

    fn share_towards(&self, next: &Self, time: Ticks) -> f32 {
        ((time - self.time()).0 as f64 / (next.time() - self.time()).0 as f64) as f32
    }
}

/// The values before and after a time.
pub(crate) struct Segment<'a, T> {
    pub(crate) from: &'a T,
    pub(crate) to: &'a T,
    /// The share of the move between them that has been made.
    pub(crate) amount: f32,
}

fn ordered_keys<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Key<T>>, D::Error> {
    let mut keys = Vec::<Key<T>>::deserialize(deserializer)?;
    keys.sort_by_key(|key| key.frame);
    match keys.windows(2).find(|pair| pair[0].frame == pair[1].frame) {
        Some(pair) => Err(de::Error::custom(refuse(messages::two_keys_on_frame(pair[0].frame)))),
        None => Ok(keys),
    }
}

impl<T: FieldType> Track<T> {
    /// The value at a time in the cut. `None` when the cut leaves the field alone.
    pub fn sample(&self, time: Ticks) -> Option<T> {
        self.segment(time).map(|Segment { from, to, amount }| from.between(to, amount))
    }

    /// The stretch of the track that a time falls in.
    pub(crate) fn segment(&self, time: Ticks) -> Option<Segment<'_, T>> {
        let keys = match self {
            Self::Unset => return None,
            Self::Fixed(value) => return Some(Segment { from: value, to: value, amount: 0.0 }),
            Self::Keys(keys) => keys,
        };
        let next = keys.partition_point(|key| key.time() <= time);
        match (next.checked_sub(1).map(|previous| &keys[previous]), keys.get(next)) {
            (Some(from), Some(to)) => Some(Segment {
                from: &from.value,
                to: &to.value,
                amount: from.ease.apply(from.share_towards(to, time)),
            }),
            (from, to) => from.or(to).map(|key| Segment { from: &key.value, to: &key.value, amount: 0.0 }),
        }
    }

    fn typed_keys(&self) -> &[Key<T>] {
        if let Self::Keys(keys) = self { keys } else { &[] }
    }

    /// Every value that the track holds, to change.
    pub fn values_mut(&mut self) -> Vec<&mut T> {
        match self {
            Self::Fixed(value) => vec![value],
            other => other.keys_mut().iter_mut().map(|key| &mut key.value).collect(),
        }
    }

    fn keys_mut(&mut self) -> &mut [Key<T>] {
        match self {
            Self::Keys(keys) => keys,
            _ => &mut [],
        }
    }
}

/// A [`Track`] of any type. A value of another type changes nothing.
pub trait AnyTrack {
    /// Whether the cut leaves the field alone.
    fn is_unset(&self) -> bool;

    /// Whether it has keys, and not one value for the whole cut or none.
    fn is_keyed(&self) -> bool;

    /// Its keys, in order.
    fn keys(&self) -> Vec<Key<Value>>;

    /// The frames of its keys, in order.
    fn key_frames(&self) -> Vec<i32>;

    /// Every value that the track holds.
    fn values(&self) -> Vec<Value>;

    /// The value at a time in the cut. `None` when the track is unset.
    fn value_at(&self, time: Ticks) -> Option<Value>;

    /// Replaces every value that the track holds.
    fn map_values(&mut self, change: &dyn Fn(Value) -> Value);

    /// Adds a key that leaves the curve's shape as it is, but for any overshoot past `range`. An unset track stays so.
    fn pin(&mut self, frame: i32, range: FieldRange);

    /// Sets the value for the whole cut, or keys it if the track has keys.
    fn set(&mut self, frame: i32, value: Value);

    /// Adds a key, or changes the value of the one on that frame.
    fn key(&mut self, frame: i32, value: Value);

    /// Removes the key on a frame. Removing the last key leaves its value set for the whole cut.
    fn remove_key(&mut self, frame: i32);

    /// Moves a key, unless another is on `to`.
    fn move_key(&mut self, from: i32, to: i32);

    /// Sets how the key on a frame moves on to the next.
    fn set_ease(&mut self, frame: i32, ease: Ease);

    /// Moves every key later.
    fn shift(&mut self, frames: i32);

    /// Moves every key, keeping their order. Of two that come to share a frame, the earlier goes a frame back if that is
    /// free, and is otherwise dropped. Returns how many were dropped.
    fn retime(&mut self, new_frame: &dyn Fn(i32) -> i32) -> usize;

    /// Moves each key to the action's time on its frame, which may lie between two frames. The track is then only for playing.
    fn move_onto(&mut self, clock: &ActionClock);

    /// Has the cut leave the field alone.
    fn unset(&mut self);
}

impl<T: FieldType> AnyTrack for Track<T> {
    fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    fn is_keyed(&self) -> bool {
        !self.typed_keys().is_empty()
    }

    fn keys(&self) -> Vec<Key<Value>> {
        self.typed_keys().iter().map(|key| Key::new(key.frame, key.value.to_value(), key.ease)).collect()
    }

    fn key_frames(&self) -> Vec<i32> {
        self.typed_keys().iter().map(|key| key.frame).collect()
    }

    fn values(&self) -> Vec<Value> {
        match self {
            Self::Unset => Vec::new(),
            Self::Fixed(value) => vec![value.to_value()],
            Self::Keys(keys) => keys.iter().map(|key| key.value.to_value()).collect(),
        }
    }

    fn value_at(&self, time: Ticks) -> Option<Value> {
        self.sample(time).map(|value| value.to_value())
    }

    fn map_values(&mut self, change: &dyn Fn(Value) -> Value) {
        for value in self.values_mut() {
            if let Some(changed) = T::from_value(change(value.to_value())) {
                *value = changed;
            }
        }
    }

    fn pin(&mut self, frame: i32, range: FieldRange) {
        let time = Ticks::from_frames(frame);
        let Some(value) = self.sample(time) else { return };
        let keys = self.keys_mut();
        let mut ease = Ease::default();
        let Err(next) = keys.binary_search_by_key(&frame, |key| key.frame) else { return };
        if (1..keys.len()).contains(&next) {
            [keys[next - 1].ease, ease] = keys[next - 1].ease.split(keys[next - 1].share_towards(&keys[next], time));
        }
        self.key(frame, value.within(range).to_value());
        self.set_ease(frame, ease);
    }

    fn set(&mut self, frame: i32, value: Value) {
        if matches!(self, Self::Keys(_)) {
            self.key(frame, value);
        } else if let Some(value) = T::from_value(value) {
            *self = Self::Fixed(value);
        }
    }

    fn key(&mut self, frame: i32, value: Value) {
        let Some(value) = T::from_value(value) else { return };
        let key = Key::new(frame, value, Ease::default());
        let Self::Keys(keys) = self else {
            *self = Self::Keys(vec![key]);
            return;
        };
        match keys.binary_search_by_key(&frame, |key| key.frame) {
            Ok(at) => keys[at].value = key.value,
            Err(at) => keys.insert(at, key),
        }
    }

    fn remove_key(&mut self, frame: i32) {
        match self {
            Self::Keys(keys) if keys.len() == 1 && keys[0].frame == frame => *self = Self::Fixed(keys.remove(0).value),
            Self::Keys(keys) => keys.retain(|key| key.frame != frame),
            _ => {}
        }
    }

    fn move_key(&mut self, from: i32, to: i32) {
        let keys = self.keys_mut();
        if keys.iter().all(|key| key.frame != to) {
            for key in keys.iter_mut().filter(|key| key.frame == from) {
                key.frame = to;
            }
            keys.sort_by_key(|key| key.frame);
        }
    }

    fn set_ease(&mut self, frame: i32, ease: Ease) {
        for key in self.keys_mut().iter_mut().filter(|key| key.frame == frame) {
            key.ease = ease;
        }
    }

    fn shift(&mut self, frames: i32) {
        for key in self.keys_mut().iter_mut() {
            key.frame = key.frame.saturating_add(frames);
        }
    }

    fn retime(&mut self, new_frame: &dyn Fn(i32) -> i32) -> usize {
        let Self::Keys(keys) = self else { return 0 };
        let count = keys.len();
        for mut key in std::mem::take(keys) {
            key.frame = new_frame(key.frame);
            if let Some(mut earlier) = keys.pop_if(|earlier| earlier.frame >= key.frame) {
                earlier.frame = key.frame.saturating_sub(1);
                if keys.last().is_none_or(|before| before.frame < earlier.frame) && earlier.frame < key.frame {
                    keys.push(earlier);
                }
            }
            keys.push(key);
        }
        count - keys.len()
    }

    fn move_onto(&mut self, clock: &ActionClock) {
        for key in self.keys_mut() {
            let time = clock.on_frame(key.frame);
            key.frame = time.frame().clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            key.delay = time.0.rem_euclid(Ticks::PER_FRAME) as u16;
        }
    }

    fn unset(&mut self) {
        *self = Self::Unset;
    }
}

/// A group of named tracks.
pub(crate) trait Tracks {
    fn tracks(&self) -> Vec<(&str, &dyn AnyTrack)>;

    fn edit(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn AnyTrack));
}
