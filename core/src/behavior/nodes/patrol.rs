//! The action that takes the actor round some points. The leaf's memory is the index of the next one.

use glam::Vec3;

use super::ActionNode;
use crate::behavior::{Call, Gait, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

/// Metres within which a point has been reached.
const ARRIVAL: f32 = 0.15;

pub(super) struct Patrol;

impl ActionNode for Patrol {
    const INFO: NodeInfo = NodeInfo {
        name: "Patrol",
        label: label!("node-kind-patrol"),
        help: label!("node-kind-patrol.help"),
        ports: &[
            PortInfo::new("run", label!("port-label-at-a-run"), PortType::Flag, "false"),
            PortInfo::new("points", label!("port-label-points"), PortType::Places, "-2;0;-2 | 2;0;-2"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn start(call: &mut Call, world: &mut impl LiveWorld) -> Option<()> {
        let actor = world.actor()?;
        let distances = offsets(call, actor.position()).map(Vec3::length).enumerate();
        let (nearest, _) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        *call.memory = nearest as u32;
        Some(())
    }

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [runs] = call.values();
        let mut actor = world.actor()?;
        let offsets: Vec<Vec3> = offsets(call, actor.position()).collect();
        // An edit may have taken points away.
        let mut next = (*call.memory as usize).checked_rem(offsets.len())?;
        if offsets[next].length() < ARRIVAL {
            next = (next + 1) % offsets.len();
        }
        *call.memory = next as u32;
        actor.travel(offsets[next], Gait::running_if(runs.is_true()));
        Some(Status::Running)
    }

    fn is_endless(call: &Call) -> bool {
        offsets(call, Vec3::ZERO).next().is_some()
    }
}

/// From a position to each point, along the ground.
fn offsets(call: &Call, from: Vec3) -> impl Iterator<Item = Vec3> {
    call.values_from(1).filter_map(move |point| Some((point.place()? - from).with_y(0.0)))
}
