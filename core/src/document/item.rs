//! The things in a project that can be selected, and their fields.

use std::ops::Range;
use std::sync::LazyLock;

use super::{
    Actor, AssetKind, AssetPath, BoardKey, Character, ClipId, ClipKind, Cut, Declared, Effect, FaceExpression, Fields,
    Id, Line, Look, MaterialLook, Motion, Node, Project, SavedPose, Scene, Sensor, SetNode, SoundClip, StageGroup,
    TrackId, Tree,
};

/// A material has no entry in its character until something is set for it.
static UNTOUCHED: LazyLock<MaterialLook> = LazyLock::new(MaterialLook::default);

/// Nor has a node of the scenery in its set.
static UNTOUCHED_NODE: LazyLock<SetNode> = LazyLock::new(SetNode::default);

/// Something in a project that can be selected or have a problem. Parts of a scene are named within their scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// One of the project's characters.
    Character(Id<Character>),
    /// An imported motion.
    Motion(Id<Motion>),
    /// A status look of the project's own.
    Look(Id<Look>),
    /// The project's light for characters.
    Matcap,
    /// A character's usual shading. It is edited in its owner's inspector, as the next four are.
    Shading(Id<Character>),
    /// A character's own light.
    OwnMatcap(Id<Character>),
    /// One of a character's materials, by [`super::material_key`].
    Material(Id<Character>, String),
    /// A look's matcap.
    LookMatcap(Id<Look>),
    /// A spring that was added to a character, by its index.
    Spring(Id<Character>, usize),
    /// The humanoid bones of a character's or a motion's file.
    Skeleton(AssetPath),
    /// A saved pose.
    Pose(Id<SavedPose>),
    /// An expression of the project's own.
    Expression(Id<FaceExpression>),
    /// How a character plays the face's channels.
    FaceMap(Id<Character>),
    /// The post effects at the playhead.
    Post,
    /// How the project shows its lines.
    Subtitles,
    /// The scene's own settings.
    Scene,
    /// The scene's set.
    Set,
    /// Where the scenery stands: the scene's own, or that of a variant by its place in the list.
    SetLayout(Option<usize>),
    /// A node of the scene's scenery, by [`crate::model::Model::node_key`].
    SetNode(String),
    /// One of the set's marks, by its name.
    Mark(String),
    /// The camera at the playhead.
    Camera,
    /// The light at the playhead.
    Light,
    /// The wind at the playhead.
    Wind,
    /// How the scene treats distant actors.
    Distant,
    /// An actor, a prop or a crowd.
    Actor(Id<Actor>),
    /// A group of actors and marks.
    Group(Id<StageGroup>),
    /// An actor's gaze.
    Gaze(Id<Actor>),
    /// One of an actor's bones, by [`crate::model::Model::bone_key`].
    Bone(Id<Actor>, String),
    /// A behaviour tree.
    Tree(Id<Tree>),
    /// A node of a tree.
    Node(Id<Tree>, Id<Node>),
    /// A key of a tree's blackboard.
    BoardKey(Id<Tree>, Id<BoardKey>),
    /// A sensor of a tree.
    Sensor(Id<Tree>, Id<Sensor>),
    /// A kind of node that a game provides.
    Declared(Id<Declared>),
    /// A port of such a kind, by its index.
    Port(Id<Declared>, usize),
    /// What the steered actor does in play mode.
    Controls,
    /// An effect, which may be a preset.
    Effect(Id<Effect>),
    /// An emitter of an effect, by its index.
    Emitter(Id<Effect>, usize),
    /// A variant of the set, by its place in the scene's list.
    Variant(usize),
    /// The settings of an actor who is a crowd.
    Crowd(Id<Actor>),
    /// How that crowd's imposters are baked.
    Imposters(Id<Actor>),
    /// A whole cut.
    Cut(Id<Cut>),
    /// A clip of any kind.
    Clip(Id<Cut>, ClipId),
    /// A cut's transition, which is edited in the cut's inspector.
    Transition(Id<Cut>),
    /// An answer, by its index, which is edited in its line's inspector.
    Choice(Id<Cut>, Id<Line>, usize),
    /// A piece of the scene's music.
    Music(Id<SoundClip>),
    /// The keys that some tracks have on one frame.
    Keys(Id<Cut>, Vec<TrackId>, i32),
}

impl Item {
    /// Whether it is something that a project can do without, unlike a scene's camera.
    pub fn is_removable(&self) -> bool {
        matches!(
            self,
            Self::Character(_) | Self::Motion(_) | Self::Look(_) | Self::Pose(_) | Self::Expression(_) | Self::Cut(_)
        ) || self.is_timed()
            || self.is_on_stage()
            || self.tree().is_some()
            || matches!(self, Self::Declared(_) | Self::Effect(_) | Self::Emitter(..) | Self::Variant(_))
    }

    /// Whether it has a place on the stage, from which it can be moved together with others.
    pub fn is_on_stage(&self) -> bool {
        matches!(self, Self::Actor(_) | Self::Mark(_) | Self::Group(_))
    }

    /// Whether it lies at some frame of a lane, from which it can be moved, copied and cut.
    pub fn is_timed(&self) -> bool {
        matches!(self, Self::Music(_)) || (self.cut().is_some() && !matches!(self, Self::Cut(_)))
    }

    /// The tree that holds the item.
    pub fn tree(&self) -> Option<Id<Tree>> {
        match self {
            Self::Tree(tree) | Self::Node(tree, _) | Self::BoardKey(tree, _) | Self::Sensor(tree, _) => Some(*tree),
            _ => None,
        }
    }

    /// The cut that holds the item.
    pub fn cut(&self) -> Option<Id<Cut>> {
        match self {
            Self::Cut(cut) | Self::Clip(cut, _) | Self::Keys(cut, ..) => Some(*cut),
            _ => None,
        }
    }
}

impl Cut {
    /// The timed items that start within it, with one for each key.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for (id, track) in self.tracks() {
            let frames = track.key_frames().into_iter().filter(|frame| (0..self.length).contains(frame));
            items.extend(frames.map(|frame| Item::Keys(self.id, vec![id.clone()], frame)));
        }
        // The last thing selected is the one that the inspector shows, and a line is the likeliest to be wanted.
        let (lines, others): (Vec<ClipId>, Vec<ClipId>) = self
            .clips()
            .filter(|clip| clip.start() < self.length)
            .map(|clip| clip.clip_id())
            .partition(|id| id.kind() == ClipKind::Line);
        items.splice(..0, others.into_iter().map(|id| Item::Clip(self.id, id)));
        items.extend(lines.into_iter().map(|id| Item::Clip(self.id, id)));
        items
    }
}

impl Scene {
    /// The scene's frames that an item takes up within its cut. `None` for an item that no cut holds.
    pub fn span_of(&self, item: &Item) -> Option<Range<i64>> {
        let (start, cut) = self.timed_cuts().find(|(_, cut)| Some(cut.id) == item.cut())?;
        let (from, to) = match item {
            Item::Clip(_, id) => cut.clip(*id).map(|clip| (clip.start(), clip.end_in(cut)))?,
            Item::Keys(.., frame) => (*frame, *frame),
            _ => (0, cut.length),
        };
        let from = from.min(cut.length - 1).max(0);
        Some(start + i64::from(from)..start + i64::from(to.min(cut.length).max(from + 1)))
    }
}

impl Project {
    /// Whether an item is still there.
    pub fn contains(&self, scene: Id<Scene>, item: &Item) -> bool {
        let has_scenery = |scene: &Scene| scene.variants.iter().chain([&scene.set]).any(|set| set.model.is_some());
        match item {
            Item::Camera | Item::Light | Item::Post | Item::Wind => true,
            // The scenery's file has marks and nodes of which the project knows nothing.
            Item::Mark(_) | Item::SetNode(_) if self.scene(scene).is_some_and(has_scenery) => true,
            Item::SetNode(_) => false,
            Item::Gaze(actor) | Item::Bone(actor, _) => self.contains(scene, &Item::Actor(*actor)),
            Item::Skeleton(file) => self.assets().contains(&(AssetKind::Model, file.clone())),
            Item::Keys(cut, tracks, frame) => self.scene(scene).and_then(|scene| scene.cut(*cut)).is_some_and(|cut| {
                tracks.iter().filter_map(|track| cut.track(track)).any(|track| track.key_frames().contains(frame))
            }),
            _ => self.fields_of(scene, item).is_some(),
        }
    }

    /// The item's fields that do not change through a scene. `None` if it has none or is gone.
    pub fn fields_of(&self, scene: Id<Scene>, item: &Item) -> Option<&dyn Fields> {
        Some(match *item {
            Item::Character(id) => self.character(id)?,
            Item::Motion(id) => self.motion(id)?,
            Item::Look(id) => self.look(id)?,
            Item::LookMatcap(id) => &self.look(id)?.matcap,
            Item::Matcap => &self.matcap,
            Item::Shading(id) => &self.character(id)?.shading,
            Item::OwnMatcap(id) => self.character(id)?.own_matcap.as_ref()?,
            Item::Material(id, ref key) => self.character(id)?.materials.get(key).unwrap_or(&UNTOUCHED),
            Item::Spring(id, index) => self.character(id)?.springs.get(index)?,
            Item::Pose(id) => self.pose(id)?,
            Item::Expression(id) => self.expression(id)?,
            Item::FaceMap(id) => &self.character(id)?.face,
            Item::Distant => &self.scene(scene)?.distant,
            Item::Subtitles => &self.subtitles,
            Item::Tree(id) => self.behaviors.tree(id)?,
            Item::Node(tree, id) => self.behaviors.tree(tree)?.node(id)?,
            Item::BoardKey(tree, id) => self.behaviors.tree(tree)?.keys.iter().find(|key| key.id == id)?,
            Item::Sensor(tree, id) => self.behaviors.tree(tree)?.sensors.iter().find(|sensor| sensor.id == id)?,
            Item::Declared(id) => &**self.behaviors.declared.iter().find(|declared| declared.id == id)?,
            Item::Port(id, index) => {
                self.behaviors.declared.iter().find(|declared| declared.id == id)?.ports.get(index)?
            }
            Item::Controls => &self.scene(scene)?.controls,
            Item::Effect(id) => self.effect(id)?,
            Item::Emitter(id, index) => self.effect(id)?.parts.get(index)?,
            Item::Variant(index) => self.scene(scene)?.variants.get(index)?,
            Item::Crowd(id) => &**self.scene(scene)?.actor(id)?.crowd.as_ref()?,
            Item::Imposters(id) => &self.scene(scene)?.actor(id)?.crowd.as_ref()?.imposters,
            Item::Scene => self.scene(scene)?,
            Item::Set => &self.scene(scene)?.set,
            Item::SetLayout(None) => &*self.scene(scene)?.set.layout,
            Item::SetLayout(Some(index)) => &*self.scene(scene)?.variants.get(index)?.layout,
            Item::SetNode(ref key) => self.scene(scene)?.set.layout.nodes.get(key).unwrap_or(&UNTOUCHED_NODE),
            Item::Mark(ref name) => self.scene(scene)?.set.layout.marks.iter().find(|mark| mark.name == *name)?,
            Item::Actor(id) => self.scene(scene)?.actor(id)?,
            Item::Group(id) => self.scene(scene)?.group(id)?,
            Item::Cut(id) => self.scene(scene)?.cut(id)?,
            Item::Clip(..) | Item::Music(_) => self.scene(scene)?.clip(item)?,
            Item::Transition(id) => &self.scene(scene)?.cut(id)?.transition,
            Item::Choice(cut, line, index) => self.scene(scene)?.cut(cut)?.line(line)?.choices.get(index)?,
            _ => return None,
        })
    }

    /// As [`Self::fields_of`], to change them.
    pub fn fields_of_mut(&mut self, scene: Id<Scene>, item: &Item) -> Option<&mut dyn Fields> {
        Some(match *item {
            Item::Character(id) => self.character_mut(id)?,
            Item::Motion(id) => self.motions.iter_mut().find(|motion| motion.id == id)?,
            Item::Look(id) => self.look_mut(id)?,
            Item::LookMatcap(id) => &mut self.look_mut(id)?.matcap,
            Item::Matcap => &mut self.matcap,
            Item::Shading(id) => &mut self.character_mut(id)?.shading,
            Item::OwnMatcap(id) => self.character_mut(id)?.own_matcap.as_mut()?,
            Item::Material(id, ref key) => self.character_mut(id)?.materials.entry(key.clone()).or_default(),
            Item::Spring(id, index) => self.character_mut(id)?.springs.get_mut(index)?,
            Item::Pose(id) => self.poses.iter_mut().find(|pose| pose.id == id)?,
            Item::Expression(id) => self.expressions.iter_mut().find(|expression| expression.id == id)?,
            Item::FaceMap(id) => &mut self.character_mut(id)?.face,
            Item::Distant => &mut self.scene_mut(scene)?.distant,
            Item::Subtitles => &mut self.subtitles,
            Item::Tree(id) => self.behaviors.tree_mut(id)?,
            Item::Node(tree, id) => self.behaviors.tree_mut(tree)?.node_mut(id)?,
            Item::BoardKey(tree, id) => self.behaviors.tree_mut(tree)?.keys.iter_mut().find(|key| key.id == id)?,
            Item::Sensor(tree, id) => {
                self.behaviors.tree_mut(tree)?.sensors.iter_mut().find(|sensor| sensor.id == id)?
            }
            Item::Declared(id) => &mut **self.behaviors.declared.iter_mut().find(|declared| declared.id == id)?,
            Item::Port(id, index) => {
                self.behaviors.declared.iter_mut().find(|declared| declared.id == id)?.ports.get_mut(index)?
            }
            Item::Controls => &mut self.scene_mut(scene)?.controls,
            Item::Effect(id) => self.effect_mut(id)?,
            Item::Emitter(id, index) => self.effect_mut(id)?.parts.get_mut(index)?,
            Item::Variant(index) => self.scene_mut(scene)?.variants.get_mut(index)?,
            Item::Crowd(id) => self.scene_mut(scene)?.crowd_mut(id)?,
            Item::Imposters(id) => &mut self.scene_mut(scene)?.crowd_mut(id)?.imposters,
            Item::Scene => self.scene_mut(scene)?,
            Item::Set => &mut self.scene_mut(scene)?.set,
            Item::SetLayout(None) => &mut *self.scene_mut(scene)?.set.layout,
            Item::SetLayout(Some(index)) => &mut *self.scene_mut(scene)?.variants.get_mut(index)?.layout,
            Item::SetNode(ref key) => self.scene_mut(scene)?.set.layout.nodes.entry(key.clone()).or_default(),
            Item::Mark(ref name) => {
                self.scene_mut(scene)?.set.layout.marks.iter_mut().find(|mark| mark.name == *name)?
            }
            Item::Actor(id) => self.scene_mut(scene)?.actors.iter_mut().find(|actor| actor.id == id)?,
            Item::Group(id) => self.scene_mut(scene)?.groups.iter_mut().find(|group| group.id == id)?,
            Item::Cut(id) => self.scene_mut(scene)?.cut_mut(id)?,
            Item::Clip(..) | Item::Music(_) => self.scene_mut(scene)?.clip_mut(item)?,
            Item::Transition(id) => &mut self.scene_mut(scene)?.cut_mut(id)?.transition,
            Item::Choice(cut, line, index) => {
                self.scene_mut(scene)?.cut_mut(cut)?.line_mut(line)?.choices.get_mut(index)?
            }
            _ => return None,
        })
    }
}
