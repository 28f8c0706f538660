//! Smears and multiples: further drawings of a limb or a prop along the path that it has just taken.
//!
//! The path is read from pure poses at earlier times, so a smear depends only on its moment. It is measured against
//! whoever carries the part, so that someone who merely travels fast does not smear.

use glam::{Affine3A, Vec3};

use super::evaluator::CutEvaluator;
use crate::animation::bone_scale::{is_under, scaling_about};
use crate::base::Pooled;
use crate::base::time::Ticks;
use crate::document::{Acting, Smear};
use crate::frame::{Figure, Shot};
use crate::model::{Bone, Model};

/// Seconds over which a part's speed is measured: one drawing, on ones.
const DRAWING_SECONDS: f64 = 1.0 / 24.0;
/// The drawings back that a smear of length one reaches.
const REACH: f64 = 1.25;
/// The size of a stretched part at even steps back along its path. It narrows towards the path of its tip.
const TAPER: [f32; 6] = [0.99, 0.76, 0.55, 0.36, 0.18, 0.02];
/// Each multiple's place back along the path, and its size. Each has a short tail of its own, as a share of the path.
const MULTIPLES: [(f64, f32); 2] = [(0.35, 0.92), (0.7, 0.8)];
const MULTIPLE_TAIL: f64 = 0.025;
/// Each limb's first bone that smears, and its last.
const LIMBS: [[Bone; 2]; 4] = [
    [Bone::LeftLowerArm, Bone::LeftHand],
    [Bone::RightLowerArm, Bone::RightHand],
    [Bone::LeftLowerLeg, Bone::LeftFoot],
    [Bone::RightLowerLeg, Bone::RightFoot],
];

/// A limb, or the whole of a prop.
#[derive(Clone, Copy)]
struct Part {
    /// The node that it all hangs under. `None` for a whole model.
    root: Option<usize>,
    /// The node that its tip rides on, and the tip in that node's space.
    tip_node: usize,
    tip: Vec3,
    /// The point whose speed decides whether it smears, in the same space.
    middle: Vec3,
}

/// Where an actor's nodes have just been.
struct Path<'a> {
    evaluator: &'a CutEvaluator<'a>,
    figure: &'a Figure,
    actor_index: usize,
    /// Whose travel is left out. `None` for a loose prop.
    carrier: Option<usize>,
    /// The stage time of the pose that is shown.
    now: Ticks,
}

impl Part {
    fn all_of(model: &Model) -> Pooled<Self> {
        if model.humanoid.is_some() {
            let limb = |[root, end]: [Bone; 2]| {
                let tip_node = model.bone(end)?;
                let tip = model.extents.of_node(tip_node).map_or(Vec3::ZERO, |bounds| bounds.center());
                Some(Self { root: Some(model.bone(root)?), tip_node, tip, middle: tip })
            };
            return LIMBS.into_iter().filter_map(limb).collect();
        }
        // A prop is held at its origin, so its tip is the middle of the face of its box that is furthest from there.
        let tips = model.extents.by_node.iter().flat_map(|&(tip_node, bounds)| {
            let offsets = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            offsets.map(move |axis| Self {
                root: None,
                tip_node,
                tip: bounds.center() + axis * bounds.size() / 2.0,
                middle: bounds.center(),
            })
        });
        let distance = |part: &Self| part.tip_in(&model.rest.world).length();
        tips.max_by(|a, b| distance(a).total_cmp(&distance(b))).into_iter().collect()
    }

    fn tip_in(&self, world: &[Affine3A]) -> Vec3 {
        world[self.tip_node].transform_point3(self.tip)
    }

    /// A pose with the part scaled about its tip, and all else shrunk away into the part's first joint.
    fn alone(&self, model: &Model, world: &[Affine3A], size: f32) -> Pooled<Affine3A> {
        let scaling = scaling_about(self.tip_in(world), size);
        let shown = |(node, transform): (usize, &Affine3A)| match self.root.filter(|&root| !is_under(model, node, root))
        {
            Some(root) => scaling * world[root] * Affine3A::from_scale(Vec3::ZERO),
            None => scaling * *transform,
        };
        world.iter().enumerate().map(shown).collect()
    }
}

impl Path<'_> {
    /// The pure figure at a time, with its carrier at the origin.
    fn pure_at(&self, time: Ticks) -> Figure {
        let evaluator = self.evaluator;
        let position =
            |carrier: usize| evaluator.pure_placement(carrier, time, &evaluator.body(carrier, time)).translation;
        let origin = self.carrier.map_or(Vec3::ZERO, |carrier| position(carrier).into());
        evaluator.pure_figure(self.actor_index, time).placed(Affine3A::from_translation(-origin))
    }

    /// The shown figure's nodes, moved back to where they were some seconds earlier. `present` is the pure figure now.
    fn earlier(&self, present: &Figure, seconds: f64) -> Pooled<Affine3A> {
        let then = self.pure_at(self.now - self.evaluator.player.scene().rate.ticks_in(seconds));
        let shift =
            Affine3A::from_translation((self.figure.placement.translation - present.placement.translation).into());
        let moved = |node: usize| {
            let back = shift * then.world[node] * present.world[node].inverse() * shift.inverse();
            if back.is_finite() { back * self.figure.world[node] } else { self.figure.world[node] }
        };
        (0..self.figure.world.len()).map(moved).collect()
    }

    /// A drawing of a part in one pose, swept back to another. Each comes with the part's size there.
    fn drawing(&self, part: &Part, from: (&[Affine3A], f32), to: (&[Affine3A], f32)) -> Figure {
        let [world, swept_to] = [from, to].map(|(world, size)| part.alone(&self.figure.model, world, size));
        Figure { world, swept_to, face: None, ..self.figure.clone() }
    }

    /// Adds the drawings of the parts that are fast. `period` is the seconds between the actor's poses.
    fn draw(&self, acting: &Acting, period: f64, smears: &mut Vec<Figure>) {
        let present = self.pure_at(self.now);
        let last = self.earlier(&present, period);
        let mut parts = Part::all_of(&self.figure.model);
        let metres = acting.smear_speed * period as f32;
        let middle = |part: &Part, world: &[Affine3A]| world[part.tip_node].transform_point3(part.middle);
        parts.retain(|part| middle(part, &last).distance(middle(part, &self.figure.world)) > metres);
        if parts.is_empty() {
            return;
        }
        let seconds = f64::from(acting.smear_length) * (period + (REACH - 1.0) * DRAWING_SECONDS);
        if acting.smear == Smear::Stretch {
            let step = seconds / (TAPER.len() - 1) as f64;
            let poses: [_; TAPER.len()] = std::array::from_fn(|index| self.earlier(&present, step * index as f64));
            for part in parts.iter() {
                let stop = |index: usize| (&poses[index][..], TAPER[index]);
                smears.extend((1..TAPER.len()).map(|index| self.drawing(part, stop(index - 1), stop(index))));
            }
        } else {
            for (share, size) in MULTIPLES {
                let [from, to] = [share, share + MULTIPLE_TAIL].map(|share| self.earlier(&present, seconds * share));
                smears.extend(parts.iter().map(|part| self.drawing(part, (&from, size), (&to, 0.9 * size))));
            }
        }
    }
}

impl CutEvaluator<'_> {
    /// Gives a shot the smears of its figures.
    pub(super) fn add_smears(&self, shot: &mut Shot) {
        for figure in shot.figures.iter().filter(|figure| figure.baked.is_none()) {
            if let Some(actor_index) = figure.actor.and_then(|actor| self.player.actor_index(actor)) {
                self.smear(actor_index, figure, &mut shot.smears);
            }
        }
    }

    /// What is held goes by its holder's poses, and by their setting unless it has one of its own.
    fn smear(&self, actor_index: usize, figure: &Figure, smears: &mut Vec<Figure>) {
        let time = self.moment.stage_time();
        let body = self.body(actor_index, time);
        let holder = body.holder.and_then(|holder| self.player.actor_index(holder));
        let leader = holder.unwrap_or(actor_index);
        let leader_body = self.body(leader, time);
        let acting = if body.acting.smear == Smear::Off { &leader_body.acting } else { &body.acting };
        if acting.smear == Smear::Off {
            return;
        }
        let hold = self.timing(leader, time, &leader_body).hold;
        let period = hold.clock.map_or(0.0, |clock| clock.period()).max(DRAWING_SECONDS);
        let longest = self.player.scene().rate.ticks_in(period * REACH * f64::from(acting.smear_length).max(1.0));
        // Across a change of hands, a place means something else.
        let has_changed_hands = self.body(actor_index, hold.time - longest).holder != body.holder;
        let is_held_by_hand = hold.face_time != hold.time;
        if !hold.is_distant && !has_changed_hands && !is_held_by_hand {
            let carrier = holder.or(figure.model.humanoid.as_ref().map(|_| actor_index));
            Path { evaluator: self, figure, actor_index, carrier, now: hold.time }.draw(acting, period, smears);
        }
    }
}
