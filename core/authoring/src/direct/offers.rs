//! The actions that make sense for an actor, on one thing and at one moment.

use glam::{Vec3, Vec3Swizzles};
use koma_core::document::{Action, ActionKind, Actor, Id, Limb, MarkKind, Project, PropMarkKind, State};
use koma_core::geometry::prop_marks;
use koma_core::model::{Bone, Model};
use koma_core::play::{Moment, Player, door_node};

use super::anchors::{anchor_space, point_in_space, scenery_at};
use super::prop_uses::PropUses;

/// The upward part of the normal of a surface that things stay on.
const LEVEL: f32 = 0.7;
/// Metres: above an actor's feet from which a surface is no floor, and from a seat's mark within which a point is on that seat.
const RAISED: f32 = 0.25;
const SEAT_RADIUS: f32 = 0.3;
/// Metres from a door's mark within which its door hangs.
const DOOR_RADIUS: f32 = 2.5;
/// The degrees by which a door must stand open to be shut.
const AJAR: f32 = 20.0;

/// A point on a surface, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceSpot {
    /// Where it is.
    pub point: Vec3,
    /// Of unit length, and away from the surface.
    pub normal: Vec3,
}

/// What an action may be done to, with the very spot if one was pointed at.
#[derive(Clone, Debug, PartialEq)]
pub enum ActionTarget {
    /// A person or a prop.
    Actor(Id<Actor>, Option<SurfaceSpot>),
    /// One of the set's marks, by its name.
    Mark(String),
    /// A node of the scenery, by its key.
    Node(String, Option<SurfaceSpot>),
    /// The plain ground.
    Ground(Vec3),
}

/// What one actor can do at one moment.
pub struct ActionOffers<'a> {
    project: &'a Project,
    player: &'a Player,
    moment: Moment,
    state: State,
    actor: Id<Actor>,
    feet: Vec3,
    /// What they have in their hands.
    held: Vec<(Id<Actor>, PropUses)>,
}

/// The keys of the doors of the scenery that a moment shows, each with the place in the world of its middle when it is shut.
pub fn doors(player: &Player, moment: &Moment) -> Vec<(String, Vec3)> {
    let Some((model, layout)) = scenery_at(player, moment) else { return Vec::new() };
    let door = |node: usize| {
        let middle = model.bounds_under(node, model.rest_world())?.center();
        Some((model.node_key(node), (layout.to_affine() * model.rest_world()[node]).transform_point3(middle)))
    };
    (0..model.nodes.len()).filter(|node| door_node(&model, *node) == Some(*node)).filter_map(door).collect()
}

fn of_kinds(kinds: &[ActionKind], base: &Action) -> Vec<Action> {
    kinds.iter().map(|&kind| Action { kind, ..base.clone() }).collect()
}

impl<'a> ActionOffers<'a> {
    /// `None` for someone who cannot act on that frame of the scene. `player` is compiled from a scene of `project`.
    pub fn new(project: &'a Project, player: &'a Player, frame: i64, actor: Id<Actor>) -> Option<Self> {
        let moment = player.moment_at(frame);
        let feet = player.position(&moment, actor)?;
        let mut offers = Self { project, player, state: player.state(&moment), moment, actor, feet, held: Vec::new() };
        let is_in_hand = |prop: &&Actor| {
            let state = offers.state.actor(prop.id);
            let limb = Bone::from_name(&state.attachment.bone).and_then(Limb::of_bone);
            state.attachment.holder == Some(actor) && state.place.visible && limb.is_some_and(Limb::is_hand)
        };
        let held = player.scene().actors.iter().filter(is_in_hand);
        offers.held = held.filter_map(|prop| Some((prop.id, offers.uses_of(prop.id)?))).collect();
        (offers.is_a_person(actor) && offers.state.actor(actor).attachment.holder.is_none()).then_some(offers)
    }

    /// The actions on a target, in the order of their kinds. Each lacks only its start.
    pub fn on(&self, target: &ActionTarget) -> Vec<Action> {
        let mut actions = match *target {
            ActionTarget::Actor(other, _) if other == self.actor => Some(self.on_themselves()),
            ActionTarget::Actor(other, _) if self.is_a_person(other) => Some(self.on_a_person(other)),
            ActionTarget::Actor(prop, spot) => self.on_a_prop(prop, spot),
            ActionTarget::Mark(ref name) => self.on_a_mark(name),
            ActionTarget::Node(ref key, spot) => self.on_a_node(key, spot),
            ActionTarget::Ground(point) => {
                let base = Action { point: Some(point.map(koma_core::base::rounded)), ..Action::default() };
                Some([self.with_each_held(ActionKind::PutDown, &base), of_kinds(&[ActionKind::Point], &base)].concat())
            }
        }
        .unwrap_or_default();
        let has_a_free_hand = self.held.len() < 2 && self.state.actor(self.actor).posture.carry_width == 0.0;
        actions.retain(|action| {
            has_a_free_hand
                || matches!(action.kind, ActionKind::Sit | ActionKind::StandUp | ActionKind::Kick)
                || self.held.iter().any(|(held, _)| action.prop == Some(*held))
        });
        actions.sort_by_key(|action| action.kind as usize);
        actions
    }

    fn model(&self, actor: Id<Actor>) -> Option<&Model> {
        self.player.rig(actor).map(|rig| &**rig.model())
    }

    fn is_a_person(&self, id: Id<Actor>) -> bool {
        self.player.scene().actor(id).is_some_and(|actor| !actor.is_prop && actor.crowd.is_none())
            && self.model(id).is_some_and(|model| model.humanoid.is_some())
    }

    fn uses_of(&self, prop: Id<Actor>) -> Option<PropUses> {
        let model = self.model(prop)?;
        let size = model.bounds(model.rest_world())?.size() * self.state.actor(prop).place.scale;
        Some(PropUses::new(self.project, self.player.scene().actor(prop)?, size))
    }

    fn with_each_held(&self, kind: ActionKind, base: &Action) -> Vec<Action> {
        let fits = |uses: &PropUses| match kind {
            ActionKind::Slide => uses.is_small(),
            ActionKind::Slash => uses.is_a_weapon(),
            _ => true,
        };
        let held = self.held.iter().filter(|(_, uses)| fits(uses));
        held.map(|(prop, _)| Action { kind, prop: Some(*prop), ..base.clone() }).collect()
    }

    fn is_at_a_table(&self, person: Id<Actor>) -> bool {
        let posture = self.state.actor(person).posture;
        posture.seated > 0.5 && posture.at_table > 0.5
    }

    fn on_themselves(&self) -> Vec<Action> {
        let mut actions: Vec<Action> =
            self.held.iter().flat_map(|(prop, uses)| self.with_a_prop(*prop, uses)).collect();
        actions.extend(self.with_each_held(ActionKind::PutDown, &Action::default()));
        if self.player.is_down(&self.moment, self.actor) {
            actions.push(Action { kind: ActionKind::StandUp, ..Action::default() });
        }
        actions
    }

    fn on_a_person(&self, other: Id<Actor>) -> Vec<Action> {
        use ActionKind::*;
        let base = Action { target: Some(other), ..Action::default() };
        let mut actions = of_kinds(&[Point, Touch, Grab, ShakeHands, HoldHands, Pat, Hug, Punch, Kick, Slap], &base);
        actions.extend([HandOver, Slash].into_iter().flat_map(|kind| self.with_each_held(kind, &base)));
        if self.is_at_a_table(self.actor) || self.is_at_a_table(other) {
            actions.extend(self.with_each_held(Slide, &base));
        }
        actions
    }

    /// Using a prop, and passing it to each of the others.
    fn with_a_prop(&self, prop: Id<Actor>, uses: &PropUses) -> Vec<Action> {
        let base = Action { prop: Some(prop), ..Action::default() };
        let mut actions = of_kinds(&uses.uses(), &base);
        let is_held = self.state.actor(prop).attachment.holder.is_some();
        let is_raised = self.player.position(&self.moment, prop).is_some_and(|place| place.y > self.feet.y + RAISED);
        let others = self.player.scene().actors.iter().map(|other| other.id).filter(|other| *other != self.actor);
        for other in others.filter(|other| self.is_a_person(*other) && self.state.actor(*other).place.visible) {
            let base = Action { target: Some(other), ..base.clone() };
            if is_held || uses.is_handheld() {
                actions.push(Action { kind: ActionKind::HandOver, ..base.clone() });
            }
            let has_a_table =
                if is_held { self.is_at_a_table(self.actor) || self.is_at_a_table(other) } else { is_raised };
            if uses.is_small() && has_a_table {
                actions.push(Action { kind: ActionKind::Slide, ..base });
            }
        }
        actions
    }

    /// Touching and striking something that stays where it is.
    fn against(&self, base: &Action) -> Vec<Action> {
        use ActionKind::*;
        [of_kinds(&[Touch, Grab, Punch, Kick], base), self.with_each_held(Slash, base)].concat()
    }

    fn on_a_prop(&self, prop: Id<Actor>, spot: Option<SurfaceSpot>) -> Option<Vec<Action>> {
        use ActionKind::*;
        let actor = self.player.scene().actor(prop).filter(|actor| actor.crowd.is_none())?;
        let state = Some(self.state.actor(prop)).filter(|state| state.place.visible)?;
        let uses = self.uses_of(prop)?;
        let space = anchor_space(self.player, &self.moment, Some(prop), "")?;
        let whole = Action { target: Some(prop), ..Action::default() };
        let base = Action { point: spot.map(|spot| point_in_space(space, spot.point)), ..whole.clone() };
        if state.attachment.holder == Some(self.actor) {
            let put_down = Action { kind: PutDown, prop: Some(prop), ..Action::default() };
            let is_in_hand = self.held.iter().any(|(held, _)| *held == prop);
            return is_in_hand.then(|| [vec![put_down], self.with_a_prop(prop, &uses)].concat());
        }
        let mut actions = of_kinds(&[Point], &base);
        if state.attachment.holder.is_some() {
            return Some(actions);
        }
        if uses.is_portable() && !uses.is_a_door() {
            actions.push(Action { kind: PickUp, prop: Some(prop), ..Action::default() });
            actions.extend(self.with_a_prop(prop, &uses));
        }
        if uses.is_handheld() {
            return Some([actions, of_kinds(&[Touch], &base)].concat());
        }
        actions.extend(self.against(&base));
        if uses.is_a_door() {
            actions.push(Action { kind: if self.is_left_open(prop) { Close } else { Open }, ..whole });
            return Some(actions);
        }
        let character = actor.character.and_then(|id| self.project.character(id))?;
        let (seats, _) = prop_marks(self.model(prop)?, character, PropMarkKind::Seat, state.place.scale);
        if seats.iter().any(|seat| !self.sits_at(space.transform_point3(seat.position))) {
            actions.push(Action { kind: Sit, ..base.clone() });
        }
        let is_on_top = spot.is_some_and(|spot| spot.normal.y > LEVEL);
        if is_on_top || !seats.is_empty() || spot.is_none() {
            actions.extend(self.with_each_held(PutDown, if is_on_top { &base } else { &whole }));
        }
        Some(actions)
    }

    fn sits_at(&self, seat: Vec3) -> bool {
        self.state.actor(self.actor).posture.seated > 0.5 && self.feet.xz().distance(seat.xz()) < SEAT_RADIUS
    }

    /// Whether the last action on a prop that is a door has opened it.
    fn is_left_open(&self, door: Id<Actor>) -> bool {
        let so_far =
            self.player.scene().cuts.iter().take(self.player.index_of(self.moment.cut).map_or(0, |index| index + 1));
        let mut last = None;
        for cut in so_far {
            let has_begun =
                |action: &&Action| cut.id != self.moment.cut || i64::from(action.start) < self.moment.time.frame();
            let swings = |action: &&Action| {
                action.target == Some(door) && matches!(action.kind, ActionKind::Open | ActionKind::Close)
            };
            let actions = cut.actors.values().flat_map(|performance| &performance.actions);
            last = actions.filter(swings).filter(has_begun).max_by_key(|action| action.start).or(last);
        }
        last.is_some_and(|action| action.kind == ActionKind::Open)
    }

    fn swing(&self, door: String) -> Action {
        let is_open = self.state.node_turns.get(&door).is_some_and(|turn| turn.abs().max_element() > AJAR);
        Action { kind: if is_open { ActionKind::Close } else { ActionKind::Open }, node: door, ..Action::default() }
    }

    fn on_a_mark(&self, name: &str) -> Option<Vec<Action>> {
        let mark = self.player.marks(&self.moment).into_iter().find(|mark| mark.name == name)?;
        let base = Action { mark: mark.name, ..Action::default() };
        let mut actions = of_kinds(&[ActionKind::Point], &base);
        match mark.kind {
            MarkKind::Seat if self.sits_at(mark.position) => {
                actions.push(Action { kind: ActionKind::StandUp, ..Action::default() })
            }
            MarkKind::Seat => actions.push(Action { kind: ActionKind::Sit, ..base }),
            MarkKind::Door => {
                let distance = |(_, middle): &(String, Vec3)| middle.distance(mark.position);
                let nearest =
                    doors(self.player, &self.moment).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
                actions.extend(nearest.filter(|door| distance(door) < DOOR_RADIUS).map(|(key, _)| self.swing(key)));
            }
            _ => actions.extend(self.with_each_held(ActionKind::PutDown, &base)),
        }
        Some(actions)
    }

    fn on_a_node(&self, key: &str, spot: Option<SurfaceSpot>) -> Option<Vec<Action>> {
        let (model, _) = scenery_at(self.player, &self.moment)?;
        let space = anchor_space(self.player, &self.moment, None, key)?;
        let base =
            Action { node: key.into(), point: spot.map(|spot| point_in_space(space, spot.point)), ..Action::default() };
        let mut actions = of_kinds(&[ActionKind::Point], &base);
        actions.extend(door_node(&model, model.node_with_key(key)?).map(|door| self.swing(model.node_key(door))));
        let Some(SurfaceSpot { point, normal }) = spot else { return Some([actions, self.against(&base)].concat()) };

        let solids = self.player.solids(&self.moment);
        let is_level = normal.y > LEVEL;
        let is_a_seat = is_level && solids.is_a_seat(point);
        let is_raised = is_a_seat || point.y > self.feet.y + RAISED;
        let marks = self.player.marks(&self.moment).into_iter().filter(|mark| mark.kind == MarkKind::Seat);
        let seats = marks.filter(|mark| (-0.1..1.0).contains(&(point.y - mark.position.y)));
        let seats = seats.map(|mark| (mark.position.xz().distance(point.xz()), mark));
        match seats.filter(|(distance, _)| *distance < SEAT_RADIUS).min_by(|a, b| a.0.total_cmp(&b.0)) {
            _ if self.sits_at(point) => actions.push(Action { kind: ActionKind::StandUp, ..Action::default() }),
            Some((_, mark)) => actions.push(Action { kind: ActionKind::Sit, mark: mark.name, ..Action::default() }),
            None if is_a_seat => actions.push(Action { kind: ActionKind::Sit, ..base.clone() }),
            None => {}
        }
        if is_level {
            actions.extend(self.with_each_held(ActionKind::PutDown, &base));
        }
        if is_level && is_raised && self.is_at_a_table(self.actor) {
            actions.extend(self.with_each_held(ActionKind::Slide, &base));
        }
        if is_raised || !is_level {
            actions.extend(self.against(&base));
        }
        Some(actions)
    }
}
