//! Every animatable field: how its track is addressed in a cut, and its value at an instant.

use std::collections::BTreeMap;

use glam::Vec3;

use super::track::Tracks;
use super::value::FieldType;
use super::{
    Acting, Actor, AnyTrack, Attachment, BoneScales, Camera, Cut, CutTime, Features, Field, Fields, Framing, Gaze,
    HandShape, Id, Light, Moves, NodeMoves, NodeTurns, NodesShown, Performance, PinWeights, Place, Post, Posture,
    Project, Scene, Scenery, Shading, ShotKind, Turns, Value, Weights, Wind,
};
use crate::base::time::Ticks;

/// Declares each group once: its variant, its member in a cut and in a state, the state's type, and its fields.
macro_rules! groups {
    (
        of the cut { $($shared:ident $member:ident: $type:ty = $fields:expr,)* }
        of an actor { $($of_actor:ident $actor_member:ident: $actor_type:ty = $actor_fields:expr,)* }
    ) => {
        /// The thing that a track animates.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Group {
            $(#[doc = concat!("The tracks of [`Cut::", stringify!($member), "`].")] $shared,)*
            $(#[doc = concat!("An actor's [`Performance::", stringify!($actor_member), "`].")] $of_actor(Id<Actor>),)*
        }

        impl Group {
            /// The groups that belong to no actor.
            pub const SHARED: &[Self] = &[$(Self::$shared,)*];

            /// The group's fields. It has none if its tracks are named by the model or the project.
            pub fn fields(self) -> &'static [Field] {
                match self {
                    $(Self::$shared => $fields,)*
                    $(Self::$of_actor(_) => $actor_fields,)*
                }
            }

            /// Every group that an actor has.
            pub fn of_actor(actor: Id<Actor>) -> impl Iterator<Item = Self> {
                [$(Self::$of_actor(actor),)*].into_iter()
            }

            /// The same group of whoever takes its actor's part.
            pub fn recast(self, recast: impl Fn(Id<Actor>) -> Id<Actor>) -> Self {
                match self {
                    $(Self::$shared => self,)*
                    $(Self::$of_actor(actor) => Self::$of_actor(recast(actor)),)*
                }
            }

            /// The actor whom the group belongs to.
            pub fn actor(self) -> Option<Id<Actor>> {
                match self {
                    $(Self::$shared => None,)*
                    $(Self::$of_actor(actor) => Some(actor),)*
                }
            }
        }

        impl Cut {
            fn group(&self, group: Group) -> Option<&dyn Tracks> {
                Some(match group {
                    $(Group::$shared => &self.$member,)*
                    $(Group::$of_actor(actor) => &self.actors.get(&actor)?.$actor_member,)*
                })
            }

            fn group_mut(&mut self, group: Group) -> &mut dyn Tracks {
                match group {
                    $(Group::$shared => &mut self.$member,)*
                    $(Group::$of_actor(actor) => &mut self.actors.entry(actor).or_default().$actor_member,)*
                }
            }
        }

        /// The value of every animatable field at one instant.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct State {
            $(#[doc = concat!("The values of [`Cut::", stringify!($member), "`].")] pub $member: $type,)*
            pub(crate) actors: BTreeMap<Id<Actor>, ActorState>,
        }

        /// The value of each of one actor's animatable fields at one instant.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct ActorState {
            $(#[doc = concat!("The values of [`Performance::", stringify!($actor_member), "`].")]
            pub $actor_member: $actor_type,)*
        }

        impl State {
            /// One track's value, or its field's default.
            pub fn value(&self, id: &TrackId) -> Value {
                let value = match id.group {
                    $(Group::$shared => self.$member.value(&id.name),)*
                    $(Group::$of_actor(actor) => self.actors.get(&actor).and_then(|state| state.$actor_member.value(&id.name)),)*
                };
                value.unwrap_or_else(id.field().default)
            }

            /// The state at a time in a cut that was entered in this state, without its actors.
            pub(crate) fn shared_during(&self, cut: &Cut, time: impl Into<CutTime>) -> Self {
                let time = time.into();
                let mut state = Self { $($member: self.$member.clone(),)* actors: BTreeMap::new() };
                $(cut.$member.apply(time.of(Group::$shared), &mut state.$member);)*
                state
            }

            /// As [`Self::during`], for one actor alone.
            pub(crate) fn actor_during(&self, id: Id<Actor>, cut: &Cut, time: impl Into<CutTime>) -> ActorState {
                let time = time.into();
                let mut state = self.actor(id);
                if let Some(performance) = cut.actors.get(&id) {
                    $(performance.$actor_member.apply(time.of(Group::$of_actor(id)), &mut state.$actor_member);)*
                }
                state
            }
        }
    };
}

groups! {
    of the cut {
        Framing framing: Framing = Framing::FIELDS,
        Camera camera: Camera = Camera::FIELDS,
        Moves moves: Moves = Moves::FIELDS,
        Light light: Light = Light::FIELDS,
        Post post: Post = Post::FIELDS,
        Wind wind: Wind = Wind::FIELDS,
        Scenery scenery: Scenery = Scenery::FIELDS,
        NodeMoves node_moves: BTreeMap<String, Vec3> = &[],
        NodeTurns node_turns: BTreeMap<String, Vec3> = &[],
        NodesShown nodes_shown: BTreeMap<String, bool> = &[],
    }
    of an actor {
        Place place: Place = Place::FIELDS,
        Attachment attachment: Attachment = Attachment::FIELDS,
        Acting acting: Acting = Acting::FIELDS,
        Posture posture: Posture = Posture::FIELDS,
        PinWeights pin_weights: PinWeights = PinWeights::FIELDS,
        Pose pose: BTreeMap<String, Vec3> = &[],
        BoneScales bone_scales: BTreeMap<String, f32> = &[],
        Gaze gaze: Gaze = Gaze::FIELDS,
        Face expressions: BTreeMap<String, f32> = &[],
        Features features: Features = Features::FIELDS,
        Shading shading: Shading = Shading::FIELDS,
        Looks looks: BTreeMap<String, f32> = &[],
    }
}

/// A group's values, by track name.
trait Values {
    fn value(&self, name: &str) -> Option<Value>;
}

impl<T: Fields> Values for T {
    fn value(&self, name: &str) -> Option<Value> {
        self.get(name)
    }
}

impl<T: FieldType> Values for BTreeMap<String, T> {
    fn value(&self, name: &str) -> Option<Value> {
        self.get(name).map(T::to_value)
    }
}

impl Group {
    /// The groups whose tracks are named by the scenery's nodes.
    pub const OF_NODES: [Self; 3] = [Self::NodeMoves, Self::NodeTurns, Self::NodesShown];

    /// The id of one of the group's tracks.
    pub fn track(self, name: impl Into<String>) -> TrackId {
        TrackId { group: self, name: name.into() }
    }
}

/// Names one track in any cut.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackId {
    /// What the track animates.
    pub group: Group,
    /// A field's name, an expression's, a look's, a bone's or a scenery node's.
    pub name: String,
}

impl TrackId {
    /// The description of the track's values.
    pub fn field(&self) -> &'static Field {
        let named = match self.group {
            Group::Pose(_) if self.name == Turns::SHIFT.name => &Turns::SHIFT,
            Group::Pose(_) => &Turns::FIELD,
            Group::BoneScales(_) => &BoneScales::FIELD,
            Group::NodeMoves => &NodeMoves::FIELD,
            Group::NodeTurns => &NodeTurns::FIELD,
            Group::NodesShown => &NodesShown::FIELD,
            _ => &Weights::FIELD,
        };
        self.group.fields().iter().find(|field| field.name == self.name).unwrap_or(named)
    }
}

impl Cut {
    /// The tracks that the cut sets.
    pub fn tracks(&self) -> Vec<(TrackId, &dyn AnyTrack)> {
        let actors = self.actors.keys().flat_map(|&actor| Group::of_actor(actor));
        let groups = Group::SHARED.iter().copied().chain(actors);
        groups.flat_map(|group| self.tracks_of(group).map(move |(name, track)| (group.track(name), track))).collect()
    }

    /// `None` when the cut does not set the track.
    pub fn track(&self, id: &TrackId) -> Option<&dyn AnyTrack> {
        self.tracks_of(id.group).find(|(name, _)| *name == id.name).map(|(_, track)| track)
    }

    /// Changes a track, even one that the cut does not set yet.
    pub fn edit_track(&mut self, id: &TrackId, mut change: impl FnMut(&mut dyn AnyTrack)) {
        self.group_mut(id.group).edit(&id.name, &mut change);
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

    /// Has the cut set nothing of a group.
    pub fn clear(&mut self, group: Group) {
        let names: Vec<String> = self.tracks_of(group).map(|(name, _)| name.into()).collect();
        for name in names {
            self.edit_track(&group.track(name), |track| track.unset());
        }
    }

    /// Whether the cut places the camera anew. Keys on a framing only change the shot that it has.
    pub fn sets_a_shot(&self) -> bool {
        !self.camera.position.is_unset() || self.tracks_of(Group::Framing).any(|(_, track)| !track.is_keyed())
    }

    /// Removes the entries of actors for whom the cut sets nothing, so that an edit and its reverse leave the cut, and
    /// its saved text, as they were.
    pub fn drop_empty_performances(&mut self) {
        for performance in self.actors.values_mut() {
            performance.new_face &= !performance.expressions.0.is_empty();
        }
        self.actors.retain(|_, performance| *performance != Performance::default());
    }

    /// The tracks of one group that the cut sets, by name.
    pub fn tracks_of(&self, group: Group) -> impl Iterator<Item = (&str, &dyn AnyTrack)> {
        self.group(group).into_iter().flat_map(Tracks::tracks).filter(|(_, track)| !track.is_unset())
    }
}

impl State {
    /// The state before a scene's first cut: each actor has their character's shading, and all else is at its default.
    pub(crate) fn opening(project: &Project, scene: &Scene) -> Self {
        let shading = |actor: &Actor| Some(project.character(actor.character?)?.shading.clone());
        let actors = scene
            .actors
            .iter()
            .filter_map(|actor| Some((actor.id, ActorState { shading: shading(actor)?, ..ActorState::default() })));
        Self { actors: actors.collect(), ..Self::default() }
    }

    /// An actor's values, which are the defaults for one that nothing has set.
    pub fn actor(&self, id: Id<Actor>) -> ActorState {
        self.actors.get(&id).cloned().unwrap_or_default()
    }

    /// Drops what a cut does not take over from the one before: the moves, the roll and the framing of a shot, or a face, that it
    /// replaces, and the seat of anyone whom it places afresh.
    pub fn enter(&mut self, cut: &Cut) {
        self.enter_at(cut, Ticks(0));
    }

    /// As [`Self::enter`], for a cut whose action opens at a time on its clock.
    pub(crate) fn enter_at(&mut self, cut: &Cut, opening: Ticks) {
        if cut.sets_a_shot() {
            self.moves = Moves::default();
            self.camera.roll = 0.0;
            self.framing.clear = true;
        }
        if !cut.camera.position.is_unset() {
            self.framing.kind = ShotKind::Free;
        }
        for (actor, performance) in &cut.actors {
            if let Some(state) =
                self.actors.get_mut(actor).filter(|state| performance.places_afresh(&state.place, opening))
            {
                state.posture = state.posture.standing();
            }
        }
        for (actor, _) in cut.actors.iter().filter(|(_, performance)| performance.new_face) {
            if let Some(state) = self.actors.get_mut(actor) {
                state.expressions.clear();
            }
        }
    }

    /// What a cut that ends in this state passes on: all but the poses that end with it.
    pub(crate) fn leaving(mut self, cut: &Cut) -> Self {
        for (_, actor) in self.actors.iter_mut().filter(|(id, _)| cut.ends_pose_of(**id)) {
            actor.pose.clear();
            actor.acting.left_hand = HandShape::Motion;
            actor.acting.right_hand = HandShape::Motion;
        }
        self
    }

    /// As [`Self::during`], with one actor at most.
    pub(crate) fn during_for(&self, actor: Option<Id<Actor>>, cut: &Cut, time: impl Into<CutTime>) -> Self {
        let time = time.into();
        let actors = actor.into_iter().map(|id| (id, self.actor_during(id, cut, time)));
        Self { actors: actors.collect(), ..self.shared_during(cut, time) }
    }

    /// The state at a time in a cut that was entered in this state.
    pub fn during(&self, cut: &Cut, time: impl Into<CutTime>) -> Self {
        let time = time.into();
        let actors = self.actors.keys().chain(cut.actors.keys().filter(|id| !self.actors.contains_key(id)));
        Self {
            actors: actors.map(|&id| (id, self.actor_during(id, cut, time))).collect(),
            ..self.shared_during(cut, time)
        }
    }
}
