//! The progress of long work, and its cancelling.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// How far a piece of long work has come, and whether it should stop. Clones share one state across threads.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// The share of the work that is done, from zero to one.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Ordering::Relaxed))
    }

    /// Reports the share that is done. It never moves backwards, whichever thread reports first.
    pub fn advance_to(&self, fraction: f32) {
        // The bits of non-negative floats are ordered as their values are.
        self.0.fraction_bits.fetch_max(fraction.clamp(0.0, 1.0).to_bits(), Ordering::Relaxed);
    }

    /// Asks the work to stop, which it does at its next check.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether any clone has asked the work to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }
}
