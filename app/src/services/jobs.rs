//! Work that the interface does not wait for.

use thread_priority::{ThreadPriority, ThreadPriorityValue};

/// Has the calling thread, and on Linux those that it starts, give way to the interface when cores are scarce.
pub(crate) fn lower_thread_priority() {
    // Out of 100, where 50 is usual. A system that refuses is only a little less responsive.
    _ = ThreadPriorityValue::try_from(25).map(|value| ThreadPriority::Crossplatform(value).set_for_current());
}
