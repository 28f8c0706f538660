//! Lets a test have any one step of a save fail.

use std::cell::Cell;
use std::io::{self, ErrorKind};

thread_local! {
/// How many more steps succeed, and how the next one fails.
static FAILURE: Cell<Option<(usize, ErrorKind)>> = const { Cell::new(None) };
}

/// Has so many steps on this thread succeed, and the next one fail.
pub(crate) fn fail_after(steps: usize, kind: ErrorKind) {
    FAILURE.set(Some((steps, kind)));
}

/// Calls the failure off. Returns whether it was still to come.
pub(crate) fn cancel_failure() -> bool {
    FAILURE.take().is_some()
}

pub(super) fn fail_if_due() -> io::Result<()> {
    let Some((left, kind)) = FAILURE.take() else { return Ok(()) };
    FAILURE.set(left.checked_sub(1).map(|left| (left, kind)));
    if left == 0 { Err(kind.into()) } else { Ok(()) }
}
