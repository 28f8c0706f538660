//! Opening and closing a door, which is a node of the scenery or a prop.

use glam::{Affine3A, Quat, Vec3};

use super::ActionFault;
use super::approach::Range;
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use super::spots::Spot;
use crate::base::words::spaced;
use crate::document::{Ease, Gait, Group, HandShape, Limb, Pin, Value, Walk};
use crate::geometry::{Blocking, Owner, Solids, hinge_of};
use crate::model::{Bounds, Model};
use crate::play::walks::{SolvedWalk, direction_of};

/// The degrees by which a door opens, unless something stops it.
const WIDE_OPEN: f32 = 90.0;
/// The share of a leaf's width from its hinge at which it is handled.
const HANDLE: f32 = 0.85;
/// The seconds in which someone who bursts through a door runs in.
const RUNNING_IN: f32 = 0.8;
const DOOR_WORDS: [&str; 5] = [" door", " gate", "ドア", "扉", "戸"];

/// What swings.
enum Leaf {
    /// By its key, with the point that its turns are about.
    Node { key: String, pivot: Vec3 },
    /// By its index.
    Prop(usize),
}

/// A door as it is now.
struct Door {
    leaf: Leaf,
    /// From its space to the world.
    space: Affine3A,
    /// The foot of its hinge.
    hinge: Vec3,
    /// Level, from there to the foot of its free edge.
    span: Vec3,
    thickness: f32,
    height: f32,
    /// The degrees that it stands open by.
    ajar: f32,
    owners: Vec<Owner>,
}

impl Door {
    /// `bounds` are in `space`. It hangs by the edge that is nearer to `pivot`.
    fn new(leaf: Leaf, space: Affine3A, bounds: Bounds, pivot: Vec3, ajar: f32, owners: Vec<Owner>) -> Self {
        let mut sides = Vec3::AXES.map(|axis| space.transform_vector3(axis * bounds.size()));
        sides.sort_by(|a, b| a.with_y(0.0).length().total_cmp(&b.with_y(0.0).length()));
        let across = sides[2].with_y(0.0);
        let in_world = bounds.transformed(space);
        let middle = in_world.center().with_y(in_world.min.y);
        let span = if (pivot - middle).dot(across) <= 0.0 { across } else { -across };
        let is_at_the_edge = (pivot - middle).dot(span).abs() > 0.35 * span.length_squared();
        let hinge = if is_at_the_edge { pivot.with_y(middle.y) } else { middle - span / 2.0 };
        let thickness = sides[1].with_y(0.0).length();
        Self {
            leaf,
            space,
            hinge,
            span: middle + span / 2.0 - hinge,
            thickness,
            height: in_world.size().y,
            ajar,
            owners,
        }
    }

    /// The movement of the leaf as it swings by some degrees from where it is.
    fn swung(&self, degrees: f32) -> Affine3A {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        Affine3A::from_rotation_translation(turn, self.hinge - turn * self.hinge)
    }

    /// Whether the leaf would sweep over a body of some radius.
    fn sweeps(&self, degrees: f32, place: Vec3, radius: f32) -> bool {
        (0..=8_u8).any(|eighth| {
            let span = self.swung(degrees * f32::from(eighth) / 8.0).transform_vector3(self.span);
            let offset = (place - self.hinge).with_y(0.0);
            offset.distance(span * (offset.dot(span) / span.length_squared()).clamp(0.0, 1.0)) < radius
        })
    }
}

impl Planner<'_, '_> {
    fn find_door(&self) -> Outcome<Door> {
        if self.action.target.is_some() {
            let prop = Some(self.present(self.action.target)?)
                .filter(|prop| !self.is_person(*prop))
                .ok_or(ActionFault::NoTarget)?;
            let space = self.posed(prop, self.now).placement;
            let ajar = self.solver.compiled.open_doors.get(&self.id_of(prop)).copied().unwrap_or(0.0);
            let owners = vec![Owner::Prop(self.id_of(prop))];
            return Ok(Door::new(
                Leaf::Prop(prop),
                space,
                self.bounds_of(prop),
                space.translation.into(),
                ajar,
                owners,
            ));
        }
        let key = if self.action.node.is_empty() { self.door_at_mark()? } else { self.action.node.clone() };
        let (scenery, space) = self.scenery_node(&key, self.now)?;
        let model = &scenery.model;
        let bounds = model.bounds_under(scenery.node, &model.rest.world).ok_or(ActionFault::NoTarget)?;
        let at_rest = hinge_of(model, &scenery.layout, scenery.node);
        let pivot = (space * model.rest.world[scenery.node].inverse()).transform_point3(at_rest);
        let Value::Vector(turn) = self.value(&Group::NodeTurns.track(&key), self.now) else {
            return Err(ActionFault::NoTarget);
        };
        let under = model.under([scenery.node]);
        let owners = (0..under.len()).filter(|node| under[*node]).map(Owner::Scenery).collect();
        Ok(Door::new(Leaf::Node { key, pivot }, space, bounds, pivot, turn.y, owners))
    }

    /// The key of the door that a mark faces.
    fn door_at_mark(&self) -> Outcome<String> {
        let mark = self.set_mark()?;
        let set = self.set();
        let model = set
            .model
            .as_ref()
            .and_then(|path| self.solver.resources.library.model(path))
            .ok_or(ActionFault::NoTarget)?;
        let shut = Solids::of_scenery(&model, &set.layout);
        let hit = shut.cast_ray(mark.position + Vec3::Y * 0.7, direction_of(mark.heading), 2.5, Blocking::Sight);
        let Some(Owner::Scenery(node)) = hit.map(|hit| hit.owner) else { return Err(ActionFault::NoTarget) };
        Ok(model.node_key(door_node(&model, node).ok_or(ActionFault::NoTarget)?))
    }

    /// The degrees that a shut door opens by: away from the actor, unless only the other way is clear.
    fn opening(&mut self, door: &Door) -> f32 {
        let solids = self.solids();
        let here = self.step(self.index, self.now).position;
        let away = if Vec3::Y.cross(door.span).dot(here - door.hinge) > 0.0 { -1.0 } else { 1.0 };
        let room = |sign: f32| {
            let is_clear = |degrees: &f32| {
                let span = door.swung(sign * degrees - door.ajar).transform_vector3(door.span);
                let [from, to] = [0.3, 0.9].map(|share| door.hinge + span * share + Vec3::Y * 0.45 * door.height);
                solids.obstruction(from, to, |owner| door.owners.contains(&owner)).is_none()
            };
            (1..=6_u8).map(|step| WIDE_OPEN * f32::from(step) / 6.0).take_while(is_clear).last().unwrap_or(0.0)
        };
        let sign = if door.ajar.abs() > 5.0 {
            door.ajar.signum()
        } else if room(away) >= room(-away) {
            away
        } else {
            -away
        };
        if room(sign) < 0.6 * WIDE_OPEN {
            self.note(ActionFault::Blocked);
        }
        sign * room(sign).max(door.ajar.abs()) - door.ajar
    }

    pub(super) fn swing_door(&mut self, opens: bool) -> Outcome {
        let index = self.index;
        let door = self.find_door()?;
        let degrees = if opens { self.opening(&door) } else { -door.ajar };
        if degrees.abs() < 1.0 || door.span.length() < 0.05 {
            return Ok(());
        }
        let build = self.build(index);
        let height = (0.8 * build.shoulder_height).min(0.9 * door.height);
        let handle = door.hinge + door.span * HANDLE + Vec3::Y * height;
        let side = self.free_hand(handle)?;
        // Nobody goes through the wall to get at a shut door. An open one is pushed shut if there is room, and else pulled.
        let here = self.step(index, self.now).position;
        let front = Vec3::Y.cross(door.span).normalize_or_zero();
        let is_shut = door.ajar.abs() < 20.0;
        let ours = if is_shut { front.dot(here - door.hinge).signum() } else { -degrees.signum() };
        let is_clear = |place: Vec3| {
            !door.sweeps(degrees, place, 0.7 * build.size.radius)
                && (!is_shut || front.dot(place - door.hinge) * ours > 0.0)
        };
        let range = build.range(side, handle, door.hinge.y);
        // A runner's arms swing, so they stop further off and lean in.
        let bursts = self.action.gait == Gait::Run;
        let least = if bursts { 1.1 * build.arm } else { 0.0 };
        let nearer = (range.distances[0].max(0.8 * build.size.radius) * 0.9).max(least) + 0.5 * door.thickness;
        self.approach(&Range {
            distances: [nearer, range.distances[1].max(nearer)],
            side: front * ours,
            accepts: &is_clear,
            ..range
        });

        let runs_in = bursts && opens && is_shut;
        let [reaching, swinging, letting_go] = if bursts { [0.2, 0.3, 0.15] } else { [0.45, 1.0, 0.4] };
        self.fit(reaching + swinging + if runs_in { RUNNING_IN } else { 0.0 });
        let contact = self.after(reaching);
        let frames = self.frames(swinging);
        let swung = |frame: i32| {
            let share = frame as f32 / frames as f32;
            degrees * if bursts { 1.0 - (1.0 - share.powf(1.4)).powi(3) } else { Ease::Smooth.apply(share) }
        };
        let posed = self.posed(index, self.now);
        let normal = front * front.dot(posed.feet() - door.hinge).signum();
        let solids = self.solids();
        let surface = solids.cast_ray(handle + normal * door.thickness, -normal, 2.0 * door.thickness, Blocking::Sight);
        let surface = surface.filter(|hit| door.owners.contains(&hit.owner));
        let point = surface.map_or(handle + normal * (0.5 * door.thickness).min(0.03), |hit| hit.point);
        // A leaf may be so thin that a thumb shows on its other side.
        let pulls = normal.dot(front) * degrees > 0.0;
        let point = point + normal * if pulls { 0.0 } else { build.thumb_depth + 0.5 * REACHED };
        self.key_door(&door, (0..=frames).map(|frame| (contact + frame, swung(frame))).collect());

        // The hand goes with the leaf for as long as that is easy, and the door swings on by itself.
        let shoulder = posed.shoulder(side);
        let first = shoulder.distance(point);
        let is_easy = |frame: &i32| {
            let distance = door.swung(swung(*frame)).transform_point3(point).distance(shoulder);
            (0.5 * build.arm..first.max(0.9 * build.arm) + 0.3 * build.trunk).contains(&distance)
        };
        let held = (1..frames).take_while(is_easy).last().unwrap_or(0);
        let shape = if pulls { HandShape::Grip } else { HandShape::Open };
        let limb = Limb::hand(side);
        let pin = Pin { point, normal, ..self.new_pin(limb, shape, [contact, contact + held], [0.4 * reaching, 0.0]) };
        let spot = match &door.leaf {
            Leaf::Node { key, .. } => Spot::on(None, key, door.space),
            Leaf::Prop(prop) => Spot::on(Some(self.id_of(*prop)), "", door.space),
        };
        // The hand turns up short of the leaf, or its fingers would come out of the other side.
        let raised = self.new_pin(limb, shape, [contact - self.frames(0.4 * reaching), contact], [reaching, 0.0]);
        self.add_pin(index, Pin { point: point + normal * 0.2 * build.arm, normal, ..raised });
        self.add_pin(index, spot.carrying(pin.clone()));
        if self.miss(index, &pin, point) > REACHED {
            self.note(ActionFault::OutOfReach);
        }
        let last = door.swung(swung(held));
        let leaving = self.new_pin(limb, shape, [contact + held, contact + held], [0.0, letting_go]);
        self.add_pin(
            index,
            Pin { point: last.transform_point3(point), normal: last.transform_vector3(normal), ..leaving },
        );
        self.look(index, if bursts { Sight::Ahead } else { Sight::Point(point) }, self.now, contact + 1);
        self.solved.contact = contact;
        self.now = contact + frames;
        if runs_in {
            self.run_through(&door, -normal);
        }
        Ok(())
    }

    /// Runs through a doorway, as far in as there is room.
    fn run_through(&mut self, door: &Door, inwards: Vec3) {
        let solids = self.ground_of(self.index);
        let people = self.people(None);
        let height = self.build(self.index).size.height;
        let mut places =
            [0.8, 0.6, 0.4].into_iter().map(|depth| door.hinge + door.span / 2.0 + inwards * depth * height);
        let Some(point) = places.find_map(|place| self.room_at(&solids, place, &people)) else { return };
        let length = self.frames(RUNNING_IN);
        let walk = Walk { id: self.new_id(), start: self.now, length, point, gait: Gait::Run, ..Walk::default() };
        let walk = self.solver.plan_exactly(self.index, walk, None);
        if walk.fault.is_none() {
            self.go(SolvedWalk { action: Some(self.action.id), ..walk });
        }
    }

    /// Keys the degrees by which a door has swung on some frames.
    fn key_door(&mut self, door: &Door, swings: Vec<(i32, f32)>) {
        let Some(&(_, whole)) = swings.last() else { return };
        match &door.leaf {
            Leaf::Prop(prop) => {
                self.place_prop(
                    *prop,
                    swings.iter().map(|(frame, degrees)| (*frame, door.swung(*degrees) * door.space)),
                );
                self.solver.compiled.open_doors.insert(self.id_of(*prop), door.ajar + whole);
            }
            Leaf::Node { key, pivot } => {
                let axes = self.set().layout.place().orientation();
                let upright = axes.inverse() * Vec3::Y;
                let mut lay = |group: Group, change: &dyn Fn(f32) -> Vec3| {
                    let track = group.track(key);
                    let Value::Vector(before) = self.value(&track, self.now) else { return };
                    let keys = swings.iter().map(|(frame, degrees)| (*frame, Value::Vector(before + change(*degrees))));
                    self.lay(track, keys.collect(), Ease::Linear, false);
                };
                lay(Group::NodeTurns, &|degrees| upright.round() * degrees);
                // A node that turns about its middle is moved too, so that it hangs by its edge.
                if door.hinge.distance(pivot.with_y(door.hinge.y)) > 1e-3 {
                    lay(Group::NodeMoves, &|degrees| {
                        axes.inverse() * (door.swung(degrees).transform_point3(*pivot) - *pivot)
                    });
                }
                self.solver.compiled.forget_stage();
            }
        }
    }
}

/// The door that a node is, or is a part of, by their names. One that is called a frame is not a door.
pub fn door_node(model: &Model, node: usize) -> Option<usize> {
    let is_a_door = |node: &usize| {
        let name = spaced(&model.nodes[*node].name);
        DOOR_WORDS.iter().any(|word| name.contains(word))
            && ![" frame", " doorway", " doors ", "枠"].iter().any(|word| name.contains(word))
    };
    model.ancestry(node).filter(is_a_door).last()
}
