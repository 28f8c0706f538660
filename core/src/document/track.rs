use serde::{Deserialize, Deserializer, Serialize, de};

use super::value::FieldType;
use super::{Ease, Value};
use crate::base::time::Ticks;

/// How one field goes through one cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Deserialize<'de>"))]
pub enum Track<T> {
    /// The value carries on from the previous cut.
    #[default]
    Unset,
    Fixed(T),
    /// In order of frame, and one to a frame. Outside its keys a track holds the nearest.
    Keys(#[serde(deserialize_with = "ordered_keys")] Vec<Key<T>>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key<T> {
    /// From the cut's start. A key outside the cut is kept, and still shapes what is seen inside it.
    pub frame: i32,
    pub value: T,
    #[serde(default)]
    pub ease: Ease,
}

impl<T> Key<T> {
    fn share_towards(&self, next: &Self, time: Ticks) -> f32 {
        let start = Ticks::from_frames(self.frame);
        ((time - start).0 as f64 / (Ticks::from_frames(next.frame) - start).0 as f64) as f32
    }
}

fn ordered_keys<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Key<T>>, D::Error> {
    let mut keys = Vec::<Key<T>>::deserialize(deserializer)?;
    keys.sort_by_key(|key| key.frame);
    match keys.windows(2).find(|pair| pair[0].frame == pair[1].frame) {
        Some(pair) => Err(de::Error::custom(format!("this track has two keys on frame {}", pair[0].frame))),
        None => Ok(keys),
    }
}

impl<T: FieldType> Track<T> {
    /// `None` when the cut leaves the field alone.
    pub fn sample(&self, time: Ticks) -> Option<T> {
        self.crossing(time).map(|(from, to, amount)| from.between(to, amount))
    }

    /// The values before and after a time, and the share of the move between them that has been made.
    pub(crate) fn crossing(&self, time: Ticks) -> Option<(&T, &T, f32)> {
        let keys = match self {
            Self::Unset => return None,
            Self::Fixed(value) => return Some((value, value, 0.0)),
            Self::Keys(keys) => keys,
        };
        let next = keys.partition_point(|key| Ticks::from_frames(key.frame) <= time);
        match (next.checked_sub(1).map(|previous| &keys[previous]), keys.get(next)) {
            (Some(from), Some(to)) => Some((&from.value, &to.value, from.ease.apply(from.share_towards(to, time)))),
            (from, to) => from.or(to).map(|key| (&key.value, &key.value, 0.0)),
        }
    }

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
    fn is_unset(&self) -> bool;

    /// Each key's frame and ease.
    fn keys(&self) -> Vec<(i32, Ease)>;

    /// Every value that the track holds.
    fn values(&self) -> Vec<Value>;

    /// `None` when the track is unset.
    fn value_at(&self, time: Ticks) -> Option<Value>;

    /// Replaces every value that the track holds.
    fn map_values(&mut self, change: &dyn Fn(Value) -> Value);

    /// Adds a key that leaves the curve's shape as it is, but for any overshoot past `range`. An unset track stays so.
    fn pin(&mut self, frame: i32, range: (f32, f32));

    /// Sets the value for the whole cut, or keys it if the track has keys.
    fn set(&mut self, frame: i32, value: Value);

    /// Adds a key, or changes the value of the one on that frame.
    fn key(&mut self, frame: i32, value: Value);

    /// Removing the last key leaves its value set for the whole cut.
    fn remove_key(&mut self, frame: i32);

    /// Does nothing if another key is on `to`.
    fn move_key(&mut self, from: i32, to: i32);

    fn set_ease(&mut self, frame: i32, ease: Ease);

    /// Moves every key later.
    fn shift(&mut self, frames: i32);

    /// Moves every key, keeping their order. Of two that come to share a frame, the earlier goes a frame back if that is
    /// free, and is otherwise dropped. Returns how many were dropped.
    fn retime(&mut self, new_frame: &dyn Fn(i32) -> i32) -> usize;

    fn unset(&mut self);
}

impl<T: FieldType> AnyTrack for Track<T> {
    fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    fn keys(&self) -> Vec<(i32, Ease)> {
        match self {
            Self::Keys(keys) => keys.iter().map(|key| (key.frame, key.ease)).collect(),
            _ => Vec::new(),
        }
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
            T::from_value(change(value.to_value())).into_iter().for_each(|changed| *value = changed);
        }
    }

    fn pin(&mut self, frame: i32, range: (f32, f32)) {
        let time = Ticks::from_frames(frame);
        let Some(value) = self.sample(time) else { return };
        let (keys, mut ease) = (self.keys_mut(), Ease::default());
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
        let key = Key { frame, value, ease: Ease::default() };
        let Self::Keys(keys) = self else { return *self = Self::Keys(vec![key]) };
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
            keys.iter_mut().filter(|key| key.frame == from).for_each(|key| key.frame = to);
            keys.sort_by_key(|key| key.frame);
        }
    }

    fn set_ease(&mut self, frame: i32, ease: Ease) {
        self.keys_mut().iter_mut().filter(|key| key.frame == frame).for_each(|key| key.ease = ease);
    }

    fn shift(&mut self, frames: i32) {
        self.keys_mut().iter_mut().for_each(|key| key.frame = key.frame.saturating_add(frames));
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

    fn unset(&mut self) {
        *self = Self::Unset;
    }
}

/// A group of named tracks.
pub(crate) trait Tracks {
    fn tracks(&self) -> Vec<(&str, &dyn AnyTrack)>;

    fn edit(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn AnyTrack));
}
