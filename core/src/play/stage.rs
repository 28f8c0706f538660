//! What stands still in one cut: the scenery, and the props that nothing moves.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Actor, AnyTrack, Group, Id, Set, SetLayout, State};
use crate::geometry::{NodePoses, SolidScenery, Solids};
use crate::model::Model;

/// Cuts in which the same things stand in the same places share one.
#[derive(Debug)]
pub(super) struct Stage {
    pub(super) solids: Arc<Solids>,
    /// Each standing prop's index among the actors, with the metres by which it is raised to rest on what is under it.
    pub(super) props: Vec<(usize, f32)>,
}

#[derive(Clone, PartialEq)]
struct SceneryKey {
    model: Loaded<Model>,
    layout: SetLayout,
    poses: NodePoses,
    moving_nodes: Vec<String>,
}

#[derive(Clone, PartialEq)]
struct StandingProp {
    actor_index: usize,
    id: Id<Actor>,
    model: Loaded<Model>,
    placement: Affine3A,
    is_grounded: bool,
    is_solid: bool,
}

#[derive(Clone, PartialEq)]
struct StageKey {
    scenery: Option<SceneryKey>,
    has_floor: bool,
    props: Vec<StandingProp>,
}

impl Stage {
    /// The stage as it is on a cut's first frame.
    pub(super) fn of(compiled: &CompiledCut, resources: &SceneResources) -> Arc<Self> {
        let state = compiled.state.shared_during(&compiled.cut, Ticks(0));
        let set = resources.scene.set_for(&state.scenery);
        let scenery = scenery_key(compiled, resources, &state, &set);
        let actor_indices = 0..resources.scene.actors.len();
        let props =
            actor_indices.filter_map(|actor_index| standing_prop(compiled, resources, &set, actor_index)).collect();
        let key = StageKey { has_floor: set.ground_shown || scenery.is_none(), scenery, props };
        resources.library.derived.get_or_build(key, |key| Self::build(key, resources))
    }

    fn build(key: &StageKey, resources: &SceneResources) -> Self {
        let scenery = key.scenery.clone().map(|scenery| {
            resources.library.derived.get_or_build(scenery, |scenery| {
                SolidScenery::new(&scenery.model, &scenery.layout, &scenery.poses, &scenery.moving_nodes)
            })
        });
        let mut solids = Solids::new(scenery.unwrap_or_default(), key.has_floor.then_some(0.0));
        // From the bottom up, so that a mug finds its table where that has come to rest.
        let mut standing: Vec<&StandingProp> = key.props.iter().collect();
        standing.sort_by(|a, b| a.placement.translation.y.total_cmp(&b.placement.translation.y));
        let mut props = Vec::new();
        for prop in standing {
            let base = prop_base(&prop.model, prop.placement);
            let support = solids.support(base, |_| true).filter(|_| prop.is_grounded);
            let offset = support.map_or(0.0, |support| support.point.y - base.y);
            let placement = Affine3A::from_translation(Vec3::Y * offset) * prop.placement;
            solids.add_prop(prop.id, &prop.model, placement, prop.is_solid);
            props.push((prop.actor_index, offset));
        }
        Self { solids: solids.into(), props }
    }

    /// `None` for an actor who is not a standing prop.
    pub(super) fn prop_offset(&self, actor_index: usize) -> Option<f32> {
        self.props.iter().find(|(index, _)| *index == actor_index).map(|(_, offset)| *offset)
    }
}

fn scenery_key(compiled: &CompiledCut, resources: &SceneResources, state: &State, set: &Set) -> Option<SceneryKey> {
    let tracks = Group::OF_NODES.into_iter().flat_map(|group| compiled.cut.tracks_of(group));
    Some(SceneryKey {
        model: resources.library.model(set.model.as_ref()?)?,
        // Marks are nothing to bump into, so moving one rebuilds nothing.
        layout: SetLayout { marks: Vec::new(), ..SetLayout::clone(&set.layout) },
        poses: NodePoses::of(state),
        moving_nodes: tracks
            .filter(|(_, track)| changes(*track, compiled.timing.length))
            .map(|(key, _)| key.into())
            .collect(),
    })
}

/// As [`super::Player::moving_scenery`].
pub(super) fn moving_scenery(compiled: &CompiledCut, resources: &SceneResources, time: Ticks) -> Option<Solids> {
    let state = compiled.state.shared_during(&compiled.cut, compiled.timing.clock.both(time));
    let key = scenery_key(compiled, resources, &state, &resources.scene.set_for(&state.scenery))?;
    let scenery = || SolidScenery::new(&key.model, &key.layout, &key.poses, &key.moving_nodes).only_what_moves();
    (!key.moving_nodes.is_empty()).then(|| Solids::new(scenery().into(), None))
}

/// Whether a track has more than one value within a cut of some length.
fn changes(track: &dyn AnyTrack, length: i32) -> bool {
    let value_at = |frame: i32| track.value_at(Ticks::from_frames(frame.clamp(0, length)));
    // In slow motion a key may lie just after its frame.
    let frames = track.key_frames().into_iter().flat_map(|frame| [frame, frame.saturating_add(1)]);
    frames.map(value_at).any(|value| value != value_at(0))
}

fn standing_prop(
    compiled: &CompiledCut,
    resources: &SceneResources,
    set: &Set,
    actor_index: usize,
) -> Option<StandingProp> {
    let actor = &resources.scene.actors[actor_index];
    let character = &resources.cast[actor_index];
    if !actor.is_prop || actor.crowd.is_some() || actor.tree.is_some() || character.is_placeholder {
        return None;
    }
    let cut = &compiled.cut;
    let body = compiled.state.body_during(actor.id, cut, Ticks(0));
    let is_there = body.place.visible && resources.takes_part(actor.id, set);
    let moves = cut.tracks_of(Group::Place(actor.id)).any(|(_, track)| changes(track, compiled.timing.length))
        || cut.actors.get(&actor.id).is_some_and(|performance| !performance.walks.is_empty())
        || compiled.walks.iter().any(|walk| walk.actor == actor.id)
        || compiled.mixers[actor_index].travels();
    let is_held = body.holder.is_some()
        || cut
            .actors
            .get(&actor.id)
            .is_some_and(|performance| changes(&performance.attachment.holder, compiled.timing.length));
    let model = character.rig.model();
    (is_there && !moves && !is_held).then(|| StandingProp {
        actor_index,
        id: actor.id,
        model: model.clone(),
        placement: body.place.to_affine(),
        is_grounded: resources.scene.solid && body.place.grounded,
        is_solid: actor.is_solid,
    })
}

/// The point of a prop that rests on what is under it: its origin, if it stands on that, or else the bottom of its box.
pub fn prop_base(model: &Model, placement: Affine3A) -> Vec3 {
    let bounds = model.bounds(&model.rest.world).filter(|_| !stands_on_its_origin(model, placement));
    let bounds = bounds.map(|bounds| bounds.transformed(placement));
    bounds.map_or(placement.translation.into(), |bounds| bounds.center().with_y(bounds.min.y))
}

/// Whether a prop is upright, with its origin at its base. Roots and rocks may reach a little below it.
pub fn stands_on_its_origin(model: &Model, placement: Affine3A) -> bool {
    let is_upright = placement.transform_vector3(Vec3::Y).normalize_or_zero().y > 0.999;
    let bounds = model.bounds(&model.rest.world);
    is_upright && bounds.is_some_and(|bounds| (-0.25..=0.03).contains(&(bounds.min.y / bounds.size().y.max(1e-6))))
}
