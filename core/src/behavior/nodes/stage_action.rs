//! The action that has the actor sit, take, touch or strike, as an action on the timeline does.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};
use crate::document::{Action, ActionKind, Gait, Reaction};

/// What the leaf's memory holds once the action has begun.
const BEGUN: u32 = 1;

pub(super) struct StageAction;

impl ActionNode for StageAction {
    const INFO: NodeInfo = NodeInfo {
        name: "StageAction",
        label: label!("node-kind-stage-action"),
        help: label!("node-kind-stage-action.help"),
        ports: &[
            PortInfo::new("action", label!("port-label-action"), PortType::Choice(ActionKind::NAMES), "Touch"),
            PortInfo::new("target", label!("port-label-target"), PortType::Place, ""),
            PortInfo::new("prop", label!("port-label-prop"), PortType::Actor, ""),
            PortInfo::new("spot", label!("port-label-mark-or-door"), PortType::Text, ""),
            PortInfo::new("reaction", label!("port-label-reaction"), PortType::Choice(Reaction::NAMES), "Flinch"),
            PortInfo::new("run", label!("port-label-at-a-run"), PortType::Flag, "false"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [kind, target, prop, spot, reaction, runs] = call.values();
        let mut actor = world.actor()?;
        if *call.memory != BEGUN {
            let action = Action {
                kind: *ActionKind::ALL.iter().find(|option| option.name() == kind.text())?,
                target: target.actor(),
                point: target.place().filter(|_| target.actor().is_none()),
                prop: prop.actor(),
                mark: spot.text().into(),
                reaction: *Reaction::ALL.iter().find(|option| option.name() == reaction.text())?,
                gait: Gait::running_if(runs.is_true()),
                ..Action::default()
            };
            if !actor.begin_action(action) {
                return Some(Status::Running);
            }
            *call.memory = BEGUN;
        }
        Some(actor.action_outcome().map_or(Status::Running, Status::success_if))
    }
}
