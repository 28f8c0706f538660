//! A hand or a foot that is held on a point of a prop, the set or an actor.

use glam::Vec3;

use super::{Clip, ClipInfo, ClipList};
use crate::base::time::Ticks;
use crate::document::field::fields;
use crate::document::value::choice;
use crate::document::{Actor, Ease, HandShape, Id, Lane, Unit};
use crate::model::{Bone, Side};

choice! {
    /// A hand or a foot.
    pub enum Limb {
        LeftHand "limb-left-hand",
        RightHand "limb-right-hand",
        LeftFoot "limb-left-foot",
        RightFoot "limb-right-foot",
    }
}

fields! {
    /// A contact, which is whole from its start to its end and eases in and out beyond them. It runs on into later
    /// cuts, until one of them places the actor afresh. Of two pins on one limb, the later lies over the earlier.
    ///
    /// Its vectors are in the space of what it is on: a bone's, with the axes of a T-pose; a prop's or a scenery node's;
    /// or else the world's.
    pub struct Pin {
        /// The pin's unique id.
        id: Id<Pin> = Id::new(),
        start: i32 = 0 => ("pin-start", Unit::Frames),
        length: i32 = 24 => ("pin-length", Unit::Frames, 1.0..=1_000_000.0),
        limb: Limb = Limb::RightHand => ("pin-limb", Unit::Choice(Limb::LABELS)),
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Id<Actor>> = None => ("pin-target"),
        /// The target's bone, by [`crate::model::Model::bone_key`]. With no target, a node of the scenery, by
        /// [`crate::model::Model::node_key`].
        #[serde(skip_serializing_if = "String::is_empty")]
        bone: String = String::new(),
        point: Vec3 = Vec3::ZERO => ("pin-point", Unit::Metres, -1e7..=1e7),
        /// The way that the surface faces, against which the palm or the sole lies. With none, the limb leads.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        normal: Vec3 = Vec3::ZERO,
        /// The way that the fingers or the toes point. With none, it follows from the reach.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        direction: Vec3 = Vec3::ZERO,
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        on_surface: bool = false => ("pin-on-surface"),
        shape: HandShape = HandShape::Relaxed => ("pin-shape", Unit::Choice(HandShape::LABELS)),
        ease_in: i32 = 8 => ("pin-ease-in", Unit::Frames, 0.0..=10_000.0),
        ease_out: i32 = 8 => ("pin-ease-out", Unit::Frames, 0.0..=10_000.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        arc: f32 = 0.0 => ("pin-arc", Unit::Metres, 0.0..=10.0),
    }
}

fields! {
    /// How much of their pins each of an actor's limbs follows.
    pub struct PinWeights keyed as PinWeightsTracks {
        left_hand: f32 = 1.0 => ("pin-weights-left-hand", Unit::Amount, 0.0..=1.0),
        right_hand: f32 = 1.0 => ("pin-weights-right-hand", Unit::Amount, 0.0..=1.0),
        left_foot: f32 = 1.0 => ("pin-weights-left-foot", Unit::Amount, 0.0..=1.0),
        right_foot: f32 = 1.0 => ("pin-weights-right-foot", Unit::Amount, 0.0..=1.0),
    }
}

impl Limb {
    /// The hand on a side.
    pub fn hand(side: Side) -> Self {
        Self::ALL[side as usize]
    }

    /// The foot on a side.
    pub fn foot(side: Side) -> Self {
        Self::ALL[2 + side as usize]
    }

    /// The side of the body that it is on.
    pub fn side(self) -> Side {
        Side::BOTH[self as usize % 2]
    }

    /// Whether it is a hand, and not a foot.
    pub fn is_hand(self) -> bool {
        matches!(self, Self::LeftHand | Self::RightHand)
    }

    /// The bone at its end.
    pub fn bone(self) -> Bone {
        if self.is_hand() { Bone::LeftHand } else { Bone::LeftFoot }.on(self.side())
    }

    /// The limb that a bone is the end of.
    pub fn of_bone(bone: Bone) -> Option<Self> {
        Self::ALL.iter().copied().find(|limb| limb.bone() == bone)
    }
}

impl PinWeights {
    /// The weight of one limb.
    pub fn of(&self, limb: Limb) -> f32 {
        [self.left_hand, self.right_hand, self.left_foot, self.right_foot][limb as usize]
    }
}

impl Pin {
    /// The last frame of whole contact.
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.length)
    }

    /// How far the limb has come to it at a time in its cut, from zero to one.
    pub fn presence(&self, time: Ticks) -> f32 {
        let eased = |beyond: Ticks, frames: i32| match beyond.0 {
            ..=0 => 1.0,
            ticks => Ease::Smooth.apply((1.0 - ticks as f32 / Ticks::from_frames(frames).0 as f32).max(0.0)),
        };
        eased(Ticks::from_frames(self.start) - time, self.ease_in)
            * eased(time - Ticks::from_frames(self.end()), self.ease_out)
    }
}

impl Clip for Pin {
    fn info() -> ClipInfo {
        ClipInfo { key: "pin", label: label!("clip-kind-pin"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfActor(|performance| &performance.pins, |performance| &mut performance.pins)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn first_frame(&self) -> i32 {
        self.start.saturating_sub(self.ease_in)
    }

    fn name(&self) -> Option<String> {
        // Its target's name is in the scene.
        None
    }

    fn lane(&self, owner: Option<Id<Actor>>) -> Option<Lane> {
        Some(Lane::Pins(owner?))
    }
}
