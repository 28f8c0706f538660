//! The built-in kinds of node. Each is one module, which describes it and runs it, and one line of the list below.
//!
//! A kind that works on its children and the blackboard implements [`TreeNode`]. A leaf that acts on actors or the scene
//! implements [`ActionNode`].

mod always;
mod branch;
mod condition;
mod cooldown;
mod delay;
mod emit_event;
mod expression;
mod face;
mod flee;
mod highlight;
mod hit;
mod keep_running;
mod look_at;
mod map_result;
mod move_to;
mod parallel;
mod patrol;
mod play_cutscene;
mod play_effect;
mod play_motion;
mod precondition;
mod queue_loop;
mod reactive;
mod repeat;
mod run_once;
mod say;
mod script;
pub(super) mod sequence;
mod set_blackboard;
mod show_hint;
mod stage_action;
mod status_look;
mod subtree;
mod switch;
mod timeout;
mod updated;
mod wait;
mod wait_for_input;
mod weighted_random;

use super::node::{ActionNode, TreeNode, node_kinds};

// The editor offers them in this order.
node_kinds! {
    ReactiveFallback => reactive::ReactiveFallback,
    ReactiveSequence => reactive::ReactiveSequence,
    Sequence => sequence::Sequence,
    Fallback => sequence::Fallback,
    SequenceWithMemory => sequence::SequenceWithMemory,
    AsyncSequence => sequence::AsyncSequence,
    AsyncFallback => sequence::AsyncFallback,
    TryCatch => sequence::TryCatch,
    Parallel => parallel::Parallel,
    ParallelAll => parallel::ParallelAll,
    IfThenElse => branch::IfThenElse,
    WhileDoElse => branch::WhileDoElse,
    Switch2 => switch::Switch<2>,
    Switch3 => switch::Switch<3>,
    Switch4 => switch::Switch<4>,
    Switch5 => switch::Switch<5>,
    Switch6 => switch::Switch<6>,
    Inverter => map_result::Inverter,
    ForceSuccess => map_result::ForceSuccess,
    ForceFailure => map_result::ForceFailure,
    Repeat => repeat::Repeat,
    Retry => repeat::Retry,
    KeepRunning => keep_running::KeepRunning,
    LoopInt => queue_loop::LoopInt,
    LoopDouble => queue_loop::LoopDouble,
    LoopBool => queue_loop::LoopBool,
    LoopString => queue_loop::LoopString,
    RunOnce => run_once::RunOnce,
    Delay => delay::Delay,
    Timeout => timeout::Timeout,
    Precondition => precondition::Precondition,
    SkipUnlessUpdated => updated::SkipUnlessUpdated,
    WaitValueUpdate => updated::WaitValueUpdate,
    SubTree => subtree::SubTree,
    Condition => condition::Condition,
    WasEntryUpdated => updated::WasEntryUpdated,
    Script => script::Script,
    SetBlackboard => set_blackboard::SetBlackboard,
    UnsetBlackboard => set_blackboard::UnsetBlackboard,
    Sleep => wait::Sleep,
    AlwaysSuccess => always::AlwaysSuccess,
    AlwaysFailure => always::AlwaysFailure,
    WeightedRandom => weighted_random::WeightedRandom,
    Cooldown => cooldown::Cooldown,
    Wait => wait::Wait,
    MoveTo => move_to::MoveTo,
    Flee => flee::Flee,
    Patrol => patrol::Patrol,
    Face => face::Face,
    PlayMotion => play_motion::PlayMotion,
    StageAction => stage_action::StageAction,
    Hit => hit::Hit,
    Expression => expression::Expression,
    LookAt => look_at::LookAt,
    Say => say::Say,
    StatusLook => status_look::StatusLook,
    PlayEffect => play_effect::PlayEffect,
    PlayCutscene => play_cutscene::PlayCutscene,
    EmitEvent => emit_event::EmitEvent,
    ShowHint => show_hint::ShowHint,
    Highlight => highlight::Highlight,
    WaitForInput => wait_for_input::WaitForInput,
}
