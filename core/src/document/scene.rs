//! A scene and its actors.

use super::field::fields;
use super::{
    Character, Controls, Crowd, Cut, Distant, Id, LaneSwitches, Set, Shared, SoundClip, StageGroup, Tree, Unit,
};
use crate::base::time::FrameRate;

fields! {
    /// A set, its actors and a row of cuts.
    pub struct Scene {
        /// The scene's unique id.
        id: Id<Scene> = Id::new(),
        name: String = "Scene 1".into() => ("scene-name"),
        width: i32 = 1920 => ("scene-width", Unit::Pixels, 16.0..=8192.0),
        height: i32 = 1080 => ("scene-height", Unit::Pixels, 16.0..=8192.0),
        rate: FrameRate = FrameRate::FILM
            => ("scene-rate", Unit::None, 1.0..=240.0),
        /// The scenery, the sky and the ground.
        set: Set = Set::default(),
        #[serde(skip_serializing_if = "super::field::is_true")]
        solid: bool = true => ("scene-solid"),
        /// Other states of the set, which cuts can call for.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        variants: Vec<Set> = Vec::new(),
        /// How actors far from the camera are simplified.
        distant: Distant = Distant::default(),
        /// The actors, props and crowds.
        actors: Vec<Actor> = Vec::new(),
        /// The groups of actors and marks. Nothing is in two.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        groups: Vec<StageGroup> = Vec::new(),
        /// The music, timed from the scene's start.
        #[serde(skip_serializing_if = "super::field::is_default")]
        music: Vec<SoundClip> = Vec::new(),
        /// The lanes that are disabled or locked.
        #[serde(skip_serializing_if = "super::field::is_default")]
        lanes: LaneSwitches = LaneSwitches::default(),
        /// A tree that belongs to no actor, such as a tutorial's.
        #[serde(skip_serializing_if = "super::field::is_default")]
        tree: Option<Id<Tree>> = None,
        /// What the steered actor does in play mode.
        #[serde(skip_serializing_if = "super::field::is_default")]
        controls: Controls = Controls::default(),
        /// The cuts in the timeline's order, of which at least one is enabled.
        cuts: Vec<Shared<Cut>> = vec![Cut::default().into()],
    }
}

fields! {
    /// A character's part in one scene, or a prop's.
    pub struct Actor {
        /// The actor's unique id.
        id: Id<Actor> = Id::new(),
        name: String = String::new() => ("actor-name"),
        /// Who plays the part. With none, a placeholder stands in.
        character: Option<Id<Character>> = None,
        #[serde(skip_serializing_if = "super::field::is_default")]
        is_prop: bool = false => ("actor-is-prop"),
        #[serde(skip_serializing_if = "super::field::is_true")]
        is_solid: bool = true => ("actor-is-solid"),
        #[serde(skip_serializing_if = "super::field::is_default")]
        is_player: bool = false => ("actor-is-player"),
        /// Makes the actor a crowd. Such an actor is a prop with no character of its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        crowd: Option<Shared<Crowd>> = None,
        /// What drives the actor in play mode.
        #[serde(skip_serializing_if = "super::field::is_default")]
        tree: Option<Id<Tree>> = None,
    }
}

impl Scene {
    /// The picture's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height].map(|side| side.max(1).unsigned_abs())
    }

    /// Width over height.
    pub fn aspect(&self) -> f32 {
        let [width, height] = self.size();
        width as f32 / height as f32
    }

    /// An actor by their id.
    pub fn actor(&self, id: Id<Actor>) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }

    /// The crowd that an actor is, to change.
    pub fn crowd_mut(&mut self, id: Id<Actor>) -> Option<&mut Crowd> {
        self.actors.iter_mut().find(|actor| actor.id == id)?.crowd.as_deref_mut()
    }

    /// Who is steered in play mode.
    pub fn player(&self) -> Option<&Actor> {
        let is_free = |actor: &&Actor| actor.tree.is_none() && !actor.is_prop;
        self.actors.iter().find(|actor| actor.is_player).or_else(|| self.actors.iter().find(is_free))
    }

    /// A cut's place in the row, in which disabled cuts count too.
    pub fn cut_index(&self, id: Id<Cut>) -> Option<usize> {
        self.cuts.iter().position(|cut| cut.id == id)
    }

    /// A cut by its id, even a disabled one.
    pub fn cut(&self, id: Id<Cut>) -> Option<&Cut> {
        self.cut_index(id).map(|index| &*self.cuts[index])
    }

    /// A cut to change. It is copied first if an undo step shares it.
    pub fn cut_mut(&mut self, id: Id<Cut>) -> Option<&mut Cut> {
        self.cut_index(id).map(|index| &mut *self.cuts[index])
    }

    /// The cuts that play, in order.
    pub fn enabled_cuts(&self) -> impl DoubleEndedIterator<Item = &Cut> {
        self.cuts.iter().map(|cut| &**cut).filter(|cut| !cut.disabled)
    }

    /// Each enabled cut, with the scene's frame on which it starts.
    pub fn timed_cuts(&self) -> impl Iterator<Item = (i64, &Cut)> {
        self.enabled_cuts()
            .scan(0, |start: &mut i64, cut| Some((std::mem::replace(start, *start + i64::from(cut.length)), cut)))
    }

    /// The cut that one of the scene's frames falls in, or else the nearest, and that frame in it.
    pub fn cut_at(&self, frame: i64) -> Option<(Id<Cut>, i32)> {
        let (start, cut) = self.timed_cuts().take_while(|(start, _)| *start <= frame.max(0)).last()?;
        Some((cut.id, (frame - start).try_into().ok()?))
    }

    /// The scene's frame on which a cut starts. `None` for a disabled one.
    pub fn cut_start(&self, id: Id<Cut>) -> Option<i64> {
        self.timed_cuts().find(|(_, cut)| cut.id == id).map(|(start, _)| start)
    }

    /// The enabled cuts' total length in frames.
    pub fn length(&self) -> i64 {
        self.enabled_cuts().map(|cut| i64::from(cut.length)).sum()
    }

    /// Adds a two-second cut that carries everything on from the one before it.
    pub fn insert_cut(&mut self, index: usize) -> Id<Cut> {
        let cut = Cut { length: self.rate.frames_in(2.0), ..Cut::default() };
        let id = cut.id;
        self.cuts.insert(index.min(self.cuts.len()), cut.into());
        id
    }
}
