//! Every animatable field: how its track is addressed in a cut, and its value at an instant.

use std::collections::BTreeMap;

use super::track::Tracks;
use super::{
    Actor, AnyTrack, Camera, Cut, Field, Fields, Id, Light, Performance, Place, Post, Project, Scene, Shading, Value,
    Weights,
};
use crate::time::Ticks;

/// The thing that a track animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Group {
    Camera,
    Light,
    Place(Id<Actor>),
    Face(Id<Actor>),
    Post,
    Shading(Id<Actor>),
    Looks(Id<Actor>),
}

impl Group {
    /// Empty for a group whose tracks are weights, named by the model or the project.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Camera => Camera::FIELDS,
            Self::Light => Light::FIELDS,
            Self::Place(_) => Place::FIELDS,
            Self::Post => Post::FIELDS,
            Self::Shading(_) => Shading::FIELDS,
            Self::Face(_) | Self::Looks(_) => &[],
        }
    }

    pub fn of_actor(actor: Id<Actor>) -> [Self; 4] {
        [Self::Place, Self::Face, Self::Shading, Self::Looks].map(|group| group(actor))
    }

    pub fn actor(self) -> Option<Id<Actor>> {
        match self {
            Self::Camera | Self::Light | Self::Post => None,
            Self::Place(actor) | Self::Face(actor) | Self::Shading(actor) | Self::Looks(actor) => Some(actor),
        }
    }

    pub fn track(self, name: impl Into<String>) -> TrackId {
        TrackId { group: self, name: name.into() }
    }
}

/// Names one track in any cut.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackId {
    pub group: Group,
    /// A field's name, an expression's or a look's.
    pub name: String,
}

impl TrackId {
    pub fn field(&self) -> &'static Field {
        self.group.fields().iter().find(|field| field.name == self.name).unwrap_or(&Weights::FIELD)
    }
}

impl Cut {
    /// The tracks that the cut sets.
    pub fn tracks(&self) -> Vec<(TrackId, &dyn AnyTrack)> {
        let actors = self.actors.keys().flat_map(|&actor| Group::of_actor(actor));
        let groups = [Group::Camera, Group::Light, Group::Post].into_iter().chain(actors);
        groups.flat_map(|group| self.tracks_of(group).map(move |(name, track)| (group.track(name), track))).collect()
    }

    /// `None` when the cut does not set the track.
    pub fn track(&self, id: &TrackId) -> Option<&dyn AnyTrack> {
        self.tracks_of(id.group).find(|(name, _)| *name == id.name).map(|(_, track)| track)
    }

    pub fn edit_track(&mut self, id: &TrackId, mut change: impl FnMut(&mut dyn AnyTrack)) {
        let tracks: &mut dyn Tracks = match id.group {
            Group::Camera => &mut self.camera,
            Group::Light => &mut self.light,
            Group::Post => &mut self.post,
            Group::Shading(actor) => &mut self.actors.entry(actor).or_default().shading,
            Group::Looks(actor) => &mut self.actors.entry(actor).or_default().looks,
            Group::Place(actor) => &mut self.actors.entry(actor).or_default().place,
            Group::Face(actor) => &mut self.actors.entry(actor).or_default().expressions,
        };
        tracks.edit(&id.name, &mut change);
        self.drop_empty_performances();
    }

    /// Sets a field, clamped to its range: for the whole cut, or as a key if it has keys.
    pub fn set_value(&mut self, id: &TrackId, frame: i32, value: Value) {
        self.edit_track(id, |track| track.set(frame, id.field().clamp(value.clone())));
    }

    /// Keys a field, clamped to its range.
    pub fn key_value(&mut self, id: &TrackId, frame: i32, value: Value) {
        self.edit_track(id, |track| track.key(frame, id.field().clamp(value.clone())));
    }

    /// So that an edit and its reverse leave the cut, and its saved text, as they were.
    pub(crate) fn drop_empty_performances(&mut self) {
        self.actors.retain(|_, performance| *performance != Performance::default());
    }

    fn tracks_of(&self, group: Group) -> impl Iterator<Item = (&str, &dyn AnyTrack)> {
        let tracks = match group {
            Group::Camera => Some(self.camera.tracks()),
            Group::Light => Some(self.light.tracks()),
            Group::Post => Some(self.post.tracks()),
            Group::Shading(actor) => self.actors.get(&actor).map(|own| own.shading.tracks()),
            Group::Looks(actor) => self.actors.get(&actor).map(|own| own.looks.tracks()),
            Group::Place(actor) => self.actors.get(&actor).map(|own| own.place.tracks()),
            Group::Face(actor) => self.actors.get(&actor).map(|own| own.expressions.tracks()),
        };
        tracks.into_iter().flatten().filter(|(_, track)| !track.is_unset())
    }
}

/// The value of every animatable field at one instant.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct State {
    pub camera: Camera,
    pub light: Light,
    pub post: Post,
    actors: BTreeMap<Id<Actor>, ActorState>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ActorState {
    pub place: Place,
    pub expressions: BTreeMap<String, f32>,
    pub shading: Shading,
    pub looks: BTreeMap<String, f32>,
}

impl State {
    /// Before a scene's first cut: each actor has their character's shading, and all else is at its default.
    pub(crate) fn opening(project: &Project, scene: &Scene) -> Self {
        let shading = |actor: &Actor| Some(project.character(actor.character?)?.shading.clone());
        let actors = scene
            .actors
            .iter()
            .filter_map(|actor| Some((actor.id, ActorState { shading: shading(actor)?, ..ActorState::default() })));
        Self { actors: actors.collect(), ..Self::default() }
    }

    pub fn actor(&self, id: Id<Actor>) -> ActorState {
        self.actors.get(&id).cloned().unwrap_or_default()
    }

    pub fn value(&self, id: &TrackId) -> Value {
        let value = match id.group {
            Group::Camera => self.camera.get(&id.name),
            Group::Light => self.light.get(&id.name),
            Group::Post => self.post.get(&id.name),
            Group::Shading(actor) => self.actors.get(&actor).and_then(|own| own.shading.get(&id.name)),
            Group::Looks(actor) => {
                self.actors.get(&actor).and_then(|own| own.looks.get(&id.name).copied().map(Value::Number))
            }
            Group::Place(actor) => self.actors.get(&actor).and_then(|own| own.place.get(&id.name)),
            Group::Face(actor) => {
                self.actors.get(&actor).and_then(|own| own.expressions.get(&id.name).copied().map(Value::Number))
            }
        };
        value.unwrap_or_else(id.field().default)
    }

    /// The state at a time in a cut that was entered in this state.
    pub(crate) fn during(&self, cut: &Cut, time: Ticks) -> Self {
        let mut state = self.clone();
        cut.camera.apply(time, &mut state.camera);
        cut.light.apply(time, &mut state.light);
        cut.post.apply(time, &mut state.post);
        for (actor, performance) in &cut.actors {
            let actor = state.actors.entry(*actor).or_default();
            performance.place.apply(time, &mut actor.place);
            performance.expressions.apply(time, &mut actor.expressions);
            performance.shading.apply(time, &mut actor.shading);
            performance.looks.apply(time, &mut actor.looks);
        }
        state
    }
}
