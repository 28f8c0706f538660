//! A cut, and what it sets for the scene and for each actor.

use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::field::fields;
use super::{
    ActingTracks, Action, Actor, AnyTrack, AttachmentTracks, BoneScales, CameraTracks, ClipId, Destination, EffectCue,
    Event, FeaturesTracks, FramingTracks, GazeTracks, Id, Line, Marker, MotionClip, MovesTracks, NodeMoves, NodeTurns,
    NodesShown, Overlay, Pin, PinWeightsTracks, PoseHold, PostTracks, PostureTracks, SceneryTracks, ShadingTracks,
    SoundClip, SpeedRamp, Transition, Turns, Unit, Walk, Weights, WindTracks,
};
use crate::base::color::Color;
use crate::base::time::Ticks;

fields! {
    /// One shot, and all that happens in it. Every time in a cut is counted from its start.
    pub struct Cut {
        /// The cut's unique id.
        id: Id<Cut> = Id::new(),
        name: String = String::new() => ("cut-name"),
        length: i32 = 48 => ("cut-length", Unit::Frames, 1.0..=1_000_000.0),
        #[serde(skip_serializing_if = "super::field::is_default")]
        notes: String = String::new() => ("cut-notes", Unit::Paragraph),
        /// A disabled cut keeps its place in the row, but takes no time and passes nothing on.
        #[serde(skip_serializing_if = "super::field::is_default")]
        disabled: bool = false,
        /// How it takes over from the cut before.
        #[serde(skip_serializing_if = "super::field::is_default")]
        transition: Transition = Transition::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        condition: String = String::new() => ("cut-condition"),
        #[serde(skip_serializing_if = "super::field::is_default")]
        then: Destination = Destination::Onward => ("cut-then"),
        /// The shot by intent.
        #[serde(skip_serializing_if = "super::field::is_default")]
        framing: FramingTracks = FramingTracks::default(),
        /// The camera, where it is placed by hand.
        #[serde(skip_serializing_if = "super::field::is_default")]
        camera: CameraTracks = CameraTracks::default(),
        /// The moves that are added to either.
        #[serde(skip_serializing_if = "super::field::is_default")]
        moves: MovesTracks = MovesTracks::default(),
        /// The points in the world of a path that the camera rides, by [`super::Moves::ride`]. It lasts until the next shot.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        camera_path: Vec<Vec3> = Vec::new(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        cutaway: bool = false => ("cut-cutaway"),
        /// The sun and the ambient light.
        #[serde(skip_serializing_if = "super::field::is_default")]
        light: LightTracks = LightTracks::default(),
        /// The post effects.
        #[serde(skip_serializing_if = "super::field::is_default")]
        post: PostTracks = PostTracks::default(),
        /// The wind in hair and cloth.
        #[serde(skip_serializing_if = "super::field::is_default")]
        wind: WindTracks = WindTracks::default(),
        /// The set's variant and its weather.
        #[serde(skip_serializing_if = "super::field::is_default")]
        scenery: SceneryTracks = SceneryTracks::default(),
        /// How far nodes of the scenery are moved.
        #[serde(skip_serializing_if = "super::field::is_default")]
        node_moves: NodeMoves = NodeMoves::default(),
        /// How far nodes of the scenery are turned.
        #[serde(skip_serializing_if = "super::field::is_default")]
        node_turns: NodeTurns = NodeTurns::default(),
        /// Whether nodes of the scenery are there.
        #[serde(skip_serializing_if = "super::field::is_default")]
        nodes_shown: NodesShown = NodesShown::default(),
        /// What it sets for each actor. One for whom it sets nothing has no entry.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        actors: BTreeMap<Id<Actor>, Performance> = BTreeMap::new(),
        /// The dialogue.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        lines: Vec<Line> = Vec::new(),
        /// The sound effects.
        #[serde(skip_serializing_if = "super::field::is_default")]
        sounds: Vec<SoundClip> = Vec::new(),
        /// The titles and pictures over the shot.
        #[serde(skip_serializing_if = "super::field::is_default")]
        overlays: Vec<Overlay> = Vec::new(),
        /// The particle effects that it starts.
        #[serde(skip_serializing_if = "super::field::is_default")]
        effects: Vec<EffectCue> = Vec::new(),
        /// The hit-stops and the slow motion.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        ramps: Vec<SpeedRamp> = Vec::new(),
        /// What it tells the game of.
        #[serde(skip_serializing_if = "super::field::is_default")]
        events: Vec<Event> = Vec::new(),
        /// The notes on its ruler.
        #[serde(skip_serializing_if = "super::field::is_default")]
        markers: Vec<Marker> = Vec::new(),
        /// Which take this is, from zero.
        #[serde(skip_serializing_if = "super::field::is_default")]
        take: u32 = 0,
        /// The takes that are not in use, in order. They have no takes of their own.
        #[serde(skip_serializing_if = "super::field::is_default")]
        takes: Vec<Cut> = Vec::new(),
    }
}

fields! {
    /// The sun, and the light from the rest of the sky.
    pub struct Light keyed as LightTracks {
        heading: f32 = 34.0 => ("light-heading", Unit::Degrees, -3600.0..=3600.0),
        elevation: f32 = 29.0 => ("light-elevation", Unit::Degrees, -90.0..=90.0),
        color: Color = Color::WHITE => ("light-color"),
        brightness: f32 = 0.92 => ("light-brightness", Unit::Amount, 0.0..=2.0),
        ambient: f32 = 0.08 => ("light-ambient", Unit::Amount, 0.0..=1.0),
        shadow: f32 = 0.8 => ("light-shadow", Unit::Amount, 0.0..=1.0),
    }
}

fields! {
    /// Where an actor stands.
    pub struct Place keyed as PlaceTracks {
        position: Vec3 = Vec3::ZERO => ("place-position", Unit::Metres, -1e5..=1e5),
        rotation: Vec3 = Vec3::ZERO => ("place-rotation", Unit::Degrees, -36000.0..=36000.0),
        scale: f32 = 1.0 => ("place-scale", Unit::Times, 0.001..=1000.0),
        visible: bool = true => ("place-visible"),
        grounded: bool = true => ("place-grounded"),
    }
}

fields! {
    /// What a cut sets for one actor.
    pub struct Performance {
        /// Where the actor stands.
        #[serde(skip_serializing_if = "super::field::is_default")]
        place: PlaceTracks = PlaceTracks::default(),
        /// The motion clips. Each plays until the next one on its layer starts, in this cut or a later one.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        motions: Vec<MotionClip> = Vec::new(),
        /// The walks by intent, in order of start.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        walks: Vec<Walk> = Vec::new(),
        /// The actions by intent, in order of start.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        actions: Vec<Action> = Vec::new(),
        /// The pins of hands and feet.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pins: Vec<Pin> = Vec::new(),
        /// How much of its pins each limb follows.
        #[serde(skip_serializing_if = "super::field::is_default")]
        pin_weights: PinWeightsTracks = PinWeightsTracks::default(),
        /// Sitting, stooping and carrying.
        #[serde(skip_serializing_if = "super::field::is_default")]
        posture: PostureTracks = PostureTracks::default(),
        /// The cut gives the whole face, so no expression carries on into it, whichever cut comes to lie before.
        #[serde(skip_serializing_if = "super::field::is_default")]
        new_face: bool = false,
        /// The face's weights, by [`super::FaceTrack`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        expressions: Weights = Weights::default(),
        /// The blinks, the eye darts and the style of talking.
        #[serde(skip_serializing_if = "super::field::is_default")]
        features: FeaturesTracks = FeaturesTracks::default(),
        /// What differs from the character's own shading.
        #[serde(skip_serializing_if = "super::field::is_default")]
        shading: ShadingTracks = ShadingTracks::default(),
        /// The weights of status looks, by [`super::Look::track_name`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        looks: Weights = Weights::default(),
        /// The pose rate, the hands and the springs.
        #[serde(skip_serializing_if = "super::field::is_default")]
        acting: ActingTracks = ActingTracks::default(),
        /// The holds that are placed by hand.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        holds: Vec<PoseHold> = Vec::new(),
        /// Where the actor looks.
        #[serde(skip_serializing_if = "super::field::is_default")]
        gaze: GazeTracks = GazeTracks::default(),
        /// The bones that are posed by hand, by [`crate::model::Model::bone_key`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        pose: Turns = Turns::default(),
        /// The posed bones and the hand shapes end with the cut, and none carries on into whichever cut comes next.
        #[serde(skip_serializing_if = "super::field::is_default")]
        pose_ends: bool = false,
        /// The bones that are scaled, by the same keys.
        #[serde(skip_serializing_if = "super::field::is_default")]
        bone_scales: BoneScales = BoneScales::default(),
        /// Who carries the actor.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attachment: AttachmentTracks = AttachmentTracks::default(),
    }
}

impl Place {
    /// The rotation as a quaternion: roll about Z, then pitch about X, then the turn about Y.
    pub fn orientation(&self) -> Quat {
        let radians = self.rotation.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    /// The inverse of [`Self::orientation`], with each angle within half a turn.
    pub fn set_orientation(&mut self, orientation: Quat) {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = Vec3::new(x, y, z).map(f32::to_degrees);
    }

    /// The transform from the actor's own space to the world's, or to their holder's bone's.
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), self.orientation(), self.position)
    }
}

impl Performance {
    /// Whether it puts an actor who enters at a place somewhere of its own. Keys that go on from there, as they do after a
    /// split, do not.
    pub(crate) fn places_afresh(&self, entered: &Place, opening: Ticks) -> bool {
        let position = &self.place.position;
        let continues = position.is_keyed() && position.sample(opening) == Some(entered.position);
        !continues && !position.is_unset()
    }
}

impl Cut {
    /// A motion clip, with the actor who plays it.
    pub fn motion_clip(&self, id: Id<MotionClip>) -> Option<(Id<Actor>, &MotionClip)> {
        Some((self.owner_of(ClipId::Motion(id))?, self.find(id)?))
    }

    /// Whether an actor's pose ends with the cut; see [`Performance::pose_ends`].
    pub fn ends_pose_of(&self, actor: Id<Actor>) -> bool {
        self.actors.get(&actor).is_some_and(|performance| performance.pose_ends)
    }

    /// One of its lines.
    pub fn line(&self, id: Id<Line>) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// One of its lines, to change.
    pub fn line_mut(&mut self, id: Id<Line>) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.id == id)
    }

    /// A copy in which everything has a new id.
    pub fn renewed(&self) -> Self {
        let mut copy = Self { id: Id::new(), takes: self.takes.iter().map(Self::renewed).collect(), ..self.clone() };
        copy.for_each_clip(|clip| clip.renew());
        // Takes go on sharing their lines.
        let mut lines = BTreeMap::new();
        let originals = self.lines.iter().chain(self.takes.iter().flat_map(|take| &take.lines));
        let copies = copy.lines.iter_mut().chain(copy.takes.iter_mut().flat_map(|take| &mut take.lines));
        for (original, line) in originals.zip(copies) {
            line.id = *lines.entry(original.id).or_insert_with(Id::new);
        }
        copy
    }

    /// Where the cut and its choices lead.
    pub fn destinations(&self) -> impl Iterator<Item = Destination> {
        self.lines.iter().flat_map(|line| &line.choices).map(|choice| choice.then).chain([self.then])
    }

    /// Numbers the takes from zero, in their order and without gaps.
    pub fn number_takes(&mut self) {
        self.takes.sort_by_key(|take| take.take);
        self.take = self.takes.partition_point(|other| other.take < self.take) as u32;
        for (index, other) in (0..).zip(&mut self.takes) {
            other.take = index + u32::from(index >= self.take);
        }
    }
}
