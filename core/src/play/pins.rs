//! A cut's pins, with what each is on looked up, and those that run on into it.

use std::sync::Arc;

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::animation::anatomy::Anatomy;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Actor, Clip, Cut, Id, Limb, Pin, Set, SetLayout, Shared};
use crate::model::{Bone, Model};

/// A pin as it is played.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedPin {
    /// The cut that has the pin, or the action that it comes of. It is an earlier one if the pin has run on.
    pub cut: Id<Cut>,
    /// Whose hand or foot it holds.
    pub actor: Id<Actor>,
    /// The pin, timed from the start of the cut that is played, and with its point on its target's surface.
    pub pin: Pin,
    pub(super) anchor: Anchor,
}

/// What a pin's point goes with.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Anchor {
    World,
    Scenery(Arc<SceneryNode>),
    /// An actor's bone, or with no node their place.
    Actor {
        index: usize,
        node: Option<usize>,
    },
    /// The actor, the bone or the node is not there.
    Missing,
}

#[derive(Debug, PartialEq)]
pub(super) struct SceneryNode {
    pub(super) model: Loaded<Model>,
    pub(super) layout: Shared<SetLayout>,
    pub(super) node: usize,
}

impl SceneryNode {
    pub(super) fn find(resources: &SceneResources, set: &Set, key: &str) -> Option<Self> {
        let model = resources.library.model(set.model.as_ref()?)?;
        Some(Self { node: model.node_with_key(key)?, model, layout: set.layout.clone() })
    }
}

impl PlayedPin {
    pub(super) fn new(compiled: &CompiledCut, resources: &SceneResources, actor: Id<Actor>, pin: &Pin) -> Self {
        let mut pin = pin.clone();
        let anchor = find_anchor(compiled, resources, &mut pin).unwrap_or(Anchor::Missing);
        Self { cut: compiled.cut.id, actor, pin, anchor }
    }

    /// What is left of it after a cut of some length, timed from that cut's end.
    pub(super) fn running_on(&self, length: i32) -> Option<Self> {
        let pin = Pin { start: self.pin.start.saturating_sub(length), ..self.pin.clone() };
        (pin.end().saturating_add(pin.ease_out) > 0).then(|| Self { pin, ..self.clone() })
    }

    /// The hand that it is on, if it is on one.
    pub(super) fn held_hand(&self) -> Option<(Id<Actor>, Limb)> {
        let hand = Limb::of_bone(Bone::from_name(&self.pin.bone)?).filter(|limb| limb.is_hand())?;
        Some((self.pin.target.filter(|target| *target != self.actor)?, hand))
    }
}

/// Also moves the pin's point onto the surface, if it asks for that.
fn find_anchor(compiled: &CompiledCut, resources: &SceneResources, pin: &mut Pin) -> Option<Anchor> {
    let Some(target) = pin.target else {
        if pin.bone.is_empty() {
            return Some(Anchor::World);
        }
        let set = resources.scene.set_for(&compiled.state.shared_during(&compiled.cut, Ticks(0)).scenery);
        return Some(Anchor::Scenery(SceneryNode::find(resources, &set, &pin.bone)?.into()));
    };
    let index = *resources.actor_indices.get(&target)?;
    if pin.bone.is_empty() {
        return Some(Anchor::Actor { index, node: None });
    }
    let model = resources.cast[index].rig.model();
    // Whoever plays the target may lack a bone, such as an upper chest, that the one before had.
    let bone = Bone::from_name(&pin.bone)
        .and_then(|bone| [bone].into_iter().chain(bone.ancestors()).find(|bone| model.bone(*bone).is_some()));
    let node = bone.and_then(|bone| model.bone(bone)).or_else(|| model.bone_with_key(&pin.bone))?;
    if let Some(bone) = bone.filter(|_| pin.on_surface) {
        pin.point = Anatomy::of(model).surface(model, bone, pin.point, pin.normal).unwrap_or(pin.point);
    }
    Some(Anchor::Actor { index, node: Some(node) })
}

/// Adds a cut's own pins to those that have run on into it.
pub(super) fn start_pins(compiled: &mut CompiledCut, resources: &SceneResources) {
    let cut = compiled.cut.clone();
    for (&actor, performance) in cut.actors.iter().filter(|(actor, _)| resources.actor_indices.contains_key(actor)) {
        for pin in performance.pins.iter().filter(|pin| pin.first_frame() < cut.length) {
            add_pin(compiled, resources, actor, pin);
        }
    }
}

/// Keeps the pins in order of start, which is the order in which they lie over one another.
pub(super) fn add_pin(compiled: &mut CompiledCut, resources: &SceneResources, actor: Id<Actor>, pin: &Pin) {
    let played = PlayedPin::new(compiled, resources, actor, pin);
    let place = compiled.pins.partition_point(|other| other.pin.start <= pin.start);
    compiled.pins.insert(place, played);
}
