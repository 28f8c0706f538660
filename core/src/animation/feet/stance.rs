//! Where a mixer's clips want the feet at one time. It is read from each clip's [`Plants`], and samples no pose.

use glam::{Affine3A, FloatExt, Vec3};

use super::Plants;
use super::soles::Footprint;
use crate::animation::clip_instance::ClipInstance;
use crate::animation::{Mixer, retarget};
use crate::base::time::Ticks;
use crate::document::MotionLayer;
use crate::model::{Bone, Model, RootMotion, Side};

/// In leg lengths: an additive clip that moves a foot this far has lifted it.
const LIFTED: f32 = 0.05;

/// One foot, in the model's space. Its shares run from zero to one, and are blended as the clips are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FootStance {
    /// At a height of zero.
    pub(crate) print: Footprint,
    /// Radians that the foot has pivoted on its print.
    pub(super) twist: f32,
    /// Of the sole's lowest point.
    pub(crate) height: f32,
    /// The share of the clips that have it planted.
    pub(crate) planted: f32,
    /// How far it goes to `print` and `height` from where the blended pose has it.
    pub(super) hold: f32,
    /// The share of the clips that plant it at any time.
    pub(crate) can_plant: f32,
}

/// Both feet, and how they go with the body's place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stance {
    /// Left, then right.
    pub(crate) feet: [FootStance; 2],
    /// The share of the clips that are cycles which travel, such as walks.
    pub(crate) striding: f32,
    /// The share that are such cycles, played on the spot.
    pub(crate) treadmill: f32,
    /// A change of place is made on foot. Any other carries the feet along.
    pub(crate) is_afoot: bool,
}

impl FootStance {
    pub(super) fn lerp(self, other: Self, share: f32) -> Self {
        // A foot that no clip plants has no print worth blending.
        let known = self.can_plant.lerp(other.can_plant, share);
        let print_share = if known > 0.0 { share * other.can_plant / known } else { share };
        Self {
            print: self.print.lerp(other.print, print_share),
            twist: self.twist.lerp(other.twist, print_share),
            height: self.height.lerp(other.height, print_share),
            planted: self.planted.lerp(other.planted, share),
            hold: self.hold.lerp(other.hold, share),
            can_plant: known,
        }
    }

    fn mirrored(self) -> Self {
        let Footprint { position, heading } = self.print;
        Self {
            print: Footprint { position: position * Vec3::new(-1.0, 1.0, 1.0), heading: -heading },
            twist: -self.twist,
            ..self
        }
    }

    fn release(&mut self, share: f32) {
        self.planted *= 1.0 - share;
        self.hold *= 1.0 - share;
    }
}

impl Stance {
    /// `at_ease` are the plants of the idle that shows where no clip does. It never moves a foot.
    pub(crate) fn of(model: &Model, mixer: &Mixer, time: Ticks, at_ease: Option<&Plants>) -> Self {
        let at_ease = Self { feet: at_ease.and_then(|plants| plants.at(0.0)).unwrap_or_default(), ..Self::default() };
        mixer.blend(time, at_ease, |under, instance| under.under(model, instance, time), Self::lerp)
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        match share {
            ..=0.0 => Self { is_afoot: self.is_afoot || other.is_afoot, ..self },
            1.0.. => other,
            _ => Self {
                feet: [0, 1].map(|side| self.feet[side].lerp(other.feet[side], share)),
                striding: self.striding.lerp(other.striding, share),
                treadmill: self.treadmill.lerp(other.treadmill, share),
                is_afoot: self.is_afoot || other.is_afoot,
            },
        }
    }

    /// The same with a clip laid over it.
    fn under(mut self, model: &Model, instance: &ClipInstance, time: Ticks) -> Self {
        let presence = instance.presence(time);
        let moves = |bone: Bone| model.bone(bone).is_some_and(|node| instance.moves_node(node));
        let moved_feet = Side::BOTH.map(|side| moves(Bone::LeftFoot.on(side)));
        if presence == 0.0 || moved_feet == [false; 2] {
            return self;
        }
        let seconds = instance.seconds(time) as f32;
        if instance.clip.additive {
            let [first, now] = [0.0, seconds].map(|seconds| Self::of_clip(model, instance, seconds).feet);
            for side in (0..2).filter(|&side| moved_feet[side]) {
                let moved = first[side].print.position.distance(now[side].print.position)
                    + (now[side].height - first[side].height).abs();
                self.feet[side].release((presence * moved / (LIFTED * model.rest.leg)).min(1.0));
            }
        } else if moves(Bone::Hips) {
            let is_afoot = self.is_afoot;
            self = self.lerp(Self::of_clip(model, instance, seconds), presence);
            self.is_afoot |= is_afoot;
        } else {
            for side in (0..2).filter(|&side| moved_feet[side]) {
                self.feet[side].release(presence);
            }
        }
        self
    }

    /// One clip alone, on the spot.
    fn of_clip(model: &Model, instance: &ClipInstance, seconds: f32) -> Self {
        let Some((source, clip)) = instance.motion() else { return Self::default() };
        let Some(mut feet) = instance.plants(model).and_then(|plants| plants.at(seconds)) else {
            return Self::default();
        };
        let course = RootMotion::of(source, clip);
        let travel = course.at(seconds) * retarget::travel_scale(source, model);
        let turn = if instance.keeps_turn() { course.turn_at(seconds) } else { 0.0 };
        for foot in &mut feet {
            foot.print.position -= travel;
            if turn != 0.0 {
                foot.print = foot.print.transformed(Affine3A::from_rotation_y(-turn));
            }
        }
        if instance.clip.mirror {
            feet = [feet[1].mirrored(), feet[0].mirrored()];
        }

        let is_base = instance.clip.layer() == MotionLayer::BASE;
        let is_cycle = instance.loops && course.moves();
        let stays_put = course.moves() && !(is_base && instance.clip.travel);
        // Whatever moves the body during an action, or in place of a motion's own travel, stands for steps.
        let acts = !is_cycle && (stays_put || !is_base) && seconds < clip.duration;
        Self {
            feet,
            striding: is_cycle.into(),
            treadmill: (is_cycle && stays_put).into(),
            is_afoot: instance.clip.match_stride || acts,
        }
    }
}
