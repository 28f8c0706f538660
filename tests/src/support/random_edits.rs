//! Every kind of edit, as values that property tests generate and shrink.

use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::color::Color;
use koma_core::base::time::FrameRate;
use koma_core::document::{
    Action, ActionKind, AssetPath, ClipBase, Cut, Ease, Fields, Group, Id, Item, MotionSource, Pin, Project, SetMark,
    Target, TrackId, Value, Walk, WalkGoal,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::property::{index, pick};

const TEXTS: &[&str] =
    &["", "Hello", "こんにちは「世界」", "\"quoted\" \\ // not a comment", "two\nlines\r\n", "\n<<<<<<< 안녕 🎬"];
/// Tracks for the groups that have no fixed fields.
const TRACK_NAMES: &[&str] = &["happy", "sad/brows", "channel:Tears", "blink", "frozen", "head"];
/// The tavern's nodes and marks, and one of each that it lacks.
const NODE_KEYS: &[&str] = &["Door", "tavern", "扉"];
const MARK_NAMES: &[&str] = &["Door", "Hearth", "Chair 1", "窓辺"];

/// A value of each type, often out of range. The field that it is given to takes the one of its own type.
#[derive(Clone, Debug)]
pub(crate) struct AnyValue {
    numbers: [f32; 3],
    whole: i32,
    flag: bool,
    color: u32,
    text: &'static str,
    choice: Index,
}

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![20 => -1.0..3.0_f32, 1 => select(&[f32::NAN, f32::INFINITY, -1e30][..])]
}

prop_compose! {
    fn any_value()(
        numbers in [number(), number(), number()],
        whole in -5..40,
        flag in any::<bool>(),
        color in any::<u32>(),
        text in select(TEXTS),
        choice in index(),
    ) -> AnyValue {
        AnyValue { numbers, whole, flag, color, text, choice }
    }
}

impl AnyValue {
    fn of_type(&self, example: &Value) -> Value {
        match example {
            Value::Number(_) => Value::Number(self.numbers[0]),
            Value::Vector(_) => Value::Vector(Vec3::from(self.numbers)),
            Value::Whole(_) => Value::Whole(self.whole),
            Value::Flag(_) => Value::Flag(self.flag),
            Value::Color(_) => Value::Color(Color::hex(self.color)),
            Value::Text(_) => Value::Text(self.text.into()),
            Value::Rate(_) => Value::Rate(*self.choice.get(&FrameRate::PRESETS)),
            Value::Choice(_) => Value::Choice(self.choice.index(3)),
            Value::Actor(_) => Value::Actor(self.flag.then(Id::new)),
            Value::Target(_) => Value::Target(*self.choice.get(&[Target::Nothing, Target::Camera, Target::Point])),
            other => other.clone(),
        }
    }
}

/// A new value for one of something's fields.
#[derive(Clone, Debug)]
pub(crate) struct FieldChange {
    field: Index,
    value: AnyValue,
}

fn field_change() -> impl Strategy<Value = FieldChange> {
    (index(), any_value()).prop_map(|(field, value)| FieldChange { field, value })
}

impl FieldChange {
    fn apply(&self, fields: &mut dyn Fields) {
        if let Some(field) = pick(self.field, fields.fields()) {
            fields.set(field.name, self.value.of_type(&(field.default)()));
        }
    }
}

/// One of the tracks that the first scene can have.
#[derive(Clone, Debug)]
pub(crate) struct TrackChoice {
    group: Index,
    field: Index,
}

fn track_choice() -> impl Strategy<Value = TrackChoice> {
    (index(), index()).prop_map(|(group, field)| TrackChoice { group, field })
}

impl TrackChoice {
    fn resolve(&self, project: &Project) -> TrackId {
        let of_actors = project.scenes[0].actors.iter().flat_map(|actor| Group::of_actor(actor.id));
        let groups: Vec<Group> = Group::SHARED.iter().copied().chain(of_actors).collect();
        let group = *self.group.get(&groups);
        match pick(self.field, group.fields()) {
            Some(field) => group.track(field.name),
            None if Group::OF_NODES.contains(&group) => group.track(*self.field.get(NODE_KEYS)),
            None => group.track(*self.field.get(TRACK_NAMES)),
        }
    }
}

/// An edit that changes nothing outside one cut.
#[derive(Clone, Debug)]
pub(crate) enum CutEdit {
    SetValue {
        track: TrackChoice,
        frame: Index,
        value: AnyValue,
    },
    AddKey {
        track: TrackChoice,
        frame: Index,
        value: AnyValue,
    },
    /// The track's keys take these eases in turn.
    SetEases {
        track: TrackChoice,
        eases: Vec<Index>,
    },
    TrimStart(i32),
    ChangeCut(FieldChange),
    StartMotion {
        actor: Index,
        frame: Index,
        motion: Index,
    },
    AddWalk {
        actor: Index,
        frame: Index,
        goal: Index,
        /// The mark or the actor that it may lead to.
        target: Index,
        /// Where it may lead, and then the points on its way.
        points: Vec<Vec3>,
        change: FieldChange,
    },
    /// With the actor, the target and the prop.
    AddAction {
        cast: [Index; 3],
        frame: Index,
        kind: Index,
        change: FieldChange,
    },
    /// With the actor and the target.
    AddPin {
        cast: [Index; 2],
        frame: Index,
        bone: Index,
        change: FieldChange,
    },
    SetCameraPath(Vec<Vec3>),
    AddLine {
        speaker: Index,
        frame: Index,
    },
    MoveItem {
        item: Index,
        frame: Index,
    },
    ChangeItem {
        item: Index,
        change: FieldChange,
    },
    AddOverlayAndEvent {
        overlay: FieldChange,
        event: FieldChange,
        transition: FieldChange,
    },
    AddTake,
    UseTake(u32),
    RemoveItem(Index),
}

fn floor_point() -> impl Strategy<Value = Vec3> {
    (-6.0..6.0_f32, -6.0..6.0_f32).prop_map(|(x, z)| Vec3::new(x, 0.0, z))
}

pub(crate) fn cut_edit() -> impl Strategy<Value = CutEdit> {
    prop_oneof![
        2 => (track_choice(), index(), any_value())
            .prop_map(|(track, frame, value)| CutEdit::SetValue { track, frame, value }),
        6 => (track_choice(), index(), any_value())
            .prop_map(|(track, frame, value)| CutEdit::AddKey { track, frame, value }),
        2 => (track_choice(), vec(index(), 1..4)).prop_map(|(track, eases)| CutEdit::SetEases { track, eases }),
        2 => (-10..10).prop_map(CutEdit::TrimStart),
        2 => field_change().prop_map(CutEdit::ChangeCut),
        2 => (index(), index(), index())
            .prop_map(|(actor, frame, motion)| CutEdit::StartMotion { actor, frame, motion }),
        3 => (index(), index(), index(), index(), vec(floor_point(), 1..3), field_change()).prop_map(
            |(actor, frame, goal, target, points, change)| CutEdit::AddWalk { actor, frame, goal, target, points, change }
        ),
        2 => ([index(), index(), index()], index(), index(), field_change())
            .prop_map(|(cast, frame, kind, change)| CutEdit::AddAction { cast, frame, kind, change }),
        1 => ([index(), index()], index(), index(), field_change())
            .prop_map(|(cast, frame, bone, change)| CutEdit::AddPin { cast, frame, bone, change }),
        1 => vec(floor_point().prop_map(|point| point + Vec3::Y), 0..4).prop_map(CutEdit::SetCameraPath),
        2 => (index(), index()).prop_map(|(speaker, frame)| CutEdit::AddLine { speaker, frame }),
        2 => (index(), index()).prop_map(|(item, frame)| CutEdit::MoveItem { item, frame }),
        2 => (index(), field_change()).prop_map(|(item, change)| CutEdit::ChangeItem { item, change }),
        2 => (field_change(), field_change(), field_change())
            .prop_map(|(overlay, event, transition)| CutEdit::AddOverlayAndEvent { overlay, event, transition }),
        1 => Just(CutEdit::AddTake),
        1 => (0..3_u32).prop_map(CutEdit::UseTake),
        4 => index().prop_map(CutEdit::RemoveItem),
    ]
}

fn cut_of(project: &mut Project, id: Id<Cut>) -> &mut Cut {
    project.scenes[0].cut_mut(id).unwrap()
}

impl CutEdit {
    /// Applies the edit to a cut of the first scene.
    pub(crate) fn apply(&self, project: &mut Project, id: Id<Cut>) {
        let scene_id = project.scenes[0].id;
        let actors: Vec<_> = project.scenes[0].actors.iter().map(|actor| actor.id).collect();
        let length = project.scenes[0].cut(id).unwrap().length;
        let items = project.scenes[0].cut(id).unwrap().items();
        let frame_of = |frame: &Index| frame.index(length as usize) as i32;
        let item_of = |item: &Index| pick(*item, &items).cloned().unwrap_or(Item::Camera);
        match self {
            Self::SetValue { track, frame, value } => {
                let track = track.resolve(project);
                cut_of(project, id).set_value(&track, frame_of(frame), value.of_type(&(track.field().default)()));
            }
            Self::AddKey { track, frame, value } => {
                let track = track.resolve(project);
                cut_of(project, id).key_value(&track, frame_of(frame), value.of_type(&(track.field().default)()));
            }
            Self::SetEases { track, eases } => {
                let track = track.resolve(project);
                cut_of(project, id).edit_track(&track, |track| {
                    for (frame, choice) in track.key_frames().into_iter().zip(eases.iter().cycle()) {
                        let (_, ease) = *choice.get(&Ease::PRESETS);
                        track.set_ease(frame, ease);
                    }
                });
            }
            Self::TrimStart(frames) => cut_of(project, id).trim_start(*frames),
            Self::ChangeCut(change) => change.apply(cut_of(project, id)),
            Self::StartMotion { actor, frame, motion } => {
                if let Some(&actor) = pick(*actor, &actors) {
                    let source = MotionSource::Builtin(motion.get(koma_assets::MOTIONS).name.into());
                    project.scenes[0].start_motion(id, actor, frame_of(frame), source);
                }
            }
            Self::AddWalk { actor, frame, goal, target, points, change } => {
                let mut walk = Walk {
                    start: frame_of(frame),
                    goal: *goal.get(&[WalkGoal::Point, WalkGoal::Mark, WalkGoal::Actor, WalkGoal::Beside]),
                    point: points[0],
                    via: points[1..].into(),
                    mark: (*target.get(MARK_NAMES)).into(),
                    actor: pick(*target, &actors).copied(),
                    ..Walk::default()
                };
                change.apply(&mut walk);
                walk.insert_into(cut_of(project, id), pick(*actor, &actors).copied());
            }
            Self::AddAction { cast, frame, kind, change } => {
                let [actor, target, prop] = cast.map(|choice| pick(choice, &actors).copied());
                let mut action = Action {
                    start: frame_of(frame),
                    kind: *kind.get(ActionKind::ALL),
                    target,
                    prop,
                    ..Action::default()
                };
                change.apply(&mut action);
                action.insert_into(cut_of(project, id), actor);
            }
            Self::AddPin { cast, frame, bone, change } => {
                let [actor, target] = cast.map(|choice| pick(choice, &actors).copied());
                let bone = (*bone.get(&["", "head", "leftHand", "Door"])).into();
                let mut pin = Pin { start: frame_of(frame), target, bone, ..Pin::default() };
                change.apply(&mut pin);
                pin.insert_into(cut_of(project, id), actor);
            }
            Self::SetCameraPath(points) => cut_of(project, id).camera_path.clone_from(points),
            Self::AddLine { speaker, frame } => {
                project.scenes[0].add_line(id, pick(*speaker, &actors).copied(), frame_of(frame));
            }
            Self::MoveItem { item, frame } => {
                let scene = &mut *project.scenes[0];
                let moved = [item_of(item)];
                let from = scene.extent(&moved).map_or(0, |extent| extent.start);
                let to = scene.cut_start(id).unwrap_or(0) + i64::from(frame_of(frame));
                scene.retime(&moved, |frame| frame - from + to);
            }
            Self::ChangeItem { item, change } => {
                if let Some(fields) = project.fields_of_mut(scene_id, &item_of(item)) {
                    change.apply(fields);
                }
            }
            Self::AddOverlayAndEvent { overlay, event, transition } => {
                let cut = cut_of(project, id);
                cut.overlays.push(Default::default());
                overlay.apply(cut.overlays.last_mut().unwrap());
                cut.events.push(Default::default());
                event.apply(cut.events.last_mut().unwrap());
                transition.apply(&mut cut.transition);
            }
            Self::AddTake => cut_of(project, id).add_take(),
            Self::UseTake(take) => cut_of(project, id).use_take(*take),
            Self::RemoveItem(item) => project.remove(scene_id, &item_of(item)),
        }
    }
}

/// An edit of a project or of its first scene.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    InCut {
        cut: Index,
        edit: CutEdit,
    },
    InsertCut(Index),
    DuplicateCut(Index),
    MoveCut {
        cut: Index,
        to: Index,
    },
    SplitCut {
        cut: Index,
        frame: i32,
    },
    RollCut {
        cut: Index,
        frames: i32,
    },
    RemoveCut(Index),
    /// Pastes a copy of everything that is in a cut.
    Paste {
        cut: Index,
        frame: Index,
    },
    AddActor {
        character: Index,
    },
    RemoveActor(Index),
    RemoveCharacter(Index),
    ChangeScene(FieldChange),
    ChangeSet(FieldChange),
    UseTavern,
    ChangeLayout(FieldChange),
    ChangeNode {
        node: Index,
        change: FieldChange,
    },
    AddMark {
        name: Index,
        position: Vec3,
        change: FieldChange,
    },
    ChangeSubtitles(FieldChange),
    ChangeMatcap(FieldChange),
    AddLook(FieldChange),
    ChangeShading {
        character: Index,
        change: FieldChange,
    },
    ChangeMaterial {
        character: Index,
        change: FieldChange,
    },
}

pub(crate) fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        49 => (index(), cut_edit()).prop_map(|(cut, edit)| Edit::InCut { cut, edit }),
        2 => index().prop_map(Edit::InsertCut),
        2 => index().prop_map(Edit::DuplicateCut),
        2 => (index(), index()).prop_map(|(cut, to)| Edit::MoveCut { cut, to }),
        2 => (index(), -1..40).prop_map(|(cut, frame)| Edit::SplitCut { cut, frame }),
        2 => (index(), -20..20).prop_map(|(cut, frames)| Edit::RollCut { cut, frames }),
        2 => index().prop_map(Edit::RemoveCut),
        2 => (index(), index()).prop_map(|(cut, frame)| Edit::Paste { cut, frame }),
        2 => index().prop_map(|character| Edit::AddActor { character }),
        2 => index().prop_map(Edit::RemoveActor),
        1 => index().prop_map(Edit::RemoveCharacter),
        2 => field_change().prop_map(Edit::ChangeScene),
        2 => field_change().prop_map(Edit::ChangeSet),
        1 => Just(Edit::UseTavern),
        1 => field_change().prop_map(Edit::ChangeLayout),
        1 => (index(), field_change()).prop_map(|(node, change)| Edit::ChangeNode { node, change }),
        1 => (index(), floor_point(), field_change())
            .prop_map(|(name, position, change)| Edit::AddMark { name, position, change }),
        2 => field_change().prop_map(Edit::ChangeSubtitles),
        2 => field_change().prop_map(Edit::ChangeMatcap),
        2 => field_change().prop_map(Edit::AddLook),
        1 => (index(), field_change()).prop_map(|(character, change)| Edit::ChangeShading { character, change }),
        1 => (index(), field_change()).prop_map(|(character, change)| Edit::ChangeMaterial { character, change }),
    ]
}

impl Edit {
    pub(crate) fn apply(&self, project: &mut Project) {
        let scene_id = project.scenes[0].id;
        let characters: Vec<_> = project.characters.iter().map(|character| character.id).collect();
        let cuts: Vec<Id<Cut>> = project.scenes[0].cuts.iter().map(|cut| cut.id).collect();
        let scene = &mut *project.scenes[0];
        match self {
            Self::InCut { cut, edit } => edit.apply(project, *cut.get(&cuts)),
            Self::InsertCut(gap) => {
                scene.insert_cut(gap.index(cuts.len() + 1));
            }
            Self::DuplicateCut(cut) => {
                scene.duplicate_cut(*cut.get(&cuts));
            }
            Self::MoveCut { cut, to } => scene.move_cut(*cut.get(&cuts), to.index(cuts.len() + 1)),
            Self::SplitCut { cut, frame } => {
                scene.split_cut(*cut.get(&cuts), *frame);
            }
            Self::RollCut { cut, frames } => {
                scene.roll_cut(*cut.get(&cuts), *frames);
            }
            Self::RemoveCut(cut) => project.remove(scene_id, &Item::Cut(*cut.get(&cuts))),
            Self::Paste { cut, frame } => {
                if let Some(clipping) = scene.copy(&cut.get(&scene.cuts).items()) {
                    scene.paste(&clipping, frame.index(scene.length() as usize) as i64, None);
                }
            }
            Self::AddActor { character } => {
                if let Some(&character) = pick(*character, &characters) {
                    direct::add_actor(project, scene_id, character, "Extra", &Library::default());
                }
            }
            Self::RemoveActor(actor) => {
                if let Some(actor) = pick(*actor, &scene.actors).map(|actor| actor.id) {
                    project.remove(scene_id, &Item::Actor(actor));
                }
            }
            Self::RemoveCharacter(character) => {
                if let Some(&character) = pick(*character, &characters) {
                    project.remove(scene_id, &Item::Character(character));
                }
            }
            Self::ChangeScene(change) => change.apply(scene),
            Self::ChangeSet(change) => change.apply(&mut scene.set),
            Self::UseTavern => scene.set.set_model(Some(AssetPath::Builtin("tavern".into()))),
            Self::ChangeLayout(change) => change.apply(&mut *scene.set.layout),
            Self::ChangeNode { node, change } => {
                change.apply(scene.set.layout.nodes.entry((*node.get(NODE_KEYS)).into()).or_default());
            }
            Self::AddMark { name, position, change } => {
                let mut mark =
                    SetMark { name: (*name.get(MARK_NAMES)).into(), position: *position, ..SetMark::default() };
                change.apply(&mut mark);
                scene.set.layout.marks.retain(|other| other.name != mark.name);
                scene.set.layout.marks.push(mark);
            }
            Self::ChangeSubtitles(change) => change.apply(&mut project.subtitles),
            Self::ChangeMatcap(change) => change.apply(&mut project.matcap),
            Self::AddLook(change) => {
                project.looks.push(Default::default());
                change.apply(project.looks.last_mut().unwrap());
            }
            Self::ChangeShading { character, change } => {
                if let Some(&character) = pick(*character, &characters) {
                    change.apply(project.fields_of_mut(scene_id, &Item::Shading(character)).unwrap());
                }
            }
            Self::ChangeMaterial { character, change } => {
                if let Some(&character) = pick(*character, &characters) {
                    change.apply(project.fields_of_mut(scene_id, &Item::Material(character, "Hair".into())).unwrap());
                }
            }
        }
    }
}

/// Lists of edits that are `mean` long on average. They may be empty, so that a failure can shrink to its cause.
pub(crate) fn edits(mean: usize) -> impl Strategy<Value = Vec<Edit>> {
    vec(edit(), 0..=2 * mean)
}

/// The greeting sample, after some edits.
pub(crate) fn edited_sample(edits: &[Edit]) -> Project {
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    for edit in edits {
        edit.apply(&mut project);
    }
    project
}
