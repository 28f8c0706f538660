//! What a kind of node implements, and the macro that turns the list of kinds into [`super::NodeKind`].

use super::runner::Runner;
use super::{Call, LiveWorld, NodeInfo, Status, Step, World};

/// A kind of node that the tree runs by itself. Guards, tracing and the halting of children are done for it.
pub(super) trait TreeNode {
    /// Its name, its ports and its place in the editor.
    const INFO: NodeInfo;

    /// Comes before the first tick of each run. A kind that remembers earlier runs overrides it, and keeps its state.
    fn start(runner: &mut Runner<impl World + ?Sized>, step: &Step) {
        runner.reset(step);
    }

    /// Comes on every tick that reaches the node. It must not allocate.
    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status;

    /// Comes when the node is interrupted while running, after its children have been halted.
    fn halt(_runner: &mut Runner<impl World + ?Sized>, _step: &Step) {}

    /// The same kind's action, which only an [`ActionNode`] has.
    fn act(_call: &mut Call, _world: &mut impl LiveWorld) -> Status {
        Status::Success
    }

    /// See [`ActionNode::is_endless`].
    fn never_ends(_call: &Call) -> bool {
        false
    }
}

/// A leaf that acts on the world. The tree hands it to its [`World`], so a game may run it in a way of its own; play mode
/// runs it by these functions.
///
/// They return `None` when an actor, a target or an asset is missing, which fails the leaf. It needs no code for halting:
/// the motion, line or cutscene that a leaf starts belongs to it, and stops when the leaf ends or is halted.
pub(super) trait ActionNode {
    /// Its name, its ports and its place in the editor.
    const INFO: NodeInfo;

    /// Comes before the first tick of each run.
    fn start(_call: &mut Call, _world: &mut impl LiveWorld) -> Option<()> {
        Some(())
    }

    /// Comes on every tick that reaches the leaf.
    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status>;

    /// Whether it runs until it is halted, whatever happens. The check for unreachable branches asks.
    fn is_endless(_call: &Call) -> bool {
        false
    }
}

impl<Action: ActionNode> TreeNode for Action {
    const INFO: NodeInfo = <Action as ActionNode>::INFO;

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        runner.call_world(step)
    }

    fn halt(runner: &mut Runner<impl World + ?Sized>, step: &Step) {
        runner.world.halt(step);
    }

    fn act(call: &mut Call, world: &mut impl LiveWorld) -> Status {
        if call.is_starting && <Action as ActionNode>::start(call, world).is_none() {
            return Status::Failure;
        }
        <Action as ActionNode>::tick(call, world).unwrap_or(Status::Failure)
    }

    fn never_ends(call: &Call) -> bool {
        Action::is_endless(call)
    }
}

/// Declares `NodeKind` from lines of `Variant => type`, with an exhaustive match for each function of [`TreeNode`].
macro_rules! node_kinds {
    ($($variant:ident => $node:ty,)*) => {
        use $crate::behavior::runner::Runner;
        use $crate::behavior::{Call, LiveWorld, NodeInfo, Status, Step, World};

        /// A built-in kind of node. [`Self::info`] describes it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
                pub enum NodeKind {
            $(#[doc = concat!("`", stringify!($variant), "`.")] $variant,)*
        }

        impl NodeKind {
            /// Every kind, in the order in which the editor offers them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in files, its label, its help and its ports.
            pub fn info(self) -> &'static NodeInfo {
                match self {
                    $(Self::$variant => &<$node as TreeNode>::INFO,)*
                }
            }

            #[inline]
            pub(super) fn tick(self, runner: &mut Runner<impl World + ?Sized>, step: &Step, is_starting: bool) -> Status {
                match self {
                    $(Self::$variant => {
                        if is_starting {
                            <$node as TreeNode>::start(runner, step);
                        }
                        <$node as TreeNode>::tick(runner, step)
                    })*
                }
            }

            pub(super) fn halt(self, runner: &mut Runner<impl World + ?Sized>, step: &Step) {
                match self {
                    $(Self::$variant => <$node as TreeNode>::halt(runner, step),)*
                }
            }

            /// Runs one tick of an acting leaf as play mode does.
            pub(crate) fn act(self, call: &mut Call, world: &mut impl LiveWorld) -> Status {
                match self {
                    $(Self::$variant => <$node as TreeNode>::act(call, world),)*
                }
            }

            pub(super) fn never_ends(self, call: &Call) -> bool {
                match self {
                    $(Self::$variant => <$node as TreeNode>::never_ends(call),)*
                }
            }
        }
    };
}
pub(super) use node_kinds;
