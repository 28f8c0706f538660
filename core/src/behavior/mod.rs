//! Behaviour trees: compiled to flat arrays, and ticked by BehaviorTree.CPP's rules with no allocation.
//!
//! ```
//! use std::time::Duration;
//!
//! use koma_core::behavior::{Actions, Datum, Instance, Program, Status};
//! use koma_authoring::formats::trees;
//!
//! let xml = r#"<root BTCPP_format="4"><BehaviorTree ID="Door"><Open by="{key}"/></BehaviorTree></root>"#;
//! let behaviors = trees::parse(xml.as_bytes(), "door.xml".as_ref()).unwrap();
//! let program = Program::compile(&behaviors, behaviors.trees[0].id);
//! let mut game = Actions::default();
//! game.register("Open", |call| if call.input("by") == Datum::Number(7.0) { Status::Success } else { Status::Failure });
//! let mut door = Instance::new(&program, 0);
//! door.set("key", Datum::Number(7.0));
//! assert_eq!(door.tick(Duration::ZERO, &mut game), Status::Success);
//! ```

pub mod catalog;
mod compile;
mod composites;
mod decorators;
mod instance;
mod ports;
mod program;
mod survey;
mod world;

pub use instance::{Instance, Writer};
pub use ports::key_in;
pub use program::{Fault, MOST_DEPTH, Program, Step};
pub use survey::survey;
pub use world::{Actions, Call, Happening, Status, World};
