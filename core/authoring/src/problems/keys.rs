//! The keys by which a project remembers silenced problems. They are saved, so no word here may change.

use koma_core::document::{Cut, Group, Id, Item, Lane, Scene};

use super::Check;

/// A problem's key: the check, what tells the problem from the check's others on the same item, and the item.
pub(crate) fn of_problem(
    check: Check,
    scene: Option<Id<Scene>>,
    cut: Option<Id<Cut>>,
    item: &Item,
    about: &str,
) -> String {
    // What has an id of its own keeps its key in whichever cut or scene it comes to lie.
    let place = match (cut, scene) {
        _ if item.is_timed() => String::new(),
        (Some(cut), _) => format!("cut:{cut}"),
        (None, Some(scene)) => format!("scene:{scene}"),
        (None, None) => String::new(),
    };
    let item = of_item(item);
    let words: Vec<&str> = [check.code(), about, &place, &item].into_iter().filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// An item's part of a key, which is empty for the scene or the cut itself.
fn of_item(item: &Item) -> String {
    match item {
        Item::Scene | Item::Cut(_) | Item::Transition(_) | Item::Keys(..) => String::new(),
        Item::Character(id) | Item::Shading(id) | Item::OwnMatcap(id) | Item::FaceMap(id) => format!("character:{id}"),
        Item::Material(id, material) => format!("character:{id}/{material}"),
        Item::Spring(id, index) => format!("character:{id}/{index}"),
        Item::Motion(id) => format!("motion:{id}"),
        Item::Look(id) | Item::LookMatcap(id) => format!("look:{id}"),
        Item::Skeleton(file) => format!("skeleton:{}", file.short_name()),
        Item::Pose(id) => format!("pose:{id}"),
        Item::Expression(id) => format!("expression:{id}"),
        Item::Matcap => "matcap".into(),
        Item::Post => "post".into(),
        Item::Subtitles => "subtitles".into(),
        Item::Set => "set".into(),
        Item::SetLayout(None) => "set".into(),
        Item::SetNode(key) => format!("set/{key}"),
        Item::Mark(name) => format!("mark:{name}"),
        Item::Camera => "camera".into(),
        Item::Light => "light".into(),
        Item::Wind => "wind".into(),
        Item::Distant => "distant".into(),
        Item::Controls => "controls".into(),
        Item::Actor(id) | Item::Gaze(id) | Item::Crowd(id) | Item::Imposters(id) => format!("actor:{id}"),
        Item::Group(id) => format!("group:{id}"),
        Item::Bone(id, bone) => format!("actor:{id}/{bone}"),
        Item::Tree(id) => format!("tree:{id}"),
        Item::Node(_, id) => format!("node:{id}"),
        Item::BoardKey(_, id) => format!("key:{id}"),
        Item::Sensor(_, id) => format!("sensor:{id}"),
        Item::Declared(id) => format!("declared:{id}"),
        Item::Port(id, index) => format!("declared:{id}/{index}"),
        Item::Effect(id) => format!("effect:{id}"),
        Item::Emitter(id, index) => format!("effect:{id}/{index}"),
        Item::Variant(index) | Item::SetLayout(Some(index)) => format!("variant:{index}"),
        Item::Clip(_, id) => format!("{}:{id}", id.kind().info().key),
        Item::Choice(_, id, index) => format!("line:{id}/{index}"),
        Item::Music(id) => format!("sound:{id}"),
    }
}

pub(super) fn of_lane(lane: Lane) -> String {
    match lane {
        Lane::Clips(kind) => kind.info().key.into(),
        Lane::Voices => "voices".into(),
        Lane::Music => "music".into(),
        Lane::Actor(id) => format!("actor:{id}"),
        Lane::Walks(id) => format!("walks:{id}"),
        Lane::Actions(id) => format!("actions:{id}"),
        Lane::Pins(id) => format!("pins:{id}"),
        Lane::Layer(id, layer) => format!("layer:{id}/{}/{}", layer.mask as usize, layer.additive),
        Lane::Holds(id) => format!("holds:{id}"),
        Lane::Tracks(group) => match group.actor() {
            Some(id) => format!("{}:{id}", of_group(group)),
            None => of_group(group).into(),
        },
    }
}

pub(super) fn of_group(group: Group) -> &'static str {
    match group {
        Group::Framing => "framing",
        Group::Camera => "camera",
        Group::Moves => "moves",
        Group::Light => "light",
        Group::Post => "post",
        Group::Wind => "wind",
        Group::Scenery => "scenery",
        Group::NodeMoves => "node-moves",
        Group::NodeTurns => "node-turns",
        Group::NodesShown => "nodes-shown",
        Group::Place(_) => "place",
        Group::Attachment(_) => "attachment",
        Group::Posture(_) => "posture",
        Group::PinWeights(_) => "pin-weights",
        Group::Acting(_) => "acting",
        Group::Pose(_) => "pose",
        Group::BoneScales(_) => "bone-scales",
        Group::Gaze(_) => "gaze",
        Group::Face(_) => "face",
        Group::Features(_) => "features",
        Group::Shading(_) => "shading",
        Group::Looks(_) => "looks",
    }
}
