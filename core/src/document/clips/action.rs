//! An action by intent. The player solves it from the real cast and furniture.

use glam::Vec3;

use super::{Clip, ClipInfo, ClipList, Gait};
use crate::document::field::fields;
use crate::document::value::choice;
use crate::document::{Actor, Id, Lane, Unit};

choice! {
    /// What an action does.
    pub enum ActionKind {
        Sit "action-kind-sit",
        StandUp "action-kind-stand-up",
        PickUp "action-kind-pick-up",
        PutDown "action-kind-put-down",
        HandOver "action-kind-hand-over",
        Slide "action-kind-slide",
        Drink "action-kind-drink",
        Eat "action-kind-eat",
        Read "action-kind-read",
        Open "action-kind-open",
        Close "action-kind-close",
        Point "action-kind-point",
        Touch "action-kind-touch",
        Grab "action-kind-grab",
        ShakeHands "action-kind-shake-hands",
        HoldHands "action-kind-hold-hands",
        Pat "action-kind-pat",
        Hug "action-kind-hug",
        Punch "action-kind-punch",
        Kick "action-kind-kick",
        Slap "action-kind-slap",
        Slash "action-kind-slash",
    }
}

choice! {
    /// Where on someone a hand or a blow lands.
    pub enum BodyPart {
        Automatic "body-part-automatic",
        Head "body-part-head",
        Face "body-part-face",
        Collar "body-part-collar",
        Shoulder "body-part-shoulder",
        Chest "body-part-chest",
        Stomach "body-part-stomach",
        Arm "body-part-arm",
        Leg "body-part-leg",
    }
}

choice! {
    /// How someone takes a blow.
    pub enum Reaction {
        Flinch "reaction-flinch",
        Fall "reaction-fall",
        Block "reaction-block",
        Nothing "reaction-nothing",
    }
}

choice! {
    /// The side that acts.
    pub enum Handedness {
        Automatic "handedness-automatic",
        Left "handedness-left",
        Right "handedness-right",
    }
}

fields! {
    /// Something that an actor does to a prop, the set or another actor, after walking into range. It waits until those
    /// who take part are free, and runs on into later cuts.
    pub struct Action {
        /// The action's unique id.
        id: Id<Action> = Id::new(),
        kind: ActionKind = ActionKind::Touch => ("action-kind", Unit::Choice(ActionKind::LABELS)),
        start: i32 = 0 => ("action-start", Unit::Frames),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        length: i32 = 0 => ("action-length", Unit::Frames, 0.0..=100_000.0),
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Id<Actor>> = None => ("action-target"),
        #[serde(skip_serializing_if = "Option::is_none")]
        prop: Option<Id<Actor>> = None => ("action-prop"),
        /// With no target, the set's mark that it is done to, such as a seat.
        #[serde(skip_serializing_if = "String::is_empty")]
        mark: String = String::new(),
        /// With no target, the scenery's node that it is done to, such as a door, by [`crate::model::Model::node_key`].
        #[serde(skip_serializing_if = "String::is_empty")]
        node: String = String::new(),
        /// The very spot: in the space of a target that is a prop, or of the node, or else in the world.
        #[serde(skip_serializing_if = "Option::is_none")]
        point: Option<Vec3> = None,
        #[serde(skip_serializing_if = "is_automatic")]
        hand: Handedness = Handedness::Automatic => ("action-hand", Unit::Choice(Handedness::LABELS)),
        #[serde(skip_serializing_if = "is_any_part")]
        part: BodyPart = BodyPart::Automatic => ("action-part", Unit::Choice(BodyPart::LABELS)),
        reaction: Reaction = Reaction::Flinch => ("action-reaction", Unit::Choice(Reaction::LABELS)),
        /// The effect at the point of a blow, by name. With none, nothing is shown.
        effect: String = "Hit spark".into(),
        gait: Gait = Gait::Walk => ("action-gait", Unit::Choice(Gait::LABELS)),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        already_done: bool = false => ("action-already-done"),
    }
}

fn is_automatic(hand: &Handedness) -> bool {
    *hand == Handedness::Automatic
}

fn is_any_part(part: &BodyPart) -> bool {
    *part == BodyPart::Automatic
}

impl Action {
    /// Whether [`Self::already_done`] counts: it opens its cut, and leaves something behind.
    pub fn can_be_done_already(&self) -> bool {
        use ActionKind::*;
        self.start <= 0 && matches!(self.kind, Sit | PickUp | Open | Close)
    }

    /// Whether it is over before its cut begins, so that only what it leaves is seen.
    pub fn is_done_already(&self) -> bool {
        self.already_done && self.can_be_done_already()
    }
}

impl ActionKind {
    /// Whether it is a blow, which has a reaction and an effect.
    pub fn is_blow(self) -> bool {
        matches!(self, Self::Punch | Self::Kick | Self::Slap | Self::Slash)
    }

    /// Whether it is done with [`Action::prop`]. With none named, that is whatever the actor is holding.
    pub fn uses_a_prop(self) -> bool {
        use ActionKind::*;
        matches!(self, PickUp | PutDown | HandOver | Slide | Drink | Eat | Read | Slash)
    }

    /// Whether its target must be a person.
    pub fn needs_a_person(self) -> bool {
        matches!(self, Self::HandOver | Self::ShakeHands | Self::HoldHands | Self::Pat | Self::Hug)
    }

    /// Whether [`Action::part`] says where it lands.
    pub fn has_a_part(self) -> bool {
        self.is_blow() || matches!(self, Self::Touch | Self::Grab)
    }
}

impl Clip for Action {
    fn info() -> ClipInfo {
        ClipInfo { key: "action", label: label!("clip-kind-action"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfActor(|performance| &performance.actions, |performance| &mut performance.actions)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        // Its target's name is in the scene.
        None
    }

    fn lane(&self, owner: Option<Id<Actor>>) -> Option<Lane> {
        Some(Lane::Actions(owner?))
    }
}
