//! Whether people and props stand on the ground and clear of the set, and whether walks get where they are going.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};
use koma_core::base::message::Argument;
use koma_core::base::{Progress, Severity};
use koma_core::document::{Actor, AssetPath, ClipId, Cut, Group, Id, Item, Lane, Scene};
use koma_core::frame::Figure;
use koma_core::geometry::{Blocking, BodySize, Owner, Solids};
use koma_core::model::Bone;
use koma_core::play::{Player, WalkFault, prop_base};

use super::contacts::placing_action;
use super::{Check, Checker, messages};

/// The most frames of one cut on which someone who moves is looked at.
const MOST_SAMPLES: i32 = 12;
/// Someone whose hips are lower than this share of their standing height is sitting or lying, perhaps on furniture.
const UPRIGHT: f32 = 0.8;

/// One walk through a scene's cuts. A fault that carries on from the cut before is reported once.
struct StagingCheck<'a, 'b> {
    checker: &'a mut Checker<'b>,
    player: &'a Player,
    off_ground: BTreeSet<Id<Actor>>,
    inside: BTreeSet<Id<Actor>>,
}

/// What a surface belongs to, in a message.
pub(super) fn owner_name(scene: &Scene, owner: Owner) -> Argument {
    let prop = if let Owner::Prop(id) = owner { scene.actor(id) } else { None };
    prop.map_or_else(|| messages::the_scenery().into(), |prop| Argument::from(&prop.name))
}

impl Checker<'_> {
    pub(super) fn staging(&mut self, player: &Player, progress: &Progress) {
        let mut check = StagingCheck { checker: self, player, off_ground: BTreeSet::new(), inside: BTreeSet::new() };
        for (index, (start, cut)) in player.scene().timed_cuts().enumerate().take_while(|_| !progress.is_cancelled()) {
            check.checker.cut = Some((cut.id, index + 1));
            check.walks(cut);
            check.places(cut, start);
        }
        self.cut = None;
    }

    /// Reports what a scene says of nodes that its scenery lacks, as it may once that is exported again.
    pub(super) fn scenery_nodes(&mut self, scene: &Scene) {
        let paths = scene.variants.iter().chain([&scene.set]).filter_map(|set| set.model.as_ref());
        let Some(models) = paths.map(|path| self.library.model(path)).collect::<Option<Vec<_>>>() else { return };
        let keyed =
            scene.enabled_cuts().flat_map(|cut| Group::OF_NODES.into_iter().flat_map(|group| cut.tracks_of(group)));
        let keys: BTreeSet<&str> =
            keyed.map(|(key, _)| key).chain(scene.set.layout.nodes.keys().map(String::as_str)).collect();
        for key in keys.into_iter().filter(|key| models.iter().all(|model| model.node_with_key(key).is_none())) {
            self.report(
                "unknown-node",
                Severity::Warning,
                Item::SetNode(key.into()),
                messages::scenery_node_missing(key),
            );
        }
    }
}

impl StagingCheck<'_, '_> {
    fn walks(&mut self, cut: &Cut) {
        let scene = self.player.scene();
        let name = |id: Id<Actor>| scene.actor(id).map_or("", |actor| &actor.name);
        for walk in self.player.walks(cut.id).iter().filter(|walk| walk.cut == cut.id) {
            let Some(fault) = self.player.finished_walk(cut.id, walk.id).and_then(|walk| walk.fault) else { continue };
            let item = Item::Clip(cut.id, ClipId::Walk(walk.id));
            let walker = name(walk.actor);
            let message = match fault {
                WalkFault::NoGoal => {
                    self.checker.report(
                        "walk-goal-missing",
                        Severity::Error,
                        item,
                        messages::walk_goal_missing(walker),
                    );
                    continue;
                }
                WalkFault::NoPath => messages::walk_has_no_path(walker),
                WalkFault::NoCompanion => messages::walk_has_no_companion(walker),
                WalkFault::Carried => messages::walk_while_carried(walker),
                WalkFault::TooFast => messages::walk_is_too_fast(walker),
                WalkFault::RunsInto(other) => messages::walk_runs_into(walker, name(other)),
            };
            let end = self.player.clock(cut.id).real_frame(walk.end());
            self.checker.warn(Check::NoPath, (item, Some(end.clamp(0, cut.length - 1))), "", message);
        }
    }

    fn places(&mut self, cut: &Cut, start: i64) {
        let player = self.player;
        let scene = player.scene();
        let moment = player.moment_at(start);
        let state = player.state(&moment);
        let set = scene.set_for(&state.scenery);
        // A set that is only a picture was staged by eye, but a model from elsewhere may have left people buried in it.
        if !scene.solid && !matches!(set.model, Some(AssetPath::File(_))) {
            return;
        }
        if set.model.as_ref().is_some_and(|path| player.library().model(path).is_none()) {
            return;
        }
        let solids = player.solids(&moment);
        for actor in scene.actors.iter().filter(|actor| actor.crowd.is_none() && (scene.solid || !actor.is_prop)) {
            let values = state.actor(actor.id);
            let is_there =
                values.place.visible && !set.without.contains(&actor.id) && player.plays(Lane::Actor(actor.id));
            let figure_on = |frame: i32| player.pure_figure(&player.moment_at(start + i64::from(frame)), actor.id);
            let Some(figure) = figure_on(0).filter(|_| is_there && values.attachment.holder.is_none()) else {
                continue;
            };
            let end = player.position(&player.moment_at(start + i64::from(cut.length) - 1), actor.id);
            let is_still = end == Some(figure.placement.translation.into());
            // Someone who is seated has their place on the floor under the seat, which is no ground to stand on.
            if is_still && values.place.grounded && values.posture.seated == 0.0 {
                self.footing(actor, &figure, &solids);
            }
            if scene.solid && !actor.is_prop && actor.is_solid {
                let spans = if is_still { 0 } else { (cut.length / 6).clamp(1, MOST_SAMPLES) };
                let frames = (0..=spans).map(|span| (cut.length - 1) * span / spans.max(1));
                // An action has found its own room, and may lean over a table or leave someone on a seat.
                let is_free = |frame: &i32| placing_action(player, start + i64::from(*frame), actor.id).is_none();
                let found =
                    frames.filter(is_free).find_map(|frame| Some((frame, what_holds(&figure_on(frame)?, &solids)?)));
                let found = found.or_else(|| self.caught_by_a_door(cut, start, &figure));
                self.report_inside(actor, found);
            }
        }
    }

    /// The first frame on which someone is in a part of the scenery that moves in the cut, as in a door that opens too late.
    fn caught_by_a_door(&self, cut: &Cut, start: i64, figure: &Figure) -> Option<(i32, Owner)> {
        let body = BodySize::of(&figure.model, figure.placement.matrix3.y_axis.length());
        let mut last = Vec3::from(figure.placement.translation);
        for frame in (0..cut.length).step_by(2) {
            let moment = self.player.moment_at(start + i64::from(frame));
            let doors = self.player.moving_scenery(&moment)?;
            let feet = self.player.position(&moment, figure.actor?)?;
            let from = if last.distance(feet) < body.height { last } else { feet };
            let is_free =
                || placing_action(self.player, start + i64::from(frame), figure.actor?).is_none().then_some(());
            if let Some(hit) = doors.sweep_body(from, feet, body).filter(|_| is_free().is_some()) {
                return Some((frame, hit.owner));
            }
            last = feet;
        }
        None
    }

    fn footing(&mut self, actor: &Actor, figure: &Figure, solids: &Solids) {
        let feet = if actor.is_prop {
            prop_base(&figure.model, figure.placement)
        } else {
            figure.placement.translation.into()
        };
        let is_on_ground = if actor.is_prop {
            let others = |owner: Owner| owner != Owner::Prop(actor.id);
            solids.support(feet, others).is_some()
        } else {
            solids.ground(feet).is_some()
        };
        if is_on_ground {
            self.off_ground.remove(&actor.id);
        } else if self.off_ground.insert(actor.id) {
            let centimetres = |metres: f32| (100.0 * metres.abs()).round() as usize;
            let message = match solids.nearest_ground(feet).map(|ground| feet.y - ground.point.y) {
                Some(height) if height > 0.0 => messages::actor_above_ground(&actor.name, centimetres(height)),
                Some(depth) => messages::actor_under_ground(&actor.name, centimetres(depth)),
                None => messages::actor_has_no_ground(&actor.name),
            };
            self.checker.warn(Check::OffGround, (Item::Actor(actor.id), Some(0)), "", message);
        }
    }

    fn report_inside(&mut self, actor: &Actor, found: Option<(i32, Owner)>) {
        let Some((frame, owner)) = found else {
            self.inside.remove(&actor.id);
            return;
        };
        if self.inside.insert(actor.id) {
            let message = messages::actor_inside(&actor.name, owner_name(self.player.scene(), owner));
            self.checker.warn(Check::InsideSolid, (Item::Actor(actor.id), Some(frame)), "", message);
        }
    }
}

/// What a person's trunk is in.
fn what_holds(figure: &Figure, solids: &Solids) -> Option<Owner> {
    let model = &figure.model;
    let feet = Vec3::from(figure.placement.translation);
    let scale = figure.placement.matrix3.y_axis.length();
    let body = BodySize::of(model, scale);
    let at = |bone: Bone| model.bone(bone).map(|node| Vec3::from(figure.world[node].translation));
    let standing = model.world_transforms(&model.rest_pose(), Affine3A::IDENTITY);
    let standing_height = model.bone(Bone::Hips).map_or(0.0, |hips| standing[hips].translation.y * scale);
    let hit = match at(Bone::Hips).zip(at(Bone::Head)) {
        Some((hips, head)) if hips.y - feet.y < UPRIGHT * standing_height => {
            solids.sweep_ball(hips.lerp(head, 0.3), head, 0.2 * body.radius, Blocking::Bodies)
        }
        _ => {
            // On stairs a body glides, a little above or below the step that it is on.
            let ground = solids.ground(feet).map_or(feet, |ground| ground.point.max(feet));
            solids.sweep_body(ground, ground, body)
        }
    };
    hit.map(|hit| hit.owner).or_else(|| solids.enclosure(feet + Vec3::Y * 0.6 * body.height))
}
