//! The action that takes the actor round some points. The leaf's memory is the index of the next one.

use glam::Vec3;

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, Pace, PortInfo, PortType, Progress, Status, Symbol};
use crate::expression::Datum;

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
            PortInfo::new("speed", label!("port-label-metres-a-second"), PortType::Number, "0"),
            PortInfo::new("points", label!("port-label-points"), PortType::Places, "-2;0;-2 | 2;0;-2"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn start(call: &mut Call, world: &mut impl LiveWorld) -> Option<()> {
        let actor = world.actor()?;
        let distances = points(call).map(|point| level_distance(point, actor.position())).enumerate();
        let (nearest, _) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        *call.memory = nearest as u32;
        Some(())
    }

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [runs, speed] = call.values();
        let mut actor = world.actor()?;
        let points: Vec<Vec3> = points(call).collect();
        // An edit may have taken points away.
        let mut next = (*call.memory as usize).checked_rem(points.len())?;
        if level_distance(points[next], actor.position()) < ARRIVAL && actor.is_with(&Datum::Vector(points[next])) {
            next = (next + 1) % points.len();
        }
        let pace = Pace::of_ports(&runs, &speed);
        // A point that cannot be stood on is passed as near as can be.
        if actor.go_to(points[next], pace) == Progress::Blocked {
            next = (next + 1) % points.len();
            actor.go_to(points[next], pace);
        }
        *call.memory = next as u32;
        Some(Status::Running)
    }

    fn is_endless(call: &Call) -> bool {
        points(call).next().is_some()
    }
}

fn points(call: &Call) -> impl Iterator<Item = Vec3> {
    call.values_from(2).filter_map(|point| point.place())
}

fn level_distance(from: Vec3, to: Vec3) -> f32 {
    (to - from).with_y(0.0).length()
}
