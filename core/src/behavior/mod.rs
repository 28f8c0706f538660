//! Behaviour trees: compiled to flat arrays, and ticked by BehaviorTree.CPP's rules. Only making a new text allocates.
//!
//! [`Program::compile`] checks a tree and lays it out. An [`Instance`] of the program is ticked against a [`World`],
//! which runs the leaves that act. The built-in kinds of node are listed by [`NodeKind`], and each has a module in `nodes`.
//!
//! ```
//! use std::time::Duration;
//!
//! use koma_core::behavior::{Actions, Instance, Program, Status, new_node};
//! use koma_core::document::{Behaviors, BoardKey, Tree};
//! use koma_core::expression::Datum;
//!
//! let mut behaviors = Behaviors::default();
//! let mut open = new_node(&behaviors, "Open");
//! open.set_attribute("by", Some("{key}"));
//! let key = BoardKey { name: "key".into(), ..BoardKey::default() };
//! let tree = Tree { root: Some(open.id), nodes: vec![open.into()], keys: vec![key], ..Tree::default() };
//! behaviors.trees.push(tree.into());
//!
//! let program = Program::compile(&behaviors, behaviors.trees[0].id);
//! let mut game = Actions::default();
//! game.register("Open", |call| if call.input("by") == Datum::Number(7.0) { Status::Success } else { Status::Failure });
//! let mut door = Instance::new(&program, 0);
//! door.set("key", Datum::Number(7.0));
//! assert_eq!(door.tick(Duration::ZERO, &mut game), Status::Success);
//! ```

mod blackboard;
mod compile;
mod definition;
mod explore;
mod info;
mod instance;
mod key_uses;
mod live_world;
mod messages;
mod node;
mod nodes;
mod program;
mod runner;
mod values;
mod world;

pub use self::blackboard::Writer;
pub use self::compile::{all_faults, key_in};
pub use self::definition::{Definition, TreeCall, child_limits, new_node};
pub use self::explore::{Coverage, explore};
use self::info::Flow;
pub use self::info::{Family, GUARDS, NodeInfo, PortInfo, PortType, Symbol};
pub use self::instance::Instance;
pub use self::key_uses::{KeyUse, KeyUses};
pub(crate) use self::live_world::{EffectRequest, LiveActor, LiveWorld, Pace, Progress};
pub use self::nodes::NodeKind;
pub(crate) use self::program::SELF_SLOT;
pub use self::program::{Fault, MAX_DEPTH, Program, Step};
pub use self::values::Values;
pub use self::world::{Actions, Call, NodeEvent, Status, World};
